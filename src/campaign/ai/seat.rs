//! A computer ruler's seat at the true game: it is shown its view, and its commands are passed on.

use super::AiRuler;
use crate::campaign::refusal::Refusal;
use crate::campaign::state::{Campaign, Difficulty, RealmId, Ruler, Stage};
use crate::campaign::{command, fog, turn};

/// Has each computer ruler that has not yet ended its turn give its commands and end it.
pub fn play_computers(campaign: &mut Campaign) {
    for realm in campaign.players() {
        if matches!(campaign[realm].ruler, Ruler::Computer(_)) {
            play_realm(campaign, realm);
        }
    }
}

/// Plays the rest of the month with the computer ruling every realm, and a battle for every fight.
pub fn play_month(campaign: &mut Campaign) {
    campaign
        .players()
        .for_each(|realm| play_realm(campaign, realm));
    turn::resolve(campaign);
}

/// Plays a realm's turn, unless it has ended. A human's realm is played at the usual difficulty.
pub fn play_realm(campaign: &mut Campaign, realm: RealmId) {
    let difficulty = match campaign[realm].ruler {
        Ruler::Computer(difficulty) => difficulty,
        _ => Difficulty::default(),
    };
    // Like a player's, a refused command is simply not given.
    _ = play_realm_as(campaign, realm, AiRuler::Computer(difficulty));
}

/// Gives the commands that `ai_ruler` chooses from the realm's view, and ends the realm's turn.
///
/// An error is the first that the game refused although the view took it.
pub fn play_realm_as(
    campaign: &mut Campaign,
    realm: RealmId,
    ai_ruler: AiRuler,
) -> Result<(), Refusal> {
    if campaign.stage != Stage::Orders || campaign[realm].is_ready {
        return Ok(());
    }
    let mut verdict = Ok(());
    if campaign[realm].fell.is_none() {
        for command in ai_ruler.commands(fog::seen_by(campaign, realm)) {
            let given = command::apply(campaign, realm, &command);
            verdict = verdict.and(given);
        }
    }
    campaign[realm].is_ready = true;
    verdict
}
