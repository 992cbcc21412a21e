//! What must hold for a type to exist at all.
//!
//! ```text
//! &'a HashSet<[T]>        HashSet<[T]>: 'a        [T]: Sized, which is false        T: Sized
//! ```
//!
//! One list serves three purposes. Type checking proves it of the types written in a body, the
//! borrow checker proves it again for its lifetimes, and an item assumes of its own signature the
//! part of it that is about lifetimes.

use base::{DefId, HirId};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

use crate::regions::Outlives;
use crate::{InferCx, errors};

#[derive(Default)]
pub(crate) struct Conditions {
    /// For each reference, what it points to and its lifetime.
    pub references: Vec<(Ty, Region)>,
    pub bounds: Vec<Predicate>,
}

/// Which of the bounds are of use. Most say only that something is `Sized`, and the type of a
/// constant is counted with those.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    All,
    AllButSized,
    Outlives,
}

/// The conditions that are about lifetimes alone, which is what an item assumes.
pub(crate) fn implied_bounds(cx: &Cx, ty: Ty) -> impl Iterator<Item = Outlives> + use<> {
    let Conditions { references, bounds } = conditions(cx, ty, Wanted::Outlives);
    let references = references.into_iter().map(|(ty, region)| (ty.into(), region));
    references.chain(bounds.into_iter().filter_map(Predicate::as_outlives))
}

/// The conditions that are about sizes and the types of constants.
pub fn conditions_of_shape(cx: &Cx, ty: Ty) -> Vec<Predicate> {
    let others = conditions(cx, ty, Wanted::AllButSized).bounds;
    let mut all = conditions(cx, ty, Wanted::All).bounds;
    all.retain(|bound| !others.contains(bound));
    all
}

/// Whether it could depend on a lifetime that a type exists, as it does for `&&T`, and for `Task<T>`
/// if that needs `T: 'static`.
pub fn may_depend_on_lifetimes(cx: &Cx, ty: Ty) -> bool {
    fn may_borrow(value: impl Foldable) -> bool {
        value.has_params() || value.has_regions() || value.has_erased_regions()
    }
    if !may_borrow(ty) && !ty.has_infer() {
        return false;
    }
    let Conditions { references, bounds } = conditions(cx, ty, Wanted::AllButSized);
    references.into_iter().any(|(pointee, _)| may_borrow(pointee))
        || bounds.into_iter().any(|bound| may_borrow(bound) || bound.has_infer())
}

/// The bounds of an item that are wanted, as they are for these arguments.
pub(crate) fn bounds_of(
    cx: &Cx,
    def: DefId,
    args: GenericArgs,
    wanted: Wanted,
) -> impl Iterator<Item = Predicate> {
    let is_wanted = move |bound: &Predicate| match (wanted, bound.0) {
        (Wanted::Outlives, _) => bound.as_outlives().is_some(),
        (Wanted::AllButSized, PredicateKind::Trait(required)) => {
            !cx.is_lang_item(required.def, LangItem::Sized)
        }
        (Wanted::AllButSized, PredicateKind::ConstHasType(..)) => false,
        (Wanted::All | Wanted::AllButSized, _) => true,
    };
    cx.predicates_of(def).iter().filter(is_wanted).map(move |bound| bound.substitute(args))
}

/// A condition on a lifetime of a `for<..>` is left out. It is proven where that is chosen.
pub(crate) fn conditions(cx: &Cx, ty: Ty, wanted: Wanted) -> Conditions {
    let mut search = Search { cx, wanted, found: Conditions::default(), seen: Default::default() };
    ty.fold(&mut search);

    let Conditions { mut references, mut bounds } = search.found;
    references.retain(|(ty, region)| !ty.has_escaping_regions() && !region.has_bound_regions());
    bounds.retain(|bound| !bound.has_escaping_regions());
    Conditions { references, bounds }
}

/// A folder that changes nothing, and collects the conditions of each type that it meets.
struct Search<'cx> {
    cx: &'cx Cx,
    wanted: Wanted,
    found: Conditions,
    seen: base::HashSet<Ty>,
}

impl Folder for Search<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        // A large type may hold the same part many times over.
        if ty.written_size() > 8 && !self.seen.insert(ty) {
            return ty;
        }

        use TyKind::*;
        match ty.kind() {
            Ref(region, _, pointee) => self.found.references.push((pointee, region)),
            Slice(element) => self.require_sized(element),
            Array(element, length) => self.array(element, length),
            // Only the last may be unsized.
            Tuple(elements) => {
                for element in elements.iter().rev().skip(1) {
                    self.require_sized(element);
                }
            }
            Adt(def, args) => self.adt(def, args),
            Projection(def, args) => self.require_bounds(def, args),
            FnDef(def, args) => self.function(ty, def, args),
            Dyn(bounds, region) => self.object(bounds, region),
            // The types in a closure's signature need to exist only when it is called.
            Closure(_, args) | Coroutine(_, args) => {
                ClosureArgs(args).captures_tuple().fold(self);
                return ty;
            }
            Bool | Char | Int(_) | Float(_) | Str | Never | RawPtr(..) | FnPtr(_) | Opaque(..)
            | Param(_) | Infer(_) | Error => {}
        }
        ty.fold_parts(self)
    }
}

impl Search<'_> {
    fn require_sized(&mut self, ty: Ty) {
        if self.wanted == Wanted::All {
            let sized = TraitRef::new(self.cx.lang_item(LangItem::Sized), [ty.shifted_in(1)]);
            self.found.bounds.push(sized.into());
        }
    }

    /// A length that is written out has been checked where it stands.
    fn array(&mut self, element: Ty, length: Const) {
        self.require_sized(element);
        if self.wanted == Wanted::All && length.as_usize().is_none() {
            self.found.bounds.push(Binder(PredicateKind::ConstHasType(length, Ty::usize())));
        }
    }

    fn require_bounds(&mut self, def: DefId, args: GenericArgs) {
        self.found.bounds.extend(bounds_of(self.cx, def, args, self.wanted));
    }

    fn adt(&mut self, def: DefId, args: GenericArgs) {
        if !args.is_empty() {
            self.require_bounds(def, args);
            self.found.bounds.extend(self.cx.outlives_of(def).substitute(args));
        }
    }

    /// A call through `Fn` proves that the arguments' types exist, but takes the result's on trust.
    fn function(&mut self, ty: Ty, def: DefId, args: GenericArgs) {
        self.require_bounds(def, args);
        let Binder(sig) = self.cx.bound_sig(ty).expect("a function has a signature");
        if !sig.output.has_escaping_regions() {
            sig.output.fold(self);
        }
    }

    /// `trait Any: 'static` leaves no room for a `dyn Any + 'a`.
    fn object(&mut self, bounds: Binder<DynTy>, region: Region) {
        let object = Ty::new(TyKind::Dyn(bounds, region));
        // `!` stands for the type behind the `dyn`, and picks out the bounds that are about it.
        let for_any_type = crate::environment::object_bounds_for(self.cx, object, Ty::never());
        for implied in crate::elaborate(self.cx, for_any_type) {
            if let PredicateKind::TypeOutlives(ty, shorter) = implied.0
                && ty.is_never()
                && !matches!(shorter, Region::Bound { depth: 0, .. })
            {
                let outlives = PredicateKind::RegionOutlives(region.shifted_in(1), shorter);
                self.found.bounds.push(Binder(outlives));
            }
        }
    }
}

impl InferCx<'_> {
    /// Requires, but for its lifetimes, that a type which someone wrote can exist.
    pub fn require_well_formed(&mut self, ty: Ty, at: HirId) {
        check_objects(self.cx, ty, at);
        for bound in conditions(self.cx, ty, Wanted::All).bounds {
            self.require_predicate(bound, &at.into());
        }
    }
}

/// Reports each `dyn` in a type whose trait can have no vtable.
pub fn check_objects(cx: &Cx, ty: Ty, at: HirId) {
    ty.walk(|part| {
        if let TyKind::Dyn(bounds, _) = part.kind()
            && let Some(principal) = bounds.0.principal
            && let Some(why) = cx.why_not_dyn_compatible(principal)
        {
            let fix = crate::suggestions::keep_out_of_vtable(cx, principal);
            cx.emit(errors::not_dyn_compatible(principal, why, at).fixes(fix));
        }
    });
}

/// A lifetime that could not be lowered is erased, and has been reported where it is written.
pub fn has_errors(cx: &Cx) -> bool {
    cx.diagnostics().iter().any(base::Diagnostic::is_error)
}

/// Whether something in a declaration could not be lowered, so that what was meant is not known.
pub fn is_damaged(cx: &Cx, declared: impl Foldable) -> bool {
    declared.has_error() || (declared.has_erased_regions() && has_errors(cx))
}
