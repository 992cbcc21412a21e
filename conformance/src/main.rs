//! Measures cutaway against rustc, on the examples in the installed Rust documentation.
//!
//! `examples` reads them out of the pages, `oracle` asks rustc what each should do, and `verdict`
//! compares cutaway with that. No example is stored here. `docs/conformance.md` has the figures.

mod examples;
mod oracle;
mod trial;
mod verdict;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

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
    /// Only the examples with this in their name
    #[arg(long, default_value = "")]
    only: String,
    /// Where to keep rustc's answers, and each example that fails
    #[arg(long, default_value = "target/conformance")]
    directory: PathBuf,
}

fn main() -> Result<ExitCode> {
    let mut arguments = Arguments::parse();
    let missing = format!("there is no compiler at `{}`", arguments.compiler.display());
    arguments.compiler = arguments.compiler.canonicalize().context(missing)?;
    let documentation = Path::new(&ask_rustc("--print=sysroot")?).join("share/doc/rust/html");
    ensure!(documentation.is_dir(), "no documentation: run `rustup component add rust-docs`");
    let answers = arguments.directory.join(ask_rustc("--version")?.replace(' ', "_"));
    fs::create_dir_all(&answers)?;

    let mut is_sound = true;
    let all = Suite::value_variants();
    for &suite in if arguments.suites.is_empty() { all } else { &arguments.suites } {
        let mut examples = suite.examples(&documentation)?;
        examples.retain(|example| example.name.contains(&arguments.only));
        let outcomes = in_parallel(&examples, |example| attempt(example, &arguments, &answers))?;
        let outcomes: Vec<(bool, Verdict)> = outcomes.into_iter().flatten().collect();
        is_sound &= !outcomes.iter().any(|(_, verdict)| verdict.is_a_bug());
        print_figures(suite, &outcomes);
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn ask_rustc(flag: &str) -> Result<String> {
    let output = Command::new("rustc").arg(flag).output().context("cannot run rustc")?;
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// Whether the example is valid Rust, and how cutaway did. `None` if it is no fair test.
fn attempt(
    example: &Example,
    arguments: &Arguments,
    answers: &Path,
) -> Result<Option<(bool, Verdict)>> {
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
    Ok(Some((matches!(expected, Expected::Runs { .. }), verdict)))
}

fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let queue = Mutex::new(items.iter());
    let next = || queue.lock().expect("no worker panics").next();
    let worker = || std::iter::from_fn(next).map(&work).collect::<Vec<_>>();
    let count = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(|it| it.join().expect("no worker panics")).collect()
    })
}

fn print_figures(suite: Suite, outcomes: &[(bool, Verdict)]) {
    for (label, validity) in [("valid", true), ("invalid", false)] {
        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        for (_, verdict) in outcomes.iter().filter(|(is_valid, _)| *is_valid == validity) {
            *counts.entry(*verdict).or_default() += 1;
        }
        let total: usize = counts.values().sum();
        let passed = counts.remove(&Verdict::Pass).unwrap_or(0);
        if total > 0 {
            let percent = 100.0 * passed as f64 / total as f64;
            println!(
                "{:10} {label:7} {passed:4} of {total:4} {percent:5.1}%  {counts:?}",
                suite.name()
            );
        }
    }
}
