//! The lines of a sum in words.

use std::fmt;

use crate::campaign::explain::{Term, TermLabel};
use crate::text::{Label, counted, joined};

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(value) => write!(f, "{value}"),
            Self::Add(amount) => write!(f, "{amount:+}"),
            Self::Percent(percent) => write!(f, "× {percent}%"),
            Self::Becomes(value) => write!(f, "= {value}"),
        }
    }
}

impl fmt::Display for TermLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // Blood hunts, buildings and gems
            Self::Blood => f.write_str("Blood"),
            Self::Turmoil => f.write_str("Turmoil"),
            Self::Hurdle(hurdle) => write!(f, "{hurdle}"),
            Self::Named(name) => write!(f, "{name}"),
            Self::Masonry => f.write_str("Masonry"),
            Self::Temple => f.write_str("Temple"),
            Self::Laboratory => f.write_str("Laboratory"),
            Self::PathLevel(path, level) => write!(f, "{path} {level}"),
            Self::ForgeBonus => f.write_str("Forge bonus"),
            Self::Thrones => f.write_str("Thrones"),
            Self::FirstLevel => f.write_str("A first level"),
            Self::Level(level) => write!(f, "Level {level}"),

            // Income, people and recruits
            Self::Upkeep => f.write_str("Upkeep"),
            Self::RecruitsUpkeep => f.write_str("Upkeep of new recruits"),
            Self::RepeatedRecruitment => f.write_str("Repeated recruitment"),
            Self::Provinces => f.write_str("Provinces"),
            Self::FortsUnderSiege => f.write_str("Forts under siege"),
            Self::NoTaxRoad => f.write_str("No chain of friendly provinces to a fort"),
            Self::Trade => f.write_str("Trade"),
            Self::Fisheries => f.write_str("Fisheries"),
            Self::Woodcraft => f.write_str("Woodcraft"),
            Self::Difficulty => f.write_str("Difficulty"),
            Self::EndlessStorm => f.write_str("Endless storm"),
            Self::Throne => f.write_str("Throne"),
            Self::SplitBySiege => f.write_str("Split by the siege"),
            Self::Population(people) => write!(f, "{people} people"),
            Self::Administration(administration) => write!(f, "Administration {administration}"),
            Self::UnrestOf(unrest) => write!(f, "Unrest {unrest}"),
            Self::Blight => f.write_str("Blight"),
            Self::SteadyPeople => f.write_str("Steady people"),
            Self::Reanimator => f.write_str("Reanimator"),
            Self::CorpsesHere => f.write_str("Corpses here"),
            Self::Percentages(parts) => write!(
                f,
                "{}",
                joined(
                    parts
                        .iter()
                        .map(|(label, percent)| format!("{label} {percent:+}%")),
                    ", "
                )
            ),
            Self::Fixed => f.write_str("Fixed"),
            Self::AnyTroop => f.write_str("Any troop"),
            Self::YearsToGrowUp => f.write_str("Years to grow up"),
            Self::Rare => f.write_str("Rare"),
            Self::PriceInGold => f.write_str("Its price in gold"),
            Self::Undisciplined => f.write_str("Undisciplined"),
            Self::Slave => f.write_str("Slave"),
            Self::Mounted => f.write_str("Mounted"),
            Self::AtLeast => f.write_str("At least"),
            Self::Leader => f.write_str("A leader"),
            Self::GreatMage => f.write_str("A great mage"),
            Self::Mage => f.write_str("A mage"),
            Self::SlowToRecruit => f.write_str("Slow to recruit"),

            // Research and searches
            Self::NotAMage => f.write_str("Not a mage"),
            Self::AnyMage => f.write_str("Any mage"),
            Self::Experience => f.write_str("Experience"),
            Self::ResearchBonus => f.write_str("Research bonus"),
            Self::Scholars => f.write_str("Scholars"),
            Self::MagicLevels(levels) => write!(f, "{} of magic", counted(*levels, "level")),
            Self::Researchers { kind, count } => write!(f, "{kind} × {count}"),
            Self::HiddenSites => {
                f.write_str("Sites that such ground hides from all your searches so far")
            }

            // Supply, unrest and upkeep
            Self::FromFort(province) => write!(f, "From the fort in {province}"),
            Self::Eaters { count, size } => write!(f, "{count} of size {size}"),
            Self::EnoughFood => f.write_str("Enough food"),
            Self::NoFood => f.write_str("No food at all"),
            Self::AtMost => f.write_str("At most"),
            Self::People => f.write_str("The people"),
            Self::NatureMagic => f.write_str("Nature magic"),
            Self::Provisioners => f.write_str("Provisioners"),
            Self::ShortOfSupplies { short, food } => {
                write!(f, "{short} short of supplies, with {food}")
            }
            Self::Stores { months } => {
                write!(f, "Stores, after {} of siege", counted(*months, "month"))
            }
            Self::Tyranny => f.write_str("Tyranny, at least"),
            Self::Patrols => f.write_str("Patrols"),
            Self::FriendlyDominion => f.write_str("Friendly dominion"),
            Self::HostileDominion => f.write_str("Hostile dominion"),
            Self::UnrestNow => f.write_str("Unrest now"),
            Self::ProvinceDefence => f.write_str("Province defence"),
            Self::Fading { divisor } => write!(f, "One part in {divisor} fades"),
            Self::Troops => f.write_str("Troops"),
            Self::Commanders => f.write_str("Commanders"),

            // Scales and yields
            Self::Order => f.write_str("Order"),
            Self::Productivity => f.write_str("Productivity"),
            Self::Sloth => f.write_str("Sloth"),
            Self::Growth => f.write_str("Growth"),
            Self::Death => f.write_str("Death"),
            Self::Magic => f.write_str("Magic"),
            Self::Drain => f.write_str("Drain"),
            Self::TooCold => f.write_str("Too cold"),
            Self::TooHot => f.write_str("Too hot"),
            Self::Land => f.write_str("The land"),
            Self::NoFort => f.write_str("No fort"),
            Self::Industry => f.write_str("Industry"),
            Self::Unrest => f.write_str("Unrest"),
            Self::AnyProvince => f.write_str("Any province"),
            Self::FromProvince(province) => write!(f, "From {province}"),

            // Heroes, madness, planes and plague
            Self::Base => f.write_str("Base"),
            Self::LuckInTheCapital => f.write_str("Luck in the capital"),
            Self::Insanity => f.write_str("Insanity"),
            Self::NatureAndItems => f.write_str("Its nature and items"),
            Self::VoidSanity => f.write_str("Void sanity"),
            Self::Wayfinder => f.write_str("Wayfinder"),
            Self::PlagueDoctor => f.write_str("Plague doctor"),

            // Rituals
            Self::AfterThisOne => f.write_str("After this one"),
            Self::ExtraGems => f.write_str("Extra gems"),
            Self::Unopposed => f.write_str("Unopposed"),
            Self::Contest => f.write_str("Winning the contest"),
            Self::SecretContest => {
                f.write_str("Winning the contest, at best: the enemy's strength is secret")
            }
            Self::TheStorm => f.write_str("The storm"),
            Self::Price => f.write_str("Price"),
            Self::SurplusLevels { path, needed } => {
                write!(f, "5 for each level of {path} above {needed}")
            }

            // Intrigue
            Self::AgainstResistance(resistance) => {
                write!(f, "Against magic resistance {resistance}")
            }
            Self::AgainstMorale(morale) => write!(f, "Against morale {morale}"),
            Self::AgainstStrength(strength) => write!(f, "Against strength {strength}"),
            Self::EachMonth => f.write_str("Each month"),
            Self::Corrupter => f.write_str("Corrupter"),
            Self::Seducer => f.write_str("Seducer"),
            Self::Allure => f.write_str("Allure"),
            Self::NoHaven => f.write_str("No friendly land next door to flee to"),

            // Marches
            Self::Voyage => f.write_str("A voyage takes the whole month"),
            Self::Flight => f.write_str("Flight"),
            Self::Hostile => f.write_str("Hostile"),
            Self::Storm => f.write_str("Storm"),
            Self::Plain => f.write_str("Plain"),
            Self::Snow => f.write_str("Snow"),
            Self::Road => f.write_str("Road"),
            Self::Survival => f.write_str("Survival"),
            Self::Ground(ground) => write!(f, "{}", <&str>::from(ground)),
            Self::Minimum(least) => write!(f, "At least {least}"),
            Self::Leaving(province, lines) => write!(f, "Leaving {province} ({})", in_brief(lines)),
            Self::Entering(province, lines) => {
                write!(f, "Entering {province} ({})", in_brief(lines))
            }

            // Plunder, sieges and stealth
            Self::Evasion => f.write_str("Evading known patrols"),
            Self::Overawing => f.write_str("Overawing the people"),
            Self::Pillagers => f.write_str("The party's pillagers"),
            Self::SlowestMember => f.write_str("Its slowest member"),
            Self::MustExceedResistance => f.write_str("Strength must exceed resistance"),
            Self::PillagingStrength => f.write_str("Half of strength, speed and ten times fear"),
            Self::PeoplesResistance => f.write_str("1 for every 150 people"),
            Self::SiegeDamage => f.write_str("Siege damage"),
            Self::Battering => f.write_str("Strength squared over 100, twice for fliers"),
            Self::SiegeEngines => f.write_str("Siege engines"),
            Self::Mending => {
                f.write_str("Strength squared over 200, less for beasts and the mindless")
            }
            Self::WatchfulDefence => f.write_str("Province defence above 14"),
            Self::NoWatch => f.write_str("No watch is known of"),
            Self::StealthAgainstWatch { stealth, watch } => {
                write!(f, "Stealth {stealth} against a known watch of {watch}")
            }

            // Gods and priests
            Self::DisciplesPoints => f.write_str("A disciple's points"),
            Self::GodsPoints => f.write_str("A god's points"),
            Self::Awakening(awakening) => write!(f, "{}", awakening.label()),
            Self::Computer(difficulty) => write!(f, "{} computer", difficulty.label()),
            Self::Dominion(dominion) => write!(f, "Dominion {dominion}"),
            Self::Scale(scale, steps) => write!(f, "{}", scale.describe(*steps)),
            Self::BelowLevel(level) => write!(f, "Below level {level}"),
            Self::God => f.write_str("The god"),
            Self::Temples { temples, needed } => {
                write!(f, "{temples} temples, 1 for each {needed}")
            }
            Self::Sermon { force } => write!(f, "A sermon of force {force}"),
            Self::Candles => f.write_str("Candles"),
            Self::OfferedSoFar => f.write_str("Offered so far"),
            Self::Priest { level } => write!(f, "Priest of level {level}"),
            Self::MaxCandles => f.write_str("The most there can be"),
            Self::HostileCandles => f.write_str("Hostile candles"),
            Self::AtPriestsLimit => f.write_str("The candles are at this priest's limit"),
            Self::PreachingBounds => f.write_str("From 5% to 100%"),
            Self::Trinity => f.write_str("A trinity"),
            Self::NoDominionToLose => f.write_str("No dominion to lose"),

            // Age and map move
            Self::LongPast => f.write_str("Its long past"),
            Self::Chance => f.write_str("Chance"),
            Self::LearningMagic => f.write_str("Learning magic"),
            Self::GrownUp => f.write_str("Grown up"),
            Self::LearningToLead => f.write_str("Learning to lead"),
            Self::Kind => f.write_str("Its kind"),
            Self::Immobile(kind) => write!(f, "{kind}: immobile"),
            Self::Unit(kind) => write!(f, "{kind}"),
            Self::Commander => f.write_str("Commander"),
            Self::Rounded => f.write_str("To the nearest 5"),
            Self::Size => f.write_str("Size"),
            Self::OldAge => f.write_str("Old age"),
            Self::Armour => f.write_str("Armour"),
            Self::Limp => f.write_str("Limp"),
            Self::Crippled => f.write_str("Crippled"),
            Self::SwiftMarching => f.write_str("Swift marching"),
            Self::DominionStrength => f.write_str("Strength of dominion"),
        }
    }
}

/// "forest 5, snow +1".
fn in_brief(lines: &[(TermLabel, Term)]) -> String {
    let parts = lines.iter().map(|(label, term)| format!("{label} {term}"));
    joined(parts, ", ").to_lowercase()
}
