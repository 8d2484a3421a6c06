//! Four moves, a tile of 64 cells at a time.
//!
//! Cells are reached in waves. Between one start and one goal this is A*: a step toward the goal
//! keeps steps-plus-estimate as it is and any other adds 2, so a wave floods toward the goal as far
//! as it can and leaves its other steps to the next wave. With more ends than that no step counts
//! as toward, which makes it a breadth-first search. Either way a cell is first reached by a
//! shortest route.
//!
//! The waves of neighbours differ by at most 1, so a cell's wave modulo 3 is enough to walk back.

use super::bits::{fit, fit_zeros};
use super::tiles::{Tile, Tiling, above, first_cell, left_of, step, tile_of};
use crate::Direction::{Down, Left, Right, Up};
use crate::route::Trail;
use crate::search::{Meter, Task, Verdict};
use crate::{Cost, Direction, Goal, Limit, Map, Pos};

/// Tables by tile. Between searches all but `open` hold zeros, and the stacks are empty.
#[derive(Clone, Default)]
pub(super) struct Flood {
    is_loaded: bool,
    /// Floor that has not been reached.
    open: Vec<u64>,
    /// The two bits of each reached cell's [`mark`].
    marks: Vec<[u64; 2]>,
    /// The cells that the even waves and the odd waves are about to enter.
    waiting: Vec<[u64; 2]>,
    /// Used only for more ends than one start and one goal.
    goals: Vec<u64>,
    /// Room for three stacks.
    stacks: Vec<Tile>,
}

impl Flood {
    pub fn forget_map(&mut self) {
        self.is_loaded = false;
    }

    pub fn cell_changed(&mut self, map: &Map, at: Pos) {
        if self.is_loaded {
            let (index, bit) = Tiling::of(map).locate(at);
            self.open[index] &= !bit;
            self.open[index] |= if map.floor_bits().get(at) { bit } else { 0 };
        }
    }

    pub fn search(
        &mut self,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        let tiling = Tiling::of(task.map);
        if self.is_loaded {
            fit(&mut self.open, tiling.len, meter)?;
        } else {
            fit_zeros(&mut self.open, tiling.len, meter)?;
            tiling.load(task.map, &mut self.open, meter)?;
            self.is_loaded = true;
        }
        fit(&mut self.marks, tiling.len, meter)?;
        fit(&mut self.waiting, tiling.len, meter)?;
        fit(&mut self.stacks, 3 * tiling.len, meter)?;

        match (super::only_pair(task), task.goal) {
            (Some((start, goal)), _) => self.run(&Toward { start, goal }, task, meter, trail),
            (None, Goal::Cells(cells)) => {
                fit(&mut self.goals, tiling.len, meter)?;
                let mut goals = std::mem::take(&mut self.goals);
                let places = cells.iter().map(|&at| tiling.locate(at));
                places.clone().for_each(|(index, bit)| goals[index] |= bit);
                let verdict = self.run(&AnyOf(&goals, tiling), task, meter, trail);
                places.for_each(|(index, _)| goals[index] = 0);
                self.goals = goals;
                verdict
            }
            (None, _) => self.run(&Border(task.map), task, meter, trail),
        }
    }

    fn run(
        &mut self,
        aim: &impl Aim,
        task: &Task,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Verdict, Limit> {
        let tiling = Tiling::of(task.map);
        let (now, rest) = self.stacks.split_at_mut(tiling.len);
        let (later, reached) = rest.split_at_mut(tiling.len);
        let [now, later, reached] = [now, later, reached].map(|tiles| Stack { tiles, len: 0 });
        let mut waves = Waves {
            tiling,
            open: &mut self.open[..tiling.len],
            marks: &mut self.marks[..tiling.len],
            waiting: &mut self.waiting[..tiling.len],
            now,
            later,
            reached,
            wave: 0,
        };
        let end = waves.spread(aim, task.starts, meter);
        meter.prove(task, Cost::whole(aim.steps(waves.wave)));
        let verdict = end.and_then(|end| match end {
            Some(end) => waves.walk_back(aim, end, meter, trail).map(|()| Verdict::Found),
            None => Ok(Verdict::NoRoute),
        });
        waves.wipe();
        verdict
    }
}

/// What a search is heading for.
trait Aim {
    /// The goals in a tile.
    fn goals(&self, tile: Tile, wave: u32) -> u64;

    /// The cell that steps are drawn toward, if any.
    fn lure(&self) -> Option<Pos> {
        None
    }

    /// The length of a route that ends in this wave.
    fn steps(&self, wave: u32) -> u32 {
        wave
    }
}

struct Toward {
    start: Pos,
    goal: Pos,
}

impl Aim for Toward {
    #[inline]
    fn goals(&self, tile: Tile, _: u32) -> u64 {
        u64::from(tile == tile_of(self.goal)) << super::tiles::place_in_tile(self.goal)
    }

    #[inline]
    fn lure(&self) -> Option<Pos> {
        Some(self.goal)
    }

    fn steps(&self, wave: u32) -> u32 {
        self.start.row.abs_diff(self.goal.row) + self.start.col.abs_diff(self.goal.col) + 2 * wave
    }
}

struct AnyOf<'a>(&'a [u64], Tiling);

impl Aim for AnyOf<'_> {
    #[inline]
    fn goals(&self, tile: Tile, _: u32) -> u64 {
        self.0[self.1.index(tile)]
    }
}

struct Border<'a>(&'a Map);

impl Aim for Border<'_> {
    #[inline]
    fn goals(&self, tile: Tile, wave: u32) -> u64 {
        let last = Pos::new(self.0.rows() - 1, self.0.cols() - 1);
        let is_inner = (0..2).all(|axis| 1 < tile[axis] && tile[axis] < tile_of(last)[axis]);
        // The first wave is the starts, which are no exits.
        if is_inner || wave == 0 {
            return 0;
        }
        above(tile, 1) | left_of(tile, 1) | !above(tile, last.row) | !left_of(tile, last.col)
    }
}

/// A stack that holds each tile at most once, and so never fills.
struct Stack<'a> {
    tiles: &'a mut [Tile],
    len: usize,
}

impl Stack<'_> {
    /// Has no branch, since on a cluttered map none could be predicted.
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, tile: Tile) {
        self.tiles[self.len] = tile;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Tile> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tiles[self.len])
    }
}

/// One search in progress.
struct Waves<'a> {
    tiling: Tiling,
    open: &'a mut [u64],
    marks: &'a mut [[u64; 2]],
    waiting: &'a mut [[u64; 2]],
    /// The tiles with cells waiting for this wave, and for the next.
    now: Stack<'a>,
    later: Stack<'a>,
    reached: Stack<'a>,
    wave: u32,
}

impl Waves<'_> {
    /// Sends out waves until one reaches a goal, and gives that goal.
    #[inline(always)]
    fn spread(
        &mut self,
        aim: &impl Aim,
        starts: &[Pos],
        meter: &mut Meter,
    ) -> Result<Option<Pos>, Limit> {
        for &start in starts {
            self.offer(tile_of(start), self.tiling.locate(start).1, true);
        }
        while self.now.len > 0 {
            while let Some(tile) = self.now.pop() {
                let goals = self.visit(tile, aim.lure()) & aim.goals(tile, self.wave);
                if goals != 0 {
                    return Ok(Some(first_cell(tile, goals)));
                }
                meter.expand(1, 4)?;
            }
            std::mem::swap(&mut self.now, &mut self.later);
            self.wave += 1;
        }
        Ok(None)
    }

    /// Lets the wave into a tile, and gives the cells that it reaches there.
    #[inline(always)]
    fn visit(&mut self, tile: Tile, lure: Option<Pos>) -> u64 {
        let index = self.tiling.index(tile);
        let open = self.open[index];
        let mut cells = std::mem::take(&mut self.waiting[index][self.wave as usize % 2]) & open;
        if cells == 0 {
            return 0;
        }
        // For each way, the cells from which it leads toward the lure.
        let toward = lure.map_or([0; 4], |Pos { row, col }| {
            [!above(tile, row + 1), above(tile, row), !left_of(tile, col + 1), left_of(tile, col)]
        });
        if lure.is_some() {
            let entered = Direction::STRAIGHT.map(|way| step(toward[way as usize], way).0 & open);
            loop {
                let [up, down, left, right] = entered;
                let grow = |cells: u64| {
                    cells
                        | cells >> 8 & up
                        | cells << 8 & down
                        | cells >> 1 & left
                        | cells << 1 & right
                };
                let grown = grow(grow(cells));
                cells = grow(grown);
                if cells == grown {
                    break;
                }
            }
        }
        self.open[index] = open & !cells;
        let marks = &mut self.marks[index];
        self.reached.push_if(marks[0] | marks[1] == 0, tile);
        for (plane, is_set) in marks.iter_mut().zip(mark(self.wave)) {
            *plane |= if is_set { cells } else { 0 };
        }

        let beside = Direction::STRAIGHT.iter().fold(0, |all, &way| all | step(cells, way).0);
        self.offer(tile, beside, false);
        // The tile offered last is visited first. Closing the wider gap keeps both ways open longest.
        let gap = |axis: usize| lure.map_or(0, |lure| tile_of(lure)[axis].abs_diff(tile[axis]));
        if gap(0) > gap(1) {
            self.spill(tile, cells, toward, [Left, Right]);
            self.spill(tile, cells, toward, [Up, Down]);
        } else {
            self.spill(tile, cells, toward, [Up, Down]);
            self.spill(tile, cells, toward, [Left, Right]);
        }
        cells
    }

    /// Offers the steps that leave a tile along one axis.
    #[inline(always)]
    fn spill(&mut self, [row, col]: Tile, cells: u64, toward: [u64; 4], ways: [Direction; 2]) {
        for way in ways {
            let next = Pos::new(row, col).step(way);
            let is_toward = step(toward[way as usize], way).1 != 0;
            self.offer([next.row, next.col], step(cells, way).1, is_toward);
        }
    }

    /// Has those of some cells that are open wait for this wave or for the next.
    #[inline(always)]
    fn offer(&mut self, tile: Tile, cells: u64, is_now: bool) {
        let index = self.tiling.index(tile);
        let cells = cells & self.open[index];
        let waiting = &mut self.waiting[index][(self.wave as usize + usize::from(!is_now)) % 2];
        let is_first = (*waiting == 0) & (cells != 0);
        *waiting |= cells;
        if is_now {
            self.now.push_if(is_first, tile);
        } else {
            self.later.push_if(is_first, tile);
        }
    }

    #[inline(always)]
    fn walk_back(
        &self,
        aim: &impl Aim,
        end: Pos,
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<(), Limit> {
        let (mut at, mut wave, mut way) = (end, self.wave, Up);
        meter.reserve(&mut trail.directions, aim.steps(wave) as usize)?;
        for _ in 0..aim.steps(wave) {
            // The wave of the cell that `way` would have come from, if it did.
            let came = |way: Direction| {
                let is_toward = aim.lure().is_some_and(|lure| {
                    let (down, right) = way.offset();
                    let gap = |to: u32, from: u32| to as i32 - from as i32;
                    gap(lure.row, at.row) * down + gap(lure.col, at.col) * right >= 0
                });
                let wave = wave.checked_sub(u32::from(!is_toward))?;
                let (index, bit) = self.tiling.locate(at.step(way.opposite()));
                (self.marks[index].map(|plane| plane & bit != 0) == mark(wave))
                    .then_some((way, wave))
            };
            // Keeping straight on is the likeliest, and makes for few turns.
            (way, wave) = came(way)
                .or_else(|| Direction::STRAIGHT.into_iter().find_map(came))
                .expect("every cell but a start was reached from a neighbour");
            at = at.step(way.opposite());
            trail.directions.push(way);
            meter.work(1)?;
        }
        trail.start = at;
        trail.reverse();
        Ok(())
    }

    /// Puts the tables back as they were.
    #[inline(always)]
    fn wipe(&mut self) {
        while let Some(tile) = self.now.pop().or_else(|| self.later.pop()) {
            self.waiting[self.tiling.index(tile)] = [0; 2];
        }
        while let Some(tile) = self.reached.pop() {
            let index = self.tiling.index(tile);
            let [low, high] = std::mem::take(&mut self.marks[index]);
            self.open[index] |= low | high;
        }
    }
}

/// A wave modulo 3, as two bits that are never both clear.
#[inline(always)]
fn mark(wave: u32) -> [bool; 2] {
    [wave % 3 != 0, wave % 3 != 1]
}
