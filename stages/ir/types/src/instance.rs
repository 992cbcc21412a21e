//! The code that a call really runs.
//!
//! MIR says `<T as Clone>::clone`. Once `T` is known, that is a method of one impl, or a body that
//! the compiler must write itself, or a slot of a vtable. An [`Instance`] says which.

use base::DefId;
use serde::{Deserialize, Serialize};

use crate::{ClosureKind, GenericArgs, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Instance {
    /// The body of a function, a constant or a closure, or a function of an `extern` block.
    ///
    /// A closure's body takes two arguments, as the `Fn` traits' methods do: the closure, in the
    /// way that its kind needs, and a tuple of the rest. An `async` body is the `poll` of its future.
    Item(DefId, GenericArgs),
    /// An operation that each back end implements itself.
    Intrinsic(DefId, GenericArgs),
    /// A trait's method, called through the vtable that travels with its first argument. That is
    /// a wide pointer, even when the method takes `self` by value.
    Virtual(DefId, GenericArgs),
    Shim(Shim),
}

/// A function that the compiler writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shim {
    /// `drop_in_place::<T>`: takes `*mut T`, runs the destructor, and drops each field.
    DropGlue(Ty),
    /// `Clone::clone` for a tuple, a closure, a function or a function pointer.
    Clone(Ty),
    /// A tuple struct or variant used as a function.
    Constructor(DefId, GenericArgs),
    /// `call`, `call_mut` or `call_once` of a function or a function pointer: unpacks the tuple.
    CallFunction(Ty, ClosureKind),
    /// `call_once` of a closure whose body only borrows it: calls the body, then drops the closure.
    CallClosureOnce(Ty),
    /// A call of an `async` closure, which runs none of its code and only makes the future.
    StartFuture(Ty, ClosureKind),
    /// A closure that captures nothing, as a plain function.
    ClosureAsFunction(Ty),
    /// A method that takes `self` by value, for a vtable: takes `*mut Self` and moves out of it.
    MethodInPlace(DefId, GenericArgs),
    /// A plain function that only calls this one, which has no address of its own: it is virtual,
    /// an intrinsic, or `#[track_caller]`.
    Reify(DefId, GenericArgs),
}

impl query::Key for Instance {}
impl query::Key for Shim {}

impl Instance {
    /// The definition that this instance is closest to, if there is one.
    pub fn def(self) -> Option<DefId> {
        match self {
            Instance::Item(def, _) | Instance::Intrinsic(def, _) | Instance::Virtual(def, _) => {
                Some(def)
            }
            Instance::Shim(
                Shim::Constructor(def, _) | Shim::MethodInPlace(def, _) | Shim::Reify(def, _),
            ) => Some(def),
            Instance::Shim(_) => None,
        }
    }
}
