//! The table of units to recruit from: filtered by nation, searched as you type, sorted by column.

use std::collections::HashSet;

use bevy_egui::egui::{Label, Response, RichText, Sense, Ui, Vec2};

use super::workbench::{Brush, Workbench};
use crate::battle::generate::unit_price;
use crate::battle::workshop::{Edit, unit_notes};
use crate::battle::{Army, Profile, Setup, Squad, Stat};
use crate::client::battle::{card, side_colour};
use crate::client::prelude::*;
use crate::client::widgets::{Column, MenuItem, Row, Sort, SortKey, Table};

const FIGURE_WIDTH: f32 = 24.0;
const WIDE_FIGURE_WIDTH: f32 = 31.0;
const LINE_HEIGHT: f32 = 36.0;
pub const MAX_SQUAD_SIZE: u32 = 5000;

#[derive(Default)]
pub struct UnitTable {
    /// `None` follows the nation of the army in hand.
    group: Option<UnitGroup>,
    search: String,

    sort: Sort,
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
    sort: Sort,
    roster: Option<String>,
    units: usize,
}

struct Line {
    brush: Brush,
    name: String,
    /// Its magic or weapons, and what tells it from others of its name.
    note: String,
    figures: [i64; 5],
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

fn columns(has_budget: bool) -> [Column; 6] {
    [
        Column::wide("Unit"),
        Column::number("HP", FIGURE_WIDTH),
        Column::number("Att", FIGURE_WIDTH),
        Column::number("Def", FIGURE_WIDTH),
        Column::number("Prt", WIDE_FIGURE_WIDTH),
        Column::number(if has_budget { "Pts" } else { "Gold" }, WIDE_FIGURE_WIDTH),
    ]
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    let setup = bench.draft.setup().clone();
    let own = bench
        .army()
        .nation
        .clone()
        .map_or(UnitGroup::All, UnitGroup::Nation);
    let group = bench.table.group.clone().unwrap_or(own);
    if let Some(chosen) = ui.drop_down("unit-group", group.label(), || {
        groups(&setup, bench.has_budget())
    }) {
        choose_group(bench, chosen);
    }
    ui.text_field(&mut bench.table.search, "Search by name or weapon")
        .named("search");
    brush_controls(ui, bench);
    let has_budget = bench.has_budget();
    bench.table.refresh(&setup, group.clone(), has_budget);
    if bench.table.lines.is_empty() {
        ui.caption("No unit matches.");
        if group != UnitGroup::All && !bench.has_budget() && ui.button("Search all units").clicked()
        {
            bench.table.group = Some(UnitGroup::All);
        }
    }
    let (mut sort, mut clicked) = (bench.table.sort, None);
    let lines = &bench.table.lines;
    Table::new(&columns(bench.has_budget()), LINE_HEIGHT)
        .dense()
        .show(ui, &mut sort, lines.len(), |row| {
            let line = &lines[row.index()];
            if unit_row(row, bench, &setup, line).clicked() {
                clicked = Some(line.brush.clone());
            }
        });
    bench.table.sort = sort;
    if clicked.is_some() {
        (bench.brush, bench.selection) = (clicked, Vec::new());
    }
}

fn groups(setup: &Setup, only_nations: bool) -> Vec<MenuItem<UnitGroup>> {
    let nations = setup.roster.nations.iter();
    let nations = nations.map(|(name, nation)| {
        MenuItem::new(UnitGroup::Nation(name.clone()), name).with_help(&nation.about)
    });
    let others = [UnitGroup::All, UnitGroup::Other]
        .into_iter()
        .filter(|_| !only_nations);
    others
        .map(|group| MenuItem::new(group.clone(), group.label()))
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
            ui.number(&mut bench.squad_size, 1..=MAX_SQUAD_SIZE)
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

fn unit_row(mut row: Row, bench: &Workbench, setup: &Setup, line: &Line) -> Response {
    let Brush { unit, is_commander } = &line.brush;
    let kind = setup.units.id(unit);
    row.set_selected(
        bench
            .brush
            .as_ref()
            .is_some_and(|brush| brush.unit == *unit),
    );
    row.cell(|ui| {
        let (face, _) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
        let (palette, painter) = (ui.palette(), ui.painter());
        if *is_commander {
            painter.rect_filled(face, 6, palette.tinted(palette.accent));
        }
        if let Some(kind) = kind {
            let colour = side_colour(&palette, bench.side);
            card::figure(setup, kind, *is_commander).paint_in(painter, face, colour);
        }
        ui.add_space(2.0);
        ui.vertical(|ui| {
            ui.add_space(2.0);
            let note = RichText::new(&line.note).size(11.0).weak();
            for text in [RichText::new(&line.name), note] {
                ui.add(Label::new(text).truncate().show_tooltip_when_elided(false));
            }
        });
    });
    for figure in line.figures {
        row.cell(|ui| _ = ui.weak(figure.to_string()));
    }
    let response = row.finish(format_args!("unit:{unit}"));
    if let Some(kind) = kind.filter(|_| bench.brush.as_ref() != Some(&line.brush)) {
        card::beside(&response, |ui| {
            let colour = side_colour(&ui.palette(), bench.side);
            let caption = line.brush.caption(setup, bench.has_budget());
            card::show(ui, setup, &Profile::of_type(setup, kind), colour, &caption);
        });
    }
    response
}

impl Brush {
    pub fn caption(&self, setup: &Setup, has_budget: bool) -> String {
        let unit = setup.units.get(&self.unit);
        let cost = unit.map(|unit| setup.roster.cost(unit)).unwrap_or_default();
        let points = unit
            .filter(|_| has_budget)
            .map(|unit| format!(" · {} points", unit_price(unit, &setup.roster)));
        let rank = if self.is_commander {
            "Commander"
        } else {
            "Troops"
        };
        format!(
            "{rank}{} · {} gold · {} resources",
            points.unwrap_or_default(),
            cost.gold,
            cost.resources
        )
    }
}

impl UnitTable {
    fn refresh(&mut self, setup: &Setup, group: UnitGroup, has_budget: bool) {
        let query = UnitQuery {
            group,
            search: self.search.trim().to_lowercase(),
            sort: self.sort,
            roster: setup.level.roster.clone(),
            units: setup.roster.units.len(),
        };
        if self.query.as_ref() == Some(&query) {
            return;
        }
        let brushes = in_group(setup, &query.group, has_budget);
        let keys: Vec<_> = brushes.iter().map(|brush| brush.unit.as_str()).collect();
        let notes = unit_notes(&setup.roster, &keys);
        let is_found = |(brush, note): &(Brush, String)| {
            let text = format!("{} {note}", brush.unit).to_lowercase();
            (query.search.split_whitespace()).all(|word| text.contains(word))
        };
        let found = brushes.into_iter().zip(notes).filter(is_found);
        self.lines = found
            .filter_map(|(brush, note)| line(setup, brush, note, has_budget))
            .collect();
        self.sort
            .apply(&mut self.lines, |line, column| match column {
                0 => SortKey::text(&line.name),
                _ => SortKey::number(line.figures[column - 1]),
            });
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

fn line(setup: &Setup, brush: Brush, note: String, has_budget: bool) -> Option<Line> {
    let profile = Profile::of_type(setup, setup.units.id(&brush.unit)?);
    let unit = &setup.units[profile.kind];
    let defence = profile.stat(Stat::Defence) + profile.parry;
    let price = match has_budget {
        true => unit_price(unit, &setup.roster),
        false => unit.gold.into(),
    };
    Some(Line {
        figures: [
            profile.max_hp().into(),
            profile.stat(Stat::Attack).into(),
            defence.into(),
            profile.body.into(),
            price,
        ],
        name: unit.name.clone(),
        note,
        brush,
    })
}
