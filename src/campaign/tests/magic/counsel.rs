//! The computer's rituals.

use super::*;
use crate::battle::magic::School;
use crate::campaign::command::{self, Command};
use crate::campaign::{ai, fog};

/// What the computer would have red's mages cast, with only these gems. The game must accept it.
fn advice(campaign: &mut Campaign, path: Path, gems: i32) -> Vec<Casting> {
    campaign[RED].gems = [(path, gems)].into();
    let mages = campaign
        .commanders()
        .filter(|(_, one)| one.realm == RED && !one.paths.is_empty());
    let mages: Vec<_> = mages.map(|(id, _)| id).collect();
    let commands = ai::ritual_orders(&fog::seen_by(campaign, RED), RED, &mages).into_iter();
    let castings = commands.map(|command| {
        command::apply(campaign, RED, &command).unwrap();
        match command {
            Command::Order(_, Order::Ritual(casting)) => casting,
            other => panic!("{other:?}"),
        }
    });
    castings.collect()
}

fn purpose(casting: &Casting) -> Purpose {
    RULES.data.rituals[&casting.ritual].purpose()
}

#[test]
fn it_summons_with_as_many_mages_as_it_has_gems_for() {
    let mut campaign = lands();
    campaign[RED].research = Research([(School::Construction, 1)].into());
    (0..4).for_each(|_| _ = campaign.adept(RED, HOME, "The Potter's Levy"));
    assert_eq!(
        advice(&mut campaign, Path::Earth, 13),
        vec![Casting::of("The Potter's Levy"); 2]
    );
}

#[test]
fn it_strikes_a_great_army_that_it_can_see() {
    let (mut campaign, _) = able("Rain of Cinders");
    campaign.army(BLUE, ABROAD.0, "Emir", &[("Sand Archer", 200)]);
    campaign.army(BLUE, 5, "Emir", &[("Sand Archer", 900)]);
    assert_eq!(
        advice(&mut campaign, Path::Fire, 30),
        [aimed("Rain of Cinders", ABROAD)]
    );
}

#[test]
fn it_casts_a_global_when_it_can_pay() {
    let (mut campaign, _) = able("The Wind Harvest");
    let castings = advice(&mut campaign, Path::Air, 50);
    assert_eq!(
        castings,
        [Casting {
            extra_gems: 5,
            ..Casting::of("The Wind Harvest")
        }]
    );
}

#[test]
fn it_dispels_a_hostile_global_and_not_its_own() {
    for (owner, at) in [(RED, HOME), (BLUE, ABROAD)] {
        let (mut campaign, _) = able("Unravelling");
        let caster = campaign.adept(owner, at, "The Hastening Years");
        campaign.cast_now(caster, Casting::of("The Hastening Years"));
        let castings = advice(&mut campaign, Path::Astral, 60);
        assert_eq!(
            castings.iter().any(|one| purpose(one) == Purpose::Dispel),
            owner == BLUE
        );
    }
}

#[test]
fn it_raises_a_dome_where_hostile_magic_has_struck() {
    for is_struck in [false, true] {
        let (mut campaign, _) = able("Vault of Stars");
        if is_struck {
            let foe = campaign.adept(BLUE, ABROAD, "Sowing Quarrels");
            campaign.cast_now(foe, aimed("Sowing Quarrels", HOME));
        }
        let castings = advice(&mut campaign, Path::Astral, 20);
        assert_eq!(
            castings.iter().any(|one| purpose(one) == Purpose::Dome),
            is_struck
        );
    }
}

#[test]
fn it_wants_the_schools_that_its_mages_can_use() {
    let mut campaign = plains(6, 1);
    assert_eq!(ai::wanted_schools(&fog::seen_by(&campaign, RED), RED), []);
    campaign.adept(RED, HOME, "Mingling of Flesh");
    assert_eq!(
        ai::wanted_schools(&fog::seen_by(&campaign, RED), RED),
        [School::Blood]
    );
}
