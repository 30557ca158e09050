//! The Campaign page: the switches of the campaign rules, and what they keep for the whole war.

use bevy_egui::egui::Ui;

use super::aftermath::AftermathForm;
use super::controller::Controller;
use super::fields::Fields;
use super::overview;
use crate::client::prelude::{Form, Icon, Look, Named, Widgets, widgets};
use crate::text::joined;
use crate::war::gm::{GmRule, Policy, PolicyStatus, Stage};
use crate::war::{Command, RULES, Term};

pub fn show(ui: &mut Ui, controller: &mut Controller, aftermath: &mut AftermathForm) {
    let war = controller.war();
    let uses = |rule| war.settings.uses(rule);
    widgets::left_panel(ui, "campaign rules", 310.0, |ui| switches(ui, controller));
    widgets::right_panel(ui, "treasury", 280.0, |ui| {
        ui.section("Treasury");
        let (mut gold, mut rate) = (war.campaign.gold, war.settings.gold_per_cp);
        if ui.stepper("Gold", &mut gold, 0..=u32::MAX).changed()
            | ui.stepper("Gold for a CP", &mut rate, 1..=u16::MAX)
                .changed()
        {
            controller.send(Command::SetTreasury {
                gold,
                gold_per_cp: rate,
            });
        }
        widgets::scrolling(ui, "campaign meters", |ui| overview::meters(ui, controller));
    });
    widgets::centre(ui, |ui| {
        widgets::full_card(ui, |ui| {
            if ![GmRule::Stages, GmRule::Aftermath, GmRule::Trade]
                .into_iter()
                .any(uses)
            {
                let advice = "Switch on stages, trade doctrines or the aftermath to run them from here. The other rules appear beside the armies.";
                return ui.nothing_here(Icon("laurel-crown"), "The war beyond the battle", advice);
            }
            widgets::scrolling(ui, "campaign", |ui| {
                if uses(GmRule::Stages) {
                    stages(ui, controller);
                }
                if uses(GmRule::Aftermath) {
                    aftermath.show(ui, controller);
                }
                if uses(GmRule::Trade) {
                    policies(ui, controller);
                }
            });
        });
    });
}

fn switches(ui: &mut Ui, controller: &mut Controller) {
    let war = controller.war();
    let mut rules = war.settings.gm_rules.clone();
    ui.row_from_right(|ui| {
        if ui
            .button(if rules.is_empty() {
                "All on"
            } else {
                "All off"
            })
            .named("all-rules")
            .clicked()
        {
            rules = GmRule::ALL
                .iter()
                .copied()
                .filter(|_| rules.is_empty())
                .collect();
        }
        ui.rest(|ui| ui.section("Campaign rules"));
    });
    widgets::scrolling(ui, "switches", |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for &rule in GmRule::ALL {
            ui.member(&mut rules, rule, rule.label());
            ui.caption(&RULES.gm.rules[&rule]);
            ui.add_space(6.0);
        }
    });
    if rules != war.settings.gm_rules {
        controller.send(Command::SetGmRules(rules));
    }
}

fn stages(ui: &mut Ui, controller: &mut Controller) {
    let (war, palette) = (controller.war(), ui.palette());
    ui.section(format!("Turn {}", war.session.turn));
    ui.horizontal_wrapped(|ui| {
        for (&stage, number) in Stage::ALL.iter().zip(1..) {
            let is_now = stage == war.campaign.stage;
            ui.chip(
                format!("{number}. {stage}{}", if is_now { " (now)" } else { "" }),
                if is_now { palette.accent } else { palette.line },
            );
        }
    });
    ui.horizontal(|ui| {
        if ui
            .primary_button(if war.campaign.stage == Stage::Battles {
                "End the turn"
            } else {
                "Next stage"
            })
            .clicked()
        {
            controller.order(Command::NextStage);
        }
        if ui.button("Roll the invaders' order").clicked() {
            controller.order(Command::RollInvaders);
        }
    });
}

fn policies(ui: &mut Ui, controller: &mut Controller) {
    let (war, palette) = (controller.war(), ui.palette());
    ui.part("Trade doctrines");
    ui.caption(
        "Policies for all your allies. They start, stop and are paid for as the next turn begins.",
    );
    for &policy in Policy::ALL {
        let (rules, mut chosen) = (policy.rules(), war.campaign.chosen.contains(&policy));
        ui.row_from_right(|ui| {
            let state = match (war.policy(policy), chosen) {
                (None, false) => None,
                (None, true) => Some(("From next turn", palette.accent)),
                (Some(PolicyStatus::Failing), _) => Some(("Failing", palette.bad)),
                (Some(_), false) => Some(("Ends with this turn", palette.accent)),
                (Some(PolicyStatus::Spent), true) => Some(("Used this turn", palette.dim)),
                (Some(PolicyStatus::Working), true) => Some(("In force", palette.good)),
            };
            for (text, colour) in state
                .into_iter()
                .chain(rules.quiet.then_some(("Quiet", palette.magic)))
            {
                ui.chip(text, colour);
            }
            if ui.rest(|ui| ui.checkbox(&mut chosen, policy.label()).changed()) {
                controller.send(Command::ChoosePolicy {
                    policy,
                    wanted: chosen,
                });
            }
        });
        ui.caption(format!(
            "{} Each turn: {}. Fails on low {}.",
            rules.about,
            rules.upkeep.describe(),
            joined(&rules.fails, " or ")
        ));
    }
}
