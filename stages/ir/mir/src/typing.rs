//! The types of places, operands and values, worked out from the types of the locals.
//!
//! None of this asks a query, so a back end can do it too.

use base::bug;
use types::{Const, Mutability, Ty, TyKind};

use crate::{AggregateKind, BorrowKind, Locals, Operand, Place, Projection, Rvalue};

/// The type of a place, and the variant that an enum has been downcast to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaceTy {
    pub ty: Ty,
    pub variant: Option<u32>,
}

impl From<Ty> for PlaceTy {
    fn from(ty: Ty) -> PlaceTy {
        PlaceTy { ty, variant: None }
    }
}

impl PlaceTy {
    pub fn project(self, step: Projection) -> PlaceTy {
        let ty = match (step, self.ty.kind()) {
            (Projection::Downcast(variant, _), _) => {
                return PlaceTy { variant: Some(variant), ..self };
            }
            (Projection::Field(_, ty), _) => Some(ty),
            // The only ADT that MIR dereferences is `Box<T>`.
            (Projection::Deref, TyKind::Adt(_, args)) => Some(args.type_at(0)),
            (Projection::Deref, _) => self.ty.pointee(),
            (Projection::Index(_) | Projection::ConstantIndex { .. }, _) => self.ty.element(),
            (Projection::Subslice { from, to }, TyKind::Array(element, length)) => {
                let length = length.as_usize().map(|length| Const::usize(length - from - to));
                length.map(|length| Ty::new(TyKind::Array(element, length)))
            }
            (Projection::Subslice { .. }, _) => Some(self.ty),
        };
        ty.unwrap_or_else(|| bug!("`{}` has no projection {step:?}", self.ty)).into()
    }
}

impl Place {
    pub fn place_ty(self, locals: &Locals) -> PlaceTy {
        self.projection.iter().fold(locals[self.local].ty.into(), PlaceTy::project)
    }

    pub fn ty(self, locals: &Locals) -> Ty {
        self.place_ty(locals).ty
    }
}

impl Operand {
    pub fn ty(self, locals: &Locals) -> Ty {
        match self {
            Operand::Copy(place) | Operand::Move(place) => place.ty(locals),
            Operand::Constant(constant) => constant.ty,
        }
    }
}

impl Rvalue {
    /// `None` for a discriminant, whose type only the enum's definition knows. It is the type of
    /// the place that it is assigned to.
    pub fn ty(&self, locals: &Locals) -> Option<Ty> {
        Some(match *self {
            Rvalue::Use(operand) | Rvalue::Unary(_, operand) => operand.ty(locals),
            Rvalue::Repeat(operand, length) => Ty::new(TyKind::Array(operand.ty(locals), length)),
            Rvalue::Ref(BorrowKind::Shared | BorrowKind::Fake, place) => {
                place.ty(locals).reference(Mutability::Not)
            }
            Rvalue::Ref(BorrowKind::Mut { .. }, place) => {
                place.ty(locals).reference(Mutability::Mut)
            }
            Rvalue::RawPtr(mutability, place) => place.ty(locals).raw_pointer(mutability),
            Rvalue::Len(_) => Ty::usize(),
            Rvalue::Cast(_, _, ty) => ty,
            Rvalue::Binary(op, ..) if op.is_comparison() => Ty::bool(),
            Rvalue::Binary(op, left, _) if op.reports_overflow() => {
                Ty::tuple([left.ty(locals), Ty::bool()])
            }
            Rvalue::Binary(_, left, _) => left.ty(locals),
            Rvalue::Discriminant(_) => return None,
            Rvalue::Aggregate(kind, ref operands) => match kind {
                AggregateKind::Tuple => Ty::tuple(operands.iter().map(|field| field.ty(locals))),
                AggregateKind::Array(element) => {
                    Ty::new(TyKind::Array(element, Const::usize(operands.len() as u64)))
                }
                AggregateKind::Adt(def, args, _) | AggregateKind::Union(def, args, _) => {
                    Ty::new(TyKind::Adt(def, args))
                }
                AggregateKind::Closure(def, args) => Ty::new(TyKind::Closure(def, args)),
                AggregateKind::Coroutine(def, args) => Ty::new(TyKind::Coroutine(def, args)),
            },
        })
    }
}
