//! Reads the original in place of a copy, for as long as neither has changed.
//!
//! ```text
//! _3 = a                                _3 = a
//! _4 = Add(move _3, 1)          =>      _4 = Add(a, 1)
//! ```
//!
//! Building MIR copies every operand into a temporary, and inlining copies every argument. This
//! pass leaves those copies unread, and `DeadStoreElimination` then removes them.
//!
//! A forward dataflow analysis finds which copies still hold. One stops holding when either local
//! is assigned or moved, or its storage ends. A write through a pointer would go unseen, so a local
//! that is ever borrowed takes no part.
//!
//! rustc's pass of the same name needs no dataflow: it handles only locals that are assigned once.

use mir::dataflow::{Analysis, BitSet, borrowed_locals, solve_forward};
use mir::*;
use types::TyKind;

use crate::journal::Journal;
use crate::known::Known;
use crate::manager::{MirPass, PassContext};

pub struct CopyProp;

impl MirPass for CopyProp {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_by_line();
        let copies = Copies { locals: &body.locals, borrowed: borrowed_locals(body) };
        let solution = solve_forward(&copies, body);
        let mut reader = Reader { journal, read_again: BitSet::with_capacity(body.locals.len()) };

        // The solution holds at the start of each block. Walk on from there, and rewrite.
        for ((block, data), known) in body.blocks.iter_mut_enumerated().zip(solution) {
            let Some(mut known) = known else { continue };
            for (index, statement) in data.statements.iter_mut().enumerate() {
                let at = Location { block, index };
                copies.explain_if_borrowed(statement, at, journal);
                copies.forget_before_reading(&mut known, statement);
                statement.edit_operands(|operand| reader.operand(&known, operand, at));
                statement.edit_places(|place, access| reader.place(&known, place, access, at));
                copies.statement(&mut known, statement, at);
            }
            let at = Location { block, index: data.statements.len() };
            let terminator = &mut data.terminator;
            terminator.visit_places(|&place, access| forget_source(&mut known, place, access));
            terminator.edit_operands(|operand| reader.operand(&known, operand, at));
            terminator.edit_places(|place, access| reader.place(&known, place, access, at));
        }

        // What is read after it was moved must not have been moved.
        for (_, statement) in statements_mut(&mut body.blocks) {
            if let Some((_, source)) = copies.copy_made_by(statement)
                && reader.read_again.contains(source.index())
            {
                statement.edit_operands(|operand| *operand = operand.copied());
            }
        }
    }
}

/// The analysis: for some locals, the other local that holds the same value.
struct Copies<'a> {
    locals: &'a Locals,
    borrowed: BitSet,
}

impl Analysis for Copies<'_> {
    type Facts = Known<Local>;

    fn start(&self) -> Known<Local> {
        Known::nothing()
    }

    fn statement(&self, known: &mut Known<Local>, statement: &Statement, _: Location) {
        if let Some((copy, source)) = self.copy_made_by(statement) {
            let original = known.about(source.into()).unwrap_or(source);
            forget(known, copy);
            if original != copy {
                known.learn(copy.into(), original);
            }
            return;
        }
        if let Some(local) = statement.marked_local() {
            forget(known, local);
        }
        statement.visit_places(|&place, access| forget_changed(known, place, access));
    }

    fn terminator(&self, known: &mut Known<Local>, terminator: &Terminator, _: Location) {
        terminator.visit_places(|&place, access| forget_changed(known, place, access));
    }
}

impl Copies<'_> {
    /// The two locals of `copy = source`, if no pointer can change either.
    fn copy_made_by(&self, statement: &Statement) -> Option<(Local, Local)> {
        let is_private = |local: Local| !self.borrowed.contains(local.index());
        self.as_copy(statement).filter(|&(copy, source)| is_private(copy) && is_private(source))
    }

    /// Moving a number or a reference is as good as copying it. A larger move is worth keeping, and
    /// is left to `DestinationPropagation`.
    fn as_copy(&self, statement: &Statement) -> Option<(Local, Local)> {
        let (copy, source) = statement.as_transfer()?;
        let ty = self.locals[source].ty;
        let is_small = ty.is_scalar() || matches!(ty.kind(), TyKind::Ref(..));
        let is_copy = matches!(statement.as_assignment()?.1, Rvalue::Use(Operand::Copy(_)));
        ((is_copy || is_small) && self.locals[copy].ty == ty).then_some((copy, source))
    }

    /// A statement may move one operand, or write part of its result, before it reads the next.
    /// So it must not be made to read a local that it changes, unless it assigns all at once.
    fn forget_before_reading(&self, known: &mut Known<Local>, statement: &Statement) {
        let Some((place, value)) = statement.as_assignment() else { return };
        if self.copy_made_by(statement).is_none() {
            let at_once = place.as_local().is_some() && !value.is_built_in_place();
            statement.visit_places(|&place, access| {
                if !(at_once && access.is_write()) {
                    forget_source(known, place, access);
                }
            });
        }
    }

    fn explain_if_borrowed(&self, statement: &Statement, at: Location, journal: &Journal) {
        let Some((copy, source)) = self.as_copy(statement) else { return };
        if let Some(local) = [source, copy].into_iter().find(|it| self.borrowed[it.index()]) {
            journal.declined(at, |names| {
                let exposed = names.why_address_is_taken(local);
                let name = names.describe(local);
                format!("{name} {exposed}, and this pass does not follow pointers")
            });
        }
    }
}

fn forget(known: &mut Known<Local>, changed: Local) {
    known.forget(|copy, source| copy == changed || source == changed);
}

fn forget_changed(known: &mut Known<Local>, place: Place, access: Access) {
    if let Some(changed) = place.changed_by(access) {
        forget(known, changed);
    }
}

fn forget_source(known: &mut Known<Local>, place: Place, access: Access) {
    if let Some(changed) = place.changed_by(access) {
        known.forget(|_, source| source == changed);
    }
}

/// Rewrites reads.
struct Reader<'a> {
    journal: &'a Journal<'a>,
    /// The locals that are now read where a copy of them was.
    read_again: BitSet,
}

impl Reader<'_> {
    /// It was the copy that could be moved. The original may be needed again.
    fn operand(&mut self, known: &Known<Local>, operand: &mut Operand, at: Location) {
        if let Operand::Move(place) = *operand
            && !place.is_indirect()
            && known.about(place.local.into()).is_some()
        {
            *operand = Operand::Copy(place.map_locals(|local| self.original(known, local, at)));
        }
    }

    /// A local that is written or moved must stay itself. Only what is read can be another.
    fn place(&mut self, known: &Known<Local>, place: &mut Place, access: Access, at: Location) {
        let kept = place.changed_by(access);
        *place = place.map_locals(|local| {
            if kept == Some(local) { local } else { self.original(known, local, at) }
        });
    }

    fn original(&mut self, known: &Known<Local>, local: Local, at: Location) -> Local {
        let Some(source) = known.about(local.into()) else { return local };
        self.journal.applied(at, |names| {
            let copy = names.describe(local);
            let source = names.local(source);
            format!("{copy} is a copy of `{source}`, and neither has changed since")
        });
        self.read_again.insert(source.index());
        source
    }
}
