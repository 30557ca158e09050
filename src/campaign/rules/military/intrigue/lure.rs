//! Luring a commander to the water, by song or into a web.

use super::{
    Plot, STEADFAST, USUAL_MORALE, USUAL_RESISTANCE, is_divine, is_female, start_ambush, tell_of,
};
use crate::battle::Stat;
use crate::campaign::content::{Ground, TalentKind};
use crate::campaign::event::PlotOutcome;
use crate::campaign::explain::{Forecast, Outlook, RollLabel, Sum, TermLabel};
use crate::campaign::refusal::{MilitaryRefusal, Refusal};
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::military::odds::{DRN, Tie, percent};
use crate::campaign::rules::units;
use crate::campaign::state::{Actor, Campaign, CommanderId};

/// What a lure has against magic resistance, and a web against strength.
const ENCHANTMENT: i32 = 16;
const WEB: i32 = 15;
/// The percent chance that the drowned one's realm hears a rumour of a song, or of a stranger.
const SONG_IS_HEARD: i32 = 75;
const STRANGER_IS_SEEN: i32 = 50;

/// The strength of an agent's lure, and whether it is a web.
fn lure_strength(campaign: &Campaign, agent: CommanderId) -> (i32, bool) {
    let talents = campaign.talents(agent);
    match talents.of(TalentKind::WebLure) {
        web @ 1.. => (web, true),
        _ => (talents.of(TalentKind::SirenSong), false),
    }
}

pub(super) fn check(campaign: &Campaign, actor: Actor) -> Result<(), Refusal> {
    let province = &campaign[actor.at];
    Refusal::unless(!province.is_sea(), MilitaryRefusal::LureAtSea)?;
    if lure_strength(campaign, actor.id).1 {
        return Refusal::unless(
            !province.ground.has(Ground::Waste),
            MilitaryRefusal::LureInWaste,
        );
    }
    let has_coast = province
        .neighbours()
        .any(|beside| campaign[beside].is_sea());
    Refusal::unless(has_coast, MilitaryRefusal::LureNeedsCoast)
}

pub(super) fn attempt(campaign: &mut Campaign, plot: Plot) {
    let Plot { agent, victim, .. } = plot;
    let (bait, is_web) = lure_strength(campaign, agent);
    let profile = units::commander_profile(campaign, victim).into_owned();
    let is_open_to_it =
        is_female(campaign, agent) != is_female(campaign, victim) && !is_divine(campaign, victim);
    let mut checks = Vec::new();
    let mut beats = |what, ours, stat| {
        let check = DRN.roll(
            &mut campaign.dice,
            what,
            ours,
            profile.stat(stat),
            Tie::Ours,
        );
        checks.push_mut(check).passed()
    };
    let is_lured = is_open_to_it
        && beats(
            RollLabel::LureAgainstResistance,
            ENCHANTMENT,
            Stat::MagicResistance,
        )
        && beats(RollLabel::LureAgainstMorale, bait, Stat::Morale);
    let breaks_free = is_lured && is_web && !beats(RollLabel::Web, WEB, Stat::Strength);
    let [ours, theirs] = match () {
        () if !is_lured && is_web && profile.stat(Stat::Morale) >= STEADFAST => {
            [PlotOutcome::LureScorned, PlotOutcome::SawStranger]
        }
        () if !is_lured && is_web => [PlotOutcome::LureIgnored, PlotOutcome::SawStranger],
        () if !is_lured => [PlotOutcome::SongIgnored, PlotOutcome::HeardSinging],
        () if breaks_free => [PlotOutcome::VictimToreFree, PlotOutcome::ToreFree],
        () if profile.can_breathe(true) => [PlotOutcome::VictimBreathed, PlotOutcome::Breathed],
        () => [PlotOutcome::VictimDrowned, rumour(campaign, is_web)],
    };
    tell_of(campaign, plot, agent, ours, checks);
    tell_of(campaign, plot, victim, theirs, Vec::new());
    if breaks_free {
        start_ambush(campaign, plot, false);
    } else if is_lured && profile.can_breathe(true) {
        start_ambush(
            campaign,
            plot,
            units::commander_profile(campaign, agent).can_breathe(true),
        );
    } else if is_lured {
        lifecycle::kill(campaign, victim, Death::Slain);
    }
}

fn rumour(campaign: &mut Campaign, is_web: bool) -> PlotOutcome {
    match campaign.dice.chance(if is_web {
        STRANGER_IS_SEEN
    } else {
        SONG_IS_HEARD
    }) {
        true if is_web => PlotOutcome::GoneAfterStranger,
        true => PlotOutcome::GoneAfterSinging,
        false => PlotOutcome::Gone,
    }
}

pub(super) fn forecast(campaign: &Campaign, actor: Actor) -> Forecast {
    let (bait, is_web) = lure_strength(campaign, actor.id);
    let beats = |ours, theirs| percent(DRN.chance(ours, theirs, Tie::Ours));
    let resistance = TermLabel::AgainstResistance(USUAL_RESISTANCE);
    let mut chance = Sum::of(resistance, beats(ENCHANTMENT, USUAL_RESISTANCE)).times(
        TermLabel::AgainstMorale(USUAL_MORALE),
        beats(bait, USUAL_MORALE),
    );
    if is_web {
        chance = chance.times(TermLabel::AgainstStrength(10), beats(WEB, 10));
    }

    Forecast {
        chance: Some(chance),
        outlook: Outlook::Lure {
            is_female: is_female(campaign, actor.id),
        },
        figures: Vec::new(),
    }
}
