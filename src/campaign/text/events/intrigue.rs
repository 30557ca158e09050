//! Intrigue in words.

use crate::campaign::event::{IntrigueEvent, PlotOutcome};
use crate::campaign::state::Campaign;

pub(super) fn intrigue_event(campaign: &Campaign, event: &IntrigueEvent) -> String {
    match event {
        IntrigueEvent::NoVictim {
            commander,
            province,
        } => format!(
            "{} found no commander within reach in {}.",
            campaign[*commander].name, campaign[*province].name
        ),
        IntrigueEvent::Plot {
            agent,
            victim,
            outcome,
        } => plot(*outcome, &campaign[*agent].name, &campaign[*victim].name),
        IntrigueEvent::Infiltrated { commander, realm } => format!(
            "{} has found a place at the court of {}, whose graphs are now open to us.",
            campaign[*commander].name, campaign[*realm].nation
        ),
        IntrigueEvent::NotYetInfiltrated { commander, realm } => format!(
            "{} has not yet found a way into the court of {}.",
            campaign[*commander].name, campaign[*realm].nation
        ),
        IntrigueEvent::StirredUnrest {
            commander,
            province,
            unrest,
        } => format!(
            "{} raised the unrest in {} by {unrest}.",
            campaign[*commander].name, campaign[*province].name
        ),
        IntrigueEvent::Discovered {
            province,
            commander,
            realm,
        } => format!(
            "The watch of {} found {} of {} in hiding.",
            campaign[*province].name, campaign[*commander].name, campaign[*realm].nation
        ),
    }
}

fn plot(outcome: PlotOutcome, agent: &str, victim: &str) -> String {
    match outcome {
        PlotOutcome::LureIgnored => format!("{victim} would not follow {agent}."),
        PlotOutcome::LureScorned => {
            format!("{victim} would not follow {agent}, and was not even tempted.")
        }
        PlotOutcome::SawStranger => {
            format!("A lovely stranger beckoned to {victim}, who stayed on duty.")
        }
        PlotOutcome::SongIgnored => format!("{victim} would not heed the song of {agent}."),
        PlotOutcome::HeardSinging => {
            format!("{victim} heard singing from the shore, and stayed on duty.")
        }
        PlotOutcome::VictimToreFree => {
            format!("{victim} followed {agent} into the web, but tore free and turned to fight.")
        }
        PlotOutcome::ToreFree => {
            format!("{victim} followed a stranger into a web, tore free, and turned to fight.")
        }
        PlotOutcome::VictimBreathed => format!(
            "{agent} drew {victim} under the water, only to find that they could breathe there."
        ),
        PlotOutcome::Breathed => {
            format!("{victim} was drawn under the water, did not drown, and turned to fight.")
        }
        PlotOutcome::VictimDrowned => {
            format!("{agent} drew {victim} under the water, and they drowned.")
        }
        PlotOutcome::GoneAfterStranger => {
            format!("{victim} was gone one morning. Some had seen a lovely stranger at dusk.")
        }
        PlotOutcome::GoneAfterSinging => {
            format!("{victim} was gone one morning. Some had heard singing from the shore.")
        }
        PlotOutcome::Gone => format!("{victim} was gone one morning, and left no word."),
        PlotOutcome::NoHaven => {
            format!("{agent} made no attempt, having no friendly land next door to flee to.")
        }
        PlotOutcome::DreamFailed => {
            format!("{agent} sent dreams to {victim}, who slept on untroubled.")
        }
        PlotOutcome::CouldNotCarry => format!(
            "{victim} was willing, but {agent} had no way to take them along, and it came to \
             blows."
        ),
        PlotOutcome::Wavered => format!("{victim} chose duty over {agent}, but has told nobody."),
        PlotOutcome::Refused => format!("{victim} refused {agent}, and it came to blows."),
        PlotOutcome::NotTempted => {
            format!("{victim} was not even tempted by {agent}, and it came to blows.")
        }
        PlotOutcome::Eloped => format!("{victim} has run off with {agent}, and now serves us."),
    }
}
