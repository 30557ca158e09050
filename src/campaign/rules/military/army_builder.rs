//! One force as an army of a battle level. Whatever the level would refuse is mended or left out.

use std::collections::{BTreeMap, HashMap};

use super::forces::Force;
use crate::battle::{self, Army, Edits, Formation, Level, Side, Trait, Venue, Veterans};
use crate::campaign::rules::units::{self, LEADERSHIPS};
use crate::campaign::state::{Campaign, CommanderId, RealmId, Script, Soldier, Tactics};

/// As many as always fit their half of the field. The rest stay in reserve.
const MAX_COMMANDERS: usize = 1000;
const MAX_TROOPS: usize = 9000;
/// Of commanders and of troops alike, on the small field.
const MAX_ELSEWHERE: usize = 150;
/// What lets a commander lead any rabble.
const WARLORD: [Trait; 3] = [
    Trait::Leadership(999),
    Trait::UndeadLeadership(999),
    Trait::MagicLeadership(999),
];

/// A place in an army: its commander, its squad, and which of that squad's members.
pub type Place = (Option<usize>, Option<usize>, usize);

/// For each place, the fighters of the force who fill it.
pub type FighterPlaces = BTreeMap<Place, Vec<usize>>;

/// A soldier, with its number among the force's fighters.
type Numbered<'a> = (usize, &'a Soldier);

pub struct ArmyBuilder<'a> {
    campaign: &'a Campaign,
    force: &'a Force,
    level: &'a Level,
    /// Whether only its bodyguards can join its commander.
    is_ambushed: bool,
    /// Whether its commanders have no troops to stay behind.
    is_unescorted: bool,
    army: Army,
    roll: FighterPlaces,
    room: usize,
    /// The number of the next fighter.
    next: usize,
}

/// A leader for troops whose own is not known.
pub fn warlord(unit: &str) -> battle::Commander {
    let mut commander = battle::Commander {
        unit: unit.into(),
        ..battle::Commander::default()
    };
    commander.edits.traits.extend(WARLORD);
    commander
}

impl<'a> ArmyBuilder<'a> {
    pub fn of(
        campaign: &'a Campaign,
        force: &'a Force,
        side: Side,
        level: &'a Level,
    ) -> (Army, FighterPlaces) {
        let (commanders, room) = match level.venue {
            Venue::Province => (MAX_COMMANDERS, MAX_TROOPS),
            _ => (MAX_ELSEWHERE, MAX_ELSEWHERE),
        };
        let mut this = Self {
            campaign,
            force,
            level,
            is_ambushed: level.assassination && side == Side::Defender,
            is_unescorted: force.fighters(campaign).len() == force.commanders.len(),
            army: Army::default(),
            roll: FighterPlaces::new(),
            room,
            next: 0,
        };
        this.army.name.clone_from(&force.name);
        for (n, &id) in force.commanders.iter().enumerate() {
            if n < commanders {
                this.commander(id);
            } else if force.has_squads {
                this.next += campaign[id].party().count();
            }
        }
        this.garrisons();
        let militia = force.levies.iter().map(|levy| 1 + levy.count as usize);
        let militia = this.next..this.next + militia.sum::<usize>();
        this.roll.insert((None, None, 0), militia.collect());
        (this.army, this.roll)
    }

    fn number(&mut self) -> usize {
        self.next += 1;
        self.next - 1
    }

    fn commander(&mut self, id: CommanderId) {
        let (campaign, place) = (self.campaign, self.army.commanders.len());
        let number = self.number();
        self.roll.insert((Some(place), None, 0), vec![number]);
        let mut listed = scripted(
            campaign,
            units::battle_commander(campaign, id),
            &campaign[id].script,
        );
        if self.is_unescorted && units::paths(campaign, id).is_empty() {
            // Left to itself, it would wait behind troops that it does not have.
            listed.order.get_or_insert(battle::CommanderOrder::Attack);
        }
        let profile = units::commander_profile(campaign, id);
        let mut limits = LEADERSHIPS.map(|stat| profile.stat(stat) as usize);
        if self.force.strangers.is_some() || self.force.realm == RealmId::INDEPENDENTS {
            listed.edits.traits.extend(WARLORD);
            // Afflictions cut what a trait adds too.
            if campaign[id].body.afflictions.is_empty() {
                limits = [999; 3];
            }
        }
        if !profile.can_breathe(self.level.terrain.is_under_water()) {
            // Only where it was brought against its will, as to the arena or another plane.
            listed.edits.traits.push(Trait::PoorAmphibian);
        }
        self.army.commanders.push(listed);
        if self.force.has_squads {
            self.squads(id, place, limits);
        }
    }

    /// Those whom a commander cannot lead fight beside it as squads of their own.
    fn squads(&mut self, id: CommanderId, commander: usize, mut limits: [usize; 3]) {
        let campaign = self.campaign;
        let drill = campaign.rules[&campaign[id].body.kind].unit.leadership;
        for squad in &campaign[id].squads {
            let mut tactics = squad.tactics;
            if drill < tactics.formation.leadership() {
                tactics.formation = Formation::Box;
            }
            let guards = tactics.order == Some(battle::Order::GuardCommander);
            let mut troops = self.admit(&squad.soldiers, guards || !self.is_ambushed);
            let has_room =
                self.army.commanders[commander].squads.len() < battle::Commander::MAX_SQUADS;
            let unled: Vec<_> = (troops.extract_if(.., |(_, soldier)| {
                let limit = &mut limits
                    [units::leadership_index(campaign.rules[&soldier.kind].unit.led_by())];
                let is_led = has_room && *limit > 0;
                *limit -= usize::from(is_led);
                !is_led
            }))
            .collect();
            self.form(Some(commander), &troops, tactics);
            if !self.is_ambushed {
                self.form(None, &unled, Tactics::default());
            }
        }
    }

    fn garrisons(&mut self) {
        let unled: Vec<_> = self.force.unled(self.campaign).collect();
        let mut troops = self.admit(unled, true);
        troops.sort_by_key(|(_, soldier)| &soldier.kind);
        for alike in troops.chunk_by(|one, other| one.1.kind == other.1.kind) {
            self.form(None, alike, Tactics::default());
        }
    }

    /// Numbers all of these troops, and returns those who can take the field.
    fn admit(
        &mut self,
        troops: impl IntoIterator<Item = &'a Soldier>,
        are_called: bool,
    ) -> Vec<Numbered<'a>> {
        let is_under_water = self.level.terrain.is_under_water();
        let mut admitted = Vec::new();
        for soldier in troops {
            let number = self.number();
            let card = self.campaign.rules.card(&soldier.kind, 0);
            if are_called && self.room > 0 && card.can_breathe(is_under_water) {
                self.room -= 1;
                admitted.push((number, soldier));
            }
        }
        admitted
    }

    /// Lists troops as one squad, with those who are alike together.
    fn form(&mut self, commander: Option<usize>, troops: &[Numbered], tactics: Tactics) {
        let squads = match commander {
            Some(place) => &mut self.army.commanders[place].squads,
            None => &mut self.army.squads,
        };
        let mut members: Vec<Veterans> = Vec::new();
        let mut places: HashMap<(&str, Edits), usize> = HashMap::new();
        for alike in troops.chunk_by(|one, other| one.1 == other.1) {
            let (unit, edits) = (&*alike[0].1.kind, units::edits(self.campaign, alike[0].1));
            let member = *places.entry((unit, edits.clone())).or_insert_with(|| {
                let unit = unit.into();
                members.push(Veterans {
                    unit,
                    count: 0,
                    edits,
                });
                members.len() - 1
            });
            members[member].count += alike.len() as u32;
            let numbers = self.roll.entry((commander, Some(squads.len()), member));
            numbers
                .or_default()
                .extend(alike.iter().map(|&(number, _)| number));
        }
        if members.is_empty() {
            return;
        }
        let Veterans { unit, count, edits } = members.remove(0);
        squads.push(battle::Squad {
            unit,
            count,
            edits,
            with: Vec::new(),
            veterans: members,
            at: tactics.at.filter(|&at| is_on_the_field(at)),
            formation: tactics.formation,
            order: tactics.order,
            target: tactics.target,
        });
    }
}

/// Whether a level can place a squad or a commander there.
pub(super) fn is_on_the_field((x, y): (i32, i32)) -> bool {
    let field = battle::Field::STANDARD;
    (0..field.half(Side::Attacker)).contains(&x) && (0..field.width).contains(&y)
}

fn scripted(
    campaign: &Campaign,
    commander: battle::Commander,
    script: &Script,
) -> battle::Commander {
    let is_known = |step: &&battle::Step| {
        let spells = &campaign.rules.roster.spells;
        step.spell().is_none_or(|name| spells.contains_key(name))
    };
    let steps = script.steps.iter().filter(is_known);
    battle::Commander {
        at: script.at.filter(|&at| is_on_the_field(at)),
        script: steps.take(battle::Commander::MAX_STEPS).cloned().collect(),
        order: script.then,
        target: script.target,
        conserve_gems: script.conserves_gems,
        ..commander
    }
}
