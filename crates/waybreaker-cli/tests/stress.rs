//! `waybreaker stress`, and the tests that `generate` makes, against programs of known worth.

mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use support::{Ran, command, finish, folder_with, run};
use waybreaker_gen::contest;
use waybreaker_io::judge::Problem;

const MISTAKES: [(Problem, &[&str]); 4] = [
    (
        Problem::Boj14442,
        &[
            "visited-by-cell",
            "steps-for-cells",
            "greedy-breaking",
            "hoards-breaks",
            "one-break",
            "never-back",
        ],
    ),
    (
        Problem::Lc1926,
        &[
            "entrance-is-exit",
            "back-through-entrance",
            "swapped-axes",
            "square-maze",
            "depth-first",
        ],
    ),
    (
        Problem::Boj8960,
        &["onto-treasure", "two-at-once", "forgets-rocks", "teleports", "stale-visited"],
    ),
    (Problem::Lc1263, &["forgets-side", "through-box"]),
];

static SOLUTIONS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join(format!("solutions{}", std::env::consts::EXE_SUFFIX));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/solutions.rs");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2021", "-Copt-level=1", source, "-o"]).arg(&program);
    assert!(rustc.status().unwrap().success());
    program
});

fn stress_command(folder: &Path, options: &str, solution: [&str; 2]) -> Command {
    let mut command = command(&format!("stress {options} --"));
    command.arg(&*SOLUTIONS).args(solution).current_dir(folder).env("RUST_BACKTRACE", "0");
    command
}

fn stress(folder: &Path, options: &str, solution: [&str; 2]) -> Ran {
    finish(&mut stress_command(folder, options, solution), b"")
}

fn answer_of(solution: [&str; 2], input: &str) -> String {
    let mut program = Command::new(&*SOLUTIONS);
    program.args(solution).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(&mut program, input.as_bytes()).stdout
}

#[test]
fn each_mistake_is_caught_and_shrunk() {
    for (problem, mistakes) in MISTAKES {
        let folder = folder_with(&[]);
        for (number, mistake) in (1..).zip(mistakes) {
            let ran = stress(folder.path(), problem.name(), [problem.name(), mistake]);
            assert_eq!(ran.status, 1, "{mistake}: {ran:?}");
            let saved =
                |kind| fs::read_to_string(folder.path().join(format!("{problem}-{number}.{kind}")));
            let (input, answer) = (saved("in").unwrap(), saved("out").unwrap());
            let levels = problem.read(input.as_bytes()).unwrap();
            assert!(
                levels.iter().map(|level| level.board.map.area()).sum::<usize>() <= 30,
                "{input}"
            );
            assert!(ran.stdout.contains(&input));
            assert_eq!(answer_of([problem.name(), "none"], &input), answer);
            assert_ne!(answer_of([problem.name(), mistake], &input), answer);
        }
    }
}

#[test]
fn the_default_suite_defeats_each_mistake_but_not_the_right_solution() {
    for (problem, mistakes) in MISTAKES {
        let suite: Vec<_> = contest::suite(problem, 1, 10).collect();
        let passes = |mistake| {
            suite.iter().all(|test| {
                test.check(&answer_of([problem.name(), mistake], &test.input())).is_ok()
            })
        };
        assert!(passes("none"), "{problem}");
        mistakes.iter().for_each(|mistake| assert!(!passes(mistake), "{mistake}"));
    }
}

#[test]
fn a_right_solution_passes() {
    let folder = folder_with(&[]);
    for (problem, _) in MISTAKES {
        let options = format!("{problem} --count 20 --small --time-limit 20");
        let ran = stress(folder.path(), &options, [problem.name(), "none"]);
        assert!(ran.status == 0 && ran.stdout.starts_with("Right on all"), "{ran:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_fault_that_needs_a_long_route_is_found_at_full_size() {
    let folder = folder_with(&[]);
    let ran =
        stress(folder.path(), "boj-14442 --count 0 --out long.in", ["boj-14442", "short-counter"]);
    assert!(ran.stdout.contains("Shrunk from 1000000"), "{ran:?}");
    assert_eq!(fs::read_to_string(folder.path().join("long.out")).unwrap(), "128\n");
}

#[test]
fn crashes_floods_and_hangs_are_findings() {
    let folder = folder_with(&[]);
    let crash = stress(folder.path(), "boj-2206", ["other", "crash"]);
    assert!(crash.stdout.starts_with("Crash") && crash.stdout.contains("out of cheese"));
    assert!(!crash.stdout.contains('\u{1B}'));
    let flood = stress(folder.path(), "boj-2206 --time-limit 20", ["other", "flood"]);
    assert!(flood.stdout.starts_with("Too much output") && flood.stdout.len() < 10_000);
    let hang = stress(folder.path(), "boj-14442 --time-limit 1", ["boj-14442", "hangs-when-stuck"]);
    assert!(hang.stdout.starts_with("Time-out"), "{hang:?}");
    assert_eq!([crash.status, flood.status, hang.status], [1; 3]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_outlives_a_time_out_or_a_signal() {
    use rustix::process::{Pid, Signal, kill_process};

    for (signal, seconds, status) in
        [(None, 1, 1), (Some(Signal::INT), 20, 3), (Some(Signal::TERM), 20, 3)]
    {
        let folder = folder_with(&[]);
        let options = format!("boj-2206 --time-limit {seconds}");
        let child = stress_command(folder.path(), &options, ["other", "spawn"]).spawn().unwrap();
        let pause_and_read = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            fs::read_to_string(folder.path().join("ids")).ok().filter(|ids| ids.ends_with('\n'))
        };
        let ids = (0..2000).find_map(pause_and_read).unwrap();
        // An impatient user sends two.
        for signal in [signal; 2].into_iter().flatten() {
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(status));
        assert!(ids.split_whitespace().all(|id| !Path::new("/proc").join(id).exists()));
    }
}

#[test]
fn what_cannot_be_run_is_refused() {
    run("stress boj-2206 -- ./no-such-program", "").assert_refused(&["can't start ./no-such"]);
    run("stress boj-2206", "").assert_refused(&["PROGRAM"]);
    run("stress boj-2206 --out no/such/folder -- x", "").assert_refused(&["no folder"]);
    run("stress boj-2206 --template cpp", "").assert_refused(&["LeetCode"]);
}

#[test]
fn every_leetcode_problem_has_its_drivers() {
    for problem in Problem::ALL.iter().filter(|problem| problem.name().starts_with("lc-")) {
        for language in ["cpp", "python", "java"] {
            let driver = run(&format!("stress {problem} --template {language}"), "").stdout;
            assert!(driver.contains("Paste your class Solution here.") && !driver.contains('$'));
        }
    }
}

/// The walk-through's `stress` command needs a compiled program, so it is run here.
#[test]
fn the_students_page_shows_what_is_printed() {
    let ran = stress(folder_with(&[]).path(), "boj-14442", ["boj-14442", "visited-by-cell"]);
    assert!(include_str!("../../../docs/students.md").contains(&ran.stdout), "{}", ran.stdout);
}
