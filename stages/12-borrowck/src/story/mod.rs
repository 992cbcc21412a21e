//! What the checker found in one body, told in the source's own terms: for `cutaway show borrows`.

mod graph;
mod lives;
mod rights;
mod routes;

use base::{DefId, IndexMap, Origin, Reason, Reasons};
use hir::line_of_origin;
use mir::*;
use query::Cx;
use serde::{Deserialize, Serialize};
use types::{Foldable, Ty, TypeLookups};

use crate::check::Subject;
use crate::flow::{Action, Point};
use crate::loans::{Life, Loan, Loans};
use crate::moves::Initialization;
use crate::regions;
pub use graph::{Edge, Graph};
pub use lives::LoanStory;
pub use rights::{Right, Rights};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub def: DefId,
    /// The lines that have any code.
    pub lines: Vec<u32>,
    pub loans: Vec<LoanStory>,
    pub moves: Vec<MoveStory>,
    /// Those of the variable that was asked about.
    pub rights: Vec<Rights>,
    pub graph: Graph,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveStory {
    pub place: String,
    pub origin: Origin,
}

pub fn story(cx: &Cx, def: DefId, variable: Option<&str>) -> Story {
    let body = cx.built_mir(def);
    let subject = Subject::new(cx, &body);
    let mut story = Story::empty(def);
    if body.has_errors {
        return story;
    }

    // The checker keeps nothing, so its work is done again. Its errors have been reported already.
    let regions = regions::of_body(&subject);
    let initialization = Initialization::check(&subject, &mut Vec::new());
    let loans = Loans::new(&subject, &regions, &initialization);
    let lives: Vec<(Life, Loan)> = loans.all().map(|loan| (loans.life(&loan), loan)).collect();
    let unmet = regions::unmet_here(&regions.constraints, body.def);

    let teller = Teller {
        subject: &subject,
        loans: &loans,
        initialization: &initialization,
        lives: &lives,
        journal: Reasons::recording(),
    };
    let first_points = teller.by_line(subject.flow.locations.indices());
    if let Some(name) = variable {
        story.rights = teller.rights_of(name, &first_points);
    }
    story.lines = first_points.into_keys().collect();
    story.loans = teller.told().map(|(life, loan)| teller.loan(loan, life)).collect();
    story.moves = teller.moves();
    story.graph = teller.graph(&unmet);
    for unmet in &unmet {
        teller.explain_unmet(unmet);
    }
    Story { reasons: teller.journal.take(), ..story }
}

impl Story {
    fn empty(def: DefId) -> Story {
        Story {
            def,
            lines: Vec::new(),
            loans: Vec::new(),
            moves: Vec::new(),
            rights: Vec::new(),
            graph: Graph::default(),
            reasons: Vec::new(),
        }
    }
}

struct Teller<'a> {
    subject: &'a Subject<'a>,
    loans: &'a Loans<'a>,
    initialization: &'a Initialization,
    lives: &'a [(Life, Loan)],
    journal: Reasons,
}

impl Teller<'_> {
    /// The loans that the story is about.
    fn told(&self) -> impl Iterator<Item = &(Life, Loan)> {
        self.lives.iter().filter(|(life, loan)| self.is_told(loan, life))
    }

    fn line(&self, origin: Origin) -> u32 {
        line_of_origin(self.subject.cx, origin).unwrap_or(0)
    }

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
            if let Some(line) = line_of_origin(self.subject.cx, flow.origin(point)) {
                lines.entry(line).or_insert(point);
            }
        }
        lines.sort_keys();
        lines
    }

    fn moves(&self) -> Vec<MoveStory> {
        let Subject { flow, names, .. } = self.subject;
        let mut moves = Vec::new();
        for (point, moved, action) in flow.all_actions() {
            if action == Action::Access(Access::Move)
                && !flow.is_cleanup(point)
                && !self.is_copied(moved)
                && let Some(place) = names.name(moved)
            {
                let origin = flow.origin(point);
                let ty = self.subject.ty(moved);
                self.journal.applied(origin, || {
                    let is_not =
                        if ty.any_part(Ty::is_abstract) { "is not known to be" } else { "is not" };
                    format!("`{place}` is moved, because `{ty}` {is_not} `Copy`")
                });
                moves.push(MoveStory { place, origin });
            }
        }
        moves
    }

    fn is_copied(&self, place: Place) -> bool {
        self.subject.cx.implements(self.subject.env(), self.subject.ty(place), hir::LangItem::Copy)
    }
}
