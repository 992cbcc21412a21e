//! The words for a `mod name;` whose file cannot be loaded.

use base::{Diagnostic, Span, Symbol};
use syntax::ast::Ident;

/// `fn f() { mod m; }`
pub fn file_module_in_block(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a module inside a block needs braces, or a `#[path]`")
}

/// `#[path = "missing.rs"] mod m;`
pub fn unreadable(file: Symbol, cause: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("cannot read {file}: {cause}"))
}

/// `#[path = "main.rs"] mod again;`, in `main.rs`.
pub fn circular(file: Symbol, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("{file} would be a module of itself"))
}

/// `mod größe;`
pub fn non_ascii_name(name: Ident, at: Span) -> Diagnostic {
    let message = format!("`{name}` is not ASCII, so file systems may spell it differently");
    Diagnostic::coded("E0754", at, message).help("give it a `#[path]`")
}

/// `mod m;`, with both `m.rs` and `m/mod.rs`.
pub fn two_files(name: Ident, beside: Symbol, below: Symbol, at: Span) -> Diagnostic {
    let message = format!("both {beside} and {below} could be the module `{name}`");
    Diagnostic::coded("E0761", at, message)
}

/// `mod m;`, with neither file. Each that was `tried` comes with why it could not be read.
pub fn no_file(name: Ident, tried: [(Symbol, String); 2], at: Span) -> Diagnostic {
    let mut error = Diagnostic::coded("E0583", at, format!("the module `{name}` has no file"));
    for (file, cause) in tried {
        error = error.note(format!("{file}: {cause}"));
    }
    error
}
