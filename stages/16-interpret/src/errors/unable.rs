//! What a program may do, and this machine cannot.

use std::fmt;

use base::{Symbol, with_article};
use types::{LayoutError, Ty};

use crate::machine::Stop;

/// A limit of the interpreter, or of what can be done while compiling.
pub(crate) enum Unable {
    /// `vec![0_u8; 1 << 30]`
    TooLarge(u64),
    /// Millions of boxes are alive at once.
    TooManyAllocations(u32),
    /// `let huge: [u8; 1 << 62];`
    NoLayout(LayoutError),
    /// `fork()`
    UnknownCFunction(&'static str),
    /// `unsafe extern "C" { static stdout: *mut u8; }`
    UnknownCVariable(Symbol),
    /// `main` is imported from an `extern` block.
    MainInC,
    /// `asm!("nop")`
    Assembly,

    // Only a constant or a static meets these.
    /// `const NEVER: u8 = loop {};`
    TooManySteps(u32),
    /// Evaluation reaches a function of an `extern` block.
    CFunctionInConstant(&'static str),
    /// `static B: () = unsafe { A = 1 };`
    WritesStatic,
    /// `const NOW: u8 = unsafe { COUNT };`, where that is a `static mut`.
    ReadsChangingStatic(Symbol),
    /// Its temporaries point to each other in a ring.
    PointsToItself,
    /// Only some bytes of a pointer were copied into its value.
    PartOfPointer,
    /// `match f { CALLBACK => .. }`
    NotAPattern(Ty),
}

impl fmt::Display for Unable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(size) => write!(f, "{size} bytes are too many to interpret"),
            Self::TooManyAllocations(most) => {
                write!(f, "{most} allocations are too many to interpret")
            }
            Self::NoLayout(why) => write!(f, "{why}"),
            Self::UnknownCFunction(name) => {
                write!(f, "the C function `{name}` cannot be interpreted")
            }
            Self::UnknownCVariable(symbol) => {
                write!(f, "the C variable `{symbol}` has no value here")
            }
            Self::MainInC => write!(f, "a `main` that is written in C"),
            Self::Assembly => write!(f, "interpreting the instructions of an `asm!`"),

            Self::TooManySteps(most) => write!(f, "it did not finish in {most} steps"),
            Self::CFunctionInConstant(name) => {
                write!(f, "the C function `{name}` cannot be called here")
            }
            Self::WritesStatic => write!(f, "a static cannot be changed here"),
            Self::ReadsChangingStatic(name) => write!(f, "it reads `{name}`, which can change"),
            Self::PointsToItself => write!(f, "its value points to itself"),
            Self::PartOfPointer => write!(f, "its value holds a part of a pointer"),
            Self::NotAPattern(ty) => {
                write!(f, "{} cannot be compared at compile time", with_article(ty))
            }
        }
    }
}

impl From<Unable> for Stop {
    #[cold]
    fn from(limit: Unable) -> Stop {
        Stop::Unable(limit.to_string())
    }
}
