//! Reads the `$` notation, which the two sides of a rule share.
//!
//! ```text
//! $name:expr       a variable; only the matcher gives its kind
//! $( .. ),*        a repetition, with an optional separator and one of `*`, `+` and `?`
//! $crate           the crate that defines the macro
//! ```

use base::{Diagnostic, Edition, Span, with_stack};
use syntax::ast::{Ident, edition_at};
use syntax::token::{Delimiter, Specifier, Token, TokenKind, TokenTree};

use crate::errors::rules as errors;

pub(super) enum Template {
    Token(Token),
    Group {
        delimiter: Delimiter,
        inside: Vec<Template>,
        span: Span,
    },
    /// `$name:kind`, in a matcher.
    Declaration {
        name: Ident,
        specifier: Specifier,
        span: Span,
    },
    /// `$name`, in a body.
    Use {
        dollar: Token,
        name: Token,
    },
    Repetition(Repetition),
}

pub(super) struct Repetition {
    pub inside: Vec<Template>,
    pub separator: Option<Token>,
    pub count: Count,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Count {
    Any,
    AtLeastOne,
    AtMostOne,
}

#[derive(Clone, Copy)]
pub(super) enum Side {
    Matcher(Edition),
    Body,
}

pub(super) fn parse(mut trees: &[TokenTree], side: Side) -> Result<Vec<Template>, Diagnostic> {
    let mut templates = Vec::new();
    while let Some((first, rest)) = trees.split_first() {
        trees = rest;
        match first {
            // A doc comment in a matcher is only a comment.
            TokenTree::Token(_)
                if matches!(side, Side::Matcher(_)) && is_doc_comment(first, rest) =>
            {
                trees = &rest[1..];
            }
            // A `$` with nothing after it is a token like any other.
            TokenTree::Token(dollar) if first.is("$") && !rest.is_empty() => {
                templates.push(after_dollar(*dollar, &mut trees, side)?);
            }
            TokenTree::Token(token) => templates.push(Template::Token(*token)),
            TokenTree::Group(group) => {
                let inside = with_stack(|| parse(&group.trees, side))?;
                templates.push(Template::Group {
                    delimiter: group.delimiter,
                    inside,
                    span: group.span,
                });
            }
        }
    }
    Ok(templates)
}

/// The `#` and the brackets that the lexer makes of a doc comment both have the comment's span.
fn is_doc_comment(first: &TokenTree, rest: &[TokenTree]) -> bool {
    first.is("#") && rest.first().is_some_and(|brackets| brackets.span() == first.span())
}

/// Reads a repetition, `$crate` or a variable.
fn after_dollar(
    dollar: Token,
    trees: &mut &[TokenTree],
    side: Side,
) -> Result<Template, Diagnostic> {
    let next = trees.split_off_first().expect("the caller saw a tree after the `$`");
    let span = dollar.span.to(next.span());
    if let Some(group) = next.group(Delimiter::Parenthesis) {
        let (separator, count) = repetition_suffix(trees, span)?;
        let inside = with_stack(|| parse(&group.trees, side))?;
        return Ok(Template::Repetition(Repetition { inside, separator, count, span }));
    }
    let (Some(name), Some(&token)) = (next.ident(), next.token()) else {
        return Err(errors::bad_dollar(next.span()));
    };
    match side {
        _ if next.is("crate") => Ok(Template::Token(Token::new(TokenKind::Ident, "$crate", span))),
        Side::Body => Ok(Template::Use { dollar, name: token }),
        Side::Matcher(edition) => declaration(name, span, trees, edition),
    }
}

/// Reads the `:kind` after a variable of a matcher.
fn declaration(
    name: Ident,
    span: Span,
    trees: &mut &[TokenTree],
    edition: Edition,
) -> Result<Template, Diagnostic> {
    let colon = trees.split_off_first().filter(|colon| colon.is(":"));
    let Some(kind) = colon.and(trees.split_off_first()).and_then(TokenTree::ident) else {
        return Err(errors::missing_kind(name, span));
    };

    let span = span.to(kind.span);
    let specifier = match Specifier::NAMES.iter().find(|(word, _)| kind.name == *word) {
        // Before edition 2024, `expr` took neither `_` nor `const { .. }`.
        Some((_, Specifier::Expr)) if edition_at(kind.span, edition) < Edition::E2024 => {
            Specifier::Expr2021
        }
        // Before edition 2021, `pat` stopped at a `|`.
        Some((_, Specifier::Pat)) if edition_at(kind.span, edition) < Edition::E2021 => {
            Specifier::PatParam
        }
        Some(&(_, specifier)) => specifier,
        None => {
            return Err(errors::unknown_kind(kind, span));
        }
    };
    Ok(Template::Declaration { name, specifier, span })
}

/// Reads the `,*` after `$( .. )`.
fn repetition_suffix(
    trees: &mut &[TokenTree],
    span: Span,
) -> Result<(Option<Token>, Count), Diagnostic> {
    let count_of = |token: Token| match token.text.as_str() {
        "*" => Some(Count::Any),
        "+" => Some(Count::AtLeastOne),
        "?" => Some(Count::AtMostOne),
        _ => None,
    };
    let mut next = || trees.split_off_first().and_then(TokenTree::token).copied();
    let first = next();
    if let Some(count) = first.and_then(count_of) {
        return Ok((None, count));
    }
    // So the first token is the separator.
    match first.and(next()).and_then(count_of) {
        Some(Count::AtMostOne) => Err(errors::separator_with_question_mark(span)),
        Some(count) => Ok((first, count)),
        None => Err(errors::missing_count(span)),
    }
}

impl Template {
    pub fn can_be_empty(&self) -> bool {
        match self {
            Template::Declaration { specifier, .. } => *specifier == Specifier::Vis,
            Template::Repetition(repetition) => repetition.count != Count::AtLeastOne,
            Template::Token(_) | Template::Group { .. } | Template::Use { .. } => false,
        }
    }
}
