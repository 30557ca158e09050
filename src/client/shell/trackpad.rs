//! Makes what is under two fingers on a trackpad move as far as they do.

use bevy::prelude::*;
use bevy_egui::egui::{Event, MouseWheelUnit};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        pixels_to_points
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// The system counts pixels, which bevy_egui passes on as points: twice too far on a dense screen.
fn pixels_to_points(mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    for (mut context, mut input) in &mut contexts {
        let pixels_per_point = context.get_mut().pixels_per_point();
        for event in &mut input.events {
            if let Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta,
                ..
            } = event
            {
                *delta /= pixels_per_point;
            }
        }
    }
}
