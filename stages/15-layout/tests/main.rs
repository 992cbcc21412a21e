//! Each test declares some types or functions, and its snapshot has what was decided about them.

mod calls;
mod enums;
mod pictures;
mod structs;
mod vtables;

use base::DefId;
use hir::{HirQueries, ItemKind};
use query::Cx;
use types::layout::{Scalar, ScalarKind, Shape, Tagging};
use types::{FnSig, Foldable, Layout, LayoutQueries, SignatureQueries, TypingEnv};

/// The layout of what each type alias in the program stands for.
fn layouts(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut text = String::new();
        for alias in items(cx, |kind| matches!(kind, ItemKind::Type { .. })) {
            let ty = cx.type_of(alias).erase_regions();
            text += &match cx.layout_of(TypingEnv::monomorphic(), ty) {
                Ok(layout) => format!("{ty}: {}", describe(&layout)),
                Err(why) => format!("{why}\n"),
            };
        }
        text
    })
}

fn items(cx: &Cx, is_wanted: fn(&ItemKind) -> bool) -> Vec<DefId> {
    let is_wanted = |&def: &DefId| cx.owned_item(def).is_some_and(|item| is_wanted(&item.kind));
    cx.owners(cx.local_crate()).iter().copied().filter(is_wanted).collect()
}

fn signature(cx: &Cx, function: DefId) -> FnSig {
    cx.fn_sig(function).erase_regions()
}

fn describe(layout: &Layout) -> String {
    let shape = match layout.shape {
        Shape::Scalar(only) => scalar(only),
        Shape::Pair(first, second) => format!("({}, {})", scalar(first), scalar(second)),
        Shape::Memory => "memory".to_owned(),
    };
    let mut text = format!("size {}, align {}, as {shape}\n", layout.size, layout.align);
    match layout.tagging {
        Tagging::Single(_) => {}
        Tagging::Direct(tag) => text += &format!("    a tag of its own at {}\n", tag.offset),
        Tagging::Niche { tag, .. } => text += &format!("    a tag in a niche at {}\n", tag.offset),
    }

    for (index, variant) in (0..).zip(&layout.variants) {
        let mut parts = Vec::new();
        if let Some((_, tag)) = layout.tag_for(index) {
            parts.push(format!("tag {tag}"));
        }
        parts
            .extend(variant.fields.iter().map(|field| format!("{} at {}", field.ty, field.offset)));
        if !parts.is_empty() {
            text += &format!("    {index}: {}\n", parts.join(", "));
        }
    }
    text
}

/// Such as `u8`, with its range if it has a niche.
fn scalar(scalar: Scalar) -> String {
    let bits = 8 * scalar.size;
    let name = match scalar.kind {
        ScalarKind::Unsigned => format!("u{bits}"),
        ScalarKind::Signed => format!("i{bits}"),
        ScalarKind::Float => format!("f{bits}"),
        ScalarKind::Pointer => "ptr".to_owned(),
    };
    if scalar.spare_values() == 0 {
        name
    } else if scalar.last == scalar.mask() {
        format!("{name} in {}..", scalar.first)
    } else {
        format!("{name} in {}..={}", scalar.first, scalar.last)
    }
}
