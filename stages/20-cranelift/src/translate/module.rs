//! A unit in CLIF: its functions, its data, and the symbols that they name.

use base::target::POINTER_SIZE;
use base::{HashMap, IndexSet, Origin, Symbol, bug};
use codegen::builder::{Data, Piece, Value, ValueKind};
use cranelift_codegen::ir::{self, SourceLoc, UserExternalName};
use mir::unit::{CodegenUnit, Function, Linkage};
use mir::{Body, SourceScope};

use super::Names;
use crate::stubs::Stub;

pub(crate) struct Module<'a> {
    pub(crate) functions: Vec<Clif<'a>>,
    pub(crate) data: Vec<Bytes>,
    pub(crate) symbols: Symbols,
    /// Each function that the unit defines, by its symbol.
    sources: HashMap<Symbol, (&'a Function, &'a Body)>,
}

/// One function.
pub(crate) struct Clif<'a> {
    pub(crate) ir: ir::Function,
    pub(crate) symbol: Symbol,
    pub(crate) linkage: Linkage,
    pub(crate) section: Option<Symbol>,
    pub(crate) source: Option<(&'a Function, &'a Body)>,
    /// Cranelift keeps one number on each instruction. Ours is a position in this list.
    pub(super) origins: IndexSet<(Origin, SourceScope)>,
    pub(crate) names: Names,
}

/// A piece of data.
pub(crate) struct Bytes {
    /// It has no pieces any more.
    pub(crate) item: Data<'static>,
    pub(crate) contents: Vec<u8>,
    /// Where the linker is to write an address: that of a symbol, and so many bytes on.
    pub(crate) pointers: Vec<(u64, Symbol, u64)>,
}

/// Cranelift knows whatever is outside a function by a number, which is a position in `targets`.
pub(crate) struct Symbols {
    targets: IndexSet<Target>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Symbol(Symbol),
    /// Two instructions that prepare for a variadic function of x86-64, and jump to it.
    VariadicEntry(Symbol),
    Stub(&'static Stub),
}

impl Target {
    pub(crate) fn name(self) -> Symbol {
        match self {
            Target::Symbol(symbol) => symbol,
            Target::VariadicEntry(function) => Symbol::new(&format!("{function}.with_floats")),
            Target::Stub(stub) => Symbol::new(stub.name),
        }
    }
}

impl<'a> Module<'a> {
    pub(super) fn new(unit: &'a CodegenUnit) -> Module<'a> {
        let mut sources = HashMap::default();
        for function in unit.functions.values() {
            if let Some((_, body)) = &function.definition {
                sources.insert(function.symbol, (function, &**body));
            }
        }

        let symbols = Symbols { targets: IndexSet::default() };
        Module { functions: Vec::new(), data: Vec::new(), symbols, sources }
    }

    pub(super) fn source_of(&self, symbol: Symbol) -> Option<(&'a Function, &'a Body)> {
        self.sources.get(&symbol).copied()
    }

    pub(super) fn add_data(&mut self, data: &Data) {
        let mut contents = Vec::new();
        let mut pointers = Vec::new();
        for piece in &data.pieces {
            match *piece {
                Piece::Bytes(bytes) => contents.extend(bytes),
                Piece::Word(Value { kind: ValueKind::Constant(bits), .. }) => {
                    contents.extend((bits as u64).to_le_bytes());
                }
                Piece::Word(Value { kind: ValueKind::Address { symbol, offset }, .. }) => {
                    pointers.push((contents.len() as u64, symbol, offset));
                    contents.extend([0; POINTER_SIZE as usize]);
                }
                Piece::Word(word) => bug!("{word:?} is not known before the program runs"),
            }
        }
        self.data.push(Bytes { item: Data { pieces: Vec::new(), ..*data }, contents, pointers });
    }
}

impl Symbols {
    pub(super) fn number(&mut self, target: Target) -> UserExternalName {
        UserExternalName::new(0, self.targets.insert_full(target).0 as u32)
    }

    /// What a name in a function stands for.
    pub(crate) fn target(&self, function: &ir::Function, name: &ir::ExternalName) -> Target {
        match *name {
            ir::ExternalName::User(own_number) => {
                self.targets[function.params.user_named_funcs()[own_number].index as usize]
            }
            ir::ExternalName::LibCall(call) => Target::Symbol(Symbol::new(c_function(call))),
            ir::ExternalName::TestCase(_) | ir::ExternalName::KnownSymbol(_) => {
                bug!("nothing that we build should name {name:?}")
            }
        }
    }
}

/// What Cranelift calls by itself, where the processor has no instruction.
fn c_function(call: ir::LibCall) -> &'static str {
    use ir::LibCall::*;
    match call {
        CeilF32 => "ceilf",
        CeilF64 => "ceil",
        FloorF32 => "floorf",
        FloorF64 => "floor",
        TruncF32 => "truncf",
        TruncF64 => "trunc",
        NearestF32 => "nearbyintf",
        NearestF64 => "nearbyint",
        FmaF32 => "fmaf",
        FmaF64 => "fma",
        Memcpy => "memcpy",
        Memset => "memset",
        Memmove => "memmove",
        Memcmp => "memcmp",
        Probestack | ElfTlsGetAddr | ElfTlsGetOffset | X86Pshufb => {
            bug!("nothing that we build should need {call}")
        }
    }
}

impl Clif<'_> {
    pub(super) fn blank() -> Self {
        Clif {
            ir: ir::Function::new(),
            symbol: Symbol::new(""),
            linkage: Linkage::Internal,
            section: None,
            source: None,
            origins: IndexSet::default(),
            names: Names::default(),
        }
    }

    /// Where the code with this number came from, and then each call by which it was inlined.
    pub(crate) fn origins_of(&self, number: SourceLoc) -> Vec<Origin> {
        let found = self.origins.get_index(number.bits() as usize);
        let Some((&(origin, scope), (_, body))) = found.zip(self.source) else { return Vec::new() };
        let scopes =
            std::iter::successors(body.scopes.get(scope), |scope| body.scopes.get(scope.parent?));
        [origin].into_iter().chain(scopes.filter_map(|scope| scope.inlined_at)).collect()
    }
}
