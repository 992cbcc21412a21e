//! Lists the files of `library/`, so that their text is embedded in the compiler, and generates the
//! one file of the library that nobody should type.

#![expect(clippy::disallowed_methods, reason = "this runs when cutaway is built")]

mod unicode;

use std::path::Path;
use std::{env, fs};

/// A build script runs in the folder of its package.
const LIBRARY: &str = "../../../library";

fn main() {
    println!("cargo::rerun-if-changed={LIBRARY}");
    write("library_files.rs", library_files());
    write("unicode_tables.rs", unicode::tables());
}

/// A Rust expression for a list of each file's name and text.
fn library_files() -> String {
    let mut entries = String::new();
    for path in glob::glob(&format!("{LIBRARY}/**/*.rs")).expect("the pattern is valid") {
        let path = path.expect("the library can be read");
        let name = path.strip_prefix(LIBRARY).expect("the file is in the library");
        let whole_path = path.canonicalize().expect("the file is there");
        entries += &format!("({name:?}, include_str!({whole_path:?})),\n");
    }
    format!("&[{entries}]")
}

fn write(name: &str, contents: String) {
    let out = env::var_os("OUT_DIR").expect("cargo names a directory for output");
    fs::write(Path::new(&out).join(name), contents).expect("that directory is writable");
}
