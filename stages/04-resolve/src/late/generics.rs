//! Declares generic parameters, and tells type arguments from const arguments.

use base::Diagnostic;
use hir::{DefKind, Namespace, Res};
use syntax::ast::{self, GenericArg, GenericParam, GenericParamKind, Ident};
use syntax::visit::{self, Visitor};

use super::Late;
use super::paths::Expected;
use super::ribs::{Barrier, Rib};
use crate::errors::scopes as errors;
use crate::lookup::Asker;

impl Late<'_, '_> {
    /// Brings the parameters of an item or of a `for<..>` into scope.
    pub(super) fn declare_params(&mut self, params: &[GenericParam]) {
        let first = self.ribs.len();
        for param in params {
            self.check_param_name(param.name, first);
            let def = self.resolver.new_def(param.id, self.item, param.name.name);
            self.ribs.push(match param.kind {
                GenericParamKind::Lifetime => Rib::Lifetime(param.name, def),
                GenericParamKind::Type { .. } => Rib::Param(param.name, DefKind::TyParam, def),
                GenericParamKind::Const { .. } => Rib::Param(param.name, DefKind::ConstParam, def),
            });
        }
    }

    /// Unlike a variable, a parameter may not hide another. Its own list starts at rib `first`.
    fn check_param_name(&self, name: Ident, first: usize) {
        if name.name == "'static" || name.name == "'_" {
            self.emit(errors::reserved_param_name(name));
            return;
        }

        for (position, rib) in self.ribs.iter().enumerate().rev() {
            let error = match *rib {
                // An inner item starts afresh.
                Rib::Barrier(Barrier::Item | Barrier::ConstItem) => return,
                Rib::Lifetime(earlier, _) if earlier.name == name.name && position < first => {
                    errors::hidden_lifetime(name, earlier.span)
                }
                Rib::Lifetime(earlier, _) | Rib::Param(earlier, ..)
                    if earlier.name == name.name =>
                {
                    errors::param_twice(name, earlier.span)
                }
                _ => continue,
            };
            self.emit(error);
            return;
        }
    }

    /// Resolves the bounds and defaults of parameters that have been declared.
    pub(super) fn resolve_generics(&mut self, generics: &ast::Generics) {
        for (position, param) in generics.params.iter().enumerate() {
            for bound in &param.bounds {
                self.visit_bound(bound);
            }
            if let GenericParamKind::Const { ty, .. } = &param.kind {
                self.behind(Barrier::ConstParamType, |this| this.visit_ty(ty));
            }
            self.scoped(|this| this.resolve_default(param, &generics.params[position..]));
        }
        for predicate in &generics.predicates {
            self.visit_where_predicate(predicate);
        }
    }

    /// A default may use only the parameters before it. `later` has `param` and those after it.
    fn resolve_default(&mut self, param: &GenericParam, later: &[GenericParam]) {
        // In `struct List<T = Self>`, `Self` stands for `List<T>`, and so uses every parameter.
        let own_type = Res::SelfAlias(self.item);
        let declares_self =
            matches!(self.ribs.last(), Some(Rib::SelfType { res, .. }) if *res == own_type);
        self.ribs.extend(later.iter().map(|later| Rib::LaterParam(later.name)));
        if declares_self {
            self.ribs.push(Rib::LaterParam(Ident::new("Self", param.span)));
        }

        match &param.kind {
            GenericParamKind::Type { default: Some(ty) } => self.visit_ty(ty),
            GenericParamKind::Const { default: Some(value), .. } => self.visit_anon_const(value),
            GenericParamKind::Lifetime
            | GenericParamKind::Type { default: None }
            | GenericParamKind::Const { default: None, .. } => {}
        }
    }

    /// The parser cannot tell whether `N` in `Array<N>` is a type. It is, unless only a value has
    /// that name.
    pub(super) fn resolve_generic_arg(&mut self, arg: &GenericArg) {
        if let GenericArg::Type(ty) = arg
            && let ast::TyKind::Path(path) = &ty.kind
            && let Some(name) = path.as_ident()
            && !self.is_in_scope(name, Namespace::Type)
            && self.is_in_scope(name, Namespace::Value)
        {
            let reason = || format!("no type is called `{name}`, so this argument is a constant");
            self.resolver.cx.journal().applied(path.span, reason);
            self.behind(Barrier::Constant, |this| this.resolve_path(path, Expected::Value));
            return;
        }
        visit::walk_generic_arg(self, arg);
    }

    /// One name in a `use<..>`.
    pub(super) fn resolve_captured(&mut self, arg: &GenericArg) {
        if let GenericArg::Type(ty) = arg
            && let ast::TyKind::Path(path) = &ty.kind
            && let Some(name) = path.as_ident()
            && let Some(error) = self.cannot_capture(name)
        {
            self.emit(error);
            self.resolver.out.paths.insert(path.id, Res::Error.into());
            return;
        }
        self.resolve_generic_arg(arg);
    }

    fn cannot_capture(&mut self, name: Ident) -> Option<Diagnostic> {
        const NAMESPACES: [Namespace; 2] = [Namespace::Type, Namespace::Value];
        let nearest = NAMESPACES.iter().find_map(|&ns| self.search_name(name, ns));
        if let Some(Rib::Param(..) | Rib::SelfType { res: Res::SelfParam(_), .. }) =
            nearest.map(|hit| hit.rib)
        {
            return None;
        }
        if NAMESPACES.iter().any(|&ns| self.is_in_scope(name, ns)) {
            return Some(errors::captures_non_param(name));
        }
        Some(errors::captures_nothing(name))
    }

    fn is_in_scope(&mut self, name: Ident, ns: Namespace) -> bool {
        let asker = Asker::late(self.module);
        self.search_name(name, ns).is_some()
            || self.resolver.lookup_outwards(name.name, ns, asker).found().is_some()
    }
}
