//! The chess screens.

mod analysis;
mod background_search;
mod board;
mod card;
mod code;
mod conquest;
mod contest;
mod layout;
mod play;
mod saves;
mod setup;
mod stage;
mod study;
#[cfg(test)]
mod testing;
mod workshop;

use std::sync::Arc;

use bevy::prelude::*;

use crate::chess::Catalogue;
use crate::client::prelude::*;
use crate::client::shell::Toast;
pub use card::show_army;
#[cfg(target_family = "wasm")]
pub use conquest::with_seed as conquest_with_seed;
pub use play::{Host, host_game};
pub use study::start_lesson;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<ChessScreen>();
    app.add_plugins((
        setup::plugin,
        play::plugin,
        conquest::plugin,
        analysis::plugin,
        study::plugin,
        saves::plugin,
        code::plugin,
        workshop::plugin,
    ));
}

#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Chess)]
pub enum ChessScreen {
    #[default]
    Setup,
    /// The players choose their armies.
    ArmyPicker,
    Play,
    /// The start of a run of the conquest.
    NewRun,
    Conquest,
    Analysis,
    Saves,
    Code,
    Puzzles,
    Puzzle,
    Lessons,
    Lesson,
    Builder,
    Editor,
    Codex,
}

/// The built-in units and the user's. Every chess screen has them, read afresh on leaving the menu.
#[derive(Resource, Clone, Deref)]
pub struct Units(Arc<Catalogue>);

impl Units {
    fn of(world: &mut World) -> Self {
        if *world.resource::<State<Screen>>() != Screen::Chess {
            let mut notices = Vec::new();
            world.insert_resource(Self(Catalogue::load(world.resource(), &mut notices)));
            world.write_message_batch(notices.iter().map(Toast::from));
        }
        world.resource::<Self>().clone()
    }
}

/// Goes to a chess screen from anywhere. A screen that is already in view is not entered again.
pub fn enter(world: &mut World, screen: ChessScreen) {
    Units::of(world);
    world
        .resource_mut::<NextState<Screen>>()
        .as_mut()
        .set_if_neq(Screen::Chess);
    world
        .resource_mut::<NextState<ChessScreen>>()
        .as_mut()
        .set_if_neq(screen);
}
