//! All of the realm's commanders or provinces, in a table that sorts and filters.

use bevy_egui::egui::{Align, Label as Text, Layout, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder};

use super::context::BoardContext;
use super::{cards, parts, province};
use crate::campaign::rules::{lifecycle, units};
use crate::campaign::state::{CommanderId, ProvinceId, Whereabouts};
use crate::campaign::text::order_name;
use crate::client::prelude::*;
use crate::text::Label;

const ROW_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct Lists {
    page: Page,
    search: String,
    /// The column to sort by, and whether in reverse.
    order: Option<(usize, bool)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Commanders,
    Provinces,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Number(i32),
    Words(String),
}

#[derive(Clone, Copy)]
enum Subject {
    Commander(CommanderId),
    Province(ProvinceId),
}

type Row = (Subject, Vec<Entry>);

impl Page {
    /// Each column's name and width.
    fn columns(self) -> &'static [(&'static str, f32)] {
        match self {
            Self::Commanders => &[
                ("Name", 150.0),
                ("Unit", 175.0),
                ("Where", 135.0),
                ("Order", 190.0),
                ("Magic", 105.0),
                ("Troops", 70.0),
                ("Kills", 55.0),
                ("Age", 50.0),
            ],
            Self::Provinces => &[
                ("Name", 135.0),
                ("Ground", 130.0),
                ("Buildings", 160.0),
                ("People", 70.0),
                ("Income", 72.0),
                ("Unrest", 68.0),
                ("Defence", 76.0),
                ("Candles", 74.0),
                ("Sites", 54.0),
                ("Queue", 66.0),
            ],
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
                self.order = None;
            }
            ui.text_field(&mut self.search, "Type to filter");
        });
        let (mut rows, wanted) = (self.page.rows(board), self.search.trim().to_lowercase());
        let is_wanted = |entry: &Entry| matches!(entry, Entry::Words(words) if words.to_lowercase().contains(&wanted));
        rows.retain(|(_, entries)| entries.iter().any(is_wanted));
        if let Some((column, is_reversed)) = self.order {
            rows.sort_by(|one, other| one.1[column].cmp(&other.1[column]));
            if is_reversed {
                rows.reverse();
            }
        }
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
        let (columns, view, accent) = (self.page.columns(), board.view, ui.palette().accent);
        ui.spacing_mut().button_padding.x = 0.0;
        let table = TableBuilder::new(ui)
            .striped(true)
            .sense(Sense::click())
            .auto_shrink(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::exact(26.0));
        let table = columns.iter().fold(table, |table, &(_, width)| {
            table.column(Column::exact(width).clip(true))
        });
        let table = table.header(ROW_HEIGHT, |mut header| {
            header.col(|_| {});
            for (column, (name, _)) in columns.iter().enumerate() {
                let is_reversed = self
                    .order
                    .filter(|order| order.0 == column)
                    .map(|order| order.1);
                let arrow =
                    is_reversed.map_or("", |is_reversed| if is_reversed { " ↓" } else { " ↑" });
                let face = egui::Button::new(RichText::new(format!("{name}{arrow}")).color(accent));
                header.col(|ui| {
                    if ui.add(face.frame(false)).clicked() {
                        self.order = Some((column, is_reversed == Some(false)));
                    }
                });
            }
        });
        let mut clicked = None;
        table.body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut row| {
                let (subject, entries) = &rows[row.index()];
                row.col(|ui| {
                    let icon = match *subject {
                        Subject::Commander(id) => {
                            parts::unit_figure(view, &view[id].body.kind).show(
                                ui,
                                24.0,
                                board.colour,
                            );
                            return;
                        }
                        Subject::Province(id) if view[id].fort.is_some() => Icon("military-fort"),
                        Subject::Province(_) => Icon("village"),
                    };
                    icon.show(ui, 22.0, board.colour);
                });
                for entry in entries {
                    row.col(|ui| match entry {
                        Entry::Number(number) => _ = ui.label(number.to_string()),
                        Entry::Words(words) => _ = ui.add(Text::new(words).truncate()),
                    });
                }
                clicked = clicked.or(row.response().clicked().then_some(*subject));
            });
        });
        clicked
    }
}
