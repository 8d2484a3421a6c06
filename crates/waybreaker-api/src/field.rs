//! Every cell's cost, as numbers, CSV, an array or JSON.

use std::io::{self, Write};

use serde_json::json;
use waybreaker::{Cost, Count, Field, FieldOptions, Flow, Map, QueryError};
use waybreaker_io::report::pair;
use waybreaker_io::{Distance, RequestError, write};

use crate::{Error, Question};

/// A field, with what it was measured from and in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The costs, in cells.
    pub field: Field,
    /// Its direction and its reach.
    pub extent: FieldOptions,
    /// The side of a cell, if the values are wanted in metres.
    pub metres: Option<f64>,
    /// How many decimal places are written.
    places: u32,
}

/// One of a field's grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Layer {
    Values,
    Directions,
    Owners,
}

impl Layer {
    /// Its key in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Directions => "directions",
            Self::Owners => "owners",
        }
    }
}

impl Question<'_> {
    /// Finds each cell's cost to the goal. It is the cost from the start if the options say so, or
    /// if there is no goal to stand on.
    ///
    /// # Errors
    /// If the query does not fit the map, or a limit is hit.
    pub fn field(&mut self) -> Result<Survey, Error> {
        let (options, query) = (self.options, &mut self.query);
        let flow = if query.goal.is_place() && !options.from_start {
            Flow::ToGoal
        } else {
            Flow::FromStart
        };
        if flow == Flow::ToGoal {
            self.level.free_guessed_exit(query);
        } else if query.starts.is_empty() && !options.from_start {
            return Err(Error::NoSource);
        }
        let mut extent =
            FieldOptions::from(flow).directions(options.directions).owners(options.owners);
        extent.by = options.by.filter(|&count| count != Count::Cost);
        if extent.by.is_some()
            && (options.metres || matches!(options.within, Some(Distance::Metres(_))))
        {
            Err(QueryError::Unsupported {
                question: "a field of steps or breaks",
                rule: "metres",
            })?;
        }
        extent.within =
            options.within.map(|within| within.on(self.level)).transpose()?.map(Cost::at_most);
        let frame = options.metres.then(|| self.level.frame.ok_or(RequestError::NoFrame));
        let metres = frame.transpose()?.map(|frame| frame.resolution);
        let places = self.solver.map().cost_places() + 3;
        Ok(Survey { field: self.solver.field(query, extent)?, extent, metres, places })
    }
}

impl Survey {
    /// The values in reading order and in the unit asked for, with -1 for none.
    pub fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        let scale = self.scale();
        self.field
            .values()
            .map(move |value| if value == Field::UNREACHED { value } else { value * scale })
    }

    /// Replaces `values` with one row of the [values](Self::values).
    pub fn read_row(&self, row: u32, values: &mut Vec<f64>) {
        values.clear();
        self.field.append_row(row, values);
        if let Some(side) = self.metres {
            values.iter_mut().filter(|value| **value > 0.0).for_each(|value| *value *= side);
        }
    }

    /// The grids that it has besides its values.
    pub fn extra_layers(&self) -> impl Iterator<Item = Layer> + use<> {
        let FieldOptions { directions, owners, .. } = self.extent;
        directions.then_some(Layer::Directions).into_iter().chain(owners.then_some(Layer::Owners))
    }

    /// Writes one of its grids, a row to a line.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, out: &mut dyn Write, layer: Layer) -> io::Result<()> {
        self.write_grid(out, layer, "\n")?;
        writeln!(out)
    }

    /// Writes one of its grids as a NumPy array.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_npy(&self, out: &mut dyn Write, layer: Layer) -> io::Result<()> {
        let shape = [self.field.rows() as usize, self.field.cols() as usize];
        let written = match layer {
            Layer::Values => write::npy_floats(out, &shape, self.values_by_rows()),
            Layer::Directions => {
                write::npy_bytes(out, &shape, self.field.directions().unwrap_or_default())
            }
            Layer::Owners => write::npy_ints(out, &shape, self.field.owners().unwrap_or_default()),
        };
        written.map_err(io::Error::other)
    }

    /// Writes the field of `map` as the JSON contract has it.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let mut summary = self.summary(map);
        summary.pop();
        write!(out, "{summary}")?;
        for layer in [Layer::Values].into_iter().chain(self.extra_layers()) {
            write!(out, r#","{}":[["#, layer.name())?;
            self.write_grid(out, layer, "],[")?;
            write!(out, "]]")?;
        }
        write!(out, "}}")
    }

    /// The same JSON without its grids.
    pub(crate) fn summary(&self, map: &Map) -> String {
        let flow = if self.extent.flow == Flow::ToGoal { "to-goal" } else { "from-start" };
        let unit = if self.metres.is_some() {
            "metres"
        } else {
            self.extent.by.map_or("cells", Count::name)
        };
        let sources = json!(self.field.sources().iter().copied().map(pair).collect::<Vec<_>>());
        let sources =
            if self.extent.owners { format!(r#","sources":{sources}"#) } else { String::new() };
        let farthest = self.field.farthest();
        let farthest = json!(
            farthest.map(|(cell, cost)| json!({"cell": pair(cell), "cost": cost * self.scale()}))
        );
        let cut_off: serde_json::Value = (self.field.cut_off(map).iter())
            .map(|region| json!({"first": pair(region.first), "cells": region.cells}))
            .collect();
        format!(
            r#"{{"status":"found","flow":"{flow}","unit":"{unit}","farthest":{farthest},"cut_off":{cut_off}{sources}}}"#
        )
    }

    /// The [values](Self::values), with only a row of them in memory.
    fn values_by_rows(&self) -> impl Iterator<Item = f64> {
        (0..self.field.rows()).flat_map(|row| {
            let mut values = Vec::new();
            self.read_row(row, &mut values);
            values
        })
    }

    fn scale(&self) -> f64 {
        self.metres.unwrap_or(1.0)
    }

    fn write_grid(&self, out: &mut dyn Write, layer: Layer, row_break: &str) -> io::Result<()> {
        let (directions, owners) = (self.field.directions(), self.field.owners());
        match layer {
            Layer::Values => self.write_rows(out, self.values_by_rows(), row_break),
            Layer::Directions => self.write_rows(
                out,
                directions.into_iter().flatten().map(|&it| it.into()),
                row_break,
            ),
            Layer::Owners => {
                self.write_rows(out, owners.into_iter().flatten().map(|&it| it.into()), row_break)
            }
        }
    }

    /// Writes numbers with `row_break` between rows.
    fn write_rows(
        &self,
        out: &mut dyn Write,
        numbers: impl Iterator<Item = f64>,
        row_break: &str,
    ) -> io::Result<()> {
        let (cols, per_unit) = (self.field.cols() as usize, 10_f64.powi(self.places as i32));
        numbers.enumerate().try_for_each(|(index, value)| {
            let before = match index {
                0 => "",
                _ if index % cols == 0 => row_break,
                _ => ",",
            };
            if value.fract() == 0.0 {
                write!(out, "{before}{}", value as i64)
            } else {
                write!(out, "{before}{}", (value * per_unit).round() / per_unit)
            }
        })
    }
}
