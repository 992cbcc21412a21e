//! Expressions wanted as places: to be read, written or borrowed.
//!
//! `a.b[i]` names memory that exists already. `make()` does not, so when it is borrowed its value
//! is first put in a temporary, which lives as long as the expression's extent says.

use base::Origin;
use hir::{HirLookups, ItemKind};
use mir::*;
use types::thir::{Expr, ExprKind};
use types::{Mutability, SignatureQueries, Ty, TyKind};

use crate::builder::Builder;

impl Builder<'_> {
    pub fn place(&mut self, expr: &Expr) -> Place {
        match &expr.kind {
            ExprKind::Variable(variable, _) => self.variable(*variable),
            ExprKind::Static(def) => self.static_place(expr, *def),
            ExprKind::Field(base, index) => {
                base::with_stack(|| self.fields_of(base)).field(*index as usize, expr.ty)
            }
            ExprKind::Deref(pointer) => base::with_stack(|| self.pointer(pointer)).deref(),
            ExprKind::Index(base, index) => self.element(expr, base, index),
            _ => self.in_memory(expr),
        }
    }

    /// A closure can capture a field of an enum that has only one variant.
    fn fields_of(&mut self, base: &Expr) -> Place {
        let place = self.place(base);
        match base.ty.kind() {
            TyKind::Adt(def, _)
                if let adt = self.cx.adt_def(def)
                    && adt.is_enum() =>
            {
                place.project(Projection::Downcast(0, adt.variants[0].def.name()))
            }
            _ => place,
        }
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
        let (local, depth) = (self.temporary(expr.ty, expr.origin), self.depth_of(expr.extent));
        self.begin_storage(depth, local);
        self.evaluate_into(local.into(), expr);
        if let Some(depth) = depth {
            self.schedule_drop(depth, local);
        }
        local.into()
    }

    /// MIR has no places but locals, so a static is reached through a constant pointer to it.
    fn static_place(&mut self, expr: &Expr, def: base::DefId) -> Place {
        let ty = match self.cx.item(def).kind {
            ItemKind::Static { mutability: Mutability::Not, foreign: false, .. } => {
                expr.ty.reference(Mutability::Not)
            }
            ItemKind::Static { mutability, .. } => expr.ty.raw_pointer(mutability),
            _ => base::bug!("`{def}` should be a static"),
        };
        let pointer = Operand::Constant(Constant { ty, kind: ConstantKind::Static(def) });
        self.compute(expr.origin, ty, Rvalue::Use(pointer)).deref()
    }

    /// Until `thaw`, the borrow checker will refuse any change to these places.
    pub fn freeze(&mut self, origin: Origin, places: impl Iterator<Item = Place>) -> Vec<Place> {
        let borrow = |place: Place| {
            let ty = place.ty(&self.body.locals).reference(Mutability::Not);
            self.compute(origin, ty, Rvalue::Ref(BorrowKind::Fake, place))
        };
        places.map(borrow).collect()
    }

    pub fn thaw(&mut self, origin: Origin, frozen: Vec<Place>) {
        frozen.into_iter().for_each(|it| self.push(origin, StatementKind::PlaceMention(it)));
    }

    fn element(&mut self, expr: &Expr, base: &Expr, index: &Expr) -> Place {
        let (origin, base) = (expr.origin, base::with_stack(|| self.place(base)));
        let position = self.temporary(Ty::usize(), index.origin);
        // In `rows[1][{ rows = shorter; 0 }]` the first bounds check would be out of date.
        let is_checked = base.indices().next().is_some();
        let frozen = self.freeze(origin, pointers_to(base).filter(|_| is_checked));
        self.evaluate_into(position.into(), index);
        self.thaw(origin, frozen);
        let index = Operand::Copy(position.into());
        let len = Operand::Copy(self.compute(origin, Ty::usize(), Rvalue::Len(base)));
        let in_bounds = self.compute(origin, Ty::bool(), Rvalue::Binary(BinOp::Lt, index, len));
        self.cx
            .journal()
            .applied(origin, || "an index is compared with the length first".to_owned());
        self.assert(origin, Operand::Move(in_bounds), true, Check::Bounds { index, len });
        base.project(Projection::Index(position))
    }
}

/// The pointers that are followed on the way to a place.
pub(crate) fn pointers_to(place: Place) -> impl Iterator<Item = Place> {
    place.steps().filter(|(_, step)| *step == Projection::Deref).map(|(pointer, _)| pointer)
}
