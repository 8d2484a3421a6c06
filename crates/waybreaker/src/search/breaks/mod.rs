//! The breaks engine's place. It takes no task yet, so the general engines answer for it.

use super::{Meter, Search, Task, Verdict};
use crate::Limit;
use crate::route::Trail;

#[derive(Clone, Default)]
pub(crate) struct Breaks {}

impl Search for Breaks {
    fn accepts(&self, _: &Task) -> bool {
        false
    }

    fn search(&mut self, _: &Task, _: &mut Meter, _: &mut Trail) -> Result<Verdict, Limit> {
        unreachable!("it accepts no task")
    }
}
