//! Armies on the map, through real phases.

mod arena;
mod attacks;
mod battles;
mod commands;
mod intrigue;
mod marches;
mod plunder;
mod retreats;
mod sailing;
mod secrets;
mod settling;
mod sides;
mod sieges;
mod trials;

use super::*;
use crate::battle::magic::Path;
use crate::battle::{self, Affliction, Level, Roster, Setup, Side, Stat};
use crate::campaign::rules::fights::{self, SettleMethod};
use crate::campaign::rules::military;
use crate::campaign::rules::orders::OrderRules;
use crate::chess::{self, Catalogue, Game};
use crate::dice::Dice;
use crate::files::{Document, Source};

const TRIALS: u64 = 3000;
const P: [ProvinceId; 6] = [
    ProvinceId(0),
    ProvinceId(1),
    ProvinceId(2),
    ProvinceId(3),
    ProvinceId(4),
    ProvinceId(5),
];

/// Units with round numbers. What is left out is that of an ordinary human.
const UNITS: &str = r#"Roster(version: 1, weapons: {
    "Yoke": (attack: 30, length: 5, strength: Nothing, effect: Enslave, flags: [ArmourNegating, IgnoresShields]),
}, units: {
    "Enthraller": (hp: 900, protection: 40, morale: 30, encumbrance: 0, weapons: ["Yoke"]),
    "Wisp": (weapons: ["Dagger"], traits: [Floating]),
    "Man": (gold: 10, weapons: ["Sword"]),
    "Chief": (gold: 10, leadership: 80, weapons: ["Sword"]),
    "Colossus": (size: 6, hp: 900, strength: 60, attack: 40, defence: 30, protection: 40, morale: 30,
        encumbrance: 0, speed: 30, weapons: ["Great Sword", "Gore"], traits: [Amphibian]),
    "Stump": (hp: 1, defence: 0, morale: 30, weapons: ["Dagger"], traits: [Immobile]),
    "Moulter": (hp: 1, defence: 0, morale: 30, weapons: ["Dagger"], shapes: (second: "Colossus")),
    "Swarmer": (hp: 1, defence: 0, morale: 30, weapons: ["Dagger"], traits: [SwarmBody(1)]),
})"#;

static DRILL: LazyLock<Arc<Rules>> = LazyLock::new(|| {
    let mut roster = RULES.roster.clone();
    roster.merge(Roster::parse(&Source::new("drill", UNITS)).unwrap());
    Arc::new(Rules::new(roster, RULES.data.clone()))
});

/// [`plains`], with the units above.
fn land(length: u16) -> Campaign {
    let mut campaign = plains(length, 1);
    campaign.rules = DRILL.clone();
    campaign
}

impl Campaign {
    /// Runs these phases, and fights their battles.
    fn play(&mut self, phases: &[Phase]) {
        for &phase in phases {
            turn::run_phase(self, phase);
            self.fight_all();
        }
    }

    fn fight_all(&mut self) {
        while fights::find_next_fight(self) {
            fights::settle(self, SettleMethod::Battle);
        }
    }

    /// From the closing of orders until the field battles wait to be settled.
    fn march_out(&mut self) {
        military::open_month(self);
        self.play(&[Phase::FriendlyMovement, Phase::Movement]);
        turn::run_phase(self, Phase::FieldBattles);
        fights::find_next_fight(self);
    }

    /// The month's marches, battles and retreats.
    fn make_war(&mut self) {
        self.march_out();
        self.fight_all();
        self.play(&[Phase::Storming, Phase::Retreats]);
    }

    #[track_caller]
    fn march_to(&mut self, id: CommanderId, route: &[u16]) {
        let route = route.iter().copied().map(ProvinceId).collect();
        self.order_to(id, MilitaryOrder::Move(route));
    }

    #[track_caller]
    fn order_to(&mut self, id: CommanderId, military_order: MilitaryOrder) {
        self.give(id, Order::Military(military_order));
    }

    fn may(&self, id: CommanderId, military_order: MilitaryOrder) -> bool {
        military_order.check(self, self.actor(id).unwrap()).is_ok()
    }

    fn where_is(&self, id: CommanderId) -> Option<u16> {
        self.actor(id).map(|actor| actor.at.0)
    }

    fn set_border(&mut self, one: u16, other: u16, crossing: Crossing) {
        for (from, to) in [(one, other), (other, one)].map(|(a, b)| (ProvinceId(a), ProvinceId(b)))
        {
            self[from].borders.retain(|border| border.to != to);
            self[from].borders.push(Border { to, crossing });
        }
    }

    /// Adds a third player to a team.
    fn add_player(&mut self, team: u8) -> RealmId {
        self.realms.push(Realm {
            nation: "Hrimgard".into(),
            team: Team(team),
            ..Realm::default()
        });
        RealmId(self.realms.len() as u8 - 1)
    }

    fn heads(&self, realm: RealmId, at: u16) -> usize {
        let bodies = self.bodies_in(ProvinceId(at));
        bodies.filter(|&(owner, _)| owner == realm).count()
    }

    fn was_told(&self, realm: RealmId, words: &str) -> bool {
        let mut reports = self[realm].reports.iter();
        reports.any(|report| report.text.contains(words))
    }

    fn last_record(&self) -> &FightRecord {
        self.military.records.last().unwrap()
    }

    /// Copies of the game, each with other dice.
    fn reseeded(&self, count: u64) -> impl Iterator<Item = Self> {
        (0..count).map(|seed| {
            let mut copy = self.clone();
            copy.dice = Dice::new(seed);
            copy
        })
    }
}

/// Red marches on blue's province 2.
fn invasion(leader: &str, troops: &[(&str, usize)]) -> (Campaign, CommanderId) {
    let mut campaign = land(4);
    let id = campaign.army(RED, 1, leader, troops);
    campaign.march_to(id, &[2]);
    (campaign, id)
}

#[track_caller]
fn sound_level(campaign: &Campaign) -> Level {
    let level = military::fight_level(campaign).unwrap();
    Setup::new(&level, &campaign.rules.roster).unwrap();
    level
}

/// A game between two full armies, whose result can settle any fight.
fn duel() -> Game {
    let catalogue = Catalogue::built_in();
    let army = chess::Army::default().well_filled(&catalogue, chess::BUDGET, 1);
    Game::new(&chess::Level::of_armies(&army, &army), &catalogue).unwrap()
}

/// Within four standard deviations.
#[track_caller]
fn assert_share(hits: usize, trials: u64, percent: f64) {
    let (chance, trials) = (percent / 100.0, trials as f64);
    let spread = 4.0 * (trials * chance * (1.0 - chance)).sqrt();
    let is_close = (hits as f64 - trials * chance).abs() <= spread;
    assert!(is_close, "{hits} of {trials} is not {percent}%");
}

#[track_caller]
fn assert_chance(
    campaign: &Campaign,
    percent: f64,
    mut happens: impl FnMut(&mut Campaign) -> bool,
) {
    let hits = campaign
        .reseeded(TRIALS)
        .filter_map(|mut copy| happens(&mut copy).then_some(()));
    assert_share(hits.count(), TRIALS, percent);
}
