//! Decides whether a constant's value is *inert*: it has no destructor, and no `Cell`, inside.
//!
//! ```text
//! const NONE: Option<String> = None;            inert, whatever its type says
//! const EMPTY: String = String::new();          not, since a call may give any value of its type
//! ```
//!
//! Such a value may be promoted, and may be dropped at compile time. The definition is only looked
//! at, and not run. rustc calls this *const qualification*.

use base::DefId;
use hir::{HirLookups, LangItem};
use mir::MirQueries;
use query::Cx;
use types::thir::{Expr, ExprKind};
use types::*;

/// Whether every value of the type is inert.
pub(crate) fn is_inert(cx: &Cx, env: TypingEnv, ty: Ty) -> bool {
    !cx.needs_drop(env, ty) && cx.implements(env, ty, LangItem::Freeze)
}

pub(crate) fn has_inert_value(cx: &Cx, constant: DefId) -> bool {
    // An impl may give a trait's constant another value.
    if cx.container_of(constant).is_some_and(|container| container.as_trait().is_some()) {
        return false;
    }
    let thir = cx.thir_body(cx.owner_of(constant));
    let Some(body) = thir.bodies.get(&constant) else { return false };

    let env = cx.typing_env(constant);
    let mut is_inert = true;
    body.value.walk(&mut |part| is_inert &= adds_no_behaviour(cx, env, part));
    is_inert
}

/// Whether this part of a constant's definition can be seen to leave its value inert.
fn adds_no_behaviour(cx: &Cx, env: TypingEnv, part: &Expr) -> bool {
    let is_always_inert = |ty: Ty| !ty.has_params() && is_inert(cx, env, ty);
    match (&part.kind, part.ty.kind()) {
        // Whoever gets the pointer, from a borrow or a pattern, can put anything there.
        (_, TyKind::Ref(_, Mutability::Mut, target)) => is_always_inert(target),
        (ExprKind::RawBorrow(_, place), _) => is_always_inert(place.ty),
        (ExprKind::Adt { .. }, _) => !has_behaviour(cx, part.ty),
        (ExprKind::Const(other), _) => is_always_inert(part.ty) || cx.has_inert_value(other.def),
        (ExprKind::Call(..), _) => is_always_inert(part.ty),
        _ => true,
    }
}

/// Whether the outermost part of a type has a destructor, can change, or is a union.
pub(crate) fn has_behaviour(cx: &Cx, ty: Ty) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    cx.destructor(def).is_some()
        || cx.is_lang_item(def, LangItem::UnsafeCell)
        || cx.adt_def(def).kind == AdtKind::Union
}
