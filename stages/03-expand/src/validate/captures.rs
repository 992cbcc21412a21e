//! The rules for `use<..>`, which lists the generic parameters that an `impl Trait` may hold.
//!
//! ```text
//! fn pairs<'a, K, V>(map: &'a Map<K, V>) -> impl Iterator + use<'a, K, V>
//! ```
//!
//! Only lifetimes can be left out. Every type and const parameter in scope must be there.

use base::{Span, Symbol};
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use super::Validator;
use crate::errors::bounds as errors;

/// The bounds of each `impl Trait` in a type.
#[derive(Default)]
struct ImplTraits<'ast>(Vec<&'ast [Bound]>);

impl<'ast> Visitor<'ast> for ImplTraits<'ast> {
    fn visit_ty(&mut self, ty: &'ast Ty) {
        if let TyKind::Impl(bounds) = &ty.kind {
            self.0.push(bounds);
        }
        base::with_stack(|| visit::walk_ty(self, ty));
    }

    /// An item inside an array's length has generics of its own.
    fn visit_anon_const(&mut self, _: &'ast AnonConst) {}
}

fn impl_traits<'ast>(types: impl IntoIterator<Item = &'ast Ty>) -> Vec<&'ast [Bound]> {
    let mut found = ImplTraits::default();
    for ty in types {
        found.visit_ty(ty);
    }
    found.0
}

fn lists(bounds: &[Bound]) -> impl Iterator<Item = (&[GenericArg], Span)> {
    bounds.iter().filter_map(|bound| match bound {
        Bound::Use(listed, span) => Some((&listed[..], *span)),
        Bound::Trait(_) | Bound::Outlives(_) => None,
    })
}

pub(super) fn name_of(arg: &GenericArg) -> Option<Ident> {
    match arg {
        GenericArg::Lifetime(lifetime) => Some(lifetime.ident),
        GenericArg::Type(ty) if let TyKind::Path(path) = &ty.kind => path.as_ident(),
        _ => None,
    }
}

fn type_parameters(generics: &Generics) -> Vec<Symbol> {
    let params = generics.params.iter().filter(|param| param.kind != GenericParamKind::Lifetime);
    params.map(|param| param.name.name).collect()
}

impl Validator<'_> {
    pub(super) fn check_captures(&self, item: &Item) {
        if let ItemKind::Fn(function) = &item.kind {
            self.check_function_captures(function);
        } else if let ItemKind::Impl(block) = &item.kind {
            self.check_inherited_captures(&block.items, &type_parameters(&block.generics));
        } else if let ItemKind::Trait(declaration) = &item.kind {
            let mut inherited = type_parameters(&declaration.generics);
            inherited.push(Symbol::new("Self"));
            self.check_inherited_captures(&declaration.items, &inherited);
        }
    }

    /// A method must also list the parameters of its impl or its trait.
    fn check_inherited_captures(&self, members: &[Item], inherited: &[Symbol]) {
        for member in members {
            let ItemKind::Fn(function) = &member.kind else { continue };
            for bounds in impl_traits(function.output.as_deref()) {
                self.require_listed(bounds, inherited);
            }
        }
    }

    fn check_function_captures(&self, function: &Function) {
        let in_arguments = impl_traits(function.params.iter().map(|param| &*param.ty));
        for (_, span) in in_arguments.iter().flat_map(|bounds| lists(bounds)) {
            self.report(errors::captures_in_argument(span));
        }

        for bounds in impl_traits(function.output.as_deref()) {
            let mut written = lists(bounds);
            let Some((listed, span)) = written.next() else { continue };
            if let Some((_, second)) = written.next() {
                self.report(errors::second_capture_list(second));
            }
            if !in_arguments.is_empty() {
                self.report(errors::captures_with_impl_argument(span));
            }
            self.check_capture_list(listed);
            self.require_listed(bounds, &type_parameters(&function.generics));
        }
    }

    fn check_capture_list(&self, listed: &[GenericArg]) {
        let names: Vec<Ident> = listed.iter().filter_map(name_of).collect();
        let is_lifetime = |ident: &Ident| ident.name.as_str().starts_with('\'');
        for (position, ident) in names.iter().enumerate() {
            let earlier = &names[..position];
            if ident.name == "'static" {
                self.report(errors::static_captured(ident.span));
            } else if earlier.iter().any(|other| other.name == ident.name) {
                self.report(errors::captured_twice(*ident, ident.span));
            } else if is_lifetime(ident) && !earlier.iter().all(is_lifetime) {
                self.report(errors::late_captured_lifetime(ident.span));
            }
        }
    }

    fn require_listed(&self, bounds: &[Bound], params: &[Symbol]) {
        let Some((listed, span)) = lists(bounds).next() else { return };
        for &param in params {
            if !listed.iter().filter_map(name_of).any(|ident| ident.name == param) {
                self.report(errors::not_captured(param, span));
            }
        }
    }
}
