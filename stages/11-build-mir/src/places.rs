//! Expressions wanted as places: to be read, written or borrowed.
//!
//! `a.b[i]` names memory that exists already. `make()` does not, so when it is borrowed its value
//! is first put in a temporary, which lives as long as the expression's extent says.

use base::Origin;
use hir::{HirLookups, ItemKind};
use mir::*;
use query::Cx;
use types::thir::{Expr, ExprKind};
use types::{Mutability, SignatureQueries, Ty, TyKind};

use crate::builder::Builder;

impl Builder<'_> {
    pub fn place(&mut self, expr: &Expr) -> Place {
        match &expr.kind {
            ExprKind::Variable(variable, _) => self.variable(*variable),
            ExprKind::TaskContext => TASK_CONTEXT.into(),
            ExprKind::Static(def) => self.static_place(expr, *def),
            ExprKind::Field(base, index) => {
                base::with_stack(|| self.fields_of(base)).field(*index as usize, expr.ty)
            }
            ExprKind::Deref(pointer) => base::with_stack(|| self.pointer(pointer)).deref(),
            ExprKind::Index(base, index) => self.element(expr, base, index),
            // Whatever is not a place is a value.
            _ => self.in_memory(expr),
        }
    }

    /// A closure can capture a field of an enum that has only one variant.
    fn fields_of(&mut self, base: &Expr) -> Place {
        let place = self.place(base);
        let is_enum =
            matches!(base.ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).is_enum());
        as_variant(self.cx, place, base.ty, is_enum.then_some(0))
    }

    /// A reference that is only looked through needs no storage of its own to be tracked.
    fn pointer(&mut self, pointer: &Expr) -> Place {
        if pointer.is_place() || pointer.ty.pointee().is_none() {
            return self.place(pointer);
        }
        let local = self.temporary(pointer.ty, pointer.origin);
        self.evaluate_into(local.into(), pointer);
        local.into()
    }

    fn in_memory(&mut self, expr: &Expr) -> Place {
        let local = self.temporary(expr.ty, expr.origin);
        self.begin_life(local, self.depth_of(expr.extent), Some(expr));
        local.into()
    }

    /// MIR has no places but locals, so a static is reached through a constant pointer to it.
    fn static_place(&mut self, expr: &Expr, def: base::DefId) -> Place {
        let ItemKind::Static { mutability, foreign, .. } = self.cx.item(def).kind else {
            base::bug!("`{def}` should be a static")
        };
        // A reference would promise that nothing else changes it.
        let may_change = mutability == Mutability::Mut || foreign;
        let ty = if may_change {
            expr.ty.raw_pointer(mutability)
        } else {
            expr.ty.reference(mutability)
        };
        let pointer = Operand::Constant(Constant { ty, kind: ConstantKind::Static(def) });
        self.compute(expr.origin, ty, Rvalue::Use(pointer)).deref()
    }

    /// Until `thaw`, the borrow checker will refuse any change to these places.
    pub fn freeze(
        &mut self,
        origin: Origin,
        places: impl IntoIterator<Item = Place>,
    ) -> Vec<Place> {
        let borrow = |place: Place| {
            let ty = place.ty(&self.body.locals).reference(Mutability::Not);
            self.compute(origin, ty, Rvalue::Ref(BorrowKind::Fake, place))
        };
        places.into_iter().map(borrow).collect()
    }

    pub fn thaw(&mut self, origin: Origin, frozen: Vec<Place>) {
        for borrow in frozen {
            self.push(origin, StatementKind::PlaceMention(borrow));
        }
    }

    fn element(&mut self, expr: &Expr, base: &Expr, index: &Expr) -> Place {
        let origin = expr.origin;
        let base = base::with_stack(|| self.place(base));
        let position = self.temporary(Ty::usize(), index.origin);
        // In `rows[1][{ rows = shorter; 0 }]` the first bounds check would be out of date.
        let is_indexed = base.indices().next().is_some();
        let frozen = if is_indexed { self.freeze(origin, pointers_to(base)) } else { Vec::new() };
        self.evaluate_into(position.into(), index);
        self.thaw(origin, frozen);

        let index = Operand::Copy(position.into());
        let len = self.compute_for(Purpose::Check, origin, Ty::usize(), Rvalue::Len(base));
        let len = Operand::Copy(len);
        let in_bounds = self.compare(origin, BinOp::Lt, index, len);
        self.explain_end_of(self.block, origin, |_, code| {
            format!("`{code}` must be in bounds, so its index is first compared with the length")
        });
        self.assert(origin, in_bounds, true, Check::Bounds { index, len });
        base.project(Projection::Index(position))
    }
}

/// The pointers that are followed on the way to a place.
pub(crate) fn pointers_to(place: Place) -> impl Iterator<Item = Place> {
    place.steps().filter(|(_, step)| *step == Projection::Deref).map(|(pointer, _)| pointer)
}

/// The place that has the fields of `place`, which is of type `ty`. In an enum, that is a variant.
pub(crate) fn as_variant(cx: &Cx, place: Place, ty: Ty, variant: Option<u32>) -> Place {
    let (Some(variant), TyKind::Adt(def, _)) = (variant, ty.kind()) else { return place };
    let name = cx.adt_def(def).variants[variant as usize].def.name();
    place.project(Projection::Downcast(variant, name))
}
