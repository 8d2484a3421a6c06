//! A field as CSV, an array, JSON, or a summary for people.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde_json::json;
use waybreaker::{Field, FieldOptions, Flow};
use waybreaker_io::Level;
use waybreaker_io::report::pair;

use crate::input::Opened;
use crate::words;

/// A field, and how to report it.
pub struct Survey<'a> {
    pub field: Field,
    pub options: FieldOptions,
    /// The side of a cell, if the values are wanted in metres.
    pub metres: Option<f64>,
    pub opened: &'a Opened,
}

impl Survey<'_> {
    fn scale(&self) -> f64 {
        self.metres.unwrap_or(1.0)
    }

    fn values(&self) -> impl ExactSizeIterator<Item = f64> {
        self.field
            .values()
            .map(|value| if value == Field::UNREACHED { value } else { value * self.scale() })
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

    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_rows(out, "\n")?;
        writeln!(out)
    }

    pub fn write_npy(&self, out: &mut dyn Write) -> io::Result<()> {
        let shape = [self.field.rows() as usize, self.field.cols() as usize];
        waybreaker_io::write::npy_floats(out, &shape, self.values()).map_err(io::Error::other)
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let flow = if self.options.flow == Flow::ToGoal { "to-goal" } else { "from-start" };
        let unit = if self.metres.is_some() { "metres" } else { "cells" };
        let farthest = json!(
            self.field
                .farthest()
                .map(|(cell, cost)| json!({"cell": pair(cell), "cost": cost * self.scale()}))
        );
        let regions = self.field.cut_off(&self.opened.level.board.map);
        let cut_off: serde_json::Value = regions
            .iter()
            .map(|region| json!({"first": pair(region.first), "cells": region.cells}))
            .collect();
        write!(
            out,
            r#"{{"status":"found","flow":"{flow}","unit":"{unit}","farthest":{farthest},"cut_off":{cut_off},"values":[["#
        )?;
        self.write_rows(out, "],[")?;
        writeln!(out, "]]}}")
    }

    pub fn summary(&self) -> String {
        let Level { board, frame, .. } = &self.opened.level;
        let place = |at| words::place(at, &board.map, *frame);
        let source = if self.options.flow == Flow::ToGoal { "goal" } else { "start" };
        let farthest = match self.field.farthest() {
            Some((cell, cost)) => format!(
                "Farthest from a {source}: {}, at a cost of {}",
                place(cell),
                words::length(cost, *frame)
            ),
            None => format!("No cell is within reach of a {source}."),
        };
        let mut regions = self.field.cut_off(&board.map);
        // The list is cut short, and a scanned plan has many specks for each sealed room.
        regions.sort_by_key(|region| Reverse(region.cells));
        let label = self.options.within.map_or("Cut off".to_owned(), |within| {
            format!("Cut off, or beyond {}", words::length(within.to_f64(), *frame))
        });
        let named = regions.iter().map(|region| {
            format!("{} at {}", words::many(region.cells, "cell"), place(region.first))
        });
        let cut_off = if regions.is_empty() { "nothing".to_owned() } else { words::list(named) };
        format!("{}{farthest}\n{label}: {cut_off}\n", self.opened.heading())
    }
}
