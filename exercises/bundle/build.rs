//! Lists the files that it takes to build cutaway, and the exercises without their answers.

use std::path::{Path, PathBuf};
use std::{env, fs};

const CARRIED: [&str; 9] = [
    "Cargo.toml",
    "Cargo.lock",
    "src",
    "stages",
    "library",
    "tui",
    "exercises/bundle",
    "exercises/course",
    "exercises/grader",
];

const LEFT_OUT: [&str; 3] = ["tests", "snapshots", "target"];

fn main() {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("cargo names the package");
    let root = Path::new(&package).ancestors().nth(2).expect("the package is in the workspace");
    let mut pending: Vec<PathBuf> = CARRIED.iter().map(|path| root.join(path)).collect();
    let mut entries = Vec::new();
    while let Some(path) = pending.pop() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || LEFT_OUT.contains(&&*name) {
            continue;
        }
        if let Ok(children) = path.read_dir() {
            pending.extend(children.flatten().map(|child| child.path()));
        } else if path.is_file() {
            let name = path.strip_prefix(root).expect("the file is under the root");
            entries.push(format!("({name:?}, include_bytes!({path:?})),\n"));
            println!("cargo::rerun-if-changed=../../{}", name.display());
        }
    }
    // A new source file comes with an edit to an old one. A new exercise does not.
    println!("cargo::rerun-if-changed=../course");
    entries.sort();
    let out = env::var_os("OUT_DIR").expect("cargo names a directory for output");
    fs::write(Path::new(&out).join("files.rs"), format!("&[{}]", entries.concat()))
        .expect("that directory is writable");
}
