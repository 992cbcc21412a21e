//! The MIR of an `async` body, which may be suspended, and then either resumed or dropped.
//!
//! ```text
//! bb4: yield -> [resume: bb5, drop: bb9]
//! bb9: drop(future); drop(guard); drop(_1); coroutine_drop
//! ```
//!
//! To be dropped at a `yield` is one more way out of every scope, as `return` is. So the borrow
//! checker and drop elaboration treat it as they do any other, and need to know nothing more.
//!
//! The body starts with a `yield` too, since a future does nothing until it is polled.

use base::{DefId, Origin};
use mir::*;
use query::Cx;
use types::{AsyncClosure, Region, Ty};

use crate::builder::{Builder, closing};

/// The future itself, and the context. `ty` is that of the `async` block or closure.
pub(crate) fn inputs_of_coroutine(cx: &Cx, def: DefId, ty: Ty) -> Vec<Ty> {
    let future = AsyncClosure::of(ty).map_or(ty, |closure| {
        let is_twin = def != closure.def;
        let held = if is_twin { Some(ty) } else { closure.held_for(Region::Erased) };
        closure.future(closure.args.sig().erased(), held.expect("its holding is inferred"))
    });
    vec![future, Ty::task_context(cx)]
}

impl Builder<'_> {
    /// Makes the body wait for its first poll. Its scope must own the future already.
    pub fn begin_coroutine(&mut self) {
        let origin = self.body.origin;
        self.drop_block =
            Some(self.add_block(closing(origin), TerminatorKind::CoroutineDrop, false));
        self.suspend(origin);

        // Later, some captures will have been moved. To share this drop would take a flag for each.
        self.forget_ways_out();
    }

    pub fn suspend(&mut self, origin: Origin) {
        let end = self.drop_block.expect("only an `async` body can `.await`");
        let drop = self.exit_path(0, end);
        self.continue_after(origin, |resume| TerminatorKind::Yield { resume, drop });
    }
}
