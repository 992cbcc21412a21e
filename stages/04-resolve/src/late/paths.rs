//! Resolves a path in a type, an expression or a pattern, and checks that it names the right kind
//! of thing for where it stands.

use base::Diagnostic;
use hir::{Binding, DefKind, Namespace, PartialRes, Primitive, Res, VariantShape};
use syntax::ast::{self, Ident, NodeId};
use syntax::built_in::module_of_derive;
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
    fn namespace(self) -> Namespace {
        match self {
            Expected::Type | Expected::Trait | Expected::Struct => Namespace::Type,
            Expected::Value | Expected::TuplePattern | Expected::UnitPattern => Namespace::Value,
        }
    }

    /// Its name in a message, the code for finding nothing, and that for finding something else.
    fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Expected::Type => ("type", "E0425", "E0573"),
            Expected::Trait => ("trait", "E0405", "E0404"),
            Expected::Value => ("value", "E0425", "E0423"),
            Expected::Struct => ("struct or variant", "E0422", "E0574"),
            Expected::TuplePattern => ("tuple struct or tuple variant", "E0531", "E0532"),
            Expected::UnitPattern => ("unit struct, unit variant or constant", "E0531", "E0532"),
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
            Expected::TuplePattern => binding.shape.is_some_and(|it| it != VariantShape::Unit),
            Expected::UnitPattern => {
                matches!(kind, Const | AssocConst)
                    || binding.shape.is_some_and(|it| it != VariantShape::Tuple)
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
        if let (Some(of_trait), Some(last), 0) =
            (res.res.as_trait(), path.segments.last(), res.unresolved)
        {
            self.resolver.check_call_sugar(of_trait, last);
        }
        self.resolver.out.paths.insert(path.id, res);
        path.segments.iter().for_each(|segment| self.visit_path_segment(segment));
    }

    /// Only a trait can be written `Fn(A) -> B`.
    fn check_parentheses(&self, path: &ast::Path, res: PartialRes) -> PartialRes {
        for (from_end, segment) in path.segments.iter().rev().enumerate() {
            let is_trait = from_end == res.unresolved && res.res.as_trait().is_some();
            if let Some(ast::GenericArgs::Parenthesized { .. }) = segment.args.as_deref()
                && !is_trait
                && (res.res != Res::Error || path.qualifier.is_some())
            {
                return self.fail(errors::parentheses_on_a_type(segment.ident));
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
        let (name, unresolved) = (path.segments[0].ident, path.segments.len() - 1);
        let ns = if unresolved == 0 { expected.namespace() } else { Namespace::Type };
        let lookup = self.resolver.lookup_in(module, name.name, ns, Asker::late(self.module));
        match self.resolver.hide_inner_part(module, name, lookup).found() {
            Some(found) => {
                if let Some(error) = self.resolver.unstable_use(name, found.binding) {
                    self.emit(error);
                }
                PartialRes { res: found.binding.res, unresolved }
            }
            None => {
                let stuck = Stuck { name, is_last: true, inside: Some(module) };
                if let Some(other) = self.in_other_namespace(path, stuck, ns) {
                    let error = wrong_kind(path, other, expected);
                    return self.fail(error.with_code("E0575"));
                }
                let message = self.resolver.not_found_label(stuck);
                let error = Diagnostic::coded("E0576", name.span, message);
                let error = self.resolver.add_hints(error, stuck, &[ns], self.module, &[]);
                self.fail(error)
            }
        }
    }

    fn resolve_plain(&mut self, written: &ast::Path, expected: Expected) -> PartialRes {
        let (path, ns) = (PlainPath::from(written), expected.namespace());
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
        match binding.res {
            Res::Error => Res::Error.into(),
            _ if unresolved == 0 && !expected.accepts(binding) => {
                self.fail(wrong_kind(written, binding, expected))
            }
            Res::Def(DefKind::Variant, _) if unresolved > 0 => {
                let variant = path.names[path.names.len() - unresolved - 1];
                let message = format!("`{variant}` is a variant, so no path goes through it");
                self.fail(Diagnostic::coded("E0433", variant.span, message))
            }
            _ if unresolved > 0 && expected == Expected::Trait => {
                self.fail(Diagnostic::coded("E0404", written.span, format!("`{path}` is no trait")))
            }
            res => {
                if unresolved > 0 {
                    self.resolver.cx.journal().declined(written.span, || {
                        let member = path.names[path.names.len() - unresolved];
                        format!("`{member}` depends on impls and bounds, so it waits for types")
                    });
                }
                PartialRes { res, unresolved }
            }
        }
    }

    fn walk(&mut self, path: &PlainPath, ns: Namespace) -> Walk {
        let (name, asker) = (path.names[0], Asker::late(self.module));
        let first = match self.search_name(name, path.namespace_at(0, ns)) {
            Some(hit) if !path.is_global => self.use_hit(name, &hit),
            _ => self.resolver.lookup_first(path, ns, asker),
        };
        self.resolver.walk_from(first, path, ns, asker)
    }

    /// Says why a name is this variable, or this item, and not another variable spelled like it.
    fn explain_variables(&self, path: &ast::Path, res: Res<NodeId>) {
        let journal = self.resolver.cx.journal();
        let Some(name) = path.as_ident().filter(|_| journal.is_on()) else { return };
        let mut variables = self.variables_spelled(name);
        match variables.next() {
            Some((_, id)) if res == Res::Local(id) && variables.next().is_some() => {
                journal.applied(path.span, || format!("the nearest `{name}` hides earlier ones"));
            }
            Some((nearest, id))
                if res != Res::Local(id) && nearest.span.context != name.span.context =>
            {
                journal.declined(path.span, || {
                    format!("hygiene hides a nearer `{name}`: a macro wrote one and not the other")
                });
            }
            _ => {}
        }
    }

    fn report_missing(&mut self, path: &ast::Path, stuck: Stuck, expected: Expected) -> PartialRes {
        let (name, ns) = (stuck.name, expected.namespace());
        let may_be_lost = self.may_lack_variables && ns == Namespace::Value && stuck.is_last;
        if stuck.inside.is_none() && (may_be_lost || self.resolver.sees_broken_glob(self.module)) {
            return Res::Error.into();
        }
        if let Some(error) = misplaced_keyword(stuck, ns) {
            return self.fail(error);
        }
        if let Some(binding) = self.in_other_namespace(path, stuck, ns) {
            return self.fail(wrong_kind(path, binding, expected));
        }
        let (what, code) = match (stuck.is_last, expected.wording()) {
            // The prelude has a derive macro `Debug`, which is the wrong kind of thing.
            (true, (what, _, code)) if module_of_derive(name.name.as_str()).is_some() => {
                (what, code)
            }
            (true, (what, code, _)) => (what, code),
            (false, _) => ("module or type", "E0433"),
        };
        let message = match name.name.as_str() {
            "super" => self.resolver.not_found_label(stuck),
            _ => format!("cannot find the {what} `{name}` {}", self.resolver.place_searched(stuck)),
        };
        let mut error = Diagnostic::coded(code, name.span, message);
        if let Some((hidden, _)) =
            self.variables_spelled(name).next().filter(|_| ns == Namespace::Value)
        {
            error = error.label(hidden.span, "hygiene hides this variable");
            error = error.note("a macro's body and its caller cannot see each other's variables");
        }
        let nearby = self.rib_names(if stuck.is_last { ns } else { Namespace::Type });
        let error = self.resolver.add_hints(error, stuck, &[ns], self.module, &nearby);
        self.fail(error)
    }

    /// What the path would have meant as a type where a value is needed, or the reverse.
    fn in_other_namespace(
        &mut self,
        path: &ast::Path,
        stuck: Stuck,
        ns: Namespace,
    ) -> Option<Binding> {
        let other = if ns == Namespace::Type { Namespace::Value } else { Namespace::Type };
        [other, Namespace::Macro].into_iter().filter(|_| stuck.is_last).find_map(|other| {
            let asker = Asker { textual: self.textual, ..Asker::late(self.module) };
            let lookup = match (stuck.inside, self.search_name(stuck.name, other)) {
                (Some(module), _) => {
                    let lookup = self.resolver.lookup_in(module, stuck.name.name, other, asker);
                    self.resolver.hide_inner_part(module, stuck.name, lookup)
                }
                (None, Some(hit)) if matches!(hit.rib, Rib::Variable(..) | Rib::Param(..)) => {
                    self.use_hit(stuck.name, &hit)
                }
                (None, _) => self.resolver.lookup_first(&path.into(), other, asker),
            };
            lookup.found().map(|found| found.binding).filter(|binding| !is_derive(binding.res))
        })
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
    if !is_dead_end || path.is_global || path.namespace_at(0, ns) != Namespace::Type {
        return None;
    }
    let primitive = Primitive::named(path.names[0].name.as_str())?;
    Some(PartialRes { res: Res::Primitive(primitive), unresolved: path.names.len() - 1 })
}

fn misplaced_keyword(stuck: Stuck, ns: Namespace) -> Option<Diagnostic> {
    let (code, message) = match stuck.name.name.as_str() {
        "self" if ns == Namespace::Value => {
            ("E0424", "`self` is a value only in a method that has a `self` parameter")
        }
        "Self" => (
            if stuck.is_last { "E0411" } else { "E0433" },
            "`Self` means something only inside an impl, a trait or a type's definition",
        ),
        _ => return None,
    };
    Some(Diagnostic::coded(code, stuck.name.span, message))
}

fn wrong_kind(path: &ast::Path, found: Binding, expected: Expected) -> Diagnostic {
    let (what, _, code) = expected.wording();
    let message = format!("expected a {what}, found the {} `{path}`", found.res.describe());
    let error = Diagnostic::coded(code, path.span, message);
    match (found.res, found.shape) {
        (Res::Def(DefKind::Macro, _), _) => error.help(format!("call the macro as `{path}!(..)`")),
        (_, Some(VariantShape::Tuple)) => error.help(format!("match its fields too: `{path}(..)`")),
        (Res::Def(DefKind::Struct, _), None) if expected.namespace() == Namespace::Value => {
            error.note("a struct is a value only if it has no braces and its fields are visible")
        }
        _ => error,
    }
}
