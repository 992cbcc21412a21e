//! Places fields side by side.
//!
//! ```text
//! struct S { a: u8, b: u32, c: u8 }      as written:  a...bbbbc...    12 bytes
//!                                        reordered:   bbbbac..         8 bytes
//! ```
//!
//! Each field must start at a multiple of its alignment. Rust does not promise the order of the
//! source, so we put the most aligned fields first, which leaves no gap between any two.

use std::cmp::Reverse;

use base::HirId;
use base::target::SIZE_LIMIT;
use hir::{HirLookups, LangItem, Repr};
use query::Cx;
use types::layout::{FieldLayout, Scalar, ScalarAt, Shape, VariantLayout};
use types::{AdtDef, Layout, Sizedness, TraitQueries, TypeLookups};

use crate::pieces::{Field, as_niche, memory, pair_shape};

pub(crate) fn of_named_struct(cx: &Cx, adt: &AdtDef, fields: &[Field]) -> Layout {
    let mut layout = of_struct(fields, adt.repr, tail_may_be_unsized(cx, adt));
    if !layout.variants[0].fields.is_sorted_by_key(|field| field.offset) {
        cx.journal().applied(HirId::of_owner(adt.def), || {
            let mut placed: Vec<_> =
                adt.variants[0].fields.iter().zip(&layout.variants[0].fields).collect();
            placed.sort_by_key(|(_, place)| place.offset);
            let names: Vec<_> =
                placed.iter().map(|(field, _)| format!("`{}`", field.name)).collect();
            format!(
                "the most aligned fields go first, which keeps gaps small: {}",
                names.join(", ")
            )
        });
    }

    narrow_range(&mut layout, adt.repr);
    // Writing to a cell must not change the variant of an enum that is only borrowed.
    if cx.is_lang_item(adt.def, LangItem::UnsafeCell) {
        layout.niche = None;
        layout.shape = unrestricted(layout.shape);
    }
    layout
}

/// `Wrapper<[u8; 4]>` can be seen as `Wrapper<[u8]>`, so the two must agree on every offset. That
/// is why the struct as it was declared is asked, and not this instance of it.
fn tail_may_be_unsized(cx: &Cx, adt: &AdtDef) -> bool {
    let Some(tail) = adt.last_field() else { return false };
    let env = cx.typing_env(adt.def);
    !cx.is_sized(env, cx.normalize(env, tail))
}

/// With `#[nonzero]` or `#[at_most]`, the library promises that a struct's first scalar leaves some
/// values unused. That is why `Option<NonNull<T>>` is one word.
fn narrow_range(layout: &mut Layout, repr: Repr) {
    if (repr.nonzero || repr.at_most.is_some())
        && let Shape::Scalar(scalar) | Shape::Pair(scalar, _) = &mut layout.shape
    {
        scalar.first = if repr.nonzero { 1 } else { 0 };
        scalar.last = repr.at_most.map_or(scalar.last, u128::from);
        layout.niche = as_niche(ScalarAt { offset: 0, scalar: *scalar });
    }
}

/// Chooses an order for the fields, and places them. With `keep_tail`, the last one stays last.
pub(crate) fn of_struct(fields: &[Field], repr: Repr, keep_tail: bool) -> Layout {
    let mut order: Vec<usize> = (0..fields.len()).collect();
    let keep_tail = keep_tail || fields.last().is_some_and(|(_, tail)| !tail.is_sized);
    if !repr.c {
        let movable = if keep_tail { fields.len() - 1 } else { fields.len() };
        order[..movable].sort_by_key(|&index| Reverse(field_align(&fields[index].1, repr)));
    }

    let mut layout = place_fields(fields, &order, 0, repr);
    layout.shape = shape(fields, &layout);
    layout
}

/// Places the fields in the given order, from the offset `start`.
pub(crate) fn place_fields(fields: &[Field], order: &[usize], start: u64, repr: Repr) -> Layout {
    let mut whole = Layout { packed: repr.packed, ..memory(start, repr.align.unwrap_or(1)) };
    let mut placed: Vec<_> = fields.iter().map(|&(ty, _)| FieldLayout { ty, offset: 0 }).collect();
    for &index in order {
        let field = &fields[index].1;
        let align = field_align(field, repr);
        let offset = whole.size.next_multiple_of(align);
        placed[index].offset = offset;

        // `layout_of` refuses a size that reaches the limit. Stopping there avoids an overflow.
        whole.size = (offset + field.size).min(SIZE_LIMIT);
        whole.align = whole.align.max(align);
        whole.is_sized &= field.is_sized;
        whole.uninhabited |= field.uninhabited;

        // The whole lends the roomiest of its fields' niches.
        let spare = |niche: Option<ScalarAt>| niche.map(|niche| niche.scalar.spare_values());
        if spare(field.niche) > spare(whole.niche) {
            whole.niche = field.niche.map(|at| ScalarAt { offset: offset + at.offset, ..at });
        }
    }

    // In an array, the next element must be aligned too.
    whole.size = whole.size.next_multiple_of(whole.align);
    let uninhabited = whole.uninhabited;
    whole.variants = vec![VariantLayout { fields: placed, discriminant: 0, uninhabited }];
    whole
}

/// Every field starts at 0. A union lends no niche, since it may hold any of them.
pub(crate) fn of_union(fields: &[Field], repr: Repr) -> Layout {
    let aligns = fields.iter().map(|(_, field)| field_align(field, repr));
    let align = aligns.fold(repr.align.unwrap_or(1), u64::max);
    let size = fields.iter().map(|(_, field)| field.size).max().unwrap_or(0);
    let placed = fields.iter().map(|&(ty, _)| FieldLayout { ty, offset: 0 }).collect();
    let variants = vec![VariantLayout { fields: placed, ..VariantLayout::default() }];
    let mut layout = Layout { variants, ..memory(size.next_multiple_of(align), align) };

    // `MaybeUninit<T>` must be passed as a `T` is, though it may hold any bits.
    if !repr.c && occupied(fields, &layout.variants[0]).len() == 1 {
        layout.shape = unrestricted(shape(fields, &layout));
    }
    layout
}

/// The same registers, with no promise about what they hold.
fn unrestricted(shape: Shape) -> Shape {
    match shape {
        Shape::Scalar(only) => Shape::Scalar(only.unrestricted()),
        Shape::Pair(first, second) => Shape::Pair(first.unrestricted(), second.unrestricted()),
        Shape::Memory => Shape::Memory,
    }
}

/// `repr(packed(n))` lets a field be less aligned than its type.
fn field_align(field: &Layout, repr: Repr) -> u64 {
    repr.packed.map_or(field.align, |limit| limit.min(field.align))
}

/// A wrapper around one field travels as that field does, and two scalars travel as a pair.
fn shape(fields: &[Field], whole: &Layout) -> Shape {
    let at = |offset, scalar: Scalar| ScalarAt { offset, scalar };
    match occupied(fields, &whole.variants[0])[..] {
        [(0, only)] if (only.size, only.align) == (whole.size, whole.align) => only.shape,
        [(first_offset, first), (second_offset, second)] => match (first.shape, second.shape) {
            (Shape::Scalar(first), Shape::Scalar(second)) => {
                pair_shape(at(first_offset, first), at(second_offset, second), whole)
            }
            _ => Shape::Memory,
        },
        _ => Shape::Memory,
    }
}

/// The fields that take up room, with their offsets, in the order of memory.
pub(crate) fn occupied<'a>(fields: &'a [Field], placed: &VariantLayout) -> Vec<(u64, &'a Layout)> {
    let all = placed.fields.iter().zip(fields).map(|(at, (_, layout))| (at.offset, &**layout));
    let mut occupied: Vec<_> = all.filter(|(_, layout)| !layout.is_zero_sized()).collect();
    occupied.sort_by_key(|&(offset, _)| offset);
    occupied
}
