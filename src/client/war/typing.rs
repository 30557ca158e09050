//! Text fields that change the war only when they are left, and what stands in them until then.

use std::collections::BTreeMap;
use std::fmt::Debug;

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::text_edit::TextEditState;
use bevy_egui::egui::{self, Context, TextEdit, Ui};
use serde::{Deserialize, Serialize};

use crate::client::prelude::Named;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Typing {
    /// By field, the text that the war does not have yet.
    texts: BTreeMap<String, String>,
    /// The field that takes the keyboard when it is next drawn.
    #[serde(skip)]
    focus: Option<String>,
}

impl Typing {
    pub fn with<R>(context: &Context, work: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| work(data.get_temp_mut_or_default(egui::Id::NULL)))
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }
}

/// Gives a field the keyboard, with its text selected, as soon as it appears.
pub fn focus(context: &Context, field: impl Debug) {
    Typing::with(context, |typing| typing.focus = Some(format!("{field:?}")));
    context.request_repaint();
}

/// Returns the new text once, when the GM leaves the field or presses Enter.
pub fn field(
    ui: &mut Ui,
    field: impl Debug,
    current: &str,
    hint: &str,
    rows: usize,
) -> Option<String> {
    let key = format!("{field:?}");
    let id = egui::Id::new(("typing", &key));
    let (typed, is_called) = Typing::with(ui, |typing| {
        let called = typing.focus.take_if(|called| *called == key);
        (typing.texts.remove(&key), called.is_some())
    });
    let mut text = typed.unwrap_or_else(|| current.to_owned());
    if is_called {
        let all = CCursorRange::two(CCursor::default(), CCursor::new(text.chars().count()));
        let mut state = TextEditState::default();
        state.cursor.set_char_range(Some(all));
        state.store(ui, id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let edit = match rows {
        1 => TextEdit::singleline(&mut text),
        _ => TextEdit::multiline(&mut text).desired_rows(rows),
    };
    let edit = edit
        .id(id)
        .hint_text(hint)
        .margin(egui::Margin::symmetric(8, 5))
        .desired_width(ui.available_width());
    ui.add(edit).named(format_args!("text:{key}"));
    if text == current {
        return None;
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        Typing::with(ui, |typing| typing.texts.insert(key, text));
        return None;
    }
    Some(text)
}
