//! The views in groups, as the parts of the book have them.

use crate::View;

/// In the order of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Says,
    Means,
    Does,
    Runs,
    Machine,
}

impl Part {
    pub const ALL: [Part; 5] = [Part::Says, Part::Means, Part::Does, Part::Runs, Part::Machine];

    pub fn of(view: View) -> Part {
        use View::*;
        match view {
            Tokens | Ast | Expanded | Names | Hir => Part::Says,
            Types | Thir => Part::Means,
            Mir | Borrows | Drops | Coroutines | Interpret | Memory | Passes => Part::Does,
            Mono | Layouts | Units | Llvm | LlvmPasses | Clif | Regalloc | Asm | Link => Part::Runs,
            Queries => Part::Machine,
        }
    }

    pub fn views(self) -> impl Iterator<Item = View> {
        View::ALL.into_iter().filter(move |&view| Part::of(view) == self)
    }

    /// What the book calls it.
    pub fn title(self) -> &'static str {
        self.words().0
    }

    /// The word of its title that stands for it where there is little room.
    pub fn word(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Part::Says => ("What the program says", "says"),
            Part::Means => ("What it means", "means"),
            Part::Does => ("What it does", "does"),
            Part::Runs => ("Making it run", "run"),
            Part::Machine => ("The whole machine", "machine"),
        }
    }
}
