//! The type behind an `impl Trait` must not lead back to it.
//!
//! ```text
//! fn ping() -> impl Sized { Some(pong()) }        ping's is `Option` of pong's,
//! fn pong() -> impl Sized { ping() }              which is ping's
//! ```
//!
//! Each body is checked against the other's signature alone, so neither can notice.

use base::{DefId, IndexSet};
use query::Cx;
use types::*;

use crate::errors;

pub(crate) fn check_opaque_ends(cx: &Cx, opaque: DefId) {
    let mut reached = opaque_types_behind(cx, opaque);
    let mut next = 0;
    while let Some(&inner) = reached.get_index(next) {
        if inner == opaque {
            cx.emit(errors::contains_itself(opaque));
            return;
        }
        reached.extend(opaque_types_behind(cx, inner));
        next += 1;
    }
}

/// Those of this crate, since no other crate's can lead back here.
fn opaque_types_behind(cx: &Cx, opaque: DefId) -> IndexSet<DefId> {
    let mut found = IndexSet::default();
    cx.hidden_type(opaque).walk(|part| {
        if let TyKind::Opaque(def, _) = part.kind()
            && cx.is_local(def)
        {
            found.insert(def);
        }
    });
    found
}
