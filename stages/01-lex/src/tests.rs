//! Text in; tokens and errors out.

use std::sync::Arc;

use base::{Options, SourceFile, Symbol};
use query::{Cx, Providers};

fn check(text: &str) -> String {
    let mut providers = Providers::default();
    providers.set::<query::options>(|_, ()| Arc::new(Options::new("test", "test.rs")));
    let cx = Cx::new(providers);
    let file = SourceFile::new(Symbol::new("test.rs"), text);
    let lexed = crate::trees::lex(&cx, &file, &|error| cx.emit(error));
    let errors = cx.diagnostics().into_iter().map(|error| format!("error: {}\n", error.message));
    format!("{text}\n\n{}{}", crate::listing(&cx, &lexed), errors.collect::<String>())
}

#[test]
fn a_dot_joins_a_number_only_if_no_name_or_dot_follows() {
    insta::assert_snapshot!(check("1.5e-3f32 1.max 1..2 0x1e-3 2."));
}

#[test]
fn quotes_start_lifetimes_characters_and_strings() {
    insta::assert_snapshot!(check(r###"'a 'a' '\'' b'x' "\"" br#"a"b"# r#fn größe"###));
}

#[test]
fn comments_nest_and_doc_comments_are_attributes() {
    insta::assert_snapshot!(check("/* a /* b */ c */ /**/ //// plain\n/// doc"));
}

#[test]
fn brackets_balance_whatever_the_text() {
    insta::assert_snapshot!(check("{ f(a } ] € \"open"));
}

#[test]
fn text_in_single_quotes_is_one_mistake() {
    for text in ["f('two words');", "f('one, two!');"] {
        assert_eq!(check(text).matches("error:").count(), 1, "{text}");
    }
}
