//! The list of constraints, and the solver that helps to fill it.
//!
//! Nothing is dropped in silence. A goal that fails goes on the list `unsolved`. Whatever else
//! cannot be turned into constraints is noted as a `gap`, and whoever asked must not accept the
//! program then.

use base::{DefId, Few, HashMap, HashSet, HirId, Origin};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::outlives::{Category, ConstraintCause};
use types::*;

use super::free::FreeRegions;
use super::{RegionKind, Rule};
use crate::well_formed::{self, Wanted};
use crate::{Cause, InferCx, Mismatch, Unsolved};

/// `longer: shorter`.
#[derive(Clone, Copy)]
pub struct Constraint {
    pub longer: Region,
    pub shorter: Region,
    pub rule: Rule,
    pub cause: ConstraintCause,
    /// It comes from a coercion to a pointer that is not of the form `Pointer<dyn Trait>`.
    pub is_plain_cast: bool,
}

/// `ty: shorter`, of a type that cannot be taken apart.
#[derive(Clone, Copy)]
pub(super) struct TypeTest {
    pub ty: Ty,
    pub shorter: Region,
    pub cause: ConstraintCause,
}

pub struct Constraints<'cx> {
    pub cx: &'cx Cx,
    pub infer: InferCx<'cx>,
    pub free: FreeRegions,
    /// Given to each constraint that is added.
    pub cause: ConstraintCause,
    pub(super) all: Vec<Constraint>,
    /// For each region, the positions in `all` of the constraints in which it is the longer, and
    /// of those in which it is the shorter.
    pub(super) by_longer: HashMap<Region, Few<usize>>,
    pub(super) by_shorter: HashMap<Region, Few<usize>>,
    pub(super) type_tests: Vec<TypeTest>,
    /// The goals that do not hold, each with the code that needs it.
    pub unsolved: Vec<(Unsolved, Origin)>,
    /// The first thing that could not be turned into constraints.
    pub gap: Option<(String, Origin)>,
    proven: HashSet<Predicate>,
}

impl<'cx> Constraints<'cx> {
    /// Starts with no constraints, and with nothing known.
    pub fn new(cx: &'cx Cx, origin: Origin) -> Constraints<'cx> {
        Constraints {
            cx,
            infer: InferCx::with_regions(cx),
            free: FreeRegions::default(),
            cause: ConstraintCause { origin, category: Category::Internal, in_nested_body: None },
            all: Vec::new(),
            by_longer: HashMap::default(),
            by_shorter: HashMap::default(),
            type_tests: Vec::new(),
            unsolved: Vec::new(),
            gap: None,
            proven: HashSet::default(),
        }
    }

    /// For goals that type checking has proven but for their lifetimes. Those on which no lifetime
    /// can bear are not solved again.
    pub fn after_type_checking(cx: &'cx Cx, origin: Origin) -> Constraints<'cx> {
        let mut constraints = Constraints::new(cx, origin);
        constraints.infer.is_rechecking = true;
        constraints
    }

    pub fn new_region(&mut self) -> Region {
        self.infer.new_region(RegionKind::Inferred)
    }

    /// Gives each erased lifetime a variable of its own.
    pub fn renumber<T: Foldable>(&mut self, value: T) -> T {
        value.fill_erased_regions(|_| self.new_region())
    }

    /// Blames this code for what is required next.
    pub fn at(&mut self, origin: impl Into<Origin>) -> &mut Self {
        self.cause.origin = origin.into();
        self
    }

    pub fn because(&mut self, category: Category) -> &mut Self {
        self.cause.category = category;
        self
    }

    pub fn note_gap(&mut self, what: String) {
        self.gap.get_or_insert((what, self.cause.origin));
    }

    /// Adds `longer: shorter`.
    pub fn add(&mut self, longer: Region, shorter: Region, rule: Rule) {
        let is_unplaced = |region| matches!(region, Region::Erased | Region::Bound { .. });
        if is_unplaced(longer) || is_unplaced(shorter) {
            self.note_gap(format!("a lifetime in `{longer:?}: {shorter:?}` has no place"));
        } else if longer != shorter {
            self.by_longer.entry(longer).or_default().push(self.all.len());
            self.by_shorter.entry(shorter).or_default().push(self.all.len());
            let cause = self.cause;
            self.all.push(Constraint { longer, shorter, rule, cause, is_plain_cast: false });
        }
    }

    /// A `value` must be able to stand in for a `place`.
    pub fn flows_into(&mut self, value: Ty, place: Ty) {
        self.relate(value, place, Variance::Covariant);
    }

    /// Relates two types that are known to have the same shape.
    pub fn relate(&mut self, a: Ty, b: Ty, variance: Variance) {
        if a != b && self.try_relate(a, b, variance).is_err() {
            self.note_gap(format!("`{a}` and `{b}` differ in more than lifetimes"));
        }
    }

    pub fn try_relate(&mut self, a: Ty, b: Ty, variance: Variance) -> Result<(), Mismatch> {
        self.infer.relate(a, b, variance)?;
        self.solve();
        Ok(())
    }

    /// The type behind `ty`, if that is the function's own `impl Trait`. Otherwise `ty`.
    pub fn with_opaque_type_open(&mut self, ty: Ty) -> Ty {
        let Some(hidden) = self.infer.look_behind(ty) else { return ty };
        self.solve();
        self.infer.resolve(hidden)
    }

    /// Makes two lists of arguments for one item equal.
    pub fn equate_args(&mut self, a: GenericArgs, b: GenericArgs) {
        if self.infer.unify_args(a, b).is_err() {
            self.note_gap(format!("{a:?} and {b:?} differ in more than lifetimes"));
        }
        self.solve();
    }

    pub fn normalize<T: Foldable>(&mut self, value: T) -> T {
        if !value.has_aliases() {
            return value;
        }
        let normalized = self.infer.normalize(value, &self.solver_cause());
        self.solve();
        self.infer.resolve(normalized)
    }

    /// Adds what is needed for the predicates to hold.
    pub fn prove(&mut self, predicates: impl IntoIterator<Item = Predicate>) {
        for predicate in predicates {
            if !self.is_settled(predicate) {
                self.infer.require_predicate(predicate, &self.solver_cause());
            }
        }
        self.solve();
    }

    /// Adds what is needed for the pointer `from` to be unsized to `to`.
    pub fn unsize(&mut self, from: Ty, to: Ty) {
        let first_new = self.all.len();
        let goal = TraitRef::new(self.cx.lang_item(LangItem::CoerceUnsized), [from, to]);
        self.because(Category::Cast).prove([goal.into()]);

        let is_object = |ty: Ty| matches!(ty.kind(), TyKind::Dyn(..));
        let owns_object = matches!(to.kind(), TyKind::Adt(_, args) if args.types().any(is_object));
        for constraint in &mut self.all[first_new..] {
            constraint.is_plain_cast = !owns_object;
        }
    }

    /// Whether solving a predicate would add nothing. One with no lifetime in it can still need
    /// `T: 'static`, or rest on a `for<'a>` that is false, but only has to say so once.
    fn is_settled(&mut self, predicate: Predicate) -> bool {
        if !self.infer.is_rechecking {
            return false;
        }
        if matches!(predicate.0, PredicateKind::Trait(it) if self.infer.ignores_lifetimes(it.def)) {
            return true;
        }
        if predicate.has_regions() {
            return false;
        }
        let is_closed = !predicate.has_params() && !predicate.has_aliases();
        !self.proven.insert(predicate) || (is_closed && self.cx.holds_with_lifetimes(predicate))
    }

    /// Adds what an item's bounds need of these arguments.
    pub fn prove_bounds(&mut self, def: DefId, args: GenericArgs) {
        self.prove(well_formed::bounds_of(self.cx, def, args, self.wanted()));
    }

    /// Adds what must hold for a type to exist.
    pub fn require_well_formed(&mut self, ty: Ty) {
        if self.infer.is_rechecking && !ty.has_regions() && !ty.has_params() {
            return;
        }
        let conditions = well_formed::conditions(self.cx, ty, self.wanted());
        for (pointee, region) in conditions.references {
            let pointee = self.normalize(pointee);
            self.infer.note_outlives(pointee.into(), region, Rule::Reference);
        }
        self.prove(conditions.bounds);
    }

    /// The part of that which an item would assume, if the type were in its signature.
    pub fn require_implied_bounds(&mut self, ty: Ty) {
        for (longer, shorter) in well_formed::implied_bounds(self.cx, ty) {
            let longer = self.normalize(longer);
            self.require_outlives(longer, shorter, Rule::Reference);
        }
    }

    fn wanted(&self) -> Wanted {
        if self.infer.is_rechecking { Wanted::AllButSized } else { Wanted::All }
    }

    /// The journal has nothing to learn from a goal that is solved for the second time.
    fn solver_cause(&self) -> Cause {
        if self.infer.is_rechecking { Cause::default() } else { self.cause.origin.node.into() }
    }

    /// Solves what can be solved, and turns the solver's notes into constraints.
    pub fn solve(&mut self) {
        if !self.infer.pending.is_empty() {
            let origin = self.cause.origin;
            self.unsolved.extend(self.infer.solve_pending().into_iter().map(|it| (it, origin)));
            // A leak explains only a failure that comes with it.
            self.infer.has_seen_leak &= !self.unsolved.is_empty();
        }
        for ((longer, shorter), rule) in self.infer.take_notes() {
            self.require_outlives(longer, shorter, rule);
        }
    }
}

pub(crate) fn holds_with_lifetimes(cx: &Cx, predicate: Predicate) -> bool {
    let mut constraints =
        Constraints::after_type_checking(cx, HirId::of_owner(cx.local_crate()).into());
    constraints.infer.require_predicate(predicate, &Cause::default());
    constraints.complete();

    let is_solved = constraints.unsolved.is_empty() && constraints.infer.pending.is_empty();
    is_solved && constraints.gap.is_none() && constraints.unmet().is_empty()
}
