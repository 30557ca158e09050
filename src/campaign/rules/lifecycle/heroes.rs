//! The heroes who come to a nation's capital unasked.

use crate::campaign::content::{Hero, UnitName};
use crate::campaign::explain::{Check, Sum};
use crate::campaign::rules::units;
use crate::campaign::state::{
    Campaign, ProvinceId, Rank, Realm, RealmId, Report, Topic, Whereabouts,
};

/// The monthly chance in percent, before luck.
const HERO_CHANCE: i32 = 3;

/// The chance of each of a month's two rolls for a hero.
pub fn hero_chance(campaign: &Campaign, capital: ProvinceId) -> Sum {
    Sum::of("Base", HERO_CHANCE).plus("Luck in the capital", campaign.scales(capital).luck)
}

pub fn welcome_heroes(campaign: &mut Campaign) {
    for realm in campaign.worshippers() {
        let Some(capital) = campaign.held_capital(realm) else {
            continue;
        };
        let roll =
            |campaign: &mut Campaign, is_unique| roll_for_hero(campaign, realm, capital, is_unique);
        let Some((kind, name, check)) = roll(campaign, true).or_else(|| roll(campaign, false))
        else {
            continue;
        };
        let id = units::raise_commander(campaign, realm, &kind, Whereabouts::In(capital));
        campaign[id].rank = Rank::Hero;
        if let Some(name) = name {
            campaign[id].name = name;
            campaign[realm].cult.heroes.insert(kind.to_string());
        }
        let (name, about) = (&campaign[id].name, &campaign.rules[&kind].unit.about);
        let text = format!(
            "A hero has come to {}: {name}, {kind}. {about}",
            campaign[capital].name
        );
        campaign.tell(
            realm,
            Report::new(Topic::Event, text).at(capital).after([check]),
        );
    }
}

/// A hero whose time has not come spoils the roll.
fn roll_for_hero(
    campaign: &mut Campaign,
    realm: RealmId,
    capital: ProvinceId,
    is_unique: bool,
) -> Option<(UnitName, Option<String>, Check)> {
    let chance = hero_chance(campaign, capital).total;
    let check = Some(Check::chance(&mut campaign.dice, "A hero", chance)).filter(Check::passed)?;
    let Realm { nation, cult, .. } = &campaign[realm];
    let could_come = |(kind, hero): &(&String, &Hero)| {
        hero.nation == *nation && hero.name.is_some() == is_unique && !cult.heroes.contains(*kind)
    };
    let heroes: Vec<_> = campaign
        .rules
        .data
        .heroes
        .iter()
        .filter(could_come)
        .collect();
    let &(kind, hero) = campaign.dice.pick(&heroes)?;
    (hero.earliest <= campaign.turn).then(|| (kind.as_str().into(), hero.name.clone(), check))
}
