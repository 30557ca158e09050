//! The Help page: the rules in short, and quick-reference tables made from the game's own.

use std::sync::LazyLock;

use bevy_egui::egui::{self, RichText, Ui, vec2};
use serde::Deserialize;

use super::controller::Controller;
use crate::client::prelude::{Form, Icon, Look, Widgets, widgets};
use crate::client::widgets::bold;
use crate::files::Document;
use crate::text::joined;
use crate::war::gm::Meter;
use crate::war::{Classes, Doctrine, NearbyAction, Phenomenon, RULES, Term, built_in_document};

static TOPICS: LazyLock<Vec<Topic>> =
    LazyLock::new(|| built_in_document::<WarHelp>("assets/war/help.ron").topics);

#[derive(Deserialize)]
struct WarHelp {
    topics: Vec<Topic>,
}

impl Document for WarHelp {
    const KIND: &str = "WarHelp";
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    title: String,
    icon: String,
    /// Each a heading and its paragraph.
    parts: Vec<(String, String)>,
    table: Option<Reference>,
}

#[derive(Clone, Copy, Deserialize)]
enum Reference {
    Quality,
    Doctrines,
    Nearby,
    Phenomena,
    Tiers,
    MapAbilities,
}

#[derive(Default)]
pub struct HelpPage {
    topic: usize,
}

impl HelpPage {
    pub fn show(&mut self, ui: &mut Ui, controller: &Controller) {
        widgets::left_panel(ui, "topics", 280.0, |ui| {
            for (place, topic) in TOPICS.iter().enumerate() {
                let row = ui.list_row(place == self.topic, |ui| {
                    Icon(&topic.icon).show(ui, 26.0, ui.palette().dim);
                    ui.label(&topic.title);
                });
                self.topic = if row.clicked() { place } else { self.topic };
            }
        });
        let topic = &TOPICS[self.topic];
        widgets::centre(ui, |ui| {
            widgets::full_card(ui, |ui| {
                widgets::scrolling(ui, self.topic, |ui| {
                    ui.set_max_width(780.0);
                    ui.title(&topic.title);
                    for (heading, text) in &topic.parts {
                        ui.part(heading);
                        ui.label(text);
                    }
                    ui.add_space(8.0);
                    for (name, text) in topic
                        .table
                        .map(|table| rows(table, &controller.war().classes))
                        .unwrap_or_default()
                    {
                        ui.separator();
                        ui.horizontal_top(|ui| {
                            ui.allocate_ui(vec2(190.0, 18.0), |ui| {
                                ui.set_min_width(190.0);
                                ui.line(RichText::new(name).font(bold(14.0)));
                            });
                            ui.add(egui::Label::new(text).wrap());
                        });
                    }
                });
            });
        });
    }
}

fn rows(table: Reference, classes: &Classes) -> Vec<(String, String)> {
    match table {
        Reference::Quality => RULES
            .battle
            .qualities
            .iter()
            .map(|quality| {
                (
                    quality.name.clone(),
                    format!("From {} Total dice", quality.from),
                )
            })
            .collect(),
        Reference::Doctrines => Doctrine::ALL
            .iter()
            .map(|&doctrine| (doctrine.to_string(), doctrine_row(doctrine, classes)))
            .collect(),
        Reference::Nearby => NearbyAction::ALL
            .iter()
            .map(|&action| (action.to_string(), action_row(action, classes)))
            .collect(),
        Reference::Phenomena => Phenomenon::ALL
            .iter()
            .map(|&phenomenon| (phenomenon.to_string(), phenomenon_row(phenomenon, classes)))
            .collect(),
        Reference::Tiers => {
            let tiers = Meter::ALL.iter().flat_map(|meter| {
                RULES
                    .gm
                    .tiers
                    .get(meter)
                    .into_iter()
                    .flatten()
                    .rev()
                    .map(move |tier| (meter, tier))
            });
            let with_effects = tiers.filter(|(_, tier)| !tier.about.is_empty());
            with_effects
                .map(|(meter, tier)| {
                    (
                        format!("{meter} from {}", tier.from),
                        format!("{}: {}", tier.name, tier.about),
                    )
                })
                .collect()
        }
        Reference::MapAbilities => {
            let able = classes.all().filter(|class| !class.on_the_map.is_empty());
            able.map(|class| (classes.name(&class.id).into(), class.on_the_map.clone()))
                .collect()
        }
    }
}

fn doctrine_row(doctrine: Doctrine, classes: &Classes) -> String {
    let rules = doctrine.rules();
    let who = if rules.only.is_empty() {
        format!("all but {}", classes.names(&rules.except))
    } else {
        classes.names(&rules.only)
    };
    format!("{} For {who}.", rules.about)
}

fn action_row(action: NearbyAction, classes: &Classes) -> String {
    let rules = action.rules();
    let side = rules
        .role
        .map_or("either side".into(), |role| format!("the {}", role.id()));
    let ranges = joined(rules.reach.ranges(), ", ").to_lowercase();
    format!(
        "{}. {} {} {side}. Range: {ranges}.",
        rules.about,
        classes.name(&rules.class),
        rules.list.label().to_lowercase()
    )
}

fn phenomenon_row(phenomenon: Phenomenon, classes: &Classes) -> String {
    let rules = phenomenon.rules();
    let pressure = rules
        .pressure
        .then(|| "Every class loses dice equal to the intensity.".to_owned());
    let implied = (!rules.implies.is_empty())
        .then(|| format!("Feels like: {}.", joined(&rules.implies, ", ")));
    let specials = rules
        .specials
        .iter()
        .map(|special| special.describe(classes));
    pressure
        .into_iter()
        .chain(implied)
        .chain(specials)
        .collect::<Vec<_>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_of_the_help_has_rows() {
        let tables: Vec<_> = TOPICS.iter().filter_map(|topic| topic.table).collect();
        assert_eq!(tables.len(), 6);
        assert!(
            tables
                .into_iter()
                .all(|table| rows(table, &Classes::default()).len() >= Phenomenon::ALL.len())
        );
    }
}
