//! Ctrl-C, and the other signals that would end the process at a bad moment.

use std::ffi::c_int;
use std::io::{self, IsTerminal};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once, OnceLock};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;
use waybreaker::Cancel;

/// Whichever way of catching comes first holds for the rest of the process.
static FLAG: OnceLock<Cancel> = OnceLock::new();

/// From now on Ctrl-C raises this flag. At a terminal, a second one ends the process.
///
/// Call it once the input is read, so that Ctrl-C still ends a wait for standard input.
pub fn catch() -> Cancel {
    let install = || {
        let raised = Arc::new(AtomicBool::new(false));
        // Elsewhere two signals are one request: `timeout` sends its own to us, then to our group.
        if io::stdin().is_terminal() || io::stderr().is_terminal() {
            // If a handler can't be installed, here or below, its signal keeps its usual effect.
            let _ = flag::register_conditional_default(SIGINT, Arc::clone(&raised));
        }
        raise_on([SIGINT], raised)
    };
    FLAG.get_or_init(install).clone()
}

/// From now on no signal that asks the process to end does more than raise this flag. That is for
/// a process which must end its children first.
pub fn catch_all() -> Cancel {
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([signal_hook::consts::SIGHUP]);
    FLAG.get_or_init(|| raise_on(signals, Arc::default())).clone()
}

/// Lets a write go on after one Ctrl-C, and makes passing `ulimit -f` an error like a full disk.
pub fn shield_writes() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        catch();
        #[cfg(unix)]
        raise_on([signal_hook::consts::SIGXFSZ], Arc::default());
    });
}

fn raise_on(signals: impl IntoIterator<Item = c_int>, raised: Arc<AtomicBool>) -> Cancel {
    for signal in signals {
        let _ = flag::register(signal, Arc::clone(&raised));
    }
    Cancel::from(raised)
}
