//! `let_underscore_lock`: a guard that is dropped at once, and so guards nothing.
//!
//! ```text
//! let _ = mutex.lock();          unlocked again at the `;`
//! let _guard = mutex.lock();     locked to the end of the block
//! ```

use base::Diagnostic;
use hir::{Pat, PatKind};
use types::TyKind;

use crate::typed_body::{TypedBody, library_type};

pub(crate) fn check(body: &mut TypedBody, pattern: &Pat) {
    pattern.walk(&mut |pat| {
        if pat.kind != PatKind::Wild {
            return;
        }
        let mut ty = body.results.type_of(pat.id);
        if let (Some("Result"), TyKind::Adt(_, args)) = (library_type(ty), ty.kind()) {
            ty = args.type_at(0);
        }
        if let Some("MutexGuard" | "RwLockReadGuard" | "RwLockWriteGuard") = library_type(ty) {
            let message = "`_` does not keep this guard, and so does not hold its lock";
            let lint = Diagnostic::lint("let_underscore_lock", pat.id, message);
            body.lints.push(lint.help("to hold it until the block ends, give it a name: `_guard`"));
        }
    });
}
