//! Why a request was not carried out.

use base::Diagnostic;

use crate::errors;

/// Each kind holds the last thing to tell the user, after the compiler's other diagnostics.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The program is wrong, or something that it takes to build it is missing.
    Error(Box<Diagnostic>),
    /// The request makes no sense, whatever the program.
    Usage(Box<Diagnostic>),
    /// cutaway broke one of its own invariants.
    Bug(Box<Diagnostic>),
}

pub type Fallible<T> = Result<T, Failure>;

impl Failure {
    pub fn diagnostic(&self) -> &Diagnostic {
        let (Failure::Error(last) | Failure::Usage(last) | Failure::Bug(last)) = self;
        last
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Failure::Error(_) => 1,
            Failure::Usage(_) => 2,
            Failure::Bug(_) => 101,
        }
    }

    /// The request to report a bug.
    pub fn bug() -> Failure {
        Failure::Bug(Box::new(errors::please_report()))
    }

    pub fn usage(problem: Diagnostic) -> Failure {
        Failure::Usage(Box::new(problem))
    }
}

impl From<Box<Diagnostic>> for Failure {
    fn from(error: Box<Diagnostic>) -> Failure {
        Failure::Error(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Error(Box::new(error))
    }
}
