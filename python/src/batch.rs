//! Work on many maps at once, on a pool of threads.

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};

use numpy::ndarray::{ArrayView2, ArrayView3, Axis};
use numpy::{PyReadonlyArray2, PyReadonlyArray3};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use waybreaker::{Cancel, Pos, Query, Solver};

use crate::arrays::{self, Matrices, MatricesView};
use crate::guard::{SIGNAL_INTERVAL, detached};
use crate::level::{self, Level};
use crate::question::Question;

/// One item's result. A bad item does not spoil the rest.
pub type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(FromPyObject)]
enum Grids<'py> {
    Stack(Matrices<'py>),
    Levels(Vec<Py<Level>>),
}

/// The Python half's `Batch`, whose shapes it has checked.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    grids: Grids<'py>,
    size: usize,
    starts: Option<PyReadonlyArray2<'py, u32>>,
    goals: Option<PyReadonlyArray2<'py, u32>>,
    costs: Option<PyReadonlyArray3<'py, f64>>,
    query: Question,
    threads: usize,
}

/// What one thread keeps from map to map.
struct Desk {
    solver: Solver,
    level: waybreaker_io::Level,
    /// Lent to each query: cloning it for each would have the threads fight over its count.
    flag: Option<Cancel>,
}

impl Batch<'_> {
    /// Does `work` on every item. This thread watches for Ctrl-C meanwhile, and tells `advance` how
    /// many more items are done.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        advance: Option<Py<PyAny>>,
        work: impl Fn(&mut Solver, &Query, usize) -> Fallible<T> + Sync,
    ) -> PyResult<Vec<Fallible<T>>> {
        let (items, size, cancel, done) =
            (self.items(), self.size, Cancel::new(), AtomicUsize::new(0));
        let each = |Desk { solver, level, flag }: &mut Desk, index| {
            if cancel.is_cancelled() {
                return Err("interrupted".into());
            }
            let mut query = items.load(index, level)?;
            std::mem::swap(solver.map_mut(), &mut level.board.map);
            query.limits.cancel = flag.take();
            let result = work(solver, &query, index);
            *flag = query.limits.cancel;
            result
        };
        let all = || {
            let fresh = || Desk {
                solver: Solver::new(level::blank().board.map),
                level: level::blank(),
                flag: Some(cancel.clone()),
            };
            // Short runs keep the threads evenly busy when a few maps are far harder than the rest.
            let indices = (0..size).into_par_iter().with_max_len((size / 256).max(1));
            indices
                .map_init(fresh, each)
                .inspect(|_| _ = advance.as_ref().map(|_| done.fetch_add(1, Ordering::Relaxed)))
                .collect()
        };
        let report = |py: Python<'_>| {
            py.check_signals()?;
            advance.iter().try_for_each(|advance| {
                advance.call1(py, (done.swap(0, Ordering::Relaxed),)).map(drop)
            })
        };

        // A pool of its own, since a global one would not survive a fork.
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.min(size).max(1)).build();
        let pool =
            pool.map_err(|error| PyRuntimeError::new_err(format!("can't start threads: {error}")))?;
        let results = detached(py, || {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(all())));
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => {
                            Python::attach(report).inspect_err(|_| cancel.cancel())?
                        }
                        // If the work panicked, the scope is about to pass that on.
                        ended => return Ok(ended.unwrap_or_default()),
                    }
                }
            })
        })?;
        report(py).map(|()| results)
    }

    fn items(&self) -> Items<'_> {
        let (stack, levels) = match &self.grids {
            Grids::Stack(stack) => (Some(stack.view()), &[][..]),
            Grids::Levels(levels) => (None, levels.as_slice()),
        };
        let [starts, goals] =
            [&self.starts, &self.goals].map(|ends| ends.as_ref().map(|ends| ends.as_array()));
        Items {
            stack,
            levels,
            starts,
            goals,
            costs: self.costs.as_ref().map(|costs| costs.as_array()),
            question: &self.query,
        }
    }
}

/// A batch, for threads that don't hold the GIL.
struct Items<'a> {
    stack: Option<MatricesView<'a>>,
    levels: &'a [Py<Level>],
    starts: Option<ArrayView2<'a, u32>>,
    goals: Option<ArrayView2<'a, u32>>,
    costs: Option<ArrayView3<'a, f64>>,
    question: &'a Question,
}

impl Items<'_> {
    /// Makes `level` one of the items, and gives the query on it.
    fn load(&self, index: usize, level: &mut waybreaker_io::Level) -> Fallible<Query> {
        match &self.stack {
            Some(stack) => stack.fill(index, &mut level.board)?,
            None => level.clone_from(&self.levels[index].get().0),
        }
        let (board, own) = (&mut level.board, |ends: ArrayView2<u32>| {
            Pos::new(ends[[index, 0]], ends[[index, 1]])
        });
        if let Some(starts) = self.starts {
            board.starts.splice(.., [own(starts)]);
        }
        if let Some(goals) = self.goals {
            board.goals.splice(.., [own(goals)]);
            board.targets.clear();
            board.to_exit = false;
        }
        if let Some(costs) = self.costs {
            arrays::apply_costs(costs.index_axis(Axis(0), index), board)?;
        }
        Ok(self.question.on(level)?)
    }
}
