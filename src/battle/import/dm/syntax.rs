//! The text of a mod as commands, and the commands as blocks.

use crate::battle::import::catalogue::Reference;
use crate::battle::import::commands::{Section, Word};

/// Longer text is prose, not a name.
const MAX_NAME_LENGTH: usize = 80;

/// The commands whose text may run over several lines.
const PROSE: [&str; 7] = [
    "descr",
    "desc",
    "description",
    "details",
    "summary",
    "brief",
    "msg",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Command<'a> {
    pub line: usize,
    /// In lower case, without the `#`.
    pub name: String,
    pub text: Option<&'a str>,
    pub numbers: Vec<i64>,
    /// What follows the name on its line, for the few arguments that are neither.
    pub rest: &'a str,
}

/// Why a command was skipped.
pub type Skipped = String;

impl Command<'_> {
    pub fn number(&self, position: usize) -> Result<i64, Skipped> {
        self.numbers
            .get(position)
            .copied()
            .ok_or_else(|| match position {
                0 => format!("#{} needs a number", self.name),
                _ => format!("#{} needs {} numbers", self.name, position + 1),
            })
    }

    pub fn name_given(&self) -> Result<String, Skipped> {
        let name = self.text.map(str::trim).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| format!("#{} needs a name in quotes", self.name))?;
        Ok(name.chars().take(MAX_NAME_LENGTH).collect())
    }

    pub fn reference(&self) -> Result<Reference, Skipped> {
        let reference = self.name_given().map(Reference::Name);
        reference
            .or_else(|_| self.number(0).map(Reference::Id))
            .map_err(|_| format!("#{} needs a number, or a name in quotes", self.name))
    }

    /// The value of an ability, which is `usual` if nothing but a comment follows.
    pub fn value_or(&self, usual: i64) -> Result<i64, Skipped> {
        let has_argument = self.rest.starts_with(char::is_alphanumeric);
        self.number(0)
            .or_else(|error| if has_argument { Err(error) } else { Ok(usual) })
    }

    /// What to say of a command that Dominions 5 does not have in this `section`.
    pub fn unknown(&self, word: Word, section: Section) -> Skipped {
        match word.is_of_dominions_6() {
            true => format!("#{} is a command of Dominions 6", self.name),
            false => format!("#{} is not a known {section} command", self.name),
        }
    }
}

/// Reads every command. `warn` hears of those that cannot be read.
pub fn commands<'a>(text: &'a str, warn: &mut impl FnMut(usize, String)) -> Vec<Command<'a>> {
    let mut commands = Vec::new();
    let (mut rest, mut line) = (text, 1);
    while !rest.is_empty() {
        let mut end = line_end(rest);
        if let Some(body) = rest[..end].trim_start().strip_prefix('#') {
            let name_end = body.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let (name, arguments) = body.split_at(name_end.unwrap_or(body.len()));
            let arguments = arguments.trim_start();
            let mut command = Command {
                line,
                name: name[..name.len().min(MAX_NAME_LENGTH)].to_lowercase(),
                text: None,
                numbers: leading_numbers(arguments),
                rest: arguments.trim_end(),
            };
            let mut is_whole = !name.is_empty();
            if arguments.starts_with('"') {
                let start = end - arguments.len() + 1;
                let is_prose = PROSE.contains(&command.name.as_str());
                let limit = if is_prose { rest.len() } else { end };
                if let Some(length) = closing_quote(&rest[start..limit]) {
                    let after = start + length + 1;
                    end = after + line_end(&rest[after..]);
                    command.text = Some(&rest[start..start + length]);
                    command.numbers = leading_numbers(&rest[after..end]);
                    line += line_breaks(&rest[..end]);
                } else {
                    warn(line, format!("the quote after #{name} is never closed"));
                    is_whole = false;
                }
            }
            commands.extend(is_whole.then_some(command));
        }
        rest = &rest[end..];
        rest = (["\r\n", "\r", "\n"].iter())
            .find_map(|ending| rest.strip_prefix(ending))
            .unwrap_or(rest);
        line += 1;
    }
    commands
}

/// Where a text ends. A forgotten quote must not swallow the commands after it, so a quote that
/// opens a later command's argument does not count, nor one past the end of the block.
fn closing_quote(text: &str) -> Option<usize> {
    let length = text.find('"')?;
    let mut later_lines = text[..length].split(['\r', '\n']).skip(1).map(str::trim);
    let is_bare_command = |line: &str| {
        let name = line.strip_prefix('#');
        name.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
    };
    let opens_another = later_lines.clone().last().is_some_and(is_bare_command);
    let is_end = |line: &str| line.split_whitespace().next() == Some("#end");
    (!opens_another && !later_lines.any(is_end)).then_some(length)
}

fn line_end(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// The integers up to the first word that does not start with one. As in Dominions, whatever is
/// joined to the end of a number is dropped: `30%`, `20.0`, `12--brave`.
fn leading_numbers(text: &str) -> Vec<i64> {
    let number = |word: &str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let suffix = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = &word[..word.len() - suffix.len()];
        // A mask may use all 64 bits.
        let as_mask = || number.parse().map(u64::cast_signed);
        number.parse().or_else(|_| as_mask()).ok()
    };
    let words = text.split("--").next().unwrap_or(text).split_whitespace();
    words.map_while(number).take(4).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum BlockKind {
    Weapon,
    Armor,
    Monster,
    Spell,
    Item,
    Site,
    Nation,
    Event,
    Merc,
    Poptype,
    Nametype,
    Sound,
}

pub struct Block<'a> {
    pub kind: BlockKind,
    pub is_new: bool,
    pub opener: Command<'a>,
    pub commands: Vec<Command<'a>>,
}

/// The blocks of a mod, and the commands that stand outside them.
pub fn blocks<'a>(
    commands: Vec<Command<'a>>,
    warn: &mut impl FnMut(usize, String),
) -> (Vec<Block<'a>>, Vec<Command<'a>>) {
    let (mut blocks, mut outside) = (Vec::<Block>::new(), Vec::new());
    let mut is_open = false;
    let mut close_unended = |blocks: &[Block], is_open: bool| {
        if let Some(Block { opener, .. }) = blocks.last().filter(|_| is_open) {
            warn(opener.line, format!("this #{} has no #end", opener.name));
        }
    };
    for command in commands {
        let created = command.name.strip_prefix("new");
        let kind = created.or(command.name.strip_prefix("select"));
        if let Some(kind) = kind.and_then(|kind| kind.parse().ok()) {
            close_unended(&blocks, is_open);
            is_open = true;
            blocks.push(Block {
                kind,
                is_new: created.is_some(),
                opener: command,
                commands: Vec::new(),
            });
        } else if command.name == "end" {
            is_open = false;
        } else if let Some(block) = blocks.last_mut().filter(|_| is_open) {
            block.commands.push(command);
        } else {
            outside.push(command);
        }
    }
    close_unended(&blocks, is_open);
    (blocks, outside)
}

impl BlockKind {
    /// `None` for the kinds that have no place in a battle.
    pub fn section(self) -> Option<Section> {
        Some(match self {
            Self::Weapon => Section::Weapon,
            Self::Armor => Section::Armour,
            Self::Monster => Section::Unit,
            Self::Spell => Section::Spell,
            Self::Item => Section::Item,
            Self::Site => Section::Site,
            Self::Nation => Section::Nation,
            Self::Event | Self::Merc | Self::Poptype | Self::Nametype | Self::Sound => return None,
        })
    }
}
