//! What the signatures of structs, enums and impls say, in terms of types.

use base::{DefId, IndexMap, Symbol};
use hir::{Repr, Visibility};
use serde::{Deserialize, Serialize};

use crate::{AdtKind, FloatTy, IntTy, Mutability, Ty, TyKind, VariantShape};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdtDef {
    pub def: DefId,
    pub kind: AdtKind,
    pub repr: Repr,
    /// A struct or a union has one variant, whose `DefId` is its own.
    pub variants: Vec<VariantDef>,
    pub non_exhaustive: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariantDef {
    pub def: DefId,
    pub shape: VariantShape,
    pub fields: Vec<FieldDef>,
    pub non_exhaustive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldDef {
    pub name: Symbol,
    pub visibility: Visibility,
    /// In terms of the ADT's parameters, and not normalized.
    pub ty: Ty,
}

impl AdtDef {
    pub fn is_enum(&self) -> bool {
        self.kind == AdtKind::Enum
    }

    /// Whether the code in `user` must allow for variants that a later version adds.
    pub fn may_grow_for(&self, user: DefId) -> bool {
        self.non_exhaustive && self.is_enum() && self.def.krate() != user.krate()
    }

    /// Whether the code in `user` knows, with no test, which fields a value has.
    pub fn is_like_struct(&self, user: DefId) -> bool {
        self.kind != AdtKind::Union && self.variants.len() == 1 && !self.may_grow_for(user)
    }

    pub fn variant_index(&self, variant: DefId) -> usize {
        let index = self.variants.iter().position(|candidate| candidate.def == variant);
        index.expect("the variant belongs to this ADT")
    }

    /// The type of an enum's discriminant. Its tag in memory may be smaller.
    pub fn discriminant_ty(&self) -> IntTy {
        self.repr.int.unwrap_or(IntTy::Isize)
    }
}

impl VariantDef {
    /// Whether the code in `user` must allow for fields that a later version adds.
    pub fn may_grow_for(&self, user: DefId) -> bool {
        self.non_exhaustive && self.def.krate() != user.krate()
    }

    pub fn field_index(&self, name: Symbol) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }
}

/// The outermost part of a type. Impls are filed under it, so that a search for
/// `Vec<u8>: Display` never looks at the impl for `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeHead {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
    Str,
    Never,
    Tuple(usize),
    Array,
    Slice,
    Ref(Mutability),
    RawPtr(Mutability),
    FnPtr,
    /// An ADT, a function, a closure, or `dyn` of a trait.
    Def(DefId),
    MarkerDyn,
}

impl Ty {
    /// `None` for a type that could stand for any other, such as a parameter.
    pub fn head(self) -> Option<TypeHead> {
        Some(match self.kind() {
            TyKind::Bool => TypeHead::Bool,
            TyKind::Char => TypeHead::Char,
            TyKind::Int(int) => TypeHead::Int(int),
            TyKind::Float(float) => TypeHead::Float(float),
            TyKind::Str => TypeHead::Str,
            TyKind::Never => TypeHead::Never,
            TyKind::Tuple(elements) => TypeHead::Tuple(elements.len()),
            TyKind::Array(..) => TypeHead::Array,
            TyKind::Slice(_) => TypeHead::Slice,
            TyKind::Ref(_, mutability, _) => TypeHead::Ref(mutability),
            TyKind::RawPtr(mutability, _) => TypeHead::RawPtr(mutability),
            TyKind::FnPtr(_) => TypeHead::FnPtr,
            TyKind::Adt(def, _)
            | TyKind::FnDef(def, _)
            | TyKind::Closure(def, _)
            | TyKind::Coroutine(def, _) => TypeHead::Def(def),
            TyKind::Dyn(bounds, _) => bounds.0.principal.map_or(TypeHead::MarkerDyn, TypeHead::Def),
            TyKind::Projection(..) | TyKind::Opaque(..) | TyKind::Param(_) => return None,
            TyKind::Infer(_) | TyKind::Error => return None,
        })
    }
}

/// Impls, filed under the head of their `Self` type. A blanket impl has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImplIndex {
    pub by_head: IndexMap<Option<TypeHead>, Vec<DefId>>,
}

impl ImplIndex {
    pub fn with_head(&self, head: Option<TypeHead>) -> &[DefId] {
        self.by_head.get(&head).map_or(&[], Vec::as_slice)
    }
}

/// The impls of one crate, filed under their trait. An inherent impl has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImplsByTrait {
    pub by_trait: IndexMap<Option<DefId>, Vec<DefId>>,
}

impl ImplsByTrait {
    pub fn of(&self, of_trait: Option<DefId>) -> &[DefId] {
        self.by_trait.get(&of_trait).map_or(&[], Vec::as_slice)
    }
}
