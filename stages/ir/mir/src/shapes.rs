//! Small questions about the shape of a statement or a block, which many passes ask.

use index_vec::{IndexVec, index_vec};
use types::ConstKind;

use crate::*;

impl Constant {
    /// Its bits, if it is a number that needs no evaluating.
    pub fn bits(self) -> Option<u128> {
        match self.kind {
            ConstantKind::Scalar(bits) => Some(bits),
            ConstantKind::Generic(argument) if let ConstKind::Value(_, bits) = argument.kind() => {
                Some(bits)
            }
            ConstantKind::Generic(_)
            | ConstantKind::Unevaluated(_)
            | ConstantKind::Evaluated(_) => None,
            ConstantKind::ZeroSized | ConstantKind::Bytes(_) | ConstantKind::Static(_) => None,
        }
    }
}

impl Operand {
    /// The same value, read in a way that leaves its place as it was.
    pub fn copied(self) -> Operand {
        self.place().map_or(self, Operand::Copy)
    }
}

impl Place {
    /// The local whose own memory this access writes or gives up.
    pub fn changed_by(self, access: Access) -> Option<Local> {
        ((access.is_write() || access == Access::Move) && !self.is_indirect()).then_some(self.local)
    }
}

impl Rvalue {
    /// Whether some of the result may be written before all of the operands have been read.
    pub fn is_built_in_place(&self) -> bool {
        matches!(self, Rvalue::Aggregate(..) | Rvalue::Repeat(..))
    }
}

impl Statement {
    pub fn as_assignment(&self) -> Option<(Place, &Rvalue)> {
        let StatementKind::Assign(place, value) = &self.kind else { return None };
        Some((*place, value))
    }

    /// The two locals of `a = b` or `a = move b`.
    pub fn as_transfer(&self) -> Option<(Local, Local)> {
        let (destination, Rvalue::Use(source)) = self.as_assignment()? else { return None };
        destination.as_local().zip(source.place()?.as_local())
    }
}

impl TerminatorKind {
    /// What follows a call with this target, once the call itself is gone.
    pub fn goto_or_unreachable(target: Option<BasicBlock>) -> TerminatorKind {
        target.map_or(TerminatorKind::Unreachable, |target| TerminatorKind::Goto { target })
    }
}

impl Terminator {
    /// Whether the running program can see its origin, in a panic's message.
    pub fn reports_location(&self) -> bool {
        matches!(self.kind, TerminatorKind::Call { .. } | TerminatorKind::Assert { .. })
    }

    pub fn does_same_as(&self, other: &Terminator) -> bool {
        self.kind == other.kind && (self.origin == other.origin || !self.reports_location())
    }
}

impl BasicBlockData {
    /// Whether it holds nothing but `unreachable`.
    pub fn is_dead_end(&self) -> bool {
        self.statements.is_empty() && self.terminator.kind == TerminatorKind::Unreachable
    }

    /// Whether it holds nothing but storage markers and `return`.
    pub fn only_returns(&self) -> bool {
        self.terminator.kind == TerminatorKind::Return
            && self.statements.iter().all(|statement| statement.marked_local().is_some())
    }
}

impl Body {
    pub fn statements(&self) -> impl Iterator<Item = (Location, &Statement)> {
        self.blocks.iter_enumerated().flat_map(|(block, data)| {
            let numbered = data.statements.iter().enumerate();
            numbered.map(move |(index, statement)| (Location { block, index }, statement))
        })
    }

    pub fn terminator_location(&self, block: BasicBlock) -> Location {
        Location { block, index: self.blocks[block].statements.len() }
    }

    /// The place that a call writes, if this is the edge on which it returns.
    pub fn call_result_on(&self, from: BasicBlock, to: BasicBlock) -> Option<Place> {
        let TerminatorKind::Call { destination, target, .. } = self.blocks[from].terminator.kind
        else {
            return None;
        };
        (target == Some(to)).then_some(destination)
    }

    /// For each block, how many edges lead to it.
    pub fn entry_counts(&self) -> IndexVec<BasicBlock, u32> {
        let mut counts = index_vec![0; self.blocks.len()];
        let targets = self.blocks.iter().flat_map(|data| data.terminator.kind.successors());
        for target in targets {
            counts[target] += 1;
        }
        counts
    }
}

/// Takes only a body's blocks, so that its locals can be read meanwhile.
pub fn statements_mut(
    blocks: &mut IndexVec<BasicBlock, BasicBlockData>,
) -> impl Iterator<Item = (Location, &mut Statement)> {
    blocks.iter_mut_enumerated().flat_map(|(block, data)| {
        let numbered = data.statements.iter_mut().enumerate();
        numbered.map(move |(index, statement)| (Location { block, index }, statement))
    })
}
