//! Who meets whom, and where, and that any such meeting makes a sound level.

use super::*;
use crate::battle::{Field, Step, Trait, Venue};
use crate::campaign::fog;
use crate::campaign::rules::{fights, lifecycle, military, units};

fn host(leaders: &[&str], troops: &[(&str, usize)], afterwards: HostFate) -> Host {
    Host {
        name: "A host".into(),
        realm: RED,
        leaders: leaders.iter().map(|&kind| kind.into()).collect(),
        troops: troops
            .iter()
            .map(|&(kind, count)| (kind.into(), count))
            .collect(),
        afterwards,
    }
}

#[test]
fn a_third_realm_fights_whoever_won_before_it() {
    let mut campaign = land(4);
    let third = campaign.add_player(3);
    campaign[P[3]].owner = third;
    let red = campaign.army(RED, 1, "Colossus", &[]);
    let other = campaign.army(third, 3, "Chief", &[("Man", 20)]);
    campaign.army(BLUE, 2, "Stump", &[]);
    campaign.march_to(red, &[2]);
    campaign.march_to(other, &[2]);
    let mut orders = std::collections::BTreeSet::new();
    for mut copy in campaign.reseeded(8) {
        copy.make_war();
        let [first, second] = &copy.military.records[..] else {
            panic!()
        };
        assert_eq!(first.defenders.realms, [BLUE]);
        assert_eq!(second.defenders.realms, first.attackers.realms);
        assert_eq!(copy[P[2]].owner, RED);
        orders.insert(first.attackers.realms[0]);
        assert_eq!(fog::seen_by(&copy, BLUE).military.records.len(), 1);
    }
    assert_eq!(orders.len(), 2);
}

#[test]
fn allies_fight_together_and_the_stronger_takes_the_land() {
    let (mut campaign, _) = invasion("Chief", &[]);
    let ally = campaign.add_player(1);
    let colossus = campaign.army(ally, 1, "Colossus", &[]);
    campaign.army(BLUE, 2, "Stump", &[]);
    campaign.march_to(colossus, &[2]);
    campaign.make_war();
    assert_eq!(campaign.last_record().attackers.realms, [ally, RED]);
    assert_eq!((campaign.military.fought, campaign[P[2]].owner), (1, ally));
}

#[test]
fn a_host_that_stays_takes_the_province_and_one_that_vanishes_does_not() {
    for (afterwards, owner, left) in [(HostFate::Stay, RED, 3), (HostFate::Vanish, BLUE, 0)] {
        let mut campaign = land(4);
        let victim = campaign.army(BLUE, 2, "Stump", &[]);
        campaign.start_fight(Fight::attack(
            P[2],
            host(&[], &[("Colossus", 3)], afterwards),
        ));
        campaign.fight_all();
        campaign.play(&[Phase::MagicRetreats]);
        assert_eq!(
            (campaign[P[2]].owner, campaign.heads(RED, 2)),
            (owner, left)
        );
        assert_eq!(campaign.where_is(victim), None);
    }
}

#[test]
fn an_ambush_is_dropped_when_its_victim_is_already_dead() {
    let mut campaign = land(4);
    let victim = campaign.army(BLUE, 2, "Stump", &[("Man", 8)]);
    let ambush = Fight::ambush(
        campaign.actor(victim).unwrap(),
        host(&["Colossus"], &[], HostFate::Vanish),
    );
    campaign.start_fight(ambush.clone());
    campaign.start_fight(ambush);
    campaign.fight_all();
    assert_eq!((campaign.military.fought, campaign[P[2]].owner), (1, BLUE));
    assert_eq!((campaign.heads(BLUE, 2), campaign.heads(RED, 2)), (8, 0));
}

#[test]
fn the_void_is_small_and_halves_precision_but_for_the_sane() {
    for (kind, share) in [("Man", 2), ("Void Pilgrim", 1)] {
        let mut campaign = land(4);
        let victim = campaign.army(BLUE, 2, kind, &[]);
        let precision = units::commander_stat(&campaign, victim, Stat::Precision);
        lifecycle::banish(&mut campaign, victim, Plane::Void);
        campaign.start_fight(Fight::beyond(
            victim,
            Plane::Void,
            host(&["Colossus"], &[], HostFate::Vanish),
        ));
        assert!(fights::find_next_fight(&mut campaign));
        let level = sound_level(&campaign);
        let setup = military::battle_setup(&campaign, &level);
        assert_eq!(
            (level.venue, setup.deployment.field),
            (Venue::Void, Field::SMALL)
        );
        assert_eq!(
            (Field::SMALL.length, Field::SMALL.width, level.has_sky()),
            (40, 20, false)
        );
        let party = battle::Party {
            side: Side::Defender,
            commander: Some(0),
            squad: None,
        };
        assert_eq!(
            setup.card(party).unwrap().stat(Stat::Precision),
            precision / share
        );
        campaign.fight_all();
        assert!(
            campaign
                .commanders()
                .all(|(_, one)| one.whereabouts() == Whereabouts::Dead)
        );
    }
}

#[test]
fn life_after_death_does_not_raise_an_immortal() {
    for (extra, risen) in [(None, 1), (Some(Trait::Immortal), 0)] {
        let (mut campaign, _) = invasion("Colossus", &[]);
        campaign.army(BLUE, 2, "Stump", &[]);
        campaign.march_out();
        let mut level = sound_level(&campaign);
        level.attacker.commanders[0].order = Some(battle::CommanderOrder::Attack);
        let traits = &mut level.defender.commanders[0].edits.traits;
        traits.extend(extra.into_iter().chain([Trait::LifeAfterDeath]));
        assert_eq!(
            battle::fight(&military::battle_setup(&campaign, &level), 1)
                .defender
                .summoned,
            risen
        );
    }
}

#[test]
fn an_army_keeps_up_its_enchantments_with_no_mage() {
    let (mut campaign, _) = invasion("Chief", &[]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign.march_out();
    let mut level = sound_level(&campaign);
    level.defender.enchantments.push("Gathering Storm".into());
    let mut simulation =
        battle::Simulation::new(&military::battle_setup(&campaign, &level), 1, false);
    simulation.start_round();
    assert!(simulation.with(|fight| fight.sky.has(battle::Weather::Storm)));
}

#[test]
fn any_army_makes_a_sound_level() {
    let (mut campaign, id) = invasion("Man", &[("Man", 1)]);
    let crowd = campaign.army(BLUE, 2, "Man", &[("Colossus", 9500), ("Skeleton", 30)]);
    campaign[crowd].squads[0].tactics.formation = battle::Formation::Line;
    campaign[crowd].squads[1].tactics.at = Some((500, -3));
    campaign[crowd].script.steps = vec![Step::Cast("No Such Spell".into()); 9];
    campaign[crowd].items = vec!["Quarry Maul".into(); 30];
    campaign[crowd].gems[Path::Fire] = 200;
    campaign[id].body.afflictions = vec![Affliction::LostEye; 99];
    campaign.march_out();
    let level = sound_level(&campaign);
    let listed = level
        .defender
        .all_squads()
        .flat_map(|squad| squad.members());
    assert_eq!(listed.map(|(_, count)| count).sum::<u32>(), 9000);
}

#[test]
fn a_garrison_with_no_commander_routs_but_independents_find_one() {
    for (realm, leaders) in [(BLUE, 0), (RealmId::INDEPENDENTS, 1)] {
        let (mut campaign, _) = invasion("Chief", &[]);
        campaign[P[2]].owner = realm;
        campaign.raise_troops(realm, &"Man".into(), 20, P[2]);
        campaign.march_out();
        assert_eq!(sound_level(&campaign).defender.commanders.len(), leaders);
        campaign.fight_all();
        assert_eq!(campaign[P[2]].owner == RED, leaders == 0);
    }
}

#[test]
fn those_who_cannot_breathe_die_before_the_battle() {
    let (mut campaign, _) = invasion("Colossus", &[]);
    campaign[P[2]].ground.insert(Ground::Sea);
    campaign[P[2]].defence = 10;
    campaign.army(BLUE, 2, "Tide Lord", &[("Man", 4), ("Tide Guard", 2)]);
    campaign.army(BLUE, 2, "Chief", &[]);
    campaign.march_out();
    sound_level(&campaign);
    assert_eq!(fights::next_fight_sides(&campaign).unwrap()[1].started(), 3);
    assert!(campaign.was_told(BLUE, "5 of ours could not breathe"));
}
