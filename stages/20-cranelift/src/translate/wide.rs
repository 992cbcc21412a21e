//! What Cranelift cannot do with integers of 128 bits. It can add, shift and compare them, and it
//! can multiply them as long as nobody asks about overflow.

use codegen::builder::{Binary, Sign};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};

use super::operands::Emitter;

/// The function that divides, in the library that every C compiler brings.
pub(super) fn division(op: Binary) -> Option<&'static str> {
    match op {
        Binary::Div(Sign::Signed) | Binary::ExactDiv => Some("__divti3"),
        Binary::Div(Sign::Unsigned) => Some("__udivti3"),
        Binary::Rem(Sign::Signed) => Some("__modti3"),
        Binary::Rem(Sign::Unsigned) => Some("__umodti3"),
        Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl | Binary::Shr(_) => None,
        Binary::And | Binary::Or | Binary::Xor => None,
    }
}

impl Emitter<'_> {
    /// Long multiplication, with two digits of 64 bits. Also gives whether a third was needed.
    pub(super) fn wide_product(&mut self, x: Value, y: Value) -> (Value, Value) {
        let (x_low, x_high) = self.ins().isplit(x);
        let (y_low, y_high) = self.ins().isplit(y);
        let low = self.ins().imul(x_low, y_low);
        let carried = self.ins().umulhi(x_low, y_low);

        let (first, first_is_over) = self.ins().umul_overflow(x_high, y_low);
        let (second, second_is_over) = self.ins().umul_overflow(x_low, y_high);
        let (both, both_are_over) = self.ins().uadd_overflow(first, second);
        let (high, high_is_over) = self.ins().uadd_overflow(both, carried);

        // The product of the two high digits lies wholly outside the result.
        let smaller = self.ins().umin(x_high, y_high);
        let mut is_over = self.ins().icmp_imm_u(IntCC::NotEqual, smaller, 0);
        for flag in [first_is_over, second_is_over, both_are_over, high_is_over] {
            is_over = self.ins().bor(is_over, flag);
        }
        (self.ins().iconcat(low, high), is_over)
    }

    /// Multiplies the magnitudes, and sees whether the result can have that one.
    pub(super) fn wide_signed_product(&mut self, x: Value, y: Value) -> (Value, Value) {
        let x_size = self.ins().iabs(x);
        let y_size = self.ins().iabs(y);
        let (size, is_over) = self.wide_product(x_size, y_size);

        // A negative result may be one greater in size than a positive one.
        let signs = self.ins().bxor(x, y);
        let is_negative = self.ins().ushr_imm_u(signs, 127);
        let greatest = self.constant(types::I128, i128::MAX.cast_unsigned());
        let limit = self.ins().iadd(greatest, is_negative);
        let is_past_limit = self.ins().icmp(IntCC::UnsignedGreaterThan, size, limit);

        (self.ins().imul(x, y), self.ins().bor(is_over, is_past_limit))
    }
}
