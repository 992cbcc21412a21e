//! What a reason says, both as a sentence and as data.
//!
//! ```text
//! `total(list)` on line 3 decided the rest        DecidesType("Vec<u8>"), by that call
//! ```
//!
//! A sentence cannot be tested, but a [`Fact`] can: change the program at `by`, and see whether the
//! effect goes away. `tests/experiments/` does that.

use serde::{Deserialize, Serialize};

use crate::Anchor;

pub struct Claim {
    pub sentence: String,
    pub facts: Vec<Fact>,
}

/// The code at `by` has this effect on what the reason is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub by: Anchor,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Afterwards, this much of the variable's type is known. `_` stands for the rest.
    DecidesType(String),
    /// Nothing in the function decides the type, and so it gets a default.
    LeavesTypeToDefault,
    /// It uses something that holds the loan.
    Uses(LoanName),
    /// It runs the destructor of something that holds the loan.
    Drops(LoanName),
    /// It needs the loan to outlast the function.
    LetsOut(LoanName),
    /// It is why the variable may not be read, written or moved.
    TakesRight,
}

/// Tells a loan from the others in its function, in a way that lasts through small edits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LoanName {
    /// As in `&mut point.x`.
    pub borrow: String,
    pub line: u32,
}

/// For a reason that is only about the code that it is attached to.
impl From<String> for Claim {
    fn from(sentence: String) -> Claim {
        Claim { sentence, facts: Vec::new() }
    }
}

impl Effect {
    pub fn by(self, at: impl Into<Anchor>) -> Fact {
        Fact { by: at.into(), effect: self }
    }
}
