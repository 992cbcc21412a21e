//! Calls of functions, methods and closures, and their arguments.

use base::{Diagnostic, Origin, Part};
use hir::{Expr, ExprKind, HirLookups};
use traits::{Goal, Obligation};
use types::*;

use crate::autoderef::Autoderef;
use crate::checker::{Checker, Expect};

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
        let mut autoderef = Autoderef::new(&self.infer, callee_ty, callee.id);
        let (sig, code) = loop {
            autoderef.ty = self.known(autoderef.ty, callee.id);
            if let Some(sig) = self.infer.signature_of(autoderef.ty, &call.id.into()) {
                if !matches!(autoderef.ty.kind(), TyKind::Closure(..)) {
                    self.adjust(callee, autoderef.steps);
                    break (sig, "E0061");
                }
                self.calls.push(DeferredCall { call, callee, autoderef, inputs: sig.inputs });
                break (sig, "E0057");
            }
            if let Some(sig) = self.try_overloaded_call(call, callee, &autoderef, args.len()) {
                break (sig, "E0057");
            }
            if !autoderef.advance(&mut self.infer) {
                let callee_ty = self.infer.resolve(callee_ty);
                if !callee_ty.has_error() {
                    self.error(Diagnostic::coded(
                        "E0618",
                        callee.id,
                        format!("a `{callee_ty}` cannot be called"),
                    ));
                }
                return self.check_arguments_of_error(args);
            }
        };
        let output = self.check_arguments(call, sig, args, expect, code);
        for (arg, input) in args.iter().zip(self.infer.resolve(sig.inputs)) {
            if input.is_never_sized() {
                self.require_marker(input, hir::LangItem::Sized, arg.id);
            }
        }
        output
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
        if matches!(autoderef.ty.kind(), TyKind::Error)
            || (matches!(autoderef.ty.kind(), TyKind::Ref(..)) && autoderef.steps.is_empty())
        {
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
        let inputs = match self.resolved(tuple).kind() {
            TyKind::Tuple(inputs) => inputs,
            _ => (0..arg_count).map(|_| self.new_var()).collect(),
        };
        self.demand(Ty::tuple(inputs), tuple, call.id);
        Some(FnSig::new(inputs, output))
    }

    fn call_through_trait(
        &mut self,
        call: &Expr,
        callee: &Expr,
        autoderef: &Autoderef,
        kind: ClosureKind,
        inputs: Ty,
    ) -> Ty {
        let (method, steps) = match kind {
            ClosureKind::Fn => ("call", autoderef.borrowed(Mutability::Not, false)),
            ClosureKind::FnMut => ("call_mut", autoderef.borrowed(Mutability::Mut, false)),
            ClosureKind::FnOnce => ("call_once", autoderef.steps.clone()),
        };
        self.adjust(callee, steps);
        self.use_operator(
            call,
            kind.lang_item(),
            method,
            GenericArgs::of_types([autoderef.ty, inputs]),
        )
        .output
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
        let sig = self.normalize(self.cx.fn_sig(method).substitute(method_args), call.id);
        self.demand(self.results.adjusted_type_of(receiver.id), sig.inputs[0], receiver.id);
        let inputs = sig.inputs.iter().skip(1).collect();
        self.check_arguments(call, FnSig { inputs, ..sig }, args, expect, "E0061")
    }

    /// Checks the arguments against a signature, and returns its output. `code` is the error for
    /// the wrong number of them.
    fn check_arguments(
        &mut self,
        call: &Expr,
        sig: FnSig,
        args: &'a [Expr],
        expect: Expect,
        code: &str,
    ) -> Ty {
        self.results.has_errors |= sig.has_error();
        if args.len() < sig.inputs.len() || (args.len() > sig.inputs.len() && !sig.variadic) {
            let wanted = base::counted(sig.inputs.len(), "argument");
            let message = format!("this call needs {wanted}, and has {}", args.len());
            self.error(Diagnostic::coded(
                if sig.variadic { "E0060" } else { code },
                call.id,
                message,
            ));
            self.check_arguments_of_error(args);
            return sig.output;
        }
        let expected_inputs = self.inputs_if_output_is_expected(sig.inputs, sig.output, expect);
        // Closures go last: the other arguments often decide the types of their parameters.
        for closures in [false, true] {
            self.solve();
            for (position, arg) in args.iter().enumerate() {
                match sig.inputs.get(position) {
                    _ if matches!(arg.kind, ExprKind::Closure(_)) != closures => {}
                    Some(&input) => self.check_argument(arg, input, expected_inputs[position]),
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
        let wanted = match self.resolved(ty).kind() {
            TyKind::Float(FloatTy::F32) => "`f64`",
            TyKind::Int(int) if int.bits() < 32 => "`i32` or `u32`",
            TyKind::Bool => "`i32`",
            TyKind::FnDef(..) => "a function pointer",
            _ => return,
        };
        let message = format!("a `{}` cannot be passed for `...`", self.infer.resolve(ty));
        self.error(
            Diagnostic::coded("E0617", arg.id, message).help(format!("cast it to {wanted}")),
        );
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
        let (input, guess) = (self.resolved(input), self.infer.resolve(guess));
        let use_guess = matches!(expect, Expect::Type(_)) && self.infer.can_unify(guess, input);
        if use_guess && self.try_coerce(arg, found, guess, true).is_ok() {
            self.demand(guess, input, arg.id);
        } else if self.try_coerce(arg, found, input, true).is_err() {
            self.report_mismatch(found, input, arg.id);
        }
    }

    /// When a callee's bound fails, the argument with the failing type is to blame, if there is one.
    pub fn culprit(&self, obligation: &Obligation) -> Option<Origin> {
        let origin = obligation.origin?;
        let Some(&(name, args)) = self.call_parts.get(&origin) else {
            let is_of_trait =
                |def| self.cx.container_of(def).is_some_and(|it| it.as_trait().is_some());
            let is_operator =
                self.results.resolutions.get(origin).is_some_and(|it| is_of_trait(it.0));
            return Some(origin.part(if is_operator { Part::Operator } else { Part::Whole }));
        };
        let failing =
            match self.infer.resolve(obligation.ancestors().last().unwrap_or(obligation).goal) {
                Goal::Trait(bound) => bound.self_ty(),
                Goal::Projection(projection, _)
                    if let TyKind::Projection(_, args) = projection.kind() =>
                {
                    args.type_at(0)
                }
                _ => return Some(name.into()),
            };
        let has_it = |arg: &&Expr| {
            let ty = self.results.types.get(arg.id).map(|&ty| self.infer.resolve(ty));
            ty.is_some_and(|ty| ty == failing || ty.pointee() == Some(failing))
        };
        Some(args.iter().find(has_it).map_or(name, |arg| arg.id).into())
    }

    /// The callee is wrong, but its arguments may hold mistakes of their own.
    fn check_arguments_of_error(&mut self, args: &'a [Expr]) -> Ty {
        self.results.has_errors = true;
        args.iter().for_each(|arg| self.check_coerced(arg, Ty::error()));
        Ty::error()
    }
}
