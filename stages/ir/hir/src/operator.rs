//! Operators, and the trait that each stands for.

use serde::{Deserialize, Serialize};

use crate::LangItem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mutability {
    Not,
    Mut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnOp {
    Deref,
    Not,
    Neg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    /// `&&`.
    And,
    /// `||`.
    Or,
}

impl UnOp {
    pub fn as_str(self) -> &'static str {
        match self {
            UnOp::Deref => "*",
            UnOp::Not => "!",
            UnOp::Neg => "-",
        }
    }
}

impl BinOp {
    pub fn as_str(self) -> &'static str {
        use BinOp::*;
        match self {
            Add => "+",
            Sub => "-",
            Mul => "*",
            Div => "/",
            Rem => "%",
            BitAnd => "&",
            BitOr => "|",
            BitXor => "^",
            Shl => "<<",
            Shr => ">>",
            Eq => "==",
            Ne => "!=",
            Lt => "<",
            Le => "<=",
            Gt => ">",
            Ge => ">=",
            And => "&&",
            Or => "||",
        }
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, BinOp::Eq | BinOp::Ne | BinOp::Lt | BinOp::Le | BinOp::Gt | BinOp::Ge)
    }

    /// The trait and method behind `a op b`. `&&` and `||` have none.
    pub fn method(self) -> Option<(LangItem, &'static str)> {
        Some(match self {
            BinOp::Add => (LangItem::Add, "add"),
            BinOp::Sub => (LangItem::Sub, "sub"),
            BinOp::Mul => (LangItem::Mul, "mul"),
            BinOp::Div => (LangItem::Div, "div"),
            BinOp::Rem => (LangItem::Rem, "rem"),
            BinOp::BitAnd => (LangItem::BitAnd, "bitand"),
            BinOp::BitOr => (LangItem::BitOr, "bitor"),
            BinOp::BitXor => (LangItem::BitXor, "bitxor"),
            BinOp::Shl => (LangItem::Shl, "shl"),
            BinOp::Shr => (LangItem::Shr, "shr"),
            BinOp::Eq => (LangItem::PartialEq, "eq"),
            BinOp::Ne => (LangItem::PartialEq, "ne"),
            BinOp::Lt => (LangItem::PartialOrd, "lt"),
            BinOp::Le => (LangItem::PartialOrd, "le"),
            BinOp::Gt => (LangItem::PartialOrd, "gt"),
            BinOp::Ge => (LangItem::PartialOrd, "ge"),
            BinOp::And | BinOp::Or => return None,
        })
    }

    /// The trait and method behind `a op= b`.
    pub fn assign_method(self) -> Option<(LangItem, &'static str)> {
        Some(match self {
            BinOp::Add => (LangItem::AddAssign, "add_assign"),
            BinOp::Sub => (LangItem::SubAssign, "sub_assign"),
            BinOp::Mul => (LangItem::MulAssign, "mul_assign"),
            BinOp::Div => (LangItem::DivAssign, "div_assign"),
            BinOp::Rem => (LangItem::RemAssign, "rem_assign"),
            BinOp::BitAnd => (LangItem::BitAndAssign, "bitand_assign"),
            BinOp::BitOr => (LangItem::BitOrAssign, "bitor_assign"),
            BinOp::BitXor => (LangItem::BitXorAssign, "bitxor_assign"),
            BinOp::Shl => (LangItem::ShlAssign, "shl_assign"),
            BinOp::Shr => (LangItem::ShrAssign, "shr_assign"),
            BinOp::Eq
            | BinOp::Ne
            | BinOp::Lt
            | BinOp::Le
            | BinOp::Gt
            | BinOp::Ge
            | BinOp::And
            | BinOp::Or => return None,
        })
    }
}
