//! Global enchantments: their five slots, the contests for them, and their monthly work.

use super::apply::apply_effects;
use super::domes::{lapse_domes, work_domes};
use super::influences::work_influences;
use crate::campaign::explain::Check;
use crate::campaign::state::{Campaign, Enchantment, EnchantmentSource, Report, Topic};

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
    report: &mut Report,
) -> bool {
    let rivals = rivals_of(campaign, &global.ritual).to_vec();
    if let Some(rival) = campaign.dice.pick(&rivals)
        && !challenge(campaign, &rival.ritual, strength_of(&global), report)
    {
        return false;
    }
    let nation = &campaign[global.realm].nation;
    let about = &campaign.rules.data.rituals[&global.ritual].about;
    let text = format!("{nation} has cast {}. {about}", global.ritual);
    campaign.tell_everyone(&Report::new(Topic::Proclamation, text));
    campaign.magic.globals.push(global);
    true
}

/// Pits a strength against a global, which ends if it is beaten.
pub(super) fn challenge(
    campaign: &mut Campaign,
    ritual: &str,
    strength: i32,
    report: &mut Report,
) -> bool {
    let mut globals = campaign.magic.globals.iter();
    let Some((held, owner)) =
        (globals.find(|one| one.ritual == ritual)).map(|rival| (strength_of(rival), rival.realm))
    else {
        return true;
    };
    let [ours, theirs] = [strength, held].map(|side| (side, campaign.dice.open_die(DIE)));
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
    campaign.tell(
        owner,
        Report::new(Topic::Magic, text).after([check.clone()]),
    );
    report.text += &format!(" {ritual} {verdict}.");
    report.checks.push(check);
    if won {
        end_global(campaign, ritual, "has been overcome");
    }
    won
}

pub(super) fn end_global(campaign: &mut Campaign, ritual: &str, how: &str) {
    campaign.magic.globals.retain(|one| one.ritual != ritual);
    campaign.tell_everyone(&Report::new(
        Topic::Proclamation,
        format!("{ritual} {how}."),
    ));
}

pub(super) fn lapse_globals(campaign: &mut Campaign) {
    let orphans = campaign
        .magic
        .globals
        .iter()
        .filter(|one| !one.is_upheld(campaign));
    for ritual in orphans.map(|one| one.ritual.clone()).collect::<Vec<_>>() {
        end_global(campaign, &ritual, "has ended with its caster");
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
            apply_effects(
                campaign,
                &global.monthly,
                context,
                &Report::new(Topic::Magic, ""),
            );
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
