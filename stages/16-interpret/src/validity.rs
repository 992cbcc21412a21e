//! What a value of each type must be, and what a pointer must be before it is followed.
//!
//! ```text
//! transmute::<u8, bool>(2)        =>        0x2 is not a valid `bool`
//! ```
//!
//! Every copy checks the outside of its value: a number's bits, or an enum's tag. A bad field is
//! found when it is copied in its turn. Only `transmute`, which is where most bad values come
//! from, checks all the way down.

use types::layout::Shape;
use types::*;

use crate::errors::Undefined;
use crate::machine::{Fallible, Machine, undefined};
use crate::places::{Place, Value, length};

impl Machine<'_> {
    pub fn check_value(&mut self, place: Place) -> Fallible {
        let layout = self.layout(place.ty)?;
        let is_primitive = !matches!(
            place.ty.kind(),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) | TyKind::Array(..)
        );
        match layout.shape {
            _ if layout.tag().is_some() => self.variant_of(place).map(drop),
            // A union may have the shape of a number, and need not be initialised.
            Shape::Scalar(scalar) if is_primitive || scalar.spare_values() > 0 => {
                self.read_word(Value::At(place)).map(drop)
            }
            Shape::Pair(..) if is_primitive => {
                check_scalar(place.ty, &layout, self.pointer_parts(Value::At(place))?.0.bits)
            }
            Shape::Scalar(_) | Shape::Pair(..) | Shape::Memory => Ok(()),
        }
    }

    pub fn check_deeply(&mut self, place: Place) -> Fallible {
        let layout = self.layout(place.ty)?;
        if layout.uninhabited {
            return undefined(Undefined::ImpossibleValue(place.ty));
        }
        self.check_value(place)?;

        // Nothing is promised of a union's fields.
        let kind = place.ty.kind();
        let is_union =
            matches!(kind, TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union);
        let has_parts = matches!(kind, TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..));
        if has_parts && !is_union && layout.size > 0 {
            for part in self.parts(place)?.1 {
                self.check_deeply(part)?;
            }
        }
        Ok(())
    }

    /// The variant of a value, and the places of its fields or elements.
    pub fn parts(&mut self, place: Place) -> Fallible<(u32, Vec<Place>)> {
        if let TyKind::Array(..) | TyKind::Slice(_) | TyKind::Str = place.ty.kind() {
            let elements = (0..length(place)).map(|index| self.element(place, index));
            return Ok((0, elements.collect::<Fallible<_>>()?));
        }
        let variant = self.variant_of(place)?;
        let count =
            self.layout(place.ty)?.variants.get(variant as usize).map_or(0, |it| it.fields.len());
        let fields = (0..count as u32).map(|index| self.field(Place { variant, ..place }, index));
        Ok((variant, fields.collect::<Fallible<_>>()?))
    }

    pub fn check_alignment(&mut self, place: Place) -> Fallible {
        let align = self.layout(place.ty)?.align;
        let excess = place.pointer.as_u64() & (align - 1);
        if excess == 0 {
            return Ok(());
        }
        let allocation = self.memory.target(place.pointer)?;
        Err(allocation.fault(Undefined::Misaligned { ty: place.ty, align, excess }))
    }

    /// A reference must point to live memory even if it is never followed.
    pub fn check_borrowable(&mut self, place: Place) -> Fallible {
        let size = self.size_and_align(place)?.0;
        // No bytes are found at any address, but a reference to them still may not be null.
        let size = if place.pointer.bits == 0 { 1 } else { size };
        self.memory.bytes(place.pointer, size).map(drop)
    }
}

/// Whether `bits` can be the first scalar of a `ty`.
pub(crate) fn check_scalar(ty: Ty, layout: &Layout, bits: u128) -> Fallible {
    let (Shape::Scalar(scalar) | Shape::Pair(scalar, _)) = layout.shape else { return Ok(()) };
    // The valid range may wrap around, so everything is measured from its start.
    let distance = |to: u128| to.wrapping_sub(scalar.first) & scalar.mask();
    let is_surrogate = matches!(ty.kind(), TyKind::Char) && char::from_u32(bits as u32).is_none();
    if distance(bits) > distance(scalar.last) || is_surrogate {
        return undefined(Undefined::InvalidBits { ty, bits });
    }
    Ok(())
}
