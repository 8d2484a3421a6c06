//! `waybreaker judge`.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use waybreaker::{Limits, Map, Query, Route, Solver};
use waybreaker_draw::Scene;
use waybreaker_io::judge::Problem;

use super::Cli;
use crate::exit::Exit;
use crate::{input, memory, output, search, words};

#[derive(Default, clap::Args)]
pub struct Args {
    /// The problem, such as boj-14442
    #[arg(required_unless_present = "list")]
    problem: Option<Problem>,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
    /// Also draw each route
    #[arg(long)]
    show: bool,
    /// Describe the problems
    #[arg(long, exclusive = true)]
    list: bool,
    /// Give up on a case after this long
    #[arg(long, value_name = "SECONDS", value_parser = search::seconds, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// Give up at this much working memory, such as 512M [default: 2G, or half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = search::bytes, help_heading = "Limits")]
    memory_limit: Option<usize>,
    /// Give up on a case after this many states
    #[arg(long, value_name = "N", value_parser = search::states, help_heading = "Limits")]
    state_limit: Option<u64>,
}

impl Cli {
    /// Reads `judge PROBLEM` without the full parser, which takes longer to build than most of a
    /// judge's inputs do to solve.
    pub fn plain_judge(arguments: &[OsString]) -> Option<Self> {
        let [_, command, problem] = arguments else { return None };
        let problem = problem.to_str().filter(|_| command == "judge")?.parse().ok()?;
        Some(Self::Judge(Args { problem: Some(problem), ..Args::default() }))
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let Some(problem) = self.problem else { return list() };
        memory::prefer_huge_pages();
        let path = self.file.as_deref().unwrap_or(Path::new("-"));
        let mut reader = problem.reader(open(path).with_context(|| input::name_of(path))?);
        let limits = self.limits();
        // Freeing a large search's memory would only hold up the end of the process.
        let solver = Box::leak(Box::new(Solver::new(Map::new(1, 1)?)));
        // Nothing is printed until the whole input is known to be good.
        let (mut answers, mut case) = (String::new(), 0);
        while let Some(query) =
            reader.next_case(solver.map_mut()).with_context(|| input::name_of(path))?
        {
            case += 1;
            let query = query.limits(limits.clone());
            let route = match problem.solve(solver, &query) {
                Ok(route) => route,
                Err(stopped) => {
                    let count = query.rules.minimized(solver.map())[0];
                    let why = words::stop_with_bound(stopped.limit, count, stopped.lower_bound);
                    output::remark(format_args!("case {case} is undecided: {why}"));
                    return Ok(Exit::Limit);
                }
            };
            answers += &problem.answer(route.as_ref());
            if self.show {
                writeln!(answers, "\n{}", picture(solver.map(), &query, route.as_ref()))?;
            }
        }
        output::print(|out| writeln!(out, "{}", answers.trim_end()))?;
        Ok(Exit::Success)
    }

    fn limits(&self) -> Limits {
        let mut limits =
            Limits::default().memory(self.memory_limit.unwrap_or_else(|| memory::default_limit(1)));
        (limits.time, limits.states) = (self.time_limit, self.state_limit);
        limits
    }
}

/// A case with its route drawn and spelled out.
pub fn picture(map: &Map, query: &Query, route: Option<&Route>) -> String {
    let drawing =
        waybreaker_draw::route_text(&Scene::new(map, query).route(route), output::screen());
    match route {
        Some(route) => format!("{drawing}{}\n", words::moves_from(route)),
        None => format!("{drawing}There is no route.\n"),
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn list() -> Result<Exit> {
    output::print(|out| {
        Problem::ALL.iter().try_for_each(|problem| {
            writeln!(out, "{problem:10} {}\n{:10} {}", problem.title(), "", problem.summary())
        })
    })?;
    Ok(Exit::Success)
}
