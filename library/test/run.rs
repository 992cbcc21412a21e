//! Runs one test, catches what it prints, and judges it.

use super::Test;
use super::options::Options;
use crate::sync::{Arc, Mutex, PoisonError};
use crate::thread::{self, Builder, Context};
use crate::{env, panic};

/// As much as a main thread has, so that a test can do whatever `main` can.
const STACK_SIZE: usize = 8 << 20;

/// A test that has run.
pub(super) struct Report<'a> {
    pub(super) test: &'a Test,
    pub(super) passed: bool,
    /// What it printed, and then any note on why it failed.
    pub(super) output: String,
}

pub(super) fn thread_for(test: &Test) -> Builder {
    let asked = env::var("RUST_MIN_STACK").ok().and_then(|size| size.parse::<usize>().ok());
    Builder::new().name(String::from(test.name)).stack_size(STACK_SIZE.max(asked.unwrap_or(0)))
}

pub(super) fn run<'a>(test: &'a Test, options: &Options) -> Report<'a> {
    // The threads that the test starts inherit the buffer from this context.
    let capture = Arc::new(Mutex::new(String::new()));
    let shared = (!options.no_capture).then(|| Arc::clone(&capture));
    let result = Context::new(thread::current(), shared).enter(|| panic::catch(test.run));

    let verdict = match (test.should_panic, &result) {
        (None, Ok(Ok(()))) | (Some(""), Err(_)) => Ok(()),
        (None, _) => Err(String::new()),
        (Some(_), Ok(_)) => Err(String::from("note: test did not panic as expected")),
        (Some(expected), Err(payload)) => check_message(panic::message_of(&**payload), expected),
    };
    // The payload's destructor could panic, and then no report would ever come.
    let _ = panic::catch(move || drop(result)).map_err(crate::mem::forget);

    let output = capture.lock().unwrap_or_else(PoisonError::into_inner).clone();
    match verdict {
        Ok(()) => Report { test, passed: true, output },
        Err(note) => Report { test, passed: false, output: output + &note },
    }
}

fn check_message(message: Option<&str>, expected: &str) -> Result<(), String> {
    let problem = match message {
        Some(message) if message.contains(expected) => return Ok(()),
        Some(message) => {
            format!("panic did not contain expected string\n      panic message: {message:?}")
        }
        None => String::from("expected panic with string value,\n found non-string value"),
    };
    Err(format!("note: {problem}\n expected substring: {expected:?}"))
}
