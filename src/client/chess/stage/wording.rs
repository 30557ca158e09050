//! Short words for moves and events.

use crate::chess::{
    Action, ActionKind, Choice, Effect, Event, Move, Phase, Position, Side, Square, Turn, readable,
};
use crate::client::chess::board::turns_left;
use crate::text::counted;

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
    format!("{} {}", readable(&actor), notation(turn))
}

/// When an event happened, and by which rule.
pub fn rule_of(event: &Event) -> String {
    let cause = event.cause.label();
    match event.phase {
        Phase::Action => cause.to_owned(),
        _ => format!("{cause}, as {}’s turn starts", Side::on_ply(event.ply)),
    }
}

/// What an event did. Players count in turns, where the log counts in plies.
pub fn sentence(event: &Event) -> String {
    readable(&match (&event.effect, &event.by) {
        (Effect::Marked { mark }, Some(by)) => {
            let wait = counted(turns_left(mark.due.saturating_sub(event.ply)), "turn");
            format!(
                "{by} puts a {} mark on {}, due in {wait}.",
                mark.kind, mark.at
            )
        }
        _ => event.text.clone(),
    })
}

/// `Knight on f6 can attack Queen on h5.`
pub fn threat(choice: &Choice, position: &Position) -> String {
    let name = |at: Square| {
        let kind = position.piece(at).map_or("", |piece| &piece.kind);
        format!("{} on {at}", readable(kind))
    };
    let (attacker, target) = (name(choice.from), name(choice.to));
    match choice.action {
        Action::AutoAttack => format!("{attacker} will attack {target} by itself."),
        action if action.is_melee() => format!("{attacker} can attack {target}."),
        action if action.is_destroy() => format!("{attacker} can destroy {target}."),
        action => format!(
            "{attacker} can reach {target}: {}.",
            action.label().to_lowercase()
        ),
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
