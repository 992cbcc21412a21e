//! `transmute` needs two types of one size, whatever their parameters turn out to be.
//!
//! ```text
//! Vec<T>  =>  [usize; 3]         yes: the size of a `Vec` does not depend on `T`
//! &T      =>  *const T           yes: both are thin, or both are wide
//! T       =>  Wrapper<T>         no: neither has a size yet
//! ```

use base::DefId;
use hir::intrinsic::{Intrinsic, ValueOp};
use hir::{Asyncness, HirLookups};
use query::Cx;
use types::thir::{Expr, ExprKind, Thir, ThirQueries};
use types::*;

use crate::errors;

/// All that can be said of a size before the parameters are known.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    Bytes(u64),
    /// That of a pointer to `tail`, which may be unsized.
    Pointer {
        tail: Ty,
        is_non_null: bool,
    },
    Unknown,
}

/// The size of a future comes from its MIR, which is built from this very THIR.
pub(super) fn must_wait_for_mir(thir: &Thir) -> bool {
    thir.bodies.keys().any(|&body| Asyncness::of(body).is_some())
}

/// Checks those that have waited for the MIR of `owner`.
pub fn check_transmutes_beside_futures(cx: &Cx, owner: DefId) {
    let thir = cx.thir_body(owner);
    if !must_wait_for_mir(&thir) {
        return;
    }
    for body in thir.bodies.values() {
        body.value.walk(&mut |expr| {
            if expr.kind == ExprKind::Function {
                check(cx, cx.typing_env(owner), expr);
            }
        });
    }
}

pub(super) fn check(cx: &Cx, env: TypingEnv, function: &Expr) {
    let TyKind::FnDef(def, args) = function.ty.kind() else { return };
    if cx.intrinsic(def) != Some(Intrinsic::Value(ValueOp::Transmute)) {
        return;
    }
    let env = env.revealed();
    let [from, to] = [0, 1].map(|index| cx.normalize(env, args.type_at(index)));
    if from == to || from.has_error() || to.has_error() {
        return;
    }
    let (Some(from_size), Some(to_size)) = (size_of(cx, env, from), size_of(cx, env, to)) else {
        return;
    };
    let agree = match (from_size, to_size) {
        (Size::Bytes(from), Size::Bytes(to)) => from == to,
        (Size::Pointer { tail: from, .. }, Size::Pointer { tail: to, .. }) => from == to,
        // The library may leave it until each instance is made.
        _ => cx.local_crate() == DefId::library(),
    };
    if !agree {
        cx.emit(errors::transmute_sizes((from, from_size), (to, to_size), function.origin));
    }
}

/// `None` if the type has no layout at all, which is an error elsewhere.
fn size_of(cx: &Cx, env: TypingEnv, ty: Ty) -> Option<Size> {
    match cx.layout_of(env, ty) {
        Ok(layout) => Some(Size::Bytes(layout.size)),
        Err(LayoutError::Unknown(_)) => Some(generic_size(cx, env, ty)),
        Err(LayoutError::TooBig(_) | LayoutError::Reported) => None,
    }
}

fn generic_size(cx: &Cx, env: TypingEnv, ty: Ty) -> Size {
    let pointer =
        |pointee, is_non_null| Size::Pointer { tail: cx.struct_tail(env, pointee), is_non_null };
    match ty.kind() {
        TyKind::Ref(_, _, pointee) => pointer(pointee, true),
        TyKind::RawPtr(_, pointee) => pointer(pointee, false),
        TyKind::Adt(def, _) => wrapper_size(cx, env, ty, &cx.adt_def(def)),
        _ => Size::Unknown,
    }
}

/// A struct around one pointer is as large as the pointer. So is an `Option` of one that is never null.
fn wrapper_size(cx: &Cx, env: TypingEnv, ty: Ty, adt: &AdtDef) -> Size {
    let has_own_tag = adt.is_enum() && (adt.repr.int.is_some() || adt.repr.c);
    if adt.kind == AdtKind::Union || has_own_tag || adt.repr.align.is_some() {
        return Size::Unknown;
    }
    let mut fields: Vec<Ty> =
        (0..adt.variants.len()).flat_map(|variant| cx.field_types(env, ty, variant)).collect();
    fields.retain(|&field| !cx.layout_of(env, field).is_ok_and(|it| it.size == 0 && it.align == 1));
    let [only] = fields[..] else { return Size::Unknown };

    match (generic_size(cx, env, only), adt.variants.len()) {
        (Size::Pointer { tail, is_non_null }, 1) => {
            Size::Pointer { tail, is_non_null: is_non_null || adt.repr.nonzero }
        }
        (Size::Pointer { tail, is_non_null: true }, 2) => {
            Size::Pointer { tail, is_non_null: false }
        }
        _ => Size::Unknown,
    }
}
