//! What the checker found in one body, told in the source's own terms: for `cutaway show borrows`.

use base::{DefId, IndexMap, Origin, Reason, Reasons};
use hir::HirLookups;
use mir::*;
use query::{Cx, InputQueries};
use serde::{Deserialize, Serialize};

use crate::check::Subject;
use crate::flow::{Action, Point};
use crate::loans::{Hop, Loan, Loans};
use crate::moves::Initialization;
use crate::regions;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub def: DefId,
    /// The lines that have any code.
    pub lines: Vec<u32>,
    pub loans: Vec<LoanStory>,
    pub moves: Vec<MoveStory>,
    pub reasons: Vec<Reason>,
}

/// A loan of something that has a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoanStory {
    /// As in `&mut point.x`.
    pub borrow: String,
    pub is_mutable: bool,
    pub origin: Origin,
    /// The lines on which it is alive, in order.
    pub lines: Vec<u32>,
    /// What is done to the place meanwhile, and must not be.
    pub conflicts: Vec<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveStory {
    pub place: String,
    pub origin: Origin,
}

pub fn story(cx: &Cx, def: DefId) -> Story {
    let body = cx.built_mir(def);
    let subject = Subject::new(cx, &body);
    let mut story = Story { def, lines: vec![], loans: vec![], moves: vec![], reasons: vec![] };
    if body.has_errors {
        return story;
    }

    // The checker keeps nothing, so its work is done again. Its errors have been reported already.
    let regions = regions::of_body(&subject);
    let initialization = Initialization::check(&subject, &mut Vec::new());
    let loans = Loans::new(&subject, &regions, &initialization);

    let teller = Teller { subject: &subject, loans: &loans, journal: Reasons::recording() };
    story.lines = teller.by_line(subject.flow.locations.indices()).into_keys().collect();
    story.loans = loans.all().filter_map(|loan| teller.loan(&loan)).collect();
    story.moves = teller.moves();
    for unmet in regions.constraints.unmet() {
        teller.explain_unmet(&unmet, &regions.locals);
    }
    Story { reasons: teller.journal.take(), ..story }
}

/// The line of the user's own source that an origin belongs to.
pub(crate) fn line_of(cx: &Cx, origin: Origin) -> Option<u32> {
    let span = cx.span_of(origin.into())?.source_call_site();
    Some(cx.source_file(span.file).ok()?.position(span.start).line)
}

pub(crate) struct Teller<'a> {
    pub subject: &'a Subject<'a>,
    pub loans: &'a Loans<'a>,
    pub journal: Reasons,
}

impl Teller<'_> {
    /// The first of these points on each line. Those that only tidy up belong to no line.
    fn by_line(&self, points: impl Iterator<Item = Point>) -> IndexMap<u32, Point> {
        let flow = &self.subject.flow;
        let is_written = |&point: &Point| {
            let acts = flow.actions[point].iter().any(|&(_, action)| action != Action::StorageLive);
            acts && !flow.is_cleanup(point)
        };
        let mut points: Vec<Point> = points.filter(is_written).collect();
        points.sort();

        let mut lines = IndexMap::default();
        for point in points {
            if let Some(line) = line_of(self.subject.cx, flow.origin(point)) {
                lines.entry(line).or_insert(point);
            }
        }
        lines.sort_keys();
        lines
    }

    /// `None` for a loan that the programmer would not know: of a temporary, or made for a guard.
    fn loan(&self, loan: &Loan) -> Option<LoanStory> {
        if loan.kind == BorrowKind::Fake {
            return None;
        }
        let flow = &self.subject.flow;
        let place = self.subject.names.name(loan.place)?;
        let origin = flow.origin(loan.issued);
        let is_mutable = loan.kind != BorrowKind::Shared;
        let borrow = if is_mutable { format!("&mut {place}") } else { format!("&{place}") };

        let life = self.loans.life(loan);
        let lines = self.by_line(life.points.iter().copied().chain([loan.issued]));
        if lines.len() == 1 && life.conflicts.is_empty() {
            self.journal.declined(origin, || {
                format!("`{borrow}` ends on this line: nothing that holds it is needed later")
            });
        }
        for &point in lines.values().filter(|&&point| point != loan.issued) {
            self.explain(loan, &borrow, point);
        }

        let conflicts = life.conflicts.iter().filter(|conflict| !flow.is_cleanup(conflict.point));
        for &conflict in conflicts.clone() {
            self.explain_conflict(loan, &borrow, conflict);
        }
        let conflicts = conflicts.map(|&conflict| self.loans.origin_of(conflict)).collect();
        let lines = lines.into_keys().collect();
        Some(LoanStory { borrow, is_mutable, origin, lines, conflicts })
    }

    /// Says why the loan is alive at `point`.
    fn explain(&self, loan: &Loan, borrow: &str, point: Point) {
        let Some((at, reason)) = self.loans.reason_to_live(loan, point) else { return };
        self.journal.applied(self.subject.flow.origin(point), || {
            let line = line_of(self.subject.cx, at).unwrap_or(0);
            let route = match &self.variables_on_the_way(loan, point)[..] {
                [] | [_] => String::new(),
                variables => format!(" it flows into `{}`, and", variables.join("`, then `")),
            };
            format!("`{borrow}` is alive here:{route} on line {line}, {reason}")
        });
    }

    /// The variables that a loan goes through, to get to whatever keeps it alive at `point`.
    fn variables_on_the_way(&self, loan: &Loan, point: Point) -> Vec<String> {
        let mut names = Vec::new();
        for hop in self.loans.route_at(loan, point) {
            if let Hop::Variable(name) = hop {
                names.push(name);
            }
        }
        names.dedup();
        names
    }

    fn moves(&self) -> Vec<MoveStory> {
        let Subject { flow, names, .. } = self.subject;
        let mut moves = Vec::new();
        for (point, moved, action) in flow.all_actions() {
            if action == Action::Access(Access::Move)
                && !flow.is_cleanup(point)
                && let Some(place) = names.name(moved)
            {
                let origin = flow.origin(point);
                let ty = self.subject.ty(moved);
                self.journal.applied(origin, || {
                    format!("`{place}` is moved, because `{ty}` is not `Copy`")
                });
                moves.push(MoveStory { place, origin });
            }
        }
        moves
    }
}
