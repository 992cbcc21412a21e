//! Variables for lifetimes, and the notes that the solver takes about them.
//!
//! Each placeholder starts a new *universe*, and each variable belongs to the universe in which it
//! was made. A variable cannot name a placeholder that is younger than itself:
//!
//! ```text
//! impl<F, R> Keep for F where F: for<'a> Fn(&'a str) -> R        R comes first, so it is no &'a str
//! ```

use types::*;

use crate::InferCx;

/// The first lives at least as long as the second.
pub type Outlives = (GenericArg, Region);

/// The rule that makes one thing outlive another. An error in an item gets its code from this.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Two types were related.
    Relation,
    /// The same, in order to match an impl or a bound with a goal.
    Header,
    /// A reference cannot outlive what it points to.
    Reference,
    /// A bound says `'a: 'b`.
    LifetimeBound,
    /// A bound says `T: 'a`.
    TypeBound,
}

#[derive(Clone, Copy, PartialEq)]
pub enum RegionKind {
    /// Its length is worked out from the constraints, once all are known.
    Inferred,
    /// Stands for whichever lifetime it is first made equal to, as a type variable does.
    Open,
    /// Stands for *every* lifetime, while a `for<'a>` is being proven.
    Placeholder,
}

/// Which lifetimes the solver tells apart. The others are erased.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tracking {
    #[default]
    None,
    /// Those that come from a `for<..>`. Type checking needs this now and then.
    Bound,
    All,
}

#[derive(Default)]
pub(crate) struct Regions {
    tracking: Tracking,
    vars: Vec<RegionVar>,
    pub notes: Vec<(Outlives, Rule)>,
    /// The universe of the variables that are made now.
    pub universe: u32,
    /// The variables before this one have been handed out, and must stay as they are.
    settled: usize,
}

struct RegionVar {
    kind: RegionKind,
    universe: u32,
    /// The lifetime that an open variable has come to stand for.
    value: Option<Region>,
}

impl Regions {
    pub fn unbind(&mut self, var: u32) {
        // The variables of a stretch in which only bound lifetimes were tracked are gone by now.
        if let Some(var) = self.vars.get_mut(var as usize) {
            var.value = None;
        }
    }

    fn new_var(&mut self, kind: RegionKind, universe: u32) -> Region {
        self.vars.push(RegionVar { kind, universe, value: None });
        Region::Var(self.vars.len() as u32 - 1)
    }
}

impl<'cx> InferCx<'cx> {
    /// A solver that keeps all lifetimes, and so far assumes nothing.
    pub(crate) fn with_regions(cx: &'cx query::Cx) -> Self {
        let env = TypingEnv { assumptions: List::empty(), reveal_opaque: false };
        let mut infer = InferCx::inside_query(cx, env);
        infer.regions.tracking = Tracking::All;
        infer
    }

    pub(crate) fn tracks_regions(&self) -> bool {
        self.regions.tracking != Tracking::None
    }

    pub(crate) fn keeps_free_regions(&self) -> bool {
        self.regions.tracking == Tracking::All
    }

    /// Runs `work` with placeholders told apart. No variable for a lifetime may be in its result.
    pub(crate) fn tracking_bound_regions<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        if self.tracks_regions() {
            return work(self);
        }
        let older = self.pending.len();
        self.regions = Regions { tracking: Tracking::Bound, universe: 1, ..Regions::default() };
        let result = work(self);

        // The variables are about to go, so no goal that still waits may keep one.
        for position in older..self.pending.len() {
            self.pending[position].goal = self.resolve(self.pending[position].goal).erase_regions();
        }
        self.regions = Regions::default();
        result
    }

    /// A new variable, if lifetimes are tracked.
    pub fn new_region(&mut self, kind: RegionKind) -> Region {
        if !self.tracks_regions() {
            return Region::Erased;
        }
        if kind == RegionKind::Placeholder {
            self.regions.universe += 1;
        }
        self.regions.new_var(kind, self.regions.universe)
    }

    /// Removes a binder, with a new variable for each lifetime that it binds.
    pub fn instantiate<T: Foldable>(&mut self, binder: Binder<T>, kind: RegionKind) -> T {
        let mut chosen = base::HashMap::default();
        binder.instantiate(|index| *chosen.entry(index).or_insert_with(|| self.new_region(kind)))
    }

    /// Erases the lifetimes that are not tracked.
    pub(crate) fn forget_regions<T: Foldable>(&self, value: T) -> T {
        if self.keeps_free_regions() {
            return value;
        }
        value.map_free_regions(|region, _| match region {
            Region::Bound { .. } => region,
            Region::Var(_) if self.tracks_regions() => region,
            Region::Var(_) | Region::Static | Region::Param(_) | Region::Erased => Region::Erased,
        })
    }

    pub(crate) fn note_outlives(&mut self, longer: GenericArg, shorter: Region, rule: Rule) {
        if self.tracks_regions() {
            self.regions.notes.push(((longer, shorter), rule));
        }
    }

    /// The notes taken since the last call. One about a type that is still unknown stays behind.
    pub(crate) fn take_notes(&mut self) -> Vec<(Outlives, Rule)> {
        self.regions.settled = self.regions.vars.len();
        let mut notes = std::mem::take(&mut self.regions.notes);
        for ((longer, shorter), _) in &mut notes {
            *longer = self.resolve(*longer);
            *shorter = self.resolve(*shorter);
        }
        let undecided = notes.extract_if(.., |((longer, _), _)| longer.has_infer());
        self.regions.notes.extend(undecided);
        notes
    }

    pub(crate) fn shallow_region(&self, mut region: Region) -> Region {
        while let Some(value) = self.region_var(region).and_then(|var| var.value) {
            region = value;
        }
        region
    }

    fn region_var(&self, region: Region) -> Option<&RegionVar> {
        let Region::Var(index) = region else { return None };
        self.regions.vars.get(index as usize)
    }

    pub fn is_placeholder(&self, region: Region) -> bool {
        self.region_var(region).is_some_and(|var| var.kind == RegionKind::Placeholder)
    }

    /// Whether `region` was there before `other`'s universe began, and so cannot name it.
    pub(crate) fn is_older(&self, region: Region, other: Region) -> bool {
        self.universe_of(region) < self.universe_of(other)
    }

    fn universe_of(&self, region: Region) -> u32 {
        self.region_var(region).map_or(0, |var| var.universe)
    }

    /// Never fails: whether one lifetime can outlive another is found out later.
    pub(crate) fn relate_regions(&mut self, a: Region, b: Region, variance: Variance) {
        let (a, b) = (self.shallow_region(a), self.shallow_region(b));
        if a == b || !self.tracks_regions() {
            return;
        }
        if variance == Variance::Invariant && (self.try_bind(a, b) || self.try_bind(b, a)) {
            return;
        }
        if matches!(variance, Variance::Covariant | Variance::Invariant) {
            self.note_outlives(GenericArg::Lifetime(a), b, Rule::Relation);
        }
        if matches!(variance, Variance::Contravariant | Variance::Invariant) {
            self.note_outlives(GenericArg::Lifetime(b), a, Rule::Relation);
        }
    }

    /// Makes an open variable stand for `value`, which saves two constraints. Says whether it could.
    fn try_bind(&mut self, open: Region, value: Region) -> bool {
        let Region::Var(index) = open else { return false };
        let is_open = self.region_var(open).is_some_and(|var| var.kind == RegionKind::Open);
        let may_bind =
            is_open && index as usize >= self.regions.settled && !self.is_older(open, value);
        if may_bind {
            self.regions.vars[index as usize].value = Some(value);
            self.log_region(index);
        }
        may_bind
    }

    /// `ty`, as the value for `var`. Each lifetime in it that is too young for `var` gives way to an
    /// older one which must be equal to it, so that a placeholder cannot slip out unnoticed.
    pub(crate) fn as_named_by(&mut self, var: InferVar, ty: Ty) -> Ty {
        let universe = self.universe_of_var(var);
        if universe >= self.regions.universe {
            return self.forget_regions(ty);
        }
        let ty = self.forget_regions(self.resolve(ty));
        ty.walk(|part| {
            if let TyKind::Infer(inner) = part.kind() {
                self.limit_universe(inner, universe);
            }
        });
        ty.map_free_regions(|region, _| self.older_twin(region, universe))
    }

    /// A lifetime that `universe` can name, and that must be equal to `region`.
    fn older_twin(&mut self, region: Region, universe: u32) -> Region {
        if self.universe_of(region) <= universe {
            return region;
        }
        let twin = if universe == 0 && !self.keeps_free_regions() {
            Region::Erased
        } else {
            self.regions.new_var(RegionKind::Open, universe)
        };
        self.relate_regions(region, twin, Variance::Invariant);
        twin
    }
}
