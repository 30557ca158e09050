//! Effects in words, as an outline.

use crate::battle::magic::Path;
use crate::campaign::content::{
    Among, Armour, Contest, Effect, Formula, HostAttack, HostOwner, RazeTarget, Seek, Shapes,
    Summons, Transformation, TravelParty, Units, Whose,
};
use crate::text::Label;

/// Each line with its depth.
pub(super) fn effects_outline(effects: &[Effect]) -> Vec<(usize, String)> {
    let mut outline = Outline::default();
    effects.iter().for_each(|effect| outline.effect(effect));
    outline.lines
}

#[derive(Default)]
struct Outline {
    lines: Vec<(usize, String)>,
    depth: usize,
}

impl Outline {
    fn line(&mut self, words: impl Into<String>) {
        self.lines.push((self.depth, words.into()));
    }

    /// A heading and its effects, on one line if they fit. Nothing, if there are none.
    fn under(&mut self, heading: impl Into<String>, effects: &[Effect]) {
        let heading = heading.into();
        match &effects_outline(effects)[..] {
            [] => {}
            [(_, only)] if !only.contains(": ") => {
                let (first, rest) = only.split_at(1);
                self.line(format!("{heading}: {}{rest}", first.to_lowercase()));
            }
            lines => {
                self.line(format!("{heading}:"));
                let deeper =
                    |(depth, words): &(usize, String)| (self.depth + 1 + depth, words.clone());
                self.lines
                    .extend(lines.iter().map(deeper).collect::<Vec<_>>());
            }
        }
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Let(name, value) => self.line(naming(name, value)),
            Effect::If(condition, then) => self.under(format!("If {}", condition.in_words()), then),
            Effect::Cases(cases) => {
                for (place, (condition, then)) in cases.iter().enumerate() {
                    self.under(case(place, condition), then);
                }
            }
            Effect::Table(rows) => {
                let total: u32 = rows.iter().map(|&(weight, _)| u32::from(weight)).sum();
                for (weight, then) in rows {
                    self.under(format!("{weight} in {total}"), then);
                }
            }
            Effect::Chance(chance) => {
                let percent = bracketed(&chance.percent);
                self.under(format!("{percent}% of the time"), &chance.then);
                if chance.then.is_empty() {
                    self.under(
                        format!("Unless a {percent}% chance comes up"),
                        &chance.otherwise,
                    );
                } else {
                    self.under("Otherwise", &chance.otherwise);
                }
            }
            Effect::Contest(contest) => self.contest(contest),
            Effect::Repeat(times, then) => {
                self.under(format!("Repeat {} times", bracketed(times)), then)
            }
            Effect::EachPath(then) => self.under("For each of the caster's paths", then),
            Effect::Provinces(choice) => {
                let which = how_many(choice.draws.as_ref(), noun(choice.among));
                self.under(
                    format!("In {which}{}", such(choice.only.as_ref())),
                    &choice.then,
                );
                self.under("If there is none", &choice.otherwise);
            }
            Effect::Seek(seek) => self.seek(seek),
            Effect::Units(choice) => self.units(choice),
            Effect::Summon(summons) => {
                self.line(summoning(summons));
                self.under("For each", &summons.each);
            }
            Effect::Attack(attack) => self.attack("The province is attacked", attack),
            Effect::Ambush(attack) => self.attack("The commander is ambushed", attack),
            Effect::Unresisted(bonus, then) => {
                let bonus = (bonus.constant() != Some(0)).then(|| bonus.in_words());
                let bonus = bonus.map(|bonus| format!(" (caster's bonus {bonus})"));
                self.under(
                    format!("Unless it resists the magic{}", bonus.unwrap_or_default()),
                    then,
                );
            }
            Effect::Become(transformation) => self.transformation(transformation),
            Effect::Twiceborn(shapes) => self.shapes("After its next death it rises here", shapes),
            Effect::Resurrect(shapes) => self.shapes("It rises here", shapes),
            simple => self.line(sentence(simple)),
        }
    }

    fn contest(&mut self, contest: &Contest) {
        let dice = contest
            .dice
            .as_ref()
            .map_or("open 2d6".into(), Formula::in_words);
        let (ours, theirs) = (contest.ours.in_words(), contest.theirs.in_words());
        self.line(format!(
            "{}: {ours} against {theirs}, each with {dice}.",
            contest.what
        ));
        self.under("On a win or a tie", &contest.won);
        self.under("On a loss", &contest.lost);
    }

    fn seek(&mut self, seek: &Seek) {
        let finds = seek
            .find_costs
            .map_or(1, |cost| seek.tries.div_ceil(cost.max(1)));
        let prey = seek.prey.as_ref().map(|prey| such(Some(prey)));
        let prey = prey.map(|prey| format!(", holding a hostile commander{prey}"));
        let times = if finds == 1 {
            "once".into()
        } else {
            format!("up to {finds} times")
        };
        let heading = format!(
            "With {} tries at random, {times} in a {}{}{}",
            seek.tries,
            noun(seek.among),
            such(seek.only.as_ref()),
            prey.unwrap_or_default()
        );
        self.under(heading, &seek.then);
        self.under("If none is found", &seek.otherwise);
    }

    fn units(&mut self, choice: &Units) {
        let noun = match choice.of {
            Whose::Caster => return self.under("For the caster", &choice.then),
            Whose::Foes => "hostile unit",
            Whose::Friends => "friendly unit",
            Whose::Everyone => "unit",
            Whose::GreatestHost => "unit of one hostile realm (more commanders, more likely)",
            Whose::Owner => "unit of the province's owner",
            Whose::Party => "unit in the caster's party",
            Whose::FallenHeroes => "fallen hero",
        };
        let across = match &choice.across {
            Some(across) => format!(", in any province{}", such(Some(across))),
            None => String::new(),
        };
        let which = how_many(choice.draws.as_ref(), noun);
        self.under(
            format!("For {which}{}{across}", such(choice.only.as_ref())),
            &choice.then,
        );
        self.under("If there is none", &choice.otherwise);
    }

    fn attack(&mut self, what: &str, attack: &HostAttack) {
        let host = match (attack.by, attack.stays) {
            (HostOwner::Realm, true) => "a host that then serves you",
            (HostOwner::Realm, false) => "a host that then vanishes",
            (HostOwner::Independents, true) => "independents",
            (HostOwner::Independents, false) => "nameless attackers, who then vanish",
        };
        self.under(format!("{what} by {host}"), &attack.host);
        self.under("If the host wins", &attack.won);
        self.under("If the host loses", &attack.lost);
    }

    fn transformation(&mut self, transformation: &Transformation) {
        let young = if transformation.renews {
            ", young again,"
        } else {
            ""
        };
        self.shapes(
            &format!("It changes for good{young} and lives on"),
            &transformation.shapes,
        );
        if !transformation.mindless_keeps.is_empty() {
            self.line(format!(
                "A mindless shape keeps at most {}.",
                transformation.mindless_keeps
            ));
        }
    }

    fn shapes(&mut self, what: &str, shapes: &Shapes) {
        if let [(_, kinds)] = &shapes[..] {
            return self.line(format!("{what} as {}.", either(kinds)));
        }
        self.line(format!("{what} as:"));
        for (place, (condition, kinds)) in shapes.iter().enumerate() {
            let words = format!("{}: {}.", case(place, condition), either(kinds));
            self.lines.push((self.depth + 1, words));
        }
    }
}

/// An effect that holds no others.
fn sentence(effect: &Effect) -> String {
    match effect {
        Effect::Stop => "Look no further.".into(),
        Effect::End => "The enchantment ends.".into(),
        Effect::Locals(count) => format!("Summon {} local troops.", bracketed(count)),
        Effect::Defect => "The troop itself joins them.".into(),
        Effect::Wound(wound) => {
            let armour = match wound.armour {
                Armour::Counts => "",
                Armour::Piercing => " armour-piercing",
                Armour::Negating => " armour-negating",
            };
            let kind = wound
                .kind
                .map(|kind| format!(" {}", kind.label().to_lowercase()));
            let (damage, kind) = (bracketed(&wound.damage), kind.unwrap_or_default());
            format!("It takes {damage}{armour}{kind} damage.")
        }
        Effect::Slay => "It is lost.".into(),
        Effect::Afflict(afflictions) => {
            let names: Vec<_> = afflictions
                .iter()
                .map(|one| one.label().to_lowercase())
                .collect();
            format!("It is afflicted ({}).", either(&names))
        }
        Effect::Mark(marks) => format!("Its horror marks {}.", signed(marks)),
        Effect::Seed(seed) => format!("Its horror seed grows to {}.", bracketed(seed)),
        Effect::Age(years) => format!("Its age {} years.", signed(years)),
        Effect::Travel(TravelParty::Alone) => "The caster goes there alone.".into(),
        Effect::Travel(TravelParty::WithTroops) => "The caster goes there with its troops.".into(),
        Effect::Gold(gold) => format!("Gold {}.", signed(gold)),
        Effect::Gems(Path::Blood, slaves) => format!("Blood slaves {}.", signed(slaves)),
        Effect::Gems(path, gems) => format!("Gems of {path} {}.", signed(gems)),
        Effect::Item(items) => format!("Gain {}.", either(items)),
        Effect::Change(feature, by) => format!("{} {}.", feature.label(), signed(by)),
        Effect::Kill(killing) => format!("Kill {} people.", bracketed(&killing.people)),
        Effect::Raze(RazeTarget::Laboratory) => "The laboratory is destroyed.".into(),
        Effect::Raze(RazeTarget::Temple) => "The temple is destroyed.".into(),
        Effect::Reveal(level) => format!(
            "Find the path's sites that need a skill of {} or less.",
            bracketed(level)
        ),
        Effect::TempleCheck => "Dominion spreads as from a temple.".into(),
        Effect::Free => "The province becomes independent.".into(),
        _ => String::new(),
    }
}

fn naming(name: &str, value: &Formula) -> String {
    let (name, value) = (name.replace('_', " "), value.in_words());
    match value
        .strip_prefix(&name)
        .and_then(|rest| rest.split_at_checked(3))
    {
        Some((" + ", more)) => format!("Add {more} to ({name})."),
        Some((" - ", "1")) => format!("Take 1 from ({name})."),
        _ => format!("Count ({name}) as {value}."),
    }
}

fn summoning(summons: &Summons) -> String {
    let count = summons
        .count
        .as_ref()
        .map(|count| format!("{} × ", bracketed(count)));
    let rank = match summons.leads.constant() {
        Some(..=0) => String::new(),
        Some(_) => ", as a commander".into(),
        None => format!(", as a commander if {}", summons.leads.in_words()),
    };
    let unique = if summons.unique {
        ", unless it is in the world already"
    } else {
        ""
    };
    format!(
        "Summon {}{}{rank}{unique}.",
        count.unwrap_or_default(),
        either(&summons.of)
    )
}

fn noun(among: Among) -> &'static str {
    match among {
        Among::World => "province",
        Among::Neighbours => "neighbouring province",
    }
}

fn case(place: usize, condition: &Formula) -> String {
    match place {
        _ if condition.constant().is_some_and(|holds| holds > 0) => "Otherwise".into(),
        0 => format!("If {}", condition.in_words()),
        _ => format!("Or else, if {}", condition.in_words()),
    }
}

fn how_many(draws: Option<&Formula>, noun: &str) -> String {
    match draws {
        None => format!("each {noun}"),
        Some(draws) if draws.constant() == Some(1) => format!("one random {noun}"),
        Some(draws) => format!("each {noun} out of {} drawn at random", bracketed(draws)),
    }
}

fn such(condition: Option<&Formula>) -> String {
    let condition = condition.filter(|condition| condition.constant().is_none());
    condition.map_or_else(String::new, |condition| {
        format!(" ({})", condition.in_words())
    })
}

fn bracketed(formula: &Formula) -> String {
    match formula.in_words() {
        dice if dice
            .chars()
            .all(|sign| matches!(sign, '0'..='9' | 'd' | '-')) =>
        {
            dice
        }
        words => format!("({words})"),
    }
}

fn signed(formula: &Formula) -> String {
    match bracketed(formula) {
        words if words.starts_with('-') => words,
        words => format!("+{words}"),
    }
}

/// "Wolf, Boar or Bear", with the weight of any that is listed more than once.
fn either(names: &[String]) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for (place, name) in names.iter().enumerate() {
        match names.iter().filter(|other| *other == name).count() {
            _ if names[..place].contains(name) => {}
            1 => distinct.push(name.clone()),
            weight => distinct.push(format!("{name} ({weight} in {})", names.len())),
        }
    }
    match distinct.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => String::new(),
    }
}
