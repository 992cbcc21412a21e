//! Asks a compiler thousands of questions at once. Each is one line of a program.
//!
//! The tests in `tests/standard_library/` use this file too.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::Value;

/// A line of Rust, and what to call it in a report.
#[derive(Clone)]
pub struct Probe {
    pub subject: String,
    pub code: String,
}

impl Probe {
    pub fn new(subject: &str, code: String) -> Probe {
        Probe { subject: subject.replace("r#", ""), code }
    }
}

/// The subject of each probe that the compiler refuses, with its complaint. An error in one stage
/// can hide those of the next, so the refused lines are taken out until all the rest compile.
pub fn refused(
    compiler: impl Fn() -> Command,
    shared: &str,
    probes: &[Probe],
) -> BTreeMap<String, String> {
    let mut lines: Vec<String> =
        probes.iter().map(|probe| format!("const _: () = {{ {} }};", probe.code)).collect();
    let mut refused = BTreeMap::new();
    loop {
        let errors = errors_in(compiler(), &format!("{}\n{shared}", lines.join("\n")));
        if errors.is_empty() {
            return refused;
        }
        for (line, message) in errors {
            let Some(probe) = probes.get(line - 1) else { panic!("in the shared part: {message}") };
            lines[line - 1].clear();
            refused
                .entry(probe.subject.clone())
                .or_insert(format!("{message}\n    {}", probe.code));
        }
    }
}

fn errors_in(mut compiler: Command, source: &str) -> Vec<(usize, String)> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("probes.rs"), source).unwrap();
    compiler.current_dir(&directory).args(["probes.rs", "--edition", "2024", "-A", "warnings"]);
    compiler.args(["--crate-type", "lib", "--emit", "metadata", "--error-format", "json"]);
    let output = compiler.output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();

    let mut errors = Vec::new();
    for line in text.lines() {
        let diagnostic: Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("{text}"));
        if diagnostic["level"] == "error" {
            let message = diagnostic["message"].as_str().unwrap();
            let code = diagnostic["code"]["code"].as_str().unwrap_or("error");
            let spans = diagnostic["spans"].as_array().into_iter().flatten();
            for number in spans.filter(|span| span["is_primary"] == true).filter_map(line_of) {
                errors.push((number, format!("{code}: {message}")));
            }
        }
    }
    assert_eq!(output.status.success(), errors.is_empty(), "{text}");
    errors
}

/// The line of the probe that has this span, or that called the macro which has it.
fn line_of(mut span: &Value) -> Option<usize> {
    while span["file_name"].as_str()? != "probes.rs" {
        span = &span["expansion"]["span"];
    }
    Some(span["line_start"].as_u64()? as usize)
}
