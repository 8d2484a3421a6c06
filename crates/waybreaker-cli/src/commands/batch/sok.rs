//! Writing a pack back with the routes that a batch found.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use waybreaker::{Map, Measure, Outcome, Query, Replay, ReplayError, Route};
use waybreaker_api::batch::Source;
use waybreaker_api::{Options, Reader, name_of, read_file};
use waybreaker_io::write::{self, NewSolution};
use waybreaker_io::{Format, Level, NoFiles, ReadOptions, Request, decode_as};

use crate::output::{self, OutFile};
use crate::words;

pub struct SokFile {
    file: OutFile,
    /// The pack: its name, and its bytes.
    name: String,
    bytes: Vec<u8>,
    format: Format,
    levels: Vec<Result<OwnLevel>>,
    pub solved: Vec<(usize, Outcome)>,
}

impl SokFile {
    /// Reads the pack, and checks all that can be checked before the searches.
    pub fn open<'a>(
        out: &Path,
        files: &'a [PathBuf],
        reader: &mut Reader,
        options: &Options,
    ) -> Result<(Self, Source<'a>)> {
        let [pack] = files else {
            bail!("--out writes one pack back, but there are {} files", files.len())
        };
        reader.inputs.push(pack.clone());
        let (file, ()) =
            OutFile::of_kind(Some(out), &reader.inputs, &[("sok", ())])?.expect("a path");
        let bytes = read_file(pack).with_context(|| name_of(pack))?;
        let document = reader.read_named(&bytes, &name_of(pack)).with_context(|| name_of(pack))?;
        let format = document.format;
        // From here on the encoding is detected, as it always can be of UTF-8.
        let bytes = match &reader.options.encoding {
            Some(label) => decode_as(&bytes, label)?.into_owned().into_bytes(),
            None => bytes,
        };
        write::sok(&bytes, format, &[]).with_context(|| format!("--out: {}", name_of(pack)))?;

        let mut plainly = ReadOptions::default();
        plainly.format = Some(format);
        let as_written = waybreaker_io::read(&bytes, &plainly, &NoFiles);
        let own =
            as_written.with_context(|| name_of(pack))?.levels.into_iter().zip(&document.levels);
        let levels =
            own.map(|(own, read)| OwnLevel::of(own?, read.as_ref().ok(), options)).collect();
        let (name, solved) = (name_of(pack), Vec::new());
        Ok((
            Self { file, name, bytes, format, levels, solved },
            Source::of(pack, document, options),
        ))
    }

    /// Writes each route that solves its level as the pack has it. Reports the others, and says how
    /// many they are.
    pub fn write(self, options: &Options) -> Result<usize> {
        let named = options.request.order.as_slice();
        let order = words::order(if named.is_empty() { &[Measure::Pushes] } else { named });
        let (mut solutions, mut left_out) = (Vec::new(), 0);
        for (index, outcome) in &self.solved {
            let Some(route) = outcome.any_route() else { continue };
            let level = self.levels[*index].as_ref().map_err(|error| anyhow!("{error}"));
            match level.and_then(|level| Ok((level.replay(route)?, level.is_unchanged))) {
                Ok((route, is_unchanged)) => {
                    let optimality =
                        outcome.route().filter(|_| is_unchanged).map(|_| order.clone());
                    solutions.push(NewSolution { index: *index, route, optimality });
                }
                Err(error) => {
                    left_out += 1;
                    output::remark(format_args!(
                        "error: --out: {}, level {}: the route is left out, since by Sokoban's own rules {error}",
                        self.name,
                        index + 1
                    ));
                }
            }
        }
        self.file.write_bytes(write::sok(&self.bytes, self.format, &solutions)?.as_bytes())?;
        Ok(left_out)
    }
}

/// A level as any other program would read it.
struct OwnLevel {
    map: Map,
    query: Query,
    /// Whether the options leave its map and ends alone. Other rules only add moves, so an optimal
    /// route that does without them is then optimal here too.
    is_unchanged: bool,
}

impl OwnLevel {
    fn of(own: Level, as_read: Option<&Level>, options: &Options) -> Result<Self> {
        let query = Request::default().query(&own)?;
        let is_unchanged = as_read.is_some_and(|level| {
            let has_own_ends =
                |asked: Query| asked.starts == query.starts && asked.goal == query.goal;
            level.board == own.board && options.request.query(level).is_ok_and(has_own_ends)
        });
        Ok(Self { map: own.board.map, query, is_unchanged })
    }

    fn replay(&self, route: &Route) -> Result<Route, ReplayError> {
        let end = Replay::new(&self.map, &self.query, route.start())?.play(route.actions())?;
        if end.is_complete() {
            Ok(end.route().clone())
        } else {
            Err(ReplayError::Incomplete(end.position()))
        }
    }
}
