//! The small language in which the tables say "when this holds, that happens to the pool".

use serde::{Deserialize, Serialize};

use super::class::ElementResponse;
use super::fight::SideView;
use super::{ClassId, Die, Doctrine, Element, Flag, LineSource, Matchup, Phenomenon, Role, Tag};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Special {
    pub source: LineSource,
    pub label: String,
    /// All of these must hold.
    #[serde(default)]
    pub when: Vec<When>,
    pub effect: Effect,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Dice(i8),
    DicePerIntensity(i8),
    /// Dice for the other side.
    EnemyDice(i8),
    /// STR lost for this round.
    Str(u8),
    /// STR lost for this round and for good.
    LastingStr(u8),
    Die(Die),
    StepUp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum When {
    Attacking,
    Defending,
    Dark,
    Sunlight,
    Weather(Vec<Tag>),
    Phenomenon(Vec<Phenomenon>),
    AnyPhenomenon,
    Flag(Flag),
    Structures,
    Own(Vec<ClassId>),
    Enemy(Vec<ClassId>),
    EnemyNocturnal,
    EnemyHas(Doctrine),
    EnemyMarked(Element, ElementResponse),
    Matchup(Matchup),
    Not(Box<When>),
    Any(Vec<When>),
    All(Vec<When>),
}

impl When {
    pub fn all_hold(conditions: &[Self], view: SideView) -> bool {
        conditions.iter().all(|when| when.holds(view))
    }

    fn holds(&self, view: SideView) -> bool {
        let (own, enemy, conditions) = (view.own(), view.enemy().own(), view.fight.conditions);
        match self {
            Self::Attacking => view.role == Role::Attacker,
            Self::Defending => view.role == Role::Defender,
            Self::Dark => conditions.is_dark(),
            Self::Sunlight => conditions.is_sunlit(),
            Self::Weather(tags) => tags.contains(&conditions.tag),
            Self::Phenomenon(any) => conditions
                .phenomenon
                .is_some_and(|active| any.contains(&active)),
            Self::AnyPhenomenon => conditions.phenomenon.is_some(),
            Self::Flag(flag) => own.orders.flags.contains(flag),
            Self::Structures => view.fight.structures,
            Self::Own(classes) => own.class.is_among(classes),
            Self::Enemy(classes) => enemy.class.is_among(classes),
            Self::EnemyNocturnal => enemy.class.nocturnal,
            Self::EnemyHas(doctrine) => view.enemy().has(*doctrine),
            Self::EnemyMarked(element, mark) => enemy.class.marks(*element).contains(mark),
            Self::Matchup(matchup) => own.class.has_matchup(*matchup, &enemy.class),
            Self::Not(when) => !when.holds(view),
            Self::Any(conditions) => conditions.iter().any(|when| when.holds(view)),
            Self::All(conditions) => Self::all_hold(conditions, view),
        }
    }
}
