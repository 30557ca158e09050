//! Soldiers and commanders as a battle finds them, so that the map and the field share their numbers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::strength::estimate;
use crate::battle::magic::{self, MAX_GEMS, MAX_ITEMS, MAX_LEVELS, Path, Paths};
use crate::battle::{self, Age, Edits, Level, Profile, Setup, Stat, Trait};
use crate::campaign::{Campaign, CommanderId, Kind, Knack, Rules, Soldier, Talents};

const MOST_STARS: usize = 5;
/// As many as a level can list.
const MOST_AFFLICTIONS: usize = 50;

/// The cards of sound soldiers, each worked out when it is first asked for.
#[derive(Clone, Debug, Default)]
pub struct Cards(OnceLock<Deck>);

#[derive(Clone, Debug)]
struct Deck {
    /// A battle with no armies, on a clear day.
    setup: Setup,
    by_stars: BTreeMap<Kind, [OnceLock<Box<Card>>; MOST_STARS + 1]>,
}

#[derive(Clone, Debug)]
pub(super) struct Card {
    pub profile: Profile,
    pub strength: i32,
}

impl Rules {
    fn deck(&self) -> &Deck {
        self.cards.0.get_or_init(|| {
            let kinds = self.roster.units.keys().map(|name| name.as_str().into());
            Deck {
                setup: Setup::draft(&Level::default(), &self.roster).0,
                by_stars: kinds.map(|kind| (kind, Default::default())).collect(),
            }
        })
    }

    fn draw_card(&self, kind: &Kind, edits: &Edits, commander: Option<&battle::Commander>) -> Card {
        let setup = &self.deck().setup;
        let plain = setup.units.id(kind).expect("every kind is in the roster");
        let profile = setup.card_of(plain, edits, commander);
        Card {
            strength: estimate(setup, &profile),
            profile,
        }
    }

    /// The card of a soldier who is neither old, hurt nor hungry.
    pub(super) fn card(&self, kind: &Kind, stars: u8) -> &Card {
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

impl Campaign {
    /// A soldier's stats and abilities, with armour, experience, age and afflictions.
    pub fn profile(&self, soldier: &Soldier) -> Cow<'_, Profile> {
        profile_of(self.card(soldier))
    }

    /// The same for a commander, with its rank, items and magic.
    pub fn commander_profile(&self, id: CommanderId) -> Cow<'_, Profile> {
        profile_of(self.commander_card(id))
    }

    pub fn stat(&self, soldier: &Soldier, stat: Stat) -> i32 {
        self.profile(soldier).stat(stat)
    }

    pub fn commander_stat(&self, id: CommanderId, stat: Stat) -> i32 {
        self.commander_profile(id).stat(stat)
    }

    /// A commander's levels of magic, with its items and afflictions.
    pub fn paths(&self, id: CommanderId) -> Paths {
        let commander = &self[id];
        let items = magic::distinct(&commander.items, &self.rules.roster);
        let boosted = items.fold(commander.paths, |paths, (_, item)| {
            paths.boosted(item.boost)
        });
        let afflictions = commander.body.afflictions.iter().copied();
        magic::afflicted(boosted, afflictions.collect())
    }

    pub(super) fn card(&self, soldier: &Soldier) -> Cow<'_, Card> {
        let is_sound = soldier.afflictions.is_empty()
            && !soldier.is_starving
            && self.age_of(soldier).old_age_steps() == 0;
        if is_sound {
            return Cow::Borrowed(self.rules.card(&soldier.kind, soldier.stars()));
        }
        Cow::Owned(
            self.rules
                .draw_card(&soldier.kind, &self.edits(soldier), None),
        )
    }

    pub(super) fn commander_card(&self, id: CommanderId) -> Cow<'_, Card> {
        let commander = &self[id];
        let kind = &commander.body.kind;
        let is_typical = commander.items.is_empty()
            && commander.paths == self.rules[kind].unit.paths
            && self.rank_traits(id).is_empty();
        if is_typical {
            return self.card(&commander.body);
        }
        let armed = self.armed(id);
        Cow::Owned(self.rules.draw_card(kind, &armed.edits, Some(&armed)))
    }

    pub(super) fn age_of(&self, soldier: &Soldier) -> Age {
        Age {
            years: soldier.age.clamp(0, Age::MAX_YEARS),
            span: self.rules[&soldier.kind].age.span.clamp(1, Age::MAX_YEARS),
        }
    }

    /// How a soldier differs from its type.
    pub(super) fn edits(&self, soldier: &Soldier) -> Edits {
        self.edits_with(soldier, &self.rules[&soldier.kind].talents)
    }

    fn edits_with(&self, soldier: &Soldier, talents: &Talents) -> Edits {
        let marks = soldier.horror_marks.clamp(0, 999) as i16;
        let seed = soldier.horror_seed.clamp(0, 999) as i16;
        let traits = [
            (marks > 0).then_some(Trait::HorrorMarks(marks)),
            (seed > 0).then_some(Trait::HorrorSeed(seed)),
            (talents.has(Knack::Immortal) || talents.has(Knack::Deathless))
                .then_some(Trait::Immortal),
            talents.has(Knack::VoidSanity).then_some(Trait::VoidSane),
        ];
        let afflictions = soldier.afflictions.iter().take(MOST_AFFLICTIONS);
        let age = self.age_of(soldier);
        Edits {
            stars: soldier.stars(),
            afflictions: afflictions.copied().collect(),
            traits: traits.into_iter().flatten().collect(),
            age: Some(age).filter(|&age| age != self.rules[&soldier.kind].unit.age),
            wounds: soldier.wounds.clamp(0, u16::MAX.into()) as u16,
            starving: soldier.is_starving,
            ..Edits::default()
        }
    }

    /// A commander as a level lists it, with no orders and no squads.
    pub(super) fn armed(&self, id: CommanderId) -> battle::Commander {
        let commander = &self[id];
        let mut edits = self.edits_with(&commander.body, &self.talents(id));
        edits.traits.extend(self.rank_traits(id));
        let at_most = |levels: Paths, most: u8| -> Paths {
            let each = levels.iter();
            each.map(|(path, level)| (path, level.min(most))).collect()
        };
        let mut gems = at_most(commander.gems, MAX_GEMS);
        gems[Path::Holy] = 0;
        battle::Commander {
            unit: commander.body.kind.to_string(),
            name: commander.name.clone(),
            paths: Some(at_most(commander.paths, MAX_LEVELS)),
            gems,
            items: self
                .sort_items(&commander.body.kind, commander.items.clone())
                .0,
            edits,
            ..battle::Commander::default()
        }
    }

    /// The items that such a body can bear, the first first, and the rest.
    pub fn sort_items(&self, kind: &Kind, items: Vec<String>) -> (Vec<String>, Vec<String>) {
        let (mut borne, mut spare) = (Vec::new(), Vec::new());
        for item in items {
            borne.push(item);
            let fit = magic::fit(&self.rules[kind].unit, &borne, &self.rules.roster);
            if fit.is_err() || borne.len() > MAX_ITEMS {
                spare.extend(borne.pop());
            }
        }
        (borne, spare)
    }
}

fn profile_of(card: Cow<'_, Card>) -> Cow<'_, Profile> {
    match card {
        Cow::Borrowed(card) => Cow::Borrowed(&card.profile),
        Cow::Owned(card) => Cow::Owned(card.profile),
    }
}
