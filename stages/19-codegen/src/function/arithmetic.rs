//! Operators on scalars.

use mir::{BinOp, UnOp};
use types::Ty;

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::{Binary, Checked, Comparison, Sign, Unary, Value};

impl FunctionEmitter<'_> {
    pub(super) fn unary(&self, op: UnOp, operand: Typed) -> Typed {
        let op = match op {
            UnOp::Not => Unary::Not,
            UnOp::Neg => Unary::Negate,
        };
        Typed::of_scalar(operand.ty, self.builder.unary(op, operand.first()))
    }

    /// `ty` is the type of the result.
    pub(super) fn binary(&self, op: BinOp, left: Typed, right: Typed, ty: Ty) -> Typed {
        let sign = Sign::of(left.ty);
        let result = match operation(op, sign) {
            Operation::Checked(op) => {
                let (wrapped, overflowed) =
                    self.builder.with_overflow(op, sign, left.first(), right.first());
                return self.with_flag(ty, Typed::of_scalar(left.ty, wrapped), overflowed);
            }
            Operation::Compare(op) => self.comparison(op, left, right),
            Operation::Shift(op) => self.shift(op, left.first(), right.first()),
            Operation::Plain(op) => self.builder.binary(op, left.first(), right.first()),
        };
        Typed::of_scalar(ty, result)
    }

    /// The tuple `(value, flag)`, whose type is `ty`.
    pub(super) fn with_flag(&self, ty: Ty, value: Typed, flag: Value) -> Typed {
        self.combine(ty, 0, &[value, Typed::of_scalar(Ty::bool(), flag)])
    }

    /// A builder's shift means nothing once the amount reaches the width. MIR's wraps around.
    fn shift(&self, op: Binary, number: Value, amount: Value) -> Value {
        let builder = self.builder;
        let mask = Value::constant(number.ty, (number.ty.bits() - 1).into());
        let amount = builder.resize(amount, number.ty, Sign::Unsigned);
        builder.binary(op, number, builder.binary(Binary::And, amount, mask))
    }

    fn comparison(&self, op: Comparison, left: Typed, right: Typed) -> Value {
        let builder = self.builder;
        let compare =
            |left_part, right_part| builder.compare(op, Sign::of(left.ty), left_part, right_part);
        let (Form::Pair(a, extra_a), Form::Pair(b, extra_b)) = (left.form, right.form) else {
            return compare(left.first(), right.first());
        };
        // Wide pointers go by their addresses, and if those are equal, by their metadata.
        builder.select(builder.equal(a, b), compare(extra_a, extra_b), compare(a, b))
    }
}

/// What an operator of MIR is to a builder.
enum Operation {
    Plain(Binary),
    Shift(Binary),
    Checked(Checked),
    Compare(Comparison),
}

fn operation(op: BinOp, sign: Sign) -> Operation {
    match op {
        BinOp::Add => Operation::Plain(Binary::Add),
        BinOp::Sub => Operation::Plain(Binary::Sub),
        BinOp::Mul => Operation::Plain(Binary::Mul),
        BinOp::Div => Operation::Plain(Binary::Div(sign)),
        BinOp::Rem => Operation::Plain(Binary::Rem(sign)),
        BinOp::BitAnd => Operation::Plain(Binary::And),
        BinOp::BitOr => Operation::Plain(Binary::Or),
        BinOp::BitXor => Operation::Plain(Binary::Xor),
        BinOp::Shl => Operation::Shift(Binary::Shl),
        BinOp::Shr => Operation::Shift(Binary::Shr(sign)),
        BinOp::AddWithOverflow => Operation::Checked(Checked::Add),
        BinOp::SubWithOverflow => Operation::Checked(Checked::Sub),
        BinOp::MulWithOverflow => Operation::Checked(Checked::Mul),
        BinOp::Eq => Operation::Compare(Comparison::Equal),
        BinOp::Ne => Operation::Compare(Comparison::NotEqual),
        BinOp::Lt => Operation::Compare(Comparison::Less),
        BinOp::Le => Operation::Compare(Comparison::LessOrEqual),
        BinOp::Gt => Operation::Compare(Comparison::Greater),
        BinOp::Ge => Operation::Compare(Comparison::GreaterOrEqual),
    }
}
