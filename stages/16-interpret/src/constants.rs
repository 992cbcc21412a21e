//! Evaluates constants and statics, each on a machine of its own.
//!
//! ```text
//! const PAIR: (u16, &u8) = (1 + 2, &7);
//!
//!     1. run its body            a place that holds 3 and a pointer
//!     2. check that value        `final_value`
//!     3. copy it out             00 00 00 00 00 00 00 00  03 00 ..   with a pointer at 0 to [07]
//! ```

use std::rc::Rc;
use std::sync::Arc;

use base::DefId;
use hir::{HirLookups, HirQueries, ItemKind};
use mir::{Body, BodyKind, MirQueries};
use query::Cx;
use types::*;

use crate::errors::{self, Unable};
use crate::final_value;
use crate::functions::Function;
use crate::globals::is_mutable_static;
use crate::machine::{After, Fallible, Frame, Machine, Stop};
use crate::memory::Kind;
use crate::places::Place;

/// A constant that takes more steps than this is taken to loop forever.
const STEP_LIMIT: u32 = 30_000_000;
/// So many calls and turns of loops raise the lint `long_running_const_eval`.
const MANY_ROUNDS: u32 = 2_000_000;

pub(crate) fn eval_const(cx: &Cx, id: ConstId) -> Option<AllocId> {
    let (def, args) = definition(cx, id)?;
    let instantiate = |body: &Body| body.instantiated(cx, TypingEnv::monomorphic(), args);
    let body = match id.promoted {
        Some(number) => instantiate(&cx.promoted_mir(def)[number as usize]),
        None => instantiate(&cx.elaborated_mir(def)),
    };
    evaluate(cx, body)
}

pub(crate) fn eval_static(cx: &Cx, def: DefId) -> Option<AllocId> {
    evaluate(cx, cx.elaborated_mir(def).instantiated(cx, TypingEnv::monomorphic(), List::empty()))
}

pub(crate) fn eval_to_tree(cx: &Cx, id: ConstId) -> Option<Arc<ValueTree>> {
    let memory = cx.eval_const(id)?;
    // A `const` block declares no type. Only its body has one.
    let is_block = cx.owned_item(id.def).is_none();
    let ty = if is_block { cx.elaborated_mir(id.def).return_ty() } else { cx.type_of(id.def) };
    let ty = cx.monomorphize(id.args, ty);

    let mut machine = Machine::new(cx);
    // A pattern is compiled to tests of fixed values, so it cannot read what may change.
    machine.is_for_constant = true;
    match machine.global(Kind::Constant(memory)).and_then(|at| machine.tree(Place::new(at, ty))) {
        Ok(tree) => Some(Arc::new(tree)),
        Err(stop) => {
            cx.emit(errors::not_a_pattern(id.def, &stop)?);
            None
        }
    }
}

/// A trait's constant is whichever one the impl has.
fn definition(cx: &Cx, ConstId { def, args, promoted }: ConstId) -> Option<(DefId, GenericArgs)> {
    if promoted.is_some() || cx.owned_item(def).is_none() {
        return Some((def, args));
    }
    let instance = cx.resolve_instance(TypingEnv::monomorphic(), def, args.erase_regions())?;
    let Instance::Item(def, args) = instance else { return None };
    // An impl that leaves out a constant with no default has been given its error.
    has_value(cx, def).then_some((def, args))
}

fn has_value(cx: &Cx, constant: DefId) -> bool {
    let Some(container) = cx.container_of(constant) else { return true };
    container.members().iter().any(|member| member.def == constant && member.has_value)
}

fn evaluate(cx: &Cx, body: Body) -> Option<AllocId> {
    let def = body.def;
    let mut machine = Machine::new(cx);
    // What is promoted out of a static follows the rules of that static.
    let is_static = |item: Arc<hir::Item>| matches!(item.kind, ItemKind::Static { .. });
    machine.is_for_constant = !cx.owned_item(def).is_some_and(is_static);
    machine.value_of(body).map_err(|stop| machine.report_constant(def, stop)).ok()
}

impl Machine<'_> {
    fn value_of(&mut self, body: Body) -> Fallible<AllocId> {
        let Body { def, kind, .. } = body;
        let result = self.run_constant(body)?;

        // What is promoted has no `unsafe` in it, and so is valid if its parts are.
        if kind != BodyKind::Promoted {
            final_value::check(self, def, result)?;
        }

        let is_mutable = kind == BodyKind::Static && is_mutable_static(self.cx, def);
        self.export(result.pointer, is_mutable.then_some(def))
    }

    fn run_constant(&mut self, body: Body) -> Fallible<Place> {
        if body.has_errors {
            return Err(Stop::Reported);
        }
        let result = self.new_place(body.return_ty(), None)?;
        let function = Function::new(self.cx, None, Arc::new(body));
        self.enter(Rc::new(function), Vec::new(), After::outermost(Some(result)))?;

        let mut rounds = 0;
        for _ in 0..STEP_LIMIT {
            if self.stack.is_empty() {
                return Ok(result);
            }
            self.step_and_count(&mut rounds)?;
        }
        Err(Unable::TooManySteps(STEP_LIMIT).into())
    }

    /// Takes a step. A call or a jump backward, in the user's own code, starts a new round.
    fn step_and_count(&mut self, rounds: &mut u32) -> Fallible {
        let depth = self.stack.len();
        let block = self.frame().block;
        let is_users = self.frame().function.is_users;
        self.step()?;

        let jumped_back = |frame: &Frame| frame.statement == 0 && frame.block <= block;
        let starts_a_round = self.stack.len() > depth
            || (self.stack.len() == depth && self.stack.last().is_some_and(jumped_back));
        if is_users && starts_a_round {
            *rounds += 1;
            if *rounds == MANY_ROUNDS {
                self.cx.emit(errors::long_evaluation(self.stack[0].origin(), *rounds));
            }
        }
        Ok(())
    }
}
