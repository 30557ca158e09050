//! What an order is likely to bring, in words.

use std::fmt;

use super::amounts::{gems, levels};
use super::phrases::{each, when};
use super::places::throne_benefits;
use super::yields::yield_lines;
use crate::campaign::explain::{
    ArenaTerms, Arrival, BuildingGain, Figure, Outlook, PatrolRisk, Throw,
};
use crate::text::{counted, joined, listed, thousands};

const OPEN_D6_MEAN: i32 = 4;

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => Ok(()),
            Self::Defend => f.write_str(
                "Stays here and fights if attacked, from inside the fort if there is one.",
            ),

            Self::Besiege => f.write_str("Keeps up the siege, and wears the wall down each month."),

            // Work in a province
            Self::BloodHunt { sure } => write!(
                f,
                "Each month, may take about {} blood slaves, and at least {} in a hunt that \
                 succeeds. That costs lives and stirs unrest.",
                sure + OPEN_D6_MEAN,
                sure + 1
            ),
            Self::FinishBuilding { gain, months } => write!(
                f,
                "{gain} It is paid for, and needs {} of work.",
                counted(*months, "month")
            ),
            Self::StartBuilding { gain, gold, months } => write!(
                f,
                "Takes {gold} gold now, and {}. {gain}",
                counted(*months, "month")
            ),
            Self::Forge {
                item,
                cost,
                is_unique,
            } => write!(
                f,
                "Puts one {item} in the vault, for {}.{}",
                joined(cost.iter().map(|&(path, count)| gems(path, count)), " and "),
                when(
                    *is_unique,
                    " If anyone has one already, the month is lost but the gems are not."
                )
            ),
            Self::Empower { path, level, cost } => write!(
                f,
                "Gains {path} {level} for good, for {}.",
                gems(*path, *cost)
            ),
            Self::Demolish(building) => write!(
                f,
                "Pulls down the whole {} in a month. No gold comes back.",
                building.noun()
            ),
            Self::Reanimate { corpses } => write!(
                f,
                "Raises {} each month, armed ones first. They draw no wage.",
                counted(*corpses, "corpse")
            ),
            Self::Research { points, towards } => write!(
                f,
                "Yields {} each month{}.",
                counted(*points, "research point"),
                each(towards, |(school, level)| format!(
                    ", towards {school} {level}"
                ))
            ),
            Self::Search { paths, before } => write!(
                f,
                "Finds every site here that {} can sense.{}",
                levels(*paths),
                when(
                    !before.is_empty(),
                    format_args!(" Already searched with {}.", levels(*before))
                )
            ),

            // Plague and rituals
            Self::SpreadPlague { skill, deaths } => write!(
                f,
                "Each unit of the province's owner may fall sick, even if that is you. \
                 {deaths}% of the people die, and unrest rises by {}.",
                Throw::OpenDie(*skill)
            ),
            Self::Ritual { about, yields } => write!(
                f,
                "{about}{}",
                each(
                    yield_lines(yields.iter().map(|(what, mean)| (what, *mean))),
                    |(what, figure)| format!("\n{what}: {figure}")
                )
            ),

            // Intrigue
            Self::Lure { is_female } => write!(
                f,
                "Drowns one enemy commander here, chosen at random, if that is {}, and no god \
                 or prophet. One who can breathe water fights instead.",
                other_sex(*is_female)
            ),
            Self::Assassinate => f.write_str(
                "Fights one enemy commander here, chosen at random, and any bodyguards at hand. \
                 Half the time it is night. Whoever routs dies.",
            ),
            Self::Infiltrate => {
                f.write_str("Shows you this realm's graphs for the rest of the game.")
            }
            Self::CauseUnrest => f.write_str("Adds about 11 to the unrest here each month."),
            Self::Corrupt => f.write_str(&winning_over("who is no god or prophet")),
            Self::Seduce { is_female } => {
                let whom = format!(
                    "if that is {}, and no god or prophet",
                    other_sex(*is_female)
                );
                f.write_str(&winning_over(&whom))
            }

            // Armies
            Self::Watch(risk) => write!(f, "Stays hidden and watches. {risk}"),
            Self::Hide => f.write_str("Stays hidden, and takes no part in any battle here."),
            Self::Attack => f.write_str("Comes out of hiding and fights for this province."),
            Self::Patrol => f.write_str(
                "Quells unrest, looks for sneaks and raiders, and meets attackers in the field.",
            ),
            Self::Storm => f.write_str(
                "Attacks the fort through its gate. If it falls, none of its garrison escape.",
            ),
            Self::Sally => f.write_str(
                "Leaves the walls and attacks the besiegers, beside any army that comes to help.",
            ),
            Self::Arena(terms) => write!(f, "{terms}"),
            Self::Refused(refusal) => write!(f, "{refusal}"),
            Self::March(arrival) => write!(f, "{arrival}"),
            Self::Sail(seas, march) => write!(f, "Sails across {}. {march}", listed(seas)),
            Self::Sneak(arrival, risk) => write!(f, "{arrival} {risk}"),
            Self::Invade(arrival, province) => write!(f, "{arrival} It will fight for {province}."),
            Self::Raid { people, gold } => write!(
                f,
                "Kills about {} people and brings back about {gold} gold. Patrols that \
                 you cannot see may catch the raiders, who must then fight.",
                thousands(*people)
            ),
            Self::BlindRaid { sure_up_to } => write!(
                f,
                "Kills people and brings back gold. If more than {} live there, they may drive it \
                 off. Patrols may catch the raiders, who must then fight.",
                thousands(*sure_up_to)
            ),
            Self::Pillage { people, gold } => write!(
                f,
                "Kills about {} of the people here for about {gold} gold, and causes much \
                 unrest.",
                thousands(*people)
            ),
            Self::HopelessPillage => f.write_str(
                "The people are too many: some will die, unrest will rise, and no gold will come.",
            ),

            // Religion
            Self::LightCandle { nation } => write!(f, "May light a candle here for {nation}."),
            Self::PutOutCandle => f.write_str("May put out a candle here."),
            Self::Futile => f.write_str("Nothing will come of it."),
            Self::ClaimThrone(throne) => write!(
                f,
                "Claims it in a month, for all to hear. {}.",
                throne_benefits(throne).join("; ")
            ),
            Self::BecomeProphet { level } => write!(
                f,
                "Becomes a sacred priest of level {level}, who makes a temple check each month \
                 and is stronger in friendly dominion."
            ),
            Self::RecallGod {
                prayers,
                needed,
                has_price,
            } => write!(
                f,
                "Adds {prayers} prayers a month. At {needed} the god returns{}.",
                when(
                    *has_price,
                    ", at the cost of a level of magic or of dominion"
                )
            ),
            Self::Preach => {
                f.write_str("Puts out a hostile candle here, or else lights one of yours.")
            }
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SureSlaves => f.write_str("Slaves beyond the die"),
            Self::Gold => f.write_str("Gold"),
            Self::Gems => f.write_str("Gems"),
            Self::CorpsesRaised => f.write_str("Corpses raised"),
            Self::Research => f.write_str("Research"),
            Self::Strength => f.write_str("Strength"),
            Self::Months => f.write_str("Months"),
            Self::ChanceToHide => f.write_str("Stays hidden if nobody patrols, %"),
            Self::Charm => f.write_str("Charm"),
            Self::Watch => f.write_str("Watch as ordered now"),
            Self::MapMove => f.write_str("Map move"),
            Self::March => f.write_str("This month's march"),
            Self::RaidingStrength => f.write_str("Raiding strength"),
            Self::Speed => f.write_str("Speed"),
            Self::PillagingStrength => f.write_str("Pillaging strength"),
            Self::Resistance => f.write_str("Resistance"),
            Self::Prayers => f.write_str("Prayers"),
            Self::ChanceToLoseMagic => f.write_str("Chance that it is magic, %"),
            Self::MaxCandles => f.write_str("Most candles"),
            Self::Chance => f.write_str("Chance, in percent"),
        }
    }
}

impl fmt::Display for BuildingGain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fort {
                name,
                wall,
                administration,
            } => write!(
                f,
                "{name}: wall {wall}, administration {administration}, and your nation's \
                 recruits."
            ),
            Self::Temple => f.write_str("A temple spreads dominion and admits sacred recruits."),
            Self::Laboratory => f.write_str(
                "A laboratory serves for research, rituals, forging and recruiting mages.",
            ),
        }
    }
}

impl fmt::Display for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked => f.write_str("Goes on until a border that is shut for now."),
            Self::ThisMonth => f.write_str("Arrives this month."),
            Self::Later { months, first_stop } => write!(
                f,
                "Takes {months} months, and reaches {first_stop} in the first."
            ),
        }
    }
}

impl fmt::Display for ArenaTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (prize, experience) = (self.prize.as_deref().unwrap_or("a prize"), self.experience);
        write!(
            f,
            "Each realm may send one commander. They fight in pairs, alone and to the death, \
             and the last wins {prize} and {experience} experience."
        )
    }
}

impl fmt::Display for PatrolRisk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { known, few, many } = self;
        write!(
            f,
            "Each month's risk of being found is {known}% if nobody patrols, {few}% against \
             patrols of strength 20, and {many}% against 50. Once found, it must fight."
        )
    }
}

fn other_sex(is_female: bool) -> &'static str {
    if is_female { "a man" } else { "a woman" }
}

fn winning_over(whom: &str) -> String {
    format!(
        "Wins over one enemy commander here, chosen at random, {whom}. Both then flee to a \
         friendly neighbour. Failure usually means a fight."
    )
}
