//! What the searching commands' flags do, and the JSON fields and exit statuses that programs rely on.

mod support;

use serde_json::{Value, json};
use support::{command, finish, run};

const DETOUR: &str = "S#.#G\n...##\n";

/// The object without the fields that say how the work was done.
fn answer(mut object: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    assert!(fields.remove("states").unwrap().is_u64());
    fields.remove("engine");
    object
}

#[test]
fn a_route_has_every_field() {
    let ran = run("solve - --break 1 --json", DETOUR);
    let expected = json!({
        "status": "found", "minimized": ["cost"], "cost": 6, "steps": 6, "breaks": 1, "pushes": 0,
        "path": [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2], [0, 3], [0, 4]], "moves": "drrurr", "broken": [[0, 3]],
        "actions": 6, "turns": 3,
    });
    assert_eq!((ran.status, answer(ran.json())), (0, expected));
}

#[test]
fn each_flag_reaches_the_search() {
    let cases = [
        ("S..\n...", "--to 1,2 --to 0,1", "r"),
        ("S.G", "--from 0,1", "r"),
        ("S..G", "--from 0,0 --from 0,2", "r"),
        ("###\n#S.\n###", "--to exit", "r"),
        ("SO..", "--target 0,3", "RR"),
        ("S##G", "--break any", "rrr"),
        ("S##G", "--minimize breaks", "rrr"),
        ("S#G\n...", "--break 1 --break-cost 2.001", "drru"),
        ("S#G\n...", "--break 1 --break-cost 1.999", "rr"),
        ("S.\n.G", "--moves 8", "[dr]"),
        ("S#\n#G", "--moves 8 --cut-corners both", "[dr]"),
        ("SOG.", "--rocks-cross-goals", "RR"),
        ("S9G\n...", "--minimize steps,cost", "rr"),
    ];
    for (map, flags, moves) in cases {
        assert_eq!(run(&format!("solve - --json {flags}"), map).json()["moves"], moves, "{flags}");
    }
}

#[test]
fn no_route_says_why() {
    for (map, cause) in
        [("S##G", "walls"), ("SXG", "bedrock"), ("SOG", "rocks"), ("S.T", "too-few-rocks")]
    {
        let ran = run("solve - --json", map);
        assert_eq!((ran.status, &ran.json()["status"]), (1, &json!("no-route")));
        assert_eq!(ran.json()["obstacle"]["cause"], cause);
        assert_eq!(ran.json().get("cost"), None);
    }
    assert_eq!(run("solve - --json", "S##G").json()["obstacle"]["broken"], json!([[0, 1], [0, 2]]));
    assert_eq!(run("solve - --json --no-explain", "S##G").json().get("obstacle"), None);

    let ran = run("solve - --json --nearest", "S..#G");
    assert_eq!((ran.status, &ran.json()["status"]), (1, &json!("no-route")));
    assert_eq!(
        (&ran.json()["nearest"]["cell"], &ran.json()["nearest"]["moves"]),
        (&json!([0, 2]), &json!("rr"))
    );
}

#[test]
fn a_limit_gives_a_bound_and_no_counts() {
    let ran = run("solve - --json --state-limit 3 --engine general", "S........G");
    let expected =
        json!({"status": "limit", "minimized": ["cost"], "limit": "states", "lower_bound": 9});
    assert_eq!((ran.status, answer(ran.json())), (3, expected));
    assert_eq!(
        run("solve - --json --memory-limit 1 --engine general", "S.G").json()["limit"],
        "memory"
    );
}

#[test]
fn every_search_gives_3_at_a_limit() {
    let map =
        format!("S{0}\n{1}{0}G\n", ".".repeat(99), format!(".{}\n", "#.2".repeat(33)).repeat(99));
    let route = format!("{}{}", "d".repeat(100), "r".repeat(99));
    for (name, status) in [
        ("solve".to_owned(), "/status"),
        ("tradeoff".to_owned(), "/status"),
        ("field".to_owned(), "/status"),
        ("batch".to_owned(), "/status"),
        (format!("verify --optimal --route {route}"), "/optimum/status"),
    ] {
        let ran = run(&format!("{name} - --json --state-limit 1"), &map);
        assert_eq!((ran.status, ran.json().pointer(status)), (3, Some(&json!("limit"))), "{name}");
    }
}

#[test]
fn an_option_that_changes_nothing_gets_a_note() {
    for (arguments, said) in [
        ("solve - --cut-corners both", "--moves 8"),
        ("field - --minimize steps", "compares costs"),
        ("tradeoff - --minimize pushes", "compares costs"),
        ("solve - --break-cost 0.12345", "rounded to 0.123"),
    ] {
        let ran = run(arguments, "S.G");
        assert!(ran.status == 0 && ran.stderr.contains(said), "{ran:?}");
    }
}

/// The paths to every field of an object, with arrays entered at their first item.
fn fields(value: &Value) -> Vec<String> {
    match value {
        Value::Object(object) => object
            .iter()
            .flat_map(|(key, value)| {
                fields(value)
                    .into_iter()
                    .map(move |inner| format!("{key}.{inner}"))
                    .chain([key.clone()])
            })
            .collect(),
        Value::Array(items) => items.first().map(fields).unwrap_or_default(),
        _ => Vec::new(),
    }
}

#[test]
fn no_json_field_goes_missing() {
    const ROUTE: &str = "cost steps breaks pushes path moves broken";
    let within =
        |owner: &str| ROUTE.split(' ').map(|field| format!("{owner}.{field} ")).collect::<String>();
    let cases = [
        ("solve - --resolution 1", "S.G", "engine states metres.cost metres.length metres.path".to_owned()),
        ("solve - --nearest", "S.#G", within("obstacle") + &within("nearest") + "minimized nearest.cell nearest.proven"),
        ("tradeoff -", "S#G", within("front") + "status states"),
        ("tradeoff - --state-limit 0", "S#G", "status limit front".to_owned()),
        ("field - --state-limit 0", "S2.", "status limit lower_bound".to_owned()),
        ("batch - --routes", "; one\nS.G", format!("file index title status minimized {ROUTE}")),
        ("batch - --threshold 9", "S.G", "notes".to_owned()),
        ("batch -", "S?G", "file index status error".to_owned()),
        (
            "show - --resolution 1",
            "#S#\n#.#\n#G#",
            "format index title rows cols floor walls bedrock rocks costs starts goals targets notes \
             openings.middle openings.cells frame.resolution frame.origin frame.yaw"
                .to_owned(),
        ),
    ];
    for (arguments, map, expected) in cases {
        let found = fields(&run(&format!("{arguments} --json"), map).json());
        for field in expected.split_whitespace() {
            assert!(found.iter().any(|name| name == field), "{arguments}: no {field} in {found:?}");
        }
    }
}

#[test]
fn bad_usage_is_refused() {
    for (flags, said) in [
        ("--from 0,1", "on a wall"),
        ("--from 7,0", "outside the map"),
        ("--to 0,5", "outside the map"),
        ("--to 1", "ROW,COL"),
        ("--to exit --to 0,2", "can't be mixed"),
        ("--to 1m,2m", "--resolution"),
        ("--break -1", "whole number"),
        ("--break-cost -1", "expected 0"),
        ("--moves 6", "4 or 8"),
        ("--minimize cost,cost", "twice"),
        ("--time-limit nan", "seconds"),
        ("--memory-limit lots", "512M"),
        ("--memory-limit 184467440737095516156", "512M"),
        ("--level 2", "no level 2"),
        ("--level 0", "from 1"),
        ("--resolution 5cm", "metres"),
        ("--out route.bmp", ".svg"),
    ] {
        run(&format!("solve - {flags}"), DETOUR).assert_refused(&[said]);
    }
    run("solve - --nearest", "SO.T").assert_refused(&["--nearest needs a goal"]);
    run("solve - --nearest --legend ~=ice", "GSO~").assert_refused(&["among rocks", "ice"]);
    run("solve - --resolution 2 --from 5,1", "..G").assert_refused(&["5,1", "write Xm,Ym"]);
    run("solve - --resolution 2 --from 1m,5m", "..G").assert_refused(&["(1m,1m)", "(5m,1m)"]);
    run("solve -", "S..").assert_refused(&["no goal", "--to"]);
    run("solve -", "S.G\n\nSG.").assert_refused(&["--level"]);
    run("solve nowhere.txt", "").assert_refused(&["nowhere.txt"]);
    run("solve .", "").assert_refused(&["error"]);
}

#[test]
fn tradeoff_lists_its_front_by_rising_breaks() {
    let front = run("tradeoff - --json", "S#G\n.#.\n...").json()["front"].clone();
    let points: Vec<_> = front
        .as_array()
        .unwrap()
        .iter()
        .map(|p| json!([p["breaks"], p["cost"], p["moves"]]))
        .collect();
    assert_eq!(points, [json!([0, 6, "ddrruu"]), json!([1, 2, "rr"])]);
    assert_eq!(run("tradeoff - --json", "SXG").status, 1);
}

#[test]
fn field_prints_only_csv_on_standard_output() {
    for (map, flags, csv) in [
        ("S..", "", "0,1,2\n"),
        ("S3G", "", "4,1,0\n"),
        ("S3G", "--from-start", "0,3,4\n"),
        ("G...", "--within 2", "0,1,2,-1\n"),
        ("G#.#", "--break 1", "0,1,2,-1\n"),
        ("G.\n..", "--moves 8", "0,1\n1,1.414214\n"),
    ] {
        assert_eq!(run(&format!("field - {flags}"), map).stdout, csv, "{map} {flags}");
    }
    let ran = run("field -", "G.#.");
    assert!(
        ran.stderr.contains("Farthest from a goal: 0,1") && ran.stderr.contains("1 cell at 0,3"),
        "{ran:?}"
    );
    let expected = json!({
        "status": "found", "flow": "to-goal", "unit": "cells", "farthest": {"cell": [0, 1], "cost": 1.0},
        "cut_off": [{"first": [0, 3], "cells": 1}], "values": [[0, 1, -1, -1]],
    });
    assert_eq!(run("field - --json", "G.#.").json(), expected);
    let in_metres = run("field - --json --resolution 0.5 --metres", "S.").json();
    assert_eq!(
        json!([in_metres["flow"], in_metres["unit"], in_metres["values"]]),
        json!(["from-start", "metres", [[0, 0.5]]])
    );
    run("field -", "..#").assert_refused(&["nothing to measure from", "--to exit"]);
}

#[test]
fn verify_takes_moves_and_paths() {
    let verify = |route: &str| run(&format!("verify - --json --break 1 --route {route}"), DETOUR);
    let solved = run("solve - --break 1 --json", DETOUR);
    for route in
        ["drrurr", "D2RU2R", "d2(r)u2r", &solved.json()["path"].to_string(), &solved.stdout]
    {
        let ran = verify(route);
        let expected = json!({
            "legal": true, "complete": true,
            "cost": 6, "steps": 6, "breaks": 1, "pushes": 0, "actions": 6, "turns": 3,
        });
        assert_eq!((ran.status, ran.json()), (0, expected));
    }
    for (route, index, said) in
        [("rrr", 2, "budget of 1"), ("u", 0, "leaves the map"), ("[[0,0],[1,2]]", 0, "not next to")]
    {
        let (ran, fault) = (verify(route), verify(route).json()["fault"].clone());
        assert_eq!(
            (ran.status, &ran.json()["legal"], &fault["index"]),
            (1, &json!(false), &json!(index))
        );
        assert!(fault["message"].as_str().unwrap().contains(said), "{fault}");
    }
    assert_eq!((verify("dr").status, &verify("dr").json()["legal"]), (1, &json!(true)));
    let roundabout = verify("dudrrurr --optimal").json();
    assert_eq!(
        (&roundabout["optimal"], &roundabout["optimum"]["cost"]),
        (&json!(false), &json!(6))
    );
    run("verify - --route-file -", DETOUR).assert_refused(&["only once"]);
    verify("Cargo.toml").assert_refused(&["--route-file"]);
    verify("drx").assert_refused(&["column 3", "'x'"]);
    verify("9999(9999(9999r))").assert_refused(&["limit"]);
}

#[test]
fn batch_goes_on_past_a_bad_level_and_keeps_the_order() {
    let ran = run("batch - --routes", "; one\nS.G\n\nS#G\n\nS.\n.G.\n\nSG\n");
    let lines = ran.json_lines();
    let statuses: Vec<_> =
        lines.iter().map(|line| json!([line["file"], line["index"], line["status"]])).collect();
    let expected = [(0, "found"), (1, "no-route"), (2, "error"), (3, "found")]
        .map(|(index, status)| json!(["-", index, status]));
    assert_eq!((ran.status, statuses), (2, expected.to_vec()));
    assert_eq!((&lines[0]["title"], &lines[0]["moves"]), (&json!("one"), &json!("rr")));
    assert!(lines[2]["error"].as_str().unwrap().contains("line 7"), "{ran:?}");

    let plain = run("batch -", "S.G\n\nS#G");
    assert_eq!((plain.status, plain.json_lines()[0].get("path")), (0, None));
    assert_eq!(run("batch - --state-limit 1 --engine general", "S..G").status, 3);
}

#[test]
fn batch_prints_the_same_on_any_number_of_threads() {
    let pack: String = (0..400)
        .map(|n| format!("S{}.\n.O.{}G\n\n", ".".repeat(2 + n % 23), ".".repeat(n % 23)))
        .collect();
    let alone = run("batch - --routes --threads 1", &pack);
    assert_eq!((alone.status, alone.stdout.lines().count()), (0, 400));
    assert_eq!(run("batch - --routes --threads 5", &pack).stdout, alone.stdout);
}

#[cfg(unix)]
#[test]
fn a_users_text_cannot_steer_the_terminal_or_flood_it() {
    const STEERING: &str = "\u{1B}\u{7F}\u{9B}\u{202E}\u{2067}\u{200F}\u{61C}";
    let title = format!("a{STEERING}b{}z", "é".repeat(11_000));
    let [text, sok, bad] = ["txt", "sok", "csv"].map(|kind| format!("m{STEERING}.{kind}"));
    let level = format!("#####\n#@$.#\n#####\nTitle: {title}\n\nSolution {title}\nR\n\n");
    let folder = support::folder_with(&[
        (&text, &format!("; {title}\nS.G\n\n; {title}\nS#G\n")),
        (&sok, &level.repeat(2)),
        (&bad, &format!("2,{title},3\n")),
        (
            "m.toml",
            &format!(
                "[[levels]]\nfiles = 'm?*.*'\n[[levels]]\nfiles = '*.txt'\nlevel = {}",
                json!(title).to_string().replace('\u{7F}', "")
            ),
        ),
    ]);
    let run = |arguments: String| {
        let ran = support::run_in(folder.path(), &arguments);
        let all = format!("{}{}", ran.stdout, ran.stderr);
        assert!(!all.contains(|it| STEERING.contains(it)) && all.len() > 9, "{arguments:?}");
        let for_people = if ran.stdout.starts_with('{') { ran.stderr.len() } else { all.len() };
        assert!(for_people < 20_000, "{arguments:?}");
        ran
    };
    for name in
        ["solve", "tradeoff", "field", "diameter", "pairs", "verify", "improve", "show", "batch"]
    {
        for file in [&text, &sok, &bad] {
            for flags in ["--json", "--level 1 --json", "", "--level 1"] {
                run(format!("{name} {file} {flags}"));
            }
        }
    }
    assert!(run("check m.toml".into()).stdout.contains("FAIL"));
    for usage in ["solve - --break", "solve - --legend", "judge", "man", "stress 2206 --", ""] {
        assert_eq!(run(format!("{usage} x{STEERING}")).status, 2, "{usage}");
    }
    let line = run(format!("batch {text} --level 1 --json")).json();
    assert!(line["title"] == title.as_str() && line["file"] == text.as_str());
    assert!(run(format!("show {text} --level 1 --json")).json()["title"] == title.as_str());
}

#[test]
fn colour_can_be_turned_off() {
    assert!(finish(command("solve -").env("CLICOLOR_FORCE", "1"), b"S.G").stdout.contains('\x1b'));
    assert!(
        !finish(command("solve -").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"S.G")
            .stdout
            .contains('\x1b')
    );
}

#[test]
fn completions_and_man_pages_name_the_options() {
    assert!(run("completions bash", "").stdout.contains("--cut-corners"));
    assert!(run("man solve", "").stdout.contains("cut\\-corners"));
}
