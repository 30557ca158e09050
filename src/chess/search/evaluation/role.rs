//! The part that a kind of unit plays, by its class and its move map.

use strum::EnumCount;

use super::power::{ActionUse, Power};
use crate::chess::{Action, Class, Kind, Offset, Trait};

/// Units that play alike, and so like the same squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Role {
    /// A minion that marches up its file, and strikes to either side of it.
    Footman,
    /// Any other minion that promotes.
    Runner,
    /// A minion that does not.
    Helper,
    /// A champion that is none of the next five.
    Brawler,
    Leaper,
    /// It strikes far along diagonals, or ranks and files, or both.
    Diagonal,
    Straight,
    Heavy,
    Caster,
    King,
    Token,
}

impl Role {
    /// Those whose freedom and checks are counted. A footman has too few to be worth the time.
    pub const ROAMERS: [Self; 8] = [
        Self::Runner,
        Self::Helper,
        Self::Brawler,
        Self::Leaper,
        Self::Diagonal,
        Self::Straight,
        Self::Heavy,
        Self::Caster,
    ];

    pub fn of(kind: &Kind, power: Power) -> Self {
        let cells = || kind.moves.cells();
        let strikes = |test: &dyn Fn(Offset, Action) -> bool| {
            cells().any(|(offset, action)| ActionUse::of(action).strikes && test(offset, action))
        };
        let strikes_far = |is_diagonal: bool| {
            strikes(&|at, action| {
                action.needs_line() && at.range() >= 4 && (at.dx * at.dy != 0) == is_diagonal
            })
        };
        let marches =
            cells().all(|(at, action)| !ActionUse::of(action).strides || at.dx == 0 && at.dy > 0);
        match kind.class {
            Class::King => Self::King,
            Class::Token => Self::Token,
            Class::Minion if !kind.has(Trait::Promotes) => Self::Helper,
            Class::Minion if marches && strikes(&|at, _| at.dx != 0) => Self::Footman,
            Class::Minion => Self::Runner,
            _ if power.shot + power.hex + power.support > power.strike => Self::Caster,
            _ => match (strikes_far(true), strikes_far(false)) {
                (true, true) => Self::Heavy,
                (true, false) => Self::Diagonal,
                (false, true) => Self::Straight,
                _ if strikes(&|at, action| at.range() > 1 && !action.needs_line()) => Self::Leaper,
                _ => Self::Brawler,
            },
        }
    }

    /// The column of a term that has `each` of them for every role.
    #[inline(always)]
    pub fn column(self, each: usize, number: usize) -> usize {
        self as usize * each + number
    }
}
