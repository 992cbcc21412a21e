//! Decides what each closure captures, how, and which `Fn` trait it therefore implements.
//!
//! A closure takes the smallest places, in the weakest way, that its uses allow. This runs last,
//! because whether a use moves or copies depends on types. Before edition 2021, the smallest place
//! is a whole variable.
//!
//! ```text
//! || { point.x += 1; user.name.len(); drop(user); }
//!
//! the uses        point.x  changed        user.name  read        user  moved
//! merged          point.x  by `&mut`      user  by value, since it contains `user.name`
//! the kind        FnOnce, for the strongest use is a move
//! ```
//!
//! [`place_uses`](crate::place_uses) finds the uses.

use base::{Edition, HashMap, IndexSet, Outcome};
use types::*;

use crate::checker::Checker;
use crate::closures::CheckedClosure;
use crate::errors;
use crate::place_uses::PlaceUse;

/// The steps from a variable to a part of it, each with the type that it gives.
type Path = [(CaptureStep, Ty)];

impl Checker<'_> {
    /// Inner closures come first in the list, and each before the code that calls it.
    pub fn infer_captures(&mut self) {
        let mut waiting = HashMap::default();
        let calls = std::mem::take(&mut self.calls);
        self.finish_closure_calls(calls, &mut waiting);

        for closure in std::mem::take(&mut self.closures) {
            let kind = closure.args.map(|args| self.infer.shallow(args.kind_marker()));
            self.infer_captures_of(&closure);

            // To call this closure reads, changes or moves it, and a later one may do that.
            if let Some(calls) = kind.and_then(|kind| waiting.remove(&kind)) {
                self.finish_closure_calls(calls, &mut waiting);
            }
        }
    }

    fn infer_captures_of(&mut self, closure: &CheckedClosure) {
        let is_move = closure.closure.is_move;
        let uses = self.outer_uses(closure);
        if let Some(args) = closure.args {
            self.infer_kind(closure, args.kind_marker(), &uses);
        }
        let captures = self.smallest_captures(&uses, is_move);
        self.infer_holding(closure, &uses, &captures);

        // A coercion to a function pointer has already required that there be no fields.
        let fields = Ty::tuple(captures.iter().map(Capture::field_ty));
        if self.infer.unify(closure.captures, fields).is_err() {
            let fix = self.box_closures(closure.id);
            self.error(errors::capturing_closure_as_pointer(closure.id).fixes(fix));
        }

        for capture in &captures {
            self.explain_capture(capture, closure.closure);
        }
        self.results.captures.insert(closure.closure.def, captures);
    }

    /// The kind follows from what the body does, whether or not the closure says `move`.
    fn infer_kind(&mut self, closure: &CheckedClosure, marker: Ty, uses: &[PlaceUse]) {
        let strongest = uses.iter().max_by_key(|usage| usage.mode);
        let strongest = strongest.map(|usage| (usage.mode, usage.place.variable));
        let kind = match strongest {
            None | Some((CaptureMode::SharedRef, _)) => ClosureKind::Fn,
            Some((CaptureMode::MutableRef, _)) => ClosureKind::FnMut,
            Some((CaptureMode::Value, _)) => ClosureKind::FnOnce,
        };
        // If a bound has chosen the kind already, the borrow checker holds the body to it.
        if !self.infer.shallow(marker).is_unknown() {
            return;
        }
        self.demand(marker, kind.marker(), closure.id);

        let strongest = strongest.map(|(mode, variable)| (mode, self.variable_depths[&variable].1));
        self.infer.explain(closure.id, Outcome::Applied, move |_| {
            let because = match strongest {
                None => "captures nothing".to_owned(),
                Some((CaptureMode::SharedRef, name)) => {
                    format!("needs no more than `&` of what it captures, such as `{name}`")
                }
                Some((CaptureMode::MutableRef, name)) => format!("may change `{name}`"),
                Some((CaptureMode::Value, name)) => format!("moves out of `{name}`"),
            };
            format!("this closure is `{kind:?}`: it {because}")
        });
    }

    /// One capture for each use, but of two places where one contains the other, only the larger.
    fn smallest_captures(&mut self, uses: &[PlaceUse], is_move: bool) -> Vec<Capture> {
        let mut captures: Vec<Capture> = Vec::new();
        let mut variables = IndexSet::default();
        for usage in uses {
            let mut new = self.capture_for(usage.clone(), is_move);
            variables.insert(new.variable);
            while let Some(position) = captures.iter().position(|old| overlap(old, &new)) {
                new = merge(captures.remove(position), new);
            }
            captures.push(new);
        }

        // The order can be seen, since the fields are dropped in it. Variables go by their first
        // use, and the parts of one as they are declared.
        captures.sort_by_key(|capture| {
            (variables.get_index_of(&capture.variable), field_indices(&capture.path))
        });
        captures
    }

    /// What one use would capture if it were the only one.
    fn capture_for(&mut self, PlaceUse { place, mode, at }: PlaceUse, is_move: bool) -> Capture {
        let variable = place.variable;
        let variable_ty =
            self.infer.resolve(*self.results.variables.get(variable).expect("it was bound"));
        let mode = if is_move { CaptureMode::Value } else { mode };

        let mut path = place.path;
        path.truncate(if mode == CaptureMode::Value {
            self.steps_that_can_be_moved(variable_ty, &path)
        } else {
            steps_worth_borrowing(variable_ty, &path)
        });

        let (_, name) = self.variable_depths[&variable];
        let ty = type_after(variable_ty, &path);
        Capture { variable, name, path, ty, mode, used_at: at }
    }

    /// Nothing can be moved out from behind a pointer, or out of a type with a destructor. So a
    /// `move` closure that uses `boxed.name` takes all of `boxed`.
    fn steps_that_can_be_moved(&self, variable_ty: Ty, path: &Path) -> usize {
        let first_deref = path.iter().position(|&(step, _)| step == CaptureStep::Deref);
        let owned = first_deref.unwrap_or(path.len());

        // A copy leaves the rest whole, so no destructor minds.
        let taken = type_after(variable_ty, &path[..owned]);
        if !taken.has_infer() && self.cx.implements(self.infer.env, taken, hir::LangItem::Copy) {
            return owned;
        }
        let has_destructor = |&steps: &usize| {
            let whole = type_after(variable_ty, &path[..steps]);
            matches!(whole.kind(), TyKind::Adt(def, _) if self.cx.destructor(def).is_some())
        };
        (0..owned).find(has_destructor).unwrap_or(owned)
    }

    fn explain_capture(&mut self, capture: &Capture, closure: &hir::Closure) {
        let extent = if closure.edition < Edition::E2021 {
            " whole, as before edition 2021, and"
        } else {
            ""
        };
        let how = match capture.mode {
            CaptureMode::Value if closure.is_move => "by value, because the closure says `move`",
            CaptureMode::Value => "by value, because this use moves it",
            CaptureMode::MutableRef => "by mutable reference, because this use may change it",
            CaptureMode::SharedRef => "by shared reference, because no use needs more than `&`",
        };
        if !self.cx.journal().is_on() {
            return;
        }
        let variable_ty = *self.results.variables.get(capture.variable).expect("it was bound");
        let place = capture.place_in_source(self.cx, variable_ty, |ty| self.infer.resolve(ty));
        self.infer.explain(capture.used_at, Outcome::Applied, move |_| {
            format!("`{place}` is captured{extent} {how}")
        });
    }
}

/// Behind a shared reference, taking single fields gains nothing: nobody can change the others.
fn steps_worth_borrowing(variable_ty: Ty, path: &Path) -> usize {
    if let Some(last_deref) = path.iter().rposition(|&(step, _)| step == CaptureStep::Deref)
        && let TyKind::Ref(_, Mutability::Not, _) =
            type_after(variable_ty, &path[..last_deref]).kind()
    {
        return last_deref + 1;
    }
    path.len()
}

fn type_after(variable_ty: Ty, path: &Path) -> Ty {
    path.last().map_or(variable_ty, |&(_, ty)| ty)
}

/// Whether one of the two places contains the other.
fn overlap(a: &Capture, b: &Capture) -> bool {
    a.variable == b.variable && a.path.iter().zip(&b.path).all(|(a, b)| a.0 == b.0)
}

/// The larger of two places that overlap, in the stronger of their modes.
fn merge(old: Capture, new: Capture) -> Capture {
    let stronger = if old.mode >= new.mode { &old } else { &new };
    let Capture { mode, used_at, .. } = *stronger;
    let larger = if old.path.len() <= new.path.len() { old } else { new };
    Capture { mode, used_at, ..larger }
}

fn field_indices(path: &Path) -> Vec<u32> {
    let index = |&(step, _): &(CaptureStep, Ty)| match step {
        CaptureStep::Field(index) => index,
        CaptureStep::Deref => 0,
    };
    path.iter().map(index).collect()
}
