//! `waybreaker solve`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::HumanBytes;
use serde::Serialize;
use waybreaker::{
    Goal, Limit, Map, Nearest, Obstacle, Outcome, Query, QueryError, Route, Solver, Status,
};
use waybreaker_draw::{Picture, Scene};
use waybreaker_io::Frame;
use waybreaker_io::report::Detail;

use crate::exit::Exit;
use crate::input::{MapArgs, Opened};
use crate::output;
use crate::search::{SearchArgs, lasting_solver};
use crate::{progress, words};

const PICTURES: [(&str, Picture); 3] =
    [("svg", Picture::Svg), ("png", Picture::Png), ("gif", Picture::Gif)];

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object, not a picture
    #[arg(long)]
    json: bool,
    /// Also draw the route to a .svg, a .png or an animated .gif
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// If there is no route, get as close to the goal as possible
    #[arg(long)]
    nearest: bool,
    /// If there is no route, don't work out why
    #[arg(long)]
    no_explain: bool,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// An outcome, and what was worked out afterwards if it was "no route".
struct Answer {
    outcome: Outcome,
    obstacle: Option<Obstacle>,
    nearest: Option<Nearest>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let opened = self.map.open()?;
        let (level, map) = (&opened.level, &opened.level.board.map);
        let out_file = opened.out_file(self.out.as_deref(), &PICTURES)?;
        let query = opened.ask(&self.search)?;
        if self.nearest && matches!(query.goal, Goal::Targets(_)) {
            bail!("{}: --nearest needs a goal to stand on, not targets for rocks", opened.name);
        }
        let answer =
            self.answer(lasting_solver(map), &query).map_err(|error| opened.misfit(error))?;

        let scene =
            Scene::new(map, &query).route(answer.route_to_draw()).title(level.title.as_deref());
        if let Some((file, picture)) = out_file {
            let note = answer.note(level.frame);
            let scene = scene.note(note.as_deref());
            file.write_bytes(&waybreaker_draw::route_picture(&scene, picture)?)?;
        }
        if self.json {
            opened.remark_notes();
            output::tell_json(&answer.report(Detail::new(true, level.frame, map), map, &query))?;
        } else {
            output::tell(|out| answer.describe(out, &opened, &query, &scene))?;
        }
        Ok(Exit::from(&answer.outcome.status))
    }

    fn answer(&self, solver: &mut Solver, query: &Query) -> Result<Answer, QueryError> {
        let (began, first_count) = (Instant::now(), query.rules.minimized(solver.map())[0]);
        let outcome = progress::watch(&query.limits, first_count, |limits| {
            solver.solve(&query.clone().limits(limits))
        })?;
        let mut answer = Answer { outcome, obstacle: None, nearest: None };
        if answer.outcome.status == Status::NoRoute {
            let brief = query.limits.clone().brief(solver.map());
            let bounded = || {
                let mut bounded = query.clone().limits(brief.clone());
                bounded.limits.time = brief.time.map(|time| time.saturating_sub(began.elapsed()));
                bounded
            };
            answer.nearest = self.nearest.then(|| solver.nearest(&bounded())).transpose()?;
            answer.obstacle = (!self.no_explain).then(|| solver.explain(&bounded())).transpose()?;
        }
        Ok(answer)
    }
}

impl Answer {
    fn route_to_draw(&self) -> Option<&Route> {
        match (&self.nearest, &self.obstacle) {
            (Some(nearest), _) => Some(&nearest.route),
            (None, Some(Obstacle::Walls(route))) => Some(route),
            (None, _) => self.outcome.route(),
        }
    }

    /// What a picture must say, lest it pass for a route that was found.
    fn note(&self, frame: Option<Frame>) -> Option<String> {
        Some(match (&self.outcome.status, &self.nearest, self.route_to_draw()) {
            (Status::Found(route), ..) => {
                let side = frame?.resolution;
                let [side, cost] = [side, route.counts().cost.to_f64() * side].map(words::rounded);
                format!("A cell is {side} m, so the cost is {cost} m.")
            }
            (Status::Limit { limit, .. }, ..) => format!("Undecided: {}.", words::stop(*limit)),
            (Status::NoRoute, Some(_), _) => "No route. This one comes nearest.".to_owned(),
            (Status::NoRoute, None, Some(_)) => {
                "No route within the budget. This one breaks fewest walls.".to_owned()
            }
            (Status::NoRoute, None, None) => "No route.".to_owned(),
        })
    }

    fn report<'a>(&'a self, detail: Detail<'a>, map: &Map, query: &'a Query) -> impl Serialize {
        #[derive(Serialize)]
        struct Report<A, B, C> {
            #[serde(flatten)]
            outcome: A,
            #[serde(skip_serializing_if = "Option::is_none")]
            obstacle: Option<B>,
            #[serde(skip_serializing_if = "Option::is_none")]
            nearest: Option<C>,
        }
        Report {
            outcome: detail.outcome(&self.outcome, query.rules.minimized(map)),
            obstacle: self.obstacle.as_ref().map(|obstacle| detail.obstacle(obstacle)),
            nearest: self.nearest.as_ref().map(|nearest| detail.nearest(nearest)),
        }
    }

    fn describe(
        &self,
        out: &mut dyn Write,
        opened: &Opened,
        query: &Query,
        scene: &Scene,
    ) -> io::Result<()> {
        let (frame, minimized) = (opened.level.frame, query.rules.minimized(scene.map));
        write!(out, "{}", opened.heading())?;
        match &self.outcome.status {
            Status::Found(route) => writeln!(
                out,
                "Route with the {}: {}",
                words::order(minimized),
                words::counts(route, frame)
            )?,
            Status::NoRoute => match query.rules.budget().most() {
                0 | u32::MAX => writeln!(out, "No route.")?,
                budget => writeln!(out, "No route with at most {}.", words::many(budget, "break"))?,
            },
            Status::Limit { limit, lower_bound } => {
                let why = words::stop_with_bound(*limit, minimized[0], *lower_bound);
                writeln!(out, "Undecided: {why}.")?;
                if *limit == Limit::Memory {
                    let size = HumanBytes(query.limits.memory as u64);
                    writeln!(out, "The limit was {size}; --memory-limit sets another.")?;
                }
                return Ok(());
            }
        }
        if let Some(obstacle) = &self.obstacle {
            writeln!(out, "{}", words::obstacle(obstacle))?;
        }
        if let Some(Nearest { route, limit, .. }) = &self.nearest {
            let caveat = limit
                .map(|limit| format!(" seen before {}", words::stop(limit)))
                .unwrap_or_default();
            writeln!(
                out,
                "The nearest cell{caveat} is {}: {}",
                words::place(route.end(), scene.map, frame),
                words::counts(route, frame)
            )?;
        }
        write!(out, "\n{}", waybreaker_draw::route_text(scene, output::screen()))?;
        match scene.route {
            Some(route) => writeln!(out, "\n{}", words::moves_from(route)),
            None => Ok(()),
        }
    }
}
