//! Looks for the edit that would mend an error about ownership. It runs only once there is one.
//!
//! ```text
//! let total = 0; total += 1;      =>      let mut total = 0;
//! keep(text); keep(text);         =>      keep(text.clone()); keep(text);
//! thread::spawn(|| show(list))    =>      thread::spawn(move || show(list))
//! ```
//!
//! MIR says what went wrong, but an edit is made to what was written. So each search follows an
//! origin back to the HIR.

mod lifetimes;
mod moves;
mod mutability;
mod variables;

use base::DefId;
use hir::editing::Written;
use hir::{HirLookups, HirQueries};
use query::Cx;
use types::{TypeckQueries, TypeckResults};

pub use lifetimes::{capture_lifetime, name_lifetime, share_lifetime, shorten_object};

/// The source of a body.
pub struct Source<'a> {
    cx: &'a Cx,
    owner: DefId,
    written: Written<'a>,
    results: &'a TypeckResults,
}

/// Runs `search` on the source of the function, closure or constant `def`.
pub fn in_source<R>(cx: &Cx, def: DefId, search: impl FnOnce(&Source) -> R) -> R {
    let owner = cx.owner_of(def);
    let body = cx.hir_body(owner).expect("what has MIR to check has a body");
    let results = &cx.typeck(owner);
    search(&Source { cx, owner, written: Written::new(cx, owner, &body), results })
}

impl Source<'_> {
    /// What a sentence calls the closure or `async` block at `node`.
    pub fn closure_in_words(&self, node: base::HirId) -> &'static str {
        match self.written.expression(node).map(|expr| &expr.kind) {
            Some(hir::ExprKind::Closure(closure)) => hir::closure_in_words(closure.def),
            _ => "closure",
        }
    }
}
