//! What each command is called, on the Undo button and in the journal.

use std::fmt;

use crate::war::{Command, SideOverride, Term};

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::LoadArmy { role, .. } | Self::PlaceArmy { role, .. } => {
                return write!(f, "Load the {}", role.id());
            }
            Self::EditSide { role, .. } => {
                let what = self.first_override().map_or("orders", SideOverride::name);
                return write!(f, "Change the {}'s {what}", role.id());
            }
            Self::EditArmy { old, .. } => return write!(f, "Edit {}", old.name),
            Self::SetMeter { meter, .. } => return write!(f, "Move {meter}"),
            Self::LoadExample => "Load the example",
            Self::ClearTable => "Clear the table",
            Self::SwapSides => "Swap sides",
            Self::SetBattle { .. } => "Change the battle",
            Self::WriteBack(_) => "Save an army",
            Self::FightRound { .. } => "Fight a round",
            Self::AutoRound { .. } => "Fight a round",
            Self::RerollRound { .. } => "Reroll a round",
            Self::Retreat => "Roll to retreat",
            Self::TakeBack(_) => "Take back rounds",
            Self::RollFormula { .. } => "Roll dice",
            Self::NewArmy => "New army",
            Self::SetReveal { .. } => "Reveal an army",
            Self::SetRecord { .. } => "Change an army's condition",
            Self::DeleteArmy(_) => "Delete an army",
            Self::NewFaction(_) => "New faction",
            Self::EditFaction { .. } => "Edit a faction",
            Self::DeleteFaction(_) => "Delete a faction",
            Self::AddClass { .. } => "Add a class",
            Self::RenameClass { .. } => "Rename a class",
            Self::EditClass(_) => "Edit a class",
            Self::DeleteClass(_) => "Delete a class",
            Self::NextTurn => "Next turn",
            Self::NewSession => "New session",
            Self::SetWeather(_) => "Set the weather",
            Self::SetOptions { .. } => "Change the options",
            Self::SetGmRules(_) => "Switch a campaign rule",
            Self::SetTreasury { .. } => "Change the treasury",
            Self::ChoosePolicy { .. } => "Choose a trade doctrine",
            Self::NextStage => "Next stage",
            Self::RollInvaders => "Order the invaders",
            Self::March { .. } => "March",
            Self::Rest(_) => "Rest",
            Self::Split { .. } => "Split an army",
            Self::LoseCommander { .. } => "Lose a commander",
            Self::TradeMedal { .. } => "Trade a medal",
            Self::BuyDoctrine { .. } => "Buy a doctrine",
            Self::RollSurvivors { .. } => "Roll for survivors",
            Self::DecideFate { .. } => "Decide the survivors' fate",
            Self::ReleaseSurvivors(_) => "Let survivors go",
            Self::TakePlace { .. } => "Take a place",
            Self::Rename(_) => "Rename the war",
            Self::Import(_) => "Import",
            Self::ClearHistory => "Clear the history",
            Self::Wipe => "Wipe the war",
        })
    }
}
