//! What units and items can do on the map, apart from what they do in a battle.

use crate::battle::abilities;

abilities! {
    /// A talent with its value, as files spell it: `Assassin`, `Stealthy(40)`.
    Talent,
    /// A [`Talent`] without its value.
    TalentKind,
    /// The value of every talent that a unit has.
    Talents;
    flags {
        /// Is a woman, for the rules that ask.
        Female,
        /// Eats nothing.
        NeedNotEat,
        /// Marches and forages more easily in forests.
        ForestSurvival,
        /// Marches and forages more easily in highlands and mountains, and can cross any pass.
        MountainSurvival,
        /// Marches and forages more easily in wastes.
        WasteSurvival,
        /// Returns to the capital after dying in friendly dominion.
        Immortal,
        /// Is recruited only in its nation's capital.
        CapitalOnly,
        /// Takes twice the recruitment or commander points.
        SlowToRecruit,

        /// Returns to the capital after dying anywhere in the world.
        Deathless,
        /// Loses an affliction in 15% of months.
        Recuperation,
        /// No plague or miasma can disease it.
        Plagueproof,
        /// It cannot be taken off, and makes disease far likelier to afflict its bearer.
        Cursed,

        /// Can fight one enemy commander alone, from hiding.
        Assassin,
        /// Can cause unrest and infiltrate a capital, and sees more of a province than a scout.
        Spy,
        /// Can reach a victim inside a besieged fort.
        ScalesWalls,
        /// Crosses rivers, but not seas.
        Swimming,
        /// Never crosses a river.
        FearsRivers,
        /// Its armour does not slow it on the map.
        Unburdened,
        /// Takes its own shape again after a battle.
        RegainsShape,
        /// It is never found on a battlefield.
        Perishable,
        /// It is won in the arena, and enters its bearer in the next.
        ArenaPrize,

    }
    summed {
        /// Finds sneaks and quells unrest as n more patrollers would.
        PatrolBonus,
        /// As a commander, feeds n more in its province.
        SupplyBonus,
        /// Yields n more research.
        ResearchBonus or "Yields n less research.",
        /// Forges for n% fewer gems. All such savings stop at 50%.
        ForgeBonus,
        /// Hunts for blood slaves as if it had n more levels of Blood.
        BloodHunter,
        /// Can raise n corpses a month as soldiers who draw no wage.
        Reanimator,
        /// Takes n more points to recruit.
        Rare,

        /// Each month, has a 20% chance for each point to put out a candle where it stands, whoever's it is.
        Heretic,
        /// Each month, kills n/2% of the people where it stands, and diseases n% of a hostile owner's units.
        Reaper,
        /// Can be ordered to work as a reaper of n, from whom not even friends are safe.
        PlagueDoctor,
        /// Gives itself its order in n% of months.
        Insane,
        /// Idles, pillages or preaches death in n% of months.
        ShatteredSoul,
        /// Is n% likelier each month to come back from another plane.
        Wayfinder,
        /// Is n% likelier each month to come back from the Inferno.
        InfernoGuide,
        /// Is n% likelier each month to come back from the frozen hell.
        FrostGuide,
        /// Is n% likelier each month to come back from the Void.
        VoidGuide,
        /// Gains a horror mark in n% of months.
        Tainted,
        /// Away from the capital it never heals, and loses n% of its hit points a month.
        Homesick,
        /// As an immortal, takes n months more than three to return.
        ReformTime,
        /// Skips n% of its years.
        SlowAgeing,
        /// Starts n years older.
        Older or "Starts n years younger.",
        /// Starts older by an open die of n faces.
        RandomAge,
        /// Starts about n years older, give or take a quarter.
        Ancient,

        /// Adds n to a raid's strength. As a commander, it can lead one.
        Pillager,
        /// Takes n more off a wall in each month of a siege.
        SiegeBonus,
        /// Map move +n.
        Marching,
        /// Counts as a woman, and seduces with n more charm.
        Allure,

        /// Its breeding rituals give larger and better litters, by n.
        Crossbreeder,
    }
    best {
        /// Can sneak and hide, and is found only by a patrol that beats n.
        Stealthy,
        /// Such a body is usually worth n gold instead of 10. Costing more than that takes recruitment points.
        UsualWorth,
        /// Takes exactly n points to recruit: commander points if under 7.
        FixedPoints,

        /// Everyone in its province skips n% of their years.
        YouthAura,
        /// Learnt its magic in n% of the usual years.
        Prodigy,
        /// Divides by n the insanity that it gains, and its chance to act on it.
        VoidSanity,
        /// After death, has an n% chance to be born again as a sacred commander.
        Reincarnation,

        /// Has a map move of n before armour. One under 6 is counted in plains.
        MapMove,
        /// Has a map move of n, whatever it wears, if it can fly.
        FlyingMapMove,
        /// If it flies, so does its whole party while that is of n size points or fewer.
        Carries,
        /// Has ships for a party of n size points, and ferries commanders who lead no troops.
        Sailing,
        /// Its ships take nobody above size n.
        ShipHold,
        /// Can win over a commander of the other sex, with a charm of n against its morale.
        Seducer,
        /// Seduces with a charm of n, through a dream that can be resisted.
        DreamSeducer,
        /// Can win over a commander of either sex, with a charm of n against its morale.
        Corrupter,
        /// On a coast, can drown a commander of the other sex, with a lure of n against its morale.
        SirenSong,
        /// Lures with n anywhere but in a waste, into a web that the strong can break.
        WebLure,

        /// On the roads of the dead, spares each of its party n% of the time.
        DeathGuide,
    }
}

impl TalentKind {
    /// Whether it only feeds a figure that is shown anyway: a recruit's age or price, or a map move.
    pub fn is_bookkeeping(self) -> bool {
        matches!(
            self,
            Self::Older
                | Self::RandomAge
                | Self::Ancient
                | Self::Prodigy
                | Self::Rare
                | Self::UsualWorth
                | Self::FixedPoints
                | Self::MapMove
                | Self::FlyingMapMove
        )
    }
}
