//! Random battles, and the invariants that every battle keeps, for tests and for long runs.

use std::sync::Arc;

use strum::VariantArray;

use super::{
    Field, Fight, Level, Playback, ROUND, Roster, Scales, Scene, Setup, Side, Simulation, Terrain,
    generate,
};
use crate::dice::Dice;

/// Two small generated armies, in a random place and with some of their orders redrawn.
pub fn random_level(roster: &Roster, seed: u64) -> Level {
    fn any<T: VariantArray + Copy>(dice: &mut Dice) -> T {
        T::VARIANTS[dice.below(T::VARIANTS.len())]
    }
    let dice = &mut Dice::new(seed);
    let nations: Vec<_> = roster.nations.keys().collect();
    let mut level = Level {
        weather: Some(any(dice)).filter(|_| dice.chance(50)),
        terrain: Some(any::<Terrain>(dice))
            .filter(|terrain| !terrain.is_under_water())
            .unwrap_or_default(),
        light: any(dice),
        scales: Scales {
            heat: dice.range(-3..=3),
            magic: dice.range(-3..=3),
            ..Scales::default()
        },
        fort: dice.chance(20),
        assassination: dice.chance(5),
        ..Level::default()
    };
    for side in Side::ARMIES {
        let nation = dice.pick(&nations).map_or("", |name| name);
        let mut army = generate::army(roster, nation, dice.range(500..=2500).into(), dice.bits());
        for squad in army
            .commanders
            .iter_mut()
            .flat_map(|commander| &mut commander.squads)
        {
            if dice.chance(40) {
                (squad.order, squad.target) = (Some(any(dice)), any(dice));
            }
        }
        *level.army_mut(side) = army;
    }
    level
}

/// Fights a battle with a log and without, and says where the two, or the grid, are first at fault.
pub fn soak(setup: &Arc<Setup>, seed: u64) -> Result<Playback, String> {
    let (playback, mut simulation) = (
        Playback::record(setup.clone(), seed),
        Simulation::new(setup, seed, false),
    );
    let mut scene = playback.opening();
    let mut goes_on = true;
    while goes_on {
        goes_on = simulation.play_round();
        let round = simulation.clock().round;
        playback.seek(&mut scene, round * ROUND - 1);
        simulation
            .with(|fight| compare(fight, &scene))
            .map_err(|breach| format!("after round {round}, {breach}"))?;
    }
    let outcome = simulation.outcome(seed);
    if playback.outcome() != Some(&outcome) {
        return Err("keeping a log changed the outcome".into());
    }
    for side in Side::ARMIES {
        let losses = outcome.of(side);
        let reported: u32 = playback
            .report()
            .types
            .iter()
            .filter(|row| row.side == side)
            .map(|row| row.started)
            .sum();
        if [losses.dead + losses.fled + losses.standing, reported] != [losses.started; 2] {
            return Err(format!("the {}'s losses do not add up", side.key()));
        }
    }
    Ok(playback)
}

fn compare(fight: &Fight, scene: &Scene) -> Result<(), String> {
    if fight.unit_count() as usize != scene.units.len() {
        return Err("the log has another number of units".into());
    }
    for (unit, view) in fight.unit_ids().zip(&scene.units) {
        let (position, side) = (fight.position(unit), fight.side(unit));
        let shown = (
            view.presence,
            view.square,
            view.side,
            view.profile,
            view.conditions,
            i32::from(view.hp).max(0),
            view.fatigue.into(),
        );
        let real = (
            position.presence,
            position.square,
            side,
            fight.profile_id(unit),
            fight.conditions(unit),
            fight.hp(unit).max(0),
            fight.fatigue(unit),
        );
        if shown != real {
            return Err(format!(
                "the log shows {unit:?} as {shown:?}, but it is {real:?}"
            ));
        }
        let company = fight.grid.units(position.square);
        let room: i32 = company
            .iter()
            .map(|&other| i32::from(fight.position(other).footing.room))
            .sum();
        let misplaced = company.contains(&unit) != fight.stands(unit);
        if misplaced
            || room > Field::ROOM
            || (fight.stands(unit) && company.iter().any(|&other| fight.side(other) != side))
        {
            return Err(format!(
                "{unit:?} does not belong on {:?} with {company:?}",
                position.square
            ));
        }
    }
    Ok(())
}
