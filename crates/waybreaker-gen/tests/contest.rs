//! Contest tests keep to their problems' statements, and shrink to small ones that still do.

use waybreaker::Cell;
use waybreaker_gen::contest::{self, Kind, Test};
use waybreaker_io::judge::{Problem, Quest};

/// Reads the input back, as a judge's validator would.
fn assert_valid(test: &Test) {
    let (problem, bounds) = (test.problem, test.problem.bounds());
    let levels = problem.read(test.input().as_bytes()).unwrap();
    assert_eq!(levels.len(), test.cases.len());
    for (level, case) in levels.iter().zip(&test.cases) {
        let map = &level.board.map;
        assert_eq!(map, case.map());
        assert_eq!(level.board.goal().unwrap(), case.query(problem).goal);
        let sides = bounds.min_side..=bounds.max_side;
        assert!(sides.contains(&map.rows()) && sides.contains(&map.cols()));
        assert!((bounds.min_cells..=bounds.max_cells).contains(&(map.area() as u32)));
        assert!(map.rows() == map.cols() || !bounds.square);
        assert_eq!(map.count(Cell::Rock), bounds.rocks);
        if problem.quest() == Quest::BreakSome {
            assert!((1..=bounds.max_budget).contains(&level.rules.budget().most()));
        }
        if problem.quest() != Quest::WalkDiagonally {
            assert!(level.board.goals.iter().all(|&goal| map.cell(goal) == Cell::Floor));
        }
    }
    assert!(!bounds.always_solvable || test.output() != "-1\n");
}

#[test]
fn every_test_is_valid_and_some_are_as_large_as_can_be() {
    for &problem in Problem::ALL {
        let tests: Vec<Test> = contest::trials(problem, 7, 20).collect();
        tests.iter().for_each(assert_valid);
        let most = problem.bounds().max_cells as usize;
        let largest = tests.iter().filter(|test| test.cells() * 100 >= most * 99);
        assert!(largest.filter(|test| test.kind == Kind::FullSize).count() >= 4, "{problem}");
    }
}

#[test]
fn random_tests_have_varied_answers() {
    for &problem in Problem::ALL {
        let random = contest::trials(problem, 3, 40).skip_while(|test| test.kind != Kind::Random);
        let outputs: String = random.take(40).map(|test| test.output()).collect();
        let answers: std::collections::BTreeSet<&str> = outputs.lines().collect();
        assert!(answers.len() >= 5, "{problem}: {answers:?}");
    }
}

#[test]
fn shrinking_asks_only_about_valid_tests_and_ends_small() {
    for &problem in Problem::ALL {
        let fails = |test: &Test| {
            test.output().lines().any(|answer| answer.parse().is_ok_and(|count: i32| count >= 2))
        };
        let is_large = |test: &Test| test.cells() > 60 && fails(test);
        let large = contest::trials(problem, 5, 30).find(is_large).unwrap();
        let small = contest::shrink(large, |test| {
            assert_valid(test);
            Some(fails(test))
        });
        assert!(fails(&small) && small.cells() <= 16, "{problem}: {}", small.input());
    }
}

#[test]
fn any_shortest_route_is_accepted_and_no_other() {
    let test = contest::suite(Problem::Cses1193, 1, 0).find(|test| test.name == "room").unwrap();
    assert_eq!(test.input(), "4 4\n....\n.A..\n....\n..B.\n");
    for right in ["YES\n3\nDDR\n", "YES 3 RDD", "YES\r\n3\r\nDRD \r\n\r\n"] {
        assert_eq!(test.check(right), Ok(()));
    }
    for wrong in
        ["NO", "YES 3", "YES 3 DDD", "YES 3 ddr", "YES 3 DDRUD", "YES 5 DDRUD", "YES 3 DDR 1"]
    {
        assert!(test.check(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_seed_gives_the_same_test_everywhere() {
    let random = contest::suite(Problem::Boj2206, 9, 100).find(|test| test.kind == Kind::Random);
    assert_eq!(random.unwrap().input(), "3 4\n0010\n0010\n1010\n");
}
