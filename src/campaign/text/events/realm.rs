//! A realm's own affairs and its dropped orders in words.

use std::fmt;

use crate::campaign::event::{
    CauseOfAffliction, CauseOfDeath, Contagion, DroppedOrder, FamineLosses, FamineStage, IceChange,
    RealmEvent,
};
use crate::campaign::state::{Campaign, Gift};
use crate::campaign::text::amounts::{self, people};
use crate::campaign::text::orders::order_name;
use crate::campaign::text::phrases::when;
use crate::text::{Label, counted, joined, listed};

pub(super) fn realm_event(campaign: &Campaign, event: &RealmEvent) -> String {
    match event {
        RealmEvent::Built {
            building,
            fort_name,
            province,
        } => format!(
            "Work on the {} in {} is finished.",
            fort_name
                .as_ref()
                .map_or_else(|| building.noun(), |name| name.to_lowercase()),
            campaign[*province].name
        ),
        RealmEvent::Demolished {
            commander,
            building,
            province,
        } => format!(
            "{} pulled down the {} in {}.",
            campaign[*commander].name,
            building.noun(),
            campaign[*province].name
        ),
        RealmEvent::IceFort { province, change } => {
            format!("The ice fort in {} {change}", campaign[*province].name)
        }
        RealmEvent::GiftReceived { from, gift } => format!(
            "{} sends you {}{}",
            campaign[*from].nation,
            amounts::gift(campaign, gift),
            when(!matches!(gift, Gift::Message(_)), ".")
        ),
        RealmEvent::BidRefused { band, gold } => {
            format!("The {band} did not take your {gold} gold.")
        }
        RealmEvent::BandLeft { band } => {
            format!("The {band} have served their time, and marched away.")
        }
        RealmEvent::BandHired { band, months, gold } => {
            format!("The {band} are yours for {months} months, for {gold} gold.")
        }
        RealmEvent::RecruitsWait { province, refusal } => format!(
            "The recruits in {} must wait. {refusal}",
            campaign[*province].name
        ),
        RealmEvent::NoWayToRally { commander, to } => format!(
            "{} has no way through friendly land to the rally point in {}, and waits for an order.",
            campaign[*commander].name, campaign[*to].name
        ),
        RealmEvent::BadAir { province, sick } => format!(
            "The air of {} is unwholesome: {} fell sick.",
            campaign[*province].name,
            counted(*sick, "unit")
        ),
        RealmEvent::Famine {
            province,
            stage,
            eaters,
            chance,
            losses,
        } => format!(
            "{} Each of {} had a {chance}% chance to go without: {}.",
            famine_headline(*stage, &campaign[*province].name),
            counted(*eaters, "soldier"),
            famine_losses(losses)
        ),
        RealmEvent::Patrolled {
            province,
            quelled,
            unrest,
            dead,
        } => format!(
            "Patrols in {} lowered unrest by {quelled}, to {unrest}, and {} died for it.",
            campaign[*province].name,
            people(*dead)
        ),
        RealmEvent::Unpaid {
            short,
            upkeep,
            chance,
            deserters,
        } => format!(
            "The treasury fell {short} gold short of {upkeep} in wages. {}",
            desertion(*chance, *deserters)
        ),
        RealmEvent::Afflicted {
            cause,
            commander,
            affliction,
        } => format!(
            "{cause} has brought {} an affliction: {}.",
            campaign[*commander].name,
            affliction.label().to_lowercase()
        ),
        RealmEvent::PlagueKilled { killed, province } => format!(
            "A plague that someone carries killed {} in {}.",
            people(*killed),
            campaign[*province].name
        ),
        RealmEvent::Infected {
            cause,
            count,
            province,
        } => format!(
            "{cause} has sickened {count} of your units in {}.",
            campaign[*province].name
        ),
        RealmEvent::TroopsDied {
            count,
            cause,
            province,
        } => format!(
            "{count} of your troops died of {cause} in {}.",
            campaign[*province].name
        ),
        RealmEvent::CommanderDied {
            commander,
            cause,
            province,
        } => format!(
            "{} died of {cause} in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        RealmEvent::TroopsLeftBehind { commander, count } => format!(
            "{} could not lead so many, and left {} behind.",
            campaign[*commander].name,
            counted(*count, "troop")
        ),
        RealmEvent::PillageRepelled {
            province,
            commander,
            killed,
        } => format!(
            "The people of {} fought off {}'s pillagers, though {killed} of them died.",
            campaign[*province].name, campaign[*commander].name
        ),
        RealmEvent::Pillaged {
            commander,
            province,
            killed,
            gold,
        } => format!(
            "{} pillaged {}, killing {} and taking {gold} gold.",
            campaign[*commander].name,
            campaign[*province].name,
            people(*killed)
        ),
        RealmEvent::FitOfMadness { commander, order } => format!(
            "{} is not of sound mind, and will take no order this month but its own: \"{}\".",
            campaign[*commander].name,
            order_name(campaign, order)
        ),
    }
}

pub(super) fn dropped_order(campaign: &Campaign, event: &DroppedOrder) -> String {
    match event {
        DroppedOrder::GaveUp {
            commander,
            order,
            refusal,
        } => format!(
            "{} gave up the order \"{}\". {refusal}",
            campaign[*commander].name,
            order_name(campaign, order)
        ),
        DroppedOrder::ItemExists { commander, item } => format!(
            "{} could not forge the {item}: the world holds one already.",
            campaign[*commander].name
        ),
        DroppedOrder::RecruitsDropped { province, kinds } => format!(
            "{} can no longer recruit these, and their gold is back in the treasury: {}.",
            campaign[*province].name,
            joined(kinds, ", ")
        ),
    }
}

impl fmt::Display for IceChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FrozeAgain => f.write_str("has frozen solid again."),
            Self::MeltedAway => f.write_str("has run away as water. Nothing is left of it."),
            Self::HalfMelted => f.write_str(
                "is half melted, and no frost will mend it. It must be demolished before a \
                 better one can stand there.",
            ),
            Self::Slumping => f.write_str("is slumping. Only cold can save it from lasting ruin."),
            Self::Dripping => f.write_str("has begun to drip. It needs a cold province."),
        }
    }
}

impl fmt::Display for CauseOfAffliction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OldAge => f.write_str("Old age"),
            Self::Disease => f.write_str("Disease"),
        }
    }
}

impl fmt::Display for CauseOfDeath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Horror => f.write_str("a horror's visit"),
            Self::Disease => f.write_str("disease"),
            Self::Homesickness => f.write_str("homesickness"),
            Self::DryAir => f.write_str("the dry air"),
            Self::Water => f.write_str("the water"),
        }
    }
}

impl fmt::Display for Contagion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plague { chance } => write!(f, "A plague, caught by {chance} in 100,"),
            Self::Miasma { candles, odds } => {
                write!(f, "The miasma, caught by {candles} in {odds},")
            }
        }
    }
}

fn famine_headline(stage: FamineStage, place: &str) -> String {
    match stage {
        FamineStage::FirstHunger => {
            format!("Food has run short in {place}, and the first soldiers go hungry.")
        }
        FamineStage::Spreading => format!("Hunger spreads further through the army in {place}."),
        FamineStage::AllStarving => {
            format!("Famine grips the whole army in {place}. Without food it will perish.")
        }
        FamineStage::Sickness => format!("Hunger has brought sickness to the army in {place}."),
        FamineStage::AllSick => {
            format!("The starving camp in {place} is one great sickbed. Few will leave it.")
        }
    }
}

fn famine_losses(losses: &FamineLosses) -> String {
    let counts = [
        (losses.starving, "began to starve"),
        (losses.sick, "fell sick"),
        (losses.wasted, "wasted further"),
        (losses.dead, "died"),
    ];
    let felt = counts.iter().filter(|(count, _)| *count > 0);
    listed(felt.map(|(count, what)| format!("{count} {what}")))
}

fn desertion(chance: i32, deserters: Option<i32>) -> String {
    let Some(deserters) = deserters else {
        return "The troops grumble, but stay for now.".into();
    };
    let gone = counted(deserters, "soldier");
    format!("Each paid troop had a {chance}% chance to desert, and {gone} left.")
}
