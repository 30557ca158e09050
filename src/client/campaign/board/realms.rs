//! The realms of the game: the ruler's own god and vault, and treaties, messages and gifts with the others.

use bevy_egui::egui::{Label as Text, ScrollArea, TextEdit, Ui};

use super::context::BoardContext;
use super::{cards, parts, sheets, treaties};
use crate::campaign::content::Bearer;
use crate::campaign::fog::View;
use crate::campaign::rules::economy::{MAX_MESSAGE, RealmCommand};
use crate::campaign::rules::{lifecycle, religion};
use crate::campaign::state::{Gift, RealmId, Ruler};
use crate::campaign::text;
use crate::campaign::text::blessing_help;
use crate::client::battle::card;
use crate::client::prelude::*;
use crate::client::widgets::MenuItem;
use crate::text::{Label, counted};

pub struct RealmsSheet {
    /// `None` for the ruler's own.
    shown: Option<RealmId>,
    message: String,
    gold: i32,
    gems: i32,
}

impl Default for RealmsSheet {
    fn default() -> Self {
        Self {
            shown: None,
            message: String::new(),
            gold: 100,
            gems: 5,
        }
    }
}

impl RealmsSheet {
    pub fn of(realm: RealmId) -> Self {
        Self {
            shown: Some(realm),
            ..Self::default()
        }
    }

    pub fn show(&mut self, ui: &mut Ui, board: &mut BoardContext) {
        let (view, shown) = (board.view, self.shown.unwrap_or(board.realm));
        let [mut left, mut right] = sheets::columns(ui, [Some(260.0), None]);
        ScrollArea::vertical().show(&mut left, |ui| {
            for realm in view.players() {
                let row = ui.list_row(realm == shown, |ui| {
                    parts::emblem(view, realm).show(ui, 34.0, parts::realm_colour(ui, realm));
                    parts::two_lines(ui, &view[realm].nation, &standing(view, board.realm, realm));
                });
                if row.named(format_args!("realm:{}", realm.0)).clicked() {
                    self.shown = Some(realm);
                }
            }
        });
        widgets::scrolling(&mut right, shown, |ui| {
            let (realm, colour) = (&view[shown], parts::realm_colour(ui, shown));
            card::heading(
                ui,
                parts::emblem(view, shown),
                colour,
                &realm.nation,
                &format!("The realm of {}", realm.god.name),
            );
            character(ui, view, shown);
            traditions(ui, view, shown);
            cards::influences(ui, &view.rules, Bearer::Nation(realm.nation.clone()));
            treaties::reputation(ui, view, board.realm, shown);
            if shown == board.realm {
                own(ui, board);
            } else if realm.fell.is_none() {
                if view.is_rival(shown, board.realm) {
                    treaties::show(ui, board, shown);
                }
                self.gifts(ui, board, shown);
            }
            outbox(ui, board);
        });
    }

    fn gifts(&mut self, ui: &mut Ui, board: &mut BoardContext, to: RealmId) {
        let (view, realm) = (board.view, board.realm);
        let mut gift = None;
        ui.section("Send");
        let field = TextEdit::multiline(&mut self.message)
            .hint_text("A message")
            .char_limit(MAX_MESSAGE);
        let field = ui.add(field.desired_rows(2).desired_width(f32::INFINITY).margin(6));
        report::rect(ui, "message", field.rect);
        if ui
            .add_enabled(
                !self.message.trim().is_empty(),
                egui::Button::new("Send the message"),
            )
            .clicked()
        {
            gift = Some(Gift::Message(std::mem::take(&mut self.message)));
        }
        ui.form_row("Gold", |ui| {
            ui.number(&mut self.gold, 1..=view[realm].gold.max(1));
            if ui.button("Send gold").clicked() {
                gift = Some(Gift::Gold(self.gold));
            }
        });
        let gems = ui.form_row("Gems", |ui| {
            ui.number(&mut self.gems, 1..=999);
            let held = view[realm].gems.iter().filter(|(_, held)| **held > 0);
            let choice = |(&path, held): (_, &i32)| {
                MenuItem::new(Gift::Gems(path, self.gems), parts::gem_name(path))
                    .with_note(held.to_string())
            };
            ui.offer("Send gems…", || held.map(choice).collect())
        });
        let things = ui.form_row("Or", |ui| {
            let item = |name: &String| {
                MenuItem::new(Gift::Item(name.clone()), name)
                    .with_help(cards::item_help(view, name))
            };
            let item = ui.offer("Send an item…", || {
                view[realm].vault.iter().map(item).collect()
            });
            let held = view.province_ids().filter(|&id| view[id].holder() == realm);
            let provinces = || {
                held.map(|id| MenuItem::new(Gift::Province(id), &view[id].name))
                    .collect()
            };
            let land = view
                .are_friends(realm, to)
                .then(|| ui.offer("Give a province…", provinces));
            item.or(land.flatten())
        });
        if let Some(gift) = gift.or(gems).or(things) {
            board.realm_command(RealmCommand::Send(to, gift));
        }
    }
}

fn standing(view: &View, viewer: RealmId, realm: RealmId) -> String {
    let ruler = match &view[realm].ruler {
        Ruler::Human(name) => name.clone(),
        Ruler::Computer(difficulty) => format!("{} computer", difficulty.label()),
        Ruler::Nobody => "Nobody".into(),
    };
    match view[realm].fell {
        Some(turn) => format!("{ruler} · fell in month {turn}"),
        None if realm == viewer => format!("{ruler} · your realm"),
        None if view.are_friends(viewer, realm) => format!("{ruler} · ally"),
        None => format!("{ruler} · {}", treaties::relation(view, viewer, realm)),
    }
}

fn character(ui: &mut Ui, view: &View, realm: RealmId) {
    if let (Ruler::Computer(_), Some(name)) = (&view[realm].ruler, &view[realm].character) {
        ui.label(format!("{name}. {}", view.character(realm).about));
    }
}

fn traditions(ui: &mut Ui, view: &View, realm: RealmId) {
    for tradition in view.traditions(realm).iter() {
        parts::note(ui, &tradition.help());
    }
}

fn own(ui: &mut Ui, board: &BoardContext) {
    let (view, realm, palette) = (board.view, &board.view[board.realm], ui.palette());
    ui.section("Your god");
    for status in religion::god_status(view, board.realm) {
        ui.label(status.to_string());
    }
    let prophet = view.prophet(board.realm).map(|id| &*view[id].name);
    ui.fact(
        "Prophet",
        prophet.unwrap_or("None. Any commander can become one."),
    );
    if let Some(capital) = realm.capital {
        let chance = lifecycle::hero_chance(view, capital);
        ui.fact("Chance of a hero", format!("{}%", chance.total))
            .on_hover_ui(|ui| parts::sum(ui, "Chance of a hero, in percent", &chance));
    }
    parts::figure(ui, "Strength of dominion", &board.ledger.dominion);
    ui.caption("The scales that its candles bring");
    parts::scales(ui, religion::ideal_scales(view, board.realm));
    ui.caption("Its bless");
    ui.chips(|ui| {
        let mut bless = religion::bless_of(view, board.realm);
        bless.sort();
        for same in bless.chunk_by(String::eq) {
            let name = &same[0];
            let help = blessing_help(&view.rules, name);
            let label = match same.len() {
                1 => name.clone(),
                times => format!("{name} ×{times}"),
            };
            ui.chip(label, palette.accent).on_hover_text(help);
        }
    });
    if !realm.vault.is_empty() {
        ui.section("Vault");
        ui.chips(|ui| {
            for item in &realm.vault {
                ui.chip(item, palette.magic)
                    .on_hover_text(cards::item_help(view, item));
            }
        });
    }
    let famous = lifecycle::hall_of_fame(view).into_iter();
    for (place, id) in famous
        .filter(|&id| view[id].realm == board.realm && view[id].kills > 0)
        .enumerate()
    {
        if place == 0 {
            ui.section("Your most famous");
        }
        ui.fact(
            format!("{}, {}", view[id].name, view[id].body.kind),
            counted(view[id].kills, "kill"),
        );
    }
}

fn outbox(ui: &mut Ui, board: &mut BoardContext) {
    let view = board.view;
    for (place, (to, gift)) in view[board.realm].outbox.iter().enumerate() {
        if place == 0 {
            ui.section("Leaving with this turn");
        }
        let line = Text::new(format!(
            "To {}, {}",
            view[*to].nation,
            text::gift(view, gift)
        ))
        .truncate();
        let button = |ui: &mut Ui| {
            if ui.row_button("Take back", true).clicked() {
                board.realm_command(RealmCommand::Withdraw(place));
            }
        };
        ui.horizontal(|ui| ui.split(button, |ui| _ = ui.add(line)));
    }
}
