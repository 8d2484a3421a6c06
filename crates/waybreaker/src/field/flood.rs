//! Fields where every step costs 1: breadth-first search without a branch for each neighbour.

use std::hint::select_unpredictable;

use super::fill::{Filled, Job};
use super::values::Values;
use crate::search::frame::{Frame, filled};
use crate::search::meter::Meter;
use crate::{Cell, Cost, Limit};

/// Marks a cell that can be entered and has not been.
const OPEN: i32 = -1;
const CLOSED: i32 = -2;

/// Cells expanded between two payments to the meter.
const CHUNK: usize = 1 << 12;

/// Floods the floor and, if any number may be broken, the walls.
pub(super) fn walk(job: &Job, meter: &mut Meter) -> Result<Filled, Limit> {
    let (map, frame) = (job.task.map, Frame::round(job.task.map));
    let wall = if job.task.budget == 0 { CLOSED } else { OPEN };
    let mut steps = frame.paint(map, [CLOSED, OPEN, wall], meter)?;
    let mut wave = Wave::default();
    wave.make_room(job.task.starts.len(), meter)?;
    for index in job.task.starts.iter().map(|&at| frame.index(at)) {
        if steps[index] == OPEN {
            steps[index] = 0;
            wave.add(index as u32);
        }
    }
    let (mut front, mut level) = (Wave::default(), 0);
    while wave.len > 0 {
        wave.pass_to(&mut front);
        if level == job.most_steps() {
            break;
        }
        for chunk in front.items().chunks(CHUNK) {
            job.pay(chunk.len(), level, meter)?;
            wave.make_room(4 * chunk.len(), meter)?;
            wave.len += spread(&mut steps, frame, chunk, level + 1, &mut wave.slots[wave.len..]);
        }
        level += i32::from(wave.len > 0);
    }
    let farthest = front.items().iter().min().map(|&index| frame.position(index as usize));
    Ok(Filled { values: Values::Steps(steps, frame), farthest })
}

#[inline]
fn spread(steps: &mut [i32], frame: Frame, front: &[u32], level: i32, next: &mut [u32]) -> usize {
    let mut count = 0;
    for &index in front {
        for beside in frame.beside(index as usize) {
            let known = steps[beside];
            steps[beside] = select_unpredictable(known == OPEN, level, known);
            next[count] = beside as u32;
            count += usize::from(known == OPEN);
        }
    }
    count
}

/// Floods with a budget. A cell is entered again whenever it is reached with more breaks to spare.
pub(super) fn breaking(job: &Job, meter: &mut Meter) -> Result<Filled, Limit> {
    let (map, frame) = (job.task.map, Frame::round(job.task.map));
    // Twice the breaks that an arrival must have in hand to be of use, plus 1 on a wall.
    let mut needed = frame.paint(map, [u32::MAX, 0, 3], meter)?;
    let mut steps = filled(frame.len, OPEN, meter)?;
    let mut arrive = |index: usize, in_hand: u32| {
        let known = needed[index];
        let (is_better, toll) = (in_hand >= known / 2, known & 1);
        needed[index] = select_unpredictable(is_better, 2 * (in_hand + 1) + toll, known);
        ((index as u32, in_hand.wrapping_sub(toll)), is_better)
    };
    let (mut wave, mut front, mut level) = (Wave::default(), Wave::default(), 0);
    wave.make_room(job.task.starts.len(), meter)?;
    for &at in job.task.starts.iter().filter(|&&at| map.cell(at) != Cell::Bedrock) {
        wave.add_if(arrive(frame.index(at), job.task.budget));
    }
    while wave.len > 0 && level <= job.most_steps() {
        wave.pass_to(&mut front);
        for chunk in front.items().chunks(CHUNK) {
            job.pay(chunk.len(), level, meter)?;
            wave.make_room(4 * chunk.len(), meter)?;
            for &(index, in_hand) in chunk {
                let first = &mut steps[index as usize];
                *first = select_unpredictable(*first == OPEN, level, *first);
                for beside in frame.beside(index as usize) {
                    wave.add_if(arrive(beside, in_hand));
                }
            }
        }
        level += 1;
    }
    let most = steps.iter().copied().max().filter(|&most| most != OPEN);
    let farthest = most.and_then(|most| steps.iter().position(|&steps| steps == most));
    let farthest = farthest.map(|index| frame.position(index));
    Ok(Filled { values: Values::Steps(steps, frame), farthest })
}

/// The cells of one level, in a buffer that may be written past its length.
#[derive(Default)]
struct Wave<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Wave<T> {
    fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    #[inline]
    fn make_room(&mut self, more: usize, meter: &mut Meter) -> Result<(), Limit> {
        if self.slots.len() < self.len + more {
            meter.reserve(&mut self.slots, more)?;
            self.slots.resize(self.len + more, T::default());
        }
        Ok(())
    }

    fn add(&mut self, item: T) {
        self.add_if((item, true));
    }

    #[inline(always)]
    fn add_if(&mut self, (item, keep): (T, bool)) {
        self.slots[self.len] = item;
        self.len += usize::from(keep);
    }

    /// Hands its cells to `front`, and is left empty.
    #[inline]
    fn pass_to(&mut self, front: &mut Self) {
        std::mem::swap(self, front);
        self.len = 0;
    }
}

impl Job<'_> {
    #[inline]
    fn pay(&self, cells: usize, level: i32, meter: &mut Meter) -> Result<(), Limit> {
        let paid = meter.expand(cells as u64, cells as u64 + 1);
        if paid.is_err() || level % 64 == 0 {
            meter.prove(&self.task, Cost::whole(level as u32));
        }
        paid
    }
}
