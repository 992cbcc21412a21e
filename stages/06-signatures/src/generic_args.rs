//! Pairs the arguments written in `<..>` with an item's parameters, and fills in the rest.

use base::{DefId, Diagnostic, HirId};
use hir::HirLookups;
use types::*;

use crate::TypeLowering;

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
        let inferred = omitted == Omitted::Inferred && others.is_empty();
        let counted_at = segment.map_or(at, |segment| segment.id);
        self.check_lifetime_count(def, params, lifetimes.len(), counted_at);
        self.check_count(def, params, false, others.len(), inferred, counted_at);
        if let Some(constraint) = segment.and_then(|segment| segment.constraints.first())
            && self.cx.item(self.cx.owner_of(def)).as_trait().is_none()
        {
            let message = "only a trait bound can constrain an associated type";
            self.cx.emit(Diagnostic::coded("E0229", constraint.item.id, message));
        }

        let (mut lifetimes, mut others) = (lifetimes.into_iter(), others.into_iter());
        let mut args = parent.to_vec();
        for param in params {
            let source = if param.is_lifetime() { &mut lifetimes } else { &mut others };
            let written = if param.implicit || is_late_bound(param) { None } else { source.next() };
            let arg = match written {
                Some(hir::GenericArg::Type(hir::Ty { id, kind: hir::TyKind::Dyn(bounds) }))
                    if let regions = self.object_lifetimes(def, param, &args)
                        && !regions.is_empty() =>
                {
                    self.lower_dyn(bounds, &regions, *id).into()
                }
                Some(written) => self.lower_arg(param, written, at),
                None if inferred || param.implicit => self.unknown_arg(param, at),
                None => self.default_arg(param, &args),
            };
            args.push(arg);
        }
        List::new(args)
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
            (_, hir::GenericArg::Type(hir::Ty { id, kind: hir::TyKind::Infer })) => {
                self.unknown_arg(param, *id)
            }
            (kind, _) => {
                let wanted = if kind == GenericParamKind::Type { "a type" } else { "a constant" };
                let message = format!("the argument for `{}` must be {wanted}", param.name);
                self.cx.emit(Diagnostic::coded("E0747", at, message));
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
        let default = match written.map(|written| &written.kind) {
            Some(hir::GenericParamKind::Const { default: Some(default), .. }) => {
                let mut lowering = TypeLowering::for_signature(self.cx, item.def);
                GenericArg::Const(lowering.lower_const(default, self.cx.type_of(param.def)))
            }
            _ => self.cx.type_of(param.def).into(),
        };
        let generics = self.cx.generics_of(item.def);
        let later = generics.params[earlier.len()..].iter().map(error_arg);
        default.substitute(earlier.iter().copied().chain(later).collect())
    }

    /// Lifetimes are given all or not at all, and late-bound ones never.
    fn check_lifetime_count(&self, def: DefId, params: &[GenericParam], given: usize, at: HirId) {
        if !params.iter().any(is_late_bound) {
            return self.check_count(def, params, true, given, given == 0, at);
        }
        let early = params.iter().filter(|param| param.is_lifetime() && !is_late_bound(param));
        if given != 0 && given != early.count() {
            let name = def.name();
            let message =
                format!("each call of `{name}` chooses its lifetimes, so they cannot be given");
            self.cx.emit(Diagnostic::coded("E0794", at, message));
        }
    }

    /// Counts either the lifetimes, or the types and constants.
    fn check_count(
        &self,
        def: DefId,
        params: &[GenericParam],
        lifetimes: bool,
        given: usize,
        may_omit: bool,
        at: HirId,
    ) {
        let counted = || params.iter().filter(|p| !p.implicit && p.is_lifetime() == lifetimes);
        let (least, most) = (counted().filter(|p| !p.has_default).count(), counted().count());
        if may_omit || (least..=most).contains(&given) {
            return;
        }
        let expected = if least == most { most.to_string() } else { format!("{least} to {most}") };
        let kind = if lifetimes { "lifetime" } else { "generic" };
        let plural = if expected == "1" { "" } else { "s" };
        let message =
            format!("`{}` takes {expected} {kind} argument{plural}, not {given}", def.name());
        self.cx.emit(Diagnostic::coded("E0107", at, message));
    }
}

fn is_late_bound(param: &GenericParam) -> bool {
    param.kind == GenericParamKind::Lifetime { late_bound: true }
}

fn error_arg(param: &GenericParam) -> GenericArg {
    match param.kind {
        GenericParamKind::Lifetime { .. } => GenericArg::Lifetime(Region::Erased),
        GenericParamKind::Type => Ty::error().into(),
        GenericParamKind::Const => GenericArg::Const(Const::new(ConstKind::Error)),
    }
}
