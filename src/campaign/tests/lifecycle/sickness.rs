//! Disease, afflictions and healing.

use super::*;
use crate::battle::Affliction;
use crate::campaign::tests::believers::*;

fn month(campaign: &Campaign) -> Futures {
    Futures::of(campaign, Phase::Ageing)
}

fn patient(kind: &str) -> (Campaign, CommanderId) {
    let mut campaign = plains(4, 1);
    let id = campaign.army(RED, 0, kind, &[]);
    campaign[id].body.afflict(Affliction::Diseased);
    (campaign, id)
}

fn new_affliction(campaign: &Campaign, id: CommanderId) -> Option<Affliction> {
    campaign[id].body.afflictions.get(1).copied()
}

#[test]
fn disease_takes_a_tenth_of_the_hit_points_and_may_afflict() {
    // A captain has 12: (12 + 0..9) / 10 is 2 in two cases of ten. One major affliction in six is disease.
    let (mut campaign, id) = patient("Captain");
    campaign[id].body.wounds = 3;
    let is_in = |grade: &[Affliction], after: &Campaign| {
        new_affliction(after, id).is_some_and(|one| grade.contains(&one))
    };
    month(&campaign)
        .chance(80.0, |after| after[id].body.wounds == 4)
        .chance(20.0, |after| after[id].body.wounds == 5)
        .chance(15.0 * 0.85, |after| is_in(&Affliction::MINOR, after))
        .chance(15.0 * 0.15 * 5.0 / 6.0, |after| {
            is_in(&Affliction::MAJOR, after)
        });
    campaign[id].items.push("Pox Locket".into());
    month(&campaign)
        .chance(65.0 * 0.35, |after| is_in(&Affliction::MINOR, after))
        .chance(65.0 * 0.65 * 5.0 / 6.0, |after| {
            is_in(&Affliction::MAJOR, after)
        });
}

#[test]
fn regeneration_stops_the_harm_of_disease_but_not_its_afflictions() {
    let (campaign, id) = patient("Crag Troll");
    month(&campaign)
        .chance(100.0, |after| after[id].body.wounds == 0)
        .chance(10.0 - 1.0 / 6.0, |after| {
            new_affliction(after, id).is_some()
        });
}

#[test]
fn one_who_wastes_away_leaves_its_items_to_the_vault_and_its_troops_to_the_garrison() {
    let mut campaign = plains(2, 1);
    let id = campaign.army(RED, 0, "Captain", &[("Levy", 3)]);
    campaign[id].items.push("Gill Charm".into());
    campaign[id].body.afflict(Affliction::Diseased);
    campaign[id].body.wounds = 11;
    turn::run_phase(&mut campaign, Phase::Ageing);
    assert!(campaign.commander(id).is_none() && was_told(&campaign, RED, "died of disease"));
    assert_eq!(campaign[RED].vault, ["Gill Charm"]);
    assert_eq!(campaign[HOME].garrisons[&RED].len(), 3);
}

#[test]
fn the_wrong_element_and_homesickness_take_their_share_each_month() {
    let mut campaign = plains(4, 1);
    // A fifth of 75 and, rounded up, of 18.
    let kraken = campaign.army(RED, 0, "Kraken", &[]);
    let [at_home, away] = [0, 1].map(|at| campaign.army(RED, at, "Heart of the Grove", &[]));
    (0..2).for_each(|_| turn::run_phase(&mut campaign, Phase::Ageing));
    assert_eq!(
        [kraken, at_home, away].map(|id| campaign[id].body.wounds),
        [30, 0, 8]
    );
}

#[test]
fn recuperation_cures_an_affliction_in_fifteen_months_of_a_hundred() {
    let mut campaign = plains(2, 1);
    let hart = campaign.army(RED, 0, "White Hart", &[]);
    campaign[hart].body.afflict(Affliction::Limp);
    month(&campaign).chance(15.0, |after| after[hart].body.afflictions.is_empty());
}

#[test]
fn a_miasma_sickens_one_in_75_for_each_candle_and_spares_many() {
    let mut campaign = plains(4, 1);
    campaign[BLUE].nation = "Ossuary".into();
    campaign[ProvinceId(1)].ground.insert(Ground::Sea);
    (0..2).for_each(|at| light(&mut campaign, at, BLUE, 9));
    let captain = campaign.army(RED, 0, "Captain", &[]);
    let mut spared: Vec<_> = [
        "Bishop",
        "Salamander",
        "Stone Guardian",
        "Ghoul",
        "Necromancer",
        "Captain",
    ]
    .map(|kind| campaign.army(RED, 0, kind, &[]))
    .into();
    campaign[spared[5]].rank = Rank::Prophet;
    spared.push(campaign.army(RED, 1, "Tide Lord", &[]));
    month(&campaign)
        .chance(12.0, |after| after[captain].body.is_diseased())
        .chance(0.0, |after| {
            spared.iter().any(|&id| after[id].body.is_diseased())
        });
}

#[test]
fn a_reaper_sickens_only_a_hostile_owners_units_but_kills_anyones_people() {
    let mut campaign = plains(4, 1);
    let [ours, theirs] = [RED, BLUE].map(|realm| campaign.army(realm, 0, "Captain", &[]));
    campaign.army(RED, 0, "Leper Queen", &[]);
    campaign.army(BLUE, 0, "Leper Queen", &[]);
    campaign[HOME].population = 10_500;
    // 12 in all kills 6%, which is 630 people: 63 less half of that in corpses. An open d12 has a mean of 7.
    month(&campaign)
        .chance(6.0, |after| after[ours].body.is_diseased())
        .chance(0.0, |after| after[theirs].body.is_diseased())
        .chance(100.0, |after| {
            (after[HOME].population, after[HOME].corpses.unarmed) == (9870, 32)
        })
        .mean(7.0, |after| after[HOME].unrest);
}

#[test]
fn a_plague_doctor_works_only_when_ordered_and_spares_no_friend() {
    let mut campaign = plains(4, 1);
    let [captain, doctor] =
        ["Captain", "Beaked Physician"].map(|kind| campaign.army(RED, 0, kind, &[]));
    turn::run_phase(&mut campaign, Phase::Ageing);
    assert_eq!(campaign[HOME].population, 10_000);
    devote(&mut campaign, doctor, ReligiousOrder::SpreadPlague);
    month(&campaign)
        .chance(10.0, |after| after[captain].body.is_diseased())
        .chance(100.0, |after| after[HOME].population == 9500);
}
