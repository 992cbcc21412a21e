//! Tells whether a place lies at an address that suits its type.

use query::Cx;
use types::*;

use crate::{Locals, Place, Projection};

impl Place {
    /// Only a part of a `packed` type can be misaligned. Nothing may point to it but a raw pointer.
    pub fn may_be_misaligned(self, cx: &Cx, env: TypingEnv, locals: &Locals) -> bool {
        // What lies behind a pointer has an address of its own.
        let steps = self.steps().rev().take_while(|&(_, step)| step != Projection::Deref);
        let packings = steps.filter_map(|(base, _)| match base.ty(locals).kind() {
            TyKind::Adt(def, _) => cx.adt_def(def).repr.packed,
            _ => None,
        });
        packings.min().is_some_and(|packing| {
            let ty = self.ty(locals);
            let layout = cx.layout_of(env.revealed(), ty.element().unwrap_or(ty));
            // Only its vtable knows the alignment of a `dyn`.
            let ends_in_object = matches!(cx.struct_tail(env, ty).kind(), TyKind::Dyn(..));
            ends_in_object || !layout.is_ok_and(|it| it.align <= packing)
        })
    }
}
