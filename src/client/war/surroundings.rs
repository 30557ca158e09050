//! A side's Field and Nearby tabs: where it stands, and who stands near it.

use bevy_egui::egui::{self, RichText, Stroke, Ui};

use super::fields::Fields;
use crate::client::prelude::{Form, Icon, Look, Menus, Named, Widgets};
use crate::war::gm::{GmRule, Help, Policy, Scene, SceneEffect, SceneKind, Situation};
use crate::war::{
    Army, Flag, IdleReason, MAX_ADVANTAGE, Nearby, NearbyAction, NearbyList, Orders, PreparedFight,
    Role, Tag, Term, War,
};

pub fn field(ui: &mut Ui, war: &War, role: Role, army: &Army, orders: &mut Orders) {
    for &flag in Flag::ALL {
        let effect = match flag {
            Flag::Home => "Rebels defend with +1 die.",
            Flag::Forest => {
                "The Greenwood Court defends with +3 dice, and hidden trees can surprise this side."
            }
            Flag::Choke => "Whoever attacks Shield-Brethren here has -2 dice.",
            Flag::Flanked => "Pikes have -1 die.",
            Flag::Exposed => {
                "Spoils an ambush: the Bandits' own, or that of trees against this side."
            }
            Flag::Hidden => {
                "Bandits attack with +1 die, and armies that hinder the other side count as hidden."
            }
        };
        ui.member(&mut orders.flags, flag, flag.label())
            .on_hover_text(effect);
    }
    let (situation, uses) = (&mut orders.situation, |rule| war.settings.uses(rule));
    if uses(GmRule::Flanking) {
        ui.checkbox(&mut situation.flanking, "Flanking with an ally")
            .named("flanking");
    }
    if uses(GmRule::Terrain) {
        ui.stepper("Terrain dice", &mut situation.terrain, -3..=3);
    }
    if uses(GmRule::Fortify) && role == Role::Defender {
        ui.stepper("Defence of the place", &mut situation.defence, 0..=100);
    }
    for &policy in Policy::ALL
        .iter()
        .filter(|policy| policy.rules().once && war.policy_dice(**policy, role, army) != 0)
    {
        ui.member(&mut situation.boosts, policy, &format!("Use {policy}"))
            .on_hover_text(&policy.rules().about);
    }
    if uses(GmRule::Help) {
        help(ui, war, army, situation);
    }
    if uses(GmRule::Cinematic) {
        scenes(ui, &mut situation.scenes);
    }
    if war.settings.gm_rules.is_empty() {
        ui.caption("Terrain, flanking, forts, help and scenes can be switched on under Campaign.");
    }
}

fn help(ui: &mut Ui, war: &War, helped: &Army, situation: &mut Situation) {
    ui.part("Help");
    let Some((help, helper)) = situation
        .help
        .as_mut()
        .and_then(|help| war.army(&help.army).map(|helper| (help, helper)))
    else {
        let helper = ui.army_picker("Pick an ally within 1 space", war, |army| {
            war.may_help(army, helped)
        });
        situation.help = helper
            .map(|army| Help {
                army: army.id,
                amount: 1,
                as_advantage: false,
            })
            .or(situation.help.take());
        return;
    };
    let dismissed = ui.labelled(&helper.name, |ui| {
        ui.icon_button(Icon("cancel"), "Remove the help").clicked()
    });
    ui.stepper("It gives", &mut help.amount, 1..=MAX_ADVANTAGE);
    ui.choice(
        "as-advantage",
        &mut help.as_advantage,
        [(false, "As dice"), (true, "As advantage")],
    );
    situation.help.take_if(|_| dismissed);
}

fn scenes(ui: &mut Ui, scenes: &mut Vec<Scene>) {
    ui.part("Scenes");
    let mut place = 0;
    scenes.retain_mut(|scene| {
        place += 1;
        let row = ui.push_id(place, |ui| {
            let removed = ui.horizontal(|ui| {
                ui.term_menu::<SceneKind>("kind", 110.0, &mut scene.kind);
                ui.term_menu::<SceneEffect>("effect", 100.0, &mut scene.effect);
                ui.icon_button(Icon("cancel"), "Remove the scene").clicked()
            });
            ui.stepper("How many dice", &mut scene.count, 1..=20);
            !removed.inner
        });
        row.inner
    });
    if ui.button("Add a scene").clicked() {
        scenes.push(Scene {
            count: 1,
            ..Scene::default()
        });
    }
}

pub fn nearby(
    ui: &mut Ui,
    war: &War,
    role: Role,
    orders: &mut Orders,
    prepared: Option<&PreparedFight>,
) {
    if !war.settings.nearby {
        ui.caption("Nearby armies are switched off under Options.");
        return;
    }
    for &list in NearbyList::ALL {
        let entries = orders.nearby_mut(list);
        ui.row_from_right(|ui| {
            let is_free = |army: &Army| {
                war.battle.army(&army.id).is_none()
                    && entries.iter().all(|entry| entry.army != army.id)
            };
            if let Some(army) = ui.army_picker(
                if list == NearbyList::Assist {
                    "Add an ally"
                } else {
                    "Add a foe"
                },
                war,
                is_free,
            ) {
                entries.push(Nearby::new(&army, war.classes.get(&army.class), list, role));
            }
            ui.rest(|ui| ui.section(list.label()));
        });
        entries.retain_mut(|entry| {
            let idle = prepared.and_then(|prepared| prepared.fight.why_idle(role, &entry.id));
            let card = egui::Frame::new()
                .stroke(Stroke::new(1.0, ui.palette().line))
                .corner_radius(8)
                .inner_margin(8);
            ui.push_id(entry.id.clone(), |ui| {
                card.show(ui, |ui| entry_card(ui, war, role, list, entry, idle))
                    .inner
            })
            .inner
        });
    }
}

/// Returns whether the entry stays.
fn entry_card(
    ui: &mut Ui,
    war: &War,
    role: Role,
    list: NearbyList,
    entry: &mut Nearby,
    idle: Option<IdleReason>,
) -> bool {
    let army = war.army(&entry.army);
    let removed = ui.row_from_right(|ui| {
        let removed = ui.icon_button(Icon("cancel"), "Remove").clicked();
        ui.rest(|ui| {
            army.map(|army| ui.emblem(war, army, 24.0));
            ui.line(army.map_or("An army that is no longer saved", |army| &army.name));
        });
        removed
    });
    let Some(army) = army else { return !removed };
    let actions = NearbyAction::open_to(army, war.classes.get(&army.class), list, role);
    if !actions.is_empty() {
        ui.select(
            "action",
            ui.available_width(),
            &mut entry.action,
            actions.iter().map(|&action| (Some(action), action.label())),
        );
    }
    ui.horizontal(|ui| {
        ui.term_menu("range", 120.0, &mut entry.range);
        ui.checkbox(&mut entry.hidden, "Hidden");
    });
    if entry.action == Some(NearbyAction::BattlefieldWeaversZone) {
        ui.select(
            "zone",
            ui.available_width(),
            &mut entry.zone,
            Tag::ALL.iter().map(|&tag| (Some(tag), tag.label())),
        );
    }
    if let Some(notes) = ui.committed((&entry.id, "notes"), &entry.notes, "Notes", 1) {
        entry.notes = notes;
    }
    match (idle, entry.action) {
        (Some(why), _) => {
            _ = ui.label(
                RichText::new(format!("No effect: {why}."))
                    .small()
                    .color(ui.palette().bad),
            )
        }
        (None, Some(action)) => _ = ui.caption(format!("{}.", action.rules().about)),
        (None, None) => {}
    }
    !removed
}
