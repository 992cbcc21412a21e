//! Changes to a body that several stages make: adding and removing blocks and locals, and putting
//! in generic arguments.

use base::{DefId, HashMap, Origin};
use index_vec::{IndexVec, index_vec};
use query::Cx;
use types::{Const, Foldable, Folder, GenericArgs, Mutability, Ty, TypeLookups, TypingEnv};

use crate::*;

impl Body {
    /// A body with its return place and arguments, and no blocks yet.
    pub fn new(def: DefId, kind: BodyKind, origin: Origin, inputs: &[Ty], output: Ty) -> Body {
        let mut body = Body {
            def,
            kind,
            origin,
            arg_count: inputs.len(),
            locals: IndexVec::new(),
            blocks: IndexVec::new(),
            scopes: index_vec![SourceScopeData { parent: None, origin, inlined_at: None }],
            promoted: Vec::new(),
            mentioned: Vec::new(),
            has_errors: false,
        };
        for &ty in [output].iter().chain(inputs) {
            body.new_temporary(ty, origin);
        }
        body
    }

    pub fn new_temporary(&mut self, ty: Ty, origin: Origin) -> Local {
        self.new_temporary_for(Purpose::Value, ty, origin)
    }

    pub fn new_temporary_for(&mut self, purpose: Purpose, ty: Ty, origin: Origin) -> Local {
        self.locals.push(LocalDecl {
            ty,
            mutability: Mutability::Mut,
            name: None,
            origin,
            purpose,
            scope: OUTERMOST_SCOPE,
        })
    }

    /// Whether a local is the return place or an argument, whose numbers are fixed.
    pub fn is_in_signature(&self, local: Local) -> bool {
        local.index() <= self.arg_count
    }

    /// Keeps these blocks, in this order. None of them may jump to any other.
    pub fn keep_blocks(&mut self, order: &[BasicBlock]) {
        let mut numbers = index_vec![None; self.blocks.len()];
        for (new, &old) in order.iter().enumerate() {
            numbers[old] = Some(BasicBlock::new(new));
        }
        let mut old: IndexVec<BasicBlock, _> = self.blocks.drain(..).map(Some).collect();
        for &block in order {
            let mut data = old[block].take().expect("a block is kept once");
            data.terminator.kind.map_successors(|old| numbers[old].expect("its target is kept"));
            self.blocks.push(data);
        }
    }

    /// Drops the unreachable blocks, and puts the rest in reading order, with cleanup last.
    /// Returns their old numbers, in the new order.
    pub fn sort_blocks(&mut self) -> Vec<BasicBlock> {
        let mut order = self.reverse_postorder();
        order.sort_by_key(|&block| self.blocks[block].is_cleanup);
        self.keep_blocks(&order);
        order
    }

    /// Removes the locals that `keep` refuses. Nothing but storage markers may mention them.
    pub fn retain_locals(&mut self, keep: impl Fn(Local) -> bool) {
        let mut numbers = index_vec![None; self.locals.len()];
        for (local, declaration) in std::mem::take(&mut self.locals).into_iter_enumerated() {
            if self.is_in_signature(local) || keep(local) {
                numbers[local] = Some(self.locals.push(declaration));
            }
        }
        for block in &mut self.blocks {
            let is_kept = |local: Local| numbers[local].is_some();
            block.statements.retain(|statement| statement.marked_local().is_none_or(is_kept));
            block.map_locals(|local| numbers[local].expect("a removed local is not used"));
        }
    }

    /// Removes the locals that no place mentions, and their storage markers.
    pub fn remove_unused_locals(&mut self) {
        let mut is_used = index_vec![false; self.locals.len()];
        self.visit_places(|place, _| {
            for local in place.locals() {
                is_used[local] = true;
            }
        });
        self.retain_locals(|local| is_used[local]);
    }

    /// A copy with `args` for its generic parameters, normalized in `env`.
    pub fn instantiated(&self, cx: &Cx, env: TypingEnv, args: GenericArgs) -> Body {
        let mut body = Body {
            locals: self.locals.clone(),
            blocks: self.blocks.clone(),
            scopes: self.scopes.clone(),
            promoted: Vec::new(),
            mentioned: self.mentioned.clone(),
            ..*self
        };
        body.fold_types(&mut Instantiate { cx, env, args, seen: HashMap::default() });
        body
    }
}

struct Instantiate<'cx> {
    cx: &'cx Cx,
    env: TypingEnv,
    args: GenericArgs,
    seen: HashMap<Ty, Ty>,
}

impl Folder for Instantiate<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let instantiate = || self.cx.normalize(self.env, ty.substitute(self.args));
        *self.seen.entry(ty).or_insert_with(instantiate)
    }

    fn fold_const(&mut self, constant: Const) -> Const {
        constant.substitute(self.args).evaluated(self.cx)
    }
}

impl Terminator {
    /// A statement that comes from the same place in the source.
    pub fn statement(&self, kind: StatementKind) -> Statement {
        Statement { kind, origin: self.origin, scope: self.scope }
    }
}
