//! Global enchantments: their five slots, the contests for them, and their monthly work.

use super::apply::apply_effects;
use super::domes::{lapse_domes, work_domes};
use super::influences::work_influences;
use super::rituals::CastingLog;
use crate::campaign::event::{CastingNote, EnchantmentEnd, MagicEvent, News, Proclamation};
use crate::campaign::explain::{Check, RollLabel};
use crate::campaign::rules::reports;
use crate::campaign::state::{Campaign, Enchantment, EnchantmentSource};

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

/// The globals that a new one might have to overcome: none if it has a free slot.
pub(super) fn rivals_of<'a>(campaign: &'a Campaign, ritual: &str) -> &'a [Enchantment] {
    let globals = &campaign.magic.globals;
    match globals.iter().position(|one| one.ritual == ritual) {
        Some(same) => &globals[same..=same],
        None if globals.len() < GLOBAL_SLOTS => &[],
        None => globals,
    }
}

/// Says whether it took hold, and adds how to the caster's report.
pub(super) fn raise_global(
    campaign: &mut Campaign,
    global: Enchantment,
    log: &mut CastingLog,
) -> bool {
    let rivals = rivals_of(campaign, &global.ritual).to_vec();
    if let Some(rival) = campaign.dice.pick(&rivals)
        && !challenge(campaign, &rival.ritual, strength_of(&global), log)
    {
        return false;
    }
    let event = Proclamation::GlobalCast {
        realm: global.realm,
        ritual: global.ritual.clone(),
    };
    reports::tell_everyone(campaign, &News::of(event));
    campaign.magic.globals.push(global);
    true
}

/// Pits a strength against a global, which ends if it is beaten.
pub(super) fn challenge(
    campaign: &mut Campaign,
    ritual: &str,
    strength: i32,
    log: &mut CastingLog,
) -> bool {
    let mut globals = campaign.magic.globals.iter();
    let Some((held, owner)) =
        (globals.find(|one| one.ritual == ritual)).map(|rival| (strength_of(rival), rival.realm))
    else {
        return true;
    };
    let [ours, theirs] = [strength, held].map(|side| (side, campaign.dice.open_die(DIE)));
    let won = ours.0 + ours.1 > theirs.0 + theirs.1;
    let what = RollLabel::AgainstGlobal {
        ritual: ritual.into(),
    };
    let check = Check::Contest {
        what,
        ours,
        theirs,
        won,
    };

    let event = MagicEvent::GlobalChallenged {
        ritual: ritual.into(),
        is_overcome: won,
    };
    reports::tell(campaign, owner, News::of(event).after([check.clone()]));
    log.notes.push(CastingNote::Challenged {
        ritual: ritual.into(),
        is_overcome: won,
    });
    log.checks.push(check);
    if won {
        end_global(campaign, ritual, EnchantmentEnd::Overcome);
    }
    won
}

pub(super) fn end_global(campaign: &mut Campaign, ritual: &str, how: EnchantmentEnd) {
    campaign.magic.globals.retain(|one| one.ritual != ritual);
    let ritual = ritual.into();
    let event = Proclamation::GlobalEnded { ritual, how };
    reports::tell_everyone(campaign, &News::of(event));
}

pub(super) fn lapse_globals(campaign: &mut Campaign) {
    let orphans = campaign
        .magic
        .globals
        .iter()
        .filter(|one| !one.is_upheld(campaign));
    for ritual in orphans.map(|one| one.ritual.clone()).collect::<Vec<_>>() {
        end_global(campaign, &ritual, EnchantmentEnd::CasterGone);
    }
}

fn strength_of(global: &Enchantment) -> i32 {
    global
        .source
        .as_ref()
        .map_or(0, |EnchantmentSource { strength, .. }| *strength)
}

pub fn work_globals(campaign: &mut Campaign) {
    end_lapsed_enchantments(campaign);
    let rules = campaign.rules.clone();
    for enchantment in campaign.magic.globals.clone() {
        let ritual = rules.data.rituals.get(&enchantment.ritual);
        let work =
            ritual.and_then(|ritual| ritual.global.as_ref().zip(enchantment.context(ritual)));
        if let Some((global, context)) = work.filter(|_| enchantment.is_upheld(campaign)) {
            apply_effects(campaign, &global.monthly, context, None);
        }
    }
    work_domes(campaign);
    work_influences(campaign);
}

/// Ends the enchantments that have lost their caster, and the domes that have lost their province.
pub fn end_lapsed_enchantments(campaign: &mut Campaign) {
    lapse_globals(campaign);
    let covered: Vec<_> = campaign.magic.domes.keys().copied().collect();
    for province in covered {
        lapse_domes(campaign, province);
    }
}
