//! Prints types, paths, bounds and signatures.

use base::{Class, DefId, Printer};
use hir::{AssocConstraintKind, Bound, ConstArg, ConstArgKind, GenericArg, GenericParamKind};
use hir::{
    HirLookups, HirQueries, LangItem, Lifetime, Mutability, QPath, Res, TyKind, WherePredicate,
};

use super::expressions::literal;
use super::{Lister, param_name};

impl Lister<'_> {
    pub(super) fn ty(&self, out: &mut Printer, ty: &hir::Ty) {
        out.at(ty.id, |out| match &ty.kind {
            TyKind::Path(path) => self.qpath(out, path, ""),
            TyKind::Ref(region, mutability, pointee) => {
                self.ty(reference(out, *region, *mutability), pointee)
            }
            TyKind::RawPtr(Mutability::Not, pointee) => self.ty(out.keyword("*const "), pointee),
            TyKind::RawPtr(Mutability::Mut, pointee) => self.ty(out.keyword("*mut "), pointee),
            TyKind::Slice(element) => {
                self.ty(out.plain("["), element);
                out.plain("]");
            }
            TyKind::Array(element, length) => {
                self.ty(out.plain("["), element);
                const_arg(out.plain("; "), length);
                out.plain("]");
            }
            TyKind::Tuple(elements) => {
                out.plain("(").separated(", ", elements, |out, element| self.ty(out, element));
                out.plain(if elements.len() == 1 { ",)" } else { ")" });
            }

            // These may have a `for<..>`.
            TyKind::FnPtr(pointer) => {
                binder(out, &pointer.bound_lifetimes);
                qualifiers(out, &pointer.decl);
                self.signature(out.keyword("fn"), &pointer.decl, &[]);
            }
            TyKind::Dyn(bounds) => self.bounds(out.keyword("dyn "), bounds),

            TyKind::Opaque(def) => {
                out.link(Class::Type, param_name(*def), *def);
            }
            TyKind::Never => word(out, Class::Type, "!"),
            TyKind::Infer => word(out, Class::Type, "_"),
            TyKind::Error => word(out, Class::Comment, "{error}"),
        });
    }

    /// The inputs, each after its pattern if it has one, and the output.
    pub(super) fn signature(&self, out: &mut Printer, decl: &hir::FnDecl, params: &[hir::Pat]) {
        out.plain("(").separated(", ", decl.inputs.iter().enumerate(), |out, (position, ty)| {
            if let Some(pat) = params.get(position) {
                self.pat(out, pat);
                out.plain(": ");
            }
            self.ty(out, ty);
        });
        out.plain(if decl.variadic { ", ...)" } else { ")" });
        if decl.output.kind != TyKind::Tuple(Vec::new()) {
            self.ty(out.plain(" -> "), &decl.output);
        }
    }

    /// `turbofish` goes before generic arguments: `::` in an expression.
    pub(super) fn qpath(&self, out: &mut Printer, path: &QPath, turbofish: &str) {
        match path {
            QPath::Resolved(None, path) => self.path(out, path, turbofish),
            QPath::Resolved(Some(self_ty), path) => {
                let (of_trait, member) = path.segments.split_at(path.segments.len() - 1);
                self.ty(out.plain("<"), self_ty);
                self.segments(out.keyword(" as "), of_trait, Res::Error, "");
                self.segments(out.plain(">::"), member, path.res, turbofish);
            }
            QPath::TypeRelative(base, segment) => {
                self.ty(out.plain("<"), base);
                self.segment(out.plain(">::"), segment, Res::Error, turbofish);
            }
            QPath::Lang(item) => self.lang_item(out, *item),
        }
    }

    pub(super) fn path(&self, out: &mut Printer, path: &hir::Path, turbofish: &str) {
        self.segments(out, &path.segments, path.res, turbofish);
    }

    fn segments(
        &self,
        out: &mut Printer,
        segments: &[hir::PathSegment],
        res: Res,
        turbofish: &str,
    ) {
        out.separated("::", segments.iter().enumerate(), |out, (position, segment)| {
            let res = if position + 1 == segments.len() { res } else { Res::Error };
            self.segment(out, segment, res, turbofish);
        });
    }

    pub(super) fn segment(
        &self,
        out: &mut Printer,
        segment: &hir::PathSegment,
        res: Res,
        turbofish: &str,
    ) {
        let class = if turbofish.is_empty() { Class::Type } else { Class::Name };
        out.at(segment.id, |out| {
            match res {
                Res::Def(hir::DefKind::TyParam, def) => out.text(class, param_name(def)),
                Res::Def(_, def) => out.link(class, segment.name, def),
                _ => out.text(class, segment.name),
            };
        });
        if !segment.args.is_empty() || !segment.constraints.is_empty() {
            self.generic_args(out.plain(turbofish), segment);
        }
    }

    /// `<'a, T, Item = u8>`
    fn generic_args(&self, out: &mut Printer, segment: &hir::PathSegment) {
        out.plain("<").separated(", ", &segment.args, |out, arg| match arg {
            GenericArg::Lifetime(region) => {
                lifetime(out, *region);
            }
            GenericArg::Type(ty) => self.ty(out, ty),
            GenericArg::Const(constant) => const_arg(out, constant),
        });
        for (position, constraint) in segment.constraints.iter().enumerate() {
            out.plain(if position + segment.args.len() > 0 { ", " } else { "" });
            self.segment(out, &constraint.item, Res::Error, "");
            match &constraint.kind {
                AssocConstraintKind::Equals(ty) => self.ty(out.plain(" = "), ty),
                AssocConstraintKind::Bounds(bounds) => self.colon_bounds(out, bounds),
            }
        }
        out.plain(">");
    }

    /// By its name in the library, after that of its trait or its type.
    fn lang_item(&self, out: &mut Printer, item: LangItem) {
        let Some(&def) = self.cx.lang_items().defs.get(&item) else {
            word(out, Class::Name, &format!("{{{item:?}}}"));
            return;
        };

        let parent = self.cx.item(def.parent().expect("a lang item is inside the library"));
        if let Some(block) = parent.as_impl() {
            if let TyKind::Path(QPath::Resolved(_, path)) = &block.self_ty.kind {
                for segment in &path.segments {
                    out.text(Class::Type, segment.name).plain("::");
                }
            }
        } else if !matches!(parent.kind, hir::ItemKind::Module(_)) {
            out.link(Class::Type, parent.def.name(), parent.def).plain("::");
        }
        out.link(Class::Name, def.name(), def);
    }

    pub(super) fn colon_bounds(&self, out: &mut Printer, bounds: &[Bound]) {
        if !bounds.is_empty() {
            self.bounds(out.plain(": "), bounds);
        }
    }

    fn bounds(&self, out: &mut Printer, bounds: &[Bound]) {
        out.separated(" + ", bounds, |out, bound| match bound {
            Bound::Trait(bound) => out.at(bound.id, |out| {
                binder(out, &bound.bound_lifetimes);
                self.path(out, &bound.path, "");
            }),
            Bound::MaybeSized => word(out, Class::Type, "?Sized"),
            Bound::Use(_) => word(out, Class::Keyword, "use<..>"),
            Bound::Outlives(region) => {
                lifetime(out, *region);
            }
        });
    }

    pub(super) fn params(&self, out: &mut Printer, generics: &hir::Generics) {
        if generics.params.is_empty() {
            return;
        }
        // Made-up lifetimes are last in the list, and Rust writes lifetimes first.
        let mut params: Vec<_> = generics.params.iter().collect();
        params.sort_by_key(|param| param.kind != GenericParamKind::Lifetime);
        out.plain("<").separated(", ", params, |out, param| {
            out.at(param.id, |out| match &param.kind {
                GenericParamKind::Lifetime => word(out, Class::Label, &param_name(param.def)),
                GenericParamKind::Type { default } => {
                    out.ty(param_name(param.def));
                    if let Some(ty) = default {
                        self.ty(out.plain(" = "), ty);
                    }
                }
                GenericParamKind::Const { ty, default } => {
                    self.ty(out.keyword("const ").name(param.def.name()).plain(": "), ty);
                    if let Some(value) = default {
                        const_arg(out.plain(" = "), value);
                    }
                }
            });
        });
        out.plain(">");
    }

    pub(super) fn where_clause(&self, out: &mut Printer, generics: &hir::Generics) {
        if generics.predicates.is_empty() {
            return;
        }
        out.keyword(" where ").separated(", ", &generics.predicates, |out, predicate| {
            match predicate {
                WherePredicate::Type { bound_lifetimes, ty, bounds } => {
                    binder(out, bound_lifetimes);
                    self.ty(out, ty);
                    self.bounds(out.plain(": "), bounds);
                }
                WherePredicate::Lifetime { longer, shorter } => {
                    lifetime(out, *longer).plain(": ").separated(" + ", shorter, |out, shorter| {
                        lifetime(out, *shorter);
                    });
                }
            }
        });
    }
}

/// The words before `fn`.
pub fn qualifiers(out: &mut Printer, decl: &hir::FnDecl) {
    if decl.is_unsafe {
        out.keyword("unsafe ");
    }
    if decl.abi != hir::Abi::Rust {
        out.keyword("extern ").literal(format!("{:?} ", decl.abi.name()));
    }
}

pub fn const_arg(out: &mut Printer, constant: &ConstArg) {
    out.at(constant.id, |out| match &constant.kind {
        ConstArgKind::Literal { literal: value, negated: true } => literal(out.plain("-"), value),
        ConstArgKind::Literal { literal: value, .. } => literal(out, value),
        ConstArgKind::Param(def) | ConstArgKind::Item(def) => {
            out.link(Class::Name, param_name(*def), *def);
        }
        ConstArgKind::Infer => word(out, Class::Plain, "_"),
    });
}

pub fn mutable(out: &mut Printer, mutability: Mutability) -> &mut Printer {
    if mutability == Mutability::Mut { out.keyword("mut ") } else { out }
}

pub fn word(out: &mut Printer, class: Class, text: &str) {
    out.text(class, text);
}

fn lifetime(out: &mut Printer, lifetime: Lifetime) -> &mut Printer {
    match lifetime {
        Lifetime::Static => out.label("'static"),
        Lifetime::Param(def) => out.label(param_name(def)),
        Lifetime::Infer => out.label("'_"),
    }
}

/// `&'a mut `. A lifetime that is left to the borrow checker is not shown.
fn reference(out: &mut Printer, region: Lifetime, mutability: Mutability) -> &mut Printer {
    out.plain("&");
    if region != Lifetime::Infer {
        lifetime(out, region).plain(" ");
    }
    mutable(out, mutability)
}

fn binder(out: &mut Printer, lifetimes: &[DefId]) {
    if !lifetimes.is_empty() {
        let print = |out: &mut Printer, &def| word(out, Class::Label, &param_name(def));
        out.keyword("for").plain("<").separated(", ", lifetimes, print).plain("> ");
    }
}
