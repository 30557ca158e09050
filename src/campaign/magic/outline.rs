//! A ritual's rules in words, made from its data.

use super::{Dome, Effect, Global, Portent, Ritual, Shift, Span, describe};
use crate::battle::Label;

/// Each line with its depth.
type Lines = Vec<(usize, String)>;

impl Ritual {
    pub fn outline(&self) -> Lines {
        let mut lines = Vec::new();
        for need in self.needs.keys() {
            lines.push((0, format!("It needs {need}.")));
        }
        for need in self.target.keys() {
            lines.push((0, format!("The target must be {need}.")));
        }
        let rules = [
            (
                self.overland,
                "It cannot cross an impassable border or a frozen coast.",
            ),
            (
                self.once_a_month,
                "It works on a province only once a month.",
            ),
            (
                self.dispels,
                "Its strength and the global's each add an open d20. If its total is higher, the global ends.",
            ),
        ];
        lines.extend(
            rules
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|&(_, rule)| (0, rule.into())),
        );
        lines.extend(describe(&self.does));
        self.dome.iter().for_each(|dome| dome.outline(&mut lines));
        self.global
            .iter()
            .for_each(|global| global.outline(&mut lines));
        lines
    }
}

impl Dome {
    fn outline(&self, lines: &mut Lines) {
        let mut say = |words: String| lines.push((0, words));
        if self.stops.constant() != Some(0) {
            let stops = self.stops.in_words();
            say(format!(
                "It stops {stops}% of rituals aimed here from outside, friendly ones too."
            ));
        }
        say(match self.lasts {
            Span::Timed => "It lasts through next month, and one more for each extra gem.",
            Span::UntilPierced => "It lasts until a ritual gets through.",
            Span::Always => "It lasts as long as its caster lives.",
        }
        .into());
        if self.outlasts_conquest {
            say("It stays if the province is lost.".into());
        }
        if let Some((path, percent)) = self.weakness {
            say(format!(
                "Stopping a {path} ritual destroys it {percent}% of the time."
            ));
        }
        self.scales.iter().for_each(|shift| say(shift.in_words()));
        for spell in &self.guards_walls {
            say(format!("Whoever storms the fort meets {spell}."));
        }
        under(
            lines,
            "For the caster of each ritual that meets it:",
            &self.retort,
        );
        under(lines, "Each month:", &self.monthly);
    }
}

impl Global {
    fn outline(&self, lines: &mut Lines) {
        let mut say = |words: String| lines.push((0, words));
        if let Some(portent) = self.portent {
            say(portent.in_words().into());
        }
        self.scales.iter().for_each(|shift| say(shift.in_words()));
        if let Some(stops) = &self.shields {
            let stops = stops.in_words();
            say(format!(
                "It stops ({stops})% of hostile rituals aimed at your provinces."
            ));
        }
        if let Some(unit) = &self.raises {
            say(format!(
                "In battles in your dominion, each of the living who falls rises as a {unit} and \
                 fights your enemies until the battle ends."
            ));
        }
        under(lines, "Each month:", &self.monthly);
    }
}

impl Portent {
    fn in_words(self) -> &'static str {
        match self {
            Self::FrozenSeas => "Every river can be crossed, and nobody crosses a coast or sails.",
            Self::EndlessStorm => {
                "Outside seas and caves: every battle is fought in a storm, income is -20%, moving \
                 costs 2 more, nobody flies or sails, passes are shut, and one attacking ritual in \
                 four misses."
            }
        }
    }
}

impl Shift {
    fn in_words(&self) -> String {
        let place = if self.at_home {
            " in your provinces"
        } else {
            ""
        };
        let pace = self
            .every
            .map(|months| format!(" for every {months} months that it has lasted"));
        format!(
            "{} {:+}{place}{}.",
            self.scale.label(),
            self.by,
            pace.unwrap_or_default()
        )
    }
}

fn under(lines: &mut Lines, heading: &str, effects: &[Effect]) {
    if !effects.is_empty() {
        lines.push((0, heading.into()));
        lines.extend(
            describe(effects)
                .into_iter()
                .map(|(depth, words)| (depth + 1, words)),
        );
    }
}
