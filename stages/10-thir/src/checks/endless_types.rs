//! Finds values whose type never ends, in a way that its declaration does not show.
//!
//! ```text
//! struct Nest<T>(T, Option<Box<Nest<(T, T)>>>);       dropping one needs ever larger types
//! struct Ring(<u8 as Pick>::Type);                    where the impl picks `Ring`
//! ```

use base::{DefId, HashSet, IndexMap, Origin};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;
use types::*;

use crate::errors;

/// A type that doubles at each step has this many parts long before it reaches the limit on depth.
const HUGE: u32 = 1 << 16;

pub(super) fn check(cx: &Cx, owner: DefId, types: &IndexMap<Ty, Vec<Origin>>) {
    let env = cx.typing_env(owner);
    // What one search has finished with, the next need not look at.
    let mut search = Search { cx, env, seen: HashSet::default(), start_size: 0 };
    for (&ty, places) in types {
        let named = privacy::named_definitions(cx, ty);
        let is_generic = |def| cx.generics_of(def).needs_monomorphization();
        search.start_size = ty.shown_size();
        if named.iter().any(|&(def, _)| is_generic(def)) && search.grows_for_ever(ty, 0) {
            cx.emit(errors::endless_drop(ty, places[0]));
            return;
        }
        // The layout meets the cycle, if there is one, and reports it. A constant may be a part
        // of that very layout, and that of a future needs the MIR that this body is to become.
        let is_in_function = || cx.item(owner).as_fn().is_some_and(|function| !function.is_const);
        if named.iter().any(|&(def, _)| has_projected_field(cx, def))
            && is_in_function()
            && !ty.any_part(|part| part.coroutine_body().is_some())
        {
            let _reported = cx.layout_of(env, ty);
        }
    }
}

fn has_projected_field(cx: &Cx, def: DefId) -> bool {
    if !matches!(cx.item(def).kind, hir::ItemKind::Adt(_)) {
        return false;
    }
    let mut found = false;
    for field in cx.adt_def(def).variants.iter().flat_map(|variant| &variant.fields) {
        if field.ty.has_aliases() {
            field.ty.walk(|part| found |= matches!(part.kind(), TyKind::Projection(..)));
        }
    }
    found
}

/// A walk over all that a value owns, and so would drop.
struct Search<'a> {
    cx: &'a Cx,
    env: TypingEnv,
    seen: HashSet<Ty>,
    start_size: u32,
}

impl Search<'_> {
    /// `depth` counts the structs and enums on the way here, but for the library's.
    fn grows_for_ever(&mut self, ty: Ty, depth: usize) -> bool {
        if !self.seen.insert(ty) {
            return false;
        }
        let growth = ty.shown_size().saturating_sub(self.start_size);
        if growth > HUGE || (growth > 0 && depth > self.cx.recursion_limit()) {
            return true;
        }
        let is_users = matches!(ty.kind(), TyKind::Adt(def, _) if def.krate() != DefId::library());
        let depth = depth + usize::from(is_users);
        let owned = self.owned_by(ty);
        base::with_stack(|| owned.into_iter().any(|part| self.grows_for_ever(part, depth)))
    }

    fn owned_by(&self, ty: Ty) -> Vec<Ty> {
        let cx = self.cx;
        match ty.kind() {
            TyKind::Array(element, _) | TyKind::Slice(element) => vec![element],
            TyKind::Tuple(_) | TyKind::Closure(..) | TyKind::Coroutine(..) => {
                cx.field_types(self.env, ty, 0)
            }
            TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::ManuallyDrop) => Vec::new(),
            // `Box<T>` and `Vec<T>` hold only a pointer, and own their `T` all the same.
            TyKind::Adt(def, args) if is_owning_pointer(cx, def) => args.types().collect(),
            TyKind::Adt(def, args) => self.generic_fields(def, args),
            TyKind::Bool
            | TyKind::Char
            | TyKind::Int(_)
            | TyKind::Float(_)
            | TyKind::Str
            | TyKind::Never
            | TyKind::Ref(..)
            | TyKind::RawPtr(..)
            | TyKind::FnDef(..)
            | TyKind::FnPtr(_)
            | TyKind::Dyn(..)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Param(_)
            | TyKind::Infer(_)
            | TyKind::Error => Vec::new(),
        }
    }

    /// Only a field with a parameter in it can grow. The others may hold an array whose length is
    /// being worked out right now.
    fn generic_fields(&self, def: DefId, args: GenericArgs) -> Vec<Ty> {
        let adt = self.cx.adt_def(def);
        let fields = adt.variants.iter().flat_map(|variant| &variant.fields);
        let generic = fields.filter(|field| field.ty.has_params());
        generic.map(|field| self.cx.normalize(self.env, field.ty.substitute(args))).collect()
    }
}

fn is_owning_pointer(cx: &Cx, def: DefId) -> bool {
    def.krate() == DefId::library()
        && (cx.is_lang_item(def, LangItem::PhantomData) || cx.destructor(def).is_some())
}
