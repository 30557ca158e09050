//! A spell from the decision to cast it, through its preparation, to its release.

use super::choice::{self, Aim};
use super::cost::{CastContext, CastCost, Caster};
use super::landing::{self, Release};
use super::mage::{self, Intent};
use super::{
    MagicChance, MagicEvent, Path, Pending, Refusal, SpellId, communion, enchanting, timing,
};
use crate::battle::{Ability, Cause, Condition, Fight, HarmSource, Tick, UnitId};

/// What a spell from an item costs, on top of casting encumbrance.
pub(super) const ITEM_FATIGUE: i32 = 5;

/// How a mage comes by a spell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Payment {
    Skill(CastCost),
    Item,
}

/// Starts preparing the `named` spell, or failing that a freely chosen one, and returns how long
/// that takes.
pub fn cast(fight: &mut Fight, unit: UnitId, named: Option<&str>) -> Option<Tick> {
    if fight.profile(unit).has(Ability::InnateCaster) {
        return None;
    }
    let named = named.and_then(|name| fight.setup().magic.id(name));
    let intent = decide(fight, unit, named, !fight.enemy_adjacent(unit))?;
    let time = mage::caster(fight, unit)?.casting_time(&fight.setup().magic[intent.spell]);
    let roll = fight.dice.die(1000);
    let ticks = timing::preparation_ticks(time, roll) as Tick;
    fight.magic.mages.get_mut(&unit)?.preparing = Some(intent);
    fight.inflict(unit, Condition::Casting);
    let Intent { spell, scripted } = intent;
    fight.log_magic(|| MagicEvent::Prepare {
        caster: unit,
        spell,
        scripted,
        time,
        roll,
        ticks,
    });
    Some(ticks)
}

/// Releases the spell that a mage has prepared, and returns the time that it needs to recover.
pub fn resume(fight: &mut Fight, unit: UnitId) -> Option<Tick> {
    fight.cure(unit, Condition::Casting);
    let intent = fight.magic.mages.get_mut(&unit)?.preparing.take()?;
    let time = mage::caster(fight, unit)?.casting_time(&fight.setup().magic[intent.spell]);
    release(fight, unit, intent).then(|| timing::recovery_ticks(time).max(1) as Tick)
}

/// Rolls for whether a wound makes a mage lose the spell that it is preparing.
pub fn interrupt(fight: &mut Fight, unit: UnitId, damage: i32, jolt: i32) {
    let Some(intent) = fight.magic.mages.get(&unit).and_then(|mage| mage.preparing) else {
        return;
    };
    let profile = fight.profile(unit);
    let steady = profile.has(Ability::CombatCaster);
    let chance = timing::interruption_chance(
        damage,
        jolt,
        profile.max_hp(),
        steady,
        profile.lacks_own_mind(),
    );
    if fight.roll_magic(unit, MagicChance::Interruption(intent.spell), chance) {
        fight.cure(unit, Condition::Casting);
        fight
            .magic
            .mages
            .entry(unit)
            .and_modify(|mage| mage.preparing = None);
    }
}

/// Sets an innate caster's alarm for its next beat from the tick `from` on.
pub(super) fn await_beat(fight: &mut Fight, unit: UnitId, from: Tick) {
    let spells = fight.profile(unit).of(Ability::InnateCaster).clamp(0, 4) as u8;
    if spells > 0 {
        let delay = timing::next_innate_tick(spells, unit.0, from) - fight.now();
        fight.postpone(delay, Pending::InnateCast(unit));
    }
}

/// An innate caster's beat: it casts at once, whatever else it is doing.
pub(super) fn cast_innately(fight: &mut Fight, unit: UnitId) {
    if !fight.on_field(unit) {
        return;
    }
    await_beat(fight, unit, fight.now() + 1);
    if can_act(fight, unit) {
        let named = fight
            .magic
            .mages
            .get_mut(&unit)
            .and_then(|mage| mage.innate_script.pop());
        if let Some(intent) = decide(fight, unit, named, true) {
            release(fight, unit, intent);
        }
    }
}

/// Casts a spell that costs nothing and takes no time, as items and some natures do.
pub(super) fn cast_for_free(fight: &mut Fight, unit: UnitId, spell: SpellId) {
    let book = &fight.setup().magic;
    let caster = mage::caster(fight, unit).unwrap_or_default();
    if caster
        .suits(&book[spell], &CastContext::now(fight, fight.side(unit)))
        .is_err()
    {
        return;
    }
    let release = Release::new(fight, unit, spell, None);
    if let Ok(aim) = choice::aim(fight, &release, true) {
        launch(fight, &release, aim, None);
    }
}

fn can_act(fight: &Fight, unit: UnitId) -> bool {
    let conditions = fight.conditions(unit);
    !conditions.any(Condition::helpless())
        && !conditions.any([Condition::Routing, Condition::Berserk])
        && fight.is_commander(unit)
}

/// The named spell if it can be cast, or else the best one if the mage `may_choose`.
fn decide(
    fight: &mut Fight,
    unit: UnitId,
    named: Option<SpellId>,
    may_choose: bool,
) -> Option<Intent> {
    if let Some(spell) = named {
        let intent = Intent {
            spell,
            scripted: true,
        };
        match check_cast(fight, unit, intent) {
            Ok(_) => return Some(intent),
            Err(why) => fight.log_magic(|| MagicEvent::NotCast {
                caster: unit,
                spell,
                scripted: true,
                why,
            }),
        }
    }
    if !may_choose || fight.magic.communion(fight.side(unit)).is_slave(unit) {
        return None;
    }
    choice::choose(fight, unit).map(|spell| Intent {
        spell,
        scripted: false,
    })
}

/// By what means `caster` can cast a spell: its own skill, or else one of its `item_spells`.
pub(super) fn payment(
    caster: &Caster,
    item_spells: &[SpellId],
    intent: Intent,
    context: &CastContext,
    book: &super::BattleSpells,
) -> Result<Payment, Refusal> {
    let spell = &book[intent.spell];
    match caster.cost(spell, context, intent.scripted) {
        Ok(cost) if cost.gems.total() == 0 => Ok(Payment::Skill(cost)),
        _ if item_spells.contains(&intent.spell) => {
            caster.suits(spell, context).map(|()| Payment::Item)
        }
        costed => costed.map(Payment::Skill),
    }
}

/// How the spell would be paid for and where it would be aimed, were it released now.
fn check_cast(
    fight: &mut Fight,
    unit: UnitId,
    intent: Intent,
) -> Result<(Payment, Release, Aim), Refusal> {
    let side = fight.side(unit);
    if fight.magic.communion(side).is_slave(unit) {
        return Err(Refusal::Slave);
    }
    let caster = mage::caster(fight, unit).unwrap_or_default();
    let item_spells = fight
        .magic
        .mages
        .get(&unit)
        .map_or(&[][..], |mage| &mage.item_spells);
    let payment = payment(
        &caster,
        item_spells,
        intent,
        &CastContext::now(fight, side),
        &fight.setup().magic,
    )?;
    let release = Release::new(fight, unit, intent.spell, payment.cost());
    let aim = choice::aim(fight, &release, intent.scripted)?;
    Ok((payment, release, aim))
}

impl Payment {
    pub fn cost(self) -> Option<CastCost> {
        match self {
            Self::Skill(cost) => Some(cost),
            Self::Item => None,
        }
    }
}

/// Chooses the target, pays and lets go. Says whether the spell was cast.
fn release(fight: &mut Fight, unit: UnitId, intent: Intent) -> bool {
    let Intent { spell, scripted } = intent;
    let checked = match can_act(fight, unit) {
        true => check_cast(fight, unit, intent),
        false => Err(Refusal::Helpless),
    };
    let (payment, release, aim) = match checked {
        Ok(checked) => checked,
        Err(why) => {
            fight.log_magic(|| MagicEvent::NotCast {
                caster: unit,
                spell,
                scripted,
                why,
            });
            return false;
        }
    };
    if enchanting::disrupts(fight, unit) {
        fight.log_magic(|| MagicEvent::NotCast {
            caster: unit,
            spell,
            scripted,
            why: Refusal::Turbulence,
        });
        return true;
    }
    // The spell goes first, so that its own fatigue cannot kill the caster before it takes effect.
    // Only a spell that refreshes the caster is paid for beforehand, or it would not refresh.
    let refreshes = fight.setup().magic[spell].refreshes_caster();
    if refreshes {
        pay(fight, unit, spell, payment);
    }
    launch(fight, &release, aim, payment.cost());
    if !refreshes {
        pay(fight, unit, spell, payment);
    }
    true
}

fn launch(fight: &mut Fight, release: &Release, aim: Aim, cost: Option<CastCost>) {
    let (caster, spell) = (release.caster, release.spell);
    let (look, from) = (fight.setup().magic[spell].look(), fight.square(caster));
    fight.log_magic(|| MagicEvent::Cast {
        caster,
        spell,
        look,
        from,
        target: aim.square,
        score: aim.score / 10,
        cost,
    });
    fight.note_cast(spell);
    landing::deliver(fight, release, aim.square.unwrap_or(from));
}

fn pay(fight: &mut Fight, unit: UnitId, spell: SpellId, payment: Payment) {
    let fatigue = match payment {
        Payment::Item => ITEM_FATIGUE + fight.profile(unit).casting_encumbrance,
        Payment::Skill(cost) => {
            spend_gems(fight, unit, spell, cost.gems.path, cost.gems.total());
            if cost.slaves > 0 {
                communion::share_fatigue(fight, unit, spell, &cost);
            }
            cost.fatigue
        }
    };
    if fight.on_field(unit) {
        fight.tire(unit, fatigue, HarmSource::Spell(spell));
    }
}

fn spend_gems(fight: &mut Fight, unit: UnitId, spell: SpellId, path: Path, count: u8) {
    let side = fight.side(unit);
    fight.magic.gems_spent[side as usize] += u32::from(count);
    if path == Path::Blood {
        let slaves: Vec<UnitId> = mage::blood_slaves(fight, unit).take(count.into()).collect();
        slaves.into_iter().for_each(|slave| {
            fight.die(
                slave,
                Cause {
                    by: None,
                    source: HarmSource::Spell(spell),
                },
            )
        });
    } else if let Some(mage) = fight.magic.mages.get_mut(&unit) {
        mage.gems[path] = mage.gems[path].saturating_sub(count);
    }
}
