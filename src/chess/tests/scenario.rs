//! Small positions for rule tests. Every move is played on both stores, which must agree.
//!
//! Units are listed as `"Rook d4, Pawn+ a2"`. A side that lists no King gets a spare one, on h1 or
//! h8, which waits by stepping to and fro and is left out of [`Trial::leaves`].

use std::collections::BTreeMap;

use crate::chess::{
    Analysis, Catalogue, Game, Level, Mark, MarkKind, Move, PerSide, Piece, Position, Side, Square,
    Status, UnitId, UnitState,
};

pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

pub fn units(list: &str) -> BTreeMap<Square, String> {
    let entries = list
        .split(',')
        .filter_map(|entry| entry.trim().split_once(' '));
    entries
        .map(|(kind, at)| (square(at), kind.to_owned()))
        .collect()
}

fn squares(list: &str) -> Vec<Square> {
    let mut squares: Vec<_> = list.split_whitespace().map(square).collect();
    squares.sort();
    squares
}

/// White is to move on ply 3, past the first ply's truce, and both sides have morale to spare.
pub fn scenario(white: &str, black: &str) -> Scenario {
    let level = Level {
        ply: 3,
        bonus: PerSide {
            white: 100,
            black: 100,
        },
        white: units(white),
        black: units(black),
        ..Level::default()
    };
    Scenario {
        level,
        spare_kings: PerSide {
            white: true,
            black: true,
        },
    }
}

#[track_caller]
pub fn start(white: &str, black: &str) -> Trial {
    scenario(white, black).start()
}

/// A position as it stands before its first upkeep.
pub struct Scenario {
    level: Level,
    spare_kings: PerSide<bool>,
}

impl Scenario {
    pub fn ply(mut self, ply: u32) -> Self {
        self.level.ply = ply;
        self
    }

    pub fn bonus(mut self, white: i32, black: i32) -> Self {
        self.level.bonus = PerSide { white, black };
        self
    }

    pub fn kingless(mut self, side: Side) -> Self {
        self.spare_kings[side] = false;
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Level)) -> Self {
        change(&mut self.level);
        self
    }

    fn state(self, at: &str, change: impl FnOnce(&mut UnitState)) -> Self {
        self.with(|level| change(level.states.entry(square(at)).or_default()))
    }

    pub fn worth(self, at: &str, value: u16) -> Self {
        self.state(at, |state| state.value = Some(value))
    }

    pub fn frozen(self, at: &str) -> Self {
        self.state(at, |state| state.frozen = 10)
    }

    pub fn petrified(self, at: &str) -> Self {
        self.state(at, |state| state.petrified = 10)
    }

    /// The first upkeep takes one ply off the timer.
    pub fn poisoned(self, at: &str, plies: u8) -> Self {
        self.state(at, |state| state.poisoned = plies)
    }

    pub fn enchanted(self, at: &str) -> Self {
        self.state(at, |state| state.enchanted = 8)
    }

    /// A mark of White's.
    pub fn marked(self, at: &str, kind: MarkKind, due: u32) -> Self {
        let (at, side, tier) = (square(at), Side::White, 0);
        self.with(|level| {
            level.marks.push(Mark {
                at,
                kind,
                due,
                side,
                tier,
            })
        })
    }

    pub fn death_squares(self, side: Side, list: &str) -> Self {
        self.with(|level| level.death_squares[side] = squares(list).into_iter().collect())
    }

    #[track_caller]
    pub fn start(mut self) -> Trial {
        let mut spare_squares = Vec::new();
        let sides = [
            (Side::White, &mut self.level.white, "h1"),
            (Side::Black, &mut self.level.black, "h8"),
        ];
        for (side, units, corner) in sides {
            if self.spare_kings[side] && !units.values().any(|kind| kind == "King") {
                assert_eq!(units.insert(square(corner), "King".to_owned()), None);
                spare_squares.push(square(corner));
            }
        }
        let mut trial = Trial::of(&self.level);
        let spare = |at| trial.game.start().piece(at).unwrap().id;
        trial.spare_kings = spare_squares.into_iter().map(spare).collect();
        trial
    }
}

/// A game on the `World` store and on the flat store at once.
pub struct Trial {
    pub game: Game,
    flat: Analysis,
    spare_kings: Vec<UnitId>,
}

impl Trial {
    #[track_caller]
    pub fn of(level: &Level) -> Self {
        let game = Game::new(level, &Catalogue::built_in()).unwrap();
        let (flat, opening) = Analysis::opening(game.catalogue(), game.start());
        assert_eq!(
            opening,
            game.turns()[0],
            "the stores differ on the first upkeep"
        );
        Self {
            game,
            flat,
            spare_kings: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    #[track_caller]
    pub fn piece(&self, at: &str) -> &Piece {
        let piece = self.position().piece(square(at));
        piece.unwrap_or_else(|| panic!("{at} is empty\n{}", self.story()))
    }

    #[track_caller]
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.game.legal_moves();
        assert_eq!(
            moves,
            self.flat.legal_moves(),
            "the stores differ on the legal moves"
        );
        moves
    }

    /// Plays moves such as `"e2e4 - e4e5"`, where a dash is a waiting move by a spare King.
    #[track_caller]
    pub fn play(&mut self, moves: &str) -> &mut Self {
        for text in moves.split_whitespace() {
            let chosen = if text == "-" {
                self.waiting_move()
            } else {
                text.parse().unwrap()
            };
            let refusal = self.flat.check(chosen).err();
            assert!(
                self.legal_moves().contains(&chosen),
                "{chosen}: {refusal:?}\n{}",
                self.story()
            );
            let preview = self.flat.preview(chosen).unwrap();
            assert_eq!(
                &preview,
                self.game.play(chosen).unwrap(),
                "the stores differ on {chosen}"
            );
            self.flat = self.flat.after(chosen).unwrap();
            assert_eq!(
                &self.flat.position(),
                self.position(),
                "a silent {chosen} differs"
            );
        }
        self
    }

    /// Both sides wait until the upkeep of `ply` has run.
    #[track_caller]
    pub fn until(&mut self, ply: u32) -> &mut Self {
        while self.position().ply < ply {
            self.play("-");
        }
        self
    }

    fn waiting_move(&self) -> Move {
        let (corner, beside) = match self.position().to_move() {
            Side::White => (square("h1"), square("g1")),
            Side::Black => (square("h8"), square("g8")),
        };
        match self.position().piece(corner) {
            Some(_) => Move::new(corner, beside),
            None => Move::new(beside, corner),
        }
    }

    #[track_caller]
    pub fn allows(&mut self, moves: &str) -> &mut Self {
        self.judges(moves, true)
    }

    #[track_caller]
    pub fn forbids(&mut self, moves: &str) -> &mut Self {
        self.judges(moves, false)
    }

    #[track_caller]
    fn judges(&mut self, moves: &str, legal: bool) -> &mut Self {
        for text in moves.split_whitespace() {
            let chosen: Move = text.parse().unwrap();
            if let Move::Act { from, .. } = chosen {
                let side = self.piece(&from.to_string()).side;
                assert_eq!(
                    side,
                    self.position().to_move(),
                    "the test asks about the wrong side"
                );
            }
            assert_eq!(
                self.legal_moves().contains(&chosen),
                legal,
                "{text}\n{}",
                self.story()
            );
            assert_eq!(
                self.flat.check(chosen).is_ok(),
                legal,
                "{text} when checked"
            );
        }
        self
    }

    /// The unit on `from` can choose exactly these squares.
    #[track_caller]
    pub fn reaches(&mut self, from: &str, list: &str) -> &mut Self {
        assert_eq!(self.piece(from).side, self.position().to_move());
        let legal = self.legal_moves();
        let reached = Square::all().filter(|&to| legal.contains(&Move::new(square(from), to)));
        assert_eq!(reached.collect::<Vec<_>>(), squares(list));
        self
    }

    /// These are all the units on the board, apart from the spare Kings.
    #[track_caller]
    pub fn leaves(&mut self, white: &str, black: &str) -> &mut Self {
        let found = Side::BOTH.map(|side| {
            let pieces = self.position().pieces.iter();
            let listed =
                pieces.filter(|piece| piece.side == side && !self.spare_kings.contains(&piece.id));
            listed
                .map(|piece| (piece.at, piece.kind.clone()))
                .collect::<BTreeMap<_, _>>()
        });
        assert_eq!(found, [units(white), units(black)], "\n{}", self.story());
        self
    }

    /// How far each side's morale has moved since before the first upkeep.
    #[track_caller]
    pub fn morale_moved(&mut self, white: i32, black: i32) -> &mut Self {
        let moved =
            Side::BOTH.map(|side| self.position().morale[side] - self.game.start().morale[side]);
        assert_eq!(moved, [white, black], "\n{}", self.story());
        self
    }

    #[track_caller]
    pub fn worth(&mut self, at: &str, value: u16) -> &mut Self {
        assert_eq!(self.piece(at).value, value, "\n{}", self.story());
        self
    }

    #[track_caller]
    pub fn timer(&mut self, at: &str, status: Status, plies: u8) -> &mut Self {
        assert_eq!(self.piece(at).statuses[status], plies, "\n{}", self.story());
        self
    }

    #[track_caller]
    pub fn enchanted(&mut self, at: &str, expected: bool) -> &mut Self {
        assert_eq!(self.piece(at).enchanted > 0, expected, "\n{}", self.story());
        self
    }

    #[track_caller]
    pub fn death_squares(&mut self, white: &str, black: &str) -> &mut Self {
        let found = Side::BOTH.map(|side| self.position().death_squares[side].collect::<Vec<_>>());
        assert_eq!(
            found,
            [squares(white), squares(black)],
            "\n{}",
            self.story()
        );
        self
    }

    #[track_caller]
    pub fn graveyard(&mut self, side: Side, kinds: &[&str]) -> &mut Self {
        assert_eq!(self.position().graveyard[side], kinds);
        self
    }

    #[track_caller]
    pub fn marks(&mut self, expected: &[(&str, MarkKind, u32)]) -> &mut Self {
        let found: Vec<_> = self
            .position()
            .marks
            .iter()
            .map(|mark| (mark.at, mark.kind, mark.due))
            .collect();
        let expected: Vec<_> = expected
            .iter()
            .map(|&(at, kind, due)| (square(at), kind, due))
            .collect();
        assert_eq!(found, expected);
        self
    }

    /// The game is over, with this winner or none, and nobody may move.
    #[track_caller]
    pub fn ends(&mut self, winner: Option<Side>) -> &mut Self {
        let outcome = self.game.outcome().map(|outcome| outcome.winner);
        assert_eq!(outcome, Some(winner), "\n{}", self.story());
        assert_eq!(self.legal_moves(), []);
        self
    }

    #[track_caller]
    pub fn goes_on(&mut self) -> &mut Self {
        assert_eq!(self.game.outcome(), None, "\n{}", self.story());
        self
    }

    fn story(&self) -> String {
        let events = self.game.turns().iter().flat_map(|turn| &turn.events);
        events
            .map(|event| format!("  ply {}: {}\n", event.ply, event.text))
            .collect()
    }
}
