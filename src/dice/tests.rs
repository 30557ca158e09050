//! The dice against their exact probabilities.

use super::{Dice, Roll};

const ROLLS: usize = 200_000;

/// Fails if `hits` is more than four standard deviations from `percent` of the rolls.
#[track_caller]
fn assert_share(hits: usize, percent: f64) {
    let chance = percent / 100.0;
    let deviation = (ROLLS as f64 * chance * (1.0 - chance)).sqrt();
    let expected = ROLLS as f64 * chance;
    assert!(
        (hits as f64 - expected).abs() <= 4.0 * deviation,
        "{hits} hits, expected {expected:.0}"
    );
}

fn sample(mut roll: impl FnMut(&mut Dice) -> i32) -> Vec<i32> {
    let mut dice = Dice::new(7);
    (0..ROLLS).map(|_| roll(&mut dice)).collect()
}

fn count(rolls: &[i32], wanted: impl Fn(i32) -> bool) -> usize {
    rolls.iter().filter(|&&roll| wanted(roll)).count()
}

#[test]
fn two_open_dice_follow_the_exact_table() {
    let table = [
        2.7778, 5.5556, 8.3333, 11.1111, 13.8889, 12.0370, 10.1852, 8.3333, 6.4815, 4.6296, 3.9352,
    ];
    let rolls = sample(|dice| dice.drn().total());
    for (total, percent) in (2..).zip(table) {
        assert_share(count(&rolls, |roll| roll == total), percent);
    }
    let mean = f64::from(rolls.iter().sum::<i32>()) / ROLLS as f64;
    assert!((mean - 8.0).abs() < 0.04, "mean {mean}");
    assert_eq!(rolls.iter().min(), Some(&2));
}

#[test]
fn opposed_rolls_follow_the_exact_table() {
    // The chance that the side ahead by -15, -14, ... +15 rolls higher.
    let table = [
        0.7552, 1.0305, 1.3990, 1.8930, 2.5564, 3.4446, 4.6242, 6.1737, 8.1930, 10.8034, 14.1480,
        18.3916, 23.7204, 30.1668, 37.6093, 45.7726, 54.2274, 62.3907, 69.8332, 76.2796, 81.6084,
        85.8520, 89.1966, 91.8070, 93.8263, 95.3758, 96.5554, 97.4436, 98.1070, 98.6010, 98.9695,
    ];
    let margins = sample(|dice| dice.drn().total() - dice.drn().total());
    for (lead, percent) in (-15..).zip(table) {
        assert_share(count(&margins, |margin| lead + margin > 0), percent);
    }
}

#[test]
fn three_open_dice_follow_the_exact_table() {
    let rolls = sample(|dice| dice.open_dice(3, 6));
    for (limit, percent) in [
        (8, 16.20),
        (10, 34.26),
        (12, 53.24),
        (14, 68.36),
        (16, 79.48),
    ] {
        assert_share(count(&rolls, |roll| roll < limit), percent);
    }
}

#[test]
fn a_chance_holds_as_often_as_it_says() {
    assert_share(
        count(&sample(|dice| dice.chance(30).into()), |hit| hit == 1),
        30.0,
    );
    assert!(
        sample(|dice| dice.chance(0).into())
            .iter()
            .all(|&hit| hit == 0)
    );
    assert!(
        sample(|dice| dice.chance(100).into())
            .iter()
            .all(|&hit| hit == 1)
    );
}

#[test]
fn dice_with_one_face_or_none_do_not_explode() {
    let mut dice = Dice::new(1);
    assert_eq!((dice.open_die(1), dice.open_die(0), dice.die(0)), (1, 0, 0));
}

#[test]
fn a_roll_spells_out_its_faces() {
    let roll = Roll::new(2, 5 + 5 + 4);
    assert_eq!(
        (roll.total(), roll.to_string().as_str()),
        (16, "2 and 6, 6, 4")
    );
    assert_eq!(Roll::new(5, 6).to_string(), "5 and 6, 1");
}
