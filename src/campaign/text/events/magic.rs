//! Rituals, research, forging, searches and other planes in words.

use std::fmt;

use crate::battle::magic::Path;
use crate::campaign::event::{CastingNote, EnchantmentEnd, MagicEvent, NextStudy};
use crate::campaign::state::Campaign;
use crate::campaign::text::amounts::{gems, levels};
use crate::campaign::text::phrases::{each, sentences, when};
use crate::campaign::text::places::site_summary;
use crate::text::counted;

pub(super) fn magic_event(campaign: &Campaign, event: &MagicEvent) -> String {
    match event {
        MagicEvent::BloodHunt {
            commander,
            province,
            slaves,
            unrest,
        } => format!(
            "{} {} in {}. Unrest {unrest:+}.",
            campaign[*commander].name,
            catch(*slaves),
            campaign[*province].name
        ),
        MagicEvent::Forged { commander, item } => format!(
            "{} has forged the {item}, which waits in the vault.",
            campaign[*commander].name
        ),
        MagicEvent::Empowered {
            commander,
            path,
            level,
        } => format!(
            "{} has been empowered to {path} {level}.",
            campaign[*commander].name
        ),
        MagicEvent::Reanimated {
            commander,
            corpses,
            province,
        } => format!(
            "{} raised {} in {}.",
            campaign[*commander].name,
            counted(*corpses, "corpse"),
            campaign[*province].name
        ),
        MagicEvent::Researched {
            school,
            level,
            next,
            ..
        } => format!("Your mages have mastered {school} {level}. {next}"),
        MagicEvent::SiteFound {
            finder,
            province,
            site,
        } => format!(
            "{} found a site in {}. {site}: {}.",
            finder.map_or("Your magic", |id| &campaign[id].name),
            campaign[*province].name,
            site_summary(&campaign.rules.data.sites[site])
        ),
        MagicEvent::FoundNoSite {
            commander,
            province,
            paths,
        } => format!(
            "{} searched {} with {}, and found nothing new.",
            campaign[*commander].name,
            campaign[*province].name,
            levels(*paths)
        ),
        MagicEvent::HorrorCame { horror, commander } => format!(
            "{horror} has followed the marks on {}.",
            campaign[*commander].name
        ),
        MagicEvent::Banished {
            commander,
            plane,
            chance,
        } => format!(
            "{} is lost in {}, with a {chance}% chance each month to find the way back.",
            campaign[*commander].name,
            plane.name()
        ),
        MagicEvent::CameBack {
            commander,
            plane,
            province,
        } => format!(
            "{} has come back from {}, and is in {}.",
            campaign[*commander].name,
            plane.name(),
            campaign[*province].name
        ),
        MagicEvent::StillLost {
            commander,
            plane,
            insanity,
            attackers,
        } => format!(
            "{} is still lost in {}.{}{}",
            campaign[*commander].name,
            plane.name(),
            each(insanity, |gained| format!(" Insanity +{gained}.")),
            each(attackers, |count| format!(
                " {count} of those who live there attack."
            ))
        ),
        MagicEvent::DomeTested {
            dome,
            province,
            is_stopped,
            has_fallen,
        } => format!(
            "{dome} over {} {} a ritual.{}",
            campaign[*province].name,
            if *is_stopped { "stopped" } else { "let pass" },
            when(*has_fallen, " It has fallen.")
        ),
        MagicEvent::DomeStruckBack { dome, commander } => {
            format!("{dome} struck back at {}.", campaign[*commander].name)
        }
        MagicEvent::DomeEnded {
            dome,
            province,
            how,
        } => format!("{dome} over {} {how}.", campaign[*province].name),
        MagicEvent::GlobalChallenged {
            ritual,
            is_overcome,
        } => format!(
            "Your {ritual} was challenged, and {}.",
            verdict(*is_overcome)
        ),
        MagicEvent::Cast {
            commander,
            ritual,
            province,
            is_aimed,
            notes,
        } => format!(
            "{} cast {ritual} {} {}.{}",
            campaign[*commander].name,
            if *is_aimed { "at" } else { "in" },
            campaign[*province].name,
            sentences(notes)
        ),
    }
}

impl fmt::Display for NextStudy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("Nothing is left to learn."),
            Self::Unordered(next) => write!(f, "With no more orders, they turn to {next}."),
            Self::Queued(next) => write!(f, "They study {next} next."),
        }
    }
}

impl fmt::Display for EnchantmentEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RanItsCourse => f.write_str("has come to its end"),
            Self::CasterGone => f.write_str("has ended with its caster"),
            Self::Conquered => f.write_str("fell with the province"),
            Self::Faded => f.write_str("has faded"),
            Self::Overcome => f.write_str("has been overcome"),
        }
    }
}

impl fmt::Display for CastingNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped { dome } => write!(f, "{dome} stopped it."),
            Self::Challenged {
                ritual,
                is_overcome,
            } => write!(f, "{ritual} {}.", verdict(*is_overcome)),
            Self::AlreadyWorked => {
                f.write_str("The same magic had already worked there this month.")
            }
            Self::BlownAstray => f.write_str("The storm blew it astray."),
        }
    }
}

fn catch(slaves: Option<i32>) -> String {
    match slaves {
        Some(slaves) => format!("took {}", gems(Path::Blood, slaves)),
        None => "found no blood slaves".into(),
    }
}

fn verdict(is_overcome: bool) -> &'static str {
    if is_overcome { "was overcome" } else { "held" }
}
