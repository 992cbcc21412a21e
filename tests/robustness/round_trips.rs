//! The lexer and the parser lose nothing that matters.

use base::{Span, Symbol};
use serde_json::Value;
use syntax::SyntaxQueries;
use syntax::ast::Literal;
use syntax::token::{Token, TokenKind, TokenTree};

use crate::damage::{PROGRAMS, damaged, front_end};

fn sample() -> impl Iterator<Item = String> {
    PROGRAMS.iter().cloned().chain((0..400).map(damaged))
}

/// Writes each token over its own place in `page`.
fn write_back(trees: &[TokenTree], page: &mut [u8]) {
    let write = |page: &mut [u8], span: Span, text: &str| {
        page[span.start as usize..span.end as usize].copy_from_slice(text.as_bytes());
    };
    for tree in trees {
        match tree {
            TokenTree::Token(token) => write(page, token.span, &token.to_string()),
            TokenTree::Group(group) => {
                let (open, close) = group.delimiter.brackets();
                write(page, group.open_span(), open);
                write(page, group.span.last_byte(), close);
                write_back(&group.trees, page);
            }
        }
    }
}

#[test]
fn tokens_rebuild_their_source_but_for_spaces_and_comments() {
    let mut compared = 0;
    // A doc comment has more tokens than text.
    for text in sample().map(|text| text.replace("///", "// ").replace("//!", "// ")) {
        let (cx, file) = front_end(&text);
        let lexed = cx.tokens(file);
        if lexed.has_errors || text.contains("/*") {
            continue;
        }
        let mut page = vec![0; text.len()];
        write_back(&lexed.trees, &mut page);
        let mut is_comment = false;
        for (at, (&rebuilt, byte)) in page.iter().zip(text.bytes()).enumerate() {
            is_comment |= rebuilt == 0 && text.as_bytes()[at..].starts_with(b"//");
            is_comment &= byte != b'\n';
            let is_skipped = rebuilt == 0 && (is_comment || byte.is_ascii_whitespace());
            assert!(rebuilt == byte || is_skipped, "byte {at} is lost from:\n{text}");
        }
        compared += 1;
    }
    assert!(compared > 300, "only {compared} programs have no lexical error");
}

/// Takes out what printing is free to change: places, parentheses, attributes and macros' rules.
fn shape(tree: Value) -> Value {
    match tree {
        Value::Object(fields) if fields.contains_key("file") => Value::Null,
        Value::Object(mut fields) => {
            if let Some(inner) = fields.get_mut("kind").and_then(|kind| kind.get_mut("Paren")) {
                return shape(inner.take());
            }
            if let Some(token) = fields.get_mut("Token") {
                spell_on_one_line(token);
            }
            fields.retain(|name, _| name != "attributes" && name != "MacroRules");
            fields.into_iter().map(|(name, field)| (name, shape(field))).collect()
        }
        Value::Array(nodes) => nodes.into_iter().map(shape).collect(),
        other => other,
    }
}

/// A string of several lines must come back with its value, and cannot with its text.
fn spell_on_one_line(token: &mut Value) {
    let text = Symbol::new(token["text"].as_str().unwrap());
    let string = Token { kind: TokenKind::Str, text, span: Span::new(text, 0, 0) };
    if text.as_str().contains(char::is_control)
        && let Ok(literal) = Literal::decode(string)
    {
        token["text"] = literal.to_string().into();
    }
}

/// The shape of the items and their text, unless there is a syntax error.
fn parse_and_print(text: &str) -> Option<(String, String)> {
    let (cx, file) = front_end(text);
    let krate = cx.parse_file(file);
    let tree = format!("{:#}", shape(serde_json::to_value(&krate.items).unwrap()));
    // Some syntax is refused only once `cfg` has kept it.
    let is_rust = cx.diagnostics().is_empty() && !tree.contains("\"Refused\"");
    is_rust.then(|| (tree, syntax::print::krate(&cx, &krate).to_string()))
}

#[test]
fn a_printed_tree_parses_to_itself() {
    let mut compared = 0;
    for text in sample() {
        let Some((tree, printed)) = parse_and_print(&text) else { continue };
        let (again, _) =
            parse_and_print(&printed).unwrap_or_else(|| panic!("not Rust:\n{printed}"));
        let diff = || similar::TextDiff::from_lines(&tree, &again).unified_diff().to_string();
        assert!(tree == again, "{}\n{printed}", diff());
        compared += 1;
    }
    assert!(compared > 200, "only {compared} programs have no syntax error");
}
