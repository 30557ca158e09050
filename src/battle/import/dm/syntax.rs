//! The text of a mod as commands, and the commands as blocks.

use crate::battle::import::catalogue::Reference;

/// Longer text is prose, not a name.
const LONGEST_NAME: usize = 80;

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
        Ok(name.chars().take(LONGEST_NAME).collect())
    }

    pub fn reference(&self) -> Result<Reference, Skipped> {
        let reference = self.name_given().map(Reference::Name);
        reference
            .or_else(|_| self.number(0).map(Reference::Id))
            .map_err(|_| format!("#{} needs a number, or a name in quotes", self.name))
    }

    pub fn unknown(&self, block: &str) -> Skipped {
        let name: String = self.name.chars().take(LONGEST_NAME).collect();
        format!("#{name} is not a known {block} command")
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
                name: name.to_lowercase(),
                text: None,
                numbers: leading_numbers(arguments),
                rest: arguments.trim_end(),
            };
            let mut is_whole = !name.is_empty();
            if arguments.starts_with('"') {
                let start = end - arguments.len() + 1;
                // A name whose quote was forgotten must not swallow the commands after it.
                let limit = if takes_a_name(&command.name) {
                    end
                } else {
                    rest.len()
                };
                if let Some(length) = rest[start..limit].find('"') {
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

fn takes_a_name(command: &str) -> bool {
    [
        "name",
        "fixedname",
        "modname",
        "weapon",
        "armor",
        "damagemon",
        "nextspell",
    ]
    .contains(&command)
        || ["select", "copy", "second", "spr"]
            .iter()
            .any(|start| command.starts_with(start))
}

fn line_end(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// The integers up to the first token that is not one. A comment may touch the last of them.
fn leading_numbers(text: &str) -> Vec<i64> {
    let tokens = text.split("--").next().unwrap_or(text).split_whitespace();
    tokens
        .map_while(|token| token.parse().ok())
        .take(4)
        .collect()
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
