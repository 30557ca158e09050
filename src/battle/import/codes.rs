//! Names for the numbers that Dominions uses for kinds of effect and for their modifiers.

pub mod kind {
    pub const SUMMON: i64 = 1;
    pub const DAMAGE: i64 = 2;
    pub const FATIGUE: i64 = 3;
    pub const FEAR: i64 = 4;
    pub const POISON: i64 = 7;
    pub const RELIEF: i64 = 8;
    pub const BUFFS: i64 = 10;
    pub const CONDITIONS: i64 = 11;
    pub const HEAL: i64 = 13;
    pub const RETURNING: i64 = 15;
    pub const BLINK: i64 = 20;
    pub const SUMMON_COMMANDER: i64 = 21;
    pub const MORE_BUFFS: i64 = 23;
    pub const HOLY: i64 = 24;
    pub const MAGIC_DUEL: i64 = 27;
    pub const ENSLAVE: i64 = 28;
    pub const CHARM: i64 = 29;
    pub const AGAINST_LARGER: i64 = 32;
    pub const AGAINST_SMALLER: i64 = 33;
    pub const SUMMON_AT_EDGE: i64 = 43;
    pub const FATIGUE_POISON: i64 = 46;
    pub const POLYMORPH: i64 = 54;
    pub const PARALYSE: i64 = 66;
    pub const WEAKEN: i64 = 67;
    pub const STREAM_OF_LIFE: i64 = 72;
    pub const AGAINST_MAGIC_BEINGS: i64 = 73;
    pub const RAISES_THE_SLAIN: i64 = 74;
    pub const ENCHANTMENT: i64 = 81;
    pub const ONLY_INANIMATE: i64 = 96;
    pub const FRIGHT: i64 = 97;
    pub const PETRIFY: i64 = 99;
    pub const DRAIN: i64 = 103;
    pub const PARTIAL_DRAIN: i64 = 104;
    pub const AGAINST_DEMONS: i64 = 107;
    pub const BANISH: i64 = 108;
    pub const CAPPED: i64 = 109;
    pub const SUMMON_UNCONTROLLED: i64 = 126;
    pub const STUN: i64 = 128;
    pub const INTERRUPT: i64 = 129;
    pub const TIME_STOP: i64 = 133;
    pub const CHAIN_LIGHTNING: i64 = 134;
    pub const DESTROY_ARMOUR: i64 = 138;
    pub const CAPPED_POISON: i64 = 139;
    pub const SALT: i64 = 142;
}

pub mod bit {
    pub const ALL_STRENGTH: u32 = 0;
    pub const TWO_HANDED: u32 = 1;
    pub const FLAIL: u32 = 2;
    pub const ONLY_UNDEAD_AND_DEMONS: u32 = 3;
    pub const ONLY_MAGIC_BEINGS: u32 = 4;
    pub const FIRE: u32 = 5;
    pub const ARMOUR_PIERCING: u32 = 6;
    pub const ARMOUR_NEGATING: u32 = 7;
    pub const SLAYS_SOUL: u32 = 8;
    pub const COLD: u32 = 9;
    pub const SHOCK: u32 = 11;
    pub const MR_NEGATES: u32 = 12;
    pub const POISON: u32 = 13;
    pub const IGNORES_SHIELDS: u32 = 14;
    pub const ONLY_SACRED: u32 = 15;
    pub const ONLY_AIR_BREATHERS: u32 = 16;
    pub const SPARES_MINDLESS: u32 = 17;
    pub const ONLY_ENEMIES: u32 = 18;
    pub const SPARES_UNDEAD: u32 = 19;
    pub const DEFENCE_NEGATES: u32 = 20;
    pub const MUNDANE: u32 = 21;
    pub const ONLY_FRIENDS: u32 = 22;
    pub const WORKS_UNDER_WATER: u32 = 23;
    pub const MR_NEGATES_EASILY: u32 = 24;
    pub const ONLY_UNDER_WATER: u32 = 25;
    pub const IRON: u32 = 26;
    pub const INTRINSIC: u32 = 27;
    pub const SPARES_DEMONS: u32 = 28;
    pub const SPARES_INANIMATE: u32 = 29;
    pub const OF_A_SPELL: u32 = 30;
    pub const CHARGE: u32 = 31;
    pub const BEAM: u32 = 32;
    pub const FIRES_IN_MELEE: u32 = 33;
    pub const FIRES_IN_MELEE_HALF: u32 = 34;
    pub const HAS_AREA: u32 = 35;
    pub const HEAVY_CHARGE: u32 = 36;
    pub const CANNOT_REPEL: u32 = 37;
    pub const PIERCE: u32 = 38;
    pub const BLUNT: u32 = 39;
    pub const SLASH: u32 = 40;
    pub const ACID: u32 = 41;
    pub const SIZE_NEGATES: u32 = 42;
    pub const HALF_THE_TIME: u32 = 43;
    pub const MR_NEGATES_HARD: u32 = 44;
    pub const CANNOT_BE_REPELLED: u32 = 45;
    pub const SPARES_FLIERS: u32 = 46;
    pub const SPARES_USER: u32 = 47;
    pub const ONLY_ANIMALS: u32 = 48;
    pub const FAVOURS_HEAD: u32 = 49;
    /// Dominions itself never reads it.
    pub const UNUSED: u32 = 50;
    pub const LOOKS_FIERY: u32 = 51;
    pub const SPARES_VOID_SANE: u32 = 52;
    pub const NATURAL: u32 = 53;
    pub const TRUE_DAMAGE: u32 = 54;
    pub const INTERNAL: u32 = 55;
    pub const MAGIC_AFTER_ALL: u32 = 56;
    pub const DRAWN_ON_THE_GROUND: u32 = 57;
    pub const HALF_STRENGTH: u32 = 58;
    /// The spell with the next id follows: always, or on those whom this one has damaged.
    pub const EXTRA_EFFECT: u32 = 59;
    pub const EXTRA_EFFECT_ON_DAMAGE: u32 = 60;
    pub const MR_HALVES: u32 = 61;
    pub const THIRD_STRENGTH: u32 = 62;
}

/// The numbers by which an effect or an attribute names an ability.
pub mod ability {
    pub const FIRE_RESISTANCE: i64 = 198;
    pub const SHOCK_RESISTANCE: i64 = 199;
    pub const POISON_RESISTANCE: i64 = 200;
    pub const COLD_RESISTANCE: i64 = 201;
    pub const DAMAGE_REVERSAL: i64 = 202;
    pub const DESICCATION: i64 = 250;
    pub const CURSED_LUCK: i64 = 255;
    pub const HORROR_MARKS: i64 = 261;
    pub const ICE: i64 = 299;
    pub const SPELLSINGER: i64 = 616;
}

/// The bit of a cave in a mask of terrains.
pub const CAVE: i64 = 4096;
