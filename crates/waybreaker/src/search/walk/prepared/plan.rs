//! Decides how much preparation a number of queries pays for.

use super::graph::{Graph, find_corners};
use super::landmarks::{Landmarks, MOST_LANDMARKS};
use super::regions::Regions;
use super::{Prepared, Survey, rules_of};
use crate::Limit;
use crate::search::walk::Unprepared;
use crate::search::{Meter, Task};

impl Prepared {
    pub fn worth(
        task: &Task,
        queries: usize,
        _unprepared: &mut Unprepared,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Limit> {
        if queries < 16 {
            return Ok(None);
        }
        let (map, rules) = (task.map, rules_of(task));
        let regions = Regions::new(map, rules.0, meter)?;
        let graph = Graph::new(map, find_corners(map, rules.0, meter)?, rules, meter)?;
        let landmarks = Landmarks::new(&graph, &regions, MOST_LANDMARKS, meter)?;
        let graph = Some((graph, landmarks));
        Ok(Some(Self::new(Survey { rules, floor: map.floor_bits().clone(), regions, graph })))
    }
}
