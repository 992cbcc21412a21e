//! Finds the structs that Arm keeps in its registers for floats: the *homogeneous aggregates*.
//!
//! ```text
//! struct Colour { rgb: [f32; 3], alpha: f32 }       4 × f32
//! struct Sample { x: f32, weight: f64 }             no: there are two kinds of member
//! struct Row([f64; 5]);                             no: there are more than four
//! ```
//!
//! How the members are nested does not matter, but there must be nothing between them.

use std::fmt;

use query::Cx;
use types::{Layout, LayoutQueries, Ty, TyKind, TypingEnv};

const MOST_MEMBERS: u64 = 4;

/// What fills one register. Vectors of one size are alike, whatever their lanes are.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Member {
    pub size: u64,
    is_vector: bool,
}

/// The one kind of member that fills a value of this type, if there is one and they are few enough.
pub(super) fn member_of(cx: &Cx, ty: Ty) -> Option<Member> {
    let layout = cx.layout_of(TypingEnv::monomorphic(), ty).ok()?;
    if super::is_vector(cx, ty) {
        return Some(Member { size: layout.size, is_vector: true });
    }
    let member = match ty.kind() {
        TyKind::Float(_) => Member::float(layout.size),
        TyKind::Array(element, _) => member_of(cx, element)?,
        _ => member_of_fields(cx, &layout)?,
    };
    (layout.size <= MOST_MEMBERS * member.size).then_some(member)
}

fn member_of_fields(cx: &Cx, layout: &Layout) -> Option<Member> {
    if layout.tag().is_some() {
        return None;
    }
    let mut members = Vec::new();
    let mut spans = Vec::new();
    for field in layout.variants.iter().flat_map(|variant| &variant.fields) {
        let size = cx.layout_of(TypingEnv::monomorphic(), field.ty).ok()?.size;
        if size > 0 {
            members.push(base::with_stack(|| member_of(cx, field.ty))?);
            spans.push(field.offset..field.offset + size);
        }
    }

    let first = *members.first()?;
    let are_alike = members.iter().all(|&member| member == first);
    let is_covered = |offset: u64| spans.iter().any(|span| span.contains(&offset));
    let has_no_padding = (0..layout.size).step_by(first.size as usize).all(is_covered);
    (are_alike && has_no_padding).then_some(first)
}

impl Member {
    pub(super) fn float(size: u64) -> Member {
        Member { size, is_vector: false }
    }

    /// A register has a name for each width of what is in it: `s0` is the low part of `d0`.
    pub(super) fn register_letter(self) -> char {
        match self.size {
            4 => 's',
            8 => 'd',
            _ => 'q',
        }
    }
}

impl fmt::Display for Member {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bits = 8 * self.size;
        if self.is_vector { write!(out, "{bits}-bit vector") } else { write!(out, "`f{bits}`") }
    }
}
