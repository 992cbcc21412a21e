//! Decides what each closure captures, how, and which `Fn` trait it therefore implements.
//!
//! ```text
//! || { point.x += 1; name.len() }        captures  &mut point.x  and  &name,  and is FnMut
//! ```
//!
//! A closure takes the smallest places, in the weakest way, that its uses allow. This runs last,
//! because whether a use moves or copies depends on types.

use base::Outcome;
use types::*;

use crate::checker::Checker;
use crate::closures::CheckedClosure;
use crate::place_uses::{PlaceUse, UseFinder};

impl Checker<'_> {
    /// Inner closures come first in the list, and each before the code that calls it.
    pub fn infer_captures(&mut self) {
        for closure in std::mem::take(&mut self.closures) {
            self.finish_closure_calls();
            let mut finder = UseFinder { checker: self, depth: closure.depth, uses: Vec::new() };
            if !finder.checker.results.has_errors {
                finder.consume(&closure.closure.body);
            }
            let uses = finder.uses;
            self.infer_kind(&closure, &uses);
            let captures = self.smallest_captures(uses, closure.closure.is_move);
            let fields = Ty::tuple(captures.iter().map(Capture::field_ty));
            if self.infer.unify(closure.args.captures_tuple(), fields).is_err() {
                let message = "a closure that captures variables cannot be a function pointer";
                self.error(base::Diagnostic::coded("E0308", closure.id, message));
            }
            captures
                .iter()
                .for_each(|capture| self.explain_capture(capture, closure.closure.is_move));
            self.results.captures.insert(closure.closure.def, captures);
        }
        self.finish_closure_calls();
    }

    /// The kind follows from what the body does, whether or not the closure says `move`.
    fn infer_kind(&mut self, closure: &CheckedClosure, uses: &[PlaceUse]) {
        let (kind, because) = match uses.iter().map(|usage| usage.mode).max() {
            None | Some(CaptureMode::SharedRef) => (ClosureKind::Fn, "only reads what it captures"),
            Some(CaptureMode::MutableRef) => {
                (ClosureKind::FnMut, "changes something that it captures")
            }
            Some(CaptureMode::Value) => {
                (ClosureKind::FnOnce, "moves out of something that it captures")
            }
        };
        // If a bound has chosen the kind already, the borrow checker holds the body to it.
        if !self.infer.shallow(closure.args.kind_marker()).is_unknown() {
            return;
        }
        self.demand(closure.args.kind_marker(), kind.marker(), closure.id);
        self.infer.explain(closure.id, Outcome::Applied, move |_| {
            format!("this closure is `{kind:?}`: it {because}")
        });
    }

    fn smallest_captures(&mut self, uses: Vec<PlaceUse>, is_move: bool) -> Vec<Capture> {
        let mut captures: Vec<Capture> = Vec::new();
        let mut variables = base::IndexSet::default();
        for usage in uses {
            let mut new = self.capture_for(usage, is_move);
            variables.insert(new.variable);
            // Of two places where one contains the other, the larger is captured, for both.
            while let Some(position) = captures.iter().position(|old| overlap(old, &new)) {
                let old = captures.remove(position);
                let (mode, used_at) = if old.mode >= new.mode {
                    (old.mode, old.used_at)
                } else {
                    (new.mode, new.used_at)
                };
                new = Capture {
                    mode,
                    used_at,
                    ..if old.path.len() <= new.path.len() { old } else { new }
                };
            }
            captures.push(new);
        }
        let field_order = |capture: &Capture| -> Vec<u32> {
            let index = |&(step, _): &(CaptureStep, Ty)| {
                if let CaptureStep::Field(index) = step { index } else { 0 }
            };
            capture.path.iter().map(index).collect()
        };
        captures.sort_by_key(|capture| {
            (variables.get_index_of(&capture.variable), field_order(capture))
        });
        captures
    }

    fn capture_for(&mut self, PlaceUse { place, mode, at }: PlaceUse, is_move: bool) -> Capture {
        let variable_ty =
            self.infer.resolve(*self.results.variables.get(place.variable).expect("it was bound"));
        let mode = if is_move { CaptureMode::Value } else { mode };
        let mut path = place.path;
        let type_before = |path: &[(CaptureStep, Ty)], position: usize| {
            path[..position].last().map_or(variable_ty, |&(_, ty)| ty)
        };
        let end = if mode == CaptureMode::Value {
            // Nothing can be moved out from behind a pointer, or out of a type with a destructor.
            let is_copy = |ty: Ty| {
                !ty.has_infer() && self.cx.implements(self.infer.env, ty, hir::LangItem::Copy)
            };
            let first_deref = path.iter().position(|&(step, _)| step == CaptureStep::Deref);
            let owned = first_deref.unwrap_or(path.len());
            let moves = !is_copy(type_before(&path, owned));
            let has_destructor = |ty: Ty| matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.destructor(def).is_some());
            (0..owned).find(|&p| moves && has_destructor(type_before(&path, p))).or(first_deref)
        } else {
            // Behind a shared reference, taking single fields gains nothing.
            let last_deref = path.iter().rposition(|&(step, _)| step == CaptureStep::Deref);
            let is_shared = |&p: &usize| {
                matches!(type_before(&path, p).kind(), TyKind::Ref(_, Mutability::Not, _))
            };
            last_deref.filter(is_shared).map(|position| position + 1)
        };
        path.truncate(end.unwrap_or(path.len()));
        let (name, ty) = (self.variable_depths[&place.variable].1, type_before(&path, path.len()));
        Capture { variable: place.variable, name, path, ty, mode, used_at: at }
    }

    fn explain_capture(&mut self, capture: &Capture, is_move: bool) {
        let how = match capture.mode {
            CaptureMode::Value if is_move => "by value, because the closure says `move`",
            CaptureMode::Value => "by value, because this use moves it",
            CaptureMode::MutableRef => "by mutable reference, because this use changes it",
            CaptureMode::SharedRef => "by shared reference, because every use only reads it",
        };
        let (part, name) = (if capture.path.is_empty() { "" } else { "part of " }, capture.name);
        self.infer.explain(capture.used_at, Outcome::Applied, move |_| {
            format!("{part}`{name}` is captured {how}")
        });
    }
}

fn overlap(a: &Capture, b: &Capture) -> bool {
    a.variable == b.variable && a.path.iter().zip(&b.path).all(|(a, b)| a.0 == b.0)
}
