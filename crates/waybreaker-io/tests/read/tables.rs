use waybreaker_io::{Costs, Labels, Numbers};

use crate::{legend, plain, with};

#[test]
fn spreadsheets_and_scripts_agree() {
    for text in [
        "2,1,0\n0,0,3\n",
        "2;1;0\n0;0;3\n",
        "2\t1\t0\n0\t0\t3\n",
        "sep=|\n2|1|0\n0|0|3\n",
        "\"2\",\"1\",\"0\"\n\"0\", \"0\", \"3\"\n",
        "2,1,0,\n0,0,3,\n",
        "Ground floor,,\n,,\n2,1,0\n0,0,3\n,,\n",
        ";;;\n;2;1;0\n;0;0;3\n",
        "A,B,C\n2,1,0\n0,0,3\n",
        ",0,1,2\n0,2,1,0\n1,0,0,3\n",
        "2,0;1,0;0,0\n0,0;0,0;3,0\n",
        "# saved by NumPy\n2.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 3.0e+00\n",
        "S,#,.\n.,.,G\n",
        "start,wall,floor\nfloor,floor,goal\n",
    ] {
        plain().always_gives(text, "S#./..G");
    }
}

#[test]
fn lists_in_any_dialect_agree() {
    for text in [
        "[[2,1,0],\n[0,0,3]]\n",
        "[[2.0, 1, false], [0, 0, 3],]",
        "[[2 1 0]\n [0 0 3]]\n",
        "grid = [[2, 1, 0], [0, 0, 3]];",
        "array([[2, 1, 0],\n       [0, 0, 3]],\n      dtype=uint8)",
        "// mine\n{'n': {'a': '}'}, 'map': [[0,1,0],[0,0,0]], 'start': (0, 0), 'goal': [1.0, '2'],}",
        "['S#.', '..G']",
        r##"[["S","#","."],[".",".","G"]]"##,
        r#"{"grid": [[0,1,0],[0,0,0]], "start": [0,0], "goals": [[1,2]]}"#,
    ] {
        plain().always_gives(text, "S#./..G");
    }
    plain().gives("[[[2,0]],[[0,3]]]", "S. .G");
    plain().gives("{\"grid\": [[2,0]]}\n{\"grid\": [[0,3]]}\n", "S. .G");
}

#[test]
fn faults_have_a_place_and_a_cause() {
    plain().refuses("2,0,0\n0,3\n", &["line 2, column 4", "expected 3 cells"]);
    plain().refuses("2,,0\n0,0,3\n", &["line 1, column 3", "empty=floor"]);
    plain().refuses("2,0\n0,12\n", &["line 2, column 3", "cell 1,1", "--numbers costs"]);
    plain().refuses("2,0\n,\n0,3\n", &["line 2", "empty row"]);
    plain().refuses("2,0\n\n0,0\n0,3\n", &["line 2", "empty row"]);
    plain().refuses("0,1,2,3,4\n0,0,1,0,0\n", &["pandas"]);
    plain().refuses("[[2,0],\n [0]]", &["line 2, column 4", "expected 2 cells"]);
    plain().refuses("[[2,,0]]", &["column 5", "expected a cell"]);
    plain().refuses("[[2,0],[0,3]", &["the end of the file"]);
    plain().refuses("[[0 0 ... 0]]", &["leaves some out"]);
    plain().refuses(r#"{"grid": [[1,0]], "start": [0,0]}"#, &["column 28", "not free floor"]);
    plain().refuses("[".repeat(100_000), &["nesting"]);
}

#[test]
fn empty_cells_can_be_given_a_meaning() {
    legend("empty=floor,x=wall").gives("S,,x\n,,\n,x,G\n", "S.#/.../.#G");
}

#[test]
fn costs_are_checked_and_rounding_is_reported() {
    let costs = with(|options| options.numbers = Some(Numbers::Costs));
    costs.gives("1;inf\n2,0;3\n", ".X/23");
    costs.refuses("1;1,250\n1;1\n", &["line 1, column 3", "1250 or 1.250"]);
    for bad in ["0", "-1", "nan", "-inf", "1e9"] {
        costs.refuses(format!("1,1\n1,{bad}\n"), &["line 2, column 3", "expected a cost"]);
    }
    assert!(costs.level("1,0.33333\n").notes[0].contains("rounded"));
    for grouped in ["1,200.5", "1.200,5", "1\u{A0}200,5"] {
        assert_eq!(
            costs.level(format!("1;{grouped}\n")).board.map.entry_cost((0, 1)).to_f64(),
            1200.5
        );
    }
    assert!(costs.level("1,0.125\n").notes.is_empty());
}

#[test]
fn the_labels_of_r_and_pandas_are_no_cells() {
    for text in [
        "\"V1\" \"V2\" \"V3\"\n\"1\" 2 1 0\n\"2\" 0 0 3\n",
        "\"\",\"X1\",\"X2\",\"X3\"\n\"1\",2,1,0\n\"2\",0,0,3\n",
        "V1\tV2\tV3\n1\t2\t1\t0\n2\t0\t0\t3\n",
        "V1,V2,V3\nS,#,.\n.,.,G\n",
        "     [,1] [,2] [,3]\n[1,]    2    1    0\n[2,]    0    0    3\n",
        "   0  1  2\n0  2  1  0\n1  0  0  3\n",
        "Unnamed: 0,0,1,2\n0,2,1,0\n1,0,0,3\n",
    ] {
        plain().always_gives(text, "S#./..G");
    }
    plain().gives("Level one\n0 0 1\n1 2 3\n", "..#/#SG");
}

#[test]
fn labels_that_may_be_cells_need_a_choice() {
    let labelled = |labels| with(|options| options.labels = Some(labels));
    let (row, column) = ("0,1,2\n1,0,0\n", "0,1,0\n1,0,0\n2,0,1\n3,0,0\n");
    plain().refuses(row, &["line 1", "--labels row"]);
    legend("0=wall,1=floor").refuses(row, &["--labels row"]);
    labelled(Labels::Row).gives(row, "#..");
    labelled(Labels::None).gives(row, ".#S/#..");
    with(|options| options.numbers = Some(Numbers::Matrix)).notes(row, &["--labels row"]);
    plain().refuses(column, &["--labels column"]);
    plain().refuses("0,2,0\n1,0,0\n2,0,3\n", &["--labels column"]);
    labelled(Labels::Column).gives(column, "#./../.#/..");
    labelled(Labels::Both).gives("9 9 9\n9 0 1\n", ".#");
    plain().gives("0,1,2\n0,0,3\n", ".#S/..G");

    // No cost is 0, and no code is 9.
    let costs = Costs::read(b"0,1\n1,4\n").ok();
    with(|options| options.costs = costs).gives("S.\n", "S4");
    plain().gives("0,1,2,3,4,5,6,7,8,9\n0,0,0,0,0,0,0,0,0,1\n", ".........#");
}

#[test]
fn the_other_numbers_show_what_a_mark_parts() {
    let costs = with(|options| options.numbers = Some(Numbers::Costs));
    for (text, expected) in [
        ("2.500;0,5\n", 2500.0),
        ("2,500;0,5\n", 2.5),
        ("2,500\t0.5\n", 2500.0),
        ("2.500\t0.5\n", 2.5),
        ("\"2.500\",\"0,5\"\n", 2500.0),
        ("2.500;1.000.000\n", 2500.0),
        ("2.500,7\n", 2.5),
    ] {
        assert_eq!(costs.level(text).board.map.entry_cost((0, 0)).to_f64(), expected, "{text}");
    }
    costs.notes("2.500;0,5\n", &["2.500 was read as 2500"]);
    costs.notes("2.500;7\n", &["decimal point"]);
}

#[test]
fn a_mark_beside_several_grids_gets_a_note() {
    plain()
        .notes(r#"{"levels": [[[0, 1]], [[1, 0]]], "start": [0, 0]}"#, &["`start` was not used"]);
}

#[test]
fn a_legend_names_bools_however_they_are_written() {
    for table in ["true,false\n", "[[True, False]]", "1,0\n"] {
        legend("True=floor, false=wall").gives(table, ".#");
    }
}
