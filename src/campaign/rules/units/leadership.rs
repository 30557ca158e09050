//! How many troops a commander can lead.

use super::stats::{self, commander_stat};
use crate::battle::Stat;
use crate::campaign::content::UnitName;
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::state::{Campaign, CommanderId};

/// The three limits on the troops that a commander leads.
pub const LEADERSHIPS: [Stat; 3] = [
    Stat::Leadership,
    Stat::UndeadLeadership,
    Stat::MagicLeadership,
];

/// The place of a kind of leadership in [`LEADERSHIPS`].
pub fn leadership_index(stat: Stat) -> usize {
    let mut kinds = LEADERSHIPS.into_iter();
    kinds.position(|other| other == stat).unwrap_or(0)
}

/// One of a commander's three kinds of leadership, and how much of it is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeadershipUse {
    pub stat: Stat,
    pub led: usize,
    pub most: Sum,
}

pub fn leadership_use(campaign: &Campaign, id: CommanderId) -> [LeadershipUse; 3] {
    let (profile, led) = (
        stats::commander_profile(campaign, id),
        troops_led(campaign, id),
    );
    LEADERSHIPS.map(|stat| LeadershipUse {
        stat,
        led: led[leadership_index(stat)],
        most: (profile.lines(stat)).fold(Sum::default(), |sum, (why, more)| {
            sum.plus(TermLabel::Named(why.to_owned()), more)
        }),
    })
}

/// How many more of a kind a commander can lead.
pub fn room_for(campaign: &Campaign, id: CommanderId, kind: &UnitName) -> usize {
    let stat = campaign.rules[kind].unit.led_by();
    (commander_stat(campaign, id, stat) as usize)
        .saturating_sub(troops_led(campaign, id)[leadership_index(stat)])
}

fn troops_led(campaign: &Campaign, id: CommanderId) -> [usize; 3] {
    let mut led = [0; 3];
    for soldier in campaign[id].troops() {
        led[leadership_index(campaign.rules[&soldier.kind].unit.led_by())] += 1;
    }
    led
}
