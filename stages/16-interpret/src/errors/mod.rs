//! The words for why the machine stopped. A constant and a whole program frame them differently.

mod aliasing;
mod fault;
mod races;
mod unable;
mod undefined;
mod unwatchable;

use base::{DefId, Diagnostic, HirId, Level, Origin, counted};
use query::Cx;
use types::Ty;

use crate::machine::Stop;
use crate::signatures::Mismatch;
pub(crate) use aliasing::aliasing;
pub(crate) use fault::Fault;
pub(crate) use races::race;
pub(crate) use unable::Unable;
pub(crate) use undefined::Undefined;
pub(crate) use unwatchable::Unwatchable;

/// `const HALF: u8 = 1 / 0;`. `inner` is the innermost of the user's functions that it was in.
/// `None` if there is nothing new to say.
pub(crate) fn constant_failed(
    cx: &Cx,
    at: Origin,
    inner: Option<Origin>,
    stop: &Stop,
) -> Option<Diagnostic> {
    let message = format!("a constant cannot be computed: {}", problem(stop)?);
    let mut error = Diagnostic::coded("E0080", at, message);
    if let Some(inner) = inner {
        error = error.label(inner, "it went wrong here");
    }
    Some(with_history(cx, error, stop))
}

/// `match pointer { ADDRESS => .. }`: the constant has a value, which cannot be taken apart.
pub(crate) fn not_a_pattern(def: DefId, stop: &Stop) -> Option<Diagnostic> {
    let message = format!("`{}` cannot be a pattern: {}", def.name(), problem(stop)?);
    Some(Diagnostic::error(HirId::of_owner(def), message))
}

/// `const SLOW: () = { let mut n = 0; while n < 3_000_000 { n += 1 } };`
pub(crate) fn long_evaluation(at: Origin, rounds: u32) -> Diagnostic {
    let message = format!("this constant is not finished after {rounds} calls and turns of loops");
    Diagnostic::lint("long_running_const_eval", at, message).help("if it does end, allow this lint")
}

/// A running program was stopped. `place` is where, with a backtrace, if any function was running.
pub(crate) fn program_stopped(
    cx: &Cx,
    stop: &Stop,
    place: Option<(Origin, String)>,
) -> Option<Diagnostic> {
    let kind = match stop {
        Stop::Undefined(_) => "undefined behaviour: ",
        Stop::Unable(_) => "unsupported: ",
        Stop::StackOverflow { .. } => "stack overflow: ",
        Stop::Unwatchable(_) => "",
        Stop::Panic(_) | Stop::Deadlock | Stop::Abort | Stop::Reported | Stop::Exit(_) => "",
    };
    let mut error = Diagnostic::new(Level::Error, format!("{kind}{}", problem(stop)?));
    let Some((at, backtrace)) = place else { return Some(with_history(cx, error, stop)) };
    if !matches!(stop, Stop::Undefined(fault) if fault.has_steps()) {
        error = error.label(at, "it happens here");
    }
    Some(with_history(cx, error, stop).note(backtrace))
}

/// `transmute::<fn(f32), fn(u32)>(f)(1)`
pub(crate) fn wrong_signature(function: &str, pointer: Ty, mismatch: Mismatch) -> Stop {
    let truth = match mismatch {
        Mismatch::Convention { is_rust: true } => "it has Rust's calling convention".to_owned(),
        Mismatch::Convention { is_rust: false } => "it has C's calling convention".to_owned(),
        Mismatch::Count(count) => format!("it takes {}", counted(count, "argument")),
        Mismatch::Parameter { position, ty } => format!("its parameter {position} is `{ty}`"),
        Mismatch::Result(ty) => format!("it returns `{ty}`"),
    };
    Stop::undefined(format!("`{function}` is called through a `{pointer}`, but {truth}"))
}

/// `mem::forget(Box::new(1))`
pub(crate) fn leak(allocated_at: Origin, bytes: u64, blocks: u64) -> Diagnostic {
    let message =
        format!("memory is leaked: {} in {}", counted(bytes, "byte"), counted(blocks, "block"));
    Diagnostic::warning(allocated_at, message).here("allocated here, and never freed")
}

/// What the library's `panic_bounds_check` would have said, had a constant been able to format.
pub(crate) fn index_out_of_bounds(index: u128, len: u128) -> String {
    format!("index out of bounds: the len is {len} but the index is {index}")
}

fn problem(stop: &Stop) -> Option<String> {
    Some(match stop {
        Stop::Reported | Stop::Exit(_) => return None,
        Stop::Panic(message) => format!("it panics: {message}"),
        Stop::Undefined(fault) => fault.message.clone(),
        Stop::Unable(message) => message.clone(),
        Stop::StackOverflow { depth } => format!("calls nest more than {depth} deep"),
        Stop::Unwatchable(limit) => limit.to_string(),
        Stop::Deadlock => "deadlock: every thread is waiting for another".to_owned(),
        Stop::Abort => "the program aborted".to_owned(),
    })
}

/// Adds what led up to undefined behaviour.
fn with_history(cx: &Cx, error: Diagnostic, stop: &Stop) -> Diagnostic {
    if let Stop::Undefined(fault) = stop { fault.tell(cx, error) } else { error }
}
