//! The instructions that jump, call, return and unwind.

use base::bug;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::FunctionType;
use inkwell::values::{BasicValue, CallSiteValue, FunctionValue};

use super::{Block, Builder, Type, Value, built};

impl<'ll> Builder<'ll> {
    pub(crate) fn current_block(&self) -> Block<'ll> {
        self.raw.get_insert_block().expect("a function is being built")
    }

    pub(crate) fn current_function(&self) -> FunctionValue<'ll> {
        self.current_block().get_parent().expect("a block is in a function")
    }

    /// A new block, placed just after the current one.
    pub(crate) fn block(&self, name: &str) -> Block<'ll> {
        self.context.insert_basic_block_after(self.current_block(), name)
    }

    pub(crate) fn enter(&self, block: Block<'ll>) {
        self.raw.position_at_end(block);
    }

    pub(crate) fn jump(&self, to: Block<'ll>) {
        built(self.raw.build_unconditional_branch(to));
    }

    pub(crate) fn branch(&self, test: Value<'ll>, yes: Block<'ll>, no: Block<'ll>) {
        built(self.raw.build_conditional_branch(test.into_int_value(), yes, no));
    }

    pub(crate) fn switch(&self, on: Value<'ll>, cases: &[(u128, Block<'ll>)], other: Block<'ll>) {
        let case = |&(bits, block)| (self.int(on.get_type(), bits).into_int_value(), block);
        let cases: Vec<_> = cases.iter().map(case).collect();
        built(self.raw.build_switch(on.into_int_value(), other, &cases));
    }

    /// The value that was made in whichever of these blocks has just jumped here.
    pub(crate) fn phi(&self, incoming: &[(Value<'ll>, Block<'ll>)]) -> Value<'ll> {
        let phi = built(self.raw.build_phi(incoming[0].0.get_type(), ""));
        for (value, block) in incoming {
            phi.add_incoming(&[(value, *block)]);
        }
        phi.as_basic_value()
    }

    pub(crate) fn ret(&self, value: Option<Value<'ll>>) {
        built(self.raw.build_return(value.as_ref().map(|value| value as &dyn BasicValue)));
    }

    pub(crate) fn unreachable(&self) {
        built(self.raw.build_unreachable());
    }

    /// Calls a function. If it panics, control goes to `landing_pad`, or else leaves this function
    /// too. Building goes on where the call returns.
    pub(crate) fn call(
        &self,
        ty: FunctionType<'ll>,
        callee: Value<'ll>,
        arguments: &[Value<'ll>],
        landing_pad: Option<Block<'ll>>,
    ) -> CallSiteValue<'ll> {
        let callee = callee.into_pointer_value();
        let Some(landing_pad) = landing_pad else {
            let arguments: Vec<_> = arguments.iter().map(|&argument| argument.into()).collect();
            return built(self.raw.build_indirect_call(ty, callee, &arguments, ""));
        };
        let returned = self.block("returned");
        let call = self.raw.build_indirect_invoke(ty, callee, arguments, returned, landing_pad, "");
        self.enter(returned);
        built(call)
    }

    /// Calls one of LLVM's built-in functions. `overloads` picks among those of one name.
    pub(crate) fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'ll>],
        arguments: &[Value<'ll>],
    ) -> Option<Value<'ll>> {
        let declare = |found: Intrinsic| found.get_declaration(&self.module, overloads);
        let function = Intrinsic::find(name).and_then(declare);
        let function = function.unwrap_or_else(|| bug!("LLVM has no intrinsic `{name}`"));
        let callee = function.as_global_value().as_basic_value_enum();
        self.call(function.get_type(), callee, arguments, None).try_as_basic_value().basic()
    }

    /// An intrinsic that gives a value, and is overloaded on the type of its first argument.
    pub(crate) fn compute(&self, name: &str, arguments: &[Value<'ll>]) -> Value<'ll> {
        let result = self.intrinsic(name, &[arguments[0].get_type()], arguments);
        result.expect("the intrinsic gives a value")
    }

    /// What a landing pad receives: the exception, and a number that only C++ uses.
    fn exception_type(&self) -> Type<'ll> {
        self.context.struct_type(&[self.pointer_type(), self.int_type(32)], false).into()
    }

    /// Tells the unwinder how to read the current function's tables.
    fn use_personality(&self) -> FunctionValue<'ll> {
        const PERSONALITY: &str = "__gcc_personality_v0";
        let personality = self.module.get_function(PERSONALITY).unwrap_or_else(|| {
            self.module.add_function(PERSONALITY, self.context.i32_type().fn_type(&[], true), None)
        });
        self.current_function().set_personality_function(personality);
        personality
    }

    /// Starts a block that the unwinder jumps to, and gives the exception. One that `catches` need
    /// not resume unwinding.
    pub(crate) fn landing_pad(&self, catches: bool) -> Value<'ll> {
        let personality = self.use_personality();
        let anything = [self.pointer_type().const_zero()];
        let clauses = if catches { &anything[..] } else { &[] };
        let pad =
            self.raw.build_landing_pad(self.exception_type(), personality, clauses, !catches, "");
        built(self.raw.build_extract_value(built(pad).into_struct_value(), 0, ""))
    }

    pub(crate) fn resume(&self, exception: Value<'ll>) {
        self.use_personality();
        // The number says which C++ `catch` matched. We have only the one kind.
        let number = self.context.i32_type().const_zero().into();
        built(self.raw.build_resume(self.pack(&[exception, number])));
    }
}
