//! What commanders, items, nations and horror seeds bring about each month without any casting.

use super::{Bearer, Influence, Scene};
use crate::campaign::*;

impl Rules {
    pub fn influences_of(&self, bearer: Bearer) -> impl Iterator<Item = (&String, &Influence)> {
        (self.lore.influences.iter()).filter(move |(_, influence)| influence.of == bearer)
    }
}

pub(super) fn work_influences(campaign: &mut Campaign) {
    let rules = campaign.rules.clone();
    for (name, influence) in &rules.lore.influences {
        let mut scenes = scenes(campaign, &influence.of);
        for scene in &mut scenes {
            scene.title.clone_from(name);
        }
        campaign.enact_each(&influence.monthly, scenes, &Report::new(Topic::Magic, ""));
    }
}

fn scenes(campaign: &Campaign, bearer: &Bearer) -> Vec<Scene> {
    let of_commanders = |bears: &dyn Fn(&Commander) -> bool| {
        let bearers = campaign.commanders().filter(|(_, one)| bears(one));
        let scenes = bearers.filter_map(|(id, one)| {
            let scene = Scene::new(one.realm, one.province()?);
            Some(Scene {
                caster: Some(id),
                ..scene
            })
        });
        scenes.collect()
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
            sown.map(|at| Scene::new(RealmId::INDEPENDENTS, at))
                .collect()
        }
        Bearer::Nation(nation) => {
            let standing = campaign
                .players()
                .filter(|&realm| campaign[realm].fell.is_none());
            let realms = standing.filter(|&realm| campaign[realm].nation == *nation);
            realms
                .filter_map(|realm| Some(Scene::new(realm, campaign[realm].capital?)))
                .collect()
        }
    }
}
