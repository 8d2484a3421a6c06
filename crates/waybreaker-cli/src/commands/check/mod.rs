//! `waybreaker check`.

mod expect;
mod files;
mod junit;
mod keys;
mod manifest;
mod subjects;
mod trial;
mod update;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use waybreaker_api::{batch, name_of, read_file};
use waybreaker_draw::Screen;
use waybreaker_io::{Level, decode};

use self::expect::Expectation;
use self::manifest::{Entry, Manifest};
use self::subjects::Subject;
use self::trial::{Finding, Grade, Trial};
use crate::exit::Exit;
use crate::output::{self, OutFile, folder_of};
use crate::{progress, search, words};

const BOM: &str = "\u{FEFF}";

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file of levels and what each should give
    manifest: PathBuf,
    /// Record today's pars in the manifest, keeping its comments
    #[arg(long)]
    update: bool,
    /// Name each rock, key, item or tile without which the optimum is the same
    #[arg(long)]
    unneeded: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    threads: search::Threads,
}

/// One level, and how it did.
struct Checked {
    subject: Subject,
    title: Option<String>,
    /// What was chosen or rounded in reading it.
    notes: Vec<String>,
    trial: Trial,
    time: Duration,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let name = name_of(&self.manifest);
        let bytes = read_file(&self.manifest).with_context(|| name.clone())?;
        let text = decode(&bytes);
        if text.contains('\0') {
            bail!("{name}: expected text, found a zero byte; if this is UTF-16, save it as UTF-8");
        }
        let mut manifest = Manifest::parse(&text).with_context(|| name.clone())?;

        let mut inputs = vec![self.manifest.clone()];
        let mut levels = Vec::new();
        for entry in &manifest.entries {
            levels.push(
                entry
                    .levels(folder_of(&self.manifest), &mut inputs)
                    .with_context(|| name.clone())?,
            );
        }
        let junit = self.junit.as_deref().map(|path| OutFile::new(path, &inputs)).transpose()?;
        let rewrite = self.update.then(|| self.rewritable(&bytes)).transpose()?;
        let results = self.check_all(&mut manifest, levels)?;

        if let Some(file) = rewrite {
            let (new_text, changed) = update::record_pars(&text, &manifest, &results)?;
            if changed > 0 {
                let mark = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
                file.write(|out| write!(out, "{mark}{new_text}"))?;
            }
            let levels = words::many(changed, "level");
            output::tell(|out| {
                writeln!(out, "Recorded new pars for {levels} in {}", words::line(&name))
            })?;
        }
        if let Some(file) = junit {
            file.write(|out| junit::write(out, &name, &results))?;
        }
        output::tell(|out| summarise(out, &results))?;
        Ok(match results.iter().map(|checked| checked.trial.grade()).max() {
            None | Some(Grade::Pass) => Exit::Success,
            Some(Grade::Undecided) => Exit::Limit,
            Some(Grade::Fail) => Exit::Failure,
            Some(Grade::Error) => Exit::BadInput,
        })
    }

    /// The manifest as a file to write, if nothing in it would be lost.
    fn rewritable(&self, bytes: &[u8]) -> Result<OutFile> {
        let name = name_of(&self.manifest);
        if self.manifest == Path::new("-") {
            bail!("--update can't rewrite {name}");
        } else if str::from_utf8(bytes).is_err() {
            bail!("--update can't rewrite {name} without changing its text: save it as UTF-8");
        }
        OutFile::new(&self.manifest, &[])
    }

    fn check_all(
        &self,
        manifest: &mut Manifest,
        levels: Vec<Vec<(Subject, Result<Level>)>>,
    ) -> Result<Vec<Checked>> {
        let threads = self.threads.count();
        for Entry { options, .. } in &mut manifest.entries {
            options.limits = search::begin(options, threads);
        }
        let (bar, screen) = (progress::Bar::new(), output::screen());
        bar.expect(levels.iter().map(Vec::len).sum());

        let mut results = Vec::new();
        let check = |(): &mut (), (subject, level): (Subject, Result<Level>)| {
            self.check_one(&manifest.entries[subject.entry], subject, level)
        };
        let jobs = levels.into_iter().flatten();
        batch::for_each(
            threads,
            jobs,
            || (),
            check,
            |checked| -> Result<()> {
                bar.advance(1, || output::tell(|out| checked.describe(out, screen)))?;
                results.push(checked);
                Ok(())
            },
        )?;
        Ok(results)
    }

    fn check_one(&self, entry: &Entry, subject: Subject, level: Result<Level>) -> Checked {
        let (title, notes) = level
            .as_ref()
            .map(|level| (level.title.clone(), level.notes.clone()))
            .unwrap_or_default();
        let expected =
            Expectation { notes_unneeded: self.unneeded, ..entry.expectation(&subject.key()) };
        let began = Instant::now();
        let trial = level
            .and_then(|level| expected.try_on(level, &entry.options, self.update))
            .unwrap_or_else(Trial::from);
        Checked { subject, title, notes, trial, time: began.elapsed() }
    }
}

impl Checked {
    /// The file, the level and its title.
    fn name(&self) -> String {
        let level =
            self.subject.number.map(|number| format!(", level {number}")).unwrap_or_default();
        let title = self
            .title
            .as_ref()
            .map(|title| format!(" \"{}\"", words::title(title)))
            .unwrap_or_default();
        format!("{}{level}{title}", words::line(&self.subject.file))
    }

    fn describe(&self, out: &mut dyn Write, screen: Screen) -> io::Result<()> {
        let label = match self.trial.grade() {
            Grade::Pass => "ok",
            Grade::Undecided => "LIMIT",
            Grade::Fail => "FAIL",
            Grade::Error => "ERROR",
        };
        writeln!(out, "{label:<6}{}", self.name())?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(out, "      note: {}", words::line(note)))?;
        for finding @ Finding { message, .. } in &self.trial.findings {
            writeln!(out, "      {}", words::line(message))?;
            self.trial
                .picture(finding, screen)
                .lines()
                .try_for_each(|line| writeln!(out, "{}", format!("      {line}").trim_end()))?;
        }
        Ok(())
    }
}

fn count(results: &[Checked], grade: Grade) -> usize {
    results.iter().filter(|checked| checked.trial.grade() == grade).count()
}

fn summarise(out: &mut dyn Write, results: &[Checked]) -> io::Result<()> {
    let [passed, undecided, failed, unread] =
        [Grade::Pass, Grade::Undecided, Grade::Fail, Grade::Error]
            .map(|grade| count(results, grade));
    let levels = words::many(results.len(), "level");
    writeln!(
        out,
        "{levels}: {passed} ok, {failed} failed, {undecided} undecided, {unread} in error"
    )
}
