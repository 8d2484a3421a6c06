//! One module for each command.

mod batch;
mod check;
mod field;
mod generate;
mod judge;
mod manual;
mod show;
mod solve;
mod stress;
mod tradeoff;
mod verify;

use crate::exit::Exit;

const EXIT_STATUSES: &str =
    "Exit status: 0 found, 1 no route or a failed check, 2 bad input or usage, 3 a limit was hit.";

/// Exact shortest routes on grids that the walker can change: walk, break walls, push rocks.
#[derive(clap::Parser)]
#[command(name = "waybreaker", bin_name = "waybreaker", version, max_term_width = 110, after_help = EXIT_STATUSES)]
pub enum Cli {
    /// Find one optimal route, and draw it
    Solve(solve::Args),
    /// Show what each extra break saves
    Tradeoff(tradeoff::Args),
    /// Give every cell's cost to the nearest goal, as CSV
    Field(field::Args),
    /// Replay someone's moves, and say whether they are legal and complete
    Verify(verify::Args),
    /// Solve packs, scenarios and array stacks on all cores, as JSON Lines
    Batch(batch::Args),
    /// Show how a file is understood, or convert it
    Show(show::Args),
    /// Assert what a set of levels should give
    Check(check::Args),
    /// Answer a contest problem exactly as its judge wants
    Judge(judge::Args),
    /// Make test data for a contest problem, or packs of maps
    Generate(generate::Args),
    /// Find a small input on which a program is wrong
    Stress(stress::Args),
    /// Print a shell's completion script
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Cli {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(),
            Self::Tradeoff(args) => args.run(),
            Self::Field(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Batch(args) => args.run(),
            Self::Show(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Judge(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Stress(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}
