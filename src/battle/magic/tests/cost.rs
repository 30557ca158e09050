//! The formulas of fatigue, gems and time.

use super::*;

fn spell(level: u8, fatigue: u16, gems: u8) -> Spell {
    Spell {
        school: Some((School::Divine, 0)),
        path: (Path::Fire, level),
        fatigue,
        gems,
        ..Spell::default()
    }
}

fn mage(level: u8, gems: u8) -> Caster {
    let fire = |count| Paths::from_iter([(Path::Fire, count)]);
    Caster {
        paths: fire(level),
        gems: fire(gems),
        encumbrance: 3,
        ..Caster::default()
    }
}

fn cost(caster: Caster, spell: &Spell) -> Result<CastCost, Refusal> {
    caster.cost(
        spell,
        &CastContext::on_land(&Research::default(), None),
        true,
    )
}

fn gems(caster: Caster, spell: &Spell) -> (u8, SpareGems) {
    let gems = cost(caster, spell).unwrap().gems;
    (gems.total(), gems.spare)
}

#[test]
fn a_fire_3_mage_pays_13_for_a_fire_2_spell_of_fatigue_20() {
    assert_eq!(cost(mage(3, 0), &spell(2, 20, 0)).unwrap().fatigue, 13);
}

#[test]
fn each_required_gem_adds_100_fatigue() {
    assert_eq!(cost(mage(3, 2), &spell(3, 0, 2)).unwrap().fatigue, 203);
}

#[test]
fn rain_the_magic_scale_and_song_change_the_listed_fatigue() {
    let research = Research::default();
    let dry = CastContext::on_land(&research, None);
    let listed = |caster: Caster, context| {
        caster
            .cost(&spell(2, 40, 0), &context, true)
            .unwrap()
            .listed
    };
    assert_eq!(listed(mage(2, 0), CastContext { rain: true, ..dry }), 80);
    assert_eq!(
        listed(
            mage(2, 0),
            CastContext {
                magic_scale: 3,
                ..dry
            }
        ),
        28
    );
    assert_eq!(
        listed(
            mage(2, 0),
            CastContext {
                magic_scale: -2,
                ..dry
            }
        ),
        48
    );
    assert_eq!(
        listed(
            Caster {
                spellsinger: true,
                ..mage(2, 0)
            },
            dry
        ),
        20
    );
}

#[test]
fn one_gem_lifts_a_caster_one_level_but_never_two_and_never_from_nothing() {
    let lifted = cost(mage(1, 1), &spell(2, 20, 0)).unwrap();
    assert_eq!(
        (lifted.level, lifted.gems.to_reach_level, lifted.fatigue),
        (2, 1, 23)
    );
    assert_eq!(
        cost(mage(1, 9), &spell(3, 20, 0)),
        Err(Refusal::Skill {
            path: Path::Fire,
            needs: 3,
            has: 1
        })
    );
    assert_eq!(
        cost(mage(0, 9), &spell(1, 20, 0)),
        Err(Refusal::Skill {
            path: Path::Fire,
            needs: 1,
            has: 0
        })
    );
}

#[test]
fn no_caster_spends_more_gems_than_its_level() {
    assert_eq!(
        cost(mage(2, 9), &spell(2, 0, 3)),
        Err(Refusal::GemLimit {
            path: Path::Fire,
            needs: 3,
            level: 2
        })
    );
}

#[test]
fn a_caster_with_gems_to_spare_spends_them_on_a_tiring_spell() {
    // 80 at divisor 1 and 40 at divisor 2 both call for a gem.
    let spent = cost(mage(3, 9), &spell(3, 80, 0)).unwrap();
    assert_eq!(
        (
            spent.gems.total(),
            spent.divisor,
            spent.fatigue,
            spent.level
        ),
        (2, 3, 29, 4)
    );
    assert_eq!(gems(mage(3, 9), &spell(3, 25, 0)), (1, SpareGems::Spent));
    assert_eq!(
        gems(mage(3, 9), &spell(3, 24, 0)),
        (0, SpareGems::NotWorthIt)
    );
    assert_eq!(
        gems(mage(3, 2), &spell(3, 80, 0)),
        (0, SpareGems::NotWorthIt)
    );
}

#[test]
fn a_caster_spends_its_last_gems_rather_than_pass_85_fatigue() {
    let tired = |fatigue| Caster {
        fatigue,
        ..mage(3, 2)
    };
    assert_eq!(gems(tired(62), &spell(3, 20, 0)).0, 0);
    assert_eq!(gems(tired(63), &spell(3, 20, 0)).0, 1);
    assert_eq!(gems(tired(90), &spell(3, 16, 0)).0, 0);
}

#[test]
fn a_conserving_caster_spends_only_to_stay_at_100() {
    let thrifty = |fatigue| Caster {
        fatigue,
        conserves_gems: true,
        ..mage(3, 9)
    };
    assert_eq!(gems(thrifty(57), &spell(3, 40, 0)).0, 0);
    assert_eq!(gems(thrifty(58), &spell(3, 40, 0)).0, 1);
    assert_eq!(gems(thrifty(99), &spell(3, 26, 0)).0, 0);
}

#[test]
fn a_conserving_caster_keeps_its_gems_for_its_script() {
    let (research, thrifty) = (
        Research::default(),
        Caster {
            conserves_gems: true,
            fatigue: 90,
            ..mage(3, 9)
        },
    );
    let free = |spell| thrifty.cost(&spell, &CastContext::on_land(&research, None), false);
    assert!(free(spell(3, 0, 1)).is_err());
    assert_eq!(
        free(spell(3, 80, 0)).unwrap().gems.spare,
        SpareGems::Conserved
    );
}

#[test]
fn a_caster_that_wants_more_gems_than_its_level_spends_the_bare_minimum() {
    assert_eq!(gems(mage(2, 9), &spell(2, 0, 1)), (1, SpareGems::OverLimit));
}

#[test]
fn casting_time_follows_the_gems_and_the_kind_of_spell() {
    let times = |part: SpellPart| {
        [0, 1, 2, 3, 4].map(|gems| {
            casting_time(&Spell {
                parts: vec![part.clone()],
                ..spell(1, 0, gems)
            })
        })
    };
    assert_eq!(times(SpellPart::default()), [100, 125, 150, 200, 225]);
    assert_eq!(
        times(SpellPart {
            area: Area::Field(100),
            ..SpellPart::default()
        }),
        [100, 150, 175, 200, 225]
    );
    assert_eq!(
        times(SpellPart {
            work: SpellEffect::Enchant(Enchantment::Swarm),
            ..SpellPart::default()
        }),
        [100, 200, 225, 250, 275]
    );
    assert_eq!(
        Caster {
            spellsinger: true,
            fast_casting: 20,
            ..mage(1, 0)
        }
        .casting_time(&spell(1, 0, 0)),
        120
    );
}

#[test]
fn preparation_is_half_the_time_give_or_take_500_ticks() {
    assert_eq!(
        [1, 1000].map(|roll| preparation_ticks(100, roll)),
        [3250, 4249]
    );
    assert_eq!(preparation_ticks(1, 1), 1);
}

#[test]
fn interruption_is_halved_twice_rounding_down() {
    let chance = |combat_caster, mindless| interruption_chance(3, 0, 10, combat_caster, mindless);
    assert_eq!(
        [
            chance(false, false),
            chance(true, false),
            chance(false, true),
            chance(true, true)
        ],
        [55, 27, 27, 13]
    );
    assert_eq!(interruption_chance(0, 50, 10, false, false), 75);
}

#[test]
fn innate_casters_keep_their_beats() {
    let beats = |spells| {
        let ticks = std::iter::successors(Some(next_innate_tick(spells, 1, 0)), move |&tick| {
            Some(next_innate_tick(spells, 1, tick + 1))
        });
        ticks.take_while(|&tick| tick <= 7520).collect::<Vec<_>>()
    };
    assert_eq!(beats(1), [0, 7520]);
    assert_eq!(beats(2), [0, 3760, 7520]);
    assert_eq!(beats(3), [0, 3760, 5640, 7520]);
    assert_eq!(beats(4), [0, 1880, 3760, 5640, 7520]);
    assert_eq!(next_innate_tick(1, 3014, 0), 50);
}

#[test]
fn a_communion_gives_a_level_for_each_doubling_of_its_slaves() {
    assert_eq!(
        [0, 1, 2, 3, 4, 7, 8, 16].map(communion_bonus),
        [0, 0, 1, 1, 2, 2, 3, 4]
    );
}

#[test]
fn a_slave_pays_by_how_its_level_compares_with_the_masters() {
    assert_eq!(
        [3, 4, 5, 6, 7, 8, 9].map(|level| slave_share(25, level, 8)),
        [100, 75, 75, 50, 50, 25, 12]
    );
    assert_eq!(
        [
            slave_fatigue(25, 4),
            slave_fatigue(25, 5),
            slave_fatigue(0, 0)
        ],
        [2, 3, 1]
    );
}

#[test]
fn communion_levels_cut_fatigue_but_add_no_penetration() {
    let master = Caster {
        slaves: 4,
        ..mage(4, 0)
    };
    let shared = cost(master, &spell(2, 100, 0)).unwrap();
    assert_eq!(
        (
            shared.level,
            shared.penetration,
            shared.share,
            shared.fatigue
        ),
        (6, 1, 40, 7)
    );
    assert_eq!(
        cost(
            Caster {
                innate: true,
                ..master
            },
            &spell(2, 100, 0)
        )
        .unwrap()
        .share,
        80
    );
}

#[test]
fn numbers_grow_with_the_levels_above_the_requirement() {
    assert_eq!(
        [2, 4].map(|level| Growth::per_level(16, 2).at(level, 2)),
        [16, 20]
    );
    assert_eq!(
        [1, 2, 3, 4].map(|level| Growth {
            base: 3,
            gain: 1,
            every: 2
        }
        .at(level, 1)),
        [3, 4, 4, 5]
    );
}
