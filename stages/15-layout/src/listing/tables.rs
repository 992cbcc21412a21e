//! The picture of a vtable, a word on each line.

use base::Origin;
use base::target::POINTER_SIZE;
use query::Cx;
use types::layout::VTableEntry;
use types::*;

use super::{Form, Part, Picture, Role};
use crate::vtable::{Slot, slots};

pub(super) fn picture(cx: &Cx, (ty, object): (Ty, Ty), uses: Vec<Origin>) -> Picture {
    let TyKind::Dyn(bounds, _) = object.kind() else { base::bug!("`{object}` should be a `dyn`") };
    let slots = slots(cx, object);
    let header = ["drop", "size", "align"].map(str::to_owned);
    let names = header.into_iter().chain(slots.iter().map(|&slot| name_of(slot)));

    let entries = cx.vtable_entries(ty, bounds);
    let word = |(position, (name, &entry)): (usize, (String, &VTableEntry))| Part {
        role: Role::Slot,
        name,
        content: value_of(cx, ty, position, entry),
        offset: position as u64 * POINTER_SIZE,
        size: POINTER_SIZE,
        cause: None,
    };
    let parts: Vec<Part> = names.zip(entries.iter()).enumerate().map(word).collect();

    let mut remarks = Vec::new();
    if slots.iter().any(|slot| matches!(slot, Slot::Supertrait(_))) {
        remarks
            .push("rustc puts the methods of supertraits first, and needs fewer links".to_owned());
    }
    Picture {
        name: format!("vtable of {ty} as {object}"),
        ty: None,
        declared: None,
        uses,
        size: entries.len() as u64 * POINTER_SIZE,
        align: POINTER_SIZE,
        forms: vec![Form { title: None, parts, niche: None }],
        remarks,
    }
}

fn name_of(slot: Slot) -> String {
    match slot {
        Slot::Method(method, _) => method.name().to_string(),
        Slot::Supertrait(bound) => format!("as {}", bound.trait_name()),
    }
}

fn value_of(cx: &Cx, ty: Ty, position: usize, entry: VTableEntry) -> String {
    match entry {
        VTableEntry::Number(number) => number.to_string(),
        VTableEntry::Function(instance) => instance.describe(cx),
        VTableEntry::Supertrait(_) => format!("another vtable of {ty}"),
        VTableEntry::Vacant if position == 0 => format!("null, since {ty} has nothing to drop"),
        VTableEntry::Vacant => format!("null, since its `where` clause is false of {ty}"),
    }
}
