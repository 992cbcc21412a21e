//! The rules for structs, enums and unions.

use base::{DefId, Diagnostic, HashSet, HirId};
use hir::LangItem;
use query::Cx;
use types::*;

use crate::check::Check;

pub(super) fn check_adt(check: &mut Check, item: &hir::Item, written: &hir::Adt) {
    let (cx, def) = (check.cx, item.def);
    let env = cx.typing_env(def);
    let adt = cx.adt_def(def);
    let at = HirId::of_owner(def);
    if contains_by_value(cx, def, def, &mut HashSet::default()) {
        let error = Diagnostic::coded(
            "E0072",
            at,
            format!("`{}` contains itself, so its size would be infinite", def.name()),
        );
        return cx.emit(error.help("put the inner one behind a pointer, such as `Box`"));
    }
    for (variant, written) in adt.variants.iter().zip(&written.variants) {
        for (position, (field, written)) in variant.fields.iter().zip(&written.fields).enumerate() {
            check.require_well_formed(field.ty, written.ty.id);
            // A field of a packed type is moved to an aligned place to be dropped.
            let is_moved =
                adt.repr.packed.is_some() && cx.needs_drop(env, cx.normalize(env, field.ty));
            if adt.kind != AdtKind::Struct || position + 1 < variant.fields.len() || is_moved {
                check.require_marker(field.ty, LangItem::Sized, written.ty.id);
            }
        }
    }
    super::unused_parameters::check_adt(cx, item);
    super::representation::check_representation(cx, &adt, written);
    if adt.is_enum() {
        let mut seen = HashSet::default();
        for (variant, &value) in adt.variants.iter().zip(cx.discriminants(def).iter()) {
            if !seen.insert(value) {
                let message = format!(
                    "`{}` has the same discriminant as an earlier variant",
                    variant.def.name()
                );
                cx.emit(Diagnostic::coded("E0081", at, message));
            }
        }
    }
}

/// Whether a value of the ADT `outer` holds a `target` inside itself, with no pointer between.
fn contains_by_value(cx: &Cx, outer: DefId, target: DefId, seen: &mut HashSet<DefId>) -> bool {
    let mut inline = Vec::new();
    field_types(cx, outer).into_iter().for_each(|ty| inline_parts(cx, ty, &mut inline, 0));
    inline.into_iter().any(|part| match part.kind() {
        TyKind::Adt(def, _) => {
            def == target
                || (cx.is_local(def)
                    && seen.insert(def)
                    && contains_by_value(cx, def, target, seen))
        }
        _ => false,
    })
}

/// The ADTs and parameters that a value of type `ty` holds directly, or through the parameters of
/// another ADT: `Option<T>` holds its `T`, and `Box<T>` does not.
fn inline_parts(cx: &Cx, ty: Ty, parts: &mut Vec<Ty>, depth: usize) {
    const DEPTH_LIMIT: usize = 12;
    match ty.kind() {
        TyKind::Tuple(elements) => {
            elements.iter().for_each(|element| inline_parts(cx, element, parts, depth))
        }
        TyKind::Array(element, _) => inline_parts(cx, element, parts, depth),
        TyKind::Param(_) => parts.push(ty),
        TyKind::Adt(def, args) if !parts.contains(&ty) => {
            parts.push(ty);
            let generic_fields = field_types(cx, def)
                .into_iter()
                .filter(|field| field.has_params() && depth < DEPTH_LIMIT);
            generic_fields
                .for_each(|field| inline_parts(cx, field.substitute(args), parts, depth + 1));
        }
        _ => {}
    }
}

fn field_types(cx: &Cx, def: DefId) -> Vec<Ty> {
    cx.adt_def(def)
        .variants
        .iter()
        .flat_map(|variant| &variant.fields)
        .map(|field| field.ty)
        .collect()
}
