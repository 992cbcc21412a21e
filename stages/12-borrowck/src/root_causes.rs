//! The reasons that tell a borrow error to its root: each thing that the program does with the
//! borrow, from where it is made to what keeps it alive.

use index_vec::IndexVec;
use mir::*;
use traits::errors::describe_region;
use traits::regions::Unmet;
use types::*;

use crate::check::Subject;
use crate::loans::{Conflict, Hop, Loan, PassedTo};
use crate::story::Teller;

impl Teller<'_> {
    /// Tells how a loan has come to be in the way, if that is by more than variables.
    pub fn explain_conflict(&self, loan: &Loan, borrow: &str, conflict: Conflict) {
        let at = self.loans.origin_of(conflict);
        let route = self.loans.route_at(loan, conflict.point);
        if route.iter().any(|hop| !matches!(hop, Hop::Variable(_))) {
            self.journal.applied(at, || format!("`{borrow}` {}", self.tell(&route)));
        }
        if let Some(cause) = self.loans.root_cause(loan, conflict.point) {
            self.journal.applied(at, || cause);
        }
    }

    /// Says why a lifetime of a function's signature must be longer than it is known to be.
    pub fn explain_unmet(&self, unmet: &Unmet, local_types: &IndexVec<Local, Ty>) {
        let GenericArg::Lifetime(longer) = unmet.longer else { return };
        let route = self.loans.route(&unmet.path);
        // What a closure needs is passed on to its parent, which may well be able to meet it.
        let is_closure = self.subject.body.kind == BodyKind::Closure;
        let is_of_signature = matches!(longer, Region::Param(_));
        if !self.subject.is_function() || is_closure || !is_of_signature || route.is_empty() {
            return;
        }

        let at = unmet.cause.origin;
        self.journal.declined(at, || {
            let source = self.reference_with(longer, local_types);
            let needed = describe_region(unmet.shorter);
            let way = self.tell(&route);
            format!("{source} {way}. So it must outlive {needed}, and nothing says that it does")
        });

        if unmet.shorter == Region::Static
            && let [.., Hop::Object(object), Hop::Returned] = route[..]
            && has_static_object(local_types[RETURN_PLACE], object)
        {
            self.journal.declined(at, || {
                let rule =
                    "that is implied where no lifetime is written, and `+ '_` would ask less";
                format!("the `{object}` in the result must be `'static`: {rule}")
            });
        }
    }

    /// Names a reference by the parameter that it comes from, if only one has its lifetime.
    fn reference_with(&self, lifetime: Region, local_types: &IndexVec<Local, Ty>) -> String {
        let Subject { body, names, .. } = self.subject;
        let has_lifetime = |&local: &Local| local_types[local].free_regions().contains(&lifetime);
        let parameters: Vec<Local> = body.args().filter(has_lifetime).collect();
        if let [parameter] = parameters[..]
            && let Some(name) = names.name(parameter.into())
        {
            return format!("a reference from `{name}`");
        }
        format!("a reference with {}", describe_region(lifetime))
    }

    /// Completes a sentence whose subject is a borrow.
    fn tell(&self, route: &[Hop]) -> String {
        let clauses: Vec<String> = route.iter().map(|hop| self.clause(hop)).collect();
        clauses.join("; then it ")
    }

    fn clause(&self, hop: &Hop) -> String {
        match *hop {
            Hop::Variable(ref name) => format!("flows into `{name}`"),
            Hop::Captured => "is captured by a closure".to_owned(),
            Hop::Object(object) => format!("becomes part of a `{object}`"),
            Hop::Returned => "is returned".to_owned(),
            Hop::Call(function, passed_to) => {
                let why = match passed_to {
                    PassedTo::Result => "whose signature lets the result hold it",
                    PassedTo::Argument => "whose signature lets another argument hold it",
                    PassedTo::Itself(_) => "whose signature lets the borrowed value hold it",
                    PassedTo::Static => "which needs it to be `'static`",
                };
                format!("is passed to `{}`, {why}", short_path(self.subject.cx, function))
            }
        }
    }
}

/// Whether `ty` has a `dyn .. + 'static` in it, which with no lifetimes is `object`.
fn has_static_object(ty: Ty, object: Ty) -> bool {
    ty.any_part(|part| {
        matches!(part.kind(), TyKind::Dyn(_, Region::Static)) && part.erase_regions() == object
    })
}
