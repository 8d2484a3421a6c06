//! Which cells can reach each other.

use super::numbering::{Numbering, Word};
use crate::search::meter::Meter;
use crate::{CutCorners, Limit, Map, Pos};

/// The connected regions of floor, found by uniting each row's runs with those that they touch.
pub(super) struct Regions {
    /// The first cell of each run.
    runs: Numbering,
    region_of_run: Vec<u32>,
    len: usize,
}

impl Regions {
    pub fn new(map: &Map, rule: CutCorners, meter: &mut Meter) -> Result<Self, Limit> {
        let runs = Numbering::new(map, meter, |word| word.floor(0, 0) & !word.floor(0, -1))?;
        // Each run points to an earlier one of its region, or to itself.
        let mut links: Vec<u32> = meter.zeroed(runs.len())?;
        // A diagonal step with a free side joins nothing that straight steps don't.
        let slants: &[i32] = if rule == CutCorners::Both { &[0, -1, 1] } else { &[0] };
        let mut begun = 0;
        for word in Word::all(map) {
            for _ in 0..runs.chosen(word).count_ones() {
                links[begun] = begun as u32;
                begun += 1;
            }
            for &right in slants {
                let touching = word.floor(0, 0) & word.floor(-1, right);
                for at in word.positions(touching & !(touching << 1)) {
                    let above = Pos::new(at.row - 1, at.col.wrapping_add_signed(right));
                    let [a, b] = [at, above].map(|at| root(&mut links, runs.number(at)));
                    links[a.max(b) as usize] = a.min(b);
                }
            }
            meter.work(32)?;
        }
        let mut len = 0;
        for run in 0..links.len() {
            let earlier = links[run] as usize;
            links[run] = if earlier == run { len as u32 } else { links[earlier] };
            len += usize::from(earlier == run);
            meter.work(1)?;
        }
        Ok(Self { runs, region_of_run: links, len })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of a floor cell's region.
    #[inline]
    pub fn of(&self, at: Pos) -> u32 {
        self.region_of_run[self.runs.number(at) as usize]
    }
}

/// The first run of a region, halving the way there for next time.
fn root(links: &mut [u32], mut run: u32) -> u32 {
    while links[run as usize] != run {
        let skipped = links[links[run as usize] as usize];
        links[run as usize] = skipped;
        run = skipped;
    }
    run
}
