//! What a route does to its map.

use std::collections::HashMap;

use waybreaker::{Effect, Map, Move, Pos, Route};

/// A walker part-way along a route, with the walls that it has broken and the rocks it has moved.
///
/// Unlike a replay, this follows each rock, and trusts the route instead of needing its rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub walker: Pos,
    pub broken: Vec<Pos>,
    /// For each rock that has moved, in the order of first pushes, every cell that it has been on.
    pub hauls: Vec<Vec<Pos>>,
    /// Which haul each moved rock belongs to, by where it is now.
    haul_at: HashMap<Pos, usize>,
}

impl Changes {
    pub fn new(walker: Pos) -> Self {
        Self { walker, ..Self::default() }
    }

    /// The changes at the end of a route, or none if there is no route.
    pub fn after(route: Option<&Route>) -> Self {
        route.map_or_else(Self::default, |route| {
            let mut changes = Self::new(route.start());
            route.moves().for_each(|step| changes.apply(step));
            changes
        })
    }

    pub fn apply(&mut self, step: Move) {
        self.walker = self.walker.step(step.direction);
        match step.effect {
            Effect::Walk => {}
            Effect::Break => self.broken.push(self.walker),
            Effect::Push => {
                let haul = self.haul_at.remove(&self.walker).unwrap_or_else(|| {
                    self.hauls.push(vec![self.walker]);
                    self.hauls.len() - 1
                });
                let behind = self.walker.step(step.direction);
                self.hauls[haul].push(behind);
                self.haul_at.insert(behind, haul);
            }
        }
    }

    /// Where the moved rocks began.
    pub fn origins(&self) -> impl Iterator<Item = Pos> {
        self.hauls.iter().map(|haul| haul[0])
    }

    /// Where the moved rocks are now.
    pub fn moved_rocks(&self) -> impl Iterator<Item = Pos> {
        self.hauls.iter().map(|haul| haul[haul.len() - 1])
    }

    /// The rocks that have not moved.
    pub fn resting_rocks(&self, map: &Map) -> impl Iterator<Item = Pos> {
        let mut origins: Vec<Pos> = self.origins().collect();
        origins.sort_unstable();
        map.rocks().filter(move |rock| origins.binary_search(rock).is_err())
    }
}
