//! Cranelift beside LLVM: how long each takes to build a program, and how long that then runs.
//!
//! `cargo bench --features cranelift --bench against_rustc -- cranelift`

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Bench, CUTAWAY, DEBUG, OPTIMIZED, SCRATCH, generate, heading, measure, written};

const BACK_ENDS: [&str; 2] = ["cranelift", "llvm"];
const WAYS: [(&str, &[&str]); 2] = [("debug", DEBUG), ("-O", OPTIMIZED)];

pub fn compare(bench: &Bench, applications: &[PathBuf]) {
    heading(BACK_ENDS);
    let hello = written("hello", "fn main() { println!(\"hello\"); }");
    let large = written("lines_10000", &generate::varied(10_000));
    // The first compile builds the library.
    measure(compile("cranelift", &hello, DEBUG));

    for program in [&hello].into_iter().chain(applications).chain([&large]) {
        for (way, flags) in WAYS {
            let name = format!("cranelift, {way}, {}", program.file_stem().unwrap().display());
            bench.row(&name, || BACK_ENDS.map(|back_end| compile(back_end, program, flags)));
        }
    }
    for program in glob::glob("benches/programs/*.rs").unwrap() {
        runs(bench, &program.unwrap());
    }
}

fn runs(bench: &Bench, program: &Path) {
    for (way, flags) in WAYS {
        let name = format!("cranelift, run {way}, {}", program.file_stem().unwrap().display());
        if !name.contains(&bench.filter) {
            continue;
        }
        let [ours, other] = BACK_ENDS.map(|back_end| {
            measure(compile(back_end, program, flags));
            Command::new(output_of(back_end)).output().unwrap().stdout
        });
        assert!(ours == other, "{name}: the two programs print different things");
        bench.row(&name, || BACK_ENDS.map(|back_end| Command::new(output_of(back_end))));
    }
}

fn output_of(back_end: &str) -> PathBuf {
    Path::new(SCRATCH).join(back_end)
}

fn compile(back_end: &str, program: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(CUTAWAY);
    command.arg(program).arg("-Awarnings").args(flags).arg(format!("-Zcodegen-backend={back_end}"));
    command.arg("-o").arg(output_of(back_end));
    command
}
