//! Lower bounds on the shoves between a state and each end of a route.

use super::Way;
use super::cells::Cells;
use super::graph::State;
use super::hauls::Hauls;
use super::matching::Matching;
use super::room::Room;
use crate::Limit;
use crate::search::Meter;

#[derive(Clone, Default)]
pub(super) struct Bounds {
    pub hauls: Hauls,
    /// By the way of the search that asks, and then by the way to the ends. Each search's states
    /// resemble one another, which a matching profits from.
    matchings: [[Matching; 2]; 2],
    poses: Vec<u32>,
    has_spare_rocks: bool,
}

impl Bounds {
    /// `starts` are the cells that the walker may begin on.
    pub fn load(&mut self, room: &Room, starts: &[u32], meter: &mut Meter) -> Result<(), Limit> {
        self.hauls.load(room, starts, meter)?;
        self.has_spare_rocks = room.spare_rocks() > 0;
        let (rocks, poses) = (room.rocks.len(), self.hauls.poses.span());
        self.matchings
            .as_flattened_mut()
            .iter_mut()
            .try_for_each(|matching| matching.restart(rocks, poses, meter))
    }

    /// The fewest shoves to the end of a way and back to its beginning, unless the state is lost.
    /// With spare rocks there is no way back, and the second is 0.
    #[inline]
    pub fn of<S: Cells>(
        &mut self,
        way: Way,
        state: &State<S>,
        meter: &mut Meter,
    ) -> Result<Option<(u32, u32)>, Limit> {
        let Self { hauls, matchings, poses, has_spare_rocks } = self;
        poses.clear();
        poses.extend(state.rocks.iter().map(|rock| hauls.poses.of(rock, state.walker)));
        let mut least = |toward: Way| {
            let table = &hauls.tables[toward as usize];
            matchings[way as usize][toward as usize].least(poses, table, meter)
        };
        let Some(ahead) = least(way)? else { return Ok(None) };
        let behind = if *has_spare_rocks { Some(0) } else { least(way.opposite())? };
        Ok(behind.map(|behind| (ahead, behind)))
    }
}
