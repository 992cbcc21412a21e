//! The aliasing rules: a `&mut` is the only way to its bytes, and the bytes behind a `&` stay put.
//!
//! ```text
//! let p = &raw mut x;                         x, and p
//! let a = unsafe { &mut *p };                 ├── a
//! let b = unsafe { &mut *p };                 └── b
//! *a = 1;                 not through b, so b is over
//! *b = 2;                 undefined behaviour
//! ```
//!
//! The borrow checker cannot see past a raw pointer, so here the rules are checked as the program
//! runs. The model is Tree Borrows. Each new reference is a *borrow*, and a child of the borrow
//! that it was made from. A raw pointer is no borrow: it acts for the one that it was made from.
//!
//! This file says when a borrow is made. `tree` keeps them, `rights` has the rules, `protectors`
//! adds those for arguments, and `collection` forgets the borrows that nothing holds.
//!
//! To leave a borrow out can hide a fault, but cannot invent one, since the reference then acts for
//! its parent. So where Rust's rules are not settled, no borrow is made.

mod collection;
mod protectors;
mod rights;
mod tree;

use base::target::POINTER_SIZE;
use base::{Aliasing, Origin};
use hir::LangItem;
use mir::{BorrowKind, Rvalue};
use types::*;

use crate::errors;
use crate::history::{Action, Event};
use crate::machine::{Fallible, Frame, Machine};
use crate::memory::{Allocation, Word, encode};
use crate::places::{Place, Value};
pub(crate) use protectors::{Protection, Violation};
pub(crate) use rights::{Breach, Rights};
pub(crate) use tree::{Borrow, Borrows, Claim, Tag};

/// A new reference counts as a read of no more bytes than this. `v[i]` borrows all of `v`, and must
/// not take longer as that grows.
const BYTES_READ_BY_A_BORROW: u64 = 64;

impl Machine<'_> {
    pub fn check_rights(&mut self, pointer: Word, size: u64, event: Event) -> Fallible {
        let outcome = self.memory.with_history(pointer, size, |history, bytes, borrows| {
            history.rights.access(borrows, Tag::of(pointer), &bytes, event)
        })?;
        outcome.map_err(|breach| errors::aliasing(self.cx, &self.memory, pointer, event, breach))
    }

    /// After `place = &x`, and after a reference or a `Box` is moved or copied there.
    pub fn borrow_after_assignment(&mut self, place: Place, value: &Rvalue) -> Fallible {
        match value {
            Rvalue::Use(_) | Rvalue::Ref(BorrowKind::Shared | BorrowKind::Mut { .. }, _) => {
                self.borrow_into(place)
            }
            _ => Ok(()),
        }
    }

    /// If `holder` has just been given a reference or a `Box`, makes that a borrow of its own.
    pub fn borrow_into(&mut self, holder: Place) -> Fallible {
        if !self.stack.last().is_some_and(|frame| self.makes_borrows(frame)) {
            return Ok(());
        }
        // Its cells may yet be written through other pointers, as in `x.push(x.count_up())`.
        let Some((claim, Cells::None)) = self.claim_of(holder.ty) else { return Ok(()) };
        let at = self.blamed_origin().expect("a function is running");
        self.borrow(holder, claim, at).map(drop)
    }

    /// As a call begins, each argument becomes a borrow, and each reference gets a protector.
    pub fn borrow_arguments(&mut self) -> Fallible {
        let mut callee_and_caller = self.stack.iter().rev().take(2);
        if !callee_and_caller.any(|frame| self.makes_borrows(frame)) {
            return Ok(());
        }

        let function = self.frame().function.clone();
        for param in function.body.args() {
            let declared = &function.body.locals[param];
            let Some((claim, cells)) = self.claim_of(declared.ty) else { continue };
            // A function may free a `Box` that it is given, so that has no protector.
            let is_protected = claim != Claim::Box;
            if cells == Cells::Some && !is_protected {
                continue;
            }

            let call = self.frame().users_call.filter(|_| !function.is_users);
            let at = call.unwrap_or(declared.origin);
            let holder = self.place(param.into())?;
            if let Some((pointer, size)) = self.borrow(holder, claim, at)?
                && is_protected
            {
                self.protect(pointer, size, at)?;
            }
        }
        Ok(())
    }

    fn makes_borrows(&self, frame: &Frame) -> bool {
        match self.checks.aliasing {
            Aliasing::Off => false,
            Aliasing::Program => frame.function.is_users,
            Aliasing::All => true,
        }
    }

    /// Gives the pointer in `holder` a new provenance. The result is that pointer, and the size of
    /// its target, unless there is nothing to keep track of.
    fn borrow(&mut self, holder: Place, claim: Claim, at: Origin) -> Fallible<Option<(Word, u64)>> {
        let target = self.dereference(Value::At(holder), holder.ty)?;
        let size = self.size_and_align(target)?.0;
        let Some(allocation) = self.memory.writable_owner(target.pointer, size) else {
            return Ok(None);
        };
        let parent = Tag::of(target.pointer);
        if self.memory.borrows.claim(parent) == Some(Claim::Unknown) {
            return Ok(None);
        }

        let read = Event { action: Action::Borrow, at };
        self.check_rights(target.pointer, size.min(BYTES_READ_BY_A_BORROW), read)?;

        // What is made from a `&` can do no more than that can, and ends with it. So it needs a
        // borrow of its own only if it is in a variable, which an error should name.
        let variable = self.memory.origin_of(holder.pointer).and_then(Allocation::variable);
        let is_from_shared = self.memory.borrows.claim(parent) == Some(Claim::Shared);
        let is_named = variable.is_some() && self.frame().function.is_users;
        if is_from_shared && !(is_named && claim == Claim::Shared) {
            return Ok(Some((target.pointer, size)));
        }

        let tag = self
            .memory
            .borrows
            .add(Borrow { holder: variable, ..Borrow::new(allocation, parent, claim, at) });
        let pointer = Word { provenance: Some(tag.provenance()), ..target.pointer };
        encode(pointer, self.memory.bytes_mut(holder.pointer, POINTER_SIZE)?);
        Ok(Some((pointer, size)))
    }

    /// `address as *const T`. Nothing says which borrow the number came from.
    pub fn pointer_of_unknown_borrow(&mut self, address: u64) -> Word {
        let mut pointer = self.memory.pointer_from_address(address);
        if let (Some(allocation), Some(at)) = (pointer.provenance, self.blamed_origin())
            && self.checks.aliasing != Aliasing::Off
        {
            let tag =
                self.memory.borrows.add(Borrow::new(allocation, Tag::OWNER, Claim::Unknown, at));
            pointer.provenance = Some(tag.provenance());
        }
        pointer
    }

    fn claim_of(&mut self, ty: Ty) -> Option<(Claim, Cells)> {
        if !matches!(ty.kind(), TyKind::Ref(..) | TyKind::Adt(..)) {
            return None;
        }
        *self.claims.entry(ty).or_insert_with(|| claim_of(self.cx, ty))
    }
}

/// Whether the target of a pointer has an `UnsafeCell` in it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cells {
    None,
    Some,
}

/// What a value of this type says about the bytes that it points to, if anything.
fn claim_of(cx: &query::Cx, ty: Ty) -> Option<(Claim, Cells)> {
    let (claim, target) = match ty.kind() {
        TyKind::Ref(_, Mutability::Not, target) => (Claim::Shared, target),
        TyKind::Ref(_, Mutability::Mut, target) => (Claim::Mut, target),
        _ => (Claim::Box, cx.boxed_ty(ty)?),
    };
    let is = |marker| cx.implements(TypingEnv::monomorphic(), target, marker);
    let cells = if is(LangItem::Freeze) { Cells::None } else { Cells::Some };

    let can_change_behind_it = claim == Claim::Shared && cells == Cells::Some;
    // A future may hold a `&mut` to its own bytes. Even a `&` to the whole must leave that alone.
    let may_point_into_itself = !is(LangItem::Unpin);
    if can_change_behind_it || may_point_into_itself { None } else { Some((claim, cells)) }
}
