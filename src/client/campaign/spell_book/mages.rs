//! A realm's mages, what each lacks for each ritual, and the gems that they share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::battle::magic::{Path, Paths};
use crate::campaign::fog::View;
use crate::campaign::refusal::Shortfall;
use crate::campaign::rules::magic::Mage;
use crate::campaign::rules::{economy, orders};
use crate::campaign::state::{Actor, CommanderId, RealmId};
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::counted;

pub struct Mages {
    pub realm: RealmId,
    pub entries: Vec<MageEntry>,
    pub pledges: Vec<(CommanderId, Path, i32)>,
}

pub struct MageEntry {
    pub actor: Actor,
    pub paths: Paths,
    /// By ritual.
    pub lacks: BTreeMap<String, Vec<Shortfall>>,
    castable: usize,
}

impl MageEntry {
    pub fn can_cast(&self, ritual: &str) -> bool {
        self.lacks.get(ritual).is_some_and(Vec::is_empty)
    }
}

impl Mages {
    pub fn of(view: &View, realm: RealmId) -> Self {
        let pledges = economy::pledges(view, realm);
        let own = view
            .commanders()
            .filter_map(|(id, _)| orders::commander_to_order(view, realm, id).ok());
        let mages = own.map(|actor| Mage::of(view, actor));
        let mages = mages.filter(|mage| mage.paths.iter().any(|(path, _)| path != Path::Holy));
        let entries = mages.map(|mage| {
            let rituals = view.rules.data.rituals.iter();
            let lacks = rituals.map(|(name, ritual)| {
                let spare = mage.spare_gems(ritual.path.0, &pledges);
                (name.clone(), mage.lacks(ritual, spare))
            });
            let lacks: BTreeMap<_, _> = lacks.collect();
            MageEntry {
                actor: mage.actor,
                paths: mage.paths,
                castable: lacks.values().filter(|lacks| lacks.is_empty()).count(),
                lacks,
            }
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|entry| Reverse(entry.castable));
        Self {
            realm,
            entries,
            pledges,
        }
    }

    pub fn entry(&self, id: Option<CommanderId>) -> Option<&MageEntry> {
        self.entries.iter().find(|entry| Some(entry.actor.id) == id)
    }

    /// The one that is asked for if it is a mage, or else the ablest.
    pub fn first_choice(&self, wanted: Option<CommanderId>) -> Option<CommanderId> {
        Some(self.entry(wanted).or(self.entries.first())?.actor.id)
    }

    /// Returns the mage that was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        view: &View,
        chosen: Option<CommanderId>,
    ) -> Option<CommanderId> {
        self.gems(ui, view);
        ui.separator();
        if self.entries.is_empty() {
            parts::note(
                ui,
                "You have no mages. Recruit one in a fort that has a laboratory.",
            );
        }
        let mut clicked = None;
        let list = ScrollArea::vertical().id_salt("mages").auto_shrink(false);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for entry in &self.entries {
                if row(ui, view, entry, chosen == Some(entry.actor.id)) {
                    clicked = Some(entry.actor.id);
                }
            }
        });
        clicked
    }

    fn gems(&self, ui: &mut Ui, view: &View) {
        ui.caption("Gems that no ritual has been promised");
        egui::Grid::new("gems")
            .min_col_width(46.0)
            .min_row_height(18.0)
            .show(ui, |ui| {
                for (place, path) in parts::arcane_paths().enumerate() {
                    let pledged = self.pledges.iter().filter(|&&(_, of, _)| of == path);
                    let pledged: i32 = pledged.map(|(.., gems)| gems).sum();
                    let held = view[self.realm].gems_of(path);
                    parts::amount(
                        ui,
                        parts::path_icon(path),
                        parts::path_colour(path),
                        held - pledged,
                    )
                    .on_hover_text(format!(
                        "{}: {held} held, {pledged} promised",
                        parts::gem_name(path)
                    ));
                    if place % 4 == 3 {
                        ui.end_row();
                    }
                }
            });
    }
}

fn row(ui: &mut Ui, view: &View, entry: &MageEntry, is_chosen: bool) -> bool {
    let (mage, palette) = (&view[entry.actor.id], ui.palette());
    let order = parts::doing(view, entry.actor.id);
    let row = ui.list_row(is_chosen, |ui| {
        parts::unit_figure(view, &mage.body.kind).show(ui, 28.0, palette.text);
        let colour = if entry.castable > 0 {
            palette.good
        } else {
            palette.dim
        };
        let count = RichText::new(entry.castable.to_string()).color(colour);
        ui.split(
            |ui| _ = ui.label(count),
            |ui| parts::name_over_paths(ui, &mage.name, entry.paths, &order),
        );
    });
    let (kind, place) = (&mage.body.kind, &view[entry.actor.at].name);
    let castable = counted(entry.castable, "ritual");
    row.on_hover_text(format!(
        "{kind} in {place}\n{order}\nCan cast {castable} now"
    ))
    .clicked()
}
