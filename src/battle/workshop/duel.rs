//! A duel: two players deploy unseen within one budget, and the first to win two battles wins.

use serde::{Deserialize, Serialize};

use super::ArmyMember;
use crate::battle::{
    Army, Level, Nation, Roster, Secrecy, Secrets, Setup, Side, Terrain, generate,
};
use crate::files::{Document, LoadError, Source, Version, is_default};

const WINS_NEEDED: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    version: Version<{ Duel::VERSION }>,
    /// The name of an imported roster, whose nations may take part.
    #[serde(default, skip_serializing_if = "is_default")]
    roster: Option<String>,
    budget: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    terrain: Terrain,
    seed: u64,
    attacker: Player,
    defender: Player,
    /// Of the rounds fought so far.
    #[serde(default)]
    winners: Vec<Side>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Player {
    pub is_computer: bool,
    /// It bears the player's name, and is secret until the round is fought.
    pub army: Army,
    /// The army as the other player last saw it.
    seen: Option<Army>,
    is_ready: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    Deploy(Side),
    Fight,
    WonBy(Side),
}

impl Document for Duel {
    const KIND: &'static str = "Duel";
    /// Version 2 can name a `roster`.
    const VERSION: u32 = 2;
    const LINE_DEPTH: usize = 6;

    fn reopen(source: &Source) -> Result<(), LoadError> {
        Self::open(source).map(drop)
    }
}

impl Player {
    pub fn new(name: &str, nation: &str, is_computer: bool) -> Self {
        let army = Army {
            name: name.to_owned(),
            nation: Some(nation.to_owned()),
            ..Army::default()
        };
        Self {
            is_computer,
            army,
            ..Self::default()
        }
    }
}

impl Duel {
    pub const BUDGETS: std::ops::RangeInclusive<i64> = 500..=50_000;

    pub fn new(
        [attacker, defender]: [Player; 2],
        budget: i64,
        terrain: Terrain,
        seed: u64,
        roster: &Roster,
    ) -> Self {
        let mut duel = Self {
            version: Version::default(),
            roster: None,
            budget,
            terrain,
            seed,
            attacker,
            defender,
            winners: Vec::new(),
        };
        duel.let_computers_deploy(roster);
        duel
    }

    /// Names the imported roster that the duel was begun with, so that its battles and its save do too.
    #[must_use]
    pub fn drawing_on(self, roster: Option<String>) -> Self {
        Self { roster, ..self }
    }

    /// Reads a saved duel, and refuses one that could not have been played.
    pub fn open(source: &Source) -> Result<Self, LoadError> {
        let duel = Self::parse(source)?;
        if !Self::BUDGETS.contains(&duel.budget) {
            let (least, most) = (Self::BUDGETS.start(), Self::BUDGETS.end());
            return Err(source.error_near(
                &["budget"],
                format!("the budget must be from {least} to {most}"),
            ));
        }
        if duel.winners.len() >= 2 * WINS_NEEDED || duel.winners.contains(&Side::Wild) {
            let cause = "a duel has at most three rounds, each won by the attacker or the defender";
            return Err(source.error_near(&["winners"], cause));
        }
        Ok(duel)
    }

    pub fn budget(&self) -> i64 {
        self.budget
    }

    pub fn winners(&self) -> &[Side] {
        &self.winners
    }

    pub fn wins(&self, side: Side) -> usize {
        self.winners
            .iter()
            .filter(|&&winner| winner == side)
            .count()
    }

    /// Counted from 1.
    pub fn round(&self) -> usize {
        self.winners.len() + 1
    }

    pub fn player(&self, side: Side) -> &Player {
        if side == Side::Attacker {
            &self.attacker
        } else {
            &self.defender
        }
    }

    fn player_mut(&mut self, side: Side) -> &mut Player {
        if side == Side::Attacker {
            &mut self.attacker
        } else {
            &mut self.defender
        }
    }

    /// Whether each player has somebody to keep secrets from.
    pub fn is_between_people(&self) -> bool {
        !self.attacker.is_computer && !self.defender.is_computer
    }

    /// What is kept from those who watch a round, since the armies may fight the next one too.
    pub fn secrets(&self) -> Secrets {
        match self.is_between_people() {
            true => Secrets([Secrecy::Plans; 2]),
            false => Secrets::NONE,
        }
    }

    pub fn stage(&self) -> Stage {
        let winner = Side::ARMIES
            .into_iter()
            .find(|&side| self.wins(side) >= WINS_NEEDED);
        let deploying = Side::ARMIES
            .into_iter()
            .find(|&side| !self.player(side).is_ready);
        winner
            .map(Stage::WonBy)
            .or(deploying.map(Stage::Deploy))
            .unwrap_or(Stage::Fight)
    }

    /// The field as one player may know it: its own army, and the other's as it last fought.
    pub fn view(&self, side: Side) -> Level {
        let enemy = self.player(side.enemy());
        let unseen = || Army {
            name: enemy.army.name.clone(),
            ..Army::default()
        };
        let mut level = self.level();
        *level.army_mut(side.enemy()) = enemy.seen.clone().unwrap_or_else(unseen);
        let mut secrets = self.secrets();
        secrets.0[side as usize] = Secrecy::Open;
        secrets.withhold_from(&level)
    }

    /// This round's battle.
    pub fn level(&self) -> Level {
        Level {
            name: format!("Duel, round {}", self.round()),
            roster: self.roster.clone(),
            terrain: self.terrain,
            attacker: self.attacker.army.clone(),
            defender: self.defender.army.clone(),
            ..Level::default()
        }
    }

    /// This round's seed.
    pub fn seed(&self) -> u64 {
        self.seed.wrapping_add(self.winners.len() as u64)
    }

    /// Keeps a player's work so far. It is ignored unless it is that player's turn.
    pub fn deploy(&mut self, side: Side, army: Army) {
        if self.stage() == Stage::Deploy(side) {
            self.player_mut(side).army = army;
        }
    }

    /// Ends a player's turn, or says why its army may not fight.
    pub fn lock_in(&mut self, side: Side, roster: &Roster) -> Result<(), String> {
        let (_, problems) = Setup::draft(&self.view(side), roster);
        let own = problems
            .iter()
            .filter(|problem| problem.severe && problem.place.side() != Some(side.enemy()));
        let mut problems = self
            .breaches(side, roster)
            .into_iter()
            .chain(own.map(ToString::to_string));
        problems.next().map_or(Ok(()), Err)?;
        self.player_mut(side).is_ready = true;
        Ok(())
    }

    /// Sends both players back to their armies, as when the roster no longer allows one of them.
    pub fn reopen(&mut self, roster: &Roster) {
        (self.attacker.is_ready, self.defender.is_ready) = (false, false);
        self.let_computers_deploy(roster);
    }

    /// Scores the round that was fought, and opens the next.
    pub fn record(&mut self, winner: Side, roster: &Roster) {
        if self.stage() != Stage::Fight {
            return;
        }
        self.winners.push(winner);
        for player in [&mut self.attacker, &mut self.defender] {
            player.seen = Some(player.army.clone());
        }
        self.reopen(roster);
    }

    /// The duel's own rules that a side's army breaks.
    pub fn breaches(&self, side: Side, roster: &Roster) -> Vec<String> {
        let (level, army) = (self.level(), &self.player(side).army);
        let mut breaches = Vec::new();
        let excess = generate::army_cost(army, roster) - self.budget;
        if excess > 0 {
            breaches.push(format!("The army is {excess} points over the budget."));
        }
        if army.candles != 0 || army.province_defence != 0 || army.home {
            breaches.push(
                "A duel is fought on neutral ground, without candles or province defence."
                    .to_owned(),
            );
        }
        match army
            .nation
            .as_ref()
            .and_then(|name| roster.nations.get(name))
        {
            Some(nation) => {
                let members = level.parties(side).filter_map(|party| level.member(party));
                breaches.extend(members.filter_map(|member| breach(member, nation)));
            }
            None => breaches.push("The army needs a nation.".to_owned()),
        }
        breaches
    }

    /// A computer keeps an army that has just won, and otherwise tries a new one.
    fn let_computers_deploy(&mut self, roster: &Roster) {
        for side in Side::ARMIES {
            let (budget, has_won) = (self.budget, self.winners.last() == Some(&side));
            let seed = self.seed().wrapping_mul(2).wrapping_add(side as u64);
            let player = self.player_mut(side);
            if let Some(nation) = player
                .army
                .nation
                .as_ref()
                .filter(|_| player.is_computer && !has_won)
            {
                let name = player.army.name.clone();
                player.army = Army {
                    name,
                    ..generate::army(roster, nation, budget, seed)
                };
            }
            player.is_ready = player.is_computer;
        }
    }
}

fn breach(member: ArmyMember, nation: &Nation) -> Option<String> {
    let (edits, foreigner, rank) = match member {
        ArmyMember::Commander(commander) => {
            let unit = Some(commander.unit.as_str())
                .filter(|_| !nation.commanders.contains(&commander.unit));
            (&commander.edits, unit, "commanders")
        }
        ArmyMember::Squad(squad) => {
            let mut units = squad.members().map(|(unit, _)| unit);
            (
                &squad.edits,
                units.find(|unit| !nation.troops.iter().any(|own| own == unit)),
                "troops",
            )
        }
    };
    let is_altered = !edits.stats.is_empty() || !edits.traits.is_empty();
    let altered = is_altered.then(|| {
        format!(
            "{} has edited stats, which a duel does not allow.",
            member.unit()
        )
    });
    foreigner
        .map(|unit| format!("{unit} is not among this nation’s {rank}."))
        .or(altered)
}
