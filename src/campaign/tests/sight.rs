//! Fog of war.

use super::*;
use crate::battle::magic::{Path, Research};
use crate::battle::{Affliction, Step};
use crate::campaign::land::{Decree, Gift};
use crate::campaign::ruler::Mind;
use crate::campaign::war::Manoeuvre;
use crate::dice::Dice;
use crate::files::ron_line;

/// Red owns 0 to 4, and Blue has an army next door.
const HOME: ProvinceId = ProvinceId(4);
const FRONT: ProvinceId = ProvinceId(5);
const REAR: ProvinceId = ProvinceId(8);

fn facing_armies() -> (Campaign, CommanderId) {
    let mut game = plains(10, 1);
    game.raise_fort(ProvinceId(0), RED, 2);
    game.army(RED, 4, "Captain", &[("Spearman", 40)]);
    let emir = game.army(BLUE, 5, "Emir", &[("Dune Guard", 19)]);
    (game, emir)
}

fn seen_in(game: &Campaign, province: ProvinceId) -> usize {
    let view = game.seen_by(RED);
    let bodies = view.bodies_in(province);
    bodies.filter(|&(realm, _)| realm == BLUE).count()
}

/// Everything that Red is shown, and all that the computer would do with it.
fn what_red_knows(game: &Campaign) -> String {
    let view = game.seen_by(RED);
    let sights: Vec<_> = view.province_ids().map(|id| view.sight(id)).collect();
    let state = [
        ron_line(&(
            &view.realms,
            &view.provinces,
            &view.commanders,
            view.next_commander,
        )),
        ron_line(&(&view.dice, &view.land, &view.faith, &view.war, &view.magic)),
    ];
    let commands = Mind::Computer(Difficulty::Hard).commands(view);
    format!("{sights:?} {state:?} {commands:?}")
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
            game.tell(BLUE, Report::new(Topic::Event, "A comet."))
        }),
        ("graphs", |game, _| {
            let known = game[RED].annals.clone();
            game.write_annals();
            game[RED].annals = known;
        }),
        ("gifts", |game, _| {
            let gift = Command::Decree(Decree::Send(RED, Gift::Gold(5)));
            game.command(BLUE, &gift).unwrap();
        }),
        ("orders", |game, emir| {
            game.give(emir, Order::Manoeuvre(Manoeuvre::Move(vec![HOME])))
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
        ("far forts", |game, _| game.raise_fort(REAR, BLUE, 1)),
        ("far owners", |game, _| {
            game[REAR].owner = RealmId::INDEPENDENTS
        }),
        ("sneaks", |game, _| {
            let knife = game.army(BLUE, 4, "Veiled Knife", &[]);
            game[knife].is_hidden = true;
        }),
        ("unfound sites", |game, _| {
            let names = game.rules.lore.sites.keys().take(8).cloned();
            game[HOME].sites = names.map(|name| Site { name, found: false }).collect();
        }),
        ("others' fights", |game, _| game.war.fought += 1),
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
            game.raise_fort(FRONT, BLUE, 1)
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
    let view = game.seen_by(RED);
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
    let is_spy = |kind: &&String| game.rules[&kind.as_str().into()].talents.has(Knack::Spy);
    let kind = game.rules.roster.units.keys().find(is_spy).unwrap().clone();
    let spy = game.army(RED, 8, &kind, &[]);
    (game[spy].is_hidden, game[REAR].defence) = (true, 17);
    let view = game.seen_by(RED);
    assert_eq!((view.sight(REAR), view[REAR].defence), (Sight::Spied, 17));
}

#[test]
fn allies_share_their_sight_but_not_their_plans() {
    let (mut game, emir) = facing_armies();
    game[BLUE].team = game[RED].team;
    game.give(emir, Order::Manoeuvre(Manoeuvre::Move(vec![HOME])));
    let view = game.seen_by(RED);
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
