//! All of the realm's commanders or provinces, in a table that sorts and filters.

use bevy_egui::egui::Ui;

use super::context::BoardContext;
use super::{cards, parts, province};
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{CommanderId, ProvinceId, Whereabouts};
use crate::campaign::text::order_name;
use crate::client::prelude::*;
use crate::client::widgets::{Column, Sort, SortKey, Table};
use crate::text::Label;

const ROW_HEIGHT: f32 = 28.0;
const COMMANDER_COLUMNS: &[Column] = &[
    Column::wide("Name"),
    Column::text("Unit", 175.0),
    Column::text("Where", 135.0),
    Column::text("Order", 190.0),
    Column::text("Magic", 105.0),
    Column::number("Troops", 60.0),
    Column::number("Kills", 55.0),
    Column::number("Age", 55.0),
];
const PROVINCE_COLUMNS: &[Column] = &[
    Column::wide("Name"),
    Column::text("Ground", 130.0),
    Column::text("Buildings", 160.0),
    Column::number("People", 70.0),
    Column::number("Income", 72.0),
    Column::number("Unrest", 68.0),
    Column::number("Defence", 76.0),
    Column::number("Candles", 74.0),
    Column::number("Sites", 54.0),
    Column::number("Queue", 66.0),
];

#[derive(Default)]
pub struct Lists {
    page: Page,
    search: String,
    sort: Sort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Commanders,
    Provinces,
}

enum Entry {
    Number(i32),
    Words(String),
}

#[derive(Clone, Copy, Debug)]
enum Subject {
    Commander(CommanderId),
    Province(ProvinceId),
}

type Row = (Subject, Vec<Entry>);

impl Page {
    fn columns(self) -> &'static [Column] {
        match self {
            Self::Commanders => COMMANDER_COLUMNS,
            Self::Provinces => PROVINCE_COLUMNS,
        }
    }

    fn rows(self, board: &BoardContext) -> Vec<Row> {
        let (view, realm) = (board.view, board.realm);
        match self {
            Self::Commanders => (view.commanders().filter(|(_, one)| one.realm == realm))
                .map(|(id, _)| (Subject::Commander(id), commander(board, id)))
                .collect(),
            Self::Provinces => (view
                .province_ids()
                .filter(|&id| [view[id].owner, view[id].holder()].contains(&realm)))
            .map(|id| (Subject::Province(id), holding(board, id)))
            .collect(),
        }
    }
}

fn commander(board: &BoardContext, id: CommanderId) -> Vec<Entry> {
    let (view, commander) = (board.view, &board.view[id]);
    let (place, order) = match commander.whereabouts() {
        Whereabouts::In(at) if board.is_idle(id) => (view[at].name.clone(), "Idle".into()),
        Whereabouts::In(at) => (view[at].name.clone(), order_name(view, &commander.order)),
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
    let words = [
        commander.name.clone(),
        cards::title(view, id),
        place,
        order,
        units::paths(view, id).to_string(),
    ];
    let numbers = [
        commander.troops().count() as i32,
        commander.kills,
        commander.body.age,
    ];
    words
        .map(Entry::Words)
        .into_iter()
        .chain(numbers.map(Entry::Number))
        .collect()
}

fn holding(board: &BoardContext, id: ProvinceId) -> Vec<Entry> {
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

impl Lists {
    pub fn show(&mut self, ui: &mut Ui, board: &mut BoardContext) {
        ui.horizontal(|ui| {
            if ui.choice(
                "list",
                &mut self.page,
                [
                    (Page::Commanders, "Commanders"),
                    (Page::Provinces, "Provinces"),
                ],
            ) {
                self.sort = Sort::None;
            }
            ui.text_field(&mut self.search, "Type to filter");
        });
        let (mut rows, wanted) = (self.page.rows(board), self.search.trim().to_lowercase());
        let is_wanted = |entry: &Entry| matches!(entry, Entry::Words(words) if words.to_lowercase().contains(&wanted));
        rows.retain(|(_, entries)| entries.iter().any(is_wanted));
        self.sort
            .apply(&mut rows, |(_, entries), column| match &entries[column] {
                Entry::Number(number) => SortKey::number(*number),
                Entry::Words(words) => SortKey::text(words),
            });
        match ui
            .push_id(self.page as u8, |ui| self.table(ui, board, &rows))
            .inner
        {
            Some(Subject::Province(id)) => board.go_to_province(id),
            Some(Subject::Commander(id)) if board.view.actor(id).is_some() => board.go_to(id),
            _ => return,
        }
        ui.close();
    }

    /// Returns the row that was clicked.
    fn table(&mut self, ui: &mut Ui, board: &BoardContext, rows: &[Row]) -> Option<Subject> {
        let mut clicked = None;
        Table::new(self.page.columns(), ROW_HEIGHT).show(
            ui,
            &mut self.sort,
            rows.len(),
            |mut row| {
                let (subject, entries) = &rows[row.index()];
                for (column, entry) in entries.iter().enumerate() {
                    match entry {
                        Entry::Number(number) => row.text(number),
                        Entry::Words(name) if column == 0 => row.cell(|ui| {
                            picture(ui, board, *subject);
                            ui.line(name);
                        }),
                        Entry::Words(words) => row.text(words),
                    }
                }
                if row.finish(format_args!("row:{subject:?}")).clicked() {
                    clicked = Some(*subject);
                }
            },
        );
        clicked
    }
}

fn picture(ui: &mut Ui, board: &BoardContext, subject: Subject) {
    let (view, colour) = (board.view, board.colour);
    match subject {
        Subject::Commander(id) => {
            _ = parts::unit_figure(view, &view[id].body.kind).show(ui, 24.0, colour)
        }
        Subject::Province(id) if view[id].fort.is_some() => {
            _ = Icon("military-fort").show(ui, 24.0, colour)
        }
        Subject::Province(_) => _ = Icon("village").show(ui, 24.0, colour),
    }
}
