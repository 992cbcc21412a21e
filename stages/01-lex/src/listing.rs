//! Shows token trees: one token a line, indented by the brackets around it.

use base::{Class, Edition, Listing, Printer, Span};
use query::{Cx, InputQueries};
use syntax::LexedFile;
use syntax::token::{Token, TokenKind, TokenTree, is_keyword};

pub fn listing(cx: &Cx, file: &LexedFile) -> Listing {
    let mut out = Printer::default();
    print_trees(&mut out, &file.trees, cx.options().edition);
    out.finish()
}

fn print_trees(out: &mut Printer, trees: &[TokenTree], edition: Edition) {
    for tree in trees {
        match tree {
            TokenTree::Token(token) => {
                print_line(out, token.span, &token.to_string(), classify(token, edition));
            }
            TokenTree::Group(group) => {
                let (open, close) = group.delimiter.brackets();
                print_line(out, group.open_span(), open, (Class::Plain, "open"));
                out.indented(|out| print_trees(out, &group.trees, edition));
                print_line(out, group.span.last_byte(), close, (Class::Plain, "close"));
            }
        }
    }
}

fn print_line(out: &mut Printer, span: Span, text: &str, (class, kind): (Class, &str)) {
    out.at(span, |out| out.comment(format!("{kind:<9}")).text(class, text).newline());
}

fn classify(token: &Token, edition: Edition) -> (Class, &'static str) {
    match token.kind {
        TokenKind::Ident if is_keyword(token.text.as_str(), edition) => (Class::Keyword, "keyword"),
        TokenKind::Ident | TokenKind::RawIdent => (Class::Name, "ident"),
        TokenKind::Lifetime => (Class::Label, "lifetime"),
        TokenKind::Integer => (Class::Literal, "integer"),
        TokenKind::Float => (Class::Literal, "float"),
        TokenKind::Char => (Class::Literal, "char"),
        TokenKind::Str => (Class::Literal, "string"),
        TokenKind::Punct => (Class::Plain, "punct"),
    }
}
