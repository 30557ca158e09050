//! Short words for events and threats.

use crate::chess::{Action, Choice, Effect, Event, Phase, Position, Side, Square, readable};
use crate::client::chess::board::turns_left;
use crate::text::counted;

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
