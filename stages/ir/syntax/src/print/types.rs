//! Prints paths, types, bounds and generics.

use super::Source;
use crate::ast::*;

impl Source {
    /// `open` is what starts generic arguments here: `<` in a type, `::<` in an expression.
    pub(super) fn path(&mut self, path: &Path, open: &str) -> &mut Self {
        if let Some(qualifier) = &path.qualifier {
            self.plain("<").ty(&qualifier.self_ty);
            self.optional(" as ", qualifier.as_trait.as_ref(), |this, path| this.path(path, "<"));
            self.plain(">::");
        } else if path.is_global {
            self.plain("::");
        }
        self.separated("::", &path.segments, |this, segment| this.segment(segment, open))
    }

    pub(super) fn segment(&mut self, segment: &PathSegment, open: &str) -> &mut Self {
        self.name(segment.ident);
        match segment.args.as_deref() {
            None => self,
            Some(GenericArgs::Angled { args, .. }) => {
                self.plain(open).separated(", ", args, Self::generic_arg).plain(">")
            }
            Some(GenericArgs::Parenthesized { inputs, output, .. }) => {
                // In an expression, `f()` would be a call. These arguments are written `f::()`.
                self.plain(open.trim_end_matches('<'));
                self.plain("(").separated(", ", inputs, Self::ty).plain(")");
                self.optional(" -> ", output.as_deref(), Self::ty)
            }
        }
    }

    fn generic_arg(&mut self, arg: &GenericArg) -> &mut Self {
        match arg {
            GenericArg::Lifetime(lifetime) => self.name(lifetime.ident),
            GenericArg::Type(ty) => self.ty(ty),
            GenericArg::Const(constant) => self.expr(&constant.value),
            GenericArg::Equals(name, ty) => self.segment(name, "<").plain(" = ").ty(ty),
            GenericArg::Bounded(name, bounds) => self.segment(name, "<").colon_bounds(bounds),
        }
    }

    pub(super) fn ty(&mut self, ty: &Ty) -> &mut Self {
        self.at(ty.span, |this| this.ty_kind(&ty.kind))
    }

    fn ty_kind(&mut self, kind: &TyKind) -> &mut Self {
        match kind {
            TyKind::Path(path) => self.path(path, "<"),
            TyKind::Reference(lifetime, mutability, referent) => {
                self.reference(*lifetime, *mutability).ty(referent)
            }
            TyKind::Pointer(mutability, pointee) => {
                self.plain("*").constness(*mutability).ty(pointee)
            }
            TyKind::Tuple(types) => self.tuple(types, Self::ty),
            TyKind::Paren(inner) => self.plain("(").ty(inner).plain(")"),
            TyKind::Slice(element) => self.plain("[").ty(element).plain("]"),
            TyKind::Array(element, length) => {
                self.plain("[").ty(element).plain("; ").expr(&length.value).plain("]")
            }
            TyKind::FnPointer(pointer) => self.fn_pointer(pointer),
            TyKind::Dyn(bounds) => self.keyword("dyn ").separated(" + ", bounds, Self::bound),
            TyKind::Impl(bounds) => self.keyword("impl ").separated(" + ", bounds, Self::bound),
            TyKind::Never => self.plain("!"),
            TyKind::Infer => self.plain("_"),
            TyKind::MacroCall(call) => self.macro_call(call),
            TyKind::Refused(_) | TyKind::Error => self.plain("{error}"),
        }
    }

    /// `&'a mut `
    fn reference(&mut self, lifetime: Option<Lifetime>, mutability: Mutability) -> &mut Self {
        self.plain("&");
        if let Some(lifetime) = lifetime {
            self.name(lifetime.ident).plain(" ");
        }
        self.mutability(mutability)
    }

    fn fn_pointer(&mut self, pointer: &FnPointer) -> &mut Self {
        self.binder(&pointer.binder).keyword_if(pointer.is_unsafe, "unsafe ").abi(pointer.abi);
        self.keyword("fn").inputs(&pointer.inputs, pointer.is_variadic, Self::ty);
        self.optional(" -> ", pointer.output.as_deref(), Self::ty)
    }

    /// `(a, b, ...)`
    pub(super) fn inputs<T>(
        &mut self,
        inputs: &[T],
        is_variadic: bool,
        print: impl for<'s> Fn(&'s mut Self, &T) -> &'s mut Self,
    ) -> &mut Self {
        let close = if is_variadic { ", ...)" } else { ")" };
        self.plain("(").separated(", ", inputs, print).plain(close)
    }

    pub(super) fn mutability(&mut self, mutability: Mutability) -> &mut Self {
        self.keyword_if(mutability == Mutability::Mut, "mut ")
    }

    pub(super) fn constness(&mut self, mutability: Mutability) -> &mut Self {
        self.keyword(if mutability == Mutability::Mut { "mut " } else { "const " })
    }

    pub(super) fn abi(&mut self, abi: Option<Ident>) -> &mut Self {
        if let Some(abi) = abi {
            self.keyword("extern ").literal(format!("{:?} ", abi.name));
        }
        self
    }

    fn bound(&mut self, bound: &Bound) -> &mut Self {
        match bound {
            Bound::Trait(bound) => {
                self.binder(&bound.binder).keyword_if(bound.is_maybe, "?").path(&bound.path, "<")
            }
            Bound::Outlives(lifetime) => self.name(lifetime.ident),
            Bound::Use(args, _) => {
                self.keyword("use").plain("<").separated(", ", args, Self::generic_arg).plain(">")
            }
        }
    }

    pub(super) fn colon_bounds(&mut self, bounds: &[Bound]) -> &mut Self {
        if bounds.is_empty() {
            self
        } else {
            self.plain(": ").separated(" + ", bounds, Self::bound)
        }
    }

    fn binder(&mut self, params: &[GenericParam]) -> &mut Self {
        if params.is_empty() { self } else { self.keyword("for").generic_params(params).plain(" ") }
    }

    pub(super) fn generic_params(&mut self, params: &[GenericParam]) -> &mut Self {
        if params.is_empty() {
            return self;
        }
        self.plain("<").separated(", ", params, Self::generic_param).plain(">")
    }

    fn generic_param(&mut self, param: &GenericParam) -> &mut Self {
        let is_const = matches!(param.kind, GenericParamKind::Const { .. });
        self.keyword_if(is_const, "const ").name(param.name).colon_bounds(&param.bounds);
        match &param.kind {
            GenericParamKind::Lifetime => self,
            GenericParamKind::Type { default } => {
                self.optional(" = ", default.as_deref(), Self::ty)
            }
            GenericParamKind::Const { ty, default } => {
                self.plain(": ").ty(ty);
                self.optional(" = ", default.as_ref().map(|constant| &*constant.value), Self::expr)
            }
        }
    }

    pub(super) fn where_clause(&mut self, generics: &Generics) -> &mut Self {
        self.keyword_if(!generics.predicates.is_empty(), " where ");
        self.separated(", ", &generics.predicates, |this, predicate| match &predicate.kind {
            WherePredicateKind::Type { binder, ty, bounds } => {
                this.binder(binder).ty(ty).colon_bounds(bounds)
            }
            WherePredicateKind::Lifetime { lifetime, bounds } => {
                this.name(lifetime.ident).colon_bounds(bounds)
            }
        })
    }
}
