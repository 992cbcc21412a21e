//! What must hold for a type to exist at all.

use base::{Diagnostic, HirId};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

use crate::InferCx;

/// In `for<'a> fn() -> &'a u8`, nothing would say what `'a` is.
pub fn require_constrained(cx: &Cx, inputs: impl Foldable, output: Ty, code: &str, at: HirId) {
    struct WithoutProjections;
    impl Folder for WithoutProjections {
        fn fold_ty(&mut self, ty: Ty) -> Ty {
            if matches!(ty.kind(), TyKind::Projection(..)) {
                Ty::unit()
            } else {
                ty.fold_parts(self)
            }
        }
    }
    let known = inputs.fold(&mut WithoutProjections).free_regions();
    let is_unknown =
        |it: &Region| matches!(it, Region::Bound { depth: 0, .. }) && !known.contains(it);
    if output.fold(&mut WithoutProjections).free_regions().iter().any(is_unknown) {
        cx.emit(Diagnostic::coded(
            code,
            at,
            "a lifetime of this `for<..>` is in the result, and in no input",
        ));
    }
}

/// Requires that every part of a type is one that can exist: `Vec<str>` cannot.
pub fn require_well_formed(infer: &mut InferCx, ty: Ty, at: HirId) {
    ty.walk(|part| match part.erase_regions().kind() {
        TyKind::FnPtr(Binder(sig)) => {
            require_constrained(infer.cx, sig.inputs, sig.output, "E0581", at)
        }
        TyKind::Tuple(elements) => {
            elements
                .iter()
                .rev()
                .skip(1)
                .for_each(|it| require_marker(infer, it, LangItem::Sized, at));
        }
        TyKind::Adt(def, args) | TyKind::Projection(def, args) if !args.is_empty() => {
            infer.require_bounds(def, args, &at.into());
        }
        TyKind::Array(element, _) | TyKind::Slice(element) => {
            require_marker(infer, element, LangItem::Sized, at)
        }
        TyKind::Dyn(bounds, _) => {
            if let Some(principal) = bounds.0.principal
                && let Some(why) = infer.cx.why_not_dyn_compatible(principal)
            {
                let error = Diagnostic::coded(
                    "E0038",
                    at,
                    format!("`{}` cannot be used with `dyn`", principal.name()),
                );
                infer.cx.emit(error.note(why));
            }
        }
        _ => {}
    });
}

pub fn require_marker(infer: &mut InferCx, ty: Ty, marker: LangItem, at: HirId) {
    infer.require_predicate(TraitRef::new(infer.cx.lang_item(marker), [ty]).into(), &at.into());
}
