//! Measures cutaway against rustc, on the examples in the installed Rust documentation.
//!
//! `examples` reads them out of the pages, `oracle` asks rustc what each should do, and `verdict`
//! compares cutaway with that. No example is stored here. `docs/conformance.md` has the figures.
//!
//! `coverage` is a second measure: how much of the documented library cutaway has.

mod coverage;
mod examples;
mod oracle;
mod trial;
mod verdict;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use rayon::prelude::*;

use examples::{Example, Suite};
use oracle::Expected;
use trial::Mode;
use verdict::Verdict;

/// Compares cutaway with rustc on the examples in the installed Rust documentation.
/// Exits with 1 if cutaway crashes, hangs or gives wrong output.
#[derive(Parser)]
struct Arguments {
    /// By default, all of them
    suites: Vec<Suite>,
    #[arg(long, default_value = "debug")]
    mode: Mode,
    #[arg(long, default_value = "target/release/cutaway")]
    compiler: PathBuf,
    /// Runs no example: lists the stable parts of `std` that the library lacks
    #[arg(long, conflicts_with_all = ["suites", "mode"])]
    coverage: bool,
    /// Only the examples, or the modules, with this in their name
    #[arg(long, default_value = "")]
    only: String,
    /// Where to keep rustc's answers, and each example that fails
    #[arg(long, default_value = "target/conformance")]
    directory: PathBuf,
}

/// How cutaway did on one example.
struct Judged {
    /// Whether the example is valid Rust.
    is_valid: bool,
    verdict: Verdict,
}

fn main() -> Result<ExitCode> {
    let mut arguments = Arguments::parse();
    let missing = format!("there is no compiler at `{}`", arguments.compiler.display());
    arguments.compiler = arguments.compiler.canonicalize().context(missing)?;
    if arguments.suites.is_empty() {
        arguments.suites = Suite::value_variants().to_vec();
    }

    let documentation = Path::new(&ask_rustc("--print=sysroot")?).join("share/doc/rust/html");
    ensure!(documentation.is_dir(), "no documentation: run `rustup component add rust-docs`");
    let answers = arguments.directory.join(ask_rustc("--version")?.replace(' ', "_"));
    fs::create_dir_all(&answers)?;

    if arguments.coverage {
        coverage::report(&documentation, &arguments.compiler, &arguments.only, &answers)?;
        return Ok(ExitCode::SUCCESS);
    }

    let mut is_sound = true;
    for &suite in &arguments.suites {
        let mut examples = suite.examples(&documentation)?;
        examples.retain(|example| example.name.contains(&arguments.only));
        let attempts = examples.par_iter().map(|example| attempt(example, &arguments, &answers));
        let judged: Vec<Judged> = attempts.filter_map(Result::transpose).collect::<Result<_>>()?;

        is_sound &= !judged.iter().any(|example| example.verdict.is_a_bug());
        print_figures(suite, "valid", judged.iter().filter(|example| example.is_valid));
        print_figures(suite, "invalid", judged.iter().filter(|example| !example.is_valid));
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn ask_rustc(flag: &str) -> Result<String> {
    let output = Command::new("rustc").arg(flag).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// `None` if the example is no fair test. One that fails is saved, to be looked at.
fn attempt(example: &Example, arguments: &Arguments, answers: &Path) -> Result<Option<Judged>> {
    let expected = oracle::expectation(example, arguments.mode, answers)?;
    if expected == Expected::Nothing {
        return Ok(None);
    }

    let verdict = verdict::judge(&arguments.compiler, example, arguments.mode, &expected)?;
    if verdict != Verdict::Pass {
        let copy = arguments.directory.join(example.file_stem()).with_extension("rs");
        fs::write(&copy, &example.source)?;
        eprintln!("{verdict:?}: {} --edition {}", copy.display(), example.edition);
    }
    Ok(Some(Judged { is_valid: matches!(expected, Expected::Runs { .. }), verdict }))
}

fn print_figures<'a>(suite: Suite, label: &str, examples: impl Iterator<Item = &'a Judged>) {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    for example in examples {
        *counts.entry(example.verdict).or_default() += 1;
    }
    let total: usize = counts.values().sum();
    if total == 0 {
        return;
    }

    let passed = counts.remove(&Verdict::Pass).unwrap_or(0);
    let percent = 100.0 * passed as f64 / total as f64;
    let suite = suite.name();
    println!("{suite:10} {label:7} {passed:4} of {total:4} {percent:5.1}%  {counts:?}");
}
