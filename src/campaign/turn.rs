//! The phases of a month, and the cursor that lets it stop for a fight.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Campaign, faith, land, magic, war};

macro_rules! month {
    ($($phase:ident => $rule:path,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[derive(IntoStaticStr, VariantArray)]
        pub enum Phase {
            $($phase,)+
        }

        impl Phase {
            /// Fights that it starts are all settled before the next phase.
            pub fn run(self, campaign: &mut Campaign) {
                match self {
                    $(Self::$phase => $rule(campaign),)+
                }
            }
        }
    };
}

month! {
    Gifts => land::deliver_gifts,
    Research => land::research,
    Empowerment => land::empower,
    Recruitment => land::recruit,
    Reanimation => land::reanimate,
    Forging => land::forge,
    Preaching => faith::preach,
    Heresy => faith::spread_heresy,
    ThroneClaims => faith::claim_thrones,
    Rituals => magic::cast_rituals,
    MagicRetreats => war::retreat,
    SiteSearches => land::search_for_sites,
    Prophets => faith::name_prophets,
    Recall => faith::recall_gods,
    Awakening => faith::wake_gods,
    BloodHunts => land::hunt_for_blood,
    Horrors => faith::draw_horrors,
    Assassinations => war::intrigue,
    Raids => war::raid,
    FriendlyMovement => war::move_among_friends,
    Movement => war::move_to_attack,
    FieldBattles => war::join_battle,
    Storming => war::storm_forts,
    Retreats => war::retreat,
    Arena => war::hold_arena,
    Globals => magic::work_globals,
    Events => faith::roll_events,
    Discovery => war::discover_sneaks,
    LateRetreats => war::retreat,
    Sieges => war::besiege,
    Building => land::build,
    Pillage => war::pillage,
    Income => land::collect_income,
    Unrest => land::settle_unrest,
    Starvation => land::starve,
    Upkeep => land::pay_upkeep,
    Dominion => faith::spread_dominion,
    Seasons => land::pass_season,
    Ageing => faith::age_and_heal,
    Planes => faith::wander_planes,
    Heroes => faith::welcome_heroes,
    Mercenaries => land::hire_mercenaries,
    RepeatedRecruitment => land::repeat_recruitment,
    Enchantments => magic::lapse,
    Victory => faith::judge_realms,
    Immortals => faith::return_immortals,
    Insanity => faith::lose_minds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Rulers are giving orders.
    Orders,
    /// This phase has run, and its fights may still be waiting.
    After(Phase),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// [`Campaign::next_fight`] must be settled before the month goes on.
    Fight,
    TurnEnded,
}

impl Campaign {
    /// Resolves the month as far as its next fight, or to its end.
    pub fn advance(&mut self) -> Progress {
        if self.stage == Stage::Orders {
            self.realms
                .iter_mut()
                .for_each(|realm| realm.reports.clear());
            war::open_month(self);
        }
        while !war::find_next_fight(self) {
            let next = match self.stage {
                Stage::Orders => 0,
                Stage::After(phase) => phase as usize + 1,
            };
            let Some(&phase) = Phase::VARIANTS.get(next) else {
                self.open_next_month();
                return Progress::TurnEnded;
            };
            phase.run(self);
            self.stage = Stage::After(phase);
        }
        Progress::Fight
    }

    /// Resolves the rest of the month, with a tactical battle for every fight.
    pub fn resolve(&mut self) {
        while self.advance() == Progress::Fight {
            self.settle(war::Method::Battle);
        }
    }

    fn open_next_month(&mut self) {
        self.turn += 1;
        self.stage = Stage::Orders;
        self.write_annals();
        self.realms
            .iter_mut()
            .for_each(|realm| realm.is_ready = false);
    }
}
