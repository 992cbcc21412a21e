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
//! that byte. Here both ways take four bytes, so the plain tag is kept. With a second `bool` in
//! `Word` it would take six, and the niche still four.

use base::HirId;
use hir::Repr;
use query::{Cx, InputQueries};
use types::layout::{Scalar, ScalarAt, ScalarKind, Shape, Tagging, VariantLayout};
use types::{AdtDef, Layout, LayoutError, SignatureQueries, Ty};

use crate::pieces::{Field, as_niche, memory, pair_shape};
use crate::structs::{occupied, of_struct, place_fields};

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

    let mut layout = choose_tagging(cx, ty, adt, variants, tag_scalar(cx, adt, &discriminants));
    for (variant, &discriminant) in layout.variants.iter_mut().zip(discriminants.iter()) {
        variant.discriminant = discriminant;
    }
    layout.uninhabited = layout.variants.iter().all(|variant| variant.uninhabited);
    Ok(layout)
}

/// `tag` is what the enum gets if it needs a tag of its own.
fn choose_tagging(cx: &Cx, ty: Ty, adt: &AdtDef, variants: &[Vec<Field>], tag: Scalar) -> Layout {
    let at = HirId::of_owner(adt.def);
    if variants.is_empty() {
        return Layout { variants: Vec::new(), ..memory(0, adt.repr.align.unwrap_or(1)) };
    }
    if has_fixed_layout(adt.repr) {
        cx.journal().declined(at, || format!("the `repr` of `{ty}` asks for a tag of its own"));
        return with_own_tag(variants, adt.repr, tag);
    }

    // Each variant as if it were a struct, and the positions of those that can exist.
    let keep_tail = false;
    let alone: Vec<Layout> =
        variants.iter().map(|fields| of_struct(fields, adt.repr, keep_tail)).collect();
    let present: Vec<usize> = (0..alone.len()).filter(|&index| !is_absent(&alone[index])).collect();
    if present.len() <= 1 {
        cx.journal().applied(at, || format!("`{ty}` can be only one variant, so it has no tag"));
        return without_tag(&alone, present.first().copied().unwrap_or(0));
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
        _ => {
            cx.journal().declined(at, || {
                let size = base::counted(tagged.size, "byte");
                format!("`{ty}` takes {size} with a tag of its own, and no niche would save any")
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
fn is_absent(variant: &Layout) -> bool {
    variant.uninhabited && variant.size == 0 && variant.align == 1
}

fn without_tag(alone: &[Layout], only: usize) -> Layout {
    let variants = alone.iter().map(|layout| layout.variants[0].clone()).collect();
    Layout { variants, tagging: Tagging::Single(only as u32), ..alone[only].clone() }
}

/// The smallest integer that holds every discriminant, unless the `repr` names one. Its range is
/// from the least of them to the greatest, which leaves a niche for an enum around this one.
fn tag_scalar(cx: &Cx, adt: &AdtDef, discriminants: &[u128]) -> Scalar {
    let int = adt.discriminant_ty();
    let number = |&bits: &u128| if int.is_signed() { int.sign_extend(bits) } else { bits as i128 };
    let least = discriminants.iter().map(number).min().unwrap_or(0);
    let most = discriminants.iter().map(number).max().unwrap_or(0);

    let (size, is_signed) = match adt.repr.int {
        Some(named) => (u64::from(named.bits() / 8), named.is_signed()),
        None if adt.repr.c => {
            (size_to_hold(least, most).max(cx.options().target.c_int_size), least < 0)
        }
        None => (size_to_hold(least, most), least < 0),
    };
    let tag = Scalar::any(if is_signed { ScalarKind::Signed } else { ScalarKind::Unsigned }, size);
    Scalar { first: least as u128 & tag.mask(), last: most as u128 & tag.mask(), ..tag }
}

/// In bytes. One bit goes to the sign only if some number is negative.
fn size_to_hold(least: i128, most: i128) -> u64 {
    let fits = |&size: &u64| {
        let values: i128 = 1 << (8 * size);
        if least < 0 { -values / 2 <= least && most < values / 2 } else { most < values }
    };
    [1, 2, 4].into_iter().find(fits).unwrap_or(8)
}

/// The tag comes first, and each variant's fields follow it.
fn with_own_tag(variants: &[Vec<Field>], repr: Repr, tag: Scalar) -> Layout {
    // In C the variants form one union, so they all start at the same offset.
    let aligns = variants.iter().flatten().map(|(_, field)| field.align);
    let start = if repr.c { aligns.fold(tag.size, u64::max) } else { tag.size };
    let placed: Vec<Layout> =
        variants.iter().map(|fields| place_after_tag(fields, start, repr)).collect();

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

/// The least aligned fields go first, to fill the gap after the tag.
fn place_after_tag(fields: &[Field], start: u64, repr: Repr) -> Layout {
    let mut order: Vec<usize> = (0..fields.len()).collect();
    if !has_fixed_layout(repr) {
        order.sort_by_key(|&index| fields[index].1.align);
    }
    place_fields(fields, &order, start, repr)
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
    let host_index = present.iter().copied().max_by_key(|&index| alone[index].size)?;
    let host = &alone[host_index];

    // Each position from the first of the others to the last gets a value, so that a subtraction
    // turns a tag into a variant. If the host lies between them, its value is wasted.
    let others = || present.iter().copied().filter(|&index| index != host_index);
    let first_variant = others().next()? as u32;
    let last_variant = others().next_back()? as u32;
    let (first_tag, tag) = reserve(host.niche?, u128::from(last_variant - first_variant) + 1)?;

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

/// Takes `count` spare values. Gives the first of them, and the scalar with its wider range.
fn reserve(niche: ScalarAt, count: u128) -> Option<(u128, ScalarAt)> {
    let scalar = niche.scalar;
    if count > scalar.spare_values() {
        return None;
    }
    let first_tag = scalar.last.wrapping_add(1) & scalar.mask();
    let last = scalar.last.wrapping_add(count) & scalar.mask();
    Some((first_tag, ScalarAt { scalar: Scalar { last, ..scalar }, ..niche }))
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
