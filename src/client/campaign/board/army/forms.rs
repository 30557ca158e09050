//! The form of the selected commander or squad.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::{ArmyPreview, Member, roll};
use crate::battle::magic::{MAX_GEMS, Path};
use crate::battle::{self, Stat};
use crate::campaign::command::Command;
use crate::campaign::content::UnitName;
use crate::campaign::rules::military::{self, ArmyCommand};
use crate::campaign::rules::units::{self, Post};
use crate::campaign::state::{Actor, CommanderId, Script, Soldier};
use crate::client::battle::card;
use crate::client::battle::editor::script;
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::{cards, parts, presets};
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::text::Label;

pub fn show(
    ui: &mut Ui,
    shell: &mut Shell,
    board: &mut BoardContext,
    preview: &ArmyPreview,
    member: Member,
) {
    let Some(actor) = board.view.actor(member.commander) else {
        return;
    };
    match member.squad {
        Some(squad) => squad_form(ui, board, preview, actor, squad),
        None => commander_form(ui, shell, board, preview, actor),
    }
    if let Some(profile) = preview.setup.card(preview.party(member)) {
        ui.foldable("As it takes the field", true, |ui| {
            card::stats(ui, &profile);
            card::details(ui, &preview.setup, &profile);
        });
    }
}

fn squad_form(
    ui: &mut Ui,
    board: &mut BoardContext,
    preview: &ArmyPreview,
    actor: Actor,
    place: usize,
) {
    let view = board.view;
    let squad = &view[actor.id].squads[place];
    let (post, kinds) = (
        Post::Squad(actor.id, place),
        cards::by_kind(&squad.soldiers),
    );
    let transfer = |to, kind: &UnitName, count| {
        Command::Army(ArmyCommand::Transfer {
            from: post,
            to,
            kind: kind.clone(),
            count,
        })
    };
    ui.section(format!("A squad under {}", view[actor.id].name));
    for (&kind, &count) in &kinds {
        if let Some(count) = roll::stack(ui, board, (kind, count), "−", count, "") {
            board.command([transfer(Post::Garrison(actor.at), kind, count)]);
        }
    }
    cards::ailments(ui, &squad.soldiers);
    let mut tactics = squad.tactics;
    ui.pick("formation", "Formation", &mut tactics.formation);
    ui.pick_optional("order", "Order", &mut tactics.order, "As suits them");
    if !matches!(
        tactics.order,
        Some(battle::Order::GuardCommander | battle::Order::Retreat)
    ) {
        ui.pick("target", "Target", &mut tactics.target);
    }
    if tactics != squad.tactics {
        board.army_command(ArmyCommand::Tactics(actor.id, place, tactics));
    }
    let others = || {
        let others = preview.commanders.iter().filter(|&&id| id != actor.id);
        others
            .map(|&id| MenuItem::new(id, &view[id].name).with_note(&*view[id].body.kind))
            .collect()
    };
    let leader = ui.form_row("Leader", |ui| {
        ui.drop_down("leader", &view[actor.id].name, others)
    });
    if let Some(leader) = leader {
        let to = Post::Squad(leader, view[leader].squads.len());
        board.command(kinds.iter().map(|(kind, &count)| transfer(to, kind, count)));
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

fn commander_form(
    ui: &mut Ui,
    shell: &mut Shell,
    board: &mut BoardContext,
    preview: &ArmyPreview,
    actor: Actor,
) {
    let (view, id) = (board.view, actor.id);
    let figure = parts::unit_figure(view, &view[id].body.kind).commanding();
    card::heading(
        ui,
        figure,
        board.colour,
        &view[id].name,
        &cards::title(view, id),
    );
    for leading in units::leadership_use(view, id)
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
    let has_garrison = !board.garrison(actor.at).is_empty();
    let take = egui::Button::new("Take all the troops it can lead");
    if ui.add_enabled(has_garrison, take).clicked() {
        board.army_command(ArmyCommand::TakeTroops(id));
    }
    ui.foldable("Script", true, |ui| {
        presets::scripts(ui, shell, board, &[id]);
        script_form(ui, board, preview, id);
        presets::share_script(ui, board, id, &preview.commanders);
    });
    ui.foldable("Formation", true, |ui| {
        ui.caption("Where it and its squads stand, and how they fight.");
        presets::formations(ui, shell, board, &[id]);
    });
    let is_mage = units::is_a_mage(view, id);
    ui.foldable("Gems", is_mage || !view[id].gems.is_empty(), |ui| {
        gems(ui, board, id)
    });
    ui.foldable("Items", true, |ui| items(ui, board, id));
    ui.foldable("Its life", true, |ui| cards::life(ui, board, id));
}

fn script_form(ui: &mut Ui, board: &mut BoardContext, preview: &ArmyPreview, id: CommanderId) {
    let party = preview.party(Member {
        commander: id,
        squad: None,
    });
    let before = &board.view[id].script;
    let mut fielded = battle::Commander {
        script: before.steps.clone(),
        ..Default::default()
    };
    script::form(ui, &preview.setup, party, &mut fielded);
    let mut script = Script {
        steps: fielded.script,
        ..before.clone()
    };
    ui.pick_optional("after-that", "After that", &mut script.then, "As suits it");
    if script.then == Some(battle::CommanderOrder::Attack) {
        ui.pick("target", "Target", &mut script.target);
    }
    if !board.view[id].gems.is_empty() {
        ui.checkbox(&mut script.conserves_gems, "Spend gems only on the script");
    }
    if script != *before {
        board.army_command(ArmyCommand::Script(id, script));
    }
}

fn gems(ui: &mut Ui, board: &mut BoardContext, id: CommanderId) {
    let view = board.view;
    let (carried, realm) = (view[id].gems, &view[board.realm]);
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
                    let button = ui.row_button(label, wanted.is_some());
                    report::rect(ui, format_args!("gem:{label}{path:?}"), button.rect);
                    if let Some(wanted) = wanted.filter(|_| button.clicked()) {
                        board.army_command(ArmyCommand::Gems(id, path, wanted));
                    }
                }
                ui.label(count.to_string());
            };
            ui.split(buttons, |ui| {
                _ = ui.weak(format!("{} ({stored} in store)", parts::gem_name(path)))
            });
        });
    }
}

fn items(ui: &mut Ui, board: &mut BoardContext, id: CommanderId) {
    let view = board.view;
    let (borne, mut kept) = (&view[id].items, view[id].items.clone());
    ui.removable(&mut kept, |name| {
        (name.clone(), cards::item_help(view, name))
    });
    if let Some(gone) = (0..borne.len()).find(|&place| kept.get(place) != borne.get(place)) {
        board.army_command(ArmyCommand::Unequip(id, borne[gone].clone()));
    }
    let mut vault: Vec<_> = view[board.realm].vault.iter().collect();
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
            .map(|item| item.worn.place());
        let note = format!("{} · {} in the vault", worn.unwrap_or_default(), same.len());
        let misfit = military::can_bear(view, id, name).err();
        let help = misfit
            .iter()
            .map(ToString::to_string)
            .chain([cards::item_help(view, name)]);
        MenuItem {
            is_doubtful: misfit.is_some(),
            ..MenuItem::new(name.clone(), name)
                .with_note(note)
                .with_help(help.collect::<Vec<_>>().join("\n"))
        }
    };
    let choices = || vault.chunk_by(PartialEq::eq).map(choice).collect();
    if let Some(item) = ui.offer("Take from the vault…", choices) {
        board.army_command(ArmyCommand::Equip(id, item));
    }
}
