//! How long each loan lives, and why: what keeps it alive on each line, or why it ends at once.

use std::fmt;

use base::{Claim, Fact, LoanName, Origin};
use mir::*;
use serde::{Deserialize, Serialize};
use types::Region;

use super::Teller;
use crate::flow::Point;
use crate::loans::{Conflict, Hop, Life, Loan};

/// A loan of something that has a name, or one that is part of an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoanStory {
    /// As in `&mut point.x`.
    pub borrow: String,
    pub is_mutable: bool,
    pub origin: Origin,
    /// The line on which it is made.
    pub line: u32,
    /// The lines on which it is alive, in order.
    pub lines: Vec<u32>,
    /// What is done to the place meanwhile, and must not be.
    pub conflicts: Vec<Origin>,
}

/// Stands for a place that has no name.
const TEMPORARY: &str = "{temporary}";

/// A loan, and what the reader calls it.
pub(super) struct Named<'a> {
    pub loan: &'a Loan,
    pub name: LoanName,
}

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` of line {}", self.name.borrow, self.name.line)
    }
}

impl Teller<'_> {
    pub(super) fn named<'a>(&self, loan: &'a Loan) -> Named<'a> {
        let place = self.subject.names.name(loan.place).unwrap_or(TEMPORARY.to_owned());
        let mutability = if let BorrowKind::Mut { .. } = loan.kind { "mut " } else { "" };
        let borrow = format!("&{mutability}{place}");
        let line = self.line(self.subject.flow.origin(loan.issued));
        Named { loan, name: LoanName { borrow, line } }
    }

    /// Whether the programmer would know the loan. The others are of temporaries, or for a guard.
    pub(super) fn is_told(&self, loan: &Loan, life: &Life) -> bool {
        let has_name = self.subject.names.name(loan.place).is_some();
        loan.kind != BorrowKind::Fake && (has_name || !life.conflicts.is_empty())
    }

    pub(super) fn loan(&self, loan: &Loan, life: &Life) -> LoanStory {
        let flow = &self.subject.flow;
        let named = self.named(loan);
        let lines = self.by_line(life.points.iter().copied().chain([loan.issued]));

        let conflicts = self.conflicts_to_tell(life);
        for &conflict in &conflicts {
            self.explain_conflict(&named, conflict);
        }

        let conflicts: Vec<Origin> = conflicts.iter().map(|&it| self.loans.origin_of(it)).collect();
        if lines.len() == 1 && conflicts.is_empty() {
            self.explain_short_life(&named, life);
        }
        for (&line, &point) in &lines {
            let is_explained = conflicts.iter().any(|&conflict| self.line(conflict) == line);
            if line != named.name.line && !is_explained {
                self.explain_alive(&named, point);
            }
        }

        LoanStory {
            borrow: named.name.borrow,
            is_mutable: loan.kind != BorrowKind::Shared,
            origin: flow.origin(loan.issued),
            line: named.name.line,
            lines: lines.into_keys().collect(),
            conflicts,
        }
    }

    /// One for each line. Those that only a panic leads to count if there are no others.
    pub(super) fn conflicts_to_tell(&self, life: &Life) -> Vec<Conflict> {
        let mut conflicts = life.conflicts.clone();
        conflicts.retain(|conflict| !self.subject.flow.is_cleanup(conflict.point));
        if conflicts.is_empty() {
            conflicts.extend(life.conflicts.last());
        }
        conflicts.dedup_by_key(|&mut conflict| self.line(self.loans.origin_of(conflict)));
        conflicts
    }

    /// A clause that says what keeps a loan alive at `point`, and the same as data.
    pub(super) fn keeper(&self, named: &Named, point: Point) -> Option<(String, Vec<Fact>)> {
        let keeper = self.loans.keeper(named.loan, point)?;
        let clause = format!("on line {}, {}", self.line(keeper.at), keeper.words);
        Some((clause, vec![(keeper.effect)(named.name.clone()).by(keeper.at)]))
    }

    fn explain_alive(&self, named: &Named, point: Point) {
        let Some((keeper, facts)) = self.keeper(named, point) else { return };
        self.journal.applied(self.subject.flow.origin(point), || {
            let route = match &self.variables_on_the_way(named.loan, point)[..] {
                [] | [_] => String::new(),
                variables => format!(" it flows into `{}`, and", variables.join("`, then `")),
            };
            let sentence = format!("{named} is alive here:{route} {keeper}");
            Claim { sentence, facts }
        });
    }

    /// The variables that a loan goes through, to get to whatever keeps it alive at `point`.
    fn variables_on_the_way(&self, loan: &Loan, point: Point) -> Vec<String> {
        let mut names = Vec::new();
        for hop in self.loans.route(&self.loans.path_at(loan, point)) {
            if let Hop::Variable(name) = hop {
                names.push(name);
            }
        }
        names.dedup();
        names
    }

    /// Says why a loan is on no line but its own.
    fn explain_short_life(&self, Named { loan, name }: &Named, life: &Life) {
        let at = self.subject.flow.origin(loan.issued);
        let borrow = &name.borrow;
        let mut points = life.points.iter().copied().chain([loan.issued]);

        if points.any(|point| self.loans.is_ended_by(loan, point)) {
            let root = self.subject.names.quoted(loan.place.local.into());
            self.journal.applied(at, || {
                format!(
                    "`{borrow}` is not followed beyond this line, where {root} loses its old value"
                )
            });
        } else if loan.escapes_to == Some(Region::Static) {
            self.journal
                .applied(at, || format!("`{borrow}` must last for `'static`, so it never ends"));
        } else if loan.escapes_to.is_some() {
            self.journal.applied(at, || {
                format!("`{borrow}` is let out of this body, so the caller must respect it")
            });
        } else if let Some(holder) = self.first_variable_holding(loan) {
            self.journal.applied(at, || {
                let why =
                    format!("it can flow into `{holder}`, but no later line needs it from there");
                format!("`{borrow}` ends on this line: {why}")
            });
        } else if let Some(user) = self.last_user(life) {
            self.journal.applied(at, || {
                format!(
                    "`{borrow}` is last needed on this line, by {user}: no variable of this \
                     body holds it"
                )
            });
        }
    }

    fn first_variable_holding(&self, loan: &Loan) -> Option<String> {
        loan.holders.iter().find_map(|holder| self.subject.names.name(holder.local.into()))
    }

    /// The function or macro with which a loan's life ends, if it ends with one.
    fn last_user(&self, life: &Life) -> Option<String> {
        let flow = &self.subject.flow;
        let last = life.points.iter().copied().filter(|&point| !flow.is_cleanup(point)).max()?;
        self.loans.user_at(last)
    }
}
