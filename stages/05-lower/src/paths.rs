//! Lowers paths, splitting each where name resolution had to stop.
//!
//! ```text
//! std::vec::Vec::new      =>     <std::vec::Vec>::new      a type, then a name to look up in it
//! Fn(A, B) -> C           =>     Fn<(A, B), Output = C>
//! ```

use base::{DefId, Span, Symbol};
use hir::{AnonConstRole, AssocConstraint, AssocConstraintKind, DefKind, GenericArg, HirLookups};
use hir::{PathSegment, QPath, Res};
use syntax::ast::{self, NodeId};

use crate::elision::{Elision, Gap};
use crate::errors::types as errors;
use crate::owners::Lowerer;

/// The part of a path that has been lowered.
enum PathSoFar {
    /// Only the `<T>` of `<T>::item`.
    Type(Box<hir::Ty>),
    Path(QPath),
}

impl Lowerer<'_> {
    pub fn lower_path(&mut self, path: &ast::Path) -> QPath {
        let unresolved = self.names.paths[&path.id].unresolved;
        let (resolved, rest) = path.segments.split_at(path.segments.len() - unresolved);
        let mut lowered = self.lower_path_start(path, resolved);

        // `span` covers what has been lowered so far.
        let mut span = Span { end: path.span.start, ..path.span };
        span = resolved.last().map_or(span, |last| span.to(last.ident.span));

        // Each segment that is left is looked up in the type that the ones before it name.
        for segment in rest {
            let base = match lowered {
                PathSoFar::Type(ty) => ty,
                PathSoFar::Path(start) => {
                    let id = self.id(span);
                    Box::new(hir::Ty { id, kind: self.type_before_member(start, path, span) })
                }
            };
            let segment_in_base = Box::new(self.lower_segment(segment, None));
            lowered = PathSoFar::Path(QPath::TypeRelative(base, segment_in_base));
            span = span.to(segment.ident.span);
        }

        let PathSoFar::Path(lowered) = lowered else { base::bug!("a path should have a segment") };
        lowered
    }

    /// Lowers the `<T as Trait>` of a path, if it has one, and its `resolved` segments.
    fn lower_path_start(&mut self, path: &ast::Path, resolved: &[ast::PathSegment]) -> PathSoFar {
        let qualifier = path.qualifier.as_deref();
        let self_ty = qualifier.map(|qualifier| {
            Box::new(self.without_impl_trait(|this| this.lower_ty(&qualifier.self_ty)))
        });
        if resolved.is_empty() {
            return PathSoFar::Type(
                self_ty.expect("a path with nothing resolved starts with a type"),
            );
        }

        // `<T as a::Trait>::item` is kept as `T` and `a::Trait::item`.
        let of_trait = qualifier.and_then(|qualifier| qualifier.as_trait.as_ref());
        let segments: Vec<_> =
            of_trait.iter().flat_map(|path| &path.segments).chain(resolved).collect();
        let res = self.names.paths[&path.id].res;
        PathSoFar::Path(QPath::Resolved(self_ty, self.lower_resolved(res, &segments)))
    }

    /// The path of a bound, or of the trait in an impl.
    pub fn lower_trait_path(&mut self, path: &ast::Path) -> hir::Path {
        match self.lower_path(path) {
            QPath::Resolved(_, path) => path,
            // Name resolution has reported that this is no trait.
            QPath::TypeRelative(..) | QPath::Lang(_) => {
                hir::Path { res: Res::Error, segments: Vec::new() }
            }
        }
    }

    pub fn one_word_path(&mut self, res: Res, name: Symbol, span: Span) -> QPath {
        let segments = vec![plain_segment(self.id(span), name)];
        QPath::Resolved(None, hir::Path { res, segments })
    }

    pub fn lower_res(&self, res: Res<NodeId>) -> Res {
        match res {
            Res::Def(kind, def) => Res::Def(kind, def),
            Res::Primitive(primitive) => Res::Primitive(primitive),
            Res::Local(pat) => {
                self.owner.variables.get(&pat).map_or(Res::Error, |&id| Res::Local(id))
            }
            Res::SelfParam(def) => Res::SelfParam(def),
            Res::SelfAlias(def) => Res::SelfAlias(def),
            Res::Error => Res::Error,
        }
    }

    fn lower_resolved(&mut self, res: Res<NodeId>, written: &[&ast::PathSegment]) -> hir::Path {
        let mut segments = Vec::with_capacity(written.len());
        for (position, segment) in written.iter().enumerate() {
            let from_end = written.len() - position - 1;
            let named = segment_meaning(res, from_end);
            // The arguments of the last segment are checked along with types, unless it is a variable.
            let checked_later = from_end == 0 && !matches!(res, Res::Local(_));
            if segment.args.is_some() && named.is_none() && !checked_later && res != Res::Error {
                self.cx.emit(errors::takes_no_arguments(segment.ident));
            }
            segments.push(self.lower_segment(segment, named));
        }
        hir::Path { res: self.lower_res(res), segments }
    }

    /// `named` is the definition that the segment's arguments are for, if that is known yet.
    pub fn lower_segment(
        &mut self,
        segment: &ast::PathSegment,
        named: Option<(DefKind, DefId)>,
    ) -> PathSegment {
        let mut lowered = plain_segment(self.id(segment.ident.span), segment.ident.name);
        match segment.args.as_deref() {
            None => {}
            Some(ast::GenericArgs::Angled { args, .. }) => {
                let of = named.map(|(_, def)| def);
                for arg in args {
                    self.lower_arg(arg, of, &mut lowered);
                }
            }
            Some(ast::GenericArgs::Parenthesized { inputs, output, span }) => {
                self.lower_call_sugar(inputs, output.as_deref(), *span, &mut lowered);
            }
        }
        if let Some((kind, def)) = named {
            self.add_hidden_lifetimes(kind, def, segment.ident.span, &mut lowered);
        }
        lowered
    }

    /// `Fn(A, B) -> C` is `Fn<(A, B), Output = C>`.
    fn lower_call_sugar(
        &mut self,
        inputs: &[ast::Ty],
        output: Option<&ast::Ty>,
        span: Span,
        segment: &mut PathSegment,
    ) {
        let (inputs, output) = self.lower_inner_signature(inputs, output, span);
        let inputs = hir::Ty { id: self.id(span), kind: hir::TyKind::Tuple(inputs) };
        segment.args.push(GenericArg::Type(inputs));

        let item = plain_segment(self.id(span), Symbol::new("Output"));
        let kind = AssocConstraintKind::Equals(output);
        segment.constraints.push(AssocConstraint { item, kind });
    }

    /// Adds one argument to `segment`, which names the definition `of`.
    fn lower_arg(&mut self, arg: &ast::GenericArg, of: Option<DefId>, segment: &mut PathSegment) {
        let position = segment.args.iter().filter(|arg| !is_lifetime(arg)).count() as u32;
        let role = match of {
            Some(of) => AnonConstRole::Argument { of, position },
            None => AnonConstRole::MemberArgument { name: segment.name, position },
        };
        match arg {
            ast::GenericArg::Lifetime(lifetime) => {
                if position > 0 {
                    self.cx.emit(errors::late_lifetime_argument(lifetime.ident.span));
                }
                let lifetime = self.lower_lifetime(*lifetime, segment.id);
                segment.args.push(GenericArg::Lifetime(lifetime));
            }
            ast::GenericArg::Type(ty) => segment.args.push(self.lower_type_arg(ty, role)),
            ast::GenericArg::Const(constant) => {
                segment.args.push(GenericArg::Const(self.lower_const_arg(&constant.value, role)))
            }

            // `Item = u8` and `Item: Copy` fill no parameter, and are kept apart.
            ast::GenericArg::Equals(name, ty) => {
                let kind = AssocConstraintKind::Equals(self.lower_ty(ty));
                segment
                    .constraints
                    .push(AssocConstraint { item: self.lower_segment(name, None), kind });
            }
            ast::GenericArg::Bounded(name, bounds) => {
                let kind = AssocConstraintKind::Bounds(self.lower_bounds(bounds));
                segment
                    .constraints
                    .push(AssocConstraint { item: self.lower_segment(name, None), kind });
            }
        }
    }

    /// What was parsed as a type is a constant if its name turned out to be a value's.
    fn lower_type_arg(&mut self, ty: &ast::Ty, role: AnonConstRole) -> GenericArg {
        use DefKind::{Const, ConstParam, Fn, Static};
        if let ast::TyKind::Path(path) = &ty.kind
            && let Res::Def(Const | ConstParam | Static | Fn, _) = self.names.paths[&path.id].res
        {
            let value = ast::Expr::new(ast::ExprKind::Path(path.clone()), ty.span);
            return GenericArg::Const(self.lower_const_arg(&value, role));
        }
        GenericArg::Type(self.lower_ty(ty))
    }

    /// In a signature, `Formatter` is short for `Formatter<'_>`.
    fn add_hidden_lifetimes(
        &mut self,
        kind: DefKind,
        def: DefId,
        span: Span,
        to: &mut PathSegment,
    ) {
        use DefKind::{Enum, Struct, Trait, TypeAlias, Union};
        if !matches!(kind, Struct | Enum | Union | TypeAlias | Trait)
            || self.owner.lifetimes.elision == Elision::Inferred
            || to.args.iter().any(is_lifetime)
        {
            return;
        }

        // An item of this crate may not be lowered yet, so name resolution has counted for those.
        let count = self.names.lifetime_counts.get(&def).copied().unwrap_or_else(|| {
            let params = &self.cx.item(def).generics.params;
            params.iter().filter(|param| param.kind == hir::GenericParamKind::Lifetime).count()
        });
        for position in 0..count {
            let lifetime = self.elided_lifetime(Gap::Hidden, span, to.id);
            to.args.insert(position, GenericArg::Lifetime(lifetime));
        }
    }
}

/// What the segment `from_end` places before the last names, in a path to `res`, if it is
/// something that can have generic arguments.
fn segment_meaning(res: Res<NodeId>, from_end: usize) -> Option<(DefKind, DefId)> {
    use DefKind::*;
    match (res, from_end) {
        // `Option::<u8>::None` and `Option::None::<u8>` are the same.
        (Res::Def(Variant, def), 0 | 1) => Some((Enum, def.parent()?)),
        (Res::Def(AssocFn | AssocConst | AssocTy, def), 1) => Some((Trait, def.parent()?)),
        (Res::Def(kind, def), 0) => Some((kind, def)),
        _ => None,
    }
}

pub fn plain_segment(id: base::HirId, name: Symbol) -> PathSegment {
    PathSegment { id, name, args: Vec::new(), constraints: Vec::new() }
}

fn is_lifetime(arg: &GenericArg) -> bool {
    matches!(arg, GenericArg::Lifetime(_))
}
