//! Calls of functions, methods and closures, and their arguments.
//!
//! ```text
//! parse(text)        a function or a function pointer is called directly
//! callback(1)        anything else through a trait: Fn::call(&callback, (1,))
//! text.len()         method lookup makes it str::len(&*text)
//! ```
//!
//! Each way ends with a signature, and the arguments are coerced to its inputs.

use base::{HirId, Origin, Part};
use hir::{Expr, ExprKind, HirLookups};
use traits::{Goal, Obligation};
use types::*;

use crate::autoderef::{Autoderef, TwoPhase};
use crate::checker::{Checker, Expect};
use crate::errors;

#[derive(Clone, Copy)]
pub(crate) enum CallKind {
    /// Of a function, a function pointer or a method.
    Direct,
    /// Through `Fn`, `FnMut` or `FnOnce`.
    ThroughTrait,
}

/// A call of a closure whose kind is not known yet, so that the trait to call through is not.
pub(crate) struct DeferredCall<'a> {
    call: &'a Expr,
    callee: &'a Expr,
    autoderef: Autoderef,
    inputs: List<Ty>,
}

impl<'a> Checker<'a> {
    pub fn check_call(
        &mut self,
        call: &'a Expr,
        callee: &'a Expr,
        args: &'a [Expr],
        expect: Expect,
    ) -> Ty {
        self.call_parts.insert(callee.id, (callee.id, args));
        let callee_ty = self.check_expr(callee, Expect::Nothing);
        if let (Some(container), [path]) = (self.container_of_offset(callee_ty), args) {
            self.check_field_path(path, container);
            return Ty::usize();
        }
        if matches!(callee_ty.kind(), TyKind::FnDef(..)) && matches!(callee.kind, ExprKind::Path(_))
        {
            self.move_annotation(callee.id, call.id);
        }

        let Some((sig, kind)) = self.find_callable(call, callee, callee_ty, args.len()) else {
            let callee_ty = self.infer.resolve(callee_ty);
            if !callee_ty.has_error() {
                self.error(errors::not_callable(callee_ty, callee.id));
            }
            return self.check_arguments_of_error(args);
        };
        let output = self.check_arguments(call, sig, args, expect, kind);
        self.require_sized_arguments(args, sig);
        output
    }

    /// Dereferences the callee until it is something that can be called, and gives its signature.
    fn find_callable(
        &mut self,
        call: &'a Expr,
        callee: &'a Expr,
        callee_ty: Ty,
        arg_count: usize,
    ) -> Option<(FnSig, CallKind)> {
        let mut autoderef = Autoderef::new(&self.infer, callee_ty, callee.id);
        loop {
            autoderef.ty = self.known(autoderef.ty, callee.id);
            if let Some(sig) = self.infer.signature_of(autoderef.ty, &call.id.into()) {
                // Which trait a closure is called through depends on its kind, which comes last.
                if let TyKind::Closure(..) = autoderef.ty.kind() {
                    self.calls.push(DeferredCall { call, callee, autoderef, inputs: sig.inputs });
                    return Some((sig, CallKind::ThroughTrait));
                }
                self.adjust(callee, autoderef.steps);
                return Some((sig, CallKind::Direct));
            }

            if let Some(sig) = self.try_overloaded_call(call, callee, &autoderef, arg_count) {
                return Some((sig, CallKind::ThroughTrait));
            }
            if !autoderef.advance(&mut self.infer) {
                return None;
            }
        }
    }

    /// A pointer of type `fn(str)` can exist, but there can be no argument to call it with.
    fn require_sized_arguments(&mut self, args: &[Expr], sig: FnSig) {
        for (arg, input) in args.iter().zip(self.infer.resolve(sig.inputs)) {
            if input.is_never_sized() {
                self.require_marker(input, hir::LangItem::Sized, arg.id);
            }
        }
    }

    /// Calls through the first of `Fn`, `FnMut` and `FnOnce` that the callee may implement.
    fn try_overloaded_call(
        &mut self,
        call: &Expr,
        callee: &Expr,
        autoderef: &Autoderef,
        arg_count: usize,
    ) -> Option<FnSig> {
        // `f()` on `f: &mut impl FnMut()` borrows `*f`, so `f` itself need not be mutable.
        let is_outer_reference =
            matches!(autoderef.ty.kind(), TyKind::Ref(..)) && autoderef.steps.is_empty();
        if is_outer_reference || autoderef.ty.kind() == TyKind::Error {
            return None;
        }

        let tuple = self.new_var();
        let trait_args = GenericArgs::of_types([autoderef.ty, tuple]);
        let cx = self.cx;
        let implemented = |kind: &ClosureKind| {
            self.may_hold(TraitRef { def: cx.lang_item(kind.lang_item()), args: trait_args })
        };
        let kind = ClosureKind::ALL.into_iter().find(implemented)?;
        let output = self.call_through_trait(call, callee, autoderef, kind, tuple);

        // The bound or the impl usually says what the inputs are. If not, the arguments will.
        let inputs = if let TyKind::Tuple(inputs) = self.resolved(tuple).kind() {
            inputs
        } else {
            (0..arg_count).map(|_| self.new_var()).collect()
        };
        self.demand(Ty::tuple(inputs), tuple, call.id);
        Some(FnSig::new(inputs, output))
    }

    /// Makes `call` a call of the method of one `Fn` trait, and returns the type of its result.
    fn call_through_trait(
        &mut self,
        call: &Expr,
        callee: &Expr,
        autoderef: &Autoderef,
        kind: ClosureKind,
        inputs: Ty,
    ) -> Ty {
        let (method, steps) = match kind {
            ClosureKind::Fn => ("call", autoderef.borrowed(Mutability::Not, TwoPhase::No)),
            ClosureKind::FnMut => ("call_mut", autoderef.borrowed(Mutability::Mut, TwoPhase::No)),
            ClosureKind::FnOnce => ("call_once", autoderef.steps.clone()),
        };
        self.adjust(callee, steps);
        let trait_args = GenericArgs::of_types([autoderef.ty, inputs]);
        self.use_operator(call, kind.lang_item(), method, trait_args).output
    }

    /// Finishes the calls of the closures whose kinds are known by now.
    pub fn finish_closure_calls(&mut self) {
        for deferred in std::mem::take(&mut self.calls) {
            let TyKind::Closure(_, args) = self.infer.resolve(deferred.autoderef.ty).kind() else {
                continue;
            };
            let DeferredCall { call, callee, ref autoderef, inputs } = deferred;
            match ClosureKind::from_marker(ClosureArgs(args).kind_marker()) {
                Some(kind) => {
                    self.call_through_trait(call, callee, autoderef, kind, Ty::tuple(inputs));
                }
                None => self.calls.push(deferred),
            }
        }
    }

    pub fn check_method_call(
        &mut self,
        call: &Expr,
        receiver: &'a Expr,
        segment: &hir::PathSegment,
        args: &'a [Expr],
        expect: Expect,
    ) -> Ty {
        let receiver_ty = self.check_expr(receiver, Expect::Nothing);
        let Some((method, method_args)) = self.look_up_method(call, receiver, receiver_ty, segment)
        else {
            return self.check_arguments_of_error(args);
        };
        self.call_parts.insert(call.id, (segment.id, args));
        self.use_item(call.id, method, method_args);

        // The receiver is the first argument, and lookup has adjusted it already.
        let sig = self.normalize(self.cx.fn_sig(method).substitute(method_args), call.id);
        self.demand(self.results.adjusted_type_of(receiver.id), sig.inputs[0], receiver.id);
        let inputs = sig.inputs.iter().skip(1).collect();
        self.check_arguments(call, FnSig { inputs, ..sig }, args, expect, CallKind::Direct)
    }

    /// Checks the arguments against a signature, and returns its output.
    fn check_arguments(
        &mut self,
        call: &Expr,
        sig: FnSig,
        args: &'a [Expr],
        expect: Expect,
        kind: CallKind,
    ) -> Ty {
        self.results.has_errors |= sig.has_error();
        if args.len() < sig.inputs.len() || (args.len() > sig.inputs.len() && !sig.variadic) {
            self.error(errors::wrong_argument_count(kind, sig, args.len(), call.id));
            self.check_arguments_of_error(args);
            return sig.output;
        }
        let guesses = self.inputs_if_output_is_expected(sig.inputs, sig.output, expect);

        // Closures go last: the other arguments often decide the types of their parameters.
        for is_round_of_closures in [false, true] {
            self.solve();
            for (position, arg) in args.iter().enumerate() {
                if matches!(arg.kind, ExprKind::Closure(_)) != is_round_of_closures {
                    continue;
                }
                match sig.inputs.get(position) {
                    Some(&input) => self.check_argument(arg, input, guesses[position]),
                    None => self.check_variadic_argument(arg),
                }
            }
        }
        sig.output
    }

    /// C widens a small number that it passes for `...`, and the callee expects that. Rust never
    /// widens by itself.
    fn check_variadic_argument(&mut self, arg: &'a Expr) {
        let ty = self.check_expr(arg, Expect::Nothing);
        let ty = self.resolved(ty);
        let is_narrow = matches!(ty.kind(), TyKind::Bool | TyKind::Float(FloatTy::F32))
            || matches!(ty.kind(), TyKind::Int(int) if int.bits() < 32);
        // A function's own type has no bytes at all, where C expects an address.
        if is_narrow || matches!(ty.kind(), TyKind::FnDef(..)) {
            self.error(errors::unfit_for_variadic(ty, arg.id));
        }
    }

    /// What the inputs would be if the output were the expected type. It is only a guess, since
    /// the output may yet be coerced, so nothing is bound.
    pub fn inputs_if_output_is_expected(
        &mut self,
        inputs: List<Ty>,
        output: Ty,
        expect: Expect,
    ) -> List<Ty> {
        let (Expect::Type(expected) | Expect::Hint(expected)) = expect else { return inputs };
        self.infer.probe(|infer| {
            if infer.unify(output, expected).is_ok() { infer.resolve(inputs) } else { inputs }
        })
    }

    /// Checks an argument or a field's value: `input` is its declared type, and `guess` what the
    /// expected result suggests. The guess lets `Some(&[1, 2])` be an `Option<&[u8]>`.
    pub fn check_argument(&mut self, arg: &'a Expr, input: Ty, guess: Ty) {
        let expect = self.expect_behind_pointer(guess);
        let found = self.check_expr(arg, expect);
        let input = self.resolved(input);
        let guess = self.infer.resolve(guess);

        let use_guess = matches!(expect, Expect::Type(_)) && self.infer.can_unify(guess, input);
        if use_guess && self.try_coerce(arg, found, guess, TwoPhase::Allowed).is_ok() {
            self.demand(guess, input, arg.id);
        } else if self.try_coerce(arg, found, input, TwoPhase::Allowed).is_err() {
            self.report_mismatch(found, input, arg.id);
        }
    }

    /// When a callee's bound fails, the argument with the failing type is to blame, if there is one.
    pub fn culprit(&self, obligation: &Obligation) -> Option<Origin> {
        let origin = obligation.origin?;
        let Some(&(name, args)) = self.call_parts.get(&origin) else {
            let part = if self.is_operator(origin) { Part::Operator } else { Part::Whole };
            return Some(origin.part(part));
        };

        // The callee's own bound is the one at the top of the failed proof.
        let bound = obligation.ancestors().last().unwrap_or(obligation);
        let Some(failing) = subject_of(self.infer.resolve(bound.goal)) else {
            return Some(name.into());
        };
        let has_it = |arg: &&Expr| {
            let ty = self.results.types.get(arg.id).map(|&ty| self.infer.resolve(ty));
            ty.is_some_and(|ty| ty == failing || ty.pointee() == Some(failing))
        };
        Some(args.iter().find(has_it).map_or(name, |arg| arg.id).into())
    }

    /// Whether a node that is no call stands for a member of a trait.
    fn is_operator(&self, node: HirId) -> bool {
        let Some(&(def, _)) = self.results.resolutions.get(node) else { return false };
        self.cx.container_of(def).is_some_and(|container| container.as_trait().is_some())
    }

    /// The callee is wrong, but its arguments may hold mistakes of their own.
    fn check_arguments_of_error(&mut self, args: &'a [Expr]) -> Ty {
        self.results.has_errors = true;
        for arg in args {
            self.check_coerced(arg, Ty::error());
        }
        Ty::error()
    }
}

/// The `T` of `T: Trait`, and of `T::Name == U`.
pub(crate) fn subject_of(goal: Goal) -> Option<Ty> {
    match goal {
        Goal::Trait(bound) => Some(bound.self_ty()),
        Goal::Projection(projection, _) => {
            let TyKind::Projection(_, args) = projection.kind() else { return None };
            Some(args.type_at(0))
        }
        Goal::ClosureKind(..) => None,
    }
}
