//! The last look before a turn ends: attacks that are likely to fail, breaches that nobody storms,
//! unspent gold and idle commanders.

use bevy_egui::egui::{self, RichText, ScrollArea, Ui, vec2};

use super::attack_odds::Odds;
use super::context::{BoardContext, Tab};
use super::sheets::Sheet;
use super::{group, parts};
use crate::campaign::rules::economy;
use crate::campaign::rules::military::{self, Attack, AttackKind, Danger, TRIAL_BATTLES};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::state::{Actor, CommanderId, MilitaryOrder, Order, ProvinceId};
use crate::client::prelude::*;
use crate::text::{counted, plural, thousands};

const WIDTH: f32 = 460.0;
/// More than a fort costs, so that a ruler who saves for one is left in peace.
const HOARD: i32 = 1000;

/// Ends the turn, by way of the dialog if there may be something to warn of.
pub fn begin(board: &mut BoardContext) {
    let is_all_well = board.idle().next().is_none()
        && attacks(board).is_empty()
        && unused_breaches(board).is_empty()
        && idle_capital(board).is_none();
    if is_all_well {
        board.end_turn();
    } else {
        board.focus.sheet = Some(Sheet::EndTurn(LastLook::default()));
    }
}

/// A besieger before each broken wall that nobody has been told to storm, or to wait at.
fn unused_breaches(board: &BoardContext) -> Vec<Actor> {
    let (view, storm) = (board.view, Order::Military(MilitaryOrder::Storm));
    let hosts = board
        .ledger
        .commanders
        .chunk_by(|one, other| one.at == other.at);
    let waiting = |host: &[Actor]| {
        let mut besiegers = host
            .iter()
            .copied()
            .filter(|actor| view.is_besieging(actor.id));
        let is_stormed = host.iter().any(|actor| view[actor.id].order == storm);
        let first = besiegers
            .find(|actor| view[actor.id].order == Order::Defend && !view[actor.id].is_sentry)?;
        (!is_stormed && storm.check(view, first).is_ok()).then_some(first)
    };
    hosts.filter_map(waiting).collect()
}

/// The capital, if it could spend some of a hoard on recruits and has none in its queue.
fn idle_capital(board: &BoardContext) -> Option<ProvinceId> {
    let (view, realm) = (board.view, &board.view[board.realm]);
    let is_idle = |&id: &ProvinceId| {
        let can_recruit =
            || (economy::recruitable(view, id).iter()).any(|(_, verdict)| verdict.is_ok());
        view[id].holder() == board.realm && view[id].recruitment.queue.is_empty() && can_recruit()
    };
    realm
        .capital
        .filter(|_| realm.gold >= HOARD)
        .filter(is_idle)
}

/// Raiders mean to avoid their fight.
fn attacks(board: &BoardContext) -> Vec<Attack> {
    let mut attacks = military::attacks(board.view, board.realm, &[]);
    attacks.retain(|attack| !matches!(attack.objective.kind, AttackKind::Raid(_)));
    attacks
}

#[derive(Default)]
pub struct LastLook {
    /// Once it has, only the ruler ends the turn, even if orders given here leave nothing to warn of.
    has_warned: bool,
}

impl LastLook {
    /// Returns whether it stays open.
    pub fn show(&mut self, context: &egui::Context, board: &mut BoardContext) -> bool {
        let (dangers, is_weighed) = dangers(context, board);
        let (breaches, idle) = (unused_breaches(board), board.idle().collect::<Vec<_>>());
        let capital = idle_capital(board);
        let is_all_well =
            dangers.is_empty() && breaches.is_empty() && idle.is_empty() && capital.is_none();
        self.has_warned |= !is_all_well;
        if is_weighed && !self.has_warned {
            board.end_turn();
            return false;
        }
        let shown = widgets::dialog(context, "End the turn?", WIDTH, |ui| {
            ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                if is_all_well && is_weighed {
                    ui.label("Every commander has an order.");
                }
                list_dangers(ui, board, &dangers);
                list_breaches(ui, board, &breaches);
                capital.inspect(|&capital| hoard(ui, board, capital));
                list_idle(ui, board, &idle);
            });
            board.focus.refused.show_briefly(ui);
            ui.add_space(10.0);
            buttons(ui, board, is_weighed, is_all_well);
        });
        shown.is_some()
    }
}

/// With whether every attack has been tried yet.
fn dangers(context: &egui::Context, board: &mut BoardContext) -> (Vec<(Attack, Danger)>, bool) {
    let (view, mut dangers, mut is_weighed) = (board.view, Vec::new(), true);
    for attack in attacks(board) {
        let outlook = match board.focus.attack_odds.of(context, view, &attack) {
            Odds::Known(outlook) => Some(outlook),
            Odds::Unknown => None,
            Odds::Pending => {
                is_weighed = false;
                continue;
            }
        };
        dangers
            .extend(military::attack_danger(view, &attack, outlook).map(|danger| (attack, danger)));
    }
    (dangers, is_weighed)
}

fn list_dangers(ui: &mut Ui, board: &mut BoardContext, dangers: &[(Attack, Danger)]) {
    if dangers.is_empty() {
        return;
    }
    let words = format!("{} may well fail.", counted(dangers.len(), "attack"));
    ui.label(RichText::new(words).color(ui.palette().bad));
    for (attack, danger) in dangers {
        warning(ui, board, attack, *danger);
    }
    ui.add_space(8.0);
}

fn list_breaches(ui: &mut Ui, board: &mut BoardContext, besiegers: &[Actor]) {
    for actor in besiegers {
        let news = format!("The wall of {} is breached", board.view[actor.at].name);
        row(
            ui,
            board,
            actor.id,
            &news,
            "Nobody has been told to storm the fort.",
        );
    }
}

fn hoard(ui: &mut Ui, board: &mut BoardContext, capital: ProvinceId) {
    let news = format!("{} recruits nothing", board.view[capital].name);
    let gold = thousands(board.view[board.realm].gold);
    let row = ui.list_row(false, |ui| {
        Icon("two-coins").show(ui, 28.0, ui.palette().accent);
        parts::two_lines(ui, news, &format!("You have {gold} gold to spend."));
    });
    if row.named("unspent-gold").clicked() {
        board.go_to_province(capital);
        board.open_tab(Tab::Recruit);
        ui.close();
    }
}

fn list_idle(ui: &mut Ui, board: &mut BoardContext, idle: &[Actor]) {
    if idle.is_empty() {
        return;
    }
    let (view, verb) = (board.view, plural(idle.len(), "is"));
    ui.row_from_right(|ui| {
        group::order_menu(ui, board, "Order them all…", idle);
        ui.rest(|ui| ui.label(format!("{} {verb} idle.", counted(idle.len(), "commander"))));
    });
    ui.caption("One that you order to defend is not listed again.");
    for actor in idle {
        let commander = &view[actor.id];
        let detail = format!("{} in {}", commander.body.kind, view[actor.at].name);
        row(ui, board, actor.id, &commander.name, &detail);
    }
}

fn buttons(ui: &mut Ui, board: &mut BoardContext, is_weighed: bool, is_all_well: bool) {
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(WIDTH, 28.0), layout, |ui| {
        let (end, hint) = match (is_weighed, is_all_well) {
            (false, _) => (ui.button("Do not wait"), "Trying your attacks…"),
            (true, true) => (ui.primary_button("End turn").named("end-turn-anyway"), ""),
            (true, false) => (
                ui.primary_button("End turn anyway")
                    .named("end-turn-anyway"),
                "Click a row to go to it.",
            ),
        };
        if end.clicked() {
            board.end_turn();
        }
        if ui.button("Go back").named("back").clicked() || end.clicked() {
            ui.close();
        }
        ui.caption(hint);
    });
}

fn warning(ui: &mut Ui, board: &mut BoardContext, attack: &Attack, danger: Danger) {
    let (view, first) = (board.view, attack.commanders[0]);
    let who = match attack.commanders.len() - 1 {
        0 => view[first].name.clone(),
        more => format!("{} and {more} more", view[first].name),
    };
    let place = &view[attack.objective.province].name;
    let deed = match attack.objective.kind {
        AttackKind::Storm => format!("{who}, storming {place}"),
        AttackKind::Assassination(_) => format!("{who}, assassinating in {place}"),
        AttackKind::Field | AttackKind::Raid(_) => format!("{who}, attacking {place}"),
    };
    let mut why = match danger {
        Danger::Hopeless { wins } => format!("Won {wins} of {TRIAL_BATTLES} trial battles"),
        Danger::Unescorted => "No troops, against defenders that you cannot see".to_owned(),
    };
    if let months @ 1.. = attack.objective.delay {
        why += &format!(" · {} from now", counted(months, "month"));
    }
    row(ui, board, first, &deed, &why);
}

fn row(ui: &mut Ui, board: &mut BoardContext, commander: CommanderId, name: &str, detail: &str) {
    let view = board.view;
    let row = ui.list_row(false, |ui| {
        parts::unit_figure(view, &view[commander].body.kind).show(ui, 28.0, board.colour);
        parts::two_lines(ui, name, detail);
    });
    if row.clicked() {
        board.go_to(commander);
        ui.close();
    }
}
