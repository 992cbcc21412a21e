//! Remembers what bound each inference variable, so that a reason can say what decided a type.
//!
//! ```text
//! let mut list = Vec::new();      Vec<_>
//! list.push(7);                   Vec<{integer}>      this call
//! total(list);                    Vec<u8>             its bound `Vec<{integer}>: Weigh`
//! ```
//!
//! An obligation may be solved long after it was made, in the middle of some other statement. So
//! what it binds is put down to the code that needs it, and not to the code that is being checked.
//!
//! Nothing is remembered while the journal is off.

use base::{HashMap, HirId};
use types::*;

use crate::{Goal, InferCx, Obligation};

/// What is at work when a variable is bound.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Decider {
    /// This expression or statement needs two types to agree.
    Code(HirId),
    /// The solver, on a goal that this code needs. The goal is as it was known at the time.
    Goal(HirId, Goal),
    /// The default for a variable that nothing has decided.
    Fallback,
    /// One of the checks that wait for the end of the body.
    #[default]
    LastChecks,
}

/// One step by which a type became better known.
pub struct Decision {
    pub decider: Decider,
    /// What was known of the type afterwards.
    pub ty: Ty,
}

#[derive(Default)]
pub(crate) struct Decisions {
    decider: Decider,
    /// The last binding of each variable, which may since have been undone.
    bindings: HashMap<GenericArg, Binding>,
}

#[derive(Clone, Copy)]
struct Binding {
    value: GenericArg,
    decider: Decider,
    /// Its position in the log.
    moment: usize,
}

impl InferCx<'_> {
    /// Puts the bindings from now on down to `decider`. Returns the one before, to be put back.
    pub fn decide_as(&mut self, decider: Decider) -> Decider {
        std::mem::replace(&mut self.decisions.decider, decider)
    }

    /// Runs `work`, which takes a step in the proof of `obligation`.
    pub(crate) fn deciding_for<R>(
        &mut self,
        obligation: &Obligation,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let Some(origin) = obligation.origin.filter(|_| self.cx.journal().is_on()) else {
            return work(self);
        };
        // The programmer knows the goal that their code needs, and not the conditions of impls.
        let root = obligation.ancestors().last().unwrap_or(obligation);
        let outer = self.decide_as(Decider::Goal(origin, root.goal));
        let result = work(self);
        self.decide_as(outer);
        result
    }

    pub(crate) fn note_binding(&mut self, var: GenericArg, value: GenericArg) {
        let binding = Binding { value, decider: self.decisions.decider, moment: self.progress() };
        self.decisions.bindings.insert(var, binding);
    }

    /// How `ty`, as it was known once, came to be what it is now.
    pub fn decisions_on(&self, mut ty: Ty) -> Vec<Decision> {
        let mut decisions: Vec<Decision> = Vec::new();
        while let Some(Binding { decider, moment, .. }) = self.next_binding_in(ty) {
            let before = ty.to_string();
            ty = ty.fold(&mut AsOf { infer: self, moment: Some(moment), next: None });

            // One variable for another is no news, and nor is a part of a closure that never shows.
            if ty.to_string() == before {
                continue;
            }
            match decisions.last_mut() {
                Some(last) if last.decider == decider => last.ty = ty,
                Some(_) | None => decisions.push(Decision { decider, ty }),
            }
        }
        decisions
    }

    /// The earliest binding of any variable that is written in `ty`.
    fn next_binding_in(&self, ty: Ty) -> Option<Binding> {
        let mut search = AsOf { infer: self, moment: None, next: None };
        ty.fold(&mut search);
        search.next
    }
}

/// Replaces the variables that had been bound by some moment, and finds the first to be bound after.
struct AsOf<'a, 'cx> {
    infer: &'a InferCx<'cx>,
    /// `None` is before all of them.
    moment: Option<usize>,
    next: Option<Binding>,
}

impl AsOf<'_, '_> {
    /// The value that a variable, which is bound now, had at the moment.
    fn value_then(&mut self, var: GenericArg) -> Option<GenericArg> {
        let binding = *self.infer.decisions.bindings.get(&var)?;
        if Some(binding.moment) <= self.moment {
            return Some(binding.value);
        }
        if self.next.is_none_or(|next| binding.moment < next.moment) {
            self.next = Some(binding);
        }
        None
    }
}

impl Folder for AsOf<'_, '_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let is_bound_now = self.infer.shallow(ty) != ty;
        if is_bound_now && let Some(GenericArg::Type(value)) = self.value_then(ty.into()) {
            return self.fold_ty(value);
        }
        if ty.has_infer() { ty.fold_parts(self) } else { ty }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        let is_bound_now = self.infer.shallow_const(constant) != constant;
        if is_bound_now
            && let Some(GenericArg::Const(value)) = self.value_then(GenericArg::Const(constant))
        {
            return self.fold_const(value);
        }
        constant
    }
}
