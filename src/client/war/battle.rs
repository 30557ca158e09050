//! The Battle page: both sides, the field between them, and the odds.

use bevy_egui::egui::{self, Align, Align2, Layout, Rect, RichText, Ui, vec2};
use serde::{Deserialize, Serialize};

use super::controller::Controller;
use super::fields::{Fields, colour_of};
use super::odds::LiveOdds;
use super::report::ReportPage;
use super::unsaved::FollowUp;
use super::weather::{self, Scenery};
use super::{dice, ranks, side};
use crate::client::prelude::{Form, Hotkey, Icon, Look, Named, Widgets, widgets};
use crate::client::widgets::{sans, serif};
use crate::war::{Army, Command, PreparedFight, Role, Sides, War};

const SIDE_WIDTH: f32 = 322.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BattlePage {
    #[serde(skip)]
    pub odds: LiveOdds,
    tabs: Sides<side::Tab>,
}

impl BattlePage {
    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, report: &mut ReportPage) {
        let prepared = controller.war().fight().ok().map(PreparedFight::new);
        let mut panel = |ui: &mut Ui, role| {
            side::show(
                ui,
                controller,
                role,
                prepared.as_ref(),
                &mut self.tabs[role],
            )
        };
        widgets::left_panel(ui, "attacker", SIDE_WIDTH, |ui| panel(ui, Role::Attacker));
        widgets::right_panel(ui, "defender", SIDE_WIDTH, |ui| panel(ui, Role::Defender));
        widgets::centre(ui, |ui| {
            widgets::footer(ui, |ui| {
                widgets::card(ui).inner_margin(12).show(ui, |ui| {
                    if let Some(prepared) = &prepared {
                        ui.scope(|ui| {
                            self.odds
                                .show(ui, &prepared.fight, report.limit, "This round")
                        });
                    }
                    controls(ui, controller, report, prepared.as_ref());
                });
            });
            let field = field(ui, controller, prepared.as_ref());
            if prepared.is_none() {
                empty_table_prompt(ui, controller, field);
            }
        });
    }
}

/// Draws the weather and whoever stands in it, and returns the room under the weather's bar.
pub fn field(ui: &mut Ui, controller: &mut Controller, prepared: Option<&PreparedFight>) -> Rect {
    let (war, whole) = (controller.war(), ui.available_rect_before_wrap());
    let weather = prepared.map_or(&war.weather, |prepared| &prepared.fight.weather);
    Scenery::of(&war, weather).paint(ui, whole, 0.47);
    ui.scope_builder(egui::UiBuilder::new().max_rect(whole.shrink(12.0)), |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 42.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                if ui
                    .button("Next turn")
                    .on_hover_text("Roll the next turn's weather, and settle its upkeep")
                    .clicked()
                {
                    controller.order(Command::NextTurn);
                }
                weather::change_button(ui, controller);
                ui.rest(|ui| weather::heading(ui, weather, &war.calendar));
            },
        );
        if let Some(event) = &weather.event {
            ui.label(RichText::new(&event.title).italics())
                .on_hover_text("For you to narrate. It changes no dice.");
        }
        if weather.tag != war.weather.tag {
            ui.label(
                RichText::new(format!(
                    "An army here turns the weather ({}) to heat.",
                    war.weather.name()
                ))
                .small(),
            );
        }
    });
    let ground = whole.with_min_y(whole.top() + 62.0).shrink(10.0);
    let (left, right) = ground.split_left_right_at_fraction(0.5);
    let pools = prepared.map(PreparedFight::preview);
    for (role, half) in [(Role::Attacker, left), (Role::Defender, right)] {
        let Some(army) = &war.battle.sides[role].army else {
            continue;
        };
        let (above, below) = half
            .shrink2(vec2(10.0, 0.0))
            .split_top_bottom_at_fraction(0.66);
        ArmyView::of(&war, army).paint(ui, above, role);
        if let Some(pools) = &pools {
            dice::paint_dice_set(
                ui,
                below
                    .with_max_y(below.bottom() - 18.0)
                    .translate(vec2(0.0, 4.0)),
                &pools[role].to_roll,
                role,
            );
            let caption = format!("rolls {}", pools[role].to_roll);
            ui.painter().text(
                below.center_bottom() + vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                caption,
                sans(13.0),
                ui.palette().text,
            );
        }
    }
    ground
}

/// An army as it stands on the field: ranks of its class's figure over its name and strength.
pub struct ArmyView<'a> {
    pub icon: Icon<'a>,
    pub name: &'a str,
    pub detail: String,
    /// Of its original size, if that is known.
    pub percent: Option<u64>,
}

impl<'a> ArmyView<'a> {
    pub fn of(war: &'a War, army: &'a Army) -> Self {
        let detail = if army.is_defeated() {
            "Defeated".into()
        } else {
            format!("{} strong", army.size)
        };
        Self {
            icon: Icon(&war.classes.get(&army.class).icon),
            name: &army.name,
            detail,
            percent: Some(army.percentages().0),
        }
    }

    pub fn paint(&self, ui: &Ui, rect: Rect, role: Role) {
        let (palette, painter) = (
            ui.palette(),
            ui.painter()
                .with_clip_rect(rect.expand(8.0).intersect(ui.clip_rect())),
        );
        let scale = (rect.height() / 230.0).clamp(1.0, 1.5);
        let plate = Rect::from_center_size(
            rect.center_bottom() - vec2(0.0, 23.0 * scale),
            vec2(rect.width().min(240.0 * scale), 46.0 * scale),
        );
        let colour = colour_of(&palette, role);
        let share = self.percent.map_or(1.0, |percent| percent as f32 / 100.0);
        let ground = rect.with_max_y(plate.top() - 12.0);
        ranks::paint(
            &painter,
            ground,
            &ranks::figure(self.icon),
            role,
            colour,
            share,
        );
        painter.rect_filled(plate, 8, palette.background.gamma_multiply(0.85));
        let inside = plate.shrink2(vec2(10.0, 6.0) * scale);
        let detail = painter.text(
            inside.right_top() + vec2(0.0, 3.0),
            Align2::RIGHT_TOP,
            &self.detail,
            sans(12.0 * scale),
            palette.dim,
        );
        let mut name = egui::text::LayoutJob::simple_singleline(
            self.name.into(),
            serif((17.0 * scale).round()),
            palette.text,
        );
        name.wrap =
            egui::text::TextWrapping::truncate_at_width(detail.left() - inside.left() - 6.0);
        painter.galley(inside.left_top(), painter.layout_job(name), palette.text);
        let bar = inside.with_min_y(inside.bottom() - 8.0 * scale);
        if self.percent.is_none() {
            painter.text(
                bar.left_center(),
                Align2::LEFT_CENTER,
                "Strength unknown",
                sans(12.0),
                palette.dim,
            );
            return;
        }
        painter.rect_filled(bar, 4, palette.raised);
        if share > 0.0 {
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * share.clamp(0.04, 1.0)),
                4,
                colour,
            );
        }
    }
}

fn empty_table_prompt(ui: &mut Ui, controller: &mut Controller, field: Rect) {
    let lower = field.with_min_y(field.top() + field.height() * 0.72);
    ui.scope_builder(
        egui::UiBuilder::new()
            .max_rect(lower)
            .layout(Layout::top_down(Align::Center)),
        |ui| {
            ui.label(RichText::new("The field waits for two armies").font(serif(22.0)));
            ui.label("Pick one on each side, or try the table first.");
            if ui
                .primary_button("Load an example")
                .named("load-example")
                .clicked()
            {
                controller.replace_armies(Command::LoadExample, FollowUp::Nothing);
            }
        },
    );
}

fn controls(
    ui: &mut Ui,
    controller: &mut Controller,
    report: &mut ReportPage,
    prepared: Option<&PreparedFight>,
) {
    let war = controller.war();
    let (mut structures, mut secret, mut mode) =
        (war.battle.structures, war.battle.secret, war.settings.mode);
    let refusal = prepared.and_then(PreparedFight::first_refusal);
    if let Some(refusal) = &refusal {
        ui.label(
            RichText::new(refusal.to_string())
                .color(ui.palette().bad)
                .small(),
        );
    }
    ui.horizontal(|ui| {
        let changed = ui.terms(&mut mode)
            | ui.checkbox(&mut structures, "Structures")
                .on_hover_text("The defender has structures: Siege rolls d10s")
                .changed()
            | ui.checkbox(&mut secret, "Secret")
                .on_hover_text("Keep this battle and its rolls out of the players' view")
                .changed();
        if changed {
            controller.send(Command::SetBattle {
                structures,
                secret,
                mode,
            });
        }
    });
    ui.row_from_right(|ui| {
        // A theft may yet bring the attacker its fifth die, so only the roll itself can refuse that.
        let ready = prepared.is_some_and(|prepared| refusal.is_none() || prepared.has_thefts());
        let battle = ui
            .add_enabled(
                ready,
                widgets::primary(ui, "To battle").min_size(vec2(120.0, 30.0)),
            )
            .named("to-battle");
        if battle.on_hover_text(ui.keys_of(Hotkey::Roll)).clicked()
            || (ready && ui.pressed(Hotkey::Roll))
        {
            report.open(ui, controller);
        }
        ui.rest(|ui| {
            if ui.key_button("Swap", Hotkey::SwapSides, true) {
                controller.send(Command::SwapSides);
            }
            let clear = ui.button("Clear").named("clear");
            if clear
                .on_hover_text("Take both armies off the table")
                .clicked()
            {
                controller.replace_armies(Command::ClearTable, FollowUp::Nothing);
            }
            if !war.current_rounds().is_empty() && ui.button("Last report").clicked() {
                report.review();
            }
        });
    });
}
