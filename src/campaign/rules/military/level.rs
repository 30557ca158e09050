//! Two forces as a battle level, which is always one that can be fought.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::army_builder::{ArmyBuilder, FighterPlaces};
use super::forces::{self, Force};
use super::scenery;
use crate::battle::magic::Path;
use crate::battle::{Level, Setup, Side, Terrain, Venue, Weather};
use crate::campaign::content::{Ground, Plane};
use crate::campaign::rules::religion;
use crate::campaign::state::{Campaign, Engagement, Fight, Province, ProvinceId, RealmId};
use crate::campaign::text;
use crate::dice::Dice;

/// The percent chance that one side of an ambush has any of its blood slaves at hand.
const SLAVES_AT_HAND: i32 = 20;

/// Makes a level of this campaign ready to fight, to watch or to reckon the odds of.
pub fn battle_setup(campaign: &Campaign, level: &Level) -> Arc<Setup> {
    Arc::new(Setup::draft(level, &campaign.rules.roster).0)
}

/// The next fight as a battle.
#[cfg(test)]
pub fn fight_level(campaign: &Campaign) -> Option<Level> {
    let fight = campaign.next_fight()?;
    Some(battle_level(campaign, fight, &forces::both_sides(campaign, fight)?).0)
}

/// A realm's commanders in a province, in order of id, as attackers with nobody against them.
pub fn army_preview(campaign: &Campaign, realm: RealmId, province: ProvinceId) -> Level {
    let side = |commanders| Force::of(campaign, realm, province, commanders);
    let own = campaign.commanders_of(realm, province).collect();
    let forces = [side(own), side(Vec::new())];
    let mut level = battle_level(campaign, &Fight::invasion(province, realm), &forces).0;
    level.defender = Default::default();
    level
}

/// With the roll of each side, which says where in the level each of its bodies is.
pub fn battle_level(
    campaign: &Campaign,
    fight: &Fight,
    forces: &[Force; 2],
) -> (Level, [FighterPlaces; 2]) {
    let mut level = surroundings(campaign, fight);
    level.name = format!(
        "{} {}",
        fight.engagement.title(),
        text::fight_place(campaign, fight)
    );
    let rolls = Side::ARMIES.map(|side| {
        let force = &forces[side as usize];
        let (mut army, roll) = ArmyBuilder::of(campaign, force, side, &level);
        army.nation = Some(campaign[force.realm].nation.clone())
            .filter(|nation| campaign.rules.roster.nations.contains_key(nation));
        army.research.clone_from(&campaign[force.realm].research);
        army.bless = religion::bless_of(campaign, force.realm);
        if level.venue == Venue::Province {
            army.home = campaign[force.realm].capital == Some(fight.province);
            army.candles = campaign
                .candles_for(fight.province, force.realm)
                .clamp(0, 10);
        }
        if !force.levies.is_empty() {
            army.province_defence = campaign[fight.province].defence.min(100);
            level.nations = local_nations(campaign, fight.province);
        }
        *level.army_mut(side) = army;
        roll
    });
    if level.defender.candles > 0 {
        level.attacker.candles = 0;
    }
    if level.assassination {
        leave_slaves_behind(&mut level, fight.seed.unwrap_or(0));
    }
    enchant_battle(campaign, fight, &mut level);
    (level, rolls)
}

/// The owner's nation as a level's own content, where its militia is not the usual one.
fn local_nations(
    campaign: &Campaign,
    province: ProvinceId,
) -> BTreeMap<String, crate::battle::Nation> {
    let name = &campaign[campaign[province].owner].nation;
    match forces::defending_nation(campaign, province) {
        Some(Cow::Owned(nation)) => [(name.clone(), nation)].into(),
        _ => BTreeMap::new(),
    }
}

/// A level with no armies yet.
pub fn surroundings(campaign: &Campaign, fight: &Fight) -> Level {
    let province = fight.province;
    let corpses = campaign[province].corpses;
    let here = || Level {
        terrain: terrain(&campaign[province]),
        season: campaign.season(),
        scenery: scenery::of_province(province, &campaign[province]),
        scales: campaign.scales(province),
        corpses: Some(corpses.armed.saturating_add(corpses.unarmed).max(0) as u32),
        weather: campaign.is_stormy(province).then_some(Weather::Storm),
        ..Level::default()
    };
    match fight.engagement {
        Engagement::Field | Engagement::Skirmish => here(),
        Engagement::Storm => Level {
            fort: true,
            ..here()
        },
        Engagement::Arena(_) => Level {
            venue: Venue::Arena,
            terrain: Terrain::Waste,
            ..Level::default()
        },
        Engagement::Ambush(ambush) => {
            let mut level = ambush.plane.map_or_else(here, other_plane);
            if ambush.is_under_water && !level.terrain.is_under_water() {
                (level.terrain, level.weather) = (Terrain::Sea, None);
                level.scenery.clear();
            }
            level.light = ambush.light;
            level.assassination = true;
            level
        }
    }
}

fn terrain(province: &Province) -> Terrain {
    let by_rank = [
        (Ground::Deep, Terrain::DeepSea),
        (Ground::Sea, Terrain::Sea),
        (Ground::Cave, Terrain::Cave),
        (Ground::Forest, Terrain::Forest),
        (Ground::Swamp, Terrain::Swamp),
        (Ground::Waste, Terrain::Waste),
        (Ground::Mountain, Terrain::Mountain),
        (Ground::Highland, Terrain::Mountain),
        (Ground::Farm, Terrain::Farm),
    ];
    let mut grounds = by_rank.into_iter();
    let found = grounds.find(|&(ground, _)| province.ground.has(ground));
    found.map_or(Terrain::Plain, |(_, terrain)| terrain)
}

fn other_plane(plane: Plane) -> Level {
    Level {
        venue: if plane == Plane::Void {
            Venue::Void
        } else {
            Venue::OtherPlane
        },
        terrain: Terrain::Waste,
        ..Level::default()
    }
}

/// Each side of an ambush has an open d4 of its slaves with it one time in five, and otherwise none.
fn leave_slaves_behind(level: &mut Level, seed: u64) {
    // The battle's own dice start from the seed itself.
    let mut dice = Dice::new(!seed);
    for side in Side::ARMIES {
        let mut at_hand = if dice.chance(SLAVES_AT_HAND) {
            dice.open_die(4)
        } else {
            0
        };
        for commander in &mut level.army_mut(side).commanders {
            let slaves = &mut commander.gems[Path::Blood];
            *slaves = at_hand.min((*slaves).into()) as u8;
            at_hand -= i32::from(*slaves);
        }
    }
}

/// Adds what domes and globals bring to a battle.
fn enchant_battle(campaign: &Campaign, fight: &Fight, level: &mut Level) {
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
