//! Deployment and orders: a line of foot, shooters behind it, riders on the wings, commanders at the back.

use crate::battle::magic::Path;
use crate::battle::{
    Ability, Army, CommanderOrder, Field, Formation, Order, Roster, Squad, Target, Unit,
};
use crate::dice::Dice;
use crate::files::look_up;

const CENTRE: i32 = Field::STANDARD.width / 2;
/// A row of squads wider than this goes on in a row behind.
const FRONTAGE: i32 = 28;
const RIDING_SPEED: i32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    /// Tramplers, who must not have friends in their way.
    Van,
    Line,
    Shooters,
    Wing,
}

impl Placement {
    fn of(unit: &Unit, roster: &Roster) -> Self {
        if unit.has(Ability::Trample) {
            Self::Van
        } else if unit.speed >= RIDING_SPEED
            || unit.has(Ability::Flying)
            || unit.has(Ability::FliesWhenBlessed)
        {
            Self::Wing
        } else if shoots(unit, roster) {
            Self::Shooters
        } else {
            Self::Line
        }
    }

    fn column(self) -> i32 {
        match self {
            Self::Van => 31,
            Self::Line => 29,
            Self::Wing => 28,
            Self::Shooters => 26,
        }
    }
}

fn shoots(unit: &Unit, roster: &Roster) -> bool {
    let ranges = unit
        .weapons
        .iter()
        .filter_map(|name| look_up(&roster.weapons, name)?.range);
    ranges
        .into_iter()
        .any(|range| range.squares(unit.strength) >= Order::LONG_RANGE)
}

/// Lays squads side by side, from the middle outwards.
#[derive(Clone, Copy, Default)]
struct Row {
    /// The squares taken above and below the middle.
    taken: [i32; 2],
    rows: i32,
}

impl Row {
    /// The middle of the next stretch of `width` squares, and how many rows back it is.
    fn place(&mut self, width: i32) -> (i32, i32) {
        if self.taken[0] + self.taken[1] + width > FRONTAGE && self.taken != [0, 0] {
            *self = Self {
                taken: [0, 0],
                rows: self.rows + 1,
            };
        }
        if self.taken == [0, 0] {
            self.taken = [(width + 1) / 2; 2];
            return (CENTRE, self.rows);
        }
        let lower = self.taken[1] < self.taken[0];
        let taken = &mut self.taken[usize::from(lower)];
        let offset = *taken + width / 2;
        *taken += width;
        (
            if lower {
                CENTRE + offset
            } else {
                CENTRE - offset
            },
            self.rows,
        )
    }
}

fn on_field((x, y): (i32, i32)) -> Option<(i32, i32)> {
    Some((x.clamp(2, 31), y.clamp(2, Field::STANDARD.width - 3)))
}

struct Planner<'a> {
    roster: &'a Roster,
    rows: [Row; 3],
    wings: i32,
    /// Whether the line waits two rounds for its spells and arrows.
    holds: bool,
}

pub(super) fn give(army: &mut Army, roster: &Roster, dice: &mut Dice) {
    let is_shooter = |squad: &Squad| {
        look_up(&roster.units, &squad.unit).is_some_and(|unit| shoots(unit, roster))
    };
    let prepares = army
        .commanders
        .iter()
        .any(|commander| commander.script.len() > 1);
    let holds = prepares || army.all_squads().any(is_shooter);
    let mut planner = Planner {
        roster,
        rows: Default::default(),
        wings: dice.range(0..=1),
        holds,
    };
    for commander in army.commanders.iter_mut().rev() {
        let leadership = look_up(&roster.units, &commander.unit).map_or(0, |unit| unit.leadership);
        commander
            .squads
            .iter_mut()
            .rev()
            .for_each(|squad| planner.squad(squad, leadership, dice));
    }
    army.squads
        .iter_mut()
        .for_each(|squad| planner.squad(squad, 0, dice));
    post_commanders(army, roster);
}

impl Planner<'_> {
    fn squad(&mut self, squad: &mut Squad, leadership: i32, dice: &mut Dice) {
        let Some(unit) = look_up(&self.roster.units, &squad.unit) else {
            return;
        };
        let post = Placement::of(unit, self.roster);
        let squares = (squad.count.min(10_000) as i32 - 1)
            / (Field::ROOM / unit.size.clamp(1, Field::ROOM))
            + 1;
        let wild = squad.members().any(|(name, _)| {
            look_up(&self.roster.units, name).is_some_and(|unit| unit.has(Ability::Undisciplined))
        });
        let drilled =
            leadership >= Formation::Line.leadership() && post != Placement::Wing && !wild;
        let (formation, width) = match squares {
            _ if !drilled => (Formation::Box, squares.max(1).isqrt() + 1),
            ..10 => (Formation::Line, squares),
            _ => (Formation::DoubleLine, (squares + 1) / 2),
        };
        let at = if post == Placement::Wing {
            self.wings += 1;
            (
                post.column() - 4 * ((self.wings - 1) / 2 % 5),
                if self.wings % 2 == 0 { 7 } else { 32 },
            )
        } else {
            let (y, rows_back) = self.rows[post as usize].place(width);
            (post.column() - 5 * (rows_back % 5), y)
        };
        squad.at = squad.at.or(on_field(at));
        if wild {
            return;
        }
        squad.formation = formation;
        squad.order = Some(match post {
            Placement::Wing if shoots(unit, self.roster) => Order::FireAndKeepDistance,
            Placement::Shooters => Order::Fire,
            Placement::Wing => Order::HoldAndAttack,
            _ if self.holds => Order::HoldAndAttack,
            _ => Order::Attack,
        });
        if squad.order == Some(Order::HoldAndAttack) && post == Placement::Wing {
            squad.target = [Target::Closest, Target::Archers, Target::Rearmost][dice.below(3)];
        }
    }
}

/// Casters stand close behind the line, priests by the sacred troops, and leaders well back.
fn post_commanders(army: &mut Army, roster: &Roster) {
    let unit = |name: &str| look_up(&roster.units, name);
    let sacred = army
        .all_squads()
        .find(|squad| unit(&squad.unit).is_some_and(|unit| unit.has(Ability::Sacred)));
    let shrine = sacred.and_then(|squad| squad.at);
    let (mut casters, mut leaders) = (Row::default(), Row::default());
    for commander in &mut army.commanders {
        let paths = commander
            .paths
            .or(unit(&commander.unit).map(|unit| unit.paths))
            .unwrap_or_default();
        let casts = !paths.is_empty() && commander.squads.is_empty();
        let (row, column) = if casts {
            (&mut casters, 23)
        } else {
            (&mut leaders, 17)
        };
        let (y, rows_back) = row.place(2);
        let at = match shrine {
            Some((x, y)) if paths[Path::Holy] > 0 => (x - 5, (y + CENTRE) / 2),
            _ => (column - rows_back % 12, y),
        };
        commander.at = commander.at.or(on_field(at));
        commander.order = Some(CommanderOrder::StayBehindTroops);
    }
}
