//! Checks `e as T`.
//!
//! A cast is a coercion if it can be, and otherwise one of a short list of conversions between
//! numbers and pointers. It tells inference nothing, so it is checked after the types are known.

use base::Diagnostic;
use hir::Expr;
use types::*;

use crate::checker::{Checker, Expect};

pub(crate) struct DeferredCast<'a> {
    cast: &'a Expr,
    operand: &'a Expr,
    source: Ty,
    target: Ty,
    /// How many closures lie around it.
    depth: u32,
}

/// What a pointer carries beside its address.
#[derive(PartialEq)]
enum Metadata {
    Thin,
    Length,
    VTable(Binder<DynTy>),
    /// Whatever this generic type needs.
    Of(Ty),
}

impl<'a> Checker<'a> {
    pub fn check_cast(&mut self, cast: &'a Expr, operand: &'a Expr, target: &hir::Ty) -> Ty {
        let written = self.lower_as_written(target);
        self.annotate(cast.id, written);
        let target = self.normalize(written, target.id);
        let source = self.check_expr(operand, Expect::Cast(target));
        let source = self.resolved(source);
        if target.is_never_sized() {
            let message = format!("a `{source}` cannot be cast to `{target}`");
            let error = Diagnostic::coded("E0620", cast.id, message);
            return self.error(error.here("a value cannot have an unsized type"));
        }
        self.casts.push(DeferredCast { cast, operand, source, target, depth: self.closure_depth });
        target
    }

    pub fn check_casts(&mut self) {
        for DeferredCast { cast, operand, source, target, depth } in std::mem::take(&mut self.casts)
        {
            self.closure_depth = depth;
            let (source, target) = (self.known(source, operand.id), self.known(target, cast.id));
            if source.has_error() || self.try_coerce(operand, source, target, false).is_ok() {
                continue;
            }
            if source.is_integral() && target.pointee().is_some_and(Ty::is_unknown) {
                self.infer.poison(target);
                self.error(Diagnostic::coded(
                    "E0641",
                    cast.id,
                    "nothing says what this pointer points to",
                ));
                continue;
            }
            let adjusted = self.decay(operand, source, target);
            if let TyKind::Adt(def, _) = source.kind()
                && self.is_plain_enum(def)
                && self.cx.destructor(def).is_some()
            {
                let message = format!("`{source}` has a destructor, so it cannot be cast");
                self.error(Diagnostic::error(cast.id, message));
            } else if let Err((code, why)) = self.check_conversion(adjusted, target) {
                let error = Diagnostic::coded(
                    code,
                    cast.id,
                    format!("a `{source}` cannot be cast to `{target}`"),
                );
                self.error(error.here(why));
            }
        }
        self.closure_depth = 0;
    }

    /// A function is cast by way of a pointer to it, and `&[T; N]` by way of `*const [T; N]`.
    fn decay(&mut self, operand: &Expr, source: Ty, target: Ty) -> Ty {
        let decayed = match (source.kind(), target.kind()) {
            (TyKind::FnDef(..), _) => self
                .infer
                .signature_of(source, &operand.id.into())
                .map(|sig| Ty::new(TyKind::FnPtr(Binder(sig)))),
            (TyKind::Ref(_, _, array), TyKind::RawPtr(mutability, to)) => match array.kind() {
                TyKind::Array(element, _) if self.infer.unify(element, to).is_ok() => {
                    Some(array.raw_pointer(mutability))
                }
                _ => None,
            },
            _ => None,
        };
        decayed
            .filter(|&decayed| self.try_coerce(operand, source, decayed, false).is_ok())
            .unwrap_or(source)
    }

    fn check_conversion(
        &mut self,
        source: Ty,
        target: Ty,
    ) -> Result<(), (&'static str, &'static str)> {
        use TyKind::*;
        let allowed = match (source.kind(), target.kind()) {
            (_, Error)
            | (Int(_) | Float(_), Int(_) | Float(_))
            | (Bool | Char | FnPtr(_), Int(_)) => true,
            (Int(IntTy::U8), Char) => true,
            (Adt(def, _), Int(_)) if self.is_plain_enum(def) => {
                if self.cx.adt_def(def).variants.iter().any(|it| it.may_grow_for(self.owner)) {
                    return Err(("E0606", "a `#[non_exhaustive]` variant may get fields"));
                }
                true
            }
            (Adt(def, _), Float(_)) if self.is_plain_enum(def) => false,
            (Adt(def, _), Char) if self.is_plain_enum(def) => {
                return Err(("E0604", "cast it to a `u8` first"));
            }
            (RawPtr(_, from), Int(_)) => self.metadata(from) == Metadata::Thin,
            (Int(_) | FnPtr(_), RawPtr(_, to)) => self.metadata(to) == Metadata::Thin,
            (RawPtr(_, from), RawPtr(_, to)) => match (self.metadata(from), self.metadata(to)) {
                (Metadata::Thin, to) if to != Metadata::Thin => {
                    return Err(("E0607", "a thin pointer has no length or vtable to give"));
                }
                (Metadata::VTable(Binder(from)), Metadata::VTable(Binder(to))) => {
                    let implied = from.principal.map(|it| self.cx.supertrait_defs(it));
                    let had = |it| {
                        from.auto_traits.contains(&it)
                            || implied.is_none_or(|all| all.contains(&it))
                    };
                    if from.principal == to.principal && !to.auto_traits.iter().all(had) {
                        return Err((
                            "E0804",
                            "the vtable may lack methods that need the new trait",
                        ));
                    }
                    from == DynTy { auto_traits: from.auto_traits, ..to }
                }
                (from, to) => to == Metadata::Thin || from == to,
            },
            _ if !source.is_scalar() && source.pointee().is_none()
                || !target.is_scalar()
                || matches!(target.kind(), FnPtr(_)) =>
            {
                return Err(("E0605", "`as` converts only between primitive types"));
            }
            (Int(_) | Float(_) | Char, Bool) => return Err(("E0054", "compare with zero instead")),
            (_, Char) => return Err(("E0604", "only a `u8` is always a valid `char`")),
            _ => false,
        };
        if allowed { Ok(()) } else { Err(("E0606", "there is no such conversion")) }
    }

    fn is_plain_enum(&self, def: base::DefId) -> bool {
        let adt = self.cx.adt_def(def);
        adt.is_enum() && adt.variants.iter().all(|it| it.fields.is_empty())
    }

    fn metadata(&mut self, pointee: Ty) -> Metadata {
        let pointee = self.infer.resolve(pointee);
        if pointee.has_infer() || self.cx.is_sized(self.infer.env, pointee) {
            return Metadata::Thin;
        }
        let tail = self.cx.struct_tail(self.infer.env, pointee);
        match tail.kind() {
            TyKind::Str | TyKind::Slice(_) => Metadata::Length,
            TyKind::Dyn(bounds, _) => Metadata::VTable(bounds.erase_all_regions()),
            _ => Metadata::Of(tail),
        }
    }
}
