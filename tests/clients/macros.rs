//! Procedural macros: the crate in `macros/`, and programs that call it.

use crate::{Project, has_in_order};

const BUILD: &str = "macros.rs --edition 2024 --crate-type proc-macro --extern proc_macro";
const USE: &str = "--edition 2024 --extern macros=libmacros.so";

fn with_macros(compiler: &str, program: &str) -> Project {
    let project = Project::new("");
    project.write("main.rs", program);
    project.write("macros.rs", include_str!("macros/macros.rs"));
    project.run(&format!("{compiler} {BUILD}"));
    project
}

#[test]
fn macros_see_and_write_what_they_do_with_rustc() {
    let [theirs, ours] = ["rustc", "cutaway"].map(|compiler| {
        let project = with_macros(compiler, include_str!("macros/user.rs"));
        project.run(&format!("{compiler} main.rs {USE}"));
        project.run("./main")
    });
    has_in_order(&theirs, &["struct Point", "main.rs:65:", "0 0\n1 0\n"]);
    assert_eq!(ours, theirs);
}

#[test]
fn a_macro_that_misbehaves_is_reported_at_its_call() {
    let program = "fn main() {
        macros::panics!();
        macros::exits!();
        macros::chatters!(main());
        macros::Described!();
    }
    #[macros::same] fn f() {}
    #[nowhere] fn g() {}";
    let report =
        with_macros("cutaway", program).ends_with(1, &format!("cutaway check main.rs {USE}"));
    for expected in [
        ["`panics!` panicked", "main.rs:2:", "it said: no luck"],
        ["`exits!` gave no tokens", "exit status: 3", "main.rs:3:"],
        ["`chatters!` printed", "main.rs:4:", "heard \"\", given main()"],
        ["`#[derive(macros::Described)]`", "not as `macros::Described!`", "main.rs:5:"],
        ["called as `macros::same!`", "not as `#[macros::same]`", "main.rs:7:"],
        ["no attribute called", "`nowhere`", "main.rs:8:"],
    ] {
        has_in_order(&report, &expected);
    }
}

#[test]
fn expanded_shows_what_a_derive_wrote_and_why() {
    let project = with_macros("cutaway", "#[derive(macros::Described)] struct A;\nfn main() {}");
    let listing = project.run(&format!("cutaway show expanded main.rs --why {USE}"));
    has_in_order(&listing, &["struct A;", "impl A {", "const TEXT"]);
    has_in_order(&listing, &["`#[derive(Described)]` is a function in the crate `macros`"]);
}

#[test]
fn a_helper_above_its_derive_is_a_lint_that_can_be_allowed() {
    let item =
        "#[note] #[derive(macros::Described)] struct A;\nfn main() { print!(\"{}\", A::TEXT) }";
    let [theirs, ours] = ["rustc", "cutaway"].map(|compiler| {
        let project = with_macros(compiler, item);
        let compile = format!("{compiler} main.rs {USE} -A dead_code");
        has_in_order(&project.ends_with(1, &compile), &["legacy_derive_helpers"]);
        project.run(&format!("{compile} -A legacy_derive_helpers"));
        project.run("./main")
    });
    has_in_order(&theirs, &["note"]);
    assert_eq!(ours, theirs);
}

#[test]
fn a_step_from_a_field_goes_to_the_derive_that_read_it() {
    let program =
        "#[derive(macros::Described)]\nstruct A {\n    size: u8,\n}\nfn main() { print!(\"\") }";
    let project = with_macros("cutaway", program);
    project.run(&format!("cutaway export main.rs:3 --stage expanded --keys ] -o screen.txt {USE}"));
    let screen = String::from_utf8(project.read("screen.txt")).unwrap();
    has_in_order(&screen, &["#[derive(Described)] · ", "▸3"]);
}

#[test]
fn a_crate_of_macros_is_held_to_its_rules() {
    let function = "fn m(it: proc_macro::TokenStream) -> proc_macro::TokenStream { it }";
    for (source, complaint) in [
        (format!("#[proc_macro] {function}"), "must be `pub`"),
        (format!("mod inner {{ #[proc_macro] pub {function} }}"), "at the root of its crate"),
        (format!("pub {function}"), "can export nothing else"),
        (format!("#[proc_macro_derive] pub {function}"), "malformed"),
        (format!("#[proc_macro_attribute] pub {function}"), "mismatched types"),
    ] {
        let project = Project::new("");
        project.write("macros.rs", &source);
        project.ends_with(1, &format!("rustc {BUILD}"));
        has_in_order(&project.ends_with(1, &format!("cutaway {BUILD}")), &[complaint]);
    }
}

#[test]
fn a_name_that_a_macro_copies_keeps_the_allow_of_each_copy() {
    let macros = r##"use proc_macro::*;
        #[proc_macro] pub fn twice(parameters: TokenStream) -> TokenStream {
            let list = TokenTree::from(Group::new(Delimiter::Parenthesis, parameters));
            let text = |text: &str| text.parse::<TokenStream>().unwrap();
            let function = |start, body| [text(start), list.clone().into(), text(body)];
            let first = function("#[allow(unused_variables)] pub fn a", "{}");
            first.into_iter().chain(function("pub fn b", "-> u8 { n }")).collect()
        }"##;
    let project = Project::new("");
    project.write("macros.rs", macros);
    project.write("main.rs", "macros::twice!(n: u8);\nfn main() {}");
    project.run(&format!("cutaway {BUILD}"));
    project.run(&format!("cutaway check main.rs -D warnings {USE}"));

    project.write("main.rs", "macros::twice!(n: u8);\nfn main() { let n = 1; }");
    let report = project.ends_with(1, &format!("cutaway check main.rs -D warnings {USE}"));
    has_in_order(&report, &["`n` is never read", "main.rs:2:"]);
}

#[test]
fn an_imported_macro_called_test_hides_the_compilers_own() {
    let program = "
        mod hidden {
            use macros::removed as test;
            #[test] fn gone() {}
            #[core::prelude::v1::test] #[macros::recorded(TEXT)] fn by_its_path() { print!(\"{TEXT}\") }
        }
        mod inherited { use macros::removed as test; mod inner { use super::test; #[test] fn gone() {} } }
        mod other_kind { #[allow(unused)] use macros::same as test; #[test] fn kept() {} }
        #[macros::recorded(SEEN)] #[test] fn after_a_macro() {}
        #[test] fn plain() { assert!(SEEN.contains(\"test\")) }
        fn main() {}";
    let [theirs, ours] = ["rustc", "cutaway"].map(|compiler| {
        let project = with_macros(compiler, program);
        project.run(&format!("{compiler} main.rs {USE} -A warnings"));
        project.run(&format!("{compiler} main.rs {USE} --test"));
        project.run("./main");
        project.run("./main --list")
    });
    has_in_order(&theirs, &["after_a_macro", "hidden::by_its_path", "other_kind::kept", "4 tests"]);
    assert_eq!(ours, theirs);
}
