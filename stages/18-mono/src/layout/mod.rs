//! Gives each type a size, an alignment, and a place for each field.
//!
//! This file has the types whose layout the machine decides. `structs` puts fields side by side,
//! and `enums` finds room for a tag.

mod enums;
mod structs;

use std::sync::Arc;

use hir::Repr;
use query::Cx;
use types::layout::{Scalar, ScalarAt, ScalarKind, Shape, Tagging, VariantLayout};
use types::target::{POINTER_SIZE, SIZE_LIMIT};
use types::{AdtKind, ConstKind, FloatTy, Foldable, Layout, LayoutError, LayoutQueries};
use types::{SignatureQueries, Sizedness, Ty, TyKind, TypeLookups, TypingEnv};

/// A field's type, and the layout of that type.
type Field = (Ty, Arc<Layout>);

pub(crate) fn layout_of(cx: &Cx, env: TypingEnv, ty: Ty) -> Result<Arc<Layout>, LayoutError> {
    if ty.has_error() {
        return Err(LayoutError::Reported);
    }
    let layout = compute(cx, env, ty)?;
    if layout.size >= SIZE_LIMIT { Err(LayoutError::TooBig(ty)) } else { Ok(Arc::new(layout)) }
}

fn compute(cx: &Cx, env: TypingEnv, ty: Ty) -> Result<Layout, LayoutError> {
    use ScalarKind::{Float, Signed, Unsigned};
    Ok(match ty.kind() {
        TyKind::Bool => scalar(Scalar { last: 1, ..Scalar::any(Unsigned, 1) }),
        TyKind::Char => scalar(Scalar { last: char::MAX.into(), ..Scalar::any(Unsigned, 4) }),
        TyKind::Int(int) => {
            let kind = if int.is_signed() { Signed } else { Unsigned };
            scalar(Scalar::any(kind, u64::from(int.bits() / 8)))
        }
        TyKind::Float(FloatTy::F32) => scalar(Scalar::any(Float, 4)),
        TyKind::Float(FloatTy::F64) => scalar(Scalar::any(Float, 8)),
        TyKind::FnPtr(_) => scalar(non_null()),
        TyKind::Ref(_, _, pointee) => pointer(cx, env, non_null(), pointee)?,
        TyKind::RawPtr(_, pointee) => pointer(cx, env, Scalar::pointer(), pointee)?,
        TyKind::Never => Layout { uninhabited: true, ..memory(0, 1) },
        TyKind::FnDef(..) => memory(0, 1),
        TyKind::Str | TyKind::Dyn(..) => Layout { is_sized: false, ..memory(0, 1) },
        TyKind::Slice(element) => {
            Layout { is_sized: false, ..memory(0, cx.layout_of(env, element)?.align) }
        }
        TyKind::Array(element, length) => match length.evaluated(cx).kind() {
            ConstKind::Value(_, length) => array(&*cx.layout_of(env, element)?, length as u64),
            ConstKind::Error => return Err(LayoutError::Reported),
            _ => return Err(LayoutError::Unknown(ty)),
        },
        TyKind::Tuple(_) | TyKind::Closure(..) => {
            structs::of_struct(&fields(cx, env, ty, 0)?, Repr::default(), false)
        }
        TyKind::Adt(def, _) => {
            let adt = cx.adt_def(def);
            let variants = (0..adt.variants.len()).map(|variant| fields(cx, env, ty, variant));
            let variants = variants.collect::<Result<Vec<_>, _>>()?;
            match adt.kind {
                AdtKind::Struct => structs::of_named_struct(cx, &adt, &variants[0]),
                AdtKind::Union => structs::of_union(&variants[0], adt.repr),
                AdtKind::Enum => enums::of_enum(cx, ty, &adt, &variants)?,
            }
        }
        TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..) | TyKind::Infer(_) => {
            return Err(LayoutError::Unknown(ty));
        }
        TyKind::Error => return Err(LayoutError::Reported),
    })
}

fn fields(cx: &Cx, env: TypingEnv, ty: Ty, variant: usize) -> Result<Vec<Field>, LayoutError> {
    let types = cx.field_types(env, ty, variant).into_iter();
    types.map(|field| Ok((field, cx.layout_of(env, field)?))).collect()
}

/// A pointer to something unsized is wide: it carries a length or a vtable.
fn pointer(cx: &Cx, env: TypingEnv, address: Scalar, pointee: Ty) -> Result<Layout, LayoutError> {
    let tail = cx.struct_tail(env, pointee);
    let metadata = match tail.kind() {
        TyKind::Str | TyKind::Slice(_) => Scalar::any(ScalarKind::Unsigned, POINTER_SIZE),
        TyKind::Dyn(..) => non_null(),
        // The search for a last field did not end. The struct's layout will meet the cycle.
        TyKind::Adt(def, _) if cx.adt_def(def).last_field().is_some() => {
            return cx.layout_of(env, tail).map(|_| scalar(address));
        }
        _ if tail.head().is_some() || cx.is_sized(env, tail) => {
            return Ok(scalar(address));
        }
        _ => return Err(LayoutError::Unknown(tail)),
    };
    let (shape, niche) = (Shape::Pair(address, metadata), scalar(address).niche);
    Ok(Layout { shape, niche, ..memory(2 * POINTER_SIZE, POINTER_SIZE) })
}

fn array(element: &Layout, length: u64) -> Layout {
    let niche = element.niche.filter(|_| length > 0);
    let uninhabited = element.uninhabited && length > 0;
    Layout { niche, uninhabited, ..memory(element.size.saturating_mul(length), element.align) }
}

fn non_null() -> Scalar {
    Scalar { first: 1, ..Scalar::pointer() }
}

fn scalar(scalar: Scalar) -> Layout {
    let niche = as_niche(ScalarAt { offset: 0, scalar });
    Layout { shape: Shape::Scalar(scalar), niche, ..memory(scalar.size, scalar.size) }
}

fn as_niche(candidate: ScalarAt) -> Option<ScalarAt> {
    (candidate.scalar.spare_values() > 0).then_some(candidate)
}

/// Bytes that nothing more is known about.
fn memory(size: u64, align: u64) -> Layout {
    Layout {
        size,
        align,
        is_sized: true,
        uninhabited: false,
        shape: Shape::Memory,
        variants: vec![VariantLayout::default()],
        tagging: Tagging::Single(0),
        niche: None,
        packed: None,
    }
}

/// `Shape::Pair`, if two scalars at these offsets are all that a layout holds.
fn pair_shape(first: ScalarAt, second: ScalarAt, whole: &Layout) -> Shape {
    let (a, b) = (first.scalar, second.scalar);
    let align = a.size.max(b.size);
    let is_pair = (first.offset, second.offset) == (0, b.offset_after(a))
        && (whole.size, whole.align) == ((second.offset + b.size).next_multiple_of(align), align);
    if is_pair { Shape::Pair(a, b) } else { Shape::Memory }
}
