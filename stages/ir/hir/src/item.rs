//! Items: everything about a definition except its body.

use base::{DefId, Edition, HirId, Symbol};
use serde::{Deserialize, Serialize};

use crate::{Bound, ConstArg, DefKind, FnDecl, IntTy, Lifetime, Mutability, Path, Ty, Visibility};

/// An owner of HIR nodes. Its name and its parent are in its `DefId`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub def: DefId,
    pub visibility: Visibility,
    pub attributes: Attributes,
    pub generics: Generics,
    pub kind: ItemKind,
}

/// Items of a trait, of an impl and of an `extern` block have the same kinds as free ones. Those
/// of an `extern` block are children of the enclosing module.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemKind {
    Module(Vec<DefId>),
    Fn(Fn),
    Const(Ty),
    Static {
        ty: Ty,
        mutability: Mutability,
        foreign: bool,
        /// Declared `safe`, in an `extern` block.
        is_safe: bool,
    },
    /// An alias or an associated type. Only one in a trait has bounds, or may lack a type.
    Type {
        bounds: Vec<Bound>,
        ty: Option<Ty>,
    },
    Adt(Adt),
    Trait(Trait),
    Impl(Impl),
    /// `impl Trait` in the return type of the nearest enclosing function.
    /// The edition decides which lifetimes it captures unasked.
    Opaque(Vec<Bound>, Edition),
    /// An expression inside a type or an enum. It cannot use generic parameters.
    AnonConst(AnonConstRole),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fn {
    pub decl: FnDecl,
    pub is_const: bool,
    /// It was written `async fn`. Its result is an `impl Future` now, and its body an `async` block.
    pub is_async: bool,
    pub has_self: bool,
    /// Declared in an `extern` block.
    pub foreign: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adt {
    pub kind: AdtKind,
    /// A struct or a union has one variant, whose `DefId` is its own.
    pub variants: Vec<Variant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AdtKind {
    Struct,
    Enum,
    Union,
}

/// A variant is no owner, but `source_map` knows where `HirId::of_owner(variant.def)` is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub id: HirId,
    pub def: DefId,
    pub shape: VariantShape,
    pub fields: Vec<Field>,
    /// The anonymous constant after `=`.
    pub discriminant: Option<DefId>,
    pub non_exhaustive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariantShape {
    Unit,
    Tuple,
    Named,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub id: HirId,
    /// `0`, `1` and so on in a tuple variant.
    pub name: Symbol,
    pub visibility: Visibility,
    pub ty: Ty,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trait {
    pub is_unsafe: bool,
    pub is_auto: bool,
    pub supertraits: Vec<Bound>,
    pub items: Vec<AssocItem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Impl {
    pub is_unsafe: bool,
    pub negative: bool,
    pub of_trait: Option<Path>,
    pub self_ty: Ty,
    pub items: Vec<AssocItem>,
}

/// Enough about a member of a trait or an impl to find it by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AssocItem {
    pub def: DefId,
    pub kind: DefKind,
    pub has_self: bool,
    /// Has a body or a type. False for what a trait leaves to its impls.
    pub has_value: bool,
}

/// Where an anonymous constant stands, which decides its type.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnonConstRole {
    ArrayLength,
    /// Of a variant of this enum.
    Discriminant(DefId),
    /// The argument at `position`, not counting lifetimes, of a path to `of`.
    Argument {
        of: DefId,
        position: u32,
    },
    /// The same for a member that only typeck will find, as in `value.name::<{ 1 + 1 }>()`.
    MemberArgument {
        name: Symbol,
        position: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generics {
    /// As written; then one for each argument-position `impl Trait` and each elided lifetime.
    pub params: Vec<GenericParam>,
    /// The bounds on the parameters, and the `where` clause.
    pub predicates: Vec<WherePredicate>,
}

/// A parameter's `DefId` is a child of its item's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenericParam {
    pub id: HirId,
    pub def: DefId,
    pub kind: GenericParamKind,
    /// Added by lowering. An elided lifetime is named `'_`, and a type `{impl Trait}`.
    pub synthetic: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GenericParamKind {
    Lifetime,
    Type { default: Option<Ty> },
    Const { ty: Ty, default: Option<ConstArg> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WherePredicate {
    Type { bound_lifetimes: Vec<DefId>, ty: Ty, bounds: Vec<Bound> },
    Lifetime { longer: Lifetime, shorter: Vec<Lifetime> },
}

/// The attributes that a later stage reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    pub inline: Option<Inline>,
    pub cold: bool,
    /// On an impl that a built-in derive wrote.
    pub derived: bool,
    pub must_use: bool,
    /// On a static that must be in the object file, though nothing names it.
    pub used: bool,
    pub non_exhaustive: bool,
    /// On an `unsafe fn` of the library that was once safe: older editions may still call it freely.
    pub unsafe_since_2024: bool,
    /// On an item of the library that only nightly Rust may use.
    pub unstable: bool,
    pub track_caller: bool,
    /// Its body is one `naked_asm!`, or it is the function that a `global_asm!` has written.
    pub naked: bool,
    pub intrinsic: Option<crate::Intrinsic>,
    /// On a `const fn` of the library that cannot fail: a borrow of its result may be promoted.
    pub promotable: bool,
    /// On an impl of `Drop` in the library: it does nothing with its type arguments but drop them.
    pub may_dangle: bool,
    /// The symbol given by `no_mangle`, `export_name` or `link_name`.
    pub symbol: Option<Symbol>,
    /// The part of the object file that `link_section` puts it in.
    pub section: Option<Symbol>,
    pub repr: Repr,
    /// What `#[target_feature]` lets the function use, and so what its caller must be sure of.
    pub features: crate::Features,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Inline {
    Hint,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Repr {
    pub c: bool,
    pub transparent: bool,
    pub int: Option<IntTy>,
    pub packed: Option<u64>,
    pub align: Option<u64>,
    /// The library's `#[nonzero]`: the first scalar inside is never 0.
    pub nonzero: bool,
    /// The library's `#[at_most(n)]`: the first scalar inside is never more than this.
    pub at_most: Option<u64>,
    /// The library's `#[vector]`: a register can hold it whole, as one holds an `__m128i`.
    pub vector: bool,
}

impl Item {
    /// The members of a trait or an impl.
    pub fn members(&self) -> &[AssocItem] {
        if let ItemKind::Trait(Trait { items, .. }) | ItemKind::Impl(Impl { items, .. }) =
            &self.kind
        {
            return items;
        }
        &[]
    }

    /// The member with this name, among the types or else among the functions and constants.
    pub fn member(&self, name: Symbol, is_type: bool) -> Option<AssocItem> {
        let wanted = |member: &&AssocItem| {
            member.def.name() == name && (member.kind == DefKind::AssocTy) == is_type
        };
        self.members().iter().find(wanted).copied()
    }

    pub fn as_fn(&self) -> Option<&Fn> {
        let ItemKind::Fn(function) = &self.kind else { return None };
        Some(function)
    }

    pub fn as_trait(&self) -> Option<&Trait> {
        let ItemKind::Trait(declaration) = &self.kind else { return None };
        Some(declaration)
    }

    pub fn as_impl(&self) -> Option<&Impl> {
        let ItemKind::Impl(block) = &self.kind else { return None };
        Some(block)
    }
}
