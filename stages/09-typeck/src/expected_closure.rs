//! Works out what is expected of a closure, before its body is looked at.
//!
//! ```text
//! let f: fn(u8) -> bool = |n| ..          the type says it
//! let f: &dyn Fn(u8) -> bool = &|n| ..    the bounds of the `dyn` say it
//! numbers.filter(|n| ..)                  two obligations that wait for ?F say it:
//!     ?F: FnMut<(&u8,)>                       gives the kind
//!     <?F as FnOnce<(&u8,)>>::Output == bool  gives the signature
//! ```

use traits::Goal;
use types::*;

use crate::blame::subject_of;
use crate::checker::Checker;

/// As much as is known of the closure that is wanted.
#[derive(Default)]
pub(crate) struct Deduced {
    pub inputs: Option<List<Ty>>,
    pub output: Option<Ty>,
    pub kind: Option<ClosureKind>,
    /// The signature again, if each call chooses some of its lifetimes.
    pub bound_sig: Option<Binder<FnSig>>,
}

impl Checker<'_> {
    /// What a closure must be like, to be of the type `expected`.
    pub fn deduce(&mut self, expected: Ty, is_async: bool) -> Deduced {
        let expected = self.resolved(expected);
        let plain = self.deduce_from(expected, false);
        if !is_async {
            return plain;
        }

        let deduced = self.deduce_from(expected, true);
        if deduced.inputs.is_some() {
            return deduced;
        }
        // With `F: Fn(u8) -> Fut`, the body of an `async` closure is to give the `Output` of `Fut`.
        let output = plain.output.and_then(|future| self.expected_output_of(future));
        let output = output.unwrap_or_else(|| self.new_var());
        let bound_sig = plain.bound_sig.map(|Binder(sig)| Binder(FnSig { output, ..sig }));
        Deduced { output: Some(output), bound_sig, ..plain }
    }

    /// What the bounds of the `Fn` family say, or those of the `AsyncFn` family.
    fn deduce_from(&mut self, expected: Ty, is_async: bool) -> Deduced {
        if let TyKind::FnPtr(bound) = expected.kind() {
            let FnSig { inputs, output, .. } = bound.erased();
            let bound_sig = Some(Binder(FnSig::new(bound.0.inputs, bound.0.output)));
            return Deduced { inputs: Some(inputs), output: Some(output), kind: None, bound_sig };
        }

        let mut deduced = Deduced::default();
        for goal in self.goals_about(expected) {
            self.learn_from(goal, is_async, &mut deduced);
        }
        Deduced { bound_sig: self.higher_ranked_signature(expected, is_async), ..deduced }
    }

    /// What a variable has been required to implement, or what a `dyn` promises.
    fn goals_about(&self, expected: Ty) -> Vec<Goal> {
        if let TyKind::Infer(var) = expected.kind() {
            let pending = self.infer.pending_on(var).iter();
            pending.flat_map(|obligation| self.with_implied(obligation.goal, expected)).collect()
        } else {
            traits::dyn_predicates(self.cx, expected).into_iter().filter_map(as_goal).collect()
        }
    }

    fn learn_from(&self, goal: Goal, is_async: bool, deduced: &mut Deduced) {
        match goal {
            // `Fn` brings `FnMut` and `FnOnce` with it, and is the one that counts.
            Goal::Trait(bound) => {
                if let Some(call) = CallTrait::named(self.cx, bound.def)
                    && call.is_async == is_async
                {
                    let required = call.kind;
                    deduced.kind = Some(deduced.kind.map_or(required, |kind| kind.min(required)));
                }
            }
            // The first signature is kept, unless it leaves the result open.
            Goal::Projection(projection, output) => {
                if let TyKind::Projection(assoc, args) = projection.kind()
                    && let Some(inputs) = self.inputs_of_call(assoc, args, is_async)
                    && deduced.output.is_none_or(Ty::is_unknown)
                {
                    deduced.inputs = Some(inputs);
                    deduced.output = Some(output);
                }
            }
            Goal::ClosureKind(..) | Goal::ConstHasType(..) => {}
        }
    }

    /// The `A` and `B` of the projection `<F as FnOnce<(A, B)>>::Output`.
    fn inputs_of_call(
        &self,
        assoc: base::DefId,
        args: GenericArgs,
        is_async: bool,
    ) -> Option<List<Ty>> {
        let once = CallTrait { kind: ClosureKind::FnOnce, is_async };
        if assoc != self.cx.lang_member(once.lang_item(), "Output") {
            return None;
        }
        let TyKind::Tuple(inputs) = args.type_at(1).kind() else { return None };
        Some(inputs)
    }

    /// A goal has its lifetimes erased. To see that `Fn(&T) -> &U` ties the two together, this looks
    /// at the bounds as they were written.
    fn higher_ranked_signature(&self, expected: Ty, is_async: bool) -> Option<Binder<FnSig>> {
        let pending = if let TyKind::Infer(var) = expected.kind() {
            self.infer.pending_on(var)
        } else {
            self.infer.pending()
        };
        let mut written = Vec::new();
        for obligation in pending {
            if self.with_implied(obligation.goal, expected).is_empty() {
                continue;
            }
            if let Some(bound) = obligation.higher_ranked {
                written.push(self.infer.resolve(bound));
            } else if let Goal::Trait(bound) = obligation.goal {
                // A bound with no `for<..>` may have a supertrait with one.
                written.push(self.infer.resolve(bound).into());
            }
        }

        let mut bounds = traits::elaborate(self.cx, written);
        bounds.extend(traits::dyn_predicates(self.cx, expected));
        bounds.into_iter().find_map(|bound| {
            let PredicateKind::Projection { assoc, args, ty } = bound.0 else { return None };
            Some(Binder(FnSig::new(self.inputs_of_call(assoc, args, is_async)?, ty)))
        })
    }

    /// A pending goal and what its supertraits imply, if it is about `subject`.
    fn with_implied(&self, goal: Goal, subject: Ty) -> Vec<Goal> {
        let goal = self.infer.resolve(goal);
        if subject_of(goal) != Some(subject) {
            return Vec::new();
        }
        let Goal::Trait(bound) = goal else { return vec![goal] };

        // What a supertrait says of the signature is not normalized, and may be of no use.
        let is_usable =
            |implied: &Predicate| implied.as_trait().is_some() || !implied.has_aliases();
        let implied = traits::elaborate(self.cx, [bound.into()]);
        implied.into_iter().filter(is_usable).filter_map(as_goal).collect()
    }
}

fn as_goal(predicate: Predicate) -> Option<Goal> {
    match predicate.erased() {
        PredicateKind::Trait(trait_ref) => Some(Goal::Trait(trait_ref)),
        PredicateKind::Projection { assoc, args, ty } => {
            Some(Goal::Projection(Ty::new(TyKind::Projection(assoc, args)), ty))
        }
        PredicateKind::TypeOutlives(..)
        | PredicateKind::RegionOutlives(..)
        | PredicateKind::ConstHasType(..) => None,
    }
}
