//! Which locals may have something in their memory, at each point of a body.
//!
//! ```text
//! let a = make();          `a` is occupied
//! let b = make();          `b` is too
//! consume(a);              `a` is free: it has been moved
//! let p = &raw const b;
//! consume(b);              `b` is not: a pointer to it was made, and may still be used
//! ```
//!
//! No borrow is followed here, so a local that has been borrowed stays occupied to the end of its
//! scope. That is why `drop(guard)` before an `.await` may not make a future `Send`, where a block
//! around the guard does.

use mir::dataflow::{Analysis, BitSet, Facts};
use mir::*;

#[derive(Clone)]
pub(crate) struct Storage {
    /// Between its `StorageLive` and its `StorageDead`.
    pub allocated: BitSet,
    pub occupied: BitSet,
    pub borrowed: BitSet,
}

pub(crate) struct StorageAnalysis<'a> {
    body: &'a Body,
    /// The locals that have storage markers. Any other only carries an operand to its operation.
    marked: BitSet,
}

impl Facts for Storage {
    fn join(&mut self, other: &Storage) -> bool {
        self.allocated.join(&other.allocated)
            | self.occupied.join(&other.occupied)
            | self.borrowed.join(&other.borrowed)
    }
}

impl<'a> StorageAnalysis<'a> {
    pub fn new(body: &'a Body) -> StorageAnalysis<'a> {
        let mut marked = BitSet::with_capacity(body.locals.len());
        let markers = body.statements().filter_map(|(_, statement)| statement.marked_local());
        marked.extend(markers.map(Local::index));
        StorageAnalysis { body, marked }
    }

    /// Whether this access lets out the address of its local. A destructor is given one too.
    pub fn takes_address(&self, place: Place, access: Access) -> bool {
        let is_real_borrow = access.is_borrow() && access != Access::Borrow(BorrowKind::Fake);
        let is_drop = access == Access::Drop && self.marked.contains(place.local.index());
        (is_real_borrow || is_drop) && !place.is_indirect()
    }

    /// What an access needs while its statement runs.
    pub fn begin(&self, storage: &mut Storage, place: Place, access: Access) {
        if self.takes_address(place, access) {
            storage.borrowed.insert(place.local.index());
            storage.occupied.insert(place.local.index());
        } else if access.is_write() && !place.is_indirect() {
            storage.occupied.insert(place.local.index());
        }
    }

    /// What it leaves free afterwards.
    fn end(&self, storage: &mut Storage, place: Place, access: Access) {
        let Some(local) = place.as_local().map(Local::index) else { return };
        if access.is_write() {
            storage.occupied.insert(local);
        } else if matches!(access, Access::Move | Access::Drop) && !storage.borrowed.contains(local)
        {
            storage.occupied.remove(local);
        }
    }
}

impl Analysis for StorageAnalysis<'_> {
    type Facts = Storage;

    fn start(&self) -> Storage {
        let none = BitSet::with_capacity(self.body.locals.len());
        Storage { allocated: none.clone(), occupied: none.clone(), borrowed: none }
    }

    fn statement(&self, storage: &mut Storage, statement: &Statement, _: Location) {
        statement.visit_places(|&place, access| self.begin(storage, place, access));
        statement.visit_places(|&place, access| self.end(storage, place, access));

        if let StatementKind::StorageLive(local) = statement.kind {
            storage.allocated.insert(local.index());
        } else if let StatementKind::StorageDead(local) = statement.kind {
            for set in [&mut storage.allocated, &mut storage.occupied, &mut storage.borrowed] {
                set.remove(local.index());
            }
        }
    }

    fn terminator(&self, storage: &mut Storage, terminator: &Terminator, _: Location) {
        terminator.visit_places(|&place, access| self.begin(storage, place, access));
        terminator.visit_places(|&place, access| self.end(storage, place, access));
    }
}
