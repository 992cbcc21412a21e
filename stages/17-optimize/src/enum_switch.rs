//! Recognises what a `match` on an enum leaves in MIR.
//!
//! ```text
//! _2 = discriminant(x)
//! switchInt(move _2) -> [0: bb1, otherwise: bb2]
//! ```

use base::HashMap;
use mir::*;
use types::{SignatureQueries, TyKind};

use crate::manager::PassContext;

pub(crate) struct EnumSwitch {
    /// The enum.
    pub place: Place,
    /// The local that holds its discriminant, which nothing reads after the switch.
    pub tag: Local,
    /// For each variant in order, its discriminant and the block that it leads to.
    pub arms: Vec<(u128, BasicBlock)>,
}

impl EnumSwitch {
    pub fn at_end_of(block: BasicBlock, cx: &PassContext, body: &Body) -> Option<EnumSwitch> {
        let data = &body.blocks[block];
        let (value, cases, otherwise) = data.terminator.kind.as_switch()?;
        let (tag, &Rvalue::Discriminant(place)) = data.statements.last()?.as_assignment()? else {
            return None;
        };
        let TyKind::Adt(def, _) = place.ty(&body.locals).kind() else { return None };
        if value != Operand::Move(tag) || !cx.queries.adt_def(def).is_enum() {
            return None;
        }
        let listed: HashMap<u128, BasicBlock> = cases.iter().copied().collect();
        let arm = |&bits: &u128| (bits, listed.get(&bits).copied().unwrap_or(otherwise));
        let arms = cx.queries.discriminants(def).iter().map(arm).collect();
        Some(EnumSwitch { place, tag: tag.as_local()?, arms })
    }
}
