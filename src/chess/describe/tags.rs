//! Broad families of ability, by which a list of units can be filtered.

use strum::IntoEnumIterator;

use crate::chess::{Action, ActionKind, Kind, Trait};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::EnumIter,
)]
pub enum Tag {
    Jumps,
    Teleports,
    Swaps,
    Ranged,
    Magic,
    Trigger,
    Destroys,
    Freezes,
    Petrifies,
    Poisons,
    #[strum(to_string = "Moves others")]
    MovesOthers,
    Marks,
    Summons,
    Converts,
    Protects,
    Armoured,
    Retaliates,
    Immune,
    Transparent,
    Promotes,
    Transforms,
    #[strum(to_string = "On a kill")]
    OnKill,
    #[strum(to_string = "On its death")]
    OnDeath,
}

impl Tag {
    /// The actions and the passives that earn it.
    #[rustfmt::skip]
    fn earned_by(self) -> (&'static [Action], &'static [Trait]) {
        use Action as A;
        use Trait as T;
        match self {
            Self::Ranged | Self::Trigger => (&[], &[]),
            Self::Magic => (&[], &[T::AugmentStrikeChampions, T::AugmentBringAllies, T::AugmentRaiseSkeletons]),
            Self::Jumps => (&[A::JumpAttack, A::JumpAttackOnly, A::JumpAttackMinion, A::JumpAttackSwap, A::LeapAttack], &[]),
            Self::Teleports => (&[A::Teleport, A::TeleportFromStart, A::TeleportSwap, A::BatFlight], &[T::AugmentTeleportBesideRoyals, T::AugmentTeleportToDeathSquares]),
            Self::Swaps => (&[A::TeleportSwap, A::JumpAttackSwap, A::GuardSwap], &[T::ChampionKillSwapsWithKing]),
            Self::Destroys => (&[A::RangedDestroy, A::MagicDestroy], &[]),
            Self::Freezes => (&[A::Freeze, A::Splash, A::FreezeStrike, A::DeathFreezeMinions], &[T::FreezesTargeter, T::DeathSplash]),
            Self::Petrifies => (&[A::Petrify, A::PillarOrPetrify], &[]),
            Self::Poisons => (&[A::Poison], &[T::MeleeDeathPoisonsAttacker]),
            Self::MovesOthers => (&[A::Rush, A::RangedPush, A::MagicPush, A::Splash, A::Compel, A::AutoPull, A::CallKing, A::BringToAnchor, A::DragToAnchor, A::SendFromAnchor], &[T::AugmentBringAllies, T::DeathSplash, T::Formation]),
            Self::Marks => (&[A::MarkThunder, A::MarkMeteor, A::MarkButterfly], &[T::AvengesWithThunder]),
            Self::Summons => (&[A::SummonSkeleton, A::PlantSapling, A::PillarOrPetrify, A::SplitTwins, A::ReviveChampion, A::SpawnSlime], &[T::AugmentRaiseSkeletons, T::EnemyPushSummons]),
            Self::Converts => (&[A::CharmMinion, A::PlantSapling, A::MakeGhost, A::Necromancy], &[]),
            Self::Protects => (&[A::Enchant, A::AutoCure, A::GuardSwap], &[T::DeathEnchantsMinions, T::DeathEnchantsAdjacentChampions]),
            Self::Armoured => (&[A::ArmorMoveAttack], &[]),
            Self::Retaliates => (&[A::Spikes], &[T::Reflect, T::FreezesTargeter, T::MeleeDeathDestroysAttacker, T::MeleeDeathPoisonsAttacker, T::AvengesWithThunder]),
            Self::Immune => (&[], &[T::StatusImmune, T::PoisonImmune, T::FreezeImmune, T::PetrifyImmune, T::CompelImmune, T::MagicImmune, T::RangedImmune, T::TriggerImmune, T::DisplacementImmune, T::MinionProof]),
            Self::Transparent => (&[], &[T::Transparent]),
            Self::Promotes => (&[], &[T::Promotes]),
            Self::Transforms => (&[A::CopyEnemy, A::BatFlight, A::SplitTwins], &[T::KillTransforms, T::KillCrowns, T::FeedsOnDeaths, T::PetrifyTransforms, T::EnemyPushTransforms, T::Hatches, T::RevertsAtValue, T::Grows]),
            Self::OnKill => (&[], &[T::KillDestroysSelf, T::KillTransforms, T::KillCrowns, T::KillGainsValue, T::KillGainsHalfValue, T::KillLosesValue, T::KillCostsMorale, T::KillDrains, T::ChampionKillSwapsWithKing, T::ChampionKillDefects, T::MeleeKillAssimilates]),
            Self::OnDeath => (&[A::SpawnSlime, A::ReviveSelf, A::DeathFreezeMinions], &[T::DeathPenalty, T::DeathCostsOpponent, T::DeathLeavesEgg, T::DeathSplash, T::DeathEnchantsMinions, T::DeathEnchantsAdjacentChampions, T::DeathGivesKingHalfValue]),
        }
    }

    /// Every action of this kind earns it too.
    fn action_kind(self) -> Option<ActionKind> {
        match self {
            Self::Ranged => Some(ActionKind::Ranged),
            Self::Magic => Some(ActionKind::Magic),
            Self::Trigger => Some(ActionKind::Trigger),
            _ => None,
        }
    }
}

impl Kind {
    pub fn has_tag(&self, tag: Tag) -> bool {
        let (actions, traits) = tag.earned_by();
        let earns =
            |action: Action| actions.contains(&action) || tag.action_kind() == Some(action.kind());
        self.moves.actions().any(earns) || traits.iter().any(|&wanted| self.has(wanted))
    }

    pub fn tags(&self) -> impl Iterator<Item = Tag> {
        Tag::iter().filter(|&tag| self.has_tag(tag))
    }
}
