//! The intrinsics that count an integer's bits, and those that compute with floats. Unchecked
//! arithmetic needs none of its own: the library does it with `assume`.

use base::bug;
use hir::intrinsic::{BitOp, FloatOp};
use mir::arithmetic;
use types::{FloatTy, Ty, TyKind};

use super::Call;
use crate::errors::Undefined;
use crate::machine::{Fallible, Machine};
use crate::memory::Word;
use crate::places::Value;

impl Machine<'_> {
    pub(super) fn bit_op(&mut self, op: BitOp, call: Call) -> Fallible {
        let TyKind::Int(int) = call.ty.kind() else { bug!("`{}` should be an integer", call.ty) };
        let [Word { bits, .. }] = self.words(call)?;

        // The number lies at the low end of 128 bits, under this many zeros.
        let unused = 128 - int.bits();
        let result: u128 = match op {
            BitOp::CountOnes => bits.count_ones().into(),
            BitOp::LeadingZeros => (bits.leading_zeros() - unused).into(),
            BitOp::TrailingZeros => bits.trailing_zeros().min(int.bits()).into(),
            BitOp::SwapBytes => bits.swap_bytes() >> unused,
            BitOp::ReverseBits => bits.reverse_bits() >> unused,
        };
        self.write(call.destination, Value::Word(result.into()))
    }

    /// An `assume` has failed. If it is the one in a method such as `unchecked_add`, the fault is
    /// told as that call, with its numbers.
    pub(super) fn broken_promise(&mut self) -> Fallible<Undefined> {
        let function = self.frame().function.clone();
        let method = function.body.def.name();
        let is_arithmetic =
            method.as_str().starts_with("unchecked_") || method == "to_int_unchecked";
        if function.is_users || !is_arithmetic {
            return Ok(Undefined::BrokenPromise);
        }

        let mut operands = Vec::new();
        for param in function.body.args() {
            let place = self.place(param.into())?;
            operands.push(self.describe(place));
        }
        Ok(Undefined::UncheckedOverflow { method, operands, ty: function.body.return_ty() })
    }

    pub(super) fn float_op(&mut self, op: FloatOp, call: Call) -> Fallible {
        let args: [Word; 3] = self.words(call)?;
        let result = compute(op, call.ty, args.map(|arg| arg.bits));
        self.write(call.destination, Value::Word(result.into()))
    }
}

/// An `f32` is computed as an `f64` where rounding twice gives the same as rounding once.
fn compute(op: FloatOp, ty: Ty, args: [u128; 3]) -> u128 {
    let [x, y, z] = args.map(|bits| ty.float_value(bits).expect("the type is a float"));
    let is_single = ty.kind() == TyKind::Float(FloatTy::F32);
    let exponent = args[1] as i32;
    let sign: u128 = if is_single { 1 << 31 } else { 1 << 63 };
    let value = match op {
        // These two change one bit, even of a NaN, whose others might not survive a conversion.
        FloatOp::Abs => return args[0] & !sign,
        FloatOp::CopySign => return (args[0] & !sign) | (args[1] & sign),

        FloatOp::Sqrt => x.sqrt(),
        FloatOp::Floor => x.floor(),
        FloatOp::Ceil => x.ceil(),
        FloatOp::Trunc => x.trunc(),
        FloatOp::Round => x.round(),
        FloatOp::RoundEven => x.round_ties_even(),
        FloatOp::MulAdd if is_single => (x as f32).mul_add(y as f32, z as f32).into(),
        FloatOp::MulAdd => x.mul_add(y, z),
        FloatOp::Powi if is_single => (x as f32).powi(exponent).into(),
        FloatOp::Powi => x.powi(exponent),
    };
    arithmetic::float_bits(ty, value)
}
