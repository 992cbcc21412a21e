//! Lays the variants of an enum over each other, and finds room for the tag that tells them apart.
//!
//! ```text
//! Option<u32>      tttt vvvv      a tag of its own: every u32 is a valid u32
//! Option<&u32>     pppppppp       no tag: a reference is never 0, so 0 can mean `None`
//! ```
//!
//! The values that a field can never hold are its *niche*. We try both ways and keep the smaller.

use base::HirId;
use hir::Repr;
use query::Cx;
use types::layout::{Scalar, ScalarAt, ScalarKind, Shape, Tagging, VariantLayout};
use types::{AdtDef, Layout, LayoutError, SignatureQueries, Ty, target};

use super::structs::{occupied, of_struct, place_fields};
use super::{Field, as_niche, memory, pair_shape};

pub(super) fn of_enum(
    cx: &Cx,
    ty: Ty,
    adt: &AdtDef,
    variants: &[Vec<Field>],
) -> Result<Layout, LayoutError> {
    let discriminants = cx.discriminants(adt.def);
    if discriminants.len() != variants.len() {
        return Err(LayoutError::Reported);
    }
    let at = HirId::of_owner(adt.def);
    let alone: Vec<Layout> =
        variants.iter().map(|fields| of_struct(fields, adt.repr, false)).collect();
    // A variant such as `Err(!)` needs no tag value. One with other fields still needs their
    // room, since they may be written before the impossible one is reached.
    let is_absent = |layout: &Layout| layout.uninhabited && layout.size == 0 && layout.align == 1;
    let present: Vec<usize> = (0..alone.len()).filter(|&index| !is_absent(&alone[index])).collect();

    let mut layout = if variants.is_empty() {
        Layout { variants: Vec::new(), ..memory(0, adt.repr.align.unwrap_or(1)) }
    } else if has_fixed_layout(adt.repr) {
        cx.journal().declined(at, || format!("the `repr` of `{ty}` asks for a tag of its own"));
        with_own_tag(variants, adt.repr, tag_scalar(adt, &discriminants))
    } else if present.len() <= 1 {
        cx.journal().applied(at, || format!("`{ty}` can be only one variant, so it has no tag"));
        let only = present.first().copied().unwrap_or(0);
        let variants = alone.iter().map(|layout| layout.variants[0].clone()).collect();
        Layout { variants, tagging: Tagging::Single(only as u32), ..alone[only].clone() }
    } else {
        let tagged = with_own_tag(variants, adt.repr, tag_scalar(adt, &discriminants));
        match with_niche(&alone, &present).filter(|niched| niched.size < tagged.size) {
            Some(niched) => {
                cx.journal().applied(at, || {
                    let sizes =
                        format!("{}, not {}", base::counted(niched.size, "byte"), tagged.size);
                    format!("`{ty}` keeps its tag in values that a field never holds: {sizes}")
                });
                niched
            }
            None => {
                cx.journal().declined(at, || format!("no niche would make `{ty}` any smaller"));
                tagged
            }
        }
    };
    for (variant, &discriminant) in layout.variants.iter_mut().zip(discriminants.iter()) {
        variant.discriminant = discriminant;
    }
    layout.uninhabited = layout.variants.iter().all(|variant| variant.uninhabited);
    Ok(layout)
}

fn has_fixed_layout(repr: Repr) -> bool {
    repr.c || repr.int.is_some()
}

/// The smallest integer that holds every discriminant, unless the `repr` names one.
fn tag_scalar(adt: &AdtDef, discriminants: &[u128]) -> Scalar {
    let int = adt.discriminant_ty();
    let number = |&bits: &u128| if int.is_signed() { int.sign_extend(bits) } else { bits as i128 };
    let least = discriminants.iter().map(number).min().unwrap_or(0);
    let most = discriminants.iter().map(number).max().unwrap_or(0);
    let fits = |&size: &u64| match least < 0 {
        true => -(1 << (8 * size - 1)) <= least && most < 1 << (8 * size - 1),
        false => most < 1 << (8 * size),
    };
    let smallest = if adt.repr.c { target::C_ENUM_SIZE } else { 1 };
    let (size, signed) = match adt.repr.int {
        Some(int) => (u64::from(int.bits() / 8), int.is_signed()),
        None => ([1, 2, 4].into_iter().find(fits).unwrap_or(8).max(smallest), least < 0),
    };
    let tag = Scalar::any(if signed { ScalarKind::Signed } else { ScalarKind::Unsigned }, size);
    Scalar { first: least as u128 & tag.mask(), last: most as u128 & tag.mask(), ..tag }
}

/// The tag comes first, and each variant's fields follow it.
fn with_own_tag(variants: &[Vec<Field>], repr: Repr, tag: Scalar) -> Layout {
    // In C the variants form one union, so they all start at the same offset.
    let aligns = variants.iter().flatten().map(|(_, field)| field.align);
    let start = if repr.c { aligns.fold(tag.size, u64::max) } else { tag.size };
    let place = |fields: &Vec<Field>| {
        let mut order: Vec<usize> = (0..fields.len()).collect();
        if !has_fixed_layout(repr) {
            // The least aligned fields first, to fill the gap after the tag.
            order.sort_by_key(|&index| fields[index].1.align);
        }
        place_fields(fields, &order, start, repr)
    };
    let placed: Vec<Layout> = variants.iter().map(place).collect();
    let align = placed.iter().map(|variant| variant.align).fold(tag.size, u64::max);
    let size = placed.iter().map(|variant| variant.size).fold(tag.size, u64::max);
    let tag = ScalarAt { offset: 0, scalar: tag };
    let mut layout = Layout {
        variants: placed.into_iter().flat_map(|variant| variant.variants).collect(),
        tagging: Tagging::Direct(tag),
        niche: as_niche(tag),
        ..memory(size.next_multiple_of(align), align)
    };
    if layout.size == tag.scalar.size {
        layout.shape = Shape::Scalar(tag.scalar);
    } else if let Some(payload) = common_scalar(variants, &layout.variants) {
        layout.shape = pair_shape(tag, payload, &layout);
    }
    layout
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
        if *common.get_or_insert(payload) != payload {
            return None;
        }
    }
    common
}

/// The largest variant lends its niche, and the others must fit before it or after it.
fn with_niche(alone: &[Layout], present: &[usize]) -> Option<Layout> {
    let untagged = present.iter().copied().max_by_key(|&index| alone[index].size)?;
    let host = &alone[untagged];
    let others = || present.iter().copied().filter(|&index| index != untagged);
    let (first_variant, last_variant) = (others().next()? as u32, others().next_back()? as u32);
    let (first_tag, tag) = reserve(host.niche?, u128::from(last_variant - first_variant) + 1)?;

    let align = alone.iter().map(|variant| variant.align).max()?;
    let size = host.size.next_multiple_of(align);
    let mut variants = Vec::new();
    for (index, variant) in alone.iter().enumerate() {
        let mut placed = variant.variants[0].clone();
        if index != untagged && variant.size > tag.offset {
            let start = (tag.offset + tag.scalar.size).next_multiple_of(variant.align);
            if start + variant.size > size {
                return None;
            }
            placed.fields.iter_mut().for_each(|field| field.offset += start);
        }
        variants.push(placed);
    }

    let is_only_host = others().all(|index| alone[index].size == 0) && align == host.align;
    let shape = match host.shape {
        _ if !is_only_host => Shape::Memory,
        Shape::Scalar(_) => Shape::Scalar(tag.scalar),
        Shape::Pair(_, second) if tag.offset == 0 => Shape::Pair(tag.scalar, second.unrestricted()),
        Shape::Pair(first, _) => Shape::Pair(first.unrestricted(), tag.scalar),
        Shape::Memory => Shape::Memory,
    };
    let untagged = untagged as u32;
    let tagging = Tagging::Niche { tag, untagged, first_variant, last_variant, first_tag };
    Some(Layout { shape, variants, tagging, niche: as_niche(tag), ..memory(size, align) })
}

/// Takes `count` spare values. Gives the first of them, and the scalar with its wider range.
fn reserve(niche: ScalarAt, count: u128) -> Option<(u128, ScalarAt)> {
    let scalar = niche.scalar;
    let first_tag = scalar.last.wrapping_add(1) & scalar.mask();
    let scalar = Scalar { last: scalar.last.wrapping_add(count) & scalar.mask(), ..scalar };
    (count <= niche.scalar.spare_values()).then_some((first_tag, ScalarAt { scalar, ..niche }))
}
