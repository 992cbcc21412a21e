//! Text in; a tree and errors out.

use std::path::Path;
use std::sync::Arc;

use base::{Options, SourceFile, Span, Symbol};
use query::{Cx, Providers};
use syntax::SyntaxQueries;
use syntax::token::{Specifier, stringify};

fn context(text: &str) -> (Cx, Symbol) {
    let name = Symbol::new("test.rs");
    let file = Arc::new(SourceFile::new(name, text));
    let mut providers = Providers::default();
    providers.set::<query::options>(|_, ()| Arc::new(Options::new("test", "test.rs")));
    providers.set::<query::source_file>(move |_, _| Ok(file.clone()));
    lex::provide(&mut providers);
    crate::provide(&mut providers);
    (Cx::new(providers), name)
}

fn check(text: &str) -> String {
    let (cx, file) = context(text);
    let tree = crate::listing(&cx, &cx.parse_file(file));
    let errors = cx.diagnostics().into_iter().map(|error| format!("error: {}\n", error.message));
    format!("{text}\n\n{tree}{}", errors.collect::<String>())
}

fn taken_by(specifier: Specifier, text: &str) -> Option<String> {
    let (cx, file) = context(text);
    let trees = cx.tokens(file).trees;
    let length = cx.parser().measure(&cx, &trees, Span::new(file, 0, 0), specifier).ok()?;
    Some(stringify(&trees[..length]))
}

#[test]
fn operators_bind_by_precedence() {
    insta::assert_snapshot!(check("const C: u8 = a = -b.0.1 as u8 + c * d >> 1 >= e || !f?;"));
}

#[test]
fn a_block_ends_a_statement_but_not_an_operand() {
    insta::assert_snapshot!(check("fn f() { { a } - b; x = { a } - b; { a }.g() }"));
}

#[test]
fn a_brace_in_a_condition_starts_the_body_unless_an_operand_is_due() {
    insta::assert_snapshot!(check("fn f() { if a == { b } { c } for i in 0.. { d } }"));
}

#[test]
fn a_shift_can_close_two_lists_of_arguments() {
    insta::assert_snapshot!(check("fn f() { let Some(v): Option<Vec<u8>>= x else { return }; }"));
}

#[test]
fn the_parser_goes_on_after_an_error() {
    insta::assert_snapshot!(check("fn f() { let a = ; g(); let 1 + 2; }\nstruct 3;\nfn h() {}"));
}

#[test]
fn a_bracket_that_recovery_has_lost_is_no_second_error() {
    let (cx, file) =
        context("impl S { fn f() { match x { A => (raw mut (*n).a).b(), B => 1 } } fn g() {} }");
    cx.parse_file(file);
    assert_eq!(cx.diagnostics().len(), 1);
}

#[test]
fn a_fragment_is_the_longest_prefix_that_parses() {
    assert_eq!(taken_by(Specifier::Expr, "|a, b| a + b, 7").as_deref(), Some("|a, b| a + b"));
    assert_eq!(taken_by(Specifier::Ty, "Map<K, V> as Clone").as_deref(), Some("Map<K, V>"));
    assert_eq!(taken_by(Specifier::PatParam, "A | B").as_deref(), Some("A"));
    assert_eq!(taken_by(Specifier::Stmt, "struct S; x").as_deref(), Some("struct S;"));
    assert_eq!(taken_by(Specifier::Expr, "1 +, 2"), None);
}

#[test]
fn every_file_of_the_library_parses() {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let (cx, file) = context(&std::fs::read_to_string(&path).unwrap());
            cx.parse_file(file);
            assert_eq!(cx.diagnostics(), [], "in {}", path.display());
        }
    }
}
