//! Mono items, and the codegen units that they are sorted into.
//!
//! A [`CodegenUnit`] holds the answer to every question that a back end could have about its
//! bodies. So a back end asks no query, and can run on any thread.

use std::sync::Arc;

use base::{DefId, IndexMap, LineColumn, Origin, Processor, Symbol, Target};
use hir::{Assembly, Inline, Intrinsic};
use indexmap::map::serde_seq;
use serde::{Deserialize, Serialize};
use types::fn_abi::FnAbi;
use types::layout::VTableEntry;
use types::{AllocId, Binder, DynTy, FnSig, Instance, Layout, List, Ty};

use crate::profile::RowId;
use crate::{Body, LocalDecl, Operand, TerminatorKind};

query::queries! {
    pub trait MonoQueries;

    /// An instance's body as a back end gets it: constants evaluated, and without the drops that
    /// do nothing and the overflow checks that are turned off.
    fn codegen_mir(instance: Instance) -> Arc<Body>;
    /// Everything that the crate needs machine code for. Asking reports the errors that show only
    /// once generic arguments are known. Do not ask for a unit after one.
    fn mono_items() -> Arc<MonoItems>;
    fn partition() -> Arc<[UnitPlan]>;
    /// One unit of the partition. `line_tables` adds the position of each statement.
    fn codegen_unit(name: Symbol, line_tables: bool) -> Arc<CodegenUnit>;
    /// A unit with line tables that offers one instance to others, and has a private copy of all
    /// that it needs. It is for looking at, and is part of no program.
    fn unit_alone(instance: Instance) -> Arc<CodegenUnit>;
    /// The name by which the linker knows an item.
    fn symbol_name(item: MonoItem) -> Symbol;
}

/// A function with all its generic arguments chosen, or a static.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MonoItem {
    Function(Instance),
    Static(DefId),
}

impl query::Key for MonoItem {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MonoItems {
    /// In the order of discovery.
    #[serde(with = "serde_seq")]
    pub items: IndexMap<MonoItem, Collected>,
    /// The library's `start` and the program's `main`, for an executable.
    pub entry: Option<(Instance, Instance)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Collected {
    /// The first item that needed this one, and where. A root has none.
    pub asked_by: Option<(MonoItem, Origin)>,
    /// What this item needs, among the items that this crate compiles.
    pub uses: Vec<MonoItem>,
    /// Statements and terminators.
    pub size: usize,
}

/// Which items go into one object file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitPlan {
    pub name: Symbol,
    pub items: Vec<(MonoItem, Linkage)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Linkage {
    /// Other objects can refer to it.
    External,
    /// Known only inside its object, so a back end may change it or drop it.
    Internal,
    /// External, but the linker prefers any other definition of the symbol.
    Weak,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CodegenUnit {
    pub name: String,
    pub target: &'static Target,
    pub processor: Processor,
    pub opt_level: u8,
    /// A panic ends the process, so nothing is ever unwound.
    pub panic_aborts: bool,
    /// Set in the unit that holds the C `main`: the library's `start` and the program's `main`.
    pub entry: Option<(Instance, Instance)>,
    /// What that `main` calls before `start`. If there is none, the loader is to call these.
    pub preparations: Vec<Preparation>,
    /// Every function that the unit defines or mentions.
    #[serde(with = "serde_seq")]
    pub functions: IndexMap<Instance, Function>,
    #[serde(with = "serde_seq")]
    pub statics: IndexMap<DefId, Static>,
    #[serde(with = "serde_seq")]
    pub vtables: IndexMap<(Ty, Binder<DynTy>), Arc<[VTableEntry]>>,
    #[serde(with = "serde_seq")]
    pub layouts: IndexMap<Ty, Arc<Layout>>,
    /// What a call of each function type runs.
    #[serde(with = "serde_seq")]
    pub callees: IndexMap<Ty, Callee>,
    /// How to call each type of function pointer, and each method through a vtable.
    #[serde(with = "serde_seq")]
    pub indirect_calls: IndexMap<Ty, Arc<FnAbi>>,
    /// How to call each type of variadic function, with each list of arguments that it is given.
    #[serde(with = "serde_seq")]
    pub variadic_calls: IndexMap<(Ty, List<Ty>), Arc<FnAbi>>,
    /// What each function type or closure points to as a function pointer.
    #[serde(with = "serde_seq")]
    pub function_pointers: IndexMap<Ty, Instance>,
    /// The word of the first `dyn` type's vtable that points to the second's.
    #[serde(with = "serde_seq")]
    pub upcasts: IndexMap<(Ty, Ty), u64>,
    /// The `Location` that a panic reports, for each call or check that passes one.
    #[serde(with = "serde_seq")]
    pub locations: IndexMap<Origin, AllocId>,
    /// Empty without line tables.
    #[serde(with = "serde_seq")]
    pub positions: IndexMap<Origin, Position>,
    /// The library's functions that stand behind checks and aborts, for those that are used.
    #[serde(with = "serde_seq")]
    pub panics: IndexMap<hir::LangItem, Instance>,
    /// What each type of reference that is a parameter promises. Empty unless optimising.
    #[serde(with = "serde_seq")]
    pub references: IndexMap<Ty, Reference>,
    /// Set if variables are to be described to a debugger.
    pub debug_info: Option<DebugInfo>,
}

/// A call of the library that must come before any of the program's code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Preparation {
    /// It takes `argc` and `argv`.
    KeepArguments(Instance),
    AbortOnPanic(Instance),
    WriteProfileAtExit {
        function: Instance,
        directory: String,
    },
}

/// What holds of a reference's target for as long as a call lasts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The least that the target takes.
    pub size: u64,
    pub align: u64,
    pub sharing: Sharing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sharing {
    /// `&T` with no cell inside: nothing writes to it.
    Frozen,
    /// `&mut T` for a `T` that cannot point into itself: nothing else reads or writes it.
    Unique,
    /// Other pointers may change it, or even free it.
    Open,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DebugInfo {
    /// What the names of files are relative to.
    pub directory: String,
    /// The variants of each struct, enum and union, in the order of its layout.
    #[serde(with = "serde_seq")]
    pub variants: IndexMap<Ty, Vec<VariantNames>>,
    /// Each future as if it were an enum with a variant for each state. `variants` has the names.
    #[serde(with = "serde_seq")]
    pub futures: IndexMap<Ty, Layout>,
    /// For each `poll` function, by the type of its first argument: what it keeps in its future.
    #[serde(with = "serde_seq")]
    pub kept_variables: IndexMap<Ty, Vec<KeptVariable>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptVariable {
    pub declaration: LocalDecl,
    /// The way to it from the argument: follow the pointer and add an offset, once for each of these.
    pub offsets: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VariantNames {
    pub name: Symbol,
    pub fields: Vec<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    /// As a programmer would write it. Only a unit with line tables has names.
    pub name: String,
    pub symbol: Symbol,
    pub sig: FnSig,
    pub abi: Arc<FnAbi>,
    pub inline: Option<Inline>,
    pub cold: bool,
    /// Its body is one call of [`hir::Assembly`], and the instructions of that are all of its code.
    pub is_naked: bool,
    /// What it may use of the processor, beyond what the whole unit may.
    pub features: hir::Features,
    pub section: Option<Symbol>,
    /// Whether a panic can leave it.
    pub unwinds: bool,
    /// Set if it is to count the edges that it takes.
    pub counters: Option<RowId>,
    /// What earlier runs counted.
    pub counts: Option<Arc<[u64]>>,
    /// `None` if another object defines it.
    pub definition: Option<(Linkage, Arc<Body>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Static {
    pub symbol: Symbol,
    /// It is `mut`, or has a cell inside.
    pub writable: bool,
    pub section: Option<Symbol>,
    /// It is `#[used]`, so not even the linker may drop it.
    pub is_kept: bool,
    /// `None` if another object defines it.
    pub definition: Option<(Linkage, AllocId)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Callee {
    Function(Instance),
    /// The function in this word of the first argument's vtable.
    Virtual {
        slot: u64,
    },
    /// With its first type argument.
    Intrinsic(Intrinsic, Option<Ty>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    pub file: Symbol,
    pub at: LineColumn,
}

impl CodegenUnit {
    pub fn layout(&self, ty: Ty) -> &Layout {
        self.layouts.get(&ty).unwrap_or_else(|| base::bug!("the unit lacks the layout of `{ty}`"))
    }

    /// The instructions of a naked function or a `global_asm!`, and the constants that they name.
    pub fn only_assembly<'body>(&self, body: &'body Body) -> (Assembly, &'body [Operand]) {
        for block in &body.blocks {
            if let TerminatorKind::Call { callee, args, .. } = &block.terminator.kind
                && let Some(&Callee::Intrinsic(Intrinsic::Assembly(assembly), _)) =
                    self.callees.get(&callee.ty(&body.locals))
            {
                return (assembly, args);
            }
        }
        base::bug!("a naked function should have its `naked_asm!`")
    }
}

/// Where an unsizing cast really happens. Given the pointers or smart pointers that it converts
/// between, this looks inside both for the types that differ: `[u8; 4]` and `[u8]`, say.
pub fn unsized_parts(mut from: Ty, mut to: Ty, fields: &mut impl FnMut(Ty) -> Vec<Ty>) -> (Ty, Ty) {
    // In a smart pointer such as `Rc<T>`, go down to the pointer itself. A `PhantomData<T>` beside
    // it changes its type too, but has no fields.
    while from.pointee().is_none() {
        let mut pairs = fields(from).into_iter().zip(fields(to));
        let holds_pointer = |(from, to): &(Ty, Ty)| {
            from != to && (from.pointee().is_some() || !fields(*from).is_empty())
        };
        let Some(pointer) = pairs.find(holds_pointer) else { return (from, to) };
        (from, to) = pointer;
    }
    let pointee = |ty: Ty| ty.pointee().expect("both sides are pointers");
    (from, to) = (pointee(from), pointee(to));

    // Behind it, `Wrapper<[u8; 4]>` and `Wrapper<[u8]>` differ in their last fields.
    let is_struct = |ty: Ty| matches!(ty.kind(), types::TyKind::Adt(..));
    while is_struct(from) && is_struct(to) && from != to {
        let mut tail = |ty| fields(ty).pop().expect("a struct that is unsized has a tail");
        (from, to) = (tail(from), tail(to));
    }
    (from, to)
}
