//! Code generation: a codegen unit in, LLVM IR and then machine code out.
//!
//! ```text
//! _3 = AddWithOverflow(x, 7_i32)
//!     =>    %0 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %x, i32 7)
//! ```
//!
//! MIR and LLVM IR are both graphs of basic blocks, so control flow carries over as it is. What is
//! lost is types: LLVM knows numbers and addresses, and a field becomes an offset. Start with
//! `unit`, which declares every item and then has `function` define each one.
//!
//! **Invariant:** [`compile`] asks no query. The same unit gives the same bytes, on any thread.
//!
//! rustc does this in `rustc_codegen_ssa` and `rustc_codegen_llvm`. It also packs any small
//! struct into one register, and optimises across units. We do neither.

mod abi;
mod assembly_text;
mod attributes;
mod builder;
mod debug_info;
mod errors;
mod fates;
mod function;
mod globals;
mod history;
mod listing;
mod load;
mod machine;
mod passes;
mod registers;
mod start_up;
mod unit;

use base::Diagnostic;
use inkwell::context::Context;
use mir::unit::CodegenUnit;
use mir::{Artifact, Syntax};
use query::Providers;

use builder::Builder;
pub use fates::MirRemovals;
pub use listing::{assembly_listing, ir_listing, pass_steps, vanished_functions};
pub use load::{lld_directory, load};
use machine::Machine;

pub fn provide(providers: &mut Providers) {
    providers.set::<mir::backend>(|_, ()| mir::Backend(compile));
}

/// The processor and the features that LLVM makes a unit's code for, with `native` spelled out.
pub fn processor_of(unit: &CodegenUnit) -> Result<(String, String), Box<Diagnostic>> {
    if unit.processor.name.as_deref() == Some("native") {
        load::load()?;
    }
    Ok(machine::cpu_and_features(unit.target, &unit.processor))
}

/// Fails only if LLVM cannot be found, or refuses the text of an `asm!`.
pub fn compile(unit: &CodegenUnit, artifact: Artifact) -> Result<Vec<u8>, Box<Diagnostic>> {
    load::load()?;
    let emit = || {
        let heard = with_module(unit, |machine, llvm, _| {
            llvm.hearing_errors(|| machine.emit(&llvm.module, artifact))
        })?;
        heard.map_err(|complaints| Box::new(errors::bad_assembly(&complaints)))
    };
    if artifact == Artifact::AnnotatedAssembly(Syntax::Intel) {
        return passes::in_intel_syntax(emit);
    }
    let _quiet = passes::without_printing();
    emit()
}

/// Translates a unit, and hands the module to `work`.
fn with_module<R>(
    unit: &CodegenUnit,
    work: impl FnOnce(&Machine, &Builder, &unit::Anonymous) -> R,
) -> Result<R, Box<Diagnostic>> {
    load::load()?;
    let context = Context::create();
    let builder = Builder::new(&context, &unit.name);
    let machine = Machine::new(unit);
    machine.prepare(&builder.module);
    let constants = unit::translate(&builder, unit);
    Ok(work(&machine, &builder, &constants))
}

#[cfg(test)]
mod tests;
