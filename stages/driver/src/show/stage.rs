//! The stages that can be shown, by name.

/// In the order of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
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
    Interpret,
    Passes,
    Mono,
    Units,
    Llvm,
    LlvmPasses,
    Asm,
    Link,
    Queries,
}

impl Stage {
    pub const ALL: [Stage; 19] = {
        use Stage::*;
        [
            Tokens, Ast, Expanded, Names, Hir, Types, Thir, Mir, Borrows, Drops, Interpret, Passes,
            Mono, Units, Llvm, LlvmPasses, Asm, Link, Queries,
        ]
    };

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it shows, in a few words.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    /// Whether the stage has no output but its [steps](crate::Compiler::steps).
    pub fn is_only_steps(self) -> bool {
        matches!(self, Stage::Interpret | Stage::Passes | Stage::LlvmPasses)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Stage::Tokens => ("tokens", "the source cut into words and brackets"),
            Stage::Ast => ("ast", "the syntax tree"),
            Stage::Expanded => ("expanded", "the source after macros have run"),
            Stage::Names => ("names", "the definition that each name means"),
            Stage::Hir => ("hir", "the tree without sugar: no `for`, `while` or `?`"),
            Stage::Types => ("types", "the type of each expression"),
            Stage::Thir => ("thir", "the typed tree, with nothing left implicit"),
            Stage::Mir => ("mir", "each function as a graph of basic blocks"),
            Stage::Borrows => ("borrows", "how long each borrow lives, and what is moved"),
            Stage::Drops => ("drops", "MIR with only the drops that really run"),
            Stage::Interpret => ("interpret", "MIR as it runs, with what each step writes"),
            Stage::Passes => ("passes", "what each MIR pass changed"),
            Stage::Mono => ("mono", "copies of generic code, and layouts of types"),
            Stage::Units => ("units", "which object file each function goes into"),
            Stage::Llvm => ("llvm", "LLVM IR: what the back end is handed"),
            Stage::LlvmPasses => ("llvm-passes", "what each of LLVM's passes changed"),
            Stage::Asm => ("asm", "the machine instructions that LLVM chose"),
            Stage::Link => ("link", "the linker's command line, and what it made"),
            Stage::Queries => ("queries", "who asked for what, and what an edit redoes"),
        }
    }
}
