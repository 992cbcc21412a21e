//! Statements, and the values on the right of an assignment.

use base::bug;
use mir::{AggregateKind, Local, Operand, Place, Rvalue, Statement, StatementKind};
use types::Ty;

use super::FunctionEmitter;
use super::values::Typed;

impl FunctionEmitter<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        self.builder.locate(Some((statement.origin, statement.scope)));
        match statement.kind {
            StatementKind::Assign(place, ref value) => self.assignment(place, value),
            StatementKind::StorageLive(local) => self.mark_storage(local, true),
            StatementKind::StorageDead(local) => self.mark_storage(local, false),
            StatementKind::PlaceMention(_)
            | StatementKind::AscribeUserType(..)
            | StatementKind::Nop => {}
        }
    }

    /// Lets the optimiser give one stack slot to locals that are never alive together.
    fn mark_storage(&self, local: Local, is_live: bool) {
        if self.unit.opt_level > 0
            && let Some(&slot) = self.slots.get(&local)
        {
            self.builder.mark_storage(slot, is_live);
        }
    }

    fn assignment(&mut self, place: Place, value: &Rvalue) {
        let ty = place.ty(&self.body.locals);
        match *value {
            // A large value is built where it is wanted, to save a copy.
            Rvalue::Repeat(element, _) => self.repeat(element, self.place_address(place)),
            Rvalue::Aggregate(kind, ref fields) if !self.unit.layout(ty).fits_in_registers() => {
                self.build_in_place(kind, &self.operands(fields), self.place_address(place));
            }
            _ => self.assign(place, self.rvalue(value, ty)),
        }
    }

    fn rvalue(&self, value: &Rvalue, ty: Ty) -> Typed {
        match *value {
            Rvalue::Use(operand) => self.operand(operand),
            Rvalue::Ref(_, place) | Rvalue::RawPtr(_, place) => {
                Typed { ty, form: self.place_address(place).as_pointer() }
            }
            Rvalue::Len(place) => Typed::of_scalar(ty, self.length(self.place(place))),
            Rvalue::Cast(kind, operand, _) => self.cast(kind, self.operand(operand), ty),
            Rvalue::Binary(op, left, right) => {
                self.binary(op, self.operand(left), self.operand(right), ty)
            }
            Rvalue::Unary(op, operand) => self.unary(op, self.operand(operand)),
            Rvalue::Discriminant(place) => self.discriminant(self.place(place), ty),
            Rvalue::Aggregate(AggregateKind::Adt(_, _, variant), ref fields) => {
                self.combine(ty, variant, &self.operands(fields))
            }
            Rvalue::Aggregate(_, ref fields) => self.combine(ty, 0, &self.operands(fields)),
            Rvalue::Repeat(..) => bug!("an array is built in place"),
        }
    }

    pub(super) fn operands(&self, operands: &[Operand]) -> Vec<Typed> {
        operands.iter().map(|&operand| self.operand(operand)).collect()
    }
}
