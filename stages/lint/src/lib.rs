//! Warns about what is valid, and probably not what was meant.
//!
//! ```text
//! let total = 1;          warning: `total` is never used                  unused_variables
//! file.write(bytes);      warning: this `Result` is thrown away           unused_must_use
//! ```
//!
//! This is no stage of the pipeline, since nothing reads what it makes. A stage that comes across
//! such a thing anyway reports it itself: typeck knows what is unreachable, and the borrow checker
//! which `mut` is not needed. The lints here run once the crate is known to be right.
//!
//! **Invariant:** a lint is raised whatever its level. [`apply_level`] alone reads `#[allow]` and
//! `#[deny]`, so no other query depends on them.
//!
//! rustc's are `rustc_lint` and `rustc_passes::dead`.

mod catalogue;
mod dead_code;
mod dead_parts;
mod known_panics;
mod levels;
mod library_calls;
mod literals;
mod locks;
mod pointers;
mod references;
mod suggestions;
mod text_direction;
mod transparent;
mod typed_body;
mod unsafe_code;
mod unused;
mod variant_names;
mod warnings;
mod written;

use std::sync::Arc;

use base::{DefId, Diagnostic, Symbol};
use hir::HirQueries;
use query::{Cx, Providers};

pub use levels::apply_level;

query::queries! {
    pub trait LintQueries;

    /// All that `dead_code` needs of the AST, which can then be freed.
    fn mentions() -> Arc<dead_code::Mentions>, reads_syntax;
    /// Raises the lints that need only the AST.
    fn lint_syntax() -> ();
    /// All that the lints need of one item's THIR and MIR, which can then be freed.
    fn findings(owner: DefId) -> Arc<Findings>;
    /// Raises the lints about one item.
    fn lint_body(owner: DefId) -> ();
    /// Raises the lints about each body, and those that must see the whole crate.
    fn lint_crate() -> ();
    fn lint_levels() -> Arc<levels::Levels>, reads_syntax;
    /// The levels that one file sets before it is expanded.
    fn levels_as_written(file: Symbol) -> Arc<levels::Levels>;
}

#[derive(Default, PartialEq)]
pub struct Findings {
    lints: Vec<Diagnostic>,
    parts: dead_parts::Parts,
}

pub fn provide(providers: &mut Providers) {
    providers.set::<mentions>(|cx, ()| {
        if applies(cx) { dead_code::mentions(cx, ()) } else { Arc::default() }
    });
    providers.set::<lint_syntax>(|cx, ()| written::check(cx));
    providers.set::<findings>(find);
    providers.set::<lint_body>(raise);
    providers.set::<lint_crate>(|cx, ()| raise_all(cx));
    providers.set::<lint_levels>(levels::collect);
    providers.set::<levels_as_written>(levels::collect_as_written);
}

/// Whether the crate is linted at all. Nobody who compiles the library is there to mend it.
pub fn applies(cx: &Cx) -> bool {
    cx.local_crate() != DefId::library()
}

fn find(cx: &Cx, owner: DefId) -> Arc<Findings> {
    let Some(body) = cx.hir_body(owner) else { return Arc::default() };
    let lints = [
        literals::check(cx, owner, &body),
        typed_body::check(cx, owner, &body),
        unused::check(cx, owner, &body),
        known_panics::check(cx, owner),
        variant_names::check(cx, owner),
    ];
    Arc::new(Findings { lints: lints.concat(), parts: dead_parts::Parts::used_by(cx, owner) })
}

fn raise(cx: &Cx, owner: DefId) {
    for lint in &cx.findings(owner).lints {
        cx.emit(lint.clone());
    }
}

fn raise_all(cx: &Cx) {
    for &owner in cx.owners(cx.local_crate()).iter() {
        cx.lint_body(owner);
        transparent::check(cx, owner);
    }
    dead_code::check(cx);
}
