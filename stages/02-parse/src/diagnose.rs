//! Works out what to say of a terminal that the parser rejected.
//!
//! The parser knows exactly which terminals it could have taken, often dozens. A reader is better
//! served by what they have in common: if `return` is among them, any expression would have done.

use base::{Applicability, Diagnostic};
use lalrpop_util::ParseError;
use query::InputQueries;
use syntax::token::TokenTree;

use crate::build::{Builder, SyntaxError};
use crate::errors;
use crate::terminal::{Located, Terminal};

/// A terminal that gives a construct away, and that construct. The widest comes first.
const GIVEAWAYS: [(&str, Wanted); 5] = [
    ("super let", Wanted::Statement),
    ("struct", Wanted::Item),
    ("return", Wanted::Expression),
    ("ref", Wanted::Pattern),
    ("dyn", Wanted::Type),
];

/// What ends or separates things. When one of these would have done, it is the likely slip.
const PUNCTUATION: [&str; 8] = [";", ",", "=>", ":", ")", "]", "{", "}"];

/// What the parser could have taken, in short.
#[derive(PartialEq)]
pub(crate) enum Wanted<'e> {
    Statement,
    Item,
    Expression,
    Pattern,
    Type,
    OneOf { terminals: Vec<&'e str>, or_an_operator: bool },
    Nothing,
}

impl<'e> Wanted<'e> {
    fn summarize(expected: &[&'e str]) -> Wanted<'e> {
        for (giveaway, construct) in GIVEAWAYS {
            if expected.contains(&giveaway) {
                return construct;
            }
        }

        // Names such as `$expr` and `>(>)` are the grammar's own, and mean nothing to a reader.
        let is_plain = |name: &&str| name.len() == 1 || !name.contains(['$', ' ', '(', '[', '{']);
        let mut terminals: Vec<&str> = expected.iter().copied().filter(is_plain).collect();
        if terminals.len() > 5 && PUNCTUATION.iter().any(|name| terminals.contains(name)) {
            terminals.retain(|name| PUNCTUATION.contains(name));
        }

        let or_an_operator = takes_operator(expected);
        if terminals.is_empty() && !or_an_operator {
            return Wanted::Nothing;
        }
        Wanted::OneOf { terminals, or_an_operator }
    }
}

impl Builder<'_> {
    /// The particular mistakes are tried first. What is none of them gets "expected .., found ..".
    pub(crate) fn describe(&self, error: &SyntaxError) -> Diagnostic {
        let (position, expected) = match error {
            ParseError::UnrecognizedToken { token, expected } => (token.0, expected),
            ParseError::UnrecognizedEof { expected, .. } => (self.terminals.len(), expected),
            _ => base::bug!("the lexer has run, and the start rule takes all of the input"),
        };
        let expected: Vec<&str> = expected.iter().map(|name| name.trim_matches('"')).collect();
        let wanted = Wanted::summarize(&expected);
        let previous = &self.terminals[position - 1];
        let found = self.terminals.get(position);

        if let Some(error) = misplaced_attribute(previous, found, &expected) {
            return error;
        }
        let Some(found) = found else {
            return errors::ends_too_soon(&wanted, self.end);
        };
        if let Some(error) = known_mistake(previous, found, &wanted) {
            return error;
        }

        // Where an operator could come, only another comparison keeps a comparison out.
        let is_chained = takes_operator(&expected)
            || (wanted == Wanted::Nothing && self.follows_a_comparison(position));
        if is_comparison(found) && is_chained {
            return errors::chained_comparison(found.span, self.mend(position));
        }
        let ends_nothing = matches!(text_of(previous), "{" | ";");
        if expected.contains(&";") && !ends_nothing && self.starts_a_line(previous, found) {
            // In `[1 2]`, it may as well be a `,` that is missing.
            let applicability =
                if !expected.contains(&",") && self.starts_a_statement(previous, found) {
                    Applicability::MachineApplicable
                } else {
                    Applicability::MaybeIncorrect
                };
            return errors::missing_semicolon(&wanted, previous.span, found, applicability);
        }
        errors::unexpected(&wanted, found)
    }

    /// Whether a comparison and one operand come just before the terminal at `position`.
    fn follows_a_comparison(&self, position: usize) -> bool {
        position.checked_sub(2).is_some_and(|before| is_comparison(&self.terminals[before]))
    }

    /// Whether `found`, the first on its line, surely does not go on with the line above.
    fn starts_a_statement(&self, previous: &Located, found: &Located) -> bool {
        let Ok(file) = self.cx.source_file(found.span.file) else {
            return false;
        };
        let indentation = |offset| {
            let line = file.snippet(file.line_span(file.position(offset).line)?);
            line.find(|character: char| !character.is_whitespace())
        };
        let is_opening_word = matches!(found.terminal, Terminal::Name(_))
            || matches!(
                text_of(found),
                "let" | "return" | "if" | "match" | "for" | "while" | "loop"
            );
        is_opening_word && indentation(found.span.start) <= indentation(previous.span.end)
    }

    fn starts_a_line(&self, previous: &Located, found: &Located) -> bool {
        let Ok(file) = self.cx.source_file(found.span.file) else {
            return false;
        };
        previous.span.file == found.span.file
            && file.position(previous.span.end).line < file.position(found.span.start).line
    }
}

/// The mistakes that the rejected terminal and the one before it give away.
fn known_mistake(previous: &Located, found: &Located, wanted: &Wanted) -> Option<Diagnostic> {
    let is_unusable = matches!(found.terminal, Terminal::Unusable);
    Some(match (text_of(previous), text_of(found)) {
        ("pub", "(") => errors::bad_restriction(found.span),
        ("static", "|" | "||" | "move") => errors::static_closure(previous.span),
        ("..=", "=" | "=>" | "," | ")" | "]" | "|" | "if") => {
            errors::range_without_end(previous.span)
        }
        (_, "typeof") => errors::typeof_type(found.span),
        (_, "...") if *wanted == Wanted::Type => errors::dots_as_type(found.span),
        (_, word @ ("become" | "yield")) => errors::unstable(&format!("`{word}`"), found.span),
        ("const", "|" | "||" | "move") => errors::const_closure(previous.span),
        (_, text) if is_unusable && text.starts_with('\'') => {
            errors::keyword_as_lifetime(found.span)
        }
        _ => return None,
    })
}

/// An inner attribute that comes too late, or a doc comment that nothing follows.
fn misplaced_attribute(
    previous: &Located,
    found: Option<&Located>,
    expected: &[&str],
) -> Option<Diagnostic> {
    if let Some(inner @ Located { terminal: Terminal::InnerAttribute(_), .. }) = found {
        if is_doc_comment(inner) {
            return Some(errors::late_inner_doc_comment(inner.span));
        }
        return Some(errors::late_inner_attribute(inner.span));
    }

    let follows_doc_comment =
        matches!(previous.terminal, Terminal::Attribute(_)) && is_doc_comment(previous);
    let is_at_end = found.is_none_or(|found| matches!(found.terminal, Terminal::Fixed("}")));
    if !follows_doc_comment || !is_at_end {
        return None;
    }
    let is_among_items = found.is_some() && expected.contains(&"fn") && !expected.contains(&"let");
    if is_among_items {
        Some(errors::doc_comment_without_item(previous.span))
    } else {
        Some(errors::doc_comment_at_end(previous.span))
    }
}

/// The `#` and the brackets that the lexer makes of a doc comment all have the comment's span.
fn is_doc_comment(attribute: &Located) -> bool {
    attribute.source.is_some_and(|hash| hash.span() == attribute.span)
}

/// `+=` and its like can follow any whole operand, so they stand for all the operators.
fn takes_operator(expected: &[&str]) -> bool {
    expected.contains(&"op=")
}

/// The keyword or operator that a terminal is, or else the token that only a macro can take.
fn text_of(located: &Located) -> &'static str {
    match (located.terminal, located.source) {
        (Terminal::Fixed(text), _) => text,
        (Terminal::Unusable, Some(TokenTree::Token(token))) => token.text.as_str(),
        _ => "",
    }
}

fn is_comparison(located: &Located) -> bool {
    matches!(located.terminal, Terminal::Fixed("<" | ">" | "<=" | ">=" | "==" | "!="))
}
