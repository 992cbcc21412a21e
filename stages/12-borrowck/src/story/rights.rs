//! What may be done with one variable on each line, and what has taken the other rights away.
//!
//! ```text
//! RWM   let first = &names[0];
//! R··   names.push(other);          W and M are taken by `&names`
//! R··   println!("{first}");
//! ```
//!
//! The checker has no table of rights. So it is asked: the use is put in at the start of the line,
//! and the loans are followed again. That also finds the use of a reference which would keep a
//! loan alive through an *earlier* line that conflicts with it.

use base::{Claim, Effect, IndexMap, IndexSet, Origin, Part, Span, with_article};
use hir::HirLookups;
use index_vec::{IndexVec, index_vec};
use mir::*;
use serde::{Deserialize, Serialize};
use types::{Mutability, TraitQueries, TyKind};

use super::Teller;
use crate::check::Subject;
use crate::flow::{Action, Point};
use crate::loans::{Conflict, Life, Loan, Loans};
use crate::moves::{earlier_assignment, may_be_unassigned};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Right {
    Read,
    /// To assign to a variable, or to borrow mutably what it points to.
    Write,
    Move,
}

/// Those of one place, just before one line runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rights {
    pub line: u32,
    /// The variable, or for a reference, also `*` of it.
    pub place: String,
    pub has: Vec<Right>,
    pub lacks: Vec<Denial>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Denial {
    pub rights: Vec<Right>,
    /// What has taken them, in a few words.
    pub taken_by: String,
    pub origin: Origin,
}

#[derive(Clone, PartialEq)]
struct Obstacle {
    in_short: String,
    in_full: String,
    origin: Origin,
}

impl Teller<'_> {
    pub(super) fn rights_of(&self, name: &str, first_points: &IndexMap<u32, Point>) -> Vec<Rights> {
        let mut trial = Subject::new(self.subject.cx, self.subject.body);
        let mut all = Vec::new();
        let mut losses: IndexMap<Local, IndexSet<String>> = IndexMap::default();
        let meanings = self.meanings_of(name);
        for (line, point) in self.starts_of_lines(first_points) {
            let Some(local) = meanings[self.subject.flow.scope(point)] else { continue };
            // Where a pattern binds it, it is in scope before it has a value.
            let body = self.subject.body;
            if !body.is_in_signature(local) && self.line(body.locals[local].origin) == line {
                continue;
            }

            let variable = Place::from(local);
            let at = self.subject.flow.origin(first_points[&line]);
            let rights = self.rights_at(&mut trial, variable, point, at);
            losses
                .entry(local)
                .or_default()
                .extend(rights.lacks.iter().map(|it| it.taken_by.clone()));
            all.push(rights);
            if let TyKind::Ref(..) = self.subject.ty(variable).kind() {
                all.push(self.rights_at(&mut trial, variable.deref(), point, at));
            }
        }

        for (local, obstacles) in losses {
            self.sum_up(name, local, obstacles);
        }
        all
    }

    /// Says at a variable's declaration what takes rights from it further down.
    fn sum_up(&self, name: &str, local: Local, obstacles: IndexSet<String>) {
        self.journal.applied(self.subject.body.locals[local].origin, || {
            if obstacles.is_empty() {
                return format!("`{name}` has every right on each line");
            }
            format!("`{name}` lacks some right, for: {}", Vec::from_iter(obstacles).join("; "))
        });
    }

    /// The point just before each line's code. In a call that is spread over several lines, that is
    /// before the arguments. A line that only closes a block has none, since each way out has its own.
    fn starts_of_lines(&self, first_points: &IndexMap<u32, Point>) -> Vec<(u32, Point)> {
        let Subject { cx, flow, .. } = self.subject;
        let is_closing = |point| flow.origin(point).part == Part::ClosingBrace;
        let nodes = flow.locations.indices().filter(|&it| !is_closing(it) && !flow.is_cleanup(it));
        let nodes = nodes.filter_map(|point| {
            let node = flow.origin(point).node;
            Some((point, self.line(node.into()), cx.span_of(node.into())?.source_call_site()))
        });
        let nodes: Vec<(Point, u32, Span)> = nodes.collect();

        let mut starts = Vec::new();
        for (&line, &first) in first_points.iter().filter(|&(_, &first)| !is_closing(first)) {
            let begun_here = nodes.iter().filter(|node| node.1 == line).map(|node| node.2);
            let extent = begun_here.reduce(Span::to);
            let is_inside = |span| extent.is_some_and(|extent| extent.contains(span));
            let earliest = nodes.iter().find(|node| is_inside(node.2)).map_or(first, |node| node.0);
            starts.push((line, earliest.min(first)));
        }
        starts
    }

    /// The variable that `name` means in each scope: the scope's own, or else that of its parent.
    fn meanings_of(&self, name: &str) -> IndexVec<SourceScope, Option<Local>> {
        let Subject { body, names, .. } = self.subject;
        let mut meanings = index_vec![None; body.scopes.len()];
        for (local, declaration) in body.locals.iter_enumerated() {
            if declaration.name.is_some_and(|it| it == name) && names.name(local.into()).is_some() {
                meanings[declaration.scope] = Some(local);
            }
        }

        // A scope comes after its parent.
        for (scope, data) in body.scopes.iter_enumerated() {
            meanings[scope] = meanings[scope].or(data.parent.and_then(|parent| meanings[parent]));
        }
        meanings
    }

    fn rights_at(&self, trial: &mut Subject, place: Place, point: Point, at: Origin) -> Rights {
        let mut has = Vec::new();
        let mut denied: Vec<(Obstacle, Vec<Right>)> = Vec::new();
        for right in self.rights_that_apply(place) {
            let obstacle = self
                .lack_of_permission(place, right, point)
                .or_else(|| self.lack_of_value(place, right, point))
                .or_else(|| self.loan_in_the_way(trial, place, right, point));
            let Some(obstacle) = obstacle else {
                has.push(right);
                continue;
            };
            match denied.iter_mut().find(|(known, _)| *known == obstacle) {
                Some((_, rights)) => rights.push(right),
                None => denied.push((obstacle, vec![right])),
            }
        }

        let place = self.subject.names.name(place).expect("it was found by its name");
        let mut lacks = Vec::new();
        for (Obstacle { in_short, in_full, origin }, rights) in denied {
            self.journal.declined(at, || {
                let sentence =
                    format!("`{place}` may not be {} here: {in_full}", in_words(&rights));
                Claim { sentence, facts: vec![Effect::TakesRight.by(origin)] }
            });
            lacks.push(Denial { rights, taken_by: in_short, origin });
        }
        Rights { line: self.line(at), place, has, lacks }
    }

    /// What is `Copy` is never moved, and nor is what a reference points to.
    fn rights_that_apply(&self, place: Place) -> Vec<Right> {
        if place.is_indirect() || self.is_copied(place) {
            vec![Right::Read, Right::Write]
        } else {
            vec![Right::Read, Right::Write, Right::Move]
        }
    }

    fn lack_of_permission(&self, place: Place, right: Right, point: Point) -> Option<Obstacle> {
        let LocalDecl { ty, mutability, origin, .. } = self.subject.body.locals[place.local];
        if right != Right::Write {
            return None;
        }
        if place.is_indirect() {
            let TyKind::Ref(_, Mutability::Not, _) = ty.kind() else { return None };
            let in_full = format!("it is behind {}, which is a shared reference", with_article(ty));
            return Some(Obstacle { in_short: "a shared reference".to_owned(), in_full, origin });
        }
        if mutability == Mutability::Mut {
            return None;
        }

        // Even without `mut`, it may be given its first value.
        earlier_assignment(self.subject, point, place.local)?;
        let in_full = format!("it is declared without `mut`, on line {}", self.line(origin));
        Some(Obstacle { in_short: "no `mut`".to_owned(), in_full, origin })
    }

    fn lack_of_value(&self, place: Place, right: Right, point: Point) -> Option<Obstacle> {
        let Subject { body, flow, names, .. } = self.subject;
        // An assignment does not need the old value.
        if right == Right::Write && !place.is_indirect() {
            return None;
        }

        let moves = self.initialization.moves_out_of(self.subject, place.local, point);
        if let Some(&(moved_at, moved)) = moves.first() {
            let origin = flow.origin(moved_at);
            let line = self.line(origin);
            let moved = names.quoted(moved);
            return Some(Obstacle {
                in_short: format!("the move on line {line}"),
                in_full: format!("{moved} is moved on line {line}, which can come before this"),
                origin,
            });
        }
        may_be_unassigned(self.subject, point, place.local).then(|| Obstacle {
            in_short: "no value yet".to_owned(),
            in_full: "there is a way here on which it has not been given a value".to_owned(),
            origin: body.locals[place.local].origin,
        })
    }

    /// Puts the use in at `point`, and sees whether some loan then has a conflict that it had not.
    fn loan_in_the_way(
        &self,
        trial: &mut Subject,
        place: Place,
        right: Right,
        point: Point,
    ) -> Option<Obstacle> {
        // Only a loan that the variable holds can live longer for this use.
        let is_concerned = |(life, loan): &&(Life, Loan)| {
            let is_held = loan.holders.iter().any(|holder| holder.local == place.local);
            is_held || (loan.place.local == place.local && life.points.contains(&point))
        };
        let mut concerned = self.lives.iter().filter(is_concerned).peekable();
        concerned.peek()?;

        let tried = Conflict { point, place, action: self.action_for(place, right) };
        trial.flow.actions[point].insert(0, (place, tried.action));
        let loans = Loans::new(trial, self.loans.regions, self.initialization);
        let obstacle = concerned.find_map(|(life, loan)| {
            let Life { conflicts, points } = loans.life(loan);
            if conflicts.contains(&tried) {
                return Some(self.loan_of_it(loan, point));
            }
            // What is done at the point itself comes after the use, unless a loop comes round again.
            let goes_on = trial.flow.successors(point).iter().any(|next| points.contains(next));
            let is_new =
                |it: &Conflict| !life.conflicts.contains(it) && (it.point != point || goes_on);
            let new = conflicts.into_iter().find(is_new)?;
            Some(self.loan_in_it(loan, new))
        });
        trial.flow.actions[point].remove(0);
        obstacle
    }

    fn action_for(&self, place: Place, right: Right) -> Action {
        let Subject { cx, .. } = self.subject;
        Action::Access(match right {
            Right::Read => Access::Borrow(BorrowKind::Shared),
            Right::Move => Access::Move,
            Right::Write if place.is_indirect() => {
                Access::Borrow(BorrowKind::Mut { two_phase: false })
            }
            Right::Write if cx.needs_drop(self.subject.env(), self.subject.ty(place)) => {
                return Action::Replace;
            }
            Right::Write => Access::Store,
        })
    }

    /// The variable is borrowed.
    fn loan_of_it(&self, loan: &Loan, point: Point) -> Obstacle {
        let origin = self.subject.flow.origin(loan.issued);
        let named = self.named(loan);
        let (borrow, line) = (&named.name.borrow, named.name.line);
        if loan.kind == BorrowKind::Fake {
            let in_full = format!("line {line} has tested it, and the answer must stay true");
            return Obstacle { in_short: format!("the test on line {line}"), in_full, origin };
        }

        let in_full = match self.keeper(&named, point) {
            Some((keeper, _)) => format!("{named} is alive, since {keeper}"),
            None => {
                format!("it holds {named} itself, and to use it keeps that alive")
            }
        };
        Obstacle { in_short: format!("{borrow} of line {line}"), in_full, origin }
    }

    /// The variable holds a borrow of something that has been touched since.
    fn loan_in_it(&self, loan: &Loan, conflict: Conflict) -> Obstacle {
        let origin = self.loans.origin_of(conflict);
        let line = self.line(origin);
        let touched = self.subject.names.name(conflict.place).map(|name| format!("`{name}`"));
        let touched = touched.unwrap_or("that temporary".to_owned());
        let event = format!("{touched} is {} on line {line}", conflict.action.participle());
        Obstacle {
            in_full: format!("it may hold {}, and {event}", self.named(loan)),
            in_short: event,
            origin,
        }
    }
}

impl Right {
    pub const ALL: [Right; 3] = [Right::Read, Right::Write, Right::Move];

    pub fn letter(self) -> char {
        ['R', 'W', 'M'][self as usize]
    }
}

/// As in "read, written or moved".
fn in_words(rights: &[Right]) -> String {
    let words: Vec<&str> =
        rights.iter().map(|&it| ["read", "written", "moved"][it as usize]).collect();
    base::in_a_row(&words, "or")
}
