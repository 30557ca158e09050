//! The units as a grid of tiles, with a search box and filters.

use bevy_egui::egui::{
    Align2, ComboBox, DragAndDrop, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2,
};
use strum::IntoEnumIterator;

use crate::chess::{Catalogue, Class, Kind, Side, Tag, readable};
use crate::client::chess::board::paint_unit;
use crate::client::prelude::*;
use crate::text::counted;

pub const BROWSER_WIDTH: f32 = 350.0;
const TILE: Vec2 = vec2(74.0, 74.0);
const TILE_GAP: f32 = 4.0;

/// The name of a unit that is being dragged out of the browser.
pub struct DraggedUnit(pub String);

/// Which units are on offer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnitRange {
    Recruits,
    /// Tokens too.
    Everything,
}

pub struct Browser {
    stock: UnitRange,
    filter: Filter,
    /// The names that passed the filter, kept because a search reads every unit's rules.
    found: Vec<String>,
    pub chosen: Option<String>,
    /// The unit under the pointer in this frame.
    pub hovered: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    query: String,
    class: Option<Class>,
    tag: Option<Tag>,
    tier: u8,
    by_cost: bool,
}

impl Browser {
    pub fn new(stock: UnitRange, units: &Catalogue) -> Self {
        let mut browser = Self {
            stock,
            filter: Filter::default(),
            found: Vec::new(),
            chosen: None,
            hovered: None,
        };
        browser.search(units);
        browser
    }

    pub fn show(&mut self, ui: &mut Ui, units: &Catalogue, side: Side) {
        let before = self.filter.clone();
        self.filter.show(ui, self.stock);
        if self.filter != before {
            self.search(units);
        }
        if self.filter.tier != before.tier {
            let chosen = self.chosen.as_ref().and_then(|name| units.get(name));
            self.chosen = chosen.map(|kind| at_tier(units, kind, self.filter.tier).name.clone());
        }
        ui.caption(match self.found.len() {
            0 => "No unit matches.".to_owned(),
            count => counted(count, "unit"),
        });
        self.grid(ui, units, side);
    }

    fn search(&mut self, units: &Catalogue) {
        let Filter {
            query,
            class,
            tag,
            tier,
            by_cost,
        } = &self.filter;
        let families = units.kinds().iter().filter(|kind| kind.tier == 0);
        let mut kinds: Vec<_> = families
            .map(|kind| at_tier(units, kind, *tier))
            .filter(|kind| {
                self.stock == UnitRange::Everything || kind.recruitable || kind.class == Class::King
            })
            .filter(|kind| class.is_none_or(|class| kind.class == class))
            .filter(|kind| tag.is_none_or(|tag| kind.has_tag(tag)))
            .filter(|kind| query.is_empty() || kind.matches(query))
            .collect();
        let typed = query.to_lowercase().replace(' ', "");
        // A unit that is asked for by name comes before those whose rules mention it.
        kinds.sort_by_key(|kind| {
            (
                !kind
                    .name
                    .to_lowercase()
                    .replace(' ', "")
                    .starts_with(&typed),
                by_cost.then_some(kind.cost),
                &kind.name,
            )
        });
        self.found = kinds.into_iter().map(|kind| kind.name.clone()).collect();
    }

    fn grid(&mut self, ui: &mut Ui, units: &Catalogue, side: Side) {
        self.hovered = None;
        ui.spacing_mut().item_spacing = Vec2::splat(TILE_GAP);
        let per_row = ((ui.available_width() / (TILE.x + TILE_GAP)) as usize).max(1);
        ScrollArea::vertical()
            .id_salt("units")
            .auto_shrink(false)
            .show(ui, |ui| {
                for row in self.found.chunks(per_row) {
                    ui.horizontal(|ui| {
                        for kind in row.iter().filter_map(|name| units.get(name)) {
                            let is_chosen = self.chosen.as_ref() == Some(&kind.name);
                            let tile = tile(ui, kind, side, is_chosen);
                            if tile.clicked() {
                                self.chosen = (!is_chosen).then(|| kind.name.clone());
                            }
                            if tile.drag_started() {
                                DragAndDrop::set_payload(ui, DraggedUnit(kind.name.clone()));
                            }
                            if tile.hovered() || tile.has_focus() {
                                self.hovered = Some(kind.name.clone());
                            }
                        }
                    });
                }
            });
    }
}

impl Filter {
    fn show(&mut self, ui: &mut Ui, stock: UnitRange) {
        ui.text_field(&mut self.query, "Search names and rules")
            .named("search");
        let classes = [
            (None, "All"),
            (Some(Class::Minion), "Minions"),
            (Some(Class::Champion), "Champions"),
            (Some(Class::Token), "Tokens"),
        ];
        let on_offer =
            |class: Option<Class>| stock == UnitRange::Everything || class != Some(Class::Token);
        ui.choice(
            "class",
            &mut self.class,
            classes.into_iter().filter(|&(class, _)| on_offer(class)),
        );
        ui.choice("tier", &mut self.tier, (0..).zip(TIER_NAMES));
        ui.horizontal(|ui| {
            let name =
                |tag: Option<Tag>| tag.map_or("Any ability".to_owned(), |tag| tag.to_string());
            ComboBox::from_id_salt("ability")
                .width(170.0)
                .selected_text(name(self.tag))
                .show_ui(ui, |ui| {
                    for tag in [None].into_iter().chain(Tag::iter().map(Some)) {
                        ui.selectable_value(&mut self.tag, tag, name(tag));
                    }
                });
            ui.checkbox(&mut self.by_cost, "Cheapest first");
        });
    }
}

pub const TIER_NAMES: [&str; 4] = ["Base", "+", "++", "+++"];

/// The same unit at another tier, or at its highest if it has no such tier.
pub fn at_tier<'a>(units: &'a Catalogue, kind: &'a Kind, tier: u8) -> &'a Kind {
    let tiers = units.tiers(&kind.family);
    tiers
        .get(usize::from(tier))
        .or(tiers.last())
        .unwrap_or(kind)
}

fn tile(ui: &mut Ui, kind: &Kind, side: Side, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::click_and_drag());
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let response = response.named(format_args!("unit:{}", kind.family));
    let (painter, palette) = (ui.painter(), ui.palette());
    let ground = match (is_chosen, response.hovered()) {
        (true, _) => palette.tinted(palette.accent),
        (false, true) => palette.line,
        (false, false) => palette.raised,
    };
    painter.rect_filled(rect, 6, ground);
    if is_chosen {
        painter.rect_stroke(rect, 6, (1.5, palette.accent), egui::StrokeKind::Inside);
    }
    paint_unit(
        painter,
        Rect::from_center_size(rect.center() - vec2(0.0, 7.0), Vec2::splat(54.0)),
        kind,
        side,
    );
    painter.text(
        rect.right_top() + vec2(-4.0, 2.0),
        Align2::RIGHT_TOP,
        kind.cost,
        widgets::bold(12.0),
        palette.accent,
    );
    let name = readable(&kind.family);
    let font = widgets::sans(if name.len() > 11 { 9.5 } else { 11.0 });
    let foot = rect.center_bottom() - vec2(0.0, 9.0);
    ui.painter_at(rect)
        .text(foot, Align2::CENTER_CENTER, name, font, palette.text);
    widgets::focus_ring(ui, &response);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
