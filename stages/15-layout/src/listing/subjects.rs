//! Finds the types that the program's own code uses, and the vtables that it makes.
//!
//! A generic function has no layouts of its own. Each of its instances is read instead.

use base::{DefId, HashSet, HirId, IndexMap, IndexSet, Origin};
use hir::{Asyncness, ExprKind, HirLookups, HirQueries, ItemKind};
use mir::unit::{MonoItem, MonoQueries, unsized_parts};
use query::Cx;
use types::*;

/// Each with the places that use it.
#[derive(Default)]
pub(super) struct Subjects {
    pub types: IndexMap<Ty, Vec<Origin>>,
    /// Those of them that some variable has.
    pub of_variables: HashSet<Ty>,
    /// A type, and the `dyn` that it is made into.
    pub vtables: IndexMap<(Ty, Ty), Vec<Origin>>,
}

pub(super) fn find(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Subjects {
    let mut of_variables = Subjects::default();
    let mut of_expressions = Subjects::default();
    for (owner, args) in bodies(cx).into_iter().filter(|&(owner, _)| wanted(owner)) {
        let reader = Reader { cx, owner, args, results: &cx.typeck(owner) };
        reader.own_futures(&mut of_variables);
        reader.variables(&mut of_variables);
        reader.expressions(&mut of_expressions);
    }

    // A type is shown with its variables, if it has any. Its expressions would be too many.
    let mut types = of_variables.types;
    let of_variables = types.keys().copied().collect();
    for ty in declared_types(cx, wanted) {
        types.entry(ty).or_default();
    }
    for (ty, uses) in of_expressions.types {
        let known = types.entry(ty).or_default();
        if known.is_empty() {
            *known = uses;
        }
    }
    add_parts(cx, &mut types);
    Subjects { types, of_variables, vtables: of_expressions.vtables }
}

/// Each body of the crate, with each set of arguments that it is compiled for.
fn bodies(cx: &Cx) -> IndexSet<(DefId, GenericArgs)> {
    let mut bodies = IndexSet::default();
    for &owner in cx.owners(cx.local_crate()).iter() {
        if cx.hir_body(owner).is_some() && !cx.generics_of(owner).needs_monomorphization() {
            bodies.insert((owner, cx.generics_of(owner).identity().erase_regions()));
        }
    }
    for &item in cx.mono_items().items.keys() {
        if let MonoItem::Function(Instance::Item(def, args)) = item
            && cx.is_local(def)
            && cx.owner_of(def) == def
        {
            bodies.insert((def, args));
        }
    }
    bodies
}

/// The crate's structs, enums and unions that have no type parameters, used or not.
fn declared_types(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Vec<Ty> {
    let is_concrete_adt = |&def: &DefId| {
        let is_adt = cx.owned_item(def).is_some_and(|it| matches!(it.kind, ItemKind::Adt(_)));
        is_adt && wanted(def) && !cx.generics_of(def).needs_monomorphization()
    };
    let owners = cx.owners(cx.local_crate());
    owners
        .iter()
        .copied()
        .filter(is_concrete_adt)
        .map(|def| cx.type_of(def).erase_regions())
        .collect()
}

/// Adds the types that are written inside the others, and the fields of the program's own.
fn add_parts(cx: &Cx, types: &mut IndexMap<Ty, Vec<Origin>>) {
    let mut opened = HashSet::default();
    let mut next = 0;
    while let Some((&ty, uses)) = types.get_index(next) {
        let mut parts = Vec::new();
        match ty.kind() {
            TyKind::Adt(def, args) => {
                parts.extend(args.types());
                // `Nest<T>` may have a `Box<Nest<(T, T)>>`, and so on for ever.
                if cx.is_local(def) && (opened.insert(def) || !uses.is_empty()) {
                    for variant in 0..cx.adt_def(def).variants.len() {
                        parts.extend(cx.field_types(TypingEnv::monomorphic(), ty, variant));
                    }
                }
            }
            TyKind::Tuple(elements) => parts.extend(elements),
            _ => parts.extend(ty.pointee().or(ty.element())),
        }
        for part in parts {
            types.entry(part).or_default();
        }
        next += 1;
    }
}

/// Reads one instance of one body.
struct Reader<'a> {
    cx: &'a Cx,
    owner: DefId,
    args: GenericArgs,
    results: &'a TypeckResults,
}

impl Reader<'_> {
    fn variables(&self, found: &mut Subjects) {
        let count = self.cx.source_map(self.owner).nodes.len() as u32;
        for node in (0..count).map(|index| HirId { owner: self.owner, index }) {
            if let Some(&ty) = self.results.variables.get(node) {
                self.note_type(found, ty, node);
            }
        }
    }

    /// The future of an `async fn` is the type of no code that is written in it.
    fn own_futures(&self, found: &mut Subjects) {
        let Some(body) = self.cx.hir_body(self.owner) else { return };
        body.value.walk(&mut |expr| {
            if let ExprKind::Closure(closure) = &expr.kind
                && closure.asyncness() == Some(Asyncness::Function)
            {
                found.types.entry(self.concrete(self.results.type_of(expr.id))).or_default();
            }
        });
    }

    fn expressions(&self, found: &mut Subjects) {
        let Some(body) = self.cx.hir_body(self.owner) else { return };
        body.value.walk(&mut |expr| {
            let Some(&(mut ty)) = self.results.types.get(expr.id) else { return };
            self.note_type(found, ty, expr.id);
            for step in self.results.adjustments_of(expr.id) {
                if step.kind == Adjust::Pointer(PointerCoercion::Unsize) {
                    self.note_unsizing(found, ty, step.target, expr.id);
                }
                ty = step.target;
            }
        });
    }

    fn note_type(&self, found: &mut Subjects, ty: Ty, node: HirId) {
        if self.is_written(node) {
            found.types.entry(self.concrete(ty)).or_default().push(node.into());
        }
    }

    fn note_unsizing(&self, found: &mut Subjects, from: Ty, to: Ty, node: HirId) {
        if !self.is_written(node) {
            return;
        }
        self.note_type(found, to, node);
        let mut fields = |ty| self.cx.field_types(TypingEnv::monomorphic(), ty, 0);
        let (from, to) = unsized_parts(self.concrete(from), self.concrete(to), &mut fields);

        let is_object = |ty: Ty| matches!(ty.kind(), TyKind::Dyn(..));
        if is_object(to) && !is_object(from) {
            found.vtables.entry((from, to)).or_default().push(node.into());
        }
    }

    fn concrete(&self, ty: Ty) -> Ty {
        self.cx.monomorphize(self.args, ty)
    }

    /// What a derive, a `for` or a `println!` uses inside is not the program's own.
    fn is_written(&self, node: HirId) -> bool {
        let source = self.cx.source_map(self.owner).nodes[node.index as usize];
        source.desugaring.is_none() && self.cx.noise_at(node).is_none()
    }
}
