//! The words of every error that the parser gives.
//!
//! Those here are for a terminal that no rule could take, and [`diagnose`](crate::diagnose) chooses
//! among them. Those in [`parsed`] are for what the grammar takes and Rust does not.

pub mod parsed;

use base::{Applicability, Diagnostic, Edit, Span, Suggestion};
use syntax::token::{Delimiter, Specifier, TokenKind, TokenTree};

use crate::diagnose::Wanted;
use crate::terminal::{Located, Terminal};

/// `let = 1;`
pub fn unexpected(wanted: &Wanted, found: &Located) -> Diagnostic {
    Diagnostic::error(found.span, expected_but_found(wanted, found))
}

/// `let a = 1`, and then `let b = 2;` on the next line.
pub fn missing_semicolon(
    wanted: &Wanted,
    previous: Span,
    found: &Located,
    applicability: Applicability,
) -> Diagnostic {
    let gap = Span { start: previous.end, ..previous };
    Diagnostic::error(gap, expected_but_found(wanted, found))
        .here("a `;` may be missing")
        .label(found.span, "")
        .fix(Suggestion::new(applicability, "end the line with `;`", [Edit::after(previous, ";")]))
}

/// `#![inline]` after a statement.
pub fn late_inner_attribute(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this describes what it is inside of, so it must come first there")
}

/// A `//!` comment after an item.
pub fn late_inner_doc_comment(at: Span) -> Diagnostic {
    late_inner_attribute(at).with_code("E0753").leaving_a_gap()
}

const DOCUMENTS_NOTHING: &str = "nothing follows this doc comment";

/// `trait T { /** Lost. */ }`
pub fn doc_comment_without_item(at: Span) -> Diagnostic {
    Diagnostic::coded("E0584", at, DOCUMENTS_NOTHING)
}

/// `fn f() { /** Lost. */ }`
pub fn doc_comment_at_end(at: Span) -> Diagnostic {
    Diagnostic::coded("E0585", at, DOCUMENTS_NOTHING)
}

/// `yield 1` or `box x`
pub fn unstable(what: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, format!("{what} is not part of stable Rust"))
}

/// `const || 1`
pub fn const_closure(at: Span) -> Diagnostic {
    unstable("a `const` closure", at)
}

/// A file that ends in `fn f()`.
pub fn ends_too_soon(wanted: &Wanted, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("expected {wanted}, but nothing follows"))
}

/// `a < b < c`
pub fn chained_comparison(at: Span, fix: Option<Suggestion>) -> Diagnostic {
    let both = "join two comparisons with `&&`; generic arguments in an expression need `::<..>`";
    Diagnostic::error(at, "one comparison cannot follow another").fix_or_help(fix, both)
}

/// `pub(friends) fn f() {}`
pub fn bad_restriction(at: Span) -> Diagnostic {
    Diagnostic::coded("E0704", at, "this does not restrict a `pub`")
        .help("write `pub(crate)`, `pub(super)` or `pub(in path)`")
}

/// `static || 1`
pub fn static_closure(at: Span) -> Diagnostic {
    Diagnostic::coded("E0697", at, "a closure cannot be `static`")
}

/// `let b: typeof(a);`
pub fn typeof_type(at: Span) -> Diagnostic {
    Diagnostic::coded("E0516", at, "Rust has no `typeof`")
        .help("write `_`, to have the type inferred")
}

/// `fn f(rest: &...)`
pub fn dots_as_type(at: Span) -> Diagnostic {
    Diagnostic::coded("E0743", at, "`...` is a whole parameter, and not a type")
}

/// `&'fn u8`
pub fn keyword_as_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a keyword cannot be a lifetime or a label")
}

/// `1..=`
pub fn range_without_end(at: Span) -> Diagnostic {
    Diagnostic::coded("E0586", at, "`..=` includes its end, so it needs one")
}

/// `m!(-x)`, for `($n:literal)`.
pub fn missing_fragment(specifier: Specifier, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("expected {} here", base::with_article(specifier.name())))
}

fn expected_but_found(wanted: &Wanted, found: &Located) -> String {
    format!("expected {wanted}, found {}", name_of(found))
}

impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Wanted::Statement => f.write_str("a statement"),
            Wanted::Item => f.write_str("an item"),
            Wanted::Expression => f.write_str("an expression"),
            Wanted::Pattern => f.write_str("a pattern"),
            Wanted::Type => f.write_str("a type"),
            Wanted::OneOf { terminals, or_an_operator } => {
                f.write_str(&choices(terminals, *or_an_operator))
            }
            Wanted::Nothing => f.write_str("nothing more"),
        }
    }
}

/// "`,`, a name or an operator"
fn choices(terminals: &[&str], or_an_operator: bool) -> String {
    let in_words = |name: &&str| match *name {
        "name" | "lifetime" | "string" | "literal" => format!("a {name}"),
        "integer" => "an integer".to_owned(),
        _ => format!("`{name}`"),
    };
    let mut choices: Vec<String> = terminals.iter().map(in_words).collect();
    if or_an_operator {
        choices.push("an operator".to_owned());
    }
    let last = choices.pop().expect("with no choice, nothing is wanted");
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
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
