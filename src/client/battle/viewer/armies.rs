//! Every squad and commander, with how many of each are left.

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

use super::Viewer;
use crate::battle::{Condition, Origin, UnitId};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;

const ROW_HEIGHT: f32 = 38.0;

struct SquadCount {
    /// The member that a click selects: one that is on the field, if any is.
    member: UnitId,
    size: u32,
    standing: u32,
    routing: bool,
}

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let mut squads = BTreeMap::new();
    for (member, unit) in (0..).map(UnitId).zip(&viewer.scene.units) {
        let new = SquadCount {
            member,
            size: 0,
            standing: 0,
            routing: false,
        };
        // Each summons is a squad of its own, and there may be hundreds.
        let squad = (unit.origin != Origin::Summoned).then_some(unit.squad.0);
        let key = (
            unit.side,
            squad.is_none(),
            !unit.commander,
            squad,
            squad.is_none().then_some(unit.kind),
        );
        let muster = squads.entry(key).or_insert(new);
        muster.size += 1;
        if unit.presence.on_field() {
            muster.standing += 1;
            muster.member = member;
            muster.routing |= unit.conditions.has(Condition::Routing);
        }
    }
    let squads: Vec<_> = squads.into_values().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT - 8.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        squads.len(),
        |ui, rows| {
            for muster in &squads[rows] {
                if ui
                    .list_row(viewer.selected == Some(muster.member), |ui| {
                        row(ui, viewer, muster)
                    })
                    .clicked()
                {
                    viewer
                        .camera
                        .look_at(viewer.scene.units[muster.member.0 as usize].square);
                    viewer.select(Some(muster.member));
                }
            }
        },
    );
}

fn row(ui: &mut Ui, viewer: &Viewer, muster: &SquadCount) {
    let (palette, unit) = (ui.palette(), &viewer.scene.units[muster.member.0 as usize]);
    let colour = if muster.standing > 0 {
        side_colour(&palette, unit.side)
    } else {
        palette.line
    };
    card::portrait(
        ui,
        viewer.playback.setup(),
        unit.kind,
        ROW_HEIGHT - 8.0,
        colour,
    );
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.weak(format!("{} / {}", muster.standing, muster.size));
        if muster.routing {
            ui.label(RichText::new("routing").small().color(palette.bad));
        }
        if unit.origin == Origin::Summoned {
            ui.caption("summoned");
        }
        if unit.commander {
            Icon("crown").show(ui, 14.0, palette.accent);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(&viewer.playback.squad(unit.squad).name).truncate());
        });
    });
}
