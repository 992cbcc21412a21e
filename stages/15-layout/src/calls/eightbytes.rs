//! Cuts a value into *eightbytes*, and says which kind of register suits each.
//!
//! ```text
//! struct Sample { x: f32, y: f32, weight: f32, id: u16 }
//!
//!     xxxxyyyy  wwwwii··
//!     Float     Integer        one integer is enough to decide it
//! ```
//!
//! Where one field ends and the next starts does not matter, nor how they are nested. So a union
//! and an enum need no rule of their own: all that may be in an eightbyte counts.

use query::Cx;
use types::layout::{Scalar, ScalarKind};
use types::{Layout, LayoutQueries, Ty, TyKind, TypingEnv};

pub(super) const EIGHTBYTE: u64 = 8;

/// Of two in one eightbyte, the later in this list wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Padding,
    /// The second half of a vector, which stays in the register of the first.
    UpperHalf,
    Float,
    Integer,
}

/// Why a value gets no registers, however many are free.
pub(super) enum Unfit {
    TooLarge,
    /// A scalar lies at this offset, which is no multiple of its size.
    Misaligned(Ty, u64),
}

pub(super) fn classify(cx: &Cx, ty: Ty, layout: &Layout) -> Result<[Class; 2], Unfit> {
    if layout.size > 2 * EIGHTBYTE {
        return Err(Unfit::TooLarge);
    }
    let mut sorter = Sorter { cx, size: layout.size, classes: [Class::Padding; 2] };
    sorter.value(ty, 0)?;

    Ok(match sorter.classes {
        whole @ [Class::Float, Class::UpperHalf] => whole,
        // A union has put an integer over the vector's first half.
        [first, Class::UpperHalf] => [first, Class::Float],
        // Only a type that can have no value has nothing in it.
        [Class::Padding, Class::Padding] => [Class::Integer, Class::Padding],
        others => others,
    })
}

struct Sorter<'cx> {
    cx: &'cx Cx,
    /// That of the whole value.
    size: u64,
    classes: [Class; 2],
}

impl Sorter<'_> {
    fn value(&mut self, ty: Ty, offset: u64) -> Result<(), Unfit> {
        let Ok(layout) = self.cx.layout_of(TypingEnv::monomorphic(), ty) else { return Ok(()) };
        // An enum keeps no room for a variant that cannot exist.
        if layout.is_zero_sized() || offset + layout.size > self.size {
            return Ok(());
        }

        if super::is_vector(self.cx, ty) {
            self.classes[0] = self.classes[0].max(Class::Float);
            self.classes[1] = self.classes[1].max(Class::UpperHalf);
            return Ok(());
        }
        if let TyKind::Array(element, _) = ty.kind() {
            return self.elements(element, offset, layout.size);
        }
        self.parts(ty, &layout, offset)
    }

    fn elements(&mut self, element: Ty, start: u64, size: u64) -> Result<(), Unfit> {
        let Ok(layout) = self.cx.layout_of(TypingEnv::monomorphic(), element) else {
            return Ok(());
        };
        for position in 0..size / layout.size {
            self.value(element, start + position * layout.size)?;
        }
        Ok(())
    }

    fn parts(&mut self, ty: Ty, layout: &Layout, start: u64) -> Result<(), Unfit> {
        if let Some(tag) = layout.tag() {
            self.scalar(ty, tag.scalar, start + tag.offset)?;
        }
        let mut fields = layout.variants.iter().flat_map(|variant| &variant.fields).peekable();

        // A number or a pointer has no fields.
        if fields.peek().is_none() {
            for (offset, scalar) in layout.scalars() {
                self.scalar(ty, scalar, start + offset)?;
            }
        }
        for field in fields {
            base::with_stack(|| self.value(field.ty, start + field.offset))?;
        }
        Ok(())
    }

    fn scalar(&mut self, ty: Ty, scalar: Scalar, offset: u64) -> Result<(), Unfit> {
        if !offset.is_multiple_of(scalar.size) {
            return Err(Unfit::Misaligned(ty, offset));
        }
        let class = match scalar.kind {
            ScalarKind::Float => Class::Float,
            ScalarKind::Unsigned | ScalarKind::Signed | ScalarKind::Pointer => Class::Integer,
        };
        // An `i128` covers two.
        for index in offset / EIGHTBYTE..(offset + scalar.size).div_ceil(EIGHTBYTE) {
            let known = &mut self.classes[index as usize];
            *known = class.max(*known);
        }
        Ok(())
    }
}
