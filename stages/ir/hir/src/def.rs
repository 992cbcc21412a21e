//! What a name can mean.

use base::{DefId, Diagnostic, HirId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DefKind {
    Module,
    /// In an expression or a pattern, a struct or a variant stands for its constructor.
    Struct,
    Union,
    Enum,
    Variant,
    Trait,
    TypeAlias,
    Fn,
    Const,
    Static,
    AssocTy,
    AssocFn,
    AssocConst,
    TyParam,
    ConstParam,
    Macro,
}

/// What a path was resolved to. Until lowering, a `Variable` is known by its id in the AST.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Res<Variable = HirId> {
    Def(DefKind, DefId),
    Primitive(Primitive),
    /// A variable, named by the pattern that binds it.
    Local(Variable),
    /// `Self` inside this trait.
    SelfParam(DefId),
    /// `Self` inside this impl, struct, enum or union: a type, or its constructor.
    SelfAlias(DefId),
    /// Resolution failed, and said so.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Visibility {
    Public,
    /// Visible inside this module only.
    Restricted(DefId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Primitive {
    Bool,
    Char,
    Str,
    Int(IntTy),
    Float(FloatTy),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum IntTy {
    I8,
    I16,
    I32,
    I64,
    I128,
    Isize,
    U8,
    U16,
    U32,
    U64,
    U128,
    Usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatTy {
    F32,
    F64,
}

impl DefKind {
    /// The words for this kind in a message.
    pub fn describe(self) -> &'static str {
        match self {
            DefKind::Module => "module",
            DefKind::Struct => "struct",
            DefKind::Union => "union",
            DefKind::Enum => "enum",
            DefKind::Variant => "variant",
            DefKind::Trait => "trait",
            DefKind::TypeAlias => "type alias",
            DefKind::Fn => "function",
            DefKind::Const => "constant",
            DefKind::Static => "static",
            DefKind::AssocTy => "associated type",
            DefKind::AssocFn => "associated function",
            DefKind::AssocConst => "associated constant",
            DefKind::TyParam => "type parameter",
            DefKind::ConstParam => "const parameter",
            DefKind::Macro => "macro",
        }
    }
}

impl<Variable> Res<Variable> {
    pub fn as_trait(&self) -> Option<DefId> {
        match *self {
            Res::Def(DefKind::Trait, def) => Some(def),
            _ => None,
        }
    }

    /// The words for this meaning in a message.
    pub fn describe(&self) -> &'static str {
        match self {
            Res::Def(kind, _) => kind.describe(),
            Res::Primitive(_) => "primitive type",
            Res::Local(_) => "variable",
            Res::SelfParam(_) | Res::SelfAlias(_) => "`Self` type",
            Res::Error => "unresolved name",
        }
    }
}

impl Visibility {
    /// The one of two visibilities that fewer modules can see. One must include the other.
    pub fn narrower(self, other: Visibility) -> Visibility {
        match other {
            Visibility::Restricted(module) if self.allows(module) => other,
            _ => self,
        }
    }

    /// Whether code inside the definition `user` may see it.
    pub fn allows(self, user: DefId) -> bool {
        match self {
            Visibility::Public => true,
            Visibility::Restricted(module) => user.is_within(module),
        }
    }
}

impl Primitive {
    pub fn named(name: &str) -> Option<Primitive> {
        use FloatTy::*;
        [Primitive::Bool, Primitive::Char, Primitive::Str]
            .into_iter()
            .chain(IntTy::ALL.map(Primitive::Int))
            .chain([F32, F64].map(Primitive::Float))
            .find(|primitive| primitive.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Primitive::Bool => "bool",
            Primitive::Char => "char",
            Primitive::Str => "str",
            Primitive::Int(int) => int.name(),
            Primitive::Float(FloatTy::F32) => "f32",
            Primitive::Float(FloatTy::F64) => "f64",
        }
    }
}

impl IntTy {
    pub const ALL: [IntTy; 12] = {
        use IntTy::*;
        [I8, I16, I32, I64, I128, Isize, U8, U16, U32, U64, U128, Usize]
    };

    pub fn name(self) -> &'static str {
        let names = [
            "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
        ];
        names[self as usize]
    }

    pub fn is_signed(self) -> bool {
        use IntTy::*;
        matches!(self, I8 | I16 | I32 | I64 | I128 | Isize)
    }

    pub fn bits(self) -> u32 {
        match self {
            IntTy::I8 | IntTy::U8 => 8,
            IntTy::I16 | IntTy::U16 => 16,
            IntTy::I32 | IntTy::U32 => 32,
            IntTy::I64 | IntTy::U64 => 64,
            IntTy::I128 | IntTy::U128 => 128,
            IntTy::Isize | IntTy::Usize => base::target::POINTER_BITS,
        }
    }

    /// Keeps the bits that fit in this type. Every integer in the compiler is held this way.
    pub fn truncate(self, value: u128) -> u128 {
        value & (u128::MAX >> (128 - self.bits()))
    }

    /// The lint for a literal, written in a body or in a type, that does not fit this type.
    pub fn lint_overflow(self, value: u128, is_negated: bool, at: HirId) -> Option<Diagnostic> {
        let largest = self.truncate(u128::MAX) >> u32::from(self.is_signed());
        // There is one more negative number than there are positive ones.
        if value <= largest.saturating_add(is_negated.into()) {
            return None;
        }
        Some(crate::errors::overflowing_literal(at, value, self, largest))
    }

    /// Reads truncated bits as a signed number of this width.
    pub fn sign_extend(self, bits: u128) -> i128 {
        let unused = 128 - self.bits();
        ((bits << unused) as i128) >> unused
    }
}
