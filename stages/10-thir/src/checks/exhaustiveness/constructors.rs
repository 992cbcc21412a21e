//! The ways to make a value of a type, in as few groups as the patterns can tell apart.
//!
//! A `u8` has 256 values, but the patterns `0..=11` and `13..` see only three kinds:
//!
//! ```text
//! 0 ........ 11   12   13 ........ 255
//! ```
//!
//! And to `[]` and `[_, _, ..]`, a slice has the length 0, the length 1, or 2 and more.

use types::thir::{Pat, PatKind};
use types::*;

use super::{Column, Table};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Constructor {
    /// A variant, or the one way to make a struct, a tuple or a reference.
    Variant(u32),
    /// These values, as sort keys.
    Range(u128, u128),
    /// An array or a slice of this length, or with `or_more`, of any length from there on.
    Slice { length: usize, or_more: bool },
    /// Some value that no pattern can name all of, such as a float, or a variant yet to be added.
    Other,
}

impl Table<'_> {
    /// Constructors that together make every value, none of which a head only partly allows. Numbers
    /// come from the least up, and variants as they were declared.
    pub(super) fn constructors(&self, column: Column, heads: &[&Pat]) -> Vec<Constructor> {
        use TyKind::*;
        if column.is_valid && self.emptiness.of_type(column.ty, 0) {
            return Vec::new();
        }
        match column.ty.kind() {
            Never => Vec::new(),
            Bool => vec![Constructor::Range(0, 0), Constructor::Range(1, 1)],
            // No `char` has a number in the gap.
            Char => [(0, 0xD7FF), (0xE000, char::MAX.into())]
                .map(|run| split_range(run, heads))
                .concat(),
            Int(int) => integers(int, heads),
            Tuple(_) | Ref(..) => vec![Constructor::Variant(0)],
            Adt(def, _) => self.variants(column, &self.cx.adt_def(def)),
            Array(_, length) => vec![array(length.as_usize().unwrap_or(0), heads)],
            Slice(_) => slices(heads),
            Float(_) | Str | RawPtr(..) | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..)
            | Dyn(..) | Projection(..) | Opaque(..) | Param(_) | Infer(_) | Error => {
                vec![Constructor::Other]
            }
        }
    }

    fn variants(&self, column: Column, adt: &AdtDef) -> Vec<Constructor> {
        let mut variants = Vec::new();
        for index in 0..adt.variants.len() {
            let cannot_exist =
                column.is_valid && self.emptiness.of_variant(column.ty, adt, index, 0);
            if !cannot_exist {
                variants.push(Constructor::Variant(index as u32));
            }
        }
        if adt.may_grow_for(self.emptiness.user) {
            variants.push(Constructor::Other);
        }
        variants
    }

    /// The columns that take the place of `column`, under `constructor`.
    pub(super) fn fields(&self, column: Column, constructor: Constructor) -> Vec<Column> {
        let Column { ty, is_valid } = column;
        if let TyKind::Ref(_, _, pointee) = ty.kind() {
            return vec![Column { ty: pointee, is_valid: false }];
        }
        let types = match constructor {
            Constructor::Variant(index) => {
                self.cx.field_types(self.emptiness.env, ty, index as usize)
            }
            Constructor::Slice { length, .. } => {
                vec![ty.element().expect("it has a length"); length]
            }
            Constructor::Range(..) | Constructor::Other => Vec::new(),
        };
        types.into_iter().map(|ty| Column { ty, is_valid }).collect()
    }
}

/// Whether `head` matches the values that `constructor` makes, if their fields are right.
pub(super) fn allows(head: &Pat, constructor: Constructor) -> bool {
    match constructor {
        Constructor::Variant(index) => {
            // The only other pattern that can stand here is a `&`.
            let PatKind::Fields { variant, .. } = head.kind else { return true };
            variant.unwrap_or(0) == index
        }
        Constructor::Range(low, high) => {
            range_of(head).is_some_and(|(from, to)| from <= low && high <= to)
        }
        Constructor::Slice { length, .. } => {
            let PatKind::Slice { before, rest, after } = &head.kind else { return false };
            let named = before.len() + after.len();
            if rest.is_some() { named <= length } else { named == length }
        }
        Constructor::Other => false,
    }
}

fn integers(int: IntTy, heads: &[&Pat]) -> Vec<Constructor> {
    let mut ranges = split_range((0, int.truncate(u128::MAX)), heads);
    // How large a `usize` can be depends on the machine, so only `n..` covers the end of it.
    let is_open_ended = |head: &&Pat| matches!(head.kind, PatKind::Range { end: None, .. });
    if matches!(int, IntTy::Usize | IntTy::Isize) && !heads.iter().any(is_open_ended) {
        ranges.push(Constructor::Other);
    }
    ranges
}

/// An array has one length. But of a long one, only the elements at its ends need columns.
fn array(length: u64, heads: &[&Pat]) -> Constructor {
    let needed = length.min(telling_length(heads) as u64);
    Constructor::Slice { length: needed as usize, or_more: needed < length }
}

fn slices(heads: &[&Pat]) -> Vec<Constructor> {
    let last = telling_length(heads);
    (0..=last).map(|length| Constructor::Slice { length, or_more: length == last }).collect()
}

/// The sort keys of the least and the greatest integer that a pattern matches.
fn range_of(pat: &Pat) -> Option<(u128, u128)> {
    let key = |bits| pat.ty.sort_key(bits);
    if let PatKind::Scalar(bits) = pat.kind {
        return Some((key(bits), key(bits)));
    }
    let PatKind::Range { start, end, inclusive } = pat.kind else { return None };
    let high = match end {
        Some(end) if inclusive => key(end),
        Some(end) => key(end).saturating_sub(1),
        None => u128::MAX,
    };
    Some((start.map_or(0, key), high))
}

/// Cuts a range wherever one of the heads starts or ends.
fn split_range((low, high): (u128, u128), heads: &[&Pat]) -> Vec<Constructor> {
    let mut starts = vec![low];
    for (from, to) in heads.iter().filter_map(|head| range_of(head)) {
        starts.push(from);
        starts.extend(to.checked_add(1));
    }
    starts.retain(|start| (low..=high).contains(start));
    starts.sort_unstable();
    starts.dedup();

    // Each piece ends just before the next one starts.
    let ends = starts.iter().skip(1).map(|next| next - 1).chain([high]);
    starts.iter().zip(ends).map(|(&start, end)| Constructor::Range(start, end)).collect()
}

/// The length from which on the heads treat all slices alike.
fn telling_length(heads: &[&Pat]) -> usize {
    // It is too long for any pattern without `..`, and keeps every prefix clear of every suffix.
    let mut past_exact = 0;
    let mut prefix = 0;
    for head in heads {
        let PatKind::Slice { before, rest, .. } = &head.kind else { continue };
        if rest.is_some() {
            prefix = prefix.max(before.len());
        } else {
            past_exact = past_exact.max(before.len() + 1);
        }
    }
    past_exact.max(prefix + longest_suffix(heads))
}

/// The most elements that a head names after its `..`.
pub(super) fn longest_suffix(heads: &[&Pat]) -> usize {
    let suffix =
        |head: &&Pat| if let PatKind::Slice { after, .. } = &head.kind { after.len() } else { 0 };
    heads.iter().map(suffix).max().unwrap_or(0)
}
