//! Which references a value's destructors might follow.
//!
//! ```text
//! (&'a str, Guard<'b>)        'b, since `Guard` has a destructor; dropping a `&str` does nothing
//! Vec<&'a str>                none: `Vec` promises to do nothing with its elements but drop them
//! ```

use base::{DefId, IndexSet};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// A type with more distinct parts than this is infinite, and is an error elsewhere.
const PART_LIMIT: usize = 4096;

pub fn regions_used_by_drop(cx: &Cx, env: TypingEnv, ty: Ty) -> Vec<Region> {
    let mut search = Search { cx, env, dropped: IndexSet::from_iter([ty]), used: Vec::new() };
    let mut visited = 0;
    while let Some(&part) = search.dropped.get_index(visited) {
        if visited == PART_LIMIT {
            return ty.free_regions();
        }
        if part.has_regions() {
            search.visit(part);
        }
        visited += 1;
    }
    search.used
}

struct Search<'a> {
    cx: &'a Cx,
    env: TypingEnv,
    /// The types that are dropped when the first one is. The list grows while it is gone through.
    dropped: IndexSet<Ty>,
    used: Vec<Region>,
}

impl Search<'_> {
    fn visit(&mut self, ty: Ty) {
        use TyKind::*;
        match ty.kind() {
            Array(element, _) | Slice(element) => self.dropped.extend([element]),
            Tuple(elements) => self.dropped.extend(elements),
            Closure(_, args) => self.dropped.extend(ClosureArgs(args).captures()),
            Coroutine(_, args) => self.visit_future(ty, args),
            Adt(def, args) => self.visit_adt(def, args),
            // A field such as `Option<I::Item>` is not normalized, and may be a plain reference.
            Projection(..) if !self.needs_drop(ty) => {}
            Projection(..) if let Some(known) = self.normalized(ty) => self.dropped.extend([known]),
            // There may be any destructor behind these.
            Dyn(..) | Projection(..) | Opaque(..) => self.used.extend(ty.free_regions()),
            // Dropping a pointer does nothing to what it points to.
            Ref(..) | RawPtr(..) | FnDef(..) | FnPtr(_) => {}
            Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Infer(_) | Error => {}
        }
    }

    /// A suspended future drops its variables, and those may have been made from any capture.
    fn visit_future(&mut self, future: Ty, args: GenericArgs) {
        let held = self.cx.held_across_awaits(future.coroutine_body().expect("it is a future"));
        let captures = CoroutineArgs(args).captures_tuple();
        if held.iter().any(|local| self.needs_drop(local.ty.substitute(args))) {
            self.used.extend(captures.free_regions());
        } else {
            self.dropped.insert(captures);
        }
    }

    fn visit_adt(&mut self, def: DefId, args: GenericArgs) {
        let cx = self.cx;
        if cx.is_lang_item(def, LangItem::ManuallyDrop) {
            return;
        }
        // `PhantomData<T>` is how a type says that it drops a `T` which is not among its fields.
        if cx.is_lang_item(def, LangItem::PhantomData) {
            self.dropped.extend(args.types());
            return;
        }

        if let Some(drop_impl) = cx.destructor(def).and_then(|drop| cx.container_of(drop)) {
            if !drop_impl.attributes.may_dangle {
                self.used.extend(args.free_regions());
                return;
            }
            // The promise is about its type arguments, and not about its own lifetimes.
            let lifetimes = args.iter().filter(|arg| arg.as_type().is_none());
            self.used.extend(lifetimes.flat_map(Foldable::free_regions));
        }

        // What is left is to drop what its fields own: a `Weak<T>` owns no `T`.
        if cx.is_lang_item(def, LangItem::Box) {
            self.dropped.extend(args.types());
        }
        for variant in &cx.adt_def(def).variants {
            self.dropped.extend(variant.fields.iter().map(|field| field.ty.substitute(args)));
        }
    }

    /// What an associated type stands for, with its lifetimes: `Vec<&'a str>` for the
    /// `<[&'a str] as ToOwned>::Owned` in a `Cow`. `None` if it is rigid, or a lifetime got lost.
    fn normalized(&self, projection: Ty) -> Option<Ty> {
        // Normalizing erases free lifetimes and keeps bound ones, so they are bound meanwhile.
        let mut regions = IndexSet::default();
        let bound = projection.map_free_regions(|region, depth| {
            let (index, _) = regions.insert_full(region);
            Region::Bound { depth, index: index as u32 }
        });
        let normalized = self.cx.normalize(self.env, Binder(bound));

        let is_rigid = matches!(normalized.0.kind(), TyKind::Projection(..));
        if is_rigid || normalized.has_erased_regions() || normalized.has_error() {
            return None;
        }
        Some(normalized.instantiate(|index| regions[index as usize]))
    }

    fn needs_drop(&self, ty: Ty) -> bool {
        self.cx.needs_drop(self.env, self.cx.normalize(self.env, ty.erase_regions()))
    }
}
