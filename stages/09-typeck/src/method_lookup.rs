//! Finds the method that `receiver.name(..)` calls, or the item that `Type::name` names.
//!
//! For each type that autoderef reaches, in order, three receivers are tried: the value, `&` it
//! and `&mut` it. The first for which some method has exactly that type of `self` is the one. For
//! `name.len()`, where `name` is a `Box<String>`:
//!
//! ```text
//! name      Box<String>     &Box<String>     &mut Box<String>
//! *name     String          &String  ✓       &mut String
//! **name    str             &str             &mut str
//! ```
//!
//! So the call is `String::len(&*name)`, and `str::len` is never reached. If the last row is an
//! array, `&[T]` and `&mut [T]` follow it.
//!
//! This file makes the list of receivers and goes down it.
//! [`method_candidates`](crate::method_candidates) chooses among the methods for one receiver.

use base::{DefId, Edition, HirId, IndexSet, Outcome, Symbol};
use hir::{Expr, HirLookups, PathSegment};
use query::InputQueries;
use types::*;

use crate::autoderef::{Autoderef, TwoPhase, borrow};
use crate::checker::Checker;
use crate::errors;
use crate::method_candidates::{Candidate, Miss, Wanted};

/// One way to pass the value before the `.` as `self`.
struct Receiver {
    steps: Vec<Adjustment>,
    /// The type that those steps give.
    ty: Ty,
}

/// What a name was looked up as.
#[derive(Clone, Copy)]
pub(crate) enum Sought {
    /// `value.name()`
    Method,
    /// `Type::name`
    AssociatedItem,
}

impl Receiver {
    /// The dereferences so far, and then some `more` steps.
    fn after(autoderef: &Autoderef, more: &[Adjustment]) -> Receiver {
        let ty = more.last().map_or(autoderef.ty, |last| last.target);
        Receiver { steps: [&autoderef.steps, more].concat(), ty }
    }
}

impl Checker<'_> {
    /// Finds the method and its arguments, and adjusts the receiver to suit it.
    pub fn look_up_method(
        &mut self,
        call: &Expr,
        receiver: &Expr,
        ty: Ty,
        segment: &PathSegment,
    ) -> Option<(DefId, GenericArgs)> {
        let ty = self.known(ty, receiver.id);
        let mut receivers = self.receivers(ty, receiver.id)?;
        let edition = match call.kind {
            hir::ExprKind::MethodCall { edition, .. } => edition,
            _ => self.cx.options().edition,
        };
        let (candidate, position) = match self.pick_method(&receivers, segment.name, edition) {
            Ok(picked) => picked,
            Err(miss) => {
                self.explain_misses(call.id, &receivers, segment.name);
                self.report_miss(miss, ty, segment, Sought::Method);
                return None;
            }
        };
        self.explain_misses(call.id, &receivers[..position], segment.name);
        let chosen = receivers.swap_remove(position);
        self.explain_choice(call.id, candidate, chosen.ty);

        if candidate.is_of_object() && !self.cx.is_dispatchable(candidate.item.def) {
            return self.no_value(errors::method_in_no_vtable(segment));
        }
        self.adjust(receiver, chosen.steps);
        Some(self.instantiate_candidate(candidate, Wanted::Receiver(chosen.ty), segment))
    }

    /// Finds the function or constant `Type::name`. Nothing is dereferenced or borrowed for that.
    pub fn look_up_associated(
        &mut self,
        ty: Ty,
        segment: &PathSegment,
    ) -> Option<(DefId, GenericArgs)> {
        let candidates = self.candidates([ty], segment.name);
        let miss = match self.pick(&candidates, Wanted::SelfTy(ty)) {
            Ok(candidate) => {
                return Some(self.instantiate_candidate(candidate, Wanted::SelfTy(ty), segment));
            }
            Err(miss) => miss,
        };
        if let Miss::NotFound = miss
            && let Some(candidate) = self.member_of_reference(ty, segment.name)
        {
            return Some(self.use_unimplemented(candidate, ty, segment));
        }
        self.report_miss(miss, ty, segment, Sought::AssociatedItem);
        None
    }

    /// `str::from` finds the trait that a `&str` has.
    fn member_of_reference(&mut self, ty: Ty, name: Symbol) -> Option<Candidate> {
        let of_traits = self.candidates([], name);
        let references = [Mutability::Not, Mutability::Mut].map(|it| ty.reference(it));
        references.into_iter().find_map(|it| self.pick(&of_traits, Wanted::SelfTy(it)).ok())
    }

    /// Uses a member of a trait that `ty` lacks, so that the error is about the trait.
    fn use_unimplemented(
        &mut self,
        candidate: Candidate,
        ty: Ty,
        segment: &PathSegment,
    ) -> (DefId, GenericArgs) {
        let (def, args) = self.instantiate_candidate(candidate, Wanted::SelfTy(ty), segment);

        // The proof that fails would leave its guess in the `T` of `From<T>`. So it gets its own.
        let parameters = self.cx.generics_of(def).parent_count;
        if parameters > 1 {
            let (_, own) = self.instantiate_candidate(candidate, Wanted::SelfTy(ty), segment);
            self.infer.require_bounds(def, own, &segment.id.into());
            self.solve();
            if self.results.has_errors {
                self.infer.poison(Ty::tuple(args.prefix(parameters).types().skip(1)));
            }
        }
        (def, args)
    }

    pub fn has_method(&mut self, ty: Ty, name: Symbol, at: HirId) -> bool {
        let edition = self.cx.options().edition;
        self.receivers(ty, at)
            .is_some_and(|receivers| self.pick_method(&receivers, name, edition).is_ok())
    }

    pub fn has_associated(&mut self, ty: Ty, name: Symbol) -> bool {
        let candidates = self.candidates([ty], name);
        self.pick(&candidates, Wanted::SelfTy(ty)).is_ok()
    }

    /// Every receiver to try, in order. `None` after an error.
    fn receivers(&mut self, ty: Ty, at: HirId) -> Option<Vec<Receiver>> {
        let mut receivers = Vec::new();
        let mut autoderef = Autoderef::new(&self.infer, ty, at);
        loop {
            autoderef.ty = self.known(autoderef.ty, at);
            if autoderef.ty.kind() == TyKind::Error {
                return None;
            }
            push_value_and_borrows(&mut receivers, &autoderef);
            if !autoderef.advance(&mut self.infer) {
                break;
            }
        }

        // Which methods a `*const ?0` has depends on `?0`: only a `*const [T]` has `len`.
        if let TyKind::RawPtr(_, pointee) = autoderef.ty.kind()
            && self.known(pointee, at).has_error()
        {
            return None;
        }
        if let TyKind::Array(element, _) = autoderef.ty.kind() {
            push_slices(&mut receivers, &autoderef, element);
        }
        Some(receivers)
    }

    /// The method for the first receiver that has one, and the position of that receiver.
    fn pick_method(
        &mut self,
        receivers: &[Receiver],
        name: Symbol,
        edition: Edition,
    ) -> Result<(Candidate, usize), Miss> {
        // A method that takes a `&String` is in an impl for `&String`, or in one for `String`.
        let mut self_types = IndexSet::default();
        for receiver in receivers {
            self_types.insert(receiver.ty);
            self_types.extend(receiver.ty.pointee());
        }
        let candidates = self.candidates(self_types, name).methods_only();

        let mut miss = Miss::NotFound;
        for (position, receiver) in receivers.iter().enumerate() {
            let wanted = Wanted::Receiver(receiver.ty);
            let picked = if self.is_too_new(receiver.ty, name, edition) {
                let into_iterator = self.cx.lang_item(hir::LangItem::IntoIterator);
                self.pick(&candidates.without_trait(into_iterator), wanted)
            } else {
                self.pick(&candidates, wanted)
            };
            match picked {
                Ok(candidate) => return Ok((candidate, position)),
                Err(Miss::NotFound) => {}
                // It is the error only if no later receiver has a method that can be used.
                Err(refused @ (Miss::Private | Miss::Unstable)) => miss = refused,
                Err(ambiguous @ Miss::Ambiguous(..)) => return Err(ambiguous),
            }
        }
        Err(miss)
    }

    /// An array had no `into_iter` of its own before 2021, nor a boxed slice before 2024. Old code
    /// still gets that of a reference.
    fn is_too_new(&self, receiver: Ty, name: Symbol, edition: Edition) -> bool {
        if name != "into_iter" {
            return false;
        }
        match self.cx.boxed_ty(receiver) {
            Some(boxed) => matches!(boxed.kind(), TyKind::Slice(_)) && edition < Edition::E2024,
            None => matches!(receiver.kind(), TyKind::Array(..)) && edition < Edition::E2021,
        }
    }

    fn explain_misses(&mut self, at: HirId, receivers: &[Receiver], name: Symbol) {
        if receivers.is_empty() || !self.cx.journal().is_on() {
            return;
        }
        let tried: List<Ty> = receivers.iter().map(|receiver| receiver.ty).collect();
        self.infer.explain(at, Outcome::Declined, move |infer| {
            let tried: Vec<String> =
                infer.resolve(tried).iter().map(|ty| format!("`{ty}`")).collect();
            format!("no `{name}` that is usable here takes {} as its `self`", tried.join(", nor "))
        });
    }

    fn explain_choice(&mut self, at: HirId, candidate: Candidate, receiver: Ty) {
        self.infer.explain(at, Outcome::Applied, move |infer| {
            let Candidate { item, container, .. } = candidate;
            let of = if infer.cx.item(container).as_trait().is_some() {
                format!("the trait `{}`", container.name())
            } else {
                format!("`impl {}`", infer.cx.type_of(container))
            };
            format!(
                "{of} has a method `{}` whose `self` is `{}`",
                item.def.name(),
                infer.resolve(receiver)
            )
        });
    }

    /// Whether `ty` is a number that is not decided yet, and could become one that has the method, if
    /// need be from a trait that is not in scope.
    fn some_number_has(&mut self, ty: Ty, method: &PathSegment) -> bool {
        let TyKind::Infer(_) = ty.kind() else { return false };
        let integers = [IntTy::I32, IntTy::U8].map(Ty::int);
        let mut numbers = integers.into_iter().chain([Ty::new(TyKind::Float(FloatTy::F64))]);
        numbers.any(|number| {
            let &PathSegment { name, id, .. } = method;
            self.infer.can_unify(ty, number)
                && (self.has_method(number, name, id)
                    || !self.traits_to_import(number, name, Sought::Method, id).is_empty())
        })
    }

    fn report_miss(&mut self, miss: Miss, ty: Ty, segment: &PathSegment, sought: Sought) {
        let ty = self.infer.resolve(ty);
        if ty.has_error() {
            return;
        }
        let error = match miss {
            Miss::Private => errors::private_member(segment),
            Miss::Unstable => errors::unstable_member(segment),
            Miss::Ambiguous(first, second) => {
                let fixes = [first, second].map(|method| self.name_the_trait(method, segment));
                errors::ambiguous_member(first, second, segment).fixes(fixes.into_iter().flatten())
            }
            Miss::NotFound if self.some_number_has(ty, segment) => {
                errors::method_of_undecided_number(ty, segment, self.decide_number(ty, segment))
            }
            Miss::NotFound => {
                let fixes = self.mend_missing_member(ty, segment, sought);
                errors::no_such_member(self.cx, ty, segment, sought, fixes)
            }
        };
        self.error(error);
    }
}

/// One row of the table: the type that autoderef has reached, then `&` it, then `&mut` it.
fn push_value_and_borrows(receivers: &mut Vec<Receiver>, autoderef: &Autoderef) {
    let ty = autoderef.ty;
    if let TyKind::Ref(_, mutability, pointee) = ty.kind() {
        // A reference is passed by reborrowing it, so that a `&mut` is not moved.
        let deref = Adjustment { kind: Adjust::Deref, target: pointee };
        receivers.push(Receiver::after(
            autoderef,
            &[deref, borrow(pointee, mutability, TwoPhase::Allowed)],
        ));
    } else {
        receivers.push(Receiver::after(autoderef, &[]));
    }

    for mutability in [Mutability::Not, Mutability::Mut] {
        receivers.push(Receiver::after(autoderef, &[borrow(ty, mutability, TwoPhase::Allowed)]));
    }

    // A `*mut T` has the methods of `*const T` too.
    if let TyKind::RawPtr(Mutability::Mut, pointee) = ty.kind() {
        let kind = Adjust::Pointer(PointerCoercion::MutToConstPointer);
        let target = pointee.raw_pointer(Mutability::Not);
        receivers.push(Receiver::after(autoderef, &[Adjustment { kind, target }]));
    }
}

/// Last of all, an array is tried as a slice.
fn push_slices(receivers: &mut Vec<Receiver>, array: &Autoderef, element: Ty) {
    for mutability in [Mutability::Not, Mutability::Mut] {
        let target = Ty::new(TyKind::Slice(element)).reference(mutability);
        let unsize = Adjustment { kind: Adjust::Pointer(PointerCoercion::Unsize), target };
        receivers.push(Receiver::after(
            array,
            &[borrow(array.ty, mutability, TwoPhase::Allowed), unsize],
        ));
    }
}
