//! An `asm!` among the instructions of a function.

use base::Arch;
use codegen::builder::{InlineAssembly, Type, Value};

use super::Translator;
use crate::builder::{self as ll, Instructions};

impl<'ll> Translator<'_, 'll> {
    pub(super) fn assembly(&self, call: &InlineAssembly) -> Vec<Value> {
        let InlineAssembly { assembly, inputs, outputs, constants } = *call;
        let arch = self.unit.target.arch;
        let instructions = Instructions {
            text: self.assembly_text(assembly, constants),
            constraints: constraints(arch, call),
            is_intel_syntax: arch == Arch::X86_64 && !assembly.is_att_syntax,
            uses_stack: assembly.uses_stack,
        };
        let types: Vec<ll::Type> = outputs.iter().map(|&ty| self.ty(ty)).collect();
        let labels: Vec<ll::Block> =
            (0..assembly.labels).map(|_| self.llvm.block("label")).collect();
        let results = self.llvm.assembly(instructions, &self.values(inputs), &types, &labels);

        let results = outputs.iter().zip(results).map(|(&ty, result)| self.number(ty, result));
        let mut results: Vec<Value> = results.collect();
        if !labels.is_empty() {
            results.push(self.number(Type::USIZE, self.taken_label(&labels)));
        }
        results
    }

    /// Joins the paths again. Gives 0 on the one without a jump, and 1 and up on the others.
    fn taken_label(&self, labels: &[ll::Block<'ll>]) -> ll::Value<'ll> {
        let llvm = self.llvm;
        let joined = llvm.block("joined");
        let paths = [llvm.current_block()].into_iter().chain(labels.iter().copied());
        let numbered: Vec<_> = (0..).map(|number| llvm.usize(number)).zip(paths).collect();
        for &(_, path) in &numbered {
            llvm.enter(path);
            llvm.jump(joined);
        }
        llvm.enter(joined);
        llvm.phi(&numbered)
    }
}

/// LLVM wants the part of a register that the operand fills, and only now are the types known.
fn constraints(arch: Arch, call: &InlineAssembly) -> String {
    let inputs = call.inputs.iter().map(|input| input.ty);
    let mut operands = call.outputs.iter().copied().chain(inputs);
    let fit = |entry: &str| match operands.next() {
        Some(operand) => fitted(arch, entry, operand.size()),
        None => entry.to_owned(),
    };
    call.assembly.constraints.as_str().split(',').map(fit).collect::<Vec<_>>().join(",")
}

/// `{xmm0}` becomes `{ymm0}` for 32 bytes, and `{x0}` becomes `{w0}` for 4.
fn fitted(arch: Arch, entry: &str, size: u64) -> String {
    match arch {
        Arch::X86_64 => match size {
            32 => entry.replace("xmm", "ymm"),
            64 => entry.replace("xmm", "zmm"),
            _ => entry.to_owned(),
        },
        Arch::AArch64 => {
            let vector = ["{b", "{h", "{s", "{d", "{q"][size.ilog2() as usize];
            let entry = entry.replace("{v", vector);
            if size < 8 { entry.replace("{x", "{w").replace("{lr}", "{w30}") } else { entry }
        }
    }
}
