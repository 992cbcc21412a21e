//! Lays the variants of an enum over each other, and finds room for the tag that tells them apart.
//!
//! ```text
//! Option<u32>      t...vvvv       a tag of its own: every u32 is a valid u32
//! Option<&u32>     pppppppp       the pointer is its own tag: it is never 0, so 0 can mean `None`
//! ```
//!
//! The values that a field can never hold are its *niche*. We try both ways and keep the smaller.
//! Take `enum Token { Word(u16, bool), Digit(u8), End }`:
//!
//! ```text
//!                with a tag of its own      with a niche
//!     byte       0  1  2  3                 0  1  2  3
//!     Word       0  b  w  w                 w  w  b  .        b is 0 or 1
//!     Digit      1  d  .  .                 d  .  2  .
//!     End        2  .  .  .                 .  .  3  .
//! ```
//!
//! The largest variant, `Word`, lends the values of its `bool` from 2 on, and `Digit` fits before
//! that byte. Here both ways take four bytes, and the plain tag is kept since it has more values left
//! to lend. With a second `bool` in `Word` it would take six, and the niche still four.

use base::HirId;
use hir::Repr;
use query::Cx;
use types::layout::{Scalar, ScalarAt, Shape, Tagging, VariantLayout};
use types::{AdtDef, Layout, LayoutError, SignatureQueries, Ty};

use crate::pieces::{Field, as_niche, memory, pair_shape, spare_values};
use crate::structs::{occupied, of_struct, place_fields};
use crate::{order, tags};

pub(crate) fn of_enum(
    cx: &Cx,
    ty: Ty,
    adt: &AdtDef,
    variants: &[Vec<Field>],
) -> Result<Layout, LayoutError> {
    let discriminants = cx.discriminants(adt.def);
    if discriminants.len() != variants.len() {
        return Err(LayoutError::Reported);
    }

    // A variant that cannot exist needs no value of the tag, unless C may expect one.
    let can_exist = |fields: &[Field]| adt.repr.c || fields.iter().all(|(_, it)| !it.uninhabited);
    let used = discriminants.iter().zip(variants).filter(|(_, fields)| can_exist(fields));
    let tag = tags::smallest(cx, adt, used.map(|(&discriminant, _)| discriminant));

    let mut layout = choose_tagging(cx, ty, adt, variants, tag);
    for (variant, &discriminant) in layout.variants.iter_mut().zip(discriminants.iter()) {
        variant.discriminant = discriminant;
    }
    layout.uninhabited = layout.variants.iter().all(|variant| variant.uninhabited);
    Ok(layout)
}

/// `tag` is what the enum gets if it needs a tag of its own.
fn choose_tagging(cx: &Cx, ty: Ty, adt: &AdtDef, variants: &[Vec<Field>], tag: Scalar) -> Layout {
    let at = HirId::of_owner(adt.def);
    let can_exist = |&index: &usize| adt.repr.c || !is_absent(&variants[index]);
    let present: Vec<usize> = (0..variants.len()).filter(can_exist).collect();
    if present.is_empty() {
        cx.journal()
            .applied(at, || format!("no variant of `{ty}` can exist, so it needs no bytes"));
        return with_no_values(variants);
    }
    if has_fixed_layout(adt.repr) {
        cx.journal().declined(at, || format!("the `repr` of `{ty}` asks for a tag of its own"));
        return with_own_tag(variants, adt.repr, tag);
    }

    // Each variant as if it were a struct.
    let keep_tail = false;
    let alone: Vec<Layout> =
        variants.iter().map(|fields| of_struct(fields, adt.repr, keep_tail)).collect();
    if let [only] = present[..] {
        cx.journal().applied(at, || format!("`{ty}` can be only one variant, so it has no tag"));
        return without_tag(&alone, only);
    }

    let tagged = with_own_tag(variants, adt.repr, tag);
    match with_niche(&alone, &present) {
        Some(niched) if niched.size < tagged.size => {
            cx.journal().applied(at, || {
                let sizes = format!("{}, not {}", base::counted(niched.size, "byte"), tagged.size);
                format!("`{ty}` keeps its tag in values that a field never holds: {sizes}")
            });
            niched
        }
        Some(niched)
            if niched.size == tagged.size && spare_values(&niched) > spare_values(&tagged) =>
        {
            cx.journal().applied(at, || {
                format!(
                    "`{ty}` is as large either way, and has more values left to lend with a niche"
                )
            });
            niched
        }
        Some(_) | None => {
            cx.journal().declined(at, || {
                let size = base::counted(tagged.size, "byte");
                format!(
                    "`{ty}` takes {size} with a tag of its own, and no niche would make it smaller"
                )
            });
            tagged
        }
    }
}

fn has_fixed_layout(repr: Repr) -> bool {
    repr.c || repr.int.is_some()
}

/// A variant such as `Err(!)` needs no tag value. One with other fields still needs their room,
/// since they may be written before the impossible one is reached.
fn is_absent(fields: &[Field]) -> bool {
    fields.iter().any(|(_, field)| field.uninhabited) && fields.iter().all(|(_, it)| is_nothing(it))
}

/// Whether it neither takes room, nor asks for alignment.
fn is_nothing(field: &Layout) -> bool {
    field.size == 0 && field.align == 1
}

fn with_no_values(variants: &[Vec<Field>]) -> Layout {
    let placed = variants.iter().flat_map(|it| of_struct(it, Repr::default(), false).variants);
    Layout { variants: placed.collect(), ..memory(0, 1) }
}

fn without_tag(alone: &[Layout], only: usize) -> Layout {
    let variants = alone.iter().map(|layout| layout.variants[0].clone()).collect();
    Layout { variants, tagging: Tagging::Single(only as u32), ..alone[only].clone() }
}

/// The tag comes first, and each variant's fields follow it.
fn with_own_tag(variants: &[Vec<Field>], repr: Repr, tag: Scalar) -> Layout {
    let orders: Vec<Vec<usize>> =
        variants.iter().map(|fields| order_after_tag(fields, repr)).collect();
    let tag = if has_fixed_layout(repr) { tag } else { widened(tag, variants, &orders) };

    // In C the variants form one union, so they all start at the same offset.
    let aligns = variants.iter().flatten().map(|(_, field)| field.align);
    let start = if repr.c { aligns.fold(tag.size, u64::max) } else { tag.size };
    let place =
        |(fields, order): (&Vec<Field>, &Vec<usize>)| place_fields(fields, order, start, repr);
    let placed: Vec<Layout> = variants.iter().zip(&orders).map(place).collect();

    let align = placed.iter().map(|variant| variant.align).fold(tag.size, u64::max);
    let size = placed.iter().map(|variant| variant.size).fold(tag.size, u64::max);
    let tag = ScalarAt { offset: 0, scalar: tag };
    let mut layout = Layout {
        variants: placed.into_iter().flat_map(|variant| variant.variants).collect(),
        tagging: Tagging::Direct(tag),
        niche: as_niche(tag),
        ..memory(size.next_multiple_of(align), align)
    };

    // `Ordering` travels as its tag, and `Option<u32>` as its tag and a `u32`.
    if layout.size == tag.scalar.size {
        layout.shape = Shape::Scalar(tag.scalar);
    } else if let Some(payload) = common_scalar(variants, &layout.variants) {
        layout.shape = pair_shape(tag, payload, &layout);
    }
    layout
}

fn order_after_tag(fields: &[Field], repr: Repr) -> Vec<usize> {
    if has_fixed_layout(repr) {
        (0..fields.len()).collect()
    } else {
        order::after_tag(fields, repr)
    }
}

/// The tag takes over the padding that would follow it in every variant. So `Option<u32>` has a tag
/// of four bytes, and is quicker to copy and to compare.
fn widened(tag: Scalar, variants: &[Vec<Field>], orders: &[Vec<usize>]) -> Scalar {
    let first_aligns = variants.iter().zip(orders).filter_map(|(fields, order)| {
        let first = order.iter().map(|&index| &fields[index].1).find(|field| !is_nothing(field))?;
        Some(first.align)
    });
    match first_aligns.min() {
        Some(size) if tag.size < size && size <= tags::WIDEST => Scalar { size, ..tag },
        Some(_) | None => tag,
    }
}

/// The one scalar that every variant holds in the same place, if it holds anything.
fn common_scalar(variants: &[Vec<Field>], placed: &[VariantLayout]) -> Option<ScalarAt> {
    let mut common = None;
    for (fields, placed) in variants.iter().zip(placed) {
        let payload = match occupied(fields, placed)[..] {
            [] => continue,
            [(offset, &Layout { shape: Shape::Scalar(scalar), .. })] => {
                ScalarAt { offset, scalar: scalar.unrestricted() }
            }
            _ => return None,
        };
        if common.is_some_and(|earlier| earlier != payload) {
            return None;
        }
        common = Some(payload);
    }
    common
}

/// The largest variant, the *host*, lends its niche, and the others must fit around it. That
/// field is then the tag. To read it, take `first_variant + (tag - first_tag)`: if that is past
/// `last_variant`, the field holds a value of its own, and the variant is the host.
fn with_niche(alone: &[Layout], present: &[usize]) -> Option<Layout> {
    let host_index = (0..alone.len()).max_by_key(|&index| alone[index].size)?;
    let host = &alone[host_index];

    // Each position from the first of the others to the last gets a value, so that a subtraction
    // turns a tag into a variant. If the host lies between them, its value is wasted.
    let others = || present.iter().copied().filter(|&index| index != host_index);
    let first_variant = others().next()? as u32;
    let last_variant = others().next_back()? as u32;
    let (first_tag, tag) =
        tags::reserve(host.niche?, u128::from(last_variant - first_variant) + 1)?;

    let align = alone.iter().map(|variant| variant.align).max()?;
    let size = host.size.next_multiple_of(align);
    let mut variants = Vec::new();
    for (index, variant) in alone.iter().enumerate() {
        let start = if index == host_index { 0 } else { room_beside(tag, variant, size)? };
        let mut placed = variant.variants[0].clone();
        for field in &mut placed.fields {
            field.offset += start;
        }
        variants.push(placed);
    }

    let only_host_has_data = others().all(|index| alone[index].size == 0) && align == host.align;
    let shape = if only_host_has_data { shape_with_tag(host.shape, tag) } else { Shape::Memory };
    // The host is *untagged*: no value is written to say that it is the one.
    let untagged = host_index as u32;
    let tagging = Tagging::Niche { tag, untagged, first_variant, last_variant, first_tag };
    Some(Layout { shape, variants, tagging, niche: as_niche(tag), ..memory(size, align) })
}

/// Where a variant can start in an enum of `size` bytes: wholly before the tag, or wholly after it.
fn room_beside(tag: ScalarAt, variant: &Layout, size: u64) -> Option<u64> {
    if variant.size <= tag.offset {
        return Some(0);
    }
    let after_tag = (tag.offset + tag.scalar.size).next_multiple_of(variant.align);
    (after_tag + variant.size <= size).then_some(after_tag)
}

/// The host's registers, one of which is now the tag. In a `None`, the other may hold anything.
fn shape_with_tag(host: Shape, tag: ScalarAt) -> Shape {
    match host {
        Shape::Scalar(_) => Shape::Scalar(tag.scalar),
        Shape::Pair(_, second) if tag.offset == 0 => Shape::Pair(tag.scalar, second.unrestricted()),
        Shape::Pair(first, _) => Shape::Pair(first.unrestricted(), tag.scalar),
        Shape::Memory => Shape::Memory,
    }
}
