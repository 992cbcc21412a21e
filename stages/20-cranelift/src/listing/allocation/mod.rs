//! `show regalloc`: a function's instructions with virtual registers, and then with real ones.
//!
//! ```text
//! ││┬   xorl %v207, (%v208 <- %v207)                  xorl %eax, %eax
//! │││                                        =>       movq %rax, %r12      ; move total
//! ├││   call double (%v192 in %rdi)                   call double
//! ```
//!
//! Choosing instructions and choosing registers are two steps. The first takes a new *virtual*
//! register for each result. The second finds a real one for each, or a place on the stack, and
//! adds whatever moves that takes.
//!
//! `log` hears of both from Cranelift, and `code` reads what it heard. `liveness` and `gutter` draw
//! the first half of the listing, and `moves` and `reasons` explain the second.

mod code;
mod gutter;
mod liveness;
mod log;
mod moves;
mod real_registers;
mod reasons;
mod rows;
mod virtual_registers;

use base::{Listing, Reasons};
use cranelift_codegen::ir::{DebugTag, Function};
use cranelift_codegen::isa::TargetIsa;

use super::Subject;
use crate::machine::Machine;
use crate::{Fallible, errors};
use code::Code;
use liveness::Liveness;

/// All that is known of one function's allocation.
struct Story<'a> {
    subject: &'a Subject<'a>,
    isa: &'a dyn TargetIsa,
    code: Code,
    liveness: Liveness,
}

pub(super) fn listing(machine: &mut Machine, subject: &mut Subject) -> Fallible<Listing> {
    machine.prepare(&mut subject.clif, &Reasons::default());
    tag_instructions(&mut subject.clif.ir);
    let heard = log::during(|| machine.generate(&subject.clif));
    let (compiled, log) = heard.ok_or_else(errors::log_is_taken)?;
    let allocated = compiled?.vcode.expect("a machine that is watched keeps its text");

    let code = Code::read(&log, &subject.clif, &machine.allocator.output.edits);
    let story = Story { subject, isa: &*machine.isa, liveness: Liveness::of(&code), code };
    let mut rows = virtual_registers::rows(&story);
    rows.extend(real_registers::rows(&story, &allocated));
    Ok(rows::listing(subject, rows))
}

/// The log says which of the machine's instructions came of each that has a tag.
fn tag_instructions(function: &mut Function) {
    let Function { stencil, .. } = function;
    for block in stencil.layout.blocks() {
        for instruction in stencil.layout.block_insts(block) {
            stencil.debug_tags.set(instruction, [DebugTag::User(instruction.as_u32())]);
        }
    }
}
