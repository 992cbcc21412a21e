//! Normalization: replaces `<Vec<u8> as IntoIterator>::Item` by `u8`.
//!
//! Unification compares types by their shape, so it must never meet a projection that stands for
//! something else. There are three outcomes:
//!
//! - An impl or a bound says what the type is.
//! - It is *rigid*: in `fn f<I: Iterator>`, `I::Item` is as abstract as `I`, and stays.
//! - It depends on an unknown. Then it becomes a new variable, with an obligation to fix that
//!   variable later.

use base::{DefId, IndexMap};
use hir::HirLookups;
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
            self.env_for_query(args).filter(|_| cause.depth() == 0 && self.opened.is_empty())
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
        let (TyKind::Projection(assoc, args) | TyKind::Opaque(assoc, args)) = projection.kind()
        else {
            return Ok(projection);
        };
        self.count_step(cause);
        if self.is_too_deep(cause) {
            return Err(Failure::Overflow);
        } else if args.has_error() {
            return Ok(Ty::error());
        } else if let TyKind::Opaque(..) = projection.kind() {
            return self.project_opaque(assoc, args, cause);
        } else if args.type_at(0).is_unknown() {
            return Err(Failure::Ambiguous);
        }

        if let Some(ty) = self.project_from_bounds(assoc, args, cause)? {
            // `T: Add<Output = T::Output>` says nothing new.
            if ty.erase_regions() == projection.erase_regions() {
                return Ok(self.resolve(ty));
            }
            self.require_own_bounds(assoc, args, cause);
            return Ok(self.normalize(ty, cause));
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
                self.require_own_bounds(assoc, args, cause);
                let args = member_args(self.cx, member.def, impl_args, &args[trait_args.len()..]);
                Ok(self.normalize(self.cx.type_of(member.def).substitute(args), cause))
            }
        }
    }

    /// An impl's `type Item<'a> = &'a T` exists only because of `where Self: 'a`.
    fn require_own_bounds(&mut self, assoc: DefId, args: GenericArgs, cause: &Cause) {
        let of_trait = assoc.parent().expect("an associated type belongs to a trait");
        let inherited = self.cx.predicates_of(of_trait).len();
        for bound in self.cx.predicates_of(assoc).iter().skip(inherited) {
            self.require_predicate(bound.substitute(args), cause);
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
                && self.bound_applies(bound_args, args, cause)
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

    fn bound_applies(&mut self, bound: GenericArgs, goal: GenericArgs, cause: &Cause) -> bool {
        let unifies = |this: &mut Self| this.unify_with_bound(bound, goal, cause);
        // A `dyn` has no other source for its associated types, so there is nothing to choose.
        let is_object = matches!(goal.type_at(0).kind(), TyKind::Dyn(..));
        if self.is_higher_ranked(goal) && !is_object {
            self.passes_leak_check(unifies)
        } else {
            self.probe(unifies)
        }
    }

    fn unify_with_bound(&mut self, bound: GenericArgs, goal: GenericArgs, cause: &Cause) -> bool {
        let bound = self.normalize_bound_args(bound, goal, cause);
        self.unify_args(bound, goal).is_ok()
    }

    /// Normalizes a projection or an opaque type, whose arguments are normalized.
    fn normalize_alias(&mut self, alias: Ty, cause: &Cause) -> Ty {
        let alias = self.resolve(alias);
        let args = match alias.kind() {
            TyKind::Opaque(..)
                if self.hidden_behind(alias).is_some() && !self.opens_opaque_types =>
            {
                return alias;
            }
            TyKind::Opaque(def, _)
                if !self.opened.contains_key(&def) && !self.may_see_through(def) =>
            {
                return alias;
            }
            TyKind::Projection(_, args) | TyKind::Opaque(_, args) => args,
            _ => return alias,
        };
        if alias.has_escaping_regions() {
            return self.normalize_under_binder(alias, cause);
        }
        self.look_behind(alias).unwrap_or_else(|| self.normalize_projection(alias, args, cause))
    }

    /// In `for<'a> fn(T::Item<'a>)`, the result must still speak of `'a`. So a placeholder stands in
    /// for it while the solver works, and is exchanged back afterwards.
    fn normalize_under_binder(&mut self, alias: Ty, cause: &Cause) -> Ty {
        let normalized = self.tracking_bound_regions(|this| {
            this.commit_if_ok(|this| {
                let (opened, stand_ins) = this.with_placeholders(alias);
                let normalized = this.normalize_now(opened, cause).ok_or(())?;
                Ok(normalized.map_free_regions(|region, binders| {
                    let original = stand_ins.iter().find(|(_, stand_in)| **stand_in == region);
                    match original {
                        Some((bound, _)) => bound.shifted_in(binders),
                        None if this.keeps_free_regions() => region,
                        None => Region::Erased,
                    }
                }))
            })
        });
        // It fails, or waits for a variable. An obligation will say which.
        normalized.unwrap_or_else(|()| {
            let (opened, _) = self.with_placeholders(alias);
            self.normalize_alias(opened, cause)
        })
    }

    /// Replaces the lifetimes that are bound around a type, and says which stands for which.
    fn with_placeholders(&mut self, ty: Ty) -> (Ty, IndexMap<Region, Region>) {
        let mut stand_ins = IndexMap::default();
        let opened = ty.map_free_regions(|region, binders| {
            let Some(bound @ Region::Bound { .. }) = region.shifted_out(binders) else {
                return region;
            };
            *stand_ins.entry(bound).or_insert_with(|| self.new_region(RegionKind::Placeholder))
        });
        (opened, stand_ins)
    }

    /// What an alias stands for, unless that cannot be told yet.
    fn normalize_now(&mut self, alias: Ty, cause: &Cause) -> Option<Ty> {
        let first_new_var = self.var_count();
        let mut normalized = alias;
        let certainty = self.solve_new(|this| {
            normalized = this.normalize_alias(alias, cause);
            true
        });

        let normalized = self.resolve(normalized);
        let mut is_waiting = false;
        normalized.walk(|part| {
            is_waiting |= matches!(part.kind(), TyKind::Infer(var) if var.index >= first_new_var);
        });
        (certainty != Certainty::No && !is_waiting).then_some(normalized)
    }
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
        self.infer.normalize_alias(ty, self.cause)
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
        result => result,
    }
}
