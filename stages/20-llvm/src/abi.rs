//! The calling convention: how Rust arguments and results become LLVM ones.
//!
//! ```text
//! fn f(a: u8, b: &str, c: (), d: [u64; 4]) -> [u64; 4]
//!     =>    void @f(ptr %result, i8 %a, ptr %b.0, i64 %b.1, ptr %d)
//! ```
//!
//! A value travels by the shape of its layout. One or two scalars go in registers, and a value of
//! size zero does not go at all. Anything else goes as the address of memory that the callee may
//! use up. C agrees with this for scalars, which are all that may cross to it.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicType, FunctionType};
use types::layout::{Scalar, ScalarKind, Shape};
use types::{Abi, FnSig, Layout, Ty};

use crate::builder::Type;
use crate::unit::UnitEmitter;

/// How one value travels.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    Ignore,
    Scalar(Scalar),
    Pair(Scalar, Scalar),
    Indirect,
}

impl Pass {
    pub(crate) fn of(layout: &Layout) -> Pass {
        match layout.shape {
            Shape::Scalar(only) => Pass::Scalar(only),
            Shape::Pair(first, second) => Pass::Pair(first, second),
            Shape::Memory if layout.is_zero_sized() => Pass::Ignore,
            Shape::Memory => Pass::Indirect,
        }
    }

    /// The scalars that hold the value itself, each with its offset in the value.
    pub(crate) fn scalars(self) -> Vec<(u64, Scalar)> {
        match self {
            Pass::Scalar(only) => vec![(0, only)],
            Pass::Pair(first, second) => vec![(0, first), (second.offset_after(first), second)],
            Pass::Ignore | Pass::Indirect => Vec::new(),
        }
    }

    pub(crate) fn is_in_registers(self) -> bool {
        matches!(self, Pass::Scalar(_) | Pass::Pair(..))
    }
}

/// What a caller and its callee must agree on.
pub(crate) struct Signature<'ll> {
    pub(crate) ty: FunctionType<'ll>,
    pub(crate) attributes: Vec<(AttributeLoc, Attribute)>,
}

impl<'ll> UnitEmitter<'_, 'll> {
    pub(crate) fn pass(&self, ty: Ty) -> Pass {
        Pass::of(self.unit.layout(ty))
    }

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

    /// A function that `tracks_caller` takes its caller's `Location` after its other arguments.
    pub(crate) fn signature(&self, sig: FnSig, tracks_caller: bool) -> Signature<'ll> {
        let inputs = sig.inputs.iter().map(Some).chain(tracks_caller.then_some(None));
        self.lower_signature(inputs, Some(sig.output), sig.abi, sig.variadic)
    }

    /// `void f(ptr)`: drop glue in a vtable, or what `catch_unwind` calls.
    pub(crate) fn callback_signature(&self) -> Signature<'ll> {
        self.lower_signature([None], None, Abi::Rust, false)
    }

    /// An input of `None` is a bare address, and an output of `None` is nothing.
    pub(crate) fn lower_signature(
        &self,
        inputs: impl IntoIterator<Item = Option<Ty>>,
        output: Option<Ty>,
        abi: Abi,
        variadic: bool,
    ) -> Signature<'ll> {
        let mut parameters = Vec::new();
        let mut attributes = Vec::new();
        let mut parameter = |ty: Type<'ll>, promises: Vec<Attribute>| {
            let at = AttributeLoc::Param(parameters.len() as u32);
            attributes.extend(promises.into_iter().map(|promise| (at, promise)));
            parameters.push(ty.into());
        };
        let (pointer, output) = (self.llvm.pointer_type(), output.map(|ty| (ty, self.pass(ty))));
        if let Some((ty, Pass::Indirect)) = output {
            parameter(pointer, self.result_address_attributes(ty));
        }
        for input in inputs {
            match input.map(|ty| (ty, self.pass(ty))) {
                None => parameter(pointer, Vec::new()),
                Some((ty, Pass::Indirect)) => parameter(pointer, self.owned_memory_attributes(ty)),
                Some((ty, pass)) => {
                    for (offset, scalar) in pass.scalars() {
                        let mut promises = self.scalar_attributes(ty, scalar, abi);
                        promises.extend(self.reference_attributes(ty, offset));
                        parameter(self.register_type(scalar), promises);
                    }
                }
            }
        }
        let ty = match output {
            None | Some((_, Pass::Ignore | Pass::Indirect)) => {
                self.llvm.context.void_type().fn_type(&parameters, variadic)
            }
            Some((ty, Pass::Scalar(only))) => {
                let promises = self.scalar_attributes(ty, only, abi).into_iter();
                attributes.extend(promises.map(|promise| (AttributeLoc::Return, promise)));
                self.register_type(only).fn_type(&parameters, variadic)
            }
            Some((_, Pass::Pair(first, second))) => {
                let both = [self.register_type(first), self.register_type(second)];
                self.llvm.context.struct_type(&both, false).fn_type(&parameters, variadic)
            }
        };
        Signature { ty, attributes }
    }
}

pub(crate) fn never_null(scalar: Scalar) -> bool {
    0 < scalar.first && scalar.first <= scalar.last
}
