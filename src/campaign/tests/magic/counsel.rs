//! The computer's magic.

use super::*;
use crate::battle::magic::School;
use crate::campaign::ai::{self, AiRuler};
use crate::campaign::rules::economy;

/// Has the computer play red's turn with only these gems. The game must accept all that it asks.
fn play(campaign: &mut Campaign, path: Path, gems: i32) {
    campaign[RED].gems = [(path, gems)].into();
    campaign[RED].is_ready = false;
    ai::play_realm_as(campaign, RED, AiRuler::Computer(Difficulty::Normal)).unwrap();
}

/// The rituals that it orders.
fn advice(campaign: &mut Campaign, path: Path, gems: i32) -> Vec<Casting> {
    play(campaign, path, gems);
    let castings = campaign
        .commanders()
        .filter_map(|(_, one)| match &one.order {
            Order::Ritual(casting) if one.realm == RED => Some(casting.clone()),
            _ => None,
        });
    castings.collect()
}

/// The lands in a world that has only these rituals, with a red mage who can cast the first.
fn knowing(rituals: &[&str]) -> (Campaign, CommanderId) {
    let (mut campaign, mage) = able(rituals[0]);
    let mut data = RULES.data.clone();
    data.rituals.retain(|name, _| rituals.contains(&&**name));
    campaign.rules = Arc::new(Rules::new(RULES.roster.clone(), data));
    // Or else the mage would be made the prophet.
    let prophet = campaign.army(RED, 0, "Bishop", &[]);
    campaign[prophet].rank = Rank::Prophet;
    campaign[RED].cult.prophet = Some(prophet);
    (campaign, mage)
}

fn endow(campaign: &mut Campaign, site: &str) {
    campaign[HOME].sites.push(Site {
        name: site.into(),
        found: true,
    });
}

#[test]
fn it_summons_with_as_many_mages_as_it_has_gems_for() {
    let (mut campaign, _) = knowing(&["The Potter's Levy"]);
    (0..3).for_each(|_| _ = campaign.adept(RED, HOME, "The Potter's Levy"));
    assert_eq!(
        advice(&mut campaign, Path::Earth, 13),
        vec![Casting::of("The Potter's Levy"); 2]
    );
}

#[test]
fn it_summons_no_more_of_what_stands_idle() {
    let (mut campaign, _) = knowing(&["The Potter's Levy"]);
    campaign.raise_troops(RED, &"Clay Soldier".into(), 200, HOME);
    assert_eq!(advice(&mut campaign, Path::Earth, 13), []);
}

#[test]
fn it_strikes_a_great_army_that_it_can_see() {
    let (mut campaign, _) = knowing(&["Rain of Cinders"]);
    campaign.army(BLUE, 5, "Emir", &[("Sand Archer", 900)]);
    assert_eq!(advice(&mut campaign.clone(), Path::Fire, 30), []);
    campaign.army(BLUE, ABROAD.0, "Emir", &[("Sand Archer", 200)]);
    assert_eq!(
        advice(&mut campaign, Path::Fire, 30),
        [aimed("Rain of Cinders", ABROAD)]
    );
}

#[test]
fn it_sends_a_host_only_where_it_would_win() {
    for (defenders, is_sent) in [(1, true), (800, false)] {
        let (mut campaign, _) = knowing(&["The Night Ride"]);
        campaign.army(BLUE, ABROAD.0, "Emir", &[("Dune Guard", 10 + defenders)]);
        let castings = advice(&mut campaign, Path::Death, 10);
        assert_eq!(castings == [aimed("The Night Ride", ABROAD)], is_sent);
    }
}

#[test]
fn it_casts_a_global_when_it_can_pay() {
    let (mut campaign, _) = knowing(&["The Wind Harvest"]);
    assert_eq!(
        advice(&mut campaign, Path::Air, 50),
        [Casting {
            extra_gems: 5,
            ..Casting::of("The Wind Harvest")
        }]
    );
}

#[test]
fn it_saves_for_a_global_that_its_income_will_reach() {
    let (mut campaign, _) = knowing(&["The Wind Harvest", "Knotting the Winds"]);
    assert_eq!(
        advice(&mut campaign.clone(), Path::Air, 30),
        [Casting::of("Knotting the Winds")]
    );
    endow(&mut campaign, "Thunder Roost");
    assert_eq!(advice(&mut campaign, Path::Air, 30), []);
}

#[test]
fn it_hastens_the_years_only_if_its_own_troops_do_not_age() {
    for (troop, is_cast) in [("Skeleton", true), ("Knight", false)] {
        let (mut campaign, _) = knowing(&["The Hastening Years"]);
        campaign.army(RED, 0, "Barrow King", &[(troop, 300)]);
        campaign.army(BLUE, ABROAD.0, "Emir", &[("Camel Lancer", 300)]);
        assert_eq!(!advice(&mut campaign, Path::Death, 70).is_empty(), is_cast);
    }
}

#[test]
fn it_forges_a_booster_for_a_global_and_empowers_for_the_rest() {
    let (mut campaign, mage) = knowing(&["The First Orchard"]);
    campaign[mage].paths[Path::Nature] = 3;
    play(&mut campaign, Path::Nature, 60);
    let forging = EconomyOrder::Forge("Mistletoe Torc".into());
    assert_eq!(campaign[mage].order, Order::Economy(forging));
    economy::forge(&mut campaign);
    play(&mut campaign, Path::Nature, 45);
    assert_eq!(
        advice(&mut campaign, Path::Nature, 45),
        [Casting::of("The First Orchard")]
    );

    // The helm leaves no room for the other booster, which is a crown.
    let (mut campaign, mage) = knowing(&["The First Orchard"]);
    campaign[mage].paths[Path::Nature] = 2;
    campaign[mage].items.push("Mistletoe Torc".into());
    campaign[mage].items.push("Dread Helm".into());
    play(&mut campaign, Path::Nature, 90);
    let empowering = EconomyOrder::Empower(Path::Nature);
    assert_eq!(campaign[mage].order, Order::Economy(empowering));
}

#[test]
fn it_dispels_a_hostile_global_and_not_its_own() {
    for (owner, at) in [(RED, HOME), (BLUE, ABROAD)] {
        let (mut campaign, _) = knowing(&["Unravelling", "The Hastening Years"]);
        let caster = campaign.adept(owner, at, "The Hastening Years");
        campaign.cast_now(caster, Casting::of("The Hastening Years"));
        let castings = advice(&mut campaign, Path::Astral, 60);
        assert_eq!(!castings.is_empty(), owner == BLUE);
    }
}

#[test]
fn it_raises_a_dome_over_its_mages_where_hostile_magic_has_struck() {
    for is_struck in [false, true] {
        let (mut campaign, _) = knowing(&["Vault of Stars", "Sowing Quarrels"]);
        (0..3).for_each(|_| _ = campaign.army(RED, HOME.0, "Iron Magister", &[]));
        if is_struck {
            let foe = campaign.adept(BLUE, ABROAD, "Sowing Quarrels");
            campaign.cast_now(foe, aimed("Sowing Quarrels", HOME));
        }
        let castings = advice(&mut campaign, Path::Astral, 20);
        assert_eq!(!castings.is_empty(), is_struck);
    }
}

#[test]
fn it_searches_from_afar_where_the_ground_promises_most() {
    let (mut campaign, _) = knowing(&["Following the Roots"]);
    campaign.lay(ProvinceId(1), &[Ground::Forest]);
    assert_eq!(
        advice(&mut campaign, Path::Nature, 2),
        [aimed("Following the Roots", ProvinceId(1))]
    );
}

#[test]
fn it_researches_towards_a_ritual_that_it_could_use() {
    let (mut campaign, _) = knowing(&["The Wind Harvest"]);
    (0..5).for_each(|_| _ = campaign.adept(RED, HOME, "The Wind Harvest"));
    campaign[RED].research = Research::everywhere(3);
    play(&mut campaign, Path::Air, 45);
    assert_eq!(campaign[RED].research_queue[0], School::Enchantment);
}

#[test]
fn it_sends_a_fighter_to_the_arena_and_never_its_god() {
    let (mut campaign, mage) = knowing(&["The Wind Harvest"]);
    campaign.remove_commander(mage);
    let [god, giant, _] =
        ["Sun Wyrm", "Crag Troll", "Scout"].map(|kind| campaign.army(RED, 0, kind, &[]));
    campaign[god].rank = Rank::God;
    campaign.military.tournament = Some(Tournament {
        prize: "Victor's Chain".into(),
        champions: Vec::new(),
    });
    play(&mut campaign, Path::Air, 0);
    let enters = |order: &Order| *order == Order::Military(MilitaryOrder::EnterArena);
    assert_eq!(campaign.ordered_to(enters), [giant]);
}
