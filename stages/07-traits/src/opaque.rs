//! What an `impl Trait` in a result stands for, which depends on who asks.
//!
//! - To a caller it is a type of its own, of which only the bounds are known.
//! - Inside the function that returns it, it is *opened*: it becomes a variable, which must meet
//!   those bounds. So it is where an impl's method is compared with its trait's.
//! - In a trait's method it is like an associated type. Once the impl is known, it is whatever the
//!   impl's method returns.
//! - After type checking it is *revealed*, and is the type behind it to everyone.

use base::DefId;
use hir::HirLookups;
use types::*;

use crate::{Cause, Failure, InferCx, RegionKind, Selection};

/// An opaque type that has been opened, and the type behind it.
#[derive(Clone, Copy)]
pub struct Opened {
    pub args: GenericArgs,
    pub hidden: Ty,
}

impl InferCx<'_> {
    /// Makes a variable for each opaque type of `function` in its result, and in their bounds.
    /// Returns those bounds, for the caller to require.
    pub fn open_opaque_types(&mut self, function: DefId, result: Ty) -> Vec<(DefId, Predicate)> {
        let mut bounds = Vec::new();
        self.open_those_in(result, function, &mut bounds);
        bounds
    }

    fn open_those_in(
        &mut self,
        value: impl Foldable,
        function: DefId,
        bounds: &mut Vec<(DefId, Predicate)>,
    ) {
        let mut found = Vec::new();
        value.walk(|part| {
            if let TyKind::Opaque(def, args) = part.kind()
                && def.is_within(function)
            {
                found.push((def, args));
            }
        });

        for (def, args) in found {
            if self.opened.contains_key(&def) {
                continue;
            }
            let hidden = self.new_var(InferKind::Any);
            self.opened.insert(def, Opened { args, hidden });

            // `impl Iterator<Item = impl Debug>` has another in its bounds.
            let own = self.cx.item_bounds(def).substitute(args);
            self.open_those_in(own, function, bounds);
            bounds.extend(own.iter().map(|bound| (def, bound)));
        }
    }

    /// The type behind an opaque type that is open, if it has the arguments it was opened with.
    pub fn hidden_behind(&self, opaque: Ty) -> Option<Ty> {
        let TyKind::Opaque(def, args) = opaque.kind() else { return None };
        let opened = self.opened.get(&def)?;
        (self.resolve(args).erase_regions() == opened.args.erase_regions()).then_some(opened.hidden)
    }

    /// The same, for a use of that type. What a recursive call gives is the hidden type only if it
    /// was given the function's own lifetimes, so they are made equal.
    pub(crate) fn look_behind(&mut self, opaque: Ty) -> Option<Ty> {
        let hidden = self.hidden_behind(opaque)?;
        if let TyKind::Opaque(def, args) = opaque.kind()
            && self.keeps_free_regions()
        {
            self.unify_args(args, self.opened[&def].args).ok()?;
        }
        Some(hidden)
    }

    /// Runs `search` as a caller would, to whom each opaque type is a type of its own.
    pub fn with_opaque_types_closed<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let opened = std::mem::take(&mut self.opened);
        let found = search(self);
        self.opened = opened;
        found
    }

    /// Whether normalizing could turn an opaque type that is not open into another type.
    pub(crate) fn may_see_through(&self, opaque: DefId) -> bool {
        self.env.reveal_opaque || self.declaring_trait(opaque).is_some()
    }

    /// The trait, if the opaque type is in the signature of a trait's method.
    fn declaring_trait(&self, opaque: DefId) -> Option<DefId> {
        let container = self.cx.container_of(self.cx.function_returning(opaque))?;
        container.as_trait().is_some().then_some(container.def)
    }

    /// What an opaque type that is not open stands for: itself, if nothing more may be known.
    pub(crate) fn project_opaque(
        &mut self,
        def: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Ty, Failure> {
        let itself = Ty::new(TyKind::Opaque(def, args));
        match self.body_defining(def, args, cause)? {
            Definer::Unknown => Ok(self.resolve(itself)),
            Definer::Override(refined) => Ok(self.normalize(refined, cause)),
            Definer::Own if !self.env.reveal_opaque => Ok(self.resolve(itself)),
            Definer::Own if args.has_infer() => Err(Failure::Ambiguous),
            Definer::Own => Ok(self.normalize(self.revealed(def, args), cause)),
        }
    }

    /// The lifetimes in a hidden type were not kept. Under a `for<'a>` that it captures, they must
    /// not pass for `'static`, which would give the whole the `TypeId` of a type that promises more.
    fn revealed(&self, opaque: DefId, args: GenericArgs) -> Ty {
        let mut hidden = self.cx.hidden_type(opaque);
        if let Some(bound) = args.free_regions().into_iter().find(|&it| self.is_placeholder(it)) {
            hidden = hidden.fill_erased_regions(|_| bound);
        }
        hidden.substitute(args)
    }

    /// What a function hides, its auto traits give away.
    pub(crate) fn type_for_auto_traits(
        &mut self,
        def: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Ty, Failure> {
        match self.body_defining(def, args, cause)? {
            Definer::Unknown => return Err(Failure::NoImpl),
            Definer::Override(refined) => return Ok(refined),
            Definer::Own => {}
        }
        // The lifetimes in it were not kept. Each is `'static`, or one that the opaque type captures.
        let may_borrow = args.free_regions().iter().any(|&region| region != Region::Static);
        let hidden = self.cx.hidden_type(def).fill_erased_regions(|_| {
            if may_borrow { self.new_region(RegionKind::Placeholder) } else { Region::Static }
        });
        Ok(hidden.substitute(args))
    }

    /// For a trait's method that takes selection: an impl may override the method or leave it.
    fn body_defining(
        &mut self,
        opaque: DefId,
        args: GenericArgs,
        cause: &Cause,
    ) -> Result<Definer, Failure> {
        let Some(of_trait) = self.declaring_trait(opaque) else { return Ok(Definer::Own) };
        let trait_args = args.prefix(self.cx.generics_of(of_trait).params.len());
        let selection = self.select(TraitRef { def: of_trait, args: trait_args }, cause)?;
        let Selection::Impl(block, impl_args) = selection else { return Ok(Definer::Unknown) };

        let name = self.cx.function_returning(opaque).name();
        let Some(method) = self.cx.item(block).member(name, false) else { return Ok(Definer::Own) };
        let args = impl_args.iter().chain(args.iter().skip(trait_args.len())).collect();
        Ok(Definer::Override(self.cx.refined_type(method.def, opaque).substitute(args)))
    }
}

/// Whose body says what is behind an opaque type.
enum Definer {
    /// That of the function in whose signature it is written.
    Own,
    /// That of an impl's method, which returns this in its place.
    Override(Ty),
    /// It depends on an impl that is not known.
    Unknown,
}
