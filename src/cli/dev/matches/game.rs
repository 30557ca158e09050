//! One game of a match: playing it, and what is kept of it.

use std::fmt;
use std::sync::Arc;

use super::Arguments;
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::content::Rules;
use crate::campaign::map::Map;
use crate::campaign::rules::{economy, religion, units};
use crate::campaign::setup::{self, GameSetup};
use crate::campaign::state::{Campaign, FightRecord, RealmId, Ruler, SideLosses, Tally};
use crate::campaign::turn;
use crate::cli::Failure;
use crate::cli::dev::cpu_time::timed;

pub struct Fixture {
    pub number: usize,
    pub seed: u64,
    /// The nation and the ruler of each.
    pub seats: Vec<(String, AiRuler)>,
}

pub struct Played {
    number: usize,
    pub seats: Vec<Seat>,
    pub turns: u32,
    pub tally: Tally,
    pub seconds: f64,
    months: Vec<String>,
}

/// How one realm ended a game.
pub struct Seat {
    pub realm: RealmId,
    pub nation: String,
    pub ruler: AiRuler,
    pub character: String,
    pub has_won: bool,
    provinces: usize,
    thrones: i32,
}

impl Played {
    pub fn of(
        fixture: &Fixture,
        map: &Map,
        rules: &Arc<Rules>,
        arguments: &Arguments,
    ) -> Result<Self, Failure> {
        let (nations, rulers): (Vec<_>, Vec<_>) = fixture.seats.iter().cloned().unzip();
        let mut map = map.clone();
        let mut setup = GameSetup::of_nations(&nations, &mut map, rules, fixture.seed)?;
        for (player, ruler) in setup.players.iter_mut().zip(&rulers) {
            player.ruler = Ruler::Computer(ruler.difficulty());
        }
        let mut game = setup::new_game(&map, &setup, rules.clone())?;
        let (mut months, mut seconds) = (Vec::new(), 0.0);
        while game.religion.winner.is_none() && game.turn <= arguments.turns {
            let (verdict, spent) = timed(|| {
                let mut seats = game.players().zip(&rulers);
                seats
                    .try_for_each(|(realm, &ruler)| ai::play_realm_as(&mut game, realm, ruler))
                    .map(|()| turn::resolve(&mut game))
            });
            verdict.map_err(|why| Failure::new(format!("game {}: {why}", fixture.number)))?;
            seconds += spent;
            if arguments.months {
                let records = game.military.records.iter();
                months.extend(records.map(|record| fight(&game, record)));
                months.extend(game.worshippers().iter().map(|&id| standing(&game, id)));
            }
        }
        let seat = |(realm, &ruler): (RealmId, _)| Seat {
            realm,
            nation: game[realm].nation.clone(),
            ruler,
            character: game[realm].character.clone().unwrap_or_default(),
            has_won: game.religion.winner == Some(realm),
            provinces: provinces(&game, realm),
            thrones: religion::throne_points(&game, realm).total,
        };
        Ok(Self {
            number: fixture.number,
            seats: game.players().zip(&rulers).map(seat).collect(),
            turns: game.turn - 1,
            tally: game.tally,
            seconds,
            months,
        })
    }

    pub fn winner(&self) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.has_won)
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.months {
            writeln!(f, "{line}")?;
        }
        let winner = self.winner().map_or("Nobody", |seat| &seat.nation);
        write!(f, "Game {}: {winner} by turn {}.", self.number, self.turns)?;
        self.seats.iter().try_for_each(|seat| {
            write!(
                f,
                " {} ({} {}): land {}, thrones {}.",
                seat.nation, seat.ruler, seat.character, seat.provinces, seat.thrones
            )
        })
    }
}

fn provinces(game: &Campaign, realm: RealmId) -> usize {
    let owners = game.provinces.iter().map(|land| land.owner);
    owners.filter(|&owner| owner == realm).count()
}

fn standing(game: &Campaign, realm: RealmId) -> String {
    let forts = game.provinces.iter().filter_map(|land| land.fort.as_ref());
    let own = || game.commanders().filter(|(_, one)| one.realm == realm);
    let bodies = game.province_ids().flat_map(|id| game.bodies_in(id));
    format!(
        "{:3} {:10} land {}, forts {}, thrones {}, gold {} +{} -{}, units {}, led {}, commanders {}, mages {}",
        game.turn,
        game[realm].nation,
        provinces(game, realm),
        forts.filter(|fort| fort.owner == realm).count(),
        religion::throne_points(game, realm).total,
        game[realm].gold,
        economy::revenue(game, realm).total,
        economy::upkeep(game, realm).total,
        bodies.filter(|&(owner, _)| owner == realm).count(),
        own().map(|(_, one)| one.troops().count()).sum::<usize>(),
        own().count(),
        own().filter(|&(id, _)| units::is_a_mage(game, id)).count(),
    )
}

fn fight(game: &Campaign, record: &FightRecord) -> String {
    let side = |side: &SideLosses| {
        let kinds = side.by_unit.iter();
        let kinds = kinds.map(|one| format!("{}-{} {}", one.started, one.dead, one.kind));
        format!("{} ({})", side.name, kinds.collect::<Vec<_>>().join(", "))
    };
    format!(
        "      {}, {:?} won: {} against {}",
        game[record.province].name,
        record.winner,
        side(&record.attackers),
        side(&record.defenders),
    )
}
