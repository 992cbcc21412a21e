//! The words of every error that the lexer gives.

use base::{Diagnostic, Edit, Span, Suggestion};
use syntax::token::{Delimiter, Token};

use crate::lexeme::Mistake;
use crate::open_braces::LeftOpen;

/// `€`, `"abc`, `z"abc"` or `r#self`
pub fn no_token(mistake: Mistake, text: &str, at: Span) -> Diagnostic {
    let shown = text.escape_debug();
    match mistake {
        Mistake::UnknownCharacter => {
            Diagnostic::error(at, format!("no token starts with `{shown}`"))
        }
        Mistake::Unterminated(what, code) => {
            Diagnostic::coded(code, at, format!("this {what} never ends"))
        }
        Mistake::ReservedPrefix => {
            Diagnostic::error(at, format!("`{shown}` is not a prefix that a literal can have"))
                .help("if it is meant as a word of its own, put a space after it")
        }
        Mistake::BadRawName => Diagnostic::error(at, format!("`{shown}` is not a raw identifier")),
    }
}

/// `'two words'`
pub fn text_in_single_quotes(at: Span) -> Diagnostic {
    Diagnostic::error(at, "single quotes hold only one character").with_code("E0762")
}

// ---- Brackets

/// `((((((((..`
pub fn nested_too_deeply(limit: usize, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("this goes past the limit of {limit} brackets inside each other"))
}

/// `fn f() {} }`
pub fn closes_nothing(found: Delimiter, at: Span) -> Diagnostic {
    let (_, found) = found.brackets();
    Diagnostic::error(at, format!("this `{found}` closes nothing"))
}

/// `[1, 2)`
pub fn wrong_closer(opened: Delimiter, opened_at: Span, found: Delimiter, at: Span) -> Diagnostic {
    let (open, close) = opened.brackets();
    let (_, found) = found.brackets();
    Diagnostic::error(opened_at, format!("this `{open}` is closed by `{found}`"))
        .label(at, format!("expected `{close}` before this"))
}

const ENDS_INSIDE: &str = "the file ends inside a bracket";

/// `fn f() {`
pub fn never_closed(innermost_first: impl Iterator<Item = Span>, end: Span) -> Diagnostic {
    let mut error = Diagnostic::error(end, ENDS_INSIDE);
    for bracket in innermost_first.take(3) {
        error = error.label(bracket, "never closed");
    }
    error
}

/// The same, where the indentation shows that an inner `{` is the one that lacks its `}`.
pub(crate) fn brace_left_open(brace: LeftOpen, end: Span) -> Diagnostic {
    Diagnostic::error(end, ENDS_INSIDE)
        .label(brace.opener, "this `{` seems to be left open")
        .label(brace.closer, "it takes this `}`, which lines up with the block around it")
        .fix(Suggestion::likely("close the block where its indentation ends", [brace.edit]))
}

// ---- Spelling

/// `0b12` or `"\q"`. Decoding the literal has found the words.
pub fn misspelt_literal(message: String, at: Span) -> Diagnostic {
    Diagnostic::error(at, message)
}

/// `0x1.5`
pub fn fraction_outside_decimal(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a decimal number can have a fraction")
}

/// `0x`
pub fn no_digits(token: Token, at: Span) -> Diagnostic {
    Diagnostic::coded("E0768", at, format!("the number `{token}` has no digits"))
}

/// `'r#self`
pub fn bad_raw_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this cannot be a raw lifetime")
}

/// `'a#`
pub fn lifetime_touches_hash(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a lifetime cannot touch a `#`")
}

/// `##` or `#"abc"`
pub fn reserved_hash(at: Span) -> Diagnostic {
    Diagnostic::error(at, "from edition 2024, a `#` cannot touch a string or another `#`")
}

// ---- Helps that come with an edit

/// `'hello'`
pub fn use_double_quotes(edits: impl Iterator<Item = Edit>) -> Suggestion {
    Suggestion::likely("a string stands between plain double quotes", edits)
}

/// `f"{name}"`
pub fn use_format(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("`format!` puts values into a string", edits)
}

/// `"C:\dir"`
pub fn make_raw(edit: Edit) -> Suggestion {
    Suggestion::likely("in a raw string, a `\\` stands for itself", [edit])
}
