//! What a caller and its callee must agree on: how each argument and the result travel.
//!
//! The registers and addresses go in this order: the address for an indirect result, then those of
//! each argument, and last the caller's `Location`.

use serde::{Deserialize, Serialize};

use crate::layout::Scalar;
use crate::{FnSig, List, Ty};

/// All that decides how a function is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallShape {
    pub sig: FnSig,
    /// What one call of a variadic function passes besides.
    pub extra: List<Ty>,
    pub tracks_caller: bool,
    /// The function is found in the vtable of its first argument.
    pub is_virtual: bool,
}

impl query::Key for CallShape {}

impl CallShape {
    /// A call that passes what the signature says, and no more.
    pub fn of(sig: FnSig) -> CallShape {
        CallShape { sig, extra: List::empty(), tracks_caller: false, is_virtual: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FnAbi {
    pub arguments: Vec<ArgAbi>,
    pub result: ArgAbi,
    /// It is `#[track_caller]`, and takes the address of a `Location` after its arguments.
    pub takes_location: bool,
    /// For a function like `printf`, how many of the arguments it declares.
    pub variadic_after: Option<usize>,
}

/// An argument, or the result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArgAbi {
    pub ty: Ty,
    pub mode: PassMode,
}

/// How one value travels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PassMode {
    /// Not at all, since it has no bytes.
    Ignore,
    Direct(Register),
    Pair(Register, Register),
    /// As the address of memory that holds it, and that the callee may overwrite.
    Indirect,
    /// A `dyn` method's `self`, as the address without the vtable.
    Receiver,
    /// C's way with a small struct: its bytes in a few registers, whatever its fields are.
    Chunks(Chunk, Option<Chunk>),
    /// C's way on x86-64 with any other argument that is a struct: a copy, on the stack.
    OnStack,
}

/// Some bytes of a value that fill one register. They may run past the value's end.
///
/// A back end gives each the next register of its bank, or else the next place on the stack, as it
/// does a scalar. Where two cover the same bytes, the later one counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    pub offset: u64,
    pub size: u64,
    pub bank: Bank,
    /// It stands for this many alike, one after another.
    pub count: u64,
}

/// A processor has two sets of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bank {
    Integer,
    Float,
}

/// A scalar on its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Register {
    pub scalar: Scalar,
    /// What must fill the bits above the scalar's own, if anything must.
    pub extension: Option<Extension>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Extension {
    Zeros,
    Sign,
}

impl PassMode {
    /// One for each register. There are none, unless it is [`PassMode::Chunks`].
    pub fn chunks(self) -> impl Iterator<Item = Chunk> {
        let (first, second) = match self {
            PassMode::Chunks(first, second) => (Some(first), second),
            PassMode::Ignore | PassMode::Direct(_) | PassMode::Pair(..) => (None, None),
            PassMode::Indirect | PassMode::Receiver | PassMode::OnStack => (None, None),
        };
        first.into_iter().chain(second).flat_map(Chunk::one_by_one)
    }
}

impl Chunk {
    fn one_by_one(self) -> impl Iterator<Item = Chunk> {
        let offsets = (0..self.count).map(move |position| self.offset + position * self.size);
        offsets.map(move |offset| Chunk { offset, count: 1, ..self })
    }
}

impl FnAbi {
    /// The arguments, and then the result.
    pub fn values(&self) -> impl Iterator<Item = ArgAbi> {
        self.arguments.iter().copied().chain([self.result])
    }
}
