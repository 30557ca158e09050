//! The battle profile and might of each type of unit, worked out once.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Rules;
use super::unit_type::UnitName;
use crate::battle::{self, Age, Edits, Level, Profile, Setup};

const MAX_STARS: usize = 5;

/// The cards of sound soldiers, each worked out when it is first asked for.
#[derive(Clone, Debug, Default)]
pub struct CardCache(OnceLock<Deck>);

#[derive(Clone, Debug)]
struct Deck {
    /// A battle with no armies, on a clear day.
    setup: Setup,
    by_stars: BTreeMap<UnitName, [OnceLock<Box<Profile>>; MAX_STARS + 1]>,
    mights: BTreeMap<UnitName, OnceLock<i32>>,
}

impl Rules {
    fn deck(&self) -> &Deck {
        self.cards.0.get_or_init(|| {
            let kinds = self.roster.units.keys().map(|name| name.as_str().into());
            Deck {
                setup: Setup::draft(&Level::default(), &self.roster).0,
                mights: kinds.clone().map(|kind| (kind, OnceLock::new())).collect(),
                by_stars: kinds.map(|kind| (kind, Default::default())).collect(),
            }
        })
    }

    pub fn draw_card(
        &self,
        kind: &UnitName,
        edits: &Edits,
        commander: Option<&battle::Commander>,
    ) -> Profile {
        let setup = &self.deck().setup;
        let plain = setup.units.id(kind).expect("every kind is in the roster");
        setup.card_of(plain, edits, commander)
    }

    /// What one of the kind is worth in a fight. A unit that the game's table lacks, such as a
    /// player's own, fights its trials when it is first asked about.
    pub fn might(&self, kind: &UnitName) -> i32 {
        *self.deck().mights[kind].get_or_init(|| {
            let measured = (self.listed_might(kind)).unwrap_or_else(|| self.measure_might(kind));
            self.tempered_by_price(kind, measured)
        })
    }

    /// The card of a soldier who is neither old, hurt nor hungry.
    pub fn card(&self, kind: &UnitName, stars: u8) -> &Profile {
        self.deck().by_stars[kind][usize::from(stars)].get_or_init(|| {
            let edits = Edits {
                stars,
                age: Some(Age::default()),
                ..Edits::default()
            };
            Box::new(self.draw_card(kind, &edits, None))
        })
    }
}
