//! Applies the lifetimes that are written in a body.
//!
//! ```text
//! let name: &'static str = ..        the variable's '1 is 'static
//! Parser::<'a>::new(..)              the call's '2 is 'a
//! ```
//!
//! A written type must also be one that can exist, both as it stands and normalized.

use base::{DefId, HirId};
use hir::{HirLookups, ItemKind};
use mir::{Local, Place};
use traits::regions::Category;
use types::*;

use super::Walk;

impl Walk<'_, '_> {
    /// A variable has exactly the type that is written for it.
    pub fn declaration(&mut self, local: Local) {
        let declaration = &self.body.locals[local];
        if declaration.name.is_some()
            && let Some(&Annotation::Type(written)) = self.annotation(declaration.origin.node)
        {
            self.constraints.at(declaration.origin).because(Category::Annotation);
            let written = self.written_ty(written);
            self.constraints.relate(self.locals[local], written, Variance::Invariant);
        }
    }

    pub fn ascription(&mut self, place: Place, variance: Variance) {
        self.constraints.because(Category::Annotation);
        let found = self.place_ty(place);
        match self.annotation(self.constraints.cause.origin.node).copied() {
            Some(Annotation::Type(written)) => {
                let written = self.written_ty(written);
                self.constraints.relate(found, written, variance);
            }
            Some(Annotation::Path { def, args, self_ty }) => {
                let args = self.written_args(def, args, self_ty);
                let owner = self.cx.owner_of(def);
                let written = self.constraints.normalize(self.cx.type_of(owner).substitute(args));
                self.constraints.prove_bounds(def, args);

                // A constant is compared with the value, and so must be able to stand in for it.
                let is_constant = matches!(self.cx.item(owner).kind, ItemKind::Const(_));
                let variance = if is_constant { Variance::Contravariant } else { variance };
                self.constraints.relate(found, written, variance);
            }
            Some(Annotation::Signature(_)) | None => {
                self.constraints.note_gap("an ascription has no written type".to_owned());
            }
        }
    }

    /// The arguments for a use of `def` by the current statement, with variables for their
    /// lifetimes, and tied to those in its path if it has any.
    pub fn args_of_path(&mut self, def: DefId, erased: GenericArgs) -> GenericArgs {
        let args = self.constraints.renumber(erased);
        if let Some(&Annotation::Path { def: named, args: written, self_ty }) =
            self.annotation(self.constraints.cause.origin.node)
            && named == def
        {
            let category = self.constraints.cause.category;
            self.constraints.because(Category::Annotation);
            let written = self.written_args(def, written, self_ty);
            self.constraints.equate_args(args, written);
            self.constraints.because(category);
        }
        args
    }

    fn annotation(&self, node: HirId) -> Option<&Annotation> {
        self.results.annotations.get(node)
    }

    fn written_ty(&mut self, written: Ty) -> Ty {
        let written = self.constraints.renumber(written);
        self.require_both_well_formed(written)
    }

    fn written_args(&mut self, def: DefId, args: GenericArgs, self_ty: Option<Ty>) -> GenericArgs {
        let args = self.constraints.renumber(args);
        for written in args.types() {
            self.constraints.require_well_formed(written);
        }
        let args = self.constraints.normalize(args);

        if let Some(written) = self_ty {
            let written = self.written_ty(written);
            let declared = self.constraints.normalize(self.self_ty_of(def).substitute(args));
            self.constraints.relate(written, declared, Variance::Invariant);
        }
        args
    }

    /// The type that can stand before the name of a member or a variant, in terms of its parameters.
    fn self_ty_of(&self, def: DefId) -> Ty {
        match self.cx.container_of(def) {
            Some(of) if of.as_trait().is_some() => self.cx.generics_of(def).identity().type_at(0),
            Some(block) => self.cx.type_of(block.def),
            None => self.cx.type_of(self.cx.owner_of(def)),
        }
    }
}
