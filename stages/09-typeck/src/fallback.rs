//! Gives a type to the variables that nothing has decided, if they have a default.
//!
//! ```text
//! let n = 1;                  {integer}  =>  i32
//! let x = return;             ?0         =>  `!` in edition 2024, and `()` before it
//! ```
//!
//! The second default changed between editions, so two lints find the code that depends on it.

use base::{Edition, HirId, Outcome};
use hir::HirQueries;
use query::InputQueries;
use traits::{Decider, Goal};
use types::*;

use crate::checker::Checker;
use crate::errors;

impl Checker<'_> {
    pub fn apply_defaults(&mut self) {
        // A variable that `!` was coerced to may have become a number's since.
        let (numbers, diverging): (Vec<_>, Vec<_>) = std::mem::take(&mut self.defaultable)
            .into_iter()
            .partition(|&(var, _)| !self.infer.shallow(var).is_unknown());
        for (var, at) in numbers {
            self.apply_default(var, at);
        }

        self.default_unconstrained_opaque_types();

        if !diverging.is_empty() && !self.results.has_errors {
            let variables: Vec<Ty> =
                diverging.iter().map(|&(var, _)| self.infer.shallow(var)).collect();
            self.lint_unsafe_calls(&variables);
            if self.never_fallback().is_unit() {
                self.lint_bounds_that_need_unit(&variables);
            }
        }
        for (var, at) in diverging {
            self.apply_default(var, at);
        }
    }

    fn apply_default(&mut self, var: Ty, at: HirId) {
        let TyKind::Infer(unbound) = self.infer.shallow(var).kind() else { return };
        // The mistake may be what left it undecided, and a guess would only cause more errors.
        if self.results.has_errors {
            self.infer.poison(var);
            return;
        }
        let default = match unbound.kind {
            InferKind::Int => Ty::int(IntTy::I32),
            InferKind::Float => Ty::new(TyKind::Float(FloatTy::F64)),
            InferKind::Any => self.never_fallback(),
        };
        let outer = self.infer.decide_as(Decider::Fallback);
        self.demand(var, default, at);
        self.infer.decide_as(outer);
        self.infer.explain(at, Outcome::Applied, move |infer| {
            let what = written_text(infer.cx, at).map_or("this".to_owned(), |it| format!("`{it}`"));
            format!("nothing decides the type of {what}, so it falls back to `{default}`")
        });
    }

    /// In `fn forever() -> impl Sized { forever() }` any type would do, and it is taken to be `()`.
    fn default_unconstrained_opaque_types(&mut self) {
        let hidden: Vec<Ty> = self.infer.opened.values().map(|opened| opened.hidden).collect();
        for var in hidden {
            let is_itself =
                |&ty: &Ty| self.infer.hidden_behind(self.infer.shallow(ty)) == Some(var);
            if self.infer.shallow(var).is_unknown() && self.results.types.values().any(is_itself) {
                _ = self.infer.unify(var, Ty::unit());
            }
        }
    }

    fn never_fallback(&self) -> Ty {
        if self.cx.options().edition >= Edition::E2024 { Ty::never() } else { Ty::unit() }
    }

    /// `if done { return } else { unsafe { mem::zeroed() } };` makes a value of type `!`.
    fn lint_unsafe_calls(&mut self, diverging: &[Ty]) {
        for (node, &mut (def, args)) in self.results.resolutions.iter_mut(self.owner) {
            if mentions(self.infer.resolve(args), diverging)
                && let Some(item) = self.cx.owned_item(def)
                && item.as_fn().is_some_and(|function| function.decl.is_unsafe)
            {
                self.cx.emit(errors::fallback_in_unsafe_call(def, node));
            }
        }
    }

    /// `parse_config()?;` may give any `T: Default`, which `()` is and `!` is not.
    fn lint_bounds_that_need_unit(&mut self, diverging: &[Ty]) {
        for obligation in self.infer.pending().to_vec() {
            let (Goal::Trait(goal), Some(at)) = (obligation.goal, obligation.origin) else {
                continue;
            };
            let goal = self.infer.resolve(goal);
            if !mentions(goal, diverging) {
                continue;
            }
            let with_never = self.as_if(goal, diverging, Ty::never());
            let with_unit = self.as_if(goal, diverging, Ty::unit());
            if !self.may_hold(with_never) && self.may_hold(with_unit) {
                self.cx.emit(errors::needs_unit_fallback(with_never, at));
                return;
            }
        }
    }

    /// The goal as it would be if each of the variables fell back to `fallback`.
    fn as_if(&mut self, goal: TraitRef, variables: &[Ty], fallback: Ty) -> TraitRef {
        self.infer.probe(|infer| {
            for &variable in variables {
                _ = infer.unify(variable, fallback);
            }
            infer.resolve(goal)
        })
    }
}

fn mentions(value: impl Foldable, variables: &[Ty]) -> bool {
    value.has_infer() && value.any_part(|part| variables.contains(&part))
}
