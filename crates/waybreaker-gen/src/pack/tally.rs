//! The account that a pack gives when it fails.

use std::fmt;

use waybreaker::{Count, Limit};

use super::Span;

/// Why maps were passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(Vec<(Miss, u32, Span)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Needed(Count),
    NoRoute,
    Route,
    Undecided(Limit),
    Repeat,
}

impl Tally {
    pub(super) fn add(&mut self, miss: Miss, value: u32) {
        match self.0.iter_mut().find(|entry| entry.0 == miss) {
            Some((_, maps, seen)) => {
                *maps += 1;
                *seen = Span { least: seen.least.min(value), most: seen.most.max(value) };
            }
            None => self.0.push((miss, 1, Span { least: value, most: value })),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = |(miss, maps, seen): &(Miss, u32, Span)| match miss {
            Miss::Needed(count) => format!("in {maps} the fewest {count} were {seen}"),
            Miss::NoRoute => format!("{maps} had no route"),
            Miss::Route => format!("{maps} had a route"),
            Miss::Undecided(_) => format!("{maps} were too hard to decide"),
            Miss::Repeat => format!("{maps} were already in the pack"),
        };
        f.write_str(&self.0.iter().map(phrase).collect::<Vec<_>>().join(", "))
    }
}
