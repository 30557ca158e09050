//! A ritual's rules in words, made from its data.

use super::effects::effects_outline;
use crate::campaign::content::{
    Dome, DomeDuration, Effect, Global, Ritual, ScaleShift, WorldEffect,
};
use crate::text::Label;

/// Each line with its depth.
type Lines = Vec<(usize, String)>;

pub fn ritual_outline(ritual: &Ritual) -> Lines {
    let mut lines = Vec::new();
    for need in ritual.needs.keys() {
        lines.push((0, format!("It needs {need}.")));
    }
    for need in ritual.target.keys() {
        lines.push((0, format!("The target must be {need}.")));
    }
    let rules = [
        (
            ritual.overland,
            "It cannot cross an impassable border or a frozen coast.",
        ),
        (
            ritual.once_a_month,
            "It works on a province only once a month.",
        ),
        (
            ritual.dispels,
            "Its strength and the global's each add a 20-sided die, rolled again on its top face. If its total is higher, the global ends.",
        ),
    ];
    lines.extend(
        rules
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|&(_, rule)| (0, rule.into())),
    );
    lines.extend(effects_outline(&ritual.does));
    ritual
        .dome
        .iter()
        .for_each(|dome| outline_dome(dome, &mut lines));
    ritual
        .global
        .iter()
        .for_each(|global| outline_global(global, &mut lines));
    lines
}

fn outline_dome(dome: &Dome, lines: &mut Lines) {
    let mut say = |words: String| lines.push((0, words));
    if dome.stops.constant() != Some(0) {
        let stops = dome.stops.in_words();
        say(format!(
            "It stops {stops}% of rituals aimed here from outside, friendly ones too."
        ));
    }
    say(match dome.lasts {
        DomeDuration::Timed => "It lasts through next month, and one more for each extra gem.",
        DomeDuration::UntilPierced => "It lasts until a ritual gets through.",
        DomeDuration::Always => "It lasts as long as its caster lives.",
    }
    .into());
    if dome.outlasts_conquest {
        say("It stays if the province is lost.".into());
    }
    if let Some((path, percent)) = dome.weakness {
        say(format!(
            "Stopping a {path} ritual destroys it {percent}% of the time."
        ));
    }
    dome.scales.iter().for_each(|shift| say(scale_shift(shift)));
    for spell in &dome.guards_walls {
        say(format!("Whoever storms the fort meets {spell}."));
    }
    under(
        lines,
        "For the caster of each ritual that meets it:",
        &dome.retort,
    );
    under(lines, "Each month:", &dome.monthly);
}

fn outline_global(global: &Global, lines: &mut Lines) {
    let mut say = |words: String| lines.push((0, words));
    if let Some(effect) = global.world_effect {
        say(world_effect(effect).into());
    }
    global
        .scales
        .iter()
        .for_each(|shift| say(scale_shift(shift)));
    if let Some(stops) = &global.shields {
        let stops = stops.in_words();
        say(format!(
            "It stops ({stops})% of hostile rituals aimed at your provinces."
        ));
    }
    if let Some(unit) = &global.raises {
        say(format!(
            "In battles in your dominion, each of the living who falls rises as a {unit} and \
                 fights your enemies until the battle ends."
        ));
    }
    under(lines, "Each month:", &global.monthly);
}

fn world_effect(effect: WorldEffect) -> &'static str {
    match effect {
        WorldEffect::FrozenSeas => {
            "Every river can be crossed, and nobody crosses a coast or sails."
        }
        WorldEffect::EndlessStorm => {
            "Outside seas and caves: every battle is fought in a storm, income is -20%, moving \
                 costs 2 more, nobody flies or sails, passes are shut, and one attacking ritual in \
                 four misses."
        }
    }
}

fn scale_shift(shift: &ScaleShift) -> String {
    let place = if shift.at_home {
        " in your provinces"
    } else {
        ""
    };
    let pace = shift
        .every
        .map(|months| format!(" for every {months} months that it has lasted"));
    format!(
        "{} {:+}{place}{}.",
        shift.scale.label(),
        shift.by,
        pace.unwrap_or_default()
    )
}

fn under(lines: &mut Lines, heading: &str, effects: &[Effect]) {
    if !effects.is_empty() {
        lines.push((0, heading.into()));
        lines.extend(
            effects_outline(effects)
                .into_iter()
                .map(|(depth, words)| (depth + 1, words)),
        );
    }
}
