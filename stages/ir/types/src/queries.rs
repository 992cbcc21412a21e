//! The questions about types, grouped by the stage that answers them.

use std::sync::Arc;

use base::{DefId, Symbol};
use hir::{HirLookups, LangItem};
use query::Cx;

use crate::*;

query::queries! {
    /// What items declare. Answers are in terms of the item's own parameters, and not normalized.
    pub trait SignatureQueries;

    fn generics_of(def: DefId) -> Arc<Generics>, [stored];
    /// The type of an ADT, alias, constant, static, function or const parameter, an impl's `Self`,
    /// or a type parameter's default.
    fn type_of(def: DefId) -> Ty, [stored], on_cycle = Ty::error();
    /// The signature of a function, or of the constructor of a tuple struct or variant.
    fn fn_sig(def: DefId) -> FnSig, [stored];
    fn adt_def(def: DefId) -> Arc<AdtDef>, [stored];
    /// `None` for an inherent impl.
    fn impl_trait_ref(def: DefId) -> Option<TraitRef>, [stored], on_cycle = None;
    /// What must hold to use an item: its own bounds, after those of its trait or impl.
    fn predicates_of(def: DefId) -> List<Predicate>, [stored], on_cycle = List::empty();
    /// What `Self: Trait` implies: the supertraits, and their constraints.
    fn super_predicates_of(def: DefId) -> List<Predicate>, [stored], on_cycle = List::empty();
    /// The bounds that an associated type or an opaque type promises.
    fn item_bounds(def: DefId) -> List<Predicate>, [stored], on_cycle = List::empty();
    /// A trait and all of its supertraits, by name alone.
    fn supertrait_defs(def: DefId) -> List<DefId>, [stored], on_cycle = List::empty();
    /// The traits that `item` requires of its parameter number `index`, among those that lead to
    /// an associated type `name`. Asking for less than `predicates_of` lets `T: Add<T::Item>` work.
    fn bounds_naming(item: DefId, index: u32, name: Symbol) -> List<Predicate>, on_cycle = List::empty();
    /// How an ADT passes subtyping on from each of its parameters.
    fn variances_of(adt: DefId) -> Arc<[Variance]>, [stored];
    fn crate_variances() -> Arc<base::IndexMap<DefId, Vec<Variance>>>;
    /// What must outlive what in an ADT's arguments: as written, and as its fields imply.
    fn outlives_of(adt: DefId) -> List<Predicate>, [stored];
    fn crate_outlives() -> Arc<base::IndexMap<DefId, base::IndexSet<Predicate>>>;
    fn impls_by_trait(krate: DefId) -> Arc<ImplsByTrait>, [stored];
    /// The impls in one crate of one trait, or its inherent impls.
    fn impls_in(krate: DefId, of_trait: Option<DefId>) -> Arc<ImplIndex>, [stored];
    /// The impls in every crate of one trait, or the inherent impls.
    fn impls_of(of_trait: Option<DefId>) -> Arc<ImplIndex>;
    /// The discriminant of each variant of an enum, truncated to its `discriminant_ty`.
    fn discriminants(def: DefId) -> Arc<[u128]>, [stored], on_cycle = Arc::default();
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
    /// What keeps a trait from being used with `dyn`, as a clause for an error.
    fn why_not_dyn_compatible(def: DefId) -> Option<String>;
    /// What an impl's method returns where its trait says `impl Trait`. It is in terms of the impl's
    /// parameters, followed by those that the *trait's* method adds.
    fn refined_type(method: DefId, opaque: DefId) -> Ty, on_cycle = Ty::error();
}

query::queries! {
    pub trait TypeckQueries;

    /// The types in the body of a local owner.
    fn typeck(owner: DefId) -> Arc<TypeckResults>,
        on_cycle = Arc::new(TypeckResults { has_errors: true, ..TypeckResults::default() });
    /// The type behind an `impl Trait`, in terms of its function's parameters.
    fn hidden_type(opaque: DefId) -> Ty, [stored], on_cycle = Ty::error();
}

query::queries! {
    /// Constant evaluation. Each answer is `None` after an error has been reported.
    pub trait ConstQueries;

    fn eval_const(id: ConstId) -> Option<AllocId>, on_cycle = None;
    /// The value that a static starts with.
    fn eval_static(def: DefId) -> Option<AllocId>, on_cycle = None;
    fn eval_to_tree(id: ConstId) -> Option<Arc<ValueTree>>, on_cycle = None;
}

/// Shorthands over the queries.
pub trait TypeLookups {
    /// [`TraitQueries::normalized`], for anything that contains types.
    fn normalize<T: Foldable>(&self, env: TypingEnv, value: T) -> T;
    /// A part of a generic body as it is in the instance with these arguments.
    fn monomorphize<T: Foldable>(&self, args: GenericArgs, value: T) -> T;
    /// Whether `ty` implements a trait with no parameters, such as `Copy`, `Sized` or `Freeze`.
    fn implements(&self, env: TypingEnv, ty: Ty, marker: LangItem) -> bool;
    /// The `T` of a `Box<T>`.
    fn boxed_ty(&self, ty: Ty) -> Option<Ty>;
    /// What the built-in `*` gives: on a reference, a raw pointer or a `Box`.
    fn builtin_deref(&self, ty: Ty) -> Option<Ty>;
    /// The normalized fields of a tuple, a closure, or one variant of an ADT.
    fn field_types(&self, env: TypingEnv, ty: Ty, variant: usize) -> Vec<Ty>;
    /// The innermost last field of structs and tuples: the part that may be unsized.
    fn struct_tail(&self, env: TypingEnv, ty: Ty) -> Ty;
    /// The signature of a function item, a function pointer or a closure, with the lifetimes that
    /// each call chooses bound.
    fn bound_sig(&self, callee: Ty) -> Option<Binder<FnSig>>;
    /// The normalized signature of a function item, a function pointer or a closure.
    fn callable_sig(&self, env: TypingEnv, callee: Ty) -> Option<FnSig>;
    /// The function or constant with this name in a lang-item trait.
    fn lang_member(&self, of_trait: LangItem, name: &str) -> DefId;
    /// The arguments of a member that has only lifetimes of its own, given those of its parent.
    fn with_erased_lifetimes(&self, member: DefId, parent: GenericArgs) -> GenericArgs;
    /// Whether an instance takes its caller's location as a hidden last argument.
    fn tracks_caller(&self, instance: Instance) -> bool;
    /// The instance whose address is taken when a monomorphic function, or a closure that captures
    /// nothing, becomes a function pointer.
    fn function_pointer_to(&self, callee: Ty) -> Instance;
    /// The bits of a constant integer, `bool` or `char` that has no generic parameters.
    fn eval_to_bits(&self, def: DefId) -> Option<u128>;
}

impl TypeLookups for Cx {
    fn normalize<T: Foldable>(&self, env: TypingEnv, value: T) -> T {
        value.erase_regions().fold(&mut Normalize { cx: self, env })
    }

    fn monomorphize<T: Foldable>(&self, args: GenericArgs, value: T) -> T {
        self.normalize(TypingEnv::monomorphic(), value.substitute(args))
    }

    fn implements(&self, env: TypingEnv, ty: Ty, marker: LangItem) -> bool {
        self.holds(env, TraitRef::new(self.lang_item(marker), [ty]).into())
    }

    fn boxed_ty(&self, ty: Ty) -> Option<Ty> {
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        self.is_lang_item(def, LangItem::Box).then(|| args.type_at(0))
    }

    fn builtin_deref(&self, ty: Ty) -> Option<Ty> {
        ty.pointee().or_else(|| self.boxed_ty(ty))
    }

    fn field_types(&self, env: TypingEnv, ty: Ty, variant: usize) -> Vec<Ty> {
        match ty.kind() {
            TyKind::Tuple(elements) => elements.to_vec(),
            TyKind::Closure(_, args) => ClosureArgs(args).captures().to_vec(),
            TyKind::Adt(def, args) => {
                let adt = self.adt_def(def);
                let fields = adt.variants.get(variant).into_iter().flat_map(|v| &v.fields);
                fields.map(|field| self.normalize(env, field.ty.substitute(args))).collect()
            }
            _ => Vec::new(),
        }
    }

    fn struct_tail(&self, env: TypingEnv, ty: Ty) -> Ty {
        let mut tail = ty;
        // A struct that contains itself is an error elsewhere. Here it must only not hang.
        for _ in 0..256 {
            let Some(field) = last_field(self, tail) else { break };
            // An array's length is left alone: it may be the size of a pointer to this very struct.
            let is_passed_over = matches!(field.kind(), TyKind::Adt(..) | TyKind::Array(..));
            tail = if is_passed_over { field } else { self.normalize(env, field) };
        }
        tail
    }

    fn bound_sig(&self, callee: Ty) -> Option<Binder<FnSig>> {
        let (def, args) = match callee.kind() {
            TyKind::FnDef(def, args) => (def, args),
            TyKind::FnPtr(sig) => return Some(sig),
            TyKind::Closure(_, args) => return Some(ClosureArgs(args).sig()),
            _ => return None,
        };
        let generics = self.generics_of(def);
        let args = generics.params.iter().zip(args).map(|(param, arg)| match param.kind {
            GenericParamKind::Lifetime { late_bound: true } => {
                GenericArg::Lifetime(Region::Bound { depth: 0, index: param.index })
            }
            _ => arg.shifted_in(1),
        });
        Some(Binder(self.fn_sig(def).substitute(args.collect())))
    }

    fn callable_sig(&self, env: TypingEnv, callee: Ty) -> Option<FnSig> {
        let sig = match callee.kind() {
            TyKind::FnDef(def, args) => self.fn_sig(def).substitute(args),
            TyKind::FnPtr(sig) => sig.erased(),
            TyKind::Closure(_, args) => ClosureArgs(args).sig().erased(),
            _ => return None,
        };
        Some(self.normalize(env, sig))
    }

    fn lang_member(&self, of_trait: LangItem, name: &str) -> DefId {
        self.lang_item(of_trait).child(Symbol::new(name), 0)
    }

    fn with_erased_lifetimes(&self, member: DefId, parent: GenericArgs) -> GenericArgs {
        let erased = std::iter::repeat(GenericArg::Lifetime(Region::Erased));
        parent.iter().chain(erased).take(self.generics_of(member).params.len()).collect()
    }

    fn tracks_caller(&self, instance: Instance) -> bool {
        use hir::HirQueries;
        let is_marked = |def| self.owned_item(def).is_some_and(|item| item.attributes.track_caller);
        match instance {
            // An impl's method inherits the attribute from the trait's.
            Instance::Item(def, _) => {
                is_marked(def) || declaration_of(self, def).is_some_and(is_marked)
            }
            // A vtable reaches a method that takes `self` by value through a shim.
            Instance::Virtual(def, _) => {
                is_marked(def) && !matches!(self.fn_sig(def).inputs[0].kind(), TyKind::Param(_))
            }
            _ => false,
        }
    }

    fn function_pointer_to(&self, callee: Ty) -> Instance {
        let TyKind::FnDef(def, args) = callee.kind() else {
            return Instance::Shim(Shim::ClosureAsFunction(callee));
        };
        let instance = self.resolve_instance(TypingEnv::monomorphic(), def, args);
        match instance.expect("a monomorphic function resolves") {
            Instance::Intrinsic(..) | Instance::Virtual(..) => {
                Instance::Shim(Shim::Reify(def, args))
            }
            instance if self.tracks_caller(instance) => Instance::Shim(Shim::Reify(def, args)),
            instance => instance,
        }
    }

    fn eval_to_bits(&self, def: DefId) -> Option<u128> {
        match *self.eval_to_tree(ConstId { def, args: List::empty(), promoted: None })? {
            ValueTree::Leaf(bits) => Some(bits),
            ValueTree::Branch { .. } => None,
        }
    }
}

/// The last field of a struct or a tuple, not normalized.
fn last_field(cx: &Cx, ty: Ty) -> Option<Ty> {
    match ty.kind() {
        TyKind::Tuple(elements) => elements.last().copied(),
        TyKind::Adt(def, args) => {
            let adt = cx.adt_def(def);
            if adt.kind != AdtKind::Struct {
                return None;
            }
            Some(adt.variants[0].fields.last()?.ty.substitute(args))
        }
        _ => None,
    }
}

struct Normalize<'cx> {
    cx: &'cx Cx,
    env: TypingEnv,
}

impl Folder for Normalize<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if ty.has_aliases() { self.cx.normalized(self.env, ty) } else { ty }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        constant.evaluated(self.cx)
    }
}

impl Const {
    /// Runs an unevaluated constant. Any other is returned as it is.
    pub fn evaluated(self, cx: &Cx) -> Const {
        let ConstKind::Unevaluated(def) = self.kind() else { return self };
        let value = cx.eval_to_bits(def).map(|bits| ConstKind::Value(cx.type_of(def), bits));
        Const::new(value.unwrap_or(ConstKind::Error))
    }
}

/// The member of a trait that this member of an impl stands for.
fn declaration_of(cx: &Cx, member: DefId) -> Option<DefId> {
    let block = cx.container_of(member)?;
    let of_trait = block.as_impl()?.of_trait.as_ref()?.res.as_trait()?;
    Some(cx.item(of_trait).member(member.name(), false)?.def)
}
