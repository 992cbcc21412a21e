//! Inside a closure, turns uses of outer variables into uses of the closure's fields.
//!
//! ```text
//! point.x += 1      with `&mut point.x` captured as field 0      =>      *(*_1).0 += 1
//! ```
//!
//! Only a whole place can be compared with what was captured, and places are built a step at a
//! time. So the body is built as if each outer variable were a local, and rewritten at the end.

use hir::HirLookups;
use mir::*;
use types::thir::{BodyKind, ExprKind};
use types::{Capture, CaptureMode, CaptureStep, List, ThirQueries};

use crate::builder::Builder;

impl Builder<'_> {
    /// Returns the stand-in for the variable of each capture.
    pub fn declare_outer_variables(&mut self, captures: &[Capture]) -> Vec<Local> {
        captures.iter().map(|capture| self.variable(capture.variable).local).collect()
    }

    /// The place of a variable. One that has not been declared belongs to an enclosing body.
    pub fn variable(&mut self, variable: base::HirId) -> Place {
        if let Some(&place) = self.variables.get(&variable) {
            return place;
        }
        let ty = *self.results.variables.get(variable).expect("it was bound");
        let stand_in = self.temporary(ty, variable.into());
        self.stand_ins.push(stand_in);
        self.variables.insert(variable, stand_in.into());
        stand_in.into()
    }

    /// `|| { let _ = x; }` captures nothing, but `x` must have a value all the same.
    pub fn mention_uncaptured(&mut self, origin: base::Origin, closure: base::DefId) {
        let thir = self.cx.thir_body(self.cx.owner_of(closure));
        let body = &thir.bodies[&closure];
        let BodyKind::Closure { captures, .. } = &body.kind else { return };
        let mut mentioned = Vec::new();
        body.value.walk(&mut |expr| match expr.kind {
            ExprKind::Variable(id, _) if captures.iter().all(|it| it.variable != id) => {
                mentioned.extend(self.variables.get(&id).copied())
            }
            _ => {}
        });
        self.freeze(origin, mentioned.into_iter());
    }

    pub fn redirect_to_captures(&mut self, captures: &[Capture], variables: &[Local]) {
        let receiver = Place::from(Local::new(1));
        let by_reference = receiver.ty(&self.body.locals).pointee().is_some();
        let closure = if by_reference { receiver.deref() } else { receiver };
        self.body.edit_places(|place, _| {
            let mut of_variable = (0..captures.len()).filter(|&it| variables[it] == place.local);
            let found = of_variable.find_map(|it| Some((it, steps_after(*place, &captures[it])?)));
            let Some((index, rest)) = found else { return };
            let field = closure.field(index, captures[index].field_ty());
            let base =
                if captures[index].mode == CaptureMode::Value { field } else { field.deref() };
            *place = Place { projection: rest, ..*place }.rebased(base);
        });
        // `let _ = outer` names a variable without using it, and so captures nothing.
        for block in &mut self.body.blocks {
            block.statements.retain(|statement| match statement.kind {
                StatementKind::PlaceMention(place) | StatementKind::AscribeUserType(place, _) => {
                    !self.stand_ins.contains(&place.local)
                }
                StatementKind::Assign(_, Rvalue::Ref(BorrowKind::Fake, place)) => {
                    !self.stand_ins.contains(&place.local)
                }
                _ => true,
            });
        }
    }
}

/// What is left of a place's steps after those of a capture, if it starts with them.
fn steps_after(place: Place, capture: &Capture) -> Option<List<Projection>> {
    let mut steps = place.projection.iter();
    for &(captured, _) in &capture.path {
        match (steps.find(|step| !matches!(step, Projection::Downcast(..)))?, captured) {
            (Projection::Field(index, _), CaptureStep::Field(wanted)) if index == wanted => {}
            (Projection::Deref, CaptureStep::Deref) => {}
            _ => return None,
        }
    }
    Some(steps.collect())
}
