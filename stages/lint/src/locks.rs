//! `let_underscore_lock`: a guard that is dropped at once, and so guards nothing.
//!
//! ```text
//! let _ = mutex.lock();          unlocked again at the `;`
//! let _guard = mutex.lock();     locked to the end of the block
//! ```

use hir::{Pat, PatKind};
use types::TyKind;

use crate::typed_body::{TypedBody, library_type};
use crate::warnings::mistakes;

pub(crate) fn check(body: &mut TypedBody, pattern: &Pat) {
    pattern.walk(&mut |pat| {
        if pat.kind != PatKind::Wild {
            return;
        }

        // `lock` gives a `Result`, and dropping that drops the guard inside.
        let mut ty = body.results.type_of(pat.id);
        if let (Some("Result"), TyKind::Adt(_, args)) = (library_type(ty), ty.kind()) {
            ty = args.type_at(0);
        }
        if let Some("MutexGuard" | "RwLockReadGuard" | "RwLockWriteGuard") = library_type(ty) {
            body.lints.push(mistakes::guard_dropped(pat.id));
        }
    });
}
