//! Writes a missing value as the pattern that would match it: `Some(3..=9)`, `[_, .., 0]`.

use types::thir::Pat;
use types::*;

use super::Table;
use super::constructors::{Constructor, longest_suffix};

impl Table<'_> {
    /// The value of type `ty` that `constructor` makes of `parts`, which are written already.
    pub(super) fn spell(
        &self,
        ty: Ty,
        constructor: Constructor,
        parts: &[String],
        heads: &[&Pat],
    ) -> String {
        // A sort key is turned back into bits in the same way as it was made.
        let number = |key| scalar_literal(ty, ty.sort_key(key));
        match constructor {
            Constructor::Variant(index) => self.spell_variant(ty, index, parts),
            Constructor::Range(low, high) if low == high => number(low),
            Constructor::Range(low, high) => format!("{}..={}", number(low), number(high)),
            Constructor::Slice { or_more: false, .. } => format!("[{}]", parts.join(", ")),
            Constructor::Slice { or_more: true, .. } => {
                // The `..` goes where the patterns have theirs.
                let (before, after) =
                    parts.split_at(parts.len().saturating_sub(longest_suffix(heads)));
                format!("[{}]", [before, &["..".to_owned()], after].concat().join(", "))
            }
            Constructor::Other => "_".to_owned(),
        }
    }

    fn spell_variant(&self, ty: Ty, index: u32, parts: &[String]) -> String {
        let list = parts.join(", ");
        let TyKind::Adt(def, _) = ty.kind() else {
            let is_reference = matches!(ty.kind(), TyKind::Ref(..));
            return if is_reference { format!("&{list}") } else { format!("({list})") };
        };

        let variant = &self.cx.adt_def(def).variants[index as usize];
        let name = variant.def.name();
        match variant.shape {
            VariantShape::Unit => name.to_string(),
            VariantShape::Tuple => format!("{name}({list})"),
            VariantShape::Named => {
                let given = variant.fields.iter().zip(parts).filter(|(_, part)| *part != "_");
                let given: String =
                    given.map(|(field, part)| format!("{}: {part}, ", field.name)).collect();
                format!("{name} {{ {given}.. }}")
            }
        }
    }
}
