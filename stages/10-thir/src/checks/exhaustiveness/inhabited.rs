//! Whether a type has no values at all, so that no pattern need mention it.

use base::DefId;
use query::Cx;
use types::*;

/// Types nested deeper than this are taken to have values.
const DEPTH_LIMIT: u32 = 8;

/// What the code inside `user` can tell. A private field might one day be given values.
pub(super) struct Emptiness<'a> {
    pub cx: &'a Cx,
    pub env: TypingEnv,
    pub user: DefId,
}

impl Emptiness<'_> {
    pub fn of_type(&self, ty: Ty, depth: u32) -> bool {
        use TyKind::*;
        if depth > DEPTH_LIMIT {
            return false;
        }
        match ty.kind() {
            Never => true,
            Tuple(fields) => fields.iter().any(|field| self.of_type(field, depth + 1)),
            Array(element, length) => {
                length.as_usize() > Some(0) && self.of_type(element, depth + 1)
            }
            Adt(def, _) => {
                let adt = self.cx.adt_def(def);
                adt.kind != AdtKind::Union
                    && !adt.may_grow_for(self.user)
                    && (0..adt.variants.len()).all(|index| self.of_variant(ty, &adt, index, depth))
            }
            // A reference to an empty type is taken to have values too.
            Bool | Char | Int(_) | Float(_) | Str | Slice(_) | Ref(..) | RawPtr(..) | FnDef(..)
            | FnPtr(_) | Closure(..) | Coroutine(..) | Dyn(..) | Projection(..) | Opaque(..)
            | Param(_) | Infer(_) | Error => false,
        }
    }

    /// A variant is empty if one of its fields is.
    pub fn of_variant(&self, ty: Ty, adt: &AdtDef, variant: usize, depth: u32) -> bool {
        let mut fields =
            adt.variants[variant].fields.iter().zip(self.cx.field_types(self.env, ty, variant));
        fields.any(|(field, ty)| {
            (adt.is_enum() || field.visibility.allows(self.user)) && self.of_type(ty, depth + 1)
        })
    }
}
