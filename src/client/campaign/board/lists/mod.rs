//! All of the realm's commanders or provinces, in a table that sorts, filters and takes orders.

mod rows;
mod ticked;

use std::collections::BTreeSet;

use bevy_egui::egui::{RichText, Ui, UiBuilder};
use strum::{IntoStaticStr, VariantArray};

use super::context::BoardContext;
use super::group::Refused;
use super::{parts, sheets};
use crate::campaign::rules::units;
use crate::campaign::state::{CommanderId, ProvinceId, Whereabouts};
use crate::campaign::text::levels;
use crate::client::prelude::*;
use crate::client::widgets::{Column, Sort, SortKey, Table};
use crate::text::{Label, thousands};
use rows::Entry;

const ROW_HEIGHT: f32 = 28.0;
/// More paths than this fit in their column only as letters.
const MAX_PATH_SIGNS: usize = 5;
const FOOT_HEIGHT: f32 = 42.0;
/// What the foot grows by to say who was refused.
const NOTICE_HEIGHT: f32 = 80.0;

#[derive(Default)]
pub struct Lists {
    page: Page,
    filter: Filter,
    search: String,
    sort: Sort,
    /// Only those that the filters let through are commanded.
    ticked: BTreeSet<Subject>,
    /// Where a Shift-click's run of ticks starts.
    anchor: Option<Subject>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    Commanders,
    Provinces,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr, VariantArray)]
enum Filter {
    #[default]
    All,
    Idle,
    Mages,
    Priests,
    WithTroops,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Commander(CommanderId),
    Province(ProvinceId),
}

type Row = (Subject, Vec<Entry>);

impl Page {
    fn columns(self) -> &'static [Column] {
        match self {
            Self::Commanders => rows::COMMANDER_COLUMNS,
            Self::Provinces => rows::PROVINCE_COLUMNS,
        }
    }
}

impl Filter {
    fn admits(self, board: &BoardContext, id: CommanderId) -> bool {
        let view = board.view;
        match self {
            Self::All => true,
            Self::Idle => view.actor(id).is_some() && board.is_idle(id),
            Self::Mages => units::is_a_mage(view, id),
            Self::Priests => units::priest_level(view, id) > 0,
            Self::WithTroops => view[id].troops().next().is_some(),
        }
    }
}

impl Subject {
    /// The dead, the sleeping and the banished take no orders.
    fn can_be_ticked(self, board: &BoardContext) -> bool {
        match self {
            Self::Commander(id) => board.view.actor(id).is_some(),
            Self::Province(_) => true,
        }
    }
}

impl Lists {
    pub fn ticking(commanders: &[CommanderId]) -> Self {
        Self {
            ticked: commanders.iter().copied().map(Subject::Commander).collect(),
            ..Self::default()
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell, board: &mut BoardContext) {
        ui.horizontal(|ui| self.filters(ui, board));
        let rows = self.rows(board);
        let shown = rows.iter().map(|&(subject, _)| subject);
        let shown: Vec<_> = shown
            .filter(|subject| subject.can_be_ticked(board))
            .collect();
        let notice = if board.focus.refused.is_empty() {
            0.0
        } else {
            NOTICE_HEIGHT
        };
        let [mut body, mut foot] = sheets::over_foot(ui, FOOT_HEIGHT + notice);
        let clicked = body.push_id(self.page as u8, |ui| self.table(ui, board, &rows));
        match clicked.inner {
            Some(Click::Tick(subject)) => {
                self.tick(subject, &shown, ui.input(|input| input.modifiers.shift))
            }
            Some(Click::Open(Subject::Province(id))) => {
                board.go_to_province(id);
                ui.close();
            }
            Some(Click::Open(Subject::Commander(id))) => {
                board.go_to(id);
                ui.close();
            }
            None => {}
        }
        // The notice goes above the buttons, so that they stay under the pointer.
        let row = foot.max_rect().with_min_y(foot.max_rect().top() + notice);
        board.focus.refused.show_briefly(&mut foot);
        let mut row = foot.new_child(UiBuilder::new().max_rect(row).id_salt("commands"));
        row.horizontal(|ui| self.commands(ui, shell, board, &shown));
    }

    fn filters(&mut self, ui: &mut Ui, board: &mut BoardContext) {
        let pages = [
            (Page::Commanders, "Commanders"),
            (Page::Provinces, "Provinces"),
        ];
        if ui.choice("list", &mut self.page, pages) {
            (self.sort, board.focus.refused) = (Sort::None, Refused::default());
        }
        if self.page == Page::Commanders {
            ui.separator();
            let filters = Filter::VARIANTS
                .iter()
                .map(|&filter| (filter, filter.label()));
            ui.choice("filter", &mut self.filter, filters);
        }
        ui.text_field(&mut self.search, "Type to filter");
    }

    fn rows(&self, board: &BoardContext) -> Vec<Row> {
        let (view, realm) = (board.view, board.realm);
        let mut rows: Vec<Row> = match self.page {
            Page::Commanders => (view.commanders())
                .filter(|&(id, one)| one.realm == realm && self.filter.admits(board, id))
                .map(|(id, _)| (Subject::Commander(id), rows::commander(board, id)))
                .collect(),
            Page::Provinces => (view.province_ids())
                .filter(|&id| [view[id].owner, view[id].holder()].contains(&realm))
                .map(|id| (Subject::Province(id), rows::holding(board, id)))
                .collect(),
        };
        let wanted = self.search.trim().to_lowercase();
        let is_wanted = |entry: &Entry| match entry {
            Entry::Words(words) | Entry::Idle(words) => words.to_lowercase().contains(&wanted),
            Entry::Paths(paths) => format!("{paths} {}", levels(*paths))
                .to_lowercase()
                .contains(&wanted),
            Entry::Number(_) => false,
        };
        rows.retain(|(_, entries)| entries.iter().any(is_wanted));
        self.sort
            .apply(&mut rows, |(_, entries), column| match &entries[column] {
                Entry::Number(number) => SortKey::number(*number),
                Entry::Words(words) | Entry::Idle(words) => SortKey::text(words),
                Entry::Paths(paths) => SortKey::text(&paths.to_string()),
            });
        rows.sort_by_key(|&(subject, _)| {
            matches!(subject, Subject::Commander(id) if view[id].whereabouts() == Whereabouts::Dead)
        });
        rows
    }

    fn tick(&mut self, subject: Subject, shown: &[Subject], is_a_run: bool) {
        let place = |wanted| shown.iter().position(|&one| one == wanted);
        let run = self
            .anchor
            .filter(|_| is_a_run)
            .and_then(place)
            .zip(place(subject));
        if let Some((from, to)) = run {
            self.ticked.extend(&shown[from.min(to)..=from.max(to)]);
        } else if !self.ticked.remove(&subject) {
            self.ticked.insert(subject);
        }
        self.anchor = Some(subject);
    }

    fn commands(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        board: &mut BoardContext,
        shown: &[Subject],
    ) {
        let ticked: Vec<_> = shown
            .iter()
            .copied()
            .filter(|one| self.ticked.contains(one))
            .collect();
        let mut are_all = !ticked.is_empty() && ticked.len() == shown.len();
        let label = format!("{} of {} selected", ticked.len(), shown.len());
        if ui.checkbox(&mut are_all, label).named("tick-all").changed() {
            self.ticked = shown.iter().copied().filter(|_| are_all).collect();
        }
        ui.separator();
        if ticked.is_empty() {
            ui.caption("Tick rows, or this box for all of them, to command them together. A click on a row goes there.");
        } else {
            ticked::commands(ui, shell, board, &ticked);
        }
    }

    fn table(&mut self, ui: &mut Ui, board: &BoardContext, rows: &[Row]) -> Option<Click> {
        let (mut click, held) = (None, ui.input(|input| input.modifiers));
        let table = Table::new(self.page.columns(), ROW_HEIGHT);
        table.show(ui, &mut self.sort, rows.len(), |mut row| {
            let &(subject, ref entries) = &rows[row.index()];
            let (is_open, mut is_ticked) =
                (subject.can_be_ticked(board), self.ticked.contains(&subject));
            let mut is_box_clicked = false;
            row.set_selected(is_ticked);
            for (column, entry) in entries.iter().enumerate() {
                match entry {
                    Entry::Number(number) => row.text(thousands(*number)),
                    Entry::Words(name) if column == 0 => row.cell(|ui| {
                        let tick =
                            ui.add_enabled(is_open, egui::Checkbox::without_text(&mut is_ticked));
                        is_box_clicked = tick.named(format_args!("tick:{subject:?}")).clicked();
                        picture(ui, board, subject);
                        ui.line(name);
                    }),
                    Entry::Words(words) => row.text(words),
                    Entry::Idle(words) => row.cell(|ui| {
                        let accent = ui.palette().accent;
                        ui.line(RichText::new(words).color(accent));
                    }),
                    Entry::Paths(paths) => row.cell(|ui| {
                        ui.spacing_mut().item_spacing.x = 2.0;
                        match paths.iter().count() {
                            ..=MAX_PATH_SIGNS => parts::paths(ui, *paths),
                            _ => _ = ui.line(paths.to_string()).on_hover_text(levels(*paths)),
                        }
                    }),
                }
            }
            let is_clicked = row.finish(format_args!("row:{subject:?}")).clicked() && is_open;
            if is_box_clicked || (is_clicked && (held.command || held.shift)) {
                click = Some(Click::Tick(subject));
            } else if is_clicked {
                click = Some(Click::Open(subject));
            }
        });
        click
    }
}

enum Click {
    Tick(Subject),
    Open(Subject),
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
