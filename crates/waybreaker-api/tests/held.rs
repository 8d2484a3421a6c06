//! What a front end uses when it holds a solver and default options between calls.

use serde_json::{Value, json};
use waybreaker::{Board, Cell, Solver};
use waybreaker_api::{Command, Options, Question, Reader, call_with, with_json_options};
use waybreaker_io::Level;

fn options(command: Command, given: Value) -> Options {
    with_json_options(&Options::default(), command.groups(), &given.to_string()).unwrap()
}

#[test]
fn a_request_sees_the_edits_and_its_lists_replace_the_defaults() {
    let level = Level::from("S...G".parse::<Board>().unwrap());
    let mut solver = Solver::new(level.board.map.clone());
    solver.set((0, 3), Cell::Wall).unwrap();
    let defaults =
        options(Command::Solve, json!({"breaks": 1, "goal": [0, 1], "minimize": "steps"}));
    let mut ask = |request: Value| {
        let answer = call_with(&request.to_string(), &defaults, Some((&level, &mut solver)));
        answer.map(|text| serde_json::from_str::<Value>(&text).unwrap()).map_err(|e| e.to_string())
    };
    assert_eq!(ask(json!({})).unwrap()["moves"], "r");
    let far = ask(json!({"options": {"goal": [0, 4], "minimize": "breaks,steps"}})).unwrap();
    assert_eq!((&far["moves"], &far["breaks"]), (&json!("rrrr"), &json!(1)));
    assert!(ask(json!({"map": "S.G"})).unwrap_err().contains("no `map` or `file`"));
    assert!(ask(json!({"options": {"radius": 1}})).unwrap_err().contains("radius: no such option"));
}

#[test]
fn a_field_read_by_rows_is_the_same_field() {
    let map = ["...........\n"; 5].concat() + "....#G3....\n" + &["...........\n"; 5].concat();
    for within in [json!(null), json!(2)] {
        let given = json!({"within": within, "resolution": 0.5, "metres": true});
        let options = options(Command::Field, given);
        let document = Reader::new(&options).unwrap().read_bytes(map.as_bytes());
        let level = document.unwrap().levels.remove(0).unwrap();
        let mut solver = Solver::new(level.board.map.clone());
        let survey = Question::new(&options, &level, &mut solver).unwrap().field().unwrap();
        let (mut all, mut row) = (Vec::new(), Vec::new());
        for index in 0..11 {
            survey.read_row(index, &mut row);
            all.extend_from_slice(&row);
        }
        assert_eq!(all, survey.values().collect::<Vec<_>>());
        assert_eq!(all[5 * 11 + 4..][..3], [-1.0, 0.0, 0.5]);
    }
}

#[test]
fn preparing_needs_no_ends_but_those_given_must_fit() {
    let prepared = |drawing: &str, given: Value| {
        let level = Level::from(drawing.parse::<Board>().unwrap());
        let (mut solver, options) =
            (Solver::new(level.board.map.clone()), options(Command::Solve, given));
        let mut question = Question::new(&options, &level, &mut solver).unwrap();
        question.prepare(1000).map_err(|error| error.to_string())
    };
    assert_eq!(prepared("#...\n#...", json!({})), Ok(None));
    assert_eq!(prepared("S#..\n##..", json!({"size": 2})), Ok(None));
    assert_eq!(prepared("##", json!({})), Ok(None));
    assert!(prepared("#...", json!({"start": [0, 0]})).unwrap_err().contains("0,0"));
    assert!(prepared("....", json!({"size": 2, "breaks": 1})).unwrap_err().contains("size"));
}
