//! The bands that take bids this month.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use super::desk::Desk;
use super::{cards, parts};
use crate::campaign::Kind;
use crate::campaign::land::{Bid, Decree, Offer};
use crate::client::prelude::*;

const RAISE: i32 = 25;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let offers = desk.view.bands_for_hire();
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
                    band(ui, desk, offer);
                    bidding(ui, desk, offer);
                });
        }
    });
}

fn band(ui: &mut Ui, desk: &Desk, offer: Offer) {
    ui.label(RichText::new(offer.name).font(widgets::serif(20.0)));
    ui.caption(&offer.band.about);
    let troops = offer
        .band
        .troops
        .iter()
        .map(|(name, count)| (name, usize::from(*count)));
    let members = [(&offer.band.leader, 1)].into_iter().chain(troops);
    let members: Vec<_> = members
        .map(|(name, count)| (Kind::from(name.as_str()), count))
        .collect();
    cards::tally(
        ui,
        desk,
        members.iter().map(|(kind, count)| (kind, *count)),
        ui.palette().text,
    );
    if let Some(employer) = offer.employer {
        ui.caption(format!(
            "They serve {}, whose bid counts double.",
            desk.view[employer].nation
        ));
    }
}

fn bidding(ui: &mut Ui, desk: &mut Desk, offer: Offer) {
    let (view, realm) = (desk.view, &desk.view[desk.realm]);
    let before = realm.bids.get(offer.name).copied();
    let mut bid = before;
    ui.horizontal(|ui| match before {
        None => {
            let here = desk
                .focus
                .province
                .filter(|&id| view[id].holder() == desk.realm);
            if let Some(at) = here.or(realm.capital) {
                if ui.button(format!("Bid {} gold", offer.least)).clicked() {
                    bid = Some(Bid {
                        gold: offer.least,
                        at,
                    });
                }
                ui.caption(format!(
                    "They would come to {}. Select another province of yours to change that.",
                    view[at].name
                ));
            }
        }
        Some(Bid { gold, at }) => {
            ui.colored_label(
                ui.palette().accent,
                format!("You bid {gold} gold, to meet them in {}.", view[at].name),
            );
            for (sign, gold) in [("−", gold - RAISE), ("+", gold + RAISE)] {
                if parts::small_button(ui, &format!("{sign}{RAISE}"), gold >= offer.least).clicked()
                {
                    bid = Some(Bid { gold, at });
                }
            }
            if parts::small_button(ui, "Withdraw", true).clicked() {
                bid = None;
            }
        }
    });
    if bid != before {
        desk.decree(Decree::Bid(offer.name.into(), bid));
    }
}
