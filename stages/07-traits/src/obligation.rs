//! What the solver is asked, and what it can answer.
//!
//! Each obligation knows the one that it is a condition of, so an error can show the whole way from
//! what failed to what the program wanted:
//!
//! ```text
//! Key: Clone        is needed for  Option<Key>: Clone        is needed for  Vec<Option<Key>>: Clone
//! ```

use std::rc::Rc;

use base::HirId;
use query::Cx;
use types::*;

/// Something that must be true for the program to be right.
#[derive(Clone, Debug)]
pub struct Obligation {
    pub goal: Goal,
    /// The code that needs it. Goals from a query have none.
    pub origin: Option<HirId>,
    /// The obligation that this one is a condition of.
    pub parent: Option<Rc<Obligation>>,
    /// The predicate that it stands for, if that starts `for<..>`.
    pub higher_ranked: Option<Predicate>,
    /// How many obligations lie above it.
    pub(crate) depth: u32,
    /// The goal was ambiguous as it stands, so it need not be tried until it changes.
    pub(crate) stalled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Trait(TraitRef),
    /// The first type, a projection, normalizes to the second.
    Projection(Ty, Ty),
    /// The closure can be called through the trait of this kind.
    ClosureKind(Ty, ClosureKind),
    ConstHasType(Const, Ty),
}

/// An obligation that does not hold.
#[derive(Clone, Debug)]
pub struct Unsolved {
    pub obligation: Obligation,
    pub failure: Failure,
}

/// Why one step did not succeed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// It depends on a variable that is not bound yet.
    Ambiguous,
    NoImpl,
    /// An associated type is not the one that was required.
    Mismatch,
    /// The proof does not end.
    Overflow,
}

/// Whether some obligations hold, as far as can be told by now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    No,
    Maybe,
    Yes,
}

impl Goal {
    /// The impl without which this cannot hold: `T: Iterator`, for a goal about `T::Item`.
    pub fn needed_trait(self, cx: &Cx) -> Option<TraitRef> {
        match self {
            Goal::Trait(wanted) => Some(wanted),
            Goal::Projection(projection, _) => {
                let TyKind::Projection(assoc, args) = projection.kind() else { return None };
                let def = assoc.parent().expect("an associated type belongs to a trait");
                Some(TraitRef { def, args: args.prefix(cx.generics_of(def).params.len()) })
            }
            Goal::ClosureKind(..) | Goal::ConstHasType(..) => None,
        }
    }
}

impl Foldable for Goal {
    fn fold(self, folder: &mut impl Folder) -> Goal {
        match self {
            Goal::Trait(trait_ref) => Goal::Trait(trait_ref.fold(folder)),
            Goal::Projection(projection, ty) => {
                Goal::Projection(projection.fold(folder), ty.fold(folder))
            }
            Goal::ClosureKind(closure, kind) => Goal::ClosureKind(closure.fold(folder), kind),
            Goal::ConstHasType(constant, ty) => {
                Goal::ConstHasType(constant.fold(folder), ty.fold(folder))
            }
        }
    }
}

/// Where new obligations come from: some code, or the solving of another obligation.
#[derive(Clone, Default)]
pub struct Cause {
    pub(crate) origin: Option<HirId>,
    parent: Option<Rc<Obligation>>,
}

impl From<HirId> for Cause {
    fn from(origin: HirId) -> Cause {
        Cause { origin: Some(origin), parent: None }
    }
}

impl Cause {
    pub(crate) fn depth(&self) -> u32 {
        self.parent.as_ref().map_or(0, |parent| parent.depth + 1)
    }

    /// The cause of whatever solving `goal` needs.
    pub(crate) fn nested(&self, goal: Goal) -> Cause {
        Cause { origin: self.origin, parent: Some(Rc::new(self.obligation(goal))) }
    }

    /// The goals that led here, the nearest first.
    pub(crate) fn goals(&self) -> impl Iterator<Item = Goal> {
        std::iter::successors(self.parent.as_deref(), |it| it.parent.as_deref()).map(|it| it.goal)
    }

    /// `T::Item: Deref<Target = str>` cannot help to find `T::Item`, and asking would never end.
    pub(crate) fn is_normalizing_part_of(&self, args: GenericArgs) -> bool {
        let is_under_way = |part: Ty| self.goals().any(|goal| goal == Goal::Projection(part, part));
        args.has_aliases() && args.any_part(is_under_way)
    }

    /// A new obligation that has this cause.
    pub(crate) fn obligation(&self, goal: Goal) -> Obligation {
        let Cause { origin, parent } = self.clone();
        Obligation {
            goal,
            origin,
            parent,
            higher_ranked: None,
            depth: self.depth(),
            stalled: false,
        }
    }
}

impl Obligation {
    /// The cause of this obligation's own conditions.
    pub(crate) fn as_cause(&self) -> Cause {
        Cause { origin: self.origin, parent: Some(Rc::new(self.clone())) }
    }

    /// Whether it needs a trait whose impls overlap. That has been reported, and may be why the goal
    /// cannot be decided.
    pub fn rests_on_overlap(&self, cx: &Cx) -> bool {
        self.goal.needed_trait(cx).is_some_and(|needed| !cx.is_coherent(needed.def))
    }

    /// The obligations that led to this one, the nearest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &Obligation> {
        std::iter::successors(self.parent.as_deref(), |parent| parent.parent.as_deref())
    }
}
