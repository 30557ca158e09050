//! All that the ruler knows of one province.

mod places;

use std::collections::BTreeMap;

use bevy_egui::egui::{RichText, Ui};

use super::context::BoardContext;
use super::{cards, parts};
use crate::campaign::content::Crossing;
use crate::campaign::explain::Sum;
use crate::campaign::fog::View;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::world;
use crate::campaign::state::{ProvinceId, RealmId, Sight};
use crate::client::prelude::*;
use crate::text::{Label, counted, thousands};

const TILE_GAP: f32 = 6.0;

pub fn heading(ui: &mut Ui, board: &BoardContext, id: ProvinceId) {
    let (view, province) = (board.view, &board.view[id]);
    let icon = match view.sight(id) {
        Sight::Unknown => Icon("fog"),
        _ => parts::emblem(view, shown_owner(view, id)),
    };
    ui.horizontal(|ui| {
        icon.show(ui, 44.0, parts::realm_colour(ui, shown_owner(view, id)));
        parts::two_lines(
            ui,
            RichText::new(&province.name).font(widgets::serif(24.0)),
            &subtitle(view, id),
        );
    });
}

/// Besiegers own the land, but the province is not theirs until its fort falls.
fn shown_owner(view: &View, id: ProvinceId) -> RealmId {
    match view.is_besieged(id) {
        true => view[id].holder(),
        false => view[id].owner,
    }
}

/// Its owner, and its besieger or its ground.
pub fn subtitle(view: &View, id: ProvinceId) -> String {
    let owner = &view[shown_owner(view, id)];
    let owner = match view.sight(id) {
        Sight::Unknown => "Out of sight".to_owned(),
        _ if owner.capital == Some(id) => format!("Capital of {}", owner.nation),
        _ => owner.nation.clone(),
    };
    match view.is_besieged(id) {
        true => format!("{owner} · besieged by {}", view[view[id].owner].nation),
        false => format!("{owner} · {}", ground(view, id)),
    }
}

pub fn ground(view: &View, id: ProvinceId) -> String {
    let grounds: Vec<_> = view[id]
        .ground
        .iter()
        .map(|ground| ground.label().to_lowercase())
        .collect();
    if grounds.is_empty() {
        "plain".into()
    } else {
        grounds.join(", ")
    }
}

pub fn show(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let sight = board.view.sight(id);
    if board.view.is_besieged(id) {
        places::siege(ui, board.view, id);
    }
    if sight >= Sight::Scouted {
        wealth(ui, board, id);
    }
    if let Some(lack) = unseen(sight) {
        ui.caption(lack);
    }
    if board.view[id].owner == board.realm && !board.view.is_besieged(id) {
        defence(ui, board, id);
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    forces(ui, board, id);
    if sight >= Sight::Dominion {
        faith(ui, board.view, id);
    }
    places::show(ui, board, id);
    borders(ui, board.view, id);
}

fn unseen(sight: Sight) -> Option<&'static str> {
    match sight {
        Sight::Unknown => Some(
            "You know only its ground. A scout, a border or your god’s candles would show more.",
        ),
        Sight::Dominion => {
            Some("Your god’s candles or a treaty show its owner and its walls, but not its armies.")
        }
        Sight::Bordering => Some(
            "You see it from across the border. A scout would count its people and its troops.",
        ),
        Sight::Scouted => Some("A spy would also learn its unrest, defence and sites."),
        Sight::Spied | Sight::Own => None,
    }
}

fn wealth(ui: &mut Ui, board: &BoardContext, id: ProvinceId) {
    let (view, province) = (board.view, &board.view[id]);
    let width = ((ui.available_width() - 2.0 * TILE_GAP) / 3.0).floor();
    let tile = |ui: &mut Ui, name: &str, sum: &Sum| {
        ui.stat_tile(width, sum.total, name)
            .on_hover_ui(|ui| parts::sum(ui, name, sum));
    };
    let row = |ui: &mut Ui, tiles: &dyn Fn(&mut Ui)| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TILE_GAP;
            tiles(ui);
        });
    };
    row(ui, &|ui| {
        let corpses = province.corpses;
        ui.stat_tile(width, thousands(province.population), "People")
            .on_hover_ui(|ui| {
                parts::sum(
                    ui,
                    "Monthly growth in 10,000",
                    &economy::growth_rate(view, id),
                );
                if let Some((name, people)) = province.people.as_ref().zip(view.people_of(id)) {
                    ui.label(name);
                    ui.caption(&people.about);
                }
                if corpses.armed + corpses.unarmed > 0 {
                    ui.caption(format!(
                        "{} armed and {} unarmed corpses lie here.",
                        corpses.armed, corpses.unarmed
                    ));
                }
            });
        tile(ui, "Resources", &economy::resources(view, id));
        let (supplies, eaten) = (
            economy::supplies(view, id, board.realm),
            economy::supply_use(view, id, board.realm),
        );
        ui.stat_tile(
            width,
            format!("{} / {}", eaten.total, supplies.total),
            "Supplies",
        )
        .on_hover_ui(|ui| {
            parts::sum(ui, "Supplies", &supplies);
            parts::sum(ui, "Eaten by your troops", &eaten);
            if eaten.total > supplies.total {
                parts::sum(
                    ui,
                    "Percent who go hungry",
                    &economy::hunger(view, id, board.realm),
                );
            }
        });
    });
    if view.sight(id) == Sight::Own {
        row(ui, &|ui| {
            tile(ui, "Income", &board.ledger.incomes()[usize::from(id.0)]);
            ui.stat_tile(width, province.unrest, "Unrest")
                .on_hover_ui(|ui| {
                    parts::sum(ui, "Unrest next month", &economy::next_unrest(view, id))
                });
            tile(ui, "Patrol", &economy::patrol_strength(view, id));
        });
    } else if view.sight(id) == Sight::Spied {
        ui.fact("Unrest", province.unrest.to_string());
        ui.fact("Province defence", province.defence.to_string());
    }
}

fn defence(ui: &mut Ui, board: &mut BoardContext, id: ProvinceId) {
    let (level, lowest) = (
        board.view[id].defence,
        economy::lowest_defence(board.view, id),
    );
    let mut wanted = None;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (label, goal) in [("+5", level + 5), ("+1", level + 1), ("−1", level - 1)] {
            let price = match goal > level {
                true => format!(
                    "Raise it to {goal}, for {} gold",
                    economy::defence_cost(level, goal)
                ),
                false => format!("Take back {} gold", economy::defence_cost(goal, level)),
            };
            let button = ui
                .row_button(label, goal >= lowest)
                .on_disabled_hover_text("Only what you bought this month can be taken back.");
            wanted = wanted.or(button.on_hover_text(price).clicked().then_some(goal));
        }
        ui.add_space(4.0);
        ui.label(RichText::new(level.to_string()).font(widgets::bold(15.0)));
    };
    ui.horizontal(|ui| {
        ui.split(buttons, |ui| {
            ui.weak("Province defence")
                .on_hover_text("A militia that costs no upkeep, is whole again for every battle, and calms unrest.");
        });
    });
    if let Some(level) = wanted {
        board.realm_command(RealmCommand::Defence(id, level));
    }
}

fn forces(ui: &mut Ui, board: &BoardContext, id: ProvinceId) {
    let view = board.view;
    let mut hosts: BTreeMap<RealmId, Vec<_>> = BTreeMap::new();
    for (realm, soldier) in view.bodies_in(id) {
        hosts.entry(realm).or_default().push(soldier);
    }
    if !hosts.is_empty() {
        ui.section("Forces");
    }
    for (realm, soldiers) in hosts.into_iter().rev() {
        let count = match view.sight(id).error() {
            Some(error @ 1..) if !view.are_friends(realm, board.realm) => {
                format!("about {}, give or take {error}%", soldiers.len())
            }
            _ => soldiers.len().to_string(),
        };
        ui.fact(&view[realm].nation, count);
        cards::unit_counts(
            ui,
            board,
            cards::by_kind(soldiers),
            parts::realm_colour(ui, realm),
        );
    }
}

fn faith(ui: &mut Ui, view: &View, id: ProvinceId) {
    ui.section("Dominion");
    match view[id].dominion {
        Some(dominion) => {
            let realm = &view[dominion.god];
            let candles = counted(dominion.candles, "candle");
            ui.fact(format!("{} of {}", realm.god.name, realm.nation), candles)
                .on_hover_text("A god’s candles bring its scales and hearten its troops. A god with none left anywhere is lost.");
        }
        None => _ = ui.caption("No god is believed in here."),
    }
    parts::scales(ui, view.scales(id));
    let (any, good) = (
        world::event_chance(view, id),
        world::good_event_chance(view, id),
    );
    ui.fact("Good events", format!("{}%", good.total))
        .on_hover_ui(|ui| {
            parts::sum(ui, "Percent of event rolls here that bring one", &any);
            parts::sum(ui, "Percent of those that are good", &good);
        });
}

fn borders(ui: &mut Ui, view: &View, id: ProvinceId) {
    let notable = view[id]
        .borders
        .iter()
        .filter(|border| border.crossing != Crossing::Open);
    for (place, border) in notable.enumerate() {
        if place == 0 {
            ui.section("Borders");
        }
        ui.fact(&view[border.to].name, border.crossing.label());
    }
}
