//! The rule that each phase of a month runs, and the cursor that lets it stop for a fight.

use strum::VariantArray;

use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::{diplomacy, economy, lifecycle, magic, military, religion, world};
use crate::campaign::state::{Campaign, Phase, Stage};

/// Fights that it starts are all settled before the next phase.
pub fn run_phase(campaign: &mut Campaign, phase: Phase) {
    match phase {
        Phase::Envoys => diplomacy::receive_envoys(campaign),
        Phase::Gifts => economy::deliver_gifts(campaign),
        Phase::Research => economy::do_research(campaign),
        Phase::Empowerment => economy::empower(campaign),
        Phase::Recruitment => economy::recruit(campaign),
        Phase::Reanimation => economy::reanimate(campaign),
        Phase::Forging => economy::forge(campaign),
        Phase::Preaching => religion::preach(campaign),
        Phase::Heresy => religion::spread_heresy(campaign),
        Phase::ThroneClaims => religion::claim_thrones(campaign),
        Phase::Rituals => magic::cast_rituals(campaign),
        Phase::MagicRetreats => military::retreat(campaign),
        Phase::SiteSearches => economy::search_for_sites(campaign),
        Phase::Prophets => religion::name_prophets(campaign),
        Phase::Recall => religion::recall_gods(campaign),
        Phase::Awakening => religion::wake_gods(campaign),
        Phase::BloodHunts => economy::hunt_for_blood(campaign),
        Phase::Horrors => lifecycle::draw_horrors(campaign),
        Phase::Assassinations => military::carry_out_intrigues(campaign),
        Phase::Raids => military::raid(campaign),
        Phase::FriendlyMovement => military::move_among_friends(campaign),
        Phase::Movement => military::move_to_attack(campaign),
        Phase::FieldBattles => military::join_battle(campaign),
        Phase::Storming => military::storm_forts(campaign),
        Phase::Retreats => military::retreat(campaign),
        Phase::Arena => military::hold_arena(campaign),
        Phase::Globals => magic::work_globals(campaign),
        Phase::Events => world::roll_events(campaign),
        Phase::Discovery => military::discover_sneaks(campaign),
        Phase::LateRetreats => military::retreat(campaign),
        Phase::Sieges => military::besiege(campaign),
        Phase::Building => economy::build(campaign),
        Phase::Pillage => military::pillage(campaign),
        Phase::Income => economy::collect_income(campaign),
        Phase::Unrest => economy::settle_unrest(campaign),
        Phase::Starvation => economy::starve(campaign),
        Phase::Upkeep => economy::pay_upkeep(campaign),
        Phase::Dominion => religion::spread_dominion(campaign),
        Phase::Seasons => economy::pass_season(campaign),
        Phase::Ageing => lifecycle::age_and_heal(campaign),
        Phase::Planes => lifecycle::wander_planes(campaign),
        Phase::Heroes => lifecycle::welcome_heroes(campaign),
        Phase::Mercenaries => economy::hire_mercenaries(campaign),
        Phase::RepeatedRecruitment => economy::repeat_recruitment(campaign),
        Phase::Enchantments => magic::end_lapsed_enchantments(campaign),
        Phase::Victory => world::judge_realms(campaign),
        Phase::Treaties => diplomacy::end_treaties(campaign),
        Phase::Immortals => lifecycle::return_immortals(campaign),
        Phase::Insanity => world::roll_insanity(campaign),
        Phase::Rallying => military::rally(campaign),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// [`Campaign::next_fight`] must be settled before the month goes on.
    Fight,
    TurnEnded,
}

/// Resolves the month as far as its next fight, or to its end.
pub fn advance(campaign: &mut Campaign) -> Progress {
    if campaign.stage == Stage::Orders {
        campaign
            .realms
            .iter_mut()
            .for_each(|realm| realm.reports.clear());
        military::open_month(campaign);
    }
    while !fights::find_next_fight(campaign) {
        let next = match campaign.stage {
            Stage::Orders => 0,
            Stage::After(phase) => phase as usize + 1,
        };
        let Some(&phase) = Phase::VARIANTS.get(next) else {
            open_next_month(campaign);
            return Progress::TurnEnded;
        };
        run_phase(campaign, phase);
        campaign.stage = Stage::After(phase);
    }
    Progress::Fight
}

/// Resolves the rest of the month, with a tactical battle for every fight.
pub fn resolve(campaign: &mut Campaign) {
    while advance(campaign) == Progress::Fight {
        fights::settle(campaign, SettleMethod::Battle);
    }
}

fn open_next_month(campaign: &mut Campaign) {
    campaign.turn += 1;
    campaign.stage = Stage::Orders;
    world::record_standings(campaign);
    world::extend_chronicle(campaign);
    campaign
        .realms
        .iter_mut()
        .for_each(|realm| realm.is_ready = false);
}
