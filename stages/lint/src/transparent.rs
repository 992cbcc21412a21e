//! `repr_transparent_non_zst_fields`: an empty field that may not stay empty, or be passed as one.
//!
//! ```text
//! #[repr(transparent)] struct Id(u32, other_crate::Token);       `Token` has private fields
//! ```

use base::DefId;
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use types::*;

use crate::warnings::mistakes::{self, Doubt};

pub(crate) fn check(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    let ItemKind::Adt(written) = &item.kind else { return };
    let [variant] = &written.variants[..] else { return };
    if !item.attributes.repr.transparent {
        return;
    }

    let env = cx.typing_env(def);
    let fields = cx.field_types(env, cx.type_of(def), 0);
    let is_empty = |ty| cx.layout_of(env, ty).is_ok_and(|it| it.size == 0 && it.align == 1);

    // One field may be anything. If none takes room, a doubtful one can be that field.
    let mut has_main_field = !fields.iter().all(|&ty| is_empty(ty));
    for (&ty, field) in fields.iter().zip(&variant.fields) {
        if !is_empty(ty) {
            continue;
        }
        let Some(doubt) = doubt_about(cx, env, ty) else { continue };
        if has_main_field {
            cx.emit(mistakes::may_not_stay_empty(field.id, ty, doubt));
        }
        has_main_field = true;
    }
}

/// Looks through an empty type for a part that may take room.
fn doubt_about(cx: &Cx, env: TypingEnv, ty: Ty) -> Option<Doubt> {
    let parts = match ty.kind() {
        TyKind::Array(element, _) => vec![element],
        TyKind::Tuple(elements) => elements.to_vec(),
        TyKind::Adt(def, _) => return doubt_about_adt(cx, env, ty, def),

        // These are never empty, or have no fields to look into.
        TyKind::Bool
        | TyKind::Char
        | TyKind::Int(_)
        | TyKind::Float(_)
        | TyKind::Str
        | TyKind::Never
        | TyKind::Slice(_)
        | TyKind::Ref(..)
        | TyKind::RawPtr(..)
        | TyKind::FnDef(..)
        | TyKind::FnPtr(_)
        | TyKind::Closure(..)
        | TyKind::Coroutine(..)
        | TyKind::Dyn(..)
        | TyKind::Projection(..)
        | TyKind::Opaque(..)
        | TyKind::Param(_)
        | TyKind::Infer(_)
        | TyKind::Error => return None,
    };
    parts.into_iter().find_map(|part| doubt_about(cx, env, part))
}

fn doubt_about_adt(cx: &Cx, env: TypingEnv, ty: Ty, def: DefId) -> Option<Doubt> {
    if cx.is_lang_item(def, LangItem::PhantomData) {
        return None;
    }
    let adt = cx.adt_def(def);
    if adt.repr.c {
        return Some(Doubt::ReprC(def.name()));
    }
    if may_change(cx, &adt) {
        return Some(Doubt::MayGrow(def.name()));
    }

    let mut fields = (0..adt.variants.len()).flat_map(|variant| cx.field_types(env, ty, variant));
    fields.find_map(|field| doubt_about(cx, env, field))
}

/// Whether another crate could give this type a new field without breaking its promises.
fn may_change(cx: &Cx, adt: &AdtDef) -> bool {
    // The library promises that its wrappers are no more than what they wrap.
    let is_wrapper =
        adt.def.krate() == DefId::library() && cx.generics_of(adt.def).needs_monomorphization();
    let is_open = |variant: &VariantDef| {
        let is_private = |field: &FieldDef| field.visibility != hir::Visibility::Public;
        variant.non_exhaustive || (!adt.is_enum() && variant.fields.iter().any(is_private))
    };
    !cx.is_local(adt.def) && !is_wrapper && (adt.non_exhaustive || adt.variants.iter().any(is_open))
}
