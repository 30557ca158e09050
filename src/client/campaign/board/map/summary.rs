//! What the map shows of each province, gathered once for each state of the game.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use bevy_egui::egui::Color32;

use super::land::OUTSIDE;
use super::overlay::{Overlay, Reading};
use super::scenery::{self, SNOW};
use crate::campaign::content::{Ground, Scale};
use crate::campaign::fog::View;
use crate::campaign::state::{ProvinceId, RealmId, Sight};
use crate::client::campaign::board::parts::realm_colour;
use crate::client::prelude::*;

pub struct MapSummary {
    /// What it was made from.
    view: Arc<View>,
    style: (Overlay, Scale, Palette),
    plots: Vec<ProvinceSummary>,
}

pub struct ProvinceSummary {
    pub colour: Color32,
    pub is_snowy: bool,
    /// Its owner's colour, unless it is independent.
    pub banner: Option<Color32>,
    pub reading: Option<Reading>,
    /// How many bodies each realm has there.
    pub forces: BTreeMap<RealmId, usize>,
    pub is_capital: bool,
    pub has_dome: bool,
    pub saw_battle: bool,
    pub is_rally_point: bool,
}

impl MapSummary {
    pub fn new(context: &egui::Context, view: &Arc<View>, overlay: Overlay, scale: Scale) -> Self {
        let readings = overlay.readings(context, view, scale);
        let plots = view.province_ids().zip(readings);
        let plots =
            plots.map(|(id, reading)| ProvinceSummary::new(context, view, id, overlay, reading));
        let mut plots: Vec<_> = plots.collect();
        let records = view.military.records.iter();
        for record in records.filter(|record| record.engagement.is_on_the_map()) {
            plots[usize::from(record.province.0)].saw_battle = true;
        }
        for rally in view
            .provinces
            .iter()
            .filter_map(|province| province.recruitment.rally)
        {
            plots[usize::from(rally.to.0)].is_rally_point = true;
        }
        Self {
            view: view.clone(),
            style: (overlay, scale, context.palette()),
            plots,
        }
    }

    pub fn is_of(&self, view: &Arc<View>, style: (Overlay, Scale, Palette)) -> bool {
        Arc::ptr_eq(&self.view, view) && self.style == style
    }
}

impl Index<ProvinceId> for MapSummary {
    type Output = ProvinceSummary;

    fn index(&self, id: ProvinceId) -> &ProvinceSummary {
        &self.plots[usize::from(id.0)]
    }
}

impl ProvinceSummary {
    fn new(
        context: &egui::Context,
        view: &View,
        id: ProvinceId,
        overlay: Overlay,
        reading: Option<Reading>,
    ) -> Self {
        let province = &view[id];
        let has_sky = !province.ground.any([Ground::Sea, Ground::Cave]);
        let cold = if has_sky { -view.scales(id).heat } else { 0 }.clamp(0, 3);
        let ground = scenery::colour(province).lerp_to_gamma(SNOW, 0.18 * cold as f32);
        let banner = (province.owner != RealmId::INDEPENDENTS)
            .then(|| realm_colour(context, province.owner));
        let colour = match (&reading, banner) {
            (Some(reading), _) => {
                faded(ground, 0.7).lerp_to_gamma(reading.colour, 0.2 + 0.5 * reading.strength)
            }
            _ if overlay != Overlay::Realms => faded(ground, 0.7),
            (None, Some(banner)) => ground.lerp_to_gamma(banner, 0.14),
            _ if view.sight(id) == Sight::Unknown => faded(ground, 0.55),
            _ => ground,
        };
        let mut forces = BTreeMap::new();
        for (realm, _) in view.bodies_in(id) {
            *forces.entry(realm).or_default() += 1;
        }
        if view.viewer().is_none() {
            // With no fog, they would be a number on every province.
            forces.remove(&RealmId::INDEPENDENTS);
        }
        Self {
            colour,
            is_snowy: cold > 0,
            banner,
            reading,
            forces,
            is_capital: view.realms.iter().any(|realm| realm.capital == Some(id)),
            has_dome: view.domes(id).next().is_some(),
            saw_battle: false,
            is_rally_point: false,
        }
    }
}

/// Greyer and darker, by a `share` of the way to being lost in the dark.
fn faded(colour: Color32, share: f32) -> Color32 {
    let grey = Color32::from_gray((colour.intensity() * 255.0) as u8);
    colour
        .lerp_to_gamma(grey, 0.7 * share)
        .lerp_to_gamma(OUTSIDE, 0.75 * share)
}
