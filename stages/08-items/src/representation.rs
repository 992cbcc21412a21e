//! What a `repr` attribute, or being a union, asks of a type's variants and fields.

use base::{DefId, HashSet};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

use crate::errors;

pub(super) fn check_representation(cx: &Cx, adt: &AdtDef, written: &hir::Adt) {
    let env = cx.typing_env(adt.def);
    let fields = cx.field_types(env, cx.type_of(adt.def), 0);

    check_discriminant_type(cx, adt, written);
    if adt.repr.transparent {
        check_transparent(cx, env, adt, &fields);
    }
    if adt.repr.packed.is_some()
        && fields.iter().any(|&ty| holds_aligned(cx, ty, &mut HashSet::default()))
    {
        cx.emit(errors::packed_holds_aligned(adt.def));
    }
    if adt.kind == AdtKind::Union {
        for (&ty, field) in fields.iter().zip(&written.variants[0].fields) {
            if !can_be_overwritten(cx, env, ty) {
                cx.emit(errors::union_field_needs_drop(ty, field.id));
            }
        }
    }
}

/// A `repr` fixes how an enum's discriminant is stored. So there must be one to store, and an enum
/// with fields needs that `repr` before it can choose the values.
fn check_discriminant_type(cx: &Cx, adt: &AdtDef, written: &hir::Adt) {
    if adt.variants.is_empty() && (adt.repr.int.is_some() || adt.repr.c) {
        cx.emit(errors::repr_without_variants(adt.def));
    }

    let has_discriminants = written.variants.iter().any(|variant| variant.discriminant.is_some());
    let has_fields = adt.variants.iter().any(|variant| variant.shape != VariantShape::Unit);
    if has_discriminants && has_fields && adt.repr.int.is_none() {
        cx.emit(errors::discriminants_need_repr(adt.def));
    }
}

/// A `transparent` type is laid out as one of its fields, so there must be nothing else to store.
fn check_transparent(cx: &Cx, env: TypingEnv, adt: &AdtDef, fields: &[Ty]) {
    let is_empty =
        |ty| cx.layout_of(env, ty).is_ok_and(|layout| layout.size == 0 && layout.align == 1);
    let takes_room = |&&ty: &&Ty| !is_lang_type(cx, ty, LangItem::PhantomData) && !is_empty(ty);
    if adt.variants.len() != 1 {
        cx.emit(errors::transparent_needs_one_variant(adt.def));
    } else if fields.iter().filter(takes_room).count() > 1 {
        cx.emit(errors::transparent_needs_one_field(adt.def));
    }
}

fn is_lang_type(cx: &Cx, ty: Ty, item: LangItem) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if cx.is_lang_item(def, item))
}

/// Whether a struct or a union has `repr(align)`, or has a field that does, at any depth.
fn holds_aligned(cx: &Cx, ty: Ty, seen: &mut HashSet<DefId>) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    let adt = cx.adt_def(def);
    let mut fields = adt.variants.iter().flat_map(|variant| &variant.fields);
    !adt.is_enum()
        && seen.insert(def)
        && (adt.repr.align.is_some() || fields.any(|it| holds_aligned(cx, it.ty, seen)))
}

/// Whether it is plain from the type that a value never needs dropping.
fn can_be_overwritten(cx: &Cx, env: TypingEnv, ty: Ty) -> bool {
    if let TyKind::Tuple(elements) = ty.kind() {
        return elements.iter().all(|element| can_be_overwritten(cx, env, element));
    }
    if let TyKind::Array(element, _) = ty.kind() {
        return can_be_overwritten(cx, env, element);
    }
    matches!(ty.kind(), TyKind::Ref(..) | TyKind::Error)
        || is_lang_type(cx, ty, LangItem::ManuallyDrop)
        || cx.implements(env, ty, LangItem::Copy)
}
