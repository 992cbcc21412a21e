//! Lowers generic parameters and bounds. Every bound moves into one list:
//!
//! ```text
//! fn f<T: Clone>(x: T) where T: Eq      =>      fn f<T>(x: T) where T: Clone, T: Eq
//! ```

use base::{DefId, HirId, Span};
use hir::{AnonConstRole, DefKind, GenericParam, GenericParamKind, Res, WherePredicate};
use syntax::ast;

use crate::elision::Elision;
use crate::errors::types as errors;
use crate::owners::Lowerer;

impl Lowerer<'_> {
    pub fn lower_generics(&mut self, generics: &ast::Generics) -> hir::Generics {
        let mut lowered = hir::Generics::default();
        let mut position = 0;
        for param in &generics.params {
            let lowered_param = self.lower_param(param, position);
            position += u32::from(param.kind != ast::GenericParamKind::Lifetime);
            if !param.bounds.is_empty() {
                let bounds = |this: &mut Self| this.param_bounds(param, &lowered_param);
                lowered.predicates.push(self.with_elision(Elision::Bound, bounds));
            }
            lowered.params.push(lowered_param);
        }

        for predicate in &generics.predicates {
            let predicate =
                self.with_elision(Elision::Bound, |this| this.lower_predicate(predicate));
            lowered.predicates.push(predicate);
        }
        lowered
    }

    /// Adds the parameters that lowering the signature made up.
    pub fn with_synthetic_params(&mut self, mut generics: hir::Generics) -> hir::Generics {
        generics.params.append(&mut self.owner.synthetic.params);
        generics.predicates.append(&mut self.owner.synthetic.predicates);
        for (def, span) in std::mem::take(&mut self.owner.lifetimes.fresh) {
            let id = self.id(span);
            let kind = GenericParamKind::Lifetime;
            generics.params.push(GenericParam { id, def, kind, synthetic: true });
        }
        generics
    }

    /// `position` does not count lifetimes.
    fn lower_param(&mut self, param: &ast::GenericParam, position: u32) -> GenericParam {
        let id = self.focused_id(param.span, param.name.span);
        let kind = match &param.kind {
            ast::GenericParamKind::Lifetime => GenericParamKind::Lifetime,
            ast::GenericParamKind::Type { default } => {
                GenericParamKind::Type { default: default.as_ref().map(|ty| self.lower_ty(ty)) }
            }
            ast::GenericParamKind::Const { ty, default } => {
                let role = AnonConstRole::Argument { of: self.owner.def, position };
                let default = default.as_ref().map(|it| self.lower_const_arg(&it.value, role));
                GenericParamKind::Const { ty: self.lower_ty(ty), default }
            }
        };
        GenericParam { id, def: self.names.defs[&param.id], kind, synthetic: false }
    }

    fn param_bounds(
        &mut self,
        written: &ast::GenericParam,
        param: &GenericParam,
    ) -> WherePredicate {
        if param.kind == GenericParamKind::Lifetime {
            let shorter = self.lower_outlives(&written.bounds, param.id);
            return WherePredicate::Lifetime { longer: hir::Lifetime::Param(param.def), shorter };
        }
        let ty = self.param_ty(param.def, written.name.span);
        let bounds = self.lower_bounds(&written.bounds);
        WherePredicate::Type { bound_lifetimes: Vec::new(), ty, bounds }
    }

    /// A type that names the parameter `def`.
    pub fn param_ty(&mut self, def: DefId, span: Span) -> hir::Ty {
        let path = self.one_word_path(Res::Def(DefKind::TyParam, def), def.name(), span);
        hir::Ty { id: self.id(span), kind: hir::TyKind::Path(path) }
    }

    fn lower_predicate(&mut self, predicate: &ast::WherePredicate) -> WherePredicate {
        match &predicate.kind {
            ast::WherePredicateKind::Type { binder, ty, bounds } => {
                if !binder.is_empty()
                    && let Some(inner) = bounds.iter().find(|bound| has_binder(bound))
                {
                    self.cx.emit(errors::second_binder(inner.span()));
                }
                WherePredicate::Type {
                    bound_lifetimes: self.binder_lifetimes(binder),
                    ty: self.lower_ty(ty),
                    bounds: self.lower_bounds(bounds),
                }
            }
            ast::WherePredicateKind::Lifetime { lifetime, bounds } => {
                let id = self.id(predicate.span);
                let longer = self.lower_lifetime(*lifetime, id);
                WherePredicate::Lifetime { longer, shorter: self.lower_outlives(bounds, id) }
            }
        }
    }

    fn lower_outlives(&mut self, bounds: &[ast::Bound], of: HirId) -> Vec<hir::Lifetime> {
        let lower = |bound: &ast::Bound| match bound {
            ast::Bound::Outlives(lifetime) => Some(self.lower_lifetime(*lifetime, of)),
            // Validation has refused these.
            ast::Bound::Trait(_) | ast::Bound::Use(..) => None,
        };
        bounds.iter().filter_map(lower).collect()
    }

    pub fn lower_bounds(&mut self, bounds: &[ast::Bound]) -> Vec<hir::Bound> {
        bounds.iter().map(|bound| self.lower_bound(bound)).collect()
    }

    fn lower_bound(&mut self, bound: &ast::Bound) -> hir::Bound {
        let id = self.id(bound.span());
        match bound {
            ast::Bound::Outlives(lifetime) => {
                hir::Bound::Outlives(self.lower_lifetime(*lifetime, id))
            }
            ast::Bound::Trait(bound) if bound.is_maybe => {
                self.check_relaxed(bound);
                hir::Bound::MaybeSized
            }
            ast::Bound::Trait(bound) => {
                let (bound_lifetimes, path) = self.lower_bound_path(bound);
                hir::Bound::Trait(hir::TraitBound { id, bound_lifetimes, path })
            }
            ast::Bound::Use(args, _) => hir::Bound::Use(self.captured_lifetimes(args, id)),
        }
    }

    /// `Sized` is the only bound that is there unasked, and so the only one that `?` can take away.
    fn check_relaxed(&self, bound: &ast::TraitBound) {
        let Res::Def(_, def) = self.names.paths[&bound.path.id].res else { return };
        if def.name() != "Sized" || def.krate() != DefId::library() {
            self.cx.emit(errors::relaxed_other_trait(bound.span));
        }
    }

    /// The lifetimes in `use<..>`.
    fn captured_lifetimes(&mut self, args: &[ast::GenericArg], of: HirId) -> Vec<hir::Lifetime> {
        let mut lifetimes = Vec::new();
        for arg in args {
            if let ast::GenericArg::Lifetime(lifetime) = arg {
                lifetimes.push(self.lower_lifetime(*lifetime, of));
            }
        }
        lifetimes
    }
}

/// `for<'a> Trait<'a>`
fn has_binder(bound: &ast::Bound) -> bool {
    matches!(bound, ast::Bound::Trait(bound) if !bound.binder.is_empty())
}
