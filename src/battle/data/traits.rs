//! Every ability that a unit can have by birth, or be granted by a spell, an item or a bless.

use serde::{Deserialize, Serialize};

use super::abilities;

abilities! {
    /// An ability with its value, as files spell it: `Mounted`, `Regeneration(10)`.
    Trait,
    /// A [`Trait`] without its value.
    Ability,
    /// The value of every ability, gathered from all of a unit's sources.
    Abilities;
    flags {
        /// Defence +3 and half the harassment; armour neither slows nor tires it.
        Mounted,
        /// Can be blessed.
        Sacred,
        /// A god or prophet: stronger in friendly dominion, weaker in hostile, and never changes sides.
        Divine,
        /// Needs undead leadership. Never bleeds, freezes or falls sick, and has no luck.
        Undead,
        /// Needs undead leadership, and never falls sick.
        Demon,
        /// Needs magic leadership.
        MagicBeing,
        /// Never bleeds or falls sick, has no luck, and takes a quarter from life drain.
        Inanimate,
        /// Cannot be petrified.
        StoneBeing,
        /// Does not rise from the dead.
        Plant,
        /// Subject to animal awe and to spells for animals.
        Animal,
        /// Hunts the most horror-marked unit first, and the mindless last.
        Horror,
        /// Encumbrance +2 for each step of cold.
        ColdBlooded,
        /// Leaps to any goal more than 3 squares off, unless a storm grounds it.
        Flying,
        /// Flies for as long as it is blessed.
        FliesWhenBlessed,
        /// Untouched by effects that run along the ground.
        Floating,
        /// Flies and aims in a storm, and rain and snow do not tire its wings.
        StormImmune,
        /// Blinks about as a flier that nothing stops or tires, and slips out of webs, nets, vines and earth.
        Teleport,
        /// Never moves.
        Immobile,
        /// Lives only under water.
        Aquatic,
        /// Fights as well under water as on land.
        Amphibian,
        /// Can go under water, at attack, defence and speed -3.
        PoorAmphibian,
        /// Can go under water by magic.
        WaterBreathing,
        /// Unhindered by a quagmire.
        SwampSurvival,
        /// Ignores three in four non-magical hits, and neither burns nor freezes.
        Ethereal,
        /// Runs over smaller units.
        Trample,
        /// Has no eyes: ignores darkness, awe and invisibility.
        Blind,
        /// Ignores darkness and invisibility.
        SpiritSight,
        /// Melee attacks on it have attack -10.
        Invisible,
        /// Invisible until its first wound, which leaves it a mirror image, or two for each level of Air.
        Unseen,
        /// Has a mirror image, or two for each level of Air, until it is wounded.
        Glamour,
        /// Its squad skirmishes and takes no orders.
        Undisciplined,
        /// Keeps its morale in a loose formation.
        Skirmisher,
        /// Counts half towards the army's strength.
        Slave,
        /// One action in ten it idles, and one in ten it strikes at random.
        Stupid,
        /// Has no arms to hit or to lose, and no fists.
        NoArms,
        /// Has no legs to hit.
        NoLegs,
        /// Has no head to hit or to lose.
        NoHead,
        /// Takes half from slashing blows.
        SlashResistant,
        /// Takes half from blunt blows.
        BluntResistant,
        /// Takes half from piercing blows.
        PierceResistant,
        /// Takes double damage.
        Frail,
        /// Damage is cut to 1, by at most 25, until a magical or heavy blow lands.
        Mistform,
        /// Three times in four, 15 is taken off a wound.
        Mossbody,
        /// Its next wound is cancelled.
        TwistFate,
        /// Three in four fatal wounds are cancelled.
        Luck,
        /// By turns, one wound is cancelled and the next doubled.
        FoolsLuck,
        /// Whoever strikes it must resist or lose luck and twist fate.
        CursesLuck,
        /// Its wounds are split among all bonded friends within 5 squares.
        BloodBond,
        /// Its wounds go to a blood slave within 8 squares, who dies of them.
        PainTransfer,
        /// The first melee hit on it deals 20 shock to both it and the striker.
        ChargedBody,
        /// Whoever strikes at it in melee is entangled, unless three open dice are below the striker's defence.
        VineShield,
        /// Its tattoos work, and if it has any it has invulnerability 5.
        AwakenedTattoos,
        /// Whoever hits it in melee must resist or lose an eye.
        BlindsAttackers,
        /// Whoever hits it in melee must resist or be cursed.
        CursesAttackers,
        /// Whoever hits it in melee must resist or be slimed.
        SlimesAttackers,
        /// Whoever kills it is cursed.
        DeathCurse,
        /// Is blessed from the start, if it is sacred.
        StartsBlessed,
        /// Goes berserk as soon as it is blessed.
        BerserkWhenBlessed,
        /// Cannot be stunned.
        StunImmune,
        /// No spell turns it into something else.
        PolymorphImmune,
        /// Leaves its afflictions behind when it takes another shape.
        ShedsAfflictions,
        /// Leaves the battle at the first wound that it survives.
        Returning,
        /// Explodes on death, and rises elsewhere unless it is exhausted.
        PhoenixPyre,
        /// On death, sears the undead and demons around it.
        InnerFire,
        /// On death, 10 fire strikes 6 squares around it.
        DeathExplosion,
        /// Is restored once from death.
        ExtraLife,
        /// Rises from death as a soulless corpse.
        LifeAfterDeath,
        /// Its soul has a way home, so its corpse never rises.
        Immortal,
        /// Keeps its precision in the Void.
        VoidSane,
        /// Goes berserk as soon as it has this.
        Berserking,
        /// Acts twice as fast, with attack and defence +2.
        Quickness,
        /// Speed is doubled.
        Haste,
        /// Size +1, hit points +30%, strength +3 and defence -1.
        Enlarged,
        /// Natural protection 10, or +1 above that; fire resistance -5.
        Barkskin,
        /// Natural protection 15, or +2 from 14 up; cold resistance -5.
        Stoneskin,
        /// Natural protection 20, or +3 from 18 up; shock resistance -5.
        Ironskin,
        /// Its weapons are magical.
        MagicWeapons,
        /// Its melee attacks pierce armour.
        PiercingWeapons,
        /// Each melee hit adds 6 armour-piercing fire.
        FlamingWeapons,
        /// Each melee hit adds 1 shock and 3 shock fatigue, which often stuns.
        ThunderWeapons,
        /// Each hit by a mundane missile adds 8 armour-piercing fire.
        FlamingArrows,
        /// Drains the life of those around it, friend and foe.
        SoulVortex,
        /// Half as likely to be interrupted while casting.
        CombatCaster,
        /// Is steered from afar: wounds interrupt its casting half as often, and horrors hunt it last.
        Vessel,
        /// Spells cost half the fatigue and take half as long again.
        Spellsinger,
        /// Starts the battle as a communion master.
        CommunionMaster,
        /// Starts the battle as a communion slave. One that is born to it needs no magic or rank.
        CommunionSlave,
        /// Is sacrificed to pay for Blood spells.
        BloodSlave,
    }
    summed {
        /// Maximum hit points +n.
        Hp,
        /// Strength +n.
        Strength,
        /// Attack +n.
        Attack,
        /// Defence +n.
        Defence,
        /// Precision +n.
        Precision,
        /// Morale +n.
        Morale,
        /// Magic resistance +n.
        MagicResistance,
        /// Natural protection +n.
        Protection,
        /// Each piece of armour protects n more.
        ToughArmour,
        /// Encumbrance +n.
        Encumbrance,
        /// Speed +n.
        Speed,
        /// Speed +n%.
        Swiftness,
        /// Leads n more ordinary troops.
        Leadership,
        /// Leads n more undead and demons.
        UndeadLeadership,
        /// Leads n more magic beings.
        MagicLeadership,
        /// Takes n off fire damage; from 5 it cannot burn.
        FireResistance or "Takes n more damage from fire.",
        /// Takes n off cold damage; from 5 it cannot freeze.
        ColdResistance or "Takes n more damage from cold.",
        /// Takes n off shock damage.
        ShockResistance or "Takes n more damage from shock.",
        /// Takes n off poison damage.
        PoisonResistance or "Takes n more damage from poison.",
        /// Heals n% of its hit points each round, and suffers fewer afflictions.
        Regeneration,
        /// Recovers n more fatigue each round.
        Reinvigoration,
        /// Escapes n in n+1 afflictions.
        AfflictionResistance,
        /// Takes n off the penalty for wielding several weapons.
        Ambidextrous,
        /// A wound may send it berserk: strength, attack and protection +n, defence -n, and no fear.
        Berserker,
        /// Frightens enemies in about n squares beside it each round.
        Fear,
        /// Exhausts those in about n squares beside it each round with heat.
        HeatAura,
        /// Exhausts those in about n squares beside it each round with cold.
        ChillAura,
        /// Poisons those in about n squares beside it each round.
        PoisonAura,
        /// Those in about n squares beside it each round must resist, easily, or fall sick.
        DiseaseAura,
        /// Those in about n squares beside it each round must resist or fall asleep.
        SleepAura,
        /// Escapes n% of diseases.
        DiseaseResistance,
        /// Under water, heals n% of its hit points each round.
        WaterRegeneration,
        /// Encumbrance +n on land.
        LandEncumbrance,
        /// Morale +n for all the squads that it leads.
        Inspirational,
        /// Morale +n for the squads that it leads, if they are mostly slaves.
        Taskmaster,
        /// Morale +n for the squads that it leads, if they are mostly animals.
        Beastmaster,
        /// Packs tighter: its size counts n/2 less in a square.
        FormationFighter,
        /// Takes n off the penalty for being harassed.
        Unsurroundable,
        /// 10% likelier, for each point, to be at hand when an assassin strikes.
        Bodyguard,
        /// May keep n more bodyguards.
        Warning,
        /// As an assassin, makes each bodyguard 10% less likely for each point.
        Patience,
        /// Its head counts n sizes lower, and is easier to reach.
        LowHead,
        /// Has n heads more than one.
        SpareHeads,
        /// Has n eyes more than two.
        SpareEyes or "Has n eyes fewer than two.",
        /// Defence +n under water.
        WaterShield,
        /// Strength, attack and defence +n for each step of heat, and -n for each of cold.
        FirePower,
        /// Strength, attack and defence +n for each step of cold, and -n for each of heat.
        ColdPower,
        /// Strength, attack and defence +n for each step of turmoil, and -n for each of order.
        ChaosPower,
        /// Strength, attack and defence +n in a storm, which does not hinder it.
        StormPower,
        /// Strength, attack and defence +n for each step of death, and -n for each of growth.
        DeathPower,
        /// Strength, attack and defence +n for each step of sloth, and -n for each of production.
        SlothPower,
        /// Hit points +n% in spring, and -n% in autumn.
        SpringPower,
        /// Hit points +n% in summer, and -n% in winter.
        SummerPower,
        /// Hit points +n% in autumn, and -n% in spring.
        AutumnPower,
        /// Hit points +n% in winter, and -n% in summer.
        WinterPower,
        /// Strength, attack and defence +n in darkness.
        DarkPower,
        /// Strength, attack and defence +n for each step of magic, and -n for each of drain.
        MagicPower,
        /// Protection +n for each step of cold, and -n for each of heat.
        IceProtection,
        /// Takes n more from each wound by an iron weapon.
        IronVulnerable,
        /// Strength +n, once its tattoos are awakened.
        BearTattoo,
        /// Invulnerability 5+n, once its tattoos are awakened.
        BoarTattoo,
        /// Defence and speed +n, once its tattoos are awakened.
        HorseTattoo,
        /// Magic resistance +n, once its tattoos are awakened.
        SnakeTattoo,
        /// Attack +n, once its tattoos are awakened.
        WolfTattoo,
        /// Fights on until n below zero hit points, but then dies with the battle's end.
        Undying,
        /// Draws horrors; the more marks, the sooner.
        HorrorMarks,
        /// Its spells are n harder to resist.
        Penetration,
        /// Casting takes n% less time.
        FastCasting,
        /// Casts n spells a round besides its other actions.
        InnateCaster,
        /// As a priest, n% likelier to be joined by a guardian spirit.
        GuardianSpirit,
    }
    best {
        /// Natural protection is n against non-magical attacks.
        Invulnerable,
        /// Darkness hinders it n% less.
        Darkvision,
        /// Morale +n for its squad.
        Standard,
        /// An attacker must pass a morale check against 10+n to strike it.
        Awe,
        /// An animal must pass a morale check against 10+n to strike it.
        AnimalAwe,
        /// A sacred unit must pass a morale check against 10+n to strike it.
        HaltHeretic,
        /// By daylight under an open sky, an attacker must pass a morale check against 10+n to strike it.
        SunAwe,
        /// Whoever hits it in melee takes n acid, less the weapon's length.
        AcidShield,
        /// Whoever hits it in melee takes n past half its armour, less the weapon's length, and decays if hurt.
        BaneFireShield,
        /// Whoever hits it with a weapon of length 0 takes n poison as fatigue, past any armour.
        PoisonSkin,
        /// Burns whoever hits it in melee for n, less the weapon's length.
        FireShield,
        /// Whoever hits it with a weapon of length 1 or less takes n poison, past any armour.
        PoisonBarbs,
        /// A melee attacker must resist or lose its strike and take n paralysis, less the weapon's length.
        AstralShield,
        /// Turns away n% of missiles.
        AirShield,
        /// Has n images: one blow in n+1 finds it, and a wound dispels them.
        MirrorImage,
        /// Half the time, n is taken off a wound.
        ProtectiveForce,
        /// An attacker that fails to resist takes the wound in its place.
        DamageReversal,
        /// An attacker that fails to resist takes the same wound.
        BloodVengeance,
        /// Each wound calls a bolt of n down on the enemy.
        HolyAvenger,
        /// On death, 10 fire strikes n squares around it.
        Deathfire,
        /// On death, spreads disease over n squares.
        DeathDisease,
        /// On death, its wail paralyses n squares.
        Deathwail,
        /// Above 1, a horror bursts from it on death; from 9, a greater one.
        HorrorSeed,
        /// Stands up again n% of the times that it dies, unless it is exhausted.
        Reforming,
        /// On death, bursts into n bugs and one that carries its soul, and may take shape again.
        SwarmBody,
        /// Comes to n% of its battles with a random affliction.
        StartsAfflicted,
        /// Comes to n% of its battles with a random major affliction.
        StartsMaimed,
        /// Salt stuns it, and deals up to n a hit.
        SaltVulnerable,
        /// On land, loses n/10% of its hit points each round.
        LandDamage,
        /// Under water, loses n/10% of its hit points each round.
        WaterDamage,
    }
}

impl Ability {
    pub const AURAS: [Self; 7] = [
        Self::Fear,
        Self::HeatAura,
        Self::ChillAura,
        Self::PoisonAura,
        Self::SoulVortex,
        Self::DiseaseAura,
        Self::SleepAura,
    ];

    pub const TATTOOS: [Self; 5] = [
        Self::BearTattoo,
        Self::BoarTattoo,
        Self::HorseTattoo,
        Self::SnakeTattoo,
        Self::WolfTattoo,
    ];

    /// The abilities of the original whose rule or amounts no source gives. A unit's card says so.
    pub const UNCONFIRMED: &[Self] = &[
        Self::VineShield,
        Self::AwakenedTattoos,
        Self::Taskmaster,
        Self::Beastmaster,
        Self::MagicPower,
        Self::IceProtection,
        Self::IronVulnerable,
        Self::BearTattoo,
        Self::BoarTattoo,
        Self::HorseTattoo,
        Self::SnakeTattoo,
        Self::WolfTattoo,
        Self::PoisonBarbs,
        Self::StartsAfflicted,
        Self::StartsMaimed,
        Self::BlindsAttackers,
        Self::CursesAttackers,
        Self::SlimesAttackers,
        Self::DeathCurse,
        Self::ShedsAfflictions,
        Self::DiseaseAura,
        Self::SleepAura,
        Self::DeathPower,
        Self::SlothPower,
        Self::SpringPower,
        Self::SummerPower,
        Self::AutumnPower,
        Self::WinterPower,
        Self::SunAwe,
        Self::AcidShield,
        Self::BaneFireShield,
        Self::PoisonSkin,
    ];
}

impl Abilities {
    pub fn clear(&mut self, ability: Ability) {
        self.0[ability as usize] = 0;
    }
}

/// Traits that a unit holds under one name: a buff, an item or a bless. It never stacks with itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Boon {
    pub name: String,
    pub traits: Vec<Trait>,
}
