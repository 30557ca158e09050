//! Which picture each event gets, how long it takes and how it sounds.

use crate::chess::{Action, ActionKind, Catalogue, Cause, Effect, Event, MarkKind, Status, Trait};
use crate::client::prelude::Sound;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Visual {
    Glide,
    Jump,
    Teleport,
    Blade,
    /// Armour, or a guard, turns a blow.
    Parry,
    Charge,
    Spikes,
    Arrow,
    Fire,
    Frost,
    Water,
    Poison,
    Stone,
    Wind,
    /// A song or a force that draws a unit along.
    Lure,
    Charm,
    Blessing,
    Void,
    Growth,
    Necromancy,
    Summoning,
    Portal,
    Mirror,
    Bats,
    /// A mark is put on a square.
    Mark(MarkKind),
    Thunder,
    Meteor,
    Butterflies,
    /// A status or an enchant wears off.
    Release(Option<Status>),
    Gain,
    Loss,
    /// Only the morale, or the state of the game, changes.
    None,
}

impl Visual {
    pub fn of(event: &Event, units: &Catalogue) -> Self {
        match (&event.effect, event.cause) {
            (Effect::Morale { .. } | Effect::Passed { .. } | Effect::Ended { .. }, _)
            | (_, Cause::Death) => Self::None,
            (Effect::Marked { mark }, _) => Self::Mark(mark.kind),
            (_, Cause::Mark(MarkKind::Thunder)) => Self::Thunder,
            (_, Cause::Mark(MarkKind::Meteor)) => Self::Meteor,
            (_, Cause::Mark(MarkKind::Butterfly)) => Self::Butterflies,
            (Effect::Foiled { .. }, Cause::Action(action)) if !action.is_melee() => {
                Self::of_action(action, event, units)
            }
            (Effect::ArmourBroke { .. } | Effect::Foiled { .. }, _) => Self::Parry,
            (_, Cause::Action(action)) => Self::of_action(action, event, units),
            (_, Cause::Passive(Trait::Reflect)) => Self::Mirror,
            (_, Cause::Passive(Trait::DeathSplash)) => Self::Water,
            (Effect::Afflicted { status, .. }, _) => Self::of_status(*status),
            (Effect::Recovered { status, .. }, _) => Self::Release(Some(*status)),
            (Effect::Disenchanted { .. }, _) => Self::Release(None),
            (Effect::Moved { .. }, _) => Self::Glide,
            (Effect::Swapped { .. }, _) => Self::Teleport,
            (Effect::ChangedSides { .. }, _) => Self::Charm,
            (Effect::Summoned { .. }, _) => Self::Summoning,
            (Effect::Value { from, to, .. }, _) if to > from => Self::Gain,
            (Effect::Assimilated { .. }, _) => Self::Gain,
            (Effect::Died { .. }, Cause::Status(status)) => Self::of_status(status),
            (Effect::Died { .. }, Cause::Passive(Trait::DiesWhenFrozen)) => Self::Frost,
            (Effect::Died { .. }, Cause::Passive(Trait::MeleeDeathDestroysAttacker)) => Self::Fire,
            (Effect::Died { .. } | Effect::Value { .. }, _) => Self::Loss,
            _ => Self::Blessing,
        }
    }

    fn of_status(status: Status) -> Self {
        match status {
            Status::Frozen => Self::Frost,
            Status::Petrified => Self::Stone,
            Status::Poisoned => Self::Poison,
            Status::Compelled => Self::Lure,
        }
    }

    fn of_action(action: Action, event: &Event, units: &Catalogue) -> Self {
        use Action as A;
        let doer = event.by.as_ref().and_then(|by| units.get(&by.kind));
        // What the cold puts out is made of fire.
        let is_fiery = doer.is_some_and(|kind| kind.has(Trait::DiesWhenFrozen));
        match action {
            A::Rush => Self::Charge,
            A::Spikes => Self::Spikes,
            A::RangedDestroy if !is_fiery => Self::Arrow,
            A::RangedDestroy | A::MagicDestroy => Self::Fire,
            A::Freeze | A::FreezeStrike | A::DeathFreezeMinions => Self::Frost,
            A::Splash => Self::Water,
            A::Poison | A::SpawnSlime => Self::Poison,
            A::Petrify | A::PillarOrPetrify => Self::Stone,
            A::RangedPush | A::MagicPush => Self::Wind,
            A::Compel | A::AutoPull | A::DragToAnchor => Self::Lure,
            A::CharmMinion => Self::Charm,
            A::Enchant | A::AutoCure | A::ReviveChampion | A::ReviveSelf => Self::Blessing,
            A::Void | A::Nullify => Self::Void,
            A::PlantSapling => Self::Growth,
            A::MakeGhost | A::Necromancy | A::SummonSkeleton => Self::Necromancy,
            A::CopyEnemy | A::SplitTwins => Self::Mirror,
            A::CallKing | A::BringToAnchor | A::SendFromAnchor => Self::Portal,
            A::BatFlight => Self::Bats,
            A::MarkThunder | A::MarkMeteor | A::MarkButterfly => Self::Loss,
            A::Anchor | A::Unused => Self::None,
            _ if matches!(event.effect, Effect::Died { .. }) => Self::Blade,
            _ if action.needs_line() || action == A::GuardSwap => Self::Glide,
            _ if action.kind() == ActionKind::Melee => Self::Jump,
            _ => Self::Teleport,
        }
    }

    /// Whether the attacker goes to its target in person.
    pub fn is_melee(self) -> bool {
        matches!(self, Self::Blade | Self::Parry | Self::Charge)
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::Glide | Self::Jump | Self::Teleport | Self::Bats)
    }

    /// Whether the board darkens, so that its light shows.
    pub fn is_magic(self) -> bool {
        let is_quiet = matches!(
            self,
            Self::Spikes | Self::Arrow | Self::Release(_) | Self::Gain | Self::Loss | Self::None
        );
        !(is_quiet || self.is_melee() || self.is_move())
    }

    /// The lengths of its cause, flight, hit and fate.
    pub fn seconds(self, is_from_afar: bool) -> [f32; 4] {
        match self {
            Self::None => [0.0; 4],
            Self::Glide | Self::Jump => [0.0, 0.2, 0.0, 0.0],
            Self::Teleport => [0.0, 0.32, 0.0, 0.0],
            Self::Bats => [0.0, 0.6, 0.0, 0.2],
            Self::Blade => [0.09, 0.13, 0.14, 0.28],
            Self::Parry => [0.09, 0.13, 0.2, 0.35],
            Self::Charge => [0.22, 0.16, 0.14, 0.4],
            Self::Arrow => [0.28, 0.2, 0.16, 0.4],
            Self::Spikes => [0.0, 0.12, 0.2, 0.35],
            Self::Thunder => [0.45, 0.1, 0.32, 0.5],
            Self::Meteor => [0.25, 0.45, 0.25, 0.55],
            Self::Release(_) | Self::Gain | Self::Loss => [0.0, 0.0, 0.12, 0.38],
            _ if is_from_afar => [0.28, 0.32, 0.28, 0.45],
            _ => [0.0, 0.0, 0.3, 0.45],
        }
    }

    /// Its sounds as it sets out and as it lands.
    pub fn sounds(self, is_deadly: bool) -> [Option<Sound>; 2] {
        let death = is_deadly.then_some(Sound::Death);
        match self {
            _ if self.is_move() => [Some(Sound::Move), None],
            Self::Blade => [None, Some(Sound::Capture)],
            Self::Parry => [None, Some(Sound::Parry)],
            Self::Charge | Self::Spikes => [None, Some(Sound::Blow)],
            Self::Arrow => [Some(Sound::Arrow), death],
            Self::Fire | Self::Meteor => [Some(Sound::Spell), Some(Sound::Fire)],
            Self::Frost | Self::Water => [Some(Sound::Spell), Some(Sound::Frost)],
            Self::Thunder => [None, Some(Sound::Thunder)],
            _ => [self.is_magic().then_some(Sound::Spell), death],
        }
    }
}
