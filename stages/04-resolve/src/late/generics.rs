//! Declares generic parameters, and tells type arguments from const arguments.

use base::Diagnostic;
use hir::{DefKind, Namespace, Res};
use syntax::ast::{self, GenericArg, GenericParam, GenericParamKind, Ident};
use syntax::visit::{self, Visitor};

use super::Late;
use super::paths::Expected;
use super::ribs::{Barrier, Rib};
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
            let code = if name.name == "'_" { "E0637" } else { "E0262" };
            let message = format!("`{name}` cannot be the name of a parameter");
            return self.emit(Diagnostic::coded(code, name.span, message));
        }
        for (position, rib) in self.ribs.iter().enumerate().rev() {
            let (code, earlier) = match *rib {
                Rib::Barrier(Barrier::Item | Barrier::ConstItem) => return,
                Rib::Lifetime(earlier, _) if position < first => ("E0496", earlier),
                Rib::Lifetime(earlier, _) | Rib::Param(earlier, ..) => ("E0403", earlier),
                _ => continue,
            };
            if earlier.name == name.name {
                let message = format!("there is already a parameter called `{name}`");
                let error = Diagnostic::coded(code, name.span, message);
                return self.emit(error.label(earlier.span, "declared here"));
            }
        }
    }

    /// Resolves the bounds and defaults of parameters that have been declared.
    pub(super) fn resolve_generics(&mut self, generics: &ast::Generics) {
        // In `struct List<T = Self>`, `Self` stands for `List<T>`, and so uses every parameter.
        let declares_self = matches!(self.ribs.last(), Some(Rib::SelfType { res: Res::SelfAlias(def), .. }) if *def == self.item);
        for (position, param) in generics.params.iter().enumerate() {
            param.bounds.iter().for_each(|bound| self.visit_bound(bound));
            if let GenericParamKind::Const { ty, .. } = &param.kind {
                self.behind(Barrier::ConstParamType, |this| this.visit_ty(ty));
            }
            self.scoped(|this| {
                let later = generics.params[position..].iter();
                this.ribs.extend(later.map(|param| Rib::LaterParam(param.name)));
                if declares_self {
                    this.ribs.push(Rib::LaterParam(Ident::new("Self", param.span)));
                }
                match &param.kind {
                    GenericParamKind::Type { default: Some(ty) } => this.visit_ty(ty),
                    GenericParamKind::Const { default: Some(it), .. } => this.visit_anon_const(it),
                    _ => {}
                }
            });
        }
        generics.predicates.iter().for_each(|predicate| self.visit_where_predicate(predicate));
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
            return self.behind(Barrier::Constant, |this| this.resolve_path(path, Expected::Value));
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
            let message = format!("`{name}` is no generic parameter, so it cannot be captured");
            return Some(Diagnostic::coded("E0799", name.span, message));
        }
        let code = if name.name == "Self" { "E0411" } else { "E0800" };
        Some(Diagnostic::coded(
            code,
            name.span,
            format!("there is no parameter `{name}` to capture"),
        ))
    }

    fn is_in_scope(&mut self, name: Ident, ns: Namespace) -> bool {
        self.search_name(name, ns).is_some()
            || self
                .resolver
                .lookup_outwards(name.name, ns, Asker::late(self.module))
                .found()
                .is_some()
    }
}
