//! `waybreaker check`.

mod expect;
mod junit;
mod keys;
mod manifest;
mod update;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use waybreaker_draw::Screen;
use waybreaker_io::{Level, decode, printable};

use self::expect::{Finding, Grade, Trial};
use self::manifest::{Entry, Manifest, Subject};
use crate::exit::Exit;
use crate::output::{self, OutFile, folder_of};
use crate::search::Question;
use crate::{input, ordered, progress, words};

#[derive(clap::Args)]
pub struct Args {
    /// A TOML file of levels and what each should give
    manifest: PathBuf,
    /// Record today's pars in the manifest, keeping its comments
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    threads: ordered::Threads,
}

/// One level, and how it did.
struct Checked {
    subject: Subject,
    title: Option<String>,
    trial: Trial,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let name = input::name_of(&self.manifest);
        let bytes = input::read_bytes(&self.manifest).with_context(|| name.clone())?;
        let text = decode(&bytes);
        let manifest = Manifest::parse(&text).with_context(|| name.clone())?;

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
        let results = self.check_all(&manifest, levels)?;

        let updated =
            self.update.then(|| update::record_pars(&text, &manifest, &results)).transpose()?;
        if let Some((new_text, changed)) = &updated {
            if *changed > 0 {
                OutFile::replacing(&self.manifest)?.write_bytes(new_text.as_bytes())?;
            }
            output::print(|out| {
                writeln!(out, "Recorded new pars for {} in {name}", words::many(*changed, "level"))
            })?;
        }
        if let Some(file) = junit {
            file.write(|out| junit::write(out, &name, &results))?;
        }
        output::print(|out| summarise(out, &results))
    }

    fn check_all(
        &self,
        manifest: &Manifest,
        levels: Vec<Vec<(Subject, Result<Level>)>>,
    ) -> Result<Vec<Checked>> {
        let threads = self.threads.count();
        let questions: Vec<Question> =
            manifest.entries.iter().map(|entry| entry.search.question(threads)).collect();
        let (bar, screen) = (progress::Bar::new(), output::screen());
        bar.expect(levels.iter().map(Vec::len).sum());

        let mut results = Vec::new();
        let check = |(): &mut (), (subject, level): (Subject, Result<Level>)| {
            let (entry, question) = (&manifest.entries[subject.entry], &questions[subject.entry]);
            self.check_one(entry, question, subject, level)
        };
        ordered::for_each(threads, levels.into_iter().flatten(), check, |checked| {
            bar.advance(1, || output::print(|out| checked.describe(out, screen)))?;
            results.push(checked);
            Ok(())
        })?;
        Ok(results)
    }

    fn check_one(
        &self,
        entry: &Entry,
        question: &Question,
        subject: Subject,
        level: Result<Level>,
    ) -> Checked {
        let title = level.as_ref().ok().and_then(|level| level.title.clone());
        let expected = entry.expectation(&subject);
        let trial = level
            .and_then(|level| expected.try_on(level, question, self.update))
            .unwrap_or_else(Trial::from);
        Checked { subject, title, trial }
    }
}

impl Checked {
    /// The file, the level and its title.
    fn name(&self) -> String {
        let level =
            self.subject.number.map(|number| format!(", level {number}")).unwrap_or_default();
        let title = self.title.as_ref().map(|title| format!(" \"{title}\"")).unwrap_or_default();
        printable(&format!("{}{level}{title}", self.subject.file)).into_owned()
    }

    fn describe(&self, out: &mut dyn Write, screen: Screen) -> io::Result<()> {
        let label = match self.trial.grade() {
            Grade::Pass => "ok",
            Grade::Undecided => "LIMIT",
            Grade::Fail => "FAIL",
            Grade::Error => "ERROR",
        };
        writeln!(out, "{label:<6}{}", self.name())?;
        for finding @ Finding { message, .. } in &self.trial.findings {
            writeln!(out, "      {}", printable(message))?;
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

fn summarise(out: &mut dyn Write, results: &[Checked]) -> io::Result<Exit> {
    let [passed, undecided, failed, unread] =
        [Grade::Pass, Grade::Undecided, Grade::Fail, Grade::Error]
            .map(|grade| count(results, grade));
    let levels = words::many(results.len(), "level");
    writeln!(
        out,
        "{levels}: {passed} ok, {failed} failed, {undecided} undecided, {unread} in error"
    )?;
    Ok(match results.iter().map(|checked| checked.trial.grade()).max() {
        None | Some(Grade::Pass) => Exit::Success,
        Some(Grade::Undecided) => Exit::Limit,
        Some(Grade::Fail) => Exit::Failure,
        Some(Grade::Error) => Exit::BadInput,
    })
}
