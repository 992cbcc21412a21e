//! Makes one small mistake in a valid program, and compares cutaway's verdict with rustc's.
//!
//! `MUTATIONS=2000..4000 cargo test --workspace --test mutations -- --nocapture` tries more seeds
//! than the usual few dozen. Each program that the two disagree about is kept under
//! `target/tmp/mutations/`. `MUTATED=/some/folder` starts from the `TOPIC/NAME.rs` in that folder.

mod support;

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use fastrand::Rng;
use rayon::prelude::*;
use support::{Case, cutaway, reports, rustc};

/// Each is some text, and what a slip might leave in its place.
const SLIPS: &[&[(&str, &str)]] = &[
    &[("mut ", "")],
    &[(".clone()", ""), (".to_string()", ""), (".iter()", ".into_iter()")],
    &[("&", ""), ("&mut ", ""), ("move ", "")],
    &[("usize", "u32"), ("i64", "i32"), ("f64", "f32"), ("String", "&str"), ("u8", "char")],
    &[("&'a ", "&"), ("&'a ", "&'static "), ("<'a>", "<'_>"), ("<'a>", "<'static>"), (" + '_", "")],
];

/// `None` if the program has no place for the kind of slip that was chosen.
fn mutate(source: &str, rng: &mut Rng) -> Option<String> {
    let end = source.find("#[cfg(test)]").unwrap_or(source.len());
    let Some(slips) = SLIPS.get(rng.usize(..SLIPS.len() + 2)) else {
        return rearrange(&source[..end], rng);
    };
    let &(old, new) = rng.choice(*slips)?;
    let places = source[..end].match_indices(old).map(|(at, _)| at);
    // The result should still parse, which half of `&mut`, `&'a`, `&&` or `ToString` would not.
    let is_whole = |&at: &usize| {
        let (before, after) = (&source[..at], &source[at + 1..]);
        if old == "String" {
            return !before.ends_with(char::is_alphabetic);
        }
        old != "&"
            || !(before.ends_with('&')
                || after.starts_with(['&', '\'', ' ', '='])
                || after.starts_with("mut "))
    };
    let places: Vec<usize> = places.filter(is_whole).collect();
    let at = rng.choice(places)?;
    Some([&source[..at], new, &source[at + old.len()..end]].concat())
}

/// Swaps two statements, or repeats one.
fn rearrange(source: &str, rng: &mut Rng) -> Option<String> {
    let mut lines: Vec<&str> = source.lines().collect();
    let is_statement = |line: &str| {
        let is_member = ["type ", "fn ", "const "].iter().any(|it| line.trim().starts_with(it));
        line.starts_with(' ')
            && line.ends_with(';')
            && line.trim().starts_with(char::is_alphabetic)
            && !is_member
    };
    let pairs = (2..lines.len()).filter(|&at| {
        lines[at - 2].ends_with([';', '{', '}'])
            && is_statement(lines[at - 1])
            && is_statement(lines[at])
    });
    let at = rng.choice(pairs.collect::<Vec<_>>())?;
    if rng.bool() {
        lines.swap(at - 1, at)
    } else {
        lines.insert(at, lines[at])
    }
    Some(lines.join("\n"))
}

/// The line and the code of each error. There are none for a program that is accepted.
type Errors = BTreeSet<(u64, String)>;

fn errors(case: &Case, compiler: std::process::Command) -> Errors {
    let diagnostics = case.diagnostics(compiler);
    let diagnostics =
        diagnostics.unwrap_or_else(|crash| panic!("{}: {crash:?}", case.path.display()));
    diagnostics.iter().filter(|it| it["level"] == "error").flat_map(reports).collect()
}

/// rustc takes most of a run's time, so its answers are kept for the next.
fn errors_of_rustc(case: &Case, directory: &Path) -> Errors {
    static VERSION: LazyLock<Vec<u8>> =
        LazyLock::new(|| rustc().arg("-V").output().unwrap().stdout);
    let mut hasher = DefaultHasher::new();
    (&*VERSION, &case.source).hash(&mut hasher);
    let file = directory.join(format!("rustc/{:x}.json", hasher.finish()));

    let kept = fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    kept.unwrap_or_else(|| {
        let found = errors(case, rustc());
        fs::write(&file, serde_json::to_vec(&found).unwrap()).unwrap();
        found
    })
}

/// One of the programs with one slip in it. Its path is in `directory`.
fn mutant(cases: &[Case], seed: u64, directory: &Path) -> Case {
    let mut rng = Rng::with_seed(seed);
    let attempt = || {
        let case = rng.choice(cases)?;
        let path = directory.join(format!("seed_{seed}.rs"));
        Some(Case { source: mutate(&case.source, &mut rng)?, path, name: case.name.clone() })
    };
    std::iter::repeat_with(attempt).flatten().next().unwrap()
}

/// How the two compilers compare on one program.
struct Outcome {
    /// By rustc.
    is_rejected: bool,
    has_same_verdict: bool,
    has_same_errors: bool,
}

impl Outcome {
    fn of(case: &Case, directory: &Path) -> Outcome {
        fs::write(&case.path, &case.source).unwrap();
        let expected = errors_of_rustc(case, directory);
        let found = errors(case, cutaway());
        if expected == found {
            fs::remove_file(&case.path).unwrap();
        } else {
            let file = case.path.file_name().unwrap().display();
            println!("{file}, from {}: rustc {expected:?}, cutaway {found:?}", case.name);
        }
        Outcome {
            is_rejected: !expected.is_empty(),
            has_same_verdict: expected.is_empty() == found.is_empty(),
            has_same_errors: expected == found,
        }
    }
}

/// A bare count starts at 0.
fn seeds() -> Range<u64> {
    let text = env::var("MUTATIONS").unwrap_or("0..40".to_owned());
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let bounds = first.parse().ok().zip(end.parse().ok()).filter(|(first, end)| first < end);
    let (first, end) = bounds.expect("MUTATIONS is a range, such as 0..2000");
    first..end
}

#[test]
fn cutaway_judges_a_damaged_program_as_rustc_does() {
    let seeds = seeds();
    let mut cases = Case::all(&env::var("MUTATED").unwrap_or("programs".to_owned()));
    // A mutant is written elsewhere, away from the files that it would include.
    cases.retain(|case| !case.source.contains("include!("));
    // One for another machine is wrong before it is damaged.
    cases.retain(|case| case.directive("only").is_none_or(|arch| arch == env::consts::ARCH));
    assert!(!cases.is_empty(), "MUTATED is a full path, to folders of programs");
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mutations");
    fs::create_dir_all(directory.join("rustc")).unwrap();

    // Two seeds may make the same slip. It is judged once, and counts for each.
    let mutants: Vec<Case> = seeds.map(|seed| mutant(&cases, seed, &directory)).collect();
    let distinct: HashMap<&str, &Case> = mutants.iter().map(|it| (&*it.source, it)).collect();
    let judge = |(source, case)| (source, Outcome::of(case, &directory));
    let judged: HashMap<&str, Outcome> = distinct.into_par_iter().map(judge).collect();
    let outcomes: Vec<&Outcome> = mutants.iter().map(|it| &judged[&*it.source]).collect();
    println!("{} different programs", judged.len());

    let how_many = |test: fn(&Outcome) -> bool| outcomes.iter().filter(|it| test(it)).count();
    let count = outcomes.len();
    let agreed = how_many(|it| it.has_same_verdict);
    let rejected = how_many(|it| it.is_rejected);
    let same_errors = how_many(|it| it.is_rejected && it.has_same_errors);
    println!(
        "{agreed} of {count} verdicts agree; of {rejected} rejected, {same_errors} have the same errors"
    );
    assert!(agreed * 100 >= count * 99);
    // A small sample strays further from the rate over thousands.
    assert!(same_errors * 100 >= rejected * if count < 1000 { 90 } else { 98 });
}
