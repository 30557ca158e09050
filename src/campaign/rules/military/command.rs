//! Arranging troops, scripts, gems and items within a province.

use super::army_builder::is_on_the_field;
use super::{gear, stealth};
use crate::battle;
use crate::battle::magic::Path;
use crate::campaign::content::UnitName;
use crate::campaign::event::{News, RealmEvent};
use crate::campaign::refusal::{ArmyRefusal, Refusal};
use crate::campaign::rules::units::{self, LEADERSHIPS, Post};
use crate::campaign::rules::{orders, reports};
use crate::campaign::state::{Campaign, CommanderId, RealmId, Script, Tactics};

/// A command that arranges troops and gear within a province, and takes effect at once.
#[derive(Clone, Debug, PartialEq)]
pub enum ArmyCommand {
    /// Moves up to `count` soldiers of a kind. A squad one past the last is a new one.
    Transfer {
        from: Post,
        to: Post,
        kind: UnitName,
        count: usize,
    },
    Tactics(CommanderId, usize, Tactics),
    Script(CommanderId, Script),
    /// Sets how many gems of a path a commander carries, through a laboratory.
    Gems(CommanderId, Path, u8),
    /// Gives a commander troops from the garrison, as far as it can lead them.
    TakeTroops(CommanderId),
    Equip(CommanderId, String),
    Unequip(CommanderId, String),
}

impl ArmyCommand {
    pub fn apply(&self, campaign: &mut Campaign, realm: RealmId) -> Result<(), Refusal> {
        let at_a_laboratory = |campaign: &Campaign, id| {
            let has_one = campaign.has_laboratory(orders::commander_to_order(campaign, realm, id)?);
            Refusal::unless(has_one, ArmyRefusal::NeedsLaboratory)
        };
        match *self {
            Self::Transfer {
                from,
                to,
                ref kind,
                count,
            } => units::transfer(campaign, realm, from, to, kind, count),
            Self::Tactics(id, squad, tactics) => {
                orders::commander_to_order(campaign, realm, id)?;
                set_tactics(campaign, id, squad, tactics)
            }
            Self::Script(id, ref script) => {
                orders::commander_to_order(campaign, realm, id)?;
                set_script(campaign, id, script)
            }
            Self::TakeTroops(id) => {
                orders::commander_to_order(campaign, realm, id)?;
                let before = campaign[id].troops().count();
                units::take_troops(campaign, id);
                let has_more = campaign[id].troops().count() > before;
                Refusal::unless(has_more, ArmyRefusal::NoTroopsToTake)
            }
            Self::Gems(id, path, count) => {
                at_a_laboratory(campaign, id)?;
                gear::set_gems(campaign, id, path, count)
            }
            Self::Equip(id, ref item) => {
                at_a_laboratory(campaign, id)?;
                gear::equip(campaign, id, item)
            }
            Self::Unequip(id, ref item) => {
                at_a_laboratory(campaign, id)?;
                gear::unequip(campaign, id, item)
            }
        }
    }
}

/// Leaves behind the troops that a commander can no longer lead, as after a wound.
pub(super) fn shed_surplus(campaign: &mut Campaign, id: CommanderId) {
    let Some(actor) = campaign
        .actor(id)
        .filter(|&actor| !stealth::is_abroad(campaign, actor))
    else {
        return;
    };
    let profile = units::commander_profile(campaign, id);
    let mut room = LEADERSHIPS.map(|stat| profile.stat(stat));
    let (rules, realm, mut surplus) = (campaign.rules.clone(), campaign[id].realm, Vec::new());
    for squad in &mut campaign[id].squads {
        surplus.extend(squad.soldiers.extract_if(.., |soldier| {
            let room = &mut room[units::leadership_index(rules[&soldier.kind].unit.led_by())];
            *room -= 1;
            *room < 0
        }));
    }
    if !surplus.is_empty() {
        let event = RealmEvent::TroopsLeftBehind {
            commander: id,
            count: surplus.len(),
        };
        reports::tell(campaign, realm, News::of(event).at(actor.at));
        campaign[id]
            .squads
            .retain(|squad| !squad.soldiers.is_empty());
        campaign[actor.at]
            .garrisons
            .entry(realm)
            .or_default()
            .extend(surplus);
    }
}

fn set_tactics(
    campaign: &mut Campaign,
    id: CommanderId,
    squad: usize,
    tactics: Tactics,
) -> Result<(), Refusal> {
    Refusal::unless(squad < campaign[id].squads.len(), ArmyRefusal::NoSuchSquad)?;
    check_place(tactics.at)?;
    let drill = campaign.rules[&campaign[id].body.kind].unit.leadership;
    let needed = tactics.formation.leadership();
    if drill < needed {
        return Err(ArmyRefusal::TooLittleLeadership {
            needed,
            name: campaign[id].name.clone(),
            leadership: drill,
        }
        .into());
    }
    campaign[id].squads[squad].tactics = tactics;
    Ok(())
}

fn set_script(campaign: &mut Campaign, id: CommanderId, script: &Script) -> Result<(), Refusal> {
    let is_short = script.steps.len() <= battle::Commander::MAX_STEPS;
    Refusal::unless(is_short, ArmyRefusal::LongScript)?;
    check_place(script.at)?;
    let mut spells = script.steps.iter().filter_map(battle::Step::spell);
    if let Some(name) = spells.find(|&name| !campaign.rules.roster.spells.contains_key(name)) {
        return Err(ArmyRefusal::NoSuchSpell(name.into()).into());
    }
    campaign[id].script = script.clone();
    Ok(())
}

fn check_place(at: Option<(i32, i32)>) -> Result<(), Refusal> {
    Refusal::unless(at.is_none_or(is_on_the_field), ArmyRefusal::OffTheField)
}
