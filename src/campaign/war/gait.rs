//! How far a body or a party marches in a month, and which borders it can cross.

use strum::VariantArray;

use crate::battle::{Ability, Affliction, Armour, ArmourSlot, Profile, Set, Stat, members};
use crate::campaign::magic::Portent;
use crate::campaign::*;

/// The most that one piece of armour takes off a map move, and the most that old age does.
const GREATEST_BURDEN: i32 = 6;
/// From here a map move is left as it is written.
const BOUNDLESS: i32 = 100;

/// Something that matters on the march.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub(super) enum Means {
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

members!(Means);

pub(super) type Gait = Set<Means>;

impl Means {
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

fn gait(profile: &Profile, talents: &Talents) -> Gait {
    let held = [
        (Means::Walks, profile.can_breathe(false)),
        (Means::Dives, profile.can_breathe(true)),
        (Means::Flies, profile.flies),
        (Means::RidesStorms, profile.ignores_storms()),
        (Means::Teleports, profile.has(Ability::Teleport)),
        (Means::Floats, profile.has(Ability::Floating)),
        (Means::Swims, talents.has(Knack::Swimming)),
        (Means::FearsRivers, talents.has(Knack::FearsRivers)),
        (Means::Sneaks, talents.has(Knack::Stealthy)),
        (Means::Forests, talents.has(Knack::ForestSurvival)),
        (Means::Mountains, talents.has(Knack::MountainSurvival)),
        (Means::Swamps, profile.has(Ability::SwampSurvival)),
        (Means::Wastes, talents.has(Knack::WasteSurvival)),
    ];
    let held = held.into_iter().filter(|&(_, is_held)| is_held);
    held.map(|(means, _)| means).collect()
}

impl Campaign {
    pub(super) fn gait(&self, kind: &Kind) -> Gait {
        gait(&self.rules.card(kind, 0).profile, &self.rules[kind].talents)
    }

    /// Whether such a unit has the survival of any of a province's grounds.
    pub fn can_forage(&self, kind: &Kind, province: ProvinceId) -> bool {
        let (gait, grounds) = (self.gait(kind), self[province].ground.iter());
        grounds
            .filter_map(Means::to_survive)
            .any(|means| gait.has(means))
    }

    pub(super) fn commander_gait(&self, id: CommanderId) -> Gait {
        gait(&self.commander_profile(id), &self.talents(id))
    }

    /// Each different gait in a party.
    pub(super) fn gaits(&self, id: CommanderId) -> Vec<Gait> {
        let (mut gaits, is_carried) = (vec![self.commander_gait(id)], self.carries_party(id));
        let mut last = None;
        for soldier in self[id]
            .troops()
            .filter(|one| last.replace(&one.kind) != Some(&one.kind))
        {
            let mut gait = self.gait(&soldier.kind);
            if is_carried {
                gait.insert(Means::Flies);
            }
            if !gaits.contains(&gait) {
                gaits.push(gait);
            }
        }
        gaits
    }

    /// Whether a commander's whole party flies with it.
    fn carries_party(&self, id: CommanderId) -> bool {
        let load = self.talents(id).of(Knack::Carries);
        let sizes = self[id]
            .party()
            .map(|body| self.rules[&body.kind].unit.size);
        load > 0 && self.commander_profile(id).flies && sizes.sum::<i32>() <= load
    }

    /// Whether one of this gait can take to the air there.
    pub(super) fn can_fly(&self, gait: Gait, province: ProvinceId) -> bool {
        let is_grounded = self.is_stormy(province) && !gait.has(Means::RidesStorms);
        let has_wings = gait.has(Means::Flies) && !is_grounded && !self[province].is_sea();
        has_wings || gait.has(Means::Teleports)
    }

    /// Why one of this gait cannot cross a border, if it cannot.
    pub(super) fn bars(
        &self,
        gait: Gait,
        from: ProvinceId,
        border: Border,
    ) -> Option<&'static str> {
        let to = border.to;
        let on_both_sides = |holds: &dyn Fn(ProvinceId) -> bool| holds(from) && holds(to);
        let soars = || gait.has(Means::Floats) || on_both_sides(&|at| self.can_fly(gait, at));
        let is_frozen = || self.is_under(Portent::FrozenSeas);
        let fords = || {
            gait.any([Means::Dives, Means::Swims])
                || soars()
                || on_both_sides(&|bank| self.scales(bank).heat <= -1)
                || is_frozen()
        };
        let climbs = || {
            gait.has(Means::Mountains)
                || soars()
                || on_both_sides(&|side| self.scales(side).heat >= 1 && !self.is_stormy(side))
        };
        let (is_sea, is_coast) = (self[to].is_sea(), self[from].is_sea() != self[to].is_sea());
        Some(match border.crossing {
            _ if is_sea && !gait.has(Means::Dives) => "Not all of the party can breathe water.",
            _ if !is_sea && !gait.has(Means::Walks) => "Not all of the party can live on land.",
            _ if is_coast && is_frozen() => "The sea is shut under ice.",
            Crossing::Impassable if !gait.has(Means::Teleports) => "That border is impassable.",
            Crossing::River if gait.has(Means::FearsRivers) => {
                "Some of the party cannot cross running water."
            }
            Crossing::River if !fords() => {
                "The river can be crossed only when both banks are cold."
            }
            Crossing::Pass if !climbs() => {
                "The pass is open only when both sides are warm and calm."
            }
            _ => return None,
        })
    }

    /// The slowest map move in a commander's party.
    pub fn map_move(&self, id: CommanderId) -> Sum {
        let mut slowest = self.commander_map_move(id);
        if self.carries_party(id) {
            return slowest;
        }
        let mut last = None;
        for soldier in self[id].troops() {
            let pace = (
                &soldier.kind,
                self.age_of(soldier).old_age_steps(),
                &soldier.afflictions,
            );
            if last.replace(pace) != Some(pace) {
                let own = self.soldier_map_move(soldier);
                slowest = std::cmp::min_by_key(slowest, own, |sum| sum.total);
            }
        }
        slowest
    }

    pub fn soldier_map_move(&self, soldier: &Soldier) -> Sum {
        let talents = &self.rules[&soldier.kind].talents;
        self.pace(soldier, &self.profile(soldier), talents, None)
    }

    fn commander_map_move(&self, id: CommanderId) -> Sum {
        let (commander, profile) = (&self[id], self.commander_profile(id));
        self.pace(
            &commander.body,
            &profile,
            &self.talents(id),
            Some(commander),
        )
    }

    fn pace(
        &self,
        body: &Soldier,
        profile: &Profile,
        talents: &Talents,
        commander: Option<&Commander>,
    ) -> Sum {
        let unit = &self.rules[&body.kind].unit;
        let written = match talents.of(Knack::MapMove) {
            given @ 1.. => given,
            _ if unit.has(Ability::Immobile) => {
                return Sum::of(format!("{}: immobile", body.kind), 0);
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
        let mut sum = Sum::of(body.kind.to_string(), base);
        if written < BOUNDLESS {
            sum = sum.plus("Commander", 2 * i32::from(commander.is_some()));
            if let total @ 41.. = sum.total {
                sum = sum.becomes("To the nearest 5", (total + 2) / 5 * 5);
            }
        }
        if sum.total < BOUNDLESS {
            let frailty = self.age_of(body).old_age_steps();
            sum = sum
                .plus("Size", 2 * (profile.stat(Stat::Size) - unit.size))
                .plus("Old age", -(2 * frailty).min(GREATEST_BURDEN));
        }
        if !talents.has(Knack::Unburdened) {
            let burden = self.armour_burden(&body.kind, commander);
            sum = sum.plus(
                "Armour",
                -if unit.encumbrance == 0 {
                    burden / 2
                } else {
                    burden
                },
            );
        }
        let suffers = |affliction| commander.is_some() && body.afflictions.contains(&affliction);
        sum = sum.plus("Limp", -4 * i32::from(suffers(Affliction::Limp)));
        if suffers(Affliction::Crippled) {
            sum = sum.times("Crippled", 25);
        }
        sum = sum.plus("Swift marching", talents.of(Knack::Marching));
        if let (true, flying @ 1..) = (profile.flies, talents.of(Knack::FlyingMapMove)) {
            sum = sum.becomes("Flight", flying);
        }
        let total = sum.total.max(1);
        sum.becomes("At least 1", total)
    }

    /// What body armour takes off a map move. An item's is worn in place of the unit's own.
    fn armour_burden(&self, kind: &Kind, commander: Option<&Commander>) -> i32 {
        let roster = &self.rules.roster;
        let on_the_body = |name: &String| {
            let piece = roster
                .armour
                .get(name)
                .filter(|piece| piece.slot == ArmourSlot::Body)?;
            let listed = self.rules.lore.armour_burdens.get(name).copied();
            Some(listed.unwrap_or_else(|| burden(piece)))
        };
        let items = commander.into_iter().flat_map(|commander| &commander.items);
        let mut borne = items.filter_map(|item| roster.items.get(item)?.armour.as_ref());
        let own = self.rules[kind].unit.armour.iter().filter_map(on_the_body);
        borne.find_map(on_the_body).unwrap_or_else(|| own.sum())
    }
}

fn burden(piece: &Armour) -> i32 {
    (2 * (piece.encumbrance - i32::from(piece.magic))).clamp(0, GREATEST_BURDEN)
}
