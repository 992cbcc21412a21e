//! The source of cutaway's own stages, so that a reader can go from a reason to the line that gave
//! it. It is embedded in the compiler.

use base::Symbol;

/// Starts the name of each of these files, which keeps them apart from the user's.
const PREFIX: &str = "<cutaway>/stages/";
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/stage_files.rs"));

/// The name under which to ask for the file that a [`Reason`](base::Reason) was decided in.
pub fn own_file(path: &str) -> Symbol {
    let inside_stages = path.rsplit("stages/").next().unwrap_or(path);
    Symbol::new(&format!("{PREFIX}{inside_stages}"))
}

/// The text of the file, if `name` came from [`own_file`].
pub fn read_own_file(name: Symbol) -> Option<&'static str> {
    let path = name.as_str().strip_prefix(PREFIX)?;
    FILES.iter().find(|&&(embedded, _)| embedded == path).map(|&(_, text)| text)
}
