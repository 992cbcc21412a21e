//! Lists the files of `library/` and `stages/`, so that their text is embedded in the compiler,
//! and generates the one file of the library that nobody should type.

mod unicode;

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("cargo names the package");
    let library = Path::new(&package).join("../../library");
    println!("cargo::rerun-if-changed={}", library.display());
    embed(&library, "library_files.rs");
    // A new file of a stage comes with an edit to an old one, so watching the files is enough.
    embed(&Path::new(&package).join(".."), "stage_files.rs");
    write("unicode_tables.rs", unicode::tables());
}

fn embed(root: &Path, list_name: &str) {
    let (mut pending, mut files) = (vec![root.to_owned()], Vec::<PathBuf>::new());
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            _ if path.file_stem().is_some_and(|stem| stem == "tests") => {}
            Ok(entries) => pending.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
                files.push(path)
            }
            Err(_) => {}
        }
    }
    files.sort();
    let entry = |path: &PathBuf| {
        println!("cargo::rerun-if-changed={}", path.display());
        let name = path.strip_prefix(root).expect("the file is under the root");
        format!("({name:?}, include_str!({path:?})),\n")
    };
    write(list_name, format!("&[{}]", files.iter().map(entry).collect::<String>()));
}

fn write(name: &str, contents: String) {
    let out = env::var_os("OUT_DIR").expect("cargo names a directory for output");
    fs::write(Path::new(&out).join(name), contents).expect("that directory is writable");
}
