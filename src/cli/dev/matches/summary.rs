//! What a match's games add up to.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::game::{Played, Seat};
use crate::campaign::content::Rules;
use crate::campaign::state::Deed;
use crate::text::Label;

pub fn of(games: &[Played], rules: &Rules, max_turns: u32) -> String {
    let mut lines = vec![String::new(), lengths(games, max_turns), String::new()];
    let deeds = Deed::VARIANTS
        .iter()
        .map(|deed| format!("  {}", deed.label()));
    lines.push(format!(
        "{:12} Games  Wins Share{}",
        "",
        deeds.collect::<String>()
    ));
    lines.extend(rows(games, |seat| seat.ruler.to_string()));
    lines.extend(rows(games, |seat| seat.nation.clone()));
    lines.extend(rows(games, |seat| seat.character.clone()));
    lines.extend(rows(games, |seat| format!("Seat {}", seat.realm.0)));
    lines.push(magic(games, rules));
    lines.join("\n")
}

fn lengths(games: &[Played], max_turns: u32) -> String {
    let ended = games.iter().filter(|game| game.winner().is_some());
    let mut lengths: Vec<_> = ended.map(|game| game.turns).collect();
    lengths.sort_unstable();
    let mut text = format!(
        "{} of {} games ended by turn {max_turns}",
        lengths.len(),
        games.len()
    );
    if let (Some(first), Some(last)) = (lengths.first(), lengths.last()) {
        let median = lengths[lengths.len() / 2];
        text += &format!(", after {first} to {last} turns (median {median})");
    }
    let seconds: f64 = games.iter().map(|game| game.seconds).sum();
    let turns: u32 = games.iter().map(|game| game.turns).sum();
    let mean = seconds * 1e3 / f64::from(turns.max(1));
    format!("{text}. A turn took {mean:.0} ms.")
}

/// A row for each group of seats, with its wins and the totals of its deeds, and then a gap.
fn rows(games: &[Played], group_of: impl Fn(&Seat) -> String) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        for seat in &game.seats {
            groups.entry(group_of(seat)).or_default().push((game, seat));
        }
    }
    let row = |(name, seats): (String, Vec<(&Played, &Seat)>)| {
        let wins = seats.iter().filter(|(_, seat)| seat.has_won).count();
        let deeds = Deed::VARIANTS.iter().map(|&deed| {
            let counts = (seats.iter()).map(|(game, seat)| game.tally.count(seat.realm, deed));
            format!("  {:1$}", counts.sum::<u32>(), deed.label().len())
        });
        format!(
            "{name:12} {:5} {wins:5} {:4.0}%{}",
            seats.len(),
            100.0 * wins as f64 / seats.len() as f64,
            deeds.collect::<String>()
        )
    };
    groups.into_iter().map(row).chain([String::new()]).collect()
}

fn magic(games: &[Played], rules: &Rules) -> String {
    let casts = |name: &String| -> u32 {
        let counts = games.iter().filter_map(|game| game.tally.casts.get(name));
        counts.sum()
    };
    let rituals = rules.data.rituals.iter();
    let (cast, uncast): (Vec<_>, Vec<_>) = rituals.partition(|(name, _)| casts(name) > 0);
    let [globals, uncast_globals] =
        [&cast, &uncast].map(|some| some.iter().filter(|(_, it)| it.global.is_some()).count());
    let counted: Vec<_> = (cast.iter())
        .map(|(name, _)| format!("{name} {}", casts(name)))
        .collect();
    let never: Vec<_> = uncast.iter().map(|(name, _)| name.as_str()).collect();
    format!(
        "{} of {} rituals were cast, {globals} of {} globals among them.\nCast: {}\nNever cast: {}",
        cast.len(),
        rules.data.rituals.len(),
        globals + uncast_globals,
        counted.join(", "),
        never.join(", ")
    )
}
