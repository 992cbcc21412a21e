//! The list of constraints, and the solver that helps to fill it.

use base::{DefId, Few, HashMap, HashSet, Origin};
use query::Cx;
use traits::{InferCx, RegionKind};
use types::*;

use super::free::FreeRegions;

/// `longer: shorter`.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub longer: Region,
    pub shorter: Region,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub struct Cause {
    pub origin: Origin,
    pub category: Category,
}

/// What a constraint is for. An error blames the most telling one of a chain.
#[derive(Clone, Copy, PartialEq)]
pub enum Category {
    /// A step that the programmer did not write.
    Internal,
    Assignment,
    Annotation,
    Cast,
    Argument,
    Return,
}

pub struct Constraints<'cx> {
    pub cx: &'cx Cx,
    pub infer: InferCx<'cx>,
    pub free: FreeRegions,
    /// Given to each constraint that is added.
    pub cause: Cause,
    pub all: Vec<Constraint>,
    /// For each region, the positions in `all` of the constraints in which it is the longer, and
    /// of those in which it is the shorter.
    pub(super) by_longer: HashMap<Region, Few<usize>>,
    pub(super) by_shorter: HashMap<Region, Few<usize>>,
    /// Each says `T: 'r` of a type that cannot be taken apart.
    pub(super) type_tests: Vec<(Ty, Region, Cause)>,
    /// Lifetimes that an `impl Trait` holds on to, and may not.
    pub uncaptured: Vec<(DefId, Region, Cause)>,
    proven: HashSet<Predicate>,
}

impl<'cx> Constraints<'cx> {
    /// Starts with no constraints, and with nothing known.
    pub fn new(cx: &'cx Cx, origin: Origin) -> Constraints<'cx> {
        Constraints {
            cx,
            infer: InferCx::with_regions(
                cx,
                TypingEnv { assumptions: List::empty(), reveal_opaque: false },
            ),
            free: FreeRegions::default(),
            cause: Cause { origin, category: Category::Internal },
            all: Vec::new(),
            by_longer: HashMap::default(),
            by_shorter: HashMap::default(),
            type_tests: Vec::new(),
            uncaptured: Vec::new(),
            proven: HashSet::default(),
        }
    }

    /// Takes these `where` clauses as given.
    pub fn assume(&mut self, predicates: impl IntoIterator<Item = Predicate>) {
        let is_generic = |it: &Predicate| it.has_params() || it.as_trait().is_none();
        let written = traits::elaborate(self.cx, predicates).into_iter().filter(is_generic);
        self.infer.env.assumptions = written.collect();
        let normalized = self.infer.env.assumptions.iter().map(|it| self.normalize(it));
        self.infer.env.assumptions = normalized.collect();
        for (longer, shorter) in
            self.infer.env.assumptions.iter().filter_map(Predicate::as_outlives)
        {
            self.free.assume(longer, shorter);
        }
    }

    /// Takes it as given that this type exists: with `&'a T` comes `T: 'a`.
    pub fn assume_well_formed(&mut self, ty: Ty) {
        for (longer, shorter) in super::outlives::needed_by(self.cx, ty) {
            self.free.assume(longer, shorter);
        }
    }

    pub fn new_region(&mut self) -> Region {
        self.infer.new_region(RegionKind::Inferred)
    }

    /// Gives each erased lifetime a variable of its own.
    pub fn renumber<T: Foldable>(&mut self, value: T) -> T {
        value.fill_erased_regions(|_| self.new_region())
    }

    pub fn because(&mut self, category: Category) -> &mut Self {
        self.cause.category = category;
        self
    }

    /// Adds `longer: shorter`.
    pub fn add(&mut self, longer: Region, shorter: Region) {
        let is_real = |region| !matches!(region, Region::Erased | Region::Bound { .. });
        if longer != shorter && is_real(longer) && is_real(shorter) {
            self.by_longer.entry(longer).or_default().push(self.all.len());
            self.by_shorter.entry(shorter).or_default().push(self.all.len());
            self.all.push(Constraint { longer, shorter, cause: self.cause });
        }
    }

    pub fn normalize<T: Foldable>(&mut self, value: T) -> T {
        if !value.has_aliases() {
            return value;
        }
        let normalized = self.infer.normalize(value, &Default::default());
        self.solve();
        Some(self.infer.resolve(normalized)).filter(|it| !it.has_infer()).unwrap_or(value)
    }

    /// Adds what is needed for the predicates to hold. Type checking has shown that, but for
    /// lifetimes, they do.
    pub fn prove(&mut self, predicates: impl IntoIterator<Item = Predicate>) {
        for predicate in predicates {
            // With no lifetime in it, it can still need `T: 'static`, but only has to say so once.
            if predicate.has_regions() || (predicate.has_params() && self.proven.insert(predicate))
            {
                self.infer.require_predicate(predicate, &Default::default());
            }
        }
        self.solve();
    }

    /// Adds what an item's bounds need of these arguments.
    pub fn prove_bounds(&mut self, def: DefId, args: GenericArgs) {
        self.prove(self.cx.predicates_of(def).iter().map(|it| it.substitute(args)));
    }

    fn solve(&mut self) {
        self.infer.solve_pending();
        for (longer, shorter) in self.infer.take_outlives() {
            self.require_outlives(longer, shorter);
        }
    }
}
