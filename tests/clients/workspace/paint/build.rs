//! A build script, which is itself compiled and run.

use std::path::Path;
use std::{env, fs};

fn main() {
    let colours = fs::read_to_string("colour names.txt").unwrap();
    let table = format!("pub const COLOURS: &[&str] = &{:?};", colours.lines().collect::<Vec<_>>());
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("colours.rs"), table).unwrap();
    println!("cargo::rerun-if-changed=colour names.txt");
    println!("cargo::rustc-check-cfg=cfg(generated)");
    println!("cargo::rustc-cfg=generated");
    println!("cargo::rustc-env=PAINT_OS={}", env::var("CARGO_CFG_TARGET_OS").unwrap());
    println!("cargo::rustc-link-lib=m");
}
