//! Which references a value's destructors might follow.
//!
//! ```text
//! (&'a str, Guard<'b>)        'b, since `Guard` has a destructor; dropping a `&str` does nothing
//! Vec<&'a str>                none: `Vec` promises to do nothing with its elements but drop them
//! ```

use base::IndexSet;
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// A type with more distinct parts than this is infinite, and is an error elsewhere.
const PART_LIMIT: usize = 4096;

pub fn regions_used_by_drop(cx: &Cx, env: TypingEnv, ty: Ty) -> Vec<Region> {
    let (mut parts, mut used) = (IndexSet::from_iter([ty]), Vec::new());
    let mut next = 0;
    while let Some(&part) = parts.get_index(next) {
        if next == PART_LIMIT {
            return ty.free_regions();
        }
        next += 1;
        match part.kind() {
            _ if !part.has_regions() => {}
            // A field such as `Option<I::Item>` is not normalized, and may be a plain reference.
            TyKind::Projection(..)
                if !cx.needs_drop(env, cx.normalize(env, part.erase_regions())) => {}
            TyKind::Dyn(..) | TyKind::Projection(..) | TyKind::Opaque(..) => {
                used.extend(part.free_regions())
            }
            TyKind::Array(element, _) | TyKind::Slice(element) => parts.extend([element]),
            TyKind::Tuple(elements) => parts.extend(elements),
            TyKind::Closure(_, args) => parts.extend(ClosureArgs(args).captures()),
            TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::ManuallyDrop) => {}
            TyKind::Adt(def, args) if cx.is_lang_item(def, LangItem::PhantomData) => {
                parts.extend(args.types())
            }
            TyKind::Adt(def, args) => {
                match cx.destructor(def).and_then(|drop| cx.container_of(drop)) {
                    Some(block) if block.attributes.may_dangle => {
                        // It drops what its fields own: a `Weak<T>` owns no `T`.
                        if cx.is_lang_item(def, LangItem::Box) {
                            parts.extend(args.types());
                        }
                        parts.extend(field_types(cx, def, args));
                        used.extend(
                            args.iter()
                                .filter(|it| it.as_type().is_none())
                                .flat_map(Foldable::free_regions),
                        );
                    }
                    Some(_) => used.extend(part.free_regions()),
                    None => parts.extend(field_types(cx, def, args)),
                }
            }
            _ => {}
        }
    }
    used
}

fn field_types(cx: &Cx, def: base::DefId, args: GenericArgs) -> Vec<Ty> {
    let adt = cx.adt_def(def);
    let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
    fields.map(|field| field.ty.substitute(args)).collect()
}
