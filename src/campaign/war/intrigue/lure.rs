//! Luring a commander to the water, by song or into a web.

use super::{Plot, USUAL_MORALE, USUAL_RESISTANCE};
use crate::battle::Stat;
use crate::campaign::faith::Death;
use crate::campaign::war::odds::{DRN, Tie, percent};
use crate::campaign::*;

/// What a lure has against magic resistance, and a web against strength.
const ENCHANTMENT: i32 = 16;
const WEB: i32 = 15;
/// The percent chance that the drowned one's realm hears a rumour of a song, or of a stranger.
const SONG_IS_HEARD: i32 = 75;
const STRANGER_IS_SEEN: i32 = 50;

impl Campaign {
    /// The strength of an agent's lure, and whether it is a web.
    fn bait(&self, agent: CommanderId) -> (i32, bool) {
        let talents = self.talents(agent);
        match talents.of(Knack::WebLure) {
            web @ 1.. => (web, true),
            _ => (talents.of(Knack::SirenSong), false),
        }
    }

    pub(super) fn check_lure(&self, actor: Actor) -> Result<(), Refusal> {
        let province = &self[actor.at];
        Refusal::unless(!province.is_sea(), "Nobody here can drown.")?;
        if self.bait(actor.id).1 {
            return Refusal::unless(!province.ground.has(Ground::Waste), "A waste has no pools.");
        }
        let has_coast = province.neighbours().any(|beside| self[beside].is_sea());
        Refusal::unless(has_coast, "The song needs a coast.")
    }

    pub(super) fn lure(&mut self, plot: Plot) {
        let Plot { agent, victim, .. } = plot;
        let (bait, is_web) = self.bait(agent);
        let profile = self.commander_profile(victim).into_owned();
        let is_open_to_it =
            self.is_female(agent) != self.is_female(victim) && !self.is_divine(victim);
        let mut checks = Vec::new();
        let mut beats = |what, ours, stat| {
            let check = DRN.roll(&mut self.dice, what, ours, profile.stat(stat), Tie::Ours);
            checks.push_mut(check).passed()
        };
        let is_lured = is_open_to_it
            && beats(
                "The lure against magic resistance",
                ENCHANTMENT,
                Stat::MagicResistance,
            )
            && beats("The lure against morale", bait, Stat::Morale);
        let breaks_free =
            is_lured && is_web && !beats("The web against strength", WEB, Stat::Strength);
        let [ours, theirs] = match () {
            () if !is_lured && is_web => [
                "{VICTIM} would not follow {AGENT}.",
                "A lovely stranger beckoned to {VICTIM}, who stayed on duty.",
            ],
            () if !is_lured => [
                "{VICTIM} would not heed the song of {AGENT}.",
                "{VICTIM} heard singing from the shore, and stayed on duty.",
            ],
            () if breaks_free => [
                "{VICTIM} followed {AGENT} into the web, but tore free and turned to fight.",
                "{VICTIM} followed a stranger into a web, tore free, and turned to fight.",
            ],
            () if profile.can_breathe(true) => [
                "{AGENT} drew {VICTIM} under the water, only to find that they could breathe there.",
                "{VICTIM} was drawn under the water, did not drown, and turned to fight.",
            ],
            () => [
                "{AGENT} drew {VICTIM} under the water, and they drowned.",
                self.rumour(is_web),
            ],
        };
        self.tell_of(plot, agent, ours, checks);
        self.tell_of(plot, victim, theirs, Vec::new());
        if breaks_free {
            self.spring(plot, false);
        } else if is_lured && profile.can_breathe(true) {
            self.spring(plot, self.commander_profile(agent).can_breathe(true));
        } else if is_lured {
            self.slay(victim, Death::Slain);
        }
    }

    fn rumour(&mut self, is_web: bool) -> &'static str {
        match self.dice.chance(if is_web {
            STRANGER_IS_SEEN
        } else {
            SONG_IS_HEARD
        }) {
            true if is_web => {
                "{VICTIM} was gone one morning. Some had seen a lovely stranger at dusk."
            }
            true => "{VICTIM} was gone one morning. Some had heard singing from the shore.",
            false => "{VICTIM} was gone one morning, and left no word.",
        }
    }

    pub(super) fn forecast_lure(&self, actor: Actor) -> Forecast {
        let (bait, is_web) = self.bait(actor.id);
        let beats = |ours, theirs| percent(DRN.chance(ours, theirs, Tie::Ours));
        let resistance = format!("Against magic resistance {USUAL_RESISTANCE}");
        let mut chance = Sum::of(resistance, beats(ENCHANTMENT, USUAL_RESISTANCE)).times(
            format!("Against morale {USUAL_MORALE}"),
            beats(bait, USUAL_MORALE),
        );
        if is_web {
            chance = chance.times("Against strength 10", beats(WEB, 10));
        }
        let whom = if self.is_female(actor.id) {
            "a man"
        } else {
            "a woman"
        };
        Forecast {
            chance: Some(chance),
            text: format!(
                "Drowns one enemy commander here, chosen at random, if that is {whom}, and no god or \
                 prophet. One who can breathe water fights instead."
            ),
            figures: Vec::new(),
        }
    }
}
