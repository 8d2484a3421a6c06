//! `waybreaker judge`.

mod support;

use support::{folder_with, run, run_in};

#[test]
fn the_answer_is_all_that_is_printed() {
    let ran = run("judge boj-14442", "2 5 1\n01010\n00010\n");
    assert_eq!((ran.status, ran.stdout.as_str(), ran.stderr.as_str()), (0, "6\n", ""));
    let ran = run("judge boj-8960 -", "2\n1 3\n2 1 3\n1 2\n2 3\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (0, "-1\n0\n"));
}

#[test]
fn a_file_is_read_and_its_route_shown() {
    let folder = folder_with(&[("case.in", "[[0,1,0]]\n1\n")]);
    let ran = run_in(folder.path(), "judge lc-1293 case.in --show");
    assert!(ran.stdout.starts_with("2\n\n") && ran.stdout.ends_with("from 0,0: rr\n"), "{ran:?}");
    run_in(folder.path(), "judge lc-1293 missing.in").assert_refused(&["missing.in"]);
    run_in(folder.path(), "judge lc-1293 .").assert_refused(&["error"]);
}

#[test]
fn a_bad_case_holds_back_the_answers_before_it() {
    run("judge boj-8960", "2\n1 2\n2 3\n1 2\n2 x\n").assert_refused(&["line 5, column 3", "'x'"]);
}

#[test]
fn a_limit_is_not_taken_for_no_route() {
    let ran = run("judge boj-8960 --state-limit 0", "1\n2 5\n2 4 0 0 0\n1 1 1 3 4\n");
    assert_eq!((ran.status, ran.stdout.as_str()), (3, ""), "{ran:?}");
}

#[test]
fn the_problems_are_listed() {
    let listed = run("judge --list", "").stdout;
    assert!(waybreaker_io::judge::Problem::ALL.iter().all(|p| listed.contains(p.name())));
    run("judge boj-1", "").assert_refused(&["boj-14442", "cses-1193"]);
}
