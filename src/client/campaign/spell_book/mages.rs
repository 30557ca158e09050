//! A realm's mages, what each lacks for each ritual, and the gems that they share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::battle::magic::{Path, Paths};
use crate::campaign::magic::Lack;
use crate::campaign::{Actor, Campaign, CommanderId, Errand, RealmId};
use crate::client::campaign::board::parts;
use crate::client::prelude::*;

pub struct Circle {
    pub realm: RealmId,
    pub adepts: Vec<Adept>,
    pub pledges: Vec<(CommanderId, Path, i32)>,
}

pub struct Adept {
    pub actor: Actor,
    pub paths: Paths,
    /// By ritual.
    pub lacks: BTreeMap<String, Vec<Lack>>,
    castable: usize,
}

impl Adept {
    pub fn can_cast(&self, ritual: &str) -> bool {
        self.lacks.get(ritual).is_some_and(Vec::is_empty)
    }
}

impl Circle {
    pub fn of(view: &Campaign, realm: RealmId) -> Self {
        let pledges = view.pledges(realm);
        let own = view
            .commanders()
            .filter_map(|(id, _)| view.subject(realm, id).ok());
        let mages = own.map(|actor| view.mage(actor));
        let mages = mages.filter(|mage| mage.paths.iter().any(|(path, _)| path != Path::Holy));
        let adepts = mages.map(|mage| {
            let rituals = view.rules.lore.rituals.iter();
            let lacks = rituals.map(|(name, ritual)| {
                let spare = mage.spare_gems(ritual.path.0, &pledges);
                (name.clone(), mage.lacks(ritual, spare))
            });
            let lacks: BTreeMap<_, _> = lacks.collect();
            Adept {
                actor: mage.actor,
                paths: mage.paths,
                castable: lacks.values().filter(|lacks| lacks.is_empty()).count(),
                lacks,
            }
        });
        let mut adepts: Vec<_> = adepts.collect();
        adepts.sort_by_key(|adept| Reverse(adept.castable));
        Self {
            realm,
            adepts,
            pledges,
        }
    }

    pub fn adept(&self, id: Option<CommanderId>) -> Option<&Adept> {
        self.adepts.iter().find(|adept| Some(adept.actor.id) == id)
    }

    /// The one that is asked for if it is a mage, or else the ablest.
    pub fn first_choice(&self, wanted: Option<CommanderId>) -> Option<CommanderId> {
        Some(self.adept(wanted).or(self.adepts.first())?.actor.id)
    }

    /// Returns the mage that was clicked.
    pub fn show(
        &self,
        ui: &mut Ui,
        view: &Campaign,
        chosen: Option<CommanderId>,
    ) -> Option<CommanderId> {
        self.gems(ui, view);
        ui.separator();
        if self.adepts.is_empty() {
            parts::note(
                ui,
                "You have no mages. Recruit one in a fort that has a laboratory.",
            );
        }
        let mut clicked = None;
        let list = ScrollArea::vertical().id_salt("mages").auto_shrink(false);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for adept in &self.adepts {
                if row(ui, view, adept, chosen == Some(adept.actor.id)) {
                    clicked = Some(adept.actor.id);
                }
            }
        });
        clicked
    }

    fn gems(&self, ui: &mut Ui, view: &Campaign) {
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

fn row(ui: &mut Ui, view: &Campaign, adept: &Adept, is_chosen: bool) -> bool {
    let (mage, palette) = (&view[adept.actor.id], ui.palette());
    let order = mage.order.label(view);
    let row = ui.list_row(is_chosen, |ui| {
        parts::unit_figure(view, &mage.body.kind).show(ui, 28.0, palette.text);
        let colour = if adept.castable > 0 {
            palette.good
        } else {
            palette.dim
        };
        let count = RichText::new(adept.castable.to_string()).color(colour);
        parts::split(
            ui,
            |ui| _ = ui.label(count),
            |ui| parts::two_lines(ui, &mage.name, &format!("{} · {order}", adept.paths)),
        );
    });
    let (kind, place) = (&mage.body.kind, &view[adept.actor.at].name);
    let castable = parts::count(adept.castable, "ritual");
    row.on_hover_text(format!(
        "{kind} in {place}\n{order}\nCan cast {castable} now"
    ))
    .clicked()
}
