//! Which move paths may hold a value, and which may not.
//!
//! ```text
//! let s = String::new();       s: full
//! if c { drop(s) }             s: empty
//! // here                      s: may be full, and may be empty
//! ```

use query::Cx;
use types::{Mutability, SignatureQueries, TyKind};

use super::{Analysis, BitSet, Facts, Lookup, MovePath, MovePaths};
use crate::*;

#[derive(Clone)]
pub struct Initialized {
    pub maybe_full: BitSet,
    pub maybe_empty: BitSet,
}

pub struct MaybeInitialized<'a> {
    pub cx: &'a Cx,
    pub body: &'a Body,
    pub paths: &'a MovePaths,
}

impl Facts for Initialized {
    fn join(&mut self, other: &Initialized) -> bool {
        self.maybe_full.join(&other.maybe_full) | self.maybe_empty.join(&other.maybe_empty)
    }
}

impl Initialized {
    fn set(&mut self, path: MovePath, is_full: bool) {
        self.maybe_full.set(path.index(), is_full);
        self.maybe_empty.set(path.index(), !is_full);
    }
}

impl Analysis for MaybeInitialized<'_> {
    type Facts = Initialized;

    fn start(&self) -> Initialized {
        let none = BitSet::with_capacity(self.paths.places.len());
        let mut facts = Initialized { maybe_full: none.clone(), maybe_empty: none };
        facts.maybe_empty.insert_range(..);
        for argument in self.body.args() {
            self.access(&mut facts, argument.into(), Access::Store);
        }
        facts
    }

    fn statement(&self, facts: &mut Initialized, statement: &Statement, _: Location) {
        statement.visit_places(|&place, access| self.access(facts, place, access));
        if let StatementKind::StorageDead(local) = statement.kind {
            self.access(facts, local.into(), Access::Move);
        }
    }

    fn terminator(&self, facts: &mut Initialized, terminator: &Terminator, _: Location) {
        terminator.visit_places(|&place, access| {
            if access != Access::CallResult {
                self.access(facts, place, access);
            }
        });
    }

    fn edge(&self, facts: &mut Initialized, from: BasicBlock, to: BasicBlock) {
        if let Some(destination) = self.body.call_result_on(from, to) {
            self.access(facts, destination, Access::CallResult);
        }
        for variant in self.variants_ruled_out(from, to).unwrap_or_default() {
            self.paths.subtree(variant, &mut |path| facts.maybe_full.remove(path.index()));
        }
    }
}

impl MaybeInitialized<'_> {
    fn access(&self, facts: &mut Initialized, place: Place, access: Access) {
        self.paths.effect(self.body, place, access, |path, is_full| facts.set(path, is_full));
        // Through a mutable borrow an enum can become a variant that a `match` had ruled out.
        if let Access::Borrow(BorrowKind::Mut { .. }) | Access::RawBorrow(Mutability::Mut) = access
            && let Lookup::Exact(path) = self.paths.find(place)
        {
            self.paths.subtree(path, &mut |path| facts.maybe_full.insert(path.index()));
        }
    }

    /// If the edge leaves a switch on an enum, the paths of the variants that never take it.
    fn variants_ruled_out(&self, from: BasicBlock, to: BasicBlock) -> Option<Vec<MovePath>> {
        let data = &self.body.blocks[from];
        let (value, cases, otherwise) = data.terminator.kind.as_switch()?;
        let StatementKind::Assign(tag, Rvalue::Discriminant(place)) = data.statements.last()?.kind
        else {
            return None;
        };
        if value.place() != Some(tag) {
            return None;
        }
        let Lookup::Exact(path) = self.paths.find(place) else { return None };
        let TyKind::Adt(def, _) = place.ty(&self.body.locals).kind() else { return None };

        let discriminants = self.cx.discriminants(def);
        let goes_elsewhere = |&child: &MovePath| match self.paths.places[child].projection.last() {
            Some(&Projection::Downcast(variant, _)) => {
                switch_target(cases, otherwise, discriminants[variant as usize]) != to
            }
            _ => false,
        };
        Some(self.paths.children[path].iter().copied().filter(goes_elsewhere).collect())
    }
}
