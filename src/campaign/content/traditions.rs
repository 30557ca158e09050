//! The ways in which a whole nation differs from others on the map.

use crate::battle::abilities;

abilities! {
    /// A tradition with its value, as files spell it: `IceForts`, `Heat(2)`.
    Tradition,
    /// A [`Tradition`] without its value.
    TraditionKind,
    /// The value of every tradition that a nation has.
    Traditions;
    flags {
        /// Its forts are of ice, and melt unless the province is cold.
        IceForts,
        /// Its forts outside the capital also recruit the wild peoples of their ground.
        WildAllies,
        /// Its blood hunts take one more slave for each step of turmoil.
        HuntsInTurmoil,
        /// Growth and death change its population half as fast.
        SteadyPeople,
        /// Its undead cost half the upkeep, as sacred units do.
        CheapDead,

        /// Its people put out hostile candles by themselves, and light the first of their own.
        Zealous,
        /// Its dominion diseases all but the sacred, the cold-blooded and those at home in swamps.
        Miasma,
        /// Shattered souls everywhere preach its god.
        CultOfTheDead,
        /// The insane everywhere preach its god.
        CultOfTheVoid,
        /// Its god loses nothing by being called back from death.
        GentleRecall,

    }
    summed {
        /// Likes n steps of heat.
        Heat or "Likes n steps of cold.",
        /// Resources +n%.
        Industry,
        /// Its forts cost n% less.
        Masonry,
        /// Income +n%.
        Trade,
        /// Income +n% in the sea and on its coasts.
        Fisheries,
        /// Income +n% in forests.
        Woodcraft,
        /// Each of its mages yields n more research.
        Scholars,

        /// Its temple checks are 5% likelier, for each point, to put out a hostile candle.
        ConflictBonus,
    }
    best {
        /// Every ten of its candles add n unrest a month.
        Tyranny,
        /// Each of its candles kills n people in 10,000 a month, who leave corpses.
        Blight,

    }
}
