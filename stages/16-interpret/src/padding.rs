//! Padding: the bytes of a value that belong to none of its fields.
//!
//! ```text
//! #[repr(C)] struct Entry { kind: u8, count: u32 }        01 __ __ __ 07 00 00 00
//! ```
//!
//! Compiled code may move a value one field at a time, or keep it in registers. So whenever a value
//! is made or moved, its padding is lost, whatever was in those bytes before. Only a copy of plain
//! bytes, such as `ptr::copy`, or of a union, keeps all of them.

use std::ops::Range;
use std::rc::Rc;

use types::layout::{ScalarAt, VariantLayout};
use types::*;

use crate::machine::{Fallible, Machine};
use crate::memory::{Byte, decode};
use crate::places::Place;

/// Where the padding is, in a type that has some.
pub(crate) enum Padding {
    Array { stride: usize, element: Rc<Padding> },
    Variants { layout: Rc<Layout>, variants: Vec<VariantPadding> },
}

#[derive(Default)]
pub(crate) struct VariantPadding {
    gaps: Vec<Range<usize>>,
    /// The fields that have padding of their own.
    fields: Vec<(Range<usize>, Rc<Padding>)>,
}

impl Machine<'_> {
    /// A value has just been put in this place. A constant keeps its padding, as it does in rustc.
    #[inline]
    pub fn lose_padding(&mut self, place: Place) -> Fallible {
        if self.process.is_some() { self.clear_padding(place) } else { Ok(()) }
    }

    fn clear_padding(&mut self, place: Place) -> Fallible {
        if let Some(padding) = self.padding_of(place.ty)? {
            let size = self.layout(place.ty)?.size;
            padding.clear(self.memory.bytes_mut(place.pointer, size)?);
        }
        Ok(())
    }

    fn padding_of(&mut self, ty: Ty) -> Fallible<Option<Rc<Padding>>> {
        use TyKind::{Adt, Array, Closure, Tuple};
        if !matches!(ty.kind(), Adt(..) | Tuple(_) | Closure(..) | Array(..)) {
            return Ok(None);
        }
        if let Some(known) = self.paddings.get(&ty) {
            return Ok(known.clone());
        }
        let padding = base::with_stack(|| self.find_padding(ty))?.map(Rc::new);
        self.paddings.insert(ty, padding.clone());
        Ok(padding)
    }

    fn find_padding(&mut self, ty: Ty) -> Fallible<Option<Padding>> {
        let layout = self.layout(ty)?;
        let is_union =
            matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union);
        if is_union || layout.size == 0 {
            return Ok(None);
        }
        if let TyKind::Array(element, _) = ty.kind() {
            let stride = self.layout(element)?.size as usize;
            return Ok(self.padding_of(element)?.map(|element| Padding::Array { stride, element }));
        }

        let variants = layout.variants.iter().map(|variant| self.padding_in(&layout, variant));
        let variants: Vec<_> = variants.collect::<Fallible<_>>()?;
        let has_some = variants.iter().any(|it| !it.gaps.is_empty() || !it.fields.is_empty());
        Ok(has_some.then_some(Padding::Variants { layout, variants }))
    }

    fn padding_in(&mut self, layout: &Layout, variant: &VariantLayout) -> Fallible<VariantPadding> {
        let mut padding = VariantPadding::default();
        if variant.uninhabited {
            return Ok(padding);
        }

        let mut used = Vec::from_iter(layout.tag().map(bytes_of_tag));
        for field in &variant.fields {
            let bytes =
                field.offset as usize..(field.offset + self.layout(field.ty)?.size) as usize;
            if let Some(inner) = self.padding_of(field.ty)? {
                padding.fields.push((bytes.clone(), inner));
            }
            used.push(bytes);
        }

        // The gaps are before each part that is used, and before the end.
        used.push(layout.size as usize..layout.size as usize);
        used.sort_by_key(|bytes| bytes.start);
        let mut reached = 0;
        for bytes in used {
            if reached < bytes.start {
                padding.gaps.push(reached..bytes.start);
            }
            reached = reached.max(bytes.end);
        }
        Ok(padding)
    }
}

impl Padding {
    fn clear(&self, bytes: &mut [Byte]) {
        match self {
            Padding::Array { stride, element } => {
                for bytes in bytes.chunks_exact_mut(*stride) {
                    element.clear(bytes);
                }
            }
            Padding::Variants { layout, variants } => {
                // A field with a bad tag is reported when it is used, and is left alone here.
                let Some(variant) = variant_in(layout, bytes) else { return };
                let VariantPadding { gaps, fields } = &variants[variant as usize];
                for gap in gaps {
                    bytes[gap.clone()].fill(Byte::PADDING);
                }
                for (field, padding) in fields {
                    padding.clear(&mut bytes[field.clone()]);
                }
            }
        }
    }
}

fn variant_in(layout: &Layout, bytes: &[Byte]) -> Option<u32> {
    let tag = match layout.tag() {
        Some(tag) => decode(&bytes[bytes_of_tag(tag)]).ok()?.bits,
        None => 0,
    };
    layout.variant_with_tag(tag)
}

fn bytes_of_tag(ScalarAt { offset, scalar }: ScalarAt) -> Range<usize> {
    offset as usize..(offset + scalar.size) as usize
}
