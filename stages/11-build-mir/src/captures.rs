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
        body.value.walk(&mut |expr| {
            if let ExprKind::Variable(variable, _) = expr.kind
                && captures.iter().all(|capture| capture.variable != variable)
            {
                // Those of the closure's own body have not been declared in this one.
                mentioned.extend(self.variables.get(&variable).copied());
            }
        });
        self.freeze(origin, mentioned);
    }

    /// `stand_ins` has the local that the body has used for the variable of each capture.
    pub fn redirect_to_captures(&mut self, captures: &[Capture], stand_ins: &[Local]) {
        let closure = self.body.holder_of_captures().expect("it is a closure");
        self.body.edit_places(|place, _| {
            if let Some(inside) = within_closure(*place, closure, captures, stand_ins) {
                *place = inside;
            }
        });
        self.forget_mere_mentions();
    }

    /// `let _ = outer` names a variable without using it, and so captures nothing to point it at.
    fn forget_mere_mentions(&mut self) {
        for block in &mut self.body.blocks {
            block.statements.retain(|statement| {
                let (StatementKind::PlaceMention(place)
                | StatementKind::AscribeUserType(place, _)
                | StatementKind::Assign(_, Rvalue::Ref(BorrowKind::Fake, place))) = statement.kind
                else {
                    return true;
                };
                !self.stand_ins.contains(&place.local)
            });
        }
    }
}

/// The way to `place` through the field of `closure` that has captured it, if one has.
fn within_closure(
    place: Place,
    closure: Place,
    captures: &[Capture],
    stand_ins: &[Local],
) -> Option<Place> {
    for (index, capture) in captures.iter().enumerate() {
        if stand_ins[index] == place.local
            && let Some(rest) = steps_after(place, capture)
        {
            let field = closure.field(index, capture.field_ty());
            let captured = if capture.mode == CaptureMode::Value { field } else { field.deref() };
            return Some(Place { projection: rest, ..place }.rebased(captured));
        }
    }
    None
}

/// What is left of a place's steps after those of a capture, if it starts with them.
fn steps_after(place: Place, capture: &Capture) -> Option<List<Projection>> {
    let mut steps = place.projection.iter();
    for &(captured, _) in &capture.path {
        // A capture's path does not name the only variant of an enum.
        match (steps.find(|step| !matches!(step, Projection::Downcast(..)))?, captured) {
            (Projection::Field(index, _), CaptureStep::Field(wanted)) if index == wanted => {}
            (Projection::Deref, CaptureStep::Deref) => {}
            _ => return None,
        }
    }
    Some(steps.collect())
}
