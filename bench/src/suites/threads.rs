//! `batch` on two threads beside one, as whole processes.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use waybreaker::Board;
use waybreaker_gen::maps;

use crate::courses::{self, Course, rules};

pub fn threads(seed: u64) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [stack, pack, scenario] =
        ["stack.npy", "rubble.txt", "noise.scen"].map(|name| folder.path().join(name));

    let grids = (0..300_000).map(|index| Board::new(courses::noise(16, 35, seed << 32 | index).1));
    waybreaker_io::write::npy_stack(std::fs::File::create(&stack)?, [300_000, 16, 16], grids)?;
    let levels = (0..3000).map(|index| {
        Ok(format!("{}\n", Board::new(maps::rubble(12, 12, 0.1, 0.3, seed << 32 | index)?)))
    });
    std::fs::write(&pack, levels.collect::<Result<String>>()?)?;
    write_scenario(
        &scenario,
        &Course::scattered("", &courses::noise(512, 20, seed).1, 5000, &rules(|query| query), seed),
    )?;

    println!("\n## `batch` on two threads beside one\n");
    println!("The ceiling is what the machine gains from two separate runs at once.\n");
    println!("{:32}{:>10}{:>10}{:>9}{:>9}", "course", "one ms", "two ms", "ratio", "ceiling");
    for (name, file, flags) in [
        ("300,000 maps of 16×16, 3 breaks", stack, "--from 0,0 --to 15,15 --break 3"),
        ("3,000 levels of 12×12 rubble", pack, "--from 0,0 --to 11,11"),
        ("5,000 routes on 512×512 noise", scenario, "--moves 8"),
    ] {
        let command = |threads: &str| -> Result<Command> {
            let mut command = Command::new(std::env::current_exe()?);
            command
                .args([crate::AS_COMMAND, "batch", "--threads", threads].map(OsStr::new))
                .arg(&file)
                .args(flags.split(' '));
            Ok(command)
        };
        let [alone, together] = [command("1")?.output()?, command("2")?.output()?];
        ensure!(
            alone.status.success() && alone.stdout == together.stdout,
            "on {name}, the output depends on the threads"
        );
        let mut best = [f64::INFINITY; 3];
        for _ in 0..7 {
            for (best, runs) in best.iter_mut().zip([&["1"][..], &["2"], &["1", "1"]]) {
                let began = Instant::now();
                let start = |threads: &&str| -> Result<Child> {
                    Ok(command(threads)?.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?)
                };
                for mut child in runs.iter().map(start).collect::<Result<Vec<_>>>()? {
                    child.wait()?;
                }
                *best = best.min(began.elapsed().as_secs_f64() * 1e3);
            }
        }
        let [one, two, pair] = best;
        println!("{name:32}{one:10.1}{two:10.1}{:8.2}×{:8.2}×", one / two, 2.0 * one / pair);
    }
    Ok(())
}

/// Writes a 512×512 course as a Moving AI scenario, with its map beside it. Lengths are left as 0.
fn write_scenario(path: &Path, course: &Course) -> Result<()> {
    std::fs::write(
        path.with_file_name("a.map"),
        format!("type octile\nheight 512\nwidth 512\nmap\n{}", course.texts[0].replace('#', "@")),
    )?;
    let lines = course.ends.iter().map(|(from, to)| {
        format!("0\ta.map\t512\t512\t{}\t{}\t{}\t{}\t0\n", from.col, from.row, to.col, to.row)
    });
    Ok(std::fs::write(path, format!("version 1\n{}", lines.collect::<String>()))?)
}
