//! Messages and gifts.

use super::*;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::{fog, turn};

fn send(campaign: &mut Campaign, to: RealmId, gift: Gift) -> Result<(), String> {
    realm_command(campaign, RED, RealmCommand::Send(to, gift))
}

#[test]
fn gifts_leave_at_once_can_be_taken_back_and_arrive_with_the_month() {
    let mut campaign = bare(2);
    campaign[RED].add_gems(Path::Air, 7);
    campaign[RED].vault.push("Gill Charm".into());
    for gift in [
        Gift::Gold(100),
        Gift::Gold(300),
        Gift::Gems(Path::Air, 5),
        Gift::Item("Gill Charm".into()),
        Gift::Message("Peace?".into()),
    ] {
        send(&mut campaign, BLUE, gift).unwrap();
    }
    realm_command(&mut campaign, RED, RealmCommand::Withdraw(0)).unwrap();
    let stores = |realm: &Realm| (realm.gold, realm.gems_of(Path::Air), realm.vault.len());
    assert_eq!(
        (stores(&campaign[RED]), stores(&campaign[BLUE])),
        ((700, 2, 0), (1_000, 0, 0))
    );
    assert!(fog::seen_by(&campaign, BLUE)[RED].outbox.is_empty());
    turn::resolve(&mut campaign);
    assert_eq!(stores(&campaign[BLUE]), (1_300, 5, 1));
    assert!(was_told(
        &campaign,
        BLUE,
        "Aldmark sends you a message: \"Peace?\""
    ));
}

#[test]
fn a_gift_that_is_not_there_or_has_nobody_to_go_to_is_refused() {
    let mut campaign = bare(4);
    for gift in [
        Gift::Gold(1_001),
        Gift::Gold(-5),
        Gift::Gems(Path::Air, 1),
        Gift::Gems(Path::Air, i32::MIN),
        Gift::Item("Gill Charm".into()),
        Gift::Message(" ".into()),
        Gift::Message("é".repeat(501)),
        Gift::Province(NEXT_DOOR),
    ] {
        assert!(send(&mut campaign, BLUE, gift).is_err());
    }
    for to in [RED, RealmId::INDEPENDENTS, RealmId(9)] {
        assert!(send(&mut campaign, to, Gift::Gold(1)).is_err());
    }
    assert!(realm_command(&mut campaign, RED, RealmCommand::Withdraw(0)).is_err());
    assert!(
        (0..51)
            .try_for_each(|_| send(&mut campaign, BLUE, Gift::Gold(1)))
            .is_err()
    );
    assert_eq!(campaign[RED].gold, 950);
}

#[test]
fn an_ally_can_be_given_any_province_but_the_capital() {
    let mut campaign = bare(4);
    campaign[BLUE].team = campaign[RED].team;
    economy::raise_fort(&mut campaign, NEXT_DOOR, RED, PALISADES);
    campaign[NEXT_DOOR].temple = true;
    let recruit = economy::recruitable(&campaign, NEXT_DOOR).remove(0).0;
    realm_command(
        &mut campaign,
        RED,
        RealmCommand::Recruit(NEXT_DOOR, recruit),
    )
    .unwrap();
    assert!(send(&mut campaign, BLUE, Gift::Province(HOME)).is_err());
    send(&mut campaign, BLUE, Gift::Province(NEXT_DOOR)).unwrap();
    turn::run_phase(&mut campaign, Phase::Gifts);
    let land = &campaign[NEXT_DOOR];
    assert_eq!((land.owner, land.holder(), land.temple), (BLUE, BLUE, true));
    assert_eq!(campaign[RED].gold, 1_000);
}
