//! The checks of one body, in order.

use std::sync::Arc;

use base::{DefId, Diagnostic};
use hir::HirLookups;
use mir::{Body, BorrowckResult, MirQueries, Place};
use query::Cx;
use traits::well_formed::is_damaged;
use types::*;

use crate::flow::Flow;
use crate::loans::Loans;
use crate::moves::Initialization;
use crate::names::Names;
use crate::{constants, mutability, packed, regions};

/// A body, and the two views of it that every check needs.
pub(crate) struct Subject<'a> {
    pub cx: &'a Cx,
    pub body: &'a Body,
    pub flow: Flow<'a>,
    pub names: Names<'a>,
}

impl<'a> Subject<'a> {
    pub fn new(cx: &'a Cx, body: &'a Body) -> Subject<'a> {
        Subject { cx, body, flow: Flow::new(body), names: Names::new(cx, body) }
    }

    /// Whether the body is a function's or a closure's, and not a constant's.
    pub fn is_function(&self) -> bool {
        !self.body.kind.runs_at_compile_time()
    }

    /// The bounds that the body may assume.
    pub fn env(&self) -> TypingEnv {
        self.cx.typing_env(self.cx.owner_of(self.body.def))
    }

    pub fn ty(&self, place: Place) -> Ty {
        place.ty(&self.body.locals)
    }
}

pub(crate) fn borrowck(cx: &Cx, def: DefId) -> Arc<BorrowckResult> {
    let body = cx.built_mir(def);
    if body.has_errors || has_damaged_signature(cx, cx.owner_of(def)) {
        return Arc::default();
    }
    let subject = Subject::new(cx, &body);
    let mut errors: Vec<Diagnostic> = Vec::new();

    let regions = regions::of_body(&subject);
    let gap = regions::gap(&regions.constraints);
    let initialization = Initialization::check(&subject, &mut errors);
    let loans = Loans::new(&subject, &regions, &initialization);
    let requirements = regions::check(&regions, &loans, &mut errors);
    loans.check(&mut errors);
    constants::check(&subject, &initialization, &mut errors);
    packed::check(&subject, &mut errors);
    let mutated_variables = mutability::check(&subject, &mut errors);

    // A mistake of the user's may be what left the gap, and the body is refused in any case.
    let gap = if errors.is_empty() { gap } else { None };
    for error in errors {
        cx.emit(error);
    }
    Arc::new(BorrowckResult { requirements, mutated_variables, gap })
}

/// After `fn f(text: &'a str) -> Held<'a>` with no `'a` declared, what the body may assume and must
/// give is not known.
fn has_damaged_signature(cx: &Cx, owner: DefId) -> bool {
    if cx.item(owner).as_fn().is_none() {
        return false;
    }
    let signature = cx.fn_sig(owner);
    let has_damaged_bounds = |part: Ty| matches!(part.kind(), TyKind::Opaque(opaque, _) if is_damaged(cx, cx.item_bounds(opaque)));
    is_damaged(cx, signature) || signature.output.any_part(has_damaged_bounds)
}
