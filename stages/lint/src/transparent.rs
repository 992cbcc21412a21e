//! `repr_transparent_non_zst_fields`: an empty field that may not stay empty, or be passed as one.
//!
//! ```text
//! #[repr(transparent)] struct Id(u32, other_crate::Token);       `Token` has private fields
//! ```

use base::{DefId, Diagnostic};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use types::*;

pub(crate) fn check(cx: &Cx, def: DefId) {
    let item = cx.item(def);
    let ItemKind::Adt(written) = &item.kind else { return };
    let ([variant], true) = (&written.variants[..], item.attributes.repr.transparent) else {
        return;
    };
    let env = cx.typing_env(def);
    let fields = cx.field_types(env, cx.type_of(def), 0);
    let is_empty = |ty| cx.layout_of(env, ty).is_ok_and(|it| it.size == 0 && it.align == 1);

    // One field may be anything. If none takes room, a doubtful one can be that field.
    let mut has_main_field = !fields.iter().all(|&ty| is_empty(ty));
    for (&ty, field) in fields.iter().zip(&variant.fields) {
        if !is_empty(ty) {
            continue;
        }
        let Some(why) = doubt_about(cx, env, ty) else { continue };
        if std::mem::replace(&mut has_main_field, true) {
            let message = format!("a `transparent` type cannot rely on `{ty}` to be empty");
            cx.emit(
                Diagnostic::lint("repr_transparent_non_zst_fields", field.id, message).note(why),
            );
        }
    }
}

fn doubt_about(cx: &Cx, env: TypingEnv, ty: Ty) -> Option<String> {
    let parts = match ty.kind() {
        TyKind::Array(element, _) => vec![element],
        TyKind::Tuple(elements) => elements.to_vec(),
        TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::PhantomData) => return None,
        TyKind::Adt(def, _) => {
            let adt = cx.adt_def(def);
            if adt.repr.c {
                return Some(format!("`{}` is `repr(C)`, and C may give it a byte", def.name()));
            }
            if may_change(cx, &adt) {
                return Some(format!("another crate can add fields to `{}`", def.name()));
            }
            (0..adt.variants.len()).flat_map(|variant| cx.field_types(env, ty, variant)).collect()
        }
        _ => return None,
    };
    parts.into_iter().find_map(|part| doubt_about(cx, env, part))
}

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
