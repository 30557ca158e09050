//! Layers that cover a screen until they are answered.

use std::fmt::Debug;

use bevy_egui::egui::{
    self, Align, Color32, Event, Frame, Key, Layout, Modal, Modifiers, RichText, Ui, vec2,
};

use super::{Widgets, primary, serif};
use crate::client::look::{Icon, Look};
use crate::client::shell::report::Named;

/// A titled dialog. Returns `None` when Esc or a click outside dismisses it.
pub fn dialog<R>(
    context: &egui::Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let frame = Frame::window(&context.global_style()).inner_margin(22);
    let modal = Modal::new(egui::Id::new(("dialog", title))).frame(frame);
    let shown = modal
        .backdrop_color(Color32::from_black_alpha(190))
        .show(context, |ui| {
            ui.set_width(width);
            ui.label(
                RichText::new(title)
                    .font(serif(26.0))
                    .color(ui.palette().accent),
            );
            ui.add_space(6.0);
            content(ui)
        });
    (!shown.should_close()).then_some(shown.inner)
}

/// Asks before something that cannot be undone. Returns `None` until it is answered.
pub fn confirm(context: &egui::Context, question: &str, detail: &str, verb: &str) -> Option<bool> {
    ask(
        context,
        question,
        detail,
        &[(verb, true), ("Cancel", false)],
    )
}

/// A question with a button for each answer. The first is the main one, and Esc gives the last.
///
/// Each button is named for its answer: `answer:Save`, or `answer:true`.
pub fn ask<A: Copy + Debug>(
    context: &egui::Context,
    question: &str,
    detail: &str,
    answers: &[(&str, A)],
) -> Option<A> {
    let answer = dialog(context, question, 380.0, |ui| {
        ui.label(detail);
        ui.add_space(12.0);
        let (row, mut chosen) = (Layout::right_to_left(Align::Center), None);
        ui.allocate_ui_with_layout(vec2(380.0, 28.0), row, |ui| {
            for (place, &(label, answer)) in answers.iter().enumerate() {
                let button = match place {
                    0 => ui.primary_button(label),
                    _ => ui.button(label),
                };
                let button = button.named(format_args!("answer:{answer:?}"));
                chosen = chosen.or(button.clicked().then_some(answer));
            }
        });
        chosen
    });
    answer.unwrap_or_else(|| answers.last().map(|&(_, answer)| answer))
}

/// Fills `ui` with a cover that names the next player. Returns true once they are ready.
///
/// Call it in place of the secret screen, so that nothing of that is drawn.
pub fn hand_over(ui: &mut Ui, player: &str, task: &str, colour: Color32) -> bool {
    if !ui.settings().hand_over {
        return true;
    }
    let palette = ui.palette();
    ui.painter()
        .rect_filled(ui.available_rect_before_wrap(), 0, palette.background);
    let cover = ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() - 340.0).max(0.0) / 2.0);
        Icon("blindfold").show(ui, 120.0, colour);
        ui.add_space(12.0);
        ui.label(RichText::new(format!("Hand over to {player}")).font(serif(38.0)));
        ui.label(RichText::new(task).weak());
        ui.add_space(20.0);
        ui.add(primary(ui, "I am ready").min_size(vec2(180.0, 38.0)))
            .named("ready")
            .clicked()
    });
    // A key that the last player still holds down must not lift it.
    let is_fresh = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                repeat: false,
                ..
            }
        )
    };
    let is_pressed = ui.input_mut(|input| {
        input.events.iter().any(is_fresh) && input.consume_key(Modifiers::NONE, Key::Enter)
    });
    cover.inner || is_pressed
}
