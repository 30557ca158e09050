//! Global enchantments: their five slots, the contests for them, and their monthly work.

use super::influences::work_influences;
use super::{Enchantment, Source, lapse};
use crate::battle::{Level, Side};
use crate::campaign::war::{Engagement, Fight};
use crate::campaign::*;

pub const GLOBAL_SLOTS: usize = 5;

/// The die that each side adds in a contest of enchantments. It is open.
const DIE: i32 = 20;

/// The chance in percent that a newcomer with this `lead` in strength wins its contest.
pub fn chance_to_overcome(lead: i32) -> i32 {
    // An open d20 is 19 for each top face and then 1 to 19. Five top faces are too rare to count.
    const ROUNDS: u32 = 5;
    let faces = i64::from(DIE);
    let results = (0..ROUNDS).flat_map(|tops| {
        let ways = faces.pow(ROUNDS - 1 - tops);
        (1..DIE).map(move |last| ((DIE - 1) * tops as i32 + last, ways))
    });
    let beaten = |ours: i32| {
        results
            .clone()
            .filter(move |&(theirs, _)| lead + ours > theirs)
    };
    let wins = results
        .clone()
        .flat_map(|(ours, ways)| beaten(ours).map(move |(_, theirs)| ways * theirs));
    let all = faces.pow(2 * ROUNDS);
    ((wins.sum::<i64>() * 100 + all / 2) / all) as i32
}

impl Campaign {
    /// The globals that a new one might have to overcome: none if it has a free slot.
    pub fn rivals_of(&self, ritual: &str) -> &[Enchantment] {
        let globals = &self.magic.globals;
        match globals.iter().position(|one| one.ritual == ritual) {
            Some(same) => &globals[same..=same],
            None if globals.len() < GLOBAL_SLOTS => &[],
            None => globals,
        }
    }

    /// Says whether it took hold, and adds how to the caster's report.
    pub(super) fn raise_global(&mut self, global: Enchantment, report: &mut Report) -> bool {
        let rivals = self.rivals_of(&global.ritual).to_vec();
        if let Some(rival) = self.dice.pick(&rivals)
            && !self.challenge(&rival.ritual, strength_of(&global), report)
        {
            return false;
        }
        let nation = &self[global.realm].nation;
        let about = &self.rules.lore.rituals[&global.ritual].about;
        let text = format!("{nation} has cast {}. {about}", global.ritual);
        self.tell_everyone(&Report::new(Topic::Proclamation, text));
        self.magic.globals.push(global);
        true
    }

    /// Pits a strength against a global, which ends if it is beaten.
    pub(super) fn challenge(&mut self, ritual: &str, strength: i32, report: &mut Report) -> bool {
        let mut globals = self.magic.globals.iter();
        let Some((held, owner)) = (globals.find(|one| one.ritual == ritual))
            .map(|rival| (strength_of(rival), rival.realm))
        else {
            return true;
        };
        let [ours, theirs] = [strength, held].map(|side| (side, self.dice.open_die(DIE)));
        let won = ours.0 + ours.1 > theirs.0 + theirs.1;
        let what = format!("Against {ritual}, on open d20s");
        let check = Check::Contest {
            what,
            ours,
            theirs,
            won,
        };
        let verdict = if won { "was overcome" } else { "held" };
        let text = format!("Your {ritual} was challenged, and {verdict}.");
        self.tell(
            owner,
            Report::new(Topic::Magic, text).after([check.clone()]),
        );
        report.text += &format!(" {ritual} {verdict}.");
        report.checks.push(check);
        if won {
            self.end_global(ritual, "has been overcome");
        }
        won
    }

    pub(super) fn end_global(&mut self, ritual: &str, how: &str) {
        self.magic.globals.retain(|one| one.ritual != ritual);
        self.tell_everyone(&Report::new(
            Topic::Proclamation,
            format!("{ritual} {how}."),
        ));
    }

    pub(super) fn lapse_globals(&mut self) {
        let orphans = self.magic.globals.iter().filter(|one| !one.is_upheld(self));
        for ritual in orphans.map(|one| one.ritual.clone()).collect::<Vec<_>>() {
            self.end_global(&ritual, "has ended with its caster");
        }
    }
}

fn strength_of(global: &Enchantment) -> i32 {
    global
        .source
        .as_ref()
        .map_or(0, |Source { strength, .. }| *strength)
}

pub fn work_globals(campaign: &mut Campaign) {
    lapse(campaign);
    let rules = campaign.rules.clone();
    for enchantment in campaign.magic.globals.clone() {
        let ritual = rules.lore.rituals.get(&enchantment.ritual);
        let work = ritual.and_then(|ritual| ritual.global.as_ref().zip(enchantment.scene(ritual)));
        if let Some((global, scene)) = work.filter(|_| enchantment.is_upheld(campaign)) {
            campaign.enact(&global.monthly, scene, &Report::new(Topic::Magic, ""));
        }
    }
    campaign.work_domes();
    work_influences(campaign);
}

/// Adds what domes and globals bring to a battle.
pub fn enchant_battle(campaign: &Campaign, fight: &Fight, level: &mut Level) {
    let (at, sides) = (fight.province, [fight.attacker, fight.defender]);
    for (enchantment, ritual) in campaign.domes(at) {
        if fight.engagement == Engagement::Storm
            && campaign.are_friends(enchantment.realm, fight.defender)
        {
            let spells = ritual.dome.iter().flat_map(|dome| &dome.guards_walls);
            level.defender.enchantments.extend(spells.cloned());
        }
    }
    level.haunting = campaign.globals().find_map(|(enchantment, ritual)| {
        let unit = ritual.global.as_ref()?.raises.clone()?;
        let friend = sides
            .iter()
            .position(|&realm| campaign.are_friends(realm, enchantment.realm));
        let side = friend.map_or(Side::Wild, |side| Side::ARMIES[side]);
        (campaign.candles_for(at, enchantment.realm) > 0).then_some((side, unit))
    });
}
