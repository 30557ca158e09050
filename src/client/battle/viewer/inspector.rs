//! The selected unit's card with the rolls behind its last wound, and the key moments so far.

use bevy_egui::egui::{Align, Label as Text, Layout, RichText, ScrollArea, Ui, vec2};

use super::Viewer;
use super::clock::{RUN_UP, Speed, round_of};
use crate::battle::{Entry, Event, Line, Playback, Presence, Stat, Tick, UnitId, UnitView};
use crate::client::battle::field::looks;
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::text::Label;

const MOMENTS_UNDER_CARD: usize = 4;
const MAX_MOMENTS: usize = 60;
const UNCONSCIOUS: f32 = 100.0;

/// The last wound is kept between frames, since finding it means searching the log.
#[derive(Default)]
pub(super) struct CachedWound {
    /// The unit, its hit points and the round when it was looked up.
    key: Option<(UnitId, i16, u32)>,
    wound: Option<LastWound>,
}

struct LastWound {
    amount: i32,
    rolls: Vec<Line>,
    outcome: String,
}

pub(super) fn show(ui: &mut Ui, viewer: &mut Viewer) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let Some(id) = viewer.selected else {
            ui.vertical_centered(|ui| {
                ui.add_space(12.0);
                Icon("magnifying-glass").show(ui, 44.0, ui.palette().dim);
                ui.weak("Click any unit for its card and the rolls behind its last wound.");
            });
            ui.separator();
            return moments(ui, viewer, MAX_MOMENTS);
        };
        let unit = viewer.scene.units[id.0 as usize];
        heading(ui, viewer, id);
        vitals(ui, viewer, &unit);
        last_wound(ui, viewer, id, unit.hp);
        ui.separator();
        moments(ui, viewer, MOMENTS_UNDER_CARD);
        ui.separator();
        ui.section("Arms and traits");
        card::details(
            ui,
            viewer.playback.setup(),
            viewer.playback.profile(unit.profile),
        );
    });
}

pub(super) fn heading(ui: &mut Ui, viewer: &Viewer, id: UnitId) {
    let (playback, unit) = (&viewer.playback, &viewer.scene.units[id.0 as usize]);
    let (setup, squad) = (playback.setup(), playback.squad(unit.squad));
    let kind = &setup.units[unit.kind];
    let duty = match unit.presence {
        Presence::Dead => format!("died in round {}", round_of(unit.moved_at)),
        Presence::Fled => format!("left in round {}", round_of(unit.moved_at)),
        _ if !playback.secrets().shows_plans(unit.side) => "orders unknown".to_owned(),
        _ if unit.commander => squad.command.label().to_lowercase(),
        _ => squad.order.label().to_lowercase(),
    };
    let name = playback.unit_name(id);
    let role = if name.starts_with(&kind.name) {
        setup.army_name(unit.side)
    } else {
        kind.name.clone()
    };
    card::heading(
        ui,
        card::figure(setup, unit.kind, unit.commander),
        side_colour(&ui.palette(), unit.side),
        &name,
        &format!("{role} · {duty}"),
    );
}

fn vitals(ui: &mut Ui, viewer: &Viewer, unit: &UnitView) {
    let (palette, profile) = (ui.palette(), viewer.playback.profile(unit.profile));
    let (hp, most) = (unit.hp.max(0), profile.stat(Stat::Hp));
    let gauges = [
        (
            "Hit points",
            f32::from(hp) / most as f32,
            format!("{hp} / {most}"),
            palette.good,
        ),
        (
            "Fatigue",
            f32::from(unit.fatigue) / UNCONSCIOUS,
            unit.fatigue.to_string(),
            palette.accent,
        ),
    ];
    for (name, share, figure, colour) in gauges {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 20.0),
            Layout::left_to_right(Align::Center),
            |ui| {
                let label = ui.weak(name);
                ui.add_space(72.0 - label.rect.width());
                ui.meter(vec2(125.0, 9.0), share, colour);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(figure));
            },
        );
    }
    card::stats(ui, profile);
    ui.chips(|ui| {
        for condition in unit.conditions.iter() {
            ui.chip(condition.label(), looks::condition(condition))
                .on_hover_text(card::help(&condition));
        }
        for affliction in profile.loadout.afflictions.set.iter() {
            ui.chip(affliction.label(), looks::AFFLICTION)
                .on_hover_text(card::help(&affliction));
        }
        for boon in &profile.loadout.boons {
            let traits: Vec<_> = boon.traits.iter().map(|held| held.label()).collect();
            ui.chip(&boon.name, looks::WARD)
                .on_hover_text(traits.join(", "));
        }
    });
}

impl LastWound {
    fn find(playback: &Playback, unit: UnitId, tick: Tick) -> Option<Self> {
        let entries = playback.last_wound(unit, tick);
        let (place, amount) = entries
            .iter()
            .enumerate()
            .find_map(|(place, entry)| match &entry.event {
                Event::Hurt(hurt) if hurt.unit == unit => Some((place, hurt.amount)),
                _ => None,
            })?;
        let lasts = |entry: &&Entry| {
            matches!(
                entry.event,
                Event::Afflicted { .. }
                    | Event::Condition { gained: true, .. }
                    | Event::Death { .. }
            )
        };
        let told = entries[place..=place]
            .iter()
            .chain(entries[place..].iter().filter(lasts));
        let sentences: Vec<_> = told.map(|entry| playback.explain(entry).text).collect();
        Some(Self {
            amount,
            rolls: entries[..place]
                .iter()
                .flat_map(|entry| playback.explain(entry).lines)
                .collect(),
            outcome: format!("Round {}. {}", entries[place].round(), sentences.join(" ")),
        })
    }
}

fn last_wound(ui: &mut Ui, viewer: &mut Viewer, unit: UnitId, hp: i16) {
    let (CachedWound { key, wound }, now) =
        (&mut viewer.wound, Some((unit, hp, viewer.clock.round())));
    if std::mem::replace(key, now) != now {
        *wound = LastWound::find(&viewer.playback, unit, viewer.scene.tick);
    }
    let Some(wound) = wound else {
        ui.weak("It has not been wounded.");
        return;
    };
    ui.section(format!("Why it took {} damage", wound.amount));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        sums(ui, &wound.rolls);
        ui.label(RichText::new(&wound.outcome).small());
    });
}

/// The main lines of a roll. Each one's tooltip has the modifiers that went into it.
fn sums(ui: &mut Ui, lines: &[Line]) {
    for group in lines.chunk_by(|_, next| next.depth > 0) {
        let row = ui.fact(&group[0].label, &group[0].value);
        if group.len() > 1 {
            row.on_hover_ui(|ui| {
                ui.set_width(240.0);
                group[1..]
                    .iter()
                    .for_each(|line| _ = ui.fact(&line.label, &line.value));
            });
        }
    }
}

/// The latest of the key moments that have come. Later ones would give the battle away.
fn moments(ui: &mut Ui, viewer: &mut Viewer, most: usize) {
    ui.section("Key moments");
    let all = viewer.playback.moments();
    let past = &all[..all.partition_point(|moment| moment.tick <= viewer.scene.tick)];
    if past.is_empty() {
        ui.weak("None yet.");
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for moment in past.iter().rev().take(most) {
            let colour = moment
                .side
                .map_or(ui.palette().dim, |side| side_colour(&ui.palette(), side));
            let row = ui.list_row(false, |ui| {
                ui.colored_label(colour, round_of(moment.tick).to_string());
                ui.add(Text::new(RichText::new(&moment.text).size(13.0)).wrap());
            });
            if row.clicked() {
                viewer.clock.seek(moment.tick.saturating_sub(RUN_UP));
                viewer.clock.play_at(Speed::Normal);
                moment
                    .square
                    .inspect(|&square| viewer.camera.look_at(square));
            }
        }
    });
}
