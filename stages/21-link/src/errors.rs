//! The ways in which linking can fail.

use std::io;
use std::path::Path;
use std::process::Output;

use base::{Diagnostic, Level, Target};

/// `unsafe extern "C" { fn absent(); }` is called, say. The linker's own words say which.
pub(crate) fn linker_failed(linker: &Path, finished: &Output) -> Diagnostic {
    error(format!("linking with `{}` failed ({})", linker.display(), finished.status))
        .note(String::from_utf8_lossy(&finished.stderr).trim_end())
}

/// There is no `cc`, or none for the target, or nothing where `-C linker` points.
pub(crate) fn linker_not_found(linker: &Path) -> Diagnostic {
    let missing = error(format!("the linker `{}` was not found", linker.display()));
    match Target::ALL.into_iter().find(|target| linker == target.cross.linker) {
        Some(Target { triple, cross, .. }) => missing.help(format!(
            "install a C compiler for `{triple}`: `sudo apt install {}` on Debian and Ubuntu. \
             `-C linker` names another",
            cross.packages
        )),
        None => missing.help(
            "install a C compiler: `sudo apt install build-essential` on Debian and Ubuntu, \
             `sudo dnf install gcc` on Fedora",
        ),
    }
}

/// `-C linker=notes.txt`
pub(crate) fn cannot_run_linker(linker: &Path, cause: &io::Error) -> Diagnostic {
    error(format!("cannot run the linker `{}`: {cause}", linker.display()))
}

/// `-o no/such/directory/main`
pub(crate) fn cannot_write(output: &Path, cause: &io::Error) -> Diagnostic {
    error(format!("cannot write `{}`: {cause}", output.display()))
}

fn error(message: String) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}
