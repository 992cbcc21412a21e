//! Spells a function's [`FnAbi`] in LLVM's types.
//!
//! ```text
//! fn f(a: u8, b: &str, c: (), d: [u64; 4]) -> [u64; 4]
//!     =>    void @f(ptr %result, i8 %a, ptr %b.0, i64 %b.1, ptr %d)
//! ```
//!
//! The layout stage has decided how each value travels. LLVM then picks the machine's registers.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicMetadataTypeEnum, BasicType, FunctionType};
use types::Ty;
use types::fn_abi::{ArgAbi, Bank, Chunk, FnAbi, PassMode, Register};
use types::layout::{Scalar, ScalarKind};

use crate::builder::Type;
use crate::unit::UnitEmitter;

/// What a caller and its callee must agree on.
pub(crate) struct Signature<'ll> {
    pub(crate) ty: FunctionType<'ll>,
    pub(crate) attributes: Vec<(AttributeLoc, Attribute)>,
}

/// The parameters of a signature so far.
#[derive(Default)]
struct Parameters<'ll> {
    types: Vec<BasicMetadataTypeEnum<'ll>>,
    attributes: Vec<(AttributeLoc, Attribute)>,
}

impl<'ll> Parameters<'ll> {
    fn push(&mut self, ty: Type<'ll>, attributes: Vec<Attribute>) {
        let at = AttributeLoc::Param(self.types.len() as u32);
        self.attributes.extend(attributes.into_iter().map(|attribute| (at, attribute)));
        self.types.push(ty.into());
    }
}

impl<'ll> UnitEmitter<'_, 'll> {
    /// The type of a scalar in a register. A `bool` is one bit there, and one byte in memory.
    pub(crate) fn register_type(&self, scalar: Scalar) -> Type<'ll> {
        if scalar.is_bool() { self.llvm.int_type(1) } else { self.memory_type(scalar) }
    }

    pub(crate) fn memory_type(&self, scalar: Scalar) -> Type<'ll> {
        match scalar.kind {
            ScalarKind::Unsigned | ScalarKind::Signed => self.llvm.int_type(8 * scalar.size),
            ScalarKind::Float if scalar.size == 4 => self.llvm.context.f32_type().into(),
            ScalarKind::Float => self.llvm.context.f64_type().into(),
            ScalarKind::Pointer => self.llvm.pointer_type(),
        }
    }

    /// Any type will do that has the right size and goes in the right registers. So two `f32`s
    /// travel as one `double`.
    pub(crate) fn chunk_type(&self, chunk: Chunk) -> Type<'ll> {
        match chunk.bank {
            Bank::Integer => self.llvm.int_type(8 * chunk.size),
            Bank::Float if chunk.size == 8 => self.llvm.context.f64_type().into(),
            Bank::Float => self.llvm.vector_type(chunk.size),
        }
    }

    pub(crate) fn signature(&self, abi: &FnAbi) -> Signature<'ll> {
        let pointer = self.llvm.pointer_type();
        let mut parameters = Parameters::default();
        if abi.result.mode == PassMode::Indirect {
            parameters.push(pointer, self.result_address_attributes(abi.result.ty));
        }
        let declared = abi.variadic_after.unwrap_or(abi.arguments.len());
        let (declared, extra) = abi.arguments.split_at(declared);
        for &argument in declared {
            self.add_argument(&mut parameters, argument);
        }
        if abi.takes_location {
            parameters.push(pointer, Vec::new());
        }

        // The extra arguments of a variadic call have attributes, but are no part of the type.
        let count = parameters.types.len();
        for &argument in extra {
            self.add_argument(&mut parameters, argument);
        }
        let Parameters { mut types, mut attributes } = parameters;
        types.truncate(count);

        if let PassMode::Direct(only) = abi.result.mode {
            let promises = self.register_attributes(abi.result.ty, only).into_iter();
            attributes.extend(promises.map(|promise| (AttributeLoc::Return, promise)));
        }
        let is_variadic = abi.variadic_after.is_some();
        let ty = match self.return_type(abi.result.mode) {
            Some(result) => result.fn_type(&types, is_variadic),
            None => self.llvm.context.void_type().fn_type(&types, is_variadic),
        };
        Signature { ty, attributes }
    }

    /// `void f(ptr)`: drop glue in a vtable, or what `catch_unwind` calls.
    pub(crate) fn callback_signature(&self) -> Signature<'ll> {
        let ty = self.llvm.context.void_type().fn_type(&[self.llvm.pointer_type().into()], false);
        Signature { ty, attributes: Vec::new() }
    }

    fn add_argument(&self, parameters: &mut Parameters<'ll>, ArgAbi { ty, mode }: ArgAbi) {
        let pointer = self.llvm.pointer_type();
        match mode {
            PassMode::Ignore => {}
            PassMode::Direct(only) => {
                self.add_register(parameters, ty, only, self.reference_attributes(ty));
            }
            PassMode::Pair(first, second) => {
                self.add_register(parameters, ty, first, self.reference_attributes(ty));
                self.add_register(parameters, ty, second, self.length_attributes(ty));
            }
            PassMode::Indirect => parameters.push(pointer, self.owned_memory_attributes(ty)),
            PassMode::Receiver => parameters.push(pointer, Vec::new()),
            PassMode::Chunks(..) => {
                for chunk in mode.chunks() {
                    parameters.push(self.chunk_type(chunk), Vec::new());
                }
            }
            PassMode::OnStack => parameters.push(pointer, self.stack_copy_attributes(ty)),
        }
    }

    /// `if_reference` is what the register promises besides, if `ty` is a reference.
    fn add_register(
        &self,
        parameters: &mut Parameters<'ll>,
        ty: Ty,
        register: Register,
        if_reference: Vec<Attribute>,
    ) {
        let mut attributes = self.register_attributes(ty, register);
        attributes.extend(if_reference);
        parameters.push(self.register_type(register.scalar), attributes);
    }

    /// A function returns one value at most, so a pair comes back as a struct.
    fn return_type(&self, mode: PassMode) -> Option<Type<'ll>> {
        let both = |first, second| self.llvm.context.struct_type(&[first, second], false).into();
        Some(match mode {
            PassMode::Ignore | PassMode::Indirect | PassMode::Receiver | PassMode::OnStack => {
                return None;
            }
            PassMode::Direct(only) => self.register_type(only.scalar),
            PassMode::Pair(first, second) => {
                both(self.register_type(first.scalar), self.register_type(second.scalar))
            }
            PassMode::Chunks(only, None) => self.chunk_type(only),
            PassMode::Chunks(first, Some(second)) => {
                both(self.chunk_type(first), self.chunk_type(second))
            }
        })
    }
}
