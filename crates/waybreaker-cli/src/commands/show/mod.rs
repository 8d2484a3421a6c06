//! `waybreaker show`.

mod convert;
mod facts;

use std::path::PathBuf;

use anyhow::{Result, bail};
use waybreaker::{Board, Goal, Query};
use waybreaker_api::option_groups::{LEVEL, READING, RULES};
use waybreaker_api::{OptionGroup, write_json_line};
use waybreaker_io::Level;

use self::convert::{KINDS, Kind, convert};
use self::facts::{counts, describe, report};
use crate::exit::Exit;
use crate::flags::TakesOptions;
use crate::input::{Loaded, MapArgs};
use crate::output::{self, OutFile};
use crate::search::advise;
use crate::words;

#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON object for each level, not a picture
    #[arg(long)]
    json: bool,
    /// Also convert to a text map with its legend and rules (.txt) or a matrix (.npy), or draw a .svg or a .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs<Self>,
}

impl TakesOptions for Args {
    const GROUPS: &[OptionGroup] = &[LEVEL, READING, RULES];
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut loaded = self.map.load()?;
        for level in loaded.levels.iter_mut().flatten() {
            loaded.options.request.store_rules(level).map_err(advise)?;
        }
        output::remark_notes(&loaded.options.notes);
        let file = OutFile::of_kind(self.out.as_deref(), &loaded.inputs, &KINDS)?;
        let levels = &loaded.levels;
        if levels.len() > 1 && levels.iter().any(Result::is_ok) {
            return self.show_pack(&loaded, file);
        }
        let queries = loaded.scenario.as_ref().map(|scenario| {
            let bad = scenario.queries.iter().filter(|query| query.is_err()).count();
            let path = words::line(&scenario.map_path);
            format!(
                "Queries on {path}: {}, of which {bad} can't be asked\n",
                scenario.queries.len()
            )
        });
        let index = loaded.first;
        let opened = loaded.pick()?;
        if let Some((file, kind)) = file {
            convert(&[&opened.level], kind, &file, &opened.name)?;
        }
        if self.json {
            output::tell_json(&report(&opened.level, opened.format, index))?;
        } else {
            output::tell(|out| describe(out, &opened, &queries.unwrap_or_default()))?;
        }
        Ok(Exit::Success)
    }

    /// A line for each level. A bad one is an error that leaves the rest listed, but not converted.
    fn show_pack(&self, loaded: &Loaded, file: Option<(OutFile, Kind)>) -> Result<Exit> {
        let (name, format, all) = (&loaded.name, loaded.format, &loaded.levels);
        let mut levels = Vec::new();
        for (index, level) in all.iter().enumerate() {
            match level {
                Ok(level) => levels.push((index, level)),
                Err(error) => output::remark(format_args!(
                    "error: {name}, level {} of {}: {error}",
                    index + 1,
                    all.len()
                )),
            }
        }
        let is_sound = levels.len() == all.len();
        match file {
            Some(_) if !is_sound => bail!("nothing was written, since a level is bad"),
            Some((file, kind)) => {
                let levels: Vec<_> = levels.iter().map(|&(_, level)| level).collect();
                convert(&levels, kind, &file, name)?;
            }
            None => {}
        }
        output::tell(|out| {
            if self.json {
                return levels.iter().try_for_each(|&(index, level)| {
                    write_json_line(&mut *out, &report(level, format, index))
                });
            }
            writeln!(
                out,
                "{}: read as {format}, {} levels; --level N shows one",
                words::line(name),
                all.len()
            )?;
            levels.iter().try_for_each(|&(index, Level { board, title, .. })| {
                let title = title
                    .as_deref()
                    .map(|title| format!(" ({})", words::title(title)))
                    .unwrap_or_default();
                writeln!(
                    out,
                    "{}{title}: {}×{}, {}",
                    index + 1,
                    board.map.rows(),
                    board.map.cols(),
                    counts(board)
                )
            })
        })?;
        Ok(if is_sound { Exit::Success } else { Exit::BadInput })
    }
}

/// The query that a board's marks ask, however incomplete.
fn marks(board: &Board) -> Query {
    Query::from_any(
        board.starts.clone(),
        board.goal().unwrap_or_else(|_| Goal::Cells(board.goals.clone())),
    )
}
