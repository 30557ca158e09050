//! Drawn dice: one die, a waiting set, a round that tumbles into its pairs, and the formula tray.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use bevy_egui::egui::emath::{Rot2, easing};
use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Rect, RichText, Shape, Stroke, Ui, Vec2, vec2,
};
use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::fields::colour_of;
use crate::client::prelude::{Look, Menus, Sound, Widgets, report as probe};
use crate::client::widgets::{bold, sans, serif};
use crate::war::{
    Command, DiceSet, Die, Mode, NoteKind, Pair, Role, Rolled, Round, Sides, Term, sum,
};

const TUMBLE_SECONDS: f32 = 0.8;
const PAIR_SECONDS: f32 = 0.07;
/// More dice than this in a row would be too small to read. The log has them all.
const MAX_DRAWN: usize = 20;

/// A die of its own shape, with pips on a d6 and a figure on the rest. With no value it shows its size.
fn paint(
    painter: &Painter,
    centre: Pos2,
    size: f32,
    angle: f32,
    die: Die,
    value: Option<u8>,
    fill: Color32,
) {
    let ink = painter.ctx().palette().background;
    let turn = |point: Vec2| centre + Rot2::from_angle(angle) * point * size;
    let regular = |corners: u8, radius: f32, drop: f32| -> Vec<Vec2> {
        (0..corners)
            .map(|corner| {
                Vec2::angled(f32::from(corner) / f32::from(corners) * TAU - FRAC_PI_2) * radius
                    + vec2(0.0, drop)
            })
            .collect()
    };
    let outline = match die {
        Die::D4 => regular(3, 0.62, 0.12),
        Die::D6 => {
            let corner = |quarter: u8| {
                let start = f32::from(quarter) * FRAC_PI_2;
                (0..=4_u8).map(move |step| {
                    Vec2::angled(start + FRAC_PI_4) * 0.46
                        + Vec2::angled(start + f32::from(step) * FRAC_PI_2 / 4.0) * 0.12
                })
            };
            (0..4).flat_map(corner).collect()
        }
        Die::D8 => regular(4, 0.56, 0.0),
        Die::D10 => vec![
            vec2(0.0, -0.55),
            vec2(0.52, -0.05),
            vec2(0.46, 0.22),
            vec2(0.0, 0.52),
            vec2(-0.46, 0.22),
            vec2(-0.52, -0.05),
        ],
        Die::D12 => regular(5, 0.53, 0.04),
    };
    let face = |scale: f32, shift: f32| {
        outline
            .iter()
            .map(|&point| turn(point * scale) + vec2(0.0, shift * size))
            .collect()
    };
    painter.add(Shape::convex_polygon(
        face(1.02, 0.08),
        Color32::from_black_alpha(90),
        Stroke::NONE,
    ));
    painter.add(Shape::convex_polygon(
        face(1.0, 0.0),
        fill.lerp_to_gamma(ink, 0.28),
        Stroke::new(1.2, ink),
    ));
    painter.add(Shape::convex_polygon(face(0.86, -0.02), fill, Stroke::NONE));
    match (die, value) {
        (Die::D6, Some(value @ 1..=6)) => {
            let pairs = [vec2(0.2, -0.2), vec2(0.2, 0.2), vec2(0.2, 0.0)]
                .into_iter()
                .take(usize::from(value / 2));
            for pip in pairs
                .flat_map(|pip| [pip, -pip])
                .chain((value % 2 == 1).then_some(Vec2::ZERO))
            {
                painter.circle_filled(turn(pip) - vec2(0.0, 0.02 * size), size * 0.078, ink);
            }
        }
        _ => {
            let (text, scale) = value.map_or((die.label().to_owned(), 0.38), |value| {
                (value.to_string(), 0.44)
            });
            let drop = if die == Die::D4 { 0.12 } else { -0.02 };
            painter.text(
                turn(vec2(0.0, drop)),
                Align2::CENTER_CENTER,
                text,
                bold((size * scale).round().max(8.0)),
                ink,
            );
        }
    }
}

/// The dice that a side is about to roll, in rows that are centred in `rect`.
pub fn paint_dice_set(ui: &Ui, rect: Rect, dice_set: &DiceSet, role: Role) {
    const PER_ROW: usize = 5;
    let dice: Vec<_> = dice_set.dice().take(2 * PER_ROW).collect();
    let pitch = (rect.width() / PER_ROW as f32)
        .min(rect.height() / 2.0)
        .min(44.0);
    for (row, dice) in dice.chunks(PER_ROW).enumerate() {
        for (column, &die) in dice.iter().enumerate() {
            let offset = vec2(
                column as f32 - (dice.len() - 1) as f32 / 2.0,
                row as f32 + 0.5,
            ) * pitch;
            paint(
                ui.painter(),
                rect.center_top() + offset,
                pitch * 0.86,
                0.0,
                die,
                None,
                colour_of(&ui.palette(), role),
            );
        }
    }
}

/// The dice of one round.
pub struct Throw<'a> {
    pub dice: Sides<&'a [Rolled]>,
    pub pairs: &'a [Pair],
    pub mode: Mode,
}

impl<'a> Throw<'a> {
    pub fn of(round: &'a Round) -> Self {
        Self {
            dice: Sides::each(|role| round.sides[role].dice.as_slice()),
            pairs: &round.pairs,
            mode: round.mode,
        }
    }

    /// Whether the dice have landed and every pair is scored, `age` seconds after the throw.
    pub fn is_over(&self, ui: &Ui, age: f32) -> bool {
        age >= ui
            .settings()
            .seconds(TUMBLE_SECONDS + PAIR_SECONDS * self.pairs.len().min(MAX_DRAWN) as f32)
    }

    /// The attacker's dice land in a row, highest first, over the defender's.
    pub fn paint(&self, ui: &Ui, rect: Rect, age: f32) {
        let age = if self.is_over(ui, age) {
            f32::MAX
        } else {
            age / ui.settings().seconds(1.0)
        };
        if age < f32::MAX {
            ui.request_repaint();
        }
        probe::rect(ui, "dice", rect);
        let columns = self
            .dice
            .attacker
            .len()
            .max(self.dice.defender.len())
            .clamp(1, MAX_DRAWN);
        let pitch = (rect.width() / columns as f32).min(rect.height() / 2.9);
        let slot = |column: usize, row: f32| {
            rect.center() + vec2(column as f32 - (columns - 1) as f32 / 2.0, row) * pitch
        };
        for (role, row) in [(Role::Attacker, -0.95), (Role::Defender, 0.95)] {
            let mut dice = self.dice[role].to_vec();
            dice.sort_by_key(|die| (die.removed, std::cmp::Reverse(die.value)));
            for (column, rolled) in dice.into_iter().take(MAX_DRAWN).enumerate() {
                let counts =
                    !rolled.removed && (self.mode == Mode::Quick || column < self.pairs.len());
                let flying = FlyingDie {
                    role,
                    column,
                    to: slot(column, row),
                    size: pitch * 0.84,
                    counts,
                };
                flying.paint(ui, rect, rolled, age);
            }
        }
        let scored = ((age - TUMBLE_SECONDS) / PAIR_SECONDS).ceil() as usize;
        for (column, pair) in self.pairs.iter().enumerate().take(scored.min(MAX_DRAWN)) {
            paint_loss(ui, slot(column, 0.0), pitch, pair);
        }
        if self.mode == Mode::Quick && scored > 0 {
            let [attack, defence] = Role::BOTH.map(|role| sum(self.dice[role]));
            let text = format!("{attack} against {defence}");
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                serif((pitch * 0.5).max(18.0).round()),
                ui.palette().text,
            );
        }
    }
}

/// One die on its way from its side's edge to its place.
struct FlyingDie {
    role: Role,
    column: usize,
    to: Pos2,
    size: f32,
    counts: bool,
}

impl FlyingDie {
    fn paint(&self, ui: &Ui, field: Rect, rolled: Rolled, age: f32) {
        let (palette, painter) = (ui.palette(), ui.painter());
        // Each die has its own quirk, so that they do not move as one.
        let variation = ((self.column * 7 + self.role as usize * 3) % 10) as f32 / 10.0;
        let progress = (age / (TUMBLE_SECONDS * (0.7 + 0.3 * variation))).min(1.0);
        let left = 1.0 - easing::cubic_out(progress);
        let from = if self.role == Role::Attacker {
            field.left_top()
        } else {
            field.right_bottom()
        };
        let hop =
            (progress * TAU * 1.5).sin().abs() * (1.0 - progress) * self.size * (0.4 + variation);
        let at = self.to.lerp(from, left) - vec2(0.0, hop);
        let tumbles = (left * 14.0) as u8;
        let value = if tumbles == 0 {
            rolled.value
        } else {
            (tumbles * 5 + self.column as u8) % rolled.die.faces() + 1
        };
        let faded = if !self.counts && progress == 1.0 {
            0.62
        } else {
            0.0
        };
        let fill = colour_of(&palette, self.role).lerp_to_gamma(palette.panel, faded);
        paint(
            painter,
            at,
            self.size,
            left * TAU * (1.0 + variation),
            rolled.die,
            Some(value),
            fill,
        );
        if progress < 1.0 {
            return;
        }
        let square = Rect::from_center_size(at, Vec2::splat(self.size));
        if rolled.removed {
            painter.line_segment(
                [square.left_bottom(), square.right_top()],
                Stroke::new(3.0, palette.bad),
            );
        } else if let Some(was) = rolled.was {
            let (anchor, align) = match self.role {
                Role::Attacker => (square.center_top(), Align2::CENTER_BOTTOM),
                Role::Defender => (square.center_bottom(), Align2::CENTER_TOP),
            };
            painter.text(
                anchor,
                align,
                format!("was {was}"),
                sans(11.0),
                palette.text,
            );
        }
    }
}

/// A pair's loss, on a tab that points at the die that lost.
fn paint_loss(ui: &Ui, centre: Pos2, pitch: f32, pair: &Pair) {
    let (palette, painter) = (ui.palette(), ui.painter());
    let (loser, towards) = if pair.loss.attacker > 0 {
        (Role::Attacker, -1.0)
    } else {
        (Role::Defender, 1.0)
    };
    let (colour, half) = (colour_of(&palette, loser), vec2(0.4, 0.2) * pitch);
    painter.rect_filled(
        Rect::from_center_size(centre, 2.0 * half),
        half.y,
        palette.background,
    );
    let point = [vec2(-0.13, 0.23), vec2(0.13, 0.23), vec2(0.0, 0.4)]
        .map(|corner| centre + corner * pitch * towards);
    painter.add(Shape::convex_polygon(point.to_vec(), colour, Stroke::NONE));
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        format!("−{}", pair.loss[loser]),
        bold((pitch * 0.28).round().max(9.0)),
        colour,
    );
}

/// Any other roll that the GM needs, typed as a formula.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DiceTray {
    formula: String,
    public: bool,
}

impl DiceTray {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller) {
        ui.popover("Dice tray", 300.0, |ui| {
            let field = ui.text_field(&mut self.formula, "2d6+3, d20, 4d6kh3…");
            let entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            ui.choice(
                "public",
                &mut self.public,
                [(false, "Hidden"), (true, "Shown to players")],
            );
            if ui.primary_button("Roll it").clicked() || entered {
                field.request_focus();
                if controller
                    .send(Command::RollFormula {
                        formula: self.formula.clone(),
                        public: self.public,
                    })
                    .is_some()
                {
                    controller.play(Sound::Dice);
                }
            }
            let war = controller.war();
            for (index, note) in war
                .journal
                .iter()
                .rev()
                .take(50)
                .filter(|note| note.kind == NoteKind::Roll)
                .take(5)
                .enumerate()
            {
                ui.label(if index == 0 {
                    RichText::new(&note.text).font(bold(15.0))
                } else {
                    RichText::new(&note.text).weak()
                });
            }
        });
    }
}
