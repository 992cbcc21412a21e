use base::{DefId, Edit, Edition, Expansion, Interned, Options, Suggestion, Symbol};
use query::{Providers, options, source_file};

use super::*;

const SOURCE: &str = "fn main() {\n    let é: u8 = true;\n}\n";

fn span_of(text: &str) -> Span {
    let start = SOURCE.find(text).expect("the text is in the source") as u32;
    Span::new(Symbol::new("a.rs"), start, start + text.len() as u32)
}

fn check(diagnostic: &Diagnostic, format: ErrorFormat) -> String {
    let mut providers = Providers::default();
    providers.set::<options>(|_, ()| Arc::new(Options::new("a", "a.rs")));
    providers.set::<source_file>(|_, name| Ok(Arc::new(SourceFile::new(name, SOURCE))));
    let span_of = &|anchor| match anchor {
        Anchor::Span(span) => Some(span),
        Anchor::Origin(_) => None,
    };
    Renderer { cx: &Cx::new(providers), span_of, format, color: false }.render(diagnostic)
}

fn mismatch() -> Diagnostic {
    Diagnostic::coded("E0308", span_of("true"), "the types differ")
        .here("this is a `bool`")
        .label(span_of("u8"), "expected here")
        .help("write a number")
}

#[test]
fn the_human_format_underlines_every_label() {
    let expected = "\
error[E0308]: the types differ
 --> a.rs:2:17
  |
2 |     let é: u8 = true;
  |            --   ^^^^ this is a `bool`
  |            |
  |            expected here
  |
  = help: write a number

";
    assert_eq!(check(&mismatch(), ErrorFormat::Human), expected);
}

#[test]
fn the_short_format_is_one_line() {
    let expected = "a.rs:2:17: error[E0308]: the types differ: this is a `bool`\n";
    assert_eq!(check(&mismatch(), ErrorFormat::Short), expected);
}

#[test]
fn json_counts_columns_in_characters() {
    let line = check(&mismatch(), ErrorFormat::Json);
    let json: serde_json::Value = serde_json::from_str(&line).expect("the output is JSON");
    assert_eq!(json["code"]["code"], "E0308");
    assert_eq!(json["spans"][0]["column_start"], 17);
    assert_eq!(json["spans"][1]["is_primary"], false);
    assert_eq!(json["children"][0]["level"], "help");
}

#[test]
fn a_span_inside_a_library_macro_is_shown_at_the_call() {
    let inside = Span::new(Symbol::new("library/macros.rs"), 0, 2);
    let expansion = Interned::new(Expansion {
        is_transparent: false,
        number: 0,
        macro_name: Symbol::new("println"),
        call_site: span_of("true"),
        definition_site: inside,
        krate: DefId::library(),
        edition: Edition::E2024,
    });
    let span = Span { context: inside.context.marked(expansion), ..inside };
    let shown = check(&Diagnostic::error(span, "oops"), ErrorFormat::Short);
    assert_eq!(shown, "a.rs:2:17: error: oops\n");
}

#[test]
fn an_escape_character_from_the_program_never_reaches_the_terminal() {
    let error = Diagnostic::error(span_of("true"), "\x1b[2J").here("\x1b[2J").note("\x1b[2J");
    assert!(!check(&error, ErrorFormat::Human).contains('\x1b'));
}

#[test]
fn a_suggestion_shows_the_line_as_it_would_be() {
    let fix = Suggestion::certain("let it change", [Edit::before(span_of("é"), "mut ")]);
    let text = check(&mismatch().fix(fix), ErrorFormat::Human);
    let expected = "\
help: let it change
  |
2 |     let mut é: u8 = true;
  |         +++

";
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn a_suggestion_whose_edits_overlap_keeps_only_its_words() {
    let edits = [Edit::remove(span_of("u8 =")), Edit::remove(span_of("= true"))];
    let text = check(&mismatch().fix(Suggestion::likely("cut it", edits)), ErrorFormat::Human);
    assert!(text.ends_with("  = help: cut it\n\n"), "{text}");
}
