//! Numbers the generic parameters in scope in each item.

use std::sync::Arc;

use base::{DefId, Symbol};
use hir::{HirLookups, HirQueries, ItemKind};
use query::Cx;
use types::{Foldable, GenericParam, GenericParamKind, Generics, SignatureQueries};

pub fn generics_of(cx: &Cx, def: DefId) -> Arc<Generics> {
    let parent = || def.parent().expect("only the crate root has no parent");
    let item = match cx.owned_item(def) {
        Some(item) if !matches!(item.kind, ItemKind::Opaque(_)) => item,
        _ => return cx.generics_of(parent()),
    };
    // An item nested in a function cannot use the function's parameters; a member can its impl's.
    let mut params = match cx.container_of(def) {
        Some(container) => cx.generics_of(container.def).params.clone(),
        None => Vec::new(),
    };
    let parent_count = params.len();
    if item.as_trait().is_some() {
        let (name, kind) = (Symbol::new("Self"), GenericParamKind::Type);
        params.push(GenericParam { def, name, index: 0, kind, has_default: false, implicit: true });
    }
    for param in &item.generics.params {
        let (kind, has_default) = match &param.kind {
            hir::GenericParamKind::Lifetime => (
                GenericParamKind::Lifetime { late_bound: is_late_bound(cx, &item, param.def) },
                false,
            ),
            hir::GenericParamKind::Type { default } => (GenericParamKind::Type, default.is_some()),
            hir::GenericParamKind::Const { default, .. } => {
                (GenericParamKind::Const, default.is_some())
            }
        };
        let (def, name, index) = (param.def, param.def.name(), params.len() as u32);
        params.push(GenericParam {
            def,
            name,
            index,
            kind,
            has_default,
            implicit: param.synthetic,
        });
    }
    Arc::new(Generics { params, parent_count })
}

/// The parameter that `def` names.
pub fn generic_param(cx: &Cx, def: DefId) -> GenericParam {
    let generics = cx.generics_of(def.parent().expect("a parameter belongs to an item"));
    *generics.params.iter().find(|param| param.def == def).expect("an item lists its parameters")
}

/// A function's lifetime can be chosen at each call if no bound speaks of it, and if the
/// arguments decide it whenever the result needs it.
fn is_late_bound(cx: &Cx, item: &hir::Item, lifetime: DefId) -> bool {
    let Some(function) = item.as_fn() else { return false };
    let search = Mentions::of(cx, lifetime);
    // `T::Item<'a>` may turn out to be `u8`, which decides nothing.
    let deciding = Mentions { skips_projections: true, ..search };
    let in_inputs = function.decl.inputs.iter().any(|input| deciding.in_ty(input));
    let in_bounds = item.generics.predicates.iter().any(|predicate| match predicate {
        hir::WherePredicate::Type { ty, bounds, .. } => {
            search.in_ty(ty) || search.in_bounds(bounds)
        }
        hir::WherePredicate::Lifetime { longer, shorter } => {
            *longer == search.lifetime || shorter.contains(&search.lifetime)
        }
    });
    !in_bounds && (in_inputs || !search.in_ty(&function.decl.output))
}

/// A search for one lifetime in types as they were written.
pub(crate) struct Mentions<'cx> {
    cx: &'cx Cx,
    lifetime: hir::Lifetime,
    skips_projections: bool,
}

impl<'cx> Mentions<'cx> {
    pub fn of(cx: &'cx Cx, lifetime: DefId) -> Self {
        Mentions { cx, lifetime: hir::Lifetime::Param(lifetime), skips_projections: false }
    }

    fn in_ty(&self, ty: &hir::Ty) -> bool {
        use hir::{QPath, TyKind::*};
        match &ty.kind {
            Ref(lifetime, _, inner) => *lifetime == self.lifetime || self.in_ty(inner),
            RawPtr(_, inner) | Slice(inner) | Array(inner, _) => self.in_ty(inner),
            Tuple(elements) => elements.iter().any(|element| self.in_ty(element)),
            FnPtr(pointer) => {
                pointer.decl.inputs.iter().chain([&pointer.decl.output]).any(|ty| self.in_ty(ty))
            }
            Dyn(bounds) => self.in_bounds(bounds),
            Path(QPath::Resolved(Some(_), _) | QPath::TypeRelative(..))
                if self.skips_projections =>
            {
                false
            }
            Path(QPath::Resolved(_, path))
                if let hir::Res::Def(hir::DefKind::TypeAlias, alias) = path.res
                    && self.skips_projections =>
            {
                self.in_deciding_args(alias, path)
            }
            Path(QPath::Resolved(self_ty, path)) => {
                self_ty.iter().any(|ty| self.in_ty(ty)) || self.in_segments(&path.segments)
            }
            Path(QPath::TypeRelative(self_ty, segment)) => {
                self.in_ty(self_ty) || self.in_segments(std::slice::from_ref(segment))
            }
            Opaque(def) => {
                matches!(&self.cx.item(*def).kind, ItemKind::Opaque(bounds) if self.in_bounds(bounds))
            }
            Path(QPath::Lang(_)) | Never | Infer | Error => false,
        }
    }

    /// With `type Owned<'a> = String`, an `Owned<'a>` decides no more than a `String` does.
    fn in_deciding_args(&self, alias: DefId, path: &hir::Path) -> bool {
        let decided = self.cx.type_of(alias).decided_parts();
        let generics = self.cx.generics_of(alias);
        let (mut lifetimes, mut others): (Vec<&GenericParam>, Vec<_>) =
            generics.params.iter().rev().partition(|param| param.is_lifetime());

        let mut args = path.segments.iter().flat_map(|segment| &segment.args);
        args.any(|arg| {
            let is_lifetime = matches!(arg, hir::GenericArg::Lifetime(_));
            let param = if is_lifetime { lifetimes.pop() } else { others.pop() };
            param.is_some_and(|param| decided.contains(&param.as_arg())) && self.in_arg(arg)
        })
    }

    fn in_arg(&self, arg: &hir::GenericArg) -> bool {
        match arg {
            hir::GenericArg::Lifetime(lifetime) => *lifetime == self.lifetime,
            hir::GenericArg::Type(ty) => self.in_ty(ty),
            hir::GenericArg::Const(_) => false,
        }
    }

    pub fn in_bounds(&self, bounds: &[hir::Bound]) -> bool {
        bounds.iter().any(|bound| match bound {
            hir::Bound::Trait(bound) => self.in_segments(&bound.path.segments),
            hir::Bound::Outlives(lifetime) => *lifetime == self.lifetime,
            hir::Bound::Use(lifetimes) => lifetimes.contains(&self.lifetime),
            hir::Bound::MaybeSized => false,
        })
    }

    fn in_segments(&self, segments: &[hir::PathSegment]) -> bool {
        let mut args = segments.iter().flat_map(|segment| &segment.args);
        let mut constraints = segments.iter().flat_map(|segment| &segment.constraints);
        args.any(|arg| self.in_arg(arg))
            || constraints.any(|constraint| match &constraint.kind {
                hir::AssocConstraintKind::Equals(ty) => self.in_ty(ty),
                hir::AssocConstraintKind::Bounds(bounds) => self.in_bounds(bounds),
            })
    }
}
