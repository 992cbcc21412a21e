//! Normalization: replaces `<Vec<u8> as IntoIterator>::Item` by `u8`.
//!
//! Unification compares types by their shape, so it must never meet a projection that stands for
//! something else. There are three outcomes:
//!
//! - An impl or a bound says what the type is.
//! - It is *rigid*: in `fn f<I: Iterator>`, `I::Item` is as abstract as `I`, and stays.
//! - It depends on an unknown. Then it becomes a new variable, with an obligation to fix that
//!   variable later.

use base::DefId;
use hir::{HirLookups, HirQueries};
use query::Cx;
use types::*;

use crate::environment::{alias_bounds, dyn_predicates};
use crate::fulfill::Cause;
use crate::instances::member_args;
use crate::{Certainty, Failure, Goal, InferCx, RegionKind, Selection};

impl InferCx<'_> {
    /// Normalizes every alias in `value`, and erases its free lifetimes unless they are kept.
    pub fn normalize<T: Foldable>(&mut self, value: T, cause: &Cause) -> T {
        let value = self.forget_regions(value);
        if value.has_aliases() { value.fold(&mut Normalizer { infer: self, cause }) } else { value }
    }

    fn normalize_projection(&mut self, projection: Ty, args: GenericArgs, cause: &Cause) -> Ty {
        if let Some(known) = self.known_projection(projection) {
            return known;
        }
        if let Some(env) =
            self.env_for_query(args).filter(|_| cause.depth() == 0 && self.hidden_types.is_empty())
        {
            let normalized = self.cx.normalized(env, projection);
            if !normalized.has_error() {
                return normalized;
            }
        }
        let nested = cause.nested(Goal::Projection(projection, projection));
        let result =
            self.commit_if_ok(|this| this.project(projection, &nested)).unwrap_or_else(|_| {
                let var = self.new_var(InferKind::Any);
                self.require(Goal::Projection(projection, var), cause);
                var
            });
        self.remember_projection(projection, result);
        result
    }

    /// What a projection with normalized arguments stands for: itself, if it is rigid.
    pub(crate) fn project(&mut self, projection: Ty, cause: &Cause) -> Result<Ty, Failure> {
        let (assoc, args) = match projection.kind() {
            TyKind::Projection(assoc, args) => (assoc, args),
            // It is to be revealed, and had to wait for its arguments.
            TyKind::Opaque(_, args) if args.has_infer() => return Err(Failure::Ambiguous),
            TyKind::Opaque(def, args) => {
                return Ok(self.normalize_opaque(projection, def, args, cause));
            }
            _ => return Ok(projection),
        };
        self.count_step(cause);
        if cause.is_too_deep() {
            return Err(Failure::Overflow);
        } else if args.has_error() {
            return Ok(Ty::error());
        } else if args.type_at(0).is_unknown() {
            return Err(Failure::Ambiguous);
        } else if let Some(ty) = self.project_from_bounds(assoc, args, cause)? {
            // `T: Add<Output = T::Output>` says nothing new.
            let trivial = ty.erase_all_regions() == projection.erase_all_regions();
            return Ok(if trivial { projection } else { self.normalize(ty, cause) });
        }
        let of_trait = assoc.parent().expect("an associated type belongs to a trait");
        let trait_args = args.prefix(self.cx.generics_of(assoc).parent_count);
        match self.select(TraitRef { def: of_trait, args: trait_args }, cause)? {
            Selection::Assumed | Selection::Object => Ok(self.resolve(projection)),
            // The only built-in impls with an associated type are those of `FnOnce`.
            Selection::Builtin => self.result_of_call(args.type_at(0), args.type_at(1), cause),
            Selection::Impl(def, impl_args) => {
                let Some(member) = self.cx.item(def).member(assoc.name(), true) else {
                    return Ok(Ty::error());
                };
                let args = member_args(self.cx, member.def, impl_args, &args[trait_args.len()..]);
                Ok(self.normalize(self.cx.type_of(member.def).substitute(args), cause))
            }
        }
    }

    /// Looks for a bound such as `I: Iterator<Item = u8>`.
    fn project_from_bounds(
        &mut self,
        assoc: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Option<Ty>, Failure> {
        let self_ty = args.type_at(0);
        let bounds = self.env.assumptions.iter().chain(alias_bounds(self.cx, self_ty));
        let mut matches: Vec<(GenericArgs, Ty)> = Vec::new();
        for bound in bounds.chain(dyn_predicates(self.cx, self_ty)) {
            if matches!(bound.0, PredicateKind::Projection { assoc: of, .. } if of == assoc)
                && let PredicateKind::Projection { args: bound_args, ty, .. } =
                    self.instantiate(self.forget_regions(bound), RegionKind::Open)
                && !cause.is_normalizing_part_of(bound_args)
                && matches.iter().all(|&(earlier, _)| earlier != bound_args)
                && self.probe(|this| this.unify_with_bound(bound_args, args, cause))
            {
                matches.push((bound_args, ty));
            }
        }
        match matches[..] {
            [] => Ok(None),
            [_, _, ..] if args.has_infer() => Err(Failure::Ambiguous),
            [(bound_args, ty), ..] => {
                Ok(self.unify_with_bound(bound_args, args, cause).then_some(ty))
            }
        }
    }

    fn unify_with_bound(&mut self, bound: GenericArgs, goal: GenericArgs, cause: &Cause) -> bool {
        let bound = self.normalize_bound_args(bound, goal, cause);
        self.unify_args(bound, goal).is_ok()
    }

    /// The variable for the type behind one of the current function's own opaque types.
    pub fn hidden_behind(&self, opaque: Ty) -> Option<Ty> {
        let TyKind::Opaque(def, args) = opaque.kind() else { return None };
        let hidden = *self.hidden_types.get(&def)?;
        let own = self.cx.generics_of(def).identity();
        (self.resolve(args).erase_regions() == own.erase_regions()).then_some(hidden)
    }

    fn normalize_opaque(&mut self, opaque: Ty, def: DefId, args: GenericArgs, cause: &Cause) -> Ty {
        if let Some(var) = self.hidden_behind(opaque).filter(|_| self.opens_opaque_types) {
            return var;
        }
        if !self.env.reveal_opaque {
            return opaque;
        }
        if args.has_infer() {
            let var = self.new_var(InferKind::Any);
            self.require(Goal::Projection(opaque, var), cause);
            return var;
        }
        let nested = cause.nested(Goal::Projection(opaque, opaque));
        match revealed(self.cx, self.env, def, args) {
            Some(_) if nested.is_too_deep() => Ty::error(),
            Some(hidden) => self.normalize(hidden, &nested),
            None => opaque,
        }
    }
}

/// The type behind an opaque type. In a trait's method, it depends on the impl.
fn revealed(cx: &Cx, env: TypingEnv, opaque: DefId, args: GenericArgs) -> Option<Ty> {
    let is_function = |def: &DefId| cx.owned_item(*def).is_some_and(|item| item.as_fn().is_some());
    let function = opaque.ancestors().find(is_function)?;
    match cx.resolve_instance(env, function, args)? {
        Instance::Item(def, args) if def == function => {
            Some(cx.hidden_type(opaque).substitute(args))
        }
        Instance::Item(def, args) => {
            let (declared, written) = (cx.fn_sig(function).output, cx.fn_sig(def).output);
            Some(counterpart(cx, opaque, declared, written)?.substitute(args))
        }
        _ => None,
    }
}

/// The part of an impl's return type, `written`, that stands where the trait's has `opaque`.
pub fn counterpart(cx: &Cx, opaque: DefId, declared: Ty, written: Ty) -> Option<Ty> {
    let parts = |ty: Ty| match ty.kind() {
        TyKind::Adt(_, args) => args.types().collect(),
        TyKind::Tuple(elements) => elements.to_vec(),
        TyKind::Opaque(def, args) => {
            let bounds = cx.item_bounds(def).substitute(args).iter();
            let constrained = |bound: Predicate| match bound.0 {
                PredicateKind::Projection { ty, .. } => Some(ty),
                _ => None,
            };
            bounds.filter_map(constrained).collect()
        }
        _ => Vec::from_iter(ty.pointee().or(ty.element())),
    };
    if matches!(declared.kind(), TyKind::Opaque(def, _) if def == opaque) {
        return Some(written);
    }
    let mut pairs = parts(declared).into_iter().zip(parts(written));
    pairs.find_map(|(declared, written)| counterpart(cx, opaque, declared, written))
}

struct Normalizer<'a, 'cx> {
    infer: &'a mut InferCx<'cx>,
    cause: &'a Cause,
}

impl Folder for Normalizer<'_, '_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if !ty.has_aliases() {
            return ty;
        }
        let ty = ty.fold_parts(self);
        if !matches!(ty.kind(), TyKind::Projection(..) | TyKind::Opaque(..)) {
            return ty;
        }
        let mut alias = self.infer.resolve(ty);
        if alias.free_regions().iter().any(|region| matches!(region, Region::Bound { .. })) {
            if let Some(normalized) = self.infer.normalize_under_binder(alias) {
                return normalized;
            }
            alias = alias.erase_regions();
        }
        match alias.kind() {
            TyKind::Projection(_, args) => self.infer.normalize_projection(alias, args, self.cause),
            TyKind::Opaque(def, args) => self.infer.normalize_opaque(alias, def, args, self.cause),
            _ => alias,
        }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        constant.evaluated(self.infer.cx)
    }
}

pub fn normalized(cx: &Cx, (env, ty): (TypingEnv, Ty)) -> Ty {
    let mut infer = InferCx::inside_query(cx, env);
    let mut result = ty;
    let certainty = infer.solve_new(|infer| {
        result = infer.normalize(ty, &Cause::default());
        true
    });
    match infer.resolve(result) {
        result if certainty == Certainty::No || result.has_infer() => Ty::error(),
        result if env.reveal_opaque => result.erase_all_regions(),
        result => result,
    }
}
