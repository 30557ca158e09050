//! The globals that send hosts against the caster's enemies.

use Ground::*;

use super::*;
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::{magic, military, religion};
use crate::campaign::save::Save;
use crate::campaign::turn::{self, Progress};
use crate::files::{self, Document};

#[test]
fn the_waters_send_the_elemental_of_the_place() {
    let places: [(&[Ground], _, _, _); 8] = [
        (&[Sea], -3, "Tide Lord", "Undertow"),
        (&[Swamp], -2, "Captain", "Ice Shard"),
        (&[], -3, "Captain", "Ice Hulk"),
        (&[Swamp], 0, "Captain", "Breaker"),
        (&[Farm], 0, "Captain", "Breaker"),
        (&[], 0, "Captain", "Rill"),
        (&[FreshWater], 0, "Clay Soldier", "Rill"),
        (&[FreshWater], 0, "Captain", "Freshet"),
    ];
    for (grounds, heat, victim, elemental) in places {
        let (campaign, _) = enchanted("The Grudge of the Waters", |land, _| {
            land.lay(ABROAD, grounds);
            if grounds == [Farm] {
                land.lay(ProvinceId(4), &[Sea]);
            }
            land[ABROAD].scales.heat = heat;
            [HOME, ABROAD]
                .into_iter()
                .for_each(|at| land.convert(at, 10));
            [3, 5]
                .into_iter()
                .for_each(|at| _ = land.army(BLUE, at, victim, &[]));
        });
        let runs = many(&campaign, Phase::Globals, 200);
        assert_share(total(&runs, |run| run.hosts().len()), 200, 25.0);
        assert!(
            runs.iter()
                .flat_map(Campaign::hosts)
                .all(|host| host.leaders == [elemental.into()])
        );
    }
}

#[test]
fn the_tempter_has_five_charges_which_candles_may_spare() {
    let tempted = |candles, leader: &'static str, kind: &'static str| {
        let (campaign, _) = enchanted("The Tempter's Hour", |land, _| {
            land.convert(ABROAD, candles);
            land.army(BLUE, ABROAD.0, leader, &[(kind, 60)]);
        });
        let runs = many(&campaign, Phase::Globals, 300);
        assert!(
            runs.iter()
                .all(|run| run.number_of(kind) + run.hosts().len() == 60)
        );
        total(&runs, |run| run.hosts().len()) as f64 / 300.0
    };
    // Morale 9 loses to 14 in 81.61%, and with fear in 54.23%. Five charges at 80% make 6.25 tries.
    assert!((tempted(4, "Captain", "Crag Goat") - 6.25 * 0.8161).abs() < 0.35);
    assert!((tempted(4, "Chained Smith", "Crag Goat") - 6.25 * 0.5423).abs() < 0.35);
    assert!((tempted(10, "Captain", "Toad") - 10.0 * 0.9897).abs() < 0.7);
}

#[test]
fn forests_preach_until_they_believe_and_then_march() {
    let (campaign, _) = enchanted("The Green Gospel", |land, _| {
        [0, 4]
            .into_iter()
            .for_each(|at| land.lay(ProvinceId(at), &[Forest]));
        land.convert(ProvinceId(4), 4);
        land[ProvinceId(4)].scales.growth = 1;
        land.lay(ProvinceId(5), &[Waste]);
    });
    let runs = many(&campaign, Phase::Globals, 800);
    let preaches = 50.0 + 5.0 * f64::from(religion::dominion_strength(&campaign, RED).total);
    assert_often(&runs, preaches, |run| {
        run.candles_for(ProvinceId(0), RED) == 1
    });
    // Three tries at 40%, and the waste is half of its neighbours.
    assert_often(&runs, (100.0 - 21.6) / 2.0, |run| {
        run.next_fight()
            .is_some_and(|fight| fight.province == ABROAD)
    });
    assert_eq!(
        span(&runs, |run| (
            run.hosts().len(),
            run.candles_for(ProvinceId(4), RED)
        )),
        ((0, 4), (1, 4))
    );
    let sizes = runs
        .iter()
        .flat_map(Campaign::hosts)
        .map(|host| troops_of(host, "Briarling"));
    assert_eq!((sizes.clone().min(), sizes.max()), (Some(10), Some(20)));
}

#[test]
fn winter_bands_come_twice_a_month_to_cold_hostile_land() {
    let (campaign, _) = enchanted("The Long Winter", |land, _| {
        (0..5).for_each(|at| land[ProvinceId(at)].scales.heat = -1);
        land.lay(ProvinceId(4), &[Sea]);
    });
    let runs = many(&campaign, Phase::Globals, 1_500);
    let hosts: Vec<_> = runs.iter().flat_map(Campaign::hosts).collect();
    assert_share(hosts.len(), 3_000, 100.0 / 6.0);
    assert!(
        runs.iter()
            .flat_map(|run| &run.military.waiting)
            .all(|fight| fight.province == ABROAD)
    );
    for (leader, troops, least) in [
        ("Frost Giant", "Frost Giant", 0),
        ("Winter Shaman", "Rime Wolf", 2),
        ("Werewolf", "Wolf", 2),
        ("Pack Father", "Dire Hound", 2),
    ] {
        let bands = hosts.iter().filter(|host| host.leaders == [leader.into()]);
        assert_share(bands.clone().count(), hosts.len(), 25.0);
        assert!(bands.map(|host| troops_of(host, troops)).min().unwrap() >= least);
    }
    assert_often(&runs, 50.0, |run| (1..=4).contains(&run[HOME].unrest));
}

fn hunt(prepare: impl FnOnce(&mut Campaign)) -> Campaign {
    let (campaign, _) = enchanted("The Horn in the Woods", |land, _| {
        land.lay(ABROAD, &[Forest]);
        prepare(land);
    });
    campaign
}

#[test]
fn the_great_hunt_has_ten_tries_and_fewer_against_priests() {
    let is_hunted = |run: &Campaign| {
        run.hosts()
            .iter()
            .any(|host| troops_of(host, "Dread Hound") == 12)
    };
    // Each try finds the one forest of six, and keeps it half the time.
    for (holy, tries) in [(0, 9), (3, 3), (5, 0)] {
        let campaign = hunt(|land| {
            let prey = land.army(BLUE, ABROAD.0, "Captain", &[]);
            land[prey].paths[Path::Holy] = holy;
        });
        let runs = many(&campaign, Phase::Globals, 600);
        assert_often(
            &runs,
            100.0 * (1.0 - (11.0_f64 / 12.0).powi(tries)),
            is_hunted,
        );
        assert!(
            span(&runs, |run| run.hosts().len()).1 <= 1,
            "no lesser hunt wants one who is not sacred"
        );
    }
}

#[test]
fn up_to_five_lesser_hunts_fall_on_sacred_priests_in_the_open() {
    let packs = |is_hidden| {
        let campaign = hunt(|land| {
            (0..6).for_each(|at| land.lay(ProvinceId(at), &[Forest]));
            for at in 3..6 {
                let priest = land.army(BLUE, at, "Sun Priest", &[]);
                (land[priest].paths[Path::Holy], land[priest].is_hidden) = (5, is_hidden);
            }
        });
        many(&campaign, Phase::Globals, 200)
    };
    let runs = packs(false);
    assert_eq!(span(&runs, |run| run.hosts().len()), (4, 5));
    let hosts: Vec<_> = runs.iter().flat_map(Campaign::hosts).collect();
    for (leader, troops, least) in [
        ("Dread Hound", "Barrow Hound", 5),
        ("Moss Hound", "Moss Hound", 3),
        ("Dire Hound", "Wolf", 11),
    ] {
        let packs = hosts.iter().filter(|host| host.leaders == [leader.into()]);
        assert_share(packs.clone().count(), hosts.len(), 100.0 / 3.0);
        assert_eq!(packs.map(|host| troops_of(host, troops)).min(), Some(least));
    }
    assert_eq!(total(&packs(true), |run| run.hosts().len()), 0);
}

/// Ends the fights that wait as if their attackers had won, or lost.
fn decide(campaign: &mut Campaign, has_attacker_won: bool) {
    while let Some(fight) = campaign.military.waiting.pop_front() {
        if let Some(FollowUp::Effects(aftermath)) = fight.follow_up {
            magic::apply_fight_effects(campaign, *aftermath, has_attacker_won);
        }
    }
}

#[test]
fn the_hunt_ends_when_the_huntsman_is_beaten() {
    let campaign = hunt(|land| _ = land.army(BLUE, ABROAD.0, "Captain", &[]));
    for mut run in many(&campaign, Phase::Globals, 10) {
        let was_hunted = !run.hosts().is_empty();
        decide(&mut run, false);
        assert_eq!(run.is_in_force("The Horn in the Woods"), !was_hunted);
    }
}

/// Blue's 3 and 5 lie on either side of a sea, and so does red's 1.
fn fleet() -> Campaign {
    let (campaign, _) = enchanted("The Drowned Fleet", |land, _| {
        [0, 4]
            .into_iter()
            .for_each(|at| land.lay(ProvinceId(at), &[Sea]));
    });
    campaign
}

#[test]
fn the_fleet_frees_the_land_but_takes_no_fort() {
    let mut campaign = fleet();
    for at in [ABROAD, ProvinceId(5)] {
        campaign[at].fort = Some(Fort {
            owner: BLUE,
            ..Fort::default()
        });
        campaign[at].defence = 3;
    }
    for mut run in many(&campaign, Phase::Globals, 5) {
        let at = run.next_fight().unwrap().province;
        decide(&mut run, true);
        assert_eq!(
            (run[at].owner, run[at].holder()),
            (RealmId::INDEPENDENTS, BLUE)
        );
    }
}

#[test]
fn the_fleet_sacks_hostile_coasts() {
    let mut campaign = fleet();
    campaign[ProvinceId(5)].population = 200;
    let runs = many(&campaign, Phase::Globals, 300);
    // A poor coast is passed over for the first six tries, of which one in six finds the other.
    assert_often(&runs, 50.0 * (5.0_f64 / 6.0).powi(6), |run| {
        run.next_fight().unwrap().province != ABROAD
    });
    for mut run in runs {
        let (at, host) = (run.next_fight().unwrap().province, run.hosts()[0]);
        assert_eq!((host.leaders.len(), troops_of(host, "")), (7, 76));
        decide(&mut run, true);
        let (land, before) = (&run[at], campaign[at].population);
        let slain = before - land.population;
        assert!((20..=before / 2).contains(&slain));
        assert_eq!(
            (land.owner, land.corpses.unarmed, land.unrest),
            (RealmId::INDEPENDENTS, slain / 20, (slain / 5).min(50))
        );
        assert!(
            (slain / 10 - (slain / 100 - 1).max(0)..=slain / 10).contains(&(run[RED].gold - 1_000))
        );
    }
}

#[test]
fn plunder_raises_squadrons_and_the_fleet_ends_with_the_last() {
    let mut campaign = fleet();
    for (from, to) in [(3, 5), (5, 3)] {
        let border = Border {
            to: ProvinceId(to),
            crossing: Crossing::Open,
        };
        campaign[ProvinceId(from)].borders.push(border);
    }
    let mut most = 0;
    for _ in 0..30 {
        for at in [ABROAD, ProvinceId(5)] {
            campaign[at].population = 10_000;
        }
        let due = (1 + (campaign[RED].gold - 1_000) / 350).min(5) as usize;
        turn::run_phase(&mut campaign, Phase::Globals);
        most = campaign.hosts().len();
        assert_eq!(most, due);
        assert!(
            campaign.hosts()[1..]
                .iter()
                .all(|host| (host.leaders.len(), troops_of(host, "")) == (3, 30))
        );
        decide(&mut campaign, true);
    }
    assert_eq!(most, 5);
    turn::run_phase(&mut campaign, Phase::Globals);
    campaign.military.waiting.truncate(4);
    decide(&mut campaign, false);
    turn::run_phase(&mut campaign, Phase::Globals);
    assert!(matches!(campaign.hosts()[..], [last] if last.leaders.len() == 3));
    decide(&mut campaign, false);
    assert!(!campaign.is_in_force("The Drowned Fleet"));
}

#[test]
fn the_fleet_fights_a_real_battle_and_is_gone_by_morning() {
    let mut campaign = fleet();
    [3, 5]
        .into_iter()
        .for_each(|at| campaign[ProvinceId(at)].defence = 3);
    turn::resolve(&mut campaign);
    let freed = campaign
        .provinces
        .iter()
        .filter(|one| one.owner == RealmId::INDEPENDENTS);
    assert_eq!((freed.count(), campaign.number_of("Drowned")), (1, 0));
}

#[test]
fn the_flagship_brings_items_gems_and_orders() {
    use crate::battle::{CommanderOrder, Target};
    let mut campaign = fleet();
    [3, 5]
        .into_iter()
        .for_each(|at| campaign[ProvinceId(at)].defence = 3);
    assert_eq!(turn::advance(&mut campaign), Progress::Fight);
    let officers = military::fight_level(&campaign)
        .unwrap()
        .attacker
        .commanders;
    let told = |order, target| {
        let all = officers.iter();
        all.filter(|one| (one.order, one.target) == (Some(order), target))
            .count()
    };
    assert_eq!(told(CommanderOrder::Attack, Target::Closest), 2);
    assert_eq!(told(CommanderOrder::Attack, Target::Rearmost), 2);
    assert_eq!(told(CommanderOrder::CastSpells, Target::Closest), 3);
    let gems = Vec::from_iter(officers.iter().flat_map(|one| one.gems.iter()));
    assert_eq!(gems, [(Path::Fire, 2), (Path::Air, 1)]);
    assert_eq!(officers[0].items, ["Cinder Brand", "Mirror Shield"]);
}

#[test]
fn those_who_beat_the_flagship_may_find_its_officers_items() {
    let mut campaign = fleet();
    for at in [3, 5] {
        campaign.army(BLUE, at, "Captain", &[("Knight", 400)]);
    }
    let has_found = |mut run: Campaign| {
        assert!(fights::find_next_fight(&mut run));
        fights::settle(&mut run, SettleMethod::Battle);
        run.has_heard(BLUE, "from the fallen")
    };
    assert!(
        many(&campaign, Phase::Globals, 20)
            .into_iter()
            .any(has_found)
    );
}

#[test]
fn a_game_saved_while_the_fleet_waits_to_fight_goes_on_the_same() {
    let mut campaign = fleet();
    [3, 5]
        .into_iter()
        .for_each(|at| campaign[ProvinceId(at)].defence = 3);
    for realm in campaign.players() {
        let Realm { nation, ruler, .. } = &campaign[realm];
        campaign[realm].god = religion::suggested_god(&campaign.rules, nation, ruler, false, 1);
    }
    assert_eq!(turn::advance(&mut campaign), Progress::Fight);
    let text = |game: &Campaign| Save::of(game).to_ron().unwrap();
    let mut loaded = Save::open(&files::Source::new("fleet.ron", text(&campaign))).unwrap();
    turn::resolve(&mut campaign);
    turn::resolve(&mut loaded);
    assert!(loaded.has_heard(RED, "people died") && text(&loaded) == text(&campaign));
}
