//! Verifying the solutions that a pack holds.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use waybreaker::{Solver, Status};
use waybreaker_api::{Error, Question, Review};
use waybreaker_io::{Level, Solution, read_attempt};

use crate::exit::Exit;
use crate::input::Loaded;
use crate::interrupt::Grace;
use crate::search::{self, advise};
use crate::{interrupt, output, words};

/// One solution, and where it is.
#[derive(Serialize)]
struct Subject<'a> {
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    /// The line over its moves.
    solution: Option<&'a str>,
}

#[derive(Default)]
struct Tally {
    complete: usize,
    failed: usize,
    saved_games: usize,
    undecided: usize,
    bad_levels: usize,
}

/// Replays each solution of the level that the options pick, or of every level.
pub fn verify(loaded: Loaded, as_json: bool) -> Result<Exit> {
    let Loaded { levels, first, mut options, name, .. } = loaded;
    let levels = || (first..).zip(&levels);
    if !levels().any(|(_, level)| level.as_ref().is_ok_and(|level| !level.solutions.is_empty())) {
        bail!("{name}: {}", Error::NoSolution.with_flags());
    }
    options.limits = search::begin(&options, 1);

    let (mut tally, _grace) = (Tally::default(), Grace::new());
    for (index, level) in levels().take_while(|_| !interrupt::has_come()) {
        let verified = level.as_ref().map_err(|error| advise(error.clone())).and_then(|level| {
            let mut solver = Solver::new(level.board.map.clone());
            let mut question = Question::new(&options, level, &mut solver).map_err(advise)?;
            level.solutions.iter().try_for_each(|solution| {
                verify_one((index, level), solution, &mut question, &mut tally, as_json)
            })
        });
        match verified {
            // Output that fails is no level's fault, and would fail for every other.
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => {
                tally.bad_levels += 1;
                output::remark(format_args!("error: {name}, level {}: {error:#}", index + 1));
            }
            Ok(()) => {}
        }
    }
    let Tally { complete, failed, saved_games, undecided, bad_levels } = tally;
    let [complete, saved_games] =
        [words::many(complete, "good solution"), words::many(saved_games, "saved game")];
    output::remark(format_args!("{complete}, {failed} failed, {saved_games}"));
    Ok(match (bad_levels, failed) {
        (1.., _) => Exit::BadInput,
        (_, 1..) => Exit::Failure,
        _ if undecided > 0 => Exit::Limit,
        _ => Exit::Success,
    })
}

fn verify_one(
    (index, level): (usize, &Level),
    solution: &Solution,
    question: &mut Question,
    tally: &mut Tally,
    as_json: bool,
) -> Result<()> {
    let subject =
        Subject { index, title: level.title.as_deref(), solution: solution.title.as_deref() };
    if solution.is_reversed() {
        output::remark_notes([format!(
            "{}: it is played in reverse, and is not checked",
            subject.name()
        )]);
        return Ok(());
    }
    let attempt = read_attempt(&solution.moves).context("in a solution")?;
    let review = question.score(&attempt).map_err(advise)?;
    let (label, count) = match &review.verification {
        played if played.complete => ("ok", &mut tally.complete),
        played if played.fault.is_none() && !solution.claims_to_solve() => {
            ("saved", &mut tally.saved_games)
        }
        _ => ("FAIL", &mut tally.failed),
    };
    *count += 1;
    let status = review.optimum.as_ref().map(|optimum| &optimum.status);
    let is_cut_short = review.mistakes.is_some_and(|found| found.limit.is_some());
    tally.undecided += usize::from(is_cut_short || matches!(status, Some(Status::Limit { .. })));
    if !as_json {
        return output::tell(|out| describe(out, label, &subject, &review, question));
    }
    #[derive(Serialize)]
    struct Line<'a, R> {
        #[serde(flatten)]
        subject: Subject<'a>,
        #[serde(flatten)]
        review: R,
    }
    output::tell_json(&Line { subject, review: review.report(question) })
}

fn describe(
    out: &mut dyn Write,
    label: &str,
    subject: &Subject,
    review: &Review,
    question: &Question,
) -> io::Result<()> {
    writeln!(out, "{label:<6}{}", subject.name())?;
    super::verdict(review, None, question).try_for_each(|line| writeln!(out, "      {line}"))
}

impl Subject<'_> {
    fn name(&self) -> String {
        let title =
            self.title.map(|title| format!(" \"{}\"", words::title(title))).unwrap_or_default();
        let solution =
            self.solution.map(|title| format!(", {}", words::title(title))).unwrap_or_default();
        format!("level {}{title}{solution}", self.index + 1)
    }
}
