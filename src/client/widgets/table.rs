//! A table that sorts by any column, and draws only the rows in view.

use std::cmp::Reverse;
use std::fmt::Display;

use bevy_egui::egui::{
    Align, Button, Color32, Label, Layout, Rect, Response, RichText, Sense, Shape, Stroke,
    TextStyle, Ui, UiBuilder, Vec2, pos2, vec2,
};
use egui_extras::{TableBuilder, TableRow};

use super::{focus_ring, sans};
use crate::client::look::Look;
use crate::client::shell::report::Named;

#[derive(Clone, Copy)]
pub struct Column {
    heading: &'static str,
    /// `None` takes what the others leave.
    width: Option<f32>,
    is_numeric: bool,
}

impl Column {
    /// Text that takes the width that the other columns leave.
    pub const fn wide(heading: &'static str) -> Self {
        Self {
            heading,
            width: None,
            is_numeric: false,
        }
    }

    pub const fn text(heading: &'static str, width: f32) -> Self {
        Self {
            heading,
            width: Some(width),
            is_numeric: false,
        }
    }

    pub const fn number(heading: &'static str, width: f32) -> Self {
        Self {
            heading,
            width: Some(width),
            is_numeric: true,
        }
    }

    fn align<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        if self.is_numeric {
            let inset = |ui: &mut Ui| {
                ui.add_space(3.0);
                content(ui)
            };
            ui.with_layout(Layout::right_to_left(Align::Center), inset)
                .inner
        } else {
            content(ui)
        }
    }
}

/// What a row is sorted by in one column: text from A to Z in any case, and numbers from the highest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey {
    Text(String),
    Number(Reverse<i64>),
}

impl SortKey {
    pub fn text(text: &str) -> Self {
        Self::Text(text.trim().to_lowercase())
    }

    pub fn number(number: impl Into<i64>) -> Self {
        Self::Number(Reverse(number.into()))
    }
}

/// A click on a heading sorts by it, a second reverses that, and a third restores the rows' own order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    None,
    By(usize),
    ReversedBy(usize),
}

impl Sort {
    /// `key` is given a row and the place of a column. Rows that tie keep their order.
    pub fn apply<R>(self, rows: &mut [R], key: impl Fn(&R, usize) -> SortKey) {
        match self {
            Self::None => {}
            Self::By(column) => rows.sort_by_cached_key(|row| key(row, column)),
            Self::ReversedBy(column) => rows.sort_by_cached_key(|row| Reverse(key(row, column))),
        }
    }

    fn after_click(self, column: usize) -> Self {
        match self {
            Self::By(sorted) if sorted == column => Self::ReversedBy(column),
            Self::ReversedBy(sorted) if sorted == column => Self::None,
            _ => Self::By(column),
        }
    }
}

pub struct Table<'a> {
    columns: &'a [Column],
    row_height: f32,
    is_dense: bool,
}

impl<'a> Table<'a> {
    pub fn new(columns: &'a [Column], row_height: f32) -> Self {
        Self {
            columns,
            row_height,
            is_dense: false,
        }
    }

    /// With small type and no gaps, for a side panel.
    pub fn dense(self) -> Self {
        Self {
            is_dense: true,
            ..self
        }
    }

    /// Fills `ui` with `count` rows, which the caller has put in the order of `sort`.
    /// Tests find a heading by its place: `sort:0`.
    pub fn show(self, ui: &mut Ui, sort: &mut Sort, count: usize, mut row: impl FnMut(Row)) {
        let area = ui.available_rect_before_wrap();
        let mut own = ui.new_child(UiBuilder::new().max_rect(area));
        ui.advance_cursor_after_rect(area);
        if self.is_dense {
            own.spacing_mut().item_spacing = Vec2::ZERO;
            own.spacing_mut().interact_size.y = 22.0;
            let small = [
                (TextStyle::Body, sans(12.5)),
                (TextStyle::Button, sans(11.0)),
            ];
            own.style_mut().text_styles.extend(small);
        }
        let header_height = own.spacing().interact_size.y;
        let table = TableBuilder::new(&mut own)
            .id_salt(self.columns.len())
            .striped(true)
            .sense(Sense::CLICK)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .cell_layout(Layout::left_to_right(Align::Center));
        let table = self.columns.iter().fold(table, |table, column| {
            let size = column
                .width
                .map_or(egui_extras::Column::remainder(), egui_extras::Column::exact);
            table.column(size.clip(true))
        });
        let table = table.header(header_height, |mut header| {
            for (place, &column) in self.columns.iter().enumerate() {
                header.col(|ui| heading(ui, column, place, sort));
            }
        });
        table.body(|mut body| {
            let overlay = body.ui_mut().new_child(UiBuilder::new());
            body.rows(self.row_height, count, |cells| {
                row(Row {
                    cells,
                    columns: self.columns,
                    overlay: &overlay,
                    gaps: Vec::new(),
                })
            });
        });
    }
}

fn heading(ui: &mut Ui, column: Column, place: usize, sort: &mut Sort) {
    let is_reversed = *sort == Sort::ReversedBy(place);
    let is_sorted = is_reversed || *sort == Sort::By(place);
    let colour = if is_sorted {
        ui.palette().accent
    } else {
        ui.palette().dim
    };
    ui.spacing_mut().button_padding = Vec2::ZERO;
    let face = Button::new(
        RichText::new(column.heading)
            .text_style(TextStyle::Button)
            .color(colour),
    )
    .frame(false);
    let button = column
        .align(ui, |ui| ui.add(face))
        .named(format_args!("sort:{place}"));
    focus_ring(ui, &button);
    if is_sorted {
        arrow(ui, button.rect, column.is_numeric != is_reversed, colour);
    }
    if button.on_hover_text("Sort by this column").clicked() {
        *sort = sort.after_click(place);
        ui.request_repaint();
    }
}

/// Under a heading, where it needs no width of its own.
fn arrow(ui: &Ui, heading: Rect, is_descending: bool, colour: Color32) {
    let middle = pos2(heading.center().x, ui.max_rect().bottom() - 2.5);
    let rise = if is_descending { 2.0 } else { -2.0 };
    let corners =
        [vec2(-4.0, -rise), vec2(4.0, -rise), vec2(0.0, rise)].map(|corner| middle + corner);
    ui.painter()
        .add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
}

/// Give it a cell for each column, and then finish it.
pub struct Row<'a, 'b, 'c> {
    cells: TableRow<'a, 'b>,
    columns: &'c [Column],
    overlay: &'c Ui,
    /// The strips between its cells, where a click must count too.
    gaps: Vec<Response>,
}

impl Row<'_, '_, '_> {
    pub fn index(&self) -> usize {
        self.cells.index()
    }

    /// Before its cells.
    pub fn set_selected(&mut self, is_selected: bool) {
        self.cells.set_selected(is_selected);
    }

    pub fn cell(&mut self, content: impl FnOnce(&mut Ui)) {
        let place = self.cells.col_index();
        let column = self.columns[place];
        let (_, cell) = self.cells.col(|ui| column.align(ui, content));
        if place > 0 {
            let (edge, width) = (cell.rect.left(), self.overlay.spacing().item_spacing.x);
            let gap = Rect::from_x_y_ranges(edge - width..=edge, cell.rect.y_range());
            let id = self.overlay.id().with((self.index(), place));
            self.gaps.push(self.overlay.interact(gap, id, Sense::CLICK));
        }
    }

    pub fn text(&mut self, text: impl ToString) {
        self.cell(|ui| _ = ui.add(Label::new(text.to_string()).truncate()));
    }

    /// The whole row, which the mouse or the keyboard can click.
    pub fn finish(self, name: impl Display) -> Response {
        let row = self.cells.response().named(name);
        // Tab stops once at a row, and not at each of its cells.
        let id = self.overlay.id().with(self.index());
        let mut stop =
            self.overlay
                .interact(Rect::from_pos(row.rect.left_center()), id, Sense::click());
        stop.rect = row.rect;
        if stop.gained_focus() {
            stop.scroll_to_me(None);
        }
        focus_ring(self.overlay, &stop);
        self.gaps.into_iter().fold(row | stop, |row, gap| row | gap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clicks_on_a_heading_sort_then_reverse_then_restore() {
        let own = [("bow", 5), ("Club", 9), ("axe", 5)];
        let after_clicks = |columns: &[usize]| {
            let (sort, mut rows) = (
                columns
                    .iter()
                    .fold(Sort::None, |sort, &it| sort.after_click(it)),
                own,
            );
            sort.apply(&mut rows, |&(name, cost), column| match column {
                0 => SortKey::text(name),
                _ => SortKey::number(cost),
            });
            rows.map(|(name, _)| name)
        };
        assert_eq!(after_clicks(&[0]), ["axe", "bow", "Club"]);
        assert_eq!(after_clicks(&[0, 0]), ["Club", "bow", "axe"]);
        assert_eq!(after_clicks(&[0, 0, 0]), ["bow", "Club", "axe"]);
        assert_eq!(after_clicks(&[0, 0, 1]), ["Club", "bow", "axe"]);
        assert_eq!(after_clicks(&[1, 1]), ["bow", "axe", "Club"]);
    }
}
