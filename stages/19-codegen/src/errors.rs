//! What a back end may be unable to do.

use base::{Diagnostic, Origin};
use hir::Placement;

/// `asm!("nop")`, with a back end that has no assembler.
pub(crate) fn no_assembler(at: Origin, placement: Placement) -> Diagnostic {
    let name = match placement {
        Placement::Inline => "asm!",
        Placement::Naked => "naked_asm!",
        Placement::Global => "global_asm!",
    };
    Diagnostic::unsupported(at, format!("`{name}` with this back end, which has no assembler"))
        .help("leave out `-Z codegen-backend`, and LLVM will compile it")
}
