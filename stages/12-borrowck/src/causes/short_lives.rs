//! Why the thing that is borrowed goes away sooner than its borrower expects.

use hir::line_of_origin;

use mir::*;

use crate::check::Subject;
use crate::flow::Action;
use crate::loans::{Conflict, Loan, Loans, Need};
use crate::suggestions::in_source;

impl Loans<'_> {
    pub(super) fn short_life(&self, loan: &Loan, conflict: Conflict) -> Option<String> {
        if self.is_behind_pointer(loan.place) {
            return None;
        }
        if conflict.action == Action::Access(Access::Move) {
            return self.moved_in_with_its_borrow(loan, conflict);
        }
        if !conflict.action.is_death() {
            return None;
        }
        let Subject { flow, names, .. } = self.subject;
        let is_captured = names.is_capture(flow.statement(loan.issued));
        match names.name(loan.place.local.into()) {
            Some(name) if is_captured && loan.escapes_to.is_some() => {
                let Subject { cx, body, .. } = self.subject;
                let at = flow.origin(loan.issued).node;
                let what = in_source(cx, body.def, |source| source.closure_in_words(at));
                Some(format!(
                    "without `move`, the {what} only borrows `{name}`, which still dies with its own block"
                ))
            }
            Some(name) => self.dropped_before_its_holder(&name, loan, conflict),
            None if names.is_unnamed_argument(loan.place.local) => Some(self.argument(loan)),
            None => Some(self.temporary(loan, conflict)),
        }
    }

    /// `fn first((ref name, _): (String, u8)) -> &'static str { name }`
    fn argument(&self, loan: &Loan) -> String {
        let ty = self.subject.body.locals[loan.place.local].ty;
        format!("what is borrowed is in the `{ty}` that this body is given, which dies as it ends")
    }

    /// `let name = String::from(" a ").trim();`
    fn temporary(&self, loan: &Loan, conflict: Conflict) -> String {
        let Subject { cx, body, flow, .. } = self.subject;
        let LocalDecl { ty, origin, .. } = body.locals[loan.place.local];
        let maker = types::code_in_words(cx, origin.node);
        let end = match line_of_origin(cx, flow.origin(conflict.point)) {
            Some(line) if self.is_in_source(conflict) && loan.escapes_to.is_none() => {
                format!("on line {line}")
            }
            Some(_) | None => "before this body returns".to_owned(),
        };
        format!(
            "what is borrowed is the `{ty}` that {maker} makes. No variable owns it, so it dies {end}"
        )
    }

    /// `let guard; let n = 1; guard = Guard(&n);`
    fn dropped_before_its_holder(
        &self,
        name: &str,
        loan: &Loan,
        conflict: Conflict,
    ) -> Option<String> {
        let Subject { body, flow, names, .. } = self.subject;
        let holder = self.holder_at(loan, conflict.point).filter(|it| it.need == Need::Drop)?;
        let dropped = self.liveness.next_need(holder, conflict.point)?;
        if flow.origin(dropped) != flow.origin(conflict.point) {
            return None;
        }

        let holder_name = names.name(holder.local.into())?;
        let ty = body.locals[holder.local].ty;
        Some(format!(
            "`{holder_name}` is declared before `{name}`, and so is dropped after it. Dropping \
             {} runs a destructor, which may look at the borrow",
            base::with_article(ty)
        ))
    }

    /// `let first = &text[..1]; Document { text, first }`
    fn moved_in_with_its_borrow(&self, loan: &Loan, conflict: Conflict) -> Option<String> {
        let Subject { flow, names, .. } = self.subject;
        let (moved_to, _) = flow.assignment(conflict.point)?;
        let is_holder = |local| loan.holders.iter().any(|holder| holder.local == local);

        let together = flow.locations.indices().find_map(|point| {
            let (whole, Rvalue::Aggregate(AggregateKind::Adt(..), fields)) =
                flow.assignment(point)?
            else {
                return None;
            };
            let mut fields = fields.iter().filter_map(|field| Some(field.place()?.local));
            let has_owner =
                point == conflict.point || fields.clone().any(|it| it == moved_to.local);
            (has_owner && fields.any(is_holder)).then(|| self.subject.ty(whole))
        })?;
        Some(format!(
            "this `{together}` would hold both {} and a borrow of it, and no lifetime can stand for \
             \"as long as my own field\". Keep the owner outside, or store a position in place of \
             the reference",
            names.quoted(conflict.place)
        ))
    }
}
