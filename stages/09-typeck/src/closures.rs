//! Checks a closure's body, in the middle of its parent's.
//!
//! In `v.iter().map(|x| x.len())` the type of `x` must be known before `x.len()` is reached. It
//! comes from what is expected of the closure: `map` has left the obligation
//! `?F: FnMut(&String) -> ?B` on the very variable that the closure is about to become.
//! [`expected_closure`](crate::expected_closure) reads it from there.

use base::{HirId, Outcome};
use hir::Expr;
use types::*;

use crate::checker::{Checker, Expect};
use crate::errors;
use crate::expected_closure::Deduced;

/// A closure whose kind and captures are still to be inferred.
pub(crate) struct CheckedClosure<'a> {
    pub id: HirId,
    pub closure: &'a hir::Closure,
    /// `None` for an `async` block, which has no kind.
    pub args: Option<ClosureArgs>,
    /// The variable that will be the tuple of its captures.
    pub captures: Ty,
    /// How many closures lie around its body, itself included.
    pub depth: u32,
}

impl<'a> Checker<'a> {
    pub fn check_closure(&mut self, expr: &Expr, closure: &'a hir::Closure, expect: Expect) -> Ty {
        let is_async = closure.asyncness().is_some();
        let deduced =
            self.hint(expect).map(|expected| self.deduce(expected, is_async)).unwrap_or_default();
        let written = self.written_signature(&closure.decl, expr.id);
        let sig = self.normalize(written, expr.id);
        let own_binder = self.normalize(bind_elided_lifetimes(written), expr.id);
        let adopted = self.adopt_expected_signature(sig, &deduced, expr.id);
        if let (Some(_), Some(expected)) = (adopted, deduced.bound_sig) {
            self.put_signature_aside(closure.def, expected);
        }
        let bound_sig = adopted.unwrap_or(own_binder);

        self.refuse_own_type_in_signature(sig, expect, expr.id);
        let has_right_count = self.check_parameter_count(sig, &deduced, expr.id);
        // After a mistake, nobody should be asked to annotate the parameters.
        if !has_right_count || self.hint(expect).is_some_and(Ty::has_error) {
            self.infer.poison(Ty::tuple(sig.inputs));
        }

        self.check_closure_body(closure, sig);

        let args = self.new_closure_args(closure, deduced.kind, bound_sig);
        let captures = args.captures_tuple();
        let depth = self.closure_depth + 1;
        self.closures.push(CheckedClosure {
            id: expr.id,
            closure,
            args: Some(args),
            captures,
            depth,
        });
        if has_right_count { Ty::new(TyKind::Closure(closure.def, args.0)) } else { Ty::error() }
    }

    /// Gives the closure the parameters and the result that are expected of it. `None` if none are,
    /// or they do not fit: then the obligation that they came from will say so.
    fn adopt_expected_signature(
        &mut self,
        sig: FnSig,
        deduced: &Deduced,
        closure: HirId,
    ) -> Option<Binder<FnSig>> {
        let expected_inputs = deduced.inputs?;
        let is_open = |ty: Ty| self.infer.shallow(ty).is_unknown();
        let learns_a_type = sig.inputs.iter().any(is_open) && !expected_inputs.iter().any(is_open);

        self.infer.unify(Ty::tuple(sig.inputs), Ty::tuple(expected_inputs)).ok()?;
        if let Some(output) = deduced.output {
            _ = self.infer.unify(sig.output, output);
        }

        let bound_sig = self.bound_as_expected(sig, deduced.bound_sig, closure);
        if learns_a_type {
            self.infer.explain(closure, Outcome::Applied, move |infer| {
                let inputs = infer.resolve(sig.inputs);
                let inputs: Vec<String> = inputs.iter().map(|ty| format!("`{ty}`")).collect();
                format!("to fit what is expected here, this closure takes {}", inputs.join(" and "))
            });
        }
        Some(bound_sig)
    }

    /// The signature, with its lifetimes bound where the expected one has them bound.
    fn bound_as_expected(
        &mut self,
        sig: FnSig,
        expected: Option<Binder<FnSig>>,
        at: HirId,
    ) -> Binder<FnSig> {
        let Some(expected) = expected else { return Binder(sig) };
        let expected = self.normalize(expected, at);
        let as_pointer = |sig| Ty::new(TyKind::FnPtr(sig));
        let fits = self.infer.unify(as_pointer(expected), as_pointer(Binder(sig))).is_ok();
        if fits { expected } else { Binder(sig) }
    }

    /// With `F: Fn(&F)`, the variable that the closure is about to become is in its own signature.
    fn refuse_own_type_in_signature(&mut self, sig: FnSig, expect: Expect, closure: HirId) {
        if let Some(own) = self.hint(expect)
            && own.is_unknown()
            && self.infer.occurs_in(own, sig)
        {
            self.error(errors::closure_in_own_signature(closure));
            self.infer.poison(Ty::tuple(sig.inputs));
        }
    }

    /// Says whether the closure takes as many arguments as it is expected to.
    fn check_parameter_count(&mut self, sig: FnSig, deduced: &Deduced, closure: HirId) -> bool {
        if let Some(expected) = deduced.inputs
            && expected.len() != sig.inputs.len()
        {
            let fix = self.mend_parameter_count(closure, expected);
            self.error(
                errors::wrong_parameter_count(sig.inputs.len(), expected.len(), closure).fixes(fix),
            );
            return false;
        }
        true
    }

    pub fn check_closure_body(&mut self, closure: &'a hir::Closure, sig: FnSig) {
        // No `break` can leave a closure.
        let outer_breakables = std::mem::take(&mut self.breakables);
        self.closure_depth += 1;
        self.check_function(sig, &closure.params, &closure.body);
        self.closure_depth -= 1;
        self.breakables = outer_breakables;
    }

    /// The captures stay unknown until the whole body has been seen. So does the kind, unless a
    /// bound has chosen it.
    fn new_closure_args(
        &mut self,
        closure: &hir::Closure,
        kind: Option<ClosureKind>,
        sig: Binder<FnSig>,
    ) -> ClosureArgs {
        let mut marker = kind.map_or_else(|| self.new_var(), ClosureKind::marker);
        if closure.asyncness().is_some() {
            marker = self.markers_of_async_closure(closure, marker);
        }
        ClosureArgs::new(self.parent_args(), marker, sig, self.new_var())
    }

    /// What the arguments of a closure's type start with.
    pub fn parent_args(&self) -> GenericArgs {
        self.cx.generics_of(self.owner).identity().erase_regions()
    }

    /// The signature as it is written, with a variable for each type that is not.
    fn written_signature(&mut self, decl: &hir::FnDecl, closure: HirId) -> FnSig {
        let inputs: Vec<Ty> = decl.inputs.iter().map(|ty| self.lower_as_written(ty)).collect();
        let written = FnSig::new(inputs, self.lower_as_written(&decl.output));
        if written.types().any(|ty| self.bears_on_lifetimes(ty)) {
            self.results.annotations.insert(closure, Annotation::Signature(written));
        }
        written
    }
}

/// `|s: &str| ..` takes a reference of any lifetime. In `|s| ..`, `s` has one type, and so one.
fn bind_elided_lifetimes(written: FnSig) -> Binder<FnSig> {
    let inputs = written.inputs.fold(&mut BindElided { depth: 0, count: 0 });
    Binder(FnSig { inputs, ..written })
}

/// Gives each erased lifetime the next number of a binder around the whole.
struct BindElided {
    depth: u32,
    count: u32,
}

impl Folder for BindElided {
    /// The lifetime of a `dyn` is that of the reference to it. With no reference, it is inferred.
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let TyKind::Dyn(bounds, region) = ty.kind() {
            return Ty::new(TyKind::Dyn(bounds.fold(self), region));
        }
        let TyKind::Ref(region, mutability, pointee) = ty.kind() else {
            return ty.fold_parts(self);
        };

        let region = region.fold(self);
        let mut pointee = pointee.fold(self);
        if let TyKind::Dyn(bounds, Region::Erased) = pointee.kind() {
            pointee = Ty::new(TyKind::Dyn(bounds, region));
        }
        Ty::new(TyKind::Ref(region, mutability, pointee))
    }

    fn fold_region(&mut self, region: Region) -> Region {
        if region != Region::Erased {
            return region;
        }
        self.count += 1;
        Region::Bound { depth: self.depth, index: self.count - 1 }
    }

    fn cross_binder(&mut self, change: i32) {
        self.depth = self.depth.strict_add_signed(change);
    }
}
