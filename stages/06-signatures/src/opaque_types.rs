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
use query::{Cx, InputQueries};
use types::*;

use crate::generics::Mentions;
use crate::predicates::function_returning;

/// The type that a signature means by `impl Trait`.
pub(crate) fn opaque_ty(cx: &Cx, opaque: DefId) -> Ty {
    let arg = |param: &GenericParam| match param.is_lifetime() && !captures(cx, opaque, param.def) {
        true => GenericArg::Lifetime(Region::Static),
        false => param.as_arg(),
    };
    Ty::new(TyKind::Opaque(opaque, cx.generics_of(opaque).params.iter().map(arg).collect()))
}

fn captures(cx: &Cx, opaque: DefId, lifetime: DefId) -> bool {
    let item = cx.item(opaque);
    let ItemKind::Opaque(bounds) = &item.kind else { base::bug!("`{opaque}` should be opaque") };
    let is_listed = bounds.iter().any(|bound| matches!(bound, hir::Bound::Use(_)));
    let follows_a_trait = cx
        .container_of(function_returning(cx, opaque))
        .is_some_and(|it| it.as_impl().is_none_or(|block| block.of_trait.is_some()));
    let captures_all = !is_listed && (follows_a_trait || cx.options().edition >= Edition::E2024);
    captures_all || Mentions::of(cx, lifetime).in_bounds(bounds)
}
