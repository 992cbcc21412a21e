//! What the checker found in one body, told in the source's own terms: for `cutaway show borrows`.

use base::{DefId, IndexMap, Origin, Reason, Reasons};
use hir::HirLookups;
use mir::*;
use query::{Cx, InputQueries};
use serde::{Deserialize, Serialize};

use crate::check::Subject;
use crate::flow::{Action, Point};
use crate::loans::{Loan, Loans};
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
    let regions = regions::of_body(&subject);
    let initialization = Initialization::check(&subject, &mut Vec::new());
    let loans = Loans::new(&subject, &regions, &initialization);
    let teller = Teller { subject: &subject, loans: &loans, journal: Reasons::recording() };
    story.lines = teller.by_line(subject.flow.locations.indices()).into_keys().collect();
    story.loans = loans.all().filter_map(|loan| teller.loan(&loan)).collect();
    story.moves = teller.moves();
    Story { reasons: teller.journal.take(), ..story }
}

/// The line of the user's own source that an origin belongs to.
pub(crate) fn line_of(cx: &Cx, origin: Origin) -> Option<u32> {
    let span = cx.span_of(origin.into())?.source_call_site();
    Some(cx.source_file(span.file).ok()?.position(span.start).line)
}

struct Teller<'a> {
    subject: &'a Subject<'a>,
    loans: &'a Loans<'a>,
    journal: Reasons,
}

impl Teller<'_> {
    /// The first of these points on each line. Those that only tidy up belong to no line.
    fn by_line(&self, points: impl Iterator<Item = Point>) -> IndexMap<u32, Point> {
        let flow = &self.subject.flow;
        let is_written = |&point: &Point| {
            let acts = flow.actions[point].iter().any(|it| it.1 != Action::StorageLive);
            acts && !flow.block(point).is_cleanup
        };
        let mut points: Vec<Point> = points.filter(is_written).collect();
        points.sort();
        let with_line = |point| Some((line_of(self.subject.cx, flow.origin(point))?, point));
        let mut lines: IndexMap<u32, Point> =
            points.into_iter().rev().filter_map(with_line).collect();
        lines.sort_keys();
        lines
    }

    fn loan(&self, loan: &Loan) -> Option<LoanStory> {
        let (flow, place) = (&self.subject.flow, self.subject.names.name(loan.place)?);
        let (origin, is_mutable) = (flow.origin(loan.issued), loan.kind != BorrowKind::Shared);
        if loan.kind == BorrowKind::Fake {
            return None;
        }
        let borrow = format!("&{}{place}", if is_mutable { "mut " } else { "" });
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
        let conflicts = life.conflicts.iter().filter(|it| !flow.block(it.point).is_cleanup);
        let conflicts = conflicts.map(|&conflict| self.loans.origin_of(conflict)).collect();
        Some(LoanStory {
            borrow,
            is_mutable,
            origin,
            lines: lines.into_keys().collect(),
            conflicts,
        })
    }

    fn explain(&self, loan: &Loan, borrow: &str, point: Point) {
        let Some((at, reason)) = self.loans.reason_to_live(loan, point) else { return };
        let end = loan.escapes_to.or(self.loans.holder_at(loan, point).map(|holder| holder.region));
        let path = end.map_or(Vec::new(), |end| loan.reach.path_to(end));
        let owners = path.iter().filter_map(|step| self.loans.liveness.owner_of(step.shorter));
        let mut through: Vec<String> =
            owners.filter_map(|it| self.subject.names.name(it.into())).collect();
        through.dedup();
        self.journal.applied(self.subject.flow.origin(point), || {
            let line = line_of(self.subject.cx, at).unwrap_or(0);
            let route = if through.len() < 2 {
                String::new()
            } else {
                format!(" it flows into `{}`, and", through.join("`, then `"))
            };
            format!("`{borrow}` is alive here:{route} on line {line}, {reason}")
        });
    }

    fn moves(&self) -> Vec<MoveStory> {
        let (flow, body) = (&self.subject.flow, self.subject.body);
        let mut moves = Vec::new();
        for (point, actions) in
            flow.actions.iter_enumerated().filter(|it| !flow.block(it.0).is_cleanup)
        {
            let moved = actions.iter().filter(|it| it.1 == Action::Access(Access::Move));
            for &(moved, _) in moved {
                let Some(place) = self.subject.names.name(moved) else { continue };
                let origin = flow.origin(point);
                self.journal.applied(origin, || {
                    format!(
                        "`{place}` is moved, because `{}` is not `Copy`",
                        moved.ty(&body.locals)
                    )
                });
                moves.push(MoveStory { place, origin });
            }
        }
        moves
    }
}
