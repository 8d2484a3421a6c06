//! `waybreaker show`.

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        anyhow::bail!("`show` is not built yet")
    }
}
