//! Lets a still window sleep. Whatever moves asks egui for a repaint, now or after a delay.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::egui::Event;
use bevy_egui::{EguiContext, EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet};

use crate::client::Screen;
use crate::jobs::Chore;

const MAX_SLEEP: Duration = Duration::from_secs(60);
/// A click's command, the change of state that it causes and the new screen's layout take one each.
const FRAMES_TO_SETTLE: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(MAX_SLEEP);
    app.insert_resource(WinitSettings {
        focused_mode: mode,
        unfocused_mode: mode,
    });
    app.init_resource::<FramePacing>();
    // With this, a frame's time is when the last one was drawn: after a sleep, long ago.
    app.world_mut()
        .remove_resource::<bevy::time::TimeReceiver>();
    app.add_systems(
        PreUpdate,
        drop_idle_input
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(
        PostUpdate,
        read_repaint_delay
            .after(EguiPostUpdateSet::EndPass)
            .before(EguiPostUpdateSet::ProcessOutput),
    );
    app.add_systems(Last, plan_next_frame);
}

#[derive(Resource)]
struct FramePacing {
    /// How soon egui wants the next frame.
    delay: Duration,
    frames_to_settle: u32,
    /// Wakes the window when its delay is up. Changing the update mode would wake it at once.
    alarm: Chore,
}

impl FromWorld for FramePacing {
    fn from_world(world: &mut World) -> Self {
        let event_loop = (**world.resource::<EventLoopProxyWrapper>()).clone();
        let alarm = Chore::new(move || {
            _ = event_loop.send_event(WinitUserEvent::WakeUp);
            None
        });
        Self {
            delay: Duration::ZERO,
            frames_to_settle: FRAMES_TO_SETTLE,
            alarm,
        }
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui repaints after any input.
fn drop_idle_input(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let held = context.get_mut().input(|input| input.modifiers);
        if input
            .events
            .iter()
            .all(|event| *event == Event::ModifiersChanged(held))
        {
            input.events.clear();
        }
    }
}

fn read_repaint_delay(outputs: Query<&EguiFullOutput>, mut pacing: ResMut<FramePacing>) {
    let viewports = outputs
        .iter()
        .flat_map(|output| &output.0)
        .flat_map(|output| output.viewport_output.values());
    pacing.delay = viewports
        .map(|viewport| viewport.repaint_delay)
        .fold(MAX_SLEEP, Duration::min);
}

fn plan_next_frame(
    mut pacing: ResMut<FramePacing>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    screen: Res<State<Screen>>,
) {
    if pacing.delay.is_zero() || screen.is_changed() || *screen == Screen::Loading {
        pacing.frames_to_settle = FRAMES_TO_SETTLE;
    }
    // bevy_egui asks for an immediate frame even when egui asked for a later one.
    redraws.clear();
    if pacing.frames_to_settle > 0 {
        pacing.frames_to_settle -= 1;
        redraws.write(RequestRedraw);
    } else {
        pacing.alarm.run_in(pacing.delay);
    }
}
