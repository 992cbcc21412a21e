//! Generic parameters, and the arguments that replace them.

use base::{DefId, Symbol, bug};
use serde::{Deserialize, Serialize};

use crate::{Const, ConstKind, List, Param, Region, Ty, TyKind};

/// The parameters in scope in an item: those of its trait or impl first, then its own. A trait's
/// first parameter is `Self`. An opaque type, a closure and a variant have their parent's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generics {
    pub params: Vec<GenericParam>,
    pub parent_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenericParam {
    /// For `Self`, the trait.
    pub def: DefId,
    pub name: Symbol,
    pub index: u32,
    pub kind: GenericParamKind,
    pub has_default: bool,
    /// Cannot be given in `<..>`: `Self`, an elided lifetime, or an `impl Trait` argument.
    pub implicit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericParamKind {
    /// A late-bound lifetime is chosen afresh at each call, even through a function pointer.
    Lifetime {
        late_bound: bool,
    },
    Type,
    Const,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GenericArg {
    Lifetime(Region),
    Type(Ty),
    Const(Const),
}

/// One argument for each parameter in a [`Generics`].
pub type GenericArgs = List<GenericArg>;

crate::list_element!(GenericArg);

impl Generics {
    pub fn own_params(&self) -> &[GenericParam] {
        &self.params[self.parent_count..]
    }

    /// Each parameter as its own argument: how the item looks from the inside.
    pub fn identity(&self) -> GenericArgs {
        self.params.iter().map(GenericParam::as_arg).collect()
    }

    /// Whether machine code for the item depends on its arguments.
    pub fn needs_monomorphization(&self) -> bool {
        self.params.iter().any(|param| !param.is_lifetime())
    }
}

impl GenericParam {
    pub fn as_arg(&self) -> GenericArg {
        let param = Param { index: self.index, name: self.name };
        match self.kind {
            GenericParamKind::Lifetime { .. } => GenericArg::Lifetime(Region::Param(param)),
            GenericParamKind::Type => Ty::new(TyKind::Param(param)).into(),
            GenericParamKind::Const => GenericArg::Const(Const::new(ConstKind::Param(param))),
        }
    }

    pub fn is_lifetime(&self) -> bool {
        matches!(self.kind, GenericParamKind::Lifetime { .. })
    }

    pub fn is_late_bound(&self) -> bool {
        self.kind == GenericParamKind::Lifetime { late_bound: true }
    }
}

impl From<Ty> for GenericArg {
    fn from(ty: Ty) -> GenericArg {
        GenericArg::Type(ty)
    }
}

impl GenericArg {
    pub fn as_type(self) -> Option<Ty> {
        match self {
            GenericArg::Type(ty) => Some(ty),
            GenericArg::Lifetime(_) | GenericArg::Const(_) => None,
        }
    }
}

impl GenericArgs {
    pub fn of_types(types: impl IntoIterator<Item = Ty>) -> GenericArgs {
        types.into_iter().map(GenericArg::Type).collect()
    }

    pub fn type_at(self, index: usize) -> Ty {
        self[index]
            .as_type()
            .unwrap_or_else(|| bug!("argument {index} of {self:?} should be a type"))
    }

    pub fn types(self) -> impl Iterator<Item = Ty> {
        self.iter().filter_map(GenericArg::as_type)
    }

    /// The first `count` arguments: those of the parent.
    pub fn prefix(self, count: usize) -> GenericArgs {
        self.iter().take(count).collect()
    }
}
