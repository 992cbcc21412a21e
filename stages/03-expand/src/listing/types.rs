//! Prints paths, types, bounds and generics.

use syntax::ast::*;

use super::Source;

impl Source {
    /// `open` is what starts generic arguments here: `<` in a type, `::<` in an expression.
    pub(super) fn path(&mut self, path: &Path, open: &str) -> &mut Self {
        if let Some(qualifier) = &path.qualifier {
            self.plain("<").ty(&qualifier.self_ty);
            self.optional(" as ", qualifier.as_trait.as_ref(), |this, path| {
                _ = this.path(path, "<")
            });
            self.plain(">::");
        } else if path.is_global {
            self.plain("::");
        }
        self.separated("::", &path.segments, |this, segment| this.segment(segment, open))
    }

    pub(super) fn segment(&mut self, segment: &PathSegment, open: &str) {
        self.name(segment.ident);
        match segment.args.as_deref() {
            None => self,
            Some(GenericArgs::Angled { args, .. }) => {
                self.plain(open).separated(", ", args, Self::generic_arg).plain(">")
            }
            Some(GenericArgs::Parenthesized { inputs, output, .. }) => {
                self.plain("(").separated(", ", inputs, Self::ty).plain(")");
                self.optional(" -> ", output.as_deref(), Self::ty)
            }
        };
    }

    fn generic_arg(&mut self, arg: &GenericArg) {
        match arg {
            GenericArg::Lifetime(lifetime) => _ = self.name(lifetime.ident),
            GenericArg::Type(ty) => self.ty(ty),
            GenericArg::Const(constant) => self.expr(&constant.value),
            GenericArg::Equals(name, ty) => {
                self.segment(name, "<");
                self.plain(" = ").ty(ty);
            }
            GenericArg::Bounded(name, bounds) => {
                self.segment(name, "<");
                self.colon_bounds(bounds);
            }
        }
    }

    pub(super) fn ty(&mut self, ty: &Ty) {
        self.at(ty.span, |this| this.ty_kind(&ty.kind));
    }

    fn ty_kind(&mut self, kind: &TyKind) {
        match kind {
            TyKind::Path(path) => _ = self.path(path, "<"),
            TyKind::Reference(lifetime, mutability, referent) => {
                self.plain("&")
                    .optional("", lifetime.as_ref(), |this, it| _ = this.name(it.ident).plain(" "));
                self.mutability(*mutability).ty(referent);
            }
            TyKind::Pointer(mutability, pointee) => {
                self.plain("*").constness(*mutability).ty(pointee)
            }
            TyKind::Tuple(types) => _ = self.tuple(types, Self::ty),
            TyKind::Paren(inner) => _ = self.optional("(", Some(&**inner), Self::ty).plain(")"),
            TyKind::Slice(element) => _ = self.optional("[", Some(&**element), Self::ty).plain("]"),
            TyKind::Array(element, length) => {
                self.plain("[").ty(element);
                self.plain("; ").expr(&length.value);
                self.plain("]");
            }
            TyKind::FnPointer(pointer) => {
                self.binder(&pointer.binder)
                    .keyword_if(pointer.is_unsafe, "unsafe ")
                    .abi(pointer.abi);
                self.keyword("fn").plain("(").separated(", ", &pointer.inputs, Self::ty);
                self.plain(if pointer.is_variadic { ", ...)" } else { ")" });
                self.optional(" -> ", pointer.output.as_deref(), Self::ty);
            }
            TyKind::Dyn(bounds) => _ = self.keyword("dyn ").separated(" + ", bounds, Self::bound),
            TyKind::Impl(bounds) => _ = self.keyword("impl ").separated(" + ", bounds, Self::bound),
            TyKind::Never => _ = self.plain("!"),
            TyKind::Infer => _ = self.plain("_"),
            TyKind::MacroCall(call) => _ = self.macro_call(call),
            TyKind::Refused(_) | TyKind::Error => _ = self.plain("{error}"),
        }
    }

    pub(super) fn mutability(&mut self, mutability: Mutability) -> &mut Self {
        self.keyword_if(mutability == Mutability::Mut, "mut ")
    }

    pub(super) fn constness(&mut self, mutability: Mutability) -> &mut Self {
        self.keyword(if mutability == Mutability::Mut { "mut " } else { "const " })
    }

    pub(super) fn abi(&mut self, abi: Option<Ident>) -> &mut Self {
        if let Some(abi) = abi {
            self.keyword("extern ").out.literal(format!("{:?} ", abi.name));
        }
        self
    }

    fn bound(&mut self, bound: &Bound) {
        match bound {
            Bound::Trait(bound) => {
                self.binder(&bound.binder).keyword_if(bound.is_maybe, "?").path(&bound.path, "<")
            }
            Bound::Outlives(lifetime) => self.name(lifetime.ident),
            Bound::Use(args, _) => {
                self.keyword("use").plain("<").separated(", ", args, Self::generic_arg).plain(">")
            }
        };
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

    fn generic_param(&mut self, param: &GenericParam) {
        let is_const = matches!(param.kind, GenericParamKind::Const { .. });
        self.keyword_if(is_const, "const ").name(param.name).colon_bounds(&param.bounds);
        match &param.kind {
            GenericParamKind::Lifetime => {}
            GenericParamKind::Type { default } => {
                _ = self.optional(" = ", default.as_deref(), Self::ty)
            }
            GenericParamKind::Const { ty, default } => {
                self.plain(": ").ty(ty);
                self.optional(" = ", default.as_ref().map(|constant| &*constant.value), Self::expr);
            }
        }
    }

    pub(super) fn where_clause(&mut self, generics: &Generics) -> &mut Self {
        self.keyword_if(!generics.predicates.is_empty(), " where ");
        self.separated(", ", &generics.predicates, |this, predicate| match &predicate.kind {
            WherePredicateKind::Type { binder, ty, bounds } => {
                this.binder(binder).ty(ty);
                this.colon_bounds(bounds);
            }
            WherePredicateKind::Lifetime { lifetime, bounds } => {
                _ = this.name(lifetime.ident).colon_bounds(bounds)
            }
        })
    }
}
