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

mod dead_code;
mod known_panics;
mod levels;
mod literals;
mod unused;

use base::DefId;
use hir::HirQueries;
use query::{Cx, Providers};

pub use levels::apply_level;

query::queries! {
    pub trait LintQueries;

    /// Raises the lints about one item's body.
    fn lint_body(owner: DefId) -> ();
    /// Raises the lints that must see the whole crate.
    fn lint_crate() -> ();
    fn lint_levels() -> std::sync::Arc<levels::Levels>;
}

pub fn provide(providers: &mut Providers) {
    providers.set::<lint_body>(lint_one_body);
    providers.set::<lint_crate>(|cx, ()| dead_code::check(cx));
    providers.set::<lint_levels>(levels::collect);
}

fn lint_one_body(cx: &Cx, owner: DefId) {
    let Some(body) = cx.hir_body(owner) else { return };
    literals::check(cx, owner, &body);
    unused::check(cx, owner);
    known_panics::check(cx, owner);
}
