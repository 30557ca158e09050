//! Ordering a ritual, and why it may be refused.

use super::*;
use crate::battle::magic::School;
use crate::campaign::command::{self, Command};
use crate::campaign::refusal::Shortfall;
use crate::campaign::rules::economy;
use crate::campaign::rules::lifecycle::{self, Death};
use crate::campaign::rules::magic;
use crate::campaign::rules::magic::Mage;
use crate::campaign::rules::orders::OrderRules;
use crate::campaign::{text, turn};

fn refusal(campaign: &mut Campaign, mage: CommanderId, casting: Casting) -> String {
    let command = Command::Order(mage, Order::Ritual(casting));
    command::apply(campaign, RED, &command)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_mage_is_told_all_that_it_lacks() {
    let mut campaign = plains(6, 1);
    let mage = campaign.army(RED, 2, "Captain", &[]);
    campaign[mage].paths[Path::Water] = 3;
    let mage = Mage::of(&campaign, campaign.actor(mage).unwrap());
    let lacks = [
        Shortfall::Path(Path::Death, 1),
        Shortfall::Research(School::Enchantment, 5),
        Shortfall::Laboratory,
        Shortfall::Need("cold mountains".into()),
        Shortfall::Gems(Path::Water, 5),
    ];
    assert_eq!(
        mage.lacks(&RULES.data.rituals["Sleepers in the Ice"], 70),
        lacks
    );
}

#[test]
fn an_order_needs_a_fit_target_and_gems_that_are_not_promised() {
    const SPARKS: &str = "Distant Sparks";
    let mut campaign = lands();
    let [first, second] = [(); 2].map(|()| campaign.adept(RED, ProvinceId(0), SPARKS));
    campaign.lay(HOME, &[Ground::Sea]);
    campaign[RED].gems.insert(Path::Fire, 15);
    let refused = [
        (Casting::of("Nothing"), "There is no such ritual."),
        (Casting::of(SPARKS), "It needs a target."),
        (aimed(SPARKS, ProvinceId(4)), "That is out of range."),
        (aimed(SPARKS, ProvinceId(999)), "That is out of range."),
        (aimed(SPARKS, HOME), "The target must be on land."),
        (aimed("Gilding", HOME), "It takes no target."),
        (
            Casting {
                extra_gems: 1,
                ..aimed(SPARKS, ABROAD)
            },
            "It cannot take that many extra gems.",
        ),
    ];
    for (casting, why) in refused {
        assert_eq!(refusal(&mut campaign, first, casting), why);
    }
    campaign.give(first, Order::Ritual(aimed(SPARKS, ABROAD)));
    campaign.give(first, Order::Ritual(aimed(SPARKS, ABROAD)));
    assert_eq!(
        refusal(&mut campaign, second, aimed(SPARKS, ABROAD)),
        "It needs 5 more Fire gems."
    );
}

#[test]
fn a_monthly_ritual_repeats_until_the_gems_run_out() {
    let (mut campaign, mage) = able("The Potter's Levy");
    campaign[RED].gems.insert(Path::Earth, 13);
    campaign.give(
        mage,
        Order::Ritual(Casting {
            repeats: true,
            ..Casting::of("The Potter's Levy")
        }),
    );
    (0..3).for_each(|_| turn::resolve(&mut campaign));
    assert_eq!(
        (campaign.number_of("Clay Soldier"), campaign.magic.cast),
        (12, 2)
    );
    assert!(campaign[mage].order == Order::Defend && campaign.has_heard(RED, "5 more Earth gems"));
}

#[test]
fn rituals_are_cast_in_random_order() {
    let (mut campaign, first) = ordered("Gilding", |_, _| {});
    let second = campaign.adept(RED, HOME, "Gilding");
    campaign.give(second, Order::Ritual(Casting::of("Gilding")));
    campaign[first].name = "First".into();
    let runs = many(&campaign, Phase::Rituals, 200);
    assert_often(&runs, 50.0, |run| {
        run[RED].reports[0].text.starts_with("First")
    });
}

#[test]
fn a_forecast_gives_what_to_expect() {
    let (campaign, mage) = able("The Potter's Levy");
    let forecast =
        Casting::of("The Potter's Levy").forecast(&campaign, campaign.actor(mage).unwrap());
    assert!(
        forecast
            .outlook
            .to_string()
            .ends_with("\nTroops: 6 Clay Soldier"),
        "{}",
        forecast.outlook.to_string()
    );
}

/// Every ritual, from a mage who can cast them all, on a map that has a place for each.
#[test]
fn every_ritual_can_be_cast_described_and_saved() {
    use Ground::*;
    let mut world = lands();
    world.lay(HOME, &[Forest, Mountain, Waste, Cave]);
    world.lay(ProvinceId(1), &[Sea]);
    world.lay(ABROAD, &[Forest]);
    world[HOME].scales.heat = -3;
    economy::raise_fort(&mut world, HOME, RED, 1);
    world.army(BLUE, ABROAD.0, "Pyromancer", &[("Levy", 3)]);
    let hero = world.army(RED, 0, "Captain", &[]);
    world[hero].kills = 50;
    lifecycle::kill(&mut world, hero, Death::Slain);
    let rival = world.adept(BLUE, ProvinceId(5), "The Wind Harvest");
    world.cast_now(rival, Casting::of("The Wind Harvest"));

    for (name, ritual) in &RULES.data.rituals {
        let mut campaign = world.clone();
        let id = campaign.adept(RED, HOME, name);
        let mage = Mage::of(&campaign, campaign.actor(id).unwrap());
        let casting = Casting {
            target: mage
                .targets(ritual)
                .last()
                .copied()
                .filter(|_| ritual.range > 0),
            against: ritual.dispels.then(|| "The Wind Harvest".into()),
            ..Casting::of(name)
        };
        magic::expected_yields(&casting, &mage, ritual, 2);
        let outline = text::ritual_outline(ritual);
        assert!(
            !outline.is_empty() && outline.iter().all(|(_, line)| line.len() > 3),
            "{name}"
        );
        assert_eq!(casting.check(&campaign, mage.actor), Ok(()), "{name}");
        campaign.cast_now(id, casting);
        turn::run_phase(&mut campaign, Phase::Globals);
        assert!(
            campaign.has_heard(RED, name) && !campaign.has_heard(RED, "the limit"),
            "{name}"
        );
    }
    let written = crate::files::Document::to_ron(&RULES.data).unwrap();
    let read: CampaignData =
        crate::files::Document::parse(&crate::files::Source::new("lore.ron", written)).unwrap();
    assert_eq!(read.rituals, RULES.data.rituals);
}

#[test]
fn every_nation_has_summons_early_and_a_great_spell_later() {
    for (name, nation) in &RULES.roster.nations {
        let can_cast = |purpose, research| {
            let mut rituals = RULES.data.rituals.values();
            rituals.any(|ritual| {
                let mut mages = nation
                    .commanders
                    .iter()
                    .map(|kind| RULES.roster.units[kind].paths);
                let is_able =
                    mages.any(|paths| ritual.paths().all(|(path, level)| paths[path] >= level));
                is_able && ritual.purpose() == purpose && ritual.school.1 <= research
            })
        };
        assert!(
            can_cast(Purpose::Summons, 1) && can_cast(Purpose::Attack, 4),
            "{name}"
        );
        assert!(can_cast(Purpose::Global, 5), "{name}");
    }
}
