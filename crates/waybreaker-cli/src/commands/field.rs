//! `waybreaker field`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use waybreaker::{Cost, Count, Field, FieldError, FieldOptions, Flow, Query, Solver};
use waybreaker_draw::{Picture, Scene};
use waybreaker_io::report::{Number, pair};
use waybreaker_io::{Distance, Level, RequestError};

use crate::exit::Exit;
use crate::input::{MapArgs, Opened};
use crate::output;
use crate::search::SearchArgs;
use crate::{progress, words};

#[derive(clap::Args)]
pub struct Args {
    /// Measure from the nearest start, even though there is a goal
    #[arg(long)]
    from_start: bool,
    /// Leave out cells that cost more than this (5m is in metres)
    #[arg(long, value_name = "C")]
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
        let query = self.search.question(1).on(level).map_err(|error| opened.misfit(error))?;
        let (options, metres_per_cell) =
            self.options(level, &query).map_err(|error| opened.misfit(error))?;

        let solver = Box::leak(Box::new(Solver::new(map.clone())));
        let field = match progress::watch(&query.limits, Count::Cost, |limits| {
            solver.field(&query.clone().limits(limits), options)
        }) {
            Ok(field) => field,
            Err(FieldError::Limit { limit, lower_bound }) => {
                output::remark(format_args!(
                    "No field: {} at a cost of {lower_bound}.",
                    words::stop(limit)
                ));
                if self.json {
                    output::print_json(
                        &json!({"status": "limit", "limit": limit.name(), "lower_bound": Number(lower_bound)}),
                    )?;
                }
                return Ok(Exit::Limit);
            }
            Err(FieldError::Query(error)) => return Err(opened.misfit(error)),
            Err(other) => return Err(other.into()),
        };

        let survey =
            Survey { field, options, scale: metres_per_cell.unwrap_or(1.0), opened: &opened };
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

/// A field, and how to report it.
struct Survey<'a> {
    field: Field,
    options: FieldOptions,
    scale: f64,
    opened: &'a Opened,
}

impl Survey<'_> {
    fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.field
            .values()
            .map(|value| if value == Field::UNREACHED { value } else { value * self.scale })
    }

    /// Writes the values to six decimal places, with `row_break` between rows.
    fn write_rows(&self, out: &mut dyn Write, row_break: &str) -> io::Result<()> {
        let cols = self.field.cols() as usize;
        self.values().enumerate().try_for_each(|(index, value)| {
            let before = if index == 0 {
                ""
            } else if index % cols == 0 {
                row_break
            } else {
                ","
            };
            if value.fract() == 0.0 {
                write!(out, "{before}{}", value as i64)
            } else {
                write!(out, "{before}{}", (value * 1e6).round() / 1e6)
            }
        })
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rows(out, "\n")?;
        writeln!(out)
    }

    fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = [self.field.rows() as usize, self.field.cols() as usize];
        waybreaker_io::write::npy_floats(out, &shape, self.values()).map_err(io::Error::other)
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let flow = if self.options.flow == Flow::ToGoal { "to-goal" } else { "from-start" };
        let farthest = json!(
            self.field
                .farthest()
                .map(|(cell, cost)| json!({"cell": pair(cell), "cost": cost * self.scale}))
        );
        let regions = self.field.cut_off(&self.opened.level.board.map);
        let cut_off: serde_json::Value = regions
            .iter()
            .map(|region| json!({"first": pair(region.first), "cells": region.cells}))
            .collect();
        write!(
            out,
            r#"{{"status":"found","flow":"{flow}","farthest":{farthest},"cut_off":{cut_off},"values":[["#
        )?;
        self.write_rows(out, "],[")?;
        writeln!(out, "]]}}")
    }

    fn summary(&self) -> String {
        let Level { board, frame, .. } = &self.opened.level;
        let source = if self.options.flow == Flow::ToGoal { "goal" } else { "start" };
        let farthest = match self.field.farthest() {
            Some((cell, cost)) => format!(
                "Farthest from a {source}: {cell}, at a cost of {}",
                words::length(cost, *frame)
            ),
            None => format!("No cell is within reach of a {source}."),
        };
        let regions = self.field.cut_off(&board.map);
        let label = self
            .options
            .within
            .map_or("Cut off".to_owned(), |within| format!("Cut off, or beyond {within}"));
        let named = regions
            .iter()
            .map(|region| format!("{} at {}", words::many(region.cells, "cell"), region.first));
        let cut_off = if regions.is_empty() { "nothing".to_owned() } else { words::list(named) };
        format!("{}{farthest}\n{label}: {cut_off}\n", self.opened.heading())
    }
}
