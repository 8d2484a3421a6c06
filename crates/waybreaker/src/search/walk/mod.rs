//! The walk engine's place. It takes no task yet, so the general engines answer for it.

use super::{Meter, Search, Task, Verdict};
use crate::Limit;
use crate::route::Trail;

#[derive(Clone, Default)]
pub(crate) struct Walk {}

impl Search for Walk {
    fn accepts(&self, _: &Task) -> bool {
        false
    }

    fn search(&mut self, _: &Task, _: &mut Meter, _: &mut Trail) -> Result<Verdict, Limit> {
        unreachable!("it accepts no task")
    }
}
