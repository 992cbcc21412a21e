//! What a `repr` attribute, or being a union, asks of a type's variants and fields.

use base::{Diagnostic, HashSet, HirId};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

pub(super) fn check_representation(cx: &Cx, adt: &AdtDef, written: &hir::Adt) {
    let error =
        |code, message: &str| cx.emit(Diagnostic::coded(code, HirId::of_owner(adt.def), message));
    let env = cx.typing_env(adt.def);
    let fields = cx.field_types(env, cx.type_of(adt.def), 0);
    if adt.variants.is_empty() && (adt.repr.int.is_some() || adt.repr.c) {
        error("E0084", "an enum with no variants has no discriminant to represent");
    }
    let has_discriminants = written.variants.iter().any(|it| it.discriminant.is_some());
    let has_fields = adt.variants.iter().any(|it| it.shape != VariantShape::Unit);
    if has_discriminants && has_fields && adt.repr.int.is_none() {
        error(
            "E0732",
            "an enum with both fields and discriminants must give their type with `repr`",
        );
    }
    if adt.repr.transparent {
        let is_empty = |ty| cx.layout_of(env, ty).is_ok_and(|it| it.size == 0 && it.align == 1);
        let takes_room = |&&ty: &&Ty| !is_lang_type(cx, ty, LangItem::PhantomData) && !is_empty(ty);
        if adt.variants.len() != 1 {
            error("E0731", "a `transparent` enum needs exactly one variant");
        } else if fields.iter().filter(takes_room).count() > 1 {
            error("E0690", "only one field of a `transparent` type may take any room");
        }
    }
    if adt.repr.packed.is_some()
        && fields.iter().any(|&ty| holds_aligned(cx, ty, &mut HashSet::default()))
    {
        error("E0588", "a `packed` type cannot hold one with `repr(align)`");
    }
    if adt.kind == AdtKind::Union {
        for (&ty, field) in fields.iter().zip(&written.variants[0].fields) {
            if !can_be_overwritten(cx, env, ty) {
                let message = format!("a union cannot know when to drop a `{ty}`");
                cx.emit(
                    Diagnostic::coded("E0740", field.id, message).help("wrap it in `ManuallyDrop`"),
                );
            }
        }
    }
}

fn is_lang_type(cx: &Cx, ty: Ty, item: LangItem) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if cx.is_lang_item(def, item))
}

fn holds_aligned(cx: &Cx, ty: Ty, seen: &mut HashSet<base::DefId>) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    let adt = cx.adt_def(def);
    let mut fields = adt.variants.iter().flat_map(|variant| &variant.fields);
    !adt.is_enum()
        && seen.insert(def)
        && (adt.repr.align.is_some() || fields.any(|it| holds_aligned(cx, it.ty, seen)))
}

fn can_be_overwritten(cx: &Cx, env: TypingEnv, ty: Ty) -> bool {
    match ty.kind() {
        TyKind::Ref(..) | TyKind::Error => true,
        TyKind::Tuple(elements) => elements.iter().all(|it| can_be_overwritten(cx, env, it)),
        TyKind::Array(element, _) => can_be_overwritten(cx, env, element),
        _ => is_lang_type(cx, ty, LangItem::ManuallyDrop) || cx.implements(env, ty, LangItem::Copy),
    }
}
