//! Whether dropping a value can run any code: does it, or anything inside it, have a destructor?

use base::{DefId, IndexSet, Symbol};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// A type with more distinct parts than this is infinite, and is an error elsewhere.
const PART_LIMIT: usize = 4096;

pub fn needs_drop(cx: &Cx, (env, ty): (TypingEnv, Ty)) -> bool {
    use TyKind::*;
    // Each part is looked at once, however often it occurs.
    let mut parts = IndexSet::from_iter([ty]);
    for next in 0..PART_LIMIT {
        let Some(&part) = parts.get_index(next) else { break };
        match part.kind() {
            // What a future holds is known only from its MIR, which is built with this answer.
            Dyn(..) | Coroutine(..) => return true,
            // These could be any type, but no `Copy` type has a destructor.
            Param(_) | Projection(..) | Opaque(..) => {
                if !cx.implements(env, part, LangItem::Copy) {
                    return true;
                }
            }
            Array(_, length) if length.as_usize() == Some(0) => {}
            Array(element, _) | Slice(element) => parts.extend([element]),
            Tuple(_) | Closure(..) => parts.extend(cx.field_types(env, part, 0)),
            Adt(def, _) if cx.destructor(def).is_some() => return true,
            Adt(def, _) => {
                let adt = cx.adt_def(def);
                let drops_its_fields =
                    adt.kind != AdtKind::Union && !cx.is_lang_item(def, LangItem::ManuallyDrop);
                if drops_its_fields {
                    let fields_of = |variant| cx.field_types(env, part, variant);
                    parts.extend((0..adt.variants.len()).flat_map(fields_of));
                }
            }
            Bool | Char | Int(_) | Float(_) | Str | Never | Ref(..) | RawPtr(..) | FnDef(..)
            | FnPtr(_) | Infer(_) | Error => {}
        }
    }
    false
}

/// An impl of `Drop` must be in the crate of its type, so no other is searched.
pub fn destructor(cx: &Cx, adt: DefId) -> Option<DefId> {
    let impls = cx.impls_in(adt.krate(), Some(cx.lang_item(LangItem::Drop)));
    let block = cx.item(*impls.with_head(Some(TypeHead::Def(adt))).first()?);
    block.member(Symbol::new("drop"), false).map(|method| method.def)
}
