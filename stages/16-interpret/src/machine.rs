//! The call stack, and the loop that runs one statement or terminator at a time.

use std::fmt;
use std::rc::Rc;

use base::{Aliasing, Checks, HashMap, HashSet, Origin};
use index_vec::IndexVec;
use mir::{BasicBlock, Local, StatementKind, TerminatorKind, UnwindAction};
use query::{Cx, InputQueries};
use types::*;

use crate::aliasing::{Cells, Claim, Protection};
use crate::errors::{Fault, Unable, Undefined, Unwatchable};
use crate::functions::{Function, Functions};
use crate::memory::{Kind, Memory, Word};
use crate::padding::Padding;
use crate::places::Place;
use crate::process::Process;
use crate::races::Clocks;
use crate::watching::Notes;

/// Why the machine cannot take another step.
pub(crate) enum Stop {
    Undefined(Box<Fault>),
    Panic(String),
    /// Something that a compiled program could do, and this machine cannot.
    Unable(String),
    /// The program is wrong, and an error has said so.
    Reported,
    StackOverflow {
        depth: usize,
    },
    Unwatchable(Unwatchable),
    /// Every thread waits for another.
    Deadlock,
    Abort,
    Exit(u8),
}

pub(crate) type Fallible<T = ()> = Result<T, Stop>;

/// `what` is usually an [`Undefined`].
#[cold]
pub(crate) fn undefined<T>(what: impl fmt::Display) -> Fallible<T> {
    Err(Stop::undefined(what))
}

impl Stop {
    #[cold]
    pub fn undefined(what: impl fmt::Display) -> Stop {
        Fault::new(what).into()
    }
}

#[derive(Clone)]
pub(crate) struct Machine<'a> {
    pub cx: &'a Cx,
    pub memory: Memory,
    /// The calls of the running thread.
    pub stack: Vec<Frame>,
    /// A constant has none.
    pub process: Option<Process<'a>>,
    /// The allocation of each constant, static, function and vtable that has been mentioned.
    pub globals: HashMap<Kind, Word>,
    pub loaded_statics: HashSet<base::DefId>,
    /// A static may start from what another starts as. A constant must be the same at any time.
    pub is_for_constant: bool,
    /// Memory is being read only to show it, which the program must not be able to notice.
    pub is_looking: bool,
    pub checks: Checks,
    pub clocks: Clocks,

    // Answers that are worked out once.
    pub functions: Functions,
    layouts: HashMap<Ty, Rc<Layout>>,
    pub paddings: HashMap<Ty, Option<Rc<Padding>>>,
    pub claims: HashMap<Ty, Option<(Claim, Cells)>>,
    /// Each is the type of a function pointer, and a function that may be called through it.
    pub matching_calls: HashSet<(Ty, Option<Instance>)>,
}

#[derive(Clone)]
pub(crate) struct Frame {
    pub function: Rc<Function>,
    /// A local has no memory until it is first used.
    pub locals: IndexVec<Local, Option<Word>>,
    pub block: BasicBlock,
    pub statement: usize,
    /// In a `#[track_caller]` function, the call to blame.
    pub caller_location: Option<Origin>,
    /// The innermost call in the user's own code that led here.
    pub users_call: Option<Origin>,
    /// Only for a call of the user's own code that is being watched.
    pub notes: Option<Box<Notes>>,
    pub after: After,
    /// The references among its arguments, which must keep their rights until it ends.
    pub protections: Vec<Protection>,
}

/// What to do when a call ends.
#[derive(Clone, Copy)]
pub(crate) struct After {
    pub destination: Option<Place>,
    pub target: Option<BasicBlock>,
    pub unwind: UnwindAction,
    /// For `catch_unwind`: unwinding ends at this call, and says so in this `bool`.
    pub caught: Option<Place>,
}

impl After {
    /// For a call with no result.
    pub fn new(target: Option<BasicBlock>, unwind: UnwindAction) -> After {
        After { destination: None, target, unwind, caught: None }
    }

    /// For the first call of a thread or a constant.
    pub fn outermost(destination: Option<Place>) -> After {
        After { destination, ..After::new(None, UnwindAction::Continue) }
    }
}

impl Frame {
    /// The source of the next step.
    pub fn origin(&self) -> Origin {
        let block = &self.function.body.blocks[self.block];
        block.statements.get(self.statement).map_or(block.terminator.origin, |next| next.origin)
    }

    /// Where the user's own code has got to, if this is the innermost frame.
    pub fn users_origin(&self) -> Option<Origin> {
        let is_written = self.function.is_users && !self.function.is_derived;
        if is_written { Some(self.origin()) } else { self.users_call }
    }
}

impl<'a> Machine<'a> {
    pub fn new(cx: &'a Cx) -> Machine<'a> {
        Machine {
            cx,
            memory: Memory::default(),
            stack: Vec::new(),
            process: None,
            globals: HashMap::default(),
            loaded_statics: HashSet::default(),
            is_for_constant: false,
            is_looking: false,
            checks: Checks::NONE,
            clocks: Clocks::default(),
            functions: Functions::default(),
            layouts: HashMap::default(),
            paddings: HashMap::default(),
            claims: HashMap::default(),
            matching_calls: HashSet::default(),
        }
    }

    pub fn frame(&mut self) -> &mut Frame {
        self.stack.last_mut().expect("a function is running")
    }

    /// The reads that `look` makes are not the program's.
    pub fn looking<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let was_looking = std::mem::replace(&mut self.is_looking, true);
        let seen = look(self);
        self.is_looking = was_looking;
        seen
    }

    /// Nearly every step needs one, so the machine keeps its own table in front of the query.
    pub fn layout(&mut self, ty: Ty) -> Fallible<Rc<Layout>> {
        if let Some(layout) = self.layouts.get(&ty) {
            return Ok(layout.clone());
        }
        match self.cx.layout_of(TypingEnv::monomorphic(), ty) {
            Ok(layout) => {
                Ok(self.layouts.entry(ty).or_insert(Rc::new(Layout::clone(&layout))).clone())
            }
            Err(LayoutError::Reported) => Err(Stop::Reported),
            Err(why) => Err(Unable::NoLayout(why).into()),
        }
    }

    pub fn step(&mut self) -> Fallible {
        let frame = self.frame();
        let function = frame.function.clone();
        let block = &function.body.blocks[frame.block];
        let Some(statement) = block.statements.get(frame.statement) else {
            return self.terminator(&block.terminator.kind);
        };

        match statement.kind {
            StatementKind::Assign(place, ref value) => {
                let destination = self.place(place)?;
                self.evaluate_into(destination, value)?;
                if self.checks.aliasing != Aliasing::Off {
                    self.borrow_after_assignment(destination, value)?;
                }
            }
            // Either way its old memory is gone. It gets new memory when it is next used.
            StatementKind::StorageLive(local) | StatementKind::StorageDead(local) => {
                if let Some(pointer) = self.frame().locals[local].take() {
                    self.memory.free(pointer, Some(statement.origin));
                }
            }
            StatementKind::PlaceMention(_)
            | StatementKind::AscribeUserType(..)
            | StatementKind::Nop => {}
        }
        self.frame().statement += 1;
        Ok(())
    }

    pub fn jump(&mut self, target: BasicBlock) -> Fallible {
        let frame = self.frame();
        frame.block = target;
        frame.statement = 0;
        Ok(())
    }

    fn terminator(&mut self, kind: &TerminatorKind) -> Fallible {
        match *kind {
            TerminatorKind::Goto { target } => self.jump(target),
            TerminatorKind::SwitchInt { value, ref cases, otherwise } => {
                let bits = self.word(value)?.bits;
                self.jump(mir::switch_target(cases, otherwise, bits))
            }
            TerminatorKind::Return => self.return_to_caller(),
            TerminatorKind::Unreachable => undefined(Undefined::ReachedUnreachable),
            TerminatorKind::UnwindResume => self.unwind(UnwindAction::Continue),
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {
                mir::no_coroutine_here()
            }

            // These three may push a frame. `After` says what to do when it is popped.
            TerminatorKind::Drop { place, target, unwind } => {
                let place = self.place(place)?;
                self.drop_in_place(place, After::new(Some(target), unwind))
            }
            TerminatorKind::Call { callee, ref args, destination, target, unwind } => {
                let destination = Some(self.place(destination)?);
                let args = args.iter().map(|&arg| self.operand(arg)).collect::<Fallible<_>>()?;
                let callee = self.callee(callee)?;
                self.call(callee, args, After { destination, ..After::new(target, unwind) })
            }
            TerminatorKind::Assert { condition, expected, check, target, unwind } => {
                if self.word(condition)?.bits == expected.into() || self.skips(check) {
                    return self.jump(target);
                }
                self.fail_check(check, After::new(None, unwind))
            }
        }
    }

    /// A constant's arithmetic is checked whatever the flags say.
    fn skips(&self, check: mir::Check) -> bool {
        self.process.is_some() && check.is_optional() && !self.cx.options().overflow_checks
    }
}
