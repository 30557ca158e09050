//! Going to the menu and closing the window, which both ask first if work would be lost.

use bevy::prelude::*;
use bevy::window::{OnMonitor, PrimaryWindow, WindowCloseRequested};
use bevy_egui::EguiPrimaryContextPass;

use super::Shell;
use super::drafts::DraftSlot;
use crate::client::{Pass, Screen, widgets};
use crate::files::DraftFile;

/// A screen takes one frame to hear of Save, one to open a dialog, and one to drop its guard.
const FRAMES_TO_SAVE: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Leave>().init_resource::<Unsaved>();
    app.add_observer(outlive_monitor);
    app.add_systems(First, start_frame);
    app.add_systems(Update, close_windows);
    app.add_systems(EguiPrimaryContextPass, leave_or_ask.in_set(Pass::Overlay));
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leave {
    ToMenu,
    Quit,
}

/// What leaving would lose, as the screens have said in this frame.
#[derive(Resource, Default)]
pub struct Unsaved {
    pub(super) guarded: Option<GuardedWork>,
    /// Whether there was any such work in the frame before.
    pub(super) was_guarded: bool,
    /// The player has pressed Save, and the screen has yet to hear of it.
    pub(super) is_save_asked: bool,
    /// They go if the player chooses to leave without saving.
    pub(super) drafts: Vec<DraftSlot>,
    /// A draft that was recovered, until the editor that it names takes it over.
    pub(super) recovered: Option<(&'static str, DraftFile)>,
}

#[derive(Clone)]
pub(super) struct GuardedWork {
    pub work: String,
    pub can_save: bool,
}

#[derive(Clone, Copy, Default)]
enum Leaving {
    #[default]
    No,
    Asking(Leave),
    /// The screen was asked to save. If it has not in these frames, the player stays.
    Saving(Leave, u8),
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Save,
    /// Go, and leave the drafts for the menu to offer.
    Keep,
    Leave,
    Cancel,
}

/// Bevy despawns a window with the monitor that it is on, as when a laptop's lid is closed. The
/// system moves the window to another monitor by itself, so the link is cut as soon as it is made.
fn outlive_monitor(linked: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(linked.entity).try_remove::<OnMonitor>();
}

fn start_frame(mut unsaved: ResMut<Unsaved>) {
    unsaved.was_guarded = unsaved.guarded.take().is_some();
    unsaved.drafts.clear();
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

fn leave_or_ask(mut shell: Shell, mut requests: MessageReader<Leave>, mut state: Local<Leaving>) {
    shell.unsaved.is_save_asked = false;
    if let Some(&leave) = requests.read().last() {
        shell.saver.flush();
        *state = Leaving::Asking(leave);
    }
    let (Leaving::Asking(leave) | Leaving::Saving(leave, _)) = *state else {
        return;
    };
    let context = shell.context();
    *state = match (loss(&shell), *state) {
        (None, _) => go(&mut shell, leave),
        (Some(_), Leaving::Saving(_, frames)) => {
            let is_in_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
            match frames.checked_sub(1) {
                _ if is_in_dialog => Leaving::Saving(leave, FRAMES_TO_SAVE),
                Some(frames) => {
                    context.request_repaint();
                    Leaving::Saving(leave, frames)
                }
                None => Leaving::No,
            }
        }
        (Some((detail, can_save)), _) => ask(&mut shell, leave, &detail, can_save),
    };
}

/// What leaving now would lose, in a sentence, and whether there is a way to save it.
fn loss(shell: &Shell) -> Option<(String, bool)> {
    if let Some(GuardedWork { work, can_save }) = &shell.unsaved.guarded {
        return Some((format!("{work} has not been saved."), *can_save));
    }
    let (work, error) = shell.saver.failing()?;
    Some((format!("{work} has not been saved: {}.", error.cause), true))
}

fn ask(shell: &mut Shell, leave: Leave, detail: &str, can_save: bool) -> Leaving {
    let verb = match leave {
        Leave::ToMenu => "Leave",
        Leave::Quit => "Quit",
    };
    let rescue = if can_save {
        ("Save", Answer::Save)
    } else {
        ("Keep for later", Answer::Keep)
    };
    let answers = [rescue, (verb, Answer::Leave), ("Cancel", Answer::Cancel)];
    let (context, question) = (shell.context(), format!("{verb} without saving?"));
    match widgets::ask(&context, &question, detail, &answers) {
        None => Leaving::Asking(leave),
        Some(Answer::Cancel) => Leaving::No,
        Some(Answer::Keep) => go(shell, leave),
        // With no screen to ask, it is an autosave that fails. The question stays until it works.
        Some(Answer::Save) if shell.unsaved.guarded.is_none() => {
            shell.saver.flush();
            Leaving::Asking(leave)
        }
        Some(Answer::Save) => {
            shell.unsaved.is_save_asked = true;
            context.request_repaint();
            Leaving::Saving(leave, FRAMES_TO_SAVE)
        }
        Some(Answer::Leave) => {
            shell.saver.abandon_failing();
            for draft in &shell.unsaved.drafts {
                draft.discard(&shell.saver);
            }
            go(shell, leave)
        }
    }
}

fn go(shell: &mut Shell, leave: Leave) -> Leaving {
    match leave {
        Leave::ToMenu => shell.go(Screen::Menu),
        Leave::Quit => _ = shell.commands.write_message(AppExit::Success),
    }
    shell.context().request_repaint();
    Leaving::No
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_outlives_its_monitor() {
        let mut world = World::new();
        world.add_observer(outlive_monitor);
        let monitor = world.spawn_empty().id();
        let window = world.spawn(Window::default()).id();
        world.entity_mut(window).insert(OnMonitor(monitor));
        world.flush();
        world.despawn(monitor);
        world.flush();
        assert!(world.get::<Window>(window).is_some());
    }
}
