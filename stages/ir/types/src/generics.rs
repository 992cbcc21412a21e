//! Generic parameters, and the arguments that replace them.

use base::{DefId, Symbol, bug};
use serde::{Deserialize, Serialize};

use crate::{Binder, Const, ConstKind, FnSig, IntTy, List, Param, Region, Ty, TyKind};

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

/// The least capable `Fn` trait that a closure needs, or the one that a call goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ClosureKind {
    Fn,
    FnMut,
    FnOnce,
}

/// The arguments of a closure's type: its parent's, and then three types. They are types so that
/// inference can fill them in late, and so that substitution reaches inside them.
#[derive(Clone, Copy)]
pub struct ClosureArgs(pub GenericArgs);

impl ClosureKind {
    pub const ALL: [ClosureKind; 3] = [ClosureKind::Fn, ClosureKind::FnMut, ClosureKind::FnOnce];

    /// The type that stands for this kind among a closure's arguments.
    pub fn marker(self) -> Ty {
        Ty::int([IntTy::I8, IntTy::I16, IntTy::I32][self as usize])
    }

    pub fn from_marker(marker: Ty) -> Option<ClosureKind> {
        ClosureKind::ALL.into_iter().find(|kind| kind.marker() == marker)
    }

    pub fn lang_item(self) -> hir::LangItem {
        [hir::LangItem::Fn, hir::LangItem::FnMut, hir::LangItem::FnOnce][self as usize]
    }

    /// The type of `self` in this trait's method, when it is implemented for `callee`.
    pub fn receiver(self, callee: Ty) -> Ty {
        match self {
            ClosureKind::Fn => callee.reference(hir::Mutability::Not),
            ClosureKind::FnMut => callee.reference(hir::Mutability::Mut),
            ClosureKind::FnOnce => callee,
        }
    }
}

impl ClosureArgs {
    pub(crate) const OWN_COUNT: usize = 3;

    pub fn new(parent: GenericArgs, kind: Ty, sig: Binder<FnSig>, captures: Ty) -> ClosureArgs {
        let own = [kind, Ty::new(TyKind::FnPtr(sig)), captures].map(GenericArg::Type);
        ClosureArgs(parent.iter().chain(own).collect())
    }

    pub fn kind_marker(self) -> Ty {
        self.0.type_at(self.0.len() - 3)
    }

    /// The kind of a closure that has been inferred.
    pub fn kind(self) -> ClosureKind {
        ClosureKind::from_marker(self.kind_marker()).expect("inference has decided the kind")
    }

    /// The parameters as written, not in a tuple and without the closure itself.
    pub fn sig(self) -> Binder<FnSig> {
        let TyKind::FnPtr(sig) = self.0.type_at(self.0.len() - 2).kind() else {
            bug!("a closure's signature should be a function pointer, in {:?}", self.0)
        };
        sig
    }

    /// A tuple with a field for each capture. It is the closure's layout too.
    pub fn captures_tuple(self) -> Ty {
        self.0.type_at(self.0.len() - 1)
    }

    /// The captures of a closure that has been inferred.
    pub fn captures(self) -> List<Ty> {
        if let TyKind::Tuple(captures) = self.captures_tuple().kind() {
            captures
        } else {
            List::empty()
        }
    }
}
