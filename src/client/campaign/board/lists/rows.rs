//! What the lists say of each commander and province.

use crate::battle::magic::Paths;
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{CommanderId, ProvinceId, Whereabouts};
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::{cards, province};
use crate::client::widgets::Column;
use crate::text::Label;

pub const COMMANDER_COLUMNS: &[Column] = &[
    Column::wide("Name"),
    Column::text("Unit", 180.0),
    Column::text("Where", 140.0),
    Column::text("Order", 265.0),
    Column::text("Magic", 130.0),
    Column::number("Troops", 56.0),
    Column::number("Kills", 44.0),
    Column::number("Age", 44.0),
];
pub const PROVINCE_COLUMNS: &[Column] = &[
    Column::wide("Name"),
    Column::text("Ground", 150.0),
    Column::text("Buildings", 170.0),
    Column::text("Rally point", 125.0),
    Column::number("People", 58.0),
    Column::number("Income", 58.0),
    Column::number("Unrest", 54.0),
    Column::number("Defence", 62.0),
    Column::number("Candles", 60.0),
    Column::number("Sites", 42.0),
    Column::number("Queue", 52.0),
];

pub enum Entry {
    Number(i32),
    Words(String),
    /// The order of a commander who waits for one, which stands out.
    Idle(String),
    Paths(Paths),
}

pub fn commander(board: &BoardContext, id: CommanderId) -> Vec<Entry> {
    let (view, commander) = (board.view, &board.view[id]);
    let (place, order) = match commander.whereabouts() {
        Whereabouts::In(at) => (view[at].name.clone(), board.doing(id)),
        Whereabouts::Asleep => ("Asleep".into(), String::new()),
        Whereabouts::Banished(plane) => (
            plane.label(),
            format!(
                "Escapes {}% of months",
                lifecycle::escape_chance(view, id).total
            ),
        ),
        Whereabouts::Dead => ("Dead".into(), String::new()),
    };
    let title = match commander.whereabouts() {
        Whereabouts::Dead => commander.body.kind.to_string(),
        _ => cards::title(view, id),
    };
    let words = [commander.name.clone(), title, place];
    let order = match view.actor(id).is_some() && board.is_idle(id) {
        true => Entry::Idle(order),
        false => Entry::Words(order),
    };
    let numbers = [
        commander.troops().count() as i32,
        commander.kills,
        commander.body.age,
    ];
    words
        .map(Entry::Words)
        .into_iter()
        .chain([order, Entry::Paths(units::paths(view, id))])
        .chain(numbers.map(Entry::Number))
        .collect()
}

pub fn holding(board: &BoardContext, id: ProvinceId) -> Vec<Entry> {
    let (view, province) = (board.view, &board.view[id]);
    let buildings = [
        (
            province.fort.is_some(),
            if view.is_besieged(id) {
                "siege"
            } else {
                "fort"
            },
        ),
        (province.temple, "temple"),
        (province.laboratory, "lab"),
        (province.throne.is_some(), "throne"),
    ];
    let buildings: Vec<_> = buildings
        .iter()
        .filter(|(stands, _)| *stands)
        .map(|(_, name)| *name)
        .collect();
    let words = [
        province.name.clone(),
        province::ground(view, id),
        buildings.join(", "),
        province
            .recruitment
            .rally
            .map_or_else(String::new, |rally| view[rally.to].name.clone()),
    ];
    let numbers = [
        province.population,
        board.ledger.incomes()[usize::from(id.0)].total,
        province.unrest,
        province.defence,
        view.candles_for(id, board.realm),
        province.sites.iter().filter(|site| site.found).count() as i32,
        province.recruitment.queue.len() as i32,
    ];
    words
        .map(Entry::Words)
        .into_iter()
        .chain(numbers.map(Entry::Number))
        .collect()
}
