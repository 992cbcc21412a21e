//! Normalization: replaces `<Vec<u8> as IntoIterator>::Item` by `u8`.
//!
//! Unification compares types by their shape, so it must never meet a projection that stands for
//! something else. There are three outcomes:
//!
//! - An impl or a bound says what the type is.
//! - It is *rigid*: in `fn f<I: Iterator>`, `I::Item` is as abstract as `I`, and stays.
//! - It depends on an unknown. Then it becomes a new variable, with an obligation to fix that
//!   variable later.
//!
//! ```text
//! <Vec<u8> as IntoIterator>::Item     selects `impl<T> IntoIterator for Vec<T>`, with T = u8,
//!                                     whose `type Item = T` gives u8
//! I::Item                             u8 under `I: Iterator<Item = u8>`, and rigid under `I: Iterator`
//! <?0 as IntoIterator>::Item          ?1, and the goal `<?0 as IntoIterator>::Item == ?1` waits
//! ```
//!
//! The walk is from the inside out, so an alias is looked at only once its arguments are normal.

use base::{DefId, IndexMap};
use hir::HirLookups;
use query::Cx;
use types::*;

use crate::environment::{alias_bounds, dyn_predicates};
use crate::instances::member_args;
use crate::{Cause, Certainty, Failure, Goal, InferCx, RegionKind, Selection};

impl InferCx<'_> {
    /// Normalizes every alias in `value`, and erases its free lifetimes unless they are kept.
    pub fn normalize<T: Foldable>(&mut self, value: T, cause: &Cause) -> T {
        let value = self.forget_regions(value);
        if value.has_aliases() { value.fold(&mut Normalizer { infer: self, cause }) } else { value }
    }

    /// What a projection stands for, or else a variable that will come to stand for it.
    fn normalize_projection(&mut self, projection: Ty, args: GenericArgs, cause: &Cause) -> Ty {
        if let Some(known) = self.known_projection(projection) {
            return known;
        }
        if let Some(known) = self.normalized_by_query(projection, args, cause) {
            return known;
        }

        let nested = cause.nested(Goal::Projection(projection, projection));
        let result = match self.commit_if_ok(|this| this.project(projection, &nested)) {
            Ok(ty) => ty,
            // If it is not ambiguous but false, the obligation will fail too, and be reported.
            Err(_) => {
                let var = self.new_var(InferKind::Any);
                self.require(Goal::Projection(projection, var), cause);
                var
            }
        };
        self.remember_projection(projection, result);
        result
    }

    /// A query remembers its answer for every body. It cannot say why it failed, so then the work is
    /// done again here.
    fn normalized_by_query(&self, projection: Ty, args: GenericArgs, cause: &Cause) -> Option<Ty> {
        if cause.depth() > 0 || !self.opened.is_empty() {
            return None;
        }
        let normalized = self.cx.normalized(self.env_for_query(args)?, projection);
        if normalized.has_error() { None } else { Some(normalized) }
    }

    /// What a projection with normalized arguments stands for: itself, if it is rigid.
    pub(crate) fn project(&mut self, projection: Ty, cause: &Cause) -> Result<Ty, Failure> {
        let Some((assoc, args)) = projection.as_alias() else { return Ok(projection) };
        self.count_step(cause);
        if self.is_too_deep(cause) {
            return Err(Failure::Overflow);
        }
        if args.has_error() {
            return Ok(Ty::error());
        }
        if let TyKind::Opaque(..) = projection.kind() {
            return self.project_opaque(assoc, args, cause);
        }
        if args.type_at(0).is_unknown() {
            return Err(Failure::Ambiguous);
        }

        // As in selection, a bound wins over an impl.
        let Some(ty) = self.project_from_bounds(assoc, args, cause)? else {
            return self.project_from_impl(projection, assoc, args, cause);
        };
        // `T: Add<Output = T::Output>` says nothing new.
        if ty.erase_regions() == projection.erase_regions() {
            return Ok(self.resolve(ty));
        }
        self.require_own_bounds(assoc, args, cause);
        Ok(self.normalize(ty, cause))
    }

    /// Selects an impl of the trait, and reads the type out of it.
    fn project_from_impl(
        &mut self,
        projection: Ty,
        assoc: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Ty, Failure> {
        let bound = self.trait_of_projection(assoc, args);
        match self.select(bound, cause)? {
            // There is some impl, and nobody here can know which: the projection is rigid.
            Selection::Assumed | Selection::Object => Ok(self.resolve(projection)),
            // The only built-in impls with an associated type are those of futures and of calls.
            Selection::Builtin if let TyKind::Coroutine(_, own) = args.type_at(0).kind() => {
                Ok(CoroutineArgs(own).output())
            }
            Selection::Builtin => self.project_call(assoc, args, cause),
            Selection::Impl(def, impl_args) => {
                // An impl that lacks the type is reported where it is written.
                let Some(member) = self.cx.item(def).member(assoc.name(), true) else {
                    return Ok(Ty::error());
                };
                self.require_own_bounds(assoc, args, cause);
                let args = member_args(self.cx, member.def, impl_args, &args[bound.args.len()..]);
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
        match self.matching_projection_bounds(assoc, args, cause)[..] {
            [] => Ok(None),
            [_, _, ..] if args.has_infer() => Err(Failure::Ambiguous),
            [_] if self.would_be_a_guess(assoc, args, cause) => Err(Failure::Ambiguous),
            [(bound_args, ty), ..] => {
                Ok(self.unify_with_bound(bound_args, args, cause).then_some(ty))
            }
        }
    }

    /// Only one bound gives the type. Yet the projection may turn out to be one that none gives:
    ///
    /// ```text
    /// P: Lend<A, Loan = u8> + Lend<B>       <P as Lend<?0>>::Loan may be that of `Lend<B>`
    /// P: Family<Member<A> = u8>             P::Member<?0> may be `P::Member<B>`
    /// ```
    fn would_be_a_guess(&mut self, assoc: DefId, args: GenericArgs, cause: &Cause) -> bool {
        if !args.has_infer() {
            return false;
        }
        let bound = self.trait_of_projection(assoc, args);
        let mut own_types = args.types().skip(bound.args.types().count());
        own_types.any(|ty| matches!(ty.kind(), TyKind::Infer(_)))
            || self.is_open_among_bounds(bound, cause)
    }

    /// `P: Family`, for `P::Member<u8>`.
    fn trait_of_projection(&self, assoc: DefId, args: GenericArgs) -> TraitRef {
        let def = assoc.parent().expect("an associated type belongs to a trait");
        TraitRef { def, args: args.prefix(self.cx.generics_of(assoc).parent_count) }
    }

    /// The arguments and the type of each bound on `assoc` that could apply to `args`. It may be a
    /// `where` clause, or be declared by an alias or a `dyn`.
    fn matching_projection_bounds(
        &mut self,
        assoc: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Vec<(GenericArgs, Ty)> {
        let self_ty = args.type_at(0);
        let bounds = self.env.assumptions.iter().chain(alias_bounds(self.cx, self_ty));

        let mut matches: Vec<(GenericArgs, Ty)> = Vec::new();
        for bound in bounds.chain(dyn_predicates(self.cx, self_ty)) {
            if !matches!(bound.0, PredicateKind::Projection { assoc: of, .. } if of == assoc) {
                continue;
            }
            let bound = self.instantiate(self.forget_regions(bound), RegionKind::Open);
            let PredicateKind::Projection { args: bound_args, ty, .. } = bound else { continue };

            let is_repeated = matches.iter().any(|&(earlier, _)| earlier == bound_args);
            if is_repeated || cause.is_normalizing_part_of(bound_args) {
                continue;
            }
            if self.with_opaque_types_closed(|this| this.bound_applies(bound_args, args, cause)) {
                matches.push((bound_args, ty));
            }
        }
        matches
    }

    /// Whether a bound's arguments unify with the goal's. Nothing is changed.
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
        let Some((def, args)) = alias.as_alias() else { return alias };
        if matches!(alias.kind(), TyKind::Opaque(..)) && self.stays_opaque(alias, def) {
            return alias;
        }
        if alias.has_escaping_regions() {
            return self.normalize_under_binder(alias, cause);
        }
        self.look_behind(alias).unwrap_or_else(|| self.normalize_projection(alias, args, cause))
    }

    /// Whether an opaque type must be left as it is, with no look at what may be behind it.
    fn stays_opaque(&self, opaque: Ty, def: DefId) -> bool {
        if self.opened.contains_key(&def) {
            self.hidden_behind(opaque).is_some() && !self.opens_opaque_types
        } else {
            !self.may_see_through(def)
        }
    }

    /// In `for<'a> fn(T::Item<'a>)`, the result must still speak of `'a`. So a placeholder stands in
    /// for it while the solver works, and is exchanged back afterwards.
    fn normalize_under_binder(&mut self, alias: Ty, cause: &Cause) -> Ty {
        let normalized = self.tracking_bound_regions(|this| {
            this.commit_if_ok(|this| {
                let (opened, stand_ins) = this.with_placeholders(alias);
                let normalized = this.normalize_now(opened, cause).ok_or(())?;
                Ok(this.without_placeholders(normalized, &stand_ins))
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

    /// Undoes [`with_placeholders`](Self::with_placeholders).
    fn without_placeholders(&self, ty: Ty, stand_ins: &IndexMap<Region, Region>) -> Ty {
        ty.map_free_regions(|region, binders| {
            let original = stand_ins.iter().find(|(_, stand_in)| **stand_in == region);
            match original {
                Some((bound, _)) => bound.shifted_in(binders),
                None if self.keeps_free_regions() => region,
                None => Region::Erased,
            }
        })
    }

    /// What an alias stands for, unless that cannot be told yet.
    fn normalize_now(&mut self, alias: Ty, cause: &Cause) -> Option<Ty> {
        let first_new_var = self.var_count();
        let (normalized, certainty) =
            self.solve_new_with(|this| this.normalize_alias(alias, cause));

        let normalized = self.resolve(normalized);
        let is_new_var =
            |part: Ty| matches!(part.kind(), TyKind::Infer(var) if var.index >= first_new_var);
        let is_waiting = normalized.any_part(is_new_var);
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
        if ty.as_alias().is_some() { self.infer.normalize_alias(ty, self.cause) } else { ty }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        constant.evaluated(self.infer.cx)
    }
}

pub fn normalized(cx: &Cx, (env, ty): (TypingEnv, Ty)) -> Ty {
    let mut infer = InferCx::inside_query(cx, env);
    let (result, certainty) = infer.solve_new_with(|infer| infer.normalize(ty, &Cause::default()));
    let result = infer.resolve(result);
    if certainty == Certainty::No || result.has_infer() { Ty::error() } else { result }
}
