//! The form for several commanders and squads at once.

use bevy_egui::egui::Ui;

use super::{Workbench, inspector};
use crate::battle::workshop::{ArmyMember, Edit, GroupOrder, Script};
use crate::battle::{CommanderOrder, Formation, Order, Target};
use crate::client::prelude::*;
use crate::client::widgets::{MenuItem, RuleEnum};
use crate::text::{counted, listed};

const MIXED: &str = "Mixed";
const NO_ORDER: &str = "None";

pub fn form(ui: &mut Ui, bench: &mut Workbench, shell: &mut Shell) {
    let setup = bench.draft.setup().clone();
    let (mut commanders, mut squads) = (Vec::new(), Vec::new());
    for member in (bench.selection.iter()).filter_map(|&party| setup.level.member(party)) {
        match member {
            ArmyMember::Commander(commander) => commanders.push(commander),
            ArmyMember::Squad(squad) => squads.push(squad),
        }
    }
    let counts = [(commanders.len(), "commander"), (squads.len(), "squad")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.section(listed(counts.map(|(count, noun)| counted(count, noun))));
    let mut orders = Vec::new();
    if !commanders.is_empty() {
        let script = shared(commanders.iter().map(|commander| Script::of(commander)));
        let given = bench.script_presets(ui, shell, script.as_ref());
        orders.extend(given.map(GroupOrder::Script));
        let order = shared(commanders.iter().map(|commander| commander.order));
        let chosen = pick_order(ui, "after-that", "After script", order);
        orders.extend(chosen.map(GroupOrder::Commanders));
        if order == Some(Some(CommanderOrder::Attack)) {
            let target = shared(commanders.iter().map(|commander| commander.target));
            let chosen = pick::<Target>(ui, "commander-target", "Target", target);
            orders.extend(chosen.map(GroupOrder::CommanderTarget));
        }
    }
    if !squads.is_empty() {
        if !commanders.is_empty() {
            ui.separator();
        }
        let formation = shared(squads.iter().map(|squad| squad.formation));
        let chosen = pick::<Formation>(ui, "formation", "Formation", formation);
        orders.extend(chosen.map(GroupOrder::Formation));
        let order = shared(squads.iter().map(|squad| squad.order));
        orders.extend(pick_order::<Order>(ui, "order", "Order", order).map(GroupOrder::Squads));
        let target = shared(squads.iter().map(|squad| squad.target));
        orders.extend(pick(ui, "target", "Target", target).map(GroupOrder::SquadTarget));
    }
    for order in orders {
        bench.apply(Edit::Give(bench.selection.clone(), order));
    }
    ui.add_space(4.0);
    inspector::commands(ui, bench);
}

/// The value, if all have the same.
fn shared<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

fn pick<T: RuleEnum>(ui: &mut Ui, name: &str, label: &str, current: Option<T>) -> Option<T> {
    let shown = current.map_or_else(|| MIXED.to_owned(), |value| value.label());
    ui.form_row(label, |ui| ui.drop_down(name, &shown, MenuItem::variants))
}

/// The same for an order, which may be left to the game.
fn pick_order<T: RuleEnum>(
    ui: &mut Ui,
    name: &str,
    label: &str,
    current: Option<Option<T>>,
) -> Option<Option<T>> {
    let shown = match current {
        Some(Some(order)) => order.label(),
        Some(None) => NO_ORDER.to_owned(),
        None => MIXED.to_owned(),
    };
    let items = || MenuItem::optional_variants(NO_ORDER);
    ui.form_row(label, |ui| ui.drop_down(name, &shown, items))
}
