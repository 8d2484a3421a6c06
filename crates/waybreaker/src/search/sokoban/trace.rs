//! From the states of a route to its steps.
//!
//! The states are canonical, so they say neither which image is meant nor where in its region the
//! walker is. Playing the route from a true start settles both.

use super::Way;
use super::cells::Cells;
use super::graph::{Graph, Shove, State};
use super::room::Room;
use crate::route::Trail;
use crate::search::Meter;
use crate::{Direction, Effect, Limit};

/// The memory that is kept from one trace to the next.
#[derive(Clone, Default)]
pub(super) struct Tracer<S> {
    rings: Vec<S>,
}

impl<S: Cells> Tracer<S> {
    /// Writes the steps of a route, which holds at least one push, into an empty trail.
    pub fn write(
        &mut self,
        graph: &Graph<S>,
        room: &Room,
        route: &[State<S>],
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let mut rocks = graph.level.ends[Way::Pull as usize].clone();
        let mut walkers = graph.starts.clone();
        while let Some(walker) = walkers.first() {
            meter.work(graph.level.flood_work)?;
            if graph.canonical(rocks.clone(), walker) == route[0] {
                walkers = graph.alike(&rocks, walker).and(&walkers);
                break;
            }
            walkers = walkers.minus(&graph.alike(&rocks, walker));
        }
        for next in &route[1..] {
            let shove = self.push_to(graph, &rocks, &walkers, next, meter)?;
            let from = self.walk(graph, &rocks, &walkers, shove.stand, trail, meter)?;
            if trail.pushes.is_empty() {
                trail.start = room.position(from);
            }
            trail.add(shove.direction, Effect::Push);
            let (after, _) = graph.after(Way::Push, &rocks, shove);
            (rocks, walkers) = (after.rocks, S::of([after.walker]));
        }
        Ok(())
    }

    /// The nearest push that leads to a state.
    fn push_to(
        &mut self,
        graph: &Graph<S>,
        rocks: &S,
        walkers: &S,
        next: &State<S>,
        meter: &mut Meter,
    ) -> Result<Shove, Limit> {
        let stands = graph.level.stands(Way::Push, rocks, rocks);
        for ring in graph.level.rings(rocks, walkers.clone()) {
            meter.work(ring.work() + rocks.work())?;
            for direction in Direction::STRAIGHT {
                for stand in stands[direction as usize].and(&ring).iter() {
                    meter.work(graph.level.flood_work)?;
                    let shove = Shove { stand, direction };
                    let (after, _) = graph.after(Way::Push, rocks, shove);
                    if graph.canonical(after.rocks, after.walker) == *next {
                        return Ok(shove);
                    }
                }
            }
        }
        unreachable!("a push joins each state of a route to the next")
    }

    /// Adds a shortest walk to a cell from the nearest of `walkers`, and says which that is.
    fn walk(
        &mut self,
        graph: &Graph<S>,
        rocks: &S,
        walkers: &S,
        to: u32,
        trail: &mut Trail,
        meter: &mut Meter,
    ) -> Result<u32, Limit> {
        let mut from = to;
        self.rings.clear();
        for ring in graph.level.rings(rocks, S::of([to])) {
            meter.work(ring.work() + rocks.work())?;
            if let Some(walker) = ring.and(walkers).first() {
                from = walker;
                break;
            }
            meter.reserve(&mut self.rings, 1)?;
            self.rings.push(ring);
        }
        meter.reserve(&mut trail.directions, self.rings.len() + 1)?;
        let mut at = from;
        for ring in self.rings.iter().rev() {
            let nearer = S::of([at]).neighbours(graph.level.stride).and(ring).first();
            let leads_there = |&direction: &Direction| {
                at.checked_add_signed(graph.level.offset(direction)) == nearer
            };
            let direction = Direction::STRAIGHT.into_iter().find(leads_there).expect("rings touch");
            trail.add(direction, Effect::Walk);
            at = at.wrapping_add_signed(graph.level.offset(direction));
        }
        Ok(from)
    }
}
