//! The checks that need types, but not the order in which things happen.

mod constness;
mod exhaustiveness;
mod inhabited;
mod memory;
mod privacy;
mod reachability;
mod unsafety;

use base::{DefId, HashSet, HirId};
use query::Cx;
use types::thir::Thir;

pub(crate) fn check(cx: &Cx, owner: DefId, thir: &Thir, unsafe_blocks: &HashSet<HirId>) {
    unsafety::check(cx, owner, thir, unsafe_blocks);
    for (&def, body) in &thir.bodies {
        exhaustiveness::check(cx, owner, body);
        memory::check(cx, owner, body);
        privacy::check(cx, owner, body);
        constness::check(cx, def, body);
    }
}
