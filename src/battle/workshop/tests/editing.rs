//! Edits, their undo, and the warnings that follow them.

use super::*;
use crate::battle::Place;
use crate::battle::Side::{Attacker, Defender};
use crate::battle::{Formation, Square};

impl Draft {
    #[track_caller]
    pub(super) fn edit(&mut self, edit: Edit) -> Party {
        self.apply(edit, None)
            .unwrap()
            .pop()
            .unwrap_or(Party::army(Attacker))
    }

    pub(super) fn add_squad(&mut self, unit: &str, count: u32, at: (i32, i32)) -> Party {
        self.edit(Edit::AddSquad(Attacker, squad(unit, count, at)))
    }

    pub(super) fn add_commander(&mut self, unit: &str, at: (i32, i32)) -> Party {
        self.edit(Edit::AddCommander(Attacker, commander(unit, at)))
    }

    fn causes(&self, party: Party) -> Vec<&str> {
        let own = self
            .problems()
            .iter()
            .filter(|problem| problem.place == Place::Party(party));
        own.map(|problem| problem.cause.as_str()).collect()
    }

    pub(super) fn squad(&self, party: Party) -> Squad {
        let Some(ArmyMember::Squad(squad)) = self.level().member(party) else {
            panic!()
        };
        squad.clone()
    }
}

#[test]
fn a_new_squad_joins_the_nearest_commander_with_room() {
    let mut draft = blank();
    draft.add_commander("Sergeant", (20, 8));
    draft.add_commander("Sergeant", (20, 30));
    assert_eq!(draft.add_squad("Pike", 30, (28, 29)).commander, Some(1));
    assert_eq!(draft.add_squad("Pike", 11, (28, 33)).commander, Some(0));
    assert_eq!(draft.add_squad("Pike", 10, (28, 25)).commander, Some(1));
}

#[test]
fn troops_without_a_leader_are_warned_of_until_one_comes() {
    let mut draft = blank();
    draft.add_commander("General", (20, 20));
    let bones = draft.add_squad("Bones", 10, (28, 20));
    assert_eq!(draft.causes(bones), ["these troops have no leader"]);
    draft.add_commander("Necromancer", (20, 24));
    assert_eq!(draft.level().attacker.commanders[1].squads.len(), 1);
    assert!(
        draft
            .problems()
            .iter()
            .all(|problem| problem.place.side() == Some(Defender))
    );
}

#[test]
fn appointing_leaders_recruits_the_cheapest_who_can_do_the_job() {
    let mut draft = blank();
    draft.add_squad("Pike", 30, (28, 10));
    draft.edit(Edit::AddSquad(
        Attacker,
        Squad {
            formation: Formation::Line,
            ..squad("Pike", 9, (28, 20))
        },
    ));
    draft.add_squad("Bones", 20, (28, 30));
    draft.edit(Edit::AppointLeaders(Attacker));
    let leaders: Vec<_> = draft
        .level()
        .attacker
        .commanders
        .iter()
        .map(|commander| commander.unit.as_str())
        .collect();
    assert_eq!(leaders, ["Sergeant", "General", "Necromancer"]);
    assert_eq!(draft.setup().cost(Attacker).gold, 390 + 100 + 30 + 70 + 100);
}

#[test]
fn an_empty_army_takes_the_nation_of_its_first_unit() {
    let mut draft = blank();
    assert_eq!(draft.level().defender.nation, None);
    draft.edit(Edit::AddSquad(Defender, squad("Pike", 3, (28, 20))));
    assert_eq!(draft.level().defender.nation.as_deref(), Some("Marsh"));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut draft = blank();
    draft.add_squad("Pike", 10, (28, 10));
    draft.add_squad("Pike", 81, (28, 20));
    let before = draft.level().clone();
    assert_eq!(
        draft.apply(Edit::AppointLeaders(Attacker), None),
        Err(Refusal::NoLeader("81 Pike".into()))
    );
    assert_eq!(*draft.level(), before);
}

#[test]
fn a_commander_takes_no_sixth_squad() {
    let mut draft = blank();
    draft.add_commander("General", (20, 20));
    let parties = [6, 11, 16, 21, 26, 31].map(|row| draft.add_squad("Pike", 3, (28, row)));
    assert_eq!(parties[5].commander, None);
    assert_eq!(
        draft.apply(Edit::Assign(parties[5], Some(0)), None),
        Err(Refusal::TooManySquads)
    );
}

#[test]
fn an_overburdened_commander_stops_the_battle_and_is_named() {
    let mut draft = blank();
    let sergeant = draft.add_commander("Sergeant", (20, 20));
    let pikes = draft.add_squad("Pike", 40, (28, 20));
    draft.edit(Edit::Mirror(Attacker));
    assert!(draft.ready().is_ok());
    draft.edit(Edit::SetSquad(pikes, squad("Pike", 41, (28, 20))));
    assert_eq!(draft.ready().unwrap_err().place, Place::Party(sergeant));
}

#[test]
fn a_removed_commander_leaves_its_squads_to_the_others() {
    let mut draft = blank();
    let first = draft.add_commander("General", (20, 10));
    draft.add_squad("Pike", 30, (28, 10));
    draft.add_squad("Pike", 30, (28, 16));
    draft.add_commander("Sergeant", (20, 30));
    draft.edit(Edit::Remove(vec![first]));
    let army = &draft.level().attacker;
    assert_eq!(
        (
            army.commanders.len(),
            army.commanders[0].squads.len(),
            army.squads.len()
        ),
        (1, 1, 1)
    );
}

#[test]
fn a_shift_stops_at_the_zone_and_is_mirrored_for_the_defender() {
    let mut draft = blank();
    let ours = draft.add_squad("Pike", 3, (28, 20));
    let theirs = draft.edit(Edit::AddSquad(Defender, squad("Pike", 3, (28, 20))));
    draft.edit(Edit::Shift(vec![ours], (9, -30)));
    draft.edit(Edit::Shift(vec![theirs], (2, 1)));
    assert_eq!(draft.squad(ours).at, Some((31, 4)));
    assert_eq!(draft.squad(theirs).at, Some((26, 21)));
    assert_eq!(draft.anchor(theirs), Some(Square::new(53, 21)));
}

#[test]
fn a_commander_is_duplicated_with_its_squads_on_the_free_flank() {
    let mut draft = blank();
    let general = draft.add_commander("General", (20, 8));
    draft.add_squad("Pike", 3, (28, 8));
    let copy = draft.edit(Edit::Duplicate(vec![general]));
    assert_eq!(draft.anchor(copy), Some(Square::new(20, 10)));
    assert_eq!(
        draft.squad(Party {
            squad: Some(0),
            ..copy
        }),
        squad("Pike", 3, (28, 10))
    );
}

#[test]
fn mirror_flip_swap_and_clear_change_whole_armies() {
    let mut draft = blank();
    draft.add_commander("General", (20, 8));
    draft.edit(Edit::Mirror(Attacker));
    assert_eq!(
        draft.level().defender.commanders,
        draft.level().attacker.commanders
    );
    draft.edit(Edit::Flip(Defender));
    draft.edit(Edit::SwapSides);
    draft.edit(Edit::Clear(Defender));
    let Level {
        attacker, defender, ..
    } = draft.level();
    assert_eq!(
        (attacker.name.as_str(), attacker.commanders[0].at),
        ("Defender", Some((20, 31)))
    );
    assert_eq!(
        (defender.name.as_str(), defender.commanders.len()),
        ("Attacker", 0)
    );
}

#[test]
fn undo_and_redo_walk_the_history_and_a_new_edit_forks_it() {
    let mut draft = blank();
    draft.add_squad("Pike", 5, (28, 10));
    let one = draft.level().clone();
    draft.add_squad("Pike", 6, (28, 20));
    draft.undo();
    assert_eq!(*draft.level(), one);
    draft.undo();
    assert!(draft.is_saved() && !draft.can_undo());
    draft.redo();
    assert!(*draft.level() == one && !draft.is_saved());
    draft.add_squad("Pike", 7, (28, 30));
    assert!(!draft.can_redo());
}

#[test]
fn the_edits_of_one_gesture_are_undone_together() {
    let mut draft = blank();
    let pikes = draft.add_squad("Pike", 5, (28, 10));
    for count in [6, 7, 8] {
        draft
            .apply(
                Edit::SetSquad(pikes, squad("Pike", count, (28, 10))),
                Some(1),
            )
            .unwrap();
    }
    draft.end_gesture();
    draft
        .apply(Edit::SetSquad(pikes, squad("Pike", 9, (28, 10))), Some(1))
        .unwrap();
    let counts = [(); 2].map(|()| {
        draft.undo();
        draft.squad(pikes).count
    });
    assert_eq!(counts, [8, 5]);
}

#[test]
fn a_saved_army_brings_its_own_units_to_another_battle() {
    let mut level = blank_level(&roster());
    level.units.insert("Homebrew".into(), Unit::default());
    level
        .attacker
        .commanders
        .push(commander("Homebrew", (20, 20)));
    let text = SavedArmy::of(&level, Attacker).to_ron().unwrap();
    let saved = SavedArmy::parse(&Source::new("army.ron", text)).unwrap();
    let other = Draft::new(
        saved.fielded(&blank_level(&roster()), Defender),
        Arc::new(roster()),
    );
    assert_eq!(other.level().defender, level.attacker);
    assert!(
        other
            .problems()
            .iter()
            .all(|problem| problem.place.side() == Some(Attacker))
    );
}
