//! A folder of `.in` and `.out` files for a contest problem.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use waybreaker_gen::contest::{self, Test};
use waybreaker_io::judge::Description;
use waybreaker_io::printable;

use super::Args;
use crate::exit::Exit;
use crate::interrupt::Grace;
use crate::output::{self, OutFile};
use crate::programs::{Allowed, Program, Runner, raise_stack_limit};
use crate::{interrupt, problem, words};

/// The whole set is held in memory, so that a clash is found before any file is written.
const MOST_RANDOM_TESTS: u32 = 5000;

/// What a reference may take for one test.
const REFERENCE_TIME: Duration = Duration::from_secs(60);
const REFERENCE_BYTES: u64 = 4 << 30;

pub fn write(problem: &Description, args: &Args) -> Result<Exit> {
    if args.count > MOST_RANDOM_TESTS {
        bail!("--count {} is past the limit of {MOST_RANDOM_TESTS} random tests", args.count);
    }
    let folder = args.out.as_deref().unwrap_or(Path::new(problem.name()));
    if folder.exists() && !folder.is_dir() {
        bail!("{} is not a folder, and a set of tests needs one", folder.display());
    }
    let tests: Vec<_> = contest::suite_of(problem, args.seed, args.count).collect();
    interrupt::end_if_memory_was_refused();
    if tests.is_empty() {
        return Err(problem::has_no_inputs(problem));
    }
    let digits = tests.len().to_string().len();
    let stems: Vec<String> = (1..)
        .zip(&tests)
        .map(|(number, test)| format!("{number:0digits$}-{}", test.name))
        .collect();
    let outputs = match &args.reference {
        Some(path) => Some(reference_outputs(path, problem, &tests, &stems)?),
        None => problem.has_output().then(|| tests.iter().map(Test::output).collect()),
    };
    let per_test = 1 + usize::from(outputs.is_some());
    let mut outputs = outputs.into_iter().flatten();
    let mut files = Vec::new();
    for (stem, test) in stems.iter().zip(&tests) {
        files.push((folder.join(format!("{stem}.in")), test.input()));
        files.extend(outputs.next().map(|text| (folder.join(format!("{stem}.out")), text)));
    }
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
    let grace = Grace::new();
    for (outlets, pair) in outlets?.chunks(per_test).zip(files.chunks(per_test)) {
        if interrupt::has_come() {
            output::remark("interrupted: the set is not complete");
            return Ok(Exit::Limit);
        }
        OutFile::write_all(outlets.iter().zip(pair.iter().map(|(_, text)| text.as_str())))
            .context("the set is not complete")?;
    }
    drop(grace);
    remark_strays(folder, tests.len());
    if per_test == 1 {
        let name = problem.name();
        output::remark(format_args!(
            "note: {name} has no [output], so only inputs were written; --reference gives answers"
        ));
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

/// What a program prints for each test.
fn reference_outputs(
    path: &Path,
    problem: &Description,
    tests: &[Test<&Description>],
    stems: &[String],
) -> Result<Vec<String>> {
    let (runner, allowed) = (Runner::new()?, Allowed::new(REFERENCE_TIME, REFERENCE_BYTES));
    let reference = Program::of_file(path, problem, None, &runner)?;
    raise_stack_limit();
    let mut outputs = Vec::new();
    for (test, stem) in tests.iter().zip(stems) {
        let run = runner.run(&reference, &test.input(), allowed)?;
        match run.failure(allowed) {
            None => outputs.push(run.stdout),
            Some(why) => bail!(
                "the reference failed on {stem} ({why}), so nothing was written\n{}",
                run.stderr.trim_end()
            ),
        }
    }
    Ok(outputs)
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
