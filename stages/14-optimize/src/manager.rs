//! Runs the passes in order. Only the manager skips, validates or records one.

use std::sync::Arc;

use base::{DefId, Journal, Reason};
use hir::HirLookups;
use mir::{Body, MirQueries};
use query::{Cx, InputQueries};
use serde::{Deserialize, Serialize};
use types::{Instance, TraitQueries, Ty, TypingEnv};

use crate::passes::PIPELINE;

pub(crate) trait MirPass {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal);
}

/// What a pass may ask about the rest of the program.
pub(crate) struct PassContext<'a> {
    pub queries: &'a Cx,
    pub env: TypingEnv,
}

/// One place in the pipeline.
pub(crate) struct Stage {
    pub name: &'static str,
    /// The least `mir-opt-level` at which it runs.
    pub level: u8,
    pub pass: &'static (dyn MirPass + Sync),
}

/// A body before the passes, and what each of them made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub before: Body,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub name: String,
    /// Whether a build with these flags runs the pass. A trace runs all that are not turned off.
    pub enabled: bool,
    /// `None` if the pass changed nothing.
    pub after: Option<Body>,
    pub reasons: Vec<Reason>,
}

impl PassContext<'_> {
    fn of(queries: &Cx, def: DefId) -> PassContext<'_> {
        PassContext { queries, env: queries.typing_env(queries.owner_of(def)) }
    }

    pub fn needs_drop(&self, ty: Ty) -> bool {
        self.queries.needs_drop(self.env, ty)
    }
}

impl Stage {
    fn is_enabled(&self, cx: &Cx) -> bool {
        let options = cx.options();
        options.pass_switch(self.name).unwrap_or(self.level <= options.mir_opt_level)
    }

    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        if body.has_errors {
            return;
        }
        self.pass.run(cx, body, journal);
        if cfg!(debug_assertions) || cx.queries.options().validate_mir {
            mir::validate(cx.queries, cx.env, body, self.name);
        }
    }
}

pub fn pass_names() -> Vec<&'static str> {
    PIPELINE.iter().map(|stage| stage.name).collect()
}

pub(crate) fn optimized_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    let (mut body, context) = (Body::clone(&cx.elaborated_mir(def)), PassContext::of(cx, def));
    // Promoted constants are evaluated from the elaborated body.
    body.promoted.clear();
    for stage in PIPELINE.iter().filter(|stage| stage.is_enabled(cx)) {
        stage.run(&context, &mut body, cx.journal());
    }
    Arc::new(body)
}

pub(crate) fn instance_mir(cx: &Cx, instance: Instance) -> Arc<Body> {
    match instance {
        Instance::Item(def, args) => {
            Arc::new(cx.optimized_mir(def).instantiated(cx, TypingEnv::monomorphic(), args))
        }
        Instance::Shim(shim) => cx.shim_mir(shim),
        Instance::Intrinsic(..) | Instance::Virtual(..) => base::bug!("{instance:?} has no body"),
    }
}

/// Runs every pass on a body, with the journal on, and keeps each result.
pub fn trace(cx: &Cx, def: DefId) -> Trace {
    let before = Body { promoted: Vec::new(), ..Body::clone(&cx.elaborated_mir(def)) };
    let (mut body, context, journal) =
        (before.clone(), PassContext::of(cx, def), Journal::recording());
    let step = |stage: &Stage| {
        let old = body.clone();
        if cx.options().pass_switch(stage.name) != Some(false) {
            stage.run(&context, &mut body, &journal);
        }
        let after = (body != old).then(|| body.clone());
        Step {
            name: stage.name.to_owned(),
            enabled: stage.is_enabled(cx),
            after,
            reasons: journal.take(),
        }
    };
    Trace { before, steps: PIPELINE.iter().map(step).collect() }
}

impl Trace {
    /// The body that the pass at `index` was given.
    pub fn input_of(&self, index: usize) -> &Body {
        self.steps[..index]
            .iter()
            .rev()
            .find_map(|step| step.after.as_ref())
            .unwrap_or(&self.before)
    }
}
