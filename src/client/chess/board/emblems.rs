//! The icon and colour by which each action, status and mark is known on every screen.

use bevy_egui::egui::Color32;
use bevy_egui::egui::ecolor::HsvaGamma;

use crate::chess::{Action, ActionKind, Cause, MarkKind, Status};
use crate::client::prelude::*;

const FROST: Color32 = Color32::from_rgb(0x5c, 0xb0, 0xf0);
const VENOM: Color32 = Color32::from_rgb(0x6c, 0xc8, 0x50);
const STONE: Color32 = Color32::from_rgb(0xb0, 0xac, 0xa4);
const STORM: Color32 = Color32::from_rgb(0xa8, 0x80, 0xf4);
const FLAME: Color32 = Color32::from_rgb(0xf8, 0x8c, 0x3c);
const GLAMOUR: Color32 = Color32::from_rgb(0xf4, 0xa0, 0xe8);
const WIND: Color32 = Color32::from_rgb(0x48, 0xcc, 0xc4);

#[derive(Clone, Copy)]
pub struct Emblem {
    pub icon: Icon<'static>,
    /// Bright enough for a panel.
    pub colour: Color32,
}

impl Emblem {
    fn new(icon: Icon<'static>, colour: Color32) -> Self {
        Self { icon, colour }
    }

    /// The colour, dark enough for the board and for white figures on top.
    pub fn deep(self) -> Color32 {
        Self::deepen(self.colour)
    }

    pub fn deepen(colour: Color32) -> Color32 {
        let bright = HsvaGamma::from(colour);
        HsvaGamma {
            s: (bright.s * 1.25).min(1.0),
            v: bright.v * bright.v * 0.72,
            ..bright
        }
        .into()
    }

    pub fn status(status: Status) -> Self {
        match status {
            Status::Frozen => Self::new(Icon("snowflake2"), FROST),
            Status::Petrified => Self::new(Icon("stone-block"), STONE),
            Status::Poisoned => Self::new(Icon("poison-bottle"), VENOM),
            Status::Compelled => Self::new(Icon("magnet"), FLAME),
        }
    }

    pub fn mark(kind: MarkKind) -> Self {
        match kind {
            MarkKind::Thunder => Self::new(Icon("focused-lightning"), STORM),
            MarkKind::Meteor => Self::new(Icon("burning-meteor"), FLAME),
            MarkKind::Butterfly => Self::new(Icon("butterfly"), WIND),
        }
    }

    pub fn enchant() -> Self {
        Self::new(Icon("round-star"), GLAMOUR)
    }

    pub fn death() -> Self {
        Self::new(Icon("death-skull"), STONE)
    }

    pub fn action(action: Action, palette: &Palette) -> Self {
        use Action as A;
        match action {
            A::Poison => Self::status(Status::Poisoned),
            A::Freeze | A::FreezeStrike | A::DeathFreezeMinions => Self::status(Status::Frozen),
            A::Petrify | A::PillarOrPetrify => Self::status(Status::Petrified),
            A::Compel | A::AutoPull | A::DragToAnchor => Self::status(Status::Compelled),
            A::MarkThunder => Self::mark(MarkKind::Thunder),
            A::MarkMeteor => Self::mark(MarkKind::Meteor),
            A::MarkButterfly => Self::mark(MarkKind::Butterfly),
            A::Enchant | A::AutoCure | A::ReviveSelf | A::ReviveChampion => Self::enchant(),
            A::Splash => Self::new(Icon("water-drop"), FROST),
            A::RangedPush | A::MagicPush => Self::new(Icon("tornado"), WIND),
            A::Void | A::Nullify => Self::new(Icon("interdiction"), STORM),
            A::CharmMinion => Self::new(Icon("lips"), FLAME),
            A::PlantSapling => Self::new(Icon("sprout"), VENOM),
            A::SpawnSlime => Self::new(Icon("slime"), VENOM),
            A::MakeGhost => Self::new(Icon("ghost"), STONE),
            A::Necromancy | A::SummonSkeleton => Self::death(),
            A::CopyEnemy | A::SplitTwins => Self::new(Icon("duality-mask"), WIND),
            A::CallKing => Self::new(Icon("crown"), palette.accent),
            A::Castle => Self::new(Icon("chess-rook"), palette.accent),
            A::BatFlight => Self::new(Icon("bat"), STORM),
            A::Anchor | A::BringToAnchor | A::SendFromAnchor => Self::new(Icon("anchor"), WIND),
            A::GuardSwap | A::ArmorMoveAttack => Self::new(Icon("shield"), FROST),
            A::TeleportSwap => Self::new(Icon("cycle"), WIND),
            A::JumpAttackSwap => Self::new(Icon("cycle"), FLAME),
            A::Rush => Self::new(Icon("charging-bull"), FLAME),
            A::LeapAttack => Self::new(Icon("frog"), FLAME),
            A::JumpAttackMinion => Self::new(Icon("chess-pawn"), FLAME),
            A::RangedDestroy => Self::new(Icon("broadhead-arrow"), palette.bad),
            A::MagicDestroy => Self::new(Icon("magic-swirl"), palette.magic),
            _ if action.kind() == ActionKind::Move => Self::new(Icon("footsteps"), palette.good),
            _ => Self::new(Icon("crossed-swords"), palette.bad),
        }
    }

    pub fn cause(cause: Cause, palette: &Palette) -> Self {
        match cause {
            Cause::Action(action) => Self::action(action, palette),
            Cause::Status(status) => Self::status(status),
            Cause::Mark(kind) => Self::mark(kind),
            Cause::Enchant => Self::enchant(),
            Cause::Death => Self::death(),
            Cause::Passive(_) => Self::new(Icon("star-swirl"), palette.accent),
            Cause::KingDrain => Self::new(Icon("crowned-skull"), palette.bad),
            Cause::Decay | Cause::NoAction => Self::new(Icon("hourglass"), STONE),
            Cause::Judgement => Self::new(Icon("scales"), palette.accent),
        }
    }
}
