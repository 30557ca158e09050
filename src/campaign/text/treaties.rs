//! The terms of truces and pacts in words.

use crate::campaign::state::{
    DISGRACE_MONTHS, Errand, NOTICE_MONTHS, TRUCE_MONTHS, Treaty, TreatyKind,
};

/// What both kinds forbid.
pub const TREATY_FORBIDS: &str = "Neither side may march into the other's provinces, raid them, \
    plot in them or aim a ritual at them. Sneaks pass unhindered, and each sees what land the other holds.";

pub fn treaty_noun(kind: TreatyKind) -> &'static str {
    match kind {
        TreatyKind::Truce => "truce",
        TreatyKind::Pact => "pact",
    }
}

/// How long a kind of treaty lasts, and who hears of it.
pub fn treaty_terms(kind: TreatyKind) -> String {
    match kind {
        TreatyKind::Truce => format!("Lasts {TRUCE_MONTHS} months. No other realm hears of it."),
        TreatyKind::Pact => format!(
            "Lasts until either side gives {NOTICE_MONTHS} months' notice. Every realm hears of it."
        ),
    }
}

pub fn cost_of_breaking(kind: TreatyKind) -> String {
    format!(
        "Breaking it adds {} unrest to each of your provinces, and makes you a known oathbreaker: \
         no computer makes a treaty with you for {DISGRACE_MONTHS} months.",
        kind.unrest()
    )
}

/// How long a signed treaty binds.
pub fn treaty_term(treaty: &Treaty) -> String {
    match treaty.until {
        Some(turn) => format!("It holds to the end of turn {turn}."),
        None => format!("It holds until either gives {NOTICE_MONTHS} months' notice."),
    }
}

/// What comes of an envoy who leaves with this turn.
pub fn errand_outlook(errand: Errand) -> String {
    match errand {
        Errand::Offer(kind) => format!(
            "You are offering a {}. They answer next month, and it binds from then if they accept.",
            treaty_noun(kind)
        ),
        Errand::Accept => "You are accepting. It binds from this month, so any order that it \
            forbids will be dropped."
            .into(),
        Errand::GiveNotice => format!(
            "You are giving notice. The pact binds for this month and {NOTICE_MONTHS} more."
        ),
        Errand::Break => "You are breaking your word, and may attack at once. They learn of it \
            only as the month is resolved."
            .into(),
    }
}
