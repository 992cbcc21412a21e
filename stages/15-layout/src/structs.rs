//! Places fields side by side.
//!
//! ```text
//! struct S { a: u8, b: u32, c: u8 }      as written:  a...bbbbc...    12 bytes
//!                                        reordered:   bbbbac..         8 bytes
//! ```
//!
//! Each field must start at a multiple of its alignment. Rust does not promise the order of the
//! source, so `order` chooses one that leaves no gap between any two.

use base::target::SIZE_LIMIT;
use base::{HirId, counted};
use hir::{HirLookups, LangItem, Repr};
use query::Cx;
use types::layout::{FieldLayout, Scalar, ScalarAt, Shape, VariantLayout};
use types::{AdtDef, Layout, Sizedness, TraitQueries, Ty, TyKind, TypeLookups};

use crate::order::{self, End};
use crate::pieces::{Field, as_niche, memory, pair_shape, spare_values};

pub(crate) fn of_named_struct(cx: &Cx, ty: Ty, adt: &AdtDef, fields: &[Field]) -> Layout {
    let mut layout = of_struct(fields, adt.repr, tail_may_be_unsized(cx, adt));
    explain_order(cx, ty, fields, adt.repr, &layout);

    narrow_range(&mut layout, adt.repr);
    // Writing to a cell must not change the variant of an enum that is only borrowed.
    if cx.is_lang_item(adt.def, LangItem::UnsafeCell) {
        layout.niche = None;
        layout.shape = unrestricted(layout.shape);
    }
    layout
}

/// A tuple, or a closure, which is a struct of what it captures.
pub(crate) fn of_unnamed_struct(cx: &Cx, ty: Ty, fields: &[Field]) -> Layout {
    // The last element of a tuple stays last, as if it might be unsized.
    let keep_tail = matches!(ty.kind(), TyKind::Tuple(_)) && !fields.is_empty();
    let layout = of_struct(fields, Repr::default(), keep_tail);
    explain_order(cx, ty, fields, Repr::default(), &layout);
    layout
}

/// Lays the fields out in the other way too, to say what the order has gained or cost.
fn explain_order(cx: &Cx, ty: Ty, fields: &[Field], repr: Repr, layout: &Layout) {
    if !cx.journal().is_on() || !layout.is_sized || occupied(fields, &layout.variants[0]).len() < 2
    {
        return;
    }
    let at = HirId::of_owner(cx.local_crate());
    let size = counted(layout.size, "byte");
    let is_closure = matches!(ty.kind(), TyKind::Closure(..));
    let written = if is_closure { "the order of their capture" } else { "the order of the source" };
    let other = of_struct(fields, Repr { c: !repr.c, ..repr }, false);
    let placed = layout.variants[0].fields.iter().zip(fields);
    let offsets = placed.filter(|(_, (_, field))| field.size > 0).map(|(at, _)| at.offset);

    if repr.c {
        cx.journal().declined(at, || {
            let cost = match layout.size.saturating_sub(other.size) {
                0 => "here that costs nothing".to_owned(),
                _ => format!("it takes {size}, and would take {} without", other.size),
            };
            format!("`repr(C)` keeps the fields of `{ty}` in the order of the source: {cost}")
        });
    } else if offsets.is_sorted() {
        cx.journal().declined(at, || {
            format!("the fields of `{ty}` stay in {written}, so it takes {size} as in C")
        });
    } else {
        cx.journal().applied(at, || {
            if other.size > layout.size {
                return format!(
                    "the fields of `{ty}` are reordered by alignment, to close gaps: it takes {size}, \
                     and in {written}, as with `repr(C)`, it would take {}",
                    other.size
                );
            }
            let rule = if layout.niche.is_some() { "alignment and by niche" } else { "alignment" };
            format!(
                "the fields of `{ty}` are sorted by {rule}, which saves nothing here: in {written}, \
                 as with `repr(C)`, it would take {} too",
                counted(other.size, "byte")
            )
        });
    }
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
    let keep_tail = keep_tail || fields.last().is_some_and(|(_, tail)| !tail.is_sized);
    let movable = if repr.c { 0 } else { fields.len() - usize::from(keep_tail) };
    let with_niche_at = |end| {
        let mut order = order::in_struct(&fields[..movable], repr, end);
        order.extend(movable..fields.len());
        (place_fields(fields, &order, 0, repr), order)
    };

    // A niche that cannot get to the front may still get to the back.
    let (mut layout, _) = with_niche_at(End::Front);
    if !keep_tail
        && fields.len() > 1
        && let Some(longest) = longest_run_if_split(&layout)
    {
        let (other, order) = with_niche_at(End::Back);
        let niche = last_niche(fields, &order, &other);
        if niche.is_some_and(|niche| niche.offset > longest) {
            layout = Layout { niche, ..other };
        }
    }

    layout.shape = shape(fields, &layout);
    layout
}

/// If the niche has bytes on both sides, how many there are on the longer one.
fn longest_run_if_split(layout: &Layout) -> Option<u64> {
    let niche = layout.niche?;
    let after = layout.size - (niche.offset + niche.scalar.size);
    (niche.offset > 0 && after > 0).then_some(niche.offset.max(after))
}

/// Of the fields' roomiest niches, the last in memory.
fn last_niche(fields: &[Field], order: &[usize], whole: &Layout) -> Option<ScalarAt> {
    let index = order.iter().copied().max_by_key(|&index| spare_values(&fields[index].1))?;
    let niche = fields[index].1.niche?;
    Some(ScalarAt { offset: whole.variants[0].fields[index].offset + niche.offset, ..niche })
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
        if spare_values(field) > spare_values(&whole) {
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
