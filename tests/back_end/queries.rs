//! `show queries`, and `check --watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::{Project, SHAPES, has_in_order, lacks};

/// The report of an edit, cut into its sections.
fn after(new: &str) -> impl Fn(&str) -> String + use<> {
    let project = Project::new(SHAPES);
    project.write("new.rs", new);
    let report = project.run("cutaway show queries app.rs --after new.rs");
    move |title| {
        let section = report.split("\n\n").find(|section| section.starts_with(title));
        section.unwrap_or_else(|| panic!("no `{title}` in:\n{report}")).to_owned()
    }
}

#[test]
fn queries_are_a_tree_of_who_asked() {
    let tree = Project::new(SHAPES).run("cutaway show queries app.rs");
    has_in_order(
        &tree,
        &["\ntypeck(app::main)", "\nbuilt_mir(app::main)\n    ", "thir_body(app::main)"],
    );
}

#[test]
fn a_comment_at_the_top_typechecks_no_body_again() {
    let section = after(&format!("// A comment.\n{SHAPES}"));
    has_in_order(&section("changed"), &["source_file(", "an input", "tokens(", "source_file("]);
    lacks(&(section("changed") + &section("ran again")), "typeck(");
    has_in_order(&section("reused"), &["typeck(app::square::area)", "typeck(app::main)"]);
}

#[test]
fn an_edit_to_one_body_spreads_to_its_unit_and_no_further() {
    let section = after(&SHAPES.replace("side * 4", "side * 5"));
    has_in_order(&section("changed"), &["built_mir(app::square::around)  // ", "around) changed"]);
    has_in_order(&section("ran again"), &["typeck(app::square::around)  // hir_body("]);
    has_in_order(&section("reused"), &["typeck(app::square::area)"]);
    has_in_order(&section("units"), &["reused  app\n", "rebuilt app.square"]);
    assert_eq!(section("units").matches("rebuilt").count(), 1);
}

#[test]
fn after_needs_its_stage_and_its_file() {
    let project = Project::new(SHAPES);
    has_in_order(&project.ends_with(2, "cutaway show mir app.rs --after app.rs"), &["`queries`"]);
    let error = project.ends_with(1, "cutaway show queries app.rs --after gone.rs");
    has_in_order(&error, &["cannot read `gone.rs`"]);
}

/// Stops a command that would run for ever, even if the test fails.
struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watching_checks_again_after_each_save() {
    let project = Project::new(SHAPES);
    let mut command = project.command("cutaway check --watch app.rs");
    let mut watcher =
        Watcher(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let mut verdicts = BufReader::new(watcher.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    has_in_order(&verdicts.next().unwrap(), &["no errors"]);
    for (edited, verdict) in [
        (format!("// A comment.\n{SHAPES}"), ["no errors", "typechecked again: 0"]),
        (SHAPES.replace("side * 4", "true"), ["failed", "typechecked again: 1"]),
        (SHAPES.to_owned(), ["no errors", "typechecked again: 1"]),
    ] {
        project.write("app.rs", &edited);
        has_in_order(&verdicts.next().unwrap(), &verdict);
    }
}
