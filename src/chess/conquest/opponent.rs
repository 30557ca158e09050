//! The opponents along the road: the built-in ones and the user's, and the armies that they field.

use serde::{Deserialize, Serialize};

use super::army::{RANK_PLACES, RunArmy, cost_of, next_tier};
use super::content::Rules;
use crate::chess::{Catalogue, Class, Style, is_same_name};
use crate::drawing::Colours;
use crate::files::{
    Document, Home, LoadError, Notice, Problem, Rgb, Source, built_in, is_default, unknown_name,
};

const MAX_OPPONENTS: usize = 500;
const MAX_NAME_LETTERS: usize = 30;
const MAX_FEAR_LETTERS: usize = 200;
const MAX_RECRUITS: usize = 4;

/// Refuses a ready-made look, or parts, that the figures' art does not have.
pub type PortraitCheck = fn(like: Option<&str>, parts: &[String]) -> Result<(), String>;

#[derive(Debug, Deserialize)]
#[serde(rename = "Opponents", deny_unknown_fields)]
pub struct Opponents {
    #[serde(rename = "version")]
    _version: u32,
    opponents: Vec<Opponent>,
}

impl Document for Opponents {
    const KIND: &'static str = "Opponents";
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opponent {
    pub name: String,
    /// The third of the road on which it is met, from 1.
    pub region: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: bool,
    /// What the player should watch for.
    pub fear: String,
    pub style: Style,
    /// In the order in which they join its army as its budget allows.
    pub champions: Vec<String>,
    /// Taken in turn, again and again, until it has as many as its stage gives it.
    pub minions: Vec<String>,
    /// The units that it offers when it is beaten.
    pub recruits: Vec<String>,
    /// The name of a twist that it always brings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub twist: Option<String>,
    #[serde(default)]
    pub portrait: Portrait,
}

/// A figure, in the words of a battle unit's look.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Portrait {
    #[serde(skip_serializing_if = "is_default")]
    pub like: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub colours: Colours,
    /// The colour of its clothes and of its frame.
    #[serde(skip_serializing_if = "is_default")]
    pub cloth: Option<Rgb>,
}

impl Opponents {
    pub fn built_in() -> Vec<Opponent> {
        let source = built_in("assets/conquest/opponents.ron");
        // A test of the window's code draws every one of the portraits.
        let opponents = source.and_then(|source| Self::from_source(&source, |_, _| Ok(())));
        opponents.unwrap_or_else(|error| panic!("the game was built with a bad file: {error}"))
    }

    /// The built-in opponents, and those in the user's `assets/conquest`.
    pub fn load(
        home: &Home,
        check_portrait: PortraitCheck,
        notices: &mut Vec<Notice>,
    ) -> Vec<Opponent> {
        let mut all = Self::built_in();
        let built_in_count = all.len();
        home.merge_folder("assets/conquest", notices, |source| {
            let mut replaced = Vec::new();
            for opponent in Self::from_source(source, check_portrait)? {
                let is_same = |other: &Opponent| is_same_name(&other.name, &opponent.name);
                match all[..built_in_count].iter().position(is_same) {
                    Some(index) => {
                        replaced.push(format!("opponent \"{}\"", opponent.name));
                        all[index] = opponent;
                    }
                    None => all.push(opponent),
                }
            }
            Ok(replaced)
        });
        all
    }

    pub fn from_source(
        source: &Source,
        check_portrait: PortraitCheck,
    ) -> Result<Vec<Opponent>, LoadError> {
        let mut opponents = Self::parse(source)?.opponents;
        if opponents.len() > MAX_OPPONENTS {
            let cause = format!("a file holds at most {MAX_OPPONENTS} opponents");
            return Err(source.error_near(&["opponents"], cause));
        }
        for index in 0..opponents.len() {
            let (earlier, rest) = opponents.split_at_mut(index);
            let opponent = &mut rest[0];
            let mut checked = opponent.tidy(check_portrait);
            if earlier
                .iter()
                .any(|it| is_same_name(&it.name, &opponent.name))
            {
                let cause = format!("there are two opponents called {}", opponent.name);
                checked = Err(Problem::new(["name"], cause));
            }
            // Each opponent has one `name`, which leads to its entry.
            let in_entry =
                |problem| (0..=index).fold(problem, |problem: Problem, _| problem.within("name"));
            checked.map_err(|problem| in_entry(problem).locate(source))?;
        }
        Ok(opponents)
    }
}

impl Opponent {
    /// Checks it, and spells its units and its twist as the game does.
    fn tidy(&mut self, check_portrait: PortraitCheck) -> Result<(), Problem> {
        let rules = Rules::built_in();
        for (field, text, max) in [
            ("name", &self.name, MAX_NAME_LETTERS),
            ("fear", &self.fear, MAX_FEAR_LETTERS),
        ] {
            if !(1..=max).contains(&text.trim().chars().count()) {
                let trail = [field].into_iter().filter(|&field| field != "name");
                let cause = format!("the {field} needs from 1 to {max} letters");
                return Err(Problem::new(trail, cause));
            }
        }
        if !(1..=rules.regions.len()).contains(&self.region.into()) {
            let cause = format!("the region must be from 1 to {}", rules.regions.len());
            return Err(Problem::new(["region"], cause));
        }
        let (champions, minions) = (Some(Class::Champion), Some(Class::Minion));
        tidy_units("champions", &mut self.champions, champions, RANK_PLACES - 1)?;
        tidy_units("minions", &mut self.minions, minions, RANK_PLACES)?;
        tidy_units("recruits", &mut self.recruits, None, MAX_RECRUITS)?;
        if let Some(name) = &mut self.twist {
            let mut known = rules.twists.iter().map(|twist| &twist.name);
            let Some(found) = known.clone().find(|known| is_same_name(known, name)) else {
                return Err(Problem::new(
                    ["twist"],
                    unknown_name("twist", name, &mut known),
                ));
            };
            name.clone_from(found);
        }
        check_portrait(self.portrait.like.as_deref(), &self.portrait.parts)
            .map_err(|cause| Problem::new(["portrait"], cause))
    }

    /// Its minions, then each champion that the budget allows, then upgrades with what is left.
    pub(super) fn army(&self, budget: u32, minions: usize) -> RunArmy {
        let minions = self.minions.iter().cycle().take(minions);
        let mut units: Vec<_> = self
            .champions
            .iter()
            .take(1)
            .chain(minions)
            .cloned()
            .collect();
        for champion in self.champions.iter().skip(1) {
            if cost_of(&units) + cost_of([champion]) <= budget {
                units.insert(0, champion.clone());
            }
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for index in 0..units.len() {
                let spare = budget.saturating_sub(cost_of(&units));
                let cost = cost_of([&units[index]]);
                let fits = |better: &String| (cost + 1..=cost + spare).contains(&cost_of([better]));
                if let Some(better) = next_tier(&units[index]).filter(fits) {
                    (units[index], has_grown) = (better, true);
                }
            }
        }
        RunArmy::arranged(units, u32::MAX)
    }
}

fn tidy_units(
    field: &str,
    names: &mut [String],
    class: Option<Class>,
    max: usize,
) -> Result<(), Problem> {
    if !(1..=max).contains(&names.len()) {
        let cause = format!("{field} lists from 1 to {max} units");
        return Err(Problem::new([field], cause));
    }
    let catalogue = Catalogue::built_in();
    for name in names {
        let problem = |cause: String| Problem::new([field, name.as_str()], cause);
        let kind = catalogue.find(name).map_err(|it| problem(it.to_string()))?;
        if !kind.recruitable {
            return Err(problem(format!("{} cannot be recruited", kind.name)));
        }
        if class.is_some_and(|class| class != kind.class) {
            return Err(problem(format!("{} is not one of the {field}", kind.name)));
        }
        name.clone_from(&kind.name);
    }
    Ok(())
}
