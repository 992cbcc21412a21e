//! How a block ends: the edges of the control-flow graph.

use base::{Few, Origin, few};
use serde::{Deserialize, Serialize};

use crate::{BasicBlock, BinOp, Operand, Place, SourceScope};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terminator {
    pub kind: TerminatorKind,
    /// For a call or an assertion, also the place that a panic reports.
    pub origin: Origin,
    pub scope: SourceScope,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TerminatorKind {
    Goto {
        target: BasicBlock,
    },
    /// Jumps by the bits of an integer, a `bool` or a `char`.
    SwitchInt {
        value: Operand,
        cases: Vec<(u128, BasicBlock)>,
        otherwise: BasicBlock,
    },
    Return,
    Unreachable,
    /// Ends a cleanup path: unwinding goes on in the caller.
    UnwindResume,
    /// Before drop elaboration, drops the place if it is initialised. Afterwards, drops it.
    Drop {
        place: Place,
        target: BasicBlock,
        unwind: UnwindAction,
    },
    /// `callee` is a function or a function pointer. A call that cannot return has no target.
    Call {
        callee: Operand,
        args: Vec<Operand>,
        destination: Place,
        target: Option<BasicBlock>,
        unwind: UnwindAction,
    },
    /// Panics unless the condition has the expected value.
    Assert {
        condition: Operand,
        expected: bool,
        check: Check,
        target: BasicBlock,
        unwind: UnwindAction,
    },
    /// Suspends a coroutine. It goes on at `resume` if it is polled again, and at `drop` if it is
    /// dropped first. No stage after `coroutines` sees one.
    Yield {
        resume: BasicBlock,
        drop: BasicBlock,
    },
    /// Ends the path that starts at the `drop` of a `Yield`.
    CoroutineDrop,
}

/// What happens when a panic unwinds out of a terminator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnwindAction {
    /// Nothing here needs dropping: go on in the caller.
    Continue,
    Cleanup(BasicBlock),
    /// A panic is unwinding already, so abort.
    Terminate,
}

/// What an `Assert` guards against.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Check {
    Bounds {
        index: Operand,
        len: Operand,
    },
    /// Of `Add`, `Sub`, `Mul`, `Div`, `Rem`, `Shl` or `Shr`.
    Overflow(BinOp),
    NegationOverflow,
    DivisionByZero,
    RemainderByZero,
    /// A future is polled that has given its value.
    ResumedAfterReturn,
    ResumedAfterPanic,
}

impl Check {
    /// The panic's message. A failed bounds check adds its two numbers.
    pub fn message(self) -> &'static str {
        match self {
            Check::Bounds { .. } => "index out of bounds",
            Check::Overflow(BinOp::Add) => "attempt to add with overflow",
            Check::Overflow(BinOp::Sub) => "attempt to subtract with overflow",
            Check::Overflow(BinOp::Mul) => "attempt to multiply with overflow",
            Check::Overflow(BinOp::Div) => "attempt to divide with overflow",
            Check::Overflow(BinOp::Rem) => "attempt to calculate the remainder with overflow",
            Check::Overflow(BinOp::Shl) => "attempt to shift left with overflow",
            Check::Overflow(BinOp::Shr) => "attempt to shift right with overflow",
            Check::Overflow(op) => base::bug!("{op:?} cannot overflow"),
            Check::NegationOverflow => "attempt to negate with overflow",
            Check::DivisionByZero => "attempt to divide by zero",
            Check::RemainderByZero => "attempt to calculate the remainder with a divisor of zero",
            Check::ResumedAfterReturn => "`async fn` resumed after completion",
            Check::ResumedAfterPanic => "`async fn` resumed after panicking",
        }
    }

    /// Whether a build without overflow checks leaves this check out.
    pub fn is_optional(self) -> bool {
        match self {
            Check::Overflow(op) => !matches!(op, BinOp::Div | BinOp::Rem),
            Check::NegationOverflow => true,
            Check::Bounds { .. } | Check::DivisionByZero | Check::RemainderByZero => false,
            Check::ResumedAfterReturn | Check::ResumedAfterPanic => false,
        }
    }
}

/// The values that a `SwitchInt` lists, each with the block that it leads to.
pub type Cases = [(u128, BasicBlock)];

/// Where a `SwitchInt` goes when its value has these bits.
pub fn switch_target(cases: &Cases, otherwise: BasicBlock, bits: u128) -> BasicBlock {
    cases.iter().find(|case| case.0 == bits).map_or(otherwise, |case| case.1)
}

impl TerminatorKind {
    /// The value, the cases and the last target of a `SwitchInt`.
    pub fn as_switch(&self) -> Option<(Operand, &Cases, BasicBlock)> {
        let TerminatorKind::SwitchInt { value, cases, otherwise } = self else { return None };
        Some((*value, cases, *otherwise))
    }

    /// `if condition { then } else { otherwise }`.
    pub fn branch(condition: Operand, then: BasicBlock, otherwise: BasicBlock) -> TerminatorKind {
        TerminatorKind::SwitchInt { value: condition, cases: vec![(0, otherwise)], otherwise: then }
    }

    /// The blocks that may run next, with a cleanup block last.
    pub fn successors(&self) -> Few<BasicBlock> {
        use TerminatorKind::*;
        let mut successors = match self {
            Goto { target } | Drop { target, .. } | Assert { target, .. } => few![*target],
            SwitchInt { cases, otherwise, .. } => {
                cases.iter().map(|&(_, target)| target).chain([*otherwise]).collect()
            }
            Call { target, .. } => Few::from_iter(*target),
            Yield { resume, drop } => few![*resume, *drop],
            Return | Unreachable | UnwindResume | CoroutineDrop => few![],
        };
        if let Some(UnwindAction::Cleanup(cleanup)) = self.unwind() {
            successors.push(cleanup);
        }
        successors
    }

    /// Sends each edge to the block that `retarget` gives for its old target.
    pub fn map_successors(&mut self, mut retarget: impl FnMut(BasicBlock) -> BasicBlock) {
        use TerminatorKind::*;
        let mut update = |target: &mut BasicBlock| *target = retarget(*target);
        match self {
            Goto { target } | Drop { target, .. } | Assert { target, .. } => update(target),
            SwitchInt { cases, otherwise, .. } => {
                for (_, target) in cases {
                    update(target);
                }
                update(otherwise);
            }
            Call { target: Some(target), .. } => update(target),
            Yield { resume, drop } => {
                update(resume);
                update(drop);
            }
            Call { target: None, .. } | Return | Unreachable | UnwindResume | CoroutineDrop => {}
        }
        if let Some(UnwindAction::Cleanup(cleanup)) = self.unwind_mut() {
            update(cleanup);
        }
    }

    pub fn unwind(&self) -> Option<UnwindAction> {
        use TerminatorKind::*;
        match self {
            Drop { unwind, .. } | Call { unwind, .. } | Assert { unwind, .. } => Some(*unwind),
            Goto { .. } | SwitchInt { .. } | Return | Unreachable | UnwindResume => None,
            Yield { .. } | CoroutineDrop => None,
        }
    }

    pub fn unwind_mut(&mut self) -> Option<&mut UnwindAction> {
        use TerminatorKind::*;
        match self {
            Drop { unwind, .. } | Call { unwind, .. } | Assert { unwind, .. } => Some(unwind),
            Goto { .. } | SwitchInt { .. } | Return | Unreachable | UnwindResume => None,
            Yield { .. } | CoroutineDrop => None,
        }
    }
}

/// For a `Yield` or a `CoroutineDrop`, in a stage that comes after they have all been rewritten.
pub fn no_coroutine_here() -> ! {
    base::bug!("a coroutine should have become a state machine by now")
}
