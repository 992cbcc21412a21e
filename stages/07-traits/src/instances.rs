//! From the function that a call names to the code that it runs.
//!
//! ```text
//! Clone::clone::<String>          the `clone` in `impl Clone for String`
//! Clone::clone::<(u8, bool)>      a shim, which the compiler writes
//! Debug::fmt::<dyn Debug>         whatever the vtable holds
//! Clone::clone::<T>               not known until `T` is
//! ```

use base::DefId;
use hir::intrinsic::{ControlOp, Intrinsic};
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
use query::Cx;
use types::*;

use crate::{Cause, Certainty, InferCx, Selection};

pub fn resolve_instance(
    cx: &Cx,
    (env, def, args): (TypingEnv, DefId, GenericArgs),
) -> Option<Instance> {
    // What is no item itself is a variant, a closure or a `const` block.
    let Some(item) = cx.owned_item(def) else {
        let is_variant = matches!(cx.item(cx.owner_of(def)).kind, ItemKind::Adt(_));
        return Some(if is_variant {
            Instance::Shim(Shim::Constructor(def, args))
        } else {
            Instance::Item(def, args)
        });
    };
    if let Some(container) = cx.container_of(def)
        && container.as_trait().is_some()
    {
        return resolve_trait_member(cx, env, container.def, def, args);
    }
    Some(resolve_item(cx, &item, args))
}

/// An item that belongs to no trait runs its own body, unless it is one that has none.
fn resolve_item(cx: &Cx, item: &hir::Item, args: GenericArgs) -> Instance {
    if let ItemKind::Adt(_) = item.kind {
        return Instance::Shim(Shim::Constructor(item.def, args));
    }
    if cx.is_lang_item(item.def, LangItem::DropInPlace) {
        return Instance::Shim(Shim::DropGlue(args.type_at(0)));
    }

    match item.attributes.intrinsic {
        None => Instance::Item(item.def, args),
        // This is how a `Box<dyn FnOnce()>` is called, though its closure cannot be moved out.
        Some(Intrinsic::Control(ControlOp::CallOnceInPlace)) => {
            let call_once = cx.lang_member(LangItem::FnOnce, "call_once");
            if let TyKind::Dyn(..) = args.type_at(0).kind() {
                Instance::Virtual(call_once, args)
            } else {
                Instance::Shim(Shim::MethodInPlace(call_once, args))
            }
        }
        Some(_) => Instance::Intrinsic(item.def, args),
    }
}

/// Asks the solver why the trait is implemented. Each answer has its own kind of code.
fn resolve_trait_member(
    cx: &Cx,
    env: TypingEnv,
    of_trait: DefId,
    def: DefId,
    args: GenericArgs,
) -> Option<Instance> {
    let trait_args = args.prefix(cx.generics_of(def).parent_count);
    let mut infer = InferCx::inside_query(cx, env);
    let mut selected = None;
    // The impl's conditions are solved too: they may be all that fixes one of its parameters.
    let certainty = infer.solve_new(|infer| {
        selected =
            infer.select(TraitRef { def: of_trait, args: trait_args }, &Cause::default()).ok();
        selected.is_some()
    });
    if certainty == Certainty::No {
        return None;
    }

    let provided_by_trait = Instance::Item(def, args);
    Some(match selected? {
        Selection::Assumed => return None,
        Selection::Object if cx.is_dispatchable(def) => Instance::Virtual(def, args),
        Selection::Object => provided_by_trait,
        Selection::Builtin => {
            builtin_method(cx, of_trait, def, args.type_at(0)).unwrap_or(provided_by_trait)
        }
        Selection::Impl(block, impl_args) => match cx.item(block).member(def.name(), false) {
            Some(member) => {
                let impl_args = infer.resolve(impl_args).erase_regions();
                let own_args = &args[trait_args.len()..];
                Instance::Item(member.def, member_args(cx, member.def, impl_args, own_args))
            }
            None => provided_by_trait,
        },
    })
}

/// The method of a built-in impl of `Clone`, of `Future`, or of a trait for calls.
fn builtin_method(cx: &Cx, of_trait: DefId, method: DefId, self_ty: Ty) -> Option<Instance> {
    if method == cx.lang_member(LangItem::Clone, "clone") {
        return Some(Instance::Shim(Shim::Clone(self_ty)));
    }
    if let TyKind::Coroutine(_, args) = self_ty.kind() {
        return Some(Instance::Item(self_ty.coroutine_body()?, args));
    }

    let called_as = CallTrait::named(cx, of_trait)?.kind;
    if AsyncClosure::of(self_ty).is_some() {
        return Some(Instance::Shim(Shim::StartFuture(self_ty, called_as)));
    }
    let TyKind::Closure(def, args) = self_ty.kind() else {
        return Some(Instance::Shim(Shim::CallFunction(self_ty, called_as)));
    };
    // A body that takes `&self` serves for `&mut self` as it is, but not for `self`.
    let needs_adapter = called_as == ClosureKind::FnOnce && ClosureArgs(args).kind() != called_as;
    Some(if needs_adapter {
        Instance::Shim(Shim::CallClosureOnce(self_ty))
    } else {
        Instance::Item(def, args)
    })
}

/// The arguments of an impl's member: the impl's, and then those that the trait's member was
/// given. The two need not declare the same lifetimes, so those carry over only if they do.
pub fn member_args(
    cx: &Cx,
    member: DefId,
    impl_args: GenericArgs,
    own: &[GenericArg],
) -> GenericArgs {
    let generics = cx.generics_of(member);
    let is_lifetime = |arg: &GenericArg| matches!(arg, GenericArg::Lifetime(_));
    let lifetimes_carry_over = own.len() == generics.own_params().len();
    let mut lifetimes = own.iter().copied().filter(is_lifetime);
    let mut others = own.iter().copied().filter(|arg| !is_lifetime(arg));

    // If the two disagree on their types and constants, the check of the impl reports it.
    let own = generics.own_params().iter().map(|param| match param.kind {
        GenericParamKind::Lifetime { .. } => match lifetimes.next() {
            Some(lifetime) if lifetimes_carry_over => lifetime,
            Some(_) | None => GenericArg::Lifetime(Region::Erased),
        },
        GenericParamKind::Type => {
            others.next().and_then(GenericArg::as_type).unwrap_or_else(Ty::error).into()
        }
        GenericParamKind::Const => {
            let constant = others.next().filter(|arg| matches!(arg, GenericArg::Const(_)));
            constant.unwrap_or_else(|| GenericArg::Const(Const::new(ConstKind::Error)))
        }
    });
    impl_args.iter().chain(own).collect()
}
