//! The reasons that tell a borrow error to its root: each thing that the program does with the
//! borrow, from where it is made to what keeps it alive, and then the causes.

use base::{Claim, with_article};
use hir::HirLookups;
use traits::regions::Unmet;
use types::*;

use super::Teller;
use super::lives::Named;
use crate::check::Subject;
use crate::loans::{Conflict, Hop, PassedTo, Passing};
use crate::names::{lifetime_in_words, parameter_with};

impl Teller<'_> {
    /// Tells how a loan has come to be in the way.
    pub(super) fn explain_conflict(&self, named: &Named, conflict: Conflict) {
        let at = self.loans.origin_of(conflict);
        let Some((keeper, facts)) = self.keeper(named, conflict.point) else { return };
        self.journal.declined(at, || {
            let names = &self.subject.names;
            let touched = match names.name(conflict.place) {
                Some(name) => format!("`{name}`"),
                None if names.is_unnamed_argument(conflict.place.local) => "an argument".to_owned(),
                None => "a temporary".to_owned(),
            };
            let refused = if conflict.action.is_death() {
                format!("{touched} dies too soon")
            } else {
                format!("{touched} may not be {} here", conflict.action.participle())
            };

            let route = self.loans.route(&self.loans.path_at(named.loan, conflict.point));
            let way = if route.is_empty() {
                "is still alive, since".to_owned()
            } else {
                format!("{}; and", self.tell(&route))
            };
            let sentence = format!("{refused}: {named} {way} {keeper}");
            Claim { sentence, facts }
        });
        for cause in self.loans.causes_of_conflict(named.loan, conflict) {
            self.journal.applied(at, || cause);
        }
    }

    /// Says why a lifetime or a type must last longer than it is known to.
    pub(super) fn explain_unmet(&self, unmet: &Unmet) {
        let Subject { cx, body, .. } = self.subject;
        let owner = cx.owner_of(body.def);
        let at = unmet.cause.origin;

        let route = self.loans.route(&unmet.path);
        if let GenericArg::Lifetime(longer @ Region::Param(_)) = unmet.longer
            && !route.is_empty()
        {
            self.journal.declined(at, || {
                let source = match parameter_with(cx, owner, longer) {
                    Some(parameter) if !longer.has_name() => format!("from `{parameter}`"),
                    Some(_) | None => format!("with {}", self.lifetime(longer)),
                };
                let way = self.tell(&route);
                let needed = self.lifetime(unmet.shorter);
                format!(
                    "a reference {source} {way}. So it must outlive {needed}, and nothing says that \
                     it does"
                )
            });
        }
        for cause in self.loans.causes_of_unmet(unmet) {
            self.journal.applied(at, || cause);
        }
    }

    pub(super) fn lifetime(&self, region: Region) -> String {
        let owner = self.subject.cx.owner_of(self.subject.body.def);
        lifetime_in_words(&self.loans.regions.constraints, owner, region)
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
            Hop::Object(object) => format!("becomes part of {}", with_article(object)),
            Hop::Returned => "is returned".to_owned(),
            Hop::Call(passing) => self.passing(passing),
        }
    }

    fn passing(&self, Passing { function, to, .. }: Passing) -> String {
        let cx = self.subject.cx;
        let why = match to {
            PassedTo::Result => "whose signature lets the result hold it".to_owned(),
            PassedTo::Argument => "whose signature lets another argument hold it".to_owned(),
            PassedTo::Itself(_) => "whose signature lets the borrowed value hold it".to_owned(),
            PassedTo::Outside(region) => {
                let lifetime = self.lifetime(region);
                format!("which needs it to last for {lifetime}")
            }
        };
        format!("is passed to `{}`, {why}", short_path(cx, function))
    }
}
