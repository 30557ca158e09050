//! The five slots of global enchantments.

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use crate::campaign::content::Ritual;
use crate::campaign::fog::View;
use crate::campaign::rules::magic::GLOBAL_SLOTS;
use crate::campaign::state::{Enchantment, RealmId};
use crate::client::campaign::board::parts;
use crate::client::prelude::*;

const HEIGHT: f32 = 44.0;

/// Returns the ritual of the one that was clicked.
pub fn show<'a>(ui: &mut Ui, view: &'a View, realm: RealmId) -> Option<&'a str> {
    let gaps = ui.spacing().item_spacing.x * (GLOBAL_SLOTS - 1) as f32;
    let size = vec2((ui.available_width() - gaps) / GLOBAL_SLOTS as f32, HEIGHT);
    let (mut globals, mut clicked) = (view.globals(), None);
    ui.horizontal(|ui| {
        for _ in 0..GLOBAL_SLOTS {
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                let ground = egui::Rect::from_min_size(ui.cursor().min, size);
                ui.set_min_size(size);
                match globals.next() {
                    Some((global, ritual)) if held(ui, ground, view, realm, global, ritual) => {
                        clicked = Some(&*global.ritual);
                    }
                    Some(_) => {}
                    None => free(ui, ground),
                }
            });
        }
    });
    clicked
}

fn held(
    ui: &mut Ui,
    ground: egui::Rect,
    view: &View,
    realm: RealmId,
    global: &Enchantment,
    ritual: &Ritual,
) -> bool {
    let colour = parts::realm_colour(ui.ctx(), global.realm);
    ui.painter()
        .rect_filled(ground, 6, ui.palette().tinted(colour));
    let owner = if global.realm == realm {
        "Yours"
    } else {
        &view[global.realm].nation
    };
    let detail = match &global.source {
        Some(source) => format!("{owner}, strength {}", source.strength),
        None => format!("{owner}, since month {}", global.since),
    };
    let row = ui.list_row(false, |ui| {
        Icon(&ritual.icon).show(ui, 30.0, colour);
        parts::two_lines(ui, &global.ritual, &detail);
    });
    let caster = global
        .source
        .as_ref()
        .and_then(|source| view.commander(source.caster));
    let upkeep = match caster {
        Some(caster) => format!("It ends if {} dies, or if it is dispelled.", caster.name),
        None => "Its caster and its strength are secret.".into(),
    };
    row.on_hover_text(format!("{}\n{upkeep}", ritual.about))
        .clicked()
}

fn free(ui: &mut Ui, ground: egui::Rect) {
    let (painter, palette) = (ui.painter(), ui.palette());
    painter.rect_stroke(ground, 6, (1.0, palette.line), egui::StrokeKind::Inside);
    let centre = egui::Align2::CENTER_CENTER;
    painter.text(
        ground.center(),
        centre,
        "Free slot for a global",
        widgets::sans(12.5),
        palette.dim,
    );
    ui.allocate_rect(ground, egui::Sense::hover()).on_hover_text(
        "The world holds five global enchantments. A sixth must overcome one of them, drawn at random.",
    );
}
