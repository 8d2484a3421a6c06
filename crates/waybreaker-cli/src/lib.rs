//! The `waybreaker` command as a function, so that the Python package can offer it too.

mod attempt;
mod commands;
mod exit;
mod flags;
mod input;
mod interrupt;
mod memory;
mod output;
mod problem;
mod programs;
mod progress;
mod search;
mod words;

use std::ffi::OsString;

use clap::Parser;
use waybreaker_io::is_unprintable;

use crate::commands::{Cli, judge};
use crate::exit::Exit;
pub use crate::interrupt::Allocator;

/// Runs the command, and gives its exit status. The first argument is the program's name.
///
/// It takes over the process's signals for good: Ctrl-C, or running out of memory, ends the process.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    interrupt::install();
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let ended = match judge::Args::plain(&arguments) {
        Some(judge) => Ok(judge.run()),
        None => Cli::try_parse_from(&arguments).map(Cli::run),
    };
    let exit = match ended {
        Ok(exit) => exit.unwrap_or_else(|error| Exit::after(&error)),
        Err(usage) if usage.use_stderr() => {
            let is_unfit_to_print =
                |it: &OsString| it.len() > 1000 || it.to_string_lossy().contains(is_unprintable);
            if arguments.iter().any(is_unfit_to_print) {
                // It quotes the arguments as they are.
                output::remark(usage.render());
            } else {
                // Nothing can be done if even this can't be printed.
                let _ = usage.print();
            }
            Exit::BadInput
        }
        Err(help) => {
            help.print().map_or_else(|error| Exit::after(&error.into()), |()| Exit::Success)
        }
    };
    (if exit == Exit::Success && interrupt::has_come() { Exit::Limit } else { exit }) as u8
}
