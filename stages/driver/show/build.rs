//! Lists the files of the stages, so that the viewer can show the line that took a decision.

#![expect(clippy::disallowed_methods, reason = "this runs when cutaway is built")]

use std::path::Path;
use std::{env, fs};

/// A build script runs in the folder of its package.
const STAGES: &str = "../..";
const SOURCES: [&str; 3] = ["[0-9]*/src", "lint/src", "ir/*/src"];

fn main() {
    let mut entries = String::new();
    for folder in SOURCES {
        let pattern = format!("{STAGES}/{folder}/**/*.rs");
        for path in glob::glob(&pattern).expect("the pattern is valid") {
            entries += &entry(&path.expect("the stages can be read"));
        }
    }
    let out = env::var_os("OUT_DIR").expect("cargo names a directory for output");
    let list = Path::new(&out).join("stage_files.rs");
    fs::write(list, format!("&[{entries}]")).expect("that directory is writable");
}

/// A Rust expression for a file's name and text.
fn entry(path: &Path) -> String {
    if path.ends_with("tests.rs") {
        return String::new();
    }
    // A new file of a stage comes with an edit to an old one, so watching the files is enough.
    println!("cargo::rerun-if-changed={}", path.display());
    let name = path.strip_prefix(STAGES).expect("the file is in a stage");
    let whole_path = path.canonicalize().expect("the file is there");
    format!("({name:?}, include_str!({whole_path:?})),\n")
}
