//! Checks the arguments of a call against a signature.
//!
//! What is expected of the result says what to expect of the arguments:
//!
//! ```text
//! let first: Option<&[u8]> = Some(&[1, 2]);
//!
//! Some: fn(?T) -> Option<?T>       if the result is to be an Option<&[u8]>, ?T would be &[u8]
//! &[1, 2]                          is coerced to that guess, and only then is ?T bound
//! ```

use hir::Expr;
use types::*;

use crate::autoderef::TwoPhase;
use crate::calls::CallKind;
use crate::checker::{Checker, Expect};
use crate::errors;

/// What a parameter or a field would be if the whole had the expected type.
#[derive(Clone, Copy)]
pub(crate) struct Guess {
    ty: Ty,
    /// Whether a value that does not fit it is wrong, whatever the declared type may allow.
    is_binding: bool,
}

impl Guess {
    pub fn new(ty: Ty, expected_of_whole: Expect) -> Guess {
        Guess { ty, is_binding: matches!(expected_of_whole, Expect::Type(_)) }
    }
}

/// A value that does not fit its parameter or its field.
pub(crate) struct Misfit<'a> {
    value: &'a Expr,
    found: Ty,
    expected: Ty,
}

impl<'a> Checker<'a> {
    /// Checks the arguments against a signature, and returns its output.
    pub fn check_arguments(
        &mut self,
        call: &Expr,
        sig: FnSig,
        args: &'a [Expr],
        expect: Expect,
        kind: CallKind,
    ) -> Ty {
        self.results.has_errors |= sig.has_error();
        if args.len() < sig.inputs.len() || (args.len() > sig.inputs.len() && !sig.variadic) {
            self.check_arguments_of_error(args);
            let inputs = self.inputs_if_output_is_expected(sig.inputs, sig.output, expect);
            let fix = self.mend_argument_count(call, FnSig { inputs, ..sig }, args);
            self.error(errors::wrong_argument_count(kind, sig, args.len(), call.id).fixes(fix));
            return sig.output;
        }
        let guesses = self.inputs_if_output_is_expected(sig.inputs, sig.output, expect);

        // Closures go last: the other arguments often decide the types of their parameters.
        let mut misfits = Vec::new();
        for is_round_of_closures in [false, true] {
            self.solve();
            for (position, arg) in args.iter().enumerate() {
                if arg.as_callable_closure().is_some() != is_round_of_closures {
                    continue;
                }
                let Some(&input) = sig.inputs.get(position) else {
                    self.check_variadic_argument(arg);
                    continue;
                };
                let guess = Guess::new(guesses[position], expect);
                if let Err(misfit) = self.check_argument(arg, input, guess) {
                    misfits.push(misfit);
                }
            }
        }

        // By now the later arguments have said all that they can of the types in the message.
        for misfit in misfits {
            self.report_misfit(misfit);
        }
        sig.output
    }

    /// Checks the inputs of an `asm!`. A function's own type has no bytes, so it becomes a pointer.
    pub fn check_assembly_inputs(&mut self, sig: FnSig, operands: &'a [Expr]) {
        for (operand, input) in operands.iter().zip(sig.inputs) {
            let found = self.check_expr(operand, Expect::Nothing);
            let found = self.resolved(found);
            if let TyKind::FnDef(..) = found.kind()
                && let Some(signature) = self.cx.bound_sig(found)
            {
                let pointer = self.normalize(Ty::new(TyKind::FnPtr(signature)), operand.id);
                self.demand(pointer, input, operand.id);
            }
            if self.try_coerce(operand, found, input, TwoPhase::No).is_err() {
                self.report_mismatch(found, input, operand.id);
            }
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
        let expected = match expect {
            Expect::Type(expected) => expected,
            // In `let bytes: &[u8] = &mem::take(list)`, the call cannot give a `[u8]`.
            Expect::Hint(hint) if !self.infer.shallow(hint).is_never_sized() => hint,
            Expect::Hint(_) | Expect::Cast(_) | Expect::Nothing => return inputs,
        };
        self.infer.probe(|infer| {
            if infer.unify(output, expected).is_ok() { infer.resolve(inputs) } else { inputs }
        })
    }

    /// Checks an argument or a field's value, whose declared type is `input`.
    pub fn check_argument(
        &mut self,
        value: &'a Expr,
        input: Ty,
        guess: Guess,
    ) -> Result<(), Misfit<'a>> {
        let expect = self.expect_behind_pointer(guess.ty);
        let found = self.check_expr(value, expect);
        let input = self.resolved(input);
        let guessed = self.infer.resolve(guess.ty);

        if matches!(expect, Expect::Type(_)) && self.infer.can_unify(guessed, input) {
            if self.try_coerce(value, found, guessed, TwoPhase::Allowed).is_ok() {
                self.demand(guessed, input, value.id);
                return Ok(());
            }
            // So `let shape: Rc<dyn Shape> = Rc::clone(&circle);` is wrong, as it is in rustc.
            if guess.is_binding {
                return Err(Misfit { value, found, expected: guessed });
            }
        }
        let coerced = self.try_coerce(value, found, input, TwoPhase::Allowed);
        coerced.map_err(|_| Misfit { value, found, expected: input })
    }

    pub fn report_misfit(&mut self, Misfit { value, found, expected }: Misfit) {
        self.report_mismatch(found, expected, value.id);
    }

    pub fn require_sized_arguments(&mut self, args: &[Expr], sig: FnSig) {
        for (arg, input) in args.iter().zip(self.infer.resolve(sig.inputs)) {
            self.require_sized_input(input, arg.id);
        }
    }

    /// A pointer of type `fn(str)` can exist, but there can be no argument to call it with. That
    /// is said once for each type. Two with lifetimes in them may be different types.
    pub fn require_sized_input(&mut self, input: Ty, at: base::HirId) {
        // A wrong argument may be why the rest of the type is not known.
        if self.results.has_errors && input.has_infer() {
            return;
        }

        // Looking into each struct takes time, and the borrow checker will, if it gets this body.
        let is_unsized =
            input.is_never_sized() || (self.results.has_errors && self.ends_unsized(input));
        if is_unsized && (input.has_erased_regions() || self.unsized_inputs.insert(input)) {
            self.require_marker(input, hir::LangItem::Sized, at);
        }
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

    /// The callee is wrong, but its arguments may hold mistakes of their own.
    pub fn check_arguments_of_error(&mut self, args: &'a [Expr]) -> Ty {
        self.results.has_errors = true;
        for arg in args {
            self.check_coerced(arg, Ty::error());
        }
        Ty::error()
    }
}
