//! The columns of the unit and item tables that are traits of ours.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Gaps;
use crate::battle::Ability::{
    self, AfflictionResistance, AirShield, Ambidextrous, Amphibian, Animal, AnimalAwe, Aquatic,
    Attack, Awe, Barkskin, Berserker, Berserking, Blind, BloodVengeance, BluntResistant, Bodyguard,
    ChaosPower, ChillAura, ColdBlooded, ColdPower, ColdResistance, CombatCaster, CommunionMaster,
    CommunionSlave, CursesLuck, DamageReversal, DarkPower, Darkvision, DeathDisease, Deathfire,
    Deathwail, Defence, Demon, Enlarged, Ethereal, ExtraLife, FastCasting, Fear, FirePower,
    FireResistance, FireShield, FliesWhenBlessed, Floating, Flying, FoolsLuck, FormationFighter,
    GuardianSpirit, HaltHeretic, HeatAura, Horror, HorrorMarks, Hp, Immobile, Inanimate,
    InnateCaster, Inspirational, Invisible, Invulnerable, Ironskin, LandDamage, Leadership, Luck,
    MagicBeing, MagicLeadership, MagicResistance, Morale, Mounted, Patience, Penetration,
    PierceResistant, Plant, PoisonAura, PoisonResistance, PoorAmphibian, Precision,
    ProtectiveForce, Quickness, Reforming, Regeneration, Reinvigoration, Returning, Sacred,
    SaltVulnerable, ShockResistance, Skirmisher, SlashResistant, Slave, SoulVortex, Spellsinger,
    SpiritSight, Standard, StoneBeing, Stoneskin, StormImmune, StormPower, Strength, Stupid,
    SwampSurvival, SwarmBody, Swiftness, Teleport, Trample, TwistFate, Undead, UndeadLeadership,
    Undisciplined, Undying, Unseen, Unsurroundable, Warning, WaterBreathing, WaterDamage,
};
use crate::battle::Trait;
use crate::battle::import::columns::is_among;
use crate::battle::import::content::{PATH_COLUMNS, Values};

/// Each ability with its columns. The item table words many of them in its own way.
const COLUMNS: &[(Ability, &str)] = &[
    (AfflictionResistance, "woundfend"),
    (AirShield, "airshield"),
    (Ambidextrous, "ambidextrous"),
    (Amphibian, "amphibian"),
    (Animal, "animal"),
    (AnimalAwe, "animalawe animalawe2"),
    (Aquatic, "aquatic"),
    (Attack, "att"),
    (Awe, "awe"),
    (Barkskin, "barkskin"),
    (Berserker, "berserk"),
    (Berserking, "bers"),
    (Blind, "blind"),
    (BloodVengeance, "bloodvengeance"),
    (BluntResistant, "bluntres"),
    (Bodyguard, "bodyguard"),
    (ChaosPower, "chaospower"),
    (ChillAura, "cold coldaura"),
    (ColdBlooded, "coldblood"),
    (ColdPower, "coldpower"),
    (ColdResistance, "coldres"),
    (CombatCaster, "combatcaster"),
    (CommunionMaster, "commaster"),
    (CommunionSlave, "comslave"),
    (CursesLuck, "curseluckshield"),
    (DamageReversal, "damagerev damagereversal"),
    (DarkPower, "darkpower"),
    (Darkvision, "darkvision"),
    (DeathDisease, "deathdisease"),
    (Deathfire, "deathfire deathexplosion"),
    (Deathwail, "deathparalyze"),
    (Defence, "def"),
    (Demon, "demon"),
    (Enlarged, "enlargement"),
    (Ethereal, "ethereal eth"),
    (ExtraLife, "extralife"),
    (FastCasting, "fastcasting"),
    (Fear, "fear"),
    (FirePower, "firepower"),
    (FireResistance, "fireres"),
    (FireShield, "fireshield"),
    (FliesWhenBlessed, "blessfly"),
    (Floating, "float floating"),
    (Flying, "flying fly"),
    (FoolsLuck, "foolsluck"),
    (FormationFighter, "formationfighter"),
    (GuardianSpirit, "guardianspiritmodifier"),
    (HaltHeretic, "haltheretic"),
    (HeatAura, "heat heataura"),
    (Horror, "horror"),
    (HorrorMarks, "horrormarked"),
    (Hp, "hpbonus"),
    (Immobile, "immobile"),
    (Inanimate, "inanimate"),
    (InnateCaster, "bonusspells"),
    (Inspirational, "inspirational"),
    (Invisible, "invisible invisibility"),
    (Invulnerable, "invulnerable"),
    (Ironskin, "ironskin"),
    (LandDamage, "landdamage"),
    (Leadership, "ldr-n"),
    (Luck, "luck"),
    (MagicBeing, "magicbeing"),
    (MagicLeadership, "ldr-m"),
    (MagicResistance, "mr"),
    (Morale, "morale"),
    (Mounted, "mounted"),
    (Patience, "patience"),
    (Penetration, "pen"),
    (PierceResistant, "pierceres"),
    (Plant, "plant"),
    (PoisonAura, "poisoncloud"),
    (PoisonResistance, "poisonres"),
    (PoorAmphibian, "pooramphibian"),
    (Precision, "prec"),
    (ProtectiveForce, "protf"),
    (Quickness, "quick"),
    (Reforming, "reform"),
    (Regeneration, "regeneration limitedregeneration"),
    (Reinvigoration, "reinvigoration"),
    (Returning, "returning"),
    (Sacred, "holy"),
    (SaltVulnerable, "saltvul"),
    (ShockResistance, "shockres"),
    (Skirmisher, "skirmisher"),
    (SlashResistant, "slashres"),
    (Slave, "slave"),
    (SoulVortex, "soulvortex"),
    (Spellsinger, "spellsinger"),
    (SpiritSight, "spiritsight"),
    (Standard, "standard"),
    (StoneBeing, "stonebeing"),
    (Stoneskin, "stoneskin"),
    (StormImmune, "stormimmune"),
    (StormPower, "stormpower"),
    (Strength, "str"),
    (Stupid, "stupid"),
    (SwampSurvival, "swampsurvival swamp"),
    (SwarmBody, "bugreform"),
    (Swiftness, "swiftness"),
    (Teleport, "teleport"),
    (Trample, "trample"),
    (TwistFate, "twistfate"),
    (Undead, "undead"),
    (UndeadLeadership, "ldr-u"),
    (Undisciplined, "undisciplined"),
    (Undying, "undying"),
    (Unseen, "unseen"),
    (Unsurroundable, "unsurr"),
    (Warning, "warning"),
    (WaterBreathing, "waterbreathing"),
    (WaterDamage, "uwdamage"),
];

/// Plain words for the columns that are most often left out.
const WORDS: &[(&str, &str)] = &[
    ("airbr", "breathing air"),
    ("almostundead", "being almost undead"),
    ("entangle", "entangling its attacker"),
    ("mindslime slimer", "sliming its attacker"),
    ("autoblessed", "being always blessed"),
    ("banefireshield", "bane fire shield"),
    (
        "beartattoo boartattoo horsetattoo snaketattoo wolftattoo",
        "magic tattoos",
    ),
    ("beastmaster", "beastmaster"),
    ("blessbers", "berserking when blessed"),
    ("curseattacker deathcurse", "cursing its attacker"),
    ("diseasecloud", "disease cloud"),
    ("diseaseres", "disease resistance"),
    ("eyeloss", "blinding its attacker"),
    (
        "fallpower springpower summerpower winterpower",
        "power by season",
    ),
    ("iceprot", "ice protection"),
    ("illusionary", "being an illusion"),
    ("ironvul", "vulnerability to iron"),
    ("magicpower", "magic power"),
    ("poisonarmor poisonskin", "poisoning its attacker"),
    ("polyimmune", "immunity to polymorph"),
    ("startaff startingaff", "starting afflictions"),
    ("startitem", "a starting item"),
    ("sunawe theftofthesunawe", "sun awe"),
    ("taskmaster", "taskmaster"),
    (
        "trampswallow digest aciddigest incorporate",
        "swallowing its victims",
    ),
    ("uwregen", "regeneration under water"),
];

/// The traits among `values`. Any other column is a gap, unless it is a path or `read_elsewhere`.
pub fn traits(values: &Values, read_elsewhere: &[&str], gaps: &mut Gaps) -> Vec<Trait> {
    let mut traits = Vec::new();
    for (column, value) in values.iter() {
        if PATH_COLUMNS.contains(&column)
            || read_elsewhere.iter().any(|list| is_among(column, list))
        {
            continue;
        }
        match ability(column) {
            Some(ability) => traits.push(ability.at(gaps.fit(column, value, -999..=999))),
            None => gaps.note(in_words(column)),
        }
    }
    traits
}

pub fn ability(column: &str) -> Option<Ability> {
    static BY_COLUMN: LazyLock<HashMap<&str, Ability>> = LazyLock::new(|| {
        let pairs = |&(ability, list): &(Ability, &'static str)| {
            list.split(' ').map(move |name| (name, ability))
        };
        COLUMNS.iter().flat_map(pairs).collect()
    });
    BY_COLUMN.get(column).copied()
}

pub fn in_words(column: &str) -> String {
    match WORDS.iter().find(|(list, _)| is_among(column, list)) {
        Some((_, words)) => (*words).to_owned(),
        None if column.starts_with("magicboost") => "a change of path levels in this shape".into(),
        None => format!("the ability \"{column}\""),
    }
}
