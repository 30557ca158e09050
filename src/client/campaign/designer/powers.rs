//! What a god's points buy: magic, dominion, scales, its awakening and its bless.

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};
use strum::VariantArray;

use super::Draft;
use crate::battle::magic::{Blessing, MAX_GOD_LEVEL, MIN_BLESSING_LEVEL, Path};
use crate::campaign::content::{Awakening, God, Scale};
use crate::campaign::rules::religion;
use crate::campaign::setup::Player;
use crate::campaign::text::blessing_help;
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::Label as _;

/// The scroll bar floats over the right edge of the list of blessings.
const SCROLL_BAR_ROOM: f32 = 12.0;

impl Draft<'_> {
    /// What a change would cost, as the design's own sum finds it.
    fn price(&self, change: impl FnOnce(&mut God)) -> String {
        let Player { nation, ruler, .. } = self.player;
        let mut changed = self.god.clone();
        change(&mut changed);
        let [now, then] = [&*self.god, &changed]
            .map(|god| religion::design_points_left(god, self.rules, nation, ruler));
        match now.total - then.total {
            0 => "No step up is left.".to_owned(),
            cost @ 1.. => format!("A step up costs {cost} points."),
            cost => format!("A step up gives back {} points.", -cost),
        }
    }
}

pub fn show(ui: &mut Ui, draft: &mut Draft) {
    ui.spacing_mut().item_spacing.x = 28.0;
    ui.columns(2, |columns| {
        for ui in columns.iter_mut() {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
        }
        magic(&mut columns[0], draft);
        if draft.god.is_disciple {
            columns[1].section("A disciple");
            parts::note(
                &mut columns[1],
                "Its master chooses the dominion, the scales and the awakening.",
            );
        } else {
            dominion(&mut columns[1], draft);
        }
    });
    if !draft.god.is_disciple {
        ui.add_space(4.0);
        ui.section("Awakening");
        let words = |when: Awakening| match when.points() {
            0 => when.label(),
            points => format!("{} (+{points})", when.label()),
        };
        let options = Awakening::VARIANTS.iter().map(|&when| (when, words(when)));
        ui.choice("awakening", &mut draft.god.awakening, options);
        parts::note(ui, draft.god.awakening.help());
    }
}

/// A row that explains itself under the pointer.
fn row(ui: &mut Ui, help: String, content: impl FnOnce(&mut Ui)) {
    let row = ui.horizontal(content).response;
    if ui.rect_contains_pointer(row.rect) {
        egui::Tooltip::for_widget(&row).show(|ui| _ = ui.label(help));
    }
}

fn magic(ui: &mut Ui, draft: &mut Draft) {
    ui.section("Magic");
    let innate = draft.god.innate_paths(draft.rules);
    for path in parts::arcane_paths() {
        let price = draft.price(|god| god.paths[path] = (god.paths[path] + 1).min(MAX_GOD_LEVEL));
        row(ui, price, |ui| {
            parts::path_icon(path).show(ui, 20.0, parts::path_colour(path));
            let mut level = draft.god.paths[path].into();
            let levels = innate[path].into()..=MAX_GOD_LEVEL.into();
            ui.worded_stepper(
                format_args!("path:{path:?}"),
                &path.to_string(),
                &mut level,
                levels,
                |level| match level {
                    0 => "·".into(),
                    _ => format!("Level {level}"),
                },
            );
            draft.god.paths[path] = level as u8;
        });
    }
}

fn dominion(ui: &mut Ui, draft: &mut Draft) {
    ui.section("Dominion and scales");
    let form = draft.rules.data.god_forms.get(&draft.god.form);
    let strengths = form.map_or(1, |form| form.dominion)..=God::MAX_DOMINION;
    let price = draft.price(|god| god.dominion = (god.dominion + 1).min(God::MAX_DOMINION));
    let help = "How fast its candles spread, how many a province can hold, and how many sacred units can be recruited in a month.";
    row(ui, format!("{help} {price}"), |ui| {
        ui.worded_stepper(
            "dominion",
            "Dominion",
            &mut draft.god.dominion,
            strengths,
            |strength| format!("Strength {strength}"),
        );
    });
    for &scale in Scale::VARIANTS {
        let price = draft.price(|god| scale.shift(&mut god.scales, 1));
        row(ui, format!("{} {price}", scale.help()), |ui| {
            let mut steps = scale.of(draft.god.scales);
            ui.worded_stepper(
                format_args!("scale:{scale:?}"),
                &scale.label(),
                &mut steps,
                -Scale::MAX..=Scale::MAX,
                |steps| match steps {
                    0 => "·".into(),
                    _ => scale.describe(steps),
                },
            );
            scale.set(&mut draft.god.scales, steps);
        });
    }
}

pub fn bless(ui: &mut Ui, draft: &mut Draft) {
    ui.section("Bless");
    if draft.god.is_disciple {
        parts::note(ui, "A disciple's sacred units have its master's bless.");
        return;
    }
    ui.caption(format!("What priests give your sacred units in battle. A path of level {MIN_BLESSING_LEVEL} or more has a point for each level."));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut paths: Vec<_> = parts::arcane_paths().collect();
        paths.sort_by_key(|&path| draft.god.paths[path] < MIN_BLESSING_LEVEL);
        for path in paths {
            blessings(ui, draft, path);
        }
    });
}

fn blessings(ui: &mut Ui, draft: &mut Draft, path: Path) {
    let points = religion::bless_points(draft.god, draft.rules, path);
    let heading = ui.horizontal(|ui| {
        parts::path_icon(path).show(ui, 18.0, parts::path_colour(path));
        let left = |ui: &mut Ui| {
            ui.add_space(SCROLL_BAR_ROOM);
            ui.label(format!("{} left", points.total));
        };
        ui.split(left, |ui| _ = ui.weak(path.to_string()));
    });
    heading
        .response
        .on_hover_ui(|ui| parts::sum(ui, "Bless points", &points));
    let all = draft.rules.roster.blessings.iter();
    let mut offered: Vec<_> = all
        .filter(|(_, blessing)| blessing.cost.0 == path)
        .collect();
    offered.sort_by_key(|(_, blessing)| blessing.cost.1);
    for (name, blessing) in offered {
        row(ui, blessing_help(draft.rules, name), |ui| {
            choice(ui, &mut draft.god.bless, name, blessing, points.total);
        });
    }
    ui.add_space(6.0);
}

fn choice(ui: &mut Ui, bless: &mut Vec<String>, name: &String, blessing: &Blessing, left: i32) {
    let taken = bless.iter().filter(|&held| held == name).count();
    let (cost, palette) = (blessing.cost.1, ui.palette());
    let is_affordable = i32::from(cost) <= left;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add_space(SCROLL_BAR_ROOM);
        let more = ui.row_button("+", is_affordable);
        report::rect(ui, format_args!("bless:{name}"), more.rect);
        if more.clicked() {
            bless.push(name.clone());
        }
        if let Some(place) = bless.iter().position(|held| held == name) {
            if ui.row_button("−", true).clicked() {
                bless.remove(place);
            }
            ui.label(format!("×{taken}"));
        }
    };
    let colour = match (taken, is_affordable) {
        (1.., _) => palette.accent,
        (0, true) => palette.text,
        (0, false) => palette.dim,
    };
    ui.split(buttons, |ui| {
        let words = RichText::new(format!("{cost}  {name}")).size(13.0);
        ui.add(Label::new(words.color(colour)).truncate());
    });
}
