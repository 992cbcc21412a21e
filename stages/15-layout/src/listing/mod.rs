//! `show layouts`: the bytes of each type that a program uses, and the words of each vtable.
//!
//! ```text
//! Packet  // 8 bytes, align 4; line 19
//!       0  llllkf··
//!       0  l length: u32
//!       4  k kind: u8
//!       5  f flags: u8
//! ```
//!
//! `subjects` finds the types. `values`, `states` and `tables` make a [`Picture`] of each, which is
//! plain data, and `drawing` prints that. `calls` adds the registers of each C function.

mod calls;
mod drawing;
mod parts;
mod states;
mod subjects;
mod tables;
mod values;

use base::{DefId, Listing, Origin};
use query::Cx;
use serde::Serialize;
use types::layout::layout_of;
use types::{Ty, TypingEnv};

/// A type's layout, or a vtable.
#[derive(Serialize)]
pub struct Picture {
    name: String,
    #[serde(skip)]
    ty: Option<Ty>,
    /// Its definition, if that is the program's own.
    declared: Option<Origin>,
    uses: Vec<Origin>,
    size: u64,
    align: u64,
    /// One for each variant, or else one.
    forms: Vec<Form>,
    /// About the tag, the niche, and where rustc may differ.
    remarks: Vec<String>,
}

/// One way in which the bytes can be used.
#[derive(Serialize)]
struct Form {
    /// That of the variant, with what the tag holds for it.
    title: Option<(String, String)>,
    /// In the order of memory. What they leave out is padding.
    parts: Vec<Part>,
    /// The bytes of a field that also serve as the tag.
    niche: Option<std::ops::Range<u64>>,
}

#[derive(Serialize)]
struct Part {
    role: Role,
    name: String,
    /// Its type, or for a word of a vtable, its value.
    content: String,
    offset: u64,
    size: u64,
    /// The code that it is there for, with a remark on that.
    cause: Option<(Origin, String)>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Role {
    Field,
    Tag,
    Slot,
}

/// Those for the functions that are `wanted`. What the reader most likely came for is first.
pub fn pictures(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Vec<Picture> {
    let found = subjects::find(cx, wanted);
    let values = found.types.into_iter().filter_map(|(ty, uses)| values::picture(cx, ty, uses));
    let tables = found.vtables.into_iter().map(|(pair, uses)| tables::picture(cx, pair, uses));

    let mut pictures: Vec<Picture> = values.chain(tables).collect();
    pictures.sort_by_key(|picture| {
        let is_plain = picture.forms.iter().all(|form| form.parts.is_empty());
        let is_of_variable = picture.ty.is_none_or(|ty| found.of_variables.contains(&ty));
        (is_plain, !is_of_variable && picture.declared.is_none())
    });
    pictures
}

pub fn listing(cx: &Cx, pictures: &[Picture], wanted: &dyn Fn(DefId) -> bool) -> Listing {
    let mut whole = Listing::default();
    for picture in pictures {
        let mut listing = drawing::draw(cx, picture);
        if let Some(ty) = picture.ty
            && !parts::is_closed(cx, ty)
        {
            let (_, reasons) = cx.explain::<layout_of>((TypingEnv::monomorphic(), ty));
            let anchor = picture.declared.or(picture.uses.first().copied());
            for mut reason in reasons {
                reason.anchor = anchor.map_or(reason.anchor, Into::into);
                listing.lines[0].reasons.push(reason);
            }
        }
        whole.append(listing);
    }
    whole.append(calls::listing(cx, wanted));
    whole
}
