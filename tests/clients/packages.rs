//! `check`, `show`, `run` and `export` in a cargo package, with no flags copied from cargo.

use std::path::Path;

use crate::cargo::{cargo, said, workspace};
use crate::{Project, has_in_order, lacks};

fn package(files: &[(&str, &str)]) -> Project {
    let project = Project::new("fn main() { print!(\"alone\") }");
    project.write("Cargo.toml", "[package]\nname = 'demo'\nedition = '2021'\n[workspace]\n");
    for (name, text) in files {
        project.write(name, text);
    }
    project
}

/// The viewer's screen, after these keys.
fn screen(project: &Project, arguments: &str, keys: &str) -> String {
    let mut export = project.command(&format!("cutaway export {arguments} -o screen.txt"));
    said(export.args(["--keys", keys]));
    String::from_utf8(project.read("screen.txt")).unwrap()
}

#[test]
fn a_workspace_runs_as_it_does_under_cargo_from_any_folder() {
    let project = workspace();
    let expected = said(&mut cargo(&project, "rustc", "run --quiet --features solid"));
    assert_eq!(project.run("cutaway run --features solid"), expected);

    let mut through_cargo = project.command("cargo cutaway run -p gallery --features solid");
    let folder = Path::new(env!("CARGO_BIN_EXE_cargo-cutaway")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    // cargo would rather run a subcommand that is installed in its home.
    through_cargo.env("PATH", path).env("CARGO_HOME", project.path("home"));
    assert_eq!(said(through_cargo.current_dir(project.path("shapes/src"))), expected);

    assert!(project.path("target/cutaway/debug").is_dir());
    assert!(!project.path("target/debug").exists());
}

#[test]
fn what_a_build_script_says_reaches_the_crate_and_the_script_can_be_opened_too() {
    let project = workspace();
    let expanded = project.run("cutaway show expanded -p paint-box");
    has_in_order(&expanded, &[r#"["red", "green"]"#, r#"["paint-box", "linux", "since 1901"]"#]);
    for _ in 0..2 {
        has_in_order(&project.run("cutaway show types paint/build.rs"), &["let colours: String"]);
    }
}

#[test]
fn check_gives_each_member_the_features_that_it_has() {
    let project = workspace();
    project.write("shapes/src/lib.rs", "#[cfg(feature = \"solid\")] compile_error!(\"it is on\");");
    project.write("gallery/src/lib.rs", "");
    project.write("gallery/src/main.rs", "fn main() {}");
    project.run("cutaway check --features round");
    has_in_order(&project.ends_with(1, "cutaway check --features solid"), &["it is on"]);
    for command in ["check", "export -o page.html"] {
        let refusal = project.ends_with(1, &format!("cutaway {command} --features absent"));
        has_in_order(&refusal, &["cargo could not build", "absent"]);
    }
    has_in_order(&project.ends_with(1, "cutaway run -p shapes"), &["a library has no `main`"]);
}

#[test]
fn a_short_f_names_features_in_a_package_and_a_lint_for_a_lone_file() {
    let main =
        "fn main() { print!(\"{}\", unsafe { cfg!(all(feature = \"a\", feature = \"b\")) }) }";
    let manifest = "[package]\nname = 'demo'\nedition = '2021'\n[features]\na = []\nb = []\n";
    let project = package(&[("Cargo.toml", manifest), ("src/main.rs", main), ("lone.rs", main)]);
    for flags in ["-F a -F b", "src/main.rs -F a,b", "-Fa --features b"] {
        let printed = project.run(&format!("cutaway run {flags}"));
        has_in_order(&printed, &["true"]);
        lacks(&printed, "lint");
    }
    for flags in ["--forbid unsafe_code", "lone.rs -F unsafe_code"] {
        has_in_order(&project.ends_with(1, &format!("cutaway check {flags}")), &["unsafe_code"]);
    }
}

#[test]
fn bench_is_passed_on_to_cargo() {
    let manifest = "[package]\nname = 'demo'\n[[bench]]\nname = 'timed'\nharness = false\n";
    let bench = "fn main() { println!(\"timed with {:?}\", std::env::args().nth(1)) }";
    let project = package(&[("Cargo.toml", manifest), ("benches/timed.rs", bench)]);
    has_in_order(&project.run("cutaway bench -- quickly"), &["timed with Some(\"quickly\")"]);
    assert!(project.path("target/cutaway/release").is_dir());
}

#[test]
fn flags_choose_the_crate_and_how_it_is_built() {
    let says = |name: &str| {
        let facts =
            r#"cfg!(feature = "loud"), cfg!(debug_assertions), std::env::var("CARGO_PKG_NAME")"#;
        format!("fn main() {{ print!(\"{name} {{:?}}\", ({facts})) }}")
    };
    let project = package(&[
        (
            "Cargo.toml",
            "package = { name = 'demo', edition = '2021' }\nfeatures.loud = []\n[workspace]",
        ),
        ("src/lib.rs", "pub fn only_in_the_library() {}"),
        ("src/main.rs", &says("first")),
        ("src/bin/second.rs", &says("second")),
        ("examples/third.rs", &says("third")),
    ]);
    has_in_order(
        &project.ends_with(2, "cutaway run"),
        &["several", "`--bin demo`, `--bin second`"],
    );
    has_in_order(&project.ends_with(2, "cutaway run --example x"), &["no example", "`third`"]);
    has_in_order(&project.ends_with(2, "cutaway run -p x"), &["no member", "`demo`"]);
    for (flags, printed) in [
        ("--bin demo", r#"first (false, true, Ok("demo"))"#),
        ("--bin second --features loud", r#"second (true, true, Ok("demo"))"#),
        ("--example third --release", r#"third (false, false, Ok("demo"))"#),
        ("examples/third.rs --interpret", r#"third (false, true, Ok("demo"))"#),
        ("src/main.rs -O", r#"first (false, false, Ok("demo"))"#),
    ] {
        assert_eq!(project.run(&format!("cutaway run {flags}")), printed);
    }
    has_in_order(&project.run("cutaway show mir --lib"), &["only_in_the_library"]);

    project.run("cutaway check");
    project.write("src/bin/second.rs", "fn main() { nowhere() }");
    has_in_order(&project.ends_with(1, "cutaway check"), &["E0425", "src/bin/second.rs:1"]);
}

#[test]
fn any_file_opens_its_crate_at_that_file() {
    let root = "macro_rules! keep { ($it:item) => { $it } }
        keep! { mod outer; }
        #[path = \"odd name.rs\"] mod odd;
        #[cfg(test)] mod tests;
        fn main() { outer::inner::deep(); odd::strange() }
        fn at_the_root() {}";
    let project = package(&[
        ("src/main.rs", root),
        ("src/outer.rs", "pub mod inner;"),
        ("src/outer/inner/mod.rs", "pub fn deep() {\n    crate::at_the_root();\n}\n"),
        ("src/odd name.rs", "pub fn strange() { crate::at_the_root() }"),
        ("src/tests.rs", "#[test] fn tried() { crate::at_the_root() }"),
    ]);
    for stage in ["tokens", "ast", "expanded", "hir", "mir", "passes", "llvm-passes", "asm"] {
        let listing = project.run(&format!("cutaway show {stage} src/outer/inner/mod.rs"));
        has_in_order(&listing, &["deep"]);
        lacks(&listing, "strange");
    }
    let one_line = project.run("cutaway show mir src/outer/inner/mod.rs --line 2");
    has_in_order(&one_line, &["at_the_root()"]);
    has_in_order(&project.run("cutaway show mir src/tests.rs"), &["tried"]);
    let odd = said(project.command("cutaway show mir").arg("src/odd name.rs"));
    has_in_order(&odd, &["strange", "at_the_root()"]);

    let opened = screen(&project, "src/outer/inner/mod.rs:2", "Esc");
    has_in_order(&opened, &["outer/inner/mod.rs", "ident    deep"]);
    lacks(&opened, "error");
    project.run("cutaway export src/outer/inner/mod.rs -o page.html");
    let page = String::from_utf8(project.read("page.html")).unwrap();
    has_in_order(&page, &["<title>src/outer/inner/mod.rs", "data-at"]);
}

#[test]
fn a_named_file_is_really_checked_or_the_reason_is_given() {
    let wrong = "pub fn f() -> u8 { true }";
    let project = package(&[
        ("src/main.rs", "#[cfg(windows)] mod absent;\nmod tried;\nfn main() {}"),
        ("src/absent.rs", wrong),
        ("src/tried.rs", &format!("#![cfg(test)]\n{wrong}")),
    ]);
    let complaint = |file| project.ends_with(1, &format!("cutaway check src/{file}.rs"));
    has_in_order(&complaint("absent"), &["`src/absent.rs` was not compiled", "`cfg`"]);
    has_in_order(&complaint("tried"), &["E0308", "src/tried.rs"]);

    project.write("Cargo.toml", "[[");
    has_in_order(&complaint("main"), &["Cargo.toml"]);
}

#[test]
fn a_file_that_only_lies_in_a_package_is_compiled_alone_and_cargo_is_not_started() {
    let manifest = "[package]\nname = 'demo'\nautoexamples = false\n[dependencies]\nbroken = 1";
    let project = package(&[("Cargo.toml", manifest), ("src/main.rs", "fn main() {}")]);
    let alone = String::from_utf8(project.read("app.rs")).unwrap();
    project.write("tests/all.rs", "mod other;");
    for file in ["app.rs", "src/spare.rs", "examples/tour.rs", "tests/programs/one.rs"] {
        project.write(file, &alone);
        assert_eq!(project.run(&format!("cutaway run {file}")), "alone");
    }
    has_in_order(
        &project.ends_with(2, "cutaway run app.rs --release"),
        &["not a file of any crate"],
    );

    // cargo refuses this manifest, so it cannot have been asked above.
    has_in_order(&project.ends_with(1, "cutaway run src/main.rs"), &["cargo cannot read"]);
    project.run("cutaway run src/main.rs --crate-name by_hand");
    has_in_order(&Project::new("").ends_with(2, "cutaway check"), &["no `Cargo.toml`"]);
}

#[test]
fn enter_follows_a_call_into_a_dependency() {
    let project = workspace();
    project.write("gallery/src/main.rs", "fn main() {\n    shapes::features();\n}\n");
    let followed = screen(&project, "--stage mir", "Enter");
    has_in_order(&followed, &["shapes/src/lib.rs", "▸", "pub fn features()"]);
}

#[test]
fn a_crate_with_errors_opens_and_so_does_a_library_that_it_needs() {
    let project = package(&[
        ("src/main.rs", "fn main() {\n    let wrong: u8 = demo::flag();\n}\n"),
        ("src/lib.rs", "pub fn flag() -> bool { true }"),
    ]);
    has_in_order(&screen(&project, "", "Tab"), &["main.rs", "let wrong", "1 error"]);

    project.write("src/lib.rs", "pub fn flag() -> bool { 1 }");
    has_in_order(&screen(&project, "", "Tab"), &["lib.rs", "fn flag", "1 error"]);
    has_in_order(
        &screen(&project, "src/main.rs --stage mir", "Tab"),
        &["needs the library `demo`"],
    );
    has_in_order(&project.ends_with(1, "cutaway run"), &["has errors", "E0308", "src/lib.rs:1"]);
}
