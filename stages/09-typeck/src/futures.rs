//! Checks `async` blocks, and what is special about `async` closures.
//!
//! ```text
//! async { fetch(id).await + 1 }        a coroutine with `Output = u32`, which captures `&id`
//! ```
//!
//! The body is checked as that of a closure with no parameters is. Whether the future is `Send`
//! depends on what it holds across each `.await`, which only MIR can tell. So such goals are put
//! aside here, and the stage `coroutines` proves them.

use hir::{Asyncness, Expr, ExprKind, LangItem};
use traits::Goal;
use types::coroutine::FIRST_SUSPENSION;
use types::*;

use crate::checker::{Checker, Expect};
use crate::closures::CheckedClosure;
use crate::place_uses::PlaceUse;

impl<'a> Checker<'a> {
    pub fn check_async_block(
        &mut self,
        expr: &Expr,
        block: &'a hir::Closure,
        expect: Expect,
    ) -> Ty {
        // An `async fn` has declared what its future gives. Of a block, as in rustc, the body decides.
        let is_declared = block.asyncness() == Some(Asyncness::Function);
        let expected = self.hint(expect).filter(|_| is_declared);
        let output = expected.and_then(|future| self.expected_output_of(future));
        let output = output.unwrap_or_else(|| self.new_var());

        self.infer.own_futures.push(block.def);
        self.check_closure_body(block, FnSig::new([], output));
        if !is_declared {
            self.require_marker(output, LangItem::Sized, block.body.id);
        }

        let captures = self.new_var();
        let depth = self.closure_depth + 1;
        self.closures.push(CheckedClosure {
            id: expr.id,
            closure: block,
            args: None,
            captures,
            depth,
        });
        let args = CoroutineArgs::new(&self.parent_args(), state_ty(block), output, captures);
        Ty::new(TyKind::Coroutine(block.def, args.0))
    }

    /// The `T` of a waiting goal `<future as Future>::Output == T`.
    pub fn expected_output_of(&self, future: Ty) -> Option<Ty> {
        let output = self.cx.lang_member(LangItem::Future, "Output");
        let wanted = Ty::new(TyKind::Projection(
            output,
            GenericArgs::of_types([self.infer.resolve(future)]),
        ));
        self.infer.pending().iter().find_map(|obligation| {
            match self.infer.resolve(obligation.goal) {
                Goal::Projection(projection, ty) if projection == wanted => Some(ty),
                Goal::Projection(..)
                | Goal::Trait(_)
                | Goal::ClosureKind(..)
                | Goal::ConstHasType(..) => None,
            }
        })
    }

    /// The markers of an [`AsyncClosure`], whose holding is inferred with its captures.
    pub fn markers_of_async_closure(&mut self, closure: &hir::Closure, kind: Ty) -> Ty {
        self.infer.own_futures.push(closure.def);
        Ty::tuple([kind, self.new_var(), state_ty(closure)])
    }

    /// Decides whether the future of a call must borrow the closure, or can take a copy of it.
    pub fn infer_holding(
        &mut self,
        checked: &CheckedClosure,
        uses: &[PlaceUse],
        captures: &[Capture],
    ) {
        let Some(args) = checked.args.map(|args| self.infer.resolve(args.0)) else { return };
        let Some(closure) = AsyncClosure::of(Ty::new(TyKind::Closure(checked.closure.def, args)))
        else {
            return;
        };
        let kind = closure.args.kind();
        let lent = captures.iter().find(|capture| is_lent(capture, uses));
        let holding = if lent.is_some() { kind } else { ClosureKind::FnOnce };
        self.demand(closure.holding_marker(), holding.marker(), checked.id);

        if let Some(&Capture { name, .. }) = lent
            && kind != ClosureKind::FnOnce
        {
            self.infer.explain(checked.id, base::Outcome::Applied, move |_| {
                format!("the future of a call borrows this closure, to get at `{name}`")
            });
        }
    }

    /// Moves the goals that must wait for MIR from the solver's list to the results.
    pub fn put_aside_goals_on_futures(&mut self) {
        if self.infer.own_futures.is_empty() {
            return;
        }
        for obligation in self.infer.take_goals_on_own_futures() {
            if let Goal::Trait(goal) = obligation.goal
                && let Some(at) = self.culprit(&obligation)
            {
                self.results.goals_on_futures.push((at, goal));
            }
        }
    }
}

/// Whether the future needs the closure's own field, and a copy of that would not do.
fn is_lent(capture: &Capture, uses: &[PlaceUse]) -> bool {
    match capture.mode {
        CaptureMode::SharedRef => false,
        CaptureMode::MutableRef => true,
        // A shared reference that is only looked through is as good as a capture by reference.
        CaptureMode::Value => {
            let is_shared = matches!(capture.ty.kind(), TyKind::Ref(_, Mutability::Not, _));
            let mut own_uses = uses.iter().filter(|it| it.place.variable == capture.variable);
            !is_shared || own_uses.any(|it| it.place.path.len() <= capture.path.len())
        }
    }
}

/// The smallest integer that can number the states of an `async` body.
fn state_ty(closure: &hir::Closure) -> Ty {
    let states = most_suspensions(&closure.body).saturating_add(FIRST_SUSPENSION);
    let fits = |int: &IntTy| u64::from(states) <= 1 << int.bits();
    Ty::int([IntTy::U8, IntTy::U16].into_iter().find(fits).unwrap_or(IntTy::U32))
}

/// One for each `.await`. But in `A | B if test().await`, MIR has the guard once for each alternative.
fn most_suspensions(body: &Expr) -> u32 {
    let mut count: u32 = 0;
    body.walk(&mut |expr| {
        count = count.saturating_add(u32::from(matches!(expr.kind, ExprKind::Yield)));
        let ExprKind::Match(_, arms, _) = &expr.kind else { return };
        for arm in arms {
            if let Some(guard) = &arm.guard
                && let copies @ 1.. = most_ways_to_match(&arm.pat).saturating_sub(1)
            {
                count = count.saturating_add(copies.saturating_mul(most_suspensions(guard)));
            }
        }
    });
    count
}

fn most_ways_to_match(pat: &hir::Pat) -> u32 {
    let mut ways: u32 = 1;
    pat.walk(&mut |part| {
        if let hir::PatKind::Or(alternatives) = &part.kind {
            ways = ways.saturating_mul(alternatives.len() as u32);
        }
    });
    ways
}
