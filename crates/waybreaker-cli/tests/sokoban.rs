//! Routes that are not proved optimal, and packs with their solutions.

mod support;

use serde_json::{Value, json};
use support::{folder_with, run, run_in};

const ROOMS: &str =
    "###########\n#     #   #\n# $ $ # ..#\n#  $    ..#\n# $#  #   #\n#  @  #####\n#######\n";
const BAY: &str = "#######\n#@ $ .#\n#     #\n#######\n";
/// Four pushes, where two will do.
const WASTEFUL: &str = "rRdrruLdlluRR";

#[test]
fn the_first_route_replays_and_is_called_optimal_only_if_it_is() {
    let optimum = run("solve - --minimize steps --json", ROOMS).json()["steps"].as_u64().unwrap();
    let first = run("solve - --minimize steps --first --json", ROOMS);
    let answer = first.json();
    let route = answer.get("best").unwrap_or(&answer);
    if first.status == 0 {
        assert_eq!(route["steps"], optimum);
    } else {
        assert_eq!((first.status, &answer["limit"]), (3, &json!("first")));
        assert!(
            answer["lower_bound"].as_u64().unwrap() <= optimum && answer.get("moves").is_none()
        );
    }
    let moves = route["moves"].as_str().unwrap();
    assert_eq!(run(&format!("verify - --route {moves}"), ROOMS).status, 0);
}

#[test]
fn improving_gives_the_optimum_or_no_worse() {
    let answer = run(&format!("improve - --route {WASTEFUL} --json"), BAY).json();
    assert_eq!((&answer["pushes"], &answer["given"]["pushes"]), (&json!(2), &json!(4)));

    let stopped = run(&format!("improve - --route {WASTEFUL} --state-limit 0"), BAY);
    assert_eq!(stopped.status, 3);
    for words in ["Given: ", "Best route so far: ", "Not proved optimal: the state limit"] {
        assert!(stopped.stdout.contains(words), "{stopped:?}");
    }
    let told = run(&format!("improve - --route {WASTEFUL} --state-limit 0 --json"), BAY);
    let folder = folder_with(&[("bay.sok", BAY), ("best.json", &told.stdout)]);
    let resumed = run_in(folder.path(), "improve bay.sok --route-file best.json --json").json();
    assert_eq!(resumed["given"]["pushes"], told.json()["best"]["pushes"]);
    assert_eq!(resumed["pushes"], 2);
    run("improve - --route rR", BAY).assert_refused(&["ends at 1,3"]);
    run("improve - --route u", BAY).assert_refused(&["move 1"]);
    run("improve -", BAY).assert_refused(&["--route"]);
}

#[test]
fn the_solutions_in_a_pack_are_verified() {
    let pack = format!(
        "One\n\n{BAY}\nSolution 3/2\nr2\nR\n\nSave game\nrR*\n\nReverse\n[]L\n\nDull\n\n{BAY}Solution: {WASTEFUL}\n"
    );
    let verified = run("verify - --optimal --json", &pack);
    let found: Vec<_> = (verified.json_lines().iter())
        .map(|line| json!([line["index"], line["solution"], line["complete"], line["optimal"]]))
        .collect();
    let expected = json!([
        [0, "Solution 3/2", true, true],
        [0, "Save game", false, null],
        [1, "Solution", true, false]
    ]);
    assert_eq!((verified.status, Value::from(found)), (0, expected), "{verified:?}");
    assert!(verified.stderr.contains("in reverse"));

    assert_eq!(
        run("verify - --mistakes --state-limit 0", format!("{BAY}Solution: rRR\n")).status,
        3
    );
    for mistyped in ["Solution\nrRx", "Solution: rRx"] {
        let refused = run("verify -", format!("{BAY}\nSolution\nrRR\n\n{mistyped}\n"));
        assert!(refused.status == 2 && refused.stderr.contains("'x'"), "{refused:?}");
    }
    for bad in ["rR", "uR"] {
        let failed = run("verify -", format!("{BAY}\nSolution\n{bad}\n"));
        assert!(failed.status == 1 && failed.stdout.starts_with("FAIL"), "{failed:?}");
    }
    assert_eq!(run("verify - --level 2", &pack).stdout.lines().count(), 2);
    assert_eq!(run("improve - --level 2 --json", &pack).json()["given"]["pushes"], 4);
    run("verify -", BAY).assert_refused(&["no solution", "--route"]);
}

#[test]
fn a_pack_is_written_back_with_its_solutions_and_all_its_notes() {
    let slc_rows: String = BAY.lines().map(|row| format!("<L>{row}</L>")).collect();
    let slc = format!(
        "<SokobanLevels><Title>Set</Title><LevelCollection Copyright=\"Us\"><Level Id=\"A\">{slc_rows}</Level><Level Id=\"B\">{slc_rows}</Level></LevelCollection></SokobanLevels>"
    );
    for pack in [
        format!("; 1\n\n{BAY}\n; 2\n'Second'\n\n{BAY}"),
        format!("; 1\n{BAY}; 2\n{BAY}"),
        format!("{BAY}; 1\n\n{BAY}; 2\n"),
        format!("Notes\nmore notes\n\n{BAY}Title: A\nAuthor: Us\n\n{BAY}\nTitle: B\n")
            .replace('\n', "\r\n"),
        format!("A\n{BAY}a note\n\nanother note\nof two lines\n\nB\n\n{BAY}"),
        format!("{BAY}\n{BAY}"),
        slc,
    ] {
        let folder = folder_with(&[("in", &pack)]);
        let titles = |arguments| -> Vec<Value> {
            let lines = run_in(folder.path(), arguments).json_lines();
            lines.iter().map(|line| json!([line["title"], line["pushes"]])).collect()
        };
        let before = titles("batch in --out once.sok");
        assert_eq!(
            (before.len(), &before),
            (2, &titles("batch once.sok --out twice.sok")),
            "{pack}"
        );
        assert_eq!(titles("verify once.sok --json"), before, "{pack}");

        let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
        let (once, twice) = (read("once.sok"), read("twice.sok"));
        assert_eq!((once.matches("Optimality: fewest pushes").count(), &once), (2, &twice));
        let mut written = once.split_inclusive('\n');
        let is_kept = pack.split_inclusive('\n').all(|line| written.any(|each| each == line));
        assert!(is_kept || pack.starts_with('<') && once.contains("Author: Us"), "{once}");
    }
    let folder = folder_with(&[("map.txt", "S.G"), ("in.sok", BAY)]);
    run_in(folder.path(), "batch map.txt --out a.sok").assert_refused(&["Sokoban pack"]);
    run_in(folder.path(), "batch in.sok --out in.sok").assert_refused(&["is an input"]);
}

#[test]
fn a_pack_gets_only_the_routes_that_solve_its_own_levels() {
    let row = "########\n#@$$ ..#\n#      #\n#      #\n########\n";
    let corner = "######\n#@   #\n#  $.#\n######\n";
    for (level, options, cause) in [
        (row, "--push-row 2", "move 1"),
        (corner, "--moves 8 --minimize steps", "move 1"),
        (corner, "--from 2,1", "not a start"),
        (corner, "--to 1,2", "without meeting the goal"),
    ] {
        let folder = folder_with(&[("in.sok", level)]);
        let run = run_in(folder.path(), &format!("batch in.sok {options} --out out.sok"));
        assert!(
            run.status == 2 && run.stderr.contains("level 1") && run.stderr.contains(cause),
            "{run:?}"
        );
        assert_eq!(std::fs::read_to_string(folder.path().join("out.sok")).unwrap(), level);
    }
    for (options, is_proved) in [("--push-row 2", true), ("--from 1,1 --from 2,5", false)] {
        let folder = folder_with(&[("in.sok", BAY)]);
        assert_eq!(
            run_in(folder.path(), &format!("batch in.sok {options} --out out.sok")).status,
            0
        );
        assert_eq!(run_in(folder.path(), "verify out.sok").status, 0);
        let written = std::fs::read_to_string(folder.path().join("out.sok")).unwrap();
        assert!(
            written.contains("Solution") && written.contains("Optimality") == is_proved,
            "{written}"
        );
    }
}

#[test]
fn a_batch_takes_ranges_of_levels_and_can_begin_from_their_solutions() {
    let pack = format!("{BAY}\nSolution\n{WASTEFUL}\n\n").repeat(6);
    let indices = |ranges: &str| -> Vec<Value> {
        let lines = run(&format!("batch - --level {ranges}"), &pack).json_lines();
        lines.iter().map(|line| line["index"].clone()).collect()
    };
    assert_eq!(indices("5-,2"), [1, 4, 5]);
    assert_eq!(indices("2..3"), [1, 2]);
    assert_eq!(run("batch - --level 7-9", &pack).status, 2);
    for bad in ["0", "3-2", "1,,2", "x"] {
        run(&format!("batch - --level {bad}"), &pack).assert_refused(&["2,5-8,20-"]);
    }
    let stopped = run("batch - --level 1 --improve --state-limit 0", &pack);
    assert!(stopped.json()["best"]["pushes"].as_u64().unwrap() <= 4, "{stopped:?}");
}

#[test]
fn a_route_that_is_not_proved_optimal_can_settle_a_check() {
    let status = |keys: &str| {
        let manifest = format!(
            "[[levels]]\nfiles = \"rooms.sok\"\nminimize = \"steps\"\nfirst = true\n{keys}"
        );
        let folder = folder_with(&[("rooms.sok", ROOMS), ("levels.toml", &manifest)]);
        run_in(folder.path(), "check levels.toml").status
    };
    assert_eq!(status(""), 0);
    assert_eq!(status("solvable = false"), 1);
    assert_eq!(status("par = { steps = 5000 }"), 1);
    assert_eq!(status("par = { steps = 1 }"), 1);
}

#[test]
fn a_pack_is_written_back_by_the_encoding_that_it_declares() {
    let folder = folder_with(&[]);
    let slc = b"<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><Level Id='Ma\xEEtre'>\
        <L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    std::fs::write(folder.path().join("a.slc"), slc).unwrap();
    assert_eq!(run_in(folder.path(), "batch a.slc --out a.sok").status, 0);
    let pack = std::fs::read_to_string(folder.path().join("a.sok")).unwrap();
    assert!(pack.contains("Title: Maître"), "{pack}");
}
