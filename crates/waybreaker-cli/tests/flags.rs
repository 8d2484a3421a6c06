//! Every command, flag and named value that has been released. More may be added, but none removed.

mod support;

use support::run;

const READING: &str = "--format --legend --numbers --costs --radius --resolution --threshold \
    --invert --crop --cell-size --unknown --encoding --labels --wall-costs --nodata";
const LIMITS: &str = "--time-limit --memory-limit --state-limit";
const RULES: &str = "--break --breaks --break-cost --moves --cut-corners --rocks-cross-goals \
    --minimize --push-row --keys --holding --facing --turn-cost --size --reach --step-cost";
const ENDS: &str = "--from --start --to --goal --target";
const FORMATS: &str = "text matrix csv json npy sokoban slc movingai scenario image ros tiled \
    line-maze npz workbook esri ldtk";
const PROBLEMS: &str = "boj-8960 boj-14442 lc-1926 boj-2206 boj-1261 boj-2665 boj-2178 lc-1293 \
    lc-2290 lc-1091 lc-1263 cses-1193 boj-14923 boj-1194 boj-6087 boj-4179 boj-5427 boj-16946 \
    lc-864 lc-490 lc-505 lc-1730 lc-934 lc-3286";

/// Each of these takes all the flags of reading, of the rules and of the limits.
const SEARCHES: [(&str, &[&str]); 8] = [
    (
        "solve",
        &[
            "--json --out --nearest --no-explain --level --first --engine --after --count-routes",
            ENDS,
        ],
    ),
    ("tradeoff", &["--json --show --out --level --engine", ENDS]),
    (
        "field",
        &[
            "--from-start --within --metres --json --show --out --level --engine",
            "--by --directions --owners",
            ENDS,
        ],
    ),
    ("verify", &["--route --route-file --optimal --mistakes --json --level --engine", ENDS]),
    ("improve", &["--route --route-file --json --out --level --first --engine", ENDS]),
    ("batch", &["--routes --threads --level --improve --out --first --engine", ENDS]),
    ("diameter", &["--json --out --level"]),
    ("pairs", &["--json --out --level", ENDS]),
];

const OTHER_COMMANDS: [(&str, &[&str]); 7] = [
    ("show", &["--json --out --level", READING, RULES]),
    ("check", &["--update --junit --threads --unneeded"]),
    ("judge", &["--show --list --describe", LIMITS]),
    (
        "generate",
        &[
            "--out --count --seed --force --size --walls --rocks --room --boxes --reference",
            "--needs-breaks --needs-pushes --needs-steps --solvable --unsolvable",
        ],
    ),
    (
        "stress",
        &[
            "--count --seed --time-limit --small --out --template --reference --method --judge-limits",
        ],
    ),
    ("completions", &[]),
    ("man", &[]),
];

/// What follows the options is left out, since an example may name a flag that has gone.
fn declared_flags(help: &str) -> Vec<&str> {
    let declared = help.lines().filter_map(|line| line.strip_prefix("      --"));
    let aliases = help.split("[alias").skip(1).filter_map(|rest| rest.split("--").nth(1));
    declared.chain(aliases).filter_map(|rest| rest.split([' ', ']', '\n']).next()).collect()
}

#[test]
fn no_command_or_flag_goes_missing() {
    let searches =
        SEARCHES.map(|(command, own)| (command, [own, &[READING, RULES, LIMITS]].concat()));
    let others = OTHER_COMMANDS.map(|(command, own)| (command, own.to_vec()));
    for (command, flags) in searches.into_iter().chain(others) {
        let help = run(&format!("{command} --help"), "");
        assert_eq!(help.status, 0, "{help:?}");
        let declared = declared_flags(&help.stdout);
        for flag in flags.iter().flat_map(|flags| flags.split_whitespace()) {
            assert!(declared.contains(&&flag[2..]), "{command} has no {flag}: {declared:?}");
        }
    }
}

#[test]
fn no_named_value_goes_missing() {
    let formats = format!("{FORMATS} {PROBLEMS}");
    for (before, values) in [
        ("solve --format", formats.as_str()),
        ("solve --numbers", "matrix costs"),
        ("solve --unknown", "floor wall bedrock"),
        ("solve --cut-corners", "none one both"),
        ("solve --minimize", "cost steps breaks pushes actions turns"),
        ("solve --labels", "none row column both"),
        ("solve --keys", "kept spent"),
        ("solve --facing", "up down left right"),
        ("solve --step-cost", "entry mean"),
        ("field --by", "cost steps breaks"),
        ("solve --minimise", "cost"),
        ("solve --memory-limit", "1000 64K 512M 2G 2GiB"),
        ("solve --time-limit", "2 0.5 2s"),
        ("solve --state-limit", "0 50000 1_000 1e6"),
        ("field --meters --within", "3 1.5m"),
        ("judge", PROBLEMS),
        ("generate", PROBLEMS),
        ("generate", "noise maze rooms rubble sokoban"),
        ("generate noise --size", "9 9x12"),
        ("generate noise --needs-steps", "3 6.. ..9 3..5"),
        ("stress lc-1926 --template", "cpp c++ python java"),
        ("completions", "bash zsh fish powershell elvish"),
    ] {
        for value in values.split_whitespace() {
            // Values are parsed up to the flag that follows them, and help does nothing more.
            let ran = run(&format!("{before} {value} --help"), "");
            assert_eq!(ran.status, 0, "{before} {value}: {ran:?}");
        }
        assert_eq!(run(&format!("{before} nonsense --help"), "").status, 2, "{before}");
    }
}

#[test]
fn a_huge_value_is_not_quoted_whole() {
    let ran = run(&format!("solve - --moves {}", "9".repeat(20_000)), "");
    assert!(ran.status == 2 && ran.stderr.len() < 3000, "{}", ran.stderr.len());
}
