//! The parts of the compiler, each of which has a folder in `stages/`.
//!
//! Whatever must tell one stage from another does so by its [`StageId`]. A folder's number is only
//! there to put the listing of `stages/` in order.

use std::fmt;
use std::str::FromStr;

/// In the order of the data, and then the parts that have no one place in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StageId {
    Lex,
    Parse,
    Expand,
    Resolve,
    Lower,
    Signatures,
    Traits,
    Items,
    Typeck,
    Thir,
    BuildMir,
    Borrowck,
    Drops,
    Coroutines,
    Layout,
    Interpret,
    Optimize,
    Mono,
    Codegen,
    Llvm,
    Cranelift,
    Link,
    Lint,
    Query,
    Driver,
}

impl StageId {
    pub const ALL: [StageId; 25] = [
        StageId::Lex,
        StageId::Parse,
        StageId::Expand,
        StageId::Resolve,
        StageId::Lower,
        StageId::Signatures,
        StageId::Traits,
        StageId::Items,
        StageId::Typeck,
        StageId::Thir,
        StageId::BuildMir,
        StageId::Borrowck,
        StageId::Drops,
        StageId::Coroutines,
        StageId::Layout,
        StageId::Interpret,
        StageId::Optimize,
        StageId::Mono,
        StageId::Codegen,
        StageId::Llvm,
        StageId::Cranelift,
        StageId::Link,
        StageId::Lint,
        StageId::Query,
        StageId::Driver,
    ];

    /// Its folder in `stages/`, such as `09-typeck`.
    pub fn directory(self) -> &'static str {
        match self {
            StageId::Lex => "01-lex",
            StageId::Parse => "02-parse",
            StageId::Expand => "03-expand",
            StageId::Resolve => "04-resolve",
            StageId::Lower => "05-lower",
            StageId::Signatures => "06-signatures",
            StageId::Traits => "07-traits",
            StageId::Items => "08-items",
            StageId::Typeck => "09-typeck",
            StageId::Thir => "10-thir",
            StageId::BuildMir => "11-build-mir",
            StageId::Borrowck => "12-borrowck",
            StageId::Drops => "13-drops",
            StageId::Coroutines => "14-coroutines",
            StageId::Layout => "15-layout",
            StageId::Interpret => "16-interpret",
            StageId::Optimize => "17-optimize",
            StageId::Mono => "18-mono",
            StageId::Codegen => "19-codegen",
            StageId::Llvm => "20-llvm",
            StageId::Cranelift => "20-cranelift",
            StageId::Link => "21-link",
            StageId::Lint => "lint",
            StageId::Query => "query",
            StageId::Driver => "driver",
        }
    }

    /// The folder without its number, such as `typeck`. This is the name to keep in a file.
    pub fn name(self) -> &'static str {
        self.directory().trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
    }
}

impl fmt::Display for StageId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for StageId {
    type Err = String;

    fn from_str(name: &str) -> Result<StageId, String> {
        let found = StageId::ALL.into_iter().find(|stage| stage.name() == name);
        found.ok_or_else(|| {
            let names = StageId::ALL.map(StageId::name).join(", ");
            format!("there is no stage called `{name}`; the stages are {names}")
        })
    }
}
