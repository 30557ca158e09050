//! What a unit does, in words, diagrams and tags, all worked out from the data that the rules read.

mod actions;
mod passives;
mod tags;

pub use tags::Tag;

use super::{Action, Catalogue, Kind, MoveMap, Offset, Side, Trait};

/// One line of a unit's card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ability {
    pub label: String,
    pub text: String,
    /// The action whose marker goes beside it. A passive has none.
    pub action: Option<Action>,
}

impl Kind {
    /// The actions of `moves`, which play may have rewritten, and then this kind's passives.
    pub fn abilities(&self, moves: &MoveMap) -> Vec<Ability> {
        let actions = moves.actions().map(|action| Ability {
            label: action.label().to_owned(),
            text: action.sentence(),
            action: Some(action),
        });
        let passives = self.passives.iter().map(|passive| Ability {
            label: Trait::from(passive).label().to_owned(),
            text: passive.sentence(),
            action: None,
        });
        actions.chain(passives).collect()
    }

    /// Whether every word of `query` is in its name, class, tags or rule text.
    pub fn matches(&self, query: &str) -> bool {
        let mut text = format!("{} {}", self.name, self.class);
        text.extend(self.tags().map(|tag| format!(" {tag}")));
        let abilities = self.abilities(&self.moves).into_iter();
        text.extend(abilities.map(|ability| format!(" {} {}", ability.label, ability.text)));
        let text = text.to_lowercase();
        query
            .to_lowercase()
            .split_whitespace()
            .all(|word| text.contains(word))
    }
}

/// A move map as a picture shows it, with the unit in the middle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// How many squares to draw on each side of the unit.
    pub reach: i8,
    pub cells: Vec<(Offset, Action)>,
}

impl Diagram {
    const MIN_REACH: i8 = 2;

    pub fn of(moves: &MoveMap, side: Side) -> Self {
        let cells: Vec<_> = moves
            .cells()
            .map(|(offset, action)| (offset.facing(side), action))
            .collect();
        let ranges = cells.iter().map(|(offset, _)| offset.range().cast_signed());
        Self {
            reach: ranges.fold(Self::MIN_REACH, i8::max),
            cells,
        }
    }
}

/// Text as a player reads it: `PhoenixEgg` becomes `Phoenix Egg`. Only the names of built-in units
/// change, and files and commands keep them as they are.
pub fn readable(text: &str) -> String {
    let (built_in, mut spaced) = (Catalogue::built_in(), String::new());
    for word in text.split_inclusive(|letter: char| !letter.is_alphabetic()) {
        let name = word.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let is_unit = [name, name.trim_end_matches('s')]
            .iter()
            .any(|name| built_in.get(name).is_some());
        for (offset, letter) in word.char_indices() {
            if is_unit && offset > 0 && letter.is_uppercase() {
                spaced.push(' ');
            }
            spaced.push(letter);
        }
    }
    spaced
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::IntoEnumIterator;

    use super::*;
    use crate::chess::Catalogue;

    fn kind(name: &str) -> Kind {
        Catalogue::built_in().get(name).unwrap().clone()
    }

    #[track_caller]
    fn assert_says(name: &str, phrases: &[&str]) {
        let kind = kind(name);
        let text: String = kind
            .abilities(&kind.moves)
            .into_iter()
            .map(|ability| ability.text)
            .collect();
        for phrase in phrases {
            assert!(
                text.contains(phrase),
                "{name} should say \"{phrase}\": {text}"
            );
        }
    }

    #[test]
    fn the_text_carries_each_tiers_numbers() {
        assert_says("Medusa", &["5 turns"]);
        assert_says("StoneMage", &["4 turns", "Pay 1"]);
        assert_says("ThunderMage", &["4 turns"]);
        assert_says("FireMage", &["6 turns", "Pay 2"]);
        assert_says("Butterfly", &["20½ turns"]);
        assert_says("Greed+++", &["25 morale"]);
        assert_says("Pawn++", &["Bishop++"]);
        assert_says("Patience", &["move 26"]);
        assert_says("FrostMephit", &["1 turn."]);
    }

    #[test]
    fn built_in_names_are_read_as_words_and_other_words_are_left_alone() {
        assert_eq!(
            readable("McDuff’s FireMage+ kills two PhoenixEggs (FireMage)."),
            "McDuff’s Fire Mage+ kills two Phoenix Eggs (Fire Mage)."
        );
    }

    #[test]
    fn no_two_actions_read_alike() {
        let sentences: BTreeSet<_> = Action::iter().map(Action::sentence).collect();
        assert_eq!(sentences.len(), Action::iter().count());
    }

    #[test]
    fn a_diagram_faces_the_way_its_side_does() {
        let diagram = Diagram::of(&kind("Archer").moves, Side::Black);
        assert!(
            diagram
                .cells
                .contains(&(Offset::new(0, -2), Action::RangedDestroy))
        );
        assert_eq!(diagram.reach, 2);
        assert_eq!(Diagram::of(&kind("Rook").moves, Side::White).reach, 7);
    }

    #[test]
    fn search_reads_names_tags_and_rules() {
        assert!(kind("Spider").matches("POISON minion"));
        assert!(!kind("Spider").matches("poison champion"));
        assert!(kind("Comet").has_tag(Tag::Freezes));
        assert!(!kind("Rook").has_tag(Tag::Jumps));
    }

    #[test]
    fn every_tag_finds_a_recruit() {
        let catalogue = Catalogue::built_in();
        for tag in Tag::iter() {
            assert!(
                catalogue
                    .kinds()
                    .iter()
                    .any(|kind| kind.recruitable && kind.has_tag(tag)),
                "{tag}"
            );
        }
    }

    #[test]
    fn each_unit_has_an_icon_of_its_own() {
        let catalogue = Catalogue::built_in();
        let first_tiers = catalogue.kinds().iter().filter(|kind| kind.tier == 0);
        assert_eq!(
            first_tiers
                .map(|kind| &kind.icon)
                .collect::<BTreeSet<_>>()
                .len(),
            132
        );
    }
}
