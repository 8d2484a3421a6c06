//! The labels and general engines on searches long enough to call for their tables.

use waybreaker::{Cell, Engine, Route};
use waybreaker_testkit::{Mix, seeds};

#[test]
fn guided_labels_equal_the_general_engine() {
    let (budgets, mut guided) = (vec![Some(1.into()), Some(2.into())], 0);
    let mix = Mix { rows: 16..=22, cols: 16..=22, rocks: 0..=0, budgets, ..Mix::everything(0) };
    for mut rng in seeds(300) {
        let mut case = mix.case(&mut rng);
        case.query.starts = vec![(0, 0).into()];
        case.query.goal = (15, 15).into();
        case.map.set((0, 0), Cell::Floor).unwrap();
        let outcome = case.solve_with(Engine::Labels).unwrap();
        if outcome.states > 256 {
            let expected = case.solve_with(Engine::General).unwrap();
            case.check(&outcome, expected.route().map(Route::counts));
            guided += 1;
        }
    }
    assert!(guided > 30, "only {guided} searches were long enough");
}

#[test]
fn breaks_and_rocks_together_equal_the_brute_force() {
    let budgets = vec![Some(1.into()), Some(2.into()), Some(3.into())];
    let mix = Mix {
        rows: 3..=4,
        cols: 4..=6,
        rocks: 3..=7,
        bedrock: 0.3,
        targets: 0.0,
        budgets,
        ..Mix::everything(0)
    };
    let checked =
        seeds(1500).filter(|rng| !mix.case(&mut rng.clone()).check_every_engine().is_empty());
    assert!(checked.count() > 1400);
}
