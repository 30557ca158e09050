//! The heroes who come to a nation's capital unasked.

use crate::campaign::content::{Hero, UnitName};
use crate::campaign::event::{FortuneEvent, News};
use crate::campaign::explain::{Check, RollLabel, Sum, TermLabel};
use crate::campaign::rules::{reports, units};
use crate::campaign::state::{Campaign, ProvinceId, Rank, Realm, RealmId, Whereabouts};

/// The monthly chance in percent, before luck.
const HERO_CHANCE: i32 = 3;

/// The chance of each of a month's two rolls for a hero.
pub fn hero_chance(campaign: &Campaign, capital: ProvinceId) -> Sum {
    Sum::of(TermLabel::Base, HERO_CHANCE)
        .plus(TermLabel::LuckInTheCapital, campaign.scales(capital).luck)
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
        let event = FortuneEvent::HeroCame {
            province: capital,
            commander: id,
            kind,
        };
        reports::tell(campaign, realm, News::of(event).at(capital).after([check]));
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
    let check =
        Some(Check::chance(&mut campaign.dice, RollLabel::Hero, chance)).filter(Check::passed)?;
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
