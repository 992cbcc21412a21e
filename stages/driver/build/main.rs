//! Lists the files of `library/`, so that their text is embedded in the compiler,
//! and generates the one file of the library that nobody should type.

mod unicode;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("cargo names the package");
    let root = Path::new(&package).join("../../library");
    println!("cargo::rerun-if-changed={}", root.display());
    let (mut pending, mut files) = (vec![root.clone()], Vec::<PathBuf>::new());
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            Ok(entries) => pending.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
                files.push(path)
            }
            Err(_) => {}
        }
    }
    files.sort();
    let entry = |path: &PathBuf| {
        let name = path.strip_prefix(&root).expect("the file is in the library");
        format!("({name:?}, include_str!({path:?})),\n")
    };
    let list = format!("&[{}]", files.iter().map(entry).collect::<String>());
    let out = env::var_os("OUT_DIR").expect("cargo names a directory for output");
    fs::write(Path::new(&out).join("library_files.rs"), list).expect("that directory is writable");
    fs::write(Path::new(&out).join("unicode_tables.rs"), unicode::tables())
        .expect("that directory is writable");
}
