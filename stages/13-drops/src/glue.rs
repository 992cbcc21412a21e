//! Drop glue: the function that drops a value of one type.
//!
//! It calls the type's own `Drop` impl, if there is one, and then drops each field. A `Box` goes the
//! other way round, since its impl frees the memory that its contents are in.

use hir::{HirLookups, LangItem};
use mir::*;
use types::*;

use crate::writer::{Next, Writer};

#[derive(Clone, Copy)]
enum Action {
    Destructor,
    Fields,
    BoxContents,
}

impl Writer<'_> {
    pub fn drop_glue(&mut self, place: Place, next: Next) -> BasicBlock {
        let ty = self.ty(place);
        if !self.cx.needs_drop(self.env, ty) {
            return next.target;
        }
        let actions: &[Action] = match ty.kind() {
            // The back end finds the real type's glue in the vtable.
            TyKind::Dyn(..) => return self.drop(place, next),
            TyKind::Array(..) | TyKind::Slice(_) => return self.drop_elements(place, next),
            TyKind::Adt(def, _) if self.cx.is_lang_item(def, LangItem::Box) => {
                &[Action::BoxContents, Action::Destructor]
            }
            TyKind::Adt(def, _) if self.cx.destructor(def).is_some() => {
                &[Action::Destructor, Action::Fields]
            }
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) => &[Action::Fields],
            _ => base::bug!("`{ty}` should have nothing to drop"),
        };
        self.ladder(actions, next, |this, action, next| match action {
            Action::Destructor => this.call_destructor(place, next),
            Action::BoxContents => this.drop(place.deref(), next),
            Action::Fields => this.drop_fields(place, next),
        })
    }

    fn drop_fields(&mut self, place: Place, next: Next) -> BasicBlock {
        let variant =
            |this: &mut Self, variant| this.ladder(&this.fields(place, variant), next, Self::drop);
        let TyKind::Adt(def, _) = self.ty(place).kind() else { return variant(self, None) };
        let adt = self.cx.adt_def(def);
        match adt.kind {
            AdtKind::Struct => variant(self, None),
            AdtKind::Union => next.target,
            AdtKind::Enum => {
                self.switch_on_variant(place, &adt, next, |this, index| variant(this, Some(index)))
            }
        }
    }

    /// Two loops share one counter, so after a panic the second goes on where the first stopped.
    fn drop_elements(&mut self, place: Place, next: Next) -> BasicBlock {
        let counter = self.temporary(Ty::usize());
        let length = self.temporary(Ty::usize());
        let unwinding = self.while_unwinding(next);
        let unwind = UnwindAction::Cleanup(self.drop_loop(place, counter, length, unwinding));
        let target = self.drop_loop(place, counter, length, Next { unwind, ..next });
        let start = vec![
            (counter, Rvalue::Use(Operand::scalar(Ty::usize(), 0))),
            (length, Rvalue::Len(place)),
        ];
        self.block(false, start, TerminatorKind::Goto { target })
    }

    fn drop_loop(&mut self, place: Place, counter: Place, length: Place, next: Next) -> BasicBlock {
        let more = self.temporary(Ty::bool());
        let index = self.temporary(Ty::usize());

        // The head and the body lead to each other, so the head gets its real terminator last.
        let compare = Rvalue::Binary(BinOp::Lt, Operand::Copy(counter), Operand::Copy(length));
        let head =
            self.block(next.is_cleanup(), vec![(more, compare)], TerminatorKind::Unreachable);

        // The counter moves on first, so an element whose destructor panics is not dropped twice.
        let advance =
            Rvalue::Binary(BinOp::Add, Operand::Copy(counter), Operand::scalar(Ty::usize(), 1));
        let step = vec![(index, Rvalue::Use(Operand::Copy(counter))), (counter, advance)];
        let place = place.project(Projection::Index(index.local));
        let drop = TerminatorKind::Drop { place, target: head, unwind: next.unwind };
        let body = self.block(next.is_cleanup(), step, drop);

        self.body.blocks[head].terminator.kind =
            TerminatorKind::branch(Operand::Move(more), body, next.target);
        head
    }
}
