//! Unit cards: the battle's, with what the campaign adds to them.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bevy_egui::egui::{Color32, RichText, Ui};

use super::context::BoardContext;
use super::parts;
use crate::battle::workshop::blank_level;
use crate::battle::{Profile, Setup};
use crate::campaign::content::{Bearer, Rules, Talent, Talents, UnitName};
use crate::campaign::fog::View;
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{CommanderId, Rank, Soldier};
use crate::campaign::text::item_effects;
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::text::Label;

pub struct Cards {
    rules: Arc<Rules>,
    /// A battle with nobody in it, which knows every unit and weapon.
    catalogue: OnceLock<Setup>,
}

impl Cards {
    pub fn new(view: &View) -> Self {
        Self {
            rules: view.rules.clone(),
            catalogue: OnceLock::new(),
        }
    }

    /// A fresh unit's card, as the body of a tooltip.
    pub fn show(&self, ui: &mut Ui, kind: &UnitName, colour: Color32, subtitle: &str) {
        let roster = &self.rules.roster;
        let setup = self
            .catalogue
            .get_or_init(|| Setup::draft(&blank_level(roster), roster).0);
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 4.0;
        if let Some(id) = setup.units.id(kind) {
            card::show(ui, setup, &Profile::of_type(setup, id), colour, subtitle);
        }
        let accent = ui.palette().accent;
        // A tooltip can have no tooltips of its own, so each talent’s help is spelt out.
        for talent in notable(&self.rules[kind].talents) {
            let line = format!("{}: {}", talent.ability().label(), talent.help());
            ui.label(RichText::new(line).small().color(accent));
        }
        influences(ui, &self.rules, Bearer::Unit(kind.to_string()));
    }
}

fn notable(talents: &Talents) -> impl Iterator<Item = Talent> {
    talents
        .iter()
        .filter(|talent| !talent.ability().is_bookkeeping())
}

pub fn talents(ui: &mut Ui, talents: &Talents) {
    let accent = ui.palette().accent;
    ui.chips(|ui| {
        for talent in notable(talents) {
            ui.chip(talent.label(), accent).on_hover_text(talent.help());
        }
    });
}

/// What it does to the land around it each month.
pub fn influences(ui: &mut Ui, rules: &Rules, bearer: Bearer) {
    for (_, influence) in rules.influences_of(bearer) {
        ui.label(
            RichText::new(&influence.about)
                .small()
                .color(ui.palette().magic),
        );
    }
}

/// Its unit, and its rank if it has one.
pub fn title(view: &View, id: CommanderId) -> String {
    match view[id].rank {
        Rank::Common => view[id].body.kind.to_string(),
        rank => format!("{} · {}", view[id].body.kind, rank.label().to_lowercase()),
    }
}

/// What a commander has become: its age, experience, wounds and talents.
pub fn life(ui: &mut Ui, board: &BoardContext, id: CommanderId) {
    let (view, commander) = (board.view, &board.view[id]);
    let (body, span) = (&commander.body, view.rules[&commander.body.kind].age.span);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.fact("Age", format!("{} (old from {span})", body.age))
        .on_hover_text("The old fight and march worse, and may sicken each winter.");
    parts::figure(ui, "Map move", &units::map_move(view, id));
    let counts = [
        (
            "Experience",
            body.experience,
            "It grows with time and battles, and brings stars that raise its figures.",
        ),
        (
            "Kills",
            commander.kills,
            "The deadliest commanders enter the hall of fame.",
        ),
        (
            "Hit points lost",
            body.wounds,
            "They are lost in its next battle too, unless they heal first.",
        ),
        (
            "Horror marks",
            body.horror_marks,
            "Each makes it likelier that a horror comes for it.",
        ),
    ];
    for (name, count, help) in counts.into_iter().filter(|&(_, count, _)| count != 0) {
        ui.fact(name, count.to_string()).on_hover_text(help);
    }
    ailments(ui, std::slice::from_ref(body));
    let madness = lifecycle::insanity_chance(view, id);
    if madness.total > 0 {
        parts::figure(ui, "Percent of months lost to insanity", &madness);
    }
    talents(ui, &view.talents(id));
    influences(ui, &view.rules, Bearer::Unit(body.kind.to_string()));
}

/// Each affliction among some soldiers, hunger and horror seeds, with how many suffer from it.
pub fn ailments(ui: &mut Ui, soldiers: &[Soldier]) {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for soldier in soldiers {
        let afflictions = soldier
            .afflictions
            .iter()
            .map(|one| (one.label(), card::help(one)));
        let hunger = (
            "Starving".to_owned(),
            "Its province has too few supplies. It loses morale, and may sicken.",
        );
        let seed = (
            format!("Horror seed {}", soldier.horror_seed),
            "Above 1, a horror bursts from it if it dies in a battle.",
        );
        let others = [
            (soldier.is_starving, hunger),
            (soldier.horror_seed > 0, seed),
        ];
        let others = others
            .into_iter()
            .filter_map(|(has, one)| has.then_some(one));
        for ailment in afflictions.chain(others) {
            *counts.entry(ailment).or_default() += 1;
        }
    }
    if counts.is_empty() {
        return;
    }
    let bad = ui.palette().bad;
    ui.chips(|ui| {
        for ((name, help), count) in counts {
            let name = if soldiers.len() > 1 {
                format!("{name} × {count}")
            } else {
                name
            };
            ui.chip(name, bad).on_hover_text(help);
        }
    });
}

/// How many there are of each kind.
pub fn by_kind<'a>(
    soldiers: impl IntoIterator<Item = &'a Soldier>,
) -> BTreeMap<&'a UnitName, usize> {
    let mut counts = BTreeMap::new();
    for soldier in soldiers {
        *counts.entry(&soldier.kind).or_default() += 1;
    }
    counts
}

/// A row of signs with counts, each with its unit's card for a tooltip.
pub fn unit_counts<'a>(
    ui: &mut Ui,
    board: &BoardContext,
    counts: impl IntoIterator<Item = (&'a UnitName, usize)>,
    colour: Color32,
) {
    ui.chips(|ui| {
        for (kind, count) in counts {
            parts::unit_chip(ui, board.view, kind, count, colour)
                .on_hover_ui(|ui| board.cards.show(ui, kind, colour, ""));
        }
    });
}

/// What an item does in a battle and on the map.
pub fn item_help(view: &View, name: &str) -> String {
    item_effects(&view.rules, name).join("\n")
}
