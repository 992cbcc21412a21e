//! The checks that need types, but not the order in which things happen.

mod assembly;
mod constness;
mod endless_types;
mod exhaustiveness;
mod memory;
mod privacy;
pub(crate) mod transmute;
pub(crate) mod unsafety;

use base::{DefId, HashSet, HirId};
use query::Cx;
use types::thir::Thir;

pub(crate) fn check(cx: &Cx, owner: DefId, thir: &Thir, unsafe_blocks: &HashSet<HirId>) {
    unsafety::check(cx, owner, thir, unsafe_blocks);
    assembly::check(cx, owner, thir, unsafe_blocks);
    for (&def, body) in &thir.bodies {
        exhaustiveness::check(cx, owner, body);
        memory::check(cx, owner, thir, body);
        constness::check(cx, thir, def, body);
        // These two are about the types that a user declares.
        if owner.krate() != DefId::library() {
            let types = privacy::types_in(body);
            privacy::check(cx, owner, &types);
            endless_types::check(cx, owner, &types);
        }
    }
}
