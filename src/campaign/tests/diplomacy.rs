//! Truces and pacts, and leaving the war.

use super::believers::{believers, light};
use super::*;
use crate::campaign::ai::AiRuler;
use crate::campaign::refusal::{DiplomacyRefusal, MarchRefusal, Refusal};
use crate::campaign::rules::diplomacy::DiplomacyCommand;
use crate::campaign::rules::{military, religion};
use crate::campaign::{fog, hot_seat};

const GREEN: RealmId = RealmId(3);

/// Red owns plains 0 to 2, blue 3 to 5 and green 6 and 7.
fn three_realms() -> Campaign {
    let mut game = plains(8, 1);
    game.realms.push(Realm {
        nation: "Nerith".into(),
        team: Team(3),
        ..game[BLUE].clone()
    });
    game[BLUE].capital = Some(ProvinceId(4));
    for (at, owner) in [(3, BLUE), (6, GREEN), (7, GREEN)] {
        game[ProvinceId(at)].owner = owner;
    }
    game
}

fn try_send(
    game: &mut Campaign,
    from: RealmId,
    to: RealmId,
    errand: Errand,
) -> Result<(), Refusal> {
    command::apply(
        game,
        from,
        &Command::Diplomacy(DiplomacyCommand::Send(to, errand)),
    )
}

fn send(game: &mut Campaign, from: RealmId, to: RealmId, errand: Errand) {
    try_send(game, from, to, errand).unwrap();
}

/// Red and blue sign in the first month.
fn at_peace(kind: TreatyKind) -> Campaign {
    let mut game = three_realms();
    send(&mut game, RED, BLUE, Errand::Offer(kind));
    send(&mut game, BLUE, RED, Errand::Offer(kind));
    turn::resolve(&mut game);
    game
}

fn march_to(at: u16) -> Order {
    Order::Military(MilitaryOrder::Move(vec![ProvinceId(at)]))
}

fn has_heard(game: &Campaign, realm: RealmId, words: &str) -> bool {
    game[realm].reports.iter().any(|it| it.text.contains(words))
}

fn last_turn_bound(mut game: Campaign) -> u32 {
    while game.is_bound(RED, BLUE) && game.turn < 20 {
        turn::resolve(&mut game);
    }
    game.turn - 1
}

#[test]
fn an_offer_is_answered_next_month_or_lapses() {
    let mut game = three_realms();
    send(&mut game, RED, BLUE, Errand::Offer(TreatyKind::Truce));
    let early = try_send(&mut game, BLUE, RED, Errand::Accept);
    assert_eq!(early, Err(DiplomacyRefusal::NoOffer.into()));
    turn::resolve(&mut game);
    assert!(has_heard(&game, BLUE, "Aldmark offers Sarkesh a truce"));

    let mut spurned = game.clone();
    turn::resolve(&mut spurned);
    assert!(has_heard(&spurned, RED, "did not accept"));
    assert_eq!(spurned.diplomacy, DiplomacyState::default());

    // It binds from the month of its acceptance, so red's attack is dropped.
    let captain = game.army(RED, 2, "Captain", &[("Pikeman", 10)]);
    game.give(captain, march_to(3));
    send(&mut game, BLUE, RED, Errand::Accept);
    turn::resolve(&mut game);
    assert_eq!(game[ProvinceId(3)].owner, BLUE);
    assert!(has_heard(
        &game,
        RED,
        "A treaty with that province's ruler forbids it"
    ));
}

#[test]
fn a_truce_lasts_six_months_and_a_pact_until_three_after_its_notice() {
    assert_eq!(last_turn_bound(at_peace(TreatyKind::Truce)), 6);
    let mut game = at_peace(TreatyKind::Pact);
    assert_eq!(last_turn_bound(game.clone()), 19);
    send(&mut game, BLUE, RED, Errand::GiveNotice);
    assert_eq!(last_turn_bound(game), 2 + 3);
}

#[test]
fn a_treaty_bars_marches_and_plots_but_lets_sneaks_pass() {
    let mut game = at_peace(TreatyKind::Truce);
    let captain = game.army(RED, 1, "Captain", &[]);
    let spy = game.army(RED, 3, "Court Spy", &[]);
    game[spy].is_hidden = true;
    game[ProvinceId(3)].defence = 100;
    let attack = Order::Military(MilitaryOrder::Attack);
    for order in [attack, Order::Intrigue(Intrigue::CauseUnrest), march_to(4)] {
        let refused = command::apply(&mut game, RED, &Command::Order(spy, order));
        assert_eq!(refused, Err(MarchRefusal::Treaty.into()));
    }
    let reach = military::reach(&game, game.actor(captain).unwrap(), false);
    assert_eq!(reach, [0, 2].map(ProvinceId));

    let route = [2, 3].map(ProvinceId).into();
    game.give(captain, Order::Military(MilitaryOrder::Move(route)));
    (0..3).for_each(|_| turn::resolve(&mut game));
    assert_eq!(game[captain].province(), Some(ProvinceId(2)));
    assert!(game[spy].is_hidden);
    assert_eq!(game.military.fought, 0);
}

#[test]
fn of_two_partners_bound_for_one_province_the_weaker_halts() {
    let mut game = at_peace(TreatyKind::Truce);
    game[ProvinceId(3)].owner = RealmId::INDEPENDENTS;
    let weak = game.army(RED, 2, "Captain", &[("Pikeman", 5)]);
    let strong = game.army(BLUE, 4, "Captain", &[("Pikeman", 20)]);
    game.give(weak, march_to(3));
    game.give(strong, march_to(3));
    turn::resolve(&mut game);
    assert_eq!(game[ProvinceId(3)].owner, BLUE);
    assert_eq!(
        (game[weak].province(), game.military.fought),
        (Some(ProvinceId(2)), 0)
    );
}

#[test]
fn a_breach_allows_an_attack_at_once_and_costs_unrest_and_a_year_of_disgrace() {
    for (kind, unrest) in [(TreatyKind::Truce, 10), (TreatyKind::Pact, 20)] {
        let mut game = at_peace(kind);
        let before = game.all_shown_to(BLUE);
        send(&mut game, RED, BLUE, Errand::Break);
        assert!(before == game.all_shown_to(BLUE) && game.is_bound(BLUE, RED));

        let mut arrived = game.clone();
        turn::run_phase(&mut arrived, Phase::Envoys);
        let added = |at| arrived[ProvinceId(at)].unrest - game[ProvinceId(at)].unrest;
        assert_eq!([0, 2, 3].map(added), [unrest, unrest, 0]);

        let captain = game.army(RED, 2, "Captain", &[("Pikeman", 10)]);
        game.give(captain, march_to(3));
        turn::resolve(&mut game);
        assert_eq!(game[ProvinceId(3)].owner, RED);
        assert!(has_heard(&game, GREEN, "Aldmark has broken its"));
        assert_eq!(game.disgraced_until(RED), Some(2 + 12));
    }
}

#[test]
fn others_hear_of_a_pact_but_not_of_a_truce() {
    let mut unsigned = three_realms();
    turn::resolve(&mut unsigned);
    let truce = at_peace(TreatyKind::Truce);
    assert!(truce.all_shown_to(GREEN) == unsigned.all_shown_to(GREEN));
    assert_eq!(fog::seen_by(&truce, RED)[ProvinceId(5)].owner, BLUE);
    assert!(has_heard(
        &at_peace(TreatyKind::Pact),
        GREEN,
        "A pact between"
    ));
}

#[test]
fn no_treaty_is_made_during_a_siege_or_by_an_ally_who_does_not_speak_for_the_team() {
    let (mut game, offer) = (three_realms(), Errand::Offer(TreatyKind::Truce));
    game[ProvinceId(2)].fort = Some(Fort {
        owner: BLUE,
        ..Fort::default()
    });
    assert_eq!(
        try_send(&mut game, RED, BLUE, offer),
        Err(DiplomacyRefusal::Siege.into())
    );
    let nobody = try_send(&mut game, RED, RealmId(9), offer);
    assert_eq!(nobody, Err(DiplomacyRefusal::NoSuchRival.into()));

    let mut game = at_peace(TreatyKind::Pact);
    game[GREEN].team = game[RED].team;
    assert!(game.is_barred(GREEN, ProvinceId(5)));
    let refusal = DiplomacyRefusal::NotSpeaker("Aldmark".into());
    assert_eq!(
        try_send(&mut game, GREEN, BLUE, Errand::Break),
        Err(refusal.into())
    );
}

#[test]
fn a_realm_that_concedes_falls_as_the_month_ends() {
    let mut game = believers(4, |_| {});
    light(&mut game, 0, RED, 5);
    light(&mut game, 3, BLUE, 5);
    let concede = Command::Diplomacy(DiplomacyCommand::Leave(Departure::Concession));
    command::apply(&mut game, RED, &concede).unwrap();
    assert_eq!(hot_seat::next_human(&game), Some(BLUE));

    let mut both = game.clone();
    command::apply(&mut both, BLUE, &concede).unwrap();
    for mut game in [game, both] {
        turn::resolve(&mut game);
        assert_eq!(
            (game[RED].fell, game.religion.winner),
            (Some(1), Some(BLUE))
        );
        assert!(has_heard(&game, BLUE, "its ruler conceded"));
    }
}

#[test]
fn a_realm_that_is_handed_over_is_played_by_the_computer_with_no_bounty() {
    let mut game = three_realms();
    let hand_over = Command::Diplomacy(DiplomacyCommand::Leave(Departure::HandOver));
    command::apply(&mut game, RED, &hand_over).unwrap();
    assert_eq!(
        (game[RED].ruler.difficulty_bonus(), game[RED].is_ready),
        (0, false)
    );
    assert_eq!(hot_seat::next_human(&game), Some(BLUE));
    turn::resolve(&mut game);
    assert!(has_heard(&game, BLUE, "the computer rules it now"));
}

/// What the computer, ruling blue, sends to red. Its purse changes its whims.
fn blues_errands(game: &Campaign) -> Vec<Option<Errand>> {
    let errand = |gold| {
        let mut game = game.clone();
        game[BLUE].gold = gold;
        let commands = AiRuler::Computer(Difficulty::Normal).commands(fog::seen_by(&game, BLUE));
        commands.into_iter().find_map(|command| match command {
            Command::Diplomacy(DiplomacyCommand::Send(RED, errand)) => Some(errand),
            _ => None,
        })
    };
    (0..60).map(errand).collect()
}

fn with_leanings(game: &mut Campaign, friendliness: i32, honour: i32) {
    let character = Character {
        friendliness,
        honour,
        ..Character::default()
    };
    let characters = &mut Arc::make_mut(&mut game.rules).data.characters;
    characters.insert("Tested".into(), character);
    game[BLUE].character = Some("Tested".into());
}

#[test]
fn the_computer_seeks_peace_on_one_of_two_fronts_but_not_with_an_oathbreaker_or_its_last_rival() {
    let mut game = three_realms();
    with_leanings(&mut game, 100, 50);
    assert!(blues_errands(&game).contains(&Some(Errand::Offer(TreatyKind::Pact))));
    send(&mut game, RED, BLUE, Errand::Offer(TreatyKind::Truce));
    turn::resolve(&mut game);
    assert_eq!(blues_errands(&game), [Some(Errand::Accept); 60]);

    let mut alone = game.clone();
    alone[GREEN].fell = Some(1);
    assert_eq!(blues_errands(&alone), [None; 60]);
    game.diplomacy.betrayals.push(Betrayal {
        by: RED,
        against: GREEN,
        kind: TreatyKind::Truce,
        turn: 1,
    });
    assert_eq!(blues_errands(&game), [None; 60]);
}

#[test]
fn only_a_ruler_of_little_honour_betrays_a_weak_partner() {
    let mut game = at_peace(TreatyKind::Truce);
    (game.turn, game[ProvinceId(6)].owner) = (4, RealmId::INDEPENDENTS);
    game.army(BLUE, 3, "Captain", &[("Pikeman", 200)]);
    with_leanings(&mut game, 50, 90);
    assert_eq!(blues_errands(&game), [None; 60]);
    with_leanings(&mut game, 50, 0);
    assert!(blues_errands(&game).contains(&Some(Errand::Break)));
}

#[test]
fn the_computer_turns_on_a_partner_who_is_about_to_win() {
    let mut game = at_peace(TreatyKind::Pact);
    game.religion.thrones_to_win = 4;
    for at in [0, 7] {
        religion::place_throne(&mut game, "Throne of Statutes", ProvinceId(at));
    }
    with_leanings(&mut game, 50, 90);
    assert_eq!(blues_errands(&game), [None; 60]);

    game[ProvinceId(0)].throne.as_mut().unwrap().claimed_by = Some(RED);
    assert_eq!(blues_errands(&game), [Some(Errand::GiveNotice); 60]);
    game[ProvinceId(7)].owner = RED;
    assert_eq!(blues_errands(&game), [Some(Errand::Break); 60]);
}

#[test]
fn a_treaty_bars_a_landing() {
    let mut game = at_peace(TreatyKind::Truce);
    game[ProvinceId(3)].ground.insert(Ground::Sea);
    let jarl = game.army(RED, 2, "Jarl", &[]);
    let voyage = MilitaryOrder::Move(vec![ProvinceId(3), ProvinceId(4)]);
    let order = Command::Order(jarl, Order::Military(voyage));
    assert_eq!(
        command::apply(&mut game, RED, &order),
        Err(MarchRefusal::Treaty.into())
    );
}
