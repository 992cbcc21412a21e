//! Operators on scalars.
//!
//! An LLVM integer has a width but no sign. The sign belongs to the instruction: `sdiv` or `udiv`,
//! `ashr` or `lshr`, `icmp slt` or `icmp ult`. Adding is the same either way, until we ask
//! whether it overflowed.

use base::bug;
use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate as Float, IntPredicate as Int};
use mir::{BinOp, UnOp};
use types::Ty;

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::Value;

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn unary(&self, op: UnOp, operand: Typed<'ll>) -> Typed<'ll> {
        let result = match op {
            UnOp::Not => self.llvm.not(operand.first()),
            UnOp::Neg => self.llvm.negate(operand.first()),
        };
        Typed::of_scalar(operand.ty, result)
    }

    /// `ty` is the type of the result.
    pub(super) fn binary(
        &self,
        op: BinOp,
        left: Typed<'ll>,
        right: Typed<'ll>,
        ty: Ty,
    ) -> Typed<'ll> {
        if op.reports_overflow() {
            return self.with_overflow(op, left, right, ty);
        }
        let result = match op {
            _ if op.is_comparison() => self.comparison(op, left, right),
            BinOp::Shl | BinOp::Shr => {
                // LLVM's shifts mean nothing once the amount reaches the width.
                let int = left.first().get_type();
                let mask = self.llvm.int(int, (int.into_int_type().get_bit_width() - 1).into());
                let amount = self.llvm.resize(right.first(), int, false);
                let amount = self.llvm.binary(Opcode::And, amount, mask);
                self.llvm.binary(opcode(op, left.ty), left.first(), amount)
            }
            _ => self.llvm.binary(opcode(op, left.ty), left.first(), right.first()),
        };
        Typed::of_scalar(ty, result)
    }

    /// One instruction and a look at the processor's overflow flag, on most machines.
    fn with_overflow(&self, op: BinOp, left: Typed<'ll>, right: Typed<'ll>, ty: Ty) -> Typed<'ll> {
        let sign = if left.ty.is_signed() { 's' } else { 'u' };
        let operation = match op {
            BinOp::AddWithOverflow => "add",
            BinOp::SubWithOverflow => "sub",
            BinOp::MulWithOverflow => "mul",
            _ => bug!("{op:?} reports no overflow"),
        };
        let name = format!("llvm.{sign}{operation}.with.overflow");
        let (wrapped, overflowed) =
            self.llvm.unpack(self.llvm.compute(&name, &[left.first(), right.first()]));
        self.with_flag(ty, Typed::of_scalar(left.ty, wrapped), overflowed)
    }

    /// The tuple `(value, flag)`, whose type is `ty`.
    pub(super) fn with_flag(&self, ty: Ty, value: Typed<'ll>, flag: Value<'ll>) -> Typed<'ll> {
        self.combine(ty, 0, &[value, Typed::of_scalar(Ty::bool(), flag)])
    }

    fn comparison(&self, op: BinOp, left: Typed<'ll>, right: Typed<'ll>) -> Value<'ll> {
        // With a NaN on either side, the *ordered* comparisons are false. Only `!=` is true.
        let (unsigned, signed, float) = match op {
            BinOp::Eq => (Int::EQ, Int::EQ, Float::OEQ),
            BinOp::Ne => (Int::NE, Int::NE, Float::UNE),
            BinOp::Lt => (Int::ULT, Int::SLT, Float::OLT),
            BinOp::Le => (Int::ULE, Int::SLE, Float::OLE),
            BinOp::Gt => (Int::UGT, Int::SGT, Float::OGT),
            BinOp::Ge => (Int::UGE, Int::SGE, Float::OGE),
            _ => bug!("{op:?} is no comparison"),
        };

        let llvm = self.llvm;
        let (a, b) = (left.first(), right.first());
        match (left.form, right.form) {
            // Wide pointers go by their addresses, and if those are equal, by their metadata.
            (Form::Pair(_, extra_a), Form::Pair(_, extra_b)) => llvm.select(
                llvm.compare(Int::EQ, a, b),
                llvm.compare(unsigned, extra_a, extra_b),
                llvm.compare(unsigned, a, b),
            ),
            _ if left.ty.is_float() => llvm.compare_floats(float, a, b),
            _ => llvm.compare(if left.ty.is_signed() { signed } else { unsigned }, a, b),
        }
    }
}

fn opcode(op: BinOp, ty: Ty) -> Opcode {
    match op {
        BinOp::Add if ty.is_float() => Opcode::FAdd,
        BinOp::Sub if ty.is_float() => Opcode::FSub,
        BinOp::Mul if ty.is_float() => Opcode::FMul,
        BinOp::Div if ty.is_float() => Opcode::FDiv,
        BinOp::Rem if ty.is_float() => Opcode::FRem,
        BinOp::Div if ty.is_signed() => Opcode::SDiv,
        BinOp::Rem if ty.is_signed() => Opcode::SRem,
        BinOp::Shr if ty.is_signed() => Opcode::AShr,
        BinOp::Add => Opcode::Add,
        BinOp::Sub => Opcode::Sub,
        BinOp::Mul => Opcode::Mul,
        BinOp::Div => Opcode::UDiv,
        BinOp::Rem => Opcode::URem,
        BinOp::Shl => Opcode::Shl,
        BinOp::Shr => Opcode::LShr,
        BinOp::BitAnd => Opcode::And,
        BinOp::BitOr => Opcode::Or,
        BinOp::BitXor => Opcode::Xor,
        _ => bug!("{op:?} is not one instruction"),
    }
}
