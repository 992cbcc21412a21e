//! Spells a [`Signature`] in LLVM's types and attributes, and calls a function that has it.
//!
//! ```text
//! fn f(a: u8, b: &str, d: [u64; 4]) -> [u64; 4]
//!     =>    void @f(ptr sret([32 x i8]) %result, i8 %a, ptr nonnull %b.0, i64 %b.1, ptr noalias %d)
//! ```

use base::Few;
use codegen::builder::{Block, Parameter, Role, Signature, Value, ValueKind};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicType, FunctionType};

use super::Translator;

impl<'ll> Translator<'_, 'll> {
    pub(super) fn call_or_invoke(
        &self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        landing_pad: Option<Block>,
    ) -> Few<Value> {
        // `codegen` calls a few of C's functions that the program has not declared.
        if let ValueKind::Address { symbol, .. } = callee.kind
            && !self.globals.borrow().contains_key(&symbol)
        {
            self.function_named(symbol, signature);
        }

        let ty = self.function_type(signature);
        let landing_pad = landing_pad.map(|pad| self.block(pad));
        let call = self.llvm.call(ty, self.value(callee), &self.values(arguments), landing_pad);
        for (at, attribute) in self.signature_attributes(signature) {
            call.add_attribute(at, attribute);
        }

        let Some(result) = call.try_as_basic_value().basic() else { return Few::new() };
        if let [only] = signature.results[..] {
            return base::few![self.number(only.ty, result)];
        }
        let parts = (0..).zip(&signature.results);
        parts.map(|(index, part)| self.number(part.ty, self.llvm.part(result, index))).collect()
    }

    pub(super) fn function_type(&self, signature: &Signature) -> FunctionType<'ll> {
        // The extra arguments of a variadic call have attributes, but are no part of the type.
        let is_variadic = signature.variadic_after.is_some();
        let declared = signature.variadic_after.unwrap_or(signature.parameters.len());
        let parameters = signature.parameters[..declared].iter();
        let parameters: Vec<_> = parameters.map(|parameter| self.ty(parameter.ty).into()).collect();

        // A function returns one value at most, so several come back as a struct.
        let context = self.llvm.context;
        let results: Few<_> = signature.results.iter().map(|result| self.ty(result.ty)).collect();
        match results[..] {
            [] => context.void_type().fn_type(&parameters, is_variadic),
            [only] => only.fn_type(&parameters, is_variadic),
            _ => context.struct_type(&results, false).fn_type(&parameters, is_variadic),
        }
    }

    pub(super) fn signature_attributes(
        &self,
        signature: &Signature,
    ) -> Vec<(AttributeLoc, Attribute)> {
        let mut all = Vec::new();
        for (position, parameter) in (0..).zip(&signature.parameters) {
            for attribute in self.parameter_attributes(parameter.role) {
                all.push((AttributeLoc::Param(position), attribute));
            }
        }
        if let [Parameter { role: Role::First(ty, only), .. }] = signature.results[..] {
            for attribute in self.register_attributes(ty, only) {
                all.push((AttributeLoc::Return, attribute));
            }
        }
        all
    }

    fn parameter_attributes(&self, role: Role) -> Vec<Attribute> {
        match role {
            Role::Plain => Vec::new(),
            Role::First(ty, register) => {
                [self.register_attributes(ty, register), self.reference_attributes(ty)].concat()
            }
            Role::Second(ty, register) => {
                [self.register_attributes(ty, register), self.length_attributes(ty)].concat()
            }
            Role::Owned(ty) => self.owned_memory_attributes(ty),
            Role::ResultAddress(ty) => self.result_address_attributes(ty),
            Role::StackCopy(ty) => self.stack_copy_attributes(ty),
        }
    }
}
