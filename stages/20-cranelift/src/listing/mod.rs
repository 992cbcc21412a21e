//! `show clif`, `show regalloc` and `show asm`: one function's way to machine code, in three steps.
//!
//! Cranelift keeps a number on each instruction, from the IR to the bytes that come of it. Ours says
//! where in the source the instruction came from.

mod allocation;
mod clif;
mod disassembly;

use base::{DefId, HashSet, Listing, Origin, Reasons};
use codegen::listing::{Reader, Wanted};
use cranelift_codegen::ir::{Block, ExternalName, Inst, InstructionData, SourceLoc};
use mir::Syntax;
use mir::unit::CodegenUnit;
use query::Cx;

use crate::Fallible;
use crate::machine::Machine;
use crate::translate::{self, Clif, Purpose, Symbols};

/// One function that is to be listed.
struct Subject<'a> {
    reader: &'a Reader<'a>,
    symbols: &'a Symbols,
    clif: Clif<'a>,
    /// Its position among the functions of its unit.
    number: usize,
    cleanup: HashSet<Block>,
}

/// The IR of the `wanted` functions of a unit with line tables, as instructions are chosen from it.
pub fn clif_listing(cx: &Cx, unit: &CodegenUnit, wanted: Wanted) -> Fallible<Listing> {
    // `-g` puts variables in memory for a debugger's sake, and this back end takes them out again.
    let reader = Reader::new(cx, unit, wanted, unit.debug_info.is_none());
    let mut machine = Machine::new(unit);
    each_function(&reader, |subject| {
        let journal = Reasons::recording();
        machine.prepare(&mut subject.clif, &journal);
        let mut listing = clif::listing(subject);
        reader.attach(&mut listing, journal.take());
        Ok(listing)
    })
}

/// Their instructions with virtual registers, and then with real ones.
pub fn allocation_listing(cx: &Cx, unit: &CodegenUnit, wanted: Wanted) -> Fallible<Listing> {
    let mut machine = Machine::with_log(unit, true);
    each_function(&Reader::new(cx, unit, wanted, false), |subject| {
        allocation::listing(&mut machine, subject)
    })
}

/// Their machine code, read back from its bytes.
pub fn assembly_listing(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    syntax: Syntax,
) -> Fallible<Listing> {
    let mut machine = Machine::new(unit);
    each_function(&Reader::new(cx, unit, wanted, false), |subject| {
        let code = machine.compile(&mut subject.clif)?;
        Ok(disassembly::listing(subject, &code, syntax))
    })
}

fn each_function(
    reader: &Reader,
    mut list: impl FnMut(&mut Subject) -> Fallible<Listing>,
) -> Fallible<Listing> {
    let module = translate::unit(reader.unit, Purpose::Listing)?;
    let mut listing = Listing::default();
    for (number, clif) in module.functions.into_iter().enumerate() {
        if reader.is_wanted(clif.symbol.as_str()) {
            let cleanup = cleanup_blocks(&clif);
            listing.append(list(&mut Subject {
                reader,
                symbols: &module.symbols,
                clif,
                number,
                cleanup,
            })?);
        }
    }
    Ok(listing)
}

impl Subject<'_> {
    fn origin(&self, position: SourceLoc) -> Option<Origin> {
        self.reader.own_origin(&self.clif.origins_of(position))
    }

    /// A function by the name that it has in Rust, and anything else by its symbol.
    fn name_of(&self, name: &ExternalName) -> (&str, Option<DefId>) {
        let symbol = self.symbols.target(&self.clif.ir, name).name().as_str();
        match self.reader.functions.get(symbol) {
            Some(&(def, function)) => (&function.name, Some(def)),
            None => (symbol, None),
        }
    }

    /// The function that an instruction calls, or the symbol whose address it takes.
    fn outside_name(&self, instruction: Inst) -> Option<(&str, Option<DefId>)> {
        let ir = &self.clif.ir;
        match ir.dfg.insts[instruction] {
            InstructionData::Call { func_ref, .. } | InstructionData::TryCall { func_ref, .. } => {
                Some(self.name_of(&ir.dfg.ext_funcs[func_ref].name))
            }
            InstructionData::UnaryGlobalValue { global_value, .. } => {
                Some(self.name_of(ir.global_values[global_value].symbol_name()))
            }
            _ => None,
        }
    }

    /// Without Cranelift's own comment, which repeats the constants from the lines above.
    fn text_of(&self, instruction: Inst) -> String {
        let text = self.clif.ir.dfg.display_inst(instruction).to_string();
        text.split("  ; ").next().unwrap_or_default().to_owned()
    }
}

/// The blocks that run only while a panic passes. One without a name goes with the one above it.
fn cleanup_blocks(clif: &Clif) -> HashSet<Block> {
    let mut is_cleanup = false;
    let blocks = clif.ir.layout.blocks().filter(|block| {
        if let Some(name) = clif.names.blocks.get(block) {
            is_cleanup = name.as_str().starts_with("cleanup.");
        }
        is_cleanup
    });
    blocks.collect()
}
