//! Troops and items change hands as soon as a ruler says so, but others see that only next month.

use std::borrow::Cow;

use crate::campaign::rules::military::ArmyCommand;
use crate::campaign::rules::units::Post;
use crate::campaign::state::{Campaign, ForcesSnapshot, RealmId};

/// What an army command is about to change, unless nobody could see that or it is kept already.
pub fn snapshot_before(
    campaign: &Campaign,
    realm: RealmId,
    army_command: &ArmyCommand,
) -> Option<ForcesSnapshot> {
    let province = match *army_command {
        // A view is its ruler's alone.
        _ if campaign.viewer().is_some() => return None,
        ArmyCommand::Tactics(..) | ArmyCommand::Script(..) | ArmyCommand::Gems(..) => return None,
        ArmyCommand::Transfer {
            from: Post::Garrison(province),
            ..
        } => province,
        ArmyCommand::Transfer {
            from: Post::Squad(id, _),
            ..
        }
        | ArmyCommand::TakeTroops(id)
        | ArmyCommand::Equip(id, _)
        | ArmyCommand::Unequip(id, _) => campaign.actor(id)?.at,
    };
    let garrisons = &campaign.provinces.get(usize::from(province.0))?.garrisons;
    let is_kept = |kept: &ForcesSnapshot| (kept.realm, kept.province) == (realm, province);
    (!campaign.military.snapshots.iter().any(is_kept)).then(|| ForcesSnapshot {
        realm,
        province,
        garrison: garrisons.get(&realm).cloned().unwrap_or_default(),
        commanders: (campaign.commanders_of(realm, province))
            .map(|id| (id, campaign[id].squads.clone(), campaign[id].items.clone()))
            .collect(),
    })
}

/// The game without this month's army commands, but for the viewer's own.
pub(super) fn without_commands_of_others(
    campaign: &Campaign,
    viewer: RealmId,
) -> Cow<'_, Campaign> {
    let mut game = Cow::Borrowed(campaign);
    for kept in (campaign.military.snapshots.iter()).filter(|kept| kept.realm != viewer) {
        let game = game.to_mut();
        let garrisons = &mut game[kept.province].garrisons;
        garrisons.insert(kept.realm, kept.garrison.clone());
        for (id, squads, items) in &kept.commanders {
            if let Some(commander) = game.commanders.get_mut(id) {
                (commander.squads, commander.items) = (squads.clone(), items.clone());
            }
        }
    }
    game
}
