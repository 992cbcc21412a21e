//! Gathers a file's tokens into trees, with a stack of the brackets that are still open.
//!
//! ```text
//! f(a, [b])      token   trees so far     put aside, with its bracket
//!                f       f
//!                (                        f (
//!                a ,     a ,              f (
//!                [                        f (    a , [
//!                b       b                f (    a , [
//!                ]       a , [b]          f (
//!                )       f (a , [b])
//! ```
//!
//! A closing bracket of the wrong kind is read in the way that does least harm. If some open
//! bracket matches it, those in between were never closed. If none does, it is a slip for the one
//! that was expected.

use base::limits::NESTING_LIMIT;
use base::{Diagnostic, Edition, SourceFile, Span};
use logos::Logos;
use query::{Cx, InputQueries};
use syntax::LexedFile;
use syntax::token::{Delimiter, Group, Token, TokenKind, TokenTree};
use unicode_normalization::UnicodeNormalization;

use crate::lexeme::{Lexeme, Mistake};
use crate::open_braces::left_open;
use crate::suggestions::{mend_quotes, quotes_around};
use crate::{errors, spelling};

struct TreeBuilder<'a> {
    cx: &'a Cx,
    emit: &'a dyn Fn(Diagnostic),
    /// The trees so far inside the innermost open bracket.
    trees: Vec<TokenTree>,
    open: Vec<OpenBracket>,
    has_errors: bool,
}

struct OpenBracket {
    delimiter: Delimiter,
    span: Span,
    trees_before: Vec<TokenTree>,
}

pub(crate) fn lex(cx: &Cx, file: &SourceFile, emit: &dyn Fn(Diagnostic)) -> LexedFile {
    let mut builder =
        TreeBuilder { cx, emit, trees: Vec::new(), open: Vec::new(), has_errors: false };
    let mut lexer = Lexeme::lexer(&file.text);
    lexer.bump(shebang_length(&file.text));

    while let Some(lexeme) = lexer.next() {
        let span = Span::new(file.name, lexer.span().start as u32, lexer.span().end as u32);
        if cx.options().edition < Edition::E2021
            && let Some((kind, prefix)) = prefix_of_2021(lexer.slice())
        {
            builder.token(kind, prefix, span.part(0, prefix.len()));
            lexer = Lexeme::lexer(&file.text);
            lexer.bump(span.start as usize + prefix.len());
            continue;
        }

        match lexeme {
            Ok(Lexeme::Token(kind)) => {
                let token = builder.token(kind, lexer.slice(), span);
                if let Err(error) = spelling::check(cx, token, lexer.remainder()) {
                    emit(error.fixes(mend_quotes(file, span)));
                }
            }
            Ok(Lexeme::Open(_)) if builder.open.len() == NESTING_LIMIT => {
                emit(errors::nested_too_deeply(NESTING_LIMIT, span));
                return LexedFile { has_errors: true, ..LexedFile::default() };
            }
            Ok(Lexeme::Open(delimiter)) => builder.open(delimiter, span),
            Ok(Lexeme::Close(delimiter)) => builder.close(delimiter, span),
            Ok(Lexeme::LineComment | Lexeme::BlockComment) => builder.comment(lexer.slice(), span),
            Ok(Lexeme::UnicodeSpace) => {}
            // Before edition 2021, `z"abc"` is a word and then a string.
            Err(Mistake::ReservedPrefix) if cx.options().edition < Edition::E2021 => {
                builder.token(TokenKind::Ident, lexer.slice(), span);
            }
            Err(_) if let Some(quoted) = builder.single_quoted_text(file, span) => {
                builder.take_as_string(file, quoted);
                lexer = Lexeme::lexer(&file.text);
                lexer.bump(quoted.end as usize);
            }
            Err(mistake) => {
                let error = errors::no_token(mistake, lexer.slice(), span);
                builder.report(error.fixes(mend_quotes(file, span)));
            }
        }
    }

    let end = file.text.trim_end().len() as u32;
    builder.finish(file, Span::new(file.name, end, end))
}

/// C strings and raw lifetimes came with edition 2021. Before it, the prefix is a token by itself.
fn prefix_of_2021(text: &str) -> Option<(TokenKind, &'static str)> {
    match text.as_bytes() {
        [b'c', b'"', ..] => Some((TokenKind::Ident, "c")),
        [b'c', b'r', b'"' | b'#', ..] => Some((TokenKind::Ident, "cr")),
        [b'\'', b'r', b'#', ..] => Some((TokenKind::Lifetime, "'r")),
        _ => None,
    }
}

/// A first line such as `#!/usr/bin/env cutaway` is for the shell. `#![..]` is an attribute.
fn shebang_length(text: &str) -> usize {
    match text.strip_prefix("#!") {
        Some(rest) if !rest.trim_start().starts_with('[') => text.find('\n').unwrap_or(text.len()),
        _ => 0,
    }
}

struct DocComment<'text> {
    /// It describes what it is inside of, and not what follows it.
    is_inner: bool,
    text: &'text str,
}

impl DocComment<'_> {
    fn of(comment: &str) -> Option<DocComment<'_>> {
        let (marker, text) = match comment.as_bytes() {
            // `////`, `/***` and `/**/` are plain comments.
            [_, b'/', b'/', b'/', ..] | [_, b'*', b'*', b'*' | b'/', ..] => return None,
            [_, b'/', marker @ (b'/' | b'!'), ..] => (marker, &comment[3..]),
            [_, b'*', marker @ (b'*' | b'!'), ..] => (marker, &comment[3..comment.len() - 2]),
            _ => return None,
        };
        Some(DocComment { is_inner: *marker == b'!', text })
    }
}

/// The raw literal for `text`, with just enough `#`s that no quote in the text ends it.
fn raw_string(text: &str) -> String {
    let needed_by =
        |after_quote: &str| 1 + after_quote.bytes().take_while(|&it| it == b'#').count();
    let hashes = "#".repeat(text.split('"').skip(1).map(needed_by).max().unwrap_or(0));
    format!("r{hashes}\"{text}\"{hashes}")
}

impl TreeBuilder<'_> {
    fn token(&mut self, kind: TokenKind, text: &str, span: Span) -> Token {
        let text = if kind == TokenKind::RawIdent { &text["r#".len()..] } else { text };
        let token = match kind {
            // `é` can be one character or two. Both spell the same name.
            TokenKind::Ident | TokenKind::RawIdent | TokenKind::Lifetime if !text.is_ascii() => {
                Token::new(kind, &text.nfc().to_string(), span)
            }
            _ => Token::new(kind, text, span),
        };
        self.explain(kind, text, span);
        self.trees.push(TokenTree::Token(token));
        token
    }

    /// In `'two words'`, the `'two` has passed for a lifetime, and the mistake shows only `at` the end.
    fn single_quoted_text(&self, file: &SourceFile, at: Span) -> Option<Span> {
        let [opening, closing] = quotes_around(file, at)?;
        let is_at_closing = at.start == closing.start || at.end == closing.start;
        let starts_a_name = file.text[closing.end as usize..].starts_with(char::is_alphanumeric);
        let is_opening = |tree: &TokenTree| tree.span().start == opening.start;
        let is_text = file.snippet(closing) == "'" && is_at_closing && !starts_a_name;
        (is_text && self.trees.iter().any(is_opening)).then(|| opening.to(closing))
    }

    /// Puts one string in place of the tokens that were made of `quoted`.
    fn take_as_string(&mut self, file: &SourceFile, quoted: Span) {
        self.report(errors::text_in_single_quotes(quoted).fixes(mend_quotes(file, quoted)));
        self.trees.retain(|tree| tree.span().start < quoted.start);
        let text = file.snippet(quoted).trim_matches('\'');
        self.trees.push(TokenTree::Token(Token::string(text, quoted)));
    }

    /// Gives a reason for the tokens that could have been cut in another way.
    fn explain(&self, kind: TokenKind, text: &str, span: Span) {
        if kind == TokenKind::Lifetime {
            let reason = || format!("no quote follows `{text}`, so it is not a character");
            self.cx.journal().applied(span, reason);
        }
        if kind == TokenKind::Punct && text.len() > 1 && text.starts_with(['<', '>']) {
            let remark = if text == ">>" { "; the parser may split it again" } else { "" };
            let reason = || format!("`{text}` is one token, as the longest match wins{remark}");
            self.cx.journal().applied(span, reason);
        }
    }

    /// Drops a comment, or writes the `#[doc = r".."]` or `#![doc = r".."]` that it stands for.
    fn comment(&mut self, comment: &str, span: Span) {
        let Some(DocComment { is_inner, text }) = DocComment::of(comment) else { return };
        self.cx.journal().applied(span, || {
            let opening: String = comment.chars().take("///".len()).collect();
            let mut words: Vec<&str> = text.split_whitespace().take(5).collect();
            if let Some(fifth) = words.get_mut(4) {
                *fifth = "…";
            }
            format!(
                "`{opening}` makes \"{}\" a doc comment, which is an attribute",
                words.join(" ")
            )
        });
        self.token(TokenKind::Punct, "#", span);
        if is_inner {
            self.token(TokenKind::Punct, "!", span);
        }
        self.open(Delimiter::Bracket, span);
        self.token(TokenKind::Ident, "doc", span);
        self.token(TokenKind::Punct, "=", span);
        self.trees.push(TokenTree::Token(Token::new(TokenKind::Str, &raw_string(text), span)));
        self.close_innermost(span);
    }

    fn open(&mut self, delimiter: Delimiter, span: Span) {
        let trees_before = std::mem::take(&mut self.trees);
        self.open.push(OpenBracket { delimiter, span, trees_before });
    }

    fn close(&mut self, delimiter: Delimiter, span: Span) {
        let Some(innermost) = self.open.last() else {
            self.report(errors::closes_nothing(delimiter, span));
            return;
        };
        if innermost.delimiter != delimiter {
            self.report(errors::wrong_closer(innermost.delimiter, innermost.span, delimiter, span));
        }

        // If no open bracket matches, this one is a slip, and closes the innermost.
        let matching = self.open.iter().rposition(|open| open.delimiter == delimiter);
        let still_open = matching.unwrap_or(self.open.len() - 1);
        while self.open.len() > still_open {
            self.close_innermost(span);
        }
    }

    fn close_innermost(&mut self, end: Span) {
        let open = self.open.pop().expect("the caller saw an open bracket");
        let trees = std::mem::replace(&mut self.trees, open.trees_before).into();
        let group = Group { delimiter: open.delimiter, trees, span: open.span.to(end) };
        self.trees.push(TokenTree::Group(group));
    }

    fn finish(mut self, file: &SourceFile, end: Span) -> LexedFile {
        let innermost_first: Vec<Span> = self.open.iter().rev().map(|open| open.span).collect();
        while !self.open.is_empty() {
            self.close_innermost(end);
        }

        // After another error, such as a string that never ends, open brackets are to be expected.
        if !innermost_first.is_empty()
            && !self.has_errors
            && let Some(TokenTree::Group(outermost)) = self.trees.last()
        {
            let error = match left_open(file, outermost) {
                Some(brace) => errors::brace_left_open(brace, end),
                None => errors::never_closed(innermost_first.into_iter(), end),
            };
            self.report(error);
        }
        LexedFile { trees: self.trees.into(), has_errors: self.has_errors }
    }

    fn report(&mut self, error: Diagnostic) {
        self.has_errors = true;
        (self.emit)(error);
    }
}
