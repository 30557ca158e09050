//! A released spell: its flight, and what each of its parts does where it lands.

use std::sync::Arc;

use super::book::INCARNATE_BLESS;
use super::cost::CastCost;
use super::{
    Area, MagicEvent, Pending, Spell, SpellEffect, SpellId, SpellPart, communion, enchanting,
    special,
};
use crate::battle::{
    Ability, Accuracy, Blow, Boon, Condition, Contact, Effect, Fight, Flag, HarmSource, Side,
    Square, Trait, UnitId,
};

/// One casting of a spell: who let it go, and how strongly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Release {
    pub caster: UnitId,
    pub side: Side,
    pub spell: SpellId,
    pub level: u8,
    pub penetration: i32,
}

impl Release {
    /// Without a `cost`, the spell comes from an item and counts as cast at its required level.
    pub fn new(fight: &Fight, caster: UnitId, spell: SpellId, cost: Option<CastCost>) -> Self {
        Self {
            caster,
            side: fight.side(caster),
            spell,
            level: cost.map_or(fight.setup().magic[spell].path.1, |cost| cost.level),
            penetration: fight.profile(caster).of(Ability::Penetration)
                + cost.map_or(0, |cost| cost.penetration),
        }
    }

    pub fn range(&self, spell: &Spell) -> i32 {
        spell.range.at(self.level, spell.path.1)
    }

    /// No skill takes a spell past the limits that its file had to keep.
    pub fn count(&self, spell: &Spell) -> i32 {
        let most = Spell::MAX_REACH / spell.reach(self.level).max(1);
        spell.count.at(self.level, spell.path.1).min(most.max(1))
    }

    pub fn amount(&self, spell: &Spell, part: &SpellPart) -> i32 {
        part.amount.at(self.level, spell.path.1)
    }

    /// How many squares a part covers, or 0 if it is not counted in squares.
    pub fn squares(&self, spell: &Spell, part: &SpellPart) -> i32 {
        match part.area {
            Area::Squares(squares) => squares
                .at(self.level, spell.path.1)
                .min(Spell::MAX_SQUARES.into()),
            Area::One | Area::Field(_) => 0,
        }
    }

    pub fn blow(&self, spell: &Spell, part: &SpellPart) -> Blow {
        let mut flags = if part.mundane {
            part.flags
        } else {
            part.flags.with(Flag::Magic)
        };
        if matches!(part.area, Area::Field(_)) && !matches!(part.work, SpellEffect::Enchant(_)) {
            // What falls on the whole field cannot be kept off its caster.
            flags.remove(Flag::SparesUser);
        }
        if !part.is_hostile() {
            // Nobody dodges a blessing.
            flags.insert(Flag::IgnoresShields);
        }
        Blow {
            effect: if let SpellEffect::Strike(effect) = part.work {
                effect
            } else {
                Effect::Damage
            },
            kinds: part.kinds,
            flags,
            penetration: self.penetration,
            path: Some(spell.path.0),
            ..Blow::new(
                HarmSource::Spell(self.spell),
                Some(self.caster),
                self.side,
                self.amount(spell, part),
            )
        }
    }
}

/// Sends each of a spell's projectiles on its way to `target`.
pub(super) fn deliver(fight: &mut Fight, release: &Release, target: Square) {
    let spell = &fight.setup().magic[release.spell];
    let (count, range) = (release.count(spell), release.range(spell));
    let thrown = range > 0 && spell.parts.first().is_some_and(SpellPart::is_aimed);
    let accuracy = match spell.scatter {
        0 => Accuracy::Aimed(i32::from(spell.precision) - count.min(5)),
        steps => Accuracy::Scattered(steps.into()),
    };
    for _ in 0..count {
        if !thrown || spell.never_strays() {
            let mut scatter = || (0..spell.scatter).map(|_| fight.dice.range(-1..=1)).sum();
            let square = target.offset((scatter(), scatter()));
            let square = fight.field().clamp(square);
            land(fight, release, square);
            continue;
        }
        let blow = release.blow(spell, &spell.parts[0]);
        if let Some((square, flight)) = fight.aim(release.caster, &blow, target, accuracy, range) {
            fight.postpone(flight, Pending::Landing(*release, square));
        }
    }
}

/// A unit that a spell has reached, and on which its later parts for one unit land too.
#[derive(Clone, Copy)]
struct Struck {
    unit: UnitId,
    contact: Contact,
    is_damaged: bool,
}

impl Struck {
    fn new((unit, contact): (UnitId, Contact)) -> Self {
        Self {
            unit,
            contact,
            is_damaged: false,
        }
    }

    fn in_area(units: Vec<UnitId>) -> Vec<Self> {
        units
            .into_iter()
            .map(|unit| Self::new((unit, Contact::AREA)))
            .collect()
    }
}

/// Works each part of a spell on `square`, in order.
pub(super) fn land(fight: &mut Fight, release: &Release, square: Square) {
    let spell = &fight.setup().magic[release.spell];
    // `None` until a part has come down. If that one was dodged, those that follow it miss too.
    let mut struck = spell
        .is_personal()
        .then(|| Struck::in_area(vec![release.caster]));
    for (index, part) in spell.parts.iter().enumerate() {
        if part.after_damage && !struck.iter().flatten().any(|one| one.is_damaged) {
            continue;
        }
        let blow = release.blow(spell, part);
        let reached: &mut [Struck] = match (&part.work, part.area) {
            (SpellEffect::Summon(summons), _) => {
                special::summon(fight, release, summons, blow.amount);
                continue;
            }
            (SpellEffect::Enchant(_), _) => {
                enchanting::begin(fight, release, index);
                continue;
            }
            (SpellEffect::TimeStop, _) => {
                special::stop_time(fight, release.caster);
                continue;
            }
            (_, Area::Squares(_)) => {
                struck.insert(Struck::in_area(cover(fight, release, part, &blow, square)))
            }
            (_, Area::Field(percent)) => struck.insert(Struck::in_area(sweep(fight, percent))),
            (_, Area::One) => struck.get_or_insert_with(|| {
                fight
                    .missile_target(&blow, square)
                    .map(Struck::new)
                    .into_iter()
                    .collect()
            }),
        };
        let needs_damage = part.after_damage && part.area == Area::One;
        // What lingers strikes later, by itself.
        for one in reached.iter_mut().filter(|_| !part.stays_on_squares()) {
            if one.is_damaged || !needs_damage {
                one.is_damaged |= touch(fight, release, part, &blow, one.unit, one.contact);
            }
        }
        let shared = matches!(part.work, SpellEffect::Buff(_) | SpellEffect::Boost(_))
            && !part.joins_communion();
        if shared && spell.is_personal() {
            let communion = fight.magic.communion(release.side);
            for slave in communion.slaves_of(release.caster).to_vec() {
                touch(fight, release, part, &blow, slave, Contact::AREA);
            }
        }
    }
}

/// Spreads a part over its squares, and lists the units on them.
fn cover(
    fight: &mut Fight,
    release: &Release,
    part: &SpellPart,
    blow: &Blow,
    origin: Square,
) -> Vec<UnitId> {
    let spell = &fight.setup().magic[release.spell];
    let squares = fight.area(origin, release.squares(spell, part).max(1));
    if matches!(part.work, SpellEffect::Strike(_)) && !part.stays_on_squares() {
        return fight.units_in_blast(blow, &squares);
    }
    let units = squares
        .iter()
        .flat_map(|&square| fight.grid.units(square))
        .copied()
        .collect();
    match part.work {
        SpellEffect::Strike(_) if part.lingers => fight.add_lingering(*blow, squares),
        SpellEffect::Strike(_) => fight.add_cloud(*blow, squares, part.cloud.into()),
        _ => fight.log_magic(|| MagicEvent::Cover {
            caster: release.caster,
            spell: release.spell,
            look: part.look(spell.path.0),
            squares,
        }),
    }
    units
}

/// Everyone in a share of the field's squares.
fn sweep(fight: &mut Fight, percent: u8) -> Vec<UnitId> {
    let held: Vec<Square> = Side::ALL
        .into_iter()
        .flat_map(|side| fight.grid.held_by(side))
        .collect();
    let mut units = Vec::new();
    for square in held {
        if percent >= 100 || fight.dice.chance(percent.into()) {
            units.extend(fight.grid.units(square));
        }
    }
    units
}

/// Works a part on one unit, and says whether it dealt damage.
fn touch(
    fight: &mut Fight,
    release: &Release,
    part: &SpellPart,
    blow: &Blow,
    unit: UnitId,
    contact: Contact,
) -> bool {
    if !fight.on_field(unit) {
        return false;
    }
    match &part.work {
        SpellEffect::Strike(_) => return fight.hit(blow, unit, contact) > 0,
        SpellEffect::Chain => return special::chain(fight, blow, unit, contact) > 0,
        _ if !fight.reaches(blow, unit) => {}
        SpellEffect::Buff(traits) => {
            grant(fight, release.spell, unit, traits, blow.amount);
            if part.joins_communion() {
                communion::join(fight, unit);
            }
        }
        SpellEffect::Boost(boost) => {
            let mage = fight.magic.mages.get_mut(&unit);
            if let Some(mage) = mage.filter(|mage| !mage.is_boosted_by(release.spell)) {
                mage.boosts.push((release.spell, *boost));
                let paths = super::mage::paths(fight, unit);
                fight.log_magic(|| MagicEvent::Boost {
                    unit,
                    spell: release.spell,
                    paths,
                });
            }
        }
        SpellEffect::Bless => bless(fight, unit),
        rarer => special::work(fight, release, rarer, blow.amount, unit),
    }
    false
}

/// Those of a buff's traits that `unit` does not have from a spell already. The first gains `amount`.
pub(super) fn lacking<'a>(
    fight: &'a Fight,
    unit: UnitId,
    traits: &'a [Trait],
    amount: i32,
) -> impl Iterator<Item = Trait> + 'a {
    let profile = fight.profile(unit);
    let grown = traits.iter().enumerate().map(move |(n, gained)| {
        let (ability, value) = gained.parts();
        if n == 0 {
            ability.at(value.saturating_add(amount.min(999) as i16))
        } else {
            *gained
        }
    });
    let from_spell = move |ability: Ability| {
        let mut boons = profile.loadout.boons.iter();
        boons.any(|boon| {
            boon.traits.iter().any(|held| held.ability() == ability)
                && fight.setup().magic.is_spell(&boon.name)
        })
    };
    grown.filter(move |gained| match gained.ability() {
        Ability::AwakenedTattoos if !profile.is_tattooed() => false,
        ability if profile.of(ability) == 0 => true,
        ability => !ability.is_flag() && !from_spell(ability),
    })
}

/// Grants what `unit` lacks of a buff, under the spell's name.
pub(super) fn grant(
    fight: &mut Fight,
    spell: SpellId,
    unit: UnitId,
    traits: &[Trait],
    amount: i32,
) {
    let gained: Vec<Trait> = lacking(fight, unit, traits, amount).collect();
    if !gained.is_empty() {
        add_to_boon(fight, unit, fight.setup().magic.spell_name(spell), gained);
    }
}

/// Adds traits to the boon of this name, in place of any that it has of the same abilities.
pub(super) fn add_to_boon(fight: &mut Fight, unit: UnitId, name: &str, mut traits: Vec<Trait>) {
    if let Some(held) = fight
        .profile(unit)
        .loadout
        .boons
        .iter()
        .find(|boon| boon.name == name)
        .cloned()
    {
        let kept: Vec<Trait> = held
            .traits
            .iter()
            .copied()
            .filter(|old| traits.iter().all(|new| new.ability() != old.ability()))
            .collect();
        traits.extend(kept);
        fight.revoke(unit, name);
    }
    fight.grant(
        unit,
        &Arc::new(Boon {
            name: name.to_owned(),
            traits,
        }),
    );
}

pub(super) fn can_be_blessed(fight: &Fight, unit: UnitId) -> bool {
    fight.profile(unit).has(Ability::Sacred) && !fight.conditions(unit).has(Condition::Blessed)
}

/// Gives a sacred unit its own side's bless.
pub(super) fn bless(fight: &mut Fight, unit: UnitId) {
    if !can_be_blessed(fight, unit) {
        return;
    }
    let side = fight.side(unit);
    fight.inflict(unit, Condition::Blessed);
    if fight.has(unit, Ability::BerserkWhenBlessed) {
        fight.inflict(unit, Condition::Berserk);
    }
    for boon in fight
        .setup()
        .magic
        .bless(side, fight.profile(unit).has(Ability::Undead))
    {
        if boon.name != INCARNATE_BLESS || !fight.magic.god_fallen[side as usize] {
            fight.grant(unit, boon);
        }
    }
}
