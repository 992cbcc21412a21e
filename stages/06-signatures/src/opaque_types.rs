//! Which of its function's lifetimes an `impl Trait` may hold on to.
//!
//! ```text
//! fn keys<'a>(map: &'a Map) -> impl Iterator        2024: 'a        2021: none
//! fn keys<'a>(map: &'a Map) -> impl Iterator + use<>                none
//! ```
//!
//! A lifetime that is not captured is replaced by `'static` in the opaque type's arguments, so the
//! caller is not tied to it.

use base::{DefId, Edition};
use hir::{HirLookups, ItemKind};
use query::Cx;
use types::*;

use crate::generics::Mentions;

/// The type that a signature means by `impl Trait`.
pub(crate) fn opaque_ty(cx: &Cx, opaque: DefId) -> Ty {
    let arg = |param: &GenericParam| {
        if param.is_lifetime() && !captures(cx, opaque, param.def) {
            GenericArg::Lifetime(Region::Static)
        } else {
            param.as_arg()
        }
    };
    Ty::new(TyKind::Opaque(opaque, cx.generics_of(opaque).params.iter().map(arg).collect()))
}

fn captures(cx: &Cx, opaque: DefId, lifetime: DefId) -> bool {
    let item = cx.item(opaque);
    let ItemKind::Opaque(bounds, edition) = &item.kind else {
        base::bug!("`{opaque}` should be opaque")
    };
    if Mentions::of(cx, lifetime).in_bounds(bounds) {
        return true;
    }
    let has_use_list = bounds.iter().any(|bound| matches!(bound, hir::Bound::Use(_)));
    let captures_by_default = follows_a_trait(cx, cx.function_returning(opaque))
        || is_future_of_async_fn(cx, opaque)
        || *edition >= Edition::E2024;
    captures_by_default && !has_use_list
}

/// Whether a function is in a trait or in an impl of one. There, every edition captures all.
fn follows_a_trait(cx: &Cx, function: DefId) -> bool {
    let Some(container) = cx.container_of(function) else { return false };
    container.as_impl().is_none_or(|block| block.of_trait.is_some())
}

/// That future holds every argument, so it needs every lifetime.
fn is_future_of_async_fn(cx: &Cx, opaque: DefId) -> bool {
    let parent = cx.item(opaque.parent().expect("an opaque type lies in a signature"));
    parent.as_fn().is_some_and(|function| function.is_async)
}
