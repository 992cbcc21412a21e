//! Makes the edits that cutaway suggests for each program in `tests/suggestions/`, as an editor
//! would, and has rustc judge the result. The snapshots show each edit.

#[expect(dead_code, reason = "it is shared with other suites")]
mod support;

use std::fmt::Write;
use std::fs;
use std::process::Command;

use serde_json::Value;
use similar::TextDiff;
use support::{Case, cutaway, rustc};

#[test]
fn syntax() {
    insta::assert_snapshot!(mend_all("syntax"));
}

#[test]
fn declarations() {
    insta::assert_snapshot!(mend_all("declarations"));
}

#[test]
fn types() {
    insta::assert_snapshot!(mend_all("types"));
}

#[test]
fn traits() {
    insta::assert_snapshot!(mend_all("traits"));
}

#[test]
fn names() {
    insta::assert_snapshot!(mend_all("names"));
}

#[test]
fn borrows() {
    insta::assert_snapshot!(mend_all("borrows"));
}

#[test]
fn patterns() {
    insta::assert_snapshot!(mend_all("patterns"));
}

#[test]
fn warnings() {
    insta::assert_snapshot!(mend_all("warnings"));
}

#[test]
fn an_edit_that_would_not_help_is_withheld() {
    for case in cases("withheld") {
        let errors = reported(&case, cutaway(), "error");
        assert!(!errors.is_empty(), "{} has no error", case.name);
        for error in &errors {
            assert!(suggestions(error).is_empty(), "{}", text(&error["rendered"]));
        }
    }
}

#[test]
fn a_name_that_a_broken_item_declares_is_neither_missing_nor_private() {
    for case in cases("lost_names") {
        let errors = reported(&case, cutaway(), "error");
        let coded = errors.iter().filter(|error| !error["code"].is_null());
        let messages: Vec<String> = coded.map(|error| text(&error["message"])).collect();
        assert_eq!(messages, ["cannot find the value `undeclared` in this scope"], "{}", case.name);
    }
}

struct Suggestion {
    message: String,
    applicability: String,
    edits: Vec<Edit>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Edit {
    start: usize,
    end: usize,
    text: String,
}

fn cases(topic: &str) -> Vec<Case> {
    let mut cases = Case::all("suggestions");
    cases.retain(|case| case.name.starts_with(topic));
    assert!(!cases.is_empty());
    cases
}

fn mend_all(topic: &str) -> String {
    let level = if topic == "warnings" { "warning" } else { "error" };
    cases(topic).iter().map(|case| mend(case, level)).collect()
}

/// Takes the first suggestion of each diagnostic, and says what that changes.
fn mend(case: &Case, level: &str) -> String {
    let diagnostics = reported(case, cutaway(), level);
    assert!(!diagnostics.is_empty(), "{} has no {level}", case.name);

    let mut report = format!("== {}\n", case.name);
    let mut edits = Vec::new();
    for diagnostic in &diagnostics {
        check_certain_edits(case, diagnostic, &diagnostics, level);
        if let Some(first) = suggestions(diagnostic).into_iter().next() {
            writeln!(report, "{}: {}", first.applicability, first.message).unwrap();
            edits.extend(first.edits);
        } else {
            writeln!(report, "no edit: {}", text(&diagnostic["message"])).unwrap();
        }
    }
    if edits.is_empty() {
        return report + "\n";
    }

    let mended = apply(&case.source, edits);
    check_verdict(case, &mended);
    for change in TextDiff::from_lines(&case.source, &mended).iter_all_changes() {
        if change.tag() != similar::ChangeTag::Equal {
            write!(report, "{}{change}", change.tag()).unwrap();
        }
    }
    report + "\n"
}

/// The mended program is valid, unless the case says `//@ unfinished: WHY`.
fn check_verdict(case: &Case, mended: &str) {
    let errors = reported_after_edit(case, mended, rustc(), "error");
    let rendered: String = errors.iter().map(|error| text(&error["rendered"])).collect();
    let is_unfinished = case.directive("unfinished").is_some();
    assert_eq!(!errors.is_empty(), is_unfinished, "{}:\n{mended}\n{rendered}", case.name);
}

/// An edit that a tool may make unasked must remove its diagnostic by itself, and add no error.
fn check_certain_edits(case: &Case, diagnostic: &Value, all: &[Value], level: &str) {
    let count =
        |among: &[Value]| among.iter().filter(|it| it["code"] == diagnostic["code"]).count();
    for suggestion in suggestions(diagnostic) {
        if suggestion.applicability != "MachineApplicable" {
            continue;
        }
        let mended = apply(&case.source, suggestion.edits);
        let left = reported_after_edit(case, &mended, cutaway(), level);
        assert!(count(&left) < count(all), "{}:\n{mended}", case.name);

        let errors_before = all.iter().filter(|it| it["level"] == "error").count();
        let errors = reported_after_edit(case, &mended, cutaway(), "error");
        assert!(errors.len() <= errors_before, "{}:\n{mended}", case.name);
    }
}

fn reported(case: &Case, compiler: Command, level: &str) -> Vec<Value> {
    let mut diagnostics = case.diagnostics(compiler).unwrap();
    // The closing count of errors is about no place.
    diagnostics.retain(|it| it["level"] == level && !list(&it["spans"]).is_empty());
    diagnostics
}

fn reported_after_edit(case: &Case, source: &str, compiler: Command, level: &str) -> Vec<Value> {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("mended.rs");
    fs::write(&path, source).unwrap();
    reported(&Case { path, ..case.clone() }, compiler, level)
}

fn suggestions(diagnostic: &Value) -> Vec<Suggestion> {
    let offset = |value: &Value| value.as_u64().unwrap() as usize;
    let edit = |span: &Value| Edit {
        start: offset(&span["byte_start"]),
        end: offset(&span["byte_end"]),
        text: text(&span["suggested_replacement"]),
    };
    let with_edits = |child: &Value| {
        let spans = list(&child["spans"]);
        Some(Suggestion {
            applicability: text(&spans.first()?["suggestion_applicability"]),
            message: text(&child["message"]),
            edits: spans.iter().map(edit).collect(),
        })
    };
    list(&diagnostic["children"]).iter().filter_map(with_edits).collect()
}

/// The last edit is made first, so that the offsets of the others stay true.
fn apply(source: &str, mut edits: Vec<Edit>) -> String {
    edits.sort();
    edits.dedup();
    let mut source = source.to_owned();
    for edit in edits.iter().rev() {
        source.replace_range(edit.start..edit.end, &edit.text);
    }
    source
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
