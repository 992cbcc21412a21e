//! Words a syntax error.
//!
//! The parser knows exactly which terminals it could have taken, often dozens. A reader is better
//! served by what they have in common: if `return` is among them, any expression would have done.

use base::{Diagnostic, Span};
use lalrpop_util::ParseError;
use syntax::token::{Delimiter, TokenKind, TokenTree};

use crate::build::{Builder, SyntaxError, unstable};
use crate::terminal::{Located, Terminal};

/// A terminal that gives a construct away, and what to call that construct.
const GIVEAWAYS: [(&str, &str); 5] = [
    ("super let", "a statement"),
    ("struct", "an item"),
    ("return", "an expression"),
    ("ref", "a pattern"),
    ("dyn", "a type"),
];

/// What ends or separates things. When one of these would have done, it is the likely slip.
const PUNCTUATION: [&str; 8] = [";", ",", "=>", ":", ")", "]", "{", "}"];

const NOTHING: &str = "nothing more";

impl Builder<'_> {
    pub(crate) fn describe(&self, error: &SyntaxError) -> Diagnostic {
        let (position, expected) = match error {
            ParseError::UnrecognizedToken { token, expected } => (token.0, expected.as_slice()),
            ParseError::UnrecognizedEof { expected, .. } => (self.terminals.len(), &expected[..]),
            _ => base::bug!("the lexer has run, and the start rule takes all of the input"),
        };
        let expected: Vec<&str> = expected.iter().map(|name| name.trim_matches('"')).collect();
        let (previous, found) = (&self.terminals[position - 1], self.terminals.get(position));
        if let Some(error) = misplaced_doc_comment(previous, found, &expected) {
            return error;
        }
        let wanted = summarize(&expected);
        let Some(found) = found else {
            return Diagnostic::error(self.end, format!("expected {wanted}, but nothing follows"));
        };
        if let Some(error) = self.known_mistake(position, &expected) {
            return error;
        }
        let message = format!("expected {wanted}, found {}", name_of(found));
        if is_comparison(found)
            && (expected.contains(&"op=")
                || (wanted == NOTHING && self.follows_a_comparison(position)))
        {
            return Diagnostic::error(found.span, "one comparison cannot follow another").help(
                "join two comparisons with `&&`; generic arguments in an expression need `::<..>`",
            );
        }
        if expected.contains(&";") && self.starts_a_line(previous, found) {
            let gap = Span { start: previous.span.end, ..previous.span };
            return Diagnostic::error(gap, message)
                .here("a `;` may be missing")
                .label(found.span, "");
        }
        Diagnostic::error(found.span, message)
    }

    /// The mistakes that the rejected terminal and the one before it give away.
    fn known_mistake(&self, position: usize, expected: &[&str]) -> Option<Diagnostic> {
        let (previous, found) = (&self.terminals[position - 1], &self.terminals[position]);
        let span = found.span;
        let is_type_due = summarize(expected) == "a type";
        Some(match (text_of(previous), text_of(found)) {
            ("pub", "(") => Diagnostic::coded("E0704", span, "this does not restrict a `pub`")
                .help("write `pub(crate)`, `pub(super)` or `pub(in path)`"),
            ("static", "|" | "||" | "move") => {
                Diagnostic::coded("E0697", previous.span, "a closure cannot be `static`")
            }
            ("..=", "=" | "=>" | "," | ")" | "]" | "|" | "if") => range_without_end(previous.span),
            (_, "typeof") => Diagnostic::coded("E0516", span, "Rust has no `typeof`")
                .help("write `_`, to have the type inferred"),
            (_, "...") if is_type_due => {
                Diagnostic::coded("E0743", span, "`...` is a whole parameter, and not a type")
            }
            (_, word @ ("become" | "yield")) => *unstable(span, &format!("`{word}`")),
            ("const", "|" | "||" | "move") => *unstable(previous.span, "a `const` closure"),
            (_, lifetime)
                if lifetime.starts_with('\'') && matches!(found.terminal, Terminal::Unusable) =>
            {
                Diagnostic::error(span, "a keyword cannot be a lifetime or a label")
            }
            _ => return None,
        })
    }

    /// Whether a comparison and one operand come just before the terminal at `position`.
    fn follows_a_comparison(&self, position: usize) -> bool {
        position.checked_sub(2).is_some_and(|before| is_comparison(&self.terminals[before]))
    }

    fn starts_a_line(&self, previous: &Located, found: &Located) -> bool {
        let Ok(file) = query::InputQueries::source_file(self.cx, found.span.file) else {
            return false;
        };
        previous.span.file == found.span.file
            && file.position(previous.span.end).line < file.position(found.span.start).line
    }
}

pub(crate) fn range_without_end(operator: Span) -> Diagnostic {
    Diagnostic::coded("E0586", operator, "`..=` includes its end, so it needs one")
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

fn misplaced_doc_comment(
    previous: &Located,
    found: Option<&Located>,
    expected: &[&str],
) -> Option<Diagnostic> {
    // The `#` and the brackets that the lexer makes of a doc comment all have the comment's span.
    let is_doc = |located: &Located| located.source.is_some_and(|hash| hash.span() == located.span);
    if let Some(found @ Located { terminal: Terminal::InnerAttribute(_), .. }) = found {
        let message = "this describes what it is inside of, so it must come first there";
        let code = is_doc(found).then(|| "E0753".to_owned());
        return Some(Diagnostic { code, ..Diagnostic::error(found.span, message) });
    }
    let is_last = found.is_none_or(|found| matches!(found.terminal, Terminal::Fixed("}")));
    let among_items = found.is_some() && expected.contains(&"fn") && !expected.contains(&"let");
    let code = if among_items { "E0584" } else { "E0585" };
    (matches!(previous.terminal, Terminal::Attribute(_)) && is_doc(previous) && is_last)
        .then(|| Diagnostic::coded(code, previous.span, "nothing follows this doc comment"))
}

fn summarize(expected: &[&str]) -> String {
    if let Some((_, construct)) = GIVEAWAYS.iter().find(|(name, _)| expected.contains(name)) {
        return (*construct).to_owned();
    }
    let is_plain = |name: &&str| name.len() == 1 || !name.contains(['$', ' ', '(', '[', '{']);
    let mut choices: Vec<&str> = expected.iter().copied().filter(is_plain).collect();
    let takes_operator = expected.contains(&"op=");
    if choices.len() > 5 && PUNCTUATION.iter().any(|name| choices.contains(name)) {
        choices.retain(|name| PUNCTUATION.contains(name));
    }
    let quoted = |name: &&str| match *name {
        "name" | "lifetime" | "string" | "literal" => format!("a {name}"),
        "integer" => "an integer".to_owned(),
        _ => format!("`{name}`"),
    };
    let mut choices: Vec<String> = choices.iter().map(quoted).collect();
    choices.extend(takes_operator.then(|| "an operator".to_owned()));
    match choices.as_slice() {
        [] => NOTHING.to_owned(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} or {last}", others.join(", ")),
    }
}

fn name_of(found: &Located) -> String {
    match (found.terminal, found.source) {
        (Terminal::Attribute(_) | Terminal::InnerAttribute(_), _) => "an attribute".to_owned(),
        (Terminal::Fixed(_) | Terminal::Unusable, Some(TokenTree::Token(token)))
            if token.kind == TokenKind::Ident =>
        {
            format!("the keyword `{token}`")
        }
        (_, Some(TokenTree::Token(token))) => format!("`{token}`"),
        (Terminal::Fixed(bracket), _) => format!("`{bracket}`"),
        (_, Some(TokenTree::Group(group))) => match group.delimiter {
            Delimiter::Invisible(specifier) => format!("a macro's `{}`", specifier.name()),
            visible => format!("`{}`", visible.brackets().0),
        },
        (_, None) => base::bug!("the start terminal is never rejected"),
    }
}
