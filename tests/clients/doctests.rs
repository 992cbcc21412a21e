//! The examples in `documented/`, which cutaway must find, name and judge as rustdoc does.

use crate::cargo::{CUTAWAY, cargo, said};
use crate::{Project, has_in_order, text_of};

fn documented(edition: &str, library: &str) -> Project {
    let project = Project::new("");
    let manifest = format!("[package]\nname = 'well-told'\nedition = '{edition}'\n[workspace]\n");
    project.write("Cargo.toml", &manifest);
    project.write("src/lib.rs", library);
    project.write("src/beside.txt", "beside");
    project
}

/// Each example's name and result. rustdoc adds a remark to the names of some.
fn verdicts(report: &str) -> Vec<String> {
    let results = report.lines().filter(|line| line.starts_with("test src/"));
    let plain = results.map(|line| line.replace(" - compile fail", "").replace(" - compile", ""));
    let mut all: Vec<String> =
        plain.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    all.sort();
    all
}

#[test]
fn each_example_passes_fails_or_is_ignored_as_under_rustdoc() {
    for edition in ["2015", "2021"] {
        let project = documented(edition, include_str!("documented/lib.rs"));
        let theirs = text_of(&cargo(&project, "rustc", "test --doc").output().unwrap());
        let ours = project.ends_with(101, "cutaway test --offline --doc");
        assert_eq!(verdicts(&ours), verdicts(&theirs));
        has_in_order(&ours, &["13 passed; 4 failed; 1 ignored"]);
    }
}

#[test]
fn a_failure_names_the_line_and_a_filter_chooses_examples() {
    let library = "/// ```\n/// let n = 1;\n/// assert_eq!(n, 2);\n/// ```\npub fn wrong() {}
        /// ```\n/// let n: u8 = true;\n/// ```\npub fn refused() {}
        /// ```\n/// well_told::right();\n/// ```\npub fn right() {}";
    let project = documented("2024", library);
    let report = project.ends_with(101, "cutaway test --offline");
    has_in_order(&report, &["panicked at src/lib.rs:3:"]);
    has_in_order(&report, &["E0308", "src/lib.rs:7:"]);

    let one = said(cargo(&project, CUTAWAY, "test --doc right").env("RUSTDOC", CUTAWAY));
    has_in_order(&one, &["1 passed", "2 filtered out"]);
}

#[test]
fn rustdoc_itself_quotes_the_remedy() {
    let project = documented("2024", "/// ```\n/// well_told::f();\n/// ```\npub fn f() {}");
    let report = text_of(&cargo(&project, CUTAWAY, "test --doc").output().unwrap());
    has_in_order(&report, &["compiled by cutaway", "cargo cutaway test"]);
}
