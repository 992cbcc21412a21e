//! Replaces the variables in a type by their values.
//!
//! Each step of a proof does this to its goal, and the goals about a long chain of adapters are
//! large, and alike. So a large type that is found to have no bound variable is remembered, until
//! one of its variables is bound. To undo a binding makes no such type stale.

use base::HashSet;
use types::*;

use crate::InferCx;

/// A type with fewer parts than this is quicker to look through than to remember.
const LARGE: u32 = 24;

/// The number of a variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Type(u32),
    Const(u32),
}

#[derive(Default)]
pub(crate) struct Resolved {
    types: HashSet<Ty>,
    /// All that are in those types. None is bound.
    variables: HashSet<Variable>,
}

impl Resolved {
    fn has(&self, ty: Ty) -> bool {
        ty.written_size() >= LARGE && self.types.contains(&ty)
    }

    fn add(&mut self, ty: Ty) {
        let is_new = |part| !self.types.contains(&part);
        visit_variables(ty, is_new, |variable| _ = self.variables.insert(variable));
        self.types.insert(ty);
    }

    pub fn note_bound(&mut self, variable: Variable) {
        if self.variables.contains(&variable) {
            *self = Resolved::default();
        }
    }
}

impl InferCx<'_> {
    /// Replaces every variable that is bound, at any depth.
    pub fn resolve<T: Foldable>(&self, value: T) -> T {
        value.fold(&mut Resolve(self))
    }

    /// Whether it is known, with no look at `ty`, that `var` is no part of it.
    pub(crate) fn is_known_to_lack(&self, ty: Ty, var: InferVar) -> bool {
        let resolved = self.resolved.borrow();
        resolved.has(ty) && !resolved.variables.contains(&Variable::Type(var.index))
    }
}

struct Resolve<'a, 'cx>(&'a InferCx<'cx>);

impl Folder for Resolve<'_, '_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let infer = self.0;
        // A lifetime may be a variable too.
        if infer.tracks_regions() && ty.has_regions() {
            return infer.shallow(ty).fold_parts(self);
        }
        if !ty.has_infer() {
            return ty;
        }

        let ty = infer.shallow(ty);
        if !infer.tracks_regions() && infer.resolved.borrow().has(ty) {
            return ty;
        }
        let ty = ty.fold_parts(self);
        if ty.written_size() >= LARGE && ty.has_infer() {
            infer.resolved.borrow_mut().add(ty);
        }
        ty
    }

    fn fold_region(&mut self, region: Region) -> Region {
        self.0.shallow_region(region)
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        self.0.shallow_const(constant)
    }
}

/// Visits the variables that are written in `value`, in those of its parts that `enters` picks.
pub(crate) fn visit_variables(
    value: impl Foldable,
    enters: impl Fn(Ty) -> bool,
    visit: impl FnMut(Variable),
) {
    value.fold(&mut VisitVariables { enters, visit });
}

struct VisitVariables<Enters, Visit> {
    enters: Enters,
    visit: Visit,
}

impl<Enters: Fn(Ty) -> bool, Visit: FnMut(Variable)> Folder for VisitVariables<Enters, Visit> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let TyKind::Infer(var) = ty.kind() {
            (self.visit)(Variable::Type(var.index));
        }
        if ty.has_infer() && (self.enters)(ty) { ty.fold_parts(self) } else { ty }
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        if let ConstKind::Infer(var) = constant.kind() {
            (self.visit)(Variable::Const(var));
        }
        constant
    }
}
