//! Runs the passes in order. Only the manager skips or validates one.
//!
//! It also does the chores that every pass would otherwise share. A pass deletes a statement by
//! making it a `Nop`, and a block or a local by no longer using it. So numbers stay put from the
//! first pass to the last, and `bb7` means the same in every diff.

use std::sync::Arc;

use base::DefId;
use hir::HirLookups;
use mir::*;
use query::{Cx, InputQueries, Providers};
use types::{Instance, TraitQueries, Ty, TypeLookups, TypingEnv};

use crate::journal::Journal;
use crate::library_instances;
use crate::passes::{BEFORE_INLINING, FROM_INLINING};

/// One kind of rewrite of a body.
pub trait MirPass {
    /// Changes `body`, and tells `journal` why. To delete a statement, make it a `Nop`.
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal);
}

/// What a pass may ask about the rest of the program.
pub struct PassContext<'a> {
    pub queries: &'a Cx,
    /// Checking is over, so a pass may see the type behind an `impl Trait`.
    pub env: TypingEnv,
    pub level: u8,
}

/// One place in the pipeline.
#[derive(Clone, Copy)]
pub struct ScheduledPass {
    pub name: &'static str,
    /// The least `mir-opt-level` at which it runs.
    pub level: u8,
    pub pass: &'static (dyn MirPass + Sync),
}

impl PassContext<'_> {
    pub(crate) fn of(queries: &Cx, def: DefId) -> PassContext<'_> {
        let env = queries.typing_env(queries.owner_of(def)).revealed();
        PassContext { queries, env, level: queries.options().mir_opt_level }
    }

    pub fn revealed(&self, ty: Ty) -> Ty {
        self.queries.normalize(self.env, ty)
    }

    pub fn needs_drop(&self, ty: Ty) -> bool {
        self.queries.needs_drop(self.env, self.revealed(ty))
    }
}

impl PartialEq for ScheduledPass {
    fn eq(&self, other: &ScheduledPass) -> bool {
        self.name == other.name
    }
}

impl ScheduledPass {
    pub fn is_enabled(&self, cx: &Cx) -> bool {
        self.runs_at(cx, cx.options().mir_opt_level)
    }

    fn runs_at(&self, cx: &Cx, level: u8) -> bool {
        cx.options().pass_switch(self.name).unwrap_or(self.level <= level)
    }

    pub fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        if body.has_errors {
            return;
        }
        self.pass.run(cx, body, journal);
        for block in &mut body.blocks {
            block.statements.retain(|statement| !matches!(statement.kind, StatementKind::Nop));
        }
        if cx.queries.options().validate_mir {
            validate(cx.queries, cx.env, body, self.name);
        }
    }
}

query::queries! {
    pub trait PassQueries;

    /// The passes of a tool that uses cutaway as a library. They run after ours.
    fn added_passes() -> Vec<ScheduledPass>;
}

/// Makes `pass` run on each body of the user's crate, at every level, after all the others.
pub fn add_pass(
    providers: &mut Providers,
    name: &'static str,
    pass: &'static (dyn MirPass + Sync),
) {
    let added = ScheduledPass { name, level: 0, pass };
    providers.wrap::<added_passes>(move |_, (), earlier| [earlier, vec![added]].concat());
}

pub(crate) fn pipeline(cx: &Cx) -> Vec<ScheduledPass> {
    [BEFORE_INLINING, FROM_INLINING, &cx.added_passes()].concat()
}

/// A pass that runs again has a label, as in `SimplifyCfg-final`.
pub fn pass_names() -> Vec<&'static str> {
    BEFORE_INLINING.iter().chain(FROM_INLINING).map(|scheduled| scheduled.name).collect()
}

/// What the first pass is given: the body as it could be run, less what only earlier stages needed.
pub(crate) fn first_input(cx: &Cx, def: DefId) -> Body {
    let mut body = Arc::unwrap_or_clone(runnable_mir(cx, def));
    // No pass looks at the promoted constants. Their own query keeps them.
    body.promoted.clear();
    for block in &mut body.blocks {
        block.statements.retain(|statement| {
            !matches!(statement.kind, StatementKind::PlaceMention(_) | StatementKind::Nop)
        });
    }
    body.mentioned = body.mentions().into_iter().collect();
    body
}

pub(crate) fn mir_before_inlining(cx: &Cx, def: DefId) -> Arc<Body> {
    Arc::new(run_passes(&PassContext::of(cx, def), BEFORE_INLINING, first_input(cx, def)))
}

pub(crate) fn inlines(cx: &Cx, (): ()) -> bool {
    FROM_INLINING.iter().any(|pass| pass.name == "Inline" && pass.is_enabled(cx))
}

pub(crate) fn optimized_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    let passes = &pipeline(cx)[BEFORE_INLINING.len()..];
    let body = Arc::unwrap_or_clone(cx.mir_before_inlining(def));
    let context = PassContext::of(cx, def);
    let mut body = run_passes(&context, passes, body);

    forget_remaining_mentions(&mut body);
    if cfg!(debug_assertions) {
        validate(cx, context.env, &body, "the passes");
    }
    Arc::new(body)
}

/// Of what the body mentioned at first, keeps only what it has lost.
pub(crate) fn forget_remaining_mentions(body: &mut Body) {
    let remaining = body.mentions();
    body.mentioned.retain(|(mention, _)| !remaining.contains_key(mention));
}

pub(crate) fn run_passes(cx: &PassContext, passes: &[ScheduledPass], mut body: Body) -> Body {
    for scheduled in passes.iter().filter(|scheduled| scheduled.runs_at(cx.queries, cx.level)) {
        scheduled.run(cx, &mut body, &Journal::off());
    }
    if !body.has_errors {
        renumber(&mut body);
    }
    body
}

/// Closes the gaps that unused blocks and locals have left.
fn renumber(body: &mut Body) {
    let mut reachable = body.reverse_postorder();
    reachable.sort_unstable();
    body.keep_blocks(&reachable);
    body.remove_unused_locals();
}

pub(crate) fn instance_mir(cx: &Cx, instance: Instance) -> Arc<Body> {
    match instance {
        Instance::Item(def, args) => {
            let body = cx.optimized_mir(def).instantiated(cx, TypingEnv::monomorphic(), args);
            if library_instances::is_wanted(cx, def) {
                Arc::new(library_instances::optimize(cx, body))
            } else {
                Arc::new(body)
            }
        }
        Instance::Shim(shim) => cx.shim_mir(shim),
        Instance::Intrinsic(..) | Instance::Virtual(..) => base::bug!("{instance:?} has no body"),
    }
}
