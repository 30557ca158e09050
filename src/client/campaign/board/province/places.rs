//! What stands in a province: its fort and any siege, its buildings, throne, sites and domes.

use bevy_egui::egui::{Label as Text, RichText, Ui, vec2};

use crate::campaign::fog::View;
use crate::campaign::rules::{economy, magic, military};
use crate::campaign::state::{ProvinceId, Sight};
use crate::campaign::text;
use crate::client::campaign::board::context::BoardContext;
use crate::client::campaign::board::parts;
use crate::client::prelude::*;
use crate::text::Label;

pub fn show(ui: &mut Ui, board: &BoardContext, id: ProvinceId) {
    let (view, province, palette) = (board.view, &board.view[id], ui.palette());
    let mut is_first = true;
    let mut place = |ui: &mut Ui, icon: Icon, colour, name: &str, about: &str| {
        if std::mem::take(&mut is_first) {
            ui.section("Buildings and sites");
        }
        let row = ui.horizontal_top(|ui| {
            icon.show(ui, 26.0, colour);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(name);
                ui.add(Text::new(RichText::new(about).small().weak()).wrap());
            });
        });
        row.response
    };
    if let Some(fort) = economy::fortification(view, id) {
        let about = format!(
            "Wall {}, administration {}, stores {}.",
            fort.wall, fort.administration, fort.stores
        );
        place(ui, Icon("military-fort"), palette.text, fort.name, &about);
        if let Some(thaw) = province.fort.as_ref().and_then(economy::fort_thaw) {
            ui.caption(thaw.to_string());
        }
    }
    if province.temple {
        place(
            ui,
            Icon("greek-temple"),
            palette.text,
            "Temple",
            "Spreads dominion, and lets sacred units be recruited.",
        );
    }
    if province.laboratory {
        place(
            ui,
            Icon("round-bottom-flask"),
            palette.text,
            "Laboratory",
            "Mages research, forge and cast rituals here.",
        );
    }
    for construction in &province.construction {
        let name = format!("{} being built", construction.building.label());
        place(
            ui,
            Icon("hammer-nails"),
            palette.dim,
            &name,
            &format!(
                "{} of {} months done.",
                construction.months_done,
                economy::months_to_build(view, id, construction.building)
            ),
        );
    }
    if let Some(throne) = &province.throne
        && let Some(seat) = view.rules.data.thrones.get(&throne.name)
    {
        let claim = throne.claimed_by.map_or("Unclaimed".into(), |realm| {
            format!("Claimed by {}", view[realm].nation)
        });
        let about = format!(
            "Level {}. {claim}.\n{}",
            seat.level,
            text::throne_benefits(seat).join("\n")
        );
        place(
            ui,
            Icon("stone-throne"),
            palette.accent,
            &throne.name,
            about.trim(),
        )
        .on_hover_text(&seat.about);
    }
    for (name, site) in view.known_sites(id) {
        place(
            ui,
            Icon("crystal-growth"),
            palette.magic,
            name,
            &text::site_benefits(site).join("\n"),
        )
        .on_hover_text(&site.about);
    }
    for (dome, ritual) in view.domes(id) {
        let end = magic::last_month_of_dome(view, dome)
            .map(|turn| format!(" It lasts through turn {turn}."));
        place(
            ui,
            Icon(&ritual.icon),
            palette.magic,
            &dome.ritual,
            &format!("{}{}", ritual.about, end.unwrap_or_default()),
        );
    }
    let searched = view.searched(board.realm, id);
    if !searched.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.caption("Searched for sites with");
            parts::paths(ui, searched);
        });
    }
}

pub fn siege(ui: &mut Ui, view: &View, id: ProvinceId) {
    let (province, bad) = (&view[id], ui.palette().bad);
    let (holder, besieger) = (
        &view[province.holder()].nation,
        &view[province.owner].nation,
    );
    ui.colored_label(bad, format!("{besieger} besieges {holder} here."));
    if view.sight(id) == Sight::Own {
        let (left, whole) = (
            military::wall(view, id),
            economy::fortification(view, id).map_or(1, |fort| fort.wall),
        );
        parts::figure(ui, "Wall left", &left);
        ui.meter(
            vec2(ui.available_width(), 6.0),
            left.total as f32 / whole.max(1) as f32,
            bad,
        );
        parts::figure(ui, "Besiegers’ strength", &military::siege_damage(view, id));
        parts::figure(ui, "Defenders’ strength", &military::siege_repair(view, id));
    }
}
