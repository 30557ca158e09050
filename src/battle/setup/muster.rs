//! Turns a level's armies into squads of known units, checking that each can be led.

use std::collections::HashMap;

use super::content::{check_age, check_traits};
use super::{Checker, Id, Origin, Party, Place, Problem, Setup, SquadPlan};
use crate::battle::{
    Ability, Army, Commander, Edits, Field, Formation, Loadout, Order, Profile, ScoreLabel, Side,
    Squad, Stat, Target, Unit,
};
use crate::text::Label;

/// More than fit on half of the largest field.
const MAX_UNITS: u32 = 120_000;
const MAX_COMMANDERS: usize = 2000;
const MAX_SQUADS: usize = 10_000;
/// How many troops can guard a commander against an assassin, before its warning.
const BODYGUARDS: i32 = 5;

/// The morale that a commander gives its squads, by its base leadership and their number.
fn leadership_bonus(leadership: i32, squads: usize) -> i32 {
    let rank = (leadership / 40).min(4);
    rank - 1 - (squads as i32 - rank - 1).max(0)
}

/// The muster of one battle, while it is being taken.
struct Muster<'a> {
    setup: &'a mut Setup,
    check: Checker<'a>,
    squads: Vec<SquadPlan>,
    /// Squads that are edited alike share one type.
    edited: HashMap<(Id<Unit>, Edits), Id<Unit>>,
}

impl Setup {
    pub(super) fn muster(&mut self, problems: &mut Vec<Problem>) -> Vec<SquadPlan> {
        let level = self.level.clone();
        let check = Checker::new(Place::Level("attacker"), problems);
        let mut muster = Muster {
            setup: self,
            check,
            squads: Vec::new(),
            edited: HashMap::new(),
        };
        for side in Side::ARMIES {
            muster.army(side, level.army(side));
        }
        if level.assassination {
            muster.dismiss_all_but_the_victim();
        }
        muster.squads
    }
}

impl Muster<'_> {
    fn turn_to(&mut self, party: Party) {
        self.check.place = Place::Party(party);
    }

    fn army(&mut self, side: Side, army: &Army) {
        self.turn_to(Party::army(side));
        let listed = army
            .all_squads()
            .flat_map(Squad::members)
            .map(|(_, count)| u64::from(count));
        let troops: u64 = listed.sum();
        if troops > MAX_UNITS.into() {
            return self.check.refuse(format!(
                "its {troops} troops do not fit its half of even the largest field"
            ));
        }
        if !self.check.within(
            "the number of commanders",
            army.commanders.len(),
            0..=MAX_COMMANDERS,
        ) || !self.check.within(
            "the number of squads",
            army.all_squads().count(),
            0..=MAX_SQUADS,
        ) {
            return;
        }
        if !army.is_led() {
            match army.squads.is_empty() {
                true => self.check.refuse("the army is empty: it needs a commander"),
                false => self.check.warn("with no commander, the army routs at once"),
            }
        }
        for (n, commander) in army.commanders.iter().enumerate() {
            self.commander(
                Party {
                    side,
                    commander: Some(n),
                    squad: None,
                },
                commander,
            );
        }
        for (n, squad) in army.squads.iter().enumerate() {
            let plan = self.squad(
                Party {
                    side,
                    commander: None,
                    squad: Some(n),
                },
                squad,
            );
            self.squads.extend(plan);
        }
        self.turn_to(Party::army(side));
        self.militia(side, army);
    }

    fn commander(&mut self, party: Party, commander: &Commander) {
        self.turn_to(party);
        self.check.within(
            "the number of squads",
            commander.squads.len(),
            0..=Commander::MAX_SQUADS,
        );
        self.check.within(
            "the number of steps in the script",
            commander.script.len(),
            0..=Commander::MAX_STEPS,
        );
        let leader = self
            .loadout(
                party.side,
                (&commander.unit, 0),
                &commander.edits,
                Some(commander),
            )
            .map(|loadout| {
                let profile = Profile::new(self.setup, loadout.clone());
                let mut plan =
                    SquadPlan::new(self.setup, party, Origin::Army, true, vec![(loadout, 1)]);
                if !commander.name.is_empty() {
                    plan.name.clone_from(&commander.name);
                }
                plan.at = self.anchor(commander.at);
                plan.command = commander.order.unwrap_or(plan.command);
                plan.target = commander.target;
                self.squads.push(plan);
                (self.squads.len() - 1, profile)
            });
        let first_squad = self.squads.len();
        for (n, squad) in commander.squads.iter().enumerate() {
            let Some(mut plan) = self.squad(
                Party {
                    squad: Some(n),
                    ..party
                },
                squad,
            ) else {
                continue;
            };
            if let Some((index, profile)) = &leader {
                self.put_under(&mut plan, *index, profile, commander.squads.len());
            }
            self.squads.push(plan);
        }
        if let Some((_, profile)) = &leader {
            self.turn_to(party);
            self.check_leadership(profile, first_squad);
        }
    }

    fn put_under(&mut self, plan: &mut SquadPlan, leader: usize, profile: &Profile, squads: usize) {
        let leadership = self.setup.units[profile.kind].leadership;
        if leadership < plan.formation.leadership() {
            let (formation, needed) = (
                plan.formation.label().to_lowercase(),
                plan.formation.leadership(),
            );
            self.check.refuse(format!(
                "a {formation} needs leadership {needed}, and its commander has {leadership}"
            ));
        }
        plan.leader = Some(leader);
        plan.morale
            .push((ScoreLabel::Leadership, leadership_bonus(leadership, squads)));
        plan.morale
            .push((ScoreLabel::Inspiration, profile.of(Ability::Inspirational)));
        for (label, master, follower) in [
            (ScoreLabel::Taskmaster, Ability::Taskmaster, Ability::Slave),
            (
                ScoreLabel::Beastmaster,
                Ability::Beastmaster,
                Ability::Animal,
            ),
        ] {
            let members = plan.members.iter();
            let followers =
                members.filter(|(loadout, _)| self.setup.units[loadout.kind].has(follower));
            let followers: u32 = followers.map(|(_, count)| count).sum();
            if profile.of(master) != 0 && 2 * followers > plan.count() {
                plan.morale.push((label, profile.of(master)));
            }
        }
    }

    fn check_leadership(&mut self, profile: &Profile, first_squad: usize) {
        for (stat, whom) in [
            (Stat::Leadership, "troops"),
            (Stat::UndeadLeadership, "undead and demons"),
            (Stat::MagicLeadership, "magic beings"),
        ] {
            let members = self.squads[first_squad..]
                .iter()
                .flat_map(|squad| &squad.members);
            let led =
                members.filter(|(loadout, _)| self.setup.units[loadout.kind].led_by() == stat);
            let (led, most) = (led.map(|(_, count)| count).sum::<u32>(), profile.stat(stat));
            if led > most as u32 {
                let name = &self.setup.units[profile.kind].name;
                self.check.refuse(format!(
                    "{name} has {led} {whom}, but its {} is {most}",
                    stat.label().to_lowercase()
                ));
            }
        }
    }

    fn squad(&mut self, party: Party, squad: &Squad) -> Option<SquadPlan> {
        self.turn_to(party);
        if !self
            .check
            .within("the number of other types", squad.with.len(), 0..=20)
            || !self.check.within(
                "the number of veterans",
                squad.veterans.len(),
                0..=MAX_SQUADS,
            )
        {
            return None;
        }
        let mut members = Vec::new();
        for (name, count, edits) in squad.edited_members() {
            if self.check.within("count", count, 1..=MAX_UNITS) {
                let unit = self.setup.units.get(name);
                let shapes = unit.map_or(0, |unit| unit.shapes.first.len()) as u32;
                let shares = shapes.clamp(1, count);
                for nth in 0..shares {
                    let share = count / shares + u32::from(nth < count % shares);
                    // Spread over the whole list, if the squad is too small for one of each.
                    let shape = (nth * shapes / shares) as usize;
                    let loadout = self.loadout(party.side, (name, shape), edits, None);
                    members.extend(loadout.map(|loadout| (loadout, share)));
                }
            }
        }
        let mut plan = SquadPlan::new(self.setup, party, Origin::Army, false, members);
        plan.at = self.anchor(squad.at);
        let units: Vec<_> = plan
            .members
            .iter()
            .map(|(loadout, _)| &self.setup.units[loadout.kind])
            .collect();
        let all = |test: &dyn Fn(&Unit) -> bool| units.iter().all(|unit| test(unit));
        let mixes =
            |test: &dyn Fn(&Unit) -> bool| !all(test) && units.iter().any(|unit| test(unit));
        if all(&|unit| !unit.has(Ability::Undisciplined)) {
            (plan.formation, plan.order, plan.target) = (
                squad.formation,
                squad.order.unwrap_or(plan.order),
                squad.target,
            );
        } else {
            plan.formation = Formation::Skirmish;
            if squad.order.is_some() || squad.target != Target::Closest {
                self.check.warn("undisciplined troops take no orders");
            }
        }
        if plan.formation.is_loose() && !all(&|unit| unit.has(Ability::Skirmisher)) {
            plan.morale.push((ScoreLabel::LooseFormation, -1));
        }
        if mixes(&|unit| unit.led_by() == Stat::UndeadLeadership)
            || mixes(&|unit| unit.has(Ability::Undisciplined))
        {
            plan.morale.push((ScoreLabel::MixedSquad, -1));
        }
        (!plan.members.is_empty()).then_some(plan)
    }

    fn anchor(&mut self, at: Option<(i32, i32)>) -> Option<(i32, i32)> {
        let Field { length, width, .. } = Field::STANDARD;
        at.filter(|&(x, y)| {
            self.check.within("the x of `at`", x, 0..=length / 2 - 1)
                && self.check.within("the y of `at`", y, 0..=width - 1)
        })
    }

    /// `shape` picks among the unit's first shapes, if it has several.
    fn loadout(
        &mut self,
        side: Side,
        (name, shape): (&str, usize),
        edits: &Edits,
        commander: Option<&Commander>,
    ) -> Option<Loadout> {
        self.check.known("unit", name, &self.setup.roster.units)?;
        let plain = self.setup.shape_on_field(self.setup.units.id(name)?, shape);
        let possible = self.check.within("stars", edits.stars, 0..=5)
            && self
                .check
                .within("the number of afflictions", edits.afflictions.len(), 0..=50)
            && check_traits(&mut self.check, &edits.traits)
            && edits.age.is_none_or(|age| check_age(&mut self.check, age))
            && edits
                .stats
                .iter()
                .all(|(stat, &value)| self.check.within(stat.field(), value, stat.range()));
        if !possible {
            return None;
        }
        let (unit, mut loadout) = self.setup.apply_edits(plain, side, edits, commander);
        let units = &mut self.setup.units;
        loadout.kind = match commander {
            _ if unit == units[plain] => plain,
            Some(_) => units.push(unit),
            None => *self
                .edited
                .entry((plain, edits.clone()))
                .or_insert_with(|| units.push(unit)),
        };
        let under_water = self.setup.level.terrain.is_under_water();
        if !Profile::new(self.setup, loadout.clone()).can_breathe(under_water) {
            self.check.refuse(format!(
                "{name} cannot breathe {}",
                if under_water {
                    "under water"
                } else {
                    "on land"
                }
            ));
        }
        Some(loadout)
    }

    fn militia(&mut self, side: Side, army: &Army) {
        let nation = army
            .nation
            .as_ref()
            .and_then(|name| self.check.known("nation", name, &self.setup.roster.nations));
        let level = self.setup.level.army(side).province_defence;
        let Some(nation) = nation.cloned() else {
            if level > 0 && army.nation.is_none() {
                self.check
                    .refuse("province defence needs the army to have a nation");
            }
            return;
        };
        let Some(squads) = nation.militia_squads(level) else {
            return self
                .check
                .refuse("its nation has no troops or no commanders for province defence");
        };
        for squad in squads {
            let mut leader = None;
            for (name, count, is_commander) in [
                (squad.commander, 1, true),
                (squad.troop, squad.count, false),
            ] {
                let Some(loadout) = self.loadout(side, (&name, 0), &Edits::default(), None) else {
                    return;
                };
                let profile = Profile::new(self.setup, loadout.clone());
                let mut plan = SquadPlan::new(
                    self.setup,
                    Party::army(side),
                    Origin::Militia,
                    is_commander,
                    vec![(loadout, count)],
                );
                match leader.replace((self.squads.len(), profile)) {
                    Some((index, profile)) => self.put_under(&mut plan, index, &profile, 1),
                    None => plan.name = format!("{} of the province", plan.name),
                }
                self.squads.push(plan);
            }
        }
    }

    /// Of the defender, only the first commander and a few of its guards can meet an assassin.
    fn dismiss_all_but_the_victim(&mut self) {
        let victim = Party {
            side: Side::Defender,
            commander: Some(0),
            squad: None,
        };
        let Some(index) = self.squads.iter().position(|squad| squad.party == victim) else {
            self.turn_to(Party::army(Side::Defender));
            return self
                .check
                .refuse("an assassination needs a commander for its victim");
        };
        let warning =
            Profile::new(self.setup, self.squads[index].members[0].0.clone()).of(Ability::Warning);
        let mut places = (BODYGUARDS + warning).max(0) as u32;
        for mut squad in self.squads.split_off(index + 1) {
            self.turn_to(squad.party);
            if squad.leader != Some(index) || squad.order != Order::GuardCommander {
                self.check
                    .warn("only the first commander and its guards meet an assassin");
                continue;
            }
            if squad.count() > places {
                self.check.warn(format!(
                    "only {} troops can guard against an assassin",
                    BODYGUARDS + warning
                ));
            }
            for (_, count) in &mut squad.members {
                *count = places.min(*count);
                places -= *count;
            }
            self.squads.push(squad);
        }
    }
}
