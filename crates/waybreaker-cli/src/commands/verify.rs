//! `waybreaker verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use waybreaker::{Cost, Count, Goal, Outcome, Query, Route, Status};
use waybreaker_draw::Scene;
use waybreaker_io::report::Detail;
use waybreaker_io::{Attempt, Verification, decode, read_attempt};

use crate::exit::Exit;
use crate::input::{self, MapArgs, Opened};
use crate::search::SearchArgs;
use crate::{output, progress, words};

#[derive(clap::Args)]
pub struct Args {
    /// The moves, such as drRu, 3r2(dl) or [ul]; or a JSON path, or the JSON that `solve` printed
    #[arg(
        long,
        value_name = "MOVES",
        required_unless_present = "route_file",
        conflicts_with = "route_file"
    )]
    route: Option<String>,
    /// A file that holds the route, or - for standard input
    #[arg(long, value_name = "FILE")]
    route_file: Option<PathBuf>,
    /// Also solve the map, and say how far from optimal the route is
    #[arg(long)]
    optimal: bool,
    /// Print one JSON object, not a picture
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (opened, attempt) = (self.map.open()?, self.attempt()?);
        let map = &opened.level.board.map;
        let query = opened.ask(&self.search)?;
        let verification = attempt.verify(map, &query).map_err(|error| opened.misfit(error))?;
        let minimized = query.rules.minimized(map);
        let solve = |limits| waybreaker::solve(map, &query.clone().limits(limits));
        let optimum = self
            .optimal
            .then(|| progress::watch(&query.limits, minimized[0], solve))
            .transpose()?;

        let review = Review { verification, optimum, minimized };
        if self.json {
            opened.remark_notes();
            output::tell_json(&review.report(Detail::new(false, opened.level.frame, map)))?;
        } else {
            output::tell(|out| review.describe(out, &opened, &query))?;
        }
        Ok(match &review.optimum {
            _ if !review.verification.complete => Exit::Failure,
            Some(optimum) => Exit::from(&optimum.status),
            None => Exit::Success,
        })
    }

    fn attempt(&self) -> Result<Attempt> {
        let Some(path) = &self.route_file else {
            let route = self.route.as_deref().unwrap_or_default();
            return read_attempt(route).context(if Path::new(route).is_file() {
                "--route takes the moves themselves, and --route-file a file of them"
            } else {
                "--route"
            });
        };
        let read = || -> Result<Attempt> { Ok(read_attempt(&decode(&input::read_bytes(path)?))?) };
        read().with_context(|| input::name_of(path))
    }
}

struct Review<'a> {
    verification: Verification,
    optimum: Option<Outcome>,
    minimized: &'a [Count],
}

impl Review<'_> {
    /// The optimal route, if it was found and the attempt is fit to compare with it.
    fn rival(&self) -> Option<&Route> {
        self.optimum.as_ref().filter(|_| self.verification.complete)?.route()
    }

    /// The first count in which the attempt is worse, with its amount and the optimum's.
    fn shortfall(&self, rival: &Route) -> Option<(Count, Cost, Cost)> {
        let amounts = |&count: &Count| {
            (count, self.verification.route.counts().get(count), rival.counts().get(count))
        };
        self.minimized.iter().map(amounts).find(|(_, ours, best)| ours != best)
    }

    fn report<'a>(&'a self, detail: Detail<'a>) -> impl Serialize {
        #[derive(Serialize)]
        struct Report<A, B> {
            #[serde(flatten)]
            verification: A,
            #[serde(skip_serializing_if = "Option::is_none")]
            optimal: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            optimum: Option<B>,
        }
        Report {
            verification: detail.verification(&self.verification),
            optimal: self.rival().map(|rival| self.shortfall(rival).is_none()),
            optimum: self.optimum.as_ref().map(|optimum| detail.outcome(optimum, self.minimized)),
        }
    }

    fn describe(&self, out: &mut dyn Write, opened: &Opened, query: &Query) -> io::Result<()> {
        let Verification { route, complete, fault, .. } = &self.verification;
        let counts = words::counts(route, opened.level.frame);
        write!(out, "{}", opened.heading())?;
        match (fault, &query.goal) {
            (Some(fault), _) => writeln!(out, "Not legal: {}", fault.message)?,
            _ if *complete => writeln!(out, "Legal and complete: {counts}")?,
            (None, Goal::Targets(_)) => {
                writeln!(out, "Legal, but a target is left without a rock: {counts}")?
            }
            (None, _) => {
                writeln!(out, "Legal, but it ends at {}, which is no goal: {counts}", route.end())?
            }
        }
        if let Some(optimum) = &self.optimum {
            writeln!(out, "{}", self.comparison(optimum))?;
        }
        let scene = Scene::new(&opened.level.board.map, query).route(route);
        write!(out, "\n{}", waybreaker_draw::route_text(&scene, output::screen()))
    }

    fn comparison(&self, optimum: &Outcome) -> String {
        match (&optimum.status, self.rival().map(|rival| self.shortfall(rival))) {
            (_, Some(None)) => format!("Optimal: it has the {}.", words::order(self.minimized)),
            (_, Some(Some((count, ours, best)))) => {
                let excess = words::length(ours.to_f64() - best.to_f64(), None);
                format!(
                    "Not optimal: {excess} over the best, which has {}.",
                    words::amount(count, best)
                )
            }
            (Status::Found(best), None) => {
                format!("The best route has {}.", words::counts(best, None))
            }
            (Status::NoRoute, None) => "The map has no route at all.".to_owned(),
            (Status::Limit { limit, lower_bound }, None) => {
                format!(
                    "The optimum is not known: {}.",
                    words::stop_with_bound(*limit, self.minimized[0], *lower_bound)
                )
            }
        }
    }
}
