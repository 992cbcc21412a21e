//! Rewrites a coroutine twice: into the function that polls it, and the one that drops it.
//!
//! | In the coroutine | In `poll` | In `drop` |
//! |---|---|---|
//! | the start | a switch on the state, to a `resume` | a switch on the state, to a `drop` |
//! | `yield` | `state = n; return Pending` | not reached |
//! | `return` | `state = 1; return Ready(result)` | not reached |
//! | `coroutine_drop` | not reached | `return` |
//! | a saved local, or a capture | a field of `*_1.pointer` | a field of `*_1` |
//!
//! While `poll` runs, the state is 2. Only a panic leaves it so, and by then the cleanup blocks
//! have dropped all that the future held.

use std::sync::Arc;

use base::{DefId, Origin};
use hir::{HirLookups, LangItem};
use mir::*;
use query::Cx;
use types::coroutine::{FIRST_SUSPENSION, PANICKED, RETURNED, UNRESUMED};
use types::*;

use crate::names::{self, Names};
use crate::needs;
use crate::saved::{Await, Saved};

pub(crate) fn state_machine(cx: &Cx, def: DefId) -> Option<Arc<StateMachine>> {
    let coroutine = cx.elaborated_mir(def);
    if coroutine.has_errors {
        return None;
    }
    let saved = Saved::of(&coroutine);
    if cx.journal().is_on() {
        needs::explain(cx, &saved);
    }

    let poll = Arc::new(Rewriter::new(cx, &saved).into_poll());
    let drop = Rewriter::new(cx, &saved).into_drop();
    let Names { captures, variables } = names::of(cx, &saved);
    let states = Arc::new(saved.states());
    Some(Arc::new(StateMachine { states, poll, drop, captures, variables }))
}

/// Until [`finish`](Self::finish), `_1` is still the future itself, and not a pointer to it.
struct Rewriter<'a> {
    cx: &'a Cx,
    saved: &'a Saved<'a>,
    body: Body,
    future_ty: Ty,
    args: CoroutineArgs,
    /// What the coroutine called `_0`. The new function has a result of its own.
    result: Local,
}

impl<'a> Rewriter<'a> {
    fn new(cx: &'a Cx, saved: &'a Saved<'a>) -> Rewriter<'a> {
        let mut body = saved.body.clone();
        let result = body.new_temporary(body.return_ty(), body.origin);
        for block in &mut body.blocks {
            block.map_locals(|local| if local == RETURN_PLACE { result } else { local });
        }

        let future_ty = body.locals[SELF_ARG].ty;
        let TyKind::Coroutine(_, args) = future_ty.kind() else { base::bug!("`_1` is the future") };
        Rewriter { cx, saved, body, future_ty, args: CoroutineArgs(args), result }
    }

    /// `fn poll(_1: Pin<&mut Future>, _2: &mut Context) -> Poll<Output>`
    fn into_poll(mut self) -> Body {
        for block in self.body.blocks.indices() {
            if self.body.blocks[block].terminator.kind == TerminatorKind::Return {
                let value = vec![Operand::Move(self.result.into())];
                self.leave(block, RETURNED, LangItem::Ready, value);
            }
        }
        for (state, point) in (FIRST_SUSPENSION..).zip(&self.saved.awaits) {
            self.leave(point.block, state, LangItem::Pending, Vec::new());
        }

        let mut cases = self.entries(|resume, _| resume);
        for &(_, entry) in &cases {
            self.set_state(entry, PANICKED);
        }
        cases.insert(1, (RETURNED.into(), self.panic(Check::ResumedAfterReturn)));
        cases.insert(2, (PANICKED.into(), self.panic(Check::ResumedAfterPanic)));
        self.switch_on_state(cases, TerminatorKind::Unreachable);

        let reference = self.future_ty.reference(Mutability::Mut);
        self.body.locals[SELF_ARG].ty =
            Ty::adt(self.cx.lang_item(LangItem::Pin), [reference.into()]);
        self.body.locals[RETURN_PLACE].ty =
            Ty::adt(self.poll_enum().def, [self.args.output().into()]);
        self.body.kind = BodyKind::Poll;
        self.finish(Place::from(SELF_ARG).field(0, reference).deref())
    }

    /// `fn drop(_1: *mut Future)`. One that has returned or panicked holds nothing.
    fn into_drop(mut self) -> Body {
        for block in &mut self.body.blocks {
            if block.terminator.kind == TerminatorKind::CoroutineDrop {
                block.terminator.kind = TerminatorKind::Return;
            }
        }
        let cases = self.entries(|_, drop| drop);
        self.switch_on_state(cases, TerminatorKind::Return);

        self.body.locals[SELF_ARG].ty = self.future_ty.raw_pointer(Mutability::Mut);
        self.body.locals[RETURN_PLACE].ty = Ty::unit();
        self.body.arg_count = 1;
        self.body.kind = BodyKind::Shim;
        self.body.promoted.clear();
        self.finish(Place::from(SELF_ARG).deref())
    }

    /// Makes `block` set the state, and return this variant of `Poll`.
    fn leave(&mut self, block: BasicBlock, state: u32, variant: LangItem, fields: Vec<Operand>) {
        let poll = self.poll_enum();
        let variant = poll.variant_index(self.cx.lang_item(variant)) as u32;
        let kind =
            AggregateKind::Adt(poll.def, GenericArgs::of_types([self.args.output()]), variant);
        self.assign(block, RETURN_PLACE.into(), Rvalue::Aggregate(kind, fields));
        self.set_state(block, state);
        self.body.blocks[block].terminator.kind = TerminatorKind::Return;
    }

    /// A new block for each state in which the future waits. It leads to the edge that `choose`
    /// picks from that `Yield`.
    fn entries(
        &mut self,
        choose: fn(BasicBlock, BasicBlock) -> BasicBlock,
    ) -> Vec<(u128, BasicBlock)> {
        let start = &mut self.body.blocks[START_BLOCK];
        let TerminatorKind::Yield { resume, drop } = start.terminator.kind else {
            base::bug!("a coroutine should start by waiting")
        };
        // Before that first `Yield`, drop flags were given their first values, and nothing else.
        let flags = std::mem::take(&mut start.statements);
        let first =
            self.block(self.body.origin, TerminatorKind::Goto { target: choose(resume, drop) });
        self.body.blocks[first].statements = flags;

        let mut entries = vec![(UNRESUMED.into(), first)];
        for (state, point) in (FIRST_SUSPENSION..).zip(&self.saved.awaits) {
            entries.push((state.into(), self.entry(point, choose(point.resume, point.drop))));
        }
        entries
    }

    /// The frame is a new one, so the variables that are in scope need their memory again.
    fn entry(&mut self, point: &Await, target: BasicBlock) -> BasicBlock {
        let terminator = Terminator {
            kind: TerminatorKind::Goto { target },
            ..self.saved.body.blocks[point.block].terminator
        };
        let allocate = |local| terminator.statement(StatementKind::StorageLive(Local::new(local)));
        let statements = point.storage.allocated.ones().map(allocate).collect();
        self.body.blocks.push(BasicBlockData { statements, terminator, is_cleanup: false })
    }

    fn switch_on_state(&mut self, cases: Vec<(u128, BasicBlock)>, otherwise: TerminatorKind) {
        let origin = self.body.origin;
        let state =
            self.body.new_temporary_for(Purpose::Discriminant, self.args.state_ty(), origin);
        self.assign(START_BLOCK, state.into(), Rvalue::Use(Operand::Copy(self.state())));

        let otherwise = self.block(origin, otherwise);
        let value = Operand::Move(state.into());
        self.body.blocks[START_BLOCK].terminator.kind =
            TerminatorKind::SwitchInt { value, cases, otherwise };
    }

    /// A block with an assertion that always fails.
    fn panic(&mut self, check: Check) -> BasicBlock {
        let origin = self.body.origin;
        let target = self.block(origin, TerminatorKind::Unreachable);
        let condition = Operand::scalar(Ty::bool(), 0);
        let unwind = UnwindAction::Continue;
        self.block(
            origin,
            TerminatorKind::Assert { condition, expected: true, check, target, unwind },
        )
    }

    /// Moves the captures and the saved locals to where `future` says, and tidies up.
    fn finish(mut self, future: Place) -> Body {
        self.body.sort_blocks();
        let mut blocks = std::mem::take(&mut self.body.blocks);
        for block in &mut blocks {
            block.statements.retain_mut(|statement| self.adapt_marker(statement));
            block.edit_places(|place, _| {
                if let Some(field) = self.field_for(place.local) {
                    *place = place.rebased(field);
                }
            });
            self.load_saved_indices(block);
            block.edit_places(|place, _| {
                if place.local == SELF_ARG {
                    *place = place.rebased(future);
                }
            });
        }
        self.body.blocks = blocks;
        self.body.remove_unused_locals();

        if cfg!(debug_assertions) {
            let env = self.cx.typing_env(self.cx.owner_of(self.body.def));
            validate(self.cx, env, &self.body, "the transform to a state machine");
        }
        self.body
    }

    /// A field needs no storage markers. But one who steps through the code expects to stop where a
    /// variable ends, so a `nop` stays there. Returns whether to keep the statement.
    fn adapt_marker(&self, statement: &mut Statement) -> bool {
        let Some(local) = statement.marked_local().filter(|&it| self.field_for(it).is_some())
        else {
            return true;
        };
        let is_end = statement.kind == StatementKind::StorageDead(local);
        statement.kind = StatementKind::Nop;
        is_end && self.body.locals[local].name.is_some()
    }

    /// The `i` of `list[i]` must be a local. If it is saved, it is read back before each such use.
    fn load_saved_indices(&self, block: &mut BasicBlockData) {
        let loads_for = |place: Place| {
            let load = |index: Local| {
                let value = Rvalue::Use(Operand::Copy(self.field_for(index)?));
                Some(StatementKind::Assign(index.into(), value))
            };
            place.indices().filter_map(load).collect::<Vec<_>>()
        };

        let mut statements = Vec::new();
        for statement in std::mem::take(&mut block.statements) {
            statement.visit_places(|&place, _| {
                statements.extend(
                    loads_for(place).into_iter().map(|kind| Statement { kind, ..statement }),
                );
            });
            statements.push(statement);
        }
        block.terminator.visit_places(|&place, _| {
            statements
                .extend(loads_for(place).into_iter().map(|it| block.terminator.statement(it)));
        });
        block.statements = statements;
    }

    /// The field of the future that a local has become, if it is saved.
    fn field_for(&self, local: Local) -> Option<Place> {
        let original = if local == self.result { RETURN_PLACE } else { local };
        let position =
            self.saved.locals.get_index_of(&original).filter(|_| local != RETURN_PLACE)?;
        let index = self.args.captures().len() + 1 + position;
        Some(Place::from(SELF_ARG).field(index, self.saved.body.locals[original].ty))
    }

    fn state(&self) -> Place {
        Place::from(SELF_ARG).field(self.args.captures().len(), self.args.state_ty())
    }

    fn set_state(&mut self, block: BasicBlock, state: u32) {
        let value = Operand::scalar(self.args.state_ty(), state.into());
        self.assign(block, self.state(), Rvalue::Use(value));
    }

    /// Adds an assignment at the end of `block`.
    fn assign(&mut self, block: BasicBlock, place: Place, value: Rvalue) {
        let data = &mut self.body.blocks[block];
        data.statements.push(data.terminator.statement(StatementKind::Assign(place, value)));
    }

    fn block(&mut self, origin: Origin, kind: TerminatorKind) -> BasicBlock {
        let terminator = Terminator { kind, origin, scope: OUTERMOST_SCOPE };
        self.body.blocks.push(BasicBlockData {
            statements: Vec::new(),
            terminator,
            is_cleanup: false,
        })
    }

    fn poll_enum(&self) -> Arc<AdtDef> {
        self.cx.adt_def(self.cx.owner_of(self.cx.lang_item(LangItem::Ready)))
    }
}
