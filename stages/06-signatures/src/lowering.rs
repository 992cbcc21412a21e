//! From a type as it was written to the type that it means.
//!
//! Signatures and bodies share this. They differ in one thing: in a body, `_` and omitted
//! arguments become inference variables, and in a signature they are errors.

use base::{DefId, Diagnostic, HirId};
use hir::{DefKind, HirLookups, QPath, Res};
use query::Cx;
use types::*;

use crate::Omitted;
use crate::generics::generic_param;

/// The source of inference variables in a body.
pub trait Inference {
    fn unknown_ty(&mut self) -> Ty;
    fn unknown_const(&mut self) -> Const;
}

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

    pub fn lower_ty(&mut self, ty: &hir::Ty) -> Ty {
        let kind = match &ty.kind {
            hir::TyKind::Path(path) => return self.lower_path(path, ty.id, Omitted::Defaulted),
            hir::TyKind::Infer => return self.unknown_ty(ty.id),
            hir::TyKind::Dyn(bounds) => {
                let region = if self.inference.is_some() { Region::Erased } else { Region::Static };
                return self.lower_dyn(bounds, &[region], ty.id);
            }
            // Outside a body, a lifetime is left to inference only after an error.
            hir::TyKind::Ref(hir::Lifetime::Infer, ..) if self.inference.is_none() => TyKind::Error,
            hir::TyKind::Ref(lifetime, mutability, pointee) => {
                let region = self.lower_lifetime(*lifetime);
                let pointee = match &pointee.kind {
                    hir::TyKind::Dyn(bounds) => self.lower_dyn(bounds, &[region], pointee.id),
                    _ => self.lower_ty(pointee),
                };
                TyKind::Ref(region, *mutability, pointee)
            }
            hir::TyKind::RawPtr(mutability, pointee) => {
                TyKind::RawPtr(*mutability, self.lower_ty(pointee))
            }
            hir::TyKind::Slice(element) => TyKind::Slice(self.lower_ty(element)),
            hir::TyKind::Array(element, length) => {
                TyKind::Array(self.lower_ty(element), self.lower_const(length, Ty::usize()))
            }
            hir::TyKind::Tuple(elements) => {
                TyKind::Tuple(elements.iter().map(|element| self.lower_ty(element)).collect())
            }
            hir::TyKind::FnPtr(pointer) => {
                let sig =
                    self.in_binder(&pointer.bound_lifetimes, |this| this.lower_sig(&pointer.decl));
                self.require_decided(sig.inputs, sig.output, "E0581", pointer.decl.output.id);
                TyKind::FnPtr(Binder(sig))
            }
            hir::TyKind::Opaque(def) => return self.cx.type_of(*def),
            hir::TyKind::Never => TyKind::Never,
            hir::TyKind::Error => TyKind::Error,
        };
        Ty::new(kind)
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
        let (self_ty, path) = match path {
            QPath::Resolved(self_ty, path) => (self_ty, path),
            QPath::TypeRelative(base, segment) => return self.lower_relative(base, segment, at),
            QPath::Lang(item) => {
                let def = self.cx.lang_item(*item);
                return self.cx.type_of(def).substitute(self.lower_args(
                    def,
                    None,
                    &[],
                    at,
                    omitted,
                ));
            }
        };
        let last = path.segment_from_end(0);
        match path.res {
            Res::Def(DefKind::Struct | DefKind::Enum | DefKind::Union, def) => {
                self.cx.type_of(def).substitute(self.lower_args(def, last, &[], at, omitted))
            }
            Res::Def(DefKind::TypeAlias, def) => {
                self.check_alias_is_visible(def, at);
                self.cx.type_of(def).substitute(self.lower_args(def, last, &[], at, omitted))
            }
            Res::Def(DefKind::AssocTy, assoc) => match self_ty {
                Some(self_ty) => self.lower_qualified(self_ty, path, assoc, at),
                None => self.ambiguous_associated_type(assoc.name(), at),
            },
            Res::Def(DefKind::TyParam, def) => {
                let param = generic_param(self.cx, def).as_arg().as_type();
                self.without_args(last, param.expect("a type parameter is a type"))
            }
            Res::SelfParam(def) => self.cx.generics_of(def).identity().type_at(0),
            Res::SelfAlias(def) => self.without_args(last, self.cx.type_of(def)),
            Res::Primitive(primitive) => self.without_args(last, primitive.into()),
            Res::Def(DefKind::Trait, def) => {
                let message = format!("`{}` is a trait, and a type is needed here", def.name());
                self.error(Diagnostic::coded("E0782", at, message).help("write `dyn` before it"))
            }
            Res::Def(kind, def) => {
                let message = format!("the {} `{}` is not a type", kind.describe(), def.name());
                self.error(Diagnostic::coded("E0573", at, message))
            }
            Res::Local(_) | Res::Error => Ty::error(),
        }
    }

    /// Lowers a constant that must have the type `ty`.
    pub fn lower_const(&mut self, constant: &hir::ConstArg, ty: Ty) -> Const {
        let (found, kind) = match &constant.kind {
            hir::ConstArgKind::Infer => return self.unknown_const(constant.id),
            hir::ConstArgKind::Item(def) => (self.cx.type_of(*def), ConstKind::Unevaluated(*def)),
            hir::ConstArgKind::Param(def) => {
                let GenericParam { index, name, .. } = generic_param(self.cx, *def);
                (self.cx.type_of(*def), ConstKind::Param(Param { index, name }))
            }
            hir::ConstArgKind::Literal { literal, negated } => {
                let (found, bits) = literal_bits(literal, *negated, ty);
                if let (&hir::Literal::Int(value, _), TyKind::Int(int)) = (literal, ty.kind())
                    && let Some(lint) = int.lint_overflow(value, *negated, constant.id)
                {
                    self.cx.emit(lint);
                }
                (found, ConstKind::Value(ty, bits))
            }
        };
        if found != ty && !found.has_error() && !ty.has_error() {
            let error = Diagnostic::coded("E0308", constant.id, "mismatched types");
            self.cx.emit(error.here(format!("expected `{ty}`, found `{found}`")));
            return Const::new(ConstKind::Error);
        }
        Const::new(kind)
    }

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
        param.map_or(Region::Erased, |p| Region::Param(Param { index: p.index, name: p.name }))
    }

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

    /// In `for<'a> fn() -> &'a u8`, nothing would say what `'a` is.
    pub(crate) fn require_decided(&self, inputs: impl Foldable, output: Ty, code: &str, at: HirId) {
        if !output.has_bound_regions() || inputs.has_error() {
            return;
        }
        let decided = inputs.decided_parts();
        let mut is_undecided = false;
        output.map_free_regions(|region, binders| {
            if let Some(bound @ Region::Bound { depth: 0, .. }) = region.shifted_out(binders) {
                is_undecided |= !decided.contains(&GenericArg::Lifetime(bound));
            }
            region
        });
        if is_undecided {
            let message = "a lifetime of this `for<..>` is in the result, and in no input";
            self.cx.emit(Diagnostic::coded(code, at, message));
        }
    }

    pub(crate) fn unknown_ty(&mut self, at: HirId) -> Ty {
        match &mut self.inference {
            Some(inference) => inference.unknown_ty(),
            None => self.error(placeholder_in_signature(at)),
        }
    }

    pub(crate) fn unknown_const(&mut self, at: HirId) -> Const {
        match &mut self.inference {
            Some(inference) => inference.unknown_const(),
            None => {
                self.cx.emit(placeholder_in_signature(at));
                Const::new(ConstKind::Error)
            }
        }
    }

    pub(crate) fn error(&self, error: Diagnostic) -> Ty {
        self.cx.emit(error);
        Ty::error()
    }

    fn without_args(&self, segment: Option<&hir::PathSegment>, ty: Ty) -> Ty {
        if let Some(segment) = segment.filter(|segment| !segment.args.is_empty()) {
            let message = format!("`{}` takes no generic arguments", segment.name);
            self.cx.emit(Diagnostic::coded("E0109", segment.id, message));
        }
        ty
    }
}

fn placeholder_in_signature(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0121", at, "`_` is not allowed in an item's signature")
        .note("types are inferred only inside bodies, so that each body can be checked alone")
}

/// The type and the bits of a literal that stands where a constant of type `expected` should.
fn literal_bits(literal: &hir::Literal, negated: bool, expected: Ty) -> (Ty, u128) {
    match *literal {
        hir::Literal::Bool(value) => (Ty::bool(), value.into()),
        hir::Literal::Char(value) => (Ty::new(TyKind::Char), value.into()),
        hir::Literal::Int(value, suffix) => {
            let int = match expected.kind() {
                TyKind::Int(int) if int.is_signed() || !negated => suffix.unwrap_or(int),
                _ => suffix.unwrap_or(IntTy::I32),
            };
            (Ty::int(int), int.truncate(if negated { value.wrapping_neg() } else { value }))
        }
        hir::Literal::Float(..) => (Ty::new(TyKind::Float(FloatTy::F64)), 0),
        hir::Literal::Str(_) | hir::Literal::ByteStr(_) | hir::Literal::CStr(_) => {
            (Ty::str_ref(), 0)
        }
    }
}
