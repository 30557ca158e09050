//! The small language in which rituals, enchantments and events say what they do.

mod walk;

pub use walk::{any_effect, flattened};

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::formula::Formula;
use crate::battle::magic::{Path, Paths};
use crate::battle::{self, Affliction};
use crate::files::is_default;

pub type Effects = Vec<Effect>;

/// The first line whose condition holds gives the shape, drawn from its list.
pub type Shapes = Vec<(Formula, Vec<String>)>;

/// Effects act on the chosen province and the chosen unit, which start as the target and the caster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Gives a number a name that later formulas can use.
    Let(String, Formula),
    If(Formula, Effects),
    /// The first whose condition holds.
    Cases(Vec<(Formula, Effects)>),
    /// One row, drawn by weight.
    Table(Vec<(u16, Effects)>),
    Chance(Chance),
    Contest(Contest),
    Repeat(Formula, Effects),
    /// For each of the caster's paths but Holy, whose level is then `level`.
    EachPath(Effects),
    /// Leaves the innermost loop.
    Stop,
    /// Does nothing more, and ends the global enchantment that this is part of.
    End,

    Provinces(Provinces),
    Seek(Seek),
    Units(Units),

    Summon(Summons),
    /// Troops of the province's own people.
    Locals(Formula),
    Attack(HostAttack),
    /// Falls on the chosen commander, or on the one who leads the chosen troop.
    Ambush(HostAttack),
    /// The chosen troop joins the host that is gathering.
    Defect,

    Wound(Wound),
    /// A check of magic resistance, with this bonus to the caster. The effects follow if it fails.
    Unresisted(Formula, Effects),
    Slay,
    /// One of these.
    Afflict(Vec<Affliction>),
    /// Horror marks.
    Mark(Formula),
    /// Its horror seed grows to this.
    Seed(Formula),
    /// Years.
    Age(Formula),
    Become(Transformation),
    /// The chosen commander will rise here in a new shape after its next death.
    Twiceborn(Shapes),
    /// The chosen commander, who is dead, rises here in a new shape.
    Resurrect(Shapes),
    /// The caster goes to the chosen province, and fights for it if it is hostile: at once, if
    /// that is the target.
    Travel(TravelParty),

    Gold(Formula),
    Gems(Path, Formula),
    /// One of these.
    Item(Vec<String>),
    Change(Feature, Formula),
    Kill(Killing),
    Raze(RazeTarget),
    /// Sites up to this level: of the caster's path, or with no caster of every path.
    Reveal(Formula),
    TempleCheck,
    /// The province becomes independent.
    Free,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chance {
    /// What a report calls the roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub what: String,
    pub percent: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub otherwise: Effects,
}

/// Each side adds the dice to its number, and `ours` wins a tie.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contest {
    pub what: String,
    pub ours: Formula,
    pub theirs: Formula,
    /// Left out, two open d6.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub won: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lost: Effects,
}

/// Chooses each province in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Provinces {
    pub among: Among,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Formula>,
    /// So many at random, rather than all.
    #[serde(skip_serializing_if = "is_default")]
    pub draws: Option<Formula>,
    pub then: Effects,
    /// If there is none.
    #[serde(skip_serializing_if = "is_default")]
    pub otherwise: Effects,
}

/// Looks at one random province after another, for as long as it has tries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seek {
    pub among: Among,
    pub tries: u16,
    /// The tries that a find uses up. Left out, all of them.
    #[serde(skip_serializing_if = "is_default")]
    pub find_costs: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Formula>,
    /// It must also hold a hostile commander like this, and the first such is chosen.
    #[serde(skip_serializing_if = "is_default")]
    pub prey: Option<Formula>,
    pub then: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub otherwise: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Among {
    #[default]
    World,
    Neighbours,
}

/// Chooses each unit in turn, with its province: by realm, and commanders first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Units {
    pub of: Whose,
    /// In every province like this, rather than in the chosen one.
    #[serde(skip_serializing_if = "is_default")]
    pub across: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub draws: Option<Formula>,
    pub then: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub otherwise: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whose {
    #[default]
    Foes,
    Friends,
    Everyone,
    /// One hostile realm's, by a lottery that favours the most commanders in the open.
    GreatestHost,
    /// The province's owner's, or its fort's owner's if the province is the realm's own.
    Owner,
    Caster,
    /// The caster and its troops.
    Party,
    /// The realm's dead in the hall of fame, the greatest first.
    FallenHeroes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summons {
    /// Each is drawn from those of these that can live there.
    pub of: Vec<String>,
    /// Left out, one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<Formula>,
    /// Whether each is a commander.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leads: Formula,
    /// Whether a type that is already in the world stays away.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unique: bool,
    /// What befalls each as it comes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub each: Effects,
}

/// A fight that a host starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Onset", default, deny_unknown_fields)]
pub struct HostAttack {
    /// What reports call the host.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    pub by: HostOwner,
    /// Whether it outlasts the fight, and keeps a province that it wins.
    #[serde(skip_serializing_if = "is_default")]
    pub stays: bool,
    /// Whatever these summon is the host.
    pub host: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub won: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub lost: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostOwner {
    #[default]
    Realm,
    Independents,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wound {
    pub damage: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<battle::DamageKind>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Armour,
}

/// What a wound does about protection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Armour {
    #[default]
    Counts,
    Piercing,
    Negating,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Becoming", default, deny_unknown_fields)]
pub struct Transformation {
    pub shapes: Shapes,
    /// Whether it starts life again, and may gain a level of a path that the shape is attuned to.
    #[serde(skip_serializing_if = "is_default")]
    pub renews: bool,
    /// The most that a mindless shape keeps of each path listed.
    #[serde(skip_serializing_if = "is_default")]
    pub mindless_keeps: Paths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TravelParty {
    Alone,
    WithTroops,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr,
)]
pub enum Feature {
    Unrest,
    Population,
    /// The realm's own, after any hostile ones are gone.
    Candles,
    Defence,
    Corpses,
    Wall,
    Order,
    Production,
    Heat,
    Growth,
    Luck,
    Magic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Killing {
    pub people: Formula,
    /// One corpse is left for every so many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corpses: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RazeTarget {
    Laboratory,
    Temple,
}

impl Feature {
    /// The scale that it is, if it is one.
    pub fn among(self, scales: &mut battle::Scales) -> Option<&mut i32> {
        match self {
            Self::Order => Some(&mut scales.order),
            Self::Production => Some(&mut scales.production),
            Self::Heat => Some(&mut scales.heat),
            Self::Growth => Some(&mut scales.growth),
            Self::Luck => Some(&mut scales.luck),
            Self::Magic => Some(&mut scales.magic),
            _ => None,
        }
    }
}
