//! Checks `e as T`.
//!
//! A cast is a coercion if it can be, and otherwise one of a short list of conversions between
//! numbers and pointers. It tells inference nothing, so it is checked after the types are known.

use hir::Expr;
use types::*;

use crate::autoderef::TwoPhase;
use crate::checker::{Checker, Expect};
use crate::errors;

pub(crate) struct DeferredCast<'a> {
    cast: &'a Expr,
    operand: &'a Expr,
    source: Ty,
    target: Ty,
    /// How many closures lie around it.
    depth: u32,
}

/// Why a cast is refused.
pub(crate) enum BadCast {
    /// `&[1] as [u8]`
    ToUnsized,
    /// A `*const u8` to a `*const [u8]`.
    ThinToWide,
    /// A `*const dyn Shape` to a `*const (dyn Shape + Send)`.
    AddsAutoTrait,
    /// `() as u8`
    NotPrimitive,
    /// `1 as bool`
    ToBool,
    /// `1_u32 as char`
    ToChar,
    /// `Mode::Fast as char`
    EnumToChar,
    /// From another crate's enum that has a `#[non_exhaustive]` variant.
    EnumMayGetFields,
    /// `true as f32`
    Other,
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
            return self.error(errors::bad_cast(BadCast::ToUnsized, source, target, cast.id));
        }
        self.casts.push(DeferredCast { cast, operand, source, target, depth: self.closure_depth });
        target
    }

    /// Checks the casts that [`check_cast`](Self::check_cast) has put off.
    pub fn check_casts(&mut self) {
        for deferred in std::mem::take(&mut self.casts) {
            self.closure_depth = deferred.depth;
            let outer = self.infer.decide_as(traits::Decider::Code(deferred.cast.id));
            self.finish_cast(deferred);
            self.infer.decide_as(outer);
        }
        self.closure_depth = 0;
    }

    fn finish_cast(&mut self, DeferredCast { cast, operand, source, target, .. }: DeferredCast) {
        let source = self.known(source, operand.id);
        let target = self.known(target, cast.id);
        if source.has_error() || self.try_coerce(operand, source, target, TwoPhase::No).is_ok() {
            return;
        }

        // The pointee decides whether an address is all that the pointer needs.
        if source.is_integral() && target.pointee().is_some_and(Ty::is_unknown) {
            self.infer.poison(target);
            self.error(errors::cast_to_unknown_pointee(cast.id));
            return;
        }
        // The cast would use the value up, and never drop it.
        if let TyKind::Adt(def, _) = source.kind()
            && self.is_plain_enum(def)
            && self.cx.destructor(def).is_some()
        {
            self.error(errors::cast_of_enum_with_destructor(source, cast.id));
            return;
        }

        let decayed = self.decay(operand, source, target);
        if let Err(why) = self.check_conversion(decayed, target) {
            let fix = self.mend_cast(cast, operand, source, target);
            self.error(errors::bad_cast(why, source, target, cast.id).fixes(fix));
        }
    }

    /// A function is cast by way of a pointer to it, and `&[T; N]` by way of `*const [T; N]`.
    /// Coerces the operand to that, and returns the type that it has then.
    fn decay(&mut self, operand: &Expr, source: Ty, target: Ty) -> Ty {
        let pointer = if let TyKind::FnDef(..) = source.kind()
            && let Some(sig) = self.infer.signature_of(source, &operand.id.into())
        {
            Ty::new(TyKind::FnPtr(Binder(sig)))
        } else if let TyKind::Ref(_, _, array) = source.kind()
            && let TyKind::Array(element, _) = array.kind()
            && let TyKind::RawPtr(mutability, pointee) = target.kind()
            && self.infer.unify(element, pointee).is_ok()
        {
            array.raw_pointer(mutability)
        } else {
            return source;
        };

        if self.try_coerce(operand, source, pointer, TwoPhase::No).is_ok() {
            pointer
        } else {
            source
        }
    }

    /// Whether `as` has a conversion between two types, of which one does not coerce to the other.
    fn check_conversion(&mut self, source: Ty, target: Ty) -> Result<(), BadCast> {
        use TyKind::*;
        let is_primitive = (source.is_scalar() || source.pointee().is_some())
            && target.is_scalar()
            && !matches!(target.kind(), FnPtr(_));

        match (source.kind(), target.kind()) {
            (_, Error) => Ok(()),
            (Int(_) | Float(_), Int(_) | Float(_)) | (Bool | Char | FnPtr(_), Int(_)) => Ok(()),
            (Int(IntTy::U8), Char) => Ok(()),

            // An enum with no fields stands for its discriminant.
            (Adt(def, _), Int(_)) if self.is_plain_enum(def) => self.check_enum_stays_plain(def),
            (Adt(def, _), Float(_)) if self.is_plain_enum(def) => Err(BadCast::Other),
            (Adt(def, _), Char) if self.is_plain_enum(def) => Err(BadCast::EnumToChar),

            // Only a thin pointer is no more than an address.
            (RawPtr(_, pointee), Int(_)) | (Int(_) | FnPtr(_), RawPtr(_, pointee)) => {
                if self.metadata(pointee) == Metadata::Thin { Ok(()) } else { Err(BadCast::Other) }
            }
            // A length or a vtable can be kept or dropped, and never made up.
            (RawPtr(_, from), RawPtr(_, to)) => match (self.metadata(from), self.metadata(to)) {
                (_, Metadata::Thin) => Ok(()),
                (Metadata::Thin, _) => Err(BadCast::ThinToWide),
                (Metadata::VTable(from), Metadata::VTable(to)) => self.check_same_vtable(from, to),
                (from, to) if from == to => Ok(()),
                _ => Err(BadCast::Other),
            },

            _ if !is_primitive => Err(BadCast::NotPrimitive),
            (Int(_) | Float(_) | Char, Bool) => Err(BadCast::ToBool),
            (_, Char) => Err(BadCast::ToChar),
            _ => Err(BadCast::Other),
        }
    }

    /// A later version of another crate may give fields to a `#[non_exhaustive]` variant.
    fn check_enum_stays_plain(&self, def: base::DefId) -> Result<(), BadCast> {
        let may_grow = |variant: &VariantDef| variant.may_grow_for(self.owner);
        if self.cx.adt_def(def).variants.iter().any(may_grow) {
            Err(BadCast::EnumMayGetFields)
        } else {
            Ok(())
        }
    }

    /// Two `dyn` types may differ only in their auto traits. A method `where Self: Send` is in the
    /// vtable only if the type was `Send`, so none may be added.
    fn check_same_vtable(
        &self,
        Binder(from): Binder<DynTy>,
        Binder(to): Binder<DynTy>,
    ) -> Result<(), BadCast> {
        if let Some(principal) = from.principal
            && to.principal == Some(principal)
        {
            let implied = self.cx.supertrait_defs(principal);
            let had = |auto| from.auto_traits.contains(&auto) || implied.contains(&auto);
            if !to.auto_traits.iter().all(had) {
                return Err(BadCast::AddsAutoTrait);
            }
        }
        if from == (DynTy { auto_traits: from.auto_traits, ..to }) {
            Ok(())
        } else {
            Err(BadCast::Other)
        }
    }

    /// Whether this is an enum in which no variant has a field.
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
        if let TyKind::Dyn(bounds, _) = tail.kind() {
            Metadata::VTable(bounds.erase_all_regions())
        } else if matches!(tail.kind(), TyKind::Str | TyKind::Slice(_)) {
            Metadata::Length
        } else {
            Metadata::Of(tail)
        }
    }
}
