//! The second back end: a codegen unit in, Cranelift's IR and then machine code out.
//!
//! ```text
//! with_overflow(Add, Signed, x, 7)     =>     v1 = iconst.i32 7
//!                                             v2, v3 = sadd_overflow v0, v1
//! ```
//!
//! Cranelift is a code generator written in Rust. It does far less than LLVM, and so is quick and
//! easy to watch. It takes one function at a time, and knows nothing of files:
//!
//! | Module | Does |
//! |---|---|
//! | `translate` | Turns each call from `codegen` into *CLIF*, which is Cranelift's IR |
//! | `ssa` | Moves variables out of the stack frame and into values |
//! | `machine` | Has Cranelift choose instructions, and give each value a register |
//! | `elf` | Writes the object, with the tables for the unwinder and the debugger |
//! | `listing` | Shows the IR, the choice of registers, and the machine code |
//!
//! **Invariant:** [`compile`] asks no query, and touches no operating system. The same unit gives
//! the same bytes, on any thread.
//!
//! rustc does this in `rustc_codegen_cranelift`, which has a lowering of its own, and hands an
//! `asm!` to an outside assembler. We refuse one.

mod elf;
mod errors;
mod listing;
mod machine;
mod ssa;
mod stubs;
mod translate;

use base::Diagnostic;
use mir::Artifact;
use mir::unit::CodegenUnit;
use query::Providers;

use elf::ObjectFile;
pub use listing::{allocation_listing, assembly_listing, clif_listing};
use machine::Machine;
use translate::Purpose;

type Fallible<T> = Result<T, Box<Diagnostic>>;

pub fn provide(providers: &mut Providers) {
    providers.set::<mir::backend>(|_, ()| mir::Backend(compile));
}

/// An object is the only artifact that Cranelift makes.
pub fn compile(unit: &CodegenUnit, artifact: Artifact) -> Fallible<Vec<u8>> {
    if artifact != Artifact::Object {
        return Err(errors::only_objects().into());
    }
    let mut machine = Machine::new(unit);
    let module = translate::unit(unit, Purpose::Object)?;

    let mut object = ObjectFile::new(unit, &machine, &module.symbols);
    for data in &module.data {
        object.add_data(data);
    }
    for mut function in module.functions {
        let code = machine.compile(&mut function)?;
        object.add_function(&machine, &function, &code);
    }
    Ok(object.finish())
}
