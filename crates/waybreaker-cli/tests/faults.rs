//! Every command under Ctrl-C, with too little memory, and with a full disk.

#![cfg(target_os = "linux")]

mod support;

use std::fs::{self, File};
use std::io::{PipeReader, PipeWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process};
use support::{Ran, command, contents, finish, folder_with, under_ulimit};

/// Each succeeds, and prints something.
const COMMANDS: [&str; 22] = [
    "solve map.txt --break 1 --out out.png",
    "solve map.txt --json --count-routes --out out.geojson",
    "tradeoff map.txt --break 2 --out out.svg",
    "field map.txt",
    "field map.txt --json --out out.npy",
    "field map.txt --show --directions --out out.csv",
    "diameter pack.txt --level 2 --out out.csv",
    "pairs map.txt --out out.csv",
    "verify map.txt --route 20000(rl)199r199d --optimal",
    "verify pack.sok",
    "improve pack.sok --json",
    "batch pack.txt --routes --threads 2",
    "batch pack.sok --out out.sok",
    "show map.txt --out out.txt",
    "show pack.txt --json --out out.npy",
    "check levels.toml --threads 2 --junit out.xml",
    "judge boj-2206 case.in --show",
    "generate maze --size 101 --count 20",
    "generate lc-1263 --count 0 --out tests",
    "stress boj-2206 --small --count 0 --threads 2 --reference ./zero -- ./zero",
    "completions bash",
    "man",
];

/// A square map of an even side, with open columns.
fn open_map(side: usize) -> String {
    let floor = ".".repeat(side - 1);
    format!("S{floor}\n{}{floor}G\n", format!("{}\n", "#.".repeat(side / 2)).repeat(side - 2))
}

/// Fifteen rocks with far to go, which a search of whole states does not finish.
fn endless_map() -> String {
    let rows = ["S.", "..", ".O", "..", "..", "..", "..", "..", "T.", ".."];
    rows.map(|pair| format!("{pair}{}..\n", pair.replace('S', ".").repeat(14))).concat()
}

fn project() -> tempfile::TempDir {
    let folder = folder_with(&[
        ("map.txt", &open_map(200)),
        ("pack.txt", &"S..\n.#G\n\n".repeat(1000)),
        ("pack.sok", "######\n#@ $.#\n######\n\nSolution\nrlrR\n"),
        ("levels.toml", "[[levels]]\nfiles = '*k.txt'\npar.steps = 3\n"),
        ("case.in", "2 2\n01\n00\n"),
        ("zero", "#!/bin/sh\necho 0\n"),
    ]);
    make_executable(&folder.path().join("zero"));
    folder
}

fn make_executable(path: &Path) {
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Runs each command in a project of its own, and has `fault` run it in others. Whatever file those
/// leave must be as the sound run left it.
fn for_each_command(mut fault: impl FnMut(&str, &mut dyn FnMut(&dyn Fn(&Path)))) {
    for arguments in COMMANDS {
        let sound = project();
        let ran = support::run_in(sound.path(), arguments);
        assert_eq!(ran.status, 0, "{arguments}: {}", ran.stderr);
        let whole = contents(sound.path());
        fault(arguments, &mut |run| {
            let folder = project();
            run(folder.path());
            for (name, bytes) in contents(folder.path()) {
                // One holds times, and one only the routes that were found.
                let is_whole = match name.extension().and_then(|it| it.to_str()) {
                    Some("xml") => bytes.ends_with(b"</testsuites>\n"),
                    Some("sok") => bytes.starts_with(&whole[Path::new("pack.sok")]),
                    _ => whole.get(&name) == Some(&bytes),
                };
                assert!(is_whole, "{arguments} left {name:?}");
            }
        });
    }
}

fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never came to pass");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn proc_file(child: &Child, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", child.id())).unwrap()
}

/// Presses Ctrl-C so long after the program has begun, and gives its exit status.
fn interrupt(child: &mut Child, after: Duration) -> Option<i32> {
    wait_until(|| {
        let status = proc_file(child, "status");
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0
    });
    std::thread::sleep(after);
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

/// A pipe that takes no more.
fn full_pipe() -> (PipeReader, PipeWriter) {
    let (reader, mut writer) = std::io::pipe().unwrap();
    fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
    while writer.write(&[0; 4096]).is_ok() {}
    fcntl_setfl(&writer, OFlags::empty()).unwrap();
    (reader, writer)
}

#[test]
fn ctrl_c_ends_every_command_at_any_moment() {
    let mut random = fastrand::Rng::with_seed(22);
    for_each_command(|arguments, attempt| {
        for most_micros in [3_000, 15_000, 100_000] {
            let after = Duration::from_micros(random.u64(..most_micros));
            attempt(&|folder| {
                // With nowhere to print, it can't end first, however fast the machine.
                let (_reader, pipe) = full_pipe();
                let mut command = command(arguments);
                command.current_dir(folder).env("TMPDIR", folder);
                let mut child =
                    command.stderr(pipe.try_clone().unwrap()).stdout(pipe).spawn().unwrap();
                assert_eq!(interrupt(&mut child, after), Some(3), "{arguments}, after {after:?}");
            });
        }
    });
}

#[test]
fn ctrl_c_ends_a_wait_for_standard_input() {
    let folder = project();
    let readers = "solve tradeoff field diameter pairs verify improve batch show check";
    let others = ["judge boj-2206", "batch map.txt -", "verify map.txt --route-file -"];
    for arguments in readers.split(' ').map(|it| format!("{it} -")).chain(others.map(Into::into)) {
        let mut child = command(&arguments).current_dir(&folder).spawn().unwrap();
        assert_eq!(interrupt(&mut child, Duration::from_millis(30)), Some(3), "{arguments}");
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert!(ran.stderr.contains("interrupted"), "{arguments}: {ran:?}");
    }
}

#[test]
fn ctrl_c_leaves_a_search_time_to_tell_its_bound() {
    let folder = folder_with(&[("map.txt", &endless_map())]);
    for name in ["solve --out out.gif", "batch --threads 1"] {
        let arguments = format!("{name} map.txt --json --engine tiles");
        let mut child = command(&arguments).current_dir(&folder).spawn().unwrap();
        // A tenth of a second of CPU time, which only the search takes.
        wait_until(|| proc_file(&child, "stat").split(' ').nth(13).unwrap().len() > 1);
        assert_eq!(interrupt(&mut child, Duration::ZERO), Some(3));
        let told = Ran::from(child.wait_with_output().unwrap()).json();
        assert!(told["limit"] == "cancelled" && told["lower_bound"].is_number(), "{told}");
    }
}

#[test]
fn ctrl_c_ends_a_compiler_and_removes_what_it_made() {
    let compiler = "#!/bin/sh\ntouch $TMPDIR/part.s\nsleep 600 &\necho $$ $! > ids\nwait\n";
    for name in ["stress boj-2206", "generate lc-1263 --count 0 --reference"] {
        let (folder, scratch) = (
            folder_with(&[("cc", compiler), ("main.c", "int main() { getchar(); }")]),
            folder_with(&[]),
        );
        make_executable(&folder.path().join("cc"));
        let mut command = command(&format!("{name} main.c"));
        command.current_dir(&folder).env("CC", "./cc").env("TMPDIR", scratch.path());
        let mut child = command.spawn().unwrap();
        let ids = || fs::read_to_string(folder.path().join("ids")).unwrap_or_default();
        wait_until(|| ids().ends_with('\n'));
        assert_eq!(interrupt(&mut child, Duration::ZERO), Some(3));
        assert!(ids().split_whitespace().all(|id| !Path::new("/proc").join(id).exists()));
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    }
}

/// The KiB of address space that the program needs to begin at all.
fn least_memory() -> u64 {
    static LEAST: OnceLock<u64> = OnceLock::new();
    let begins = |kibibytes: &u64| {
        finish(&mut under_ulimit(&format!("-v {kibibytes}"), "--version"), b"").status == 0
    };
    *LEAST.get_or_init(|| (8..1000).map(|mebibytes| mebibytes << 10).find(begins).unwrap())
}

fn run_with_memory(kibibytes: u64, folder: &Path, arguments: &str) -> Ran {
    let mut command = under_ulimit(&format!("-v {kibibytes}"), arguments);
    finish(command.current_dir(folder).env("TMPDIR", folder).env("RUST_BACKTRACE", "0"), b"")
}

#[test]
fn every_command_finishes_or_says_that_memory_ran_out() {
    let (least, mut refusals) = (least_memory(), 0);
    for_each_command(|arguments, attempt| {
        for spare in [200, 1500, 5000] {
            let status = std::cell::Cell::new(0);
            attempt(&|folder| {
                let ran = run_with_memory(least + spare, folder, arguments);
                let said = format!("{}{}", ran.stderr, ran.stdout);
                let is_explained = ["memory", "thread"].iter().any(|word| said.contains(word));
                assert!(
                    ran.status == 0 || [2, 3].contains(&ran.status) && is_explained,
                    "{arguments} with {spare} KiB: status {}, {}",
                    ran.status,
                    ran.stderr
                );
                status.set(ran.status);
            });
            refusals += usize::from(status.get() != 0);
        }
    });
    assert!(refusals > 0, "the caps are too wide to try anything");
}

#[test]
fn tests_are_generated_whole_or_not_at_all_however_little_memory_there_is() {
    let (arguments, sound) = ("generate boj-14442 --count 0 --out tests", folder_with(&[]));
    assert_eq!(support::run_in(sound.path(), arguments).status, 0);
    for spare in [24, 30] {
        let folder = folder_with(&[]);
        let ran = run_with_memory(least_memory() + (spare << 10), folder.path(), arguments);
        let written = contents(folder.path());
        let is_whole = ran.status == 0 && written == contents(sound.path());
        let is_refused = ran.status == 3 && ran.stderr.contains("memory") && written.is_empty();
        assert!(is_whole || is_refused, "with {spare} MiB: {}, {}", ran.status, ran.stderr);
    }
}

#[test]
fn running_out_of_memory_is_a_limit_with_or_without_a_backtrace() {
    let (folder, least) = (folder_with(&[("map.txt", "S.G")]), least_memory());
    let arguments = "verify map.txt --route 1000(1000(100(rl)))";
    for backtrace in ["0", "1"] {
        let mut command = under_ulimit(&format!("-v {}", least + 100_000), arguments);
        let ran = finish(command.current_dir(&folder).env("RUST_BACKTRACE", backtrace), b"");
        assert!([2, 3].contains(&ran.status) && ran.stderr.contains("memory"), "{ran:?}");
    }
}

#[test]
fn a_search_that_the_system_refuses_memory_still_tells_its_bound() {
    let folder = folder_with(&[("map.txt", &endless_map())]);
    let arguments = "solve map.txt --json --engine general --memory-limit 9G";
    let ran = run_with_memory(least_memory() + 4000, folder.path(), arguments);
    assert_eq!((ran.status, &ran.json()["limit"]), (3, &"memory".into()));
}

#[test]
fn a_field_is_written_a_row_at_a_time() {
    let (folder, least) = (folder_with(&[("map.txt", &open_map(1500))]), least_memory());
    for flags in ["--out out.npy", "--show", "--json"] {
        // The field takes four bytes a cell, and a copy of its values would take eight more.
        let ran = run_with_memory(
            least + 20_000,
            folder.path(),
            &format!("field map.txt --memory-limit 1G {flags}"),
        );
        assert_eq!(ran.status, 0, "{flags}: {}", ran.stderr);
    }
}

#[test]
fn a_full_disk_is_an_error_in_every_command() {
    for_each_command(|arguments, attempt| {
        // Standard output on a full disk, then it and every file past the limit on a file's size.
        for (limit, stdout) in
            [("-f unlimited", Path::new("/dev/full")), ("-f 0", Path::new("log"))]
        {
            attempt(&|folder| {
                let elsewhere = folder_with(&[]);
                let stdout = File::create(elsewhere.path().join(stdout)).unwrap();
                let mut command = under_ulimit(limit, arguments);
                command.current_dir(folder).env("TMPDIR", folder).stdout(Stdio::from(stdout));
                let ran = finish(&mut command, b"");
                assert!(
                    ran.status == 2 && ran.stderr.contains("can't write"),
                    "{arguments}: {ran:?}"
                );
            });
        }
    });
}

#[test]
fn one_level_of_a_pack_takes_no_memory_for_the_rest() {
    let levels =
        ["S.G\n", "--break 1\nS.G\n", "2,0,3\n", "[[2,0,3]]\n", "#@$.#\n", "+-+-+\n|S G|\n+-+-+\n"];
    let least = least_memory();
    for level in levels {
        // All of them would take 30 MB.
        let folder = folder_with(&[("pack", &format!("{level}\n").repeat(50_000))]);
        let ran = run_with_memory(least + 12_000, folder.path(), "show pack --level 40000");
        assert!(ran.status == 0 && ran.stdout.contains("level 40000 of 50000"), "{ran:?}");
    }
}

#[test]
fn a_map_is_converted_a_block_at_a_time() {
    let folder = folder_with(&[("map.pbm", &format!("P4 4000 4000 {}", "U".repeat(2_000_000)))]);
    let least = least_memory();
    for out in ["out.txt", "out.npy"] {
        // The picture takes 16 MB until it is a map, and so would each copy of what is written.
        let ran = run_with_memory(
            least + 32_000,
            folder.path(),
            &format!("show map.pbm --json --out {out}"),
        );
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        assert!(fs::metadata(folder.path().join(out)).unwrap().len() > 16_000_000);
    }
}
