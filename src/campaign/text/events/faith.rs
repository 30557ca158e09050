//! What befalls gods, priests and those who return from death, in words.

use std::fmt;

use crate::campaign::event::{FaithEvent, RecallChange, SermonOutcome};
use crate::campaign::state::Campaign;
use crate::campaign::text::phrases::{sentences, when};
use crate::text::counted;

pub(super) fn faith_event(campaign: &Campaign, event: &FaithEvent) -> String {
    match event {
        FaithEvent::WillReturn { commander, turn } => format!(
            "{} is dead, but should return at the end of month {turn}.",
            campaign[*commander].name
        ),
        FaithEvent::GodDied { commander } => format!(
            "{} is dead. Priests can call a god back.",
            campaign[*commander].name
        ),
        FaithEvent::CannotReturn { commander } => format!(
            "{} cannot return, for an enemy holds the place.",
            campaign[*commander].name
        ),
        FaithEvent::Reformed {
            commander,
            province,
        } => format!(
            "{} has taken shape again in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::Risen {
            commander,
            kind,
            province,
        } => format!(
            "{} has risen as a {kind} in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::Reincarnated {
            commander,
            kind,
            province,
        } => format!(
            "{} is born again as a {kind} in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::FewCandles { candles } => format!(
            "Your faith is down to {candles} in candles, and with the last one the realm falls. \
             Preach, or build temples."
        ),
        FaithEvent::TempleChecks {
            chance,
            successes,
            checks,
            lit,
            put_out,
        } => format!(
            "Your dominion {}. It had {} to spread, each of {chance}%, and {} came up.{}",
            candles(*lit, *put_out),
            counted(*checks, "chance"),
            if *successes == 0 {
                "none".into()
            } else {
                successes.to_string()
            },
            when(
                lit + put_out > *successes,
                " Your god spreads it once more, without fail."
            )
        ),
        FaithEvent::GodWoke { realm, province } => format!(
            "{} has woken in {}.",
            campaign[*realm].god.name, campaign[*province].name
        ),
        FaithEvent::RavingIgnored {
            commander,
            province,
        } => format!(
            "{} raved in {}, and nobody listened.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::RavingLitCandle {
            commander,
            province,
            realm,
        } => format!(
            "{} raved in {}, and a candle was lit for {}.",
            campaign[*commander].name, campaign[*province].name, campaign[*realm].nation
        ),
        FaithEvent::RavingPutOutCandle {
            commander,
            province,
        } => format!(
            "{} raved in {}, and a candle went out.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::Preached {
            commander,
            province,
            outcome,
        } => format!(
            "{} preached in {}, {outcome}.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::Heresy {
            commander,
            province,
        } => format!(
            "The doubts that {} sows put out a candle in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        FaithEvent::GodRecalled {
            commander,
            province,
            changes,
        } => format!(
            "{} answers the priests, and stands in {}.{}",
            campaign[*commander].name,
            campaign[*province].name,
            sentences(changes)
        ),
    }
}

fn candles(lit: usize, put_out: usize) -> String {
    let (ours, theirs) = (counted(lit, "candle"), counted(put_out, "hostile candle"));
    match (lit, put_out) {
        (0, 0) => "gained no ground".into(),
        (_, 0) => format!("lit {ours}"),
        (0, _) => format!("put out {theirs}"),
        _ => format!("lit {ours} and put out {theirs}"),
    }
}

impl fmt::Display for SermonOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtLimit => f.write_str("but can raise the faith there no higher"),
            Self::Ignored => f.write_str("and moved nobody"),
            Self::PutOutCandle => f.write_str("and put out a hostile candle"),
            Self::LitCandle => f.write_str("and lit a candle"),
        }
    }
}

impl fmt::Display for RecallChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path { path, from, to } => write!(f, "Its {path} goes from {from} to {to}."),
            Self::Dominion => f.write_str("Its dominion strength falls by 1."),
        }
    }
}
