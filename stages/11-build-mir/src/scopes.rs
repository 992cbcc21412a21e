//! Remembers what must be dropped, and writes the drops on every way out of a scope.
//!
//! ```text
//! let a = make();              falling off the end:   drop(b); drop(a)
//! let b = make();              if the second `make` panics:     drop(a); resume
//! if c { return }              the `return`:          drop(b); drop(a); return
//! ```
//!
//! A function with twenty variables and twenty `?` would get four hundred drops, and as many again
//! for unwinding. So each scope keeps the blocks that it has written, and later exits share them.

use base::{HirId, Origin};
use mir::*;
use types::TraitQueries;
use types::thir::Extent;

use crate::builder::{Builder, closing};

pub(crate) struct Scope {
    kind: ScopeKind,
    end: Origin,
    /// In order of creation. They are dropped in reverse.
    owned: Vec<Owned>,
    /// For each block that an early exit goes on to, the block that leaves this scope for it.
    exits: Vec<(BasicBlock, BasicBlock)>,
    outer_source_scope: SourceScope,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ScopeKind {
    /// A statement, a condition or the like: the temporaries made inside it die with it.
    Temporaries,
    /// From a `let` to the end of its block.
    Let(HirId),
    Block(HirId),
    /// Holds the operands of one operation, or the variables of a condition.
    Plain,
}

#[derive(Clone, Copy)]
struct Owned {
    local: Local,
    /// The value is to be dropped. Otherwise it is the memory that is to be given up.
    is_value: bool,
    /// How to unwind while this, and all that came before it, is alive.
    unwind: Option<UnwindAction>,
}

impl Scope {
    /// Later exits and panics must write their own blocks, and not share those written so far.
    fn forget_ways_out(&mut self) {
        self.exits.clear();
        for owned in &mut self.owned {
            owned.unwind = None;
        }
    }
}

impl Builder<'_> {
    /// Returns the depth of the new scope.
    pub fn push_scope(&mut self, kind: ScopeKind, end: Origin) -> usize {
        let outer_source_scope = self.source_scope;
        self.scopes.push(Scope { kind, end, owned: vec![], exits: vec![], outer_source_scope });
        self.scopes.len() - 1
    }

    pub fn pop_scope(&mut self) {
        self.write_drops(self.scopes.len() - 1);
        self.source_scope = self.scopes.pop().expect("it was pushed").outer_source_scope;
    }

    pub fn in_scope<R>(
        &mut self,
        kind: ScopeKind,
        end: Origin,
        build: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.push_scope(kind, end);
        let result = build(self);
        self.pop_scope();
        result
    }

    pub fn innermost(&self) -> usize {
        self.scopes.len() - 1
    }

    /// The depth of the scope that ends an extent, if any does.
    pub fn depth_of(&self, extent: Extent) -> Option<usize> {
        let find = |kind, below: usize| self.scopes[..below].iter().rposition(|s| s.kind == kind);
        let all = self.scopes.len();
        if self.body.kind == BodyKind::Promoted {
            return None;
        }
        match extent {
            Extent::Enclosing => find(ScopeKind::Temporaries, all),
            Extent::Let(id) => find(ScopeKind::Let(id), all),
            Extent::AroundBlock(id) => {
                find(ScopeKind::Temporaries, find(ScopeKind::Block(id), all)?)
            }
            Extent::Forever => None,
        }
    }

    /// Gives a local its memory until the scope at `depth` ends.
    pub fn begin_storage(&mut self, depth: Option<usize>, local: Local) {
        self.push(self.body.locals[local].origin, StatementKind::StorageLive(local));
        if let Some(depth) = depth {
            self.schedule(depth, local, false);
        }
    }

    pub fn schedule_drop(&mut self, depth: usize, local: Local) {
        let ty = self.body.locals[local].ty;
        if !ty.is_scalar() && self.cx.needs_drop(self.env, ty) {
            self.schedule(depth, local, true);
        }
    }

    fn schedule(&mut self, depth: usize, local: Local, is_value: bool) {
        let scope = &mut self.scopes[depth];
        // The alternatives of an or-pattern each bind the same variables. Once is enough.
        let is_variable = self.body.locals[local].name.is_some();
        let is_same = |old: &Owned| old.local == local && old.is_value == is_value;
        if is_variable && scope.owned.iter().any(is_same) {
            return;
        }
        scope.owned.push(Owned { local, is_value, unwind: None });

        // The ways out that were written before now do not know of it. Unwinding from an inner
        // scope passes through this one, but cares only for values.
        scope.exits.clear();
        if is_value {
            for inner in &mut self.scopes[depth + 1..] {
                inner.forget_ways_out();
            }
        }
    }

    /// Has these locals dropped after everything else that the scope at `depth` owns.
    pub fn drop_last(&mut self, depth: usize, locals: &[Local]) {
        let scope = &mut self.scopes[depth];
        scope.owned.sort_by_key(|owned| !locals.contains(&owned.local));
        scope.forget_ways_out();
    }

    /// Has the next exit or panic write blocks of its own.
    pub fn forget_ways_out(&mut self) {
        for scope in &mut self.scopes {
            scope.forget_ways_out();
        }
    }

    /// The operation that the innermost scope was opened for is about to take its operands.
    pub fn give_up_operands(&mut self) {
        let scope = self.scopes.last_mut().expect("an operation has a scope");
        scope.owned.clear();
        scope.exits.clear();
    }

    /// Jumps to `target`, leaving the scope at `depth` and all that are inside it.
    pub fn exit(&mut self, origin: Origin, depth: usize, target: BasicBlock) {
        let entry = self.exit_path(depth, target);
        self.goto(origin, entry);
    }

    /// The first block of such a jump. It is written backwards, from the outermost scope in, since
    /// each scope's drops must know where to go next.
    pub fn exit_path(&mut self, depth: usize, target: BasicBlock) -> BasicBlock {
        let current = self.block;
        let mut next = target;
        for depth in depth..self.scopes.len() {
            let scope = &self.scopes[depth];
            if let Some(&(_, entry)) =
                scope.exits.iter().find(|&&(goes_on_to, _)| goes_on_to == next)
            {
                next = entry;
            } else if !scope.owned.is_empty() {
                let entry = self.new_block();
                self.block = entry;
                self.write_drops(depth);
                self.terminate(self.scopes[depth].end, TerminatorKind::Goto { target: next });
                self.scopes[depth].exits.push((next, entry));
                next = entry;
            }
        }
        self.block = current;
        next
    }

    fn write_drops(&mut self, depth: usize) {
        let end = self.scopes[depth].end;
        for position in (0..self.scopes[depth].owned.len()).rev() {
            let Owned { local, is_value, .. } = self.scopes[depth].owned[position];
            if !is_value {
                self.push(end, StatementKind::StorageDead(local));
                continue;
            }
            // If its destructor panics, what came before it must still be dropped.
            let unwind = self.unwind_before(depth, position);
            let place = local.into();
            self.explain_drop(local, end);
            self.continue_after(end, |target| TerminatorKind::Drop { place, target, unwind });
        }
    }

    /// What a panic at this point must do.
    pub fn unwind(&mut self) -> UnwindAction {
        self.unwind_before(self.innermost(), self.scopes[self.innermost()].owned.len())
    }

    /// Unwinding that drops what came before entry `position` of the scope at `depth`.
    fn unwind_before(&mut self, depth: usize, position: usize) -> UnwindAction {
        let (mut action, unwritten) = self.written_unwinding(depth, position);
        // From the oldest on, each one's cleanup leads to that of the one before.
        for (depth, position) in unwritten.into_iter().rev() {
            let Owned { local, is_value, .. } = self.scopes[depth].owned[position];
            if is_value {
                let target = self.cleanup_block(action);
                let unwind = UnwindAction::Terminate;
                let drop = TerminatorKind::Drop { place: local.into(), target, unwind };
                action = UnwindAction::Cleanup(self.add_block(self.scopes[depth].end, drop, true));
            }
            self.scopes[depth].owned[position].unwind = Some(action);
        }
        action
    }

    /// Looks back from an entry for the nearest whose cleanup is written already. Gives that
    /// cleanup, and the depth and position of each entry on the way, the newest first.
    fn written_unwinding(
        &self,
        depth: usize,
        position: usize,
    ) -> (UnwindAction, Vec<(usize, usize)>) {
        let mut unwritten = Vec::new();
        for (outer_depth, scope) in self.scopes[..=depth].iter().enumerate().rev() {
            let earlier =
                if outer_depth == depth { &scope.owned[..position] } else { &scope.owned };
            for (position, owned) in earlier.iter().enumerate().rev() {
                if let Some(action) = owned.unwind {
                    return (action, unwritten);
                }
                unwritten.push((outer_depth, position));
            }
        }
        (UnwindAction::Continue, unwritten)
    }

    /// A cleanup block that does what `action` says.
    pub fn cleanup_block(&mut self, action: UnwindAction) -> BasicBlock {
        if let UnwindAction::Cleanup(block) = action {
            return block;
        }
        let end = closing(self.body.origin);
        let resume = self
            .resume_block
            .unwrap_or_else(|| self.add_block(end, TerminatorKind::UnwindResume, true));
        self.resume_block = Some(resume);
        resume
    }
}
