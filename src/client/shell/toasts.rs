//! Messages, which lie over the top bar's subtitle, clear of its buttons.

use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Area, Frame, Label, Order, Response, Sense, Stroke, Ui};

use super::Shell;
use crate::client::Pass;
use crate::client::look::{Icon, Look};
use crate::client::widgets::Widgets;
use crate::files::Notice;

const NEWS_SECONDS: f64 = 4.0;
/// After this long a warning folds into one line of the top bar, and so frees the controls below.
const UNFOLDED_SECONDS: f64 = 6.0;
const MAX_SHOWN: usize = 4;
/// Room for the name of the game.
const LEFT: f32 = 130.0;
const WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Toast>().init_resource::<Toasts>();
    app.add_systems(Update, collect);
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Overlay));
}

#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Toast {
    text: String,
    kind: ToastKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ToastKind {
    News,
    Warning,
}

impl Toast {
    pub fn news(text: impl Display) -> Self {
        Self {
            text: text.to_string(),
            kind: ToastKind::News,
        }
    }

    pub fn warning(text: impl Display) -> Self {
        Self {
            text: text.to_string(),
            kind: ToastKind::Warning,
        }
    }
}

impl From<&Notice> for Toast {
    fn from(notice: &Notice) -> Self {
        match notice {
            Notice::Replaced { .. } => Self::news(notice),
            Notice::LeftOut(_) | Notice::SetAside { .. } | Notice::Caveat { .. } => {
                Self::warning(notice)
            }
        }
    }
}

/// Each with the time at which it first showed. Those past [`MAX_SHOWN`] wait their turn.
#[derive(Resource, Default)]
struct Toasts(Vec<(Toast, Option<f64>)>);

/// Takes down the passing messages. Warnings stay.
pub(super) fn clear_news(world: &mut World) {
    let mut toasts = world.resource_mut::<Toasts>();
    toasts
        .0
        .retain(|(toast, _)| toast.kind == ToastKind::Warning);
}

fn collect(mut arrived: MessageReader<Toast>, mut toasts: ResMut<Toasts>) {
    for toast in arrived.read() {
        toasts.0.retain(|(shown, _)| shown != toast);
        toasts.0.insert(0, (toast.clone(), None));
    }
}

fn show(mut shell: Shell, mut toasts: ResMut<Toasts>, mut is_hovered: Local<bool>) {
    if toasts.0.is_empty() {
        return;
    }
    let context = shell.context();
    let now = context.input(|input| input.time);
    let area = Area::new("toasts".into())
        .order(Order::Tooltip)
        .anchor(Align2::LEFT_TOP, [LEFT, 6.0]);
    let drawn = area.show(&context, |ui| {
        let unfolded_for = |(toast, since): &(Toast, Option<f64>)| match toast.kind {
            ToastKind::News => NEWS_SECONDS,
            ToastKind::Warning => since.unwrap_or(now) + UNFOLDED_SECONDS - now,
        };
        let folds_in = toasts
            .0
            .iter()
            .take(MAX_SHOWN)
            .map(unfolded_for)
            .fold(0.0, f64::max);
        if folds_in > 0.0 {
            ui.request_repaint_after_secs(folds_in as f32);
        } else if !*is_hovered {
            return draw_folded(ui, &toasts.0[0].0, toasts.0.len() - 1);
        }
        let mut shown = 0;
        toasts.0.retain_mut(|(toast, since)| {
            shown += 1;
            if shown > MAX_SHOWN {
                return true;
            }
            let left = *since.get_or_insert(now) + NEWS_SECONDS - now;
            if toast.kind == ToastKind::News {
                ui.request_repaint_after_secs(left.max(0.0) as f32);
            }
            let dismissed = draw(ui, toast);
            !dismissed && (toast.kind == ToastKind::Warning || left > 0.0)
        });
    });
    if std::mem::replace(&mut *is_hovered, drawn.response.contains_pointer()) != *is_hovered {
        context.request_repaint();
    }
}

fn draw_folded(ui: &mut Ui, latest: &Toast, others: usize) {
    let count = (others > 0).then(|| format!("({} warnings) ", others + 1));
    framed(ui, latest.kind, |ui| {
        ui.add(Label::new(count.unwrap_or_default() + &latest.text).truncate());
    });
}

/// Returns whether the player clicked it away.
fn draw(ui: &mut Ui, toast: &Toast) -> bool {
    let drawn = framed(ui, toast.kind, |ui| {
        ui.add(Label::new(&toast.text).wrap());
        if toast.kind == ToastKind::Warning {
            ui.caption("Click to dismiss");
        }
    });
    drawn.interact(Sense::click()).clicked()
}

fn framed(ui: &mut Ui, kind: ToastKind, add_text: impl FnOnce(&mut Ui)) -> Response {
    let palette = ui.palette();
    let (icon, colour) = match kind {
        ToastKind::News => (Icon("scroll-unfurled"), palette.accent),
        ToastKind::Warning => (Icon("hazard-sign"), palette.bad),
    };
    let frame = Frame::popup(ui.style())
        .inner_margin(6)
        .stroke(Stroke::new(1.0, colour));
    let drawn = frame.show(ui, |ui| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            icon.show(ui, 20.0, colour);
            ui.vertical(add_text);
        });
    });
    drawn.response
}
