//! Which instruction, or which of LLVM's built-in functions, does each operation on scalars.

use codegen::builder::*;
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate as Float, IntPredicate as Int};

use super::Translator;
use crate::builder as ll;

impl<'ll> Translator<'_, 'll> {
    pub(super) fn unary_operation(&self, op: Unary, value: ll::Value<'ll>) -> ll::Value<'ll> {
        let llvm = self.llvm;
        let zero_is_undefined = || llvm.bool(false);
        match op {
            Unary::Not => llvm.not(value),
            Unary::Negate => llvm.negate(value),
            Unary::Bits(BitOp::CountOnes) => llvm.compute("llvm.ctpop", &[value]),
            Unary::Bits(BitOp::LeadingZeros) => {
                llvm.compute("llvm.ctlz", &[value, zero_is_undefined()])
            }
            Unary::Bits(BitOp::TrailingZeros) => {
                llvm.compute("llvm.cttz", &[value, zero_is_undefined()])
            }
            Unary::Bits(BitOp::SwapBytes) => llvm.compute("llvm.bswap", &[value]),
            Unary::Bits(BitOp::ReverseBits) => llvm.compute("llvm.bitreverse", &[value]),
        }
    }

    pub(super) fn binary_operation(
        &self,
        op: Binary,
        left: ll::Value<'ll>,
        right: ll::Value<'ll>,
    ) -> ll::Value<'ll> {
        let is_float = left.is_float_value();
        let opcode = match op {
            Binary::Add if is_float => Opcode::FAdd,
            Binary::Sub if is_float => Opcode::FSub,
            Binary::Mul if is_float => Opcode::FMul,
            Binary::Div(_) if is_float => Opcode::FDiv,
            Binary::Rem(_) if is_float => Opcode::FRem,
            Binary::Add => Opcode::Add,
            Binary::Sub => Opcode::Sub,
            Binary::Mul => Opcode::Mul,
            Binary::Div(Sign::Signed) => Opcode::SDiv,
            Binary::Div(Sign::Unsigned) => Opcode::UDiv,
            Binary::Rem(Sign::Signed) => Opcode::SRem,
            Binary::Rem(Sign::Unsigned) => Opcode::URem,
            Binary::ExactDiv => return self.llvm.exact_quotient(left, right),
            Binary::Shl => Opcode::Shl,
            Binary::Shr(Sign::Signed) => Opcode::AShr,
            Binary::Shr(Sign::Unsigned) => Opcode::LShr,
            Binary::And => Opcode::And,
            Binary::Or => Opcode::Or,
            Binary::Xor => Opcode::Xor,
        };
        self.llvm.binary(opcode, left, right)
    }

    pub(super) fn comparison(
        &self,
        op: Comparison,
        sign: Sign,
        left: ll::Value<'ll>,
        right: ll::Value<'ll>,
    ) -> ll::Value<'ll> {
        // With a NaN on either side, the *ordered* comparisons are false. Only `!=` is true.
        let (unsigned, signed, float) = match op {
            Comparison::Equal => (Int::EQ, Int::EQ, Float::OEQ),
            Comparison::NotEqual => (Int::NE, Int::NE, Float::UNE),
            Comparison::Less => (Int::ULT, Int::SLT, Float::OLT),
            Comparison::LessOrEqual => (Int::ULE, Int::SLE, Float::OLE),
            Comparison::Greater => (Int::UGT, Int::SGT, Float::OGT),
            Comparison::GreaterOrEqual => (Int::UGE, Int::SGE, Float::OGE),
        };
        match sign {
            _ if left.is_float_value() => self.llvm.compare_floats(float, left, right),
            Sign::Signed => self.llvm.compare(signed, left, right),
            Sign::Unsigned => self.llvm.compare(unsigned, left, right),
        }
    }

    pub(super) fn conversion(&self, how: Conversion, from: Value, to: Type) -> ll::Value<'ll> {
        let value = self.value(from);
        let target = self.ty(to);
        let is_narrowing = to.bits() < from.ty.bits();
        // The plain `fptosi` means nothing for a float that is out of range.
        let saturate = |name| {
            let result = self.llvm.intrinsic(name, &[target, value.get_type()], &[value]);
            result.expect("a conversion gives a value")
        };

        let opcode = match how {
            Conversion::IntToInt(_) if is_narrowing => Opcode::Trunc,
            Conversion::IntToInt(Sign::Signed) => Opcode::SExt,
            Conversion::IntToInt(Sign::Unsigned) => Opcode::ZExt,
            Conversion::IntToFloat(Sign::Signed) => Opcode::SIToFP,
            Conversion::IntToFloat(Sign::Unsigned) => Opcode::UIToFP,
            Conversion::FloatToInt(Sign::Signed) => return saturate("llvm.fptosi.sat"),
            Conversion::FloatToInt(Sign::Unsigned) => return saturate("llvm.fptoui.sat"),
            Conversion::FloatToFloat if is_narrowing => Opcode::FPTrunc,
            Conversion::FloatToFloat => Opcode::FPExt,
            Conversion::Reinterpret if from.ty == Type::Pointer => Opcode::PtrToInt,
            Conversion::Reinterpret if to == Type::Pointer => Opcode::IntToPtr,
            Conversion::Reinterpret => Opcode::BitCast,
        };
        self.llvm.cast(opcode, value, target)
    }

    pub(super) fn float_intrinsic(&self, op: FloatOp, args: &[ll::Value<'ll>]) -> ll::Value<'ll> {
        let name = match op {
            FloatOp::Sqrt => "llvm.sqrt",
            FloatOp::Abs => "llvm.fabs",
            FloatOp::Floor => "llvm.floor",
            FloatOp::Ceil => "llvm.ceil",
            FloatOp::Trunc => "llvm.trunc",
            FloatOp::Round => "llvm.round",
            FloatOp::RoundEven => "llvm.roundeven",
            FloatOp::CopySign => "llvm.copysign",
            FloatOp::MulAdd => "llvm.fma",
            // There is one of these for each type of exponent, too.
            FloatOp::Powi => {
                let types = [args[0].get_type(), args[1].get_type()];
                let power = self.llvm.intrinsic("llvm.powi", &types, args);
                return power.expect("a power is a value");
            }
        };
        self.llvm.compute(name, args)
    }
}

/// One instruction and a look at the processor's overflow flag, on most machines.
pub(super) fn overflow_intrinsic(op: Checked, sign: Sign) -> &'static str {
    match (op, sign) {
        (Checked::Add, Sign::Signed) => "llvm.sadd.with.overflow",
        (Checked::Add, Sign::Unsigned) => "llvm.uadd.with.overflow",
        (Checked::Sub, Sign::Signed) => "llvm.ssub.with.overflow",
        (Checked::Sub, Sign::Unsigned) => "llvm.usub.with.overflow",
        (Checked::Mul, Sign::Signed) => "llvm.smul.with.overflow",
        (Checked::Mul, Sign::Unsigned) => "llvm.umul.with.overflow",
    }
}

impl From<Access> for ll::Access {
    fn from(how: Access) -> ll::Access {
        match how {
            Access::Plain => ll::Access::Plain,
            Access::Volatile => ll::Access::Volatile,
        }
    }
}
