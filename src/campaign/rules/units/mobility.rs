//! How far a body or a party marches in a month, and which borders it can cross.

use strum::VariantArray;

use super::stats;
use crate::battle::{Ability, Affliction, Armour, ArmourSlot, Profile, Stat};
use crate::campaign::content::{Crossing, Ground, TalentKind, Talents, UnitName, WorldEffect};
use crate::campaign::explain::{Sum, TermLabel};
use crate::campaign::refusal::MarchRefusal;
use crate::campaign::state::{Border, Campaign, Commander, CommanderId, ProvinceId, Soldier};
use crate::set::{Set, members};

/// The most that one piece of armour takes off a map move, and the most that old age does.
const MAX_BURDEN: i32 = 6;
/// From here a map move is left as it is written.
const BOUNDLESS: i32 = 100;

/// Something that matters on the march.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum MoveAbility {
    Walks,
    Dives,
    Flies,
    RidesStorms,
    Teleports,
    Floats,
    Swims,
    FearsRivers,
    Sneaks,
    Forests,
    Mountains,
    Swamps,
    Wastes,
}

members!(MoveAbility);

pub type Mobility = Set<MoveAbility>;

impl MoveAbility {
    /// The survival that helps on this ground.
    pub fn to_survive(ground: Ground) -> Option<Self> {
        match ground {
            Ground::Forest => Some(Self::Forests),
            Ground::Highland | Ground::Mountain => Some(Self::Mountains),
            Ground::Swamp => Some(Self::Swamps),
            Ground::Waste => Some(Self::Wastes),
            _ => None,
        }
    }
}

fn mobility_from(profile: &Profile, talents: &Talents) -> Mobility {
    let held = [
        (MoveAbility::Walks, profile.can_breathe(false)),
        (MoveAbility::Dives, profile.can_breathe(true)),
        (MoveAbility::Flies, profile.flies),
        (MoveAbility::RidesStorms, profile.ignores_storms()),
        (MoveAbility::Teleports, profile.has(Ability::Teleport)),
        (MoveAbility::Floats, profile.has(Ability::Floating)),
        (MoveAbility::Swims, talents.has(TalentKind::Swimming)),
        (
            MoveAbility::FearsRivers,
            talents.has(TalentKind::FearsRivers),
        ),
        (MoveAbility::Sneaks, talents.has(TalentKind::Stealthy)),
        (
            MoveAbility::Forests,
            talents.has(TalentKind::ForestSurvival),
        ),
        (
            MoveAbility::Mountains,
            talents.has(TalentKind::MountainSurvival),
        ),
        (MoveAbility::Swamps, profile.has(Ability::SwampSurvival)),
        (MoveAbility::Wastes, talents.has(TalentKind::WasteSurvival)),
    ];
    let held = held.into_iter().filter(|&(_, is_held)| is_held);
    held.map(|(means, _)| means).collect()
}

pub fn mobility(campaign: &Campaign, kind: &UnitName) -> Mobility {
    mobility_from(campaign.rules.card(kind, 0), &campaign.rules[kind].talents)
}

/// Whether such a unit has the survival of any of a province's grounds.
pub fn can_forage(campaign: &Campaign, kind: &UnitName, province: ProvinceId) -> bool {
    let (mobility, grounds) = (mobility(campaign, kind), campaign[province].ground.iter());
    grounds
        .filter_map(MoveAbility::to_survive)
        .any(|means| mobility.has(means))
}

pub fn commander_mobility(campaign: &Campaign, id: CommanderId) -> Mobility {
    mobility_from(
        &stats::commander_profile(campaign, id),
        &campaign.talents(id),
    )
}

/// Each different mobility in a party.
pub fn party_mobilities(campaign: &Campaign, id: CommanderId) -> Vec<Mobility> {
    let (mut mobilities, is_carried) = (
        vec![commander_mobility(campaign, id)],
        carries_party(campaign, id),
    );
    let mut last = None;
    for soldier in campaign[id]
        .troops()
        .filter(|one| last.replace(&one.kind) != Some(&one.kind))
    {
        let mut mobility = mobility(campaign, &soldier.kind);
        if is_carried {
            mobility.insert(MoveAbility::Flies);
        }
        if !mobilities.contains(&mobility) {
            mobilities.push(mobility);
        }
    }
    mobilities
}

/// Whether a commander's whole party flies with it.
fn carries_party(campaign: &Campaign, id: CommanderId) -> bool {
    let load = campaign.talents(id).of(TalentKind::Carries);
    let sizes = campaign[id]
        .party()
        .map(|body| campaign.rules[&body.kind].unit.size);
    load > 0 && stats::commander_profile(campaign, id).flies && sizes.sum::<i32>() <= load
}

/// Whether one of this mobility can take to the air there.
pub fn can_fly(campaign: &Campaign, mobility: Mobility, province: ProvinceId) -> bool {
    let is_grounded = campaign.is_stormy(province) && !mobility.has(MoveAbility::RidesStorms);
    let has_wings =
        mobility.has(MoveAbility::Flies) && !is_grounded && !campaign[province].is_sea();
    has_wings || mobility.has(MoveAbility::Teleports)
}

/// Why one of this mobility cannot cross a border, if it cannot.
pub fn border_obstacle(
    campaign: &Campaign,
    mobility: Mobility,
    from: ProvinceId,
    border: Border,
) -> Option<MarchRefusal> {
    let to = border.to;
    let on_both_sides = |holds: &dyn Fn(ProvinceId) -> bool| holds(from) && holds(to);
    // A storm slows a flier to a walk, but does not shut a border to it.
    let soars = mobility.any([MoveAbility::Flies, MoveAbility::Teleports]);
    let is_frozen = || campaign.is_under(WorldEffect::FrozenSeas);
    let fords = || {
        mobility.any([MoveAbility::Dives, MoveAbility::Swims])
            || soars
            || on_both_sides(&|bank| campaign.scales(bank).heat <= -1)
            || is_frozen()
    };
    let climbs = || {
        mobility.any([MoveAbility::Mountains, MoveAbility::Floats])
            || soars
            || on_both_sides(&|side| campaign.scales(side).heat >= 1 && !campaign.is_stormy(side))
    };
    let (is_sea, is_coast) = (
        campaign[to].is_sea(),
        campaign[from].is_sea() != campaign[to].is_sea(),
    );
    Some(match border.crossing {
        _ if is_sea && !mobility.has(MoveAbility::Dives) => MarchRefusal::CannotDive,
        _ if !is_sea && !mobility.has(MoveAbility::Walks) => MarchRefusal::CannotWalk,
        _ if is_coast && is_frozen() => MarchRefusal::SeaFrozen,
        Crossing::Impassable if !mobility.has(MoveAbility::Teleports) => MarchRefusal::Impassable,
        Crossing::River if mobility.has(MoveAbility::FearsRivers) => MarchRefusal::FearsRivers,
        Crossing::River if !fords() => MarchRefusal::River,
        Crossing::Pass if !climbs() => MarchRefusal::Pass,
        _ => return None,
    })
}

/// The slowest map move in a commander's party.
pub fn map_move(campaign: &Campaign, id: CommanderId) -> Sum {
    let mut slowest = commander_map_move(campaign, id);
    if carries_party(campaign, id) {
        return slowest;
    }
    let mut last = None;
    for soldier in campaign[id].troops() {
        let pace = (
            &soldier.kind,
            stats::age_of(campaign, soldier).old_age_steps(),
            &soldier.afflictions,
        );
        if last.replace(pace) != Some(pace) {
            let own = soldier_map_move(campaign, soldier);
            slowest = std::cmp::min_by_key(slowest, own, |sum| sum.total);
        }
    }
    slowest
}

fn soldier_map_move(campaign: &Campaign, soldier: &Soldier) -> Sum {
    let talents = &campaign.rules[&soldier.kind].talents;
    pace(
        campaign,
        soldier,
        &stats::profile(campaign, soldier),
        talents,
        None,
    )
}

fn commander_map_move(campaign: &Campaign, id: CommanderId) -> Sum {
    let (commander, profile) = (&campaign[id], stats::commander_profile(campaign, id));
    pace(
        campaign,
        &commander.body,
        &profile,
        &campaign.talents(id),
        Some(commander),
    )
}

fn pace(
    campaign: &Campaign,
    body: &Soldier,
    profile: &Profile,
    talents: &Talents,
    commander: Option<&Commander>,
) -> Sum {
    let unit = &campaign.rules[&body.kind].unit;
    let written = match talents.of(TalentKind::MapMove) {
        given @ 1.. => given,
        _ if unit.has(Ability::Immobile) => {
            return Sum::of(TermLabel::Immobile(body.kind.clone()), 0);
        }
        _ if unit.has(Ability::Mounted) => 3,
        _ => 2,
    };
    let base = match written {
        ..6 => {
            let stride = if unit.has(Ability::Flying) { 8 } else { 2 };
            6 * written + stride - 2 * i32::from(unit.has(Ability::Slave))
        }
        _ => written,
    };
    let mut sum = Sum::of(TermLabel::Unit(body.kind.clone()), base);
    if written < BOUNDLESS {
        sum = sum.plus(TermLabel::Commander, 2 * i32::from(commander.is_some()));
        if let total @ 41.. = sum.total {
            sum = sum.becomes(TermLabel::Rounded, (total + 2) / 5 * 5);
        }
    }
    if sum.total < BOUNDLESS {
        let frailty = stats::age_of(campaign, body).old_age_steps();
        sum = sum
            .plus(TermLabel::Size, 2 * (profile.stat(Stat::Size) - unit.size))
            .plus(TermLabel::OldAge, -(2 * frailty).min(MAX_BURDEN));
    }
    if !talents.has(TalentKind::Unburdened) {
        let burden = armour_burden(campaign, &body.kind, commander);
        sum = sum.plus(
            TermLabel::Armour,
            -if unit.encumbrance == 0 {
                burden / 2
            } else {
                burden
            },
        );
    }
    let suffers = |affliction| commander.is_some() && body.afflictions.contains(&affliction);
    sum = sum.plus(TermLabel::Limp, -4 * i32::from(suffers(Affliction::Limp)));
    if suffers(Affliction::Crippled) {
        sum = sum.times(TermLabel::Crippled, 25);
    }
    sum = sum.plus(TermLabel::SwiftMarching, talents.of(TalentKind::Marching));
    if let (true, flying @ 1..) = (profile.flies, talents.of(TalentKind::FlyingMapMove)) {
        sum = sum.becomes(TermLabel::Flight, flying);
    }
    let total = sum.total.max(1);
    sum.becomes(TermLabel::Minimum(1), total)
}

/// What body armour takes off a map move. An item's is worn in place of the unit's own.
fn armour_burden(campaign: &Campaign, kind: &UnitName, commander: Option<&Commander>) -> i32 {
    let roster = &campaign.rules.roster;
    let on_the_body = |name: &String| {
        let piece = roster
            .armour
            .get(name)
            .filter(|piece| piece.slot == ArmourSlot::Body)?;
        let listed = campaign.rules.data.armour_burdens.get(name).copied();
        Some(listed.unwrap_or_else(|| burden(piece)))
    };
    let items = commander.into_iter().flat_map(|commander| &commander.items);
    let mut borne = items.filter_map(|item| roster.items.get(item)?.armour.as_ref());
    let own = campaign.rules[kind]
        .unit
        .armour
        .iter()
        .filter_map(on_the_body);
    borne.find_map(on_the_body).unwrap_or_else(|| own.sum())
}

fn burden(piece: &Armour) -> i32 {
    (2 * (piece.encumbrance - i32::from(piece.magic))).clamp(0, MAX_BURDEN)
}
