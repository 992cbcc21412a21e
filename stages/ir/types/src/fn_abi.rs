//! What a caller and its callee must agree on: how each argument and the result travel.
//!
//! The registers and addresses go in this order: the address for an indirect result, then those of
//! each argument, and last the caller's `Location`.

use serde::{Deserialize, Serialize};

use crate::layout::Scalar;
use crate::{FnSig, Ty};

/// All that decides how a function is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallShape {
    pub sig: FnSig,
    pub tracks_caller: bool,
    /// The function is found in the vtable of its first argument.
    pub is_virtual: bool,
}

impl query::Key for CallShape {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FnAbi {
    pub arguments: Vec<ArgAbi>,
    pub result: ArgAbi,
    /// It is `#[track_caller]`, and takes the address of a `Location` after its arguments.
    pub takes_location: bool,
    /// Like `printf`, it takes any number of scalars after its arguments.
    pub is_variadic: bool,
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

impl FnAbi {
    /// The arguments, and then the result.
    pub fn values(&self) -> impl Iterator<Item = ArgAbi> {
        self.arguments.iter().copied().chain([self.result])
    }
}
