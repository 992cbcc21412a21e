//! Checks a closure's body, in the middle of its parent's.
//!
//! In `v.iter().map(|x| x.len())` the type of `x` must be known before `x.len()` is reached. It
//! comes from what is expected of the closure: `map` has left the obligation
//! `?F: FnMut(&String) -> ?B` on the very variable that the closure is about to become.

use base::{Diagnostic, Outcome, Part};
use hir::{Expr, HirLookups, LangItem};
use traits::{Goal, Obligation};
use types::*;

use crate::checker::{Checker, Expect};

/// A closure whose kind and captures are still to be inferred.
pub(crate) struct CheckedClosure<'a> {
    pub id: base::HirId,
    pub closure: &'a hir::Closure,
    pub args: ClosureArgs,
    /// How many closures lie around its body, itself included.
    pub depth: u32,
}

#[derive(Default)]
struct Deduced {
    inputs: Option<List<Ty>>,
    output: Option<Ty>,
    kind: Option<ClosureKind>,
    /// The signature again, if each call chooses some of its lifetimes.
    bound_sig: Option<Binder<FnSig>>,
}

impl<'a> Checker<'a> {
    pub fn check_closure(&mut self, expr: &Expr, closure: &'a hir::Closure, expect: Expect) -> Ty {
        let deduced = self.hint(expect).map(|expected| self.deduce(expected)).unwrap_or_default();
        let written = self.written_signature(&closure.decl, expr.id);
        let sig = self.normalize(written, expr.id);
        let inputs = sig.inputs;
        let mut bound_sig = self.normalize(bind_elided_lifetimes(written), expr.id);
        // If these fail, the obligation that they came from will say so.
        if let Some(expected) = deduced.inputs
            && self.infer.unify(Ty::tuple(inputs), Ty::tuple(expected)).is_ok()
        {
            if let Some(output) = deduced.output {
                _ = self.infer.unify(sig.output, output);
            }
            bound_sig = self.as_expected(sig, deduced.bound_sig, expr.id);
            self.infer.explain(expr.id, Outcome::Applied, move |infer| {
                format!("the place where this closure is used makes it a `{}`", infer.resolve(sig))
            });
        }
        let takes_itself = self.hint(expect).is_some_and(|own| self.occurs_in(own, sig));
        if takes_itself {
            self.error(crate::errors::closure_in_own_signature(expr.id));
            self.infer.poison(Ty::tuple(inputs));
        }
        let wrong_count = deduced.inputs.filter(|expected| expected.len() != inputs.len());
        if let Some(expected) = wrong_count {
            let (takes, given) = (base::counted(inputs.len(), "argument"), expected.len());
            let message = format!("this closure takes {takes}, but is called with {given}");
            self.error(Diagnostic::coded("E0593", expr.id.part(Part::Name), message));
        }
        if wrong_count.is_some() || self.hint(expect).is_some_and(Ty::has_error) {
            self.infer.poison(Ty::tuple(inputs));
        }

        self.closure_depth += 1;
        let (depth, breakables) = (self.closure_depth, std::mem::take(&mut self.breakables));
        self.check_function(sig, &closure.params, &closure.body);
        self.breakables = breakables;
        self.closure_depth -= 1;

        let kind = deduced.kind.map_or_else(|| self.new_var(), ClosureKind::marker);
        let parent_args = self.cx.generics_of(self.owner).identity().erase_regions();
        let args = ClosureArgs::new(parent_args, kind, bound_sig, self.new_var());
        self.closures.push(CheckedClosure { id: expr.id, closure, args, depth });
        if wrong_count.is_some() {
            Ty::error()
        } else {
            Ty::new(TyKind::Closure(closure.def, args.0))
        }
    }

    /// Whether `own`, the variable that a closure is about to become, is part of its signature.
    fn occurs_in(&self, own: Ty, sig: FnSig) -> bool {
        let mut found = false;
        if own.is_unknown() {
            self.infer.resolve(sig).walk(|part| found |= part == own);
        }
        found
    }

    /// The signature as it is written, with a variable for each type that is not.
    fn written_signature(&mut self, decl: &hir::FnDecl, closure: base::HirId) -> FnSig {
        let inputs: Vec<Ty> = decl.inputs.iter().map(|ty| self.lower_as_written(ty)).collect();
        let written = FnSig::new(inputs, self.lower_as_written(&decl.output));
        if written.types().any(|ty| self.bears_on_lifetimes(ty)) {
            self.results.annotations.insert(closure, Annotation::Signature(written));
        }
        written
    }

    /// The signature, with its lifetimes bound where the expected one has them bound.
    fn as_expected(
        &mut self,
        sig: FnSig,
        expected: Option<Binder<FnSig>>,
        at: base::HirId,
    ) -> Binder<FnSig> {
        let as_pointer = |sig| Ty::new(TyKind::FnPtr(sig));
        let expected = expected.map(|expected| self.normalize(expected, at));
        let fits = |expected: &Binder<FnSig>| {
            self.infer.unify(as_pointer(*expected), as_pointer(Binder(sig))).is_ok()
        };
        expected.filter(fits).unwrap_or(Binder(sig))
    }

    /// Looks among the `for<..>` bounds on the expected type for one such as `Fn(&T) -> &U`.
    fn higher_ranked_signature(&self, expected: Ty) -> Option<Binder<FnSig>> {
        let is_about_it = |it: &&Obligation| !self.with_implied(it.goal, expected).is_empty();
        // A bound with no `for<..>` may have a supertrait with one.
        let as_written = |it: &Obligation| match it.goal {
            Goal::Trait(bound) => it.higher_ranked.or(Some(bound.into())),
            Goal::Projection(..) | Goal::ClosureKind(..) => it.higher_ranked,
        };
        let pending = self.infer.pending().iter().filter(is_about_it).filter_map(as_written);
        let mut bounds = traits::elaborate(self.cx, pending.map(|it| self.infer.resolve(it)));
        bounds.extend(traits::dyn_predicates(self.cx, expected));
        let fn_output = self.cx.lang_member(LangItem::FnOnce, "Output");
        bounds.into_iter().find_map(|bound| match bound.0 {
            PredicateKind::Projection { assoc, args, ty }
                if assoc == fn_output
                    && let TyKind::Tuple(inputs) = args.type_at(1).kind() =>
            {
                Some(Binder(FnSig::new(inputs, ty)))
            }
            _ => None,
        })
    }

    fn deduce(&mut self, expected: Ty) -> Deduced {
        let expected = self.resolved(expected);
        let goals: Vec<Goal> = match expected.kind() {
            TyKind::FnPtr(bound) => {
                let FnSig { inputs, output, .. } = bound.erased();
                let bound_sig = Some(Binder(FnSig::new(bound.0.inputs, bound.0.output)));
                return Deduced {
                    inputs: Some(inputs),
                    output: Some(output),
                    kind: None,
                    bound_sig,
                };
            }
            TyKind::Dyn(..) => {
                traits::dyn_predicates(self.cx, expected).into_iter().filter_map(as_goal).collect()
            }
            TyKind::Infer(_) => self
                .infer
                .pending()
                .iter()
                .flat_map(|o| self.with_implied(o.goal, expected))
                .collect(),
            _ => Vec::new(),
        };
        let mut deduced =
            Deduced { bound_sig: self.higher_ranked_signature(expected), ..Deduced::default() };
        let fn_output = self.cx.lang_member(LangItem::FnOnce, "Output");
        for goal in goals {
            match goal {
                Goal::Trait(bound) => {
                    let is_bound =
                        |kind: &ClosureKind| self.cx.is_lang_item(bound.def, kind.lang_item());
                    let required = ClosureKind::ALL.into_iter().find(is_bound);
                    deduced.kind = required.into_iter().chain(deduced.kind).min();
                }
                Goal::Projection(projection, output) => {
                    if let TyKind::Projection(assoc, args) = projection.kind()
                        && assoc == fn_output
                        && let TyKind::Tuple(inputs) = args.type_at(1).kind()
                        && (deduced.inputs.is_none() || deduced.output.is_some_and(Ty::is_unknown))
                    {
                        (deduced.inputs, deduced.output) = (Some(inputs), Some(output));
                    }
                }
                Goal::ClosureKind(..) => {}
            }
        }
        deduced
    }

    /// A pending goal, if it is about `subject`, and what its supertraits imply.
    fn with_implied(&self, goal: Goal, subject: Ty) -> Vec<Goal> {
        match self.infer.resolve(goal) {
            Goal::Trait(bound) if bound.self_ty() == subject => {
                let implied = traits::elaborate(self.cx, [bound.into()]);
                // What a supertrait says of the signature is not normalized, and may be of no use.
                let is_usable = |it: &Predicate| it.as_trait().is_some() || !it.has_aliases();
                implied.into_iter().filter(is_usable).filter_map(as_goal).collect()
            }
            goal @ Goal::Projection(projection, _) => match projection.kind() {
                TyKind::Projection(_, args) if args.type_at(0) == subject => vec![goal],
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }
}

/// `|s: &str| ..` takes a reference of any lifetime. In `|s| ..`, `s` has one type, and so one.
fn bind_elided_lifetimes(written: FnSig) -> Binder<FnSig> {
    let inputs = written.inputs.fold(&mut BindElided { depth: 0, count: 0 });
    Binder(FnSig { inputs, ..written })
}

struct BindElided {
    depth: u32,
    count: u32,
}

impl Folder for BindElided {
    /// The lifetime of a `dyn` is that of the reference to it. With no reference, it is inferred.
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        match ty.kind() {
            TyKind::Dyn(bounds, region) => Ty::new(TyKind::Dyn(bounds.fold(self), region)),
            TyKind::Ref(region, mutability, pointee) => {
                let region = region.fold(self);
                let pointee = match pointee.fold(self).kind() {
                    TyKind::Dyn(bounds, Region::Erased) => TyKind::Dyn(bounds, region),
                    other => other,
                };
                Ty::new(TyKind::Ref(region, mutability, Ty::new(pointee)))
            }
            _ => ty.fold_parts(self),
        }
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

fn as_goal(predicate: Predicate) -> Option<Goal> {
    match predicate.erased() {
        PredicateKind::Trait(trait_ref) => Some(Goal::Trait(trait_ref)),
        PredicateKind::Projection { assoc, args, ty } => {
            Some(Goal::Projection(Ty::new(TyKind::Projection(assoc, args)), ty))
        }
        PredicateKind::TypeOutlives(..) | PredicateKind::RegionOutlives(..) => None,
    }
}
