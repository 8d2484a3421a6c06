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
    if folder.exists() && !folder.is_dir() {
        bail!("{} is not a folder, and a set of tests needs one", folder.display());
    }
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
        let is_same = || path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes());
        path.exists() && !is_same()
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
    let outlets: Result<Vec<_>> = files.iter().map(|(path, _)| OutFile::new(path, &[])).collect();
    let cancel = interrupt::catch();
    for (outlets, pair) in outlets?.chunks(2).zip(files.chunks(2)) {
        if cancel.is_cancelled() {
            output::remark("interrupted: the set is not complete");
            return Ok(Exit::Limit);
        }
        OutFile::write_all(outlets.iter().zip(pair.iter().map(|(_, text)| text.as_str())))
            .context("the set is not complete")?;
    }
    remark_strays(folder, tests.len());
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

/// Another `--count` renumbers the tests, which leaves the old ones beside the new.
fn remark_strays(folder: &Path, written: usize) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let inputs = entries.filter(|entry| entry.path().extension().is_some_and(|end| end == "in"));
    if let strays @ 1.. = inputs.count().saturating_sub(written) {
        let strays = words::many(strays, "test");
        output::remark(format_args!("note: {} also holds {strays} from before", folder.display()));
    }
}
