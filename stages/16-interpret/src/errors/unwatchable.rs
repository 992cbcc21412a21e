//! What a program may do, and a run that is being watched has no room for.

use std::fmt;

use crate::machine::Stop;

#[derive(Clone, Copy)]
pub(crate) enum Unwatchable {
    /// `loop { all.push(0) }`
    Size,
    /// `fn again() { again() }`
    Depth(u32),
    /// `loop { count += 1 }`
    Length(usize),
}

impl fmt::Display for Unwatchable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(f, "the program needs more memory than can be watched"),
            Self::Depth(most) => write!(f, "calls nest {most} deep, and no more can be watched"),
            Self::Length(most) => {
                write!(f, "it has taken {most} steps, and no more can be watched")
            }
        }
    }
}

impl From<Unwatchable> for Stop {
    #[cold]
    fn from(limit: Unwatchable) -> Stop {
        Stop::Unwatchable(limit)
    }
}
