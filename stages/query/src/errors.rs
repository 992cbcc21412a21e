//! The one mistake in a program that the engine itself finds.

use base::{DefId, Diagnostic, HirId, Level};

use crate::rename_impls;

/// `const A: u8 = A;`. The query `asked` needs each of `path` in turn, and the last needs it again.
pub(crate) fn cycle(about: Option<DefId>, asked: &str, path: &[String]) -> Diagnostic {
    let error = match about {
        Some(def) => {
            Diagnostic::error(HirId::of_owner(def), format!("{} depends on itself", named(def)))
        }
        None => Diagnostic::new(Level::Error, "a definition depends on itself"),
    };
    let error = error.with_code("E0391").leaving_no_gap();
    let mut error = error.note(format!("the compiler asked for {}", readable(asked)));
    for query in path.iter().map(String::as_str).chain([asked]) {
        error = error.note(format!("which needs {}", readable(query)));
    }
    error
}

/// The type of an impl may be the very thing that is being asked for, so it goes by `Self`.
fn readable(query: &str) -> String {
    rename_impls(query, |_| "Self".to_owned())
}

/// No query can be asked in the middle of a cycle, so a definition goes by its last name.
fn named(def: DefId) -> String {
    let name = def.name();
    match name.as_str().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some("opaque") => "this `impl Trait`".to_owned(),
        Some(description) => format!("this {description}"),
        None => format!("`{name}`"),
    }
}
