//! `waybreaker check`.

mod support;

use support::{Ran, folder_with, run_in};

const DOOR: &str = "; Door\nS#G\n.#.\n...\n";
const PACK: &str = "; First\nS.G\n\n; Second <&>\nS#G\n";

fn check(manifest: &str, flags: &str) -> (Ran, tempfile::TempDir) {
    let folder = folder_with(&[
        ("game/m.toml", manifest),
        ("game/levels/door.txt", DOOR),
        ("game/levels/pack.txt", PACK),
    ]);
    (run_in(folder.path(), &format!("check game/m.toml {flags}")), folder)
}

fn door(expectations: &str) -> Ran {
    check(&format!("[[levels]]\nfiles = 'levels/door.txt'\n{expectations}"), "").0
}

#[track_caller]
fn assert_says(ran: &Ran, status: i32, parts: &[&str]) {
    assert_eq!(ran.status, status, "{ran:?}");
    assert!(parts.iter().all(|part| ran.stdout.contains(part)), "expected {parts:?} in {ran:?}");
}

#[test]
fn levels_that_meet_their_expectations_pass() {
    assert_says(&door("break = 1\npar = { steps = 2, breaks = 0 }"), 0, &["1 ok"]);
    assert_says(&door("moves = 8\ncut_corners = 'one'\npar.cost = 4.828"), 0, &["1 ok"]);
    assert_says(&door("from = [2, 0]\nto = [[0, 2], [2, 2]]\npar.steps = 2"), 0, &["1 ok"]);
    let manifest = "[defaults]\nbreak = 1\n[[levels]]\nfiles = 'levels/*.txt'\n\
        [[levels]]\nfiles = ['levels/pack.txt']\nlevel = 2\nbreak = 0\nsolvable = false\n\
        [[levels]]\nfiles = 'levels/pack.txt'\nlevel = 'Second <&>'\nneeds-whole-budget = true";
    assert_says(&check(manifest, "").0, 0, &["5 levels: 5 ok"]);
}

#[test]
fn a_failure_names_the_level_and_shows_the_shortcut() {
    let shortcut = door("break = 1\npar.steps = 6");
    assert_says(
        &shortcut,
        1,
        &["levels/door.txt \"Door\"", "expected par steps = 6, found 2", "Moves from 0,0: rr"],
    );
    assert_says(&door("par.steps = 5"), 1, &["found 6: par can't be made"]);
    assert_says(
        &door("break = 1\nneeds-whole-budget = true"),
        1,
        &["whole budget of 1 break", "ddrruu"],
    );
    assert_says(&door("solvable = false"), 1, &["expected no route"]);
    assert_says(
        &check("[[levels]]\nfiles = 'levels/pack.txt'", "").0,
        1,
        &["FAIL  levels/pack.txt, level 2", "1 ok, 1 failed"],
    );
}

#[test]
fn a_level_with_no_route_shows_what_is_in_the_way() {
    let ran = check("[[levels]]\nfiles = 'levels/pack.txt'\nlevel = 2", "").0;
    assert_says(&ran, 1, &["takes 1 break", "S─%─G"]);
}

#[test]
fn every_kind_of_value_reaches_its_option() {
    let manifest = "version = 1\n[defaults]\nbreaks = 3\nminimise = 'cost'\n\
        [[levels]]\nfiles = 'a [1].txt'\nlegend = { '+' = 'wall', '~' = 2.0004, A = 'start' }\n\
        break = 1\nbreak-cost = 0.5\nminimize = ['cost', 'steps']\nrocks-cross-goals = true\n\
        time-limit = 60\nmemory-limit = '1G'\npar = { cost = 4.5, steps = 3, breaks = 1, pushes = 0 }";
    let folder = folder_with(&[("m.toml", manifest), ("a [1].txt", "A+~G\n")]);
    assert_says(&run_in(folder.path(), "check m.toml"), 0, &["1 ok", "note: "]);
}

#[test]
fn a_par_of_no_level_is_an_error() {
    assert_says(&door("pars.'levels/door.txt'.steps = 6"), 0, &["1 ok"]);
    assert_says(&door("pars.'levels/dor.txt'.steps = 6"), 2, &["ERROR levels/dor.txt", "line 1"]);
}

#[test]
fn update_loses_no_byte_of_the_manifest() {
    let before =
        "\u{FEFF}# café\r\n[[levels]]\r\nfiles = 'levels/door.txt'\r\npar.steps = 5 # mine\r\n";
    let (ran, folder) = check(before, "--update");
    let path = folder.path().join("game/m.toml");
    assert_eq!(
        (ran.status, std::fs::read_to_string(&path).unwrap()),
        (0, before.replace('5', "6"))
    );
    std::fs::write(&path, b"# caf\xE9\n[[levels]]\nfiles = 'levels/door.txt'\n").unwrap();
    run_in(folder.path(), "check game/m.toml --update").assert_refused(&["UTF-8"]);
}

#[test]
fn a_limit_is_never_taken_for_impossible() {
    assert_says(
        &door("solvable = false\nengine = 'general'\nstate-limit = 1"),
        3,
        &["LIMIT", "1 undecided"],
    );
}

#[test]
fn a_bad_manifest_is_refused_with_its_place() {
    door("brake = 1").assert_refused(&[
        "m.toml: line 3, column 1",
        "unknown key \"brake\"",
        "break-cost",
    ]);
    door("moves = 6").assert_refused(&["line 3, column 1", "4 or 8"]);
    door("par = 6").assert_refused(&["line 3, column 7", "a table of counts"]);
    door("solvable = false\npar.steps = 1").assert_refused(&["line 1", "not solvable"]);
    door("par.step = 6").assert_refused(&["line 3, column 5", "step"]);
    door("par.cost = inf").assert_refused(&["line 3, column 12", "0 or more"]);
    door("break = 1\nbreaks = 2").assert_refused(&["line 4", "twice"]);
    check("[defaults]\npars = {}", "").0.assert_refused(&["line 2", "belongs in"]);
    door("break = ").assert_refused(&["line 3"]);
    check("[[levels]]\nfiles = 'gone/*.txt'", "").0.assert_refused(&["line 1", "no file matches"]);
    check("version = 2", "").0.assert_refused(&["line 1", "version"]);
    check("", "").0.assert_refused(&["[[levels]]"]);
    assert_says(&door("level = 2"), 2, &["ERROR", "no level 2"]);
}

#[test]
fn update_records_pars_and_keeps_comments() {
    let before = "# Our levels\n[defaults]\nbreak = 1 # one bomb\n\n[[levels]]\nfiles = 'levels/door.txt'\n\
        par = { steps = 6 } # tight\n\n# The pack\n[[levels]]\nfiles = 'levels/pack.txt'\n";
    let (ran, folder) = check(before, "--update");
    assert_says(&ran, 0, &["new pars for 3 levels"]);
    let pars = "\n[levels.pars]\n\"levels/pack.txt#1\" = { cost = 2 }\n\"levels/pack.txt#2\" = { cost = 2 }\n";
    let after = std::fs::read_to_string(folder.path().join("game/m.toml")).unwrap();
    assert_eq!(after, before.replace("steps = 6", "steps = 2") + pars);
    assert_says(
        &run_in(&folder.path().join("game"), "check m.toml --update"),
        0,
        &["new pars for 0 levels"],
    );

    std::fs::write(folder.path().join("game/levels/pack.txt"), PACK.replace("S.G", "SG")).unwrap();
    assert_says(
        &run_in(folder.path(), "check game/m.toml"),
        1,
        &["expected par cost = 2, found 1"],
    );
}

#[test]
fn junit_keeps_titles_as_text() {
    let (ran, folder) = check("[[levels]]\nfiles = 'levels/pack.txt'", "--junit out.xml");
    assert_eq!(ran.status, 1);
    let xml = std::fs::read_to_string(folder.path().join("out.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="2" failures="1" errors="0""#)
            && xml.contains("Second &lt;&amp;&gt;"),
        "{xml}"
    );
    run_in(folder.path(), "check game/m.toml --junit game/levels/pack.txt")
        .assert_refused(&["is an input"]);
}

#[test]
fn junit_gives_each_case_its_own_name_and_a_time() {
    let (_, folder) =
        check(&"[[levels]]\nfiles = 'levels/pack.txt'\n".repeat(2), "--junit out.xml");
    let xml = std::fs::read_to_string(folder.path().join("out.xml")).unwrap();
    let cases: Vec<_> = xml.lines().filter(|line| line.contains("<testcase")).collect();
    assert!(cases.iter().all(|case| case.contains(" time=\"")), "{xml}");
    let names: std::collections::BTreeSet<_> =
        cases.iter().map(|it| it.split('"').nth(1)).collect();
    assert_eq!((cases.len(), names.len()), (4, 4));
}

#[test]
fn a_damaged_manifest_is_checked_or_refused() {
    const SOUND: &str = "version = 1\n[defaults]\nbreak = 1\nlegend = { x = 'wall' }\n\
        [[levels]]\nfiles = ['door.txt']\nlevel = 'Door'\nfrom = [0, 0]\nto = [[0, 2]]\n\
        minimize = ['cost']\nsolvable = true\nneeds-whole-budget = false\npar = { cost = 2.0 }";
    let values = [
        "0",
        "-1",
        "1e99",
        "nan",
        "9223372036854775807",
        "true",
        "''",
        "'é'",
        "'any'",
        "[]",
        "[[]]",
        "[-1, 0]",
        "[1, 'a']",
        "{}",
        "{ steps = inf }",
        "{ a = { b = 1 } }",
        "1979-05-27",
    ];
    let (mut rng, mut statuses) = (fastrand::Rng::with_seed(1), [0; 4]);
    for _ in 0..300 {
        let mut lines: Vec<String> = SOUND.lines().map(String::from).collect();
        let [line, other] = [(); 2].map(|()| rng.usize(..lines.len()));
        match lines[line].split_once('=') {
            Some((key, _)) if rng.u8(..4) > 0 => {
                lines[line] = format!("{key}= {}", values[rng.usize(..values.len())]);
            }
            _ => lines.swap(line, other),
        }
        let manifest = lines.join("\n");
        let folder = folder_with(&[("m.toml", &manifest), ("door.txt", DOOR)]);
        let ran = run_in(folder.path(), ["check m.toml", "check m.toml --update"][rng.usize(..2)]);
        assert!((0..4).contains(&ran.status), "{manifest}\n{ran:?}");
        statuses[ran.status as usize] += 1;
    }
    assert!(statuses[0] > 10 && statuses[2] > 10, "{statuses:?}");
}

#[test]
fn a_glob_takes_files_in_order_and_each_once() {
    let names = ["a.txt", "b/.c.txt", "b/d/e.txt", "b/f.map", "g.txt"];
    let folder = folder_with(&names.map(|name| (name, "S.G")));
    for (files, expected) in [
        ("'**/*.txt'", "a.txt b/.c.txt b/d/e.txt g.txt"),
        ("'./*/*'", "b/.c.txt b/f.map"),
        ("'**/**/d/?.txt'", "b/d/e.txt"),
        ("['g.txt', '[!x].txt', './a.txt']", "g.txt a.txt"),
        ("'b/d/../*.map'", "b/d/../f.map"),
    ] {
        std::fs::write(folder.path().join("m.toml"), format!("[[levels]]\nfiles = {files}"))
            .unwrap();
        let ran = run_in(folder.path(), "check m.toml");
        let found: Vec<_> = ran.stdout.lines().filter_map(|it| it.strip_prefix("ok    ")).collect();
        assert_eq!((ran.status, found.join(" ").as_str()), (0, expected), "{files}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_level_is_skipped_in_silence() {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;

    let after = |files: &str, change: &dyn Fn(&Path)| {
        let manifest = format!("[[levels]]\nfiles = '{files}'");
        let folder = folder_with(&[("m.toml", &manifest), ("a/good.txt", "S.G")]);
        change(folder.path());
        run_in(folder.path(), "check m.toml --junit out.xml")
    };
    let put = |folder: &Path, name: &[u8], map: &str| {
        let path = folder.join(OsStr::from_bytes(name));
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, map)).unwrap();
    };
    for files in ["*/*.txt", "**/*.txt"] {
        let odd_names = after(files, &|folder| {
            put(folder, b"a/caf\xE8.txt", "S.G");
            put(folder, b"a/caf\xE9.txt", "S#G");
            put(folder, b"\xFF/b.txt", "S#G");
        });
        assert_says(
            &odd_names,
            1,
            &[r"FAIL  a/caf\xe9.txt", r"FAIL  \xff/b.txt", "4 levels: 2 ok"],
        );
        for link in ["a/lost.txt", "lost"] {
            let ran = after(files, &|folder| symlink("nowhere", folder.join(link)).unwrap());
            assert_says(&ran, 2, &[&format!("ERROR {link}"), "leads nowhere", "2 levels: 1 ok"]);
        }
        let device = after(files, &|folder| symlink("/dev/null", folder.join("a/n.txt")).unwrap());
        assert_says(&device, 2, &["ERROR a/n.txt", "not a regular file"]);
    }
    let circle = after("**/*.txt", &|folder| symlink("..", folder.join("a/up")).unwrap());
    assert_says(&circle, 0, &["1 level: 1 ok"]);
    // Root may enter the folder, and then the level fails.
    let locked = after("*/good.txt", &|folder| {
        put(folder, b"b/good.txt", "S#G");
        fs::set_permissions(folder.join("b"), fs::Permissions::from_mode(0o600)).unwrap();
    });
    assert!(locked.status != 0 && locked.stdout.contains(" b/good.txt"), "{locked:?}");
}

#[test]
fn a_project_stored_by_release_67ec692_keeps_its_pars() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/67ec692");
    assert_says(&run_in(folder.as_ref(), "check levels.toml"), 0, &["15 levels: 15 ok"]);
}

#[test]
fn a_manifest_overrides_a_level_and_names_its_faults() {
    let check = |level: &str, keys: &str| {
        let manifest = format!("[[levels]]\nfiles = 'a.txt'\n{keys}");
        run_in(folder_with(&[("m.toml", &manifest), ("a.txt", level)]).path(), "check m.toml")
    };
    let crossing = "--rocks-cross-goals\nSOG.\n";
    assert_says(&check(crossing, ""), 0, &["1 ok"]);
    assert_says(&check(crossing, "rocks-cross-goals = false\nsolvable = false"), 0, &["1 ok"]);
    let doors = "--legend R=door:red, B=door:blue\nSRBG\n";
    assert_says(&check(doors, "holding = ['red', 'blue']"), 0, &["1 ok"]);
    assert_says(&check("; A\nS.G\n\n; B\nS?G\n", "level = 'B'"), 2, &["level 2", "line 5"]);
    check("S.G", "\0").assert_refused(&["save it as UTF-8"]);
}
