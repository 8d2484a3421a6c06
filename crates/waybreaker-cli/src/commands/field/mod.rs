//! `waybreaker field`.

mod survey;

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use waybreaker::{Cost, Count, FieldError, FieldOptions, Flow, Query};
use waybreaker_draw::{Picture, Scene};
use waybreaker_io::report::Number;
use waybreaker_io::{Distance, Level, RequestError};

use self::survey::Survey;
use crate::exit::Exit;
use crate::input::MapArgs;
use crate::output;
use crate::search::{SearchArgs, lasting_solver};
use crate::{progress, words};

#[derive(clap::Args)]
pub struct Args {
    /// Measure from the nearest start, even though there is a goal
    #[arg(long)]
    from_start: bool,
    /// Leave out cells that cost more than this (5m is in metres)
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    within: Option<Distance>,
    /// Give the values in metres
    #[arg(long, alias = "meters")]
    metres: bool,
    /// Print one JSON object, not CSV
    #[arg(long)]
    json: bool,
    /// Draw the field, not CSV
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Write the values to a .csv or a .npy, or a heat map to a .svg or a .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy)]
enum Saved {
    Csv,
    Npy,
    HeatMap(Picture),
}

const KINDS: [(&str, Saved); 4] = [
    ("csv", Saved::Csv),
    ("npy", Saved::Npy),
    ("svg", Saved::HeatMap(Picture::Svg)),
    ("png", Saved::HeatMap(Picture::Png)),
];

impl Args {
    pub fn run(self) -> Result<Exit> {
        let opened = self.map.open()?;
        let (level, map) = (&opened.level, &opened.level.board.map);
        let out_file = opened.out_file(self.out.as_deref(), &KINDS)?;
        let mut query = opened.ask(&self.search)?;
        if !self.from_start {
            level.free_guessed_exit(&mut query);
        }
        self.search.remark_if_minimizing("field");
        if query.starts.is_empty() && !query.goal.is_place() && !self.from_start {
            bail!(
                "{}: there is nothing to measure from: mark a goal or a start, or give --to ROW,COL, --to exit or --from ROW,COL",
                opened.name
            );
        }
        let (options, metres) =
            self.options(level, &query).map_err(|error| opened.misfit(error))?;

        let field = match progress::watch(&query.limits, Count::Cost, |limits| {
            lasting_solver(map).field(&query.clone().limits(limits), options)
        }) {
            Ok(field) => field,
            Err(FieldError::Limit { limit, lower_bound }) => {
                output::remark(format_args!(
                    "No field: {} at a cost of {lower_bound}.",
                    words::stop(limit)
                ));
                if self.json {
                    output::tell_json(
                        &json!({"status": "limit", "limit": limit.name(), "lower_bound": Number(lower_bound)}),
                    )?;
                }
                return Ok(Exit::Limit);
            }
            Err(FieldError::Query(error)) => return Err(opened.misfit(error)),
            Err(other) => return Err(other.into()),
        };

        let survey = Survey { field, options, metres, opened: &opened };
        let scene = Scene::new(map, &query).title(level.title.as_deref());
        match out_file {
            Some((file, Saved::Csv)) => file.write(|out| survey.write_csv(out))?,
            Some((file, Saved::Npy)) => file.write(|out| survey.write_npy(out))?,
            Some((file, Saved::HeatMap(picture))) => {
                let metres_per_cell = level.frame.map(|frame| frame.resolution);
                file.write_bytes(&waybreaker_draw::field_picture(
                    &scene,
                    &survey.field,
                    metres_per_cell,
                    picture,
                )?)?;
            }
            None => {}
        }
        if self.json {
            opened.remark_notes();
            output::print(|out| survey.write_json(out))?;
        } else if self.show {
            let picture = waybreaker_draw::field_text(&scene, &survey.field, output::screen());
            output::print(|out| write!(out, "{}\n{picture}", survey.summary()))?;
        } else if self.out.is_some() {
            output::print(|out| write!(out, "{}", survey.summary()))?;
        } else {
            // Standard output holds the CSV and nothing else.
            output::print(|out| survey.write_csv(out))?;
            output::remark(survey.summary());
        }
        Ok(Exit::Success)
    }

    /// What the field covers and, if it is wanted in metres, the side of a cell.
    fn options(
        &self,
        level: &Level,
        query: &Query,
    ) -> Result<(FieldOptions, Option<f64>), RequestError> {
        let mut options = FieldOptions::from(if query.goal.is_place() && !self.from_start {
            Flow::ToGoal
        } else {
            Flow::FromStart
        });
        options.within =
            self.within.map(|within| within.on(level)).transpose()?.map(Cost::from_f64);
        let frame = self.metres.then(|| level.frame.ok_or(RequestError::NoFrame)).transpose()?;
        Ok((options, frame.map(|frame| frame.resolution)))
    }
}
