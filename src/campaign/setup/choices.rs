//! What the players choose before a game: nations, rulers, teams, gods and the way to win.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::campaign::content::{God, Rules};
use crate::campaign::map::{Map, REALMS};
use crate::campaign::refusal::{Refusal, SetupRefusal};
use crate::campaign::rules::religion;
use crate::campaign::state::{Difficulty, FightPreference, Ruler, Team};
use crate::dice::Dice;
use crate::files::unknown_name;

const USUAL_INDEPENDENTS: i32 = 5;

/// All that is chosen before a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameSetup {
    pub players: Vec<Player>,
    /// In levels, with 0 for no victory by thrones. `None` leaves it to the map.
    pub thrones_to_win: Option<i32>,
    /// The strength of the independents.
    pub independents: i32,
    #[serde(rename = "settling")]
    pub fight_preference: FightPreference,
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub nation: String,
    pub ruler: Ruler,
    pub team: Team,
    pub is_disciple: bool,
    /// `None` takes a suggested design.
    pub god: Option<God>,
    /// `None` leaves it to the seed.
    #[serde(default)]
    pub character: Option<String>,
}

impl Player {
    fn computer(nation: &str, seat: usize) -> Self {
        Self {
            nation: nation.to_owned(),
            ruler: Ruler::Computer(Difficulty::default()),
            team: team_of(seat),
            is_disciple: false,
            god: None,
            character: None,
        }
    }
}

impl GameSetup {
    /// A computer ruler in every capital, each for itself.
    pub fn of_computers(map: &Map, rules: &Rules, seed: u64) -> Self {
        let mut setup = Self {
            players: Vec::new(),
            thrones_to_win: None,
            independents: USUAL_INDEPENDENTS,
            fight_preference: FightPreference::default(),
            seed,
        };
        setup.seat(map.realms(), map, rules);
        setup
    }

    /// Computers who rule these nations, in order. A map that is yet to be drawn is made to fit them.
    pub fn of_nations(
        nations: &[String],
        map: &mut Map,
        rules: &Rules,
        seed: u64,
    ) -> Result<Self, Refusal> {
        map.make_room(nations.len().clamp(*REALMS.start(), *REALMS.end()));
        let player = |(seat, name): (usize, &String)| {
            let mut known = rules.realm_nations();
            let nation = known.find(|nation| nation.eq_ignore_ascii_case(name));
            let unknown =
                || SetupRefusal::Unknown(unknown_name("nation", name, rules.realm_nations()));
            Ok(Player::computer(nation.ok_or_else(unknown)?, seat))
        };
        let players = nations.iter().enumerate().map(player);
        let setup = Self {
            players: players.collect::<Result<_, SetupRefusal>>()?,
            ..Self::of_computers(map, rules, seed)
        };
        setup.check_seats(map, rules).map(|()| setup)
    }

    /// Takes seats away from the end, or adds computers. Each has the nation that the map suggests,
    /// if that is free.
    pub fn seat(&mut self, realms: usize, map: &Map, rules: &Rules) {
        for leaving in realms..self.players.len() {
            self.free_disciples(leaving);
        }
        self.players.truncate(realms);
        let suggested = |seat: usize| map.capitals.get(seat)?.nation.as_ref();
        for seat in self.players.len()..realms {
            let is_promised = |nation| (seat..realms).any(|later| suggested(later) == Some(nation));
            let spare = rules.realm_nations().filter(|nation| !is_promised(nation));
            let is_free = |nation: &&String| self.players.iter().all(|one| one.nation != **nation);
            let Some(nation) = suggested(seat).into_iter().chain(spare).find(is_free) else {
                break;
            };
            self.players.push(Player::computer(nation, seat));
        }
    }

    /// Whoever had the nation gets this seat's in exchange.
    pub fn give_nation(&mut self, seat: usize, nation: &str) {
        let old = self.players[seat].nation.clone();
        for holder in self.players.iter_mut().filter(|one| one.nation == nation) {
            holder.nation.clone_from(&old);
        }
        self.players[seat].nation = nation.to_owned();
    }

    /// The seat of the god whose disciple this seat is.
    pub fn master_of(&self, seat: usize) -> Option<usize> {
        let disciple = Some(&self.players[seat]).filter(|one| one.is_disciple)?;
        (self.players.iter()).position(|one| one.team == disciple.team && !one.is_disciple)
    }

    /// Makes a seat the disciple of another, or with `None` a god with a team of its own.
    pub fn serve(&mut self, seat: usize, master: Option<usize>) {
        if master.is_some() {
            self.free_disciples(seat);
        }
        let player = &mut self.players[seat];
        (player.team, player.is_disciple) = (team_of(master.unwrap_or(seat)), master.is_some());
    }

    fn free_disciples(&mut self, master: usize) {
        for seat in 0..self.players.len() {
            if self.master_of(seat) == Some(master) {
                self.serve(seat, None);
            }
        }
    }

    /// The god of a seat: its player's design, or the one suggested for it.
    pub fn god(&self, seat: usize, rules: &Rules) -> God {
        let player = &self.players[seat];
        let seed = self.seed.wrapping_add(seat as u64);
        let Player { nation, ruler, .. } = player;
        let suggested = || religion::suggested_god(rules, nation, ruler, player.is_disciple, seed);
        God {
            is_disciple: player.is_disciple,
            ..player.god.clone().unwrap_or_else(suggested)
        }
    }

    /// The character of a seat: the one chosen for it, or else the one that the seed deals it.
    pub fn character(&self, seat: usize, rules: &Rules) -> Option<String> {
        let mut names: Vec<_> = rules.data.characters.keys().collect();
        // The first seat's god is drawn from the seed itself.
        Dice::new(!self.seed).shuffle(&mut names);
        let dealt = || names.into_iter().cycle().nth(seat);
        self.players[seat]
            .character
            .as_ref()
            .or_else(dealt)
            .cloned()
    }

    /// Whether the map has room for the players, and each has a nation of its own that can be played.
    pub fn check_seats(&self, map: &Map, rules: &Rules) -> Result<(), Refusal> {
        let refuse = |why: SetupRefusal| Err(why.into());
        let (fewest, most) = (*REALMS.start(), map.realms());
        if !(fewest..=most).contains(&self.players.len()) {
            return refuse(SetupRefusal::RealmCount {
                min: fewest,
                max: most,
            });
        }
        let mut nations = BTreeSet::new();
        for Player {
            nation, character, ..
        } in &self.players
        {
            let characters = &rules.data.characters;
            if let Some(name) = character
                .as_ref()
                .filter(|&name| !characters.contains_key(name))
            {
                return refuse(SetupRefusal::Unknown(unknown_name(
                    "character",
                    name,
                    characters.keys(),
                )));
            }
            if !rules.data.first_armies.contains_key(nation) {
                return refuse(SetupRefusal::NoFirstArmy {
                    nation: nation.clone(),
                });
            }
            if !nations.insert(nation) {
                return refuse(SetupRefusal::NationTwice {
                    nation: nation.clone(),
                });
            }
        }
        Ok(())
    }

    pub fn check(&self, map: &Map, rules: &Rules) -> Result<(), Refusal> {
        self.check_seats(map, rules)?;
        let mut gods = BTreeMap::<Team, usize>::new();
        for Player {
            nation,
            ruler,
            team,
            is_disciple,
            god,
            character: _,
        } in &self.players
        {
            Refusal::unless(*team != Team(0), SetupRefusal::TeamZero)?;
            *gods.entry(*team).or_default() += usize::from(!is_disciple);
            god.iter()
                .try_for_each(|god| religion::check_design(god, rules, nation, ruler))?;
        }
        Refusal::unless(gods.len() > 1, SetupRefusal::OneTeam)?;
        match gods.iter().find(|&(_, &count)| count != 1) {
            Some((Team(team), _)) => Err(SetupRefusal::NeedsOneGod { team: *team }.into()),
            None => Ok(()),
        }
    }
}

fn team_of(god: usize) -> Team {
    Team(god as u8 + 1)
}
