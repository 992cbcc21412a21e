//! Replaces `*`, `/` and `%` by a power of two with a shift or a mask.

use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "StrengthReduction", &StrengthReduction);
}

struct StrengthReduction;

impl MirPass for StrengthReduction {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (at, statement) in statements_mut(&mut body.blocks) {
            if let StatementKind::Assign(_, value) = &mut statement.kind
                && let Some(cheaper) = reduce(value)
            {
                journal.applied(at, |_| "the constant is a power of two".to_owned());
                *value = cheaper;
            }
        }
    }
}

fn reduce(value: &Rvalue) -> Option<Rvalue> {
    let (op, other, constant) = match *value {
        Rvalue::Binary(op, other, Operand::Constant(constant))
        | Rvalue::Binary(op @ BinOp::Mul, Operand::Constant(constant), other) => {
            (op, other, constant)
        }
        _ => return None,
    };
    let ty = constant.ty;
    let bits = constant.bits().filter(|bits| ty.is_integral() && bits.is_power_of_two())?;
    let (op, right) = match op {
        BinOp::Mul => (BinOp::Shl, bits.ilog2().into()),
        BinOp::Div if !ty.is_signed() => (BinOp::Shr, bits.ilog2().into()),
        BinOp::Rem if !ty.is_signed() => (BinOp::BitAnd, bits - 1),
        _ => return None,
    };
    Some(Rvalue::Binary(op, other, Operand::scalar(ty, right)))
}
