//! Reads a type's `#[repr]` attributes, and refuses hints that contradict each other.
//!
//! ```text
//! #[repr(C)] #[repr(align(8))]      =>      Repr { c: true, align: Some(8), .. }
//! ```

use base::Diagnostic;
use hir::{Primitive, Repr};
use syntax::ast::{Item, ItemKind, Literal, Meta, MetaArgs, Shape};

use crate::errors::attributes as errors;
use crate::owners::Lowerer;

const LARGEST_ALIGNMENT: u128 = 1 << 29;

impl Lowerer<'_> {
    pub fn lower_repr(&self, item: &Item, repr: &mut Repr) {
        if !matches!(item.kind, ItemKind::Struct(..) | ItemKind::Enum(..) | ItemKind::Union(..)) {
            return;
        }
        let hints = self.repr_hints(item);
        for hint in &hints {
            if let Err(error) = add_hint(hint, item, repr) {
                self.cx.emit(error);
            }
        }
        if let Err(error) = check_combination(&hints, item, repr) {
            self.cx.emit(error);
        }
    }

    fn repr_hints(&self, item: &Item) -> Vec<Meta> {
        let mut hints = Vec::new();
        let metas = item.attributes.iter().map(|attribute| &attribute.meta);
        for meta in metas.filter(|meta| meta.is("repr")) {
            match meta.list() {
                Some(list) => hints.extend(list),
                None => self.cx.emit(errors::repr_without_hints(meta)),
            }
        }
        hints
    }
}

/// Records one hint, such as `C` or `align(8)`, if an item of this kind can have it.
fn add_hint(hint: &Meta, item: &Item, repr: &mut Repr) -> Result<(), Diagnostic> {
    let name = hint.name().as_str();
    let is_enum = matches!(item.kind, ItemKind::Enum(..));
    let is_union = matches!(item.kind, ItemKind::Union(..));
    match name {
        "align" => repr.align = repr.align.max(Some(alignment(hint)?)),
        "packed" if is_enum => return Err(errors::misplaced_hint(hint, item)),
        "packed" => {
            let packed = if hint.args == MetaArgs::None { 1 } else { alignment(hint)? };
            if repr.packed.replace(packed).is_some_and(|earlier| earlier != packed) {
                return Err(errors::packed_twice(item.span));
            }
        }

        // Every other hint is one word.
        _ if hint.args != MetaArgs::None => return Err(errors::hint_with_arguments(hint)),
        "Rust" => {}
        "C" => repr.c = true,
        "transparent" if is_union => return Err(errors::transparent_union(hint.span)),
        "transparent" => repr.transparent = true,
        "simd" => return Err(errors::simd(hint.span)),
        _ if let Some(Primitive::Int(int)) = Primitive::named(name) => {
            if !is_enum {
                return Err(errors::misplaced_hint(hint, item));
            }
            if repr.int.replace(int).is_some() {
                return Err(errors::two_integers(hint.span));
            }
        }
        _ => return Err(errors::unknown_hint(hint)),
    }
    Ok(())
}

/// The number in `align(8)` or `packed(2)`.
fn alignment(hint: &Meta) -> Result<u64, Diagnostic> {
    match (&hint.args, hint.literal()) {
        (MetaArgs::List(_), Some(Literal::Integer(bytes, None)))
            if bytes.is_power_of_two() && bytes <= LARGEST_ALIGNMENT =>
        {
            Ok(bytes as u64)
        }
        (MetaArgs::List(_), Some(_)) | (MetaArgs::None, _) => Err(errors::bad_alignment(hint.span)),
        (MetaArgs::List(_), None) | (MetaArgs::Value(_), _) => {
            Err(errors::malformed_alignment(hint))
        }
    }
}

/// Hints that are right one by one may still ask for two different layouts.
fn check_combination(hints: &[Meta], item: &Item, repr: &Repr) -> Result<(), Diagnostic> {
    let Some(first) = hints.first() else { return Ok(()) };
    if repr.packed.is_some() && repr.align.is_some() {
        return Err(errors::packed_and_aligned(item.span));
    }
    if repr.transparent && hints.len() > 1 {
        return Err(errors::transparent_and_more(first.span));
    }
    if hints.iter().any(|hint| hint.is("Rust")) && (repr.c || repr.int.is_some()) {
        return Err(errors::open_and_fixed(first.span));
    }

    // If a variant has fields, `repr(C, u8)` has a meaning: a `u8` and then a C union.
    if let ItemKind::Enum(_, variants) = &item.kind
        && repr.c
        && repr.int.is_some()
        && variants.iter().all(|variant| variant.fields.shape == Shape::Unit)
    {
        return Err(errors::c_and_integer(first.span));
    }
    Ok(())
}
