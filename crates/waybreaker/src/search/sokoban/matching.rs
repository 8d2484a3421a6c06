//! The least total haul that gives each end a rock of its own: a lower bound on the moves left.
//!
//! This is the Hungarian method by shortest augmenting paths. Each rock holds an end that is
//! cheapest for it once prices are added, which proves the matching least. The matching and the
//! prices are kept from one state to the next, so only the rocks that differ are matched anew.

use super::buffers::refill;
use super::hauls::{ENDLESS, Table};
use crate::Limit;
use crate::search::Meter;

/// One end. Past the table's own ends lie those of the spare rocks, which are no haul away.
#[derive(Clone, Default)]
struct End {
    price: i64,
    /// The pose of the rock that holds it, and that rock's haul.
    holder: u32,
    haul: u32,
    /// In the search for an augmenting path: the distance, the end before, and whether both are final.
    distance: i64,
    before: Option<u16>,
    is_settled: bool,
}

#[derive(Clone, Default)]
pub(super) struct Matching {
    ends: Vec<End>,
    /// By pose: whether a rock is there and holds no end. All false between calls.
    is_waiting: Vec<bool>,
    /// The holder of a free end: a pose that no rock has.
    nobody: u32,
}

impl Matching {
    pub fn restart(&mut self, rocks: usize, poses: usize, meter: &mut Meter) -> Result<(), Limit> {
        self.nobody = poses as u32;
        refill(&mut self.ends, rocks, End { holder: self.nobody, ..End::default() }, meter)?;
        refill(&mut self.is_waiting, poses + 1, false, meter)
    }

    /// The least total for rocks in these poses, or `None` if some end must go without.
    #[inline]
    pub fn least(
        &mut self,
        poses: &[u32],
        table: &Table,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit> {
        poses.iter().for_each(|&pose| self.is_waiting[pose as usize] = true);
        for end in &mut self.ends {
            let stays = std::mem::take(&mut self.is_waiting[end.holder as usize]);
            end.holder = if stays { end.holder } else { self.nobody };
        }
        for &pose in poses {
            if std::mem::take(&mut self.is_waiting[pose as usize]) {
                let passes = self.add(pose, table);
                meter.work(passes * poses.len() as u64)?;
            }
        }
        let total: u64 = self.ends.iter().map(|end| u64::from(end.haul)).sum();
        Ok((total < u64::from(ENDLESS)).then_some(total as u32))
    }

    /// Matches one more rock, and says how many passes over the ends that took.
    fn add(&mut self, pose: u32, table: &Table) -> u64 {
        let (ends, nobody) = (&mut self.ends[..], self.nobody);
        let haul = |hauls: &[u32], index: usize| hauls.get(index).copied().unwrap_or(0);
        // The least of these is the nearest end, and a free one if there is a choice.
        let rank = |end: &End, index: usize| {
            end.distance << 17 | i64::from(end.holder != nobody) << 16 | index as i64
        };
        let base = ends[0].price;
        let (hauls, mut least) = (table.from(pose), i64::MAX);
        for (index, end) in ends.iter_mut().enumerate() {
            end.distance = i64::from(haul(hauls, index)) + end.price - base;
            (end.before, end.is_settled) = (None, false);
            least = least.min(rank(end, index));
        }

        let (mut nearest, mut passes) = (least as u16, 1);
        while ends[usize::from(nearest)].holder != nobody {
            let held = &mut ends[usize::from(nearest)];
            held.is_settled = true;
            let base = held.distance - i64::from(held.haul) - held.price;
            let (hauls, mut least) = (table.from(held.holder), i64::MAX);
            for (index, end) in ends.iter_mut().enumerate() {
                let distance = base + i64::from(haul(hauls, index)) + end.price;
                end.before = if distance < end.distance { Some(nearest) } else { end.before };
                end.distance = end.distance.min(distance);
                least = least.min(if end.is_settled { i64::MAX } else { rank(end, index) });
            }
            (nearest, passes) = (least as u16, passes + 1);
        }

        if passes > 1 {
            let reach = ends[usize::from(nearest)].distance;
            ends.iter_mut().for_each(|end| end.price += (reach - end.distance).max(0));
        }
        let mut next = Some(nearest);
        while let Some(index) = next.map(usize::from) {
            next = ends[index].before;
            let holder = next.map_or(pose, |before| ends[usize::from(before)].holder);
            (ends[index].holder, ends[index].haul) = (holder, haul(table.from(holder), index));
        }
        passes
    }
}
