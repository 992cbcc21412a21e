//! Reads a type's `#[repr]` attributes, and refuses hints that contradict each other.
//!
//! ```text
//! #[repr(C)] #[repr(align(8))]      =>      Repr { c: true, align: Some(8), .. }
//! ```

use base::Diagnostic;
use hir::{Primitive, Repr};
use syntax::ast::{Item, ItemKind, Literal, Meta, MetaArgs, Shape};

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
        for meta in item.attributes.iter().map(|it| &it.meta).filter(|meta| meta.is("repr")) {
            match meta.list() {
                Some(list) => hints.extend(list),
                None => {
                    let code =
                        if matches!(meta.args, MetaArgs::List(_)) { "E0565" } else { "E0539" };
                    self.error(code, meta.span, "expected a list, such as `repr(C)`");
                }
            }
        }
        hints
    }
}

fn add_hint(hint: &Meta, item: &Item, repr: &mut Repr) -> Result<(), Diagnostic> {
    let name = hint.name().as_str();
    let refuse = |code, message: String| Err(Diagnostic::coded(code, hint.span, message));
    let misplaced =
        || refuse("E0517", format!("`repr({name})` does not apply to {}", item.kind.describe()));
    let is_enum = matches!(item.kind, ItemKind::Enum(..));

    match (name, Primitive::named(name)) {
        ("align", _) => repr.align = repr.align.max(Some(alignment(hint)?)),
        ("packed", _) if is_enum => return misplaced(),
        ("packed", _) => {
            let packed = if hint.args == MetaArgs::None { 1 } else { alignment(hint)? };
            if repr.packed.replace(packed).is_some_and(|earlier| earlier != packed) {
                return Err(Diagnostic::coded(
                    "E0634",
                    item.span,
                    "a type is packed in only one way",
                ));
            }
        }
        _ if hint.args != MetaArgs::None => {
            return refuse(
                "E0552",
                format!("there is no `repr({name})` that takes more than its name"),
            );
        }
        ("Rust", _) => {}
        ("C", _) => repr.c = true,
        ("transparent", _) if matches!(item.kind, ItemKind::Union(..)) => {
            return refuse("E0658", "a `transparent` union is not part of stable Rust".to_owned());
        }
        ("transparent", _) => repr.transparent = true,
        ("simd", _) => {
            return refuse("E0658", "`repr(simd)` is not part of stable Rust".to_owned());
        }
        (_, Some(Primitive::Int(_))) if !is_enum => return misplaced(),
        (_, Some(Primitive::Int(int))) => {
            if repr.int.replace(int).is_some() {
                return Err(conflict(hint, "an enum's discriminant has only one type"));
            }
        }
        _ => return refuse("E0552", format!("there is no `repr({name})`")),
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
        (MetaArgs::List(_), Some(_)) | (MetaArgs::None, _) => Err(Diagnostic::coded(
            "E0589",
            hint.span,
            "an alignment is a power of two, at most 2^29",
        )),
        _ => {
            let message = format!("expected one number in parentheses, as in `{}(8)`", hint.name());
            Err(Diagnostic::coded("E0693", hint.span, message))
        }
    }
}

fn check_combination(hints: &[Meta], item: &Item, repr: &Repr) -> Result<(), Diagnostic> {
    let Some(first) = hints.first() else { return Ok(()) };
    let refuse = |code, message| Err(Diagnostic::coded(code, first.span, message));
    if repr.packed.is_some() && repr.align.is_some() {
        let message = "a type cannot be both `packed` and `align`ed";
        return Err(Diagnostic::coded("E0587", item.span, message));
    }
    if repr.transparent && hints.len() > 1 {
        return refuse("E0692", "a `transparent` type takes its layout from its field");
    }
    if hints.iter().any(|hint| hint.is("Rust")) && (repr.c || repr.int.is_some()) {
        return refuse("E0566", "`repr(Rust)` leaves open the layout that another hint fixes");
    }
    if let ItemKind::Enum(_, variants) = &item.kind
        && repr.c
        && repr.int.is_some()
        && variants.iter().all(|variant| variant.fields.shape == Shape::Unit)
    {
        return Err(conflict(
            first,
            "an enum without fields is either C's `int` or the integer named",
        ));
    }
    Ok(())
}

fn conflict(hint: &Meta, message: &str) -> Diagnostic {
    Diagnostic::lint("conflicting_repr_hints", hint.span, message)
}
