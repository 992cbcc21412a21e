//! Finds how many tokens a macro's `$x:expr` takes, or its `$x:ty`, and so on.
//!
//! ```text
//! |a, b| a + b, 7        as `expr`:   `|a` is unfinished; `|a, b| a + b` is whole
//! Vec<u8> as Clone       as `ty`:     `as` is rejected; `Vec<u8>` before it is whole
//! ```
//!
//! The parser can only say whether *all* of its input is one expression. So it is offered the
//! tokens up to each place where a fragment usually ends. If it runs out it is offered more, and
//! if it rejects a token, the fragment can only be what comes before that token.

use base::{Diagnostic, Span};
use lalrpop_util::ParseError;
use query::{Cx, InputQueries};
use syntax::ast::{Meta, MetaArgs};
use syntax::token::{Delimiter, Specifier, Token, TokenTree};

use crate::build::{Builder, Purpose};
use crate::errors;
use crate::lookahead::is_restriction;
use crate::terminal::flatten;

enum Failure {
    Unfinished(Diagnostic),
    /// The position of the tree in which a token was rejected.
    Rejected(usize, Diagnostic),
}

pub(crate) fn measure(
    cx: &Cx,
    trees: &[TokenTree],
    end: Span,
    specifier: Specifier,
) -> Result<usize, Diagnostic> {
    // `doc = concat!("a", "b")` ends where its expression does.
    if specifier == Specifier::Meta
        && let Some(value) = start_of_value(trees)
    {
        return Ok(value + measure(cx, &trees[value..], end, Specifier::Expr)?);
    }
    // `$($s:stmt)*` finds two statements in `f();`, and the second is empty.
    if specifier == Specifier::Stmt && trees.first().is_some_and(|it| it.unwrapped().is(";")) {
        return Ok(1);
    }
    let Some(start) = start_terminal(specifier) else {
        let at = trees.first().map_or(end, TokenTree::span);
        return measure_by_shape(trees, specifier)
            .ok_or_else(|| errors::missing_fragment(specifier, at));
    };

    let offer = |length: usize| {
        attempt(cx, start, &trees[..length], trees.get(length).map_or(end, TokenTree::span))
    };
    let mut length = 0;
    loop {
        length = next_likely_end(trees, length, specifier);
        match offer(length) {
            Ok(()) => return Ok(length),
            Err(Failure::Unfinished(_)) if length < trees.len() => continue,
            Err(Failure::Unfinished(error)) => return Err(error),
            Err(Failure::Rejected(position, _)) if offer(position).is_ok() => return Ok(position),
            Err(Failure::Rejected(_, error)) => return Err(error),
        }
    }
}

/// Where the expression starts, in an attribute of the shape `path = expression`.
fn start_of_value(trees: &[TokenTree]) -> Option<usize> {
    let equals =
        trees[..next_likely_end(trees, 0, Specifier::Meta)].iter().position(|it| it.is("="))?;
    (Meta::parse(&trees[..equals])?.args == MetaArgs::None).then_some(equals + 1)
}

/// The terminal that makes the grammar parse this kind of fragment, if it takes the grammar to.
pub(crate) fn start_terminal(specifier: Specifier) -> Option<&'static str> {
    match specifier {
        Specifier::Block => Some("start block"),
        Specifier::Expr | Specifier::Expr2021 => Some("start expr"),
        Specifier::Item => Some("start item"),
        Specifier::Pat => Some("start pat"),
        Specifier::PatParam => Some("start pat_param"),
        Specifier::Path => Some("start path"),
        Specifier::Stmt => Some("start stmt"),
        Specifier::Ty => Some("start ty"),
        Specifier::Ident
        | Specifier::Lifetime
        | Specifier::Literal
        | Specifier::Meta
        | Specifier::Tt
        | Specifier::Vis => None,
    }
}

/// The next length beyond `after` at which a separator or a closing brace suggests an end.
fn next_likely_end(trees: &[TokenTree], after: usize, specifier: Specifier) -> usize {
    let is_likely = |&length: &usize| {
        let (last, next) = (&trees[length - 1], &trees[length]);
        let ends_in_braces = matches!(specifier, Specifier::Item | Specifier::Block);
        last.is(";")
            || ends_in_braces && last.group(Delimiter::Brace).is_some()
            || [",", ";", "=>"].iter().any(|separator| next.is(separator))
    };
    (after + 1..trees.len()).find(is_likely).unwrap_or(trees.len())
}

/// Parses all of `trees`, only to see whether that can be done.
fn attempt(cx: &Cx, start: &'static str, trees: &[TokenTree], end: Span) -> Result<(), Failure> {
    let terminals = flatten(start, trees, cx.options().edition);
    let builder = Builder::new(cx, &terminals, end, Purpose::Measure);
    let Err(error) = builder.run() else {
        // The parser recovered from an error inside some brackets, so no prefix will do.
        let inside = builder.take_errors().into_iter().next();
        return inside.map_or(Ok(()), |error| Err(Failure::Rejected(0, error)));
    };
    Err(match error {
        ParseError::UnrecognizedToken { token: (position, ..), .. } => {
            Failure::Rejected(terminals[position].top_level, builder.describe(&error))
        }
        _ => Failure::Unfinished(builder.describe(&error)),
    })
}

/// Measures the fragments that are too simple to need the grammar.
fn measure_by_shape(trees: &[TokenTree], specifier: Specifier) -> Option<usize> {
    // Another macro has matched one of this very kind, and passed it on.
    if trees.first().is_some_and(|first| first.group(Delimiter::Invisible(specifier)).is_some()) {
        return Some(1);
    }
    match specifier {
        Specifier::Vis => Some(measure_visibility(trees)),
        Specifier::Literal => measure_literal(trees),
        Specifier::Meta => measure_meta(trees),
        _ if trees.is_empty() => None,
        _ => Some(1),
    }
}

/// `pub(crate)`, `pub`, or nothing at all.
fn measure_visibility(trees: &[TokenTree]) -> usize {
    if !trees.first().is_some_and(|word| word.is("pub")) {
        return 0;
    }
    let parentheses = trees.get(1).and_then(|next| next.group(Delimiter::Parenthesis));
    if parentheses.is_some_and(|group| is_restriction(&group.trees)) { 2 } else { 1 }
}

fn measure_literal(trees: &[TokenTree]) -> Option<usize> {
    let is_literal = |tree: &TokenTree| {
        let tree = tree.unwrapped();
        tree.token().is_some_and(Token::is_literal) || tree.is("true") || tree.is("false")
    };
    match trees {
        [minus, number, ..] if minus.is("-") => is_literal(number).then_some(2),
        // An `$e:expr` that was passed on will do, if it holds only a literal.
        [TokenTree::Group(inner), ..] => {
            let is_whole =
                measure_by_shape(&inner.trees, Specifier::Literal) == Some(inner.trees.len());
            (matches!(inner.delimiter, Delimiter::Invisible(_)) && is_whole).then_some(1)
        }
        [first, ..] => is_literal(first).then_some(1),
        [] => None,
    }
}

/// The longest prefix that has the shape of an attribute.
fn measure_meta(trees: &[TokenTree]) -> Option<usize> {
    let most = next_likely_end(trees, 0, Specifier::Meta);
    (1..=most).rev().find(|&length| Meta::parse(&trees[..length]).is_some())
}
