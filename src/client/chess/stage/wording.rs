//! Short words for moves and events.

use crate::chess::{Action, ActionKind, Effect, Event, Move, Phase, Square, Turn};

/// The number of the full move to which a ply belongs.
pub fn move_number(ply: u32) -> u32 {
    ply.div_ceil(2)
}

/// A turn's move without its unit: `g1–f3`, `takes b4`, `freezes f3`.
pub fn notation(turn: &Turn) -> String {
    let Some(played) = &turn.played else {
        return String::new();
    };
    let (Move::Act { from, to }, Some(action)) = (played.mv, played.action) else {
        return "passes".to_owned();
    };
    let happened = |is_it: fn(&Effect) -> bool| {
        turn.events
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
        Action::Castle => "castles",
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

/// A turn's move with its unit: `Knight g1–f3`.
pub fn describe(turn: &Turn) -> String {
    let Some(played) = &turn.played else {
        return "The start".to_owned();
    };
    let actor = played
        .unit
        .clone()
        .unwrap_or_else(|| played.side.to_string());
    format!("{actor} {}", notation(turn))
}

/// When an event happened, and by which rule.
pub fn rule_of(event: &Event) -> String {
    let cause = event.cause.label();
    match event.phase.step() {
        Some(step) => format!("Turn start, step {step}: {cause}"),
        None => cause.to_string(),
    }
}

/// The square on which an effect shows.
pub fn subject_of(effect: &Effect) -> Option<Square> {
    match effect {
        Effect::Moved { unit, .. }
        | Effect::Swapped { unit, .. }
        | Effect::Died { unit, .. }
        | Effect::Summoned { unit }
        | Effect::Transformed { unit, .. }
        | Effect::ChangedSides { unit }
        | Effect::Value { unit, .. }
        | Effect::Afflicted { unit, .. }
        | Effect::Recovered { unit, .. }
        | Effect::Enchanted { unit, .. }
        | Effect::Disenchanted { unit }
        | Effect::ArmourBroke { unit }
        | Effect::Voided { unit }
        | Effect::Nullified { unit }
        | Effect::Assimilated { unit }
        | Effect::Doomed { unit }
        | Effect::Rescued { unit }
        | Effect::Foiled { unit } => Some(unit.at),
        Effect::Marked { mark } | Effect::MarkFell { mark } => Some(mark.at),
        Effect::DeathSquare { at, .. } | Effect::DeathSquareUsed { at, .. } => Some(*at),
        Effect::Morale { .. }
        | Effect::Buried { .. }
        | Effect::Passed { .. }
        | Effect::Ended { .. } => None,
    }
}
