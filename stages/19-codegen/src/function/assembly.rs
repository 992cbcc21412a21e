//! An `asm!`: gets its inputs into registers, and its outputs back out.
//!
//! A vector is a struct to the rest of the compiler, so it goes in and out by way of memory.

use base::Origin;
use base::target::POINTER_SIZE;
use hir::Assembly;
use mir::Operand;
use types::{Ty, TyKind};

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::{Access, InlineAssembly, Type, Value};
use crate::errors;

impl FunctionEmitter<'_> {
    /// `result` is a tuple of the outputs and the number of a label, unless the instructions never
    /// return.
    pub(super) fn assembly(
        &self,
        assembly: Assembly,
        args: &[Operand],
        result: Ty,
        origin: Origin,
    ) -> Typed {
        let (inputs, constants) = args.split_at(args.len() - assembly.constants);
        let inputs: Vec<Value> =
            self.operands(inputs).into_iter().map(|input| self.in_register(input)).collect();
        let fields =
            if let TyKind::Tuple(fields) = result.kind() { fields.to_vec() } else { Vec::new() };
        let mut outputs: Vec<Type> = fields.iter().map(|&ty| self.operand_type(ty)).collect();
        outputs.pop_if(|_| assembly.labels > 0);

        let call = InlineAssembly { assembly, inputs: &inputs, outputs: &outputs, constants };
        let Ok(values) = self.builder.inline_assembly(&call) else {
            self.shared.fail(errors::no_assembler(origin, assembly.placement));
            return self.undefined(result);
        };
        if result.kind() == TyKind::Never {
            return self.undefined(result);
        }

        let fields = fields.iter().zip(values).map(|(&ty, value)| self.out_of_register(ty, value));
        self.combine(result, 0, &fields.collect::<Vec<_>>())
    }

    fn operand_type(&self, ty: Ty) -> Type {
        let size = self.unit.layout(ty).size;
        if size > POINTER_SIZE { Type::Vector(8 * size as u32) } else { self.scalar_type(ty) }
    }

    fn in_register(&self, value: Typed) -> Value {
        if let Form::Scalar(only) = value.form {
            return only;
        }
        let vector = self.spill(value);
        self.builder.load(self.operand_type(value.ty), vector.location(), Access::Plain)
    }

    fn out_of_register(&self, ty: Ty, value: Value) -> Typed {
        if !matches!(value.ty, Type::Vector(_)) {
            return Typed::of_scalar(ty, value);
        }
        let vector = self.slot(ty);
        self.builder.store(value, vector.location(), Access::Plain);
        self.load(vector.into())
    }
}
