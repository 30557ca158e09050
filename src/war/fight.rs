//! A battle with everything looked up: all that a round depends on, apart from the dice.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::class::ClassAbility;
use super::gm::{GmModifiers, MoraleLimits};
use super::nearby::Neighbour;
use super::{
    Army, Calendar, Class, Conditions, Doctrine, Id, IdleReason, NearbyList, Orders, Phenomenon,
    Refusal, Role, Settings, Sides, Term, War, Weather,
};
use crate::dice::Dice;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub sides: Sides<Combatant>,
    /// The weather that the round is fought in, which an army may have changed.
    pub weather: Weather,
    pub conditions: Conditions,
    pub calendar: Calendar,
    pub structures: bool,
    pub settings: Settings,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub army: Army,
    pub class: Arc<Class>,
    pub class_name: String,
    pub orders: Orders,
    pub standing: SideState,
    pub neighbours: Vec<Neighbour>,
    pub gm_modifiers: GmModifiers,
    /// Only for an army that rolls for morale when it loses a round.
    pub morale_limits: Option<MoraleLimits>,
}

/// The part of a side that rounds change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SideState {
    pub size: u32,
    pub str: u32,
    pub fatigue: u8,
    pub siege_prep: bool,
    pub exhaustion: u8,
    /// Rounds fought as the attacker this turn, counted only as far as they matter.
    pub attacks: u8,
}

impl War {
    pub fn fight(&self) -> Result<Fight, Refusal> {
        let sides = Sides::new(
            self.combatant(Role::Attacker)?,
            self.combatant(Role::Defender)?,
        );
        let mut fight = Fight {
            sides,
            weather: self.weather.clone(),
            conditions: self.weather.conditions(&self.calendar),
            calendar: self.calendar.clone(),
            structures: self.battle.structures,
            settings: self.settings.clone(),
        };
        if fight.brings_heat() && fight.weather.force_heat() {
            fight.conditions = fight.weather.conditions(&self.calendar);
        }
        Ok(fight)
    }

    fn combatant(&self, role: Role) -> Result<Combatant, Refusal> {
        let side = &self.battle.sides[role];
        let army = side.army.as_ref().ok_or(Refusal::NoArmy(role))?;
        let lists = if self.settings.nearby {
            NearbyList::ALL
        } else {
            &[]
        };
        let entries = lists.iter().flat_map(|&list| {
            side.orders
                .nearby(list)
                .iter()
                .map(move |entry| (list, entry))
        });
        let neighbours = entries.filter_map(|(list, entry)| {
            let army = self.army(&entry.army)?.clone();
            Some(Neighbour {
                list,
                entry: entry.clone(),
                class: self.classes.get(&army.class).clone(),
                army,
            })
        });
        Ok(Combatant {
            army: army.clone(),
            class: self.classes.get(&army.class).clone(),
            class_name: self.classes.name(&army.class).into(),
            orders: side.orders.clone(),
            standing: SideState {
                size: army.size,
                str: army.str,
                fatigue: side.fatigue,
                siege_prep: side.siege_prep,
                exhaustion: army.record.exhaustion,
                attacks: army.record.attacks,
            },
            neighbours: neighbours.collect(),
            gm_modifiers: self.gm_modifiers(role, army),
            morale_limits: self.morale_limits(army),
        })
    }
}

impl Fight {
    pub fn view(&self, role: Role) -> SideView<'_> {
        SideView { fight: self, role }
    }

    pub fn standing(&self) -> Sides<SideState> {
        Sides::each(|role| self.sides[role].standing)
    }

    /// The same fight once the orders that last one round have run out.
    pub fn later(mut self) -> Self {
        for role in Role::BOTH {
            self.sides[role].orders.expire();
            self.sides[role].gm_modifiers.boosts.clear();
        }
        self
    }

    /// The same fight in other weather.
    pub fn under(mut self, weather: &Weather) -> Self {
        (self.conditions, self.weather) = (weather.conditions(&self.calendar), weather.clone());
        self
    }

    /// Moves the weather on after a round. Says whether a phenomenon began, and was not cancelled
    /// by an army that brings heat.
    pub fn step_weather(&self, weather: &mut Weather, dice: &mut Dice) -> bool {
        let [first, second] = Role::BOTH.map(|role| self.sides[role].class.omen_chance);
        let began = self
            .calendar
            .battle_step(weather, first.saturating_add(second), dice);
        let cancelled = self.brings_heat() && weather.force_heat();
        began && !cancelled
    }

    /// Why one of a side's nearby entries does nothing, if it does nothing.
    pub fn why_idle(&self, role: Role, entry: &Id) -> Option<IdleReason> {
        let neighbour = self.sides[role]
            .neighbours
            .iter()
            .find(|neighbour| neighbour.entry.id == *entry)?;
        neighbour.acting(self.view(role)).err()
    }

    pub fn brings_heat(&self) -> bool {
        Role::BOTH.iter().any(|&role| {
            self.sides[role]
                .class
                .gifts
                .contains(&ClassAbility::BringsHeat)
        })
    }

    /// Whether an army has a doctrine, and the weather lets it work.
    pub fn works(&self, army: &Army, doctrine: Doctrine) -> bool {
        let drowned = doctrine == Doctrine::AntiMagic
            && self.conditions.phenomenon == Some(Phenomenon::WildMagicStorm);
        army.has(doctrine) && !drowned
    }
}

/// A fight as one side sees it.
#[derive(Clone, Copy)]
pub struct SideView<'a> {
    pub fight: &'a Fight,
    pub role: Role,
}

impl<'a> SideView<'a> {
    pub fn own(self) -> &'a Combatant {
        &self.fight.sides[self.role]
    }

    pub fn enemy(self) -> Self {
        self.fight.view(self.role.other())
    }

    pub fn has(self, doctrine: Doctrine) -> bool {
        self.fight.works(&self.own().army, doctrine)
    }

    /// The doctrines that count this round: those with a toggle only if it is on.
    pub fn active_doctrines(self) -> impl Iterator<Item = Doctrine> {
        let doctrines = self
            .own()
            .army
            .doctrines
            .iter()
            .map(|training| training.doctrine);
        doctrines.filter(move |&doctrine| {
            self.has(doctrine)
                && (doctrine.rules().toggle.is_none()
                    || self.own().orders.toggles.contains(&doctrine))
        })
    }

    /// The enemy's doctrines that are deadly to this side.
    pub fn deadly_doctrines(self) -> impl Iterator<Item = Doctrine> {
        self.own()
            .class
            .deadly_doctrines
            .iter()
            .copied()
            .filter(move |&doctrine| self.enemy().has(doctrine))
    }
}
