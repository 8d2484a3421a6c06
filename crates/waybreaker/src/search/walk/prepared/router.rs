//! A* over the graph of corners, guided by landmarks.

use super::graph::{Edge, Graph};
use super::landmarks::{Bearings, Landmarks};
use crate::route::Trail;
use crate::search::meter::Meter;
use crate::search::walk::bits::fit;
use crate::search::walk::metric::Metric;
use crate::search::walk::queue::Queue;
use crate::{Limit, Pos};

/// The parent of a corner that is reached straight from the start.
const START: u32 = u32::MAX;

/// The memory of the search. Lengths are stored as their room below the horizon, so that 0 means none.
#[derive(Clone, Default)]
pub(super) struct Router {
    /// For each corner, the best route to it so far.
    rooms: Vec<u32>,
    /// For each corner that has a route: its key in the queue, and the corner before it.
    labels: Vec<[u32; 2]>,
    /// For each corner, its edge to the goal.
    finishes: Vec<u32>,
    start_edges: Vec<Edge>,
    goal_edges: Vec<Edge>,
    queue: Queue,
}

impl Router {
    /// Writes a shortest route between two cells of one region and gives its length, unless that
    /// lies past the horizon.
    pub fn route(
        &mut self,
        (graph, landmarks): &(Graph, Landmarks),
        (start, goal): (Pos, Pos),
        meter: &mut Meter,
        trail: &mut Trail,
    ) -> Result<Option<u64>, Limit> {
        let metric = graph.sight.metric;
        let (mut at, mut length) = (goal, metric.between(start, goal));
        if !graph.sight.is_clear(start, goal) {
            self.reset(graph, (start, goal), meter)?;
            let aim = landmarks.locate(goal, &self.goal_edges, metric);
            let found = fearless_simd::dispatch!(crate::simd::level(), _ => {
                self.search(graph, landmarks, &aim, meter)
            });
            let Some(Edge { to: mut corner, length: total }) = found? else { return Ok(None) };
            length = total.into();
            while corner != START {
                let before = graph.corners[corner as usize];
                metric.write_leg_backward((before, at), meter, trail)?;
                (at, corner) = (before, self.labels[corner as usize][1]);
            }
        }
        metric.write_leg_backward((start, at), meter, trail)?;
        trail.reverse();
        Ok(Some(length))
    }

    /// Wipes the last search, and joins the ends to the graph.
    fn reset(
        &mut self,
        graph: &Graph,
        (start, goal): (Pos, Pos),
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        self.queue.history().for_each(|corner| self.rooms[corner as usize] = 0);
        self.goal_edges.drain(..).for_each(|edge| self.finishes[edge.to as usize] = 0);
        fit(&mut self.rooms, graph.corners.len(), meter)?;
        fit(&mut self.labels, graph.corners.len(), meter)?;
        fit(&mut self.finishes, graph.corners.len(), meter)?;
        self.queue.adopt(meter)?;
        self.queue.restart(graph.sight.metric.straight / 16);
        for (at, edges) in [(start, &mut self.start_edges), (goal, &mut self.goal_edges)] {
            meter.adopt(edges)?;
            match graph.sight.edge_in_place(at) {
                Some(edge) => edges.push(edge),
                None => graph.sight.add_edges(at, edges, meter)?,
            }
        }
        for edge in &self.goal_edges {
            self.finishes[edge.to as usize] = Metric::HORIZON - edge.length;
        }
        Ok(())
    }

    /// Gives the last corner of a shortest route, with the length of the whole.
    #[inline(always)]
    fn search(
        &mut self,
        graph: &Graph,
        landmarks: &Landmarks,
        aim: &Bearings,
        meter: &mut Meter,
    ) -> Result<Option<Edge>, Limit> {
        let mut best = Edge { to: START, length: Metric::HORIZON };
        let (mut corner, mut room, mut edges) = (START, Metric::HORIZON, &self.start_edges[..]);
        loop {
            for edge in edges {
                let (to, room) = (edge.to as usize, room.saturating_sub(edge.length));
                if room > self.rooms[to] {
                    let total = Metric::HORIZON - room + landmarks.of(edge.to).bound(aim);
                    self.queue.push(total.into(), edge.to, meter)?;
                    (self.rooms[to], self.labels[to]) = (room, [total, corner]);
                }
            }
            corner = loop {
                match self.queue.pop_below(best.length.into()) {
                    Some((total, corner)) if total == self.labels[corner as usize][0].into() => {
                        break corner;
                    }
                    Some(_) => {}
                    None => return Ok((best.to != START).then_some(best)),
                }
            };
            (room, edges) = (self.rooms[corner as usize], graph.edges(corner));
            let length = 2 * Metric::HORIZON - room - self.finishes[corner as usize];
            if length < best.length {
                best = Edge { to: corner, length };
            }
            meter.expand(1, 8 + edges.len() as u64)?;
        }
    }
}
