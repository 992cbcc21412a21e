//! Numbers the generic parameters in scope in each item.
//!
//! ```text
//! trait Convert<T> { fn apply<'a, U>(&self, input: &'a U); }
//!
//! Convert         0 Self   1 T
//! apply           0 Self   1 T   and then its own: 'a, U, and the lifetime of `&self`
//! ```

use std::sync::Arc;

use base::{DefId, Symbol};
use hir::{HirLookups, HirQueries, ItemKind, QPath};
use query::Cx;
use types::{Foldable, GenericParam, GenericParamKind, Generics, SignatureQueries};

pub fn generics_of(cx: &Cx, def: DefId) -> Arc<Generics> {
    // A closure, a variant and an `impl Trait` have the parameters of what is around them.
    let item = match cx.owned_item(def) {
        Some(item) if !matches!(item.kind, ItemKind::Opaque(..)) => item,
        Some(_) | None => {
            return cx.generics_of(def.parent().expect("only the crate root has no parent"));
        }
    };
    // An item nested in a function cannot use the function's parameters; a member can its impl's.
    let mut params = match cx.container_of(def) {
        Some(container) => cx.generics_of(container.def).params.clone(),
        None => Vec::new(),
    };
    let parent_count = params.len();

    if item.as_trait().is_some() {
        params.push(self_param(def));
    }
    for written in &item.generics.params {
        params.push(lower_param(cx, &item, written, params.len() as u32));
    }
    Arc::new(Generics { params, parent_count })
}

/// A trait is generic in the type that implements it.
fn self_param(of_trait: DefId) -> GenericParam {
    GenericParam {
        def: of_trait,
        name: Symbol::new("Self"),
        index: 0,
        kind: GenericParamKind::Type,
        has_default: false,
        implicit: true,
    }
}

fn lower_param(cx: &Cx, item: &hir::Item, written: &hir::GenericParam, index: u32) -> GenericParam {
    let def = written.def;
    let (kind, has_default) = match &written.kind {
        hir::GenericParamKind::Lifetime => {
            let late_bound = is_late_bound(cx, item, def);
            (GenericParamKind::Lifetime { late_bound }, false)
        }
        hir::GenericParamKind::Type { default } => (GenericParamKind::Type, default.is_some()),
        hir::GenericParamKind::Const { default, .. } => {
            (GenericParamKind::Const, default.is_some())
        }
    };
    GenericParam { def, name: def.name(), index, kind, has_default, implicit: written.synthetic }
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
        use hir::TyKind::*;
        match &ty.kind {
            Ref(lifetime, _, inner) => *lifetime == self.lifetime || self.in_ty(inner),
            RawPtr(_, inner) | Slice(inner) | Array(inner, _) => self.in_ty(inner),
            Tuple(elements) => elements.iter().any(|element| self.in_ty(element)),
            FnPtr(pointer) => {
                pointer.decl.inputs.iter().chain([&pointer.decl.output]).any(|ty| self.in_ty(ty))
            }
            Dyn(bounds) => self.in_bounds(bounds),
            Path(path) => self.in_path(path),
            Opaque(def) => {
                let ItemKind::Opaque(bounds, _) = &self.cx.item(*def).kind else { return false };
                self.in_bounds(bounds)
            }
            Never | Infer | Error => false,
        }
    }

    fn in_path(&self, path: &QPath) -> bool {
        match path {
            // `<T as Trait>::Name` and `T::Name`.
            QPath::Resolved(Some(_), _) | QPath::TypeRelative(..) if self.skips_projections => {
                false
            }
            QPath::Resolved(self_ty, path) => {
                if self.skips_projections
                    && let hir::Res::Def(hir::DefKind::TypeAlias, alias) = path.res
                {
                    return self.in_deciding_args(alias, path);
                }
                self_ty.iter().any(|ty| self.in_ty(ty)) || self.in_segments(&path.segments)
            }
            QPath::TypeRelative(self_ty, segment) => {
                self.in_ty(self_ty) || self.in_segments(std::slice::from_ref(segment))
            }
            QPath::Lang(_) => false,
        }
    }

    /// With `type Owned<'a> = String`, an `Owned<'a>` decides no more than a `String` does.
    fn in_deciding_args(&self, alias: DefId, path: &hir::Path) -> bool {
        let decided = self.cx.type_of(alias).decided_parts();
        let generics = self.cx.generics_of(alias);
        let mut lifetimes = generics.params.iter().filter(|param| param.is_lifetime());
        let mut others = generics.params.iter().filter(|param| !param.is_lifetime());

        let mut args = path.segments.iter().flat_map(|segment| &segment.args);
        args.any(|arg| {
            let is_lifetime = matches!(arg, hir::GenericArg::Lifetime(_));
            let param = if is_lifetime { lifetimes.next() } else { others.next() };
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
