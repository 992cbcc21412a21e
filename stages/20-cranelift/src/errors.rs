//! The valid programs that this back end cannot compile, besides those with an `asm!`.

use std::fmt::Display;

use base::{Diagnostic, Level, Origin};

const USE_LLVM: &str = "leave out `-Z codegen-backend`, and LLVM will compile it";

/// `--emit asm`, `--emit llvm-ir` or `--emit llvm-bc`.
pub(crate) fn only_objects() -> Diagnostic {
    Diagnostic::new(Level::Error, "unsupported: writing assembly or LLVM's IR with Cranelift")
        .note("Cranelift makes the bytes of machine code, with no text on the way")
        .help("`cutaway show clif` prints its IR, and `cutaway show asm` reads its code back")
}

/// `let buffer = [0_u8; 1 << 32];`
pub(crate) fn huge_frame(function: Option<Origin>) -> Diagnostic {
    unsupported(function, "a function or a stack frame this large")
}

/// `printf_pointer(c"%f".as_ptr(), 1.5)`
pub(crate) fn floats_through_variadic_pointer(call: Option<Origin>) -> Diagnostic {
    unsupported(call, "passing a float to a variadic function through a pointer")
}

/// `#[repr(C, align(32))] struct Wide(..);` as an argument of an `extern "C"` function.
pub(crate) fn over_aligned_argument(at: Option<Origin>) -> Diagnostic {
    unsupported(at, "passing C a struct that is aligned to more than 16 bytes")
}

/// Only the start-up code has no origin.
fn unsupported(at: Option<Origin>, what: impl Display) -> Diagnostic {
    let at = at.expect("the start-up code is small and plain");
    Diagnostic::unsupported(at, format!("{what}, with Cranelift")).help(USE_LLVM)
}

/// A tool that calls cutaway has given the crate `log` a logger of its own.
pub(crate) fn log_is_taken() -> Diagnostic {
    Diagnostic::new(Level::Error, "cannot watch Cranelift allocate registers")
        .note("it tells of that only in the process's log, which something else is reading")
}
