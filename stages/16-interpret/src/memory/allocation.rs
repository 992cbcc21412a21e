//! One local, block of the heap or global: its bytes, and what an error can say about it.

use std::fmt;

use base::{DefId, Origin, Symbol};
use query::Cx;
use types::{AllocId, Binder, DynTy, Instance, Ty, Whereabouts};

use super::{Byte, Provenance};
use crate::errors::Fault;
use crate::history::History;
use crate::machine::Stop;

#[derive(Clone)]
pub(crate) struct Allocation {
    pub kind: Kind,
    pub address: u64,
    pub size: u64,
    pub align: u64,
    pub bytes: Vec<Byte>,
    pub made_at: Option<Origin>,
    pub freed_at: Option<Origin>,
    /// For a local that is a variable.
    pub(super) variable: Option<Symbol>,
    /// For a block of the heap that the program's own code led to: which one it is, counted from 1.
    pub number: u32,
    pub(super) provenance: Provenance,
    pub is_freed: bool,
    /// Whether the program may have a pointer to it. Most locals are only ever named.
    pub(super) is_borrowed: bool,
    pub history: Option<Box<History>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Local,
    /// From `malloc`.
    Heap,
    /// The C library's own, such as `errno`.
    System,
    Constant(AllocId),
    /// Filled when it is first used, so that statics can point to each other.
    Static(DefId),
    Function(Instance),
    /// One that the program has not declared, but has had `dlsym` find.
    CFunction(&'static str),
    VTable(Ty, Binder<DynTy>),
}

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    name: Symbol,
    declared_at: Origin,
}

impl Allocation {
    /// Whether two parts of the program could disagree about it. The C library guards its own.
    pub fn can_be_shared(&self) -> bool {
        match self.kind {
            Kind::Local | Kind::Heap | Kind::Static(_) => self.is_borrowed,
            Kind::Constant(memory) => memory.mutable_in.is_some(),
            Kind::System | Kind::Function(_) | Kind::CFunction(_) | Kind::VTable(..) => false,
        }
    }

    /// Undefined behaviour that this allocation has a part in, so that its history is shown.
    #[cold]
    pub fn fault(&self, what: impl fmt::Display) -> Stop {
        self.history_of(what).into()
    }

    pub(super) fn history_of(&self, what: impl fmt::Display) -> Fault {
        Fault::new(what).aside(self.made_at, "allocated here").aside(self.freed_at, "freed here")
    }

    pub fn variable(&self) -> Option<Variable> {
        Some(Variable { name: self.variable?, declared_at: self.made_at? })
    }

    /// What the programmer calls it, if it is a static or a variable of theirs.
    pub fn name(&self, cx: &Cx) -> Option<Symbol> {
        match self.kind {
            Kind::Static(def) if cx.is_local(def) => Some(def.name()),
            _ => self.variable()?.written_name(cx),
        }
    }
}

impl Variable {
    /// `None` for one of the library's, and for those that `for` and `println!` declare.
    pub fn written_name(self, cx: &Cx) -> Option<Symbol> {
        let Variable { name, declared_at } = self;
        let is_written =
            cx.is_local(declared_at.node.owner) && Whereabouts::of(cx, declared_at).is_written();
        is_written.then_some(name)
    }
}
