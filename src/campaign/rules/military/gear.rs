//! Gems and items passing between a commander and the treasury.

use crate::battle::magic::{self, MAX_GEMS, MAX_ITEMS, Path};
use crate::campaign::content::TalentKind;
use crate::campaign::refusal::{ArmyRefusal, Refusal};
use crate::campaign::rules::units;
use crate::campaign::state::{Campaign, CommanderId};

pub(super) fn set_gems(
    campaign: &mut Campaign,
    id: CommanderId,
    path: Path,
    count: u8,
) -> Result<(), Refusal> {
    let (realm, more) = (
        campaign[id].realm,
        i32::from(count) - i32::from(campaign[id].gems[path]),
    );
    Refusal::unless(path != Path::Holy, ArmyRefusal::HolyGems)?;
    Refusal::unless(count <= MAX_GEMS || more < 0, ArmyRefusal::TooManyGems)?;
    Refusal::unless(
        more <= campaign[realm].gems_of(path),
        ArmyRefusal::TooFewGems,
    )?;
    campaign[realm].add_gems(path, -more);
    campaign[id].gems[path] = count;
    Ok(())
}

/// Whether a commander can bear an item beside those that it has.
pub fn can_bear(campaign: &Campaign, id: CommanderId, item: &str) -> Result<(), Refusal> {
    let (commander, roster) = (&campaign[id], &campaign.rules.roster);
    Refusal::unless(commander.items.len() < MAX_ITEMS, ArmyRefusal::TooManyItems)?;
    let items = [&commander.items[..], &[item.to_owned()]].concat();
    let fit = magic::fit(&campaign.rules[&commander.body.kind].unit, &items, roster);
    fit.map(drop)
        .map_err(|misfit| ArmyRefusal::Misfit(misfit).into())
}

pub(super) fn equip(campaign: &mut Campaign, id: CommanderId, item: &str) -> Result<(), Refusal> {
    let realm = campaign[id].realm;
    let place = campaign[realm].vault.iter().position(|other| other == item);
    let place = place.ok_or(ArmyRefusal::NotInVault)?;
    can_bear(campaign, id, item)?;
    let item = campaign[realm].vault.remove(place);
    campaign[id].items.push(item);
    Ok(())
}

pub(super) fn unequip(campaign: &mut Campaign, id: CommanderId, item: &str) -> Result<(), Refusal> {
    let place = campaign[id].items.iter().position(|other| other == item);
    let place = place.ok_or(ArmyRefusal::NotBorne)?;
    Refusal::unless(
        !campaign.rules.item_has(item, TalentKind::Cursed),
        ArmyRefusal::Cursed,
    )?;
    let item = campaign[id].items.remove(place);
    let is_sea = campaign[id]
        .province()
        .is_some_and(|at| campaign[at].is_sea());
    if is_sea && !units::commander_profile(campaign, id).can_breathe(true) {
        campaign[id].items.insert(place, item);
        return Err(ArmyRefusal::WouldDrown.into());
    }
    let realm = campaign[id].realm;
    campaign[realm].vault.push(item);
    Ok(())
}
