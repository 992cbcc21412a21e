//! Gives each type a size, an alignment, and a place for each field.
//!
//! ```text
//! bool         1 byte, which holds only 0..=1
//! &u8          8 bytes, which are never 0
//! &[u8]        16 bytes: an address, and then a length
//! [u16; 3]     6 bytes, aligned as one `u16` is
//! ```
//!
//! This file has the types whose layout the machine decides. For the others it first asks for the
//! layout of each field. Then `structs` puts those side by side, or `enums` finds room for a tag.

use std::sync::Arc;

use base::DefId;
use base::target::{POINTER_SIZE, SIZE_LIMIT};
use query::Cx;
use types::layout::{Scalar, ScalarAt, ScalarKind, Shape};
use types::{AdtKind, Const, ConstKind, FloatTy, Foldable, Layout, LayoutError};
use types::{CoroutineArgs, CoroutineQueries};
use types::{LayoutQueries, SignatureQueries, Sizedness, Ty, TyKind, TypeLookups, TypingEnv};

use crate::pieces::{Field, as_niche, memory};
use crate::{enums, futures, structs};

type Fallible<T> = Result<T, LayoutError>;

pub(crate) fn layout_of(cx: &Cx, env: TypingEnv, ty: Ty) -> Fallible<Arc<Layout>> {
    if ty.has_error() {
        return Err(LayoutError::Reported);
    }
    let layout = compute(cx, env, ty)?;
    if layout.size >= SIZE_LIMIT { Err(LayoutError::TooBig(ty)) } else { Ok(Arc::new(layout)) }
}

fn compute(cx: &Cx, env: TypingEnv, ty: Ty) -> Fallible<Layout> {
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
        // The type says which function it is, so a value has nothing to add.
        TyKind::FnDef(..) => memory(0, 1),

        TyKind::Str | TyKind::Dyn(..) => Layout { is_sized: false, ..memory(0, 1) },
        TyKind::Slice(element) => {
            Layout { is_sized: false, ..memory(0, cx.layout_of(env, element)?.align) }
        }
        TyKind::Array(element, length) => {
            let length = known_length(cx, ty, length)?;
            array(&*cx.layout_of(env, element)?, length)
        }

        TyKind::Tuple(_) | TyKind::Closure(..) => {
            structs::of_unnamed_struct(cx, ty, &fields(cx, env, ty, 0)?)
        }
        TyKind::Adt(def, _) => adt(cx, env, ty, def)?,
        TyKind::Coroutine(_, args) => future(cx, env, ty, CoroutineArgs(args))?,

        TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..) | TyKind::Infer(_) => {
            return Err(LayoutError::Unknown(ty));
        }
        TyKind::Error => return Err(LayoutError::Reported),
    })
}

fn adt(cx: &Cx, env: TypingEnv, ty: Ty, def: DefId) -> Fallible<Layout> {
    let adt = cx.adt_def(def);
    let variants = (0..adt.variants.len()).map(|variant| fields(cx, env, ty, variant));
    let variants = variants.collect::<Fallible<Vec<_>>>()?;
    match adt.kind {
        AdtKind::Struct => Ok(structs::of_named_struct(cx, ty, &adt, &variants[0])),
        AdtKind::Union => Ok(structs::of_union(&variants[0], adt.repr)),
        AdtKind::Enum => enums::of_enum(cx, ty, &adt, &variants),
    }
}

fn future(cx: &Cx, env: TypingEnv, ty: Ty, args: CoroutineArgs) -> Fallible<Layout> {
    let states = ty.coroutine_body().and_then(|body| cx.coroutine_states(body));
    let states = states.ok_or(LayoutError::Reported)?;
    let saved = states.saved.iter().map(|local| cx.normalize(env, local.ty.substitute(args.0)));

    let types = args.captures().iter().chain([args.state_ty()]).chain(saved);
    let fields = types.map(|field| Ok((field, cx.layout_of(env, field)?)));
    Ok(futures::of_future(cx, ty, &fields.collect::<Fallible<Vec<Field>>>()?, &states))
}

fn fields(cx: &Cx, env: TypingEnv, ty: Ty, variant: usize) -> Fallible<Vec<Field>> {
    let types = cx.field_types(env, ty, variant).into_iter();
    types.map(|field| Ok((field, cx.layout_of(env, field)?))).collect()
}

/// A pointer to something unsized is wide: it carries a length or a vtable. A struct is unsized if
/// its last field is, so the innermost last field decides.
fn pointer(cx: &Cx, env: TypingEnv, address: Scalar, pointee: Ty) -> Fallible<Layout> {
    let thin = scalar(address);
    let tail = cx.struct_tail(env, pointee);
    let metadata = match tail.kind() {
        TyKind::Str | TyKind::Slice(_) => Scalar::any(ScalarKind::Unsigned, POINTER_SIZE),
        TyKind::Dyn(..) => non_null(),
        // The search for a last field did not end. The struct's layout will meet the cycle.
        TyKind::Adt(def, _) if cx.adt_def(def).last_field().is_some() => {
            cx.layout_of(env, tail)?;
            return Ok(thin);
        }
        // Every other concrete type is sized. A parameter or a projection needs a bound to say so.
        _ if tail.head().is_some() || cx.is_sized(env, tail) => return Ok(thin),
        _ => return Err(LayoutError::Unknown(tail)),
    };
    let shape = Shape::Pair(address, metadata);
    Ok(Layout { shape, niche: thin.niche, ..memory(2 * POINTER_SIZE, POINTER_SIZE) })
}

fn known_length(cx: &Cx, array: Ty, length: Const) -> Fallible<u64> {
    match length.evaluated(cx).kind() {
        ConstKind::Value(_, length) => Ok(length as u64),
        ConstKind::Error => Err(LayoutError::Reported),
        ConstKind::Param(_) | ConstKind::Unevaluated(_) | ConstKind::Infer(_) => {
            Err(LayoutError::Unknown(array))
        }
    }
}

fn array(element: &Layout, length: u64) -> Layout {
    let bytes = memory(element.size.saturating_mul(length), element.align);
    // `[!; 0]` has a value, and `[bool; 0]` has no byte to lend.
    if length == 0 {
        return bytes;
    }
    Layout { niche: element.niche, uninhabited: element.uninhabited, ..bytes }
}

fn non_null() -> Scalar {
    Scalar { first: 1, ..Scalar::pointer() }
}

fn scalar(scalar: Scalar) -> Layout {
    let niche = as_niche(ScalarAt { offset: 0, scalar });
    Layout { shape: Shape::Scalar(scalar), niche, ..memory(scalar.size, scalar.size) }
}
