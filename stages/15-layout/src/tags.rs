//! Which values a tag uses. Those that it leaves are a niche for an enum around it.
//!
//! ```text
//! enum Turn { Left = 1, Right = 2 }       one byte, which holds 1..=2
//! Option<Turn>                            the same byte, with 0 for `None`
//! ```

use query::{Cx, InputQueries};
use types::AdtDef;
use types::layout::{Scalar, ScalarAt, ScalarKind};

/// In bytes: that of the widest integer.
pub(crate) const WIDEST: u64 = 16;

/// The smallest integer that holds every discriminant, unless the `repr` names one.
pub(crate) fn smallest(cx: &Cx, adt: &AdtDef, discriminants: impl Iterator<Item = u128>) -> Scalar {
    let int = adt.discriminant_ty();
    let number = |bits| if int.is_signed() { int.sign_extend(bits) } else { bits as i128 };
    let mut numbers: Vec<i128> = discriminants.map(number).collect();
    numbers.sort_unstable();
    let least = numbers.first().copied().unwrap_or(0);
    let most = numbers.last().copied().unwrap_or(0);

    let (size, is_signed) = match adt.repr.int {
        Some(named) => (u64::from(named.bits() / 8), named.is_signed()),
        None if adt.repr.c => {
            (size_to_hold(least, most).max(cx.options().target.c_int_size), least < 0)
        }
        None => (size_to_hold(least, most), least < 0),
    };
    let tag = Scalar::any(if is_signed { ScalarKind::Signed } else { ScalarKind::Unsigned }, size);
    let with_range = |first: i128, last: i128| Scalar {
        first: first as u128 & tag.mask(),
        last: last as u128 & tag.mask(),
        ..tag
    };

    // A range may wrap around. For the `u8`s 0 and 200, `200..=0` leaves more over than `0..=200`.
    let plain = with_range(least, most);
    if adt.repr.int.is_none() {
        return plain;
    }
    let wrapping = numbers.windows(2).map(|pair| with_range(pair[1], pair[0]));
    wrapping.chain([plain]).max_by_key(|tag| tag.spare_values()).unwrap_or(plain)
}

/// In bytes. One bit goes to the sign only if some number is negative.
fn size_to_hold(least: i128, most: i128) -> u64 {
    let fits = |&size: &u64| {
        let values: i128 = 1 << (8 * size);
        if least < 0 { -values / 2 <= least && most < values / 2 } else { most < values }
    };
    [1, 2, 4].into_iter().find(fits).unwrap_or(8)
}

/// Takes `count` spare values of a niche. Gives the first of them, and the scalar with its wider range.
pub(crate) fn reserve(niche: ScalarAt, count: u128) -> Option<(u128, ScalarAt)> {
    let scalar = niche.scalar;
    if count > scalar.spare_values() {
        return None;
    }
    let (first_tag, scalar) = if grows_downwards(scalar, count) {
        let first = scalar.first.wrapping_sub(count) & scalar.mask();
        (first, Scalar { first, ..scalar })
    } else {
        let last = scalar.last.wrapping_add(count) & scalar.mask();
        (scalar.last.wrapping_add(1) & scalar.mask(), Scalar { last, ..scalar })
    };
    Some((first_tag, ScalarAt { scalar, ..niche }))
}

/// A range grows towards zero, so that some `None` may be zero, which is the cheapest to test for.
fn grows_downwards(scalar: Scalar, count: u128) -> bool {
    let holds_zero_already = scalar.first > scalar.last;
    if holds_zero_already {
        return false;
    }
    let room_above = scalar.mask() - scalar.last;
    if scalar.first <= room_above {
        return count <= scalar.first;
    }
    // Zero is nearer at the top, unless that way goes past it.
    let last = scalar.last.wrapping_add(count) & scalar.mask();
    (1..=scalar.first).contains(&last)
}
