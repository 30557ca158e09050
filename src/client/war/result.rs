//! A round once it is thrown: its field, each side's account, and the battle's log.

use bevy_egui::egui::{Align2, Rect, RichText, ScrollArea, Ui, vec2};

use super::battle::ArmyView;
use super::dice::Throw;
use super::fields::{Fields, colour_of};
use super::weather::Scenery;
use crate::client::prelude::{Form, Icon, Look, Widgets};
use crate::client::widgets::{sans, serif};
use crate::war::{Account, Role, Round, Sides, War, percentage};

/// One side's part in a round. Its result is held back until the dice have `landed`.
pub fn account(ui: &mut Ui, account: &Account, landed: bool) {
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        let result = |number: u32| {
            if landed {
                number.to_string()
            } else {
                "…".into()
            }
        };
        ui.stat_tile(width, account.size, "Had");
        ui.stat_tile(width, result(account.loss), "Lost");
        ui.stat_tile(width, result(account.new_size), "Left");
    });
    for effect in account.effects.iter().filter(|_| landed) {
        ui.label(RichText::new(effect).color(ui.palette().accent));
    }
    ui.part(format!("Why {}", account.pool));
    ui.breakdown(&account.lines);
    ui.separator();
    ui.fact("Of these it rolled", account.dice.len().to_string())
        .on_hover_text(
            "The way of fighting, or the GM, may limit how many of its dice an army rolls",
        );
}

/// A round on its field: the headline, both armies and the dice.
pub fn stage(ui: &mut Ui, war: &War, round: &Round, age: f32, rect: Rect) {
    let (palette, throw) = (ui.palette(), Throw::of(round));
    let landed = throw.is_over(ui, age);
    let weather = round
        .context()
        .map_or(&war.weather, |context| &context.weather_used);
    let fell = landed && round.defeat().is_some();
    Scenery::of(war, weather)
        .with_defeat(fell)
        .paint(ui, rect, 0.33);
    let (above, below) = rect.shrink(10.0).split_top_bottom_at_fraction(0.5);
    for role in Role::BOTH {
        let account = &round.sides[role];
        let size = if landed {
            account.new_size
        } else {
            account.size
        };
        let original = war
            .current(&account.army)
            .map_or(account.size, |army| army.original_size);
        let icon = Icon(&war.classes.get(&account.class).icon);
        let army_view = ArmyView {
            icon,
            name: &account.name,
            detail: format!("{size} strong"),
            percent: Some(percentage(size, original)),
        };
        let corner = if role == Role::Attacker {
            Align2::LEFT_BOTTOM
        } else {
            Align2::RIGHT_BOTTOM
        };
        army_view.paint(
            ui,
            corner.align_size_within_rect(vec2(above.width() * 0.38, above.height() - 46.0), above),
            role,
        );
    }
    let write = |down: f32, text: &str, font, colour| {
        ui.painter().text(
            above.center_top() + vec2(0.0, down),
            Align2::CENTER_CENTER,
            text,
            font,
            colour,
        )
    };
    write(50.0, &round.weather, sans(12.5), palette.text);
    if landed {
        write(
            22.0,
            round.headline(),
            serif(32.0),
            colour_of(&palette, round.winner).lerp_to_gamma(palette.text, 0.3),
        );
        let stop = round
            .stop
            .filter(|&stop| Some(stop) != round.defeat())
            .map_or_else(String::new, |stop| format!("{stop}. "));
        let next = format!("{stop}Next weather: {}", round.next_weather);
        ui.painter().text(
            below.center_bottom(),
            Align2::CENTER_BOTTOM,
            next,
            sans(12.5),
            if stop.is_empty() {
                palette.dim
            } else {
                palette.accent
            },
        );
    }
    throw.paint(
        ui,
        below.shrink2(vec2(8.0, 14.0)).translate(vec2(0.0, -6.0)),
        age,
    );
}

/// The rounds that these two armies have fought in a row, newest first.
pub fn log(ui: &mut Ui, war: &War, landed: bool) {
    let rounds = war.current_rounds();
    let rounds = &rounds[..rounds.len() - usize::from(!landed)];
    let total = |role: Role| {
        rounds
            .iter()
            .map(|round| u64::from(round.sides[role].loss))
            .sum::<u64>()
    };
    ui.row_from_right(|ui| {
        ui.caption(format!(
            "In all, the attacker has lost {} and the defender {}",
            total(Role::Attacker),
            total(Role::Defender)
        ));
        ui.rest(|ui| ui.section("This battle"));
    });
    ScrollArea::vertical()
        .auto_shrink(false)
        .show_rows(ui, 19.0, rounds.len(), |ui, rows| {
            for place in rows.map(|row| rounds.len() - row) {
                let round = &rounds[place - 1];
                let result = losses(round);
                ui.fact(format!("{place}.  {}", round.headline()), result);
            }
        });
}

/// Both losses and what is left, the attacker's first.
fn losses(round: &Round) -> String {
    let Sides { attacker, defender } = &round.sides;
    format!(
        "lost {} and {}, leaving {} and {}",
        attacker.loss, defender.loss, attacker.new_size, defender.new_size
    )
}
