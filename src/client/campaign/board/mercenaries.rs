//! The bands that take bids this month.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::cards;
use super::context::BoardContext;
use crate::campaign::content::UnitName;
use crate::campaign::rules::economy::{self, Offer, RealmCommand};
use crate::campaign::state::{Bid, ProvinceId};
use crate::client::prelude::*;

const RAISE: i32 = 25;

pub fn show(ui: &mut Ui, board: &mut BoardContext) {
    let offers = economy::bands_for_hire(board.view);
    ui.caption("Bids are sealed, and the highest wins. Your gold is set aside now, and comes back if you lose.");
    if offers.is_empty() {
        ui.label("No band is for hire this month.");
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for offer in offers {
            widgets::inset(ui)
                .fill(ui.palette().background)
                .show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    band(ui, board, offer);
                    bidding(ui, board, offer);
                });
        }
    });
}

fn band(ui: &mut Ui, board: &BoardContext, offer: Offer) {
    ui.label(RichText::new(offer.name).font(widgets::serif(20.0)));
    ui.caption(&offer.band.about);
    let troops = offer
        .band
        .troops
        .iter()
        .map(|(name, count)| (name, usize::from(*count)));
    let members = [(&offer.band.leader, 1)].into_iter().chain(troops);
    let members: Vec<_> = members
        .map(|(name, count)| (UnitName::from(name.as_str()), count))
        .collect();
    cards::unit_counts(
        ui,
        board,
        members.iter().map(|(kind, count)| (kind, *count)),
        ui.palette().text,
    );
    if let Some(employer) = offer.employer {
        ui.caption(format!(
            "They serve {}, whose bid counts double.",
            board.view[employer].nation
        ));
    }
}

/// The chosen province, the capital or any other, as long as it is held and not besieged.
fn meeting_place(board: &BoardContext) -> Option<ProvinceId> {
    let view = board.view;
    let likeliest = [board.focus.province, view[board.realm].capital];
    let mut places = likeliest.into_iter().flatten().chain(view.province_ids());
    places.find(|&id| view[id].holder() == board.realm && !view.is_besieged(id))
}

fn bidding(ui: &mut Ui, board: &mut BoardContext, offer: Offer) {
    let (view, realm) = (board.view, &board.view[board.realm]);
    let before = realm.bids.get(offer.name).copied();
    let mut bid = before;
    ui.horizontal(|ui| match before {
        None => {
            let Some(at) = meeting_place(board) else {
                ui.caption("You hold no province that they could come to.");
                return;
            };
            let gold = offer.least;
            if ui
                .button(format!("Bid {gold} gold"))
                .named(format_args!("bid:{}", offer.name))
                .clicked()
            {
                bid = Some(Bid { gold, at });
            }
            ui.caption(format!(
                "They would come to {}. Select another province of yours to change that.",
                view[at].name
            ));
        }
        Some(Bid { gold, at }) => {
            ui.colored_label(
                ui.palette().accent,
                format!("You bid {gold} gold, to meet them in {}.", view[at].name),
            );
            for (sign, gold) in [("−", gold - RAISE), ("+", gold + RAISE)] {
                if ui
                    .row_button(&format!("{sign}{RAISE}"), gold >= offer.least)
                    .named(format_args!("change-bid:{sign}"))
                    .clicked()
                {
                    bid = Some(Bid { gold, at });
                }
            }
            if ui
                .row_button("Withdraw", true)
                .named("withdraw-bid")
                .clicked()
            {
                bid = None;
            }
        }
    });
    if bid != before {
        board.realm_command(RealmCommand::Bid(offer.name.into(), bid));
    }
}
