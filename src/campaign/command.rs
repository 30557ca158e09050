//! All that a ruler can do while orders are open. A command is refused with a reason, or applied whole.

use std::borrow::Cow;

use super::land::Decree;
use super::war::Muster;
use super::{Actor, Campaign, CommanderId, Errand, Order, RealmId, Settling, Stage};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Order(CommanderId, Order),
    Decree(Decree),
    Muster(Muster),
    /// How this realm wants its fights settled. It binds nobody else.
    Settle(Settling),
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
                self.assign(actor, order);
            }
            Command::Decree(decree) => decree.apply(self, realm)?,
            Command::Muster(muster) => {
                let before = self.before_muster(realm, muster);
                muster.apply(self, realm)?;
                self.war.unmustered.extend(before);
            }
            Command::Settle(settling) => self[realm].settling = Some(*settling),
            Command::EndTurn => self[realm].is_ready = true,
        }
        Ok(())
    }

    /// Gives a command both here and in its ruler's `view`, which alone may refuse an order. A refusal
    /// by the game itself would tell of what lies unseen; such an order is dropped as its time comes.
    pub fn command_by_view(
        &mut self,
        view: &mut Self,
        realm: RealmId,
        command: &Command,
    ) -> Result<(), Refusal> {
        view.command(realm, command)?;
        match command {
            Command::Order(id, order) => self.assign(self.subject(realm, *id)?, order),
            _ => self.command(realm, command)?,
        }
        Ok(())
    }

    fn assign(&mut self, actor: Actor, order: &Order) {
        let is_human = self[self[actor.id].realm].ruler.name().is_some();
        self[actor.id].order = order.clone();
        self[actor.id].is_sentry = *order == Order::Defend && is_human;
        self.fund_works(actor);
    }

    /// A commander to whom the realm can give commands.
    pub fn subject(&self, realm: RealmId, id: CommanderId) -> Result<Actor, Refusal> {
        let actor = self.actor(id).filter(|_| self[id].realm == realm);
        actor.ok_or_else(|| Refusal::new("That commander is not yours to command."))
    }
}
