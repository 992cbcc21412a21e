//! Checks the fields in `offset_of!(Container, a.b)`.
//!
//! ```text
//! offset_of!(Packet, header.length)    =>    const { offset_of::<Packet>(().header.length) }
//! ```
//!
//! The argument looks like an expression, and is none: no value exists, so each field must lie
//! inside the one before it. Nothing is dereferenced, as it would be for `packet.header`.

use base::Part;
use hir::{Expr, ExprKind, HirLookups, LangItem};
use types::*;

use crate::checker::Checker;
use crate::errors;

impl Checker<'_> {
    /// The container, if this is the callee that the macro writes.
    pub fn container_of_offset(&self, callee: Ty) -> Option<Ty> {
        let TyKind::FnDef(def, args) = callee.kind() else { return None };
        let is_offset_of =
            def.name() == "offset_of" && self.cx.is_lang_item(def, LangItem::OffsetOf);
        is_offset_of.then(|| args.type_at(0))
    }

    /// Records the position and the type of each field, and returns the type of the last.
    pub fn check_field_path(&mut self, path: &Expr, container: Ty) -> Ty {
        let ty = if let ExprKind::Field(base, name) = &path.kind {
            let around = self.check_field_path(base, container);
            let around = self.known(around, path.id);
            self.inline_field(path, around, *name)
        } else {
            container
        };
        self.results.types.insert(path.id, ty);
        ty
    }

    fn inline_field(&mut self, field: &Expr, around: Ty, name: base::Symbol) -> Ty {
        let at = field.id.part(Part::Name);
        match (self.own_field(around, name), around.kind()) {
            (_, TyKind::Error) => Ty::error(),
            (Some(found), TyKind::Adt(def, _)) if !found.is_visible => {
                self.error(errors::private_field(name, def, at))
            }
            (Some(found), _) => {
                let ty = self.normalize(found.ty, field.id);
                // Where an unsized field starts may depend on the value.
                self.require_marker(ty, LangItem::Sized, field.id);
                self.results.field_indices.insert(field.id, found.index);
                ty
            }
            (None, TyKind::Adt(def, _)) if self.cx.adt_def(def).is_enum() => {
                self.error(errors::offset_in_enum(around, at))
            }
            (None, _) => self.error(errors::no_inline_field(around, name, at)),
        }
    }
}
