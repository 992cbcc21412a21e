//! Listens while Cranelift compiles one function.
//!
//! It keeps the code with virtual registers to itself, but it does tell a *log*. A process has one
//! log for all threads, so each line goes to the list of the thread that wrote it.

use std::cell::RefCell;
use std::sync::{Mutex, OnceLock, PoisonError};

use log::{LevelFilter, Log, Metadata, Record};

/// The modules that have something of use to say.
const SPEAKERS: [&str; 3] = [
    "cranelift_codegen::machinst::compile",
    "cranelift_codegen::machinst::lower",
    "regalloc2::ion::dump",
];

thread_local! {
    static HEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, about: &Metadata) -> bool {
        SPEAKERS.contains(&about.target()) && HEARD.with_borrow(Option::is_some)
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            HEARD.with_borrow_mut(|heard| heard.get_or_insert_default().push(message));
        }
    }

    fn flush(&self) {}
}

/// Does `work`, and gives what was said meanwhile. `None` if the process has some other log.
pub(super) fn during<R>(work: impl FnOnce() -> R) -> Option<(R, Vec<String>)> {
    static IS_OURS: OnceLock<bool> = OnceLock::new();
    if !*IS_OURS.get_or_init(|| log::set_logger(&Listener).is_ok()) {
        return None;
    }

    // The level is the whole process's too, so one thread must not lower it under another.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    HEARD.set(Some(Vec::new()));
    log::set_max_level(LevelFilter::Trace);
    let result = work();
    log::set_max_level(LevelFilter::Off);
    Some((result, HEARD.take()?))
}
