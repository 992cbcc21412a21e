//! Calls of functions, methods and closures.
//!
//! ```text
//! parse(text)        a function or a function pointer is called directly
//! callback(1)        anything else through a trait: Fn::call(&callback, (1,))
//! text.len()         method lookup makes it str::len(&*text)
//! ```
//!
//! Each way ends with a signature, and [`arguments`](crate::arguments) coerces to its inputs.

use base::HashMap;
use hir::{Expr, ExprKind, HirLookups};
use types::*;

use crate::autoderef::{Autoderef, TwoPhase};
use crate::checker::{Checker, Expect};
use crate::errors;

#[derive(Clone, Copy)]
pub(crate) enum CallKind {
    /// Of a function, a function pointer or a method.
    Direct,
    /// Through `Fn`, `FnMut` or `FnOnce`, or their `async` twins.
    ThroughTrait,
}

/// A call of a closure whose kind is not known yet, so that the trait to call through is not.
pub(crate) struct DeferredCall<'a> {
    call: &'a Expr,
    callee: &'a Expr,
    autoderef: Autoderef,
    sig: FnSig,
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
                let fix = self.mend_call_of_value(call, callee, callee_ty);
                self.error(errors::not_callable(callee_ty, callee.id).fixes(fix));
            }
            return self.check_arguments_of_error(args);
        };
        if self.is_assembly(callee_ty) {
            self.check_assembly_inputs(sig, args);
            return sig.output;
        }
        let output = self.check_arguments(call, sig, args, expect, kind);
        self.require_sized_arguments(args, sig);
        output
    }

    /// Whether this is the type of the function that an `asm!` has declared.
    pub fn is_assembly(&self, callee: Ty) -> bool {
        let TyKind::FnDef(def, _) = callee.kind() else { return false };
        matches!(self.cx.intrinsic(def), Some(hir::Intrinsic::Assembly(_)))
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
            if let Some(mut sig) = self.infer.signature_of(autoderef.ty, &call.id.into()) {
                // Which trait a closure is called through depends on its kind, which comes last.
                if let TyKind::Closure(..) = autoderef.ty.kind() {
                    // So does the way in which the future of an `async` closure holds it.
                    if AsyncClosure::of(autoderef.ty).is_some() {
                        sig.output = AsyncClosure::future_holding(sig.output, self.new_var());
                    }
                    self.calls.push(DeferredCall { call, callee, autoderef, sig });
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

    /// Calls through the first of the traits for calls that the callee may implement.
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
        let implemented = |through: &CallTrait| {
            self.may_hold(TraitRef { def: cx.lang_item(through.lang_item()), args: trait_args })
        };
        let through = CallTrait::all().find(implemented)?;
        let output = self.call_through_trait(call, callee, autoderef, through, tuple);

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
        through: CallTrait,
        inputs: Ty,
    ) -> Ty {
        let steps = match through.kind {
            ClosureKind::Fn => autoderef.borrowed(Mutability::Not, TwoPhase::No),
            ClosureKind::FnMut => autoderef.borrowed(Mutability::Mut, TwoPhase::No),
            ClosureKind::FnOnce => autoderef.steps.clone(),
        };
        self.adjust(callee, steps);
        let trait_args = GenericArgs::of_types([autoderef.ty, inputs]);
        self.use_operator(call, through.lang_item(), through.method_name(), trait_args).output
    }

    /// Finishes those of the calls whose closures' kinds are known by now. The others are filed in
    /// `waiting`, under the variable for that kind.
    pub fn finish_closure_calls(
        &mut self,
        calls: Vec<DeferredCall<'a>>,
        waiting: &mut HashMap<Ty, Vec<DeferredCall<'a>>>,
    ) {
        for deferred in calls {
            let closure = self.infer.resolve(deferred.autoderef.ty);
            let TyKind::Closure(_, args) = closure.kind() else { continue };
            let marker = ClosureArgs(args).kind_marker();
            let Some(kind) = ClosureKind::from_marker(marker) else {
                waiting.entry(marker).or_default().push(deferred);
                continue;
            };

            let DeferredCall { call, callee, ref autoderef, sig } = deferred;
            let through = CallTrait { kind, is_async: AsyncClosure::of(closure).is_some() };
            let output =
                self.call_through_trait(call, callee, autoderef, through, Ty::tuple(sig.inputs));
            if through.is_async {
                self.demand(output, sig.output, call.id);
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
}
