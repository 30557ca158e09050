//! The table of units to recruit from: filtered by nation, searched as you type, sorted by column.

use std::cmp::Reverse;
use std::collections::HashSet;

use bevy_egui::egui::{Align2, Rect, Response, ScrollArea, Sense, Ui, vec2};

use super::controls::{self, Choice};
use super::workbench::{Brush, Workbench};
use crate::battle::workshop::Edit;
use crate::battle::{Army, Profile, Setup, Squad, Stat};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;

const FIGURES: [&str; 5] = ["HP", "Att", "Def", "Prot", "Gold"];
const FIGURE_WIDTH: f32 = 29.0;
const LINE_HEIGHT: f32 = 30.0;
pub const MAX_SQUAD_SIZE: u32 = 5000;

#[derive(Default)]
pub struct UnitTable {
    /// `None` follows the nation of the army in hand.
    group: Option<UnitGroup>,
    search: String,
    /// The column of figures to sort by, or the names, and whether in reverse.
    order: Option<(Option<usize>, bool)>,
    lines: Vec<Line>,
    /// What `lines` were made from.
    query: Option<UnitQuery>,
}

#[derive(Clone, Debug, PartialEq)]
enum UnitGroup {
    All,
    Nation(String),
    /// Summons, independents and all else that belongs to no nation.
    Other,
}

#[derive(PartialEq)]
struct UnitQuery {
    group: UnitGroup,
    search: String,
    order: Option<(Option<usize>, bool)>,
    roster: Option<String>,
    units: usize,
}

struct Line {
    brush: Brush,
    figures: [i32; 5],
}

impl UnitGroup {
    fn label(&self) -> &str {
        match self {
            Self::All => "All units",
            Self::Nation(name) => name,
            Self::Other => "Units of no nation",
        }
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let setup = bench.draft.setup().clone();
    let own = bench
        .army()
        .nation
        .clone()
        .map_or(UnitGroup::All, UnitGroup::Nation);
    let group = bench.table.group.clone().unwrap_or(own);
    if let Some(chosen) = controls::drop_down(ui, "Shelf", group.label(), || {
        groups(&setup, bench.has_budget())
    }) {
        choose_group(bench, chosen);
    }
    ui.text_field(&mut bench.table.search, "Search units")
        .named("search");
    brush_controls(ui, bench);
    let has_budget = bench.has_budget();
    bench.table.refresh(&setup, group.clone(), has_budget);
    header(ui, &mut bench.table);
    if bench.table.lines.is_empty() {
        ui.caption("No unit matches.");
        if group != UnitGroup::All && !bench.has_budget() && ui.button("Search all units").clicked()
        {
            bench.table.group = Some(UnitGroup::All);
        }
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false);
    area.show_rows(ui, LINE_HEIGHT, bench.table.lines.len(), |ui, visible| {
        for index in visible {
            let response = unit_line(ui, bench, &setup, &bench.table.lines[index]);
            if response.clicked() {
                (bench.brush, bench.selected) =
                    (Some(bench.table.lines[index].brush.clone()), None);
            }
        }
    });
}

fn groups(setup: &Setup, only_nations: bool) -> Vec<Choice<UnitGroup>> {
    let nations = setup.roster.nations.iter();
    let nations = nations.map(|(name, nation)| {
        Choice::new(UnitGroup::Nation(name.clone()), name).with_help(&nation.about)
    });
    let others = [UnitGroup::All, UnitGroup::Other]
        .into_iter()
        .filter(|_| !only_nations);
    others
        .map(|group| Choice::new(group.clone(), group.label()))
        .chain(nations)
        .collect()
}

/// An army with no units yet takes the nation that its player turns to, and so does a duellist's.
fn choose_group(bench: &mut Workbench, group: UnitGroup) {
    let is_empty = bench.draft.level().parties(bench.side).next().is_none();
    bench.table.group = match group {
        UnitGroup::Nation(nation) if is_empty || bench.has_budget() => {
            let army = Army {
                nation: Some(nation),
                ..bench.army().clone()
            };
            bench.apply(Edit::SetArmy(bench.side, army));
            None
        }
        other => Some(other),
    };
    bench.brush = None;
}

pub fn brush_controls(ui: &mut Ui, bench: &mut Workbench) {
    let (has_budget, count) = (bench.has_budget(), bench.squad_size);
    ui.horizontal(|ui| {
        ui.set_min_height(28.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        let Some(brush) = &mut bench.brush else {
            ui.caption("Pick a unit, then click or drag on the field.");
            return;
        };
        if !has_budget {
            ui.choice(
                "commander",
                &mut brush.is_commander,
                [(false, "Squad"), (true, "Leader")],
            );
        }
        if !brush.is_commander {
            controls::number(ui, "Squad size", &mut bench.squad_size, 1..=MAX_SQUAD_SIZE)
                .on_hover_text("How many one click puts down");
        }
        if ui
            .button("Add")
            .on_hover_text("Add it, and let the game find it a place")
            .clicked()
        {
            bench.recruit(
                bench.side,
                Squad {
                    count,
                    ..Squad::default()
                },
            );
        }
    });
}

/// Where the column of the names, or one of the figures, lies in a line.
fn cell(line: Rect, figure: Option<usize>) -> Rect {
    let edge = |figure: usize| line.right() - 10.0 - FIGURE_WIDTH * (FIGURES.len() - figure) as f32;
    match figure {
        Some(figure) => line.with_min_x(edge(figure)).with_max_x(edge(figure + 1)),
        None => line.with_max_x(edge(0)),
    }
}

fn header(ui: &mut Ui, table: &mut UnitTable) {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    let figures = FIGURES
        .into_iter()
        .enumerate()
        .map(|(index, name)| (Some(index), name));
    for (column, name) in std::iter::once((None, "Unit")).chain(figures) {
        let rect = cell(line, column);
        let response = ui.interact(rect, ui.id().with(name), Sense::click());
        let sorted = table
            .order
            .filter(|&(by, _)| by == column)
            .map(|(_, reversed)| reversed);
        let palette = ui.palette();
        let colour = if sorted.is_some() || response.hovered() {
            palette.accent
        } else {
            palette.dim
        };
        let (at, align) = match column {
            Some(_) => (rect.right_center(), Align2::RIGHT_CENTER),
            None => (rect.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER),
        };
        ui.painter()
            .text(at, align, name, widgets::sans(11.0), colour);
        widgets::focus_ring(ui, &response);
        if response.on_hover_text("Sort by this column").clicked() {
            table.order = match sorted {
                None => Some((column, false)),
                Some(false) => Some((column, true)),
                Some(true) => None,
            };
        }
    }
}

fn unit_line(ui: &mut Ui, bench: &Workbench, setup: &Setup, line: &Line) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::click());
    let (palette, painter, Brush { unit, is_commander }) =
        (ui.palette(), ui.painter(), &line.brush);
    let response = response.named(format_args!("unit:{unit}"));
    let colour = side_colour(&palette, bench.side);
    if bench
        .brush
        .as_ref()
        .is_some_and(|brush| brush.unit == *unit)
    {
        painter.rect_filled(rect, 6, palette.tinted(palette.accent));
    } else if response.hovered() {
        painter.rect_filled(rect, 6, palette.raised);
    }
    let face = Rect::from_center_size(rect.left_center() + vec2(14.0, 0.0), vec2(28.0, 28.0));
    if *is_commander {
        painter.rect_filled(face, 6, palette.tinted(palette.accent));
    }
    if let Some(kind) = setup.units.id(unit) {
        card::figure(setup, kind, *is_commander).paint_in(painter, face, colour);
    }
    let mut name =
        egui::text::LayoutJob::simple_singleline(unit.clone(), widgets::sans(12.5), palette.text);
    name.wrap = egui::text::TextWrapping::truncate_at_width(cell(rect, None).width() - 24.0);
    let name = painter.layout_job(name);
    painter.galley(
        rect.left_center() + vec2(30.0, -name.size().y / 2.0),
        name,
        palette.text,
    );
    for (column, figure) in line.figures.into_iter().enumerate() {
        let at = cell(rect, Some(column)).right_center();
        painter.text(
            at,
            Align2::RIGHT_CENTER,
            figure,
            widgets::sans(12.0),
            palette.dim,
        );
    }
    widgets::focus_ring(ui, &response);
    let Some(kind) = setup
        .units
        .id(unit)
        .filter(|_| bench.brush.as_ref() != Some(&line.brush))
    else {
        return response;
    };
    response.on_hover_ui(|ui| {
        ui.set_width(290.0);
        card::show(
            ui,
            setup,
            &Profile::of_type(setup, kind),
            colour,
            &line.brush.caption(setup),
        );
    })
}

impl Brush {
    pub fn caption(&self, setup: &Setup) -> String {
        let cost = setup
            .units
            .get(&self.unit)
            .map(|unit| setup.roster.cost(unit))
            .unwrap_or_default();
        let rank = if self.is_commander {
            "Commander"
        } else {
            "Troops"
        };
        format!("{rank} · {} gold · {} resources", cost.gold, cost.resources)
    }
}

impl UnitTable {
    fn refresh(&mut self, setup: &Setup, group: UnitGroup, has_budget: bool) {
        let query = UnitQuery {
            group,
            search: self.search.trim().to_lowercase(),
            order: self.order,
            roster: setup.level.roster.clone(),
            units: setup.roster.units.len(),
        };
        if self.query.as_ref() == Some(&query) {
            return;
        }
        let mut brushes = in_group(setup, &query.group, has_budget);
        brushes.retain(|brush| brush.unit.to_lowercase().contains(&query.search));
        self.lines = brushes
            .into_iter()
            .filter_map(|brush| line(setup, brush))
            .collect();
        match self.order {
            Some((Some(column), _)) => self.lines.sort_by_key(|line| Reverse(line.figures[column])),
            Some((None, _)) => self.lines.sort_by(|a, b| a.brush.unit.cmp(&b.brush.unit)),
            None => {}
        }
        if matches!(self.order, Some((_, true))) {
            self.lines.reverse();
        }
        self.query = Some(query);
    }
}

fn in_group(setup: &Setup, group: &UnitGroup, has_budget: bool) -> Vec<Brush> {
    let roster = &setup.roster;
    let brush = |unit: &String, is_commander| Brush {
        unit: unit.clone(),
        is_commander,
    };
    if let UnitGroup::Nation(name) = group {
        let nation = roster.nations.get(name).into_iter();
        let ranks = nation.flat_map(|nation| {
            let recruits = [(&nation.troops, false), (&nation.commanders, true)];
            // A budget buys neither heroes nor gods.
            let others = [(&nation.heroes, true), (&nation.gods, true)];
            (recruits.into_iter()).chain(others.into_iter().filter(|_| !has_budget))
        });
        return ranks
            .flat_map(|(units, rank)| units.iter().map(move |unit| brush(unit, rank)))
            .collect();
    }
    let troops: HashSet<_> = roster
        .nations
        .values()
        .flat_map(|nation| &nation.troops)
        .collect();
    let leaders: HashSet<_> = roster
        .nations
        .values()
        .flat_map(|nation| [&nation.commanders, &nation.heroes, &nation.gods])
        .flatten()
        .collect();
    let units = roster.units.iter();
    units
        .filter(|(key, _)| {
            *group == UnitGroup::All || !(troops.contains(key) || leaders.contains(key))
        })
        .map(|(key, unit)| {
            brush(
                key,
                !troops.contains(key) && (leaders.contains(key) || unit.may_have_magic()),
            )
        })
        .collect()
}

fn line(setup: &Setup, brush: Brush) -> Option<Line> {
    let profile = Profile::of_type(setup, setup.units.id(&brush.unit)?);
    let unit = &setup.units[profile.kind];
    let defence = profile.stat(Stat::Defence) + profile.parry;
    Some(Line {
        figures: [
            profile.max_hp(),
            profile.stat(Stat::Attack),
            defence,
            profile.body,
            unit.gold,
        ],
        brush,
    })
}
