//! Holds rustc and cutaway to the `//~ E0308` comments of each program in `tests/errors/`.

mod support;

use std::collections::BTreeSet;
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::Value;
use support::{Case, cutaway, reports, rustc};

/// Lines, each with a code.
type Reports = BTreeSet<(u64, String)>;

fn main() {
    let mut trials = Vec::new();
    for case in Case::all("errors") {
        for (name, compiler) in [("Rustc", rustc()), ("Cutaway", cutaway())] {
            let case = case.clone();
            trials
                .push(Trial::test(format!("{} {name}", case.name), move || check(&case, compiler)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn check(case: &Case, compiler: Command) -> Result<(), Failed> {
    let (diagnostics, expected) = (case.diagnostics(compiler)?, expected(case));
    // A program written to be wrong has much in it that is unused. Only the lints that it names count.
    let counts = |it: &&Value| {
        it["level"] == "error" || expected.iter().any(|(_, code)| it["code"]["code"] == **code)
    };
    let found: Reports = diagnostics.iter().filter(counts).flat_map(reports).collect();
    if found == expected && !expected.is_empty() {
        return Ok(());
    }
    let missing: Vec<_> = expected.difference(&found).collect();
    let is_extra = |it: &&Value| reports(it).iter().any(|it| !expected.contains(it));
    let extra = diagnostics.iter().filter(counts).filter(is_extra);
    let extra: String = extra.filter_map(|it| it["rendered"].as_str()).collect();
    Err(format!("missing: {missing:?}\nunexpected:\n{extra}").into())
}

fn expected(case: &Case) -> Reports {
    let comments = (1..).zip(case.source.lines());
    let comments = comments.filter_map(|(number, line)| Some((number, line.split_once("//~")?.1)));
    comments
        .flat_map(|(number, codes)| codes.split_whitespace().map(move |it| (number, it.to_owned())))
        .collect()
}
