//! Dice and duels take their measure from trial battles, and their forecast keeps every secret.

use std::num::NonZeroUsize;

use super::*;
use crate::battle::magic::Research;
use crate::campaign::rules::fights::{DiceTable, FightForecast, Trials};
use crate::chess::{self, Army, BUDGET};

type Troops<'a> = (&'a str, &'a [(&'a str, usize)]);

/// A waiting fight between two humans' commanders, each with its squads.
fn meeting((red, reds): Troops, (blue, blues): Troops) -> Campaign {
    let (mut campaign, _) = invasion(red, reds);
    campaign.army(BLUE, 2, blue, blues);
    campaign.march_out();
    campaign
}

fn men(red: usize, blue: usize) -> Campaign {
    meeting(("Chief", &[("Man", red)]), ("Chief", &[("Man", blue)]))
}

fn trials_of(campaign: &Campaign) -> (Arc<Setup>, Trials) {
    let setup = military::battle_setup(campaign, &sound_level(campaign));
    let trials = Trials::of(&setup, NonZeroUsize::MIN, &|| true);
    (setup, trials)
}

/// Each side's chess army.
fn pieces(campaign: &Campaign) -> [Army; 2] {
    let (setup, trials) = trials_of(campaign);
    fights::duel_armies(&setup, &trials)
}

/// How many of an army's pieces are of a family.
fn count(army: &Army, family: &str) -> usize {
    let names = army.units.values();
    (names.filter(|name| name.trim_end_matches('+') == family)).count()
}

#[test]
fn dice_win_and_kill_as_battles_do() {
    let undead = meeting(
        ("Captain", &[("Man-at-Arms", 6)]),
        ("Barrow King", &[("Skeleton", 6)]),
    );
    for campaign in [men(6, 6), men(7, 6), undead] {
        let (setup, trials) = trials_of(&campaign);
        let (table, mut dice) = (DiceTable::new(trials), Dice::new(1));
        let (mut wins, mut dead) = (0_i32, [0_i32; 2]);
        for seed in 0..100 {
            let (fought, rolled) = (battle::fight(&setup, seed), table.roll(&mut dice));
            wins += fought.winner as i32 - rolled.winner as i32;
            for side in Side::ARMIES {
                let lost = fought.of(side);
                dead[side as usize] += lost.dead as i32 - rolled.dead(side, lost.started) as i32;
            }
        }
        // Three samples of 100 are behind each gap: 20 points, and one unit, are over twice its spread.
        assert!(wins.abs() <= 20, "{wins}");
        assert!(dead.iter().all(|gap| gap.abs() <= 100), "{dead:?}");
    }
}

#[test]
fn size_follows_numbers_and_the_lines_add_up_to_the_dice_that_are_rolled() {
    let mut campaign = meeting(("Colossus", &[]), ("Chief", &[("Man", 7)]));
    fights::settle(&mut campaign, SettleMethod::Dice);
    let record = campaign.last_record();
    let FightDetails::Dice(rounds) = &record.account else {
        panic!()
    };
    let (few, many) = (&rounds[0].sides.attacker, &rounds[0].sides.defender);
    assert!(few.size < many.size && few.str > many.str);
    assert_eq!((many.size, many.str), (400, 20));
    for account in [few, many] {
        let dice: i32 = account.lines.iter().map(|line| line.dice).sum();
        assert_eq!(dice as usize, account.dice.len());
    }
    let basis = &few.lines.last().unwrap().label;
    assert!(basis.contains("won 40 of 40 trial battles"), "{basis}");
    assert!(rounds.last().unwrap().sides.defender.new_size <= 200);
    assert_eq!((record.winner, campaign[P[2]].owner), (Side::Attacker, RED));
}

#[test]
fn a_lone_chief_never_beats_an_army_by_dice() {
    let table = DiceTable::new(trials_of(&men(0, 12)).1);
    let mut dice = Dice::new(1);
    assert!((0..300).all(|_| table.roll(&mut dice).winner == Side::Defender));
}

#[test]
fn a_duels_pieces_are_like_the_troops_and_in_their_proportions() {
    let campaign = meeting(
        ("Captain", &[("Spearman", 9), ("Crossbowman", 3)]),
        ("Necromancer", &[("Skeleton", 3)]),
    );
    let [white, black] = pieces(&campaign);
    assert_eq!([count(&white, "Spearman"), count(&white, "Archer")], [6, 2]);
    assert_eq!(count(&white, "Legionary") + count(&white, "Ranger"), 7);
    assert_eq!(count(&black, "Necromancer"), 1);
    let known = ["King", "Necromancer", "HauntedArmor", "Skeleton"];
    let counted: usize = known.iter().map(|family| count(&black, family)).sum();
    assert_eq!(counted, black.units.len());
}

#[test]
fn a_duels_points_follow_the_trials() {
    let costs = |red, blue| pieces(&men(red, blue)).map(|army| army.cost(&Catalogue::built_in()));
    let [even, ahead, alone] = [costs(6, 6), costs(12, 8), costs(12, 0)];
    assert!(
        even.iter().all(|cost| (88..=BUDGET).contains(cost)),
        "{even:?}"
    );
    assert!(ahead[0] > 95 && (40..=80).contains(&ahead[1]), "{ahead:?}");
    assert!((1..=25).contains(&alone[1]), "{alone:?}");
}

#[test]
fn a_forecast_is_the_same_whatever_the_enemy_plans_and_only_a_computer_duel_pays_for_it() {
    let plain = men(5, 5);
    let mut changed = plain.clone();
    let chief = changed.commanders_of(BLUE, P[2]).next().unwrap();
    changed[BLUE].research = Research::everywhere(4);
    changed[chief].squads[0].tactics.order = Some(battle::Order::Retreat);
    let shown = |campaign: &Campaign| {
        let forecast = FightForecast::of(campaign, &|| true).unwrap();
        (forecast.battle, forecast.dice, forecast.duel)
    };
    let forecast = shown(&changed);
    assert_eq!(forecast, shown(&plain));

    let between_humans = fights::duel_level(&changed, &|| true).unwrap();
    assert_eq!(between_humans, forecast.2);

    changed[BLUE].ruler = Ruler::Computer(Difficulty::Normal);
    let forecast = FightForecast::of(&changed, &|| true).unwrap();
    let duel = fights::duel_level(&changed, &|| true).unwrap();
    assert!(duel.bonus.white > 20 && duel.bonus.black == 0);
    let bonus = Default::default();
    assert_eq!(chess::Level { bonus, ..duel }, forecast.duel);
}
