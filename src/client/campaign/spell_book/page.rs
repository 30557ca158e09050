//! One ritual in full: what it costs, what to expect of it, its rules, and the order to cast it.

use bevy_egui::egui::{
    Align, ComboBox, DragValue, Label as Text, Layout, RichText, ScrollArea, Ui,
};

use super::SpellBookAction;
use super::mages::{MageEntry, Mages};
use crate::battle::Stat;
use crate::campaign::content::{Bearer, MAX_RITUAL_GEMS, Purpose, Ritual, UnitName};
use crate::campaign::explain::Sum;
use crate::campaign::fog::View;
use crate::campaign::refusal::{Refusal, RitualRefusal, Shortfall};
use crate::campaign::rules::magic::{self, Mage};
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::rules::units;
use crate::campaign::state::{Casting, Enchantment, ProvinceId, Sight};
use crate::campaign::text;
use crate::campaign::text::yield_lines;
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::Label;

const TRIALS: i64 = 400;

#[derive(Default)]
pub struct Page {
    draft: Casting,
    /// For the draft as it stood, since it takes many rolls to work out.
    outlook: Option<(Casting, RitualForecast)>,
}

struct RitualForecast {
    targets: Vec<ProvinceId>,
    expected: Vec<(String, String)>,
    chance: Option<Sum>,
    verdict: Result<(), Refusal>,
}

impl Page {
    pub fn ritual(&self) -> &str {
        &self.draft.ritual
    }

    pub fn turn_to(&mut self, draft: Casting) {
        (self.draft, self.outlook) = (draft, None);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View,
        roster: &Mages,
        entry: Option<&MageEntry>,
    ) -> Option<SpellBookAction> {
        let ritual = view.rules.data.rituals.get(&self.draft.ritual)?;
        let mage = entry.map(|entry| Mage::of(view, entry.actor));
        let known = self
            .outlook
            .take()
            .filter(|(draft, _)| *draft == self.draft);
        let known = known.or_else(|| Some(self.look_ahead(mage.as_ref()?, ritual)));
        let outlook = known.as_ref().map(|(_, outlook)| outlook);
        let lacks = entry.and_then(|entry| entry.lacks.get(&self.draft.ritual));

        let mut action = None;
        widgets::inset(ui.ctx()).show(ui, |ui| {
            ui.set_min_size(ui.available_size());
            ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
                match (&mage, outlook, lacks.map(Vec::as_slice)) {
                    (Some(mage), Some(outlook), Some([])) => {
                        action = self.order(ui, view, mage, ritual, roster, outlook)
                    }
                    (Some(mage), _, Some(lacks)) => {
                        missing(ui, mage, roster, &self.draft.ritual, lacks)
                    }
                    _ => {}
                }
                ui.separator();
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    let scroll = ScrollArea::vertical()
                        .id_salt(&self.draft.ritual)
                        .auto_shrink(false);
                    scroll.show(ui, |ui| self.text(ui, view, ritual, mage.as_ref(), outlook));
                });
            });
        });
        self.outlook = known;
        action
    }

    /// It first fills in what the draft leaves open, with the likeliest choice.
    fn look_ahead(&mut self, mage: &Mage, ritual: &Ritual) -> (Casting, RitualForecast) {
        let (view, draft) = (mage.campaign, &mut self.draft);
        let is_foe = |realm| !view.are_friends(realm, mage.realm);
        let targets = if ritual.range > 0 {
            mage.targets(ritual)
        } else {
            Vec::new()
        };
        if draft.target.is_none() {
            let foes = |at| {
                view.bodies_in(at)
                    .filter(|&(realm, _)| is_foe(realm))
                    .count()
            };
            let is_attack = ritual.purpose() == Purpose::Attack;
            let nearest_last = targets.iter().rev().copied();
            draft.target = nearest_last.max_by_key(|&at| if is_attack { foes(at) } else { 0 });
        }
        if ritual.dispels && draft.against.is_none() {
            let likeliest = view
                .globals()
                .max_by_key(|(global, _)| is_foe(global.realm));
            draft.against = likeliest.map(|(global, _)| global.ritual.clone());
        }
        let able = mage.paths[ritual.path.0] >= ritual.path.1;
        let yields = magic::expected_yields(draft, mage, ritual, TRIALS);
        let outlook = RitualForecast {
            targets,
            expected: if able {
                yield_lines(yields.means())
            } else {
                Vec::new()
            },
            chance: magic::casting_chance(draft, mage, ritual),
            verdict: draft.check(view, mage.actor),
        };
        (draft.clone(), outlook)
    }

    fn text(
        &self,
        ui: &mut Ui,
        view: &View,
        ritual: &Ritual,
        mage: Option<&Mage>,
        outlook: Option<&RitualForecast>,
    ) {
        let (palette, (path, _), (school, level)) = (ui.palette(), ritual.path, ritual.school);
        ui.horizontal(|ui| {
            Icon(&ritual.icon).show(ui, 36.0, parts::path_colour(path));
            ui.title(&self.draft.ritual);
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
            ui.chip(ritual.purpose().label(), palette.magic);
            ui.chip(format!("{school} {level}"), palette.dim);
            for (path, level) in ritual.paths() {
                ui.chip(format!("{path} {level}"), parts::path_colour(path));
            }
            let price = mage
                .map(|mage| mage.price(ritual))
                .or(ritual.gems.constant());
            let shown = price.map_or_else(|| ritual.gems.in_words(), |price| price.to_string());
            ui.chip(
                format!("{shown} {}", text::gem_noun(path, price.unwrap_or(0))),
                parts::path_colour(path),
            );
            if ritual.range > 0 {
                ui.chip(format!("Range {}", ritual.range), palette.dim);
            }
        });
        ui.label(&ritual.about);
        if let Some(outlook) = outlook {
            self.expectations(ui, view, ritual, outlook);
        }
        if let creatures @ [_, ..] = &ritual.creatures()[..] {
            ui.horizontal_wrapped(|ui| {
                for kind in creatures {
                    let figure = parts::unit_figure(view, kind).show(ui, 48.0, palette.text);
                    figure.on_hover_ui(|ui| creature(ui, view, kind));
                }
            });
        }
        ui.add_space(4.0);
        ui.section("How it works");
        ui.spacing_mut().item_spacing.y = 3.0;
        let outline = text::ritual_outline(ritual);
        for (depth, line) in &outline {
            ui.horizontal_top(|ui| {
                ui.add_space(14.0 * *depth as f32);
                parts::note(ui, line);
            });
        }
        if ritual.uses_level() {
            ui.caption(format!("\"level\" is the caster's level of {path}."));
        }
    }

    fn expectations(&self, ui: &mut Ui, view: &View, ritual: &Ritual, outlook: &RitualForecast) {
        if !outlook.expected.is_empty() {
            let heading = match self.draft.target {
                Some(target) => format!("Expected in {}", view[target].name),
                None if ritual.global.is_some() => "Expected each month".into(),
                None => "Expected".into(),
            };
            ui.add_space(4.0);
            ui.section(heading)
                .on_hover_text("The mean of many trials, from what you know of the map.");
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for (what, figure) in &outlook.expected {
                    ui.horizontal_top(|ui| {
                        super::column(ui, 140.0, 18.0, |ui| ui.label(RichText::new(what).weak()));
                        ui.add(Text::new(figure).wrap());
                    });
                }
            });
        }
    }

    /// Laid out from the bottom up.
    fn order(
        &mut self,
        ui: &mut Ui,
        view: &View,
        mage: &Mage,
        ritual: &Ritual,
        roster: &Mages,
        outlook: &RitualForecast,
    ) -> Option<SpellBookAction> {
        let (id, draft) = (mage.actor.id, &mut self.draft);
        let mut action = None;
        ui.horizontal(|ui| {
            let cast = ui
                .add_enabled(outlook.verdict.is_ok(), widgets::primary(ui, "Cast"))
                .named("cast");
            if cast.clicked() {
                action = Some(SpellBookAction::Cast(id, draft.clone()));
            }
            if !outlook.targets.is_empty() && ui.button("Aim on the map").clicked() {
                action = Some(SpellBookAction::Aim(
                    id,
                    draft.clone(),
                    outlook.targets.clone(),
                ));
            }
            ui.checkbox(&mut draft.repeats, "Every month")
                .on_hover_text("Casts it again each month, until something is missing.");
            if let Some(chance) = &outlook.chance {
                let is_secret = |rival: &Enchantment| rival.source.is_none();
                let is_a_guess = magic::rival_globals(view, draft, ritual)
                    .iter()
                    .any(is_secret);
                let words = format!(
                    "Chance {}%{}",
                    chance.total,
                    if is_a_guess { " at best" } else { "" }
                );
                ui.label(RichText::new(words).font(widgets::bold(14.0)))
                    .on_hover_ui(|ui| parts::sum(ui, "Chance, in percent", chance));
            }
        });
        match &outlook.verdict {
            Err(_) if ritual.range > 0 && outlook.targets.is_empty() => {
                parts::refusal(ui, &RitualRefusal::NoTargetInRange.into());
            }
            Err(refusal) => parts::refusal(ui, refusal),
            Ok(()) => {}
        }
        if ritual.takes_extra_gems() {
            let spare = mage.spare_gems(ritual.path.0, &roster.pledges) - mage.price(ritual);
            ui.horizontal(|ui| {
                extra_gems(ui, mage, ritual, draft, spare.clamp(0, MAX_RITUAL_GEMS))
            });
        }
        if let Some(target) = draft.target {
            let name = |at: ProvinceId| format!("{} ({})", view[at].name, owner(view, at));
            let options = outlook.targets.iter().map(|&at| (Some(at), name(at)));
            pick(ui, "Target", &mut draft.target, name(target), options);
        }
        if let Some(against) = draft.against.clone() {
            let options = view.globals().map(|(one, _)| {
                (
                    Some(one.ritual.clone()),
                    format!("{} ({})", one.ritual, view[one.realm].nation),
                )
            });
            pick(ui, "Against", &mut draft.against, against, options);
        }
        action
    }
}

fn owner(view: &View, at: ProvinceId) -> &str {
    match view.sight(at) {
        Sight::Unknown => "unknown",
        _ => &view[view[at].owner].nation,
    }
}

fn pick<T: PartialEq>(
    ui: &mut Ui,
    what: &str,
    current: &mut T,
    shown: String,
    options: impl Iterator<Item = (T, String)>,
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(what).weak());
        let combo = ComboBox::from_id_salt(what).width(280.0).height(320.0);
        combo.selected_text(shown).show_ui(ui, |ui| {
            for (value, name) in options {
                ui.selectable_value(current, value, name);
            }
        });
    });
}

fn extra_gems(ui: &mut Ui, mage: &Mage, ritual: &Ritual, draft: &mut Casting, most: i32) {
    ui.label(RichText::new("Extra gems").weak());
    for (sign, step) in [("−", -1), ("+", 1)] {
        let next = draft.extra_gems + step;
        if ui.row_button(sign, (0..=most).contains(&next)).clicked() {
            draft.extra_gems = next;
        }
        if step < 0 {
            ui.add(DragValue::new(&mut draft.extra_gems).range(0..=most));
        }
    }
    let (what, sum) = match ritual.dome {
        Some(_) => ("Months", magic::dome_months(draft)),
        None => ("Strength", mage.strength(ritual, draft)),
    };
    ui.label(format!("{what} {}", sum.total))
        .on_hover_ui(|ui| parts::sum(ui, what, &sum));
}

/// Laid out from the bottom up.
fn missing(ui: &mut Ui, mage: &Mage, roster: &Mages, ritual: &str, lacks: &[Shortfall]) {
    let view = mage.campaign;
    let able = roster.entries.iter().filter(|entry| entry.can_cast(ritual));
    let names: Vec<_> = able
        .map(|entry| &*view[entry.actor.id].name)
        .take(4)
        .collect();
    if !names.is_empty() {
        parts::note(ui, &format!("{} can cast it now.", names.join(" or ")));
    }
    let name = &view[mage.actor.id].name;
    parts::refusal(
        ui,
        &RitualRefusal::MageLacks {
            name: name.clone(),
            lacks: lacks.to_vec(),
        }
        .into(),
    );
}

fn creature(ui: &mut Ui, view: &View, kind: &UnitName) {
    let (unit_type, soldier) = (&view.rules[kind], view.new_soldier(kind));
    ui.set_width(290.0);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.section(kind.to_string());
    parts::note(ui, &unit_type.unit.about);
    ui.horizontal(|ui| parts::paths(ui, unit_type.unit.paths));
    for stat in [
        Stat::Hp,
        Stat::Strength,
        Stat::Attack,
        Stat::Defence,
        Stat::Protection,
        Stat::MagicResistance,
        Stat::Morale,
    ] {
        ui.fact(stat.label(), units::stat(view, &soldier, stat).to_string());
    }
    ui.fact("Is led by", unit_type.unit.led_by().label());
    let traits = unit_type.unit.traits.iter().map(|one| one.label());
    let words: Vec<_> = unit_type
        .unit
        .weapons
        .iter()
        .cloned()
        .chain(traits)
        .collect();
    ui.caption(words.join(", "));
    for (_, influence) in view.rules.influences_of(Bearer::Unit(kind.to_string())) {
        parts::note(ui, &influence.about);
    }
}
