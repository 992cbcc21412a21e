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
use types::{Abi, FnSig, Layout};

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
    pub(crate) fn pass(&self, ty: types::Ty) -> Pass {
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
        let inputs = sig.inputs.iter().map(|ty| self.pass(ty));
        let location = tracks_caller.then_some(Pass::Scalar(Scalar::pointer()));
        let inputs: Vec<Pass> = inputs.chain(location).collect();
        self.lower_signature(&inputs, self.pass(sig.output), sig.abi, sig.variadic)
    }

    pub(crate) fn lower_signature(
        &self,
        inputs: &[Pass],
        output: Pass,
        abi: Abi,
        variadic: bool,
    ) -> Signature<'ll> {
        let mut parameters = Vec::new();
        let mut attributes = Vec::new();
        let mut parameter = |ty: Type<'ll>, attribute: Option<&str>| {
            let at = AttributeLoc::Param(parameters.len() as u32);
            attributes.extend(attribute.map(|name| (at, self.llvm.attribute(name))));
            parameters.push(ty.into());
        };
        let result_address = (output == Pass::Indirect).then_some(&output);
        for &input in result_address.into_iter().chain(inputs) {
            if input == Pass::Indirect {
                parameter(self.llvm.pointer_type(), Some("noalias"));
            }
            for (_, scalar) in input.scalars() {
                parameter(self.register_type(scalar), attribute_of(scalar, abi));
            }
        }
        let ty = match output {
            Pass::Ignore | Pass::Indirect => {
                self.llvm.context.void_type().fn_type(&parameters, variadic)
            }
            Pass::Scalar(only) => {
                let attribute = attribute_of(only, abi).map(|name| self.llvm.attribute(name));
                attributes.extend(attribute.map(|attribute| (AttributeLoc::Return, attribute)));
                self.register_type(only).fn_type(&parameters, variadic)
            }
            Pass::Pair(first, second) => {
                let both = [self.register_type(first), self.register_type(second)];
                self.llvm.context.struct_type(&both, false).fn_type(&parameters, variadic)
            }
        };
        Signature { ty, attributes }
    }
}

/// What LLVM should know about a scalar. C expects a small integer to be widened to an `int`.
fn attribute_of(scalar: Scalar, abi: Abi) -> Option<&'static str> {
    let is_widened = abi != Abi::Rust && scalar.size < 4;
    match scalar.kind {
        ScalarKind::Pointer if never_null(scalar) => Some("nonnull"),
        ScalarKind::Unsigned if is_widened => Some("zeroext"),
        ScalarKind::Signed if is_widened => Some("signext"),
        _ => None,
    }
}

pub(crate) fn never_null(scalar: Scalar) -> bool {
    0 < scalar.first && scalar.first <= scalar.last
}
