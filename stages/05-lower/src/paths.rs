//! Lowers paths, splitting each where name resolution had to stop.
//!
//! ```text
//! std::vec::Vec::new      =>     <std::vec::Vec>::new      a type, then a name to look up in it
//! Fn(A, B) -> C           =>     Fn<(A, B), Output = C>
//! ```

use base::{DefId, Span, Symbol};
use hir::{AnonConstRole, AssocConstraint, AssocConstraintKind, DefKind, GenericArg, HirLookups};
use hir::{PartialRes, PathSegment, QPath, Res};
use syntax::ast::{self, NodeId};

use crate::elision::{Elision, Gap};
use crate::owners::Lowerer;

impl Lowerer<'_> {
    pub fn lower_path(&mut self, path: &ast::Path) -> QPath {
        let PartialRes { res, unresolved } = self.names.paths[&path.id];
        let (resolved, rest) = path.segments.split_at(path.segments.len() - unresolved);
        let qualifier = path.qualifier.as_deref();
        let mut self_ty = qualifier
            .map(|it| Box::new(self.without_impl_trait(|this| this.lower_ty(&it.self_ty))));
        let mut lowered = None;
        if !resolved.is_empty() {
            let of_trait = qualifier.and_then(|it| it.as_trait.as_ref());
            let segments = of_trait.iter().flat_map(|path| &path.segments).chain(resolved);
            let start = self.lower_resolved(res, &segments.collect::<Vec<_>>());
            lowered = Some(QPath::Resolved(self_ty.take(), start));
        }
        let mut span = Span { end: path.span.start, ..path.span };
        span = resolved.last().map_or(span, |last| span.to(last.ident.span));
        for segment in rest {
            let base = match lowered {
                Some(path) => {
                    Box::new(hir::Ty { id: self.id(span), kind: hir::TyKind::Path(path) })
                }
                None => self_ty.take().expect("a path with nothing resolved starts with a type"),
            };
            lowered = Some(QPath::TypeRelative(base, Box::new(self.lower_segment(segment, None))));
            span = span.to(segment.ident.span);
        }
        lowered.expect("a path has a segment")
    }

    /// The path of a bound, or of the trait in an impl.
    pub fn lower_trait_path(&mut self, path: &ast::Path) -> hir::Path {
        match self.lower_path(path) {
            QPath::Resolved(_, path) => path,
            _ => hir::Path { res: Res::Error, segments: Vec::new() },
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
            let checked_later = from_end == 0 && !matches!(res, Res::Local(_));
            if segment.args.is_some() && named.is_none() && !checked_later && res != Res::Error {
                let message = format!("`{}` takes no generic arguments", segment.ident);
                self.error("E0109", segment.ident.span, message);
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
                args.iter().for_each(|arg| self.lower_arg(arg, named.map(|it| it.1), &mut lowered));
            }
            Some(ast::GenericArgs::Parenthesized { inputs, output, span }) => {
                let (inputs, output) = self.lower_inner_signature(inputs, output.as_deref(), *span);
                let inputs = hir::Ty { id: self.id(*span), kind: hir::TyKind::Tuple(inputs) };
                lowered.args.push(GenericArg::Type(inputs));
                let item = plain_segment(self.id(*span), Symbol::new("Output"));
                let kind = AssocConstraintKind::Equals(output);
                lowered.constraints.push(AssocConstraint { item, kind });
            }
        }
        if let Some((kind, def)) = named {
            self.add_hidden_lifetimes(kind, def, segment.ident.span, &mut lowered);
        }
        lowered
    }

    fn lower_arg(&mut self, arg: &ast::GenericArg, of: Option<DefId>, segment: &mut PathSegment) {
        let position = segment.args.iter().filter(|arg| !is_lifetime(arg)).count() as u32;
        let role = AnonConstRole::Argument { of, position };
        let (name, kind) = match arg {
            ast::GenericArg::Lifetime(lifetime) => {
                if position > 0 {
                    self.error("E0747", lifetime.ident.span, "lifetime arguments come first");
                }
                let lifetime = self.lower_lifetime(*lifetime, segment.id);
                return segment.args.push(GenericArg::Lifetime(lifetime));
            }
            ast::GenericArg::Type(ty) => return segment.args.push(self.lower_type_arg(ty, role)),
            ast::GenericArg::Const(constant) => {
                let constant = self.lower_const_arg(&constant.value, role);
                return segment.args.push(GenericArg::Const(constant));
            }
            ast::GenericArg::Equals(name, ty) => {
                (name, AssocConstraintKind::Equals(self.lower_ty(ty)))
            }
            ast::GenericArg::Bounded(name, bounds) => {
                (name, AssocConstraintKind::Bounds(self.lower_bounds(bounds)))
            }
        };
        segment.constraints.push(AssocConstraint { item: self.lower_segment(name, None), kind });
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
        (Res::Def(Variant, def), 0 | 1) => Some((Enum, def.parent()?)),
        (Res::Def(AssocFn | AssocConst | AssocTy, def), 1) => Some((Trait, def.parent()?)),
        (Res::Def(kind, def), 0) => Some((kind, def)),
        _ => None,
    }
}

fn plain_segment(id: base::HirId, name: Symbol) -> PathSegment {
    PathSegment { id, name, args: Vec::new(), constraints: Vec::new() }
}

fn is_lifetime(arg: &GenericArg) -> bool {
    matches!(arg, GenericArg::Lifetime(_))
}
