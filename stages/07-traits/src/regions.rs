//! Lifetimes in the solver, for the borrow checker.
//!
//! A lifetime never decides which impl applies, so type checking erases them all. The borrow
//! checker asks the same questions again with its lifetimes in place. The answers are the same, but
//! on the way the solver notes what must outlive what:
//!
//! ```text
//! &'1 str: Any        impl<T: 'static> Any for T        notes  &'1 str: 'static
//! ```

use types::*;

use crate::InferCx;

/// The first lives at least as long as the second.
pub type Outlives = (GenericArg, Region);

#[derive(Clone, Copy, PartialEq)]
pub enum RegionKind {
    /// The borrow checker will work out how long it is.
    Inferred,
    /// Stands for whichever lifetime it is first unified with, as a type variable does.
    Open,
    /// Stands for *every* lifetime, while a `for<'a>` is being proven.
    Placeholder,
}

#[derive(Default)]
pub(crate) struct Regions {
    pub vars: Vec<RegionVar>,
    pub outlives: Vec<Outlives>,
    /// The variables before this one have been handed out, and must stay as they are.
    settled: usize,
}

pub(crate) struct RegionVar {
    kind: RegionKind,
    /// The lifetime that an open variable has come to stand for.
    pub value: Option<Region>,
}

impl<'cx> InferCx<'cx> {
    /// A solver that keeps lifetimes.
    pub fn with_regions(cx: &'cx query::Cx, env: TypingEnv) -> Self {
        let mut infer = InferCx::inside_query(cx, env);
        infer.regions = Some(Regions::default());
        infer
    }

    /// A new variable, if lifetimes are kept.
    pub fn new_region(&mut self, kind: RegionKind) -> Region {
        let Some(regions) = &mut self.regions else { return Region::Erased };
        regions.vars.push(RegionVar { kind, value: None });
        Region::Var(regions.vars.len() as u32 - 1)
    }

    /// Removes a binder, with a new variable for each lifetime that it binds.
    pub fn instantiate<T: Foldable>(&mut self, binder: Binder<T>, kind: RegionKind) -> T {
        let mut chosen = base::HashMap::default();
        binder.instantiate(|index| *chosen.entry(index).or_insert_with(|| self.new_region(kind)))
    }

    /// Erases free lifetimes, unless they are kept.
    pub(crate) fn forget_regions<T: Foldable>(&self, value: T) -> T {
        if self.regions.is_some() { value } else { value.erase_regions() }
    }

    pub(crate) fn require_outlives(&mut self, longer: GenericArg, shorter: Region) {
        if let Some(regions) = &mut self.regions {
            regions.outlives.push((longer, shorter));
        }
    }

    pub(crate) fn shallow_region(&self, mut region: Region) -> Region {
        while let (Region::Var(var), Some(regions)) = (region, &self.regions)
            && let Some(value) = regions.vars[var as usize].value
        {
            region = value;
        }
        region
    }

    /// Never fails: whether two lifetimes can be equal is found out later.
    pub(crate) fn unify_regions(&mut self, a: Region, b: Region) {
        let (a, b) = (self.shallow_region(a), self.shallow_region(b));
        if self.regions.is_some() && a != b && !self.try_bind(a, b) && !self.try_bind(b, a) {
            self.require_outlives(GenericArg::Lifetime(a), b);
            self.require_outlives(GenericArg::Lifetime(b), a);
        }
    }

    /// A variable can stand only for an older one. So one from outside a `for<'a>` never becomes `'a`.
    fn try_bind(&mut self, open: Region, value: Region) -> bool {
        let (Region::Var(var), Some(regions)) = (open, &mut self.regions) else { return false };
        let is_open =
            var as usize >= regions.settled && regions.vars[var as usize].kind == RegionKind::Open;
        if !is_open || matches!(value, Region::Var(other) if other > var) {
            return false;
        }
        regions.vars[var as usize].value = Some(value);
        self.log_region(var);
        true
    }

    /// What must outlive what, for all that has been solved since the last call.
    pub fn take_outlives(&mut self) -> Vec<Outlives> {
        let Some(regions) = &mut self.regions else { return Vec::new() };
        regions.settled = regions.vars.len();
        let noted = std::mem::take(&mut regions.outlives).into_iter();
        noted.map(|(longer, shorter)| (self.resolve(longer), self.resolve(shorter))).collect()
    }

    /// In `for<'a> fn(T::Item<'a>)`, the result must still speak of `'a`. So a solver that keeps
    /// lifetimes is asked, with a variable standing in for each.
    pub(crate) fn normalize_under_binder(&self, alias: Ty) -> Option<Ty> {
        if self.env.reveal_opaque {
            return None;
        }
        let (mut inner, mut originals) = (InferCx::with_regions(self.cx, self.env), Vec::new());
        // The other solver needs variables of its own for ours.
        let mut unknowns = Replace::default();
        alias.walk(|part| {
            if let TyKind::Infer(var) = part.kind() {
                unknowns.pairs.entry(part).or_insert_with(|| inner.new_var(var.kind));
            }
        });
        let alias = unknowns.apply(alias)?;
        let opened = alias.map_free_regions(|region, binders| {
            originals.push(match region {
                Region::Bound { depth, index } => Region::Bound { depth: depth - binders, index },
                _ => region,
            });
            inner.new_region(RegionKind::Inferred)
        });
        let normalized = inner.normalize(opened, &Default::default());
        inner.solve_pending();
        unknowns.pairs =
            unknowns.pairs.into_iter().map(|(ours, its)| (inner.shallow(its), ours)).collect();
        let normalized = unknowns.apply(inner.resolve(normalized))?;
        Some(normalized.map_free_regions(|region, binders| match region {
            Region::Var(var) => {
                originals.get(var as usize).map_or(Region::Erased, |it| it.shifted_in(binders))
            }
            _ => self.forget_regions(region),
        }))
    }

    pub fn is_placeholder(&self, region: Region) -> bool {
        let (Region::Var(var), Some(regions)) = (region, &self.regions) else { return false };
        regions.vars[var as usize].kind == RegionKind::Placeholder
    }
}

/// Exchanges inference variables for others.
#[derive(Default)]
struct Replace {
    pairs: base::IndexMap<Ty, Ty>,
    met_another: bool,
}

impl Replace {
    /// `None` if the type has a variable that is in no pair.
    fn apply(&mut self, ty: Ty) -> Option<Ty> {
        Some(ty.fold(self)).filter(|_| !self.met_another)
    }
}

impl Folder for Replace {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let TyKind::Infer(_) = ty.kind() else { return ty.fold_parts(self) };
        self.met_another |= !self.pairs.contains_key(&ty);
        self.pairs.get(&ty).copied().unwrap_or(ty)
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        self.met_another |= constant.has_infer();
        constant
    }
}
