//! Going to the menu and closing the window, which both ask first if work would be lost.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};

use crate::client::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Leave>().init_resource::<Unsaved>();
    app.add_systems(First, start_frame);
    app.add_systems(Update, close_windows);
    app.add_systems(EguiPrimaryContextPass, leave_or_ask.in_set(Pass::Overlay));
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    ToMenu,
    Quit,
}

/// What leaving would lose, as [`Shell::guard`] was told.
#[derive(Resource, Default)]
pub struct Unsaved {
    pub(super) this_frame: Option<String>,
}

fn start_frame(mut unsaved: ResMut<Unsaved>) {
    unsaved.this_frame = None;
}

fn close_windows(
    mut commands: Commands,
    mut requests: MessageReader<WindowCloseRequested>,
    primary: Query<(), With<PrimaryWindow>>,
) {
    for request in requests.read() {
        if primary.contains(request.window) {
            commands.write_message(Leave::Quit);
        } else {
            commands.entity(request.window).try_despawn();
        }
    }
}

fn leave_or_ask(
    mut shell: Shell,
    mut requests: MessageReader<Leave>,
    mut asked: Local<Option<Leave>>,
) {
    let Some(leave) = requests.read().last().copied().or(*asked) else {
        return;
    };
    let verb = match leave {
        Leave::ToMenu => "Leave",
        Leave::Quit => "Quit",
    };
    let answer = match shell.unsaved.this_frame.clone() {
        None => Some(true),
        Some(work) => {
            let text = format!("{work} has not been saved.");
            widgets::confirm(
                &shell.context(),
                &format!("{verb} without saving?"),
                &text,
                verb,
            )
        }
    };
    *asked = answer.is_none().then_some(leave);
    match (answer, leave) {
        (Some(true), Leave::ToMenu) => shell.go(Screen::Menu),
        (Some(true), Leave::Quit) => _ = shell.commands.write_message(AppExit::Success),
        _ => {}
    }
}
