//! Pairs the arguments written in `<..>` with an item's parameters, and fills in the rest.
//!
//! ```text
//! HashMap<String, u8>           in a type:          [String, u8, RandomState]      by a default
//! HashMap::new()                in an expression:   [?0, ?1, ?2]                   left to inference
//! ```

use base::{DefId, HirId};
use hir::HirLookups;
use types::*;

use crate::TypeLowering;
use crate::errors;

/// What it means when a path gives no type or const arguments at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Omitted {
    /// In a type, each parameter takes its default: `HashMap<K, V>` has the default hasher.
    Defaulted,
    /// In an expression, each is inferred: `Vec::new()`.
    Inferred,
}

impl TypeLowering<'_> {
    /// The arguments of `def`: first `parent`, which covers the parameters of its trait or impl
    /// (or a trait's own `Self`), and then what `segment` says.
    pub fn lower_args(
        &mut self,
        def: DefId,
        segment: Option<&hir::PathSegment>,
        parent: &[GenericArg],
        at: HirId,
        omitted: Omitted,
    ) -> GenericArgs {
        let generics = self.cx.generics_of(def);
        let params = &generics.params[parent.len()..];
        let written = segment.map_or(&[][..], |segment| &segment.args);
        let (lifetimes, others): (Vec<_>, Vec<_>) =
            written.iter().partition(|arg| matches!(arg, hir::GenericArg::Lifetime(_)));
        let is_inferred = omitted == Omitted::Inferred && others.is_empty();

        let counted_at = segment.map_or(at, |segment| segment.id);
        self.check_lifetime_count(def, params, lifetimes.len(), counted_at);
        if !is_inferred {
            self.check_argument_count(def, params, others.len(), segment, counted_at);
        }
        self.check_constraints_are_on_trait(def, segment);

        // Lifetimes are paired apart from the rest, since they may all be left out.
        let (mut lifetimes, mut others) = (lifetimes.into_iter(), others.into_iter());
        let mut args = parent.to_vec();
        for param in params {
            let source = if param.is_lifetime() { &mut lifetimes } else { &mut others };
            let can_be_written = !param.implicit && !param.is_late_bound();
            let arg = if can_be_written && let Some(written) = source.next() {
                self.lower_object_arg(def, param, written, &args)
                    .unwrap_or_else(|| self.lower_arg(param, written, at))
            } else if is_inferred || param.implicit {
                self.unknown_arg(param, at)
            } else {
                self.default_arg(param, &args)
            };
            args.push(arg);
        }
        List::new(args)
    }

    /// Lowers `arg` if it is a `dyn` to which the parameter's bounds offer a lifetime.
    fn lower_object_arg(
        &mut self,
        def: DefId,
        param: &GenericParam,
        arg: &hir::GenericArg,
        earlier: &[GenericArg],
    ) -> Option<GenericArg> {
        let hir::GenericArg::Type(hir::Ty { id, kind: hir::TyKind::Dyn(bounds) }) = arg else {
            return None;
        };
        let defaults = self.object_lifetimes(def, param, earlier);
        if defaults.is_empty() {
            return None;
        }
        Some(self.lower_dyn(bounds, &defaults, *id).into())
    }

    fn lower_arg(&mut self, param: &GenericParam, arg: &hir::GenericArg, at: HirId) -> GenericArg {
        match (param.kind, arg) {
            (_, hir::GenericArg::Lifetime(lifetime)) => {
                GenericArg::Lifetime(self.lower_lifetime(*lifetime))
            }
            (GenericParamKind::Type, hir::GenericArg::Type(ty)) => self.lower_ty(ty).into(),
            (GenericParamKind::Const, hir::GenericArg::Const(constant)) => {
                GenericArg::Const(self.lower_const(constant, self.cx.type_of(param.def)))
            }
            // A `_` is parsed as a type, but may stand for a constant.
            (_, hir::GenericArg::Type(hir::Ty { id, kind: hir::TyKind::Infer })) => {
                self.unknown_arg(param, *id)
            }
            (_, hir::GenericArg::Type(_) | hir::GenericArg::Const(_)) => {
                self.cx.emit(errors::wrong_kind_of_argument(param, at));
                error_arg(param)
            }
        }
    }

    /// An argument for inference to find.
    fn unknown_arg(&mut self, param: &GenericParam, at: HirId) -> GenericArg {
        match param.kind {
            GenericParamKind::Lifetime { .. } => GenericArg::Lifetime(Region::Erased),
            GenericParamKind::Type => self.unknown_ty(at).into(),
            GenericParamKind::Const => GenericArg::Const(self.unknown_const(at)),
        }
    }

    /// A default may speak of the parameters before it, whose arguments are `earlier`.
    fn default_arg(&mut self, param: &GenericParam, earlier: &[GenericArg]) -> GenericArg {
        if !param.has_default {
            return error_arg(param);
        }
        let item = self.cx.item(self.cx.owner_of(param.def));
        let written = item.generics.params.iter().find(|written| written.def == param.def);
        let default = if let Some(written) = written
            && let hir::GenericParamKind::Const { default: Some(default), .. } = &written.kind
        {
            let mut lowering = TypeLowering::for_signature(self.cx, item.def);
            GenericArg::Const(lowering.lower_const(default, self.cx.type_of(param.def)))
        } else {
            self.cx.type_of(param.def).into()
        };

        // To speak of a later parameter is a mistake, which name resolution has reported.
        let generics = self.cx.generics_of(item.def);
        let later = generics.params[earlier.len()..].iter().map(error_arg);
        default.substitute(earlier.iter().copied().chain(later).collect())
    }

    /// Lifetimes are given all or not at all, and late-bound ones never.
    fn check_lifetime_count(&self, def: DefId, params: &[GenericParam], given: usize, at: HirId) {
        if given == 0 {
            return;
        }
        let lifetimes = params.iter().filter(|param| param.is_lifetime());
        if params.iter().any(GenericParam::is_late_bound) {
            if given != lifetimes.filter(|param| !param.is_late_bound()).count() {
                self.cx.emit(errors::late_bound_lifetimes_given(def, at));
            }
            return;
        }

        let declared = lifetimes.filter(|param| !param.implicit).count();
        if given != declared {
            self.cx.emit(errors::wrong_lifetime_count(def, declared, given, at));
        }
    }

    /// Each type and constant must be given, unless it has a default.
    fn check_argument_count(
        &self,
        def: DefId,
        params: &[GenericParam],
        given: usize,
        segment: Option<&hir::PathSegment>,
        at: HirId,
    ) {
        let declared = params.iter().filter(|param| !param.implicit && !param.is_lifetime());
        let required = declared.clone().filter(|param| !param.has_default);
        let allowed = required.clone().count()..=declared.count();
        if allowed.contains(&given) {
            return;
        }

        let missing: Vec<_> = required.skip(given).collect();
        let fix = segment.and_then(|segment| match missing[..] {
            [] => self.remove_arguments(segment, *allowed.end()),
            _ => self.add_arguments(segment, &missing),
        });
        self.cx.emit(errors::wrong_argument_count(def, allowed, given, at).fixes(fix));
    }

    /// `Name = Type` among the arguments means something only for a trait.
    fn check_constraints_are_on_trait(&self, def: DefId, segment: Option<&hir::PathSegment>) {
        if let Some(constraint) = segment.and_then(|segment| segment.constraints.first())
            && self.cx.item(self.cx.owner_of(def)).as_trait().is_none()
        {
            self.cx.emit(errors::constraint_on_non_trait(constraint.item.id));
        }
    }
}

/// Stands for an argument that is missing or wrong. A lifetime may simply be left out.
fn error_arg(param: &GenericParam) -> GenericArg {
    match param.kind {
        GenericParamKind::Lifetime { .. } => GenericArg::Lifetime(Region::Erased),
        GenericParamKind::Type => Ty::error().into(),
        GenericParamKind::Const => GenericArg::Const(Const::new(ConstKind::Error)),
    }
}
