//! The standard library's source, and how it is compiled.
//!
//! The source is embedded in the compiler, so an installed cutaway is one file. It is an ordinary
//! crate, and is checked by an ordinary session.

use std::rc::Rc;

use base::{CrateType, DefId, Options, Symbol, Target};
use query::Mode;

use crate::{Inputs, Setup, built_in_cfg};

/// Starts the name of each of the library's files, which keeps them apart from the user's.
const PREFIX: &str = "<library>/";
const ROOT_FILE: &str = "<library>/lib.rs";

const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library_files.rs"));

/// The one file that is not in `library/`: the build script writes it.
pub const GENERATED_FILE: &str = "char/tables.rs";
const GENERATED_TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/unicode_tables.rs"));

/// Where a file is inside `library/`, if it is one of the library's.
pub fn path_of(name: Symbol) -> Option<&'static str> {
    name.as_str().strip_prefix(PREFIX)
}

/// The contents of one of the library's files.
pub fn read(name: Symbol) -> Option<Vec<u8>> {
    let path = path_of(name)?;
    let mut files = EMBEDDED.iter().chain(&[(GENERATED_FILE, GENERATED_TEXT)]);
    let (_, text) = files.find(|(embedded, _)| *embedded == path)?;
    Some(text.as_bytes().to_vec())
}

/// A session for the library itself, whose source is read from `inputs`.
pub fn setup(inputs: Rc<dyn Inputs>, target: &'static Target) -> Setup {
    let mut options = Options {
        krate: DefId::library(),
        crate_type: CrateType::Library,
        target,
        opt_level: 2,
        mir_opt_level: 2,
        // Whether a check stays is decided in each program that uses the code.
        overflow_checks: true,
        ..Options::new("std", ROOT_FILE)
    };
    options.cfg = built_in_cfg(&options, false);
    Setup { mode: Mode::OneShot, checks_borrows: false, ..Setup::new(options, inputs) }
}
