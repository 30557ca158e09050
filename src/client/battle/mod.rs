//! The battle mode's screens, and the ways from one to another.

mod backdrop;
pub(super) mod card;
mod challenge;
mod director;
mod duel;
pub(super) mod editor;
mod field;
mod import;
mod levels;
mod odds;
mod viewer;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::shell::Toast;
use super::widgets::plot;
use crate::battle::{Level, Outcome, Roster, Setup, Side};
use crate::client::prelude::*;
use crate::files::Home;
pub use backdrop::Backdrop;
use odds::AskOdds;
#[cfg(feature = "bare-scene")]
pub use viewer::bare_bench;
pub use viewer::{Film, Watch, viewer_bench};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<BattleScreen>();
    app.add_plugins((levels::plugin, viewer::plugin, odds::plugin));
    app.add_plugins((editor::plugin, duel::plugin, import::plugin));
    app.add_plugins(challenge::plugin);
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Battle)]
enum BattleScreen {
    #[default]
    Levels,
    Viewer,
    Odds,
    Editor,
    Duel,
    Challenges,
    Challenge,
    Import,
}

impl BattleScreen {
    /// Goes to this screen from anywhere, loading the roster if this is the first battle.
    fn enter(self, world: &mut World) {
        if Content::of(world).is_none() {
            return;
        }
        if Self::in_view(world).is_none() {
            world.resource_mut::<NextState<_>>().set(Screen::Battle);
        }
        world.resource_mut::<NextState<_>>().set(self);
    }

    fn in_view(world: &World) -> Option<Self> {
        world.get_resource::<State<Self>>().map(|state| **state)
    }
}

/// The built-in roster with the user's on top. It exists whenever a battle screen is in view.
#[derive(Resource, Deref)]
struct Content(Arc<Roster>);

impl Content {
    /// The roster, which is read when first asked for so that the menu need not wait for it.
    fn of(world: &mut World) -> Option<Arc<Roster>> {
        if !world.contains_resource::<Self>() {
            let mut notices = Vec::new();
            match Roster::load(world.resource::<Home>(), &mut notices) {
                Ok(roster) => world.insert_resource(Self(Arc::new(roster))),
                Err(error) => _ = world.write_message(Toast::warning(error)),
            }
            world.write_message_batch(notices.iter().map(Toast::from));
        }
        world
            .get_resource::<Self>()
            .map(|content| content.0.clone())
    }
}

/// How the battle that a duel asked for ended. The duel takes it.
#[derive(Resource)]
struct Watched(Outcome);

/// A level that the player wants to change. The editor takes it.
#[derive(Resource)]
struct EditRequest(Level);

fn edit(shell: &mut Shell, level: &Level) {
    shell.commands.insert_resource(EditRequest(level.clone()));
    shell.go(BattleScreen::Editor);
}

/// The same for a battle that may be a replay's, with units that this copy of the game lacks.
fn edit_fought(shell: &mut Shell, setup: &Arc<Setup>) {
    let setup = setup.clone();
    shell.commands.queue(move |world: &mut World| {
        let Some(base) = Content::of(world) else {
            return;
        };
        let level = match base.for_level(&setup.level, world.resource()) {
            Ok(known) => setup.roster.carried_in(&setup.level, &known),
            Err(_) => Level {
                roster: None,
                ..setup.roster.carried_in(&setup.level, &base)
            },
        };
        world.insert_resource(EditRequest(level));
    });
    shell.go(BattleScreen::Editor);
}

pub(super) fn side_colour(palette: &Palette, side: Side) -> Color32 {
    match side {
        Side::Attacker => palette.sides[0],
        Side::Defender => palette.sides[1],
        Side::Wild => palette.magic,
    }
}

/// A card of `size` in the middle of `ui`.
fn page<R>(ui: &mut egui::Ui, size: egui::Vec2, content: impl FnOnce(&mut egui::Ui) -> R) -> R {
    let rect = egui::Rect::from_center_size(ui.available_rect_before_wrap().center(), size);
    let page = ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
        widgets::card(ui).inner_margin(28).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            content(ui)
        })
    });
    page.inner.inner
}

/// A chart of percentages against `across`.
fn percent_plot<'a>(ui: &egui::Ui, id: &str, across: &str) -> egui_plot::Plot<'a> {
    plot(ui, id, across)
        .include_y(100.0)
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [25.0, 50.0, 100.0]))
}

#[cfg(test)]
mod tests {
    use crate::text::thousands;

    #[test]
    fn large_numbers_are_grouped_in_threes() {
        let written = [0, 999, -999, 1000, -20_000, 1_234_567].map(thousands);
        assert_eq!(
            written,
            ["0", "999", "-999", "1,000", "-20,000", "1,234,567"]
        );
    }
}
