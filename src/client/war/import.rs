//! The preview of an import: what it would do, or all that is wrong with it.

use std::path::Path;
use std::sync::Arc;

use bevy_egui::egui::{self, RichText, ScrollArea, Ui};

use super::controller::{Controller, Page};
use super::fields::{Fields, relation_colour};
use crate::client::prelude::{Form, Icon, Look, Named, Widgets, widgets};
use crate::files::LoadError;
use crate::text::joined;
use crate::war::exchange::{Import, Problems, Summary};
use crate::war::{Command, Event, War};

const LIST_HEIGHT: f32 = 250.0;
const PASSED_OVER_HEIGHT: f32 = 110.0;
const ROW_HEIGHT: f32 = 28.0;
/// Only the rows in view are drawn, so all have one height, and a long change takes several.
const MAX_ROW_LETTERS: usize = 70;

pub struct Preview {
    name: String,
    verdict: Result<Plan, Problems>,
}

struct Plan {
    import: Arc<Import>,
    summary: Summary,
    rows: Vec<Row>,
    /// The war as it would be, whose classes and factions the new armies may need.
    after: War,
}

/// A line of the list of changes.
enum Row {
    Updated(String),
    /// A line of a change to what the last `Updated` names.
    Field(String),
    Removed(String),
    /// By its place among those that are added.
    NewArmy(usize),
    NewFaction(usize),
}

fn rows(summary: &Summary) -> Vec<Row> {
    let updates = summary.updates().flat_map(|update| {
        let fields = update
            .fields
            .iter()
            .flat_map(|field| wrapped(&field.to_string()))
            .map(Row::Field);
        [Row::Updated(update.name.clone())]
            .into_iter()
            .chain(fields)
    });
    updates
        .chain(summary.removed().cloned().map(Row::Removed))
        .chain((0..summary.armies.added.len()).map(Row::NewArmy))
        .chain((0..summary.factions.added.len()).map(Row::NewFaction))
        .collect()
}

/// Breaks text into rows, between words where it can.
fn wrapped(text: &str) -> Vec<String> {
    let text = text.replace(['\r', '\n'], " ");
    let (mut rows, mut rest) = (Vec::new(), text.as_str());
    while let Some((limit, _)) = rest.char_indices().nth(MAX_ROW_LETTERS) {
        let end = rest[..limit].rfind(' ').map_or(limit, |space| space + 1);
        rows.push(rest[..end].to_owned());
        rest = &rest[end..];
    }
    rows.push(rest.to_owned());
    rows
}

impl Preview {
    pub fn of_file(path: &Path, controller: &Controller) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::new(
            &name,
            Import::read(path, &controller.war().classes),
            controller,
        )
    }

    pub fn of_paste(text: &str, controller: &Controller) -> Self {
        const NAME: &str = "The pasted text";
        Self::new(
            NAME,
            Import::parse(NAME, text.as_bytes(), &controller.war().classes),
            controller,
        )
    }

    fn new(name: &str, import: Result<Import, Problems>, controller: &Controller) -> Self {
        let verdict = import.and_then(|import| {
            let mut after = War::clone(&controller.war());
            let summary = import
                .apply(&mut after)
                .map_err(|refusal| LoadError::new(name, refusal))?;
            Ok(Plan {
                import: Arc::new(import),
                rows: rows(&summary),
                summary,
                after,
            })
        });
        Self {
            name: name.into(),
            verdict,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&self, context: &egui::Context, controller: &mut Controller) -> bool {
        let title = if self.verdict.is_ok() {
            "Import this?"
        } else {
            "This cannot be imported"
        };
        let stays = widgets::dialog(context, title, 620.0, |ui| {
            let into = format!("{}, into \"{}\"", self.name, controller.war().name);
            ui.line(RichText::new(into).weak());
            match &self.verdict {
                Ok(plan) => plan.show(ui),
                Err(problems) => list_problems(ui, problems),
            }
            ui.add_space(8.0);
            ui.row_from_right(|ui| match &self.verdict {
                Ok(plan) if ui.primary_button("Import").named("import").clicked() => {
                    apply(controller, &plan.import);
                    false
                }
                Ok(_) => !ui.button("Cancel").clicked(),
                Err(problems) => {
                    let closed = ui.primary_button("Close").clicked();
                    if ui.button("Copy the list").clicked() {
                        ui.copy_text(problems.to_string());
                    }
                    !closed
                }
            })
        });
        stays.unwrap_or(false)
    }
}

impl Plan {
    fn show(&self, ui: &mut Ui) {
        let summary = &self.summary;
        ui.label(summary.totals().join("  ·  "));
        if summary.overwrites() {
            ui.label(RichText::new("The war is backed up first.").color(ui.palette().accent));
        }
        if summary.cautions().next().is_some() {
            let area = ScrollArea::vertical().id_salt("passed over");
            let area = area
                .max_height(PASSED_OVER_HEIGHT)
                .auto_shrink([false, true]);
            area.show(ui, |ui| {
                for line in summary.cautions() {
                    ui.label(RichText::new(line).color(ui.palette().bad));
                }
            });
        }
        ui.separator();
        let area = ScrollArea::vertical().id_salt("changes");
        area.max_height(LIST_HEIGHT)
            .show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, visible| {
                for row in &self.rows[visible] {
                    ui.row_from_right(|ui| self.row(ui, row));
                }
            });
    }

    fn row(&self, ui: &mut Ui, row: &Row) {
        let palette = ui.palette();
        match row {
            Row::Updated(name) => {
                ui.chip("Updated", palette.accent);
                ui.rest(|ui| ui.line(name));
            }
            Row::Field(change) => ui.rest(|ui| {
                ui.add_space(20.0);
                ui.line(RichText::new(change).weak());
            }),
            Row::Removed(name) => {
                ui.chip("Removed", palette.bad);
                ui.rest(|ui| ui.line(name));
            }
            Row::NewArmy(place) => {
                let army = &self.summary.armies.added[*place];
                ui.chip("New", palette.good);
                ui.caption(format!(
                    "{} {} / {} · {}",
                    self.after.classes.name(&army.class),
                    army.size,
                    army.str,
                    army.faction_label()
                ));
                ui.rest(|ui| {
                    ui.emblem(&self.after, army, 24.0);
                    ui.line(&army.name);
                });
            }
            Row::NewFaction(place) => {
                let faction = &self.summary.factions.added[*place];
                ui.chip("New", palette.good);
                ui.caption(format!("Faction · {}", faction.relation));
                ui.rest(|ui| {
                    let colour = relation_colour(&palette, faction.relation);
                    Icon("tattered-banner").show(ui, 24.0, colour);
                    ui.line(&faction.name);
                });
            }
        }
    }
}

fn list_problems(ui: &mut Ui, problems: &Problems) {
    ui.label("Nothing has changed. Mend these, and import it again.");
    ScrollArea::vertical()
        .max_height(LIST_HEIGHT)
        .show(ui, |ui| {
            for problem in &problems.listed {
                let file = Path::new(&problem.file)
                    .file_name()
                    .unwrap_or_default()
                    .display();
                ui.label(
                    RichText::new(
                        LoadError {
                            file: file.to_string(),
                            ..problem.clone()
                        }
                        .to_string(),
                    )
                    .color(ui.palette().bad),
                );
            }
        });
    if problems.unlisted > 0 {
        ui.caption(format!("{} more were not checked.", problems.unlisted));
    }
}

fn apply(controller: &mut Controller, import: &Arc<Import>) {
    let command = Command::Import(Arc::clone(import));
    match controller.try_send(command).as_deref() {
        Ok([_, backup @ Event::BackedUp(_)]) => controller.say(format!("Imported. {backup}")),
        Ok(events) => controller.say(joined(events, "\n")),
        Err(refusal) => return controller.warn(refusal),
    }
    controller.page = Page::Armies;
}

#[cfg(test)]
mod tests {
    use super::{MAX_ROW_LETTERS, wrapped};

    #[test]
    fn a_long_change_is_shown_whole() {
        let change = "holds the ford ".repeat(12) + &"é".repeat(150);
        let rows = wrapped(&change);
        assert_eq!(rows.concat(), change);
        assert!(
            rows.iter()
                .all(|row| row.chars().count() <= MAX_ROW_LETTERS)
        );
    }
}
