//! `waybreaker stress`.

use crate::exit::Exit;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        anyhow::bail!("`stress` is not built yet")
    }
}
