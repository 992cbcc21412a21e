//! The questions about types, grouped by the stage that answers them.

use std::sync::Arc;

use base::{DefId, Symbol};
use hir::keys;
use query::{Cx, Lifespan};

use crate::*;

query::queries! {
    /// What items declare. Answers are in terms of the item's own parameters, and not normalized.
    pub trait SignatureQueries;

    fn generics_of(def: DefId) -> Arc<Generics>,
        stored_for = keys::owners, if_absent = generics_of_parent;
    /// The type of an ADT, alias, constant, static, function or const parameter, an impl's `Self`,
    /// or a type parameter's default.
    fn type_of(def: DefId) -> Ty, stored_for = keys::typed, on_cycle = Ty::error();
    /// The signature of a function, or of the constructor of a tuple struct or variant.
    fn fn_sig(def: DefId) -> FnSig, stored_for = keys::callables;
    fn adt_def(def: DefId) -> Arc<AdtDef>, stored_for = keys::adts;
    /// `None` for an inherent impl.
    fn impl_trait_ref(def: DefId) -> Option<TraitRef>,
        stored_for = keys::impls, if_absent = |_, _| None, on_cycle = None;
    /// What must hold to use an item: its own bounds, after those of its trait or impl.
    fn predicates_of(def: DefId) -> List<Predicate>,
        stored_for = keys::definitions, on_cycle = List::empty();
    /// What `Self: Trait` implies: the supertraits, and their constraints.
    fn super_predicates_of(def: DefId) -> List<Predicate>,
        stored_for = keys::traits, on_cycle = List::empty();
    /// The bounds that an associated type or an opaque type promises.
    fn item_bounds(def: DefId) -> List<Predicate>,
        stored_for = keys::aliases, if_absent = |_, _| List::empty(), on_cycle = List::empty();
    /// A trait and all of its supertraits, by name alone.
    fn supertrait_defs(def: DefId) -> List<DefId>,
        stored_for = keys::traits, on_cycle = List::empty();
    /// The traits that `item` requires of its parameter number `index`, among those that lead to
    /// an associated type `name`. Asking for less than `predicates_of` lets `T: Add<T::Item>` work.
    fn bounds_naming(item: DefId, index: u32, name: Symbol) -> List<Predicate>, on_cycle = List::empty();
    /// How an ADT passes subtyping on from each of its parameters.
    fn variances_of(adt: DefId) -> Arc<[Variance]>, stored_for = keys::adts;
    fn crate_variances() -> Arc<base::IndexMap<DefId, Vec<Variance>>>;
    /// What must outlive what in an ADT's arguments: as written, and as its fields imply.
    fn outlives_of(adt: DefId) -> List<Predicate>, stored_for = keys::adts;
    fn crate_outlives() -> Arc<base::IndexMap<DefId, base::IndexSet<Predicate>>>;
    fn impls_by_trait(krate: DefId) -> Arc<ImplsByTrait>, stored_for = keys::the_crate;
    /// The impls in one crate of one trait, or its inherent impls.
    fn impls_in(krate: DefId, of_trait: Option<DefId>) -> Arc<ImplIndex>,
        stored_for = implemented_traits, if_absent = |_, _| Arc::default();
    /// The impls in every crate of one trait, or the inherent impls.
    fn impls_of(of_trait: Option<DefId>) -> Arc<ImplIndex>;
    /// The discriminant of each variant of an enum, truncated to its `discriminant_ty`.
    fn discriminants(def: DefId) -> Arc<[u128]>, stored_for = keys::adts, on_cycle = Arc::default();
}

/// A closure, a variant or an `impl Trait` has no parameters but those that are in scope around it.
pub fn generics_of_parent(cx: &Cx, def: DefId) -> Arc<Generics> {
    cx.generics_of(def.parent().expect("only the crate root has no parent"))
}

/// Each trait that the local crate has an impl of, and `None` if it has an inherent one.
fn implemented_traits(cx: &Cx) -> Vec<(DefId, Option<DefId>)> {
    let krate = cx.local_crate();
    cx.impls_by_trait(krate).by_trait.keys().map(|&of_trait| (krate, of_trait)).collect()
}

query::queries! {
    /// What follows from the impls and the bounds.
    pub trait TraitQueries;

    /// What the body of an item may assume. Opaque types are not revealed.
    fn typing_env(def: DefId) -> TypingEnv, on_cycle = TypingEnv::monomorphic();
    /// Replaces projections by the types they stand for, evaluates constants, and erases free
    /// lifetimes.
    fn normalized(env: TypingEnv, ty: Ty) -> Ty, on_cycle = Ty::error();
    fn holds(env: TypingEnv, predicate: Predicate) -> bool, on_cycle = true;
    /// Whether a predicate with no parameter holds with its lifetimes taken into account.
    fn holds_with_lifetimes(predicate: Predicate) -> bool, on_cycle = false;
    /// What a call of the function, or a use of the constant, `def` runs. `None` if that still
    /// depends on a generic parameter.
    fn resolve_instance(env: TypingEnv, def: DefId, args: GenericArgs) -> Option<Instance>;
    /// Whether dropping a value may run any code.
    fn needs_drop(env: TypingEnv, ty: Ty) -> bool;
    /// The `drop` method of an ADT's own `Drop` impl.
    fn destructor(adt: DefId) -> Option<DefId>;
    /// A trait and its supertraits, each once, the trait itself first.
    fn supertraits(trait_ref: TraitRef) -> Arc<[TraitRef]>;
    /// Whether a method has a slot in its trait's vtable: it does unless it needs `Self: Sized`.
    fn is_dispatchable(method: DefId) -> bool;
}

query::queries! {
    /// The rules about declarations.
    pub trait ItemQueries;

    /// Checks everything about an item except its body, and reports what is wrong.
    fn check_item(def: DefId) -> ();
    /// Whether no impl of a trait in this crate overlaps with another. It reports those that do.
    fn is_coherent(of_trait: DefId) -> bool, on_cycle = true;
    /// What keeps a trait from being used with `dyn`, as a clause for an error.
    fn why_not_dyn_compatible(def: DefId) -> Option<String>;
    /// What an impl's method returns where its trait says `impl Trait`. It is in terms of the impl's
    /// parameters, followed by those that the *trait's* method adds.
    fn refined_type(method: DefId, opaque: DefId) -> Ty, on_cycle = Ty::error();
}

query::queries! {
    pub trait TypeckQueries;

    /// The types in the body of a local owner. Other bodies may yet ask what is behind an
    /// `impl Trait`, so the results that tell are kept.
    fn typeck(owner: DefId) -> Arc<TypeckResults>,
        lives = Lifespan::UntilChecked,
        kept_if = |_, _, results| results.has_errors || !results.hidden_types.is_empty(),
        on_cycle = Arc::new(TypeckResults { has_errors: true, ..TypeckResults::default() });
    /// The type behind an `impl Trait`, in terms of its function's parameters.
    fn hidden_type(opaque: DefId) -> Ty, stored_for = keys::opaque_types, on_cycle = Ty::error();
}

query::queries! {
    /// Constant evaluation. Each answer is `None` after an error has been reported.
    pub trait ConstQueries;

    fn eval_const(id: ConstId) -> Option<AllocId>, on_cycle = None;
    /// The value that a static starts with.
    fn eval_static(def: DefId) -> Option<AllocId>, on_cycle = None;
    fn eval_to_tree(id: ConstId) -> Option<Arc<ValueTree>>, on_cycle = None;
}
