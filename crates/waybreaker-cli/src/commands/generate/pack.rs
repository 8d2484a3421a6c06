//! A text pack or an array stack of maps.

use std::io::{self, Write};

use anyhow::{Result, anyhow, bail};
use waybreaker::Board;
use waybreaker_gen::pack::{Family, Needs, Pack, PackError, Span};
use waybreaker_io::Level;
use waybreaker_io::write::{self, WriteError};

use super::Args;
use crate::exit::Exit;
use crate::output::{self, OutFile};
use crate::{interrupt, progress, words};

const DEFAULT_SIZE: (usize, usize) = (15, 15);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FamilyName {
    Noise,
    Maze,
    Rooms,
    Rubble,
}

#[derive(Default, PartialEq, clap::Args)]
#[group(id = "maps")]
pub struct MapArgs {
    /// Each map's size [default: 15x15]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size, help_heading = "Maps")]
    size: Option<(usize, usize)>,
    /// The share of cells that are walls; in a maze, of passages; in rooms, of doors [default: noise 0.35, maze 0, rooms 0.3, rubble 0.15]
    #[arg(long, value_name = "SHARE", value_parser = share, help_heading = "Maps")]
    walls: Option<f64>,
    /// In rubble, the share of floor that holds a rock [default: 0.35]
    #[arg(long, value_name = "SHARE", value_parser = share, help_heading = "Maps")]
    rocks: Option<f64>,
    /// In rooms, the side of a room [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Maps")]
    room: Option<u32>,

    /// Keep maps whose fewest breaks are in this range: 3, 6.., ..9 or 3..5
    #[arg(long, value_name = "RANGE", help_heading = "Filters")]
    breaks: Option<Span>,
    /// Keep maps whose fewest pushes are in this range
    #[arg(long, value_name = "RANGE", help_heading = "Filters")]
    pushes: Option<Span>,
    /// Keep maps whose fewest steps are in this range
    #[arg(long, value_name = "RANGE", help_heading = "Filters")]
    steps: Option<Span>,
    /// Keep maps that have a route with no breaks
    #[arg(long, conflicts_with_all = ["unsolvable", "breaks"], help_heading = "Filters")]
    solvable: bool,
    /// Keep maps that have none
    #[arg(long, conflicts_with_all = ["breaks", "pushes", "steps"], help_heading = "Filters")]
    unsolvable: bool,
}

impl MapArgs {
    fn family(&self, name: FamilyName) -> Result<Family> {
        if self.rocks.is_some() && name != FamilyName::Rubble {
            bail!("--rocks goes only with rubble");
        } else if self.room.is_some() && name != FamilyName::Rooms {
            bail!("--room goes only with rooms");
        }
        let walls = |default| self.walls.unwrap_or(default);
        Ok(match name {
            FamilyName::Noise => Family::Noise { walls: walls(0.35) },
            FamilyName::Maze => Family::Maze { bricked: walls(0.0) },
            FamilyName::Rooms => {
                Family::Rooms { side: self.room.unwrap_or(3), doors: 1.0 - walls(0.3) }
            }
            FamilyName::Rubble => {
                Family::Rubble { walls: walls(0.15), rocks: self.rocks.unwrap_or(0.35) }
            }
        })
    }

    fn needs(&self) -> Needs {
        let mut needs = Needs::default();
        (needs.breaks, needs.pushes, needs.steps) = (self.breaks, self.pushes, self.steps);
        needs.solvable = (self.solvable || self.unsolvable).then_some(self.solvable);
        needs
    }
}

pub fn write(name: FamilyName, args: &Args) -> Result<Exit> {
    let (rows, cols) = args.maps.size.unwrap_or(DEFAULT_SIZE);
    let count = args.count as usize;
    if count == 0 {
        bail!("a pack needs at least one map, not --count 0");
    }
    let file = args.out.as_deref().map(|path| OutFile::new(path, &[])).transpose()?;
    let is_stack = file.as_ref().map(|file| file.kind(&[("txt", false), ("npy", true)]));
    let is_stack = is_stack.transpose()?.unwrap_or(false);
    let mut pack = Pack::new(args.maps.family(name)?, rows, cols, args.maps.needs(), args.seed)?
        .cancel(interrupt::catch());

    let bar = progress::Bar::new();
    bar.expect(count);
    let (mut made, mut failure) = (0, None);
    let mut fill = |out: &mut dyn Write| {
        let boards = (0..count).map_while(|_| {
            let board = pack.next_board().map_err(|error| failure = Some(error)).ok()?;
            bar.advance(1, || made += 1);
            Some(board)
        });
        let written = if is_stack {
            write::npy_stack(out, [count, rows, cols], boards)
        } else {
            write_text(out, boards)
        };
        match written {
            Ok(()) if made < count => Err(io::Error::other("the pack is short")),
            written => written.map_err(io::Error::other),
        }
    };
    let written = match &file {
        Some(file) => file.write(fill),
        None => {
            // A pack that falls short prints nothing.
            let mut text = Vec::new();
            fill(&mut text)
                .map_err(Into::into)
                .and_then(|()| output::print(|out| out.write_all(&text)))
        }
    };
    drop(bar);
    match failure {
        None => written.map(|()| Exit::Success),
        Some(PackError::Cancelled) => {
            output::remark("interrupted: nothing was written");
            Ok(Exit::Limit)
        }
        Some(error) => bail!(
            "gave up with {made} of {}, and wrote nothing: {error}\nAsk for less, or change --size or --walls.",
            words::many(count, "map")
        ),
    }
}

fn write_text(out: &mut dyn Write, boards: impl Iterator<Item = Board>) -> Result<(), WriteError> {
    for (number, board) in (1_u32..).zip(boards) {
        let mut level = Level::from(board);
        level.title = Some(format!("map {number}"));
        write!(out, "{}{}", if number == 1 { "" } else { "\n" }, write::text(&level)?)?;
    }
    Ok(())
}

fn size(text: &str) -> Result<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let size = rows.trim().parse().ok().zip(cols.trim().parse().ok());
    size.ok_or_else(|| anyhow!("expected rows and columns such as 20x30, or one side such as 20"))
}

fn share(text: &str) -> Result<f64> {
    let (number, whole) =
        text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| anyhow!("expected a share from 0 to 1, such as 0.3 or 30%"))
}
