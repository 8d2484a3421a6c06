//! Ending early: at Ctrl-C, or when memory runs out.
//!
//! Either ends the process from its signal handler, with [`Exit::Limit`], so no loop has to look for
//! it and no wait can outlast it. Two things put that off:
//!
//! - A [`Grace`] is for work that has something to tell, such as a search with its best route.
//!   Ctrl-C then raises the [`flag`], and ends the process only if that takes too long.
//! - A [`Hold`] is for what must not be left behind, such as a child process. Its owner sees that
//!   the end [is due](is_due), and clears up.

mod allocator;
mod handlers;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::time::{Duration, Instant};

use waybreaker::Cancel;

pub use self::allocator::Allocator;
pub use self::handlers::catch_termination;
use crate::exit::Exit;

/// The grace is counted in ticks that the process was there to take, so that a busy machine does
/// not cost it its results.
const TICK: Duration = Duration::from_millis(2);
/// The grace is a fiftieth of the time that the work has taken, within these bounds: a long search
/// has more to lose, and more memory to give back first.
const SHORTEST_GRACE: Duration = Duration::from_millis(130);
const LONGEST_GRACE: Duration = Duration::from_secs(5);

static FLAG: OnceLock<Cancel> = OnceLock::new();
static HAS_COME: AtomicBool = AtomicBool::new(false);
static GRACES: AtomicUsize = AtomicUsize::new(0);
static WORK_BEGAN: OnceLock<Instant> = OnceLock::new();
static TICKS_LEFT: AtomicU32 = AtomicU32::new(0);
static HOLDS: AtomicUsize = AtomicUsize::new(0);
static IS_DUE: AtomicBool = AtomicBool::new(false);
static IS_OUT_OF_MEMORY: AtomicBool = AtomicBool::new(false);

/// Takes over the process's signals. It costs three system calls, and starts no thread.
pub fn install() {
    FLAG.get_or_init(Cancel::new);
    handlers::install();
    // Work that can't report a limit, such as making a test, panics if a search is refused memory.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        end_if_memory_was_refused();
        report(panic);
    }));
}

/// For work whose result may differ if one of its searches gave up for want of memory.
pub fn end_if_memory_was_refused() {
    if allocator::has_failed() {
        on_failed_allocation();
    }
}

/// The flag that Ctrl-C raises.
pub fn flag() -> Cancel {
    FLAG.get_or_init(Cancel::new).clone()
}

/// Whether Ctrl-C has come.
pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}

/// Whether only a [`Hold`] keeps the process alive.
pub fn is_due() -> bool {
    IS_DUE.load(SeqCst)
}

/// A Ctrl-C that comes while this lives leaves the command a moment to tell what it has.
pub struct Grace(());

impl Grace {
    pub fn new() -> Self {
        WORK_BEGAN.get_or_init(Instant::now);
        GRACES.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Grace {
    fn drop(&mut self) {
        GRACES.fetch_sub(1, SeqCst);
    }
}

/// While this lives, the end waits.
pub struct Hold(());

impl Hold {
    pub fn new() -> Self {
        // Another thread's handler may have seen no hold just now, and be on its way out.
        if HOLDS.fetch_add(1, SeqCst) == 0 && is_due() {
            end();
        }
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if HOLDS.fetch_sub(1, SeqCst) == 1 && is_due() {
            end();
        }
    }
}

// What follows runs in signal handlers, so it neither allocates nor takes a lock.

fn on_interrupt() {
    let is_first = !HAS_COME.swap(true, SeqCst);
    FLAG.get().into_iter().for_each(Cancel::cancel);
    if is_first && GRACES.load(SeqCst) > 0 {
        let worked = WORK_BEGAN.get().map(Instant::elapsed).unwrap_or_default();
        let grace = (worked / 50).clamp(SHORTEST_GRACE, LONGEST_GRACE);
        TICKS_LEFT.store(grace.div_duration_f32(TICK) as u32, SeqCst);
        handlers::start_ticking();
    } else if is_first || handlers::is_at_terminal() {
        // Elsewhere two signals are one request: `timeout` sends its own to us, then to our group.
        end_unless_held();
    }
}

fn on_tick() {
    if TICKS_LEFT.fetch_sub(1, SeqCst) == 1 {
        end_unless_held();
    }
}

fn on_failed_allocation() -> ! {
    IS_OUT_OF_MEMORY.store(true, SeqCst);
    end_unless_held();
    // This thread can't go on, so a hold has only so long for another to clear up.
    std::thread::sleep(Duration::from_millis(500));
    end()
}

fn end_unless_held() {
    IS_DUE.store(true, SeqCst);
    if HOLDS.load(SeqCst) == 0 {
        end();
    }
}

fn end() -> ! {
    let last_words = if IS_OUT_OF_MEMORY.load(SeqCst) {
        "error: out of memory: this needs more than the machine, its container or `ulimit -v` allows\n"
    } else {
        "interrupted\n"
    };
    handlers::exit(last_words, Exit::Limit)
}
