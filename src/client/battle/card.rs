//! A unit's card: its figures, what each is made of, its weapons and its traits.

use bevy_egui::egui::{self, Color32, Label as Text, RichText, Ui, Vec2};
use strum::EnumMessage;

use crate::battle::{Label, Profile, Setup, Stat, Weapon, Wielded};
use crate::client::prelude::*;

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
const LESSER_STATS: [Stat; 8] = [
    Stat::Hp,
    Stat::Size,
    Stat::Precision,
    Stat::Speed,
    Stat::Encumbrance,
    Stat::Leadership,
    Stat::UndeadLeadership,
    Stat::MagicLeadership,
];
const TILE_GAP: f32 = 6.0;

/// The whole card, for a unit that is not in the middle of a fight.
pub fn show(ui: &mut Ui, setup: &Setup, profile: &Profile, colour: Color32, subtitle: &str) {
    let unit = &setup.units[profile.kind];
    heading(ui, Icon(&unit.icon), colour, &unit.name, subtitle);
    stats(ui, profile);
    details(ui, setup, profile);
}

pub fn heading(ui: &mut Ui, icon: Icon, colour: Color32, name: &str, subtitle: &str) {
    ui.horizontal(|ui| {
        icon.show(ui, 54.0, colour);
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
            weapon(ui, &setup.weapons[wielded.id], wielded);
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
        let paths = unit.paths.iter().filter(|&(_, level)| level > 0);
        for (path, level) in paths {
            ui.fact(format!("{path:?} magic"), level.to_string());
        }
    });
    traits(ui, profile);
    if !unit.about.is_empty() {
        ui.caption(&unit.about);
    }
    let unmodelled = setup.unmodelled_on_card(unit);
    if !unmodelled.is_empty() {
        let text = format!("Not modelled: {}", unmodelled.join(", "));
        ui.label(RichText::new(text).small().color(ui.palette().accent));
    }
}

fn weapon(ui: &mut Ui, weapon: &Weapon, wielded: &Wielded) {
    let figures = match weapon.range {
        Some(_) => format!("precision {} · damage {}", wielded.attack, wielded.damage),
        None => format!("attack {} · damage {}", wielded.attack, wielded.damage),
    };
    ui.fact(&weapon.name, figures).on_hover_ui(|ui| {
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
    chips(ui, |ui| {
        if profile.loadout.stars > 0 {
            ui.chip(
                format!("Experience {}", profile.loadout.stars),
                palette.accent,
            );
        }
        for held in profile.abilities.iter() {
            ui.chip(held.label(), palette.dim)
                .on_hover_text(held.ability().help());
        }
    });
}

/// A row of chips that wraps.
pub fn chips(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        ui.spacing_mut().interact_size.y = 0.0;
        let layout = egui::Layout::left_to_right(egui::Align::Min).with_main_wrap(true);
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), layout, content);
    });
}

/// The players' help for a rule's name.
pub fn help(rule: &impl EnumMessage) -> &'static str {
    rule.get_documentation().unwrap_or_default().trim()
}
