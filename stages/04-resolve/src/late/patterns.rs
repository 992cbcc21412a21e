//! Finds the variables that a pattern binds.
//!
//! The parser cannot tell `None` from `n`: each is a lone name. If a constant, a unit struct or a
//! unit variant of that name is in scope, the pattern compares with it. Otherwise it binds a new
//! variable, which is why a misspelt variant matches everything.

use base::{DefId, Diagnostic};
use hir::{DefKind, Res, VariantShape};
use syntax::ast::{self, BindingMode, Ident, Mutability, NodeId, Pat, PatKind};
use syntax::built_in::module_of_derive;
use syntax::visit::Visitor;

use super::Late;
use super::paths::Expected;
use super::ribs::{Rib, same_name};

#[derive(Clone, Copy)]
struct Variable {
    name: Ident,
    mode: BindingMode,
    /// The first pattern that binds it.
    id: NodeId,
}

/// The variables of one whole pattern, or of one list of parameters.
struct Bound {
    /// Every one so far, in any alternative. All the `x`s of `A(x) | B(x)` are one variable.
    all: Vec<Variable>,
    /// Those bound on the way to here, leaving out the other alternatives.
    current: Vec<Variable>,
    duplicate_code: &'static str,
}

impl Late<'_, '_> {
    pub(super) fn bind_pattern(&mut self, pat: &Pat) {
        self.bind_all([pat], "E0416");
    }

    pub(super) fn bind_params(&mut self, params: &[ast::Param]) {
        self.bind_all(params.iter().map(|param| &*param.pat), "E0415");
    }

    fn bind_all<'p>(&mut self, pats: impl IntoIterator<Item = &'p Pat>, code: &'static str) {
        let mut bound = Bound { all: Vec::new(), current: Vec::new(), duplicate_code: code };
        pats.into_iter().for_each(|pat| self.resolve_pattern(pat, &mut bound));
        self.ribs.extend(bound.all.iter().map(|it| Rib::Variable(it.name, it.id)));
    }

    fn resolve_pattern(&mut self, pat: &Pat, bound: &mut Bound) {
        let mut inner: Vec<&Pat> = Vec::new();
        match &pat.kind {
            PatKind::Binding { mode, name, subpattern } => {
                let is_lone = *mode == BindingMode::Value(Mutability::Not) && subpattern.is_none();
                let res = self.constant_named(*name, is_lone).unwrap_or_else(|| {
                    self.bind(Variable { name: *name, mode: *mode, id: pat.id }, bound)
                });
                self.resolver.out.paths.insert(pat.id, res.into());
                inner.extend(subpattern.as_deref());
            }
            PatKind::Or(alternatives) => self.resolve_alternatives(alternatives, bound),
            PatKind::Path(path) => self.resolve_path(path, Expected::UnitPattern),
            PatKind::TupleStruct(path, elements) => {
                self.resolve_path(path, Expected::TuplePattern);
                inner.extend(elements);
            }
            PatKind::Struct { path, fields, .. } => {
                self.resolve_path(path, Expected::Struct);
                inner.extend(fields.iter().map(|field| &*field.pat));
            }
            PatKind::Literal(value) => self.visit_expr(value),
            PatKind::Range { start, end, .. } => {
                start.iter().chain(end).for_each(|end| self.visit_expr(end));
            }
            PatKind::Tuple(elements) | PatKind::Slice(elements) => inner.extend(elements),
            PatKind::Reference(_, pat) | PatKind::Paren(pat) => inner.push(pat),
            PatKind::Wildcard
            | PatKind::Rest
            | PatKind::MacroCall(_)
            | PatKind::Refused(_)
            | PatKind::Error => {}
        }
        base::with_stack(|| inner.into_iter().for_each(|pat| self.resolve_pattern(pat, bound)));
    }

    /// The item that a name in a pattern compares with, if it does not bind a variable.
    fn constant_named(&mut self, name: Ident, is_lone: bool) -> Option<Res<NodeId>> {
        if is_written_by_compiler(name) {
            return None;
        }
        let found = self.item_named(name).found()?;
        let res = found.binding.res;
        let is_constant = match (res, found.binding.shape) {
            (_, Some(VariantShape::Unit)) | (Res::Def(DefKind::Const, _), _) => true,
            (_, Some(VariantShape::Tuple)) | (Res::Def(DefKind::Static, _), _) => false,
            (Res::Def(DefKind::ConstParam, _), _) if is_lone => {
                let message = format!("a pattern cannot compare with the const parameter `{name}`");
                self.emit(Diagnostic::coded("E0158", name.span, message));
                return Some(Res::Error);
            }
            (Res::Def(DefKind::ConstParam, _), _) => false,
            _ => return None,
        };
        if !(is_constant && is_lone) {
            let message = format!("a variable cannot hide the {} `{name}`", res.describe());
            self.emit(Diagnostic::coded("E0530", name.span, message));
            return None;
        }
        if let Some(rival) = found.rival {
            self.emit(crate::errors::ambiguous(name, res, rival));
        }
        self.resolver.cx.journal().declined(name.span, || {
            format!("this binds no variable: the {} `{name}` is in scope", res.describe())
        });
        Some(res)
    }

    fn bind(&self, mut variable: Variable, bound: &mut Bound) -> Res<NodeId> {
        let name = variable.name;
        if let Some(earlier) = find(&bound.current, name) {
            let message = format!("`{name}` is bound twice");
            let error = Diagnostic::coded(bound.duplicate_code, name.span, message);
            self.emit(error.label(earlier.name.span, "first bound here"));
            return Res::Local(variable.id);
        }
        match find(&bound.all, name) {
            Some(first) if first.mode != variable.mode => {
                let message = format!("`{name}` is bound in different ways by the alternatives");
                let error = Diagnostic::coded("E0409", name.span, message);
                self.emit(error.label(first.name.span, "first bound here"));
            }
            Some(first) => variable.id = first.id,
            None => bound.all.push(variable),
        }
        bound.current.push(variable);
        Res::Local(variable.id)
    }

    /// Whichever alternative matches, the code after it must find the same variables.
    fn resolve_alternatives(&mut self, alternatives: &[Pat], bound: &mut Bound) {
        let before = bound.current.len();
        let mut each = Vec::new();
        for alternative in alternatives {
            self.resolve_pattern(alternative, bound);
            each.push(bound.current.split_off(before));
        }
        for &variable in each.iter().flatten() {
            if find(&bound.current, variable.name).is_some() {
                continue;
            }
            bound.current.push(variable);
            if let Some(lacking) = each.iter().position(|it| find(it, variable.name).is_none()) {
                let message = format!("`{}` is not bound by every alternative", variable.name);
                let error = Diagnostic::coded("E0408", alternatives[lacking].span, message);
                self.emit(error.here("not bound here").label(variable.name.span, "bound here"));
            }
        }
    }
}

/// The `other` of a derived `eq` is a variable, whatever constants the program has.
fn is_written_by_compiler(name: Ident) -> bool {
    let Some(expansion) = name.span.expansion() else { return false };
    let writer = expansion.macro_name.as_str();
    expansion.krate == DefId::library()
        && (writer == "format_args" || module_of_derive(writer).is_some())
}

fn find(variables: &[Variable], name: Ident) -> Option<Variable> {
    variables.iter().find(|variable| same_name(variable.name, name)).copied()
}
