//! The words for an allocator or a panic handler too many, or too few.

use base::{DefId, Diagnostic, HirId, Level};
use query::Cx;

/// `#[global_allocator]` is on two statics, in one crate or in two.
pub(crate) fn second_allocator(cx: &Cx, second: DefId, first: DefId) -> Diagnostic {
    let message = "a program can have only one `#[global_allocator]`";
    Diagnostic::error(nearest(cx, second), message).note(owners(second.krate(), first.krate()))
}

/// `#[panic_handler] fn handle(..)`, in a program that has `std`, say.
pub(crate) fn second_panic_handler(cx: &Cx, second: DefId, first: DefId) -> Diagnostic {
    let message = "a program can have only one `#[panic_handler]`";
    Diagnostic::coded("E0152", nearest(cx, second), message).note(owners(second.krate(), first))
}

/// What is in a dependency is blamed on the crate that has brought the two together.
fn nearest(cx: &Cx, def: DefId) -> HirId {
    HirId::of_owner(if cx.is_local(def) { def } else { cx.local_crate() })
}

fn owners(second: DefId, first: DefId) -> String {
    if second == first {
        format!("the crate `{first}` has two")
    } else {
        format!("the crates `{second}` and `{first}` each have one")
    }
}

/// `#![no_std] extern crate alloc;`, and nothing says where memory comes from.
pub(crate) fn no_allocator() -> Diagnostic {
    Diagnostic::new(Level::Error, "this program has `alloc` without `std`, and so no allocator")
        .help("mark a static whose type implements `GlobalAlloc` with `#[global_allocator]`")
}

/// `#![no_std]`, and nothing says what a panic does.
pub(crate) fn no_panic_handler() -> Diagnostic {
    Diagnostic::new(Level::Error, "a program without `std` needs a `#[panic_handler]`")
        .help("add `#[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }`")
}

/// `#![no_std]`, built without `-C panic=abort`.
pub(crate) fn cannot_unwind() -> Diagnostic {
    Diagnostic::new(Level::Error, "a panic cannot unwind in a program without `std`")
        .help("pass `-C panic=abort`, or set `panic = \"abort\"` in cargo's profile")
}

/// `#[panic_handler] fn handle<T>(..)`
pub(crate) fn generic_panic_handler(at: HirId) -> Diagnostic {
    Diagnostic::error(at, "the `#[panic_handler]` cannot be generic")
}

/// `#[panic_handler] fn handle() {}`
pub(crate) fn wrong_panic_handler(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0308", at, "the `#[panic_handler]` has the wrong signature")
        .note("it must be a `fn(&PanicInfo<'_>) -> !`")
}
