//! The form of the selected commander or squad.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::{Member, Parade, roll};
use crate::battle::magic::{MAX_GEMS, Path};
use crate::battle::{self, Label, Stat};
use crate::campaign::war::{Muster, Post};
use crate::campaign::{Actor, Command, CommanderId, Kind, Script, Soldier};
use crate::client::battle::card;
use crate::client::battle::editor::controls::{self, Choice};
use crate::client::battle::editor::script;
use crate::client::campaign::board::desk::Desk;
use crate::client::campaign::board::{cards, parts};
use crate::client::prelude::*;

pub fn show(ui: &mut Ui, desk: &mut Desk, parade: &Parade, member: Member) {
    let Some(actor) = desk.view.actor(member.commander) else {
        return;
    };
    match member.squad {
        Some(squad) => squad_form(ui, desk, parade, actor, squad),
        None => commander_form(ui, desk, parade, actor),
    }
    if let Some(profile) = parade.setup.card(parade.party(member)) {
        controls::fold(ui, "As it takes the field", true, |ui| {
            card::stats(ui, &profile);
            card::details(ui, &parade.setup, &profile);
        });
    }
}

fn squad_form(ui: &mut Ui, desk: &mut Desk, parade: &Parade, actor: Actor, place: usize) {
    let view = desk.view;
    let squad = &view[actor.id].squads[place];
    let (post, kinds) = (
        Post::Squad(actor.id, place),
        cards::by_kind(&squad.soldiers),
    );
    let transfer = |to, kind: &Kind, count| {
        Command::Muster(Muster::Transfer {
            from: post,
            to,
            kind: kind.clone(),
            count,
        })
    };
    ui.section(format!("A squad under {}", view[actor.id].name));
    for (&kind, &count) in &kinds {
        if let Some(count) = roll::stack(ui, desk, (kind, count), "−", count, "") {
            desk.command([transfer(Post::Garrison(actor.at), kind, count)]);
        }
    }
    cards::ailments(ui, &squad.soldiers);
    let mut tactics = squad.tactics;
    controls::pick(ui, "Formation", &mut tactics.formation);
    controls::pick_optional(ui, "Order", &mut tactics.order, "As suits them");
    if !matches!(
        tactics.order,
        Some(battle::Order::GuardCommander | battle::Order::Retreat)
    ) {
        controls::pick(ui, "Target", &mut tactics.target);
    }
    if tactics != squad.tactics {
        desk.muster(Muster::Tactics(actor.id, place, tactics));
    }
    let others = || {
        let others = parade.commanders.iter().filter(|&&id| id != actor.id);
        others
            .map(|&id| Choice::new(id, &view[id].name).with_note(&*view[id].body.kind))
            .collect()
    };
    let leader = controls::row(ui, "Leader", |ui| {
        controls::drop_down(ui, "Leader", &view[actor.id].name, others)
    });
    if let Some(leader) = leader {
        let to = Post::Squad(leader, view[leader].squads.len());
        desk.command(kinds.iter().map(|(kind, &count)| transfer(to, kind, count)));
    }
    let mean = |of: fn(&Soldier) -> i32| {
        let total: i64 = squad.soldiers.iter().map(|one| i64::from(of(one))).sum();
        (total / squad.soldiers.len().max(1) as i64).to_string()
    };
    ui.fact("Average experience", mean(|one| one.experience));
    ui.fact("Average age", mean(|one| one.age));
    if let Some(first) = squad.soldiers.first() {
        cards::talents(ui, &view.rules[&first.kind].talents);
    }
}

fn commander_form(ui: &mut Ui, desk: &mut Desk, parade: &Parade, actor: Actor) {
    let (view, id) = (desk.view, actor.id);
    let figure = parts::unit_figure(view, &view[id].body.kind).commanding();
    card::heading(
        ui,
        figure,
        desk.colour,
        &view[id].name,
        &cards::title(view, id),
    );
    for leading in view
        .leading(id)
        .iter()
        .filter(|leading| leading.most.total > 0 || leading.led > 0)
    {
        let whom = match leading.stat {
            Stat::UndeadLeadership => "Undead led",
            Stat::MagicLeadership => "Magic beings led",
            _ => "Troops led",
        };
        ui.fact(whom, format!("{} of {}", leading.led, leading.most.total))
            .on_hover_ui(|ui| parts::sum(ui, &leading.stat.label(), &leading.most));
    }
    let has_garrison = !desk.garrison(actor.at).is_empty();
    let take = egui::Button::new("Take all the troops it can lead");
    if ui.add_enabled(has_garrison, take).clicked() {
        desk.muster(Muster::TakeTroops(id));
    }
    controls::fold(ui, "Script", true, |ui| script_form(ui, desk, parade, id));
    let is_mage = view.is_a_mage(id);
    controls::fold(ui, "Gems", is_mage || !view[id].gems.is_empty(), |ui| {
        gems(ui, desk, id)
    });
    controls::fold(ui, "Items", true, |ui| items(ui, desk, id));
    controls::fold(ui, "Its life", true, |ui| cards::life(ui, desk, id));
}

fn script_form(ui: &mut Ui, desk: &mut Desk, parade: &Parade, id: CommanderId) {
    let party = parade.party(Member {
        commander: id,
        squad: None,
    });
    let before = &desk.view[id].script;
    let mut fielded = battle::Commander {
        script: before.steps.clone(),
        ..Default::default()
    };
    script::form(ui, &parade.setup, party, &mut fielded);
    let mut script = Script {
        steps: fielded.script,
        ..before.clone()
    };
    controls::pick_optional(ui, "After that", &mut script.then, "As suits it");
    if script.then == Some(battle::CommanderOrder::Attack) {
        controls::pick(ui, "Target", &mut script.target);
    }
    if !desk.view[id].gems.is_empty() {
        ui.checkbox(&mut script.conserves_gems, "Spend gems only on the script");
    }
    if script != *before {
        desk.muster(Muster::Script(id, script));
    }
}

fn gems(ui: &mut Ui, desk: &mut Desk, id: CommanderId) {
    let view = desk.view;
    let (carried, realm) = (view[id].gems, &view[desk.realm]);
    let paths = Path::iter().filter(|&path| carried[path] > 0 || realm.gems_of(path) > 0);
    let paths: Vec<_> = paths.collect();
    if paths.is_empty() {
        ui.caption("Your realm has no gems. Mages find their sites by searching provinces.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for path in paths {
        let (count, stored) = (carried[path], realm.gems_of(path));
        ui.horizontal(|ui| {
            parts::path_icon(path).show(ui, 18.0, parts::path_colour(path));
            let buttons = |ui: &mut Ui| {
                let more = (count < MAX_GEMS && stored > 0).then(|| count + 1);
                for (label, wanted) in [("+", more), ("−", count.checked_sub(1))] {
                    let button = parts::small_button(ui, label, wanted.is_some());
                    report::rect(ui, format_args!("gem:{label}{path:?}"), button.rect);
                    if let Some(wanted) = wanted.filter(|_| button.clicked()) {
                        desk.muster(Muster::Gems(id, path, wanted));
                    }
                }
                ui.label(count.to_string());
            };
            parts::split(ui, buttons, |ui| {
                _ = ui.weak(format!("{} ({stored} in store)", parts::gem_name(path)))
            });
        });
    }
}

fn items(ui: &mut Ui, desk: &mut Desk, id: CommanderId) {
    let view = desk.view;
    let (borne, mut kept) = (&view[id].items, view[id].items.clone());
    controls::removable(ui, &mut kept, |name| {
        (name.clone(), cards::item_help(view, name))
    });
    if let Some(gone) = (0..borne.len()).find(|&place| kept.get(place) != borne.get(place)) {
        desk.muster(Muster::Unequip(id, borne[gone].clone()));
    }
    let mut vault: Vec<_> = view[desk.realm].vault.iter().collect();
    vault.sort();
    if vault.is_empty() {
        ui.caption("Your vault is empty. Mages forge items in a laboratory.");
        return;
    }
    let choice = |same: &[&String]| {
        let name = same[0];
        let worn = view
            .rules
            .roster
            .items
            .get(name)
            .map(|item| item.worn.label().to_lowercase());
        let note = format!("{} · {} in the vault", worn.unwrap_or_default(), same.len());
        let misfit = view.can_bear(id, name).err();
        let help = misfit
            .iter()
            .map(ToString::to_string)
            .chain([cards::item_help(view, name)]);
        Choice {
            is_doubtful: misfit.is_some(),
            ..Choice::new(name.clone(), name)
                .with_note(note)
                .with_help(help.collect::<Vec<_>>().join("\n"))
        }
    };
    let choices = || vault.chunk_by(PartialEq::eq).map(choice).collect();
    if let Some(item) = controls::adder(ui, "Take from the vault…", choices) {
        desk.muster(Muster::Equip(id, item));
    }
}
