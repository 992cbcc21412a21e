//! From a type as it was written to the type that it means.
//!
//! Signatures and bodies share this. They differ in one thing: in a body, `_` and omitted
//! arguments become inference variables, and in a signature they are errors.

use base::{DefId, Diagnostic, HirId};
use hir::{DefKind, HirLookups, QPath, Res};
use query::Cx;
use types::privacy::hidden_from;
use types::*;

use crate::Omitted;
use crate::errors;
use crate::generics::generic_param;

/// The source of inference variables in a body.
pub trait Inference {
    fn unknown_ty(&mut self) -> Ty;
    fn unknown_const(&mut self) -> Const;
}

/// What is in scope where a type is written.
pub struct TypeLowering<'a> {
    pub(crate) cx: &'a Cx,
    /// The item whose parameters and bounds are in scope.
    pub(crate) item: DefId,
    /// The lifetimes of each enclosing `for<..>`, the innermost last.
    pub(crate) binders: Vec<Vec<DefId>>,
    pub(crate) inference: Option<&'a mut dyn Inference>,
}

impl<'a> TypeLowering<'a> {
    pub fn for_signature(cx: &'a Cx, item: DefId) -> Self {
        TypeLowering { cx, item, binders: Vec::new(), inference: None }
    }

    pub fn for_body(cx: &'a Cx, item: DefId, inference: &'a mut dyn Inference) -> Self {
        TypeLowering { cx, item, binders: Vec::new(), inference: Some(inference) }
    }

    /// Whether what is left out can be inferred.
    pub(crate) fn is_in_body(&self) -> bool {
        self.inference.is_some()
    }

    pub fn lower_ty(&mut self, ty: &hir::Ty) -> Ty {
        match &ty.kind {
            hir::TyKind::Path(path) => self.lower_path(path, ty.id, Omitted::Defaulted),
            hir::TyKind::Infer => self.unknown_ty(ty.id),
            hir::TyKind::Ref(lifetime, mutability, pointee) => {
                self.lower_reference(*lifetime, *mutability, pointee)
            }
            hir::TyKind::RawPtr(mutability, pointee) => {
                self.lower_ty(pointee).raw_pointer(*mutability)
            }
            hir::TyKind::Slice(element) => Ty::new(TyKind::Slice(self.lower_ty(element))),
            hir::TyKind::Array(element, length) => Ty::new(TyKind::Array(
                self.lower_ty(element),
                self.lower_const(length, Ty::usize()),
            )),
            hir::TyKind::Tuple(elements) => {
                Ty::tuple(elements.iter().map(|element| self.lower_ty(element)))
            }
            hir::TyKind::FnPtr(pointer) => {
                self.lower_fn_pointer(&pointer.bound_lifetimes, &pointer.decl)
            }
            // In a signature, `Box<dyn Trait>` means `Box<dyn Trait + 'static>`.
            hir::TyKind::Dyn(bounds) => {
                let default = if self.is_in_body() { Region::Erased } else { Region::Static };
                self.lower_dyn(bounds, &[default], ty.id)
            }
            hir::TyKind::Opaque(def) => self.cx.type_of(*def),
            hir::TyKind::Never => Ty::never(),
            hir::TyKind::Error => Ty::error(),
        }
    }

    fn lower_reference(
        &mut self,
        lifetime: hir::Lifetime,
        mutability: Mutability,
        pointee: &hir::Ty,
    ) -> Ty {
        // Outside a body, a lifetime is left to inference only after an error.
        if lifetime == hir::Lifetime::Infer && !self.is_in_body() {
            return Ty::error().reference(mutability);
        }
        let region = self.lower_lifetime(lifetime);

        // `&'a dyn Trait` means `&'a (dyn Trait + 'a)`.
        let pointee = if let hir::TyKind::Dyn(bounds) = &pointee.kind {
            self.lower_dyn(bounds, &[region], pointee.id)
        } else {
            self.lower_ty(pointee)
        };
        Ty::new(TyKind::Ref(region, mutability, pointee))
    }

    fn lower_fn_pointer(&mut self, bound_lifetimes: &[DefId], decl: &hir::FnDecl) -> Ty {
        let sig = self.in_binder(bound_lifetimes, |this| this.lower_sig(decl));
        if has_undecided_lifetime(sig.inputs, sig.output) {
            self.cx.emit(errors::undecided_lifetime_in_pointer(decl.output.id));
        }
        Ty::new(TyKind::FnPtr(Binder(sig)))
    }

    pub fn lower_sig(&mut self, decl: &hir::FnDecl) -> FnSig {
        FnSig {
            inputs: decl.inputs.iter().map(|input| self.lower_ty(input)).collect(),
            output: self.lower_ty(&decl.output),
            is_unsafe: decl.is_unsafe,
            abi: decl.abi,
            variadic: decl.variadic,
        }
    }

    /// Lowers a path that names a type.
    pub fn lower_path(&mut self, path: &QPath, at: HirId, omitted: Omitted) -> Ty {
        match path {
            QPath::Resolved(self_ty, path) => {
                self.lower_resolved(self_ty.as_deref(), path, at, omitted)
            }
            QPath::TypeRelative(base, segment) => self.lower_relative(base, segment, at),
            QPath::Lang(item) => self.apply(self.cx.lang_item(*item), None, at, omitted),
        }
    }

    /// Name resolution has found what the path names.
    fn lower_resolved(
        &mut self,
        self_ty: Option<&hir::Ty>,
        path: &hir::Path,
        at: HirId,
        omitted: Omitted,
    ) -> Ty {
        let last = path.segment_from_end(0);
        match path.res {
            Res::Def(DefKind::Struct | DefKind::Enum | DefKind::Union, def) => {
                self.apply(def, last, at, omitted)
            }
            Res::Def(DefKind::TypeAlias, def) => {
                self.check_alias_is_visible(def, at);
                self.apply(def, last, at, omitted)
            }
            Res::Def(DefKind::AssocTy, assoc) => match self_ty {
                Some(self_ty) => self.lower_qualified(self_ty, path, assoc, at),
                None => self.error(errors::unclear_associated_type(assoc.name(), at)),
            },
            Res::Def(DefKind::TyParam, def) => {
                let param = generic_param(self.cx, def).as_arg().as_type();
                self.without_args(last, param.expect("a type parameter is a type"))
            }
            // In a trait, `Self` is a parameter. In an impl, it is another name for the impl's type.
            Res::SelfParam(def) => self.cx.generics_of(def).identity().type_at(0),
            Res::SelfAlias(def) => self.without_args(last, self.cx.type_of(def)),
            Res::Primitive(primitive) => self.without_args(last, primitive.into()),
            Res::Def(DefKind::Trait, def) => {
                self.error(errors::trait_as_type(def, at).fixes(self.make_type_of_trait(at)))
            }
            Res::Def(kind, def) => self.error(errors::not_a_type(kind, def, at)),
            Res::Local(_) | Res::Error => Ty::error(),
        }
    }

    /// The type of an ADT or an alias, with the arguments in `segment` for its parameters.
    fn apply(
        &mut self,
        def: DefId,
        segment: Option<&hir::PathSegment>,
        at: HirId,
        omitted: Omitted,
    ) -> Ty {
        self.cx.type_of(def).substitute(self.lower_args(def, segment, &[], at, omitted))
    }

    /// An alias is only another name, so a public one cannot give access to a private type.
    fn check_alias_is_visible(&self, alias: DefId, at: HirId) {
        if let Some(private) = hidden_from(self.cx, self.item, self.cx.type_of(alias)) {
            self.cx.emit(errors::alias_of_private_type(alias, private, at));
        }
    }

    /// Lowers a constant that must have the type `ty`.
    pub fn lower_const(&mut self, constant: &hir::ConstArg, ty: Ty) -> Const {
        let (found, kind) = match &constant.kind {
            hir::ConstArgKind::Infer => return self.unknown_const(constant.id),
            hir::ConstArgKind::Item(def) => (self.cx.type_of(*def), ConstKind::Unevaluated(*def)),
            // Its type is checked with the bounds of whatever it is given to.
            hir::ConstArgKind::Param(def) => {
                let GenericParam { index, name, .. } = generic_param(self.cx, *def);
                return Const::new(ConstKind::Param(Param { index, name }));
            }
            hir::ConstArgKind::Literal { literal, negated } => {
                self.lint_overflow(literal, *negated, ty, constant.id);
                let (found, bits) = literal_bits(literal, *negated, ty);
                (found, ConstKind::Value(ty, bits))
            }
        };

        if found != ty && !found.has_error() && !ty.has_error() {
            self.cx.emit(errors::constant_of_other_type(found, ty, constant.id));
            return Const::new(ConstKind::Error);
        }
        Const::new(kind)
    }

    fn lint_overflow(&self, literal: &hir::Literal, negated: bool, ty: Ty, at: HirId) {
        if let (&hir::Literal::Int(value, _), TyKind::Int(int)) = (literal, ty.kind())
            && let Some(lint) = int.lint_overflow(value, negated, at)
        {
            self.cx.emit(lint);
        }
    }

    /// A named lifetime belongs to a `for<..>` around it, or else to the item.
    pub(crate) fn lower_lifetime(&self, lifetime: hir::Lifetime) -> Region {
        let def = match lifetime {
            hir::Lifetime::Static => return Region::Static,
            hir::Lifetime::Infer => return Region::Erased,
            hir::Lifetime::Param(def) => def,
        };
        for (depth, binder) in self.binders.iter().rev().enumerate() {
            if let Some(index) = binder.iter().position(|&bound| bound == def) {
                return Region::Bound { depth: depth as u32, index: index as u32 };
            }
        }
        let generics = self.cx.generics_of(self.item);
        let param = generics.params.iter().find(|param| param.def == def);
        let Some(&GenericParam { index, name, .. }) = param else { return Region::Erased };
        Region::Param(Param { index, name })
    }

    /// Runs `lower` inside a `for<..>` of these lifetimes.
    pub(crate) fn in_binder<R>(
        &mut self,
        bound: &[DefId],
        lower: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.binders.push(bound.to_vec());
        let result = lower(self);
        self.binders.pop();
        result
    }

    pub(crate) fn unknown_ty(&mut self, at: HirId) -> Ty {
        match &mut self.inference {
            Some(inference) => inference.unknown_ty(),
            None => self.error(errors::placeholder_in_signature(at)),
        }
    }

    pub(crate) fn unknown_const(&mut self, at: HirId) -> Const {
        match &mut self.inference {
            Some(inference) => inference.unknown_const(),
            None => {
                self.cx.emit(errors::placeholder_in_signature(at));
                Const::new(ConstKind::Error)
            }
        }
    }

    pub(crate) fn error(&self, error: Diagnostic) -> Ty {
        self.cx.emit(error);
        Ty::error()
    }

    /// `ty`, for a path that must have no `<..>`.
    fn without_args(&self, segment: Option<&hir::PathSegment>, ty: Ty) -> Ty {
        if let Some(segment) = segment.filter(|segment| !segment.args.is_empty()) {
            self.cx.emit(errors::takes_no_arguments(segment));
        }
        ty
    }
}

/// Whether a lifetime of the binder around both is in the `output`, and the `inputs` do not decide it.
/// In `for<'a> fn() -> &'a u8`, nothing would say what `'a` is.
pub(crate) fn has_undecided_lifetime(inputs: impl Foldable, output: Ty) -> bool {
    if !output.has_bound_regions() || inputs.has_error() {
        return false;
    }
    let decided = inputs.decided_parts();
    let mut is_undecided = false;
    output.map_free_regions(|region, binders| {
        if let Some(bound @ Region::Bound { depth: 0, .. }) = region.shifted_out(binders) {
            is_undecided |= !decided.contains(&GenericArg::Lifetime(bound));
        }
        region
    });
    is_undecided
}

/// The type and the bits of a literal that stands where a constant of type `expected` should.
fn literal_bits(literal: &hir::Literal, negated: bool, expected: Ty) -> (Ty, u128) {
    match *literal {
        hir::Literal::Bool(value) => (Ty::bool(), value.into()),
        hir::Literal::Char(value) => (Ty::new(TyKind::Char), value.into()),
        hir::Literal::Int(value, suffix) => {
            // `-1` cannot be a `u8`, so it is an `i32` then, and a mismatch.
            let int = if let TyKind::Int(int) = expected.kind()
                && (int.is_signed() || !negated)
            {
                suffix.unwrap_or(int)
            } else {
                suffix.unwrap_or(IntTy::I32)
            };
            (Ty::int(int), int.truncate(if negated { value.wrapping_neg() } else { value }))
        }
        hir::Literal::Float(..) => (Ty::new(TyKind::Float(FloatTy::F64)), 0),
        hir::Literal::Str(_) | hir::Literal::ByteStr(_) | hir::Literal::CStr(_) => {
            (Ty::str_ref(), 0)
        }
    }
}
