//! Arithmetic on floats, and conversions between floats and integers.

use base::bug;
use codegen::builder::{Binary, FloatOp, Sign, Type, Value};
use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{self, InstBuilder, types};

use super::operands::{Emitter, clif_type};

impl Emitter<'_> {
    pub(super) fn float_binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        if let Binary::Rem(_) = op {
            return self.by_width(["fmodf", "fmod"], &[left, right]);
        }
        let [x, y] = self.operands([left, right]);
        let result = match op {
            Binary::Add => self.ins().fadd(x, y),
            Binary::Sub => self.ins().fsub(x, y),
            Binary::Mul => self.ins().fmul(x, y),
            Binary::Div(_) => self.ins().fdiv(x, y),
            _ => bug!("{op:?} is not for floats"),
        };
        self.number(left.ty, result)
    }

    pub(super) fn float_function(&mut self, op: FloatOp, arguments: &[Value]) -> Value {
        let x = self.operand(arguments[0]);
        let result = match op {
            FloatOp::Sqrt => self.ins().sqrt(x),
            FloatOp::Abs => self.ins().fabs(x),
            FloatOp::Floor => self.ins().floor(x),
            FloatOp::Ceil => self.ins().ceil(x),
            FloatOp::Trunc => self.ins().trunc(x),
            FloatOp::RoundEven => self.ins().nearest(x),
            FloatOp::CopySign => {
                let sign = self.operand(arguments[1]);
                self.ins().fcopysign(x, sign)
            }
            FloatOp::MulAdd => {
                let [factor, addend] = self.operands([arguments[1], arguments[2]]);
                self.ins().fma(x, factor, addend)
            }
            FloatOp::Round => return self.by_width(["roundf", "round"], arguments),
            FloatOp::Powi => return self.by_width(["__powisf2", "__powidf2"], arguments),
        };
        self.number(arguments[0].ty, result)
    }

    /// Calls the first of two functions of C's for an `f32`, and the second for an `f64`.
    fn by_width(&mut self, [single, double]: [&str; 2], arguments: &[Value]) -> Value {
        let ty = arguments[0].ty;
        self.call_c(if ty.bits() == 32 { single } else { double }, arguments, &[ty])[0]
    }

    pub(super) fn int_to_float(&mut self, x: ir::Value, to: Type, sign: Sign) -> ir::Value {
        let from = self.type_of(x);
        if from == types::I128 {
            let function = match (sign, to.bits()) {
                (Sign::Signed, 32) => "__floattisf",
                (Sign::Signed, _) => "__floattidf",
                (Sign::Unsigned, 32) => "__floatuntisf",
                (Sign::Unsigned, _) => "__floatuntidf",
            };
            return self.convert_in_c(function, x, Type::Int(128), to);
        }

        let x = if from.bits() < 32 { self.resize(x, types::I32, sign) } else { x };
        match sign {
            Sign::Signed => self.ins().fcvt_from_sint(clif_type(to), x),
            Sign::Unsigned => self.ins().fcvt_from_uint(clif_type(to), x),
        }
    }

    /// Cranelift saturates at the ends of 32 bits or of 64.
    pub(super) fn float_to_int(&mut self, x: ir::Value, to: ir::Type, sign: Sign) -> ir::Value {
        match (to, sign) {
            (types::I128, _) => self.float_to_wide(x, sign),
            (types::I32 | types::I64, Sign::Signed) => self.ins().fcvt_to_sint_sat(to, x),
            (types::I32 | types::I64, Sign::Unsigned) => self.ins().fcvt_to_uint_sat(to, x),
            (_, _) => self.float_to_narrow(x, to, sign),
        }
    }

    fn float_to_narrow(&mut self, x: ir::Value, to: ir::Type, sign: Sign) -> ir::Value {
        let count = 1_i32 << to.bits();
        let bounds = match sign {
            Sign::Signed => [-count / 2, count / 2 - 1],
            Sign::Unsigned => [0, count - 1],
        };
        let [least, most] =
            bounds.map(|bound| self.constant(types::I32, bound.cast_unsigned().into()));

        let number = self.float_to_int(x, types::I32, Sign::Signed);
        let number = self.ins().smax(number, least);
        let number = self.ins().smin(number, most);
        self.ins().ireduce(to, number)
    }

    /// C's conversion gives anything at all for a float that is out of range, so those are mended.
    fn float_to_wide(&mut self, x: ir::Value, sign: Sign) -> ir::Value {
        let x = if self.type_of(x) == types::F32 { self.ins().fpromote(types::F64, x) } else { x };
        let (function, least, most) = match sign {
            Sign::Signed => ("__fixdfti", i128::MIN, i128::MAX.cast_unsigned()),
            Sign::Unsigned => ("__fixunsdfti", 0, u128::MAX),
        };
        let mut number = self.convert_in_c(function, x, Type::Float(64), Type::Int(128));

        // `most` is rounded up as it becomes a float, to the first number that is out of range.
        let mendings = [
            (FloatCC::LessThan, least as f64, least.cast_unsigned()),
            (FloatCC::GreaterThanOrEqual, most as f64, most),
            (FloatCC::Unordered, 0.0, 0),
        ];
        for (condition, bound, instead) in mendings {
            let bound = self.ins().f64const(bound);
            let holds = self.ins().fcmp(condition, x, bound);
            let instead = self.constant(types::I128, instead);
            number = self.ins().select(holds, instead, number);
        }
        number
    }

    fn convert_in_c(&mut self, function: &str, x: ir::Value, from: Type, to: Type) -> ir::Value {
        let argument = self.number(from, x);
        let result = self.call_c(function, &[argument], &[to])[0];
        self.operand(result)
    }
}
