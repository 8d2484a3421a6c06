//! Work done on all cores, with its results taken in the order of its jobs.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

/// How far the workers may run ahead of a slow job. This bounds the memory in waiting results.
const MOST_WAITING: usize = 512;

#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            usize::from,
        )
    }
}

/// Runs `work` on every job, and hands each result to `take` as soon as all before it have been.
///
/// Each thread has a state of its own, kept from job to job. The first error from `take` ends it all.
pub fn for_each<Job, State: Default, Done: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(&mut State, Job) -> Done + Sync,
    take: impl FnMut(Done) -> Result<()> + Send,
) -> Result<()> {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let outlet = Mutex::new(Outlet { next: 0, waiting: BTreeMap::new(), take, ended: Ok(()) });
    let has_room = Condvar::new();
    let worker = || {
        let mut state = State::default();
        // Not `while let`: that would hold the lock for as long as the job takes.
        for (number, job) in std::iter::from_fn(|| lock(&jobs).next()) {
            let done = work(&mut state, job);
            let mut outlet = lock(&outlet);
            outlet.accept(number, done);
            has_room.notify_all();
            let outlet = has_room.wait_while(outlet, |outlet| {
                outlet.waiting.len() >= MOST_WAITING && outlet.ended.is_ok()
            });
            if !outlet.is_ok_and(|outlet| outlet.ended.is_ok()) {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system has fewer threads to give, those that it gave do all the work.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
    outlet.into_inner().unwrap_or_else(PoisonError::into_inner).ended
}

struct Outlet<Done, Take> {
    next: usize,
    waiting: BTreeMap<usize, Done>,
    take: Take,
    ended: Result<()>,
}

impl<Done, Take: FnMut(Done) -> Result<()>> Outlet<Done, Take> {
    fn accept(&mut self, number: usize, done: Done) {
        self.waiting.insert(number, done);
        while self.ended.is_ok()
            && let Some(done) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.ended = (self.take)(done);
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
