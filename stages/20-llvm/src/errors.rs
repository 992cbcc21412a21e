//! What can go wrong here. Only a mistake in an `asm!` is the program's fault.

use std::io;
use std::path::Path;

use base::{Diagnostic, Level};

/// No library of `oldest_version` or later could be opened. There is a cause for each that was
/// tried, and `chosen` is what `CUTAWAY_LLVM` named.
pub(crate) fn no_llvm(
    chosen: Option<&Path>,
    causes: Vec<String>,
    oldest_version: u32,
) -> Diagnostic {
    let mut error = Diagnostic::new(Level::Error, "cannot load LLVM, which makes the machine code");
    if let Some(path) = chosen {
        error = error.note(format!("`CUTAWAY_LLVM` is set to `{}`", path.display()));
    }
    for cause in causes {
        error = error.note(cause);
    }
    error.help(format!(
        "install Rust with rustup (`rustup update stable`), or set `CUTAWAY_LLVM` to the path of \
         a `libLLVM.so` of version {oldest_version} or later"
    ))
}

/// `show llvm-passes` has LLVM write a file after each pass.
pub(crate) fn no_room_for_dumps(cause: &io::Error) -> Diagnostic {
    let message = format!("cannot keep LLVM's output in a temporary directory: {cause}");
    Diagnostic::new(Level::Error, message)
}

/// `asm!("jump over the moon")`
pub(crate) fn bad_assembly(complaints: &[String]) -> Diagnostic {
    let error =
        Diagnostic::new(Level::Error, "the assembler refuses the instructions of an `asm!`");
    complaints.iter().fold(error, |error, complaint| error.note(complaint.trim_end()))
}
