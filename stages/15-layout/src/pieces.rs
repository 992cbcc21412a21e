//! The small pieces that every kind of layout is put together from.

use std::sync::Arc;

use types::layout::{ScalarAt, Shape, Tagging, VariantLayout};
use types::{Layout, Ty};

/// A field's type, and the layout of that type.
pub(crate) type Field = (Ty, Arc<Layout>);

/// A scalar is a *niche* if there are values that it never holds.
pub(crate) fn as_niche(candidate: ScalarAt) -> Option<ScalarAt> {
    (candidate.scalar.spare_values() > 0).then_some(candidate)
}

/// How many values its niche has to lend.
pub(crate) fn spare_values(layout: &Layout) -> u128 {
    layout.niche.map_or(0, |niche| niche.scalar.spare_values())
}

/// Bytes that nothing more is known about.
pub(crate) fn memory(size: u64, align: u64) -> Layout {
    Layout {
        size,
        align,
        is_sized: true,
        uninhabited: false,
        shape: Shape::Memory,
        variants: vec![VariantLayout::default()],
        tagging: Tagging::Single(0),
        niche: None,
        packed: None,
    }
}

/// `Shape::Pair`, if the whole is just what a C struct of these two scalars would be.
pub(crate) fn pair_shape(first: ScalarAt, second: ScalarAt, whole: &Layout) -> Shape {
    let align = first.scalar.size.max(second.scalar.size);
    let size = (second.offset + second.scalar.size).next_multiple_of(align);
    let are_adjacent =
        first.offset == 0 && second.offset == second.scalar.offset_after(first.scalar);
    if are_adjacent && whole.size == size && whole.align == align {
        Shape::Pair(first.scalar, second.scalar)
    } else {
        Shape::Memory
    }
}
