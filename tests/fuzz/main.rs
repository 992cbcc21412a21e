//! Runs random programs five ways, and requires one answer.
//!
//! `FUZZ_SEEDS=0..2000 cargo test --test fuzz -- --nocapture` runs more than the usual few, and
//! prints how many functions each pass changed, and how the sizes of the futures compare. With
//! `--ignored`, the same seeds are tried in each [`Variant`].

mod expressions;
mod futures;
mod generator;
mod sizes;
#[allow(dead_code)]
#[path = "../support/variants.rs"]
mod variants;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use sizes::Sizes;
use variants::Variant;

/// Starting a compiler costs more than a seed does, so many share one program.
const SEEDS_IN_A_PROGRAM: usize = 40;

/// The ways to run a program with cutaway, which must each agree with rustc.
const WAYS: [(&str, &str); 4] = [
    ("the interpreter, before the passes", "--interpret"),
    ("the interpreter, after the passes", "--interpret -Z mir-opt-level=2 -Z interpret-optimized"),
    ("a debug build", "-C opt-level=0"),
    ("an optimised build", "-O"),
];

/// A kind of random program.
struct Kind {
    variant: Variant,
    prelude: &'static str,
    module: fn(seed: u64) -> String,
}

const PLAIN: Kind = Kind {
    variant: Variant::PLAIN,
    prelude: include_str!("prelude.rs"),
    module: generator::program,
};
const ASYNC: Kind = Kind {
    variant: Variant::PLAIN,
    prelude: concat!(include_str!("prelude.rs"), include_str!("executor.rs")),
    module: futures::program,
};

/// The seeds of each program.
fn batches() -> Vec<Vec<u64>> {
    let all: Vec<u64> = seeds().collect();
    let program_of = |seed: &u64| seed / SEEDS_IN_A_PROGRAM as u64;
    all.chunk_by(|a, b| program_of(a) == program_of(b)).map(Vec::from).collect()
}

fn seeds() -> Range<u64> {
    let text = env::var("FUZZ_SEEDS").unwrap_or(format!("0..{SEEDS_IN_A_PROGRAM}"));
    let bounds = text.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    let (first, end) = bounds.expect("FUZZ_SEEDS is a range, such as 0..2000");
    first..end
}

fn source(kind: &Kind, seeds: &[u64]) -> String {
    let modules: String = seeds.iter().map(|&seed| (kind.module)(seed)).collect();
    let runs: String =
        seeds.iter().map(|seed| format!("run({seed}, seed{seed}::start);\n")).collect();
    format!("{}\n{modules}fn main() {{\nsee_panics();\n{runs}}}\n", kind.prelude)
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)))
    }
}

/// Every other program is built with overflow checks, and the rest wrap.
fn overflow_checks(seeds: &[u64]) -> String {
    let is_checked = (seeds[0] / SEEDS_IN_A_PROGRAM as u64).is_multiple_of(2);
    format!("-Coverflow-checks={is_checked}")
}

fn cutaway(arguments: &str, file: &Path, seeds: &[u64]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments.split(' ')).arg(file).arg(overflow_checks(seeds));
    output_of(command.args(["-Z", "validate-mir"]))
}

/// Each seed prints one line, and one more for the size of each future that it drives.
fn compare(kind: &Kind, seeds: &[u64], file: &Path) -> Result<Sizes, String> {
    fs::write(file, source(kind, seeds)).unwrap();

    let executable = file.with_extension("");
    let mut rustc = Command::new("rustc");
    rustc.arg(file).args(["--edition=2024", &overflow_checks(seeds), "-o"]).arg(&executable);
    output_of(&mut rustc).map_err(|error| format!("rustc refuses the program: {error}"))?;
    let (expected, their_sizes) = sizes::split(&output_of(&mut Command::new(executable))?);
    assert_eq!(expected.lines().count(), seeds.len());

    let mut sizes = Sizes::default();
    for (way, flags) in WAYS {
        if flags.contains("--interpret") && !kind.variant.is_interpreted {
            continue;
        }
        let found =
            cutaway(&format!("run {flags} {}", kind.variant.flags().join(" ")), file, seeds);
        let found = found.map_err(|error| format!("{way} fails with {error}"))?;
        let (found, our_sizes) = sizes::split(&found);
        if found != expected {
            let pair = found.lines().zip(expected.lines()).find(|(ours, theirs)| ours != theirs);
            let (ours, theirs) = pair.unwrap_or((&found, &expected));
            return Err(format!("{way} prints `{ours}`, and rustc's build `{theirs}`"));
        }
        sizes = Sizes::compare(&our_sizes, &their_sizes)?;
    }
    Ok(sizes)
}

/// Halves a failing program for as long as one half still fails.
fn report(kind: &Kind, seeds: &[u64], file: &Path, problem: String) -> String {
    let (first, second) = seeds.split_at(seeds.len() / 2);
    for half in [first, second].into_iter().filter(|_| seeds.len() > 1) {
        if let Err(problem) = compare(kind, half, file) {
            return report(kind, half, file, problem);
        }
    }
    let flags = format!("{} {}", kind.variant.flags().join(" "), overflow_checks(seeds));
    format!("{}\nseed {seeds:?}, with {flags}: {problem}", source(kind, seeds))
}

fn require_agreement(kind: &Kind, seeds: &[u64], file: &Path) -> Sizes {
    compare(kind, seeds, file)
        .unwrap_or_else(|problem| panic!("{}", report(kind, seeds, file, problem)))
}

/// Adds one to a pass for each run in which it changed a generated function.
fn count_changes(seeds: &[u64], file: &Path, counts: &mut BTreeMap<&str, usize>) {
    let mut is_generated = false;
    for line in cutaway("show passes -Z mir-opt-level=2", file, seeds).unwrap().lines() {
        if let Some(function) = line.strip_prefix("fn ") {
            is_generated = function.starts_with("seed");
        } else if let Some(run) = line.trim().strip_suffix(": changed").filter(|_| is_generated) {
            *counts.get_mut(run.split('-').next().unwrap()).unwrap() += 1;
        }
    }
}

#[test]
fn random_programs_agree_five_ways() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("fuzz.rs");
    let passes = session::pass_names().into_iter().filter(|name| !name.contains('-'));
    let mut counts: BTreeMap<&str, usize> = passes.map(|name| (name, 0)).collect();
    for seeds in batches() {
        require_agreement(&PLAIN, &seeds, &file);
        count_changes(&seeds, &file, &mut counts);
    }
    for (pass, count) in &counts {
        println!("{count:>8} {pass}");
    }
    let is_exercised = counts.values().all(|&count| count > 0);
    assert!(is_exercised || seeds().count() < SEEDS_IN_A_PROGRAM, "the programs miss a pass");
}

#[test]
fn random_futures_agree_five_ways_and_are_about_as_small_as_rustcs() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("fuzz.rs");
    let mut sizes = Sizes::default();
    for seeds in batches() {
        sizes.add(require_agreement(&ASYNC, &seeds, &file));
        println!("up to seed {}: {sizes}", seeds[seeds.len() - 1]);
    }
    assert!(!sizes.is_empty(), "the programs measure no future");
}

#[test]
#[ignore = "needs a C compiler for the other machine, and qemu"]
fn random_programs_agree_in_each_variant() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("fuzz.rs");
    for &variant in Variant::ALL {
        for seeds in batches() {
            require_agreement(&Kind { variant, ..PLAIN }, &seeds, &file);
            require_agreement(&Kind { variant, ..ASYNC }, &seeds, &file);
        }
    }
}
