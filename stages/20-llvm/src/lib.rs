//! The usual back end: a codegen unit in, LLVM IR and then machine code out.
//!
//! ```text
//! with_overflow(Add, Signed, x, 7)
//!     =>    %0 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %x, i32 7)
//! ```
//!
//! `codegen` has taken Rust's types apart, and `translate` turns each of its calls into an
//! instruction or two. `machine` then has LLVM optimise those. The rest of the crate finds out what
//! LLVM did, and why.
//!
//! **Invariant:** [`compile`] asks no query. The same unit gives the same bytes, on any thread.
//!
//! rustc does this in `rustc_codegen_llvm`. It also optimises across units. We do not.

mod builder;
mod debug_info;
mod errors;
mod fates;
mod history;
mod listing;
mod load;
mod machine;
mod passes;
mod translate;

use base::{Arch, Diagnostic};
use codegen::Lowering;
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
    compile_with(codegen::lower, unit, artifact)
}

pub fn compile_with(
    lower: Lowering,
    unit: &CodegenUnit,
    artifact: Artifact,
) -> Result<Vec<u8>, Box<Diagnostic>> {
    load::load()?;
    let emit = || {
        let heard = with_module(lower, unit, |machine, llvm, _| {
            llvm.hearing_errors(|| machine.emit(&llvm.module, artifact))
        })?;
        heard.map_err(|complaints| Box::new(errors::bad_assembly(&complaints)))
    };
    if artifact == Artifact::AnnotatedAssembly(Syntax::Intel) && unit.target.arch == Arch::X86_64 {
        return passes::in_intel_syntax(emit);
    }
    let _quiet = passes::without_printing();
    emit()
}

/// Translates a unit, and hands the module to `work`.
fn with_module<R>(
    lower: Lowering,
    unit: &CodegenUnit,
    work: impl FnOnce(&Machine, &Builder, &codegen::Addresses) -> R,
) -> Result<R, Box<Diagnostic>> {
    load::load()?;
    let context = Context::create();
    let builder = Builder::new(&context, &unit.name);
    let machine = Machine::new(unit);
    machine.prepare(&builder.module);
    let constants = translate::unit(lower, &builder, unit)?;
    Ok(work(&machine, &builder, &constants))
}

#[cfg(test)]
mod tests;
