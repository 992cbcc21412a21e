//! What MIR's operators and casts give for known numbers.
//!
//! The interpreter and constant propagation both compute here, so they cannot disagree. A number
//! is its bits, truncated to its type.

use std::cmp::Ordering;

use types::{FloatTy, IntTy, Ty, TyKind};

use crate::{BinOp, UnOp};

/// The integer type that a scalar computes as.
fn as_int(ty: Ty) -> IntTy {
    match ty.kind() {
        TyKind::Int(int) => int,
        TyKind::Bool => IntTy::U8,
        TyKind::Char => IntTy::U32,
        // The only other scalars are pointers.
        _ => IntTy::Usize,
    }
}

/// Rounding an exact `f64` result again to `f32` gives what `f32` arithmetic would have.
pub fn float_bits(ty: Ty, value: f64) -> u128 {
    if ty.kind() == TyKind::Float(FloatTy::F32) {
        (value as f32).to_bits().into()
    } else {
        value.to_bits().into()
    }
}

/// The same for a value that was just computed. Processors differ in which NaN they give, and a
/// constant must not depend on where it was compiled, so it is always the plainest one.
fn result_bits(ty: Ty, value: f64) -> u128 {
    if !value.is_nan() {
        float_bits(ty, value)
    } else if ty.kind() == TyKind::Float(FloatTy::F32) {
        0x7fc0_0000
    } else {
        0x7ff8_0000_0000_0000
    }
}

/// The result and whether it wrapped, for operands of type `ty`. `None` if it is undefined.
pub fn binary(op: BinOp, ty: Ty, left: u128, right: u128) -> Option<(u128, bool)> {
    let floats = ty.float_value(left).zip(ty.float_value(right));
    if op.is_comparison() {
        let order = match floats {
            Some((left, right)) => left.partial_cmp(&right),
            None => Some(ty.sort_key(left).cmp(&ty.sort_key(right))),
        };
        return Some((holds(op, order).into(), false));
    }
    let Some((left, right)) = floats else { return integer(op, as_int(ty), left, right) };
    let value = match op {
        BinOp::Add => left + right,
        BinOp::Sub => left - right,
        BinOp::Mul => left * right,
        BinOp::Div => left / right,
        BinOp::Rem => left % right,
        _ => return None,
    };
    Some((result_bits(ty, value), false))
}

/// Whether a comparison holds of operands in this order. NaN is in no order with anything.
pub fn holds(op: BinOp, order: Option<Ordering>) -> bool {
    order.map_or(op == BinOp::Ne, |order| match op {
        BinOp::Eq => order.is_eq(),
        BinOp::Ne => order.is_ne(),
        BinOp::Lt => order.is_lt(),
        BinOp::Le => order.is_le(),
        BinOp::Gt => order.is_gt(),
        BinOp::Ge => order.is_ge(),
        _ => base::bug!("{op:?} is no comparison"),
    })
}

/// Gives a result, and whether it wrapped.
type Operation<T> = fn(T, T) -> (T, bool);

fn integer(op: BinOp, int: IntTy, left: u128, right: u128) -> Option<(u128, bool)> {
    let exact = |bits| Some((bits, false));
    let wrapping = |signed: Operation<i128>, unsigned: Operation<u128>| {
        Some(in_width(int, left, right, signed, unsigned))
    };
    let shift = right as u32 % int.bits();
    match op {
        BinOp::BitAnd => exact(left & right),
        BinOp::BitOr => exact(left | right),
        BinOp::BitXor => exact(left ^ right),
        BinOp::Shl => exact(int.truncate(left << shift)),
        BinOp::Shr if int.is_signed() => {
            exact(int.truncate((int.sign_extend(left) >> shift) as u128))
        }
        BinOp::Shr => exact(left >> shift),

        BinOp::Add | BinOp::AddWithOverflow => {
            wrapping(i128::overflowing_add, u128::overflowing_add)
        }
        BinOp::Sub | BinOp::SubWithOverflow => {
            wrapping(i128::overflowing_sub, u128::overflowing_sub)
        }
        BinOp::Mul | BinOp::MulWithOverflow => {
            wrapping(i128::overflowing_mul, u128::overflowing_mul)
        }
        BinOp::Div | BinOp::Rem if !can_divide(int, left, right) => None,
        BinOp::Div => wrapping(i128::overflowing_div, u128::overflowing_div),
        BinOp::Rem => wrapping(i128::overflowing_rem, u128::overflowing_rem),

        BinOp::Eq | BinOp::Ne | BinOp::Lt | BinOp::Le | BinOp::Gt | BinOp::Ge => {
            base::bug!("`binary` does the comparisons itself")
        }
    }
}

/// Not by zero, and not `MIN` by -1, whose result is one more than `MAX`.
fn can_divide(int: IntTy, left: u128, right: u128) -> bool {
    let overflows =
        int.is_signed() && left == 1 << (int.bits() - 1) && int.sign_extend(right) == -1;
    right != 0 && !overflows
}

/// Computes in 128 bits, and cuts the result down to `int`. It wrapped if either step lost anything.
fn in_width(
    int: IntTy,
    left: u128,
    right: u128,
    signed: Operation<i128>,
    unsigned: Operation<u128>,
) -> (u128, bool) {
    if int.is_signed() {
        let (wide, wrapped) = signed(int.sign_extend(left), int.sign_extend(right));
        (int.truncate(wide as u128), wrapped || int.sign_extend(wide as u128) != wide)
    } else {
        let (wide, wrapped) = unsigned(left, right);
        (int.truncate(wide), wrapped || int.truncate(wide) != wide)
    }
}

pub fn unary(op: UnOp, ty: Ty, bits: u128) -> u128 {
    match (op, ty.kind()) {
        (UnOp::Not, TyKind::Bool) => bits ^ 1,
        (UnOp::Not, _) => as_int(ty).truncate(!bits),
        (UnOp::Neg, TyKind::Float(FloatTy::F32)) => bits ^ (1 << 31),
        (UnOp::Neg, TyKind::Float(FloatTy::F64)) => bits ^ (1 << 63),
        (UnOp::Neg, _) => as_int(ty).truncate(bits.wrapping_neg()),
    }
}

/// `bits as to`, between numbers, `bool` and `char`.
pub fn cast(from: Ty, to: Ty, bits: u128) -> u128 {
    match from.float_value(bits) {
        Some(value) if to.is_float() => result_bits(to, value),
        Some(value) => saturate(value, as_int(to)),
        None => cast_integer(as_int(from), to, bits),
    }
}

/// Drops the fraction. A float that is out of range gives the nearest end of it, and NaN gives 0.
fn saturate(value: f64, int: IntTy) -> u128 {
    if int.is_signed() {
        let greatest = i128::MAX >> (128 - int.bits());
        let least = -greatest - 1;
        int.truncate((value as i128).clamp(least, greatest) as u128)
    } else {
        (value as u128).min(int.truncate(u128::MAX))
    }
}

fn cast_integer(from: IntTy, to: Ty, bits: u128) -> u128 {
    let signed = from.sign_extend(bits);
    match (to.kind(), from.is_signed()) {
        (TyKind::Float(FloatTy::F32), true) => (signed as f32).to_bits().into(),
        (TyKind::Float(FloatTy::F32), false) => (bits as f32).to_bits().into(),
        (TyKind::Float(FloatTy::F64), true) => (signed as f64).to_bits().into(),
        (TyKind::Float(FloatTy::F64), false) => (bits as f64).to_bits().into(),
        (_, true) => as_int(to).truncate(signed as u128),
        (_, false) => as_int(to).truncate(bits),
    }
}
