//! A body: its locals and its blocks.

use base::{DefId, Origin, Symbol};
use index_vec::IndexVec;
use serde::{Deserialize, Serialize};
use types::{Mutability, Ty};

use crate::{Mention, Statement, Terminator};

index_vec::define_index_type! {
    /// A variable, an argument or a temporary.
    pub struct Local = u32;
    DISPLAY_FORMAT = "_{}";
    DEBUG_FORMAT = "_{}";
}

index_vec::define_index_type! {
    pub struct BasicBlock = u32;
    DISPLAY_FORMAT = "bb{}";
    DEBUG_FORMAT = "bb{}";
}

index_vec::define_index_type! {
    pub struct SourceScope = u32;
}

/// Where a body leaves its result. Its arguments are the locals that follow.
pub const RETURN_PLACE: Local = Local::from_raw_unchecked(0);
/// The first argument of a closure or a coroutine, which is that very value.
pub const SELF_ARG: Local = Local::from_raw_unchecked(1);
/// The second argument of a coroutine.
pub const TASK_CONTEXT: Local = Local::from_raw_unchecked(2);
pub const START_BLOCK: BasicBlock = BasicBlock::from_raw_unchecked(0);
pub const OUTERMOST_SCOPE: SourceScope = SourceScope::from_raw_unchecked(0);

pub type Locals = IndexVec<Local, LocalDecl>;
pub type Predecessors = IndexVec<BasicBlock, Vec<BasicBlock>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The function, closure or constant. A shim names the definition closest to it.
    pub def: DefId,
    pub kind: BodyKind,
    pub origin: Origin,
    pub arg_count: usize,
    pub locals: Locals,
    pub blocks: IndexVec<BasicBlock, BasicBlockData>,
    pub scopes: IndexVec<SourceScope, SourceScopeData>,
    /// Bodies of the expressions that were lifted out to live forever, such as the `1` in `&1`.
    pub promoted: Vec<Body>,
    /// What the body mentioned before the passes, and where. Once they have run, only what they
    /// removed is left here.
    pub mentioned: Vec<(Mention, Origin)>,
    /// The source was wrong. The body is only a placeholder, and must not be run or checked.
    pub has_errors: bool,
}

/// What a body is the code of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BodyKind {
    Function,
    Closure,
    /// An `async` body, while it still has `Yield`s. It takes its future by value, and a context.
    Coroutine,
    /// The `poll` function that a coroutine has become.
    Poll,
    /// A `const` item, a `const` block, or a constant in a type, such as an array's length.
    Constant,
    /// The first value of a static.
    Static,
    /// An expression that was lifted out of another body to live forever.
    Promoted,
    /// A function that the compiler wrote, such as drop glue.
    Shim,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LocalDecl {
    pub ty: Ty,
    pub mutability: Mutability,
    /// The name of a variable that the programmer declared.
    pub name: Option<Symbol>,
    pub origin: Origin,
    pub purpose: Purpose,
    pub scope: SourceScope,
}

/// What a local is to the code at its origin. It changes no code, and is for reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// It holds a variable, or a value that the code works out.
    Value,
    Discriminant,
    /// It is part of a test that the compiler adds: a length, or a condition.
    Check,
    DropFlag,
}

/// Statements that run in order, and then one terminator that says where to go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BasicBlockData {
    pub statements: Vec<Statement>,
    pub terminator: Terminator,
    /// Runs only while a panic unwinds.
    pub is_cleanup: bool,
}

/// A stretch of source in which the same variables are visible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceScopeData {
    pub parent: Option<SourceScope>,
    pub origin: Origin,
    /// For the outermost scope of a function that was inlined, the call that it replaced.
    pub inlined_at: Option<Origin>,
}

impl BodyKind {
    /// Whether it is evaluated by the compiler, and never called by the program.
    pub fn runs_at_compile_time(self) -> bool {
        match self {
            BodyKind::Constant | BodyKind::Static | BodyKind::Promoted => true,
            BodyKind::Function | BodyKind::Closure | BodyKind::Shim => false,
            BodyKind::Coroutine | BodyKind::Poll => false,
        }
    }
}

impl Body {
    pub fn args(&self) -> impl Iterator<Item = Local> + use<> {
        (1..=self.arg_count).map(Local::new)
    }

    pub fn return_ty(&self) -> Ty {
        self.locals[RETURN_PLACE].ty
    }

    /// The reachable blocks, each before its successors except along the back edge of a loop.
    pub fn reverse_postorder(&self) -> Vec<BasicBlock> {
        let mut visited = index_vec::index_vec![false; self.blocks.len()];
        let mut order = Vec::new();
        // The blocks from the start to the current one, each with the successors left to try.
        let mut path = vec![(START_BLOCK, self.blocks[START_BLOCK].terminator.kind.successors())];
        visited[START_BLOCK] = true;
        while let Some((block, successors)) = path.last_mut() {
            match successors.pop() {
                Some(next) if visited[next] => {}
                Some(next) => {
                    visited[next] = true;
                    path.push((next, self.blocks[next].terminator.kind.successors()));
                }
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// For each block, the blocks that jump to it, once for each edge.
    pub fn predecessors(&self) -> Predecessors {
        let mut predecessors = index_vec::index_vec![Vec::new(); self.blocks.len()];
        for (block, data) in self.blocks.iter_enumerated() {
            for successor in data.terminator.kind.successors() {
                predecessors[successor].push(block);
            }
        }
        predecessors
    }
}
