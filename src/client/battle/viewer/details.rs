//! The side panel, which stays shut until a unit is picked or one of its tabs is asked for.

use bevy_egui::egui::{Align, Button, Layout, Ui};

use super::{Viewer, armies, inspector, log_view};
use crate::battle::{Playback, Secrecy, Side};
use crate::client::battle::{AskOdds, edit_fought, odds};
use crate::client::prelude::*;
use crate::text::thousands;

const TABS: [(Tab, &str, Hotkey); 4] = [
    (Tab::Unit, "Unit", Hotkey::UnitCard),
    (Tab::Story, "Story", Hotkey::UnitStory),
    (Tab::Log, "Log", Hotkey::BattleLog),
    (Tab::Armies, "Armies", Hotkey::ListUnits),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tab {
    Unit,
    Story,
    Log,
    Armies,
}

/// A tab's key, or a key for the log's detail, opens the panel on it.
pub(super) fn answer_keys(ui: &mut Ui, viewer: &mut Viewer) {
    let mut asked = TABS
        .into_iter()
        .find(|&(.., key)| ui.pressed(key))
        .map(|(tab, ..)| tab);
    if viewer.shows_details && viewer.tab == Tab::Story {
        viewer.story.detail_keys(ui);
    } else if viewer.log.detail_keys(ui) {
        asked = Some(Tab::Log);
    }
    if let Some(tab) = asked {
        (viewer.tab, viewer.shows_details) = (tab, true);
    }
}

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer, shell: &mut Shell) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.columns(TABS.len(), |columns| {
        for (ui, (tab, name, key)) in columns.iter_mut().zip(TABS) {
            let button = Button::selectable(viewer.tab == tab, name);
            let button = ui.add_sized([ui.available_width(), 26.0], button);
            if button.on_hover_text(ui.keys_of(key)).clicked() {
                viewer.tab = tab;
            }
        }
    });
    ui.spacing_mut().item_spacing.x = 8.0;
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if !viewer.is_binding() && !viewer.shows_report() {
            ui.horizontal(|ui| next_steps(ui, &viewer.playback, shell));
            ui.add_space(4.0);
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| match viewer.tab {
            Tab::Unit => inspector::show(ui, viewer),
            Tab::Story => log_view::story(ui, viewer),
            Tab::Log => log_view::log(ui, viewer),
            Tab::Armies => armies::show(ui, viewer),
        });
    });
}

/// A battle that is fought again has only what the onlooker was shown.
fn tell_of_secrets(playback: &Playback, shell: &mut Shell) {
    let withheld = Side::ARMIES.into_iter().filter_map(|side| {
        let what = match playback.secrets().0[side as usize] {
            Secrecy::Open => return None,
            Secrecy::Plans => "orders, scripts, gems and research",
            Secrecy::PlansAndBless => "orders, scripts, gems, research and bless",
        };
        let army = playback.setup().army_name(side);
        Some(format!(
            "{army}’s {what} were kept secret, and are left out. "
        ))
    });
    let withheld: String = withheld.collect();
    if !withheld.is_empty() {
        shell.warn(format!("{withheld}The battle may go differently."));
    }
}

/// Two buttons, in a row that is already begun.
pub(super) fn next_steps(ui: &mut Ui, playback: &Playback, shell: &mut Shell) {
    const SIZE: [f32; 2] = [145.0, 30.0];
    let setup = playback.setup();
    if ui
        .add_sized(SIZE, Button::new("Edit and rerun"))
        .named("edit")
        .clicked()
    {
        tell_of_secrets(playback, shell);
        edit_fought(shell, setup);
    }
    let label = format!("Odds: {} runs", thousands(odds::usual_runs(setup)));
    if ui
        .add_sized(SIZE, widgets::primary(ui, label))
        .named("odds")
        .clicked()
    {
        tell_of_secrets(playback, shell);
        shell.commands.queue(AskOdds(setup.clone()));
    }
}
