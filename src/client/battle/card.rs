//! A unit's card: its figure, its numbers and what each is made of, its weapons and its traits.

use bevy_egui::egui::{
    Color32, Label as Text, RectAlign, Response, RichText, Sense, Tooltip, Ui, Vec2,
};
use strum::EnumMessage;

use crate::battle::magic::{Paths, path_outcomes};
use crate::battle::{Ability, Id, Profile, Setup, Stat, Unit, Weapon, Wielded};
use crate::client::figure::Figure;
use crate::client::prelude::*;
use crate::client::widgets::Thumbnail;
use crate::text::{Label, joined};

const TILES: [[(Stat, &str); 3]; 2] = [
    [
        (Stat::Attack, "Attack"),
        (Stat::Defence, "Defence"),
        (Stat::Protection, "Protection"),
    ],
    [
        (Stat::Strength, "Strength"),
        (Stat::Morale, "Morale"),
        (Stat::MagicResistance, "Resistance"),
    ],
];
pub const WIDTH: f32 = 290.0;
const LESSER_STATS: [Stat; 5] = [
    Stat::Hp,
    Stat::Size,
    Stat::Precision,
    Stat::Speed,
    Stat::Encumbrance,
];
/// Each kind of leadership, the trait that adds to it, and whom it leads.
const LEADERSHIP: [(Stat, Ability, &str); 3] = [
    (Stat::Leadership, Ability::Leadership, ""),
    (Stat::UndeadLeadership, Ability::UndeadLeadership, " undead"),
    (Stat::MagicLeadership, Ability::MagicLeadership, " magic"),
];
const TILE_GAP: f32 = 6.0;
const PORTRAIT: f32 = 76.0;

pub fn figure(setup: &Setup, kind: Id<Unit>, is_commander: bool) -> Figure {
    let figure = Figure::of(&setup.units[kind], &setup.roster);
    if is_commander {
        figure.commanding()
    } else {
        figure
    }
}

/// A unit's figure at the head of a row. Rows that are scrolled out of view cost nothing.
pub fn portrait(ui: &mut Ui, setup: &Setup, kind: Id<Unit>, side: f32, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    if ui.is_rect_visible(area) {
        figure(setup, kind, false).paint_in(ui.painter(), area, colour);
    }
}

/// The whole card, for a unit that is not in the middle of a fight.
pub fn show(ui: &mut Ui, setup: &Setup, profile: &Profile, colour: Color32, subtitle: &str) {
    let unit = &setup.units[profile.kind];
    heading(
        ui,
        figure(setup, profile.kind, false),
        colour,
        &unit.name,
        subtitle,
    );
    stats(ui, profile);
    details(ui, setup, profile);
}

/// Shows a card while a row of a side panel is hovered: beside the panel, so that it hides no row.
pub fn beside(row: &Response, card: impl FnOnce(&mut Ui)) {
    const PANEL_MARGIN: f32 = 24.0;
    let is_on_left = row.rect.center().x < row.ctx.content_rect().center().x;
    let align = if is_on_left {
        RectAlign::RIGHT
    } else {
        RectAlign::LEFT
    };
    let mut tooltip = Tooltip::for_enabled(row).gap(PANEL_MARGIN);
    tooltip.popup = tooltip
        .popup
        .anchor(row.rect)
        .align(align)
        .align_alternatives(&[]);
    tooltip.show(|ui| {
        ui.set_width(WIDTH);
        card(ui);
    });
}

pub fn heading(ui: &mut Ui, picture: impl Thumbnail, colour: Color32, name: &str, subtitle: &str) {
    ui.horizontal(|ui| {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(PORTRAIT), Sense::hover());
        // On the panel itself, a figure's dark outline would be lost.
        ui.painter()
            .rect_filled(area, 8, ui.palette().line.lerp_to_gamma(colour, 0.12));
        picture.fill(ui.painter(), area.shrink(5.0), colour);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Text::new(RichText::new(name).font(widgets::serif(24.0))).wrap());
            ui.add(Text::new(RichText::new(subtitle).small().weak()).wrap());
        });
    });
}

/// The six figures that decide most fights. Each one's tooltip adds it up.
pub fn stats(ui: &mut Ui, profile: &Profile) {
    let width = ((ui.available_width() - 2.0 * TILE_GAP) / 3.0).floor();
    for row in TILES {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TILE_GAP;
            for (stat, name) in row {
                let figure = match stat {
                    Stat::Defence => profile.stat(stat) + profile.parry,
                    Stat::Protection => profile.body,
                    _ => profile.stat(stat),
                };
                ui.stat_tile(width, figure, name)
                    .on_hover_ui(|ui| parts(ui, profile, stat));
            }
        });
    }
}

fn parts(ui: &mut Ui, profile: &Profile, stat: Stat) {
    ui.set_width(230.0);
    ui.section(stat_name(stat));
    for (place, (label, amount)) in profile.lines(stat).enumerate() {
        let amount = if place == 0 {
            amount.to_string()
        } else {
            format!("{amount:+}")
        };
        ui.fact(label, amount);
    }
    match stat {
        Stat::Defence if profile.parry != 0 => {
            ui.fact("Shield’s parry", format!("{:+}", profile.parry));
        }
        Stat::Protection => {
            if profile.ice_protection != 0 {
                ui.fact("Ice protection", format!("{:+}", profile.ice_protection));
            }
            ui.fact("Body, with armour", profile.body.to_string());
            ui.fact("Head, with helmet", profile.head.to_string());
            if profile.shield > 0 {
                ui.fact("When the shield is hit", format!("{:+}", profile.shield));
            }
        }
        _ => {}
    }
}

fn stat_name(stat: Stat) -> String {
    match stat {
        Stat::Hp => "Hit points".to_owned(),
        _ => stat.label(),
    }
}

/// Everything that the tiles leave out.
pub fn details(ui: &mut Ui, setup: &Setup, profile: &Profile) {
    let unit = &setup.units[profile.kind];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for wielded in &profile.weapons {
            let held = &setup.weapons[wielded.id];
            weapon(ui, held, wielded);
            for line in setup.follow_ups_in_words(held, profile.stat(Stat::Strength)) {
                ui.caption(line);
            }
        }
        if !unit.armour.is_empty() {
            let pieces = unit.armour.iter().filter_map(|key| setup.armour.get(key));
            let names: Vec<_> = pieces.map(|piece| piece.name.as_str()).collect();
            ui.caption(names.join(", "));
        }
        ui.separator();
        for stat in LESSER_STATS {
            if profile.stat(stat) != 0 {
                ui.fact(stat_name(stat), profile.stat(stat).to_string())
                    .on_hover_ui(|ui| parts(ui, profile, stat));
            }
        }
        leadership(ui, profile);
        for (path, level) in profile.paths.iter() {
            ui.fact(format!("{path:?} magic"), level.to_string());
        }
        if profile.loadout.rolled_paths.is_empty() {
            for random in &unit.random_paths {
                ui.label(format!("Random magic: {random}"))
                    .on_hover_ui(|ui| likely_paths(ui, unit));
            }
        }
        for affliction in &unit.afflictions {
            ui.fact("Always suffers from", affliction.label())
                .on_hover_text(help(affliction));
        }
        for shape in unit.shapes.describe() {
            ui.label(format!("Becomes {shape}"));
        }
    });
    traits(ui, profile);
    let unconfirmed: Vec<_> = profile
        .unconfirmed()
        .map(|ability| ability.label().to_lowercase())
        .collect();
    if !unconfirmed.is_empty() {
        ui.caption(format!("Unconfirmed: {}", unconfirmed.join(", ")))
            .on_hover_text(
                "No source gives the original's rule or amounts, so these are our best reading.",
            );
    }
    if !unit.about.is_empty() {
        ui.caption(&unit.about);
    }
    let unmodelled = setup.unmodelled_on_card(unit);
    if !unmodelled.is_empty() {
        let text = format!("Not modelled: {}", unmodelled.join(", "));
        ui.label(RichText::new(text).small().color(ui.palette().accent));
    }
}

/// One line for all three kinds. Its tooltip adds each up, with what magic and items give.
fn leadership(ui: &mut Ui, profile: &Profile) {
    let held = || (LEADERSHIP.into_iter()).filter(|&(stat, ..)| profile.stat(stat) != 0);
    let figures = held().map(|(stat, _, whom)| format!("{}{whom}", profile.stat(stat)));
    let figures = joined(figures, " · ");
    if !figures.is_empty() {
        ui.fact("Leadership", figures)
            .on_hover_ui(|ui| held().for_each(|(stat, ..)| parts(ui, profile, stat)));
    }
}

pub fn paths_name(paths: Paths) -> String {
    if paths.is_empty() {
        "No magic".to_owned()
    } else {
        paths.to_string()
    }
}

/// For a chance in 10,000.
pub fn path_chance(chance: u32) -> String {
    match chance {
        ..10 => "under 0.1%".to_owned(),
        _ => format!("{:.1}%", f64::from(chance) / 100.0),
    }
}

fn likely_paths(ui: &mut Ui, unit: &Unit) {
    ui.set_width(230.0);
    ui.section("Likeliest paths");
    for (paths, chance) in path_outcomes(unit).into_iter().take(8) {
        ui.fact(paths_name(paths), path_chance(chance));
    }
    ui.caption("Rolled for each battle, unless you set its paths.");
}

fn weapon(ui: &mut Ui, weapon: &Weapon, wielded: &Wielded) {
    let harm = weapon.harm_in_words(wielded.damage);
    let figures = match weapon.range {
        Some(_) => format!("precision {} · {harm}", wielded.attack),
        None => format!("attack {} · {harm}", wielded.attack),
    };
    let name = match weapon.attacks {
        ..=1 => weapon.name.clone(),
        attacks => format!("{} ×{attacks}", weapon.name),
    };
    ui.fact(name, figures).on_hover_ui(|ui| {
        ui.set_width(280.0);
        ui.section(&weapon.name);
        match wielded.range {
            Some(range) => ui.fact("Range", range.to_string()),
            None => ui.fact("Length", weapon.length.max(0).to_string()),
        };
        let counts = [
            ("Attacks", weapon.attacks, 1),
            ("Ammunition", weapon.ammo, 0),
            ("Area", weapon.area, 0),
        ];
        for (name, count, usual) in counts {
            if count != usual {
                ui.fact(name, count.to_string());
            }
        }
        for kind in weapon.kinds.iter() {
            ui.caption(format!("{}: {}", kind.label(), help(&kind)));
        }
        for flag in weapon.flags.iter() {
            ui.caption(format!("{}: {}", flag.label(), help(&flag)));
        }
    });
}

fn traits(ui: &mut Ui, profile: &Profile) {
    let palette = ui.palette();
    ui.chips(|ui| {
        if profile.loadout.stars > 0 {
            ui.chip(
                format!("Experience {}", profile.loadout.stars),
                palette.accent,
            );
        }
        let leads = |ability| LEADERSHIP.iter().any(|&(_, bonus, _)| bonus == ability);
        for held in profile
            .abilities
            .iter()
            .filter(|held| !leads(held.ability()))
        {
            ui.chip(held.label(), palette.dim)
                .on_hover_text(held.help());
        }
    });
}

/// The players' help for a rule's name.
pub fn help(rule: &impl EnumMessage) -> &'static str {
    rule.get_documentation().unwrap_or_default().trim()
}
