//! The things that can be shown, by name.
//!
//! The command line calls each of them a stage. But one stage may have several views, as LLVM has
//! `llvm`, `llvm-passes` and `asm`, and some stages have none.

use base::StageId;

/// In the order of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum View {
    Tokens,
    Ast,
    Expanded,
    Names,
    Hir,
    Types,
    Thir,
    Mir,
    Borrows,
    Drops,
    Coroutines,
    Interpret,
    Memory,
    Passes,
    Mono,
    Layouts,
    Units,
    Llvm,
    LlvmPasses,
    Clif,
    Regalloc,
    Asm,
    Link,
    Queries,
}

impl View {
    pub const ALL: [View; 24] = {
        use View::*;
        [
            Tokens, Ast, Expanded, Names, Hir, Types, Thir, Mir, Borrows, Drops, Coroutines,
            Interpret, Memory, Passes, Mono, Layouts, Units, Llvm, LlvmPasses, Clif, Regalloc, Asm,
            Link, Queries,
        ]
    };

    /// Where the work of a stage is shown. What is found out about signatures, traits and items
    /// is seen in the types.
    pub fn of_stage(stage: StageId) -> Option<View> {
        Some(match stage {
            StageId::Lex => View::Tokens,
            StageId::Parse => View::Ast,
            StageId::Expand => View::Expanded,
            StageId::Resolve => View::Names,
            StageId::Lower => View::Hir,
            StageId::Signatures | StageId::Traits | StageId::Items | StageId::Typeck => View::Types,
            StageId::Thir => View::Thir,
            StageId::BuildMir => View::Mir,
            StageId::Borrowck => View::Borrows,
            StageId::Drops => View::Drops,
            StageId::Coroutines => View::Coroutines,
            StageId::Interpret => View::Interpret,
            StageId::Optimize => View::Passes,
            StageId::Layout => View::Layouts,
            StageId::Mono => View::Mono,
            StageId::Codegen | StageId::Llvm => View::Llvm,
            StageId::Cranelift => View::Clif,
            StageId::Link => View::Link,
            StageId::Lint | StageId::Query | StageId::Driver => return None,
        })
    }

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it shows, in a few words.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Whether it has nothing to show but its [steps](crate::steps()).
    pub fn is_only_steps(self) -> bool {
        matches!(self, View::Passes | View::LlvmPasses)
    }

    /// Whether it shows the program running, which a [`Player`](crate::Player) moves through.
    pub fn is_a_run(self) -> bool {
        matches!(self, View::Interpret | View::Memory)
    }

    /// Whether it is the code of each function, at some step of a back end.
    pub fn is_code(self) -> bool {
        matches!(self, View::Llvm | View::Clif | View::Regalloc | View::Asm)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            View::Tokens => ("tokens", "the source cut into words and brackets"),
            View::Ast => ("ast", "the syntax tree"),
            View::Expanded => ("expanded", "the source after macros have run"),
            View::Names => ("names", "the definition that each name means"),
            View::Hir => ("hir", "the tree without sugar: no `for`, `while` or `?`"),
            View::Types => ("types", "the type of each expression"),
            View::Thir => ("thir", "the typed tree, with nothing left implicit"),
            View::Mir => ("mir", "each function as a graph of basic blocks"),
            View::Borrows => ("borrows", "how long each borrow lives, and what is moved"),
            View::Drops => ("drops", "MIR with only the drops that really run"),
            View::Coroutines => ("coroutines", "each `async` body as a state machine"),
            View::Interpret => ("interpret", "MIR as it runs, with what each step writes"),
            View::Memory => ("memory", "the stack and the heap, as the program runs"),
            View::Passes => ("passes", "what each MIR pass changed"),
            View::Mono => ("mono", "the copies of generic code, and who asked for each"),
            View::Layouts => ("layouts", "the bytes of each type, closure and vtable"),
            View::Units => ("units", "which object file each function goes into"),
            View::Llvm => ("llvm", "LLVM IR: what the back end is handed"),
            View::LlvmPasses => ("llvm-passes", "what each of LLVM's passes changed"),
            View::Clif => ("clif", "Cranelift's IR: what the second back end is handed"),
            View::Regalloc => ("regalloc", "how Cranelift gives each value a register"),
            View::Asm => ("asm", "the machine instructions that the back end chose"),
            View::Link => ("link", "the linker's command line, and what it made"),
            View::Queries => ("queries", "who asked for what, and what an edit redoes"),
        }
    }
}
