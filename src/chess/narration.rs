//! A sentence for each event.

use std::fmt;

use super::rules::{DECAY_AFTER, Report};
use super::{Action, ActionKind, Actor, Cause, Effect, MarkKind, Side, Square, Status, Trait};
use crate::text::counted;

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.kind, self.at)
    }
}

impl Report {
    pub fn sentence(&self) -> String {
        match &self.effect {
            Effect::Moved { unit, to } => self.moved(unit, *to),
            Effect::Swapped { unit, other } if self.cause == Cause::Action(Action::GuardSwap) => {
                format!("{unit} guards {other}, and they swap places.")
            }
            Effect::Swapped { unit, other } => format!("{unit} swaps places with {other}."),
            Effect::Died { unit, .. } => self.died(unit),
            Effect::Summoned { unit } => self.summoned(unit),
            Effect::Transformed { unit, into } => self.transformed(unit, into),
            Effect::ChangedSides { unit } => format!("{unit} goes over to {}.", unit.side.other()),
            Effect::Value { unit, from, to } => {
                let verb = if to > from { "gains" } else { "loses" };
                format!(
                    "{unit} {verb} {} value, and is worth {to}.",
                    to.abs_diff(*from)
                )
            }
            &Effect::Morale { side, amount } => self.morale(side, amount),
            Effect::Afflicted {
                unit,
                status,
                plies,
            } => {
                format!(
                    "{unit} is {status}{} for {}.",
                    self.agent(unit),
                    counted(plies / 2, "turn")
                )
            }
            Effect::Recovered { unit, status } => match &self.by {
                Some(healer) => format!("{healer} cures {unit}, which is no longer {status}."),
                None => format!("{unit} is no longer {status}."),
            },
            Effect::Enchanted { unit, turns: count } => {
                format!(
                    "{unit} is enchanted{} for {}.",
                    self.agent(unit),
                    counted(*count, "turn")
                )
            }
            Effect::Disenchanted { unit } => format!("{unit} is no longer enchanted."),
            Effect::ArmourBroke { unit } => {
                format!(
                    "The armour of {unit} stops the attack{}, and breaks.",
                    self.agent(unit)
                )
            }
            Effect::Voided { unit } => {
                format!("{unit} is voided{}, and can only move.", self.agent(unit))
            }
            Effect::Nullified { unit } => {
                format!(
                    "{unit} is nullified{}, and blocks no line.",
                    self.agent(unit)
                )
            }
            Effect::Assimilated { unit } => format!("{unit} takes over its victim's moves."),
            Effect::Doomed { unit } => format!("{unit} is doomed by the butterfly mark."),
            Effect::Rescued { unit } => format!("{unit} is rescued by {}.", unit.side.other()),
            Effect::Marked { mark } => {
                let caster = self
                    .by
                    .as_ref()
                    .map_or_else(|| mark.side.to_string(), Actor::to_string);
                format!(
                    "{caster} puts a {} mark on {}, due on ply {}.",
                    mark.kind, mark.at, mark.due
                )
            }
            Effect::MarkFell { mark } => match mark.kind {
                MarkKind::Thunder => format!("Thunder strikes {}.", mark.at),
                MarkKind::Meteor => format!("A meteor falls on {}.", mark.at),
                MarkKind::Butterfly => format!("The butterfly mark on {} opens.", mark.at),
            },
            Effect::DeathSquare { side, at } => format!("{side} has a death square on {at}."),
            Effect::DeathSquareUsed { side, at } => {
                format!("{side}'s death square on {at} is used up.")
            }
            Effect::Buried { side, kind } => format!("{kind} goes to {side}'s graveyard."),
            Effect::Foiled { unit } => format!("The action cannot affect {unit}, and is wasted."),
            Effect::Passed { side } => format!("{side} has no legal action, and passes."),
            Effect::Ended { outcome } => outcome.to_string(),
        }
    }

    /// The unit that did it, if that is not `unit` itself.
    fn other_than(&self, unit: &Actor) -> Option<&Actor> {
        self.by.as_ref().filter(|by| by.id != unit.id)
    }

    fn agent(&self, unit: &Actor) -> String {
        self.other_than(unit)
            .map(|by| format!(" by {}", by.kind))
            .unwrap_or_default()
    }

    fn moved(&self, unit: &Actor, to: Square) -> String {
        let is_forced = self.other_than(unit).is_some();
        let verb = match self.cause {
            Cause::Action(Action::Castle) => "castles",
            Cause::Action(Action::AutoPull | Action::DragToAnchor) => "is pulled",
            Cause::Action(Action::BringToAnchor | Action::CallKing) => "is called",
            Cause::Action(Action::SendFromAnchor) => "is sent",
            Cause::Passive(Trait::Formation) => "keeps formation",
            Cause::Passive(Trait::EnemyDeathAdvances) => "advances",
            Cause::Status(_) => "is compelled",
            Cause::Mark(_) => "is thrown",
            _ if is_forced => "is pushed",
            Cause::Action(Action::Teleport | Action::TeleportFromStart | Action::TeleportSwap) => {
                "teleports"
            }
            Cause::Action(Action::BatFlight) => "flies",
            Cause::Action(Action::Rush) => "rushes",
            _ => "moves",
        };
        let agent = if verb.starts_with("is") {
            self.agent(unit)
        } else {
            String::new()
        };
        format!("{} {verb} from {} to {to}{agent}.", unit.kind, unit.at)
    }

    fn died(&self, unit: &Actor) -> String {
        match (self.cause, self.other_than(unit)) {
            (Cause::Action(Action::Spikes), Some(by)) => {
                format!("{unit} dies on the spikes of {}.", by.kind)
            }
            (Cause::Passive(Trait::Reflect), Some(by)) => {
                format!("{} reflects the blow, and {unit} dies.", by.kind)
            }
            (Cause::Action(action), Some(by)) if action.is_destroy() => {
                format!("{by} destroys {unit}.")
            }
            (Cause::Action(Action::AutoAttack), Some(by)) => {
                format!("{by} attacks by itself, and kills {unit}.")
            }
            (Cause::Action(_), Some(by)) => format!("{by} kills {unit}."),
            (_, Some(by)) => format!("The dying {} takes {unit} with it.", by.kind),
            (Cause::Status(Status::Poisoned), _) => format!("{unit} dies of poison."),
            (Cause::Mark(kind), _) => format!("{unit} is killed by the {kind}."),
            (Cause::Passive(Trait::DiesWhenFrozen), _) => format!("{unit} is frozen, and dies."),
            (Cause::Passive(Trait::DiesAtZeroValue), _) => {
                format!("{unit} has no value left, and dies.")
            }
            _ => format!("{unit} spends itself, and dies."),
        }
    }

    fn summoned(&self, unit: &Actor) -> String {
        let Actor { kind, at, side, .. } = unit;
        match (self.cause, &self.by) {
            (Cause::Action(Action::ReviveSelf), _) => format!("{kind} lives again on {at}."),
            (Cause::Action(Action::ReviveChampion), Some(by)) => format!("{by} revives {unit}."),
            (
                Cause::Action(Action::SpawnSlime) | Cause::Passive(Trait::DeathLeavesEgg),
                Some(by),
            ) => {
                format!("The fallen {} leaves {unit}.", by.kind)
            }
            (_, Some(by)) => format!("{by} summons {unit}."),
            (_, None) => format!("{side}'s {kind} appears on {at}."),
        }
    }

    fn transformed(&self, unit: &Actor, into: &Actor) -> String {
        let verb = match self.cause {
            Cause::Passive(Trait::Promotes) => "is promoted to",
            Cause::Passive(Trait::Hatches) => "hatches into",
            Cause::Passive(Trait::Grows) => "grows into",
            Cause::Passive(Trait::RevertsAtValue) => "reverts to",
            Cause::Passive(Trait::KillCrowns) => "is crowned",
            _ if self.other_than(unit).is_some() => "is turned into",
            _ => "becomes",
        };
        let owner = if into.side == unit.side {
            String::new()
        } else {
            format!("{}'s ", into.side)
        };
        format!("{unit} {verb} {owner}{}{}.", into.kind, self.agent(unit))
    }

    fn morale(&self, side: Side, amount: i32) -> String {
        let size = amount.unsigned_abs();
        let unit = self.by.as_ref().map_or("a unit", |by| &by.kind);
        let reason = match self.cause {
            Cause::Action(action) if action.kind() == ActionKind::Trigger => {
                return format!("{side} pays {size} morale for {unit}'s cure.");
            }
            Cause::Action(_) => return format!("{side} pays {size} morale for {unit}'s action."),
            Cause::KingDrain => "for having no King".to_owned(),
            Cause::Decay => format!("to decay, which sets in after {DECAY_AFTER} moves"),
            Cause::Passive(Trait::DeathPenalty) => format!("for the loss of its {unit}"),
            Cause::Passive(Trait::DeathCostsOpponent) => format!("for the death of the {unit}"),
            Cause::Passive(Trait::Rescuable) => format!("for rescuing the {unit}"),
            Cause::Passive(Trait::KillCrowns) => "for its new King".to_owned(),
            _ => format!("for {unit}'s kill"),
        };
        format!(
            "{side} {} {size} morale {reason}.",
            if amount > 0 { "gains" } else { "loses" }
        )
    }
}
