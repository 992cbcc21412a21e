//! The tools in `examples/tools`, which `cargo test` builds along with the tests.

use std::path::Path;

use crate::{Project, has_in_order, lacks, sysroot};

const PROGRAM: &str = "\
#[derive(PartialEq)]
struct Metres(f64);
#[allow(float_equality)]
fn is_zero(x: f32) -> bool { x == 0.0 }
fn main() {
    let sum = 0.1 + 0.2;
    for n in [1u8] {
        println!(\"{} {}\", sum == 0.3, n == 1 && is_zero(0.0) && Metres(sum) != Metres(1.0));
    }
}
";

/// A project in which `./tool` is the example `name`.
fn with_tool(name: &str) -> Project {
    let built = Path::new(env!("CARGO_BIN_EXE_cutaway")).with_file_name("examples").join(name);
    assert!(built.exists(), "`cargo build --examples` must come first");
    let project = Project::new(PROGRAM);
    std::os::unix::fs::symlink(built, project.path("tool")).unwrap();
    std::os::unix::fs::symlink(sysroot(), project.path("sysroot")).unwrap();
    project
}

#[test]
fn one_tool_prints_the_type_of_each_written_expression() {
    let project = with_tool("expression_types");
    insta::assert_snapshot!(project.run("./tool app.rs --sysroot sysroot"));
    project.write("app.rs", "fn main() { 1 }");
    has_in_order(&project.ends_with(1, "./tool app.rs --sysroot sysroot"), &["error[E0308]"]);
}

#[test]
fn the_other_is_the_whole_command_with_a_lint_that_obeys_levels() {
    let project = with_tool("float_equality");
    let said = project.run("./tool run app.rs --sysroot sysroot --error-format short");
    assert_eq!(said.matches("float_equality").count(), 1, "{said}");
    has_in_order(&said, &["false true\n", "app.rs:8:27: warning[float_equality]: rounding"]);

    project.ends_with(1, "./tool app.rs --sysroot sysroot -D float-equality");
    assert!(!project.path("app").exists());
    let outside_the_group = project.run("./tool check app.rs --sysroot sysroot -A unused");
    has_in_order(&outside_the_group, &["warning[float_equality]"]);
    lacks(&project.run("./tool check app.rs --sysroot sysroot -A float_equality"), "warning");
}
