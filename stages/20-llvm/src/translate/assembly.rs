//! An `asm!` among the instructions of a function.

use base::Arch;
use base::target::POINTER_SIZE;
use codegen::builder::{InlineAssembly, Type, Value};
use inkwell::values::InstructionOpcode as Opcode;

use super::Translator;
use crate::builder::{self as ll, Instructions};

impl<'ll> Translator<'_, 'll> {
    pub(super) fn assembly(&self, call: &InlineAssembly) -> Vec<Value> {
        let InlineAssembly { assembly, inputs, outputs, constants } = *call;
        let arch = self.unit.target.arch;
        let (constraints, carriers) = fitted(arch, call);
        let instructions = Instructions {
            text: self.assembly_text(assembly, constants),
            constraints,
            is_intel_syntax: arch == Arch::X86_64 && !assembly.is_att_syntax,
            uses_stack: assembly.uses_stack,
        };

        let (of_outputs, of_inputs) = carriers.split_at(outputs.len());
        let carried =
            |(&input, &to): (&Value, &Type)| self.resized(self.value(input), input.ty, to);
        let inputs: Vec<ll::Value> = inputs.iter().zip(of_inputs).map(carried).collect();
        let types: Vec<ll::Type> = of_outputs.iter().map(|&ty| self.ty(ty)).collect();
        let labels: Vec<ll::Block> =
            (0..assembly.labels).map(|_| self.llvm.block("label")).collect();
        let results = self.llvm.assembly(instructions, &inputs, &types, &labels);

        let results = results.into_iter().zip(of_outputs).zip(outputs);
        let results =
            results.map(|((result, &from), &ty)| self.number(ty, self.resized(result, from, ty)));
        let mut results: Vec<Value> = results.collect();
        if !labels.is_empty() {
            results.push(self.number(Type::USIZE, self.taken_label(&labels)));
        }
        results
    }

    /// The same low bits, as a wider or a narrower type.
    fn resized(&self, value: ll::Value<'ll>, from: Type, to: Type) -> ll::Value<'ll> {
        if from == to {
            return value;
        }
        let cast = |opcode, value, ty| self.llvm.cast(opcode, value, self.ty(ty));
        let to_bits = if from == Type::Pointer { Opcode::PtrToInt } else { Opcode::BitCast };
        let resize = if from.bits() < to.bits() { Opcode::ZExt } else { Opcode::Trunc };
        let from_bits = if to == Type::Pointer { Opcode::IntToPtr } else { Opcode::BitCast };

        let bits = cast(to_bits, value, Type::Int(from.bits()));
        cast(from_bits, cast(resize, bits, Type::Int(to.bits())), to)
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

/// The constraints, and the type in which each output and then each input is to travel. LLVM wants
/// the two to agree in size, and only now are the operands' types known.
fn fitted(arch: Arch, call: &InlineAssembly) -> (String, Vec<Type>) {
    let mut entries: Vec<String> =
        call.assembly.constraints.as_str().split(',').map(str::to_owned).collect();
    let inputs = call.inputs.iter().map(|input| input.ty);

    let mut carriers: Vec<Type> = Vec::new();
    for (entry, ty) in entries.iter_mut().zip(call.outputs.iter().copied().chain(inputs)) {
        let (fitted, carrier) = match arch {
            Arch::X86_64 => (fitted_to_x86(entry, ty), ty),
            Arch::AArch64 => fitted_to_arm(entry, ty, &carriers),
        };
        *entry = fitted;
        carriers.push(carrier);
    }
    (entries.join(","), carriers)
}

fn fitted_to_x86(entry: &str, ty: Type) -> String {
    match ty.size() {
        32 => entry.replace("xmm", "ymm"),
        64 => entry.replace("xmm", "zmm"),
        _ => entry.to_owned(),
    }
}

/// Arm's registers have no parts to write alone, so an operand is given the whole of one.
fn fitted_to_arm(entry: &str, ty: Type, earlier: &[Type]) -> (String, Type) {
    let register = entry.trim_start_matches(['=', '&']);
    let carrier = match register.parse::<usize>() {
        // It is in the same register as that output.
        Ok(output) => earlier[output],
        Err(_) if matches!(register, "w" | "x") || register.starts_with("{v") => Type::Vector(128),
        Err(_) if ty.size() < POINTER_SIZE => Type::USIZE,
        Err(_) => ty,
    };
    (entry.replace("{v", "{q"), carrier)
}
