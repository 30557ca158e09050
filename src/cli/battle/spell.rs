//! `omenfall battle spell`: a spell, who can learn it, and what it does.

use serde_json::json;

use super::{Context, Outcome, RosterChoice};
use crate::battle::Roster;
use crate::battle::magic::Spell;
use crate::cli::Failure;
use crate::files::{find_name, one_line, unknown_name};
use crate::text::listed;

#[derive(clap::Args)]
pub struct Arguments {
    /// The spell's name, or its number in an imported roster
    #[arg(value_name = "NAME_OR_ID")]
    name: String,
    #[command(flatten)]
    roster: RosterChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let roster = arguments.roster.open_for_reading(context)?;
    let (key, spell) = find(&roster, arguments.name.trim()).ok_or_else(|| {
        Failure::new(unknown_name(
            "battle spell",
            &arguments.name,
            roster.spells.keys(),
        ))
    })?;
    let name = shown_name(key, spell);
    if arguments.json {
        return context.say_json(&json!({
            "name": name,
            "key": key,
            "id": spell.id,
            "school": spell.school.map(|(school, _)| school),
            "research": spell.school.map(|(_, level)| level),
            "paths": std::iter::once(spell.path).chain(spell.second_path).collect::<Vec<_>>(),
            "fatigue": spell.listed_fatigue(),
            "gems": spell.gems,
            "nations": spell.nations,
            "needs": spell.needs,
            "description": spell.describe(),
            "unmodelled": spell.unmodelled,
        }));
    }
    let mut lines = vec![key.clone()];
    lines.extend(Some(spell.about.clone()).filter(|about| !about.is_empty()));
    lines.extend(spell.describe());
    lines.push(match (spell.school, &spell.nations[..]) {
        (None, _) => "No mage can learn it.".to_owned(),
        (_, []) => "Open to all nations.".to_owned(),
        (_, nations) => format!("Only for {}.", listed(nations)),
    });
    let lines: Vec<_> = lines.iter().map(|line| one_line(line)).collect();
    context.say(lines.join("\n"))
}

fn shown_name<'a>(key: &'a str, spell: &'a Spell) -> &'a str {
    if spell.name.is_empty() {
        key
    } else {
        &spell.name
    }
}

/// An imported spell by number or by the name shown, and among namesakes the first that mages learn;
/// or else any by key.
fn find<'a>(roster: &'a Roster, wanted: &str) -> Option<(&'a String, &'a Spell)> {
    let number = wanted.parse().ok();
    let answers = |(key, spell): &(&String, &Spell)| {
        spell.id.is_some()
            && (spell.id == number || shown_name(key, spell).eq_ignore_ascii_case(wanted))
    };
    let imported = roster.spells.iter().filter(answers);
    let imported = imported.min_by_key(|(_, spell)| (spell.school.is_none(), spell.id));
    imported.or_else(|| (roster.spells.iter()).nth(find_name(wanted, roster.spells.keys())?))
}
