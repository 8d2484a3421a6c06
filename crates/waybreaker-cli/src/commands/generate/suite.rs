//! A folder of `.in` and `.out` files for a contest problem.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use waybreaker_gen::contest;
use waybreaker_io::judge::Problem;
use waybreaker_io::printable;

use super::Args;
use crate::exit::Exit;
use crate::output::{self, OutFile};
use crate::{interrupt, words};

/// The whole set is held in memory, so that a clash is found before any file is written.
const MOST_RANDOM_TESTS: u32 = 5000;

pub fn write(problem: Problem, args: &Args) -> Result<Exit> {
    if args.count > MOST_RANDOM_TESTS {
        bail!("--count {} is past the limit of {MOST_RANDOM_TESTS} random tests", args.count);
    }
    let folder = args.out.as_deref().unwrap_or(Path::new(problem.name()));
    let tests: Vec<_> = contest::suite(problem, args.seed, args.count).collect();
    let digits = tests.len().to_string().len();
    let stems: Vec<String> = (1..)
        .zip(&tests)
        .map(|(number, test)| format!("{number:0digits$}-{}", test.name))
        .collect();
    let files = stems.iter().zip(&tests).flat_map(|(stem, test)| {
        [("in", test.input()), ("out", test.output())]
            .map(|(extension, text)| (folder.join(format!("{stem}.{extension}")), text))
    });
    let files: Vec<(PathBuf, String)> = files.collect();
    let clashes = |(path, text): &&(PathBuf, String)| {
        path.exists() && fs::read(path).ok().as_deref() != Some(text.as_bytes())
    };
    if !args.force
        && let Some((path, _)) = files.iter().find(clashes)
    {
        bail!(
            "{} holds another test: give --force to write over it, or another --out",
            path.display()
        );
    }

    fs::create_dir_all(folder)
        .with_context(|| format!("can't make the folder {}", folder.display()))?;
    let cancel = interrupt::catch();
    for pair in files.chunks(2) {
        if cancel.is_cancelled() {
            output::remark("interrupted: the set is not complete");
            return Ok(Exit::Limit);
        }
        for (path, text) in pair {
            OutFile::new(path, &[])?.write_bytes(text.as_bytes())?;
        }
    }
    output::print(|out| {
        let width = stems.iter().map(String::len).max().unwrap_or(0);
        for (stem, test) in stems.iter().zip(&tests) {
            writeln!(out, "{stem:width$}  {}", test.about)?;
        }
        let folder = folder.to_string_lossy();
        writeln!(out, "Wrote {} to {}.", words::many(tests.len(), "test"), printable(&folder))
    })?;
    Ok(Exit::Success)
}
