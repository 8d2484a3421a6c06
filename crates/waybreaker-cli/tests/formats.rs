//! The options that say how to read a map, and `show`.

mod support;

use std::fs;

use serde_json::json;
use support::{folder_with, run, run_in};

const ROOM: &str = "P1 5 5\n10111\n10001\n10001\n10001\n11101\n";

#[test]
fn show_says_how_a_file_was_understood() {
    let shown = run("show -", ROOM).stdout;
    for part in ["read as image, 5×5", "11 floor, 14 walls", "Openings in the border: 0,1; 4,3"] {
        assert!(shown.contains(part), "expected {part:?} in {shown}");
    }
    assert_eq!(run("show - --json", ROOM).json()["goals"], json!([[4, 3]]));
}

#[test]
fn a_maze_picture_needs_no_coordinates() {
    let answer = run("solve - --json --resolution 0.5m", ROOM).json();
    assert_eq!((&answer["steps"], &answer["metres"]["cost"]), (&json!(6), &json!(3.0)));
}

#[test]
fn metres_give_the_length_as_well_as_the_cost() {
    let (flags, map) = ("solve - --resolution 2 --moves 8", "S4#\n#44\n##G\n");
    let metres = run(&format!("{flags} --cut-corners both --json"), map).json()["metres"].clone();
    assert_eq!(metres["length"], 5.656854);
    assert!(run(flags, map).stdout.contains("cost 13 (26 m), 4 steps (8 m long)"));
}

#[test]
fn a_legend_may_go_by_its_name_and_a_table_be_told_its_labels() {
    assert_eq!(run("solve - --json --legend frozen-lake", "SH\nFG\n").json()["steps"], 2);
    assert_eq!(run("solve - --json --labels row", "0,1,2\n2,0,3\n").json()["steps"], 2);
}

#[test]
fn files_in_a_named_encoding_are_written_out_as_utf_8() {
    let folder = folder_with(&[]);
    for (name, text) in [("old.txt", "; 벽\nS#G\n"), ("old.sok", "; 벽\n#####\n#@$.#\n#####\n")] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let written = |command: &str, out: &str| {
        let ran = run_in(folder.path(), &format!("{command} --encoding utf-16le --out {out}"));
        assert_eq!(ran.status, 0, "{ran:?}");
        fs::read_to_string(folder.path().join(out)).unwrap()
    };
    assert_eq!(written("show old.txt", "new.txt"), "; 벽\nS#G\n");
    let pack = written("batch old.sok", "new.sok");
    assert!(pack.starts_with("; 벽\n#####\n#@$.#\n#####\n\nSolution 1/1\nR\n"), "{pack}");
}

#[test]
fn a_named_encoding_holds_for_the_file_of_a_legend() {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("map.txt"), b"S\xA3G\n...\n").unwrap();
    fs::write(folder.path().join("key"), b"\xA3=wall\n").unwrap();
    let ran = run_in(folder.path(), "solve map.txt --legend key --encoding latin1 --json");
    assert_eq!(ran.json()["steps"], 4);
}

#[test]
fn a_converted_map_keeps_every_rule_that_was_given() {
    let folder = folder_with(&[("map.txt", "SD..G\n")]);
    let show = |flags: &str| {
        run_in(folder.path(), &format!("show map.txt --legend D=door:red --out new.txt {flags}"))
    };
    show("--reach 1m").assert_refused(&["--resolution"]);
    let ran = show("--holding red --reach 1m --resolution 0.5 --turn-cost 0.12345");
    assert!(ran.stderr.contains("rounded to 0.123"), "{ran:?}");
    assert_eq!(run_in(folder.path(), "solve new.txt --json").json()["steps"], 2);
}

#[test]
fn a_stack_on_disk_is_read_as_one_that_is_piped() {
    let folder = folder_with(&[("map.txt", "S.#\n..G\n")]);
    assert_eq!(run_in(folder.path(), "show map.txt --out map.npy").status, 0);
    let flags = "--resolution 0.5 --from 0.2m,0.2m --invert --cut-corners both";
    let mut on_disk = run_in(folder.path(), &format!("batch map.npy {flags}")).json();
    let bytes = fs::read(folder.path().join("map.npy")).unwrap();
    on_disk["file"] = json!("-");
    assert_eq!(on_disk, run(&format!("batch - {flags}"), bytes).json());
    assert_eq!(on_disk["metres"]["cost"], 1.0);
    let notes = on_disk["notes"].to_string();
    assert!(notes.contains("inversion") && notes.contains("--cut-corners"), "{notes}");
}

#[test]
fn a_scenario_finds_its_map_in_the_benchmarks_folders() {
    let folder = folder_with(&[
        ("city-scen/a.map.scen", "version 1\n0 a.map 2 1 0 0 1 0 1\n"),
        ("city-map/a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
    ]);
    assert_eq!(run_in(folder.path(), "batch city-scen/a.map.scen").json()["steps"], 1);
}

#[test]
fn legends_and_costs_come_from_files() {
    let folder = folder_with(&[
        ("map", "A-B\n---\n"),
        ("key", "A=start\nB=goal\n-=floor\n"),
        ("mud", "1;9;1\n1;1,5;1\n"),
    ]);
    let cost = |options| {
        run_in(folder.path(), &format!("solve map --json {options}")).json()["cost"].clone()
    };
    assert_eq!(cost("--legend -=floor,A=S,B=G"), 2);
    assert_eq!(cost("--legend key --costs mud"), 4.5);
    run_in(folder.path(), "solve map").assert_refused(&["line 1, column 1", "--legend='A=?"]);
    run_in(folder.path(), "solve map --legend absent").assert_refused(&["absent"]);
}

#[test]
fn a_map_finds_the_files_beside_it() {
    let yaml = "image: room.pbm\nresolution: 0.1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2";
    let folder = folder_with(&[("maps/room.yaml", yaml), ("maps/room.pbm", ROOM)]);
    assert_eq!(
        run_in(folder.path(), "show maps/room.yaml --json --radius 0.1m").json()["floor"],
        1
    );
}

#[test]
fn a_pack_converts_both_ways_and_never_over_its_input() {
    let folder = folder_with(&[("pack.txt", "S#\n.G\n\nSO\n.T\n"), ("mud.txt", "S5G\n")]);
    let run = |arguments| run_in(folder.path(), arguments);
    assert_eq!(run("show pack.txt --out pack.npy").status, 0);
    assert_eq!(run("show pack.npy --out again.txt").status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("again.txt")).unwrap(), "S#\n.G\n\nSO\n.T\n");
    run("show pack.txt --out pack.txt").assert_refused(&["is an input"]);
    run("show mud.txt --out mud.npy").assert_refused(&["can't hold the entry cost 5"]);
    assert!(!folder.path().join("mud.npy").exists());
}

#[test]
fn a_bad_level_is_one_error_that_names_it() {
    let ran = run("show - --json", "S.G\n\n; odd\nS?G\n\nG.S\n");
    assert_eq!((ran.status, ran.json_lines().len(), ran.stderr.lines().count()), (2, 2, 1));
    assert!(ran.stderr.contains("level 2 of 3: line 4, column 2") && ran.stderr.contains("`odd`"));
}

#[test]
fn a_judges_name_is_a_format() {
    assert_eq!(run("solve - --json --format boj-2206", "1 3\n010\n").json()["breaks"], 1);
    run("solve -", "1 3\n010\n").assert_refused(&["boj-2206"]);
}

#[test]
fn a_file_past_the_limit_is_not_loaded() {
    let folder = folder_with(&[]);
    fs::File::create(folder.path().join("vast")).unwrap().set_len((1 << 30) + 1).unwrap();
    run_in(folder.path(), "show vast").assert_refused(&["past the limit"]);
}

#[test]
fn every_symbol_code_and_meaning_keeps_its_sense() {
    const MAP: &str = ".#SGO\nXT*@.\n";
    let as_text = |input: &str, options: &str| {
        let folder = folder_with(&[("map", input)]);
        let ran = run_in(folder.path(), &format!("show map --out map.txt {options}"));
        fs::read_to_string(folder.path().join("map.txt")).unwrap_or_else(|_| panic!("{ran:?}"))
    };
    let legend = "--legend a=floor,b=wall,c=start,d=goal,e=rock,f=bedrock,g=target,\
        h=rock-on-target,i=start-on-target";
    for (input, options) in [
        ("01234\n56780\n", "--numbers matrix"),
        ("[[0,1,2,3,4],[5,6,7,8,0]]", ""),
        ("abcde\nfghia\n", legend),
        (
            "abcde\nfghia\n",
            r##"--legend {"a":".","b":"#","c":"S","d":"G","e":"O","f":"X","g":"T","h":"*","i":"@"}"##,
        ),
    ] {
        assert_eq!(as_text(input, options), MAP, "{input}");
    }
    assert_eq!(as_text("a b~,\n", "--legend a,b=S,space=wall,~=7,comma=goal"), "S#S7G\n");
    assert_eq!(as_text("10,11,12,99\n", "--legend 10=start,11..12=wall,other=goal"), "S##G\n");
    assert_eq!(as_text("; One\nS29G\n\n; Two\nSG\n", ""), "; One\nS29G\n\n; Two\nSG\n");

    let shown = run("show - --json", MAP).json();
    let facts = ["walls", "bedrock", "rocks", "starts", "goals", "targets"].map(|key| &shown[key]);
    assert_eq!(
        json!(facts),
        json!([1, 1, 2, [[0, 2], [1, 3]], [[0, 3]], [[1, 1], [1, 2], [1, 3]]])
    );
}

#[test]
fn both_doors_of_a_floor_plan_are_exits() {
    let plan = "P2 4 3 1\n0 0 0 0\n1 1 1 1\n0 0 0 0\n";
    let middle_row = |flags: &str| {
        let ran = support::run(&format!("field - {flags}"), plan);
        ran.stdout.lines().nth(1).unwrap_or_else(|| panic!("{ran:?}")).to_owned()
    };
    assert_eq!(middle_row("--to exit"), "0,1,1,0");
    assert_eq!(middle_row(""), "3,2,1,0");
    assert_eq!(middle_row("--to exit --from-start"), "0,1,2,3");
}
