//! The verbs of a [`Builder`](super::Builder), where one method does several.
//!
//! An integer has a width but no sign. The sign belongs to the operation: adding is the same
//! either way, but dividing, comparing and widening are not.

use super::{AtomicUpdate, BitOp, Location, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// Also what is given for a pointer or a float.
    Unsigned,
    Signed,
}

impl Sign {
    pub fn of(ty: types::Ty) -> Sign {
        if ty.is_signed() { Sign::Signed } else { Sign::Unsigned }
    }
}

/// The result has the type of the operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Not,
    Negate,
    Bits(BitOp),
}

/// The first five are for floats too. On integers they wrap, and a divisor is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div(Sign),
    Rem(Sign),
    /// A signed division that is known to leave no remainder.
    ExactDiv,
    /// The amount is less than the width.
    Shl,
    Shr(Sign),
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checked {
    Add,
    Sub,
    Mul,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// The two types always differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Truncates, or extends with zeros or with copies of the sign.
    IntToInt(Sign),
    IntToFloat(Sign),
    /// A float that is out of range gives the nearest integer, and a NaN gives 0.
    FloatToInt(Sign),
    FloatToFloat,
    /// The same bits. A pointer becomes only an integer, and comes only from one.
    Reinterpret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Plain,
    /// It must happen, and happen once, even if nothing seems to need it.
    Volatile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Copying {
    Disjoint,
    MayOverlap,
    /// Like [`Access::Volatile`]. The size is a constant.
    Volatile,
}

/// An `order` is the discriminant of a [`MemoryOrder`](hir::intrinsic::MemoryOrder), and may be
/// known only when the program runs. The strongest is always right.
#[derive(Clone, Copy, Debug)]
pub enum Atomic {
    /// Gives the value.
    Load {
        ty: Type,
        from: Location,
        order: Value,
    },
    Store {
        value: Value,
        to: Location,
        order: Value,
    },
    /// Gives the old value.
    Update {
        op: AtomicUpdate,
        at: Value,
        by: Value,
        order: Value,
    },
    /// Gives the value that it found, and whether it replaced that. If not, `failure` is the order.
    CompareExchange {
        at: Value,
        old: Value,
        new: Value,
        success: Value,
        failure: Value,
    },
    /// One that is only `for_this_thread` needs no instruction of the processor.
    Fence {
        order: Value,
        for_this_thread: bool,
    },
}
