//! The list of rituals, with its search and filters.

use bevy_egui::egui::{ComboBox, RichText, ScrollArea, Ui};
use strum::{IntoEnumIterator, VariantArray};

use super::mages::MageEntry;
use crate::battle::magic::{Path, School};
use crate::campaign::content::{Purpose, Ritual};
use crate::campaign::fog::View;
use crate::campaign::refusal::Shortfall;
use crate::campaign::text;
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::{Label, listed};

#[derive(Default)]
pub struct Index {
    search: String,
    reach: Reach,
    path: Option<Path>,
    school: Option<School>,
    purpose: Option<Purpose>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Reach {
    Now,
    /// Those for which the mage has the paths.
    #[default]
    InTime,
    All,
}

impl Index {
    /// Returns the ritual to turn to.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        view: &'a View,
        entry: Option<&MageEntry>,
        open_at: &str,
    ) -> Option<&'a str> {
        self.filters(ui, entry.is_some());
        let lacks = |name: &str| Some(entry?.lacks.get(name)?.as_slice());
        let rituals = view.rules.data.rituals.iter();
        let mut listed: Vec<_> = rituals
            .filter(|(name, ritual)| self.admits(name, ritual, lacks(name)))
            .collect();
        listed.sort_by_key(|(name, ritual)| {
            let lacks = lacks(name).unwrap_or_default();
            (
                is_beyond(lacks),
                !lacks.is_empty(),
                ritual.school.1,
                ritual.path,
            )
        });
        if listed.is_empty() {
            ui.add_space(8.0);
            parts::note(
                ui,
                "No ritual matches. \"All\" shows those that need more research, gems or skill.",
            );
        }
        let mut chosen = listed
            .first()
            .filter(|_| open_at.is_empty())
            .map(|(name, _)| name.as_str());
        let list = ScrollArea::vertical().id_salt("rituals").auto_shrink(false);
        list.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (name, ritual) in listed {
                if row(ui, name, ritual, lacks(name), name == open_at) {
                    chosen = Some(name);
                }
            }
        });
        chosen
    }

    fn filters(&mut self, ui: &mut Ui, has_mage: bool) {
        ui.text_field(&mut self.search, "Search rituals and creatures")
            .named("search");
        if has_mage {
            let reaches = [
                (Reach::Now, "Can cast now"),
                (Reach::InTime, "Has the skill"),
                (Reach::All, "All"),
            ];
            ui.choice("reach", &mut self.reach, reaches);
        }
        ui.horizontal(|ui| {
            let paths = parts::arcane_paths();
            filter(
                ui,
                &mut self.path,
                "Any path",
                paths.map(|path| (path, path.to_string())),
            );
            let schools = School::iter().filter(|&school| school != School::Divine);
            filter(
                ui,
                &mut self.school,
                "Any school",
                schools.map(|school| (school, school.to_string())),
            );
            let purposes = Purpose::VARIANTS
                .iter()
                .map(|purpose| (*purpose, purpose.label()));
            filter(ui, &mut self.purpose, "Any kind", purposes);
        });
    }

    fn admits(&self, name: &str, ritual: &Ritual, lacks: Option<&[Shortfall]>) -> bool {
        let search = self.search.trim().to_lowercase();
        // Whoever types a name wants it found, whether or not the mage could cast it.
        let is_in_reach = match (self.reach, lacks) {
            (Reach::Now, Some(lacks)) => lacks.is_empty(),
            (Reach::InTime, Some(lacks)) => !is_beyond(lacks) || !search.is_empty(),
            _ => true,
        };
        let mentions = |text: &str| text.to_lowercase().contains(&search);
        is_in_reach
            && self
                .path
                .is_none_or(|wanted| ritual.paths().any(|(path, _)| path == wanted))
            && self.school.is_none_or(|school| school == ritual.school.0)
            && self
                .purpose
                .is_none_or(|purpose| purpose == ritual.purpose())
            && (mentions(name)
                || mentions(&ritual.about)
                || text::ritual_outline(ritual)
                    .iter()
                    .any(|(_, line)| mentions(line)))
    }
}

fn is_beyond(lacks: &[Shortfall]) -> bool {
    lacks.iter().any(|lack| matches!(lack, Shortfall::Path(..)))
}

fn filter<T: PartialEq>(
    ui: &mut Ui,
    current: &mut Option<T>,
    any: &str,
    options: impl Iterator<Item = (T, String)>,
) {
    let options: Vec<_> = options.map(|(value, name)| (Some(value), name)).collect();
    let chosen = options.iter().find(|(value, _)| value == current);
    let shown = chosen.map_or(any, |(_, name)| name).to_owned();
    let combo = ComboBox::from_id_salt(any).width(122.0).height(420.0);
    combo.selected_text(shown).show_ui(ui, |ui| {
        ui.selectable_value(current, None, any);
        for (value, name) in options {
            ui.selectable_value(current, value, name);
        }
    });
}

fn row(
    ui: &mut Ui,
    name: &str,
    ritual: &Ritual,
    lacks: Option<&[Shortfall]>,
    is_open: bool,
) -> bool {
    let (palette, lacks) = (ui.palette(), lacks.unwrap_or_default());
    let (school, level) = ritual.school;
    let (ink, colour, detail) = if lacks.is_empty() {
        let detail = format!("{} · {school} {level}", ritual.purpose().label());
        (palette.text, parts::path_colour(ritual.path.0), detail)
    } else {
        (palette.dim, palette.dim, format!("Needs {}", listed(lacks)))
    };
    let row = ui.list_row(is_open, |ui| {
        Icon(&ritual.icon).show(ui, 28.0, colour);
        let price = ritual
            .gems
            .constant()
            .map_or("?".into(), |gems| gems.to_string());
        let cost = |ui: &mut Ui| {
            parts::amount(
                ui,
                Icon("cut-diamond"),
                parts::path_colour(ritual.path.0),
                price,
            );
            parts::paths(ui, ritual.paths().collect());
        };
        ui.split(cost, |ui| {
            parts::two_lines(ui, RichText::new(name).color(ink), &detail)
        });
    });
    row.named(format_args!("ritual:{name}")).clicked()
}
