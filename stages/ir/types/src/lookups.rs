//! Small questions about types that are put together from the queries, and not worth remembering.

use base::{DefId, Symbol};
use hir::{HirLookups, HirQueries, LangItem};
use query::Cx;

use crate::*;

/// Shorthands over the queries.
pub trait TypeLookups {
    /// [`TraitQueries::normalized`], for anything that contains types.
    fn normalize<T: Foldable>(&self, env: TypingEnv, value: T) -> T;
    /// A part of a generic body as it is in the instance with these arguments.
    fn monomorphize<T: Foldable>(&self, args: GenericArgs, value: T) -> T;
    /// Whether `ty` implements a trait with no parameters, such as `Copy` or `Freeze`.
    fn implements(&self, env: TypingEnv, ty: Ty, marker: LangItem) -> bool;
    /// Whether this is an `auto trait`, such as `Send`: a type has it if all of its parts do.
    fn is_auto_trait(&self, def: DefId) -> bool;
    /// The `T` of a `Box<T>`.
    fn boxed_ty(&self, ty: Ty) -> Option<Ty>;
    /// What the built-in `*` gives: on a reference, a raw pointer or a `Box`.
    fn builtin_deref(&self, ty: Ty) -> Option<Ty>;
    /// The normalized fields of a tuple, a closure, or one variant of an ADT. Those of a coroutine
    /// are what it starts with: its captures.
    fn field_types(&self, env: TypingEnv, ty: Ty, variant: usize) -> Vec<Ty>;
    /// The signature of a function item, a function pointer or a closure, with the lifetimes that
    /// each call chooses bound.
    fn bound_sig(&self, callee: Ty) -> Option<Binder<FnSig>>;
    /// The normalized signature of a function item, a function pointer or a closure.
    fn callable_sig(&self, env: TypingEnv, callee: Ty) -> Option<FnSig>;
    /// The function in whose result an opaque type is written.
    fn function_returning(&self, opaque: DefId) -> DefId;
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

    fn is_auto_trait(&self, def: DefId) -> bool {
        self.item(def).as_trait().is_some_and(|declaration| declaration.is_auto)
    }

    fn boxed_ty(&self, ty: Ty) -> Option<Ty> {
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        self.is_lang_item(def, LangItem::Box).then(|| args.type_at(0))
    }

    fn builtin_deref(&self, ty: Ty) -> Option<Ty> {
        ty.pointee().or_else(|| self.boxed_ty(ty))
    }

    fn field_types(&self, env: TypingEnv, ty: Ty, variant: usize) -> Vec<Ty> {
        use TyKind::*;
        match ty.kind() {
            Tuple(elements) => elements.to_vec(),
            Closure(_, args) => ClosureArgs(args).captures().to_vec(),
            Coroutine(_, args) => CoroutineArgs(args).captures().to_vec(),
            Adt(def, args) => {
                let adt = self.adt_def(def);
                let fields = adt.variants.get(variant).into_iter().flat_map(|v| &v.fields);
                fields.map(|field| self.normalize(env, field.ty.substitute(args))).collect()
            }
            Bool | Char | Int(_) | Float(_) | Str | Never | Array(..) | Slice(_) | Ref(..)
            | RawPtr(..) | FnDef(..) | FnPtr(_) | Dyn(..) | Projection(..) | Opaque(..)
            | Param(_) | Infer(_) | Error => Vec::new(),
        }
    }

    fn bound_sig(&self, callee: Ty) -> Option<Binder<FnSig>> {
        use TyKind::*;
        match callee.kind() {
            FnDef(def, args) => Some(bind_late_lifetimes(self, def, args)),
            FnPtr(sig) => Some(sig),
            Closure(..) if let Some(closure) = AsyncClosure::of(callee) => {
                Some(closure.sig_by_value())
            }
            Closure(_, args) => Some(ClosureArgs(args).sig()),
            Bool | Char | Int(_) | Float(_) | Str | Never | Tuple(_) | Array(..) | Slice(_)
            | Ref(..) | RawPtr(..) | Adt(..) | Coroutine(..) | Dyn(..) | Projection(..)
            | Opaque(..) | Param(_) | Infer(_) | Error => None,
        }
    }

    fn callable_sig(&self, env: TypingEnv, callee: Ty) -> Option<FnSig> {
        let sig = if let TyKind::FnDef(def, args) = callee.kind() {
            self.fn_sig(def).substitute(args)
        } else {
            self.bound_sig(callee)?.erased()
        };
        Some(self.normalize(env, sig))
    }

    fn function_returning(&self, opaque: DefId) -> DefId {
        let is_function =
            |def: &DefId| self.owned_item(*def).is_some_and(|item| item.as_fn().is_some());
        opaque.ancestors().find(is_function).expect("an opaque type lies in a function's signature")
    }

    fn lang_member(&self, of_trait: LangItem, name: &str) -> DefId {
        self.lang_item(of_trait).child(Symbol::new(name), 0)
    }

    fn with_erased_lifetimes(&self, member: DefId, parent: GenericArgs) -> GenericArgs {
        let erased = std::iter::repeat(GenericArg::Lifetime(Region::Erased));
        parent.iter().chain(erased).take(self.generics_of(member).params.len()).collect()
    }

    fn tracks_caller(&self, instance: Instance) -> bool {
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
            Instance::Intrinsic(..) | Instance::Shim(_) => false,
        }
    }

    fn function_pointer_to(&self, callee: Ty) -> Instance {
        let TyKind::FnDef(def, args) = callee.kind() else {
            return Instance::Shim(Shim::ClosureAsFunction(callee));
        };
        let instance = self.resolve_instance(TypingEnv::monomorphic(), def, args);
        let instance = instance.expect("a monomorphic function resolves");

        // A call through a pointer needs an address, and passes no hidden argument.
        let has_no_address = matches!(instance, Instance::Intrinsic(..) | Instance::Virtual(..));
        if has_no_address || self.tracks_caller(instance) {
            Instance::Shim(Shim::Reify(def, args))
        } else {
            instance
        }
    }

    fn eval_to_bits(&self, def: DefId) -> Option<u128> {
        match *self.eval_to_tree(ConstId { def, args: List::empty(), promoted: None })? {
            ValueTree::Leaf(bits) => Some(bits),
            ValueTree::Branch { .. } => None,
        }
    }
}

/// `fn first<'a, T>(&'a [T]) -> &'a T` with `T = u8` is `for<'a> fn(&'a [u8]) -> &'a u8`.
fn bind_late_lifetimes(cx: &Cx, function: DefId, args: GenericArgs) -> Binder<FnSig> {
    let generics = cx.generics_of(function);
    let under_binder = generics.params.iter().zip(args).map(|(param, arg)| {
        if param.is_late_bound() {
            GenericArg::Lifetime(Region::Bound { depth: 0, index: param.index })
        } else {
            arg.shifted_in(1)
        }
    });
    Binder(cx.fn_sig(function).substitute(under_binder.collect()))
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
