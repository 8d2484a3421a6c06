//! `waybreaker generate`.

mod support;

use std::fs;

use support::{folder_with, run, run_in};

#[test]
fn each_input_has_its_answer_beside_it() {
    let folder = folder_with(&[]);
    assert_eq!(run_in(folder.path(), "generate lc-1263 --count 2").status, 0);
    let files =
        fs::read_dir(folder.path().join("lc-1263")).unwrap().map(|file| file.unwrap().path());
    let inputs: Vec<_> = files.filter(|path| path.extension().unwrap() == "in").collect();
    assert!(inputs.len() > 20);
    for input in inputs {
        let answer = run("judge lc-1263", fs::read(&input).unwrap()).stdout;
        assert_eq!(answer, fs::read_to_string(input.with_extension("out")).unwrap());
    }
}

#[test]
fn other_tests_are_written_over_only_on_request() {
    let folder = folder_with(&[("set/01-one-cell.in", "mine")]);
    let generate = |more| run_in(folder.path(), &format!("generate boj-2665 --out set {more}"));
    generate("").assert_refused(&["01-one-cell.in", "--force"]);
    assert_eq!(fs::read_dir(folder.path().join("set")).unwrap().count(), 1);
    assert_eq!(generate("--force").status, 0);
    assert_eq!(generate("").status, 0);
    generate("--seed 2").assert_refused(&["--force"]);
    assert!(generate("--count 0 --force").stderr.contains("from before"));
}

#[test]
fn a_pack_holds_maps_that_need_what_was_asked() {
    let folder = folder_with(&[]);
    for name in ["maps.txt", "maps.npy"] {
        let generate =
            format!("generate noise --size 9x12 --walls 50% --needs-breaks 3 --out {name}");
        assert_eq!(run_in(folder.path(), &generate).status, 0);
        for level in [1, 10] {
            let solve = format!("solve {name} --level {level} --minimize breaks --json");
            assert_eq!(run_in(folder.path(), &solve).json()["breaks"], 3);
        }
    }
    let rubble = run("generate rubble --needs-pushes 6.. --count 1", "").stdout;
    assert!(run("solve - --json", rubble).json()["pushes"].as_u64().unwrap() >= 6);
}

#[test]
fn a_request_that_cannot_be_met_writes_nothing() {
    let folder = folder_with(&[]);
    let generate = |arguments| run_in(folder.path(), &format!("generate {arguments}"));
    generate("maze --needs-pushes 1").assert_refused(&["only rubble"]);
    generate("noise --size 4 --needs-breaks 6").assert_refused(&["5 breaks get through"]);
    generate("noise --size 2 --count 5 --out few.npy").assert_refused(&["4 of 5", "already"]);
    generate("noise --size 2000000").assert_refused(&["limit"]);
    generate("noise --count 4194305 --out many.npy").assert_refused(&["limit of 4194304 maps"]);
    generate("noise --size 1000 --count 1100").assert_refused(&["1 GiB", ".npy"]);
    generate("lc-1926 --count 5001").assert_refused(&["limit of 5000"]);
    generate("noise --out maps.png").assert_refused(&[".txt", ".npy"]);
    generate("noise --needs-breaks 5..3").assert_refused(&["rising range"]);
    generate("lc-1926 --size 5").assert_refused(&["no options for maps"]);
    generate("caves").assert_refused(&["boj-8960", "rubble"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
