//! Proclamations and the gifts of luck in words.

use std::fmt;

use crate::campaign::event::{Downfall, FortuneEvent, Proclamation, Triumph};
use crate::campaign::state::Campaign;

pub(super) fn proclamation(campaign: &Campaign, event: &Proclamation) -> String {
    match event {
        Proclamation::GlobalCast { realm, ritual } => format!(
            "{} has cast {ritual}. {}",
            campaign[*realm].nation, campaign.rules.data.rituals[ritual].about
        ),
        Proclamation::GlobalEnded { ritual, how } => format!("{ritual} {how}."),
        Proclamation::ArenaOpens(terms) => format!("The arena opens this month. {terms}"),
        Proclamation::ArenaWon {
            commander,
            realm,
            prize,
        } => format!(
            "{} of {} has won the arena, and with it {prize}.",
            campaign[*commander].name, campaign[*realm].nation
        ),
        Proclamation::ProphetNamed { commander, realm } => format!(
            "{} of {} is now the prophet of {}.",
            campaign[*commander].name, campaign[*realm].nation, campaign[*realm].god.name
        ),
        Proclamation::ThroneClaimed {
            realm,
            throne,
            at,
            held,
            needed,
        } => format!(
            "{} has claimed the {throne}, in {}.{}",
            campaign[*realm].nation,
            campaign[*at].name,
            match *needed {
                0 => String::new(),
                _ if held >= needed => " That is enough to win.".into(),
                _ => format!(" Its thrones count for {held} of the {needed} levels that win."),
            }
        ),
        Proclamation::ThroneLost { realm, throne, at } => {
            format!(
                "{} has lost the {throne}, in {}.",
                campaign[*realm].nation, campaign[*at].name
            )
        }
        Proclamation::RealmFell { realm, why } => {
            format!("{} has fallen: {why}.", campaign[*realm].nation)
        }
        Proclamation::GameWon { realm, how } => format!(
            "{} of {} {how}, and is the one god of the world.",
            campaign[*realm].god.name, campaign[*realm].nation
        ),
    }
}

pub(super) fn fortune_event(campaign: &Campaign, event: &FortuneEvent) -> String {
    match event {
        FortuneEvent::HeroCame {
            province,
            commander,
            kind,
        } => format!(
            "A hero has come to {}: {}, {kind}. {}",
            campaign[*province].name, campaign[*commander].name, campaign.rules[kind].unit.about
        ),
        FortuneEvent::Random {
            name,
            story,
            province,
        } => format!(
            "{name}. {}",
            story.replace("{province}", &campaign[*province].name)
        ),
    }
}

impl fmt::Display for Downfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCandles => f.write_str("the last candle of its god has gone out"),
            Self::NoLand => f.write_str("it has no land left"),
            Self::Conceded => f.write_str("its ruler conceded"),
        }
    }
}

impl fmt::Display for Triumph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outlasted => f.write_str("has outlasted every rival"),
            Self::Thrones => f.write_str("holds enough thrones"),
        }
    }
}
