//! Names the parts of a value: its fields, a closure's captures, or the two words of a wide pointer.

use base::target::POINTER_SIZE;
use base::{DefId, Origin};
use hir::{ExprKind, HirLookups, HirQueries};
use query::Cx;
use types::layout::{FieldLayout, Shape};
use types::*;

use super::{Part, Role};

/// Those of one variant, in the order of the source.
pub(super) fn of_variant(cx: &Cx, ty: Ty, layout: &Layout, variant: usize) -> Vec<Part> {
    let placed = &layout.variants[variant].fields;
    match ty.kind() {
        TyKind::Adt(..) if is_closed(cx, ty) && matches!(layout.shape, Shape::Scalar(_)) => {
            Vec::new()
        }
        TyKind::Adt(..) if is_closed(cx, ty) => open_up(cx, ty, 0),
        TyKind::Adt(def, _) => {
            let adt = cx.adt_def(def);
            let declared = adt.variants[variant].fields.iter().zip(placed);
            declared.map(|(field, &at)| part(cx, field.name.to_string(), at)).collect()
        }
        TyKind::Tuple(_) => {
            placed.iter().enumerate().map(|(it, &at)| part(cx, it.to_string(), at)).collect()
        }
        TyKind::Closure(def, _) => captures(cx, def, placed),
        TyKind::Array(element, _) if layout.size > 0 => elements(cx, element, layout.size),
        _ => pointer_words(cx, ty, 0),
    }
}

pub(super) fn part(cx: &Cx, name: String, FieldLayout { ty, offset }: FieldLayout) -> Part {
    let size = cx.layout_of(TypingEnv::monomorphic(), ty).map_or(0, |layout| layout.size);
    Part { role: Role::Field, name, content: ty.to_string(), offset, size, cause: None }
}

/// Whether it is a struct of another crate, whose fields the program cannot see.
pub(super) fn is_closed(cx: &Cx, ty: Ty) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    let adt = cx.adt_def(def);
    let is_private = |field: &FieldDef| field.visibility != hir::Visibility::Public;
    !cx.is_local(def)
        && adt.kind == AdtKind::Struct
        && adt.variants[0].fields.iter().any(is_private)
}

/// A `String` is a wrapper around a wrapper. What a reader wants is its pointer, capacity and length.
fn open_up(cx: &Cx, ty: Ty, start: u64) -> Vec<Part> {
    let env = TypingEnv::monomorphic();
    let (TyKind::Adt(def, _), Ok(layout)) = (ty.kind(), cx.layout_of(env, ty)) else {
        return Vec::new();
    };
    let adt = cx.adt_def(def);
    let mut parts = Vec::new();
    for (field, at) in adt.variants[0].fields.iter().zip(&layout.variants[0].fields) {
        let Ok(inner) = cx.layout_of(env, at.ty) else { continue };
        let at = FieldLayout { offset: start + at.offset, ..*at };
        let is_plumbing = is_closed(cx, field.ty);
        let words = pointer_words(cx, at.ty, at.offset);

        let own = if is_plumbing && !matches!(inner.shape, Shape::Scalar(_)) {
            open_up(cx, at.ty, at.offset)
        } else if words.is_empty() && !inner.is_zero_sized() {
            vec![part(cx, field.name.to_string(), at)]
        } else {
            words
        };
        parts.extend(own.into_iter().map(|part| (field, part)));
    }
    told_apart(parts)
}

/// A map has a `len`, and so has the list that holds its slots. The inner one becomes `slots.len`.
fn told_apart(parts: Vec<(&FieldDef, Part)>) -> Vec<Part> {
    let names: Vec<String> = parts.iter().map(|(_, part)| part.name.clone()).collect();
    let renamed = |(holder, mut part): (&FieldDef, Part)| {
        let is_shared = names.iter().filter(|&name| *name == part.name).count() > 1;
        if is_shared && holder.name.as_str() != part.name {
            part.name = format!("{}.{}", holder.name, part.name);
        }
        part
    };
    parts.into_iter().map(renamed).collect()
}

/// The two words of a wide pointer. Any other type has none.
fn pointer_words(cx: &Cx, ty: Ty, offset: u64) -> Vec<Part> {
    let Some(pointee) = ty.pointee() else { return Vec::new() };
    let tail = cx.struct_tail(TypingEnv::monomorphic(), pointee);
    let (name, content) = match tail.kind() {
        TyKind::Str => ("length", "in bytes".to_owned()),
        TyKind::Slice(_) => ("length", "in elements".to_owned()),
        TyKind::Dyn(..) => ("vtable", format!("that of the value's type as a {tail}")),
        _ => return Vec::new(),
    };
    let word = |name: &str, content, offset| Part {
        role: Role::Field,
        name: name.to_owned(),
        content,
        offset,
        size: POINTER_SIZE,
        cause: None,
    };
    vec![
        word("address", format!("of the {pointee}"), offset),
        word(name, content, offset + POINTER_SIZE),
    ]
}

/// The first element, and the rest as one.
fn elements(cx: &Cx, element: Ty, size: u64) -> Vec<Part> {
    let first = part(cx, "[0]".to_owned(), FieldLayout { ty: element, offset: 0 });
    let others = size / first.size - 1;
    let rest = Part {
        role: Role::Field,
        name: "[1..]".to_owned(),
        content: format!("{others} more"),
        offset: first.size,
        size: size - first.size,
        cause: None,
    };
    if others == 0 { vec![first] } else { vec![first, rest] }
}

fn captures(cx: &Cx, closure: DefId, placed: &[FieldLayout]) -> Vec<Part> {
    // A closure of another crate, such as the one inside an adapter, has only its fields' types here.
    let Some((_, is_move)) = written_closure(cx, closure) else {
        return placed.iter().enumerate().map(|(it, &at)| part(cx, it.to_string(), at)).collect();
    };
    let results = cx.typeck(cx.owner_of(closure));
    let captured = results.captures[&closure].iter().zip(placed).map(|(capture, &at)| {
        let variable_ty = *results.variables.get(capture.variable).expect("it was bound");
        let how = match capture.mode {
            CaptureMode::Value if is_move => "by value, for the `move`; used",
            CaptureMode::Value => "by value, since it is moved",
            CaptureMode::MutableRef => "by mutable reference, since it may be changed",
            CaptureMode::SharedRef => "by shared reference, which is enough for its use",
        };
        let name = capture.place_in_source(cx, variable_ty, |ty| ty);
        Part { cause: Some((capture.used_at.into(), how.to_owned())), ..part(cx, name, at) }
    });
    captured.collect()
}

/// Where a closure of this crate is written, and whether it says `move`.
pub(super) fn written_closure(cx: &Cx, closure: DefId) -> Option<(Origin, bool)> {
    if !cx.is_local(closure) {
        return None;
    }
    let mut found = None;
    cx.hir_body(cx.owner_of(closure))?.value.walk(&mut |expr| {
        if let ExprKind::Closure(written) = &expr.kind
            && written.def == closure
        {
            found = Some((expr.id.into(), written.is_move));
        }
    });
    found
}
