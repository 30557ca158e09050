//! Arranging troops and gear, and the numbers on their cards.

use super::*;
use crate::campaign::command::{self, Command};
use crate::campaign::refusal::Refusal;
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::{self, Post};

fn army_command(campaign: &mut Campaign, army_command: ArmyCommand) -> Result<(), Refusal> {
    command::apply(campaign, RED, &Command::Army(army_command))
}

fn transfer(from: Post, to: Post, kind: &str, count: usize) -> ArmyCommand {
    ArmyCommand::Transfer {
        from,
        to,
        kind: kind.into(),
        count,
    }
}

#[test]
fn each_kind_of_leadership_is_its_own_limit() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Chief", &[]);
    campaign[id].paths[Path::Death] = 1;
    for kind in ["Man", "Skeleton", "Reef Thrall", "Stump"] {
        campaign.raise_troops(RED, &kind.into(), 100, P[0]);
    }
    army_command(&mut campaign, ArmyCommand::TakeTroops(id)).unwrap();
    let leading =
        units::leadership_use(&campaign, id).map(|leading| (leading.led, leading.most.total));
    assert_eq!(leading, [(80, 80), (30, 30), (0, 0)]);
    assert_eq!(
        (campaign[id].squads.len(), campaign.heads(RED, 0)),
        (2, 401)
    );
    let more = transfer(Post::Garrison(P[0]), Post::Squad(id, 0), "Man", 1);
    assert!(army_command(&mut campaign, more).is_err());
}

#[test]
fn troops_move_between_squads_and_empty_squads_go() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Chief", &[("Man", 80)]);
    for squad in 1..5 {
        army_command(
            &mut campaign,
            transfer(Post::Squad(id, 0), Post::Squad(id, squad), "Man", 2),
        )
        .unwrap();
    }
    army_command(
        &mut campaign,
        transfer(Post::Squad(id, 0), Post::Garrison(P[0]), "Man", 999),
    )
    .unwrap();
    assert_eq!(
        (
            campaign[id].squads.len(),
            campaign[P[0]].garrisons[&RED].len()
        ),
        (4, 72)
    );
}

#[test]
fn a_refused_army_command_changes_nothing() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Man", &[("Man", 1); 5]);
    let (far, foe) = (
        campaign.army(RED, 1, "Chief", &[]),
        campaign.army(BLUE, 0, "Chief", &[]),
    );
    let sneak = campaign.army(RED, 2, "Huntmaster", &[("Satyr", 1)]);
    let first = Post::Squad(id, 0);
    let line = Tactics {
        formation: battle::Formation::Line,
        ..Tactics::default()
    };
    let script = |steps| {
        ArmyCommand::Script(
            id,
            Script {
                steps,
                ..Script::default()
            },
        )
    };
    let before = campaign.clone();
    for refused in [
        transfer(first, Post::Squad(id, 5), "Man", 1),
        transfer(first, Post::Squad(far, 0), "Man", 1),
        transfer(first, Post::Squad(foe, 0), "Man", 1),
        transfer(first, Post::Garrison(ProvinceId(99)), "Man", 1),
        transfer(first, Post::Garrison(P[0]), "Nobody", 1),
        transfer(Post::Squad(sneak, 0), Post::Garrison(P[2]), "Satyr", 1),
        ArmyCommand::Tactics(id, 0, line),
        ArmyCommand::Tactics(id, 7, Tactics::default()),
        ArmyCommand::Tactics(
            id,
            0,
            Tactics {
                at: Some((40, 0)),
                ..Tactics::default()
            },
        ),
        script(vec![battle::Step::Hold; 6]),
        script(vec![battle::Step::Cast("Nothing".into())]),
        ArmyCommand::Gems(id, Path::Fire, 0),
        ArmyCommand::TakeTroops(id),
    ] {
        assert!(
            army_command(&mut campaign, refused.clone()).is_err(),
            "{refused:?}"
        );
    }
    assert!(
        campaign.commanders().eq(before.commanders()) && campaign.provinces == before.provinces
    );
}

#[test]
fn gems_and_items_pass_through_a_laboratory() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Chief", &[]);
    campaign[P[0]].laboratory = true;
    campaign[RED].add_gems(Path::Fire, 5);
    campaign[RED].vault = ["Giant's Bane", "Cinder Brand", "Pox Locket"]
        .map(String::from)
        .into();
    assert!(army_command(&mut campaign, ArmyCommand::Gems(id, Path::Fire, 6)).is_err());
    army_command(&mut campaign, ArmyCommand::Gems(id, Path::Fire, 4)).unwrap();
    army_command(&mut campaign, ArmyCommand::Gems(id, Path::Fire, 3)).unwrap();
    assert_eq!(
        (
            campaign[id].gems[Path::Fire],
            campaign[RED].gems_of(Path::Fire)
        ),
        (3, 2)
    );
    for (item, fits) in [
        ("Giant's Bane", true),
        ("Cinder Brand", false),
        ("Pox Locket", true),
    ] {
        assert_eq!(
            army_command(&mut campaign, ArmyCommand::Equip(id, item.into())).is_ok(),
            fits
        );
    }
    assert!(army_command(&mut campaign, ArmyCommand::Unequip(id, "Pox Locket".into())).is_err());
    army_command(
        &mut campaign,
        ArmyCommand::Unequip(id, "Giant's Bane".into()),
    )
    .unwrap();
    assert_eq!(campaign[RED].vault, ["Cinder Brand", "Giant's Bane"]);
}

#[test]
fn a_commander_struck_mute_leaves_three_quarters_of_its_troops() {
    let mut campaign = land(4);
    let id = campaign.army(RED, 0, "Chief", &[("Man", 80)]);
    campaign[id].body.afflictions.push(Affliction::Mute);
    campaign[id].paths[Path::Water] = 5;
    assert_eq!(units::paths(&campaign, id)[Path::Water], 2);
    campaign.march_to(id, &[1]);
    campaign.make_war();
    assert_eq!((campaign.heads(RED, 0), campaign.heads(RED, 1)), (60, 21));
}

#[test]
fn every_intrigue_has_someone_to_recruit_for_it() {
    let rules = &**RULES;
    let nations = rules
        .roster
        .nations
        .values()
        .flat_map(|nation| &nation.commanders);
    let recruits: Vec<_> = nations
        .chain(rules.data.extra_commanders.values().flatten())
        .collect();
    use TalentKind::*;
    for talent_kind in [
        Assassin,
        Spy,
        Seducer,
        DreamSeducer,
        Corrupter,
        SirenSong,
        WebLure,
        ScalesWalls,
    ] {
        let has_it = |name: &&String| {
            let talents = &rules[&UnitName::from(name.as_str())].talents;
            talents.has(talent_kind) && talents.has(Stealthy)
        };
        assert!(recruits.iter().any(has_it), "{talent_kind:?}");
    }
}
