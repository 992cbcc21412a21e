//! What it means for a type to outlive a lifetime: everything inside it does.
//!
//! ```text
//! Vec<(&'1 str, T)>: 'a        =>        '1: 'a   and   T: 'a
//! ```

use query::Cx;
use traits::Outlives;
use types::*;

use super::Constraints;

/// The lifetimes in something, and the types in it that cannot be taken apart.
pub fn components(of: impl Foldable) -> Vec<GenericArg> {
    let mut found = Components(Vec::new());
    of.fold(&mut found);
    found.0
}

struct Components(Vec<GenericArg>);

impl Folder for Components {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        match ty.kind() {
            _ if !ty.has_regions() && !ty.has_params() => {}
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..) => {
                self.0.push(ty.into())
            }
            TyKind::Closure(_, args) => _ = ClosureArgs(args).captures_tuple().fold(self),
            TyKind::FnDef(_, args) => args.types().for_each(|arg| _ = arg.fold(self)),
            _ => _ = ty.fold_parts(self),
        }
        ty
    }

    fn fold_region(&mut self, region: Region) -> Region {
        if !matches!(region, Region::Bound { .. } | Region::Erased) {
            self.0.push(GenericArg::Lifetime(region));
        }
        region
    }
}

/// What must hold for a type to exist at all: a reference cannot outlive what it points to.
pub fn needed_by(cx: &Cx, ty: Ty) -> Vec<Outlives> {
    let mut needed = Vec::new();
    ty.walk(|part| match part.kind() {
        TyKind::Ref(region, _, pointee) => needed.push((pointee.into(), region)),
        TyKind::Adt(def, args) if !args.is_empty() => {
            let written = cx.outlives_of(def).iter().filter_map(Predicate::as_outlives);
            needed.extend(written.map(|(a, b)| (a.substitute(args), b.substitute(args))));
        }
        _ => {}
    });
    needed.retain(|(_, shorter)| !matches!(shorter, Region::Bound { .. } | Region::Erased));
    needed
}

/// The lifetimes that an associated or opaque type is declared to outlive.
pub fn declared_bounds(cx: &Cx, alias: Ty) -> Vec<Region> {
    let bounds = traits::alias_bounds(cx, alias).into_iter().filter_map(Predicate::as_outlives);
    bounds.filter(|(longer, _)| *longer == alias.into()).map(|(_, shorter)| shorter).collect()
}

impl Constraints<'_> {
    pub fn require_well_formed(&mut self, ty: Ty) {
        if ty.has_regions() || ty.has_params() {
            needed_by(self.cx, ty).into_iter().for_each(|(a, b)| self.require_outlives(a, b));
        }
    }

    pub fn require_outlives(&mut self, longer: GenericArg, shorter: Region) {
        for part in components(longer) {
            match part {
                GenericArg::Lifetime(region) => self.add(region, shorter),
                GenericArg::Type(ty) => self.require_of_abstract_type(ty, shorter),
                GenericArg::Const(_) => {}
            }
        }
    }

    /// There may be several ways for it to hold. If there is only one, that becomes a constraint.
    fn require_of_abstract_type(&mut self, ty: Ty, shorter: Region) {
        let is_assumed = !self.free.bounds_of(ty.into()).is_empty();
        match (ty.kind(), &declared_bounds(self.cx, ty)[..]) {
            (_, declared) if declared.contains(&Region::Static) => {}
            (_, &[only]) if !is_assumed => self.add(only, shorter),
            (TyKind::Projection(_, args) | TyKind::Opaque(_, args), []) if !is_assumed => {
                args.iter().for_each(|arg| self.require_outlives(arg, shorter));
            }
            _ => self.type_tests.push((ty, shorter, self.cause)),
        }
    }
}
