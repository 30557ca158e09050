//! The community's exchange format: a starting position and its moves, on one line.

use std::fmt;
use std::sync::Arc;

use super::level::MAX_BONUS;
use super::{
    Catalogue, Game, Kind, Level, MAX_MOVES, Move, PerSide, Piece, Side, Square, Statuses,
};
use crate::files::{Source, find_name, unknown_name};

// Where things are, in fields counted from 0.
const VERSION: usize = 0;
const PLAYERS: PerSide<usize> = PerSide { white: 1, black: 2 };
const NAME: usize = 5;
const KING_DRAIN: usize = 32;
const DECAY: usize = 33;
const BONUS: PerSide<usize> = PerSide {
    white: 34,
    black: 35,
};
const UNITS: usize = 37;
const SIDES: usize = 101;
const ACTIONS: usize = 165;

/// The fields before the units, as they are where there is nothing to say.
const BLANK_HEAD: &str =
    "54,White,Black,0,0,1,1,1,1,1,1,1,0,1,1,1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,1,1,0,0,0";
const MAX_NAME_LETTERS: usize = 100;
/// Longer than any status or mark can keep both sides from acting.
const MAX_PASSES_IN_A_ROW: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    /// With its moves, forced passes included.
    pub level: Level,
    pub players: PerSide<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error(
        "field {0} is missing: a community code has at least {ACTIONS} fields and this has {0}, so it may be cut off"
    )]
    TooShort(usize),
    #[error("field {field} of the community code: {cause}")]
    Field { field: usize, cause: String },
    #[error("the community code's position cannot be played: {0}")]
    Unplayable(String),
    #[error("a community code cannot hold {0}")]
    CannotHold(String),
    #[error(
        "this is a piece-maker code, which describes one unit. Omenfall does not read those: it reads the codes of positions and replays, and units of your own go in a `ChessUnits` file"
    )]
    PieceMaker,
}

fn problem(field: usize, cause: impl fmt::Display) -> CodeError {
    CodeError::Field {
        field,
        cause: cause.to_string(),
    }
}

impl Code {
    /// Whether a file is meant as a code, sound or not: it starts with a version number, or else
    /// its first line has more fields than any spreadsheet that the game reads.
    pub fn is_in(source: &Source) -> bool {
        let line = source.text.trim_start().lines().next().unwrap_or_default();
        let Some((version, rest)) = line.split_once(',') else {
            return false;
        };
        let is_long = rest.split(',').nth(SIDES).is_some() && !line.starts_with(['{', '[']);
        source.kind().is_none()
            && (version.trim().parse::<u32>().is_ok() || is_long || is_piece_maker(line))
    }

    /// What to tell the player about a code from another version of the original game.
    pub fn caveat(source: &Source) -> Option<String> {
        let first = |text: &str| text.split(',').nth(VERSION)?.trim().parse::<u32>().ok();
        let (theirs, ours) = (first(&source.text)?, first(BLANK_HEAD)?);
        (Self::is_in(source) && theirs != ours).then(|| {
            format!(
                "this code is from version 0.{theirs} of Chess Evolved Online. It is played with the prices and moves of 0.{ours}, which may differ"
            )
        })
    }

    pub fn parse(text: &str, catalogue: &Arc<Catalogue>) -> Result<Self, CodeError> {
        if text.trim_start().lines().next().is_some_and(is_piece_maker) {
            return Err(CodeError::PieceMaker);
        }
        let fields = Fields::split(text)?;
        let mut level = fields.position(catalogue)?;
        let mut game = Game::new(&level, catalogue)
            .map_err(|error| CodeError::Unplayable(error.to_string()))?;
        for (field, chosen) in fields.actions()? {
            for _ in 0..MAX_PASSES_IN_A_ROW {
                if game.play(Move::Pass).is_err() {
                    break;
                }
            }
            game.play(chosen).map_err(|refusal| {
                problem(field, format!("{chosen} cannot be played. {refusal}"))
            })?;
        }
        level.moves = game.moves().collect();
        Ok(Self {
            level,
            players: PerSide::from_fn(|side| plain(fields.0[PLAYERS[side]])),
        })
    }

    /// The start of `game` and the moves so far.
    pub fn of(game: &Game, players: &PerSide<String>) -> Result<Self, CodeError> {
        if let Some(what) = beyond_the_format(game) {
            return Err(CodeError::CannotHold(what));
        }
        let start = game.start();
        let units = |side| {
            let own = start.pieces.iter().filter(move |piece| piece.side == side);
            own.map(|piece| (piece.at, piece.kind.clone())).collect()
        };
        let level = Level {
            white: units(Side::White),
            black: units(Side::Black),
            moves: game.moves().collect(),
            ..game.level().clone()
        };
        Ok(Self {
            level,
            players: players.clone(),
        })
    }
}

/// The community's unit designer starts its codes with a name, a class, a faction and a rarity.
fn is_piece_maker(line: &str) -> bool {
    let fields: Vec<_> = line.split(',').map(str::trim).take(5).collect();
    matches!(
        fields[..],
        [
            _,
            "Minion" | "Champion",
            _,
            "Common" | "Rare" | "Epic" | "Legendary"
        ]
    )
}

fn beyond_the_format(game: &Game) -> Option<String> {
    let start = game.start();
    let has_dead =
        |side| !start.death_squares[side].is_empty() || !start.graveyard[side].is_empty();
    if start.ply != 1 {
        Some(format!(
            "a level that starts on ply {}; it always starts on ply 1",
            start.ply
        ))
    } else if !start.marks.is_empty() {
        Some("a level that starts with marks".to_owned())
    } else if Side::BOTH.into_iter().any(has_dead) {
        Some("a level that starts with death squares or a graveyard".to_owned())
    } else {
        start.pieces.iter().find_map(|piece| {
            let oddity = oddity(piece, game.catalogue().get(&piece.kind)?)?;
            Some(format!("{} on {}, which {oddity}", piece.kind, piece.at))
        })
    }
}

fn oddity(piece: &Piece, kind: &Kind) -> Option<&'static str> {
    if kind.custom {
        Some("is not one of the standard units")
    } else if piece.value != kind.cost {
        Some("starts with a changed value")
    } else if piece.statuses != Statuses::default() || piece.enchanted > 0 {
        Some("starts with a status or enchantment")
    } else if piece.moved != (piece.at.rank_of(piece.side) >= 2) {
        Some("would not count as moved or unmoved in the same way")
    } else {
        None
    }
}

struct Fields<'a>(Vec<&'a str>);

impl<'a> Fields<'a> {
    fn split(text: &'a str) -> Result<Self, CodeError> {
        const MAX_FIELDS: usize = ACTIONS + 2 * MAX_MOVES;
        let text = text.trim_end_matches(|letter: char| letter == ',' || letter.is_whitespace());
        let fields: Vec<_> = text
            .split(',')
            .map(str::trim)
            .take(MAX_FIELDS + 1)
            .collect();
        match fields.len() {
            _ if text.is_empty() => Err(CodeError::TooShort(0)),
            count @ ..ACTIONS => Err(CodeError::TooShort(count)),
            ..=MAX_FIELDS => Ok(Self(fields)),
            _ => Err(problem(
                MAX_FIELDS,
                format!("a code holds at most {MAX_MOVES} actions"),
            )),
        }
    }

    fn position(&self, catalogue: &Catalogue) -> Result<Level, CodeError> {
        let mut level = Level {
            name: plain(self.0[NAME]),
            king_drain: self.switch(KING_DRAIN)?,
            decay: self.switch(DECAY)?,
            bonus: PerSide {
                white: self.bonus(Side::White)?,
                black: self.bonus(Side::Black)?,
            },
            ..Level::default()
        };
        let spellings: Vec<_> = catalogue
            .kinds()
            .iter()
            .map(|kind| spelling(&kind.name))
            .collect();
        for at in Square::all() {
            let (unit, side) = (UNITS + down_the_files(at), SIDES + down_the_files(at));
            let units = match self.0[side] {
                "0" => &mut level.white,
                "1" => &mut level.black,
                other => {
                    return Err(problem(
                        side,
                        format!("the side on {at} must be 0 or 1, not \"{other:.20}\""),
                    ));
                }
            };
            let name = self.0[unit];
            if !name.is_empty() {
                let unknown = || {
                    problem(
                        unit,
                        format!("on {at}, {}", unknown_name("unit", name, &spellings)),
                    )
                };
                let found = find_name(name, &spellings).ok_or_else(unknown)?;
                units.insert(at, catalogue.kinds()[found].name.clone());
            }
        }
        Ok(level)
    }

    fn switch(&self, field: usize) -> Result<bool, CodeError> {
        match self.0[field].to_ascii_lowercase().as_str() {
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            other => Err(problem(
                field,
                format!("a drain's switch must be 1, 0, True or False, not \"{other:.20}\""),
            )),
        }
    }

    fn bonus(&self, side: Side) -> Result<i32, CodeError> {
        let text = self.0[BONUS[side]];
        let bonus = text
            .parse()
            .ok()
            .filter(|bonus: &i32| bonus.unsigned_abs() <= MAX_BONUS);
        bonus.ok_or_else(|| {
            problem(BONUS[side], format!("{side}'s bonus must be an integer from -{MAX_BONUS} to {MAX_BONUS}, not \"{text:.20}\""))
        })
    }

    /// Each move, with the first of its two fields.
    fn actions(&self) -> Result<Vec<(usize, Move)>, CodeError> {
        let count = self.0.len() - ACTIONS;
        if count % 2 == 1 {
            let cause =
                "there is an odd number of action fields, so the last action has no target square";
            return Err(problem(self.0.len() - 1, cause));
        }
        let firsts = (ACTIONS..self.0.len()).step_by(2);
        firsts
            .map(|field| {
                Ok((
                    field,
                    Move::new(self.square(field)?, self.square(field + 1)?),
                ))
            })
            .collect()
    }

    fn square(&self, field: usize) -> Result<Square, CodeError> {
        let text = self.0[field];
        let number = text.parse().ok();
        let square = Square::all().find(|&at| Some(along_the_ranks(at)) == number);
        square.ok_or_else(|| {
            problem(
                field,
                format!("a square is a number from 0 to 63, not \"{text:.20}\""),
            )
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = &self.level;
        let mut fields: Vec<_> = BLANK_HEAD.split(',').map(str::to_owned).collect();
        fields.resize(SIDES, String::new());
        fields.resize(ACTIONS, "0".to_owned());
        let names = [
            (PLAYERS.white, &self.players.white),
            (PLAYERS.black, &self.players.black),
            (NAME, &level.name),
        ];
        for (field, name) in names.map(|(field, name)| (field, plain(name))) {
            if !name.is_empty() {
                fields[field] = name;
            }
        }
        fields[KING_DRAIN] = u8::from(level.king_drain).to_string();
        fields[DECAY] = u8::from(level.decay).to_string();
        for (side, digit) in [(Side::White, "0"), (Side::Black, "1")] {
            fields[BONUS[side]] = level.bonus[side].to_string();
            for (&at, name) in level.army(side) {
                fields[UNITS + down_the_files(at)] = spelling(name);
                fields[SIDES + down_the_files(at)] = digit.to_owned();
            }
        }
        for chosen in &level.moves {
            if let Move::Act { from, to } = *chosen {
                fields.extend([from, to].map(|at| along_the_ranks(at).to_string()));
            }
        }
        f.write_str(&fields.join(","))
    }
}

/// How the lists of units and sides number a square: a8 is 0, a1 is 7 and h1 is 63.
fn down_the_files(at: Square) -> usize {
    usize::from(at.file() * 8 + at.rank_of(Side::Black))
}

/// How actions number a square: a8 is 0, h8 is 7 and h1 is 63.
fn along_the_ranks(at: Square) -> u8 {
    at.rank_of(Side::Black) * 8 + at.file()
}

/// `Pawn+` is `Pawn2`.
fn spelling(name: &str) -> String {
    let family = name.trim_end_matches('+');
    match name.len() - family.len() {
        0 => family.to_owned(),
        tier => format!("{family}{}", tier + 1),
    }
}

/// A name that cannot break the line or its fields.
fn plain(name: &str) -> String {
    let letters = name
        .trim()
        .chars()
        .filter(|&letter| letter != ',' && !letter.is_control());
    letters.take(MAX_NAME_LETTERS).collect()
}
