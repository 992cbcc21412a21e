//! Finishes the text of the program's own instructions, and places those that are in no function.
//!
//! ```text
//! "add rax, ${const:0}", "jmp ${const:1}"      =>      add rax, 32
//!                                                      jmp "_ZN3app6helper17h5c1e0f3a9b7d2e41E"
//! ```
//!
//! LLVM never sees a naked function as a function, so it cannot add to one. It is only told that
//! the symbol exists, and the assembler defines it.

use base::{Arch, bug};
use codegen::number_at;
use hir::{Assembly, Placement};
use mir::unit::{Function, Linkage};
use mir::{Constant, ConstantKind, Operand};
use types::{PointerTarget, TyKind};

use super::Translator;

impl Translator<'_, '_> {
    /// The instructions, with each constant written in.
    pub(super) fn assembly_text(&self, assembly: Assembly, constants: &[Operand]) -> String {
        let constants: Vec<String> =
            constants.iter().map(|&operand| self.spelled(operand)).collect();

        // Inside a function, LLVM has placeholders of its own still to fill.
        let dollar = if assembly.placement == Placement::Inline { "$$" } else { "$" };
        let fill = |piece: &str| {
            let mut piece = piece.to_owned();
            for (number, text) in constants.iter().enumerate() {
                piece = piece.replace(&format!("${{const:{number}}}"), &text.replace('$', dollar));
            }
            piece
        };
        assembly.template.as_str().split("$$").map(fill).collect::<Vec<_>>().join(dollar)
    }

    fn spelled(&self, operand: Operand) -> String {
        let Operand::Constant(Constant { ty, kind }) = operand else {
            bug!("a `const` block should be a constant operand")
        };
        let size = self.unit.layout(ty).size;
        let bits = match kind {
            ConstantKind::Scalar(bits) => bits,
            ConstantKind::Static(def) => return self.symbol_in_text(PointerTarget::Static(def)),
            ConstantKind::Evaluated(memory) => match memory.pointers.first() {
                Some(&(_, target)) => return self.symbol_in_text(target),
                None => number_at(&memory, 0, size),
            },
            ConstantKind::ZeroSized
            | ConstantKind::Bytes(_)
            | ConstantKind::Generic(_)
            | ConstantKind::Unevaluated(_) => bug!("{kind:?} is no number and no address"),
        };

        let unused_bits = 128 - 8 * size;
        if matches!(ty.kind(), TyKind::Int(int) if int.is_signed()) {
            ((bits << unused_bits) as i128 >> unused_bits).to_string()
        } else {
            bits.to_string()
        }
    }

    /// LLVM does not read the text, so it must be told that the symbol is in use.
    fn symbol_in_text(&self, target: PointerTarget) -> String {
        let symbol = match target {
            PointerTarget::Function(instance) => self.unit.functions[&instance].symbol,
            PointerTarget::Static(def) => self.unit.statics[&def].symbol,
            PointerTarget::Memory(_) | PointerTarget::VTable(..) => bug!("`sym` names an item"),
        };
        self.named_in_text.borrow_mut().insert(self.global(symbol));
        quoted(symbol.as_str())
    }

    /// What the assembler is to be given for a naked function, or for a `global_asm!`.
    pub(super) fn naked_text(&self, function: &Function) -> String {
        let (linkage, body) = function.definition.as_ref().expect("the unit defines it");
        let (assembly, constants) = self.unit.only_assembly(body);
        let mut text = self.assembly_text(assembly, constants);
        if assembly.placement == Placement::Naked {
            text = as_function(function, *linkage, &text);
        }
        match self.unit.target.arch {
            Arch::X86_64 if assembly.is_att_syntax => format!(".att_syntax\n{text}\n.att_syntax\n"),
            Arch::X86_64 => format!(".intel_syntax\n{text}\n.att_syntax\n"),
            Arch::AArch64 => text + "\n",
        }
    }
}

/// What LLVM writes round the instructions of any other function.
fn as_function(function: &Function, linkage: Linkage, instructions: &str) -> String {
    let symbol = quoted(function.symbol.as_str());
    let section = match function.section {
        Some(chosen) => quoted(chosen.as_str()),
        None => quoted(&format!(".text.{}", function.symbol)),
    };
    let binding = match linkage {
        Linkage::External => ".globl",
        Linkage::Internal => ".local",
        Linkage::Weak => ".weak",
    };
    format!(
        ".pushsection {section},\"ax\",@progbits\n.balign 16\n{binding} {symbol}\n\
         .type {symbol},@function\n{symbol}:\n{instructions}\n.size {symbol},.-{symbol}\n.popsection"
    )
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}
