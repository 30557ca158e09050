//! Truces and pacts with one rival: what stands, what each step would mean, and the way to take it.

use bevy_egui::egui::{Label as Text, RichText, Ui};
use strum::VariantArray;

use super::context::BoardContext;
use super::parts;
use crate::campaign::command::Command;
use crate::campaign::fog::View;
use crate::campaign::rules::diplomacy::{self, DiplomacyCommand};
use crate::campaign::state::{Errand, NOTICE_MONTHS, RealmId, TreatyKind};
use crate::campaign::text;
use crate::client::prelude::*;
use crate::text::{Label, listed};

/// How the viewer stands with a rival, in a few words.
pub fn relation(view: &View, viewer: RealmId, rival: RealmId) -> String {
    match (view.offer(rival, viewer), view.treaty(viewer, rival)) {
        (Some(offer), _) => format!("offers a {}", text::treaty_noun(offer.kind)),
        (None, Some(treaty)) => match (text::treaty_noun(treaty.kind), treaty.until) {
            (noun, Some(turn)) => format!("{noun} to turn {turn}"),
            (noun, None) => noun.into(),
        },
        (None, None) => "at war".into(),
    }
}

/// What is known of a realm's word: its treaties with others, and any that it has broken.
pub fn reputation(ui: &mut Ui, view: &View, viewer: RealmId, realm: RealmId) {
    let partners = view
        .speakers()
        .filter(|&other| other != viewer || realm == viewer);
    let treaties = partners.filter_map(|other| {
        let noun = text::treaty_noun(view.treaty(realm, other)?.kind);
        Some(format!("a {noun} with {}", view[other].nation))
    });
    let treaties = listed(treaties);
    if !treaties.is_empty() {
        parts::note(ui, &format!("It has {treaties}."));
    }
    if let Some(turn) = view.disgraced_until(realm) {
        let words =
            format!("An oathbreaker: no computer makes a treaty with it until after turn {turn}.");
        ui.add(Text::new(RichText::new(words).size(13.0).color(ui.palette().bad)).wrap());
    }
}

pub fn show(ui: &mut Ui, board: &mut BoardContext, rival: RealmId) {
    let (view, realm) = (board.view, board.realm);
    let treaty = view.treaty(realm, rival);
    ui.section(treaty.map_or("At war".into(), |treaty| treaty.kind.label()));
    let term = treaty.map_or(
        "A truce and a pact forbid the same things.".into(),
        text::treaty_term,
    );
    parts::note(ui, &format!("{term} {}", text::TREATY_FORBIDS));
    if let Some(errand) = view.errand(realm, rival) {
        if step(
            ui,
            "recall-envoy",
            "Take back",
            "Your envoy leaves with this turn",
            &text::errand_outlook(errand),
        ) {
            board.command([Command::Diplomacy(DiplomacyCommand::Recall(rival))]);
        }
        return;
    }
    if let Some(offer) = view.offer(realm, rival) {
        let noun = text::treaty_noun(offer.kind);
        ui.caption(format!(
            "They have your offer of a {noun}, and answer this month."
        ));
    }
    let terms = |kind| {
        format!(
            "{} {}",
            text::treaty_terms(kind),
            text::cost_of_breaking(kind)
        )
    };
    let mut steps = Vec::new();
    if let Some(offer) = view.offer(rival, realm) {
        let title = format!("They offer a {}", text::treaty_noun(offer.kind));
        steps.push((Errand::Accept, "Accept", title, terms(offer.kind)));
    }
    if treaty.is_some_and(|treaty| treaty.until.is_none()) {
        let detail = format!(
            "The pact binds for this month and {NOTICE_MONTHS} more, and then ends at no cost."
        );
        steps.push((
            Errand::GiveNotice,
            "Give notice",
            "End it with honour".into(),
            detail,
        ));
    } else if steps.is_empty() && view.offer(realm, rival).is_none() {
        for &kind in TreatyKind::VARIANTS {
            let title = format!(
                "A {}{}",
                if treaty.is_some() { "new " } else { "" },
                text::treaty_noun(kind)
            );
            steps.push((Errand::Offer(kind), "Offer", title, terms(kind)));
        }
    }
    if let Some(treaty) = treaty {
        let detail = format!(
            "You may attack this month, with no warning. {}",
            text::cost_of_breaking(treaty.kind)
        );
        steps.push((Errand::Break, "Break", "Break your word".into(), detail));
    }
    let mut refused = None;
    for (errand, verb, title, detail) in steps {
        let name = match errand {
            Errand::Offer(kind) => format!("envoy:{kind:?}"),
            _ => format!("envoy:{errand:?}"),
        };
        match diplomacy::check_errand(view, realm, rival, errand) {
            Ok(()) if step(ui, &name, verb, &title, &detail) => {
                board.command([Command::Diplomacy(DiplomacyCommand::Send(rival, errand))]);
            }
            verdict => refused = refused.or(verdict.err()),
        }
    }
    if let Some(refusal) = refused {
        parts::refusal(ui, &refusal);
    }
}

/// A box that says what its button does. Returns whether that was pressed.
fn step(ui: &mut Ui, name: &str, verb: &str, title: &str, detail: &str) -> bool {
    let mut is_pressed = false;
    widgets::inset(ui)
        .fill(ui.palette().background)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let button = |ui: &mut Ui| is_pressed = ui.button(verb).named(name).clicked();
            let title = RichText::new(title).font(widgets::bold(14.0));
            ui.horizontal(|ui| ui.split(button, |ui| _ = ui.label(title)));
            parts::note(ui, detail);
        });
    is_pressed
}
