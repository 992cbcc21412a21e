//! An `asm!`: gets its inputs into registers, and its outputs back out.
//!
//! A vector is a struct to the rest of the compiler, so it goes in and out by way of memory.

use base::target::POINTER_SIZE;
use hir::Assembly;
use mir::Operand;
use types::{Ty, TyKind};

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::{Access, Block, Instructions, Type, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    /// `result` is a tuple of the outputs, unless the instructions never return.
    pub(super) fn assembly(&self, assembly: Assembly, args: &[Operand], result: Ty) -> Typed<'ll> {
        let inputs = self.operands(&args[..args.len() - assembly.constants]);
        let mut outputs: Vec<Ty> = match result.kind() {
            TyKind::Tuple(fields) => fields.to_vec(),
            _ => Vec::new(),
        };
        let label_number = outputs.pop_if(|_| assembly.labels > 0);

        let operands = outputs.iter().copied().chain(inputs.iter().map(|input| input.ty));
        let instructions = Instructions {
            text: self.shared.assembly_text(assembly, args),
            constraints: self.constraints(assembly, operands),
            is_att_syntax: assembly.is_att_syntax,
            uses_stack: assembly.uses_stack,
        };
        let inputs: Vec<Value> = inputs.iter().map(|&input| self.in_register(input)).collect();
        let types: Vec<Type> = outputs.iter().map(|&ty| self.operand_type(ty)).collect();
        let labels: Vec<Block> = (0..assembly.labels).map(|_| self.llvm.block("label")).collect();
        let values = self.llvm.assembly(instructions, &inputs, &types, &labels);
        if result.kind() == TyKind::Never {
            return self.undefined(result);
        }

        let taken = label_number.map(|ty| Typed::of_scalar(ty, self.taken_label(&labels)));
        let fields = outputs.iter().zip(values).map(|(&ty, value)| self.out_of_register(ty, value));
        self.combine(result, 0, &fields.chain(taken).collect::<Vec<_>>())
    }

    /// LLVM wants `{ymm0}` where the operand has 32 bytes, and only now are the types known.
    fn constraints(&self, assembly: Assembly, mut operands: impl Iterator<Item = Ty>) -> String {
        let fit = |entry: &str| match operands.next().map(|ty| self.unit.layout(ty).size) {
            Some(32) => entry.replace("xmm", "ymm"),
            Some(64) => entry.replace("xmm", "zmm"),
            Some(_) | None => entry.to_owned(),
        };
        assembly.constraints.as_str().split(',').map(fit).collect::<Vec<_>>().join(",")
    }

    /// Joins the paths again. Gives 0 on the one without a jump, and 1 and up on the others.
    fn taken_label(&self, labels: &[Block<'ll>]) -> Value<'ll> {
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

    fn operand_type(&self, ty: Ty) -> Type<'ll> {
        let size = self.unit.layout(ty).size;
        if size > POINTER_SIZE { self.llvm.vector_type(size) } else { self.scalar_type(ty) }
    }

    fn in_register(&self, value: Typed<'ll>) -> Value<'ll> {
        if let Form::Scalar(only) = value.form {
            return only;
        }
        let vector = self.spill(value);
        self.llvm.load(self.operand_type(value.ty), vector.pointer, vector.align, Access::Plain)
    }

    fn out_of_register(&self, ty: Ty, value: Value<'ll>) -> Typed<'ll> {
        if !value.is_vector_value() {
            return Typed::of_scalar(ty, value);
        }
        let vector = self.slot(ty);
        self.llvm.store(value, vector.pointer, vector.align, Access::Plain);
        self.load(vector.into())
    }
}
