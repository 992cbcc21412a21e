//! Which instruction does each operation on integers.

use codegen::builder::*;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};

use super::operands::{Emitter, clif_type};

pub(super) const WIDE: Type = Type::Int(128);

impl Emitter<'_> {
    pub(super) fn unary(&mut self, op: Unary, value: Value) -> Value {
        let x = self.operand(value);
        let result = match op {
            // The other seven bits of a `bool` must stay 0.
            Unary::Not if value.ty == Type::BOOL => self.ins().bxor_imm_u(x, 1),
            Unary::Not => self.ins().bnot(x),
            Unary::Negate if matches!(value.ty, Type::Float(_)) => self.ins().fneg(x),
            Unary::Negate => self.ins().ineg(x),
            Unary::Bits(BitOp::CountOnes) => self.ins().popcnt(x),
            Unary::Bits(BitOp::LeadingZeros) => self.ins().clz(x),
            Unary::Bits(BitOp::TrailingZeros) => self.ins().ctz(x),
            Unary::Bits(BitOp::SwapBytes) => self.ins().bswap(x),
            Unary::Bits(BitOp::ReverseBits) => self.ins().bitrev(x),
        };
        self.number(value.ty, result)
    }

    pub(super) fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        if matches!(left.ty, Type::Float(_)) {
            return self.float_binary(op, left, right);
        }
        if let Some(result) = self.with_constant(op, left, right) {
            return result;
        }
        if left.ty == WIDE
            && let Some(function) = super::wide::division(op)
        {
            return self.call_c(function, &[left, right], &[WIDE])[0];
        }

        let [x, y] = self.operands([left, right]);
        let result = match op {
            Binary::Add => self.ins().iadd(x, y),
            Binary::Sub => self.ins().isub(x, y),
            Binary::Mul => self.ins().imul(x, y),
            Binary::Div(Sign::Signed) | Binary::ExactDiv => self.ins().sdiv(x, y),
            Binary::Div(Sign::Unsigned) => self.ins().udiv(x, y),
            Binary::Rem(Sign::Signed) => self.ins().srem(x, y),
            Binary::Rem(Sign::Unsigned) => self.ins().urem(x, y),
            Binary::Shl => self.ins().ishl(x, y),
            Binary::Shr(Sign::Signed) => self.ins().sshr(x, y),
            Binary::Shr(Sign::Unsigned) => self.ins().ushr(x, y),
            Binary::And => self.ins().band(x, y),
            Binary::Or => self.ins().bor(x, y),
            Binary::Xor => self.ins().bxor(x, y),
        };
        self.number(left.ty, result)
    }

    /// Without `-O`, Cranelift simplifies nothing. These are what `codegen` itself makes most of:
    /// the mask on the amount of a shift, and sizes that are powers of two.
    fn with_constant(&mut self, op: Binary, left: Value, right: Value) -> Option<Value> {
        let ValueKind::Constant(number) = right.kind else { return None };
        let exponent = || Value::constant(left.ty, number.trailing_zeros().into());
        match (op, left.kind) {
            (Binary::And, ValueKind::Constant(other)) => {
                Some(Value::constant(left.ty, other & number))
            }
            (Binary::Mul, ValueKind::Constant(other)) => {
                Some(Value::constant(left.ty, other.wrapping_mul(number)))
            }
            (Binary::Mul | Binary::ExactDiv, _) if number == 1 => Some(left),
            (Binary::Mul, _) if number.is_power_of_two() => {
                Some(self.binary(Binary::Shl, left, exponent()))
            }
            (Binary::ExactDiv, _) if number.is_power_of_two() => {
                Some(self.binary(Binary::Shr(Sign::Signed), left, exponent()))
            }
            (_, _) => None,
        }
    }

    pub(super) fn with_overflow(
        &mut self,
        op: Checked,
        sign: Sign,
        left: Value,
        right: Value,
    ) -> (Value, Value) {
        let [x, y] = self.operands([left, right]);
        let (wrapped, overflowed) = match (op, sign) {
            (Checked::Mul, Sign::Signed) if left.ty == WIDE => self.wide_signed_product(x, y),
            (Checked::Mul, Sign::Unsigned) if left.ty == WIDE => self.wide_product(x, y),
            (Checked::Add, Sign::Signed) => self.ins().sadd_overflow(x, y),
            (Checked::Add, Sign::Unsigned) => self.ins().uadd_overflow(x, y),
            (Checked::Sub, Sign::Signed) => self.ins().ssub_overflow(x, y),
            (Checked::Sub, Sign::Unsigned) => self.ins().usub_overflow(x, y),
            (Checked::Mul, Sign::Signed) => self.ins().smul_overflow(x, y),
            (Checked::Mul, Sign::Unsigned) => self.ins().umul_overflow(x, y),
        };
        (self.number(left.ty, wrapped), self.number(Type::BOOL, overflowed))
    }

    pub(super) fn compare(
        &mut self,
        op: Comparison,
        sign: Sign,
        left: Value,
        right: Value,
    ) -> Value {
        let (signed, float) = match op {
            Comparison::Equal => (IntCC::Equal, FloatCC::Equal),
            Comparison::NotEqual => (IntCC::NotEqual, FloatCC::NotEqual),
            Comparison::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
            Comparison::LessOrEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Comparison::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
            Comparison::GreaterOrEqual => {
                (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual)
            }
        };
        let [x, y] = self.operands([left, right]);
        let holds = match sign {
            _ if matches!(left.ty, Type::Float(_)) => self.ins().fcmp(float, x, y),
            Sign::Signed => self.ins().icmp(signed, x, y),
            Sign::Unsigned => self.ins().icmp(signed.unsigned(), x, y),
        };
        self.number(Type::BOOL, holds)
    }

    pub(super) fn convert(&mut self, how: Conversion, value: Value, to: Type) -> Value {
        let target = clif_type(to);
        // Between a pointer and a `usize`, or a `bool` and a byte, there is nothing to do.
        if clif_type(value.ty) == target {
            return Value { ty: to, ..value };
        }
        if let (Conversion::IntToInt(sign), ValueKind::Constant(bits)) = (how, value.kind) {
            return Value::constant(to, extended(bits, value.ty, sign));
        }

        let x = self.operand(value);
        let result = match how {
            Conversion::IntToInt(sign) => self.resize(x, target, sign),
            Conversion::IntToFloat(sign) => self.int_to_float(x, to, sign),
            Conversion::FloatToInt(sign) => self.float_to_int(x, target, sign),
            Conversion::FloatToFloat if to.bits() < value.ty.bits() => {
                self.ins().fdemote(target, x)
            }
            Conversion::FloatToFloat => self.ins().fpromote(target, x),
            Conversion::Reinterpret => self.ins().bitcast(target, MemFlagsData::new(), x),
        };
        self.number(to, result)
    }

    pub(super) fn resize(&mut self, x: ir::Value, to: ir::Type, sign: Sign) -> ir::Value {
        let from = self.type_of(x);
        match sign {
            _ if from == to => x,
            _ if from.bits() > to.bits() => self.ins().ireduce(to, x),
            Sign::Signed => self.ins().sextend(to, x),
            Sign::Unsigned => self.ins().uextend(to, x),
        }
    }

    pub(super) fn type_of(&self, x: ir::Value) -> ir::Type {
        self.clif.ir.dfg.value_type(x)
    }
}

/// The same number in 128 bits.
fn extended(bits: u128, from: Type, sign: Sign) -> u128 {
    let unused = 128 - from.bits();
    match sign {
        Sign::Signed => ((bits << unused).cast_signed() >> unused).cast_unsigned(),
        Sign::Unsigned => bits,
    }
}
