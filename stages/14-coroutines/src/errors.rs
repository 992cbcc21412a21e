//! The wording of this stage's errors. Those for `Send` and its like are with the solver's.

use base::{DefId, Diagnostic, HirId, Part};

/// `async fn walk() { walk().await }`
pub fn contains_itself(body: DefId) -> Diagnostic {
    let message =
        format!("the future of this {} would contain itself", hir::closure_in_words(body));
    Diagnostic::coded("E0733", HirId::of_owner(body).part(Part::Name), message)
        .note("a future holds the one that it awaits, so this one would have no end to its size")
        .help("put the recursive call behind a pointer: `Box::pin(..).await`")
}
