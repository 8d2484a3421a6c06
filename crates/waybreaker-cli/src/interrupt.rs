//! Ctrl-C.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;
use waybreaker::Cancel;

/// From now on the first Ctrl-C raises this flag, and only a second one ends the process.
///
/// Call it once the input is read, so that Ctrl-C still ends a wait for standard input.
pub fn catch() -> Cancel {
    static FLAG: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let raised = Arc::new(AtomicBool::new(false));
        // If the handlers can't be installed, Ctrl-C just keeps its usual effect.
        let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&raised))
            .and_then(|_| signal_hook::flag::register(SIGINT, Arc::clone(&raised)));
        Cancel::from(raised)
    };
    FLAG.get_or_init(install).clone()
}
