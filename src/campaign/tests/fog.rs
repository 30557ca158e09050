//! Fog of war.

use super::*;
use crate::battle::magic::{Path, Research};
use crate::battle::{Affliction, Step};
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::command::{self, Command};
use crate::campaign::event::{FaithEvent, News};
use crate::campaign::fog;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::Post;
use crate::campaign::rules::{reports, world};
use crate::dice::Dice;

/// Red owns 0 to 4, and Blue has an army next door.
const HOME: ProvinceId = ProvinceId(4);
const FRONT: ProvinceId = ProvinceId(5);
const REAR: ProvinceId = ProvinceId(8);

fn facing_armies() -> (Campaign, CommanderId) {
    let mut game = plains(10, 1);
    economy::raise_fort(&mut game, ProvinceId(0), RED, 2);
    game.army(RED, 4, "Captain", &[("Spearman", 40)]);
    let emir = game.army(BLUE, 5, "Emir", &[("Dune Guard", 19)]);
    (game, emir)
}

fn seen_in(game: &Campaign, province: ProvinceId) -> usize {
    let view = fog::seen_by(game, RED);
    let bodies = view.bodies_in(province);
    bodies.filter(|&(realm, _)| realm == BLUE).count()
}

/// Everything that Red is shown, and all that the computer would do with it.
fn what_red_knows(game: &Campaign) -> String {
    let commands = AiRuler::Computer(Difficulty::Hard).commands(fog::seen_by(game, RED));
    format!("{} {commands:?}", game.all_shown_to(RED))
}

type Change = (&'static str, fn(&mut Campaign, CommanderId));

#[test]
fn no_secret_changes_the_view_or_the_computers_orders() {
    let secrets: &[Change] = &[
        ("dice", |game, _| game.dice = Dice::new(77)),
        ("gold", |game, _| game[BLUE].gold += 1),
        ("gems", |game, _| game[BLUE].add_gems(Path::Fire, 9)),
        ("vault", |game, _| {
            game[BLUE].vault.push("Ember Heart".into())
        }),
        ("research", |game, _| {
            game[BLUE].research = Research::everywhere(3)
        }),
        ("god", |game, _| game[BLUE].god.dominion = 9),
        ("prophet", |game, emir| game[BLUE].cult.prophet = Some(emir)),
        ("reports", |game, _| {
            reports::tell(game, BLUE, News::of(FaithEvent::FewCandles { candles: 1 }))
        }),
        ("graphs", |game, _| {
            let known = game[RED].standings.clone();
            world::record_standings(game);
            game[RED].standings = known;
        }),
        ("gifts", |game, _| {
            let gift = Command::Realm(RealmCommand::Send(RED, Gift::Gold(5)));
            command::apply(game, BLUE, &gift).unwrap();
        }),
        ("orders", |game, emir| {
            game.give(emir, Order::Military(MilitaryOrder::Move(vec![HOME])))
        }),
        ("scripts", |game, emir| {
            game[emir]
                .script
                .steps
                .push(Step::Cast("Stiffening".into()))
        }),
        ("tactics", |game, emir| {
            game[emir].squads[0].tactics.at = Some((9, 9))
        }),
        ("items", |game, emir| {
            game[emir].items.push("Girdle of Toil".into())
        }),
        ("paths", |game, emir| game[emir].paths[Path::Fire] = 4),
        ("wounds", |game, emir| {
            game[emir].body.afflictions.push(Affliction::Cursed)
        }),
        ("defence", |game, _| game[FRONT].defence = 30),
        ("queues", |game, _| game[FRONT].recruitment.repeats = true),
        ("far armies", |game, _| {
            _ = game.army(BLUE, 8, "Emir", &[("Bondsman", 30)])
        }),
        ("far forts", |game, _| {
            economy::raise_fort(game, REAR, BLUE, 1)
        }),
        ("far owners", |game, _| {
            game[REAR].owner = RealmId::INDEPENDENTS
        }),
        ("sneaks", |game, _| {
            let knife = game.army(BLUE, 4, "Veiled Knife", &[]);
            game[knife].is_hidden = true;
        }),
        ("unfound sites", |game, _| {
            let names = game.rules.data.sites.keys().take(8).cloned();
            game[HOME].sites = names.map(|name| Site { name, found: false }).collect();
        }),
        ("others' fights", |game, _| game.military.fought += 1),
    ];
    let (game, emir) = facing_armies();
    let known = what_red_knows(&game);
    for (secret, change) in secrets {
        let mut changed = game.clone();
        change(&mut changed, emir);
        assert!(what_red_knows(&changed) == known, "{secret} can be seen");
    }
}

#[test]
fn what_is_in_plain_sight_changes_the_view() {
    let facts: &[Change] = &[
        ("own gold", |game, _| game[RED].gold += 1),
        ("a fort next door", |game, _| {
            economy::raise_fort(game, FRONT, BLUE, 1)
        }),
        ("an army next door", |game, _| {
            _ = game.army(BLUE, 5, "Emir", &[("Bondsman", 30)])
        }),
    ];
    let (game, emir) = facing_armies();
    for (fact, change) in facts {
        let mut changed = game.clone();
        change(&mut changed, emir);
        assert!(
            what_red_knows(&changed) != what_red_knows(&game),
            "{fact} cannot be seen"
        );
    }
}

#[test]
fn land_borders_scouts_and_candles_each_give_their_sight() {
    let (mut game, _) = facing_armies();
    let scout = game.army(RED, 6, "Huntmaster", &[]);
    game[scout].is_hidden = true;
    game[ProvinceId(7)].dominion = Some(Dominion {
        god: RED,
        candles: 1,
    });
    let view = fog::seen_by(&game, RED);
    let seen = |number| {
        let id = ProvinceId(number);
        (view.sight(id), view[id].owner, view[id].population)
    };
    assert_eq!(
        [4, 5, 6, 7, 8].map(seen),
        [
            (Sight::Own, RED, 10_000),
            (Sight::Bordering, BLUE, 0),
            (Sight::Scouted, BLUE, 10_000),
            (Sight::Dominion, BLUE, 0),
            (Sight::Unknown, RealmId::INDEPENDENTS, 0),
        ]
    );
}

#[test]
fn a_spy_sees_province_defence() {
    let (mut game, _) = facing_armies();
    let is_spy = |kind: &&String| {
        game.rules[&kind.as_str().into()]
            .talents
            .has(TalentKind::Spy)
    };
    let kind = game.rules.roster.units.keys().find(is_spy).unwrap().clone();
    let spy = game.army(RED, 8, &kind, &[]);
    (game[spy].is_hidden, game[REAR].defence) = (true, 17);
    let view = fog::seen_by(&game, RED);
    assert_eq!((view.sight(REAR), view[REAR].defence), (Sight::Spied, 17));
}

#[test]
fn allies_share_their_sight_but_not_their_plans() {
    let (mut game, emir) = facing_armies();
    game[BLUE].team = game[RED].team;
    game.give(emir, Order::Military(MilitaryOrder::Move(vec![HOME])));
    let view = fog::seen_by(&game, RED);
    assert_eq!(
        (view.sight(REAR), view[emir].troops().count()),
        (Sight::Own, 19)
    );
    assert_eq!((&view[emir].order, view[BLUE].gold), (&Order::Defend, 0));
}

#[test]
fn a_count_of_enemies_is_within_its_error_and_stays_the_same() {
    let mut errors = Vec::new();
    for troops in 99..140 {
        let mut game = plains(10, 1);
        game.raise_troops(BLUE, &"Bondsman".into(), troops, FRONT);
        let guess = seen_in(&game, FRONT);
        game.turn += 1;
        assert_eq!(seen_in(&game, FRONT), guess);
        errors.push((guess as i32 - troops as i32) * 100 / troops as i32);
    }
    assert!(errors.iter().all(|error| error.abs() <= 30));
    assert!(errors.iter().any(|&error| error > 15) && errors.iter().any(|&error| error < -15));
}

#[test]
fn nothing_that_an_earlier_seat_does_shows_to_a_later_one() {
    let (mut game, emir) = facing_armies();
    let spy = game.army(RED, FRONT.0, "Court Spy", &[]);
    let knife = game.army(BLUE, FRONT.0, "Captain", &[("Bondsman", 30)]);
    (game[spy].is_hidden, game[knife].is_hidden) = (true, true);
    game[FRONT].laboratory = true;
    game[BLUE].vault.push("Girdle of Toil".into());
    let out_of_hiding = ArmyCommand::Transfer {
        from: Post::Squad(knife, 0),
        to: Post::Garrison(FRONT),
        kind: "Bondsman".into(),
        count: 30,
    };
    let commands = [
        Command::Realm(RealmCommand::Defence(FRONT, 20)),
        Command::Army(out_of_hiding),
        Command::Army(ArmyCommand::TakeTroops(emir)),
        Command::Army(ArmyCommand::Equip(emir, "Girdle of Toil".into())),
        Command::Settle(FightPreference::Dice),
        Command::EndTurn,
    ];
    for team in [game[BLUE].team, game[RED].team] {
        let mut game = game.clone();
        game[BLUE].team = team;
        let known = game.all_shown_to(RED);
        for command in &commands {
            command::apply(&mut game, BLUE, command).unwrap();
            assert!(game.all_shown_to(RED) == known, "{command:?} can be seen");
        }
        game.military = ron::from_str(&ron::to_string(&game.military).unwrap()).unwrap();
        assert!(game.all_shown_to(RED) == known, "a reload shows it");
        assert_eq!(fog::seen_by(&game, BLUE)[FRONT].defence, 20);
        turn::run_phase(&mut game, Phase::Recruitment);
        assert_eq!(fog::seen_by(&game, RED)[FRONT].defence, 20);
    }
}

#[test]
fn whole_turns_of_the_computer_show_nothing_even_to_an_ally() {
    let mut game = super::start::started("borderlands", 2);
    for _ in 0..6 {
        let mut allied = game.clone();
        allied[BLUE].team = allied[RED].team;
        let known = [&game, &allied].map(|game| game.all_shown_to(BLUE));
        for (game, known) in [&mut game, &mut allied].into_iter().zip(known) {
            ai::play_realm(game, RED);
            assert!(game.all_shown_to(BLUE) == known, "in turn {}", game.turn);
        }
        ai::play_month(&mut game);
    }
}

#[test]
fn an_order_is_not_refused_for_a_reason_that_its_ruler_cannot_see() {
    let mut game = plains(10, 1);
    let spy = game.army(RED, 8, "Court Spy", &[]);
    game[spy].is_hidden = true;
    // Far from red's land, it takes a frost on both banks to cross the river.
    for (from, to) in [(8, 9), (9, 8)] {
        let borders = &mut game[ProvinceId(from)].borders;
        let border = borders.iter_mut().find(|border| border.to.0 == to).unwrap();
        border.crossing = Crossing::River;
    }
    game[REAR].scales.heat = -1;
    let sneak = Order::Military(MilitaryOrder::Sneak(vec![ProvinceId(9)]));
    let answers = [-1, 0].map(|heat| {
        let mut game = game.clone();
        game[ProvinceId(9)].scales.heat = heat;
        let mut view = fog::seen_by(&game, RED);
        command::apply_with_view(
            &mut game,
            &mut view,
            RED,
            &Command::Order(spy, sneak.clone()),
        )
    });
    assert_eq!(answers[0], answers[1]);
}
