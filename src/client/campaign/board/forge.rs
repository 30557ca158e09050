//! The items that a mage could forge, each with what it does and what it costs.

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::context::BoardContext;
use super::parts;
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::{economy, units};
use crate::campaign::state::{Actor, EconomyOrder, Order};
use crate::campaign::text::item_effects;
use crate::client::prelude::*;

pub struct Forge {
    mage: Actor,
    search: String,
}

impl Forge {
    pub fn new(mage: Actor) -> Self {
        Self {
            mage,
            search: String::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, board: &mut BoardContext) {
        let (view, id) = (board.view, self.mage.id);
        let skill = units::paths(view, id);
        ui.horizontal(|ui| {
            ui.label(&view[id].name);
            parts::paths(ui, skill);
            ui.text_field(&mut self.search, "Type a name, or what it should do");
        });
        let mut items = economy::forgeable(view, self.mage);
        items.sort_by_key(|(name, verdict)| {
            let recipe = view.rules.data.recipes.get(name);
            let is_beyond = recipe.is_none_or(|recipe| !parts::covers(skill, recipe.paths));
            (verdict.is_err(), is_beyond)
        });
        let wanted = self.search.trim().to_lowercase();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, verdict) in items {
                let effects = item_effects(&view.rules, &name).join(" ");
                if !format!("{name} {effects}").to_lowercase().contains(&wanted) {
                    continue;
                }
                let row = ui.list_row(false, |ui| self.item(ui, board, &name, &effects, &verdict));
                if row.named(format_args!("forge:{name}")).clicked() && verdict.is_ok() {
                    board.order([(id, Order::Economy(EconomyOrder::Forge(name)))]);
                    ui.close();
                }
            }
        });
    }

    fn item(
        &self,
        ui: &mut Ui,
        board: &BoardContext,
        name: &str,
        effects: &str,
        verdict: &Result<(), Refusal>,
    ) {
        let (view, palette) = (board.view, ui.palette());
        let (sign, tone) = match verdict {
            Ok(()) => (palette.accent, palette.text),
            Err(_) => (palette.dim, palette.dim),
        };
        let item = view.rules.roster.items.get(name);
        let icon = item
            .map(|item| item.icon.as_str())
            .filter(|icon| !icon.is_empty());
        Icon(icon.unwrap_or("anvil")).show(ui, 28.0, sign);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.row_from_right(|ui| {
                for (path, gems) in economy::forging_cost(view, self.mage.id, name).iter().rev() {
                    parts::amount(
                        ui,
                        parts::path_icon(*path),
                        parts::path_colour(*path),
                        gems.total,
                    )
                    .on_hover_ui(|ui| parts::sum(ui, &parts::gem_name(*path), gems));
                }
                ui.caption("Gems");
                ui.rest(|ui| ui.line(RichText::new(name).font(widgets::bold(14.0)).color(tone)));
            });
            ui.add(Label::new(RichText::new(effects).size(13.0).color(tone)).wrap());
            if let Err(refusal) = verdict {
                parts::refusal(ui, refusal);
            }
        });
    }
}
