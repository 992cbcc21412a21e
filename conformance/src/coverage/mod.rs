//! Measures the share of stable `std` that cutaway's library has.
//!
//! `pages` reads the names and signatures out of the documentation, and `questions` writes one
//! line of Rust that uses each. A line that rustc accepts is then put to cutaway.

mod header;
mod pages;
mod probes;
mod questions;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use pages::{Entry, Kind};
use probes::{Probe, refused};

/// The complaint about each subject that a compiler refuses.
type Refusals = BTreeMap<String, String>;

/// Prints what is missing from the modules with `only` in their path, and then the shares.
pub fn report(documentation: &Path, compiler: &Path, only: &str, answers: &Path) -> Result<()> {
    let mut entries = pages::stable_entries(documentation)?;
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.probe.subject.clone()));

    let too_exact = refused_by_rustc(&entries, &answers.join("exact_questions.json"))?;
    for entry in entries.iter_mut().filter(|it| too_exact.contains_key(&it.probe.subject)) {
        entry.probe = questions::weakened(&entry.probe);
    }
    let unfair = refused_by_rustc(&entries, &answers.join("weakened_questions.json"))?;

    entries.retain(|entry| entry.module.contains(only));
    let (unasked, asked): (Vec<Entry>, Vec<Entry>) =
        entries.into_iter().partition(|entry| unfair.contains_key(&entry.probe.subject));

    let missing = refused(|| Command::new(compiler), questions::SHARED, &probes_of(&asked));
    print_by_module("Missing", &asked, &missing);
    let unasked: Vec<Entry> = unasked.into_iter().filter(|it| is_stable(it, &unfair)).collect();
    print_by_module("Not asked, since rustc refuses the question", &unasked, &unfair);

    for kind in Kind::ALL {
        print_share(kind, &asked, &unasked, &missing);
    }
    Ok(())
}

/// rustc is asked only if `file` does not hold what it said of the same lines.
fn refused_by_rustc(entries: &[Entry], file: &Path) -> Result<Refusals> {
    let probes = probes_of(entries);
    let lines: Vec<String> = probes.iter().map(|probe| probe.code.clone()).collect();
    let known = fs::read(file).ok().and_then(|it| serde_json::from_slice(&it).ok());
    if let Some::<(Vec<String>, Refusals)>((known_lines, refusals)) = known
        && known_lines == lines
    {
        return Ok(refusals);
    }

    let refusals = refused(|| Command::new("rustc"), questions::SHARED, &probes);
    fs::write(file, serde_json::to_vec(&(lines, &refusals))?)?;
    Ok(refusals)
}

fn probes_of(entries: &[Entry]) -> Vec<Probe> {
    entries.iter().map(|entry| entry.probe.clone()).collect()
}

/// The pages do not mark an impl that is unstable, or for another system. rustc finds it out.
fn is_stable(entry: &Entry, unfair: &Refusals) -> bool {
    let complaint = &unfair[&entry.probe.subject];
    let names_no_stable_item = complaint.starts_with("E0658") || complaint.starts_with("E0603");
    let is_the_compilers_own = complaint.contains("rustc_private");
    !(is_the_compilers_own || entry.kind == Kind::Impl && names_no_stable_item)
}

fn print_by_module(title: &str, entries: &[Entry], refusals: &Refusals) {
    let mut modules: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for Entry { module, probe, .. } in entries {
        if let Some(complaint) = refusals.get(&probe.subject) {
            let complaint = complaint.lines().next().unwrap_or_default();
            modules.entry(module).or_default().push(format!("{}  // {complaint}", probe.subject));
        }
    }

    for (module, lines) in modules {
        println!("{title}, in {module}: {}", lines.len());
        for line in lines {
            println!("    {line}");
        }
    }
}

fn print_share(kind: Kind, asked: &[Entry], unasked: &[Entry], missing: &Refusals) {
    let asked: Vec<&Entry> = asked.iter().filter(|entry| entry.kind == kind).collect();
    if asked.is_empty() {
        return;
    }

    let total = asked.len();
    let had = asked.iter().filter(|entry| !missing.contains_key(&entry.probe.subject)).count();
    // Rounded down, so that only all of them make 100%.
    let percent = (1000 * had / total) as f64 / 10.0;
    let unasked = unasked.iter().filter(|entry| entry.kind == kind).count();
    println!("{:8} {had:5} of {total:5} {percent:5.1}%  ({unasked} not asked)", kind.name());
}
