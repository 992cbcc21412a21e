//! The words for a mistake in a format string, or in the arguments that go with it.

use base::{Diagnostic, Edit, Span, Suggestion};
use syntax::ast::Ident;

use crate::builtin::Problem;

/// `println!("{")`
pub fn malformed_string(problem: Problem, at: Span) -> Diagnostic {
    let message = match problem {
        Problem::StrayBrace => "this `}` closes nothing; `}}` prints one".to_owned(),
        Problem::Unclosed => "this `{` is never closed; `{{` prints one".to_owned(),
        Problem::Field => "a placeholder can name a variable, but not a field of one".to_owned(),
        Problem::Unexpected(found) => format!("expected `}}`, found {found:?}"),
        Problem::NumberTooLarge => format!("a number here can be at most {}", u16::MAX),
        Problem::Underscore => "`_` cannot name an argument".to_owned(),
        Problem::UnknownFormat(name) => format!("`{name}` is none of the formats ? b o x X e E p"),
    };
    Diagnostic::error(at, format!("in this format string, {message}"))
}

/// `println!("{} {}", 1)`
pub fn missing_argument(position: usize, written: usize, at: Span) -> Diagnostic {
    let given = match written {
        0 => "there are none".to_owned(),
        count => format!("the last is number {}", count - 1),
    };
    Diagnostic::error(at, format!("this placeholder wants argument {position}, but {given}"))
}

/// `println!("{a}", a = 1, a = 2)`
pub fn duplicate_name(name: Ident, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("two arguments are called `{name}`"))
}

/// `println!("{a} {}", a = 1, 2)`
pub fn positional_after_named(at: Span) -> Diagnostic {
    Diagnostic::error(at, "arguments with no name must come first")
}

/// `println!(concat!("{", "x}"))`
pub fn cannot_capture(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("no argument is called `{name}`"))
        .note("a format string that a macro made cannot capture variables")
}

/// `println!("", 1)`
pub fn unused_argument(at: Span) -> Diagnostic {
    Diagnostic::error(at, "no placeholder uses this argument")
}

// ---- Helps that come with an edit

/// `println!("}")`
pub fn double_brace(edit: Edit) -> Suggestion {
    Suggestion::likely("to print it, write it twice", [edit])
}

/// `println!("{", n)`
pub fn close_placeholder(edit: Edit) -> Suggestion {
    Suggestion::likely("if it is a placeholder, close it", [edit])
}

/// `println!("{:d}", n)`
pub fn drop_format(edit: Edit) -> Suggestion {
    Suggestion::likely("the value's type says how it is shown, so leave the letter out", [edit])
}

/// `println!("{?}", list)`
pub fn colon_before_format(edit: Edit) -> Suggestion {
    Suggestion::likely("how to show the value is written after a `:`", [edit])
}

/// `println!("{point.x}")`
pub fn pass_as_argument(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("give the value as an argument, after the string", edits)
}

/// `println!("%d", n)`
pub fn add_placeholders(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("write a `{}` where each value should appear", edits)
}

/// `println!(total)`
pub fn start_with_string(edit: Edit) -> Suggestion {
    Suggestion::likely("a format string comes first, with a `{}` for each value", [edit])
}
