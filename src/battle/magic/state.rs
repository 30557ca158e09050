//! Magic's part of a running battle, and the moments at which the battle calls on it.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::book::INCARNATE_BLESS;
use super::communion::{self, Communion};
use super::crowds::Crowds;
use super::enchanting::{self, ActiveEnchantment};
use super::landing::{self, Release};
use super::mage::{self, Mage};
use super::{Gems, MagicChance, MagicEvent, Path, casting, items_of, random_paths, special};
use crate::battle::{
    Ability, Blow, Condition, Event, Fight, Presence, Role, Roller, Side, Square, SummonRequest,
    Tick, UnitId,
};

const SIDES: usize = Side::ALL.len();

#[derive(Resource, Clone, Debug, Default)]
pub struct MagicState {
    pub(super) mages: BTreeMap<UnitId, Mage>,
    pub(super) communions: [Communion; SIDES],
    pub(super) crowds: Crowds,
    pub(super) gems_spent: [u32; SIDES],
    pub(super) god_fallen: [bool; SIDES],
    /// Those for whom a horror may come.
    pub(super) pacts: Vec<UnitId>,
    pub(super) time_stopper: Option<UnitId>,
    pending: BTreeMap<u32, Pending>,
    next_pending: u32,
}

/// Something that happens at a later tick.
#[derive(Clone, Debug)]
pub(super) enum Pending {
    Landing(Release, Square),
    /// A chain's next leap, from this victim on this square.
    Jump(Blow, UnitId, Square),
    InnateCast(UnitId),
    Swarm(ActiveEnchantment, Option<UnitId>),
}

impl MagicState {
    pub(super) fn communion(&self, side: Side) -> &Communion {
        &self.communions[side as usize]
    }

    pub(super) fn communion_mut(&mut self, side: Side) -> &mut Communion {
        &mut self.communions[side as usize]
    }
}

impl Roller<'_> {
    /// Rolls a percent chance and logs it.
    pub(super) fn roll_magic(&mut self, unit: UnitId, on: MagicChance, chance: i32) -> bool {
        let roll = self.dice.die(100);
        self.log(|| {
            Event::Magic(Box::new(MagicEvent::Chance {
                unit,
                on,
                chance,
                roll,
            }))
        });
        roll <= chance
    }
}

impl Fight<'_> {
    pub(super) fn log_magic(&mut self, event: impl FnOnce() -> MagicEvent) {
        self.log(|| Event::Magic(Box::new(event())));
    }

    pub(super) fn roll_magic(&mut self, unit: UnitId, on: MagicChance, chance: i32) -> bool {
        self.roller().roll_magic(unit, on, chance)
    }

    pub(super) fn postpone(&mut self, delay: Tick, pending: Pending) {
        let key = self.magic.next_pending;
        self.magic.next_pending = key.wrapping_add(1);
        self.magic.pending.insert(key, pending);
        self.wake_magic(delay, key);
    }
}

pub fn gems_spent(state: &MagicState, side: Side) -> u32 {
    state.gems_spent[side as usize]
}

/// What a mage still carries, but for its slaves. `None` for one who could spend nothing.
pub fn gems_left(state: &MagicState, unit: UnitId) -> Option<Gems> {
    state.mages.get(&unit).map(|mage| mage.gems)
}

/// Communion slaves and blood slaves do nothing.
#[inline]
pub fn is_passive(fight: &Fight, unit: UnitId) -> bool {
    let habits = fight.habits(unit);
    habits.is_blood_slave
        || habits.is_communion_slave && fight.magic.communion(fight.side(unit)).is_slave(unit)
}

pub fn is_time_stopped(fight: &Fight) -> bool {
    let is_stopping = |unit| fight.on_field(unit) && fight.is(unit, Condition::OutOfTime);
    fight.magic.time_stopper.is_some_and(is_stopping)
}

pub fn start_battle(fight: &mut Fight) {
    let commanders: Vec<UnitId> = fight
        .unit_ids()
        .filter(|&unit| fight.is_commander(unit) && fight.on_field(unit))
        .collect();
    commanders.iter().for_each(|&unit| set_up_mage(fight, unit));
    fight.for_each_on_field(enrol_born_slave);
    for &unit in &commanders {
        call_guardian(fight, unit);
        let side = fight.side(unit);
        if fight.profile(unit).has(Ability::Divine) && fight.setup().level.candles(side) > 0 {
            for friend in fight.unit_ids() {
                if fight.side(friend) == side && fight.on_field(friend) {
                    landing::bless(fight, friend);
                }
            }
        }
    }
    fight
        .unit_ids()
        .for_each(|unit| run_opening_effects(fight, unit));
    uphold_enchantments(fight);
    cast_round_spells(fight);
}

/// Has an army's first commander on the field raise each of its enchantments that is not up.
fn uphold_enchantments(fight: &mut Fight) {
    let setup = fight.setup();
    for side in Side::ARMIES {
        let names = setup.level.army(side).enchantments.iter();
        for spell in names.filter_map(|name| setup.magic.id(name)) {
            let leads = |&unit: &UnitId| {
                fight.side(unit) == side && fight.on_field(unit) && fight.is_commander(unit)
            };
            if let Some(holder) = fight.unit_ids().find(leads)
                && !enchanting::holds(fight, &Release::new(fight, holder, spell, None))
            {
                casting::cast_for_free(fight, holder, spell);
            }
        }
    }
}

/// Gives a commander its random paths, its gems, its blood slaves and its place in a communion.
fn set_up_mage(fight: &mut Fight, unit: UnitId) {
    random_paths::roll(fight, unit);
    let (setup, side) = (fight.setup(), fight.side(unit));
    let mut mage = fight
        .commander(unit)
        .map(|commander| Mage::new(setup, side, commander))
        .unwrap_or_default();
    call_blood_slaves(fight, unit, std::mem::take(&mut mage.gems[Path::Blood]));
    if !fight.profile(unit).paths.is_empty()
        || !mage.item_spells.is_empty()
        || !mage.round_spells.is_empty()
    {
        fight.magic.mages.insert(unit, mage);
        communion::join(fight, unit);
        casting::await_beat(fight, unit, fight.now());
    }
}

fn call_blood_slaves(fight: &mut Fight, mage: UnitId, count: u8) {
    let side = fight.side(mage);
    let near = fight
        .field()
        .clamp(fight.square(mage).offset((-side.forward(), 0)));
    for missing in (1..=count).rev() {
        let Some(kind) = fight.role(Role::BloodSlave) else {
            return;
        };
        let request = SummonRequest {
            kind,
            side,
            near,
            commander: false,
            by: Some(mage),
        };
        if fight.summon(request).is_none() {
            return fight.note_not_placed(request, missing.into());
        }
    }
}

fn call_guardian(fight: &mut Fight, priest: UnitId) {
    let (setup, side) = (fight.setup(), fight.side(priest));
    let nation = setup
        .level
        .army(side)
        .nation
        .as_ref()
        .and_then(|name| crate::files::look_up(&setup.roster.nations, name));
    let spirit = nation.and_then(|nation| setup.units.id(nation.guardian_spirit.as_ref()?));
    let holy = mage::level(fight, priest, Path::Holy);
    let Some(kind) = spirit.filter(|_| holy > 0) else {
        return;
    };
    let chance =
        10 * holy + fight.profile(priest).of(Ability::GuardianSpirit) + setup.level.candles(side);
    if fight.roll_magic(priest, MagicChance::GuardianSpirit, chance) {
        fight.summon(SummonRequest {
            kind,
            side,
            near: fight.square(priest),
            commander: false,
            by: Some(priest),
        });
    }
}

/// Works whatever a unit's nature and items do as the battle starts.
fn run_opening_effects(fight: &mut Fight, unit: UnitId) {
    let setup = fight.setup();
    bless_by_nature(fight, unit);
    let mut spells: Vec<&String> = fight.unit_type(unit).opening_spell.iter().collect();
    let commander = fight.commander(unit).filter(|_| fight.is_commander(unit));
    for (_, item) in commander
        .into_iter()
        .flat_map(|commander| items_of(commander, &setup.roster))
    {
        spells.extend(&item.opening_spell);
        item.afflictions
            .iter()
            .for_each(|&affliction| fight.afflict(unit, affliction));
        if item.blesses {
            landing::bless(fight, unit);
        }
    }
    for spell in spells.into_iter().filter_map(|name| setup.magic.id(name)) {
        if fight.on_field(unit) {
            casting::cast_for_free(fight, unit, spell);
        }
    }
}

fn bless_by_nature(fight: &mut Fight, unit: UnitId) {
    if fight.has(unit, Ability::StartsBlessed) {
        landing::bless(fight, unit);
    }
}

fn cast_round_spells(fight: &mut Fight) {
    let mages = fight.magic.mages.iter();
    let spells: Vec<_> = mages
        .flat_map(|(&unit, mage)| mage.round_spells.iter().map(move |&spell| (unit, spell)))
        .collect();
    for (unit, spell) in spells {
        if fight.on_field(unit) {
            casting::cast_for_free(fight, unit, spell);
        }
    }
}

pub fn round_start(fight: &mut Fight) {
    fight.magic.crowds = Crowds::default();
    special::roll_pact_horrors(fight);
    uphold_enchantments(fight);
    cast_round_spells(fight);
}

/// The tick has come for something that was postponed.
pub fn wake(fight: &mut Fight, key: u32) {
    match fight.magic.pending.remove(&key) {
        Some(Pending::Landing(release, square)) => landing::land(fight, &release, square),
        Some(Pending::Jump(blow, last, from)) => special::jump(fight, &blow, last, from),
        Some(Pending::InnateCast(unit)) => casting::cast_innately(fight, unit),
        Some(Pending::Swarm(active, victim)) => enchanting::swarm(fight, active, victim),
        None => {}
    }
}

pub fn on_wound(fight: &mut Fight, unit: UnitId) {
    enchanting::on_wound(fight, unit);
}

/// Its items' spells go with them.
pub fn on_items_lost(fight: &mut Fight, unit: UnitId) {
    if let Some(mage) = fight.magic.mages.get_mut(&unit) {
        mage.item_spells.clear();
        mage.round_spells.clear();
    }
}

pub fn on_arrive(fight: &mut Fight, unit: UnitId) {
    enchanting::grant_to_newcomer(fight, unit);
    bless_by_nature(fight, unit);
    enrol_born_slave(fight, unit);
}

fn enrol_born_slave(fight: &mut Fight, unit: UnitId) {
    if fight.has(unit, Ability::CommunionSlave) {
        communion::join(fight, unit);
    }
}

/// A unit has died, left the field or changed sides.
pub fn on_gone(fight: &mut Fight, unit: UnitId) {
    let dead = fight.position(unit).presence == Presence::Dead;
    fight.magic.pacts.retain(|&other| other != unit);
    communion::leave(fight, unit);
    enchanting::end(fight, unit);
    if dead && fight.is_commander(unit) && fight.profile(unit).has(Ability::Divine) {
        end_incarnate_bless(fight, unit);
    }
    if dead {
        enchanting::on_death(fight, unit);
    }
}

/// A god has died, and the incarnate part of its bless with it.
fn end_incarnate_bless(fight: &mut Fight, god: UnitId) {
    let side = fight.side(god);
    fight.magic.god_fallen[side as usize] = true;
    if fight
        .setup()
        .magic
        .bless(side, true)
        .iter()
        .any(|boon| boon.name == INCARNATE_BLESS)
    {
        fight.log_magic(|| MagicEvent::GodFalls { unit: god });
    }
    for unit in fight.unit_ids() {
        if fight.on_field(unit) && fight.side(unit) == side && fight.has_boon(unit, INCARNATE_BLESS)
        {
            fight.revoke(unit, INCARNATE_BLESS);
        }
    }
}
