//! `omenfall battle unit`: a type of unit as it is defined, and as it fights.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::{Context, Outcome, RosterChoice};
use crate::battle::{Id, Level, Profile, Setup, Stat, Unit};
use crate::cli::Failure;
use crate::files::{one_line, unknown_name};
use crate::text::{Label, joined};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    unit: UnitChoice,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct UnitChoice {
    /// The unit's name, or its number in an imported roster
    #[arg(value_name = "NAME_OR_ID")]
    name: String,
    #[command(flatten)]
    roster: RosterChoice,
}

impl UnitChoice {
    pub fn open(&self, context: &mut Context) -> Result<(Setup, Id<Unit>), Failure> {
        let (setup, _) = Setup::draft(&Level::default(), &self.roster.open_for_reading(context)?);
        let kind = find(&setup, self.name.trim()).ok_or_else(|| {
            Failure::new(unknown_name("unit", &self.name, setup.roster.units.keys()))
        })?;
        Ok((setup, kind))
    }
}

pub fn run(arguments: &Arguments, context: &mut Context) -> Outcome {
    let (setup, kind) = arguments.unit.open(context)?;
    let profile = Profile::of_type(&setup, kind);
    if arguments.json {
        context.say_json(&as_json(&setup, &profile))
    } else {
        context.say(as_card(&setup, &profile))
    }
}

/// An imported unit by number or by the name shown, with the lowest number among namesakes; or else any by key.
fn find(setup: &Setup, wanted: &str) -> Option<Id<Unit>> {
    let number = wanted.parse().ok();
    let kinds = setup
        .roster
        .units
        .keys()
        .filter_map(|key| setup.units.id(key));
    let answers = |kind: &Id<Unit>| {
        let unit = &setup.units[*kind];
        unit.id.is_some() && (unit.id == number || unit.name.eq_ignore_ascii_case(wanted))
    };
    let imported = kinds
        .filter(answers)
        .min_by_key(|&kind| setup.units[kind].id);
    imported.or_else(|| setup.units.id(wanted))
}

fn unconfirmed(profile: &Profile) -> impl Iterator<Item = String> {
    profile.unconfirmed().map(|ability| ability.label())
}

fn as_json(setup: &Setup, profile: &Profile) -> Value {
    let unit = &setup.units[profile.kind];
    let weapons = unit.weapons.iter().filter_map(|name| setup.weapons.get(name)).map(|weapon| {
        json!({
            "name": weapon.name, "damage": weapon.damage, "attack": weapon.attack, "defence": weapon.defence,
            "length": weapon.length, "range": weapon.range.map(|range| range.squares(unit.strength)),
        })
    });
    let wielded = profile.weapons.iter().map(|wielded| {
        json!({"name": setup.weapons[wielded.id].name, "damage": wielded.damage, "attack": wielded.attack})
    });
    let armour = unit
        .armour
        .iter()
        .filter_map(|name| Some(&setup.armour.get(name)?.name));
    let cost = setup.roster.cost(unit);
    let mut fields = Map::from_iter([
        ("name".into(), json!(unit.name)),
        ("id".into(), json!(unit.id)),
    ]);
    fields.extend(
        Stat::VARIANTS
            .iter()
            .map(|&stat| (stat.field().into(), unit.stat(stat).into())),
    );
    fields.extend(
        [
            ("weapons", weapons.collect()),
            ("armour", json!(armour.collect::<Vec<_>>())),
            ("traits", unit.traits.iter().map(|held| held.label()).collect()),
            ("paths", json!(unit.paths)),
            ("random_paths", json!(unit.random_paths)),
            ("shapes", json!(unit.shapes)),
            ("unconfirmed", unconfirmed(profile).collect()),
            ("gold", cost.gold.into()),
            ("resources", cost.resources.into()),
            ("unmodelled", json!(setup.unmodelled_on_card(unit))),
            (
                "equipped",
                json!({
                    "defence": profile.stat(Stat::Defence), "parry": profile.parry, "shield": profile.shield,
                    "body": profile.body, "head": profile.head, "encumbrance": profile.stat(Stat::Encumbrance),
                    "speed": profile.stat(Stat::Speed), "weapons": wielded.collect::<Vec<_>>(),
                }),
            ),
        ]
        .map(|(name, value)| (name.to_owned(), value)),
    );
    fields.into()
}

fn as_card(setup: &Setup, profile: &Profile) -> String {
    let unit = &setup.units[profile.kind];
    let cost = setup.roster.cost(unit);
    let mut lines = vec![format!(
        "{}: {} gold, {} resources",
        one_line(&unit.name),
        cost.gold,
        cost.resources
    )];
    lines.extend(Some(one_line(&unit.about).into_owned()).filter(|about| !about.is_empty()));
    lines.push(format!("\n{:18} base  equipped", ""));
    for &stat in Stat::VARIANTS {
        let equipped = match stat {
            Stat::Protection => format!("{} (head {})", profile.body, profile.head),
            Stat::Defence if profile.parry > 0 => {
                format!("{} (parry {})", profile.stat(stat), profile.parry)
            }
            _ => profile.stat(stat).to_string(),
        };
        lines.push(format!(
            "{:18} {:4}  {equipped}",
            stat.label(),
            unit.stat(stat)
        ));
    }
    lines.push(String::new());
    for wielded in &profile.weapons {
        let weapon = &setup.weapons[wielded.id];
        let handling = match wielded.range {
            Some(range) => format!(
                "precision {} ({:+}), range {range}",
                wielded.attack, weapon.attack
            ),
            None => format!(
                "attack {} ({:+}), defence {:+}, length {}",
                wielded.attack, weapon.attack, weapon.defence, weapon.length
            ),
        };
        let harm = weapon.harm_in_words(format!("{} ({:+})", wielded.damage, weapon.damage));
        let attacks = (weapon.attacks > 1).then(|| format!("{} attacks", weapon.attacks));
        let facts = [harm, handling].into_iter().chain(attacks);
        let facts = joined(facts.chain(weapon.rules_in_words()), ", ");
        lines.push(format!("{}: {facts}", weapon.name));
        let follow_ups = setup.follow_ups_in_words(weapon, profile.stat(Stat::Strength));
        lines.extend(follow_ups.iter().map(|line| format!("  {line}")));
    }
    let armour = unit
        .armour
        .iter()
        .filter_map(|name| Some(setup.armour.get(name)?.name.clone()));
    for (heading, list) in [
        ("Armour", armour.collect::<Vec<_>>().join(", ")),
        (
            "Traits",
            unit.traits
                .iter()
                .map(|held| held.label())
                .collect::<Vec<_>>()
                .join(", "),
        ),
        ("Magic", unit.paths.to_string()),
        ("Random magic", joined(&unit.random_paths, "; ")),
        (
            "Always",
            joined(unit.afflictions.iter().map(Label::label), ", "),
        ),
        ("Other shapes", joined(unit.shapes.describe(), "; ")),
        ("Unconfirmed rules", joined(unconfirmed(profile), ", ")),
        ("Not modelled", setup.unmodelled_on_card(unit).join(", ")),
    ] {
        lines.extend((!list.is_empty()).then(|| format!("{heading}: {list}")));
    }
    lines.join("\n")
}
