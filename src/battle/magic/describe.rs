//! Spells, items and blessings in words, for cards and tooltips. All of it is made from their data.

use std::collections::BTreeSet;

use strum::EnumMessage;

use super::{
    Area, Blessing, Creature, Enchantment, Growth, Item, Path, Rate, Spell, SpellEffect, SpellPart,
    SummonPlace, Summons, casting_time, count_gems,
};
use crate::battle::{Effect, Trait};
use crate::set::{Member, Set};
use crate::text::{Label, capitalised, joined};

fn list(words: impl IntoIterator<Item = String>) -> String {
    words
        .into_iter()
        .collect::<Vec<_>>()
        .join(", ")
        .to_lowercase()
}

fn labels<T: Member + Label>(set: Set<T>) -> String {
    list(set.iter().map(|member| member.label()))
}

fn traits(traits: &[Trait]) -> String {
    list(traits.iter().map(|held| held.label()))
}

impl Spell {
    /// "Evocation 3, Earth 2 and Fire 1: 25 fatigue, 1 Earth gem".
    pub fn price(&self) -> String {
        let school = self
            .school
            .map(|(school, level)| format!("{school} {level}, "))
            .unwrap_or_default();
        let second = self
            .second_path
            .map(|(path, level)| format!(" and {path} {level}"))
            .unwrap_or_default();
        let (path, level) = self.path;
        let gems = if self.gems > 0 {
            format!(", {}", count_gems(path, self.gems))
        } else {
            String::new()
        };
        format!(
            "{school}{path} {level}{second}: {} fatigue{gems}",
            self.listed_fatigue()
        )
    }

    /// Its price, its reach and each of its parts, a line each.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![self.price()];
        if self.range != Growth::fixed(0) {
            let aim = if self.scatter > 0 {
                format!("lands within {} of its mark", self.scatter)
            } else if self.never_strays() {
                "never strays".into()
            } else {
                format!("precision {:+}", self.precision)
            };
            lines.push(format!("Range {}, {aim}", self.range));
        }
        if self.count != Growth::fixed(1) {
            lines.push(format!("Projectiles: {}", self.count));
        }
        if casting_time(self) != 100 {
            lines.push(format!("Takes {}% of a round", casting_time(self)));
        }
        lines.extend((0..).zip(&self.parts).map(|(n, part)| {
            let follows = self.parts[..n]
                .iter()
                .any(|earlier| earlier.is_aimed() || matches!(earlier.area, Area::Field(_)));
            part.describe(self.is_personal(), follows)
        }));
        if !self.god_paths.is_empty() {
            let gods = self.god_paths.iter().map(|&path| match path {
                Path::Holy => "no path".to_owned(),
                path => path.to_string(),
            });
            lines.push(format!(
                "Only for the priests of a god of {}.",
                joined(gods, " or ")
            ));
        }
        lines.extend(
            self.needs
                .iter()
                .filter_map(|need| need.get_documentation().map(String::from)),
        );
        lines.extend(self.unscripted_below.map(|level| match level {
            0 => "Cast only when scripted.".to_owned(),
            _ => format!("From {} {level} up, cast only when scripted.", self.path.0),
        }));
        lines.extend(
            self.unmodelled
                .iter()
                .map(|rule| format!("Not modelled: {rule}")),
        );
        lines
    }
}

impl SpellPart {
    /// It `follows` if an earlier part has chosen whom it lands on.
    fn describe(&self, personal: bool, follows: bool) -> String {
        let whom = match self.area {
            _ if !self.is_aimed() && !matches!(self.area, Area::Field(_)) => String::new(),
            Area::One if personal => "On the caster: ".into(),
            Area::One if self.after_damage => "On whoever was damaged: ".into(),
            Area::One if follows => "On whoever was struck: ".into(),
            Area::One => "On one unit: ".into(),
            Area::Squares(squares) => format!("In an area of {squares}: "),
            Area::Field(100) => "On the whole field: ".into(),
            Area::Field(percent) => format!("On {percent}% of the field: "),
        };
        let lasting = match self.cloud {
            _ if self.lingers => ", twice".into(),
            0 => String::new(),
            rounds => format!(", as a cloud for {rounds} rounds"),
        };
        let flags = if self.flags.is_empty() {
            String::new()
        } else {
            format!(" ({})", labels(self.flags))
        };
        let when = if self.after_damage && self.area != Area::One {
            ", if the spell has dealt damage"
        } else {
            ""
        };
        format!("{whom}{}{lasting}{when}{flags}", self.what_it_does())
    }

    fn what_it_does(&self) -> String {
        let amount = self.amount;
        match &self.work {
            SpellEffect::Strike(effect) => self.blow(*effect),
            SpellEffect::Chain => format!(
                "{}, leaping on four times in five",
                self.blow(Effect::Damage)
            ),
            SpellEffect::Buff(gained) if amount == Growth::fixed(0) || gained.is_empty() => {
                traits(gained)
            }
            SpellEffect::Buff(gained) => {
                let first = format!("{} {amount}", gained[0].ability().label());
                list(
                    [first]
                        .into_iter()
                        .chain(gained[1..].iter().map(|held| held.label())),
                )
            }
            SpellEffect::Boost(paths) => format!("raises the paths it has by {paths}"),
            SpellEffect::Bless => "blesses the sacred".into(),
            SpellEffect::Summon(summons) => format!("Summons {amount} × {}", summons.describe()),
            SpellEffect::Enchant(enchantment) => {
                format!("While the caster stands: {}", self.rule(enchantment))
            }
            SpellEffect::Duel => {
                "a d6 + Astral against the caster's; the lower dies, and both on a tie".into()
            }
            SpellEffect::Blink => format!("moves to a random square within {amount}"),
            SpellEffect::TimeStop => {
                "For five of the caster's rounds, all else runs at a tenth of its speed".into()
            }
            SpellEffect::Polymorph(unit) => format!("becomes {unit}"),
            SpellEffect::SendHome => "leaves the battle alive".into(),
            SpellEffect::Banish => "is lost to another plane".into(),
            SpellEffect::Overflow => format!("dies, or else heals {amount} and goes berserk"),
            SpellEffect::HorrorMark => format!("{amount} horror mark"),
            SpellEffect::HellPact => "a horror may come for it each round".into(),
        }
    }

    fn blow(&self, effect: Effect) -> String {
        match effect {
            Effect::Inflict(conditions) => labels(conditions),
            Effect::Afflict(afflictions) => labels(afflictions),
            Effect::Damage if self.amount.base >= 900 => "death".into(),
            Effect::Fear | Effect::Enslave | Effect::Charm => effect.label().to_lowercase(),
            _ if self.kinds.is_empty() || effect == Effect::Poison => {
                format!("{} {}", self.amount, effect.label().to_lowercase())
            }
            _ => format!(
                "{} {} {}",
                self.amount,
                labels(self.kinds),
                effect.label().to_lowercase()
            ),
        }
    }

    fn rule(&self, enchantment: &Enchantment) -> String {
        match enchantment {
            Enchantment::Weather(weather) => weather.label().to_lowercase(),
            Enchantment::Light(light) => light.label().to_lowercase(),
            Enchantment::Strikes(strikes) => match strikes.rate {
                Rate::Percent(percent) => format!(
                    "{} on {percent}% of the squares each pulse",
                    self.blow(strikes.effect)
                ),
                Rate::Squares(squares) => format!(
                    "{} on {squares} of the squares each pulse",
                    self.blow(strikes.effect)
                ),
            },
            Enchantment::Grants(granted) => traits(&granted.traits),
            Enchantment::Boost(boost) => format!("raises mages' paths by {}", boost.paths),
            Enchantment::Arrivals(arrivals) => {
                format!("each round, {} × {}", self.amount, arrivals.of.describe())
            }
            Enchantment::Frenzy(percent) => format!("{percent}% go berserk each round"),
            Enchantment::BloodScent(percent, summons) => {
                format!("{percent}% of wounds bring {}", summons.describe())
            }
            Enchantment::RaisesFallen(percent) => {
                format!("{percent}% of the living who fall rise for the caster")
            }
            Enchantment::Swarm => {
                format!("{} to one victim after another", self.blow(Effect::Damage))
            }
            Enchantment::Moat => format!(
                "{} to whoever walks up to the wall",
                self.blow(Effect::Damage)
            ),
            Enchantment::Turbulence => "a spell fails unless its caster resists".into(),
        }
    }
}

impl Summons {
    fn describe(&self) -> String {
        let who = match &self.who {
            Creature::Unit(name) => name.clone(),
            Creature::Any(role) => role.label(),
            Creature::OneOf(names) => {
                let distinct: BTreeSet<_> = names.iter().collect();
                joined(distinct, " or ")
            }
        };
        let place = match self.at {
            SummonPlace::Near => "",
            SummonPlace::Edge => " at the edge",
            SummonPlace::Anywhere => " anywhere",
        };
        format!(
            "{who}{place}{}",
            if self.wild { ", hostile to all" } else { "" }
        )
    }
}

impl Item {
    /// What it does, a line for each thing.
    pub fn describe(&self) -> Vec<String> {
        let named =
            |what: &str, name: &Option<String>| name.as_ref().map(|name| format!("{what}: {name}"));
        let listed =
            |what: &str, words: String| (!words.is_empty()).then(|| format!("{what}: {words}"));
        [
            Some(capitalised(self.worn.place())),
            named("Weapon", &self.weapon),
            named("Armour", &self.armour),
            listed("Grants", traits(&self.traits)),
            listed("Raises", self.boost.to_string()),
            listed("Gems for each battle", self.gems.to_string()),
            self.blesses.then(|| "Blesses a sacred bearer".into()),
            listed("Inflicts", list(self.afflictions.iter().map(Label::label))),
            named("Casts as the battle starts", &self.opening_spell),
            named("Casts each round", &self.round_spell),
            named("Lets its bearer cast", &self.spell),
            listed(
                "Brings",
                list(self.retinue.iter().map(|retinue| retinue.unit.clone())),
            ),
            self.pair
                .as_ref()
                .map(|(other, gained)| format!("With {other}: {}", traits(gained))),
            listed(
                "Only for",
                list(self.only_for.iter().map(ToString::to_string)),
            ),
            listed("Not modelled", self.unmodelled.join(", ")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl Blessing {
    /// "Fire 7: flaming weapons, while the god lives".
    pub fn describe(&self) -> String {
        let (path, points) = self.cost;
        let whom = if self.only_undead {
            " for the undead"
        } else {
            ""
        };
        let when = if self.incarnate {
            ", while the god lives"
        } else {
            ""
        };
        format!("{path} {points}: {}{whom}{when}", traits(&self.traits))
    }
}
