//! All that a ruler can do while orders are open. A command is refused with a reason, or applied whole.

use crate::campaign::fog::{self, View};
use crate::campaign::refusal::{CommandRefusal, Refusal};
use crate::campaign::rules::diplomacy::DiplomacyCommand;
use crate::campaign::rules::economy::{self, RealmCommand};
use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::orders::{self, OrderRules};
use crate::campaign::state::{
    Actor, Campaign, CommanderId, FightPreference, Order, RealmId, Stage,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Order(CommanderId, Order),
    Realm(RealmCommand),
    Army(ArmyCommand),
    Diplomacy(DiplomacyCommand),
    /// How this realm wants its fights settled. It binds nobody else.
    Settle(FightPreference),
    EndTurn,
}

pub fn apply(campaign: &mut Campaign, realm: RealmId, command: &Command) -> Result<(), Refusal> {
    Refusal::unless(campaign.stage == Stage::Orders, CommandRefusal::Resolving)?;
    Refusal::unless(!campaign[realm].is_ready, CommandRefusal::TurnEnded)?;
    match command {
        Command::Order(id, order) => {
            let actor = orders::commander_to_order(campaign, realm, *id)?;
            Refusal::unless(!campaign[*id].is_raving, CommandRefusal::Raving)?;
            order.check(campaign, actor)?;
            assign(campaign, actor, order);
        }
        Command::Realm(realm_command) => realm_command.apply(campaign, realm)?,
        Command::Army(army_command) => {
            let before = fog::snapshot_before(campaign, realm, army_command);
            army_command.apply(campaign, realm)?;
            campaign.military.snapshots.extend(before);
        }
        Command::Diplomacy(diplomacy_command) => diplomacy_command.apply(campaign, realm)?,
        Command::Settle(preference) => campaign[realm].fight_preference = Some(*preference),
        Command::EndTurn => campaign[realm].is_ready = true,
    }
    Ok(())
}

/// Tries a command on what a ruler knows, which changes nothing in the game.
pub fn apply_to_view(view: &mut View, realm: RealmId, command: &Command) -> Result<(), Refusal> {
    apply(view.known_mut(), realm, command)
}

/// Gives a command both here and in its ruler's `view`, which alone may refuse an order. A refusal
/// by the game itself would tell of what lies unseen; such an order is dropped as its time comes.
pub fn apply_with_view(
    campaign: &mut Campaign,
    view: &mut View,
    realm: RealmId,
    command: &Command,
) -> Result<(), Refusal> {
    apply_to_view(view, realm, command)?;
    match command {
        Command::Order(id, order) => {
            let actor = orders::commander_to_order(campaign, realm, *id)?;
            assign(campaign, actor, order);
        }
        _ => apply(campaign, realm, command)?,
    }
    Ok(())
}

fn assign(campaign: &mut Campaign, actor: Actor, order: &Order) {
    let is_human = campaign[campaign[actor.id].realm].ruler.name().is_some();
    campaign[actor.id].order = order.clone();
    campaign[actor.id].is_sentry = *order == Order::Defend && is_human;
    economy::fund_construction(campaign, actor);
}
