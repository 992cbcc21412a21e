//! Resolves a path in a type, an expression or a pattern, and checks that it names the right kind
//! of thing for where it stands.

use base::Diagnostic;
use hir::{Binding, DefKind, Namespace, PartialRes, Primitive, Res, VariantShape};
use syntax::ast::{self, Ident, NodeId};
use syntax::visit::Visitor;

use super::Late;
use super::ribs::Rib;
use crate::derives::is_derive;
use crate::errors;
use crate::lookup::{Asker, Lookup};
use crate::paths::{Arrival, PlainPath, Stuck, Walk};

/// What the place of a path calls for.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Type,
    Trait,
    Value,
    /// Before `{`, in an expression or a pattern.
    Struct,
    /// Before `(` in a pattern.
    TuplePattern,
    /// Alone in a pattern.
    UnitPattern,
}

impl Expected {
    pub fn namespace(self) -> Namespace {
        match self {
            Expected::Type | Expected::Trait | Expected::Struct => Namespace::Type,
            Expected::Value | Expected::TuplePattern | Expected::UnitPattern => Namespace::Value,
        }
    }

    fn accepts(self, binding: Binding) -> bool {
        use DefKind::*;
        let kind = match binding.res {
            Res::Def(kind, _) => kind,
            Res::Error => return true,
            Res::Local(_) => return self == Expected::Value,
            Res::Primitive(_) => return self == Expected::Type,
            Res::SelfAlias(_) => return self != Expected::Trait,
            Res::SelfParam(_) => return matches!(self, Expected::Type | Expected::Struct),
        };
        match self {
            Expected::Type => !matches!(kind, Module | Variant),
            Expected::Trait => kind == Trait,
            Expected::Value => true,
            Expected::Struct => matches!(kind, Struct | Union | Variant | TypeAlias | AssocTy),
            // A variant with named fields gets through, and is refused when types are checked.
            Expected::TuplePattern => {
                matches!(binding.shape, Some(VariantShape::Tuple | VariantShape::Named))
            }
            Expected::UnitPattern => {
                matches!(kind, Const | AssocConst)
                    || matches!(binding.shape, Some(VariantShape::Unit | VariantShape::Named))
            }
        }
    }
}

impl Late<'_, '_> {
    pub(super) fn resolve_path(&mut self, path: &ast::Path, expected: Expected) {
        let res = match &path.qualifier {
            Some(qualifier) => self.resolve_qualified(path, qualifier, expected),
            None => self.resolve_plain(path, expected),
        };
        let res = self.check_parentheses(path, res);
        self.resolver.out.has_lost_a_trait |= expected == Expected::Trait && res.res == Res::Error;
        if res.unresolved == 0
            && let Some(of_trait) = res.res.as_trait()
            && let Some(last) = path.segments.last()
        {
            self.resolver.check_call_sugar(of_trait, last);
        }
        self.resolver.out.paths.insert(path.id, res);

        // Its generic arguments hold paths of their own.
        for segment in &path.segments {
            self.visit_path_segment(segment);
        }
    }

    /// Only a trait can be written `Fn(A) -> B`.
    fn check_parentheses(&self, path: &ast::Path, res: PartialRes) -> PartialRes {
        for (from_end, segment) in path.segments.iter().rev().enumerate() {
            let is_trait = from_end == res.unresolved && res.res.as_trait().is_some();
            if let Some(&ast::GenericArgs::Parenthesized { span, .. }) = segment.args.as_deref()
                && !is_trait
                && (res.res != Res::Error || path.qualifier.is_some())
            {
                return self.fail(errors::parentheses_on_a_type(segment.ident, span));
            }
        }
        res
    }

    /// In `<T as Trait>::name`, the trait says what `name` is. In `<T>::name`, only types can.
    fn resolve_qualified(
        &mut self,
        path: &ast::Path,
        qualifier: &ast::Qualifier,
        expected: Expected,
    ) -> PartialRes {
        self.visit_ty(&qualifier.self_ty);
        let Some(trait_path) = &qualifier.as_trait else {
            return PartialRes { res: Res::Error, unresolved: path.segments.len() };
        };
        self.resolve_path(trait_path, Expected::Trait);
        let of_trait = self.resolver.out.paths[&trait_path.id].res;
        let Some(module) = self.resolver.module_behind(of_trait) else { return Res::Error.into() };

        // The segments are those after the `>`. The first is the trait's member.
        let name = path.segments[0].ident;
        let unresolved = path.segments.len() - 1;
        let ns = if unresolved == 0 { expected.namespace() } else { Namespace::Type };
        let lookup = self.resolver.lookup_in(module, name.name, ns, Asker::late(self.module));
        let Some(found) = self.resolver.hide_inner_part(module, name, lookup).found() else {
            let stuck = Stuck { name, is_last: true, inside: Some(module) };
            return self.report_missing_member(path, stuck, ns, expected);
        };

        if let Some(error) = self.resolver.unstable_use(name, found.binding) {
            self.emit(error);
        }
        PartialRes { res: found.binding.res, unresolved }
    }

    fn report_missing_member(
        &mut self,
        path: &ast::Path,
        stuck: Stuck,
        ns: Namespace,
        expected: Expected,
    ) -> PartialRes {
        if let Some(other) = self.in_other_namespace(path, stuck, ns) {
            return self.fail(errors::paths::wrong_kind_of_member(path, other, expected));
        }
        let error = errors::paths::no_such_member(self.resolver, stuck);
        let error = self.resolver.add_hints(error, stuck, &[ns], self.module, &[]);
        self.fail(error)
    }

    fn resolve_plain(&mut self, written: &ast::Path, expected: Expected) -> PartialRes {
        let path = PlainPath::from(written);
        let ns = expected.namespace();
        let walk = self.walk(&path, ns);
        if let Some(res) = primitive_behind_module(&path, ns, &walk) {
            self.resolver.cx.journal().applied(written.span, || {
                format!("the module `{}` does not fit here, so this is the type", path.names[0])
            });
            return res;
        }

        let Arrival { binding, start, unresolved, objection } = match walk {
            Walk::Arrived(arrival) => *arrival,
            Walk::Stuck(stuck) => return self.report_missing(written, stuck, expected),
            Walk::NotYet => base::bug!("the module graph should be complete"),
        };
        if let Some(error) = objection {
            self.emit(error);
        }
        self.resolver.explain_start(written.span, path.names[0], start);
        self.explain_variables(written, binding.res);

        if binding.res == Res::Error {
            Res::Error.into()
        } else if unresolved > 0 {
            self.leave_to_types(
                written,
                &path,
                PartialRes { res: binding.res, unresolved },
                expected,
            )
        } else if expected.accepts(binding) {
            binding.res.into()
        } else {
            let fix = self.mend_wrong_kind(written, binding, expected);
            self.fail(errors::paths::wrong_kind(written, binding, expected).fixes(fix))
        }
    }

    /// Accepts a path such as `Vec::new`, whose end only the type checker can resolve. A variant has
    /// no members, and no member of a type is a trait.
    fn leave_to_types(
        &self,
        written: &ast::Path,
        path: &PlainPath,
        partial: PartialRes,
        expected: Expected,
    ) -> PartialRes {
        let resolved = path.names.len() - partial.unresolved;
        if let Res::Def(DefKind::Variant, _) = partial.res {
            return self.fail(errors::paths::through_variant(path.names[resolved - 1]));
        }
        if expected == Expected::Trait {
            return self.fail(errors::paths::no_trait(written.span, path));
        }

        self.resolver.cx.journal().declined(written.span, || {
            let member = path.names[resolved];
            let owner = path.names[resolved - 1];
            format!("`{owner}` is no module, so only the type checker can find its `{member}`")
        });
        partial
    }

    /// The first segment is looked for on the ribs, and only then in the module.
    fn walk(&mut self, path: &PlainPath, ns: Namespace) -> Walk {
        let name = path.names[0];
        let asker = Asker::late(self.module);
        let first = match self.search_name(name, path.namespace_at(0, ns)) {
            Some(hit) if !path.is_global() => self.use_hit(name, &hit),
            _ => self.resolver.lookup_first(path, ns, asker),
        };
        self.resolver.walk_from(first, path, ns, asker)
    }

    /// Says why a name is this variable, or this item, and not another variable spelled like it.
    fn explain_variables(&self, path: &ast::Path, res: Res<NodeId>) {
        let journal = self.resolver.cx.journal();
        if !journal.is_on() {
            return;
        }
        let Some(name) = path.as_ident() else { return };

        let mut variables = self.variables_spelled(name);
        let Some((nearest, id)) = variables.next() else { return };
        if res == Res::Local(id) {
            let same_context =
                |(other, _): &(ast::Ident, _)| other.span.context == nearest.span.context;
            if let Some((hidden, _)) = variables.find(same_context) {
                journal.applied(path.span, || {
                    let [near, far] = [nearest, hidden].map(|it| self.resolver.cx.line_of(it.span));
                    format!("the `{name}` of line {near} is nearer, and hides that of line {far}")
                });
            }
        } else if nearest.span.context != name.span.context {
            journal.declined(path.span, || {
                format!("hygiene hides a nearer `{name}`: a macro wrote one and not the other")
            });
        }
    }

    fn report_missing(&mut self, path: &ast::Path, stuck: Stuck, expected: Expected) -> PartialRes {
        let name = stuck.name;
        let ns = expected.namespace();

        // A `let` that did not parse, or a glob that failed, may have been meant to bring the name.
        let may_be_lost = self.may_lack_variables && ns == Namespace::Value && stuck.is_last;
        if stuck.inside.is_none() && (may_be_lost || self.resolver.sees_broken_glob(self.module)) {
            return Res::Error.into();
        }

        if self.resolver.lost_names.contains(&name.name) {
            return Res::Error.into();
        }

        if name.name == "self" && ns == Namespace::Value {
            return self.fail(
                errors::paths::self_without_receiver(name.span).fixes(self.declare_receiver()),
            );
        }
        if name.name == "Self" {
            return self.fail(errors::paths::self_type_out_of_place(stuck));
        }
        if let Some(binding) = self.in_other_namespace(path, stuck, ns) {
            let fix = self.mend_wrong_kind(path, binding, expected);
            return self.fail(errors::paths::wrong_kind(path, binding, expected).fixes(fix));
        }

        let hidden = if ns == Namespace::Value && path.segments.len() == 1 {
            self.variables_spelled(name).next().map(|(variable, _)| variable)
        } else {
            None
        };
        let error = errors::paths::not_found(self.resolver, stuck, expected, hidden);
        let is_first = stuck.inside.is_none() && hidden.is_none();
        let fix = if is_first { self.mend_missing_name(path, name, expected) } else { None };

        if let Some(fix) = fix {
            return self.fail(error.fix(fix));
        }

        let nearby = self.rib_names(if stuck.is_last { ns } else { Namespace::Type });
        let error = self.resolver.add_hints(error, stuck, &[ns], self.module, &nearby);
        let start = path.segments[0].ident.span;
        let elsewhere = self.resolver.correct_path(&error, stuck, start, &[ns], self.module);
        self.fail(error.fixes(elsewhere))
    }

    /// What the path would have meant as a type where a value is needed, or the reverse.
    fn in_other_namespace(
        &mut self,
        path: &ast::Path,
        stuck: Stuck,
        ns: Namespace,
    ) -> Option<Binding> {
        if !stuck.is_last {
            return None;
        }
        let opposite = if ns == Namespace::Type { Namespace::Value } else { Namespace::Type };
        for other in [opposite, Namespace::Macro] {
            if let Some(found) = self.look_again(path, stuck, other).found()
                && !is_derive(found.binding.res)
            {
                return Some(found.binding);
            }
        }
        None
    }

    /// Looks for a missing name in the same place, and in the namespace `ns`.
    fn look_again(&mut self, path: &ast::Path, stuck: Stuck, ns: Namespace) -> Lookup {
        let asker = Asker { textual: self.textual, ..Asker::late(self.module) };
        match (stuck.inside, self.search_name(stuck.name, ns)) {
            (Some(module), _) => {
                let lookup = self.resolver.lookup_in(module, stuck.name.name, ns, asker);
                self.resolver.hide_inner_part(module, stuck.name, lookup)
            }
            (None, Some(hit)) if matches!(hit.rib, Rib::Variable(..) | Rib::Param(..)) => {
                self.use_hit(stuck.name, &hit)
            }
            (None, _) => self.resolver.lookup_first(&path.into(), ns, asker),
        }
    }

    /// What a lone name in a pattern would mean as a value, leaving variables aside.
    pub(super) fn item_named(&mut self, name: Ident) -> Lookup {
        match self.search_name(name, Namespace::Value) {
            Some(hit) if matches!(hit.rib, Rib::Variable(..)) => Lookup::Missing,
            Some(hit) => self.use_hit(name, &hit),
            None => {
                self.resolver.lookup_outwards(name.name, Namespace::Value, Asker::late(self.module))
            }
        }
    }

    fn fail(&self, error: Diagnostic) -> PartialRes {
        self.emit(error);
        Res::Error.into()
    }
}

/// After `use std::str;`, `str::from_utf8` is in the module, and `&str` and `str::len` still mean
/// the type.
fn primitive_behind_module(path: &PlainPath, ns: Namespace, walk: &Walk) -> Option<PartialRes> {
    let is_dead_end = match walk {
        Walk::Arrived(arrival) => {
            path.names.len() == 1 && matches!(arrival.binding.res, Res::Def(DefKind::Module, _))
        }
        Walk::Stuck(_) | Walk::NotYet => true,
    };
    if !is_dead_end || path.is_global() || path.namespace_at(0, ns) != Namespace::Type {
        return None;
    }
    let primitive = Primitive::named(path.names[0].name.as_str())?;
    Some(PartialRes { res: Res::Primitive(primitive), unresolved: path.names.len() - 1 })
}
