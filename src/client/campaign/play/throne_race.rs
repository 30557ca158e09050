//! The race for the thrones, in the top bar, and the warning that a rival is about to win it.

use bevy_egui::egui::{RichText, Ui, vec2};

use crate::campaign::fog::View;
use crate::campaign::rules::world::{self, Contender};
use crate::campaign::state::{ProvinceId, RealmId};
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::{counted, listed};

pub struct ThroneRace {
    /// From the nearest to winning. None if thrones cannot win.
    contenders: Vec<Contender>,
}

impl ThroneRace {
    pub fn new(view: &View) -> Self {
        let is_run = view.religion.thrones_to_win > 0;
        Self {
            contenders: if is_run {
                world::throne_race(view)
            } else {
                Vec::new()
            },
        }
    }

    /// In a row that is laid out from right to left.
    pub fn show(&self, ui: &mut Ui, view: &View, realm: RealmId) {
        if self.contenders.is_empty() {
            return;
        }
        ui.add_space(10.0);
        let palette = ui.palette();
        let row = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for contender in self.contenders.iter().rev() {
                let tone = match view.are_friends(contender.realm, realm) {
                    true => palette.accent,
                    false if contender.is_about_to_win() => palette.bad,
                    false => palette.text,
                };
                let points = RichText::new(contender.points.to_string());
                ui.label(points.font(widgets::bold(15.0)).color(tone));
                let colour = parts::realm_colour(ui, contender.realm);
                parts::emblem(view, contender.realm).show(ui, 20.0, colour);
                ui.add_space(7.0);
            }
            ui.weak(format!("{} to win", view.religion.thrones_to_win));
            Icon("stone-throne").show(ui, 22.0, palette.accent);
        });
        let whole = ui.interact(
            row.response.rect,
            ui.id().with("race"),
            egui::Sense::hover(),
        );
        (whole.named("throne-race")).on_hover_ui(|ui| self.details(ui, view));
    }

    fn details(&self, ui: &mut Ui, view: &View) {
        let needed = view.religion.thrones_to_win;
        ui.set_width(340.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.section("The race for the thrones");
        ui.caption(format!(
            "The first to claim {} wins.",
            counted(needed, "level")
        ));
        for contender in &self.contenders {
            let standing = format!("{} of {needed}", contender.points);
            ui.fact(&view[contender.realm].nation, standing);
            let colour = parts::realm_colour(ui, contender.realm);
            let share = contender.points as f32 / needed as f32;
            ui.meter(vec2(ui.available_width(), 5.0), share, colour);
        }
        ui.separator();
        for id in view.province_ids() {
            let Some(throne) = view.throne_at(id) else {
                continue;
            };
            let state = match (view.claimant(id), view[id].holder()) {
                (Some(claimant), _) => format!("claimed by {}", view[claimant].nation),
                (None, RealmId::INDEPENDENTS) => "unclaimed".into(),
                (None, holder) => format!("unclaimed, held by {}", view[holder].nation),
            };
            ui.fact(format!("{}, level {}", view[id].name, throne.level), state);
        }
    }

    /// What to say of the rivals who are about to win, and the throne to look at.
    pub fn warning(&self, view: &View, realm: RealmId) -> Option<(String, Option<ProvinceId>)> {
        let is_threat = |it: &&Contender| it.is_about_to_win() && view.is_rival(it.realm, realm);
        let threats: Vec<_> = self.contenders.iter().filter(is_threat).collect();
        let (first, nation) = (threats.first()?, |it: &&Contender| &view[it.realm].nation);
        let is_held = |id: &ProvinceId| view.are_friends(view[*id].holder(), first.realm);
        let is_unclaimed =
            |id: &ProvinceId| view[*id].throne.is_some() && view.claimant(*id).is_none();
        let claims = || first.winning_claims.iter().copied();
        // The nearest to hand is one that it holds, and then one that it need not take from a claimant.
        let throne = match claims().find(is_held) {
            None if first.holds_enough => view.province_ids().filter(is_unclaimed).find(is_held),
            held => held.or(claims().find(is_unclaimed)).or(claims().next()),
        };
        let example = throne.map_or_else(String::new, |id| {
            format!(", such as the one in {}", view[id].name)
        });
        let words = match (&threats[..], &first.winning_claims[..]) {
            _ if first.holds_enough => format!(
                "{} holds enough thrones to win, and has only to claim them.",
                nation(first)
            ),
            ([_], &[last]) => format!(
                "{} is one claim from winning: it needs the throne in {}.",
                nation(first),
                view[last].name
            ),
            ([_], thrones) => format!(
                "{} is one claim from winning: any of {} thrones would do{example}.",
                nation(first),
                thrones.len()
            ),
            _ => format!(
                "{} are each one claim from winning.",
                listed(threats.iter().map(nation))
            ),
        };
        Some((words, throne))
    }
}
