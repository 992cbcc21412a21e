//! The words for a mistake in a `macro_rules!` macro, or in a call of one.

use base::{Diagnostic, Edit, Span, Suggestion, Symbol};
use syntax::ast::Ident;
use syntax::token::{Specifier, Token};

use crate::rules::Found;

// ---- The definition

/// `macro_rules! m { () }`
pub fn malformed_rule(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected a rule: `(matcher) => { body };`")
}

/// `($1) => {}`
pub fn bad_dollar(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected a name or `(` after `$`")
}

/// `($x) => {}`
pub fn missing_kind(name: Ident, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`${name}` needs a kind, as in `${name}:expr`"))
}

/// `$($x:tt),?`
pub fn separator_with_question_mark(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`?` repeats nothing, so it takes no separator")
}

/// `($($x:tt)) => {}`
pub fn missing_count(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a repetition ends in `*`, `+` or `?`")
}

/// `($x:number) => {}`
pub fn unknown_kind(kind: Ident, at: Span) -> Diagnostic {
    let kinds = Specifier::NAMES.map(|(word, _)| word).join(", ");
    Diagnostic::error(at, format!("`{kind}` is not a kind of fragment"))
        .note(format!("the kinds are {kinds}"))
}

/// `($e:expr [$i:expr]) => {}`
pub fn cannot_follow(name: Ident, specifier: Specifier, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("this cannot follow `${name}:{}`", specifier.name()))
        .note("it might be read as a part of it")
}

/// `($x:tt $x:tt) => {}`
pub fn duplicate_variable(ident: Ident, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("this rule already has a `${ident}`"))
}

/// `($()*) => {}`
pub fn empty_repetition(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this could repeat for ever, taking no tokens")
}

// ---- Matching a call

/// `m!(y)`, where the only rule is `(x) => {}`.
pub fn no_rule(name: Symbol, found: Found, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("no rule of `{name}!` expects {found}"))
}

/// `vec![1 2]`
pub fn add_comma(after: Span) -> Suggestion {
    Suggestion::likely("a `,` may be missing", [Edit::after(after, ",")])
}

/// `m!(a b)`, for `($($skipped:tt)* $last:tt)`.
pub fn ambiguous(found: Found, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("this macro's rule could take {found} in more than one way"))
        .note("a matcher decides by the next token alone, and never goes back")
}

/// A `$t:ty` that is `A + B`, passed on to a `$p:path`.
pub fn beyond_fragment(specifier: Specifier, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("this is no part of {}", base::with_article(specifier.name())))
}

// ---- Writing out the body

/// `($($x:tt)*) => { $x }`
pub fn still_repeating(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`${name}` repeats in the matcher, so it must here too"))
}

/// `($x:tt) => { $($x)* }`
pub fn nothing_repeats(at: Span) -> Diagnostic {
    Diagnostic::error(at, "no variable in this repetition repeats, to say how often it should")
}

/// `m!(1 2; 3)`, for `($($a:literal)*; $($b:literal)*) => { $($a + $b;)* }`.
pub fn unequal_lists(
    (first, count): (Token, usize),
    (other, length): (Token, usize),
    at: Span,
) -> Diagnostic {
    Diagnostic::error(at, format!("`${first}` has {count} values, but `${other}` has {length}"))
}

/// `m!()`, for `($($x:tt)*) => { $($x)+ }`.
pub fn no_rounds(name: Token, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`+` asks for at least one round, but `${name}` has no values"))
}
