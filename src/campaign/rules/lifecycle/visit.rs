//! Doing something to every body in a province, which may not survive it.

use std::collections::BTreeMap;
use std::mem::take;

use super::death::{self, Death};
use crate::battle::{Ability, Stat};
use crate::campaign::content::TalentKind;
use crate::campaign::event::{CauseOfDeath, News, RealmEvent};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, CommanderId, ProvinceId, RealmId, Soldier};

/// A soldier who has been lifted out of the campaign for a moment, so that both can be changed.
pub(super) struct VisitedUnit<'a> {
    pub realm: RealmId,
    /// `None` for a troop.
    pub commander: Option<CommanderId>,
    pub soldier: &'a mut Soldier,
}

pub(super) enum Survival {
    Lives,
    /// With the cause, as it ends "died of".
    Dies(CauseOfDeath),
}

impl VisitedUnit<'_> {
    /// The value of one of its talents, with its items.
    pub fn talent(&self, campaign: &Campaign, talent_kind: TalentKind) -> i32 {
        match self.commander {
            Some(id) if !campaign[id].items.is_empty() => campaign.talents(id).of(talent_kind),
            _ => campaign.rules[&self.soldier.kind].talents.of(talent_kind),
        }
    }

    pub fn items<'a>(
        &self,
        campaign: &'a Campaign,
    ) -> impl Iterator<Item = &'a crate::battle::magic::Item> + use<'a> {
        let names = self
            .commander
            .into_iter()
            .flat_map(|id| &campaign[id].items);
        names.filter_map(|name| campaign.rules.roster.items.get(name))
    }

    pub(super) fn max_hp(&self, campaign: &Campaign) -> i32 {
        match self.commander {
            Some(id) => units::commander_stat(campaign, id, Stat::Hp),
            None => units::stat(campaign, self.soldier, Stat::Hp),
        }
    }

    pub(super) fn regenerates(&self, campaign: &Campaign) -> bool {
        let mut borne = self.items(campaign).flat_map(|item| &item.traits);
        campaign.rules[&self.soldier.kind]
            .unit
            .has(Ability::Regeneration)
            || borne.any(|one| one.ability() == Ability::Regeneration)
    }
}

/// Has each body in a province meet its fate, and tells each realm of its dead.
pub(super) fn each_unit(
    campaign: &mut Campaign,
    at: ProvinceId,
    mut fate_of: impl FnMut(&mut Campaign, VisitedUnit) -> Survival,
) {
    let mut dead_troops = BTreeMap::<_, usize>::new();
    let mut dead_commanders = Vec::new();
    let mut survives = |campaign: &mut Campaign, realm, commander, soldier: &mut Soldier| {
        let body = VisitedUnit {
            realm,
            commander,
            soldier,
        };
        let Survival::Dies(cause) = fate_of(campaign, body) else {
            return true;
        };
        match commander {
            Some(id) => dead_commanders.push((id, cause)),
            None => *dead_troops.entry((realm, cause)).or_default() += 1,
        }
        false
    };

    for id in campaign[at].commanders().to_vec() {
        let (realm, mut body) = (campaign[id].realm, campaign[id].body.clone());
        survives(campaign, realm, Some(id), &mut body);
        campaign[id].body = body;
        let mut squads = take(&mut campaign[id].squads);
        for squad in &mut squads {
            squad
                .soldiers
                .retain_mut(|troop| survives(campaign, realm, None, troop));
        }
        squads.retain(|squad| !squad.soldiers.is_empty());
        campaign[id].squads = squads;
    }
    let mut garrisons = take(&mut campaign[at].garrisons);
    garrisons.retain(|&realm, troops| {
        troops.retain_mut(|troop| survives(campaign, realm, None, troop));
        !troops.is_empty()
    });
    campaign[at].garrisons = garrisons;

    for ((realm, cause), count) in dead_troops {
        let event = RealmEvent::TroopsDied {
            count,
            cause,
            province: at,
        };
        reports::tell(campaign, realm, News::of(event).at(at));
    }
    for (id, cause) in dead_commanders {
        let event = RealmEvent::CommanderDied {
            commander: id,
            cause,
            province: at,
        };
        reports::tell(campaign, campaign[id].realm, News::of(event).at(at));
        death::kill(campaign, id, Death::Wasted);
    }
}
