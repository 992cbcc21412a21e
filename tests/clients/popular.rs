//! Small programs on popular crates, which must print what they do when rustc builds them.
//!
//! They are the executables of the package in `popular/`. Only `.ci/run --full` runs this test.

use std::process::Command;

use crate::cargo::{CUTAWAY, said};
use crate::has_in_order;

/// The builds are kept for the next run.
fn in_package(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/popular"));
    command.env("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/popular"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

#[test]
#[ignore = "fetches fifty crates, and builds them twice"]
fn each_program_prints_what_it_does_with_rustc() {
    for (program, landmark) in [
        ("with_clap", "Usage: tally"),
        ("with_rand", "shuffled"),
        ("with_rayon", "9592 primes"),
        ("with_regex", "böb at example"),
        ("with_tokio", "sum of squares: 30"),
    ] {
        let flags = ["run", "--locked", "--bin", program];
        let theirs = said(in_package("cargo").args(flags).arg("--quiet"));
        has_in_order(&theirs, &[landmark]);
        assert_eq!(said(in_package(CUTAWAY).args(flags)), theirs, "{program}");
    }
}

#[test]
#[ignore = "fetches crates"]
fn the_interpreter_runs_a_program_that_has_rand_ask_for_a_seed() {
    let flags = ["run", "--locked", "--bin", "with_rand"];
    let theirs = said(in_package("cargo").args(flags).arg("--quiet"));
    assert_eq!(said(in_package(CUTAWAY).args(flags).arg("--interpret")), theirs);
}
