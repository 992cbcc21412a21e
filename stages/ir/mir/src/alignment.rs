//! Tells whether a place lies at an address that suits its type.

use query::Cx;
use types::*;

use crate::{Locals, Place, Projection};

impl Place {
    /// Only a part of a `packed` type can be misaligned. Nothing may point to it but a raw pointer.
    pub fn may_be_misaligned(self, cx: &Cx, env: TypingEnv, locals: &Locals) -> bool {
        // What lies behind a pointer has an address of its own.
        let steps = self.steps().rev().take_while(|&(_, step)| step != Projection::Deref);
        let packings = steps.filter_map(|(base, _)| {
            let TyKind::Adt(def, _) = base.ty(locals).kind() else { return None };
            cx.adt_def(def).repr.packed
        });
        let Some(packing) = packings.min() else { return false };

        let ty = self.ty(locals);
        // Only its vtable knows the alignment of a `dyn`.
        if matches!(cx.struct_tail(env, ty).kind(), TyKind::Dyn(..)) {
            return true;
        }
        let layout = cx.layout_of(env.revealed(), ty.element().unwrap_or(ty));
        !layout.is_ok_and(|layout| layout.align <= packing)
    }
}
