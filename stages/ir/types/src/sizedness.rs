//! Whether all values of a type have one size.
//!
//! Three kinds of type have none: `str`, `[T]` and `dyn Trait`. A struct or a tuple may hold one,
//! but only as its last field, so that every field still starts at a known offset. So the question
//! is always settled by a type's *tail*:
//!
//! ```text
//! struct Packet<T: ?Sized> { id: u32, data: T }
//!
//! Packet<(u8, [u8])>        last field  (u8, [u8])        tail  [u8]       unsized
//! Packet<Box<str>>          last field  Box<str>          tail  a pointer  sized
//! Packet<T>                 last field  T                 tail  T          as the bounds say
//! ```

use hir::LangItem;
use query::Cx;

use crate::*;

/// A struct that contains itself is an error elsewhere. Here it must only not hang.
const TAIL_LIMIT: usize = 256;

impl Ty {
    /// Whether this is `str`, a slice or a `dyn`: unsized in itself, whatever the bounds say.
    pub fn is_never_sized(self) -> bool {
        matches!(self.kind(), TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..))
    }
}

impl AdtDef {
    /// The declared type of the one field that may be unsized. An enum or a union has none.
    pub fn last_field(&self) -> Option<Ty> {
        if self.kind != AdtKind::Struct {
            return None;
        }
        Some(self.variants.first()?.fields.last()?.ty)
    }
}

pub trait Sizedness {
    /// Whether `ty: Sized` can be proven.
    fn is_sized(&self, env: TypingEnv, ty: Ty) -> bool;
    /// The last field of a struct or a tuple, not normalized.
    fn last_field(&self, ty: Ty) -> Option<Ty>;
    /// The innermost last field of structs and tuples: the part that may be unsized.
    fn struct_tail(&self, env: TypingEnv, ty: Ty) -> Ty;
}

impl Sizedness for Cx {
    fn is_sized(&self, env: TypingEnv, ty: Ty) -> bool {
        self.implements(env, ty, LangItem::Sized)
    }

    fn last_field(&self, ty: Ty) -> Option<Ty> {
        if let TyKind::Tuple(elements) = ty.kind() {
            return elements.last().copied();
        }
        let TyKind::Adt(def, args) = ty.kind() else { return None };
        Some(self.adt_def(def).last_field()?.substitute(args))
    }

    fn struct_tail(&self, env: TypingEnv, ty: Ty) -> Ty {
        let mut tail = ty;
        for _ in 0..TAIL_LIMIT {
            let Some(field) = self.last_field(tail) else { break };
            // An array's length is left alone: it may be the size of a pointer to this very struct.
            let is_passed_over = matches!(field.kind(), TyKind::Adt(..) | TyKind::Array(..));
            tail = if is_passed_over { field } else { self.normalize(env, field) };
        }
        tail
    }
}
