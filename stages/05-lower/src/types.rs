//! Lowers types. The one that changes most is `impl Trait`, which is two features:
//!
//! ```text
//! fn show(x: impl Display)       =>     fn show<T>(x: T) where T: Display
//! fn make() -> impl Display      =>     fn make() -> make::{opaque}
//! ```
//!
//! In an argument the caller chooses the type, so it is a parameter without a name. In a result
//! the body chooses, and callers see an *opaque* type of which they know only the bounds.

use base::{Arch, HirId, Span};
use hir::{Abi, AnonConstRole, GenericParam, GenericParamKind, TyKind, WherePredicate};
use query::InputQueries;
use syntax::ast;
use syntax::visit::{self, Visitor};

use crate::elision::{Elision, Gap};
use crate::errors::types as errors;
use crate::owners::{Lowerer, mutability};

/// What `impl Trait` means here.
#[derive(Clone, Copy, PartialEq)]
pub enum ImplTrait {
    Parameter,
    Opaque,
    /// In a type alias.
    Unstable,
    Forbidden,
}

impl Lowerer<'_> {
    pub fn lower_ty(&mut self, ty: &ast::Ty) -> hir::Ty {
        if let ast::TyKind::Paren(inner) = &ty.kind {
            return base::with_stack(|| self.lower_ty(inner));
        }
        let id = self.id(ty.span);
        hir::Ty { id, kind: base::with_stack(|| self.lower_ty_kind(ty, id)) }
    }

    /// The one place where stable Rust lets `!` be written.
    pub fn lower_result_ty(&mut self, ty: &ast::Ty) -> hir::Ty {
        if ty.kind == ast::TyKind::Never {
            return hir::Ty { id: self.id(ty.span), kind: TyKind::Never };
        }
        self.lower_ty(ty)
    }

    fn lower_ty_kind(&mut self, ty: &ast::Ty, id: HirId) -> TyKind {
        match &ty.kind {
            ast::TyKind::Path(path) if self.is_bare_object(path) => self.lower_bare_object(path),
            ast::TyKind::Path(path) => TyKind::Path(self.lower_path(path)),
            ast::TyKind::Reference(lifetime, written, pointee) => {
                let lifetime = self.lifetime_of_reference(*lifetime, ty.span, id);
                TyKind::Ref(lifetime, mutability(*written), Box::new(self.lower_ty(pointee)))
            }
            ast::TyKind::Pointer(written, pointee) => {
                TyKind::RawPtr(mutability(*written), Box::new(self.lower_ty(pointee)))
            }
            ast::TyKind::Tuple(types) => {
                TyKind::Tuple(types.iter().map(|ty| self.lower_ty(ty)).collect())
            }
            ast::TyKind::Slice(element) => TyKind::Slice(Box::new(self.lower_ty(element))),
            ast::TyKind::Array(element, length) => TyKind::Array(
                Box::new(self.lower_ty(element)),
                self.lower_const_arg(&length.value, AnonConstRole::ArrayLength),
            ),
            ast::TyKind::FnPointer(pointer) => self.lower_fn_pointer(pointer, ty.span),
            ast::TyKind::Dyn(bounds) => TyKind::Dyn(self.lower_bounds(bounds)),
            ast::TyKind::Impl(bounds) => self.lower_impl_trait(bounds, ty.span, id),
            ast::TyKind::Never => {
                if self.cx.local_crate() != base::DefId::library() {
                    self.cx.emit(errors::never_type(ty.span));
                }
                TyKind::Never
            }
            ast::TyKind::Infer => TyKind::Infer,
            ast::TyKind::Paren(inner) => self.lower_ty_kind(inner, id),
            // An earlier stage has reported these.
            ast::TyKind::MacroCall(_) | ast::TyKind::Refused(_) | ast::TyKind::Error => {
                TyKind::Error
            }
        }
    }

    fn lifetime_of_reference(
        &mut self,
        written: Option<ast::Lifetime>,
        span: Span,
        id: HirId,
    ) -> hir::Lifetime {
        let ampersand = Span { end: span.start + 1, ..span };
        match written {
            Some(lifetime) => self.lower_lifetime(lifetime, id),
            None => self.elided_lifetime(Gap::Reference, ampersand, id),
        }
    }

    fn lower_fn_pointer(&mut self, pointer: &ast::FnPointer, span: Span) -> TyKind {
        let (bound_lifetimes, (inputs, output)) = self.in_binder(&pointer.binder, |this| {
            this.lower_inner_signature(&pointer.inputs, pointer.output.as_deref(), span)
        });
        let decl = hir::FnDecl {
            inputs,
            output,
            is_unsafe: pointer.is_unsafe,
            abi: self.lower_abi(pointer.abi),
            variadic: pointer.is_variadic,
        };
        TyKind::FnPtr(Box::new(hir::FnPtr { bound_lifetimes, decl }))
    }

    /// The inputs and the output of `fn(..) -> ..` or of `Fn(..) -> ..`.
    pub fn lower_inner_signature(
        &mut self,
        inputs: &[ast::Ty],
        output: Option<&ast::Ty>,
        span: Span,
    ) -> (Vec<hir::Ty>, hir::Ty) {
        self.without_impl_trait(|this| {
            let (inputs, elision) = this.lower_inputs(inputs, Elision::Input, false);
            (inputs, this.lower_output(output, elision, span.last_byte()))
        })
    }

    pub fn without_impl_trait<R>(&mut self, lower: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.owner.impl_trait, ImplTrait::Forbidden);
        let result = lower(self);
        self.owner.impl_trait = outer;
        result
    }

    pub fn lower_abi(&self, abi: Option<ast::Ident>) -> Abi {
        let Some(abi) = abi else { return Abi::Rust };
        let name = abi.name.as_str();
        let is_for_x86 = name.starts_with("sysv64") || name.starts_with("win64");
        let is_out_of_place = match self.cx.options().target.arch {
            Arch::X86_64 => false,
            Arch::AArch64 => is_for_x86,
        };
        if let Some(known) = Abi::named(name)
            && !is_out_of_place
        {
            return known;
        }

        let rustc_has_it = matches!(name, "win64" | "win64-unwind" | "efiapi") && !is_out_of_place;
        self.cx.emit(if rustc_has_it {
            errors::unsupported_abi(abi)
        } else {
            errors::unknown_abi(abi)
        });
        Abi::C
    }

    fn lower_impl_trait(&mut self, bounds: &[ast::Bound], span: Span, id: HirId) -> TyKind {
        let mut nested = NestedImplTrait(None);
        for bound in bounds {
            nested.visit_bound(bound);
        }
        if let Some(inner) = nested.0 {
            self.cx.emit(errors::nested_impl_trait(inner));
            return TyKind::Error;
        }

        let error = match self.owner.impl_trait {
            ImplTrait::Parameter => return self.impl_trait_parameter(bounds, span, id),
            ImplTrait::Opaque => return self.opaque_type(bounds, span, id),
            ImplTrait::Unstable => errors::impl_trait_in_alias(span),
            ImplTrait::Forbidden => errors::misplaced_impl_trait(span),
        };
        self.cx.emit(error);
        TyKind::Error
    }

    fn impl_trait_parameter(&mut self, bounds: &[ast::Bound], span: Span, id: HirId) -> TyKind {
        self.cx.journal().applied(id, || {
            format!("the caller chooses `{}`, so it is a type parameter", self.quote(span))
        });
        let def = self.new_def(self.owner.def, &name_for_parameter(bounds));
        let kind = GenericParamKind::Type { default: None };
        let param = GenericParam { id: self.id(span), def, kind, synthetic: true };
        self.owner.synthetic.params.push(param);

        // The bounds leave the input, and their lifetimes with them.
        let mentioned = self.owner.lifetimes.mentioned.len();
        let bounds = self.with_elision(Elision::ImplArgument, |this| this.lower_bounds(bounds));
        self.owner.lifetimes.mentioned.truncate(mentioned);

        let ty = self.param_ty(def, span);
        let predicate = WherePredicate::Type { bound_lifetimes: Vec::new(), ty, bounds };
        self.owner.synthetic.predicates.push(predicate);
        self.param_ty(def, span).kind
    }

    fn opaque_type(&mut self, bounds: &[ast::Bound], span: Span, id: HirId) -> TyKind {
        self.cx.journal().applied(id, || {
            format!("the body chooses `{}`, so callers get an opaque type", self.quote(span))
        });
        TyKind::Opaque(self.opaque_owner(span, |this| this.lower_bounds(bounds)))
    }

    /// The bounds are an owner of their own, and still elide as the function's output does.
    pub fn opaque_owner(
        &mut self,
        span: Span,
        lower: impl FnOnce(&mut Self) -> Vec<hir::Bound>,
    ) -> base::DefId {
        let def = self.new_def(self.owner.def, "{opaque}");
        let mut lifetimes = std::mem::take(&mut self.owner.lifetimes);
        let mentioned = lifetimes.mentioned.len();
        self.lower_owner(def, span, None, |this| {
            this.owner.impl_trait = ImplTrait::Opaque;
            std::mem::swap(&mut this.owner.lifetimes, &mut lifetimes);
            let bounds = lower(this);
            std::mem::swap(&mut this.owner.lifetimes, &mut lifetimes);
            this.bare_item(hir::ItemKind::Opaque(bounds, this.edition_at(span)))
        });
        lifetimes.mentioned.truncate(mentioned);
        self.owner.lifetimes = lifetimes;
        def
    }
}

/// Finds the inner one in `impl Into<impl Debug>`. That in `impl Iterator<Item = impl Debug>` is
/// no argument, and is allowed.
struct NestedImplTrait(Option<Span>);

impl<'ast> Visitor<'ast> for NestedImplTrait {
    fn visit_ty(&mut self, ty: &'ast ast::Ty) {
        if let ast::TyKind::Impl(_) = ty.kind {
            self.0 = Some(ty.span);
        } else {
            base::with_stack(|| visit::walk_ty(self, ty));
        }
    }

    fn visit_path_segment(&mut self, segment: &'ast ast::PathSegment) {
        if let Some(ast::GenericArgs::Angled { args, .. }) = segment.args.as_deref() {
            for arg in args {
                if let ast::GenericArg::Type(_) = arg {
                    self.visit_generic_arg(arg);
                }
            }
        }
    }

    fn visit_anon_const(&mut self, _: &'ast ast::AnonConst) {}
}

/// The parameter behind `impl Display + Clone` is called `{impl Display}`.
fn name_for_parameter(bounds: &[ast::Bound]) -> String {
    let first_trait = bounds.iter().find_map(|bound| match bound {
        ast::Bound::Trait(bound) if !bound.is_maybe => bound.path.segments.last(),
        ast::Bound::Trait(_) | ast::Bound::Outlives(_) | ast::Bound::Use(..) => None,
    });
    format!("{{impl {}}}", first_trait.map_or("Sized", |segment| segment.ident.name.as_str()))
}
