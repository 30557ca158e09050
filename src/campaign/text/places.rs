//! What thrones and sites give, in words.

use strum::VariantArray;

use super::amounts;
use crate::campaign::content::{Scale, SiteKind, ThroneKind};

/// What it gives, a phrase for each thing.
pub fn throne_benefits(throne: &ThroneKind) -> Vec<String> {
    let mut boons = vec![format!("Level {} towards victory", throne.level)];
    let amounts = [
        ("Temple checks", throne.checks as i32),
        ("Gold a month", throne.gold),
        ("Dominion strength", throne.dominion),
        (
            "Chance against hostile candles, %",
            5 * throne.conflict_bonus,
        ),
    ];
    let given = amounts.into_iter().filter(|&(_, amount)| amount != 0);
    boons.extend(given.map(|(what, amount)| format!("{what} {amount:+}")));
    boons.extend(
        throne
            .gems
            .iter()
            .map(|(path, count)| format!("{path} gems a month {count:+}")),
    );
    let tipped = Scale::VARIANTS
        .iter()
        .filter(|scale| scale.of(throne.scales) != 0);
    boons.extend(tipped.map(|scale| {
        format!(
            "{} in all its god's dominion",
            scale.describe(scale.of(throne.scales))
        )
    }));
    boons
}

/// A phrase for each thing that it does.
pub fn site_benefits(site: &SiteKind) -> Vec<String> {
    let gems = site.gems.iter();
    let mut boons: Vec<_> = gems
        .map(|(path, count)| format!("{} a month", amounts::gems(path, count.into())))
        .collect();
    let amounts = [
        (site.gold, "gold a month"),
        (site.resources, "resources"),
        (site.supplies, "supplies"),
        (site.unrest, "unrest a month"),
        (site.research, "research for each mage"),
        (site.conflict, "against hostile dominion"),
    ];
    let felt = amounts.into_iter().filter(|&(amount, _)| amount != 0);
    boons.extend(felt.map(|(amount, what)| format!("{amount:+} {what}")));
    for scale in Scale::VARIANTS {
        let steps = scale.of(site.scales);
        boons.extend((steps != 0).then(|| format!("draws the land to {}", scale.describe(steps))));
    }
    let chances = [
        (site.disease, "of units fall sick each month"),
        (site.slow_ageing, "slower ageing"),
    ];
    let felt = chances.into_iter().filter(|&(percent, _)| percent != 0);
    boons.extend(felt.map(|(percent, what)| format!("{percent}% {what}")));
    boons.extend(site.volcano.then(|| "may erupt".into()));
    let recruits = site.troops.iter().chain(&site.commanders);
    boons.extend(recruits.map(|name| format!("recruits {name}")));
    boons
}

pub fn site_summary(site: &SiteKind) -> String {
    site_benefits(site).join(", ")
}
