//! The spell book: a realm's mages, every ritual with what each lacks for it, and the five globals.
//!
//! It reads only a ruler's view, and hands back a [`SpellBookAction`] for the board to act on.

mod index;
mod mages;
mod page;
mod slots;

use bevy_egui::egui::{Align, Layout, Ui, vec2};

use super::board::parts;
use crate::campaign::fog::View;
use crate::campaign::state::{Casting, CommanderId, Order, ProvinceId, RealmId};
use crate::client::prelude::*;
use index::Index;
use mages::Mages;
use page::Page;

const MAGES_WIDTH: f32 = 224.0;
const INDEX_WIDTH: f32 = 400.0;

#[derive(Default)]
pub struct SpellBook {
    /// The mage for whom it was opened, and then the one who is chosen.
    mage: Option<CommanderId>,
    /// Worked out once for each opening, since no order can be given behind it.
    roster: Option<Mages>,
    index: Index,
    page: Page,
}

pub enum SpellBookAction {
    Close,
    Cast(CommanderId, Casting),
    /// To choose one of these targets on the map.
    Aim(CommanderId, Casting, Vec<ProvinceId>),
}

impl SpellBook {
    pub fn open(&mut self, mage: Option<CommanderId>) {
        (self.mage, self.roster) = (mage, None);
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        view: &View,
        realm: RealmId,
    ) -> Option<SpellBookAction> {
        let roster = self.roster.take().unwrap_or_else(|| {
            let roster = Mages::of(view, realm);
            self.take_up(view, roster.first_choice(self.mage));
            roster
        });
        let window = context.content_rect().size();
        let size = vec2((window.x - 90.0).min(1280.0), (window.y - 200.0).min(760.0));
        let action = widgets::dialog(context, "Rituals", size.x, |ui| {
            parts::close_button(ui);
            if let Some(global) = slots::show(ui, view, realm) {
                self.page.turn_to(Casting::of(global));
            }
            ui.add_space(6.0);
            ui.horizontal_top(|ui| self.columns(ui, view, &roster, size.y))
                .inner
        });
        self.roster = Some(roster);
        action.unwrap_or(Some(SpellBookAction::Close))
    }

    fn columns(
        &mut self,
        ui: &mut Ui,
        view: &View,
        roster: &Mages,
        height: f32,
    ) -> Option<SpellBookAction> {
        if let Some(mage) = column(ui, MAGES_WIDTH, height, |ui| {
            roster.show(ui, view, self.mage)
        }) {
            self.take_up(view, Some(mage));
        }
        let entry = roster.entry(self.mage);
        let open_at = self.page.ritual().to_owned();
        let chosen = column(ui, INDEX_WIDTH, height, |ui| {
            self.index.show(ui, view, entry, &open_at)
        });
        if let Some(name) = chosen {
            self.page.turn_to(Casting::of(name));
        }
        column(ui, ui.available_width(), height, |ui| {
            self.page.show(ui, view, roster, entry)
        })
    }

    /// The book falls open at the ritual that a mage has been told to cast, if there is one.
    fn take_up(&mut self, view: &View, mage: Option<CommanderId>) {
        self.mage = mage;
        match mage
            .and_then(|id| view.commander(id))
            .map(|mage| &mage.order)
        {
            Some(Order::Ritual(casting)) => self.page.turn_to(casting.clone()),
            _ => self.page.turn_to(Casting::of(self.page.ritual())),
        }
    }
}

fn column<R>(ui: &mut Ui, width: f32, height: f32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width, height);
    let shown = ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(size);
        ui.set_max_size(size);
        content(ui)
    });
    shown.inner
}
