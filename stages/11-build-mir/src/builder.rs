//! The state of a body under construction, and its beginning and end.

use std::sync::Arc;

use base::{DefId, HashMap, HirId, IndexSet, Origin, Part};
use hir::{Asyncness, BindingMode, HirLookups, HirQueries};
use mir::*;
use query::Cx;
use types::thir::{self, PatKind};
use types::{
    ClosureArgs, Foldable, GenericArgs, SignatureQueries, ThirQueries, TraitQueries, Ty, TyKind,
    TypeckQueries, TypeckResults, TypingEnv,
};

use crate::control_flow::Breakable;
use crate::coroutines::inputs_of_coroutine;
use crate::scopes::{Scope, ScopeKind};

pub(crate) struct Builder<'a> {
    pub cx: &'a Cx,
    pub env: TypingEnv,
    pub results: Arc<TypeckResults>,
    pub body: Body,
    /// Where the next statement goes. It ends in `Unreachable` until it is given a terminator.
    pub block: BasicBlock,
    pub source_scope: SourceScope,
    pub scopes: Vec<Scope>,
    pub breakables: Vec<Breakable>,
    pub variables: HashMap<HirId, Place>,
    /// In a closure, the locals that stand for variables of the enclosing body.
    pub stand_ins: Vec<Local>,
    /// The places that the patterns being sorted have looked at.
    pub tested: IndexSet<Place>,
    /// The one block that ends in `Return`.
    pub return_block: BasicBlock,
    pub resume_block: Option<BasicBlock>,
    /// In an `async` body, the one block that ends in `CoroutineDrop`.
    pub drop_block: Option<BasicBlock>,
    /// Takes the `()` of every statement.
    pub discarded_unit: Option<Place>,
    /// Whether a branch or a loop has been built, so that what comes next may never run.
    pub has_branched: bool,
    pub block_reasons: BlockReasons,
}

pub(crate) fn mir_bodies(cx: &Cx, (): ()) -> Arc<[DefId]> {
    let owners = cx.owners(cx.local_crate());
    owners.iter().flat_map(|&owner| cx.mir_bodies_of(owner).to_vec()).collect()
}

pub(crate) fn mir_bodies_of(cx: &Cx, owner: DefId) -> Arc<[DefId]> {
    let Some(body) = cx.hir_body(owner) else { return Arc::default() };
    let mut bodies = vec![owner];
    body.value.walk(&mut |expr| {
        if let hir::ExprKind::Closure(closure) = &expr.kind {
            bodies.push(closure.def);
        } else if let hir::ExprKind::ConstBlock(def, _) = expr.kind {
            bodies.push(def);
        }
    });
    bodies.into()
}

pub(crate) fn built_mir(cx: &Cx, def: DefId) -> Arc<Body> {
    let thir = cx.thir_body(cx.owner_of(def));
    let source = if thir.has_errors { None } else { thir.bodies.get(&hir::written_body(def)) };
    let Some(source) = source else { return Arc::new(body_with_errors(cx, def)) };

    let kind = kind_of(cx, def, source);
    let mut builder =
        Builder::new(cx, def, kind, source.origin, &inputs_of(cx, def, source), source.value.ty);
    builder.function(source);
    let env = builder.env;
    let body = builder.finish();

    if cfg!(debug_assertions) {
        validate(cx, env, &body, "it was built");
    }
    Arc::new(body)
}

/// Stands for a body that could not be built, and tells the later stages to leave it alone.
fn body_with_errors(cx: &Cx, def: DefId) -> Body {
    let builder =
        Builder::new(cx, def, BodyKind::Function, HirId::of_owner(def).into(), &[], Ty::error());
    Body { has_errors: true, ..builder.finish() }
}

fn kind_of(cx: &Cx, def: DefId, source: &thir::Body) -> BodyKind {
    let is_static = |item: Arc<hir::Item>| matches!(item.kind, hir::ItemKind::Static { .. });
    match source.kind {
        thir::BodyKind::Function => BodyKind::Function,
        thir::BodyKind::Closure { .. } if Asyncness::of(def).is_some() => BodyKind::Coroutine,
        thir::BodyKind::Closure { .. } => BodyKind::Closure,
        thir::BodyKind::Constant if cx.owned_item(def).is_some_and(is_static) => BodyKind::Static,
        thir::BodyKind::Constant => BodyKind::Constant,
    }
}

/// A closure's body takes the closure itself, and then a tuple of its parameters.
fn inputs_of(cx: &Cx, def: DefId, source: &thir::Body) -> Vec<Ty> {
    let params = source.params.iter().map(|param| param.ty);
    match source.kind {
        thir::BodyKind::Function | thir::BodyKind::Constant => params.collect(),
        thir::BodyKind::Closure { ty, .. } if Asyncness::of(def).is_some() => {
            inputs_of_coroutine(cx, def, ty)
        }
        thir::BodyKind::Closure { ty, .. } => {
            let TyKind::Closure(_, args) = ty.kind() else { base::bug!("`{ty}` is no closure") };
            vec![ClosureArgs(args).kind().receiver(ty), Ty::tuple(params)]
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(
        cx: &'a Cx,
        def: DefId,
        kind: BodyKind,
        origin: Origin,
        inputs: &[Ty],
        output: Ty,
    ) -> Builder<'a> {
        let mut builder = Builder {
            cx,
            env: cx.typing_env(cx.owner_of(def)),
            results: cx.typeck(cx.owner_of(def)),
            body: Body::new(def, kind, origin, inputs, output),
            block: START_BLOCK,
            source_scope: OUTERMOST_SCOPE,
            scopes: Vec::new(),
            breakables: Vec::new(),
            variables: HashMap::default(),
            stand_ins: Vec::new(),
            tested: IndexSet::default(),
            return_block: START_BLOCK,
            resume_block: None,
            drop_block: None,
            discarded_unit: None,
            has_branched: false,
            block_reasons: BlockReasons::default(),
        };
        // The first block that is made is `START_BLOCK`.
        builder.new_block();
        builder.return_block = builder.add_block(closing(origin), TerminatorKind::Return, false);
        builder
    }

    fn function(&mut self, source: &thir::Body) {
        let end = closing(source.value.origin);
        // The outermost scope, at depth 0, owns the parameters.
        self.push_scope(ScopeKind::Temporaries, end);
        let mut params: Vec<Local> = self.body.args().collect();
        let mut outer_variables = Vec::new();
        if let thir::BodyKind::Closure { captures, .. } = &source.kind {
            self.schedule_drop(0, SELF_ARG);
            if self.body.kind == BodyKind::Coroutine {
                self.begin_coroutine();
            }
            outer_variables = self.declare_outer_variables(captures);
            params = self.unpack_arguments(&source.params);
        }
        for (local, pat) in params.into_iter().zip(&source.params) {
            self.parameter(local, pat);
        }

        self.evaluate_into(RETURN_PLACE.into(), &source.value);
        self.pop_scope();
        self.goto(end, self.return_block);
        if let thir::BodyKind::Closure { captures, .. } = &source.kind {
            self.redirect_to_captures(captures, &outer_variables);
        }
    }

    /// A closure is called with a tuple, so that the `Fn` traits serve any number of arguments.
    fn unpack_arguments(&mut self, params: &[thir::Pat]) -> Vec<Local> {
        let Some(tuple) = self.body.tuple_of_arguments() else { return Vec::new() };
        let mut locals = Vec::new();
        for (index, param) in params.iter().enumerate() {
            let local = self.temporary(param.ty, param.id.into());
            let field = Operand::Move(tuple.field(index, param.ty));
            self.assign(param.id.into(), local.into(), Rvalue::Use(field));
            locals.push(local);
        }
        locals
    }

    /// A parameter that is a plain name is its own variable. Any other is taken apart, as by `let`.
    fn parameter(&mut self, local: Local, pat: &thir::Pat) {
        self.schedule_drop(0, local);
        self.body.locals[local].origin = pat.id.into();
        if let PatKind::Binding(binding, None) = pat.kind
            && let BindingMode::Value(mutability) = binding.mode
        {
            let declaration = &mut self.body.locals[local];
            declaration.name = Some(binding.name);
            declaration.mutability = mutability;
            self.variables.insert(binding.variable, local.into());
        } else {
            self.declare(pat);
            self.bind_or_else(local.into(), pat, Some(0), None);
        }
    }

    /// Throws away the blocks that nothing leads to, and the locals that only those used.
    pub fn finish(mut self) -> Body {
        let kept = self.body.sort_blocks();
        self.block_reasons.write(self.cx, &kept);

        let mut is_used = vec![false; self.body.locals.len()];
        self.body.visit_places(|place, _| {
            for local in place.locals() {
                is_used[local.index()] = true;
            }
        });
        let statements = self.body.blocks.iter().flat_map(|block| &block.statements);
        for local in statements.filter_map(Statement::marked_local) {
            is_used[local.index()] = true;
        }
        self.body.retain_locals(|local| is_used[local.index()]);
        self.body
    }

    pub fn add_block(
        &mut self,
        origin: Origin,
        kind: TerminatorKind,
        is_cleanup: bool,
    ) -> BasicBlock {
        let terminator = Terminator { kind, origin, scope: self.source_scope };
        self.body.blocks.push(BasicBlockData { statements: Vec::new(), terminator, is_cleanup })
    }

    pub fn new_block(&mut self) -> BasicBlock {
        self.add_block(self.body.origin, TerminatorKind::Unreachable, false)
    }

    pub fn temporary(&mut self, ty: Ty, origin: Origin) -> Local {
        let local = self.body.new_temporary(ty, origin);
        self.body.locals[local].scope = self.source_scope;
        local
    }

    pub fn push(&mut self, origin: Origin, kind: StatementKind) {
        let statement = Statement { kind, origin, scope: self.source_scope };
        self.body.blocks[self.block].statements.push(statement);
    }

    pub fn assign(&mut self, origin: Origin, place: Place, value: Rvalue) {
        self.push(origin, StatementKind::Assign(place, value));
    }

    /// Computes a value that needs no drop into a new temporary.
    pub fn compute(&mut self, origin: Origin, ty: Ty, value: Rvalue) -> Place {
        let place = self.temporary(ty, origin).into();
        self.assign(origin, place, value);
        place
    }

    /// The same, for a value that is only needed to choose a branch.
    pub fn compute_for(
        &mut self,
        purpose: Purpose,
        origin: Origin,
        ty: Ty,
        value: Rvalue,
    ) -> Place {
        let place = self.compute(origin, ty, value);
        self.body.locals[place.local].purpose = purpose;
        place
    }

    /// Ends the current block. The caller must say which one comes next.
    pub fn terminate(&mut self, origin: Origin, kind: TerminatorKind) {
        self.has_branched |= matches!(kind, TerminatorKind::SwitchInt { .. });
        self.body.blocks[self.block].terminator =
            Terminator { kind, origin, scope: self.source_scope };
    }

    /// Ends the current block with a terminator that leads to a new one, and goes on there.
    pub fn continue_after(
        &mut self,
        origin: Origin,
        kind: impl FnOnce(BasicBlock) -> TerminatorKind,
    ) {
        let next = self.new_block();
        self.terminate(origin, kind(next));
        self.block = next;
    }

    /// Jumps away. What is built next is unreachable, unless the caller moves to another block.
    pub fn goto(&mut self, origin: Origin, target: BasicBlock) {
        self.continue_after(origin, |_| TerminatorKind::Goto { target });
    }

    /// Opens the stretch of source in which some new variables are visible.
    pub fn enter_source_scope(&mut self, origin: Origin) {
        let scope = SourceScopeData { parent: Some(self.source_scope), origin, inlined_at: None };
        self.source_scope = self.body.scopes.push(scope);
    }

    pub fn identity_args(&self) -> GenericArgs {
        self.cx.generics_of(self.cx.owner_of(self.body.def)).identity().erase_regions()
    }
}

/// The end of a node, where what it owns is dropped.
pub(crate) fn closing(origin: Origin) -> Origin {
    origin.node.part(Part::ClosingBrace)
}
