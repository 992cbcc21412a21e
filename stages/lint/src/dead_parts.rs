//! `dead_code` inside a live type: a variant that is never built, or a field that is never read.
//!
//! ```text
//! enum Shape { Dot(u8), Line(u32) }
//! match Shape::Dot(1) {
//!     Shape::Line(_) => {}          `Line` is never built: a pattern does not count
//!     Shape::Dot(_) => {}           and `_` does not read the field of `Dot`
//! }
//! ```

use base::{DefId, HashSet, HirId};
use hir::{HirLookups, ItemKind, LangItem};
use query::Cx;
use types::thir::{Expr, ExprKind, Pat, PatKind};
use types::*;

use crate::dead_code::{is_excused, is_exported};
use crate::warnings::unused;

/// The functions that some code calls, and by their positions the variants that it builds and the
/// fields that it reads.
#[derive(Default, PartialEq)]
pub(crate) struct Parts {
    pub called: Vec<DefId>,
    /// A type, and a variant of it.
    built: HashSet<(DefId, u32)>,
    /// A type, a variant and a field.
    read: HashSet<(DefId, u32, u32)>,
}

impl Parts {
    pub(crate) fn used_by(cx: &Cx, owner: DefId) -> Parts {
        let called = cx.typeck(owner).resolutions.values().map(|&(def, _)| def).collect();
        let mut parts = Parts { called, ..Parts::default() };
        for body in cx.thir_body(owner).bodies.values() {
            for param in &body.params {
                parts.note_pattern(param);
            }
            body.value.walk(&mut |expr| parts.note_expr(cx, expr));
        }
        parts
    }

    pub(crate) fn add(&mut self, other: &Parts) {
        self.built.extend(&other.built);
        self.read.extend(&other.read);
    }

    fn note_expr(&mut self, cx: &Cx, expr: &Expr) {
        for pat in expr.patterns() {
            self.note_pattern(pat);
        }
        match (&expr.kind, expr.ty.kind()) {
            (ExprKind::Adt { variant, fields, .. }, TyKind::Adt(def, _)) => {
                self.built.insert((def, *variant));
                // What one field of a union is given, another may read.
                if cx.adt_def(def).kind == AdtKind::Union {
                    self.read.extend(fields.iter().map(|&(index, _)| (def, 0, index)));
                }
            }
            (ExprKind::Field(base, index), _) if let TyKind::Adt(def, _) = base.ty.kind() => {
                self.read.insert((def, 0, *index));
            }
            // `offset_of!(Type, field)`
            (ExprKind::Call(callee, args), _)
                if let TyKind::FnDef(function, generics) = callee.ty.kind()
                    && let [Expr { kind: ExprKind::Scalar(index), .. }] = args[..]
                    && cx.is_lang_item(function, LangItem::OffsetOf)
                    && let TyKind::Adt(def, _) = generics.type_at(0).kind() =>
            {
                self.read.insert((def, 0, index as u32));
            }
            // A function that is not its own owner is the constructor of a tuple variant.
            (ExprKind::Function, TyKind::FnDef(def, _)) if cx.owner_of(def) != def => {
                let adt = cx.owner_of(def);
                self.built.insert((adt, cx.adt_def(adt).variant_index(def) as u32));
            }
            _ => {}
        }
    }

    fn note_pattern(&mut self, pat: &Pat) {
        if let (PatKind::Fields { variant, fields }, TyKind::Adt(def, _)) =
            (&pat.kind, pat.ty.kind())
        {
            let looked_at = fields.iter().filter(|(_, field)| field.kind != PatKind::Wild);
            self.read.extend(looked_at.map(|(index, _)| (def, variant.unwrap_or(0), *index)));
        }
        for child in pat.children() {
            self.note_pattern(child);
        }
    }

    /// Reports the dead parts of `def`, if it is a type.
    pub(crate) fn report(&self, cx: &Cx, def: DefId) {
        let item = cx.item(def);
        let ItemKind::Adt(adt) = &item.kind else { return };

        // Another crate, or C, may use what this crate does not.
        let repr = item.attributes.repr;
        let is_shared = is_exported(cx, item.visibility) || repr.c || repr.transparent;
        if is_shared || is_excused(cx, HirId::of_owner(def), def.name()) {
            return;
        }

        // Printing or cloning a field is no use of it, but comparing or hashing it is.
        let derived = derived_traits(cx, def);
        let derive_may_build = derived.contains(&"Default");
        let derive_reads =
            derived.iter().any(|name| !["Clone", "Copy", "Debug", "Default"].contains(name));

        for (position, variant) in (0..).zip(&adt.variants) {
            let name = variant.def.name();
            if adt.kind == AdtKind::Enum && !self.built.contains(&(def, position)) {
                if !derive_may_build && !is_excused(cx, variant.id, name) {
                    cx.emit(unused::variant(variant.id, name));
                }
            } else if !derive_reads {
                self.report_fields(cx, def, position, variant);
            }
        }
    }

    fn report_fields(&self, cx: &Cx, adt: DefId, position: u32, variant: &hir::Variant) {
        let declared = &cx.adt_def(adt).variants[position as usize].fields;
        for (index, (field, declared)) in (0..).zip(variant.fields.iter().zip(declared)) {
            let is_read = self.read.contains(&(adt, position, index));
            if !is_read
                && !is_marker(cx, adt, variant.shape, declared.ty)
                && !is_excused(cx, field.id, field.name)
            {
                cx.emit(unused::field(field.id, field.name));
            }
        }
    }
}

/// Whether a field of type `ty` is there for the type checker. One with no name and no size may be
/// there only to keep the type from being built.
fn is_marker(cx: &Cx, adt: DefId, shape: VariantShape, ty: Ty) -> bool {
    if let TyKind::Adt(def, _) = ty.kind()
        && cx.is_lang_item(def, LangItem::PhantomData)
    {
        return true;
    }
    if shape != VariantShape::Tuple {
        return false;
    }
    let layout = cx.layout_of(cx.typing_env(adt).revealed(), ty.erase_regions());
    !layout.is_ok_and(|layout| layout.size > 0)
}

/// The names in the `#[derive]`s of `adt`.
fn derived_traits(cx: &Cx, adt: DefId) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &of_trait in cx.impls_by_trait(adt.krate()).by_trait.keys().flatten() {
        let impls = cx.impls_in(adt.krate(), Some(of_trait));
        let for_adt = impls.with_head(Some(TypeHead::Def(adt)));
        if for_adt.iter().any(|&block| cx.item(block).attributes.derived) {
            names.push(of_trait.name().as_str());
        }
    }
    names
}
