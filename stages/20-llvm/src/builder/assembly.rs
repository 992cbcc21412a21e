//! The program's own instructions, which LLVM treats as a function that it cannot see into.
//!
//! They are only text until machine code is made. So a mistake in them is the one error in a
//! program that is found as late as here.

use std::ffi::{CStr, c_void};

use inkwell::InlineAsmDialect;
use inkwell::context::AsContextRef;
use inkwell::llvm_sys::LLVMDiagnosticSeverity::LLVMDSError;
use inkwell::llvm_sys::core as c_api;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;
use inkwell::types::{AsTypeRef, BasicType, FunctionType};
use inkwell::values::AsValueRef;

use super::{Block, Builder, Type, Value};

/// An [`hir::Assembly`] in which all that depends on one call's operands has been filled in.
pub(crate) struct Instructions {
    pub text: String,
    pub constraints: String,
    /// Otherwise it is the one that LLVM writes for the target.
    pub is_intel_syntax: bool,
    pub uses_stack: bool,
}

impl<'ll> Builder<'ll> {
    /// Runs the instructions on `inputs`, and gives one value for each of `outputs`. They may jump
    /// to one of the `labels`. Building goes on where they do not.
    pub(crate) fn assembly(
        &self,
        instructions: Instructions,
        inputs: &[Value<'ll>],
        outputs: &[Type<'ll>],
        labels: &[Block<'ll>],
    ) -> Vec<Value<'ll>> {
        let parameters: Vec<_> = inputs.iter().map(|input| input.get_type().into()).collect();
        let ty = match outputs {
            [] => self.context.void_type().fn_type(&parameters, false),
            [only] => only.fn_type(&parameters, false),
            several => self.context.struct_type(several, false).fn_type(&parameters, false),
        };

        let Instructions { text, constraints, is_intel_syntax, uses_stack } = instructions;
        let dialect = if is_intel_syntax { InlineAsmDialect::Intel } else { InlineAsmDialect::ATT };
        let has_effects = true;
        let function = self.context.create_inline_asm(
            ty,
            text,
            constraints,
            has_effects,
            uses_stack,
            Some(dialect),
            false,
        );

        // With a label, no output is ever read.
        if !labels.is_empty() {
            self.call_and_branch(ty, function.into(), inputs, labels);
            return outputs.iter().map(|ty| ty.const_zero()).collect();
        }
        let Some(result) =
            self.call(ty, function.into(), inputs, None).try_as_basic_value().basic()
        else {
            return Vec::new();
        };
        if outputs.len() == 1 {
            return vec![result];
        }
        (0..outputs.len() as u32).map(|index| self.part(result, index)).collect()
    }

    /// LLVM's `callbr`, for which inkwell has no method.
    fn call_and_branch(
        &self,
        ty: FunctionType<'ll>,
        callee: Value<'ll>,
        inputs: &[Value<'ll>],
        labels: &[Block<'ll>],
    ) {
        let next = self.block("no_jump");
        let mut inputs: Vec<_> = inputs.iter().map(Value::as_value_ref).collect();
        let mut labels: Vec<_> = labels.iter().map(Block::as_mut_ptr).collect();
        // SAFETY: all of these are alive, and each list is given with its length.
        unsafe {
            c_api::LLVMBuildCallBr(
                self.raw.as_mut_ptr(),
                ty.as_type_ref(),
                callee.as_value_ref(),
                next.as_mut_ptr(),
                labels.as_mut_ptr(),
                labels.len() as u32,
                inputs.as_mut_ptr(),
                inputs.len() as u32,
                std::ptr::null_mut(),
                0,
                c"".as_ptr(),
            );
        }
        self.enter(next);
    }

    /// Does `work`, or else gives what the assembler has said against it. Unheard, LLVM would exit.
    pub(crate) fn hearing_errors<R>(&self, work: impl FnOnce() -> R) -> Result<R, Vec<String>> {
        let mut errors: Vec<String> = Vec::new();
        // SAFETY: the handler is taken away again before `errors` is next used.
        let listen = |handler, errors: *mut Vec<String>| unsafe {
            c_api::LLVMContextSetDiagnosticHandler(
                self.context.as_ctx_ref(),
                handler,
                errors.cast(),
            );
        };
        listen(Some(hear), &mut errors);
        let result = work();
        listen(None, std::ptr::null_mut());
        if errors.is_empty() { Ok(result) } else { Err(errors) }
    }
}

extern "C" fn hear(diagnostic: LLVMDiagnosticInfoRef, errors: *mut c_void) {
    // SAFETY: `errors` is the list that `hearing_errors` lent to LLVM, and the text is ours to free.
    unsafe {
        if c_api::LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError {
            let text = c_api::LLVMGetDiagInfoDescription(diagnostic);
            (*errors.cast::<Vec<String>>())
                .push(CStr::from_ptr(text).to_string_lossy().into_owned());
            c_api::LLVMDisposeMessage(text);
        }
    }
}
