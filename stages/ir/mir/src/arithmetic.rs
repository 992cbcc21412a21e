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
        _ => IntTy::Usize,
    }
}

/// Rounding an exact `f64` result again to `f32` gives what `f32` arithmetic would have.
pub fn float_bits(ty: Ty, value: f64) -> u128 {
    match ty.kind() {
        TyKind::Float(FloatTy::F32) => (value as f32).to_bits().into(),
        _ => value.to_bits().into(),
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
    Some((float_bits(ty, value), false))
}

/// Whether a comparison holds of operands in this order. NaN is in no order with anything.
pub fn holds(op: BinOp, order: Option<Ordering>) -> bool {
    order.map_or(op == BinOp::Ne, |order| match op {
        BinOp::Eq => order.is_eq(),
        BinOp::Ne => order.is_ne(),
        BinOp::Lt => order.is_lt(),
        BinOp::Le => order.is_le(),
        BinOp::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}

fn integer(op: BinOp, int: IntTy, left: u128, right: u128) -> Option<(u128, bool)> {
    type Both = (fn(i128, i128) -> (i128, bool), fn(u128, u128) -> (u128, bool));
    let amount = right as u32 % int.bits();
    let (signed, unsigned): Both = match op {
        BinOp::BitAnd => return Some((left & right, false)),
        BinOp::BitOr => return Some((left | right, false)),
        BinOp::BitXor => return Some((left ^ right, false)),
        BinOp::Shl => return Some((int.truncate(left << amount), false)),
        BinOp::Shr if int.is_signed() => {
            return Some((int.truncate((int.sign_extend(left) >> amount) as u128), false));
        }
        BinOp::Shr => return Some((left >> amount, false)),
        BinOp::Add | BinOp::AddWithOverflow => (i128::overflowing_add, u128::overflowing_add),
        BinOp::Sub | BinOp::SubWithOverflow => (i128::overflowing_sub, u128::overflowing_sub),
        BinOp::Mul | BinOp::MulWithOverflow => (i128::overflowing_mul, u128::overflowing_mul),
        _ if right == 0 => return None,
        _ if int.is_signed() && left == 1 << (int.bits() - 1) && int.sign_extend(right) == -1 => {
            return None;
        }
        BinOp::Div => (i128::overflowing_div, u128::overflowing_div),
        _ => (i128::overflowing_rem, u128::overflowing_rem),
    };
    Some(if int.is_signed() {
        let (wide, wrapped) = signed(int.sign_extend(left), int.sign_extend(right));
        (int.truncate(wide as u128), wrapped || int.sign_extend(wide as u128) != wide)
    } else {
        let (wide, wrapped) = unsigned(left, right);
        (int.truncate(wide), wrapped || int.truncate(wide) != wide)
    })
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
    let (source, target) = (as_int(from), as_int(to));
    let signed = source.is_signed().then(|| source.sign_extend(bits));
    match (from.float_value(bits), to.kind()) {
        (Some(value), TyKind::Float(_)) => float_bits(to, value),
        (Some(value), _) if target.is_signed() => {
            let greatest = i128::MAX >> (128 - target.bits());
            target.truncate((value as i128).clamp(!greatest, greatest) as u128)
        }
        (Some(value), _) => (value as u128).min(target.truncate(u128::MAX)),
        (None, TyKind::Float(FloatTy::F32)) => {
            signed.map_or(bits as f32, |n| n as f32).to_bits().into()
        }
        (None, TyKind::Float(FloatTy::F64)) => {
            signed.map_or(bits as f64, |n| n as f64).to_bits().into()
        }
        (None, _) => target.truncate(signed.map_or(bits, |number| number as u128)),
    }
}
