//! The state of checking one body, and the order in which the work is done.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use base::{DefId, Diagnostic, HashMap, HashSet, HirId};
use hir::editing::Written;
use hir::{HirLookups, HirQueries, ItemKind, LangItem};
use query::Cx;
use signatures::{Inference, TypeLowering};
use traits::{Certainty, Failure, Goal, InferCx};
use types::*;

use crate::branches::Branches;
use crate::calls::DeferredCall;
use crate::casts::DeferredCast;
use crate::closures::CheckedClosure;
use crate::control_flow::Breakable;
use crate::errors;
use crate::late_signatures::LateSignatures;

pub(crate) struct Checker<'a> {
    pub cx: &'a Cx,
    pub owner: DefId,
    pub body: &'a hir::Body,
    pub infer: InferCx<'a>,
    pub results: TypeckResults,
    /// What `return` gives, in the innermost function or closure.
    pub returns: Option<Branches>,
    /// The enclosing loops and labelled blocks.
    pub breakables: Vec<Breakable>,
    /// For the callee or the method call that an obligation may come from: its name and arguments.
    pub call_parts: HashMap<HirId, (HirId, &'a [hir::Expr])>,
    /// Whether the code just checked never finishes.
    pub diverges: bool,
    pub traits_in_scope: Vec<DefId>,
    /// How many closures lie around the code being checked, and around each variable.
    pub closure_depth: u32,
    pub variable_depths: HashMap<HirId, (u32, base::Symbol)>,
    /// The variables of literals, and those that `!` was coerced to. They have a default.
    pub defaultable: Vec<(Ty, HirId)>,
    /// What must wait until the whole body has been seen.
    pub casts: Vec<DeferredCast<'a>>,
    pub calls: Vec<DeferredCall<'a>>,
    pub closures: Vec<CheckedClosure<'a>>,
    pub late_signatures: LateSignatures,
    /// See [`Checker::report_last`].
    pub last_errors: Vec<Diagnostic>,
    /// See [`Checker::require_sized_input`].
    pub unsized_inputs: HashSet<Ty>,
    /// Where a `?` or an `.await` ends, and a trait that it has been reported to lack.
    pub failures_of_sugar: base::HashSet<(Option<base::Span>, TraitRef)>,
    /// Made when the first error asks for a suggestion.
    pub written: OnceCell<Rc<Written<'a>>>,
}

/// What the surroundings want of an expression. It flows down the tree, as types flow up.
#[derive(Clone, Copy)]
pub(crate) enum Expect {
    Nothing,
    /// The value will be coerced to this type.
    Type(Ty),
    /// A guide only, such as the unsized type behind an expected pointer.
    Hint(Ty),
    /// The value will be cast to this type. That guides a literal, and no call or branch.
    Cast(Ty),
}

pub fn typeck(cx: &Cx, owner: DefId) -> Arc<TypeckResults> {
    let Some(body) = cx.hir_body(owner) else { return Arc::default() };
    let mut checker = Checker::new(cx, owner, &body);

    checker.check_body(&body);
    checker.solve();

    // Each of these needs the types as the one before has left them, and may wake obligations.
    checker.apply_defaults();
    checker.solve();
    checker.check_casts();
    checker.solve();
    checker.infer_captures();
    checker.solve();

    checker.put_aside_goals_on_futures();
    checker.refuse_impossible_types(&body);
    Arc::new(checker.write_back(&body))
}

pub fn hidden_type(cx: &Cx, opaque: DefId) -> Ty {
    let results = cx.typeck(cx.function_returning(opaque));
    if results.has_errors {
        return Ty::error();
    }
    results.hidden_types.get(&opaque).copied().unwrap_or(Ty::error())
}

impl<'a> Checker<'a> {
    fn new(cx: &'a Cx, owner: DefId, body: &'a hir::Body) -> Checker<'a> {
        // After a mistake in a bound, whatever fails in the body may be its fault.
        Checker {
            cx,
            owner,
            body,
            infer: InferCx::new(cx, cx.typing_env(owner)),
            results: TypeckResults {
                has_errors: cx.predicates_of(owner).has_error(),
                ..TypeckResults::default()
            },
            returns: None,
            breakables: Vec::new(),
            call_parts: HashMap::default(),
            diverges: false,
            traits_in_scope: body.traits_in_scope.clone(),
            closure_depth: 0,
            variable_depths: HashMap::default(),
            defaultable: Vec::new(),
            casts: Vec::new(),
            calls: Vec::new(),
            closures: Vec::new(),
            late_signatures: LateSignatures::default(),
            last_errors: Vec::new(),
            unsized_inputs: HashSet::default(),
            failures_of_sugar: base::HashSet::default(),
            written: OnceCell::new(),
        }
    }

    fn check_body(&mut self, body: &'a hir::Body) {
        let item = self.cx.item(self.owner);
        let ItemKind::Fn(function) = &item.kind else {
            self.check_constant(&body.value);
            return;
        };

        let written_output = function.decl.output.id;
        let sig = self.signature_from_inside(written_output);
        if let TyKind::Dyn(..) = sig.output.kind() {
            self.error(errors::returns_bare_dyn(written_output).fixes(self.box_results()));
            return;
        }
        self.require_marker(sig.output, LangItem::Sized, written_output);

        // No value could be returned as a `str`, so those that are returned are not to blame.
        let output = if sig.output.is_never_sized() { Ty::error() } else { sig.output };
        self.check_function(FnSig { output, ..sig }, &body.params, &body.value);
    }

    /// Checks the value of a constant or a static against its declared type.
    fn check_constant(&mut self, value: &'a hir::Expr) {
        let ty = self.normalize(self.cx.type_of(self.owner), value.id);
        self.require_marker(ty, LangItem::Sized, value.id);
        self.check_coerced(value, ty);
    }

    /// The function's signature, with a variable for each `impl Trait` that the body is to decide.
    fn signature_from_inside(&mut self, written_output: HirId) -> FnSig {
        let sig = self.cx.fn_sig(self.owner);
        for (_, bound) in self.infer.open_opaque_types(self.owner, sig.output) {
            self.infer.require_predicate(bound, &written_output.into());
        }
        let sig = self.normalize(sig, HirId::of_owner(self.owner));
        // From here on, a recursive call sees the opaque type as any caller does.
        self.infer.opens_opaque_types = false;
        sig
    }

    /// Checks the parameters and the body of a function or a closure.
    pub fn check_function(&mut self, sig: FnSig, params: &'a [hir::Pat], body: &'a hir::Expr) {
        let outer_returns = self.returns.replace(Branches::new(sig.output));
        let outer_diverges = std::mem::take(&mut self.diverges);
        for (param, ty) in params.iter().zip(sig.inputs) {
            self.check_pattern(param, ty);
            self.require_marker(ty, LangItem::Sized, param.id);
        }
        self.check_returned(body);
        let returns = std::mem::replace(&mut self.returns, outer_returns);
        self.demand(returns.expect("set above").finish(), sig.output, body.id);
        self.diverges = outer_diverges;
    }

    pub fn new_var(&mut self) -> Ty {
        self.infer.new_var(InferKind::Any)
    }

    pub fn normalize<T: Foldable>(&mut self, value: T, at: HirId) -> T {
        let normalized = self.infer.normalize(value, &at.into());
        self.results.has_errors |= normalized.has_error();
        normalized
    }

    /// Lowers part of a type or a path that is written in the body.
    pub fn lower<R>(&mut self, lower: impl FnOnce(&mut TypeLowering) -> R) -> R {
        lower(&mut TypeLowering::for_body(self.cx, self.owner, &mut Unknowns(&mut self.infer)))
    }

    /// Requires a trait with no parameters.
    pub fn require_marker(&mut self, ty: Ty, marker: LangItem, at: HirId) {
        let trait_ref = TraitRef::new(self.cx.lang_item(marker), [ty]);
        self.infer.require(Goal::Trait(trait_ref), &at.into());
    }

    /// Whether the trait could still turn out to be implemented.
    pub fn may_hold(&mut self, trait_ref: TraitRef) -> bool {
        self.infer.evaluate_trait(trait_ref) != Certainty::No
    }

    /// Requires two types to be equal, with no coercion.
    pub fn demand(&mut self, found: Ty, expected: Ty, at: HirId) {
        if self.infer.unify(found, expected).is_err() {
            self.report_mismatch(found, expected, at);
        }
    }

    /// A type with an error in it has had its message already.
    pub fn report_mismatch(&mut self, found: Ty, expected: Ty, at: HirId) {
        let (found, expected) = (self.infer.resolve(found), self.infer.resolve(expected));
        if !found.has_error() && !expected.has_error() {
            let fixes = self.mend_mismatch(found, expected, at);
            self.cx.emit(errors::mismatch(found, expected, at).fixes(fixes));
        }
        self.results.has_errors = true;
    }

    /// Solves the obligations that can be solved by now.
    pub fn solve(&mut self) {
        for unsolved in self.infer.solve_pending() {
            self.results.has_errors = true;
            if unsolved.failure == Failure::Overflow
                && self.is_call_into_overlap(&unsolved.obligation)
            {
                continue;
            }
            if !self.is_second_failure_of_sugar(&unsolved.obligation)
                && let Some(at) = self.blame(&unsolved)
            {
                let fix = self.mend_obligation(&unsolved.obligation, at.node);
                traits::errors::report_unsolved_at(&mut self.infer, &unsolved, at, fix);
            }
        }
    }

    /// All that can be known about a type by now.
    pub fn resolved(&mut self, ty: Ty) -> Ty {
        let ty = self.infer.resolve(ty);
        if ty.has_infer() {
            self.solve();
        }
        self.infer.resolve(ty)
    }

    /// A type whose outermost part must be known here, or the check cannot go on.
    pub fn known(&mut self, ty: Ty, at: HirId) -> Ty {
        let ty = self.resolved(ty);
        if !ty.is_unknown() {
            return ty;
        }

        self.results.has_errors |=
            self.infer.pending().iter().any(|it| self.is_call_into_overlap(it));
        // An earlier mistake may be why it is not known.
        if !self.results.has_errors && !self.infer.has_seen_error && !self.cx.provider_has_errors()
        {
            let error = errors::needed_too_early(self.first_variable_with(ty), at);
            let fix = self.mend_unknown_type(&error);
            self.error(error.fixes(fix));
        }
        self.infer.poison(ty);
        Ty::error()
    }

    /// The place to write a type that would decide `unknown`.
    fn first_variable_with(&mut self, unknown: Ty) -> Option<HirId> {
        let mut variables = self.results.variables.iter_mut(self.owner);
        let (variable, _) = variables.find(|(_, ty)| self.infer.occurs_in(unknown, **ty))?;
        Some(variable)
    }

    /// Reports an error, and returns the type of whatever was wrong.
    pub fn error(&mut self, error: Diagnostic) -> Ty {
        self.cx.emit(error);
        self.results.has_errors = true;
        Ty::error()
    }

    /// The same, for a lookup that then has no result.
    pub fn no_value<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.error(error);
        None
    }

    /// Reports an error at the end, unless the types turn out to be wrong. One place gets one.
    pub fn report_last(&mut self, error: Diagnostic) {
        if !self.last_errors.iter().any(|it| it.labels == error.labels) {
            self.last_errors.push(error);
        }
    }

    /// The expected type or hint, as far as it is known.
    pub fn hint(&mut self, expect: Expect) -> Option<Ty> {
        match expect {
            Expect::Nothing => None,
            Expect::Type(ty) | Expect::Hint(ty) | Expect::Cast(ty) => Some(self.infer.resolve(ty)),
        }
    }

    /// What to expect of a value that will be put behind a pointer to `pointee`. In
    /// `let s: &[u8] = &[1, 2]` the array must not itself be coerced to `[u8]`.
    pub fn expect_behind_pointer(&mut self, pointee: Ty) -> Expect {
        if self.ends_unsized(pointee) { Expect::Hint(pointee) } else { Expect::Type(pointee) }
    }

    /// Whether a type is like `[u8]`, or is a struct that ends in one, as `Path` does.
    pub fn ends_unsized(&mut self, ty: Ty) -> bool {
        let mut tail = self.infer.shallow(ty);
        // A struct that contains itself, which is an error elsewhere, has no end.
        for _ in 0..16 {
            let TyKind::Adt(..) = tail.kind() else { break };
            let Some(field) = self.cx.last_field(tail) else { break };
            tail = self.infer.shallow(field);
        }
        tail.is_never_sized()
    }
}

/// Gives a new variable for each `_` in a type that is written in the body.
struct Unknowns<'i, 'cx>(&'i mut InferCx<'cx>);

impl Inference for Unknowns<'_, '_> {
    fn unknown_ty(&mut self) -> Ty {
        self.0.new_var(InferKind::Any)
    }

    fn unknown_const(&mut self) -> Const {
        self.0.new_const_var()
    }
}
