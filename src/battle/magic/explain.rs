//! Magic's events in words, with the numbers behind each.

use std::fmt::Display;

use super::{CastCost, MagicChance, MagicEvent, SpellId, communion_bonus};
use crate::battle::{Explanation, Line, Playback};
use crate::text::counted;

fn line(label: impl Into<String>, value: impl Display) -> Line {
    Line {
        label: label.into(),
        value: value.to_string(),
        depth: 0,
    }
}

fn part(label: impl Into<String>, value: impl Display) -> Line {
    Line {
        depth: 1,
        ..line(label, value)
    }
}

fn tenths(value: i32) -> String {
    format!("{}.{}", value / 10, value % 10)
}

fn strength(slaves: u32) -> String {
    format!(
        "{}, worth +{} to each master",
        counted(slaves, "slave"),
        communion_bonus(slaves)
    )
}

impl MagicEvent {
    pub fn explain(&self, playback: &Playback) -> Explanation {
        Explanation {
            text: self.text(playback),
            lines: self.lines(playback),
        }
    }

    fn text(&self, playback: &Playback) -> String {
        let [who, other] = self.units().map(|unit| {
            unit.map(|unit| playback.unit_name(unit))
                .unwrap_or_default()
        });
        let name = |spell: &SpellId| playback.setup().magic.spell_name(*spell);
        match self {
            Self::Choice { scores, .. } => {
                format!(
                    "{who} chooses {}.",
                    scores.first().map_or("nothing", |(spell, _)| name(spell))
                )
            }
            Self::Prepare {
                spell,
                scripted: true,
                ..
            } => format!("{who} prepares {}, as scripted.", name(spell)),
            Self::Prepare { spell, .. } => format!("{who} prepares {}.", name(spell)),
            Self::NotCast {
                spell,
                scripted,
                why,
                ..
            } => {
                format!(
                    "{who} does not cast {}{}: {why}.",
                    if *scripted { "the scripted " } else { "" },
                    name(spell)
                )
            }
            Self::Cast { spell, cost, .. } => match cost.map(|cost| cost.gems.explain()) {
                Some(Some(gems)) => format!("{who} casts {}, and {gems}.", name(spell)),
                Some(None) => format!("{who} casts {}.", name(spell)),
                None => format!(
                    "{who} looses {}, which needs no skill or gems.",
                    name(spell)
                ),
            },
            Self::Cover { spell, squares, .. } => {
                format!("{} settles on an area of {}.", name(spell), squares.len())
            }
            Self::Touch { spell, .. } => format!("{} takes hold of {who}.", name(spell)),
            Self::Boost { spell, paths, .. } => format!("{} raises {who} to {paths}.", name(spell)),
            Self::Jump { spell, .. } => format!("{} leaps to {who}.", name(spell)),
            Self::Duel { .. } => format!("{who} duels {other}, mind to mind."),
            Self::JoinCommunion { master, slaves, .. } => {
                format!(
                    "{who} joins the communion as a {}: {}.",
                    if *master { "master" } else { "slave" },
                    strength(*slaves)
                )
            }
            Self::LeaveCommunion { ended: true, .. } => {
                format!("The communion ends with its last master, {who}.")
            }
            Self::LeaveCommunion { slaves, .. } => {
                format!("The communion loses {who}: {}.", strength(*slaves))
            }
            Self::SlaveFatigue { spell, fatigue, .. } => format!(
                "{who} bears {fatigue} fatigue of {other}'s {}.",
                name(spell)
            ),
            Self::Enchant { spell, .. } => {
                format!("{who}'s {} takes hold of the field.", name(spell))
            }
            Self::EnchantmentEnds { spell, .. } => {
                format!("{} ends, now that {who} is gone.", name(spell))
            }
            Self::RandomPath {
                gained: Some((path, levels)),
                ..
            } => format!("{who}'s random magic is {path} +{levels} in this battle."),
            Self::RandomPath { gained: None, .. } => {
                format!("{who} gains nothing from a chance of random magic.")
            }
            Self::GodFalls { .. } => format!("With {who} dies the incarnate part of the bless."),
            Self::Chance {
                on, chance, roll, ..
            } => match (on, roll <= chance) {
                (MagicChance::Interruption(spell), true) => {
                    format!("{who} is interrupted, and does not cast {}.", name(spell))
                }
                (MagicChance::Interruption(spell), false) => {
                    format!("{who} is hurt, but goes on preparing {}.", name(spell))
                }
                (MagicChance::GuardianSpirit, true) => format!("A guardian spirit joins {who}."),
                (MagicChance::GuardianSpirit, false) => format!("No guardian spirit joins {who}."),
                (MagicChance::Horror, true) => format!("A horror comes for {who}."),
                (MagicChance::Horror, false) => format!("No horror comes for {who} this round."),
                (MagicChance::Overflow, true) => format!("{who} cannot hold so much life."),
                (MagicChance::Overflow, false) => format!("{who} is filled with life and fury."),
                (MagicChance::Doused, true) => format!("The rain saves {who} from the flames."),
                (MagicChance::Doused, false) => {
                    format!("The rain does not save {who} from the flames.")
                }
            },
        }
    }

    fn lines(&self, playback: &Playback) -> Vec<Line> {
        match *self {
            Self::Choice { ref scores, .. } => {
                let scores = scores
                    .iter()
                    .map(|&(spell, score)| part(playback.setup().magic.spell_name(spell), score));
                [line("Hit points at stake, give or take 5", "")]
                    .into_iter()
                    .chain(scores)
                    .collect()
            }
            Self::Prepare {
                time, roll, ticks, ..
            } => vec![
                line("Ticks of preparation", ticks),
                part(
                    "Casting time, of which this is half",
                    format!("{time}% of a round"),
                ),
                part("d1000 - 501", format!("{:+}", roll - 501)),
            ],
            Self::Cast {
                cost: Some(cost), ..
            } => cost_lines(&cost),
            Self::Duel {
                caster,
                target,
                levels,
                rolls,
            } => [caster, target]
                .into_iter()
                .zip(levels.into_iter().zip(rolls))
                .flat_map(|(unit, (level, roll))| {
                    [
                        line(playback.unit_name(unit), i32::from(level) + roll),
                        part("Astral", level),
                        part("d6", roll),
                    ]
                })
                .collect(),
            Self::SlaveFatigue {
                share,
                tenths: weighed,
                slave_level,
                master_level,
                fatigue,
                ..
            } => vec![
                line("Fatigue, rounded by chance", fatigue),
                part("Each member's share", tenths(share)),
                part(
                    format!("At level {slave_level} to the master's {master_level}"),
                    tenths(weighed),
                ),
            ],
            Self::Chance { chance, roll, .. } | Self::RandomPath { chance, roll, .. } => {
                vec![line("Chance", format!("{chance}%")), line("d100", roll)]
            }
            _ => Vec::new(),
        }
    }
}

fn cost_lines(cost: &CastCost) -> Vec<Line> {
    let mut lines = vec![
        line(format!("Cast at {}", cost.gems.path), cost.level),
        line("Fatigue", cost.fatigue),
        part("The spell's, with gems, weather and scales", cost.listed),
        part("Divided, for skill and spare gems, by", cost.divisor),
    ];
    if cost.slaves > 0 {
        lines.push(part(
            format!("Shared with {} slaves", cost.slaves),
            tenths(cost.share),
        ));
    }
    lines.push(part(
        "Casting encumbrance",
        format!("{:+}", cost.encumbrance),
    ));
    lines
}
