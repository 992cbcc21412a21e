//! Inference variables, and the means to try something and take it back.
//!
//! A variable starts unknown and is bound at most once, to a type that may hold other variables.
//! Every change goes into a log, so a *probe* can unify freely and then undo all of it.
//!
//! ```text
//!                                  ?0      ?1      the log
//! ?0 = Vec<?1>                     Vec<?1> -       ?0
//! (?1, bool) = (u8, char)          Vec<?1> u8      ?0 ?1       then bool is not char,
//!                                  Vec<?1> -       ?0          so the log is wound back
//! ?1 = u16                         Vec<?1> u16     ?0 ?1
//! ```
//!
//! Now [`shallow`](InferCx::shallow) gives `Vec<?1>` for `?0`, and [`resolve`](InferCx::resolve)
//! gives `Vec<u16>`.

use std::cell::RefCell;
use std::panic::Location;

use base::limits::TRAIT_STEPS;
use base::{Anchor, Claim, DefId, HashMap, IndexMap, Outcome, Reason};
use query::Cx;
use types::*;

use crate::decisions::Decisions;
use crate::opaque::Opened;
use crate::regions::{RegionKind, Regions};
use crate::resolving::{Resolved, Variable};
use crate::waiting::Waiting;
use crate::{Cause, Obligation, Unsolved};

/// The state of one inference: its variables, and the obligations that wait for them.
pub struct InferCx<'cx> {
    pub cx: &'cx Cx,
    pub env: TypingEnv,
    /// Each `impl Trait` that the current function returns.
    pub opened: IndexMap<DefId, Opened>,
    /// Whether normalizing gives the types behind them. It does not inside the body, where a recursive
    /// call sees the opaque type as any caller does.
    pub opens_opaque_types: bool,
    /// The `async` bodies inside the body that is being inferred. They have no MIR yet.
    pub own_futures: Vec<DefId>,
    ty_vars: Vec<TyVar>,
    const_vars: Vec<Option<Const>>,
    pub(crate) resolved: RefCell<Resolved>,
    pub(crate) regions: Regions,
    /// Whether every goal is known to hold but for its lifetimes.
    pub(crate) is_rechecking: bool,
    /// Whether the leak check has refused something.
    pub has_seen_leak: bool,
    /// Whether a goal was let pass for an error in it, and so left its variables undecided.
    pub has_seen_error: bool,
    /// What is still to be proven.
    pub(crate) pending: Vec<Obligation>,
    pub(crate) waiting: Waiting,
    /// What turned out to be false.
    pub(crate) unsolved: Vec<Unsolved>,
    /// What each projection was normalized to. Without it a chain of iterator adapters would cost
    /// time exponential in its length.
    projections: HashMap<Ty, Ty>,
    log: Vec<Change>,
    /// How many attempts are under way that may yet be undone.
    open_probes: u32,
    /// How many of those will be undone even if they succeed.
    pub(crate) open_trials: u32,
    /// The work done on the bound that is being proven, counting the trials.
    steps: usize,
    /// Whether a goal with no variables may be handed to a query, which remembers the answer.
    pub(crate) may_ask_queries: bool,
    /// Whether it is finding out if impls overlap, and so must not ask that.
    pub(crate) is_for_coherence: bool,
    reasons: Vec<DeferredReason>,
    pub(crate) decisions: Decisions,
}

struct TyVar {
    value: Option<Ty>,
    /// It may name only the placeholders of this universe, and older ones.
    universe: u32,
}

/// An entry of the log. It holds what is needed to undo it.
enum Change {
    BoundTy(u32),
    /// A type variable, and the universe that it had.
    Universe(u32, u32),
    BoundConst(u32),
    BoundRegion(u32),
    Projected(Ty),
}

/// How long each list was at some moment. Going back to that moment cuts them to these lengths.
struct Snapshot {
    log: usize,
    ty_vars: usize,
    const_vars: usize,
    notes: usize,
    pending: usize,
    unsolved: usize,
}

/// A reason whose sentence is written last, when the types in it are known.
struct DeferredReason {
    anchor: Anchor,
    outcome: Outcome,
    decided_in: &'static Location<'static>,
    claim: Box<dyn FnOnce(&InferCx) -> Claim>,
}

impl<'cx> InferCx<'cx> {
    pub fn new(cx: &'cx Cx, env: TypingEnv) -> Self {
        // An answer that a query remembers comes with no reasons.
        InferCx { may_ask_queries: !cx.journal().is_on(), ..InferCx::inside_query(cx, env) }
    }

    /// For the question whether two impls overlap, which no `where` clause bears on.
    pub fn for_coherence(cx: &'cx Cx) -> Self {
        let env = TypingEnv { assumptions: List::empty(), reveal_opaque: false };
        InferCx { is_for_coherence: true, ..InferCx::inside_query(cx, env) }
    }

    /// For the providers of the solver's own queries.
    pub(crate) fn inside_query(cx: &'cx Cx, env: TypingEnv) -> Self {
        InferCx {
            cx,
            env,
            opened: IndexMap::default(),
            opens_opaque_types: true,
            own_futures: Vec::new(),
            ty_vars: Vec::new(),
            const_vars: Vec::new(),
            resolved: RefCell::default(),
            regions: Regions::default(),
            is_rechecking: false,
            has_seen_leak: false,
            has_seen_error: false,
            pending: Vec::new(),
            waiting: Waiting::default(),
            unsolved: Vec::new(),
            projections: HashMap::default(),
            log: Vec::new(),
            open_probes: 0,
            open_trials: 0,
            steps: 0,
            may_ask_queries: false,
            is_for_coherence: false,
            reasons: Vec::new(),
            decisions: Decisions::default(),
        }
    }

    pub fn new_var(&mut self, kind: InferKind) -> Ty {
        self.ty_vars.push(TyVar { value: None, universe: self.regions.universe });
        Ty::new(TyKind::Infer(InferVar { index: self.ty_vars.len() as u32 - 1, kind }))
    }

    pub fn new_const_var(&mut self) -> Const {
        self.const_vars.push(None);
        Const::new(ConstKind::Infer(self.const_vars.len() as u32 - 1))
    }

    /// A new variable for each parameter of `def`.
    pub fn fresh_args(&mut self, def: DefId) -> GenericArgs {
        let generics = self.cx.generics_of(def);
        let fresh = |param: &GenericParam| match param.kind {
            GenericParamKind::Lifetime { .. } => {
                GenericArg::Lifetime(self.new_region(RegionKind::Open))
            }
            GenericParamKind::Type => self.new_var(InferKind::Any).into(),
            GenericParamKind::Const => GenericArg::Const(self.new_const_var()),
        };
        generics.params.iter().map(fresh).collect()
    }

    pub(crate) fn bind(&mut self, var: InferVar, ty: Ty) {
        if self.cx.journal().is_on() {
            self.note_binding(Ty::new(TyKind::Infer(var)).into(), ty.into());
        }
        self.ty_vars[var.index as usize].value = Some(ty);
        self.resolved.get_mut().note_bound(Variable::Type(var.index));
        self.log.push(Change::BoundTy(var.index));
    }

    pub(crate) fn universe_of_var(&self, var: InferVar) -> u32 {
        self.ty_vars[var.index as usize].universe
    }

    /// For a variable that has become part of the value of an older one.
    pub(crate) fn limit_universe(&mut self, var: InferVar, limit: u32) {
        let universe = &mut self.ty_vars[var.index as usize].universe;
        if *universe > limit {
            self.log.push(Change::Universe(var.index, *universe));
            *universe = limit;
        }
    }

    /// How many type variables there are. Those that are made later have this index or a higher one.
    pub(crate) fn var_count(&self) -> u32 {
        self.ty_vars.len() as u32
    }

    /// Makes the solver normalize everything afresh, and so take its notes on lifetimes again.
    pub(crate) fn forget_projections(&mut self) {
        self.projections.clear();
    }

    pub(crate) fn bind_const(&mut self, var: u32, value: Const) {
        if self.cx.journal().is_on() {
            let var = Const::new(ConstKind::Infer(var));
            self.note_binding(GenericArg::Const(var), GenericArg::Const(value));
        }
        self.const_vars[var as usize] = Some(value);
        self.resolved.get_mut().note_bound(Variable::Const(var));
        self.log.push(Change::BoundConst(var));
    }

    pub(crate) fn log_region(&mut self, var: u32) {
        self.log.push(Change::BoundRegion(var));
    }

    pub(crate) fn known_projection(&self, projection: Ty) -> Option<Ty> {
        self.projections.get(&projection).copied()
    }

    pub(crate) fn remember_projection(&mut self, projection: Ty, result: Ty) {
        // While only bound lifetimes are tracked, the variables for them do not last.
        if self.keeps_free_regions() || !self.tracks_regions() {
            self.projections.insert(projection, result);
            self.log.push(Change::Projected(projection));
        }
    }

    /// Bounds can branch, so a proof may be shallow and still too large to finish.
    pub(crate) fn count_step(&mut self, cause: &Cause) {
        let is_new_proof = cause.depth() <= 1 && self.open_probes == 0;
        self.steps = if is_new_proof { 0 } else { self.steps + 1 };
        TRAIT_STEPS.check(self.steps, None);
    }

    /// Grows whenever anything is learned.
    pub(crate) fn progress(&self) -> usize {
        self.log.len()
    }

    /// The variables that have been bound since there was this much [`progress`](Self::progress).
    pub(crate) fn bound_since(&self, progress: usize) -> impl Iterator<Item = Variable> {
        self.log[progress..].iter().filter_map(|change| match *change {
            Change::BoundTy(var) => Some(Variable::Type(var)),
            Change::BoundConst(var) => Some(Variable::Const(var)),
            Change::Universe(..) | Change::BoundRegion(_) | Change::Projected(_) => None,
        })
    }

    /// Whether what is done now may yet be undone.
    pub(crate) fn is_in_probe(&self) -> bool {
        self.open_probes > 0
    }

    /// Follows variables until the outermost part of the type is known, or is an unbound variable.
    pub fn shallow(&self, mut ty: Ty) -> Ty {
        while let TyKind::Infer(var) = ty.kind()
            && let Some(value) = self.ty_vars[var.index as usize].value
        {
            ty = value;
        }
        ty
    }

    pub fn shallow_const(&self, mut constant: Const) -> Const {
        while let ConstKind::Infer(var) = constant.kind()
            && let Some(value) = self.const_vars[var as usize]
        {
            constant = value;
        }
        constant
    }

    /// Runs `attempt` and undoes everything it did. Its result must hold no new variable.
    pub fn probe<R>(&mut self, attempt: impl FnOnce(&mut Self) -> R) -> R {
        self.open_trials += 1;
        let undone = self.commit_if_ok(|this| Err::<std::convert::Infallible, R>(attempt(this)));
        self.open_trials -= 1;

        let Err(result) = undone;
        result
    }

    /// Runs `attempt`, and undoes everything it did if it fails.
    pub fn commit_if_ok<T, E>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let before = self.snapshot();
        self.open_probes += 1;
        let result = attempt(self);
        self.open_probes -= 1;
        if result.is_err() {
            self.roll_back_to(before);
        }
        result
    }

    #[inline]
    fn snapshot(&self) -> Snapshot {
        Snapshot {
            log: self.log.len(),
            ty_vars: self.ty_vars.len(),
            const_vars: self.const_vars.len(),
            notes: self.regions.notes.len(),
            pending: self.pending.len(),
            unsolved: self.unsolved.len(),
        }
    }

    fn roll_back_to(&mut self, snapshot: Snapshot) {
        for change in self.log.drain(snapshot.log..) {
            match change {
                Change::BoundTy(var) => self.ty_vars[var as usize].value = None,
                Change::Universe(var, old) => self.ty_vars[var as usize].universe = old,
                Change::BoundConst(var) => self.const_vars[var as usize] = None,
                Change::BoundRegion(var) => self.regions.unbind(var),
                Change::Projected(projection) => {
                    self.projections.remove(&projection);
                }
            }
        }

        self.ty_vars.truncate(snapshot.ty_vars);
        self.const_vars.truncate(snapshot.const_vars);
        self.regions.notes.truncate(snapshot.notes);
        self.pending.truncate(snapshot.pending);
        self.unsolved.truncate(snapshot.unsolved);
    }

    /// Whether a reason would be kept. In a trial it would not.
    pub(crate) fn is_explaining(&self) -> bool {
        self.cx.journal().is_on() && self.open_probes == 0
    }

    /// Writes a reason for the journal, unless this is only a trial.
    #[track_caller]
    pub fn explain<C: Into<Claim>>(
        &mut self,
        at: impl Into<Anchor>,
        outcome: Outcome,
        claim: impl FnOnce(&InferCx) -> C + 'static,
    ) {
        if self.is_explaining() {
            self.reasons.push(DeferredReason {
                anchor: at.into(),
                outcome,
                decided_in: Location::caller(),
                claim: Box::new(|infer| claim(infer).into()),
            });
        }
    }

    /// Like [`explain`](Self::explain), and takes back what the same caller said of `at` before.
    #[track_caller]
    pub fn explain_anew<C: Into<Claim>>(
        &mut self,
        at: impl Into<Anchor>,
        outcome: Outcome,
        claim: impl FnOnce(&InferCx) -> C + 'static,
    ) {
        if !self.is_explaining() {
            return;
        }
        let at = at.into();
        let caller = Location::caller();
        self.reasons.retain(|earlier| earlier.anchor != at || earlier.decided_in != caller);
        self.explain(at, outcome, claim);
    }

    /// Moves the reasons to the journal, each once. Call it when inference is done.
    pub fn write_reasons(&mut self) {
        let mut written: Vec<Reason> = Vec::new();
        let mut positions_by_anchor: HashMap<Anchor, Vec<usize>> = HashMap::default();
        for deferred in std::mem::take(&mut self.reasons) {
            let DeferredReason { anchor, outcome, decided_in, claim } = deferred;
            let reason = Reason::new(anchor, outcome, claim(self), decided_in);
            let beside = positions_by_anchor.entry(anchor).or_default();
            if !beside.iter().any(|&position| written[position] == reason) {
                beside.push(written.len());
                written.push(reason);
            }
        }
        for reason in written {
            self.cx.journal().push(reason);
        }
    }
}
