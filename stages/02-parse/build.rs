//! Joins the chapters of the grammar, and has LALRPOP turn them into a parser.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const CHAPTERS: [&str; 7] =
    ["start", "terminals", "types", "patterns", "expressions", "statements", "items"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammar");
    let mut grammar = String::new();
    for chapter in CHAPTERS {
        grammar += &fs::read_to_string(format!("grammar/{chapter}.lalrpop"))?;
    }
    let directory = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(directory.join("grammar.lalrpop"), grammar)?;
    lalrpop::Configuration::new().set_in_dir(&directory).set_out_dir(&directory).process()
}
