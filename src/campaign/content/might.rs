//! What each type of unit is worth in a fight, as trial battles find it. A plain spearman is about
//! 10, and the mights of an army's members add up.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Rules;
use super::unit_type::UnitName;
use crate::battle::magic::Research;
use crate::battle::{self, Commander, Level, Setup, Side, Squad, Terrain, Unit, generate};
use crate::files::{Document, Version, built_in, checksum, ron_line};

/// The might of each soldier of the yardstick, in the hundredths that the search works in.
const SOLDIER: u32 = 600;
/// The units on trial are as many as are thought to be worth this, within the limits below.
const TRIAL_FORCE: u32 = 30 * SOLDIER;
const MAX_TROOPS: u32 = 60;
const MAX_CASTERS: u32 = 6;
/// No unit is found to be worth less or more than these.
const MIN_MIGHT: u32 = 100;
const MAX_MIGHT: u32 = 200 * SOLDIER;
/// The research that casters have in every school: that of the middle of a game.
const RESEARCH: u8 = 3;
/// The percentage by which each result moves the guess. The first is kept until a result differs
/// from the one before.
const STEPS: [u32; 18] = [80, 35, 25, 20, 16, 13, 11, 10, 8, 7, 6, 6, 5, 5, 4, 4, 3, 3];

static YARDSTICK: LazyLock<Level> = LazyLock::new(|| asset("assets/might/yardstick.ron"));
static MEASURED: LazyLock<MightTable> = LazyLock::new(|| asset("assets/might/units.ron"));

fn asset<T: Document>(path: &str) -> T {
    let parsed = built_in(path).and_then(|source| T::parse(&source));
    parsed.expect("the tests read every built-in file")
}

/// What has been measured beforehand, so that a game need not wait for it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename = "Might", deny_unknown_fields)]
pub struct MightTable {
    version: Version,
    /// Each unit's might, with a checksum of the unit as it was measured.
    units: BTreeMap<String, (i32, String)>,
}

impl Document for MightTable {
    const KIND: &'static str = "Might";
}

impl FromIterator<(String, (i32, String))> for MightTable {
    fn from_iter<I: IntoIterator<Item = (String, (i32, String))>>(units: I) -> Self {
        Self {
            units: units.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Rules {
    /// The table's figure, unless it has none for the unit as these rules have it.
    pub fn listed_might(&self, kind: &UnitName) -> Option<i32> {
        let (might, measured) = MEASURED.units.get(&**kind)?;
        (*measured == self.fighting_checksum(kind)).then_some(*might)
    }

    /// The yardstick's light troops flatter armour and slight hard blows. The nations' troops are priced
    /// by battles with each other, so for them halfway to the price is nearer the truth, within limits.
    pub(super) fn tempered_by_price(&self, kind: &UnitName, measured: i32) -> i32 {
        let mut troops = self.roster.nations.values().flat_map(|one| &one.troops);
        if !troops.any(|name| **name == **kind) {
            return measured;
        }
        let halfway = measured.midpoint(self[kind].unit.gold.saturating_add(1));
        halfway.clamp(measured * 3 / 4, measured * 3 / 2)
    }

    /// It changes with a unit's body and gear, and not with its price or its looks.
    pub fn fighting_checksum(&self, kind: &UnitName) -> String {
        let unit = Unit {
            about: String::new(),
            icon: String::new(),
            look: None,
            gold: 0,
            resources: 0,
            ..self[kind].unit.clone()
        };
        let roster = &self.roster;
        let weapons: Vec<_> = unit
            .weapons
            .iter()
            .map(|it| roster.weapons.get(it))
            .collect();
        let armour: Vec<_> = unit.armour.iter().map(|it| roster.armour.get(it)).collect();
        let text = ron_line(&(&unit, weapons, armour)).unwrap_or_default();
        checksum(text.as_bytes())
    }

    /// Raises a guess after each trial that the unit wins and lowers it after each defeat, by ever
    /// smaller steps. The trials are the same each time.
    pub fn measure_might(&self, kind: &UnitName) -> i32 {
        let (mut guess, mut step, mut last) = (SOLDIER, 0, None);
        for seed in 1.. {
            let has_won = self.wins_trial(kind, guess, seed);
            let is_at_limit = guess <= MIN_MIGHT || guess >= MAX_MIGHT;
            step += usize::from(step > 0 || is_at_limit || last == Some(!has_won));
            let Some(percent) = STEPS.get(step) else {
                break;
            };
            let (up, down) = (guess * (100 + percent) / 100, guess * 100 / (100 + percent));
            guess = if has_won { up } else { down }.clamp(MIN_MIGHT, MAX_MIGHT);
            last = Some(has_won);
        }
        ((guess + 50) / 100) as i32
    }

    /// Whether some of the unit, behind or beside the yardstick's screen, beat as many of its
    /// soldiers as `guess` makes them worth.
    fn wins_trial(&self, kind: &UnitName, guess: u32, seed: u64) -> bool {
        let mut level = YARDSTICK.clone();
        let (ours, unit) = (&mut level.attacker, &self[kind].unit);
        let screen: u32 = ours.all_squads().map(Squad::size).sum();
        let is_caster = !unit.paths.is_empty();
        let most = if is_caster { MAX_CASTERS } else { MAX_TROOPS };
        let count = ((TRIAL_FORCE + guess / 2) / guess).clamp(1, most);
        if is_caster {
            let caster = Commander {
                unit: kind.to_string(),
                ..Commander::default()
            };
            ours.commanders.extend(vec![caster; count as usize]);
            ours.research = Research::everywhere(RESEARCH);
        } else {
            let mut captain = ours.commanders[0].clone();
            captain.squads = vec![Squad {
                unit: kind.to_string(),
                count,
                ..Squad::default()
            }];
            ours.commanders.push(captain);
        }
        resize(
            &mut level.defender,
            screen + (count * guess + SOLDIER / 2) / SOLDIER,
        );
        if !self[kind].can_live(false) {
            (level.terrain, level.weather) = (Terrain::Sea, None);
        }
        let roster = self.roster.with_level(&level);
        for side in Side::ARMIES {
            generate::script(level.army_mut(side), &roster, seed);
        }
        let setup = Arc::new(Setup::draft(&level, &self.roster).0);
        battle::fight(&setup, seed).winner == Side::Attacker
    }
}

/// Gives an army so many troops, shared among its squads as its present ones are.
fn resize(army: &mut battle::Army, troops: u32) {
    let (mut left, mut shares) = (troops, army.all_squads().map(Squad::size).sum::<u32>());
    for squad in army.commanders.iter_mut().flat_map(|one| &mut one.squads) {
        let count = left * squad.count / shares;
        (left, shares) = (left - count, shares - squad.count);
        squad.count = count;
    }
}
