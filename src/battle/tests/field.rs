//! The grid's quick answers, against a plain list of who stands where.

use crate::battle::*;
use crate::dice::Dice;

/// In the order in which they came.
type Placed = Vec<(UnitId, Square, Footing)>;

fn any_footing(dice: &mut Dice) -> Footing {
    Footing {
        side: Side::ALL[dice.below(3)],
        room: dice.die(6) as u8,
        steady: dice.chance(50),
    }
}

/// Crowds a patch of a field and empties it again, with a check after each change.
fn as_units_come_and_go(field: Field, reach: i32, check: impl Fn(&Grid, &Placed, Square, Footing)) {
    let (mut grid, mut placed, mut dice) = (Grid::new(field), Placed::new(), Dice::new(1));
    let gate = Square::new(field.wall.unwrap_or(0), *field.gate().start());
    let in_patch = |dice: &mut Dice| {
        field.clamp(gate.offset((dice.range(-reach..=reach), dice.range(-reach..=reach))))
    };
    for step in 0..1200 {
        if dice.chance(if step < 600 { 85 } else { 15 }) {
            let (square, footing) = (in_patch(&mut dice), any_footing(&mut dice));
            if grid.fits(square, footing) {
                grid.add(UnitId(step), square, footing);
                placed.push((UnitId(step), square, footing));
            }
        } else if !placed.is_empty() {
            let (unit, square, footing) = placed.remove(dice.below(placed.len()));
            grid.remove(unit, square, footing);
        }
        for from in [in_patch(&mut dice), field.random_square(&mut dice)] {
            check(&grid, &placed, from, any_footing(&mut dice));
        }
    }
}

#[test]
fn the_closest_enemy_is_the_one_that_a_full_search_finds() {
    let great = Field::for_bulk(99_000);
    for (field, reach) in [(Field::STANDARD, 60), (great, 5), (great, 150)] {
        as_units_come_and_go(field, reach, |grid, placed, from, Footing { side, .. }| {
            let enemies = placed.iter().filter(|(.., other)| other.side != side);
            let closest = enemies.min_by_key(|(_, to, other)| {
                let (distance, across) = (from.distance_squared(*to), to.x.abs_diff(from.x));
                (!other.steady, distance, other.side as u8, across, *to)
            });
            assert_eq!(grid.nearest_enemy(from, side), closest.map(|enemy| enemy.1));
            assert_eq!(grid.has_enemy(side), closest.is_some());
        });
    }
}

#[test]
fn an_enemy_is_found_from_the_far_corner_of_the_greatest_field() {
    let (field, corner) = (Field::for_bulk(99_000), Square::new(0, 0));
    let (mut set, far) = (Squares::for_searching(field), Square::new(197, 197));
    set.insert(far);
    set.insert(far.offset((-1, 0)));
    assert_eq!(set.nearest(corner), Some(far.offset((-1, 0))));
}

#[test]
fn a_square_knows_its_units_its_room_and_its_enemies() {
    for field in [Field::SMALL, Field::SMALL.walled()] {
        as_units_come_and_go(field, 3, |grid, placed, from, footing| {
            let on = |square: Square| placed.iter().filter(move |unit| unit.1 == square);
            let is_hostile = |&to: &Square| on(to).any(|unit| unit.2.side != footing.side);
            let fits = |&to: &Square| {
                let used: u8 = on(to).map(|unit| unit.2.room).sum();
                field.contains(to) && !is_hostile(&to) && used + footing.room <= 6
            };
            assert!(on(from).map(|unit| &unit.0).eq(grid.units(from)));
            assert_eq!(grid.holder(from), on(from).next().map(|unit| unit.2.side));
            let is_free = from.neighbours().any(|to| fits(&to));
            assert_eq!(grid.is_hemmed_in(from, footing), !is_free);

            let beside = || from.neighbours().filter(|&to| field.touches(from, to));
            let enemies: Vec<_> = beside().filter(is_hostile).collect();
            assert_eq!(grid.is_engaged(from, footing.side), !enemies.is_empty());
            assert!(grid.enemies_beside(from, footing.side).eq(enemies));

            let goal = Square::new(30, 3);
            let open = beside().filter(|to| fits(to) && !field.is_wall(*to));
            let step = (open.min_by_key(|to| to.distance_squared(goal)))
                .filter(|to| to.distance_squared(goal) < from.distance_squared(goal));
            assert_eq!(grid.best_step(from, goal, footing), step);
        });
    }
}
