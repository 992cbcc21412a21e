//! The rules for structs, enums and unions.

use base::{DefId, HashSet};
use hir::{HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::check::Check;
use crate::{errors, representation, suggestions, unused_parameters};

/// `struct Nest<T>(Option<Nest<(T, T)>>)` has ever new types inside, so the search must stop.
const DEPTH_LIMIT: usize = 12;

pub(super) fn check_adt(check: &mut Check, item: &hir::Item, written: &hir::Adt) {
    let cx = check.cx;
    let adt = cx.adt_def(item.def);
    // Each of the other checks might follow the fields for ever.
    if contains_by_value(cx, adt.def, adt.def, &mut HashSet::default()) {
        let leads_back = |def: DefId| {
            let is_adt =
                cx.owned_item(def).is_some_and(|it| matches!(it.kind, hir::ItemKind::Adt(_)));
            is_adt && contains_by_value(cx, def, adt.def, &mut HashSet::default())
        };
        cx.emit(
            errors::infinite_size(adt.def).fix(suggestions::box_recursion(written, &leads_back)),
        );
        return;
    }

    for (variant, written) in adt.variants.iter().zip(&written.variants) {
        check_fields(check, &adt, variant, written);
    }
    unused_parameters::check_adt(cx, item);
    representation::check_representation(cx, &adt, written);
    if adt.is_enum() {
        check_discriminants_differ(cx, &adt);
    }
}

/// Each field's type must exist, and only the last field of a struct may be unsized.
fn check_fields(check: &mut Check, adt: &AdtDef, variant: &VariantDef, written: &hir::Variant) {
    let cx = check.cx;
    let env = cx.typing_env(adt.def);
    for (position, (field, written)) in variant.fields.iter().zip(&written.fields).enumerate() {
        check.require_well_formed(field.ty, written.ty.id);

        let is_tail = adt.kind == AdtKind::Struct && position + 1 == variant.fields.len();
        // A field of a packed type is moved to an aligned place to be dropped.
        let is_moved = adt.repr.packed.is_some() && cx.needs_drop(env, cx.normalize(env, field.ty));
        if !is_tail || is_moved {
            check.require_marker(field.ty, LangItem::Sized, written.ty.id);
        }
    }
}

fn check_discriminants_differ(cx: &Cx, adt: &AdtDef) {
    let mut seen = HashSet::default();
    for (variant, &value) in adt.variants.iter().zip(cx.discriminants(adt.def).iter()) {
        if !seen.insert(value) {
            cx.emit(errors::repeated_discriminant(adt.def, variant.def));
        }
    }
}

/// Whether a value of the ADT `outer` holds a `target` inside itself, with no pointer between.
fn contains_by_value(cx: &Cx, outer: DefId, target: DefId, seen: &mut HashSet<DefId>) -> bool {
    let mut inline = Vec::new();
    for field in field_types(cx, outer) {
        inline_adts(cx, field, &mut inline, 0);
    }

    // Another crate's type can hold one of ours only through its parameters, which have been followed.
    inline.into_iter().any(|(def, _)| {
        def == target
            || (cx.is_local(def) && seen.insert(def) && contains_by_value(cx, def, target, seen))
    })
}

/// The ADTs that a value of type `ty` holds directly, or through the parameters of another ADT:
/// `Option<T>` holds its `T`, and `Box<T>` does not.
fn inline_adts(cx: &Cx, ty: Ty, found: &mut Vec<(DefId, GenericArgs)>, depth: usize) {
    use TyKind::*;
    match ty.kind() {
        Tuple(elements) => {
            for element in elements {
                inline_adts(cx, element, found, depth);
            }
        }
        Array(element, _) => inline_adts(cx, element, found, depth),
        Adt(def, args) if found.contains(&(def, args)) => {}
        Adt(def, args) => {
            found.push((def, args));
            for field in field_types(cx, def) {
                if field.has_params() && depth < DEPTH_LIMIT {
                    inline_adts(cx, field.substitute(args), found, depth + 1);
                }
            }
        }
        Bool | Char | Int(_) | Float(_) | Str | Never | Slice(_) | Ref(..) | RawPtr(..)
        | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..) | Dyn(..) | Projection(..)
        | Opaque(..) | Param(_) | Infer(_) | Error => {}
    }
}

/// The fields of all variants, as they are declared.
fn field_types(cx: &Cx, def: DefId) -> Vec<Ty> {
    let adt = cx.adt_def(def);
    adt.variants.iter().flat_map(|variant| &variant.fields).map(|field| field.ty).collect()
}
