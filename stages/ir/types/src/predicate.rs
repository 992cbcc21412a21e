//! Statements about types, which an item assumes and whoever uses it must prove.

use base::DefId;
use serde::{Deserialize, Serialize};

use crate::{Binder, Const, DynTy, GenericArg, GenericArgs, List, Region, Ty};

/// `Self: Trait<A, B>`, with the arguments `[Self, A, B]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TraitRef {
    pub def: DefId,
    pub args: GenericArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PredicateKind {
    Trait(TraitRef),
    /// `<T as Trait>::Name == ty`, where `assoc` and `args` are as in `TyKind::Projection`.
    Projection {
        assoc: DefId,
        args: GenericArgs,
        ty: Ty,
    },
    /// `T: 'a`.
    TypeOutlives(Ty, Region),
    /// `'a: 'b`.
    RegionOutlives(Region, Region),
    /// What `const N: usize` asks of the argument for `N`.
    ConstHasType(Const, Ty),
}

pub type Predicate = Binder<PredicateKind>;

crate::list_element!(Predicate);

/// What may be assumed while a question about types is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TypingEnv {
    /// The `where` clauses in scope, with everything that they imply.
    pub assumptions: List<Predicate>,
    /// Whether `impl Trait` is replaced by the type behind it. Only after type checking.
    pub reveal_opaque: bool,
}

impl query::Key for TypingEnv {}
impl query::Key for Ty {}
impl query::Key for TraitRef {}
impl query::Key for Predicate {}

impl TypingEnv {
    /// For types with no parameters left in them.
    pub fn monomorphic() -> TypingEnv {
        TypingEnv { assumptions: List::empty(), reveal_opaque: true }
    }

    pub fn revealed(self) -> TypingEnv {
        TypingEnv { reveal_opaque: true, ..self }
    }
}

impl TraitRef {
    pub fn new(def: DefId, types: impl IntoIterator<Item = Ty>) -> TraitRef {
        TraitRef { def, args: GenericArgs::of_types(types) }
    }

    pub fn self_ty(self) -> Ty {
        self.args.type_at(0)
    }
}

impl From<TraitRef> for Predicate {
    fn from(trait_ref: TraitRef) -> Predicate {
        Binder(PredicateKind::Trait(trait_ref))
    }
}

impl Predicate {
    /// What must outlive what, if this predicate says that.
    pub fn as_outlives(self) -> Option<(GenericArg, Region)> {
        match self.0 {
            PredicateKind::TypeOutlives(ty, shorter) => Some((ty.into(), shorter)),
            PredicateKind::RegionOutlives(longer, shorter) => {
                Some((GenericArg::Lifetime(longer), shorter))
            }
            PredicateKind::Trait(_)
            | PredicateKind::Projection { .. }
            | PredicateKind::ConstHasType(..) => None,
        }
    }

    /// The trait that this predicate requires, with its bound lifetimes erased.
    pub fn as_trait(self) -> Option<TraitRef> {
        let PredicateKind::Trait(trait_ref) = self.0 else { return None };
        Some(Binder(trait_ref).erased())
    }
}

impl Binder<DynTy> {
    /// The principal trait as it applies to `self_ty`, with its bound lifetimes erased.
    pub fn principal_for(self, self_ty: Ty) -> Option<TraitRef> {
        let DynTy { principal, args, .. } = self.erased();
        let args = [GenericArg::Type(self_ty)].into_iter().chain(args).collect();
        Some(TraitRef { def: principal?, args })
    }
}
