//! `waybreaker completions` and `waybreaker man`, both made from the definitions of the options.

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::Cli;
use crate::exit::Exit;
use crate::output;

#[derive(clap::Args)]
pub struct CompletionsArgs {
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> Result<Exit> {
        // The generator panics if its output fails, so it gets one that can't.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "waybreaker", &mut script);
        output::print(|out| out.write_all(&script)).map(|()| Exit::Success)
    }
}

#[derive(clap::Args)]
pub struct ManArgs {
    /// The command whose page to print, rather than the overview
    command: Option<String>,
}

impl ManArgs {
    pub fn run(self) -> Result<Exit> {
        let mut top = Cli::command().disable_help_subcommand(true);
        top.build();
        let page = match &self.command {
            Some(name) => top
                .find_subcommand(name)
                .with_context(|| format!("there is no command {name:?}"))?
                .clone(),
            None => top,
        };
        output::print(|out| clap_mangen::Man::new(page).render(out)).map(|()| Exit::Success)
    }
}
