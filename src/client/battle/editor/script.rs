//! A commander's five steps, each with the fatigue and gems that it will have come to.

use bevy_egui::egui::{RichText, Shape, Stroke, Ui, vec2};

use super::army_list;
use crate::battle::magic::{self, CastCost, Forecast, Refusal, Spell};
use crate::battle::{Commander, Party, Setup, Step};
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::text::Label;

const UNCONSCIOUS: i32 = 100;
const DYING: i32 = 200;
const PLAIN_STEPS: [Step; 4] = [
    Step::Hold,
    Step::HoldOrFire,
    Step::HoldOrCast,
    Step::AttackOneTurn,
];
const INDENT: f32 = 18.0;

pub fn form(ui: &mut Ui, setup: &Setup, party: Party, commander: &mut Commander) {
    let forecasts = party
        .commander
        .and_then(|index| magic::forecast(setup, party.side).into_iter().nth(index));
    let forecasts = forecasts.unwrap_or_default();
    let (mut chosen, mut swapped) = (None, None);
    ui.spacing_mut().item_spacing.y = 4.0;
    for index in 0..Commander::MAX_STEPS {
        let (step, forecast) = (commander.script.get(index), forecasts.get(index));
        // A slave's masters go on tiring it after its own script has ended.
        let is_open = index <= commander.script.len();
        if !is_open && !forecast.is_some_and(|forecast| forecast.is_slave) {
            continue;
        }
        ui.horizontal(|ui| {
            ui.add_sized(
                [INDENT - ui.spacing().item_spacing.x, 24.0],
                egui::Label::new(RichText::new((index + 1).to_string()).weak()),
            );
            if !is_open {
                ui.caption("Serves the communion");
                return;
            }
            let label = step.map_or_else(|| "Add a step…".to_owned(), Step::name);
            let choices = || choices(setup, party, index, step.is_some());
            ui.split(
                |ui| swapped = swapped.or(movers(ui, index, commander.script.len())),
                |ui| {
                    let picked = ui.drop_down(format!("step:{}", index + 1), &label, choices);
                    chosen = chosen.take().or(picked.map(|step| (index, step)));
                },
            );
        });
        if let Some(forecast) =
            forecast.filter(|forecast| forecast.cast.is_some() || forecast.is_slave)
        {
            outlook(ui, forecast);
        }
    }
    if let Some((from, to)) = swapped {
        commander.script.swap(from, to);
    }
    match chosen {
        Some((index, None)) => _ = commander.script.remove(index),
        Some((index, Some(step))) if index < commander.script.len() => {
            commander.script[index] = step
        }
        Some((_, Some(step))) => commander.script.push(step),
        None => {}
    }
}

/// From right to left, the buttons that move a step later and earlier. Returns the places to swap.
fn movers(ui: &mut Ui, index: usize, steps: usize) -> Option<(usize, usize)> {
    if index >= steps || steps < 2 {
        return None;
    }
    ui.spacing_mut().item_spacing.x = 2.0;
    let later = Some(index + 1).filter(|&to| to < steps);
    let mut swapped = None;
    for (name, to, point) in [
        ("later", later, 3.0),
        ("earlier", index.checked_sub(1), -3.0),
    ] {
        let button = ui
            .row_button("", to.is_some())
            .named(format_args!("step-{name}:{}", index + 1));
        let colour = if to.is_some() {
            ui.palette().text
        } else {
            ui.palette().line
        };
        let corners = [vec2(-4.5, -point), vec2(4.5, -point), vec2(0.0, point)];
        let arrow = corners.map(|corner| button.rect.center() + corner);
        ui.painter()
            .add(Shape::convex_polygon(arrow.into(), colour, Stroke::NONE));
        if button
            .on_hover_text(format!("Move this step {name}"))
            .clicked()
        {
            swapped = to.map(|to| (index, to));
        }
    }
    swapped
}

/// The spells that it may never choose for itself.
pub fn forbidden(ui: &mut Ui, setup: &Setup, party: Party, commander: &mut Commander) {
    let choices = || {
        let mut spells = spells(setup, party, commander.script.len());
        spells.retain(|spell| !commander.forbidden.contains(&spell.value));
        spells
    };
    let added = ui.form_row("Never casts", |ui| {
        ui.drop_down("forbid", "Forbid a spell…", choices)
    });
    commander.forbidden.extend(added);
    ui.removable(&mut commander.forbidden, |name| {
        let help = "It never chooses this for itself. A step of its script can still cast it.";
        (name.clone(), help.to_owned())
    });
}

/// A bar of the fatigue so far, and the same in words with the gems.
fn outlook(ui: &mut Ui, forecast: &Forecast) {
    let palette = ui.palette();
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.add_space(INDENT);
        if let Some(Err(why)) = &forecast.cast {
            army_list::sign(ui, false);
            ui.add(
                egui::Label::new(RichText::new(army_list::sentence(&why.to_string())).small())
                    .wrap(),
            );
            return;
        }
        let (colour, state) = match forecast.fatigue {
            DYING.. => (palette.bad, ", being wounded"),
            UNCONSCIOUS.. => (palette.bad, ", unconscious"),
            _ => (palette.accent, ""),
        };
        ui.meter(
            vec2(56.0, 7.0),
            forecast.fatigue as f32 / UNCONSCIOUS as f32,
            colour,
        );
        let spent = cost(forecast)
            .map(|cost| cost.gems)
            .filter(|gems| gems.total() > 0);
        let gems = spent.map(|gems| {
            format!(
                " · {}, {} left",
                magic::count_gems(gems.path, gems.total()),
                forecast.gems[gems.path]
            )
        });
        let text = format!(
            "fatigue {}{state}{}",
            forecast.fatigue,
            gems.unwrap_or_default()
        );
        ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
    });
    row.response.on_hover_ui(|ui| {
        ui.label(format!("Its paths after this step: {}", forecast.paths));
        if let Some(cost) = cost(forecast) {
            ui.label(format!(
                "Cast at level {}, for {} fatigue.",
                cost.level, cost.fatigue
            ));
            ui.label(cost.gems.explain().map_or_else(
                || "It spends no gems.".to_owned(),
                |words| format!("It {words}."),
            ));
        }
        ui.caption("This assumes that every spell finds a target, and counts no recovery.");
    });
}

fn cost(forecast: &Forecast) -> Option<CastCost> {
    forecast.cast?.ok()?
}

/// The plain steps, the spells that it can cast, and then those that it almost could.
fn choices(
    setup: &Setup,
    party: Party,
    step: usize,
    is_filled: bool,
) -> Vec<MenuItem<Option<Step>>> {
    let removal = is_filled.then(|| MenuItem::new(None, "Remove this step"));
    let plain = PLAIN_STEPS
        .map(|step| MenuItem::new(Some(step.clone()), step.label()).with_help(card::help(&step)));
    let spells = spells(setup, party, step).into_iter();
    let spells = spells.map(|spell| spell.map(|key| Some(Step::Cast(key))));
    removal.into_iter().chain(plain).chain(spells).collect()
}

fn spells(setup: &Setup, party: Party, step: usize) -> Vec<MenuItem<String>> {
    let unit = setup.card(party).map(|profile| &setup.units[profile.kind]);
    let fixed = setup.commander(party).and_then(|commander| commander.paths);
    let may_have = |path| match fixed {
        Some(paths) => paths[path] > 0,
        None => unit.is_some_and(|unit| unit.highest_level(path) > 0),
    };
    let castable = magic::castable(setup, party, step).into_iter();
    let mut spells: Vec<_> = castable
        .filter_map(|(key, verdict)| {
            let spell = setup.roster.spells.get(key)?;
            let is_alien = matches!(verdict, Err(Refusal::NotTaught | Refusal::Foreign))
                || !may_have(spell.path.0);
            // Gems can be bought on this very form, so those spells are the nearest to hand.
            let distance = match verdict {
                Ok(_) => 0,
                Err(Refusal::Gems { .. }) => 1,
                Err(_) => 2,
            };
            (verdict.is_ok() || !is_alien).then(|| (distance, spell_choice(key, spell, verdict)))
        })
        .collect();
    spells.sort_by_key(|&(distance, _)| distance);
    spells.into_iter().map(|(_, choice)| choice).collect()
}

fn spell_choice(
    key: &str,
    spell: &Spell,
    verdict: Result<Option<CastCost>, Refusal>,
) -> MenuItem<String> {
    let mut help = spell.describe();
    help.extend(
        verdict
            .err()
            .map(|why| format!("It cannot be cast here: {why}.")),
    );
    let (path, level) = spell.path;
    let note = match verdict {
        Ok(Some(cost)) if cost.gems.total() > 0 => {
            format!(
                "{} fatigue · {}",
                cost.fatigue,
                magic::count_gems(cost.gems.path, cost.gems.total())
            )
        }
        Ok(Some(cost)) => format!("{} fatigue", cost.fatigue),
        Ok(None) => "from an item".to_owned(),
        Err(Refusal::NotResearched { school, needs, .. }) => format!("needs {school} {needs}"),
        Err(Refusal::Skill { path, needs, .. }) => format!("needs {path} {needs}"),
        Err(Refusal::Gems { path, needs, .. }) => {
            format!("needs {}", magic::count_gems(path, needs))
        }
        Err(_) => format!("{path} {level} · not now"),
    };
    MenuItem {
        is_doubtful: verdict.is_err(),
        ..MenuItem::new(key.to_owned(), key)
            .with_note(note)
            .with_help(help.join("\n"))
    }
}
