//! What effects can be expected to do, in words.

use crate::battle::magic::Path;
use crate::campaign::content::UnitName;
use crate::campaign::explain::Yield;
use crate::text::Label;

/// A heading and a figure for each family of yields, from their means in hundredths.
pub fn yield_lines<'a>(means: impl Iterator<Item = (&'a Yield, i64)>) -> Vec<(String, String)> {
    let means: Vec<_> = means.collect();
    let families = means.chunk_by(|(one, _), (other, _)| heading(one) == heading(other));
    let line = |family: &[(&Yield, i64)]| {
        let what = family[0].0;
        let show = if is_chance(what) { percent } else { decimal };
        let total = show(family.iter().map(|(_, mean)| mean).sum());
        let mut kinds = Vec::from_iter(
            family
                .iter()
                .filter_map(|(one, mean)| Some((kind(one)?, *mean))),
        );
        kinds.sort_by_key(|&(_, mean)| -mean);
        let figure = match &kinds[..] {
            [] => total,
            [(kind, _)] => format!("{total} {kind}"),
            _ => {
                let parts = kinds
                    .iter()
                    .map(|(kind, mean)| format!("{} {kind}", show(*mean)));
                format!("{total} ({})", parts.collect::<Vec<_>>().join(", "))
            }
        };
        (heading(what), figure)
    };
    families.map(line).collect()
}

fn heading(what: &Yield) -> String {
    let words = match what {
        Yield::Commanders(_) => "Commanders",
        Yield::Troops(_) => "Troops",
        Yield::Attackers(_) => "Attackers",
        Yield::FoesKilled(_) => "Enemies lost",
        Yield::FriendsKilled(_) => "Own units lost",
        Yield::CasterBecomes(_) => "New shape",
        Yield::Rises(_) => "Rises as",
        Yield::Fights => "Fights",
        Yield::FoesHarmed => "Enemies harmed",
        Yield::FriendsHarmed => "Own units harmed",
        Yield::CasterDies => "The caster dies",
        Yield::CasterHarmed => "The caster is harmed",
        Yield::Aged => "Units aged",
        Yield::PeopleKilled => "People killed",
        Yield::TempleChecks => "Temple checks",
        Yield::Searches => "Paths searched",
        Yield::Gold => "Gold",
        Yield::Items => "Items",
        Yield::Gems(Path::Blood) => "Blood slaves",
        Yield::Gems(path) => return format!("{path} gems"),
        Yield::Change(feature) => return feature.label(),
    };
    words.into()
}

fn kind(what: &Yield) -> Option<&UnitName> {
    match what {
        Yield::Commanders(kind)
        | Yield::Troops(kind)
        | Yield::Attackers(kind)
        | Yield::FoesKilled(kind)
        | Yield::FriendsKilled(kind)
        | Yield::CasterBecomes(kind)
        | Yield::Rises(kind) => Some(kind),
        _ => None,
    }
}

/// Whether it happens once at most.
fn is_chance(what: &Yield) -> bool {
    matches!(
        what,
        Yield::CasterBecomes(_) | Yield::CasterDies | Yield::CasterHarmed | Yield::Rises(_)
    )
}

fn percent(hundredths: i64) -> String {
    format!("{hundredths}%")
}

/// With tenths only where they matter.
fn decimal(hundredths: i64) -> String {
    let sign = if hundredths < 0 { "-" } else { "" };
    match (hundredths.abs() + 5) / 10 {
        0 => format!("{sign}0.{:02}", hundredths.abs()),
        tenths if tenths % 10 == 0 || tenths >= 200 => format!("{sign}{}", (tenths + 5) / 10),
        tenths => format!("{sign}{}.{}", tenths / 10, tenths % 10),
    }
}
