//! What commanders, items, nations and horror seeds bring about each month without any casting.

use super::apply::apply_effects_in_each;
use crate::campaign::content::Bearer;
use crate::campaign::state::{Campaign, Commander, EffectContext, ProvinceId, RealmId};

pub(super) fn work_influences(campaign: &mut Campaign) {
    let rules = campaign.rules.clone();
    for (name, influence) in &rules.data.influences {
        let mut contexts = contexts(campaign, &influence.of);
        for context in &mut contexts {
            context.title.clone_from(name);
        }
        apply_effects_in_each(campaign, &influence.monthly, contexts, None);
    }
}

fn contexts(campaign: &Campaign, bearer: &Bearer) -> Vec<EffectContext> {
    let of_commanders = |bears: &dyn Fn(&Commander) -> bool| {
        let bearers = campaign.commanders().filter(|(_, one)| bears(one));
        let contexts = bearers.filter_map(|(id, one)| {
            let context = EffectContext::new(one.realm, one.province()?);
            Some(EffectContext {
                caster: Some(id),
                ..context
            })
        });
        contexts.collect()
    };
    match bearer {
        Bearer::Unit(unit) => of_commanders(&|one| *one.body.kind == **unit),
        Bearer::Item(item) => of_commanders(&|one| one.items.contains(item)),
        Bearer::Seed => {
            let is_sown = |&at: &ProvinceId| {
                let mut bodies = campaign.bodies_in(at);
                bodies.any(|(_, body)| body.horror_seed > 0)
            };
            let sown = campaign.province_ids().filter(is_sown);
            sown.map(|at| EffectContext::new(RealmId::INDEPENDENTS, at))
                .collect()
        }
        Bearer::Nation(nation) => {
            let standing = campaign
                .players()
                .filter(|&realm| campaign[realm].fell.is_none());
            let realms = standing.filter(|&realm| campaign[realm].nation == *nation);
            realms
                .filter_map(|realm| Some(EffectContext::new(realm, campaign[realm].capital?)))
                .collect()
        }
    }
}
