//! A move in a few words, for any unit.

use crate::chess::{Action, ActionKind, Effect, Move, Phase, Side, Turn, readable};

/// The number of the full move to which a ply belongs.
pub fn move_number(ply: u32) -> u32 {
    ply.div_ceil(2)
}

impl Turn {
    /// Its move without its unit: `g1–f3`, `takes b4`, `freezes f3`.
    pub fn notation(&self) -> String {
        let Some(played) = &self.played else {
            return String::new();
        };
        let (Move::Act { from, to }, Some(action)) = (played.mv, played.action) else {
            return "passes".to_owned();
        };
        let happened = |is_it: fn(&Effect) -> bool| {
            self.events
                .iter()
                .any(|event| event.phase == Phase::Action && is_it(&event.effect))
        };
        let verb = match action {
            _ if action.is_destroy() => "destroys",
            _ if action.kind() == ActionKind::Melee
                && happened(|effect| matches!(effect, Effect::Died { .. })) =>
            {
                "takes"
            }
            _ if happened(|effect| {
                matches!(effect, Effect::ArmourBroke { .. } | Effect::Foiled { .. })
            }) =>
            {
                "strikes"
            }
            Action::MarkThunder | Action::MarkMeteor | Action::MarkButterfly => "marks",
            Action::Poison => "poisons",
            Action::Freeze | Action::FreezeStrike => "freezes",
            Action::Splash => "splashes",
            Action::Compel => "compels",
            Action::Enchant => "enchants",
            Action::CharmMinion => "charms",
            Action::CopyEnemy => "copies",
            Action::Castle => "castles with",
            Action::Rush => "rushes",
            Action::RangedPush | Action::MagicPush => "pushes",
            Action::BringToAnchor | Action::DragToAnchor => "pulls",
            Action::SendFromAnchor | Action::CallKing => "sends to",
            Action::Petrify | Action::PillarOrPetrify if played.target.is_some() => "petrifies",
            _ if happened(|effect| matches!(effect, Effect::Summoned { .. }))
                && action.kind() != ActionKind::Melee =>
            {
                "summons"
            }
            _ if matches!(action.kind(), ActionKind::Magic | ActionKind::Ranged) => "hexes",
            _ => return format!("{from}–{to}"),
        };
        format!("{verb} {to}")
    }

    /// Its move with its unit: `Knight g1–f3`.
    pub fn describe(&self) -> String {
        let Some(played) = &self.played else {
            return "The start".to_owned();
        };
        let actor = played
            .unit
            .clone()
            .unwrap_or_else(|| played.side.to_string());
        format!("{} {}", readable(&actor), self.notation())
    }

    /// The number that goes before its move: `12.` for White's, and `12…` for Black's.
    pub fn number(&self) -> String {
        let ply = self.after.ply.saturating_sub(1);
        let dots = if Side::on_ply(ply) == Side::White {
            "."
        } else {
            "…"
        };
        format!("{}{dots}", move_number(ply))
    }
}
