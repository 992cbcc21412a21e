//! Turns a `drop` that can do nothing into a jump.
//!
//! ```text
//! drop(_1) -> bb2      =>      goto -> bb2      // _1: (u8, bool)
//! ```
//!
//! A generic function drops its `T`, and once it is inlined the `T` may turn out to have no
//! destructor anywhere inside. Then there is nothing to run, so the jump means the same.
//!
//! rustc has a pass of the same name.

use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct RemoveUnneededDrops;

impl MirPass for RemoveUnneededDrops {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let TerminatorKind::Drop { place, target, .. } = data.terminator.kind else { continue };
            let ty = place.ty(&body.locals);
            if cx.needs_drop(ty) {
                journal.declined(block, |names| {
                    format!("{} has type `{ty}`, whose drop may run code", names.describe(place))
                });
            } else {
                journal.applied(block, |names| {
                    format!("{} has type `{ty}`, which has no destructor", names.describe(place))
                });
                data.terminator.kind = TerminatorKind::Goto { target };
            }
        }
    }
}
