//! Portable Game Notation: games of orthodox units, with their comments and variations.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::algebraic::castling_corner;
use super::pgn_tokens::{Token, Tokens};
use super::{Fen, MoveError, has_extension, move_number, read_move};
use crate::chess::tree::TreeRefusal;
use crate::chess::{
    Catalogue, Game, GameTree, MAX_COMMENT_LETTERS, MatchOptions, NodeId, PerSide, Side,
};
use crate::files::{LoadError, Source};
use crate::text::counted;

const MAX_GAMES: usize = 10_000;
/// Of variations within variations.
const MAX_NESTING: usize = 100;
const MAX_TAG_BYTES: usize = 1000;
const MAX_SIGN_BYTES: usize = 40;
/// A game is given up after so many of its variations have been refused.
const MAX_REFUSALS: usize = 100;
/// No other tag bears on the game or is shown.
const TAGS: [&str; 7] = [
    "Event", "Date", "White", "Black", "Result", "FEN", "Variant",
];
/// What the variant tag says of orthodox chess.
const ORTHODOX_VARIANTS: [&str; 4] = ["standard", "from position", "chess", "normal"];

const LONG_CASTLE: &str =
    "In Omenfall's rules a long castle takes the King to the b file and the Rook to the c file.";

/// A file of games. Their moves are played only when one is asked for.
pub struct Pgn {
    source: Source,
    games: Vec<PgnGame>,
}

#[derive(Default)]
pub struct PgnGame {
    /// Each with its offset in the file.
    tags: BTreeMap<&'static str, (usize, String)>,
    span: Range<usize>,
    has_moves: bool,
    pub has_variations: bool,
}

impl PgnGame {
    /// Exporters write question marks for what they do not know.
    fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.get(name)?;
        Some(value.trim_end_matches(".??")).filter(|value| value.contains(char::is_alphanumeric))
    }

    pub fn options(&self) -> MatchOptions {
        let name = |side: Side| self.tag(&side.to_string()).unwrap_or_default().to_owned();
        MatchOptions {
            players: PerSide::from_fn(name),
            ..MatchOptions::default()
        }
    }

    pub fn event(&self) -> &str {
        self.tag("Event").unwrap_or_default()
    }

    /// Its date and its result, as far as they are known.
    pub fn about(&self) -> String {
        let known: Vec<_> = ["Date", "Result"]
            .iter()
            .filter_map(|name| self.tag(name))
            .collect();
        known.join(" · ")
    }

    fn is_blank(&self) -> bool {
        self.tags.is_empty() && !self.has_moves
    }
}

impl Pgn {
    /// Whether a file is meant as PGN, sound or not: by its name, its first tag or its first move.
    pub fn is_in(source: &Source) -> bool {
        let text = source.text.trim_start();
        let mut tokens = Tokens::new(text, 0).map(|(_, token)| token);
        let looks_so = match tokens.find(|token| !matches!(token, Ok(Token::Comment(_)))) {
            Some(Ok(Token::Tag { name, .. })) => name.starts_with(char::is_alphabetic),
            Some(Ok(Token::Move(first))) => {
                text.starts_with("1.") && first.starts_with(char::is_alphabetic)
            }
            _ => false,
        };
        source.kind().is_none() && (looks_so || has_extension(source, "pgn") && !text.is_empty())
    }

    /// Finds where each game is, and reads its tags.
    pub fn parse(source: &Source) -> Result<Self, LoadError> {
        let mut pgn = Self {
            source: source.clone(),
            games: Vec::new(),
        };
        let (mut tokens, mut game, mut nesting) =
            (Tokens::new(&source.text, 0), PgnGame::default(), 0_usize);
        while let Some((offset, token)) = tokens.next() {
            match token.map_err(|error| pgn.error(offset, error))? {
                Token::Tag { name, value } => {
                    if game.has_moves || game.tags.contains_key(name) {
                        (game, nesting) = (pgn.close(game, offset)?, 0);
                    }
                    if let Some(name) = TAGS.into_iter().find(|known| *known == name) {
                        if value.len() > MAX_TAG_BYTES {
                            return Err(pgn.error(
                                offset,
                                format!("a tag has at most {MAX_TAG_BYTES} bytes"),
                            ));
                        }
                        let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
                        game.tags.insert(name, (offset, value));
                    }
                }
                Token::Result(result) if nesting == 0 => {
                    game.tags
                        .entry("Result")
                        .or_insert((offset, result.to_owned()));
                    game = pgn.close(game, tokens.offset())?;
                }
                Token::Move(_) => game.has_moves = true,
                Token::StartVariation => (game.has_variations, nesting) = (true, nesting + 1),
                Token::EndVariation => nesting = nesting.saturating_sub(1),
                _ => {}
            }
        }
        if !game.is_blank() {
            pgn.close(game, source.text.len())?;
        }
        if pgn.games.is_empty() {
            return Err(source.error("the PGN holds no game"));
        }
        Ok(pgn)
    }

    /// Adds a game that ends at `end`, and returns the one that begins there.
    fn close(&mut self, mut game: PgnGame, end: usize) -> Result<PgnGame, LoadError> {
        if self.games.len() == MAX_GAMES {
            return Err(self.error(end, format!("a PGN file holds at most {MAX_GAMES} games")));
        }
        game.span.end = end;
        self.games.push(game);
        Ok(PgnGame {
            span: end..end,
            ..PgnGame::default()
        })
    }

    fn error(&self, offset: usize, cause: impl Display) -> LoadError {
        self.source.error_at_byte(offset, cause)
    }

    /// Never empty.
    pub fn games(&self) -> &[PgnGame] {
        &self.games
    }

    /// The game at `index`, unless any of its lines leaves our rules.
    pub fn read(&self, index: usize, catalogue: &Arc<Catalogue>) -> Result<GameTree, LoadError> {
        let (tree, refusals) = self.read_what_is_legal(index, catalogue)?;
        refusals.into_iter().next().map_or(Ok(tree), Err)
    }

    /// The same, with each line cut short at a move that is refused. Returns those refusals too.
    pub fn read_what_is_legal(
        &self,
        index: usize,
        catalogue: &Arc<Catalogue>,
    ) -> Result<(GameTree, Vec<LoadError>), LoadError> {
        let Some(game) = self.games.get(index) else {
            let games = counted(self.games.len(), "game");
            return Err(self.source.error(format!(
                "there is no game {}: the file holds {games}",
                index + 1
            )));
        };
        let error = |offset: usize, cause: &str| match self.games.len() {
            1 => self.error(offset, cause),
            _ => self.error(offset, format!("game {}, {cause}", index + 1)),
        };
        let start = start_of(game, catalogue).map_err(|(offset, cause)| error(offset, &cause))?;
        let mut reader = Reader::new(GameTree::new(start, game.options()));
        let mut refusals = Vec::new();
        for (offset, token) in Tokens::new(&self.source.text[..game.span.end], game.span.start) {
            let token = token.map_err(|cause| self.error(offset, cause))?;
            match reader.take(token, offset) {
                Ok(()) => {}
                Err(Stop::Line(cause)) if refusals.len() < MAX_REFUSALS => {
                    refusals.push(error(offset, &cause))
                }
                Err(Stop::Line(cause) | Stop::Game(cause)) => return Err(error(offset, &cause)),
            }
        }
        match reader.outer_lines.last() {
            Some(&(_, offset)) => Err(error(
                offset,
                "this variation is never closed; the file may be cut off",
            )),
            None => Ok((reader.tree, refusals)),
        }
    }
}

/// The game before its first move, or the offset and cause of what is wrong with its tags.
fn start_of(game: &PgnGame, catalogue: &Arc<Catalogue>) -> Result<Game, (usize, String)> {
    if let Some((offset, variant)) = game.tags.get("Variant")
        && !variant.is_empty()
        && !ORTHODOX_VARIANTS.contains(&variant.to_lowercase().as_str())
    {
        return Err((
            *offset,
            format!("the variant is {variant}, and only orthodox chess is read"),
        ));
    }
    let given = game.tags.get("FEN").filter(|(_, fen)| !fen.is_empty());
    let (offset, fen) = given.map_or((game.span.start, Fen::ORTHODOX), |(offset, fen)| {
        (*offset, fen)
    });
    let mut level = Fen::parse(fen, catalogue)
        .map_err(|error| (offset, error.to_string()))?
        .level;
    (level.name, level.about) = (game.event().to_owned(), game.about());
    Game::new(&level, catalogue).map_err(|problem| (offset, problem.to_string()))
}

/// Why reading cannot go on, with a line or with the whole game.
enum Stop {
    Line(String),
    Game(String),
}

/// Builds a tree from the tokens of one game.
struct Reader {
    tree: GameTree,
    /// The latest move of the line being read. `None` once a move of that line has been refused.
    latest: Option<NodeId>,
    /// The same for each line that a variation has interrupted, with the offset of its bracket.
    outer_lines: Vec<(Option<NodeId>, usize)>,
    /// What is said before a variation's first move, which is kept with that move.
    preface: Option<String>,
}

impl Reader {
    fn new(tree: GameTree) -> Self {
        Self {
            tree,
            latest: Some(NodeId::ROOT),
            outer_lines: Vec::new(),
            preface: None,
        }
    }

    fn take(&mut self, token: Token, offset: usize) -> Result<(), Stop> {
        match (token, self.latest) {
            (Token::StartVariation, _) if self.outer_lines.len() == MAX_NESTING => {
                return Err(Stop::Game(format!(
                    "variations are nested more than {MAX_NESTING} deep"
                )));
            }
            (Token::StartVariation, Some(NodeId::ROOT)) => {
                return Err(Stop::Game(
                    "a variation must follow the move that it replaces".into(),
                ));
            }
            (Token::StartVariation, latest) => {
                self.outer_lines.push((latest, offset));
                self.latest = latest.and_then(|id| self.tree.parent(id));
                self.preface = Some(String::new());
            }
            (Token::EndVariation, _) => {
                let outer = self.outer_lines.pop();
                (self.latest, _) =
                    outer.ok_or_else(|| Stop::Game("this ) closes nothing".into()))?;
                self.preface = None;
            }
            (Token::Move(text), Some(from)) => {
                self.latest = None;
                let id = self.play(from, text)?;
                self.latest = Some(id);
                self.sign(id, &text[text.trim_end_matches(['!', '?']).len()..])?;
                let preface = self.preface.take().unwrap_or_default();
                append(&mut self.tree.annotation_mut(id).comment, &preface)?;
            }
            (Token::Sign(sign), Some(id)) => self.sign(id, sign)?,
            (Token::Comment(text), Some(id)) => {
                let comment = self
                    .preface
                    .as_mut()
                    .unwrap_or(&mut self.tree.annotation_mut(id).comment);
                append(comment, &without_commands(text))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, from: NodeId, text: &str) -> Result<NodeId, Stop> {
        let position = self.tree.position(from);
        let name = format!(
            "{}'s move {}, {text:.20},",
            position.to_move(),
            move_number(position.ply)
        );
        let refused = |rule: &dyn Display| Stop::Line(format!("{name} cannot be played. {rule}"));
        let mv = read_move(text, &self.tree.analysis(from)).map_err(|error| match error {
            MoveError::NotAMove => {
                Stop::Line(format!("{name} is not a move in algebraic notation"))
            }
            _ => refused(&error),
        })?;
        if castling_corner(text) == Some(0) {
            return Err(refused(&LONG_CASTLE));
        }
        self.tree.play(from, mv).map_err(|refusal| match refusal {
            TreeRefusal::Rule(rule) => refused(&rule),
            TreeRefusal::Full => Stop::Game(format!("{name} is one too many. {refusal}")),
        })
    }

    fn sign(&mut self, id: NodeId, sign: &str) -> Result<(), Stop> {
        let (signs, sign) = (&mut self.tree.annotation_mut(id).sign, spelt_out(sign));
        if !sign.is_empty() && signs.split(' ').all(|known| known != sign) {
            // Praise and blame stand against the move, and a verdict on the position apart.
            let gap = if signs.is_empty() && sign.starts_with(['!', '?']) {
                ""
            } else {
                " "
            };
            signs.extend([gap, sign]);
        }
        if signs.len() > MAX_SIGN_BYTES {
            return Err(Stop::Game(format!(
                "a move's signs have at most {MAX_SIGN_BYTES} bytes"
            )));
        }
        Ok(())
    }
}

/// The usual spelling of a numbered sign. A rare one keeps its number.
fn spelt_out(sign: &str) -> &str {
    match sign {
        "$0" => "",
        "$1" => "!",
        "$2" => "?",
        "$3" => "!!",
        "$4" => "??",
        "$5" => "!?",
        "$6" => "?!",
        "$10" | "$11" => "=",
        "$14" => "+=",
        "$15" => "=+",
        "$16" => "+/-",
        "$17" => "-/+",
        "$18" => "+-",
        "$19" => "-+",
        _ => sign,
    }
}

/// A comment's words, without the likes of `[%clk 0:03:00]`, which are meant for programs.
fn without_commands(comment: &str) -> String {
    let mut parts = comment.split("[%");
    let first = parts.next();
    let others = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    let words = first
        .into_iter()
        .chain(others)
        .flat_map(str::split_whitespace);
    // Enough to be sure of passing the limit.
    words
        .take(MAX_COMMENT_LETTERS)
        .collect::<Vec<_>>()
        .join(" ")
}

fn append(comment: &mut String, more: &str) -> Result<(), Stop> {
    if more.is_empty() {
        return Ok(());
    }
    comment.extend([if comment.is_empty() { "" } else { " " }, more]);
    if comment.chars().count() > MAX_COMMENT_LETTERS {
        return Err(Stop::Game(format!(
            "a move's comments have at most {MAX_COMMENT_LETTERS} letters"
        )));
    }
    Ok(())
}
