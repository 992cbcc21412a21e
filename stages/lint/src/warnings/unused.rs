//! Lints about what the program could do without.

use base::{DefId, Diagnostic, Edit, HirId, Part, Span, Suggestion, Symbol};

/// `let total = 1;`
pub fn variable(at: HirId, name: Symbol, renaming: Option<Vec<Edit>>) -> Diagnostic {
    let help = format!("if that is meant, call it `_{name}`");
    Diagnostic::lint("unused_variables", at, format!("`{name}` is never read"))
        .fix(Suggestion::certain(help, renaming.unwrap_or_default()))
}

/// `file.write(bytes);`, where the type `Result` is `#[must_use]`.
pub fn value_of_type(at: HirId, ty: Symbol) -> Diagnostic {
    thrown_away(at, &format!("this `{ty}`"))
}

/// `a + b;`, or a call of a `#[must_use]` function.
pub fn result_of(at: HirId, operation: &str) -> Diagnostic {
    thrown_away(at, &format!("the result of `{operation}`"))
}

/// `fetch();`, where that is an `async fn`.
pub fn future(at: HirId) -> Diagnostic {
    Diagnostic::lint("unused_must_use", at, "this future is thrown away before it has run")
        .help("a future does nothing until it is polled: `.await` it, or give it to an executor")
}

fn thrown_away(at: HirId, what: &str) -> Diagnostic {
    Diagnostic::lint("unused_must_use", at, format!("{what} is thrown away"))
        .help("if that is meant, write `let _ =` before it")
}

/// `use std::fmt;`, with no `fmt::` anywhere.
pub fn import(at: Span, removal: Option<Vec<Edit>>) -> Diagnostic {
    Diagnostic::lint("unused_imports", at, "nothing uses this import")
        .fixes(removal.map(|edits| Suggestion::certain("remove what is not used", edits)))
}

/// `fn helper() {}`, which nothing live calls. `what` is its kind, such as "function".
pub fn item(def: DefId, what: &str) -> Diagnostic {
    let at = HirId::of_owner(def).part(Part::Name);
    Diagnostic::lint("dead_code", at, format!("the {what} `{}` is never used", def.name()))
}

/// A variant that at most patterns name.
pub fn variant(at: HirId, name: Symbol) -> Diagnostic {
    Diagnostic::lint("dead_code", at, format!("the variant `{name}` is never built"))
}

/// A field that is only given its first value.
pub fn field(at: HirId, name: Symbol) -> Diagnostic {
    Diagnostic::lint("dead_code", at, format!("the field `{name}` is never read"))
}
