//! What an item may take as given: its `where` clauses, and what its signature implies.
//!
//! ```text
//! fn first<'a, T>(list: &'a [T]) -> &'a T            T: 'a, or there could be no `&'a [T]`
//! ```
//!
//! Such an *implied bound* is a debt like any other. Whatever type is assumed to exist here must be
//! proven to exist wherever the item is used.

use base::DefId;
use hir::HirLookups;
use types::*;

use super::Constraints;
use crate::environment::is_worth_assuming;
use crate::{Cause, Certainty};

impl Constraints<'_> {
    /// Takes as given an item's `where` clauses, and the header of the impl that it is or is in.
    pub fn assume_surroundings(&mut self, item: DefId) {
        self.assume(self.cx.predicates_of(item));

        let block = self.cx.container_of(item).unwrap_or_else(|| self.cx.item(item));
        if block.as_impl().is_some() {
            self.assume_impl_header(block.def);
        }
    }

    /// Takes these `where` clauses as given, in place of any earlier ones.
    pub fn assume(&mut self, predicates: impl IntoIterator<Item = Predicate>) {
        let written = crate::elaborate(self.cx, predicates).into_iter().filter(is_worth_assuming);
        self.infer.env.assumptions = written.collect();

        // One clause may be needed to normalize another, so all are in place first.
        let normalized = self.infer.env.assumptions.iter().map(|it| self.normalize_in_silence(it));
        let normalized: List<Predicate> = normalized.collect();
        self.infer.env.assumptions = normalized;

        for (longer, shorter) in normalized.iter().filter_map(Predicate::as_outlives) {
            self.free.assume(longer, shorter);
        }
    }

    /// Normalizes something that is assumed. What that needs is not noted here: whoever uses the
    /// item normalizes the same, and must prove it then.
    fn normalize_in_silence<T: Foldable>(&mut self, written: T) -> T {
        if !written.has_aliases() {
            return written;
        }
        let normalized = self.infer.commit_if_ok(|infer| {
            let (normalized, certainty) =
                infer.solve_new_with(|infer| infer.normalize(written, &Cause::default()));
            if certainty == Certainty::Yes { Ok(infer.resolve(normalized)) } else { Err(()) }
        });
        self.infer.take_notes();
        self.infer.forget_projections();
        normalized.unwrap_or(written)
    }

    /// Inside `impl<'a, T> Trait for &'a T`, it is known that `T: 'a`. An impl is chosen by its
    /// normalized header, so whoever uses it knows nothing of how that is written.
    pub fn assume_impl_header(&mut self, block: DefId) {
        match self.cx.impl_trait_ref(block) {
            Some(header) => self.assume_normalized_types_exist(header.args.types()),
            None => self.assume_normalized_types_exist([self.cx.type_of(block)]),
        }
    }

    /// Whoever calls proves that the types in the signature exist, as written and normalized.
    pub fn assume_signature(&mut self, sig: FnSig) {
        for written in sig.types().filter(|ty| ty.has_aliases()) {
            self.assume_type_exists(written);
        }
        self.assume_normalized_types_exist(sig.types());
    }

    pub fn assume_normalized_types_exist(&mut self, types: impl IntoIterator<Item = Ty>) {
        for written in types {
            let normalized = self.normalize_in_silence(written);
            self.assume_type_exists(normalized);
        }
    }

    fn assume_type_exists(&mut self, ty: Ty) {
        if !ty.has_regions() && !ty.has_params() {
            return;
        }
        for (longer, shorter) in crate::well_formed::implied_bounds(self.cx, ty) {
            self.free.assume(longer, shorter);
        }
    }
}
