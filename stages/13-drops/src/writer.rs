//! Writes blocks that drop things, from the last to the first.
//!
//! Each function is told where to go afterwards, and returns the block that starts its work. If one
//! destructor panics the rest must still run, so a sequence of drops is written twice, as a ladder:
//!
//! ```text
//! drop(a) ──► drop(b) ──► drop(c) ──► next
//!    ╰─ panic ─╮ ╰─ panic ─╮ ╰─ panic ─╮
//!           drop(b) ──► drop(c) ──► unwind
//! ```

use base::Origin;
use mir::*;
use query::Cx;
use types::*;

pub(crate) struct Writer<'a> {
    pub cx: &'a Cx,
    pub env: TypingEnv,
    pub body: Body,
    /// What the new statements are said to come from.
    pub origin: Origin,
    pub scope: SourceScope,
    pub reasons: BlockReasons,
}

/// Where to go when a drop returns, and when it panics.
#[derive(Clone, Copy)]
pub(crate) struct Next {
    pub target: BasicBlock,
    pub unwind: UnwindAction,
}

impl Next {
    pub fn is_cleanup(self) -> bool {
        self.unwind == UnwindAction::Terminate
    }
}

impl<'a> Writer<'a> {
    pub fn new(cx: &'a Cx, env: TypingEnv, body: Body) -> Writer<'a> {
        let reasons = BlockReasons::default();
        Writer { cx, env, origin: body.origin, scope: OUTERMOST_SCOPE, body, reasons }
    }

    /// What is written from now on stands for `terminator`, and has its place in the source.
    pub fn stand_for(&mut self, terminator: &Terminator) {
        self.origin = terminator.origin;
        self.scope = terminator.scope;
    }

    /// The body, with its blocks in the order in which they run. `work` is blamed if it is invalid.
    pub fn finish(mut self, work: &str) -> Body {
        let kept = self.body.sort_blocks();
        self.reasons.write(self.cx, &kept);
        if cfg!(debug_assertions) {
            validate(self.cx, self.env, &self.body, work);
        }
        self.body
    }

    pub fn temporary(&mut self, ty: Ty) -> Place {
        self.body.new_temporary(ty, self.origin).into()
    }

    pub fn ty(&self, place: Place) -> Ty {
        place.ty(&self.body.locals)
    }

    pub fn block(
        &mut self,
        is_cleanup: bool,
        assignments: Vec<(Place, Rvalue)>,
        kind: TerminatorKind,
    ) -> BasicBlock {
        let terminator = Terminator { kind, origin: self.origin, scope: self.scope };
        let statement = |(place, value)| terminator.statement(StatementKind::Assign(place, value));
        let statements = assignments.into_iter().map(statement).collect();
        self.body.blocks.push(BasicBlockData { statements, terminator, is_cleanup })
    }

    pub fn drop(&mut self, place: Place, next: Next) -> BasicBlock {
        let Next { target, unwind } = next;
        if !self.cx.needs_drop(self.env, self.ty(place)) {
            return target;
        }
        let (place, moves) = self.aligned(place);
        self.block(next.is_cleanup(), moves, TerminatorKind::Drop { place, target, unwind })
    }

    /// A destructor takes a reference, so a field of a `packed` type is moved out first. Returns
    /// where the value then is, and the move.
    fn aligned(&mut self, place: Place) -> (Place, Vec<(Place, Rvalue)>) {
        if !place.may_be_misaligned(self.cx, self.env, &self.body.locals) {
            return (place, Vec::new());
        }
        let aligned = self.temporary(self.ty(place));
        (aligned, vec![(aligned, Rvalue::Use(Operand::Move(place)))])
    }

    /// The way on from a cleanup block that takes over from `next`.
    pub fn while_unwinding(&mut self, next: Next) -> Next {
        let target = match next.unwind {
            UnwindAction::Cleanup(block) => block,
            UnwindAction::Continue | UnwindAction::Terminate => {
                self.block(true, vec![], TerminatorKind::UnwindResume)
            }
        };
        Next { target, unwind: UnwindAction::Terminate }
    }

    /// Runs `step` for each item in order, even if an earlier one panics.
    pub fn ladder<T: Copy>(
        &mut self,
        items: &[T],
        mut next: Next,
        mut step: impl FnMut(&mut Self, T, Next) -> BasicBlock,
    ) -> BasicBlock {
        for (position, &item) in items.iter().enumerate().rev() {
            let target = step(self, item, next);
            // If an earlier step panics, this one must run in a cleanup block. The first has none
            // before it, and one that wrote nothing has nothing to repeat.
            if position > 0 && !next.is_cleanup() && target != next.target {
                let unwinding = self.while_unwinding(next);
                next.unwind = UnwindAction::Cleanup(step(self, item, unwinding));
            }
            next.target = target;
        }
        next.target
    }

    /// The fields of a struct, a tuple, a closure or one variant, in the order they are dropped.
    pub fn fields(&self, place: Place, variant: Option<u32>) -> Vec<Place> {
        let ty = self.ty(place);
        let base = variant.map_or(place, |variant| place.project(self.downcast(ty, variant)));
        let types = self.cx.field_types(self.env, ty, variant.unwrap_or(0) as usize);
        types.into_iter().enumerate().map(|(index, ty)| base.field(index, ty)).collect()
    }

    pub fn downcast(&self, ty: Ty, variant: u32) -> Projection {
        let TyKind::Adt(def, _) = ty.kind() else { base::bug!("`{ty}` should be an enum") };
        Projection::Downcast(variant, self.cx.adt_def(def).variants[variant as usize].def.name())
    }

    /// Goes to the block that `arm` writes for whichever variant the enum holds.
    pub fn switch_on_variant(
        &mut self,
        place: Place,
        adt: &AdtDef,
        next: Next,
        mut arm: impl FnMut(&mut Self, u32) -> BasicBlock,
    ) -> BasicBlock {
        // A variant with nothing to drop needs no case of its own.
        let mut cases = Vec::new();
        for (variant, &discriminant) in (0..).zip(self.cx.discriminants(adt.def).iter()) {
            let block = arm(self, variant);
            if block != next.target {
                cases.push((discriminant, block));
            }
        }
        if cases.is_empty() {
            return next.target;
        }
        let tag_ty = Ty::int(adt.discriminant_ty());
        let tag = self.body.new_temporary_for(Purpose::Discriminant, tag_ty, self.origin).into();
        let switch =
            TerminatorKind::SwitchInt { value: Operand::Move(tag), cases, otherwise: next.target };
        self.block(next.is_cleanup(), vec![(tag, Rvalue::Discriminant(place))], switch)
    }

    /// Calls the `Drop` impl of the value itself, and not those of its fields.
    pub fn call_destructor(&mut self, place: Place, next: Next) -> BasicBlock {
        let ty = self.ty(place);
        let method = self.cx.lang_member(hir::LangItem::Drop, "drop");
        let args = self.cx.with_erased_lifetimes(method, GenericArgs::of_types([ty]));
        let reference = self.temporary(ty.reference(Mutability::Mut));
        let call = TerminatorKind::Call {
            callee: Operand::function(method, args),
            args: vec![Operand::Move(reference)],
            destination: self.temporary(Ty::unit()),
            target: Some(next.target),
            unwind: next.unwind,
        };
        let (place, mut steps) = self.aligned(place);
        steps.push((reference, Rvalue::Ref(BorrowKind::Mut { two_phase: false }, place)));
        self.block(next.is_cleanup(), steps, call)
    }
}
