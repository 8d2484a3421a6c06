//! Random mixes of all the rules, on every engine that takes them.

use waybreaker::{Engine, Route, solve};
use waybreaker_testkit::{Case, Mix, seeds};

fn best(case: &Case) -> Option<Vec<waybreaker::Cost>> {
    let outcome = solve(&case.map, &case.query).unwrap();
    outcome.route().map(Route::counts).map(|counts| case.minimized(counts))
}

#[test]
fn every_engine_equals_the_brute_force() {
    let mut checked = 0;
    for mut rng in seeds(3000) {
        let engines = Mix::everything(5).case(&mut rng).check_every_engine();
        checked += usize::from(engines.contains(&Engine::General));
    }
    assert!(checked > 2900, "only {checked} cases were small enough to check");
}

#[test]
fn turning_or_mirroring_keeps_the_optimum() {
    for mut rng in seeds(1000) {
        let case = Mix::everything(5).case(&mut rng);
        let expected = best(&case);
        for other in [case.mirrored(), case.turned(), case.turned().turned()] {
            assert_eq!(best(&other), expected, "{case}");
        }
    }
}

#[test]
fn a_larger_budget_never_costs_more() {
    for mut rng in seeds(500) {
        let case = Mix::everything(5).case(&mut rng);
        let under =
            |budget: u32| best(&Case { query: case.query.clone().breaks(budget), ..case.clone() });
        for pair in [0, 1, 2, 3].map(under).windows(2) {
            assert!(pair[0].is_none() || (pair[1].is_some() && pair[1] <= pair[0]), "{case}");
        }
    }
}
