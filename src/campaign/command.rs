//! All that a ruler can do while orders are open. A command is refused with a reason, or applied whole.

use std::borrow::Cow;

use super::land::Decree;
use super::war::Muster;
use super::{Actor, Campaign, CommanderId, Errand, Order, RealmId, Stage};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Order(CommanderId, Order),
    Decree(Decree),
    Muster(Muster),
    EndTurn,
}

/// Why something cannot be done, as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(Cow<'static, str>);

impl Refusal {
    pub fn new(why: impl Into<Cow<'static, str>>) -> Self {
        Self(why.into())
    }

    pub fn unless(holds: bool, why: &'static str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(why)) }
    }
}

impl Campaign {
    pub fn command(&mut self, realm: RealmId, command: &Command) -> Result<(), Refusal> {
        Refusal::unless(self.stage == Stage::Orders, "The month is being resolved.")?;
        Refusal::unless(!self[realm].is_ready, "Your turn has ended.")?;
        match command {
            Command::Order(id, order) => {
                let actor = self.subject(realm, *id)?;
                Refusal::unless(!self[*id].is_raving, "The mad take no orders.")?;
                order.check(self, actor)?;
                self[*id].order = order.clone();
                self[*id].is_sentry = *order == Order::Defend && self[realm].ruler.name().is_some();
                self.fund_works(actor);
            }
            Command::Decree(decree) => decree.apply(self, realm)?,
            Command::Muster(muster) => muster.apply(self, realm)?,
            Command::EndTurn => self[realm].is_ready = true,
        }
        Ok(())
    }

    /// A commander to whom the realm can give commands.
    pub fn subject(&self, realm: RealmId, id: CommanderId) -> Result<Actor, Refusal> {
        let actor = self.actor(id).filter(|_| self[id].realm == realm);
        actor.ok_or_else(|| Refusal::new("That commander is not yours to command."))
    }
}
