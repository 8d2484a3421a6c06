//! Tests for contest problems, all within the judge's own bounds.
//!
//! ```
//! use waybreaker_gen::contest;
//! use waybreaker_io::judge::Problem;
//!
//! // A program that is wrong whenever there is no route.
//! let fails = |test: &contest::Test| test.output() == "-1\n";
//! let failing = contest::trials(Problem::Boj2206, 1, 100).filter(fails).last().unwrap();
//! let shrunk = contest::shrink(failing, |test| Some(fails(test)));
//! assert!(shrunk.cells() <= 9);
//! ```

mod case;
mod driver;
mod full_size;
mod random;
mod shrink;
mod test;
mod traps;

use waybreaker_io::judge::Problem;

pub use self::case::Case;
pub use self::driver::{Language, driver};
pub use self::shrink::shrink;
pub use self::test::{Kind, Test};
use crate::dice::Dice;

/// The cases in one random test, where the judge's input holds many.
const CASES_PER_TEST: usize = 8;

/// A set of tests for a judge to keep: edge cases and traps for known mistakes, then so many random
/// tests, then the worst cases for time.
pub fn suite(problem: Problem, seed: u64, random: u32) -> impl Iterator<Item = Test> {
    let mut dice = Dice::new(seed);
    let full_size = full_size::tests(problem, dice.seed());
    let max_side = problem.bounds().max_side.min(100);
    let side_of = move |index| 5 + (u64::from(max_side - 5) * index / u64::from(random)) as u32;
    let sides = (1..=u64::from(random)).map(side_of);
    traps::tests(problem, 2).chain(random_tests(problem, dice, sides)).chain(full_size)
}

/// The tests to try a program on, in the order that finds a small failure soonest: edge cases and
/// traps in every orientation, so many random tests of growing size, then the worst cases for time.
pub fn trials(problem: Problem, seed: u64, random: u32) -> impl Iterator<Item = Test> {
    let mut dice = Dice::new(seed);
    let full_size = full_size::tests(problem, dice.seed());
    let sides = (0..u64::from(random)).map(move |index| match index * 10 / u64::from(random) {
        0 => 4,
        1..=5 => 5,
        6 | 7 => 7,
        8 => 12,
        _ => 25,
    });
    traps::tests(problem, 8).chain(random_tests(problem, dice, sides)).chain(full_size)
}

fn random_tests(
    problem: Problem,
    mut dice: Dice,
    sides: impl Iterator<Item = u32>,
) -> impl Iterator<Item = Test> {
    let count = if problem.has_many_cases() { CASES_PER_TEST } else { 1 };
    sides.map(move |side| {
        let cases = (0..count).map(|_| random::case(problem, side, &mut dice)).collect();
        Test::new(problem, Kind::Random, "random", "a random map, made harder", cases)
    })
}
