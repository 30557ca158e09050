//! What effects brought about, in words.

use std::collections::BTreeMap;
use std::fmt;

use crate::campaign::content::UnitName;
use crate::campaign::event::{EffectsAccount, EffectsEvent, Happening, TroopLoss, UnitChange};
use crate::campaign::state::Campaign;
use crate::campaign::text::amounts::people;
use crate::campaign::text::phrases::{each, sentences, when};
use crate::text::{Label, capitalised, listed, times};

/// `opening` is the event's own, already in words.
pub(super) fn effects_event(
    campaign: &Campaign,
    event: &EffectsEvent,
    opening: Option<String>,
) -> String {
    let title = &event.title;
    let told = |all: &[Happening]| sentences(all.iter().map(|one| happening(campaign, one)));
    match &event.account {
        EffectsAccount::Felt(_, happenings) if title.is_empty() => {
            opening.unwrap_or_default() + &told(happenings)
        }
        EffectsAccount::Felt(at, happenings) => format!(
            "{title} was felt in {}.{}",
            campaign[*at].name,
            told(happenings)
        ),
        EffectsAccount::Caused {
            home,
            places,
            more_places,
        } => {
            let opening = opening.unwrap_or_else(|| format!("{title}:"));
            let places = each(places, |(at, happenings)| {
                when(at != home, format_args!(" In {}:", campaign[*at].name)) + &told(happenings)
            });
            let more = when(
                *more_places > 0,
                format_args!(" It was felt in {more_places} more provinces."),
            );
            format!("{opening}{places}{more}")
        }
    }
}

fn happening(campaign: &Campaign, event: &Happening) -> String {
    match event {
        Happening::LimitReached => "There it reached the limit of what one working can do.".into(),
        Happening::NewTroops(kinds) => format!("{} joined the ranks.", unit_counts(kinds)),
        Happening::NewCommanders(kinds) => format!("{} took up a command.", unit_counts(kinds)),
        Happening::Commander { commander, change } => {
            format!("{} {change}.", campaign[*commander].name)
        }
        Happening::Troops { loss, realm, kinds } => {
            troop_loss(loss, &campaign[*realm].nation, &unit_counts(kinds))
        }
        Happening::Gold(gold) => format!("Gold {gold:+}."),
        Happening::BloodSlaves(slaves) => format!("Blood slaves {slaves:+}."),
        Happening::Gems(path, gems) => format!("{path} gems {gems:+}."),
        Happening::Item(item) => format!("Gained: {item}."),
        Happening::Attackers(kinds) => format!("{} attacked.", unit_counts(kinds)),
        Happening::Travelled(province) => format!("The way led to {}.", campaign[*province].name),
        Happening::WillRise(commander, kind) => format!(
            "After death, {} will rise here as a {kind}.",
            campaign[*commander].name
        ),
        Happening::Rose(commander, kind) => {
            format!("{} rose as a {kind}.", campaign[*commander].name)
        }
        Happening::Wall(by) => format!("Wall {by:+}."),
        Happening::Changed(feature, by) => format!("{} {by:+}.", feature.label()),
        Happening::PeopleDied(count) => format!("{} died.", capitalised(people(*count))),
        Happening::LaboratoryDestroyed => "The laboratory was destroyed.".into(),
        Happening::TempleDestroyed => "The temple was destroyed.".into(),
        Happening::Freed => "The province has no ruler now.".into(),
        Happening::NoSite(path) => format!("There is no hidden {path} site."),
    }
}

fn troop_loss(loss: &TroopLoss, nation: &str, troops: &str) -> String {
    match loss {
        TroopLoss::Lost => format!("{nation} lost {troops}."),
        TroopLoss::TurnedTraitor => format!("{troops} turned against {nation}."),
        TroopLoss::Transformed => format!("{nation} had {troops} transformed."),
        TroopLoss::Harmed => format!("{nation} had {troops} harmed."),
    }
}

impl fmt::Display for UnitChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Became(shape) => write!(f, "became a {shape}"),
            Self::Died => f.write_str("died"),
            Self::Marked => f.write_str("was marked for horrors"),
            Self::Wounded(wounds) => write!(f, "took {wounds} damage"),
            Self::Seeded(seed) => write!(f, "bears a horror seed of {seed}"),
            Self::Afflicted(affliction) => {
                write!(f, "was afflicted: {}", affliction.label().to_lowercase())
            }
        }
    }
}

/// "3 Wolf and 1 Boar", the most numerous first.
fn unit_counts(kinds: &[UnitName]) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    for kind in kinds {
        *counts.entry(kind).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    listed(counts.iter().map(|(kind, count)| times(count, kind)))
}
