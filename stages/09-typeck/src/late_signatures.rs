//! Finishes the signature of a closure, where it could not be known when the closure was met.
//!
//! ```text
//! fn attach<T: for<'a> Lend<'a>>(make: impl for<'a> Fn(&'a [u8]) -> <T as Lend<'a>>::Out) -> T
//!
//! attach(|bytes| ..)      expected      for<'a> fn(&'a [u8]) -> <?T as Lend<'a>>::Out
//!                         meanwhile     for<'a> fn(&'a [u8]) -> ?R
//!                         in the end    for<'a> fn(&'a [u8]) -> &'a str
//! ```
//!
//! A variable cannot name a lifetime of the `for<..>`, so `?R` becomes a `&str` with none. The
//! expected signature is therefore put aside, and normalized again once `?T` is known.

use base::{DefId, HirId, IndexMap};
use types::*;

use crate::checker::Checker;

/// The signature that each such closure is to have.
#[derive(Default)]
pub(crate) struct LateSignatures(IndexMap<DefId, Binder<FnSig>>);

impl Checker<'_> {
    /// Keeps `expected`, if normalizing it now would lose a lifetime.
    pub fn put_signature_aside(&mut self, closure: DefId, expected: Binder<FnSig>) {
        let must_wait =
            |part: Ty| part.as_alias().is_some() && part.has_escaping_regions() && part.has_infer();
        if self.infer.resolve(expected).any_part(must_wait) {
            self.late_signatures.0.insert(closure, expected);
        }
    }

    /// The signatures that were put aside, as they are now that inference is over.
    pub fn finish_late_signatures(&mut self) -> LateSignatures {
        let mut late = std::mem::take(&mut self.late_signatures);
        for sig in late.0.values_mut() {
            let normalized = self.normalize(self.infer.resolve(*sig), HirId::of_owner(self.owner));
            *sig = self.infer.resolve(normalized);
        }
        // An unknown that is left is reported where the closure's first signature has it.
        late.0.retain(|_, sig| !sig.has_infer());
        late
    }
}

impl LateSignatures {
    /// Gives each closure in `value` its finished signature.
    pub fn apply_to<T: Foldable>(&self, value: T) -> T {
        if self.0.is_empty() { value } else { value.fold(&mut &*self) }
    }
}

impl Folder for &LateSignatures {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let ty = ty.fold_parts(self);
        if let TyKind::Closure(def, args) = ty.kind()
            && let Some(&sig) = self.0.get(&def)
        {
            let own = ClosureArgs(args).sig();
            let exchange = |arg: GenericArg| match arg.as_type().map(Ty::kind) {
                Some(TyKind::FnPtr(it)) if it == own => Ty::new(TyKind::FnPtr(sig)).into(),
                _ => arg,
            };
            return Ty::new(TyKind::Closure(def, args.iter().map(exchange).collect()));
        }
        ty
    }
}
