//! Formations that are kept, and given to another commander.

use super::*;
use crate::battle::Formation;
use crate::campaign::save::{PartyFormation, SavedFormations};
use crate::files::{Document, Source};

const FIRST_VERSION: &str = include_str!("../../../tests/fixtures/campaign/formations-1.ron");

#[test]
fn each_squad_takes_the_part_of_its_own_kind_and_others_take_what_is_left() {
    let saved = SavedFormations::parse(&Source::new("kept", FIRST_VERSION)).unwrap();
    let formation = &saved.formations["Spears before bows"];
    assert_eq!(formation.describe(), "Spearman in line, Crossbowman in box");

    let mut campaign = plains(2, 1);
    let troops = [("Levy", 5), ("Spearman", 5), ("Pikeman", 5)];
    let id = campaign.army(RED, 0, "Marshal", &troops);
    for command in formation.commands(id, &campaign[id]) {
        command::apply(&mut campaign, RED, &command).unwrap();
    }
    let given = PartyFormation::of(&campaign[id]);
    let places: Vec<_> = given.squads.iter().map(|(_, tactics)| tactics.at).collect();
    assert_eq!(places, [Some((24, 18)), Some((30, 18)), None]);
    assert_eq!(given.squads[1].1.formation, Formation::Line);
    assert_eq!(given.at, Some((20, 18)));
}
