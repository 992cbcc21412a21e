//! Finds the variables that a pattern binds.
//!
//! The parser cannot tell `None` from `n`: each is a lone name. If a constant, a unit struct or a
//! unit variant of that name is in scope, the pattern compares with it. Otherwise it binds a new
//! variable, which is why a misspelt variant matches everything.

use base::DefId;
use hir::{DefKind, Res, VariantShape};
use syntax::ast::{self, BindingMode, Ident, Mutability, NodeId, Pat, PatKind};
use syntax::built_in::module_of_derive;
use syntax::visit::Visitor;

use super::Late;
use super::paths::Expected;
use super::ribs::{Rib, same_name};
use crate::errors;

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
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Pattern,
    Parameters,
}

impl Late<'_, '_> {
    pub(super) fn bind_pattern(&mut self, pat: &Pat) {
        self.bind_all([pat], Source::Pattern);
    }

    pub(super) fn bind_params(&mut self, params: &[ast::Param]) {
        self.bind_all(params.iter().map(|param| &*param.pat), Source::Parameters);
    }

    fn bind_all<'p>(&mut self, pats: impl IntoIterator<Item = &'p Pat>, source: Source) {
        let mut bound = Bound { all: Vec::new(), current: Vec::new(), source };
        self.resolve_inner(pats, &mut bound);
        self.ribs
            .extend(bound.all.iter().map(|variable| Rib::Variable(variable.name, variable.id)));
    }

    fn resolve_pattern(&mut self, pat: &Pat, bound: &mut Bound) {
        match &pat.kind {
            PatKind::Binding { mode, name, subpattern } => {
                let is_lone = *mode == BindingMode::Value(Mutability::Not) && subpattern.is_none();
                let res = self.constant_named(*name, is_lone).unwrap_or_else(|| {
                    self.bind(Variable { name: *name, mode: *mode, id: pat.id }, bound)
                });
                self.resolver.out.paths.insert(pat.id, res.into());
                self.resolve_inner(subpattern.as_deref(), bound);
            }
            PatKind::Or(alternatives) => self.resolve_alternatives(alternatives, bound),
            PatKind::Path(path) => self.resolve_path(path, Expected::UnitPattern),
            PatKind::TupleStruct(path, elements) => {
                self.resolve_path(path, Expected::TuplePattern);
                self.resolve_inner(elements, bound);
            }
            PatKind::Struct { path, fields, .. } => {
                self.resolve_path(path, Expected::Struct);
                self.resolve_inner(fields.iter().map(|field| &*field.pat), bound);
            }

            // These hold expressions, which bind nothing.
            PatKind::Literal(value) => self.visit_expr(value),
            PatKind::Range { start, end, .. } => {
                for limit in start.iter().chain(end) {
                    self.visit_expr(limit);
                }
            }

            PatKind::Tuple(elements) | PatKind::Slice(elements) => {
                self.resolve_inner(elements, bound)
            }
            PatKind::Reference(_, pat) | PatKind::Paren(pat) => self.resolve_inner([&**pat], bound),
            PatKind::Wildcard
            | PatKind::Rest
            | PatKind::MacroCall(_)
            | PatKind::Refused(_)
            | PatKind::Error => {}
        }
    }

    fn resolve_inner<'p>(&mut self, pats: impl IntoIterator<Item = &'p Pat>, bound: &mut Bound) {
        for pat in pats {
            base::with_stack(|| self.resolve_pattern(pat, bound));
        }
    }

    /// The item that a name in a pattern compares with, if it does not bind a variable. A name
    /// `is_lone` if it has no `ref`, `mut` or `@`, any of which can only be meant to bind.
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
                self.emit(errors::patterns::const_parameter(name));
                return Some(Res::Error);
            }
            (Res::Def(DefKind::ConstParam, _), _) => false,
            // A variable may hide anything else, such as a function.
            _ => return None,
        };
        if !(is_constant && is_lone) {
            self.emit(errors::patterns::hides_item(name, res));
            return None;
        }

        if let Some(rival) = found.rival {
            self.emit(errors::ambiguous(name, res, rival));
        }
        self.resolver.cx.journal().declined(name.span, || {
            format!("this binds no variable: the {} `{name}` is in scope", res.describe())
        });
        Some(res)
    }

    fn bind(&self, mut variable: Variable, bound: &mut Bound) -> Res<NodeId> {
        let name = variable.name;
        if let Some(earlier) = find(&bound.current, name) {
            self.emit(match bound.source {
                Source::Pattern => errors::patterns::bound_twice(name, earlier.name.span),
                Source::Parameters => errors::patterns::parameter_twice(name, earlier.name.span),
            });
            return Res::Local(variable.id);
        }

        // If an earlier alternative has bound the name, this is the same variable.
        match find(&bound.all, name) {
            Some(first) if first.mode != variable.mode => {
                self.emit(errors::patterns::bound_differently(name, first.name.span));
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

        // Each variable is checked where it first appears.
        for &variable in each.iter().flatten() {
            if find(&bound.current, variable.name).is_some() {
                continue;
            }
            bound.current.push(variable);
            let lacks_it = |variables: &Vec<Variable>| find(variables, variable.name).is_none();
            if let Some(position) = each.iter().position(lacks_it) {
                let lacking = alternatives[position].span;
                self.emit(errors::patterns::not_always_bound(variable.name, lacking));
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
