//! Finds the method that `receiver.name(..)` calls, or the item that `Type::name` names.
//!
//! For each type that autoderef reaches, in order, three receivers are tried: the value, `&` it
//! and `&mut` it. For each, the type's own methods come before those of the traits in scope. The
//! first method whose `self` has exactly that type, and whose impl may apply, is the one.

use base::{DefId, Diagnostic, Edition, HirId, Outcome, Symbol};
use hir::{AssocItem, Expr, HirLookups};
use query::InputQueries;
use traits::{Certainty, Goal, InferCx};
use types::*;

use crate::autoderef::{Autoderef, borrow};
use crate::checker::Checker;

#[derive(Clone, Copy, PartialEq)]
struct Candidate {
    item: AssocItem,
    /// The inherent impl or the trait that declares it.
    container: DefId,
    /// For a trait's member that was found through a bound or a `dyn`, the type that has it.
    self_ty: Option<Ty>,
}

/// The candidates with one name: those that belong to the types, and those of traits in scope.
type Candidates = [Vec<Candidate>; 2];

/// What the candidates are compared with.
#[derive(Clone, Copy)]
enum Wanted {
    /// The type of the `self` parameter.
    Receiver(Ty),
    /// The `Self` of the impl.
    SelfTy(Ty),
}

enum Miss {
    NotFound,
    Private,
    /// Only nightly Rust has it. Like a private one, it gives way to any that can be used.
    Unstable,
    Ambiguous(DefId, DefId),
}

impl Checker<'_> {
    /// Finds the method and its arguments, and adjusts the receiver to suit it.
    pub fn look_up_method(
        &mut self,
        call: &Expr,
        receiver: &Expr,
        ty: Ty,
        segment: &hir::PathSegment,
    ) -> Option<(DefId, GenericArgs)> {
        let ty = self.known(ty, receiver.id);
        let receivers = self.receivers(ty, receiver.id)?;
        let (candidate, steps) = match self.pick_method(ty, &receivers, segment.name) {
            Ok(picked) => picked,
            Err(miss) => {
                self.explain_misses(call.id, ty, &receivers, segment.name);
                return self.report_miss(miss, ty, segment, "method");
            }
        };
        let tried = receivers.iter().position(|it| *it == steps).expect("it is one of them");
        self.explain_misses(call.id, ty, &receivers[..tried], segment.name);
        let adjusted = steps.last().map_or(ty, |last| last.target);
        self.infer.explain(call.id, Outcome::Applied, move |infer| {
            let (cx, name) = (infer.cx, candidate.item.def.name());
            let of = match cx.item(candidate.container).as_trait() {
                Some(_) => format!("the trait `{}`", candidate.container.name()),
                None => format!("`impl {}`", cx.type_of(candidate.container)),
            };
            format!("{of} has a `{name}` whose `self` is a `{}`", infer.resolve(adjusted))
        });
        let is_on_object = candidate.self_ty.is_some_and(|it| matches!(it.kind(), TyKind::Dyn(..)));
        if is_on_object && !self.cx.is_dispatchable(candidate.item.def) {
            let message = format!("`{}` cannot be called on a `dyn`", segment.name);
            let error = Diagnostic::error(segment.id, message);
            return self.no_value(error.note("it requires `Self: Sized`, so it is in no vtable"));
        }
        self.adjust(receiver, steps);
        Some(self.confirm(candidate, Wanted::Receiver(adjusted), segment))
    }

    fn explain_misses(&mut self, at: HirId, ty: Ty, receivers: &[Vec<Adjustment>], name: Symbol) {
        if receivers.is_empty() || !self.cx.journal().is_on() {
            return;
        }
        let tried: List<Ty> =
            receivers.iter().map(|steps| steps.last().map_or(ty, |it| it.target)).collect();
        self.infer.explain(at, Outcome::Declined, move |infer| {
            let tried: Vec<String> =
                infer.resolve(tried).iter().map(|ty| format!("`{ty}`")).collect();
            format!("no `{name}` takes {} as its `self`", tried.join(", nor "))
        });
    }

    /// Finds the function or constant `Type::name`.
    pub fn look_up_associated(
        &mut self,
        ty: Ty,
        segment: &hir::PathSegment,
    ) -> Option<(DefId, GenericArgs)> {
        let candidates = self.candidates(&[ty], segment.name);
        match self.pick(&candidates, Wanted::SelfTy(ty)) {
            Ok(candidate) => Some(self.confirm(candidate, Wanted::SelfTy(ty), segment)),
            Err(miss) => self.report_miss(miss, ty, segment, "function, constant or variant"),
        }
    }

    pub fn has_method(&mut self, ty: Ty, name: Symbol, at: HirId) -> bool {
        self.receivers(ty, at)
            .is_some_and(|receivers| self.pick_method(ty, &receivers, name).is_ok())
    }

    pub fn has_associated(&mut self, ty: Ty, name: Symbol) -> bool {
        let candidates = self.candidates(&[ty], name);
        self.pick(&candidates, Wanted::SelfTy(ty)).is_ok()
    }

    /// Every receiver to try, in order, as the steps that make it. `None` after an error.
    fn receivers(&mut self, ty: Ty, at: HirId) -> Option<Vec<Vec<Adjustment>>> {
        let mut receivers = Vec::new();
        let mut autoderef = Autoderef::new(&self.infer, ty, at);
        loop {
            autoderef.ty = self.known(autoderef.ty, at);
            let then = |more: &[Adjustment]| [&autoderef.steps, more].concat();
            receivers.push(match autoderef.ty.kind() {
                TyKind::Error => return None,
                // A reference is passed by reborrowing it.
                TyKind::Ref(_, mutability, pointee) => then(&[
                    Adjustment { kind: Adjust::Deref, target: pointee },
                    borrow(pointee, mutability, true),
                ]),
                _ => then(&[]),
            });
            receivers
                .extend([Mutability::Not, Mutability::Mut].map(|m| autoderef.borrowed(m, true)));
            if let TyKind::RawPtr(Mutability::Mut, pointee) = autoderef.ty.kind() {
                let kind = Adjust::Pointer(PointerCoercion::MutToConstPointer);
                receivers.push(then(&[Adjustment {
                    kind,
                    target: pointee.raw_pointer(Mutability::Not),
                }]));
            }
            if !autoderef.advance(&mut self.infer) {
                break;
            }
        }
        // A pointer's methods must not be chosen while what it points to could still add some.
        if let TyKind::RawPtr(_, pointee) = autoderef.ty.kind()
            && self.known(pointee, at).has_error()
        {
            return None;
        }
        // Last of all, an array is tried as a slice.
        if let TyKind::Array(element, _) = autoderef.ty.kind() {
            for mutability in [Mutability::Not, Mutability::Mut] {
                let target = Ty::new(TyKind::Slice(element)).reference(mutability);
                let unsize = Adjustment { kind: Adjust::Pointer(PointerCoercion::Unsize), target };
                receivers.push([autoderef.borrowed(mutability, true), vec![unsize]].concat());
            }
        }
        Some(receivers)
    }

    fn pick_method(
        &mut self,
        ty: Ty,
        receivers: &[Vec<Adjustment>],
        name: Symbol,
    ) -> Result<(Candidate, Vec<Adjustment>), Miss> {
        let type_of = |steps: &Vec<Adjustment>| steps.last().map_or(ty, |last| last.target);
        let borrowed_types = receivers.iter().map(type_of).flat_map(|ty| [Some(ty), ty.pointee()]);
        let types: base::IndexSet<Ty> = borrowed_types.flatten().collect();
        let mut candidates = self.candidates(&Vec::from_iter(types), name);
        candidates.iter_mut().for_each(|group| group.retain(|candidate| candidate.item.has_self));
        let mut miss = Miss::NotFound;
        // Before 2024 a boxed slice had no `into_iter` of its own, and old code still gets the slice's.
        let is_skipped = |steps: &&Vec<Adjustment>| {
            let is_boxed_slice = self
                .cx
                .boxed_ty(type_of(steps))
                .is_some_and(|it| matches!(it.kind(), TyKind::Slice(_)));
            name == "into_iter" && is_boxed_slice && self.cx.options().edition < Edition::E2024
        };
        for steps in receivers.iter().filter(|steps| !is_skipped(steps)).collect::<Vec<_>>() {
            match self.pick(&candidates, Wanted::Receiver(type_of(steps))) {
                Ok(candidate) => return Ok((candidate, steps.clone())),
                Err(Miss::NotFound) => {}
                Err(refused @ (Miss::Private | Miss::Unstable)) => miss = refused,
                Err(ambiguous) => return Err(ambiguous),
            }
        }
        Err(miss)
    }

    fn candidates(&self, types: &[Ty], name: Symbol) -> Candidates {
        let add = |group: &mut Vec<Candidate>, container: DefId, self_ty| {
            let member = self.cx.item(container).member(name, false);
            let member = member.filter(|member| self.cx.exists_for(member.def, self.owner));
            let found = member.map(|item| Candidate { item, container, self_ty });
            group.extend(found.filter(|found| !group.contains(found)));
        };
        let [mut own, mut in_scope] = Candidates::default();
        let inherent = self.cx.impls_of(None);
        for &ty in types {
            for &block in ty.head().map_or(&[][..], |head| inherent.with_head(Some(head))) {
                add(&mut own, block, None);
            }
            let bounds = match ty.kind() {
                TyKind::Param(_) => self.infer.env.assumptions.to_vec(),
                _ => traits::dyn_predicates(self.cx, ty),
            };
            for bound in bounds.into_iter().filter_map(Predicate::as_trait) {
                if bound.self_ty().erase_regions() == ty {
                    add(&mut own, bound.def, Some(ty));
                }
            }
        }
        self.traits_in_scope.iter().for_each(|&def| add(&mut in_scope, def, None));
        [own, in_scope]
    }

    fn pick(&mut self, candidates: &Candidates, wanted: Wanted) -> Result<Candidate, Miss> {
        let mut miss = Miss::NotFound;
        for group in candidates {
            let mut applicable = group.clone();
            applicable.retain(|&candidate| may_apply(&mut self.infer, candidate, wanted));
            let visible = |candidate: &Candidate| {
                self.cx.item(candidate.container).as_trait().is_some()
                    || self.cx.item(candidate.item.def).visibility.allows(self.owner)
            };
            if !applicable.iter().all(visible) {
                miss = Miss::Private;
                applicable.retain(visible);
            }
            let stable = |it: &Candidate| !self.cx.is_unstable_for(it.item.def, self.owner);
            if !applicable.iter().all(stable) {
                miss = Miss::Unstable;
                applicable.retain(stable);
            }
            match applicable[..] {
                [] => {}
                [first, second, ..] if first.item != second.item => {
                    return Err(Miss::Ambiguous(first.item.def, second.item.def));
                }
                [first, ..] => return Ok(first),
            }
        }
        Err(miss)
    }

    fn confirm(
        &mut self,
        candidate: Candidate,
        wanted: Wanted,
        segment: &hir::PathSegment,
    ) -> (DefId, GenericArgs) {
        let def = candidate.item.def;
        let parent_args = match_self(&mut self.infer, candidate, wanted, &segment.id.into());
        let parent_args = parent_args.expect("it matched a moment ago");
        (def, self.written_args(def, Some(segment), &parent_args, segment.id))
    }

    fn report_miss<T>(
        &mut self,
        miss: Miss,
        ty: Ty,
        segment: &hir::PathSegment,
        what: &str,
    ) -> Option<T> {
        let (name, at, ty) = (segment.name, segment.id, self.infer.resolve(ty));
        let error = match miss {
            _ if ty.has_error() => return None,
            Miss::Private => Diagnostic::coded("E0624", at, format!("`{name}` is private")),
            Miss::Unstable => Diagnostic::unstable(at, name),
            Miss::Ambiguous(first, second) => {
                Diagnostic::coded("E0034", at, format!("`{name}` could be several things"))
                    .note(format!("both `{first}` and `{second}` apply"))
            }
            Miss::NotFound if matches!(ty.kind(), TyKind::Infer(_)) => Diagnostic::coded(
                "E0689",
                at,
                format!("`{name}` is called on a `{ty}`, which could be several types"),
            )
            .help("give the number a type, as in `2_i32` or `2.0_f64`"),
            Miss::NotFound => {
                let import = self.trait_to_import(ty, name, at);
                crate::errors::no_such_member(self.cx, ty, name, what, at, import)
            }
        };
        self.error(error);
        None
    }
}

/// Unifies the candidate with what is wanted, and returns the arguments of its impl or trait.
fn match_self(
    infer: &mut InferCx,
    candidate: Candidate,
    wanted: Wanted,
    cause: &traits::Cause,
) -> Option<GenericArgs> {
    let cx = infer.cx;
    let args = infer.fresh_args(candidate.item.def);
    let self_ty = match cx.item(candidate.container).as_trait() {
        Some(_) => args.type_at(0),
        None => cx.type_of(candidate.container).substitute(args),
    };
    if let Some(known) = candidate.self_ty {
        infer.unify(self_ty, known).ok()?;
    }
    let (declared, actual, variance) = match wanted {
        Wanted::Receiver(ty) => {
            (cx.fn_sig(candidate.item.def).inputs[0].substitute(args), ty, Variance::Contravariant)
        }
        Wanted::SelfTy(ty) => (self_ty, ty, Variance::Invariant),
    };
    let declared = infer.normalize(declared, cause);
    infer.relate(declared, actual, variance).ok()?;
    Some(args.prefix(cx.generics_of(candidate.item.def).parent_count))
}

/// An impl for `for<'a> fn(&'a u8)` gives no method to a `fn(&'static u8)`.
fn may_apply(infer: &mut InferCx, candidate: Candidate, wanted: Wanted) -> bool {
    let holds = |infer: &mut InferCx| {
        infer.solve_new(|infer| applies(infer, candidate, wanted).is_some()) != Certainty::No
    };
    let (Wanted::Receiver(ty) | Wanted::SelfTy(ty)) = wanted;

    // The result of a recursive call has the methods that any caller would find on it.
    let opened = std::mem::take(&mut infer.opened);
    let applies =
        infer.probe(holds) && (!has_lifetime_under_binder(ty) || infer.passes_leak_check(holds));
    infer.opened = opened;
    applies
}

/// Whether a function pointer or a `dyn` in the type has a lifetime that could be a `for<..>`'s. The
/// signature of a closure does not count: no impl can be for one closure.
fn has_lifetime_under_binder(ty: Ty) -> bool {
    fn has_lifetime(value: impl Foldable) -> bool {
        value.has_regions() || value.has_erased_regions()
    }
    match ty.kind() {
        _ if !has_lifetime(ty) => false,
        TyKind::FnPtr(_) => true,
        TyKind::Dyn(bounds, _) => has_lifetime(bounds),
        TyKind::Adt(_, args) => args.types().any(has_lifetime_under_binder),
        _ => ty.pointee().is_some_and(has_lifetime_under_binder),
    }
}

/// Also requires what the impl or trait does. The method's own bounds play no part in the choice.
fn applies(infer: &mut InferCx, candidate: Candidate, wanted: Wanted) -> Option<()> {
    let cause = traits::Cause::default();
    let args = match_self(infer, candidate, wanted, &cause)?;
    match infer.cx.item(candidate.container).as_trait() {
        Some(_) => infer.require(Goal::Trait(TraitRef { def: candidate.container, args }), &cause),
        None => infer.require_bounds(candidate.container, args, &cause),
    }
    Some(())
}
