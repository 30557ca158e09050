//! The things that the map can be coloured by.

use bevy_egui::egui::Color32;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::campaign::content::Scale;
use crate::campaign::fog;
use crate::campaign::fog::View;
use crate::campaign::rules::economy;
use crate::campaign::state::{ProvinceId, RealmId, Sight};
use crate::client::campaign::board::parts::realm_colour;
use crate::client::prelude::*;

/// Each one's comment is its key, as the player reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
pub enum Overlay {
    /// Who owns each province. Dark land is out of your sight.
    #[default]
    Realms,
    /// Whose god is believed in, and with how many candles.
    Dominion,
    /// The gold that each of your provinces yields in a month.
    Income,
    /// Unrest, where you know it.
    Unrest,
    /// The supplies that your troops leave over. Below 0, they starve.
    Supply,
    /// The steps of one scale.
    Scales,
    /// How many magic sites are known.
    Sites,
    /// How many of the enemy troops that you see could be there next month.
    EnemyReach,
}

/// What an overlay says of one province.
#[derive(Clone, Debug)]
pub struct Reading {
    pub colour: Color32,
    /// From 0 to 1.
    pub strength: f32,
    pub figure: String,
}

impl Overlay {
    pub fn key(self) -> Hotkey {
        match self {
            Self::Realms => Hotkey::ShowRealms,
            Self::Dominion => Hotkey::ShowDominion,
            Self::Income => Hotkey::ShowIncome,
            Self::Unrest => Hotkey::ShowUnrest,
            Self::Supply => Hotkey::ShowSupply,
            Self::Scales => Hotkey::ShowScales,
            Self::Sites => Hotkey::ShowSites,
            Self::EnemyReach => Hotkey::ShowEnemyReach,
        }
    }

    /// For each province, unless there is nothing to say of it.
    pub(super) fn readings(
        self,
        context: &egui::Context,
        view: &View,
        scale: Scale,
    ) -> Vec<Option<Reading>> {
        let palette = context.palette();
        let viewer = view.viewer().unwrap_or(RealmId::INDEPENDENTS);
        let each =
            |read: &dyn Fn(ProvinceId) -> Option<Reading>| view.province_ids().map(read).collect();
        let signed = |value: i32, most| {
            let colour = if value < 0 { palette.bad } else { palette.good };
            Reading::of(value, most, colour)
        };
        match self {
            Self::Realms => each(&|_| None),
            Self::Dominion => each(&|id| {
                let dominion = view[id].dominion?;
                let colour = realm_colour(context, dominion.god);
                Some(Reading::of(dominion.candles, 10, colour))
            }),
            Self::Income => {
                let incomes = economy::incomes(view);
                let income = |id: ProvinceId| {
                    (view[id].owner == viewer).then(|| incomes[usize::from(id.0)].total)
                };
                let most = view.province_ids().filter_map(income).max();
                each(&|id| Some(Reading::of(income(id)?, most?, palette.accent)))
            }
            Self::Unrest => each(&|id| {
                let unrest = view[id].unrest;
                let colour = if unrest > 0 {
                    palette.bad
                } else {
                    palette.good
                };
                (view.sight(id) >= Sight::Spied).then(|| Reading::of(unrest, 100, colour))
            }),
            Self::Supply => each(&|id| {
                let spare = || {
                    economy::supplies(view, id, viewer).total
                        - economy::supply_use(view, id, viewer).total
                };
                let spare = (view.sight(id) >= Sight::Scouted).then(spare)?;
                Some(signed(spare, if spare < 0 { 30 } else { 400 }))
            }),
            Self::Scales => each(&|id| {
                let steps = scale.of(view.scales(id));
                let colour = palette.sides[usize::from(steps > 0)];
                (steps != 0 && view.sight(id) >= Sight::Dominion).then(|| Reading {
                    figure: scale.describe(steps),
                    ..Reading::of(steps, 3, colour)
                })
            }),
            Self::Sites => each(&|id| {
                let known = view[id].sites.iter().filter(|site| site.found).count();
                (known > 0).then(|| Reading::of(known as i32, 3, palette.magic))
            }),
            Self::EnemyReach => {
                let threats = fog::threats_to(view, viewer);
                each(&|id| Some(Reading::of(*threats.get(&id)?, 100, palette.bad)))
            }
        }
    }
}

impl Reading {
    fn of(value: i32, most: i32, colour: Color32) -> Self {
        Self {
            colour,
            strength: (value as f32 / most.max(1) as f32).abs().min(1.0),
            figure: value.to_string(),
        }
    }
}
