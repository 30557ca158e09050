//! The workbench that the editor, the duel and the challenges share: units on the left, the field
//! in the middle, and the chosen commander or squad on the right.

use std::sync::Arc;

use bevy_egui::egui::{ScrollArea, Ui};
use serde_json::json;

use super::field::FieldView;
use super::live_odds::LiveOdds;
use super::palette::UnitTable;
use super::{army, army_list, inspector, place, toolbar};
use crate::battle::challenge::{Challenge, Offer};
use crate::battle::workshop::Script;
use crate::battle::workshop::{Draft, Edit, Refusal};
use crate::battle::{Army, Commander, Party, Place, Problem, Side, Squad, generate};
use crate::client::prelude::*;
use crate::client::presets::{Audience, Presets};

pub struct Workbench {
    pub draft: Draft,
    /// The army that the panels are about.
    pub side: Side,
    /// All of `side`.
    pub selection: Vec<Party>,
    /// The selection is being made in the order of battle, which therefore stays in view.
    pub is_picking: bool,
    pub brush: Option<Brush>,
    /// How many troops one click puts down.
    pub squad_size: u32,
    /// With one, only `side` can be changed, and only in ways that a budget can price.
    pub budget: Option<i64>,
    /// It limits what can be bought, and its enemy is in plain sight.
    pub challenge: Option<Arc<Challenge>>,
    /// The army is hidden from another person at this screen, who can load any saved army.
    pub is_secret: bool,
    /// What the computer may spend when asked to raise an army in the sandbox.
    pub raising_budget: i64,
    pub table: UnitTable,
    pub view: FieldView,
    scripts: Presets<Script>,
    pub(super) odds: LiveOdds,
    tab: Tab,
    /// The field being dragged or typed in, whose edits are undone as one.
    gesture: Option<u64>,
    refusal: Option<Refusal>,
}

/// What a click on open ground puts down.
#[derive(Clone, PartialEq)]
pub struct Brush {
    pub unit: String,
    pub is_commander: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tab {
    Units,
    Army,
    Field,
}

impl Workbench {
    pub fn new(draft: Draft, side: Side, budget: Option<i64>) -> Self {
        Self {
            draft,
            side,
            selection: Vec::new(),
            is_picking: false,
            scripts: Presets::with_keys(Hotkey::CopyScript, Hotkey::PasteScript),
            brush: None,
            squad_size: 20,
            budget,
            challenge: None,
            is_secret: false,
            raising_budget: 2000,
            table: UnitTable::default(),
            view: FieldView::default(),
            odds: LiveOdds::default(),
            tab: Tab::Units,
            gesture: None,
            refusal: None,
        }
    }

    pub fn for_challenge(draft: Draft, challenge: Arc<Challenge>) -> Self {
        Self {
            challenge: Some(challenge.clone()),
            ..Self::new(draft, Side::Attacker, Some(challenge.budget))
        }
    }

    pub fn offer(&self) -> Option<&Offer> {
        self.challenge.as_ref().map(|challenge| &challenge.offer)
    }

    /// What a side's army costs.
    pub fn points(&self, side: Side) -> i64 {
        let (army, roster) = (self.draft.level().army(side), &self.draft.setup().roster);
        match self.challenge {
            Some(_) => Challenge::cost(army, roster),
            None => generate::army_cost(army, roster),
        }
    }

    /// How many more of a unit the points that are left will buy. `None` without a budget.
    pub fn affordable(&self, unit: &str) -> Option<u32> {
        let (budget, setup) = (self.budget?, self.draft.setup());
        let price = generate::unit_price(setup.units.get(unit)?, &setup.roster);
        let left = budget - self.points(self.side);
        Some(u32::try_from(left / price.max(1)).unwrap_or(0))
    }

    /// Copy, Paste and the saved scripts. Returns one that is to be given to the selection.
    pub fn script_presets(
        &mut self,
        ui: &mut egui::Ui,
        shell: &mut Shell,
        own: Option<&Script>,
    ) -> Option<Script> {
        let audience = if self.is_secret {
            Audience::Duellist
        } else {
            Audience::Nobody
        };
        self.scripts.show(ui, shell, own, audience)
    }

    pub fn has_budget(&self) -> bool {
        self.budget.is_some()
    }

    pub fn may_change(&self, side: Side) -> bool {
        !self.has_budget() || side == self.side
    }

    pub fn army(&self) -> &Army {
        self.draft.level().army(self.side)
    }

    /// Carries out an edit, and selects what it leaves in hand.
    pub fn apply(&mut self, edit: Edit) {
        let keeps_places = matches!(edit, Edit::SetArmy(..) | Edit::SetLevel(_) | Edit::Flip(_));
        match self.draft.apply(edit, self.gesture) {
            Ok(_) if keeps_places => {}
            Ok(parties) => self.select(parties),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    pub fn appoint_leaders(&mut self, side: Side) {
        self.apply(match self.offer() {
            Some(offer) => Edit::AppointLeadersFrom(side, offer.commanders.clone()),
            None => Edit::AppointLeaders(side),
        });
    }

    /// The armies that would rout at once, for want of any commander.
    pub fn leaderless(&self) -> Vec<Side> {
        let is_leaderless = |&side: &Side| !self.draft.level().army(side).is_led();
        Side::ARMIES.into_iter().filter(is_leaderless).collect()
    }

    /// They must be of one side.
    pub fn select(&mut self, parties: impl IntoIterator<Item = Party>) {
        self.selection = parties.into_iter().collect();
        self.side = self.selection.first().map_or(self.side, |party| party.side);
        self.is_picking = false;
    }

    /// Adds one to the selection, or takes it out. One of the other army starts a new selection.
    pub fn toggle(&mut self, party: Party) {
        let mut parties = std::mem::take(&mut self.selection);
        let was_selected = parties.contains(&party);
        parties.retain(|&other| other != party && other.side == party.side);
        parties.extend((!was_selected).then_some(party));
        self.select(parties);
    }

    /// The one whose own form is shown.
    pub fn only_selected(&self) -> Option<Party> {
        match self.selection[..] {
            [party] if !self.is_picking => Some(party),
            _ => None,
        }
    }

    /// Lets go of the selection and the brush.
    pub fn put_down(&mut self) {
        self.brush = None;
        self.select(None);
    }

    /// Puts the brush's unit down, or with no `at` lets the game find it a place.
    pub fn recruit(&mut self, side: Side, squad: Squad) {
        let Some(Brush { unit, is_commander }) = self.brush.clone() else {
            return;
        };
        self.apply(match is_commander {
            true => Edit::AddCommander(
                side,
                Commander {
                    unit,
                    at: squad.at,
                    ..Commander::default()
                },
            ),
            false => Edit::AddSquad(side, Squad { unit, ..squad }),
        });
    }

    /// The draft's problems, but with a budget none that concern the other army.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let problems = self.draft.problems().iter();
        problems.filter(|problem| {
            problem
                .place
                .side()
                .is_none_or(|side| self.may_change(side))
        })
    }

    pub fn problems_of(&self, party: Party) -> impl Iterator<Item = &Problem> {
        self.problems()
            .filter(move |problem| problem.place == Place::Party(party))
    }

    /// `notes` are further reasons why the army cannot fight as it is.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, notes: &[String]) {
        self.show_with(ui, shell, notes, |ui, bench, shell| bench.tabs(ui, shell));
    }

    /// The same, with another panel on the left.
    pub fn show_with(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        notes: &[String],
        left_panel: impl FnOnce(&mut Ui, &mut Self, &mut Shell),
    ) {
        let typing = ui
            .memory(|memory| memory.focused())
            .filter(|_| ui.text_edit_focused());
        self.gesture = ui.dragged_id().or(typing).map(|id| id.value());
        if self.gesture.is_none() {
            self.draft.end_gesture();
        }
        let level = self.draft.level();
        self.selection
            .retain(|&party| level.member(party).is_some());

        widgets::left_panel(ui, "workshop tabs", 320.0, |ui| left_panel(ui, self, shell));
        widgets::right_panel(ui, "workshop inspector", 320.0, |ui| {
            inspector::show(ui, self, shell)
        });
        widgets::centre(ui, |ui| {
            toolbar::show(ui, self);
            army_list::problems(ui, self, notes);
            super::field::show(ui, self);
        });
        self.obey_keys(ui);

        if let Some(refusal) = self.refusal.take() {
            shell.say(refusal);
        }
        report::state(ui, "editor", || {
            let problems: Vec<_> = self.problems().map(ToString::to_string).collect();
            json!({"level": self.draft.level(), "problems": problems, "selected": self.selection.len(), "saved": self.draft.is_saved()})
        });
    }

    fn tabs(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let tabs = [
            (Tab::Units, "Units"),
            (Tab::Army, "Army"),
            (Tab::Field, "Battlefield"),
        ];
        let offered = if self.has_budget() { 2 } else { 3 };
        ui.choice("tab", &mut self.tab, tabs.into_iter().take(offered));
        ui.add_space(2.0);
        let form = ScrollArea::vertical()
            .id_salt(self.tab as u8)
            .auto_shrink(false);
        match self.tab {
            Tab::Units => super::palette::show(ui, self),
            Tab::Army => _ = form.show(ui, |ui| army::show(ui, self, shell)),
            Tab::Field => _ = form.show(ui, |ui| place::show(ui, self, shell)),
        }
    }

    fn obey_keys(&mut self, ui: &mut Ui) {
        if (self.brush.is_some() || !self.selection.is_empty()) && ui.pressed(Hotkey::Cancel) {
            self.put_down();
        }
        if ui.pressed(Hotkey::SelectArmy) {
            let all: Vec<_> = self.draft.level().parties(self.side).collect();
            self.select(all);
        }
        let nudges = [
            (Hotkey::NudgeLeft, (-1, 0)),
            (Hotkey::NudgeRight, (1, 0)),
            (Hotkey::NudgeUp, (0, -1)),
            (Hotkey::NudgeDown, (0, 1)),
        ];
        for (key, step) in nudges {
            if !self.selection.is_empty() && ui.pressed(key) {
                self.apply(Edit::Shift(self.selection.clone(), step));
            }
        }
    }
}
