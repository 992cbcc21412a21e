//! Whether dropping a value can run any code: does it, or anything inside it, have a destructor?

use base::{DefId, IndexSet, Symbol};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// A type with more distinct parts than this is infinite, and is an error elsewhere.
const PART_LIMIT: usize = 4096;

pub fn needs_drop(cx: &Cx, (env, ty): (TypingEnv, Ty)) -> bool {
    let mut parts = IndexSet::from_iter([ty]);
    let mut next = 0;
    while let Some(&part) = parts.get_index(next).filter(|_| next < PART_LIMIT) {
        next += 1;
        match part.kind() {
            TyKind::Dyn(..) => return true,
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..)
                if !cx.implements(env, part, LangItem::Copy) =>
            {
                return true;
            }
            TyKind::Array(_, length) if length.as_usize() == Some(0) => {}
            TyKind::Array(element, _) | TyKind::Slice(element) => parts.extend([element]),
            TyKind::Tuple(_) | TyKind::Closure(..) => parts.extend(cx.field_types(env, part, 0)),
            TyKind::Adt(def, _) if cx.destructor(def).is_some() => return true,
            TyKind::Adt(def, _) => {
                let adt = cx.adt_def(def);
                if adt.kind != AdtKind::Union && !cx.is_lang_item(def, LangItem::ManuallyDrop) {
                    parts
                        .extend((0..adt.variants.len()).flat_map(|v| cx.field_types(env, part, v)));
                }
            }
            _ => {}
        }
    }
    false
}

pub fn destructor(cx: &Cx, adt: DefId) -> Option<DefId> {
    let impls = cx.impls_in(adt.krate(), Some(cx.lang_item(LangItem::Drop)));
    let block = cx.item(*impls.with_head(Some(TypeHead::Def(adt))).first()?);
    block.member(Symbol::new("drop"), false).map(|method| method.def)
}
