//! A sentence or two for each action, trigger and marker.

use crate::chess::rules::SECOND_LIFE;
use crate::chess::{Action, ActionKind, MarkKind};
use crate::text::counted;

impl Action {
    pub fn sentence(self) -> String {
        let reach = match self.kind() {
            ActionKind::Ranged => " Ranged: it needs a clear line.",
            ActionKind::Magic => " Magic: nothing blocks it.",
            _ => "",
        };
        match self.pay() {
            0 => format!("{}{reach}", self.effect()),
            pay => format!("{}{reach} Pay {pay} morale.", self.effect()),
        }
    }

    #[rustfmt::skip]
    fn effect(self) -> String {
        let turns = counted(self.turns(), "turn");
        let squares = counted(self.distance(), "square");
        match self {
            Self::Move => "Move to an empty square along a clear line.".into(),
            Self::MoveFromStart => "Move along a clear line, if this unit has not yet moved.".into(),
            Self::Teleport => "Go to an empty square, over anything.".into(),
            Self::TeleportFromStart => "Go to an empty square, over anything, if this unit has not yet moved.".into(),
            Self::TeleportSwap => "Go to an empty square or swap with an ally, over anything.".into(),
            Self::Attack => "Kill an enemy along a clear line and take its square.".into(),
            Self::MoveAttack => "Move or attack along a clear line.".into(),
            Self::ArmorMoveAttack => "Move or attack. The first normal attack from one of these squares only breaks the armour.".into(),
            Self::JumpAttack => "Move or attack over anything, ignoring armour.".into(),
            Self::JumpAttackOnly => "Attack over anything, ignoring armour.".into(),
            Self::JumpAttackMinion => "Attack a minion over anything, ignoring armour.".into(),
            Self::JumpAttackSwap => "Move, attack or swap with an ally over anything, ignoring armour.".into(),
            Self::PathAttackStraight => "Attack along a clear path of one diagonal step and then straight ones.".into(),
            Self::PathAttackDiagonal => "Attack along a clear path of one straight step and then diagonal ones.".into(),
            Self::LeapAttack => "Step here, or kill an enemy by leaping to the empty square beyond it, ignoring armour. It must leap on along that line while it can.".into(),
            Self::Rush => format!("Charge along a clear line and drive an enemy back {squares}. One with less room than that is killed, armour or not."),
            Self::RangedDestroy | Self::MagicDestroy => "Kill an enemy without moving.".into(),
            Self::Petrify => format!("Petrify an enemy for {turns}."),
            Self::RangedPush | Self::MagicPush => format!("Push any unit up to {squares} away."),
            Self::Compel => format!("Compel an enemy to step this way before each of its next {turns}."),
            Self::SplitTwins => "Become two twins, one here, each with this unit's value.".into(),
            Self::Void => "Turn all of an enemy's squares into plain moves and teleports, until it transforms.".into(),
            Self::Poison => format!("Poison an enemy, which dies in {turns}."),
            Self::Freeze => format!("Freeze an enemy for {turns}."),
            Self::Splash => format!("Push an enemy {squares} away and freeze it for {turns}."),
            Self::FreezeStrike => format!("Freeze an enemy for {turns}, and die on its square."),
            Self::PillarOrPetrify => format!("Raise a pillar on an empty square, or petrify an enemy for {turns}."),
            Self::Enchant => format!("Shield an ally from melee for {turns}. Meanwhile it cannot target a King."),
            Self::CharmMinion => "Bring an enemy minion over to your side.".into(),
            Self::Nullify => "Make an enemy worth 0, and transparent.".into(),
            Self::PlantSapling => "Plant a Sapling on an empty square, or turn an enemy into your Sapling.".into(),
            Self::MakeGhost => "Turn an enemy into your Ghost.".into(),
            Self::Necromancy => "Raise an allied Skeleton one tier, or turn an enemy minion into your BonePile.".into(),
            Self::CopyEnemy => "Become a fresh copy of an enemy, even a King.".into(),
            Self::SummonSkeleton => "Summon a Skeleton worth 0.".into(),
            Self::ReviveChampion => "Die to bring back your latest fallen champion that costs at most twice this unit's value.".into(),
            Self::CallKing => "Bring your King to an empty square.".into(),
            Self::BringToAnchor => "Put any unit on this unit's empty anchor square.".into(),
            Self::DragToAnchor => "Slide any unit as far as it goes towards this unit's anchor square.".into(),
            Self::MarkThunder => format!("Mark a square. In {} whoever stands there dies.", delay(MarkKind::Thunder)),
            Self::MarkMeteor => format!("Mark a square. In {} whoever stands there dies, and its neighbours are pushed away.", delay(MarkKind::Meteor)),
            Self::MarkButterfly => format!("Die to mark a square. In {} an enemy there dies, an ally is enchanted for {turns}, or a Butterfly appears.", delay(MarkKind::Butterfly)),
            Self::SendFromAnchor => "Send whoever stands on the anchor to this empty square. Only the immovable resist.".into(),
            Self::BatFlight => "Fly to an empty square and become a Bat, even while frozen or petrified.".into(),
            Self::Castle => "Once a game, move up to an allied champion, which hops to the square behind.".into(),
            Self::Anchor => "The square that this unit brings others to, or sends them from.".into(),
            Self::Spikes => "An enemy that kills this unit in melee from here dies too.".into(),
            Self::AutoAttack => "Before each of your turns, attacks an enemy here by itself.".into(),
            Self::AutoPull => "Before each of your turns, pulls each enemy here one square closer along a clear line.".into(),
            Self::AutoCure => "Before each of your turns, must cure every status of an ally here.".into(),
            Self::GuardSwap => "When an enemy targets an allied champion here, swaps with it and takes the blow.".into(),
            Self::SpawnSlime => "When killed in melee, leaves a Slime on each of these squares that is empty.".into(),
            Self::ReviveSelf => format!("When killed in melee, returns here worth {SECOND_LIFE} less, if it had that much and the square is empty."),
            Self::DeathFreezeMinions => format!("When it dies, enemy minions on these squares are frozen for {turns}."),
            Self::Unused => "Does nothing.".into(),
        }
    }
}

fn delay(mark: MarkKind) -> String {
    let plies = mark.delay();
    format!(
        "{}{} turns",
        plies / 2,
        if plies % 2 == 1 { "½" } else { "" }
    )
}
