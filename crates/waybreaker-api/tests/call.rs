//! The facade, through its JSON call.

use serde_json::{Value, json};
use waybreaker_api::{Command, OptionGroup, OptionKind, Options};

const DETOUR: &str = "S#.#G\n...##";

fn call(request: Value) -> Value {
    serde_json::from_str(&waybreaker_api::call(&request.to_string())).unwrap()
}

#[test]
fn a_map_is_text_a_matrix_or_a_file() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("detour.txt");
    std::fs::write(&file, DETOUR).unwrap();
    for (key, map) in [
        ("map", json!(DETOUR)),
        ("map", json!([[2, 1, 0, 1, 3], [0, 0, 0, 1, 1]])),
        ("file", json!(file)),
    ] {
        let answer = call(json!({key: map, "options": {"breaks": 1}}));
        assert_eq!((&answer["status"], &answer["moves"]), (&json!("found"), &json!("drrurr")));
    }
}

#[test]
fn keywords_take_any_case_and_places_any_form() {
    for (keyword, start, goal) in [
        ("break_cost", json!([0, 0]), json!("0,2")),
        ("breakCost", json!([[0, 0]]), json!(["0,2", [0, 4]])),
        ("break-cost", json!("0,0"), json!([0, 2])),
    ] {
        let options = json!({keyword: 0.5, "start": start, "goal": goal, "breaks": "any"});
        assert_eq!(call(json!({"map": DETOUR, "options": options}))["cost"], 2.5, "{keyword}");
    }
    for order in [json!("breaks,steps"), json!(["breaks", "steps"])] {
        let answer = call(json!({"map": DETOUR, "options": {"minimize": order, "moves": null}}));
        assert_eq!((&answer["breaks"], &answer["steps"]), (&json!(1), &json!(6)));
    }
    let options = json!({"legend": {"+": "wall", "E": "goal"}, "breaks": 1});
    assert_eq!(call(json!({"map": "S+E", "options": options}))["breaks"], 1);
}

#[test]
fn whole_numbers_may_have_a_point_and_first_moves_may_be_a_path() {
    let options = json!({"breaks": 1.0, "start": [1.0, 0.0], "after": [[1, 0], [1, 1]]});
    let answer = call(json!({"map": DETOUR, "options": options}));
    assert_eq!((&answer["moves"], &answer["hint"]), (&json!("rrurr"), &json!("rurr")));
}

#[test]
fn an_error_names_the_option_that_would_put_it_right() {
    for (options, keyword) in [
        (json!({"engine": "sokoban"}), "engine"),
        (json!({"reach": "1m"}), "resolution"),
        (json!({"goal": [9, 9]}), "goal"),
        (json!({"start": [0, 1]}), "start"),
    ] {
        assert_eq!(call(json!({"map": DETOUR, "options": options}))["option"], keyword);
    }
}

#[test]
fn no_route_is_explained_unless_that_is_declined() {
    assert_eq!(call(json!({"map": DETOUR}))["obstacle"]["cause"], "walls");
    let answer = call(json!({"map": DETOUR, "options": {"explain": false, "nearest": true}}));
    assert_eq!((answer.get("obstacle"), &answer["nearest"]["cell"]), (None, &json!([0, 2])));
}

#[test]
fn a_field_flows_to_the_goal_if_there_is_one() {
    let field = |map, options| call(json!({"command": "field", "map": map, "options": options}));
    assert_eq!(field("S.G", json!({}))["values"], json!([[2, 1, 0]]));
    assert_eq!(field("S.G", json!({"from_start": true}))["values"], json!([[0, 1, 2]]));
    assert_eq!(field("S..", json!({"within": 1}))["values"], json!([[0, 1, -1]]));
    assert_eq!(field("...", json!({}))["option"], "start");
    assert_eq!(field("S.G", json!({"state_limit": 0}))["status"], "limit");
}

#[test]
fn an_attempt_is_called_optimal_or_not_only_when_that_is_known() {
    let optimal = |route: Value, states: u64| {
        let options = json!({"optimal": true, "state_limit": states});
        let map = "#######\n#@ $ .#\n#     #\n#######";
        call(json!({"command": "verify", "map": map, "route": route, "options": options}))
            .get("optimal")
            .cloned()
    };
    assert_eq!(optimal(json!("rRR"), 1000), Some(json!(true)));
    assert_eq!(optimal(json!("rRdrruLdlluRR"), 1000), Some(json!(false)));
    assert_eq!(optimal(json!([[1, 1], [1, 2]]), 1000), None);
    assert_eq!(optimal(json!("rRR"), 0), None);
}

#[test]
fn notes_come_with_the_answer() {
    let options = json!({"breaks": 2, "break_cost": 0.12345, "minimize": "steps"});
    let answer = call(json!({"command": "tradeoff", "map": DETOUR, "options": options}));
    assert_eq!(answer["front"].as_array().unwrap().len(), 2);
    let notes = answer["notes"].to_string();
    assert!(notes.contains("rounded to 0.123") && notes.contains("compares costs"), "{notes}");
}

#[test]
fn an_option_that_a_command_passes_over_gets_a_note() {
    for (command, options, note) in [
        ("pairs", json!({"start": [[0, 0], [0, 1]], "goal": "exit"}), "--to exit"),
        ("field", json!({"from_start": true, "reach": 1}), "--reach changes nothing"),
        ("solve", json!({"holding": "red"}), "no door here"),
        ("solve", json!({"break_cost": 2}), "--break-cost changes nothing"),
        ("tradeoff", json!({"break_cost": 2, "engine": "walk"}), "whatever --engine says"),
    ] {
        let answer = call(json!({"command": command, "map": "S.G", "options": options}));
        assert!(answer["notes"][0].as_str().unwrap().contains(note), "{answer}");
    }
    let answer = call(json!({"command": "field", "map": "S.G", "options": {"reach": 1}}));
    assert_eq!((&answer["values"], answer.get("notes")), (&json!([[1, 0, 0]]), None));
}

#[test]
fn a_bad_request_is_an_error_that_names_its_cause() {
    for (request, cause) in [
        (json!({}), "one of `map` and `file`"),
        (json!({"grid": "S.G"}), "unknown field `grid`"),
        (json!({"map": "S.G", "command": "fly"}), "unknown variant `fly`"),
        (json!({"map": "S.G", "options": {"optimal": true}}), "optimal: no such option"),
        (json!({"map": "S.G", "options": {"breaks": -1}}), "breaks: expected"),
        (json!({"map": "S.G", "options": {"start": [0.5, 1]}}), "start: expected"),
        (json!({"map": "S.G", "options": {"moves": [4, 8]}}), "moves: expected"),
        (json!({"map": "S.G", "options": {"level": 2}}), "no level 2"),
        (json!({"map": "S.G", "route": "rr"}), "only `verify` and `improve`"),
        (json!({"map": "S.G", "command": "verify"}), "no route was given to verify"),
        (json!({"map": "S.G", "command": "field", "options": {"first": true}}), "no such option"),
        (json!({"map": "S.G", "\u{1b}[2J": 1}), "unknown field `\\u{1b}[2J`"),
        (json!({"map": "S.G", "options": {"\u{202e}": 1}}), "\\u{202e}: no such option"),
        // These name a file, and not standard input.
        (json!({"map": "S.G", "options": {"costs": "-"}}), "os error 2"),
        (json!({"map": "S.G", "options": {"legend": "-"}}), "os error 2"),
        (json!({"map": "S.G\n\nG.S"}), "pack of 2"),
        (json!({"map": "S.G", "command": "verify", "route": "what"}), "route: "),
    ] {
        let answer = call(request);
        assert_eq!(answer["status"], "error");
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn each_option_has_its_own_names_and_takes_the_choices_that_it_lists() {
    for command in [Command::Solve, Command::Tradeoff, Command::Field, Command::Verify] {
        for spec in command.groups().iter().flat_map(|group| group.specs) {
            let found = OptionGroup::find(command.groups(), &spec.keyword()).unwrap();
            assert_eq!(found.flag, spec.flag);
            if let OptionKind::Name(choices) | OptionKind::Names(choices) = spec.kind {
                choices().iter().for_each(|name| spec.set(&mut Options::default(), name).unwrap());
            }
        }
    }
}

#[test]
fn an_empty_list_of_ends_is_refused() {
    for end in ["start", "goal", "targets"] {
        let answer = call(json!({"map": "S.G", "options": {end: []}}));
        assert!(answer["error"].as_str().unwrap().contains(end), "{answer}");
    }
}

#[test]
fn a_map_that_is_text_already_is_not_decoded_again() {
    assert_eq!(call(json!({"map": "S.G", "options": {"encoding": "utf-16le"}}))["steps"], 2);
}

#[test]
fn the_nearest_cell_is_proved_on_an_open_map_with_a_turn_cost() {
    let cell =
        |row: i32, col: i32| if (row - 280).abs().max((col - 280).abs()) <= 5 { 5 } else { 0 };
    let map: Vec<Vec<_>> =
        (0..300).map(|row| (0..300).map(|col| cell(row, col)).collect()).collect();
    let options = json!({"start": [0, 0], "goal": [280, 280], "turn_cost": 1, "nearest": true});
    let nearest = &call(json!({"map": map, "options": options}))["nearest"];
    assert_eq!((&nearest["proven"], &nearest["cost"]), (&json!(true), &json!(555)));
}
