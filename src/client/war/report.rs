//! The war report: a round is staged, rolled and read here, once or over and over.

use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui, vec2};
use serde::{Deserialize, Serialize};

use super::battle;
use super::controller::{Controller, Page};
use super::dice::Throw;
use super::fields::{Fields, colour_of};
use super::odds::LiveOdds;
use super::result::{account, log, stage};
use super::{side, weather};
use crate::client::prelude::{Form, Hotkey, Icon, Look, Menus, Named, Sound, Widgets, widgets};
use crate::client::widgets::serif;
use crate::war::gm::GmRule;
use crate::war::{
    Command, Event, Id, Origin, PreparedFight, Refusal, Role, Round, Sides, Term, read_faces,
};

const SIDE_WIDTH: f32 = 262.0;
/// How long a result stays up in an auto-battle. It shortens as the battle drags on.
const AUTO_PAUSE: f32 = 1.8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportPage {
    pub is_open: bool,
    /// The round on show, and when it was thrown. With none, the next round is being staged.
    #[serde(skip)]
    shown: Option<(Id, f64)>,
    /// Open on the last round, without throwing it again.
    #[serde(skip)]
    reviewing: bool,
    /// What the GM read off real dice.
    typed: Sides<String>,
    /// The rounds that a running auto-battle has fought.
    #[serde(skip)]
    auto: Option<u32>,
    pub limit: Option<u32>,
    /// Show the rounds so far, in place of the next one's odds.
    wants_log: bool,
}

impl ReportPage {
    pub fn open(&mut self, ui: &Ui, controller: &mut Controller) {
        (self.is_open, self.shown) = (true, None);
        if !controller.war().settings.stage_report {
            self.roll(ui, controller, Origin::Button, false);
        }
    }

    pub fn review(&mut self) {
        (self.is_open, self.reviewing) = (true, true);
    }

    pub fn stop(&mut self) {
        self.auto = None;
    }

    pub fn close(&mut self) {
        *self = Self {
            limit: self.limit,
            ..Self::default()
        };
    }

    pub fn show(&mut self, ui: &mut Ui, controller: &mut Controller, odds: &mut LiveOdds) {
        self.run_auto(ui, controller);
        let war = controller.war();
        let Ok(prepared) = war.fight().map(PreparedFight::new) else {
            return self.close();
        };
        let last = war.current_rounds().last().map(|round| &**round);
        if std::mem::take(&mut self.reviewing) {
            self.shown = last.map(|round| (round.id.clone(), f64::MIN));
        }
        // An undo takes the round away, and leaves the next one staged.
        let shown = self.shown.as_ref().and_then(|(id, thrown)| {
            Some((
                last.filter(|round| round.id == *id)?,
                (now(ui) - thrown) as f32,
            ))
        });
        let landed = shown
            .filter(|&(round, age)| Throw::of(round).is_over(ui, age))
            .map(|(round, _)| round);

        let mut panel = |ui: &mut Ui, role| {
            self.side_panel(
                ui,
                controller,
                role,
                &prepared,
                shown.map(|(round, _)| round),
                landed.is_some(),
            )
        };
        widgets::left_panel(ui, "attacker's report", SIDE_WIDTH, |ui| {
            panel(ui, Role::Attacker)
        });
        widgets::right_panel(ui, "defender's report", SIDE_WIDTH, |ui| {
            panel(ui, Role::Defender)
        });
        widgets::centre(ui, |ui| {
            widgets::footer(ui, |ui| {
                widgets::card(ui).inner_margin(12).show(ui, |ui| {
                    ui.allocate_ui(vec2(ui.available_width(), 144.0), |ui| {
                        ui.set_min_size(ui.available_size());
                        // The odds would give away a round that is still in the air.
                        let is_rolling = shown.is_some() && landed.is_none();
                        let is_over = prepared.first_refusal().is_some();
                        if self.wants_log || self.auto.is_some() || is_rolling || is_over {
                            log(ui, &war, !is_rolling);
                        } else {
                            odds.show(
                                ui,
                                &prepared.fight,
                                self.limit,
                                if shown.is_some() {
                                    "Next round"
                                } else {
                                    "This round"
                                },
                            );
                        }
                    });
                    self.controls(ui, controller, &prepared, landed);
                });
            });
            match shown {
                Some((round, age)) => {
                    let rect = ui.available_rect_before_wrap();
                    stage(ui, &war, round, age, rect);
                    let corner = egui::UiBuilder::new()
                        .max_rect(rect.shrink(12.0))
                        .layout(Layout::right_to_left(Align::Min));
                    weather::change_button(&mut ui.new_child(corner), controller);
                }
                None => _ = battle::field(ui, controller, Some(&prepared)),
            }
        });
    }

    /// With `again`, the last round is taken back first.
    fn roll(&mut self, ui: &Ui, controller: &mut Controller, origin: Origin, again: bool) {
        let (attack, defence) = match Role::BOTH.map(|role| read_faces(&self.typed[role])) {
            [Ok(attack), Ok(defence)] => (attack, defence),
            [Err(refusal), _] | [_, Err(refusal)] => return controller.refuse(refusal),
        };
        let typed = Sides::new(attack, defence);
        let played = controller.send(if again {
            Command::RerollRound { origin, typed }
        } else {
            Command::FightRound { origin, typed }
        });
        if played.is_some() {
            self.thrown(ui, controller);
        }
    }

    fn thrown(&mut self, ui: &Ui, controller: &mut Controller) {
        self.typed = Sides::default();
        self.shown = controller
            .war()
            .history
            .last()
            .map(|round| (round.id.clone(), now(ui)));
        controller.play(Sound::Dice);
        ui.request_repaint();
    }

    fn run_auto(&mut self, ui: &Ui, controller: &mut Controller) {
        let Some(fought) = self.auto else { return };
        // An undo has taken the last round away, and the GM will not want it fought again at once.
        if fought > 0
            && controller.war().history.last().map(|round| &round.id)
                != self.shown.as_ref().map(|(id, _)| id)
        {
            return self.stop();
        }
        let pause = f64::from(
            ui.settings()
                .pause(AUTO_PAUSE / (1.0 + fought.saturating_sub(3) as f32 / 4.0)),
        );
        let wait = self
            .shown
            .as_ref()
            .filter(|_| fought > 0)
            .map_or(0.0, |(_, thrown)| thrown + pause - now(ui));
        if wait > 0.0 {
            return ui.request_repaint_after_secs(wait as f32);
        }
        let result = controller.send(Command::AutoRound { fought });
        let goes_on = matches!(result.as_deref(), Some([Event::RoundFought { stop: None }]));
        self.auto = (goes_on && self.limit != Some(fought + 1)).then_some(fought + 1);
        if result.is_some() {
            self.thrown(ui, controller);
        }
    }

    fn side_panel(
        &mut self,
        ui: &mut Ui,
        controller: &mut Controller,
        role: Role,
        prepared: &PreparedFight,
        round: Option<&Round>,
        landed: bool,
    ) {
        let (war, pool, fighter) = (
            controller.war(),
            &prepared.preview()[role],
            &prepared.fight.sides[role],
        );
        ui.horizontal(|ui| {
            Icon(&fighter.class.icon).show(ui, 46.0, colour_of(&ui.palette(), role));
            ui.vertical(|ui| {
                ui.line(RichText::new(&fighter.army.name).font(serif(21.0)));
                ui.line(
                    RichText::new(format!("{role} · {}", fighter.class_name))
                        .small()
                        .weak(),
                );
            });
        });
        widgets::footer(ui, |ui| {
            ui.section("Next round");
            let mut edited = war.battle.sides[role].clone();
            side::dice_to_roll(ui, &mut edited.orders, role, pool);
            side::commit(controller, role, &war.battle.sides[role], edited);
            let hint = format!("Real dice: {} faces, then Enter", pool.to_roll.count());
            let field = ui
                .text_field(&mut self.typed[role], &hint)
                .named(format_args!("real-dice:{}", role.id()));
            let entered =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let field = field.on_hover_text(format!(
                "Roll {}, type the faces with spaces between, in the order of the dice shown and then any rerolls, and press Enter. Left empty, the table rolls.",
                pool.to_roll
            ));
            if entered && self.auto.is_none() {
                self.roll(ui, controller, Origin::Report, false);
                // Faces that were refused are still there, to be mended.
                if !self.typed[role].is_empty() {
                    field.request_focus();
                }
            }
            // It names the new size, which would give away a round that is still in the air.
            ui.scope(|ui| {
                if round.is_some() && !landed {
                    ui.set_invisible();
                }
                side::save_button(ui, controller, role);
            });
        });
        widgets::scrolling(ui, (role, "account"), |ui| match round {
            Some(round) => account(ui, &round.sides[role], landed),
            None => {
                ui.part("Its dice");
                ui.breakdown(&pool.lines);
            }
        });
    }

    fn controls(
        &mut self,
        ui: &mut Ui,
        controller: &mut Controller,
        prepared: &PreparedFight,
        landed: Option<&Round>,
    ) {
        let (war, refusal) = (controller.war(), prepared.first_refusal());
        ui.horizontal(|ui| {
            ui.choice("log", &mut self.wants_log, [(false, "Odds"), (true, "Log")]);
            ui.add_space(8.0);
            ui.add_enabled_ui(landed.is_some() && self.auto.is_none(), |ui| {
                if ui
                    .button("Reroll")
                    .on_hover_text(
                        "Take this round back and roll it again. The journal records it.",
                    )
                    .clicked()
                {
                    self.roll(ui, controller, Origin::Report, true);
                }
                if let (true, Some(round)) = (
                    ui.button("Copy")
                        .on_hover_text("Copy this round as text")
                        .clicked(),
                    landed,
                ) {
                    ui.copy_text(round.to_string());
                    controller.say("The round is on the clipboard.");
                }
                if war.settings.uses(GmRule::Retreat) {
                    let barred = war
                        .check(&Command::Retreat)
                        .err()
                        .map(|why| why.to_string());
                    if ui
                        .add_enabled(barred.is_none(), Button::new("Retreat"))
                        .on_hover_text("The defender escapes on a 6")
                        .on_disabled_hover_text(barred.as_deref().unwrap_or("Wait for the dice."))
                        .clicked()
                    {
                        controller.order(Command::Retreat);
                    }
                }
            });
            if let Some(refusal) = refusal
                .as_ref()
                .filter(|refusal| !matches!(refusal, Refusal::Defeated(_)))
            {
                ui.chip("It cannot go on", ui.palette().bad)
                    .on_hover_text(refusal.to_string());
            } else if landed.is_some()
                && !war.campaign.beaten.is_empty()
                && ui.button("Aftermath").named("aftermath").clicked()
            {
                controller.page = Page::Campaign;
            }
        });
        ui.row_from_right(|ui| {
            if self.auto.is_some() {
                if ui
                    .add(widgets::primary(ui, "Stop").min_size(vec2(120.0, 30.0)))
                    .clicked()
                    || ui.pressed(Hotkey::Cancel)
                {
                    self.stop();
                }
                return;
            }
            let ready = refusal.is_none() || prepared.has_thefts();
            let text = if war.current_rounds().is_empty() {
                "Roll"
            } else {
                "Roll again"
            };
            let roll = ui
                .add_enabled(
                    ready,
                    widgets::primary(ui, text).min_size(vec2(120.0, 30.0)),
                )
                .named("roll");
            if roll.on_hover_text(ui.keys_of(Hotkey::Roll)).clicked()
                || (ready && ui.pressed(Hotkey::Roll))
            {
                self.roll(ui, controller, Origin::Report, false);
            }
            let limits = [3, 5, 10, 25, 50].map(|limit| (Some(limit), format!("{limit} rounds")));
            ui.select(
                "round-limit",
                110.0,
                &mut self.limit,
                [(None, "No limit".into())].into_iter().chain(limits),
            );
            if ui.key_button("Auto-battle", Hotkey::AutoBattle, ready) {
                self.auto = Some(0);
                ui.request_repaint();
            }
            if ui.rest(|ui| ui.key_button("Back", Hotkey::Cancel, true)) {
                self.close();
            }
        });
    }
}

fn now(ui: &Ui) -> f64 {
    ui.input(|input| input.time)
}
