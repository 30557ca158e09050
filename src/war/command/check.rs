//! Whether a war would take a command.

use crate::war::formula;
use crate::war::gm::GmRule;
use crate::war::{Command, Refusal, Sides, War};

impl War {
    /// Why a command would be refused. It changes nothing and rolls none of the table's dice.
    ///
    /// [`Self::apply`] can still refuse what depends on the command's own first steps: a round after
    /// its thefts or after the last is taken back, and the second army of a write-back.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        if let Some(rule) = required_rule(command) {
            self.require(rule)?;
        }
        match command {
            Command::WriteBack(sides) => sides.first().map_or(Ok(()), |&role| {
                let army = self.battle.sides[role].army.as_ref();
                self.check_army(army.ok_or(Refusal::NoArmy(role))?)
            }),
            Command::FightRound { typed, .. } => {
                self.check_round(Sides::each(|role| &typed[role][..]))
            }
            Command::AutoRound { .. } => self.check_round(Sides::default()),
            Command::RerollRound { .. } => {
                let last = self.history.last();
                last.map_or(Ok(()), |round| self.take_back_place(&round.id).map(drop))
            }
            Command::Retreat => self.check_retreat(),
            Command::TakeBack(round) => self.take_back_place(round).map(drop),
            Command::RollFormula { formula, .. } => formula::check(formula),
            Command::NewArmy => self.check_room_for_army(),
            Command::EditArmy { old, edited, .. } => self.check_revision(old, edited),
            Command::NewFaction(name) => self.check_faction(None, name),
            Command::EditFaction { name, edited, .. } => {
                self.check_faction(Some(name), &edited.name)
            }
            Command::AddClass { name, .. } => self.classes.free_name(name, None).map(drop),
            Command::RenameClass { class, name } => {
                self.classes.free_name(name, Some(class)).map(drop)
            }
            Command::DeleteClass(class) => self.check_class_unused(class),
            Command::NextTurn => self.check_turn(),
            Command::NextStage if self.campaign.stage.next().is_none() => self.check_turn(),
            Command::RollInvaders => self.check_invaders(),
            Command::March { army, .. }
            | Command::Rest(army)
            | Command::LoseCommander { army, .. } => self.current(army).map(drop),
            Command::Split {
                army,
                name,
                size,
                str,
            } => self.check_split(army, name, *size, *str),
            Command::TradeMedal { army, .. } => match self.current(army)?.record.medals {
                0 => Err(Refusal::NoMedal),
                _ => Ok(()),
            },
            Command::BuyDoctrine {
                army,
                training,
                currency,
            } => self.check_purchase(army, *training, *currency),
            Command::RollSurvivors { beaten, .. } => self.beaten(*beaten).map(drop),
            Command::DecideFate {
                beaten,
                fate,
                currency,
                momentous,
            } => self.check_fate(*beaten, *fate, *currency, *momentous),
            Command::ReleaseSurvivors(place) => self
                .campaign
                .survivors
                .get(*place)
                .map(drop)
                .ok_or(Refusal::Gone),
            Command::TakePlace { name, .. } if name.trim().is_empty() => Err(Refusal::NoName),
            Command::Import(import) => import.preview(self).map(drop),
            _ => Ok(()),
        }
    }

    fn require(&self, rule: GmRule) -> Result<(), Refusal> {
        if self.settings.uses(rule) {
            Ok(())
        } else {
            Err(Refusal::RuleOff(rule))
        }
    }
}

/// The campaign rule that must be switched on.
fn required_rule(command: &Command) -> Option<GmRule> {
    Some(match command {
        Command::NextStage | Command::RollInvaders | Command::March { .. } => GmRule::Stages,
        Command::Retreat => GmRule::Retreat,
        Command::Rest(_) => GmRule::Exhaustion,
        Command::Split { .. } => GmRule::Split,
        Command::LoseCommander { .. } => GmRule::FallenCommanders,
        Command::TradeMedal { .. } => GmRule::Medals,
        Command::BuyDoctrine { .. } => GmRule::DoctrineCosts,
        Command::RollSurvivors { .. }
        | Command::DecideFate { .. }
        | Command::ReleaseSurvivors(_)
        | Command::TakePlace { .. } => GmRule::Aftermath,
        _ => return None,
    })
}
