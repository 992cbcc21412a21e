//! The subcommands, and their help.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use show::View;

use super::compiling::Compile;
use super::flags::Flags;
use super::learn::{self, Learn};
use super::package::{PackageFlags, PassedOn, Request};
use super::viewing::{Export, Viewing};

const EXAMPLES: &str = "\
Examples:
  cutaway hello.rs && ./hello               compile, and then run
  cutaway run hello.rs                      the same, leaving no file behind
  cutaway view hello.rs                     walk through every stage, beside the source
  cutaway view                              the same, for the cargo package that you are in
  cutaway show mir hello.rs --fn main       see `main` as basic blocks
  cutaway show types hello.rs --why         see each type, and how it was inferred
  cutaway --explain E0502                   learn what an error means
  cutaway show asm -O hello.rs --line 3     see the instructions made for line 3

Environment:
  CUTAWAY_LIBRARY   a directory to read the standard library's source from
  CUTAWAY_LLVM      the libLLVM.so to use, in place of the Rust toolchain's
  XDG_CACHE_HOME    the compiled library is kept in `cutaway` under this [default: ~/.cache]";

const SHOW_EXAMPLES: &str = "\
Examples:
  cutaway show hir hello.rs --why                    what `for` and `?` stand for
  cutaway show passes hello.rs --pass SimplifyCfg    one pass, as a diff
  cutaway show mir hello.rs --graph text             the blocks, with an arrow for each jump
  cutaway show borrows hello.rs --graph              the way that each borrow flows
  cutaway show memory hello.rs --line 9              the stack and the heap, before line 9 runs
  cutaway show llvm hello.rs --fn Circle::area       one method's LLVM IR
  cutaway show asm hello.rs --against release        what `-O` changes, side by side
  cutaway show queries hello.rs --after new.rs       what an edit makes the compiler redo
  cutaway show ast hello.rs --json                   the tree itself, for another program";

const VIEW_EXAMPLES: &str = "\
Examples:
  cutaway view hello.rs                     the arrows change stage, and `?` lists the keys
  cutaway view hello.rs:12 --stage mir      start at the MIR of line 12
  cutaway view -p shapes --lib              a library of the workspace that you are in";

const EXPORT_EXAMPLES: &str = "\
Examples:
  cutaway export hello.rs -o hello.html                        every stage, linked by hovering
  cutaway export hello.rs:3 --stage hir --keys '] w' -o a.svg  a desugaring, with its reasons";

/// A Rust compiler cut open for teaching: it can show each stage, and say why it did what it did.
#[derive(Parser)]
#[command(name = "cutaway", after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub compile: Compile,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program and run it
    Run(Run),
    /// Look for errors, and make no code
    Check(Check),
    /// Print what one stage makes of a program
    #[command(after_help = SHOW_EXAMPLES)]
    Show(Show),
    /// Explore every stage beside the source, in the terminal
    #[command(after_help = VIEW_EXAMPLES)]
    View(Viewing),
    /// Write every stage as a web page, or one screen of the viewer as a picture
    #[command(after_help = EXPORT_EXAMPLES)]
    Export(Export),
    /// Run `cargo build`, with cutaway as the compiler
    Build(PassedOn),
    /// Run `cargo test`, with cutaway as the compiler of doc tests too
    Test(PassedOn),
    /// Run `cargo bench`, with cutaway as the compiler
    Bench(PassedOn),
    /// Do the exercises, or mark a class
    #[command(after_help = learn::EXAMPLES)]
    Learn(Learn),
    /// Try LLVM, the cache, the linker and the terminal, and say how to mend what is wrong
    Doctor(Flags),
    /// Print a script that completes cutaway's arguments in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
    /// Write the manual pages
    Man {
        /// Where to put them, such as ~/.local/share/man/man1
        directory: PathBuf,
    },
}

#[derive(Args)]
pub struct Program {
    /// A program's root file, any file of a cargo package, or `-` for standard input
    /// [default: the package that you are in]
    pub file: Option<String>,
    #[command(flatten)]
    pub package: PackageFlags,
    #[command(flatten)]
    pub flags: Flags,
}

impl Program {
    pub fn request(&self) -> Request<'_> {
        Request { file: self.file.as_deref(), package: &self.package, flags: &self.flags }
    }
}

#[derive(Args)]
pub struct Check {
    /// Check again whenever a file of the program changes, until interrupted
    #[arg(long, conflicts_with = "timings")]
    pub watch: bool,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct Run {
    /// Run the MIR in an interpreter, which stops at undefined behaviour
    #[arg(long)]
    pub interpret: bool,
    /// Interpret, and print each step of the program's own code with what it wrote
    #[arg(long)]
    pub trace: bool,
    #[command(flatten)]
    pub program: Program,
    /// Arguments for the program
    #[arg(last = true)]
    pub args: Vec<OsString>,
}

#[derive(Args)]
pub struct Show {
    /// The stage to print
    #[arg(value_parser = one_of(&View::ALL, stage_name))]
    pub stage: View,
    /// Only this function: `main`, or `Circle::area`
    #[arg(long = "fn", value_name = "NAME")]
    pub function: Option<String>,
    /// Only what came from this line. For `memory`: the moment before it first runs
    #[arg(long, value_name = "N")]
    pub line: Option<u32>,
    /// For `memory`: the moment before the line runs for this time, and not the first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub visit: Option<u32>,
    /// For `interpret` and `memory`: the program's standard input
    #[arg(long, value_name = "FILE")]
    pub stdin: Option<String>,
    /// Only this MIR pass
    #[arg(long, value_name = "NAME")]
    pub pass: Option<String>,
    /// For `coroutines`: the MIR with `yield`, or the function `poll` or `drop`
    #[arg(long, value_name = "NAME", conflicts_with = "json")]
    pub step: Option<String>,
    /// For `borrows`: where this variable may be read, written and moved
    #[arg(long, value_name = "NAME")]
    pub variable: Option<String>,
    /// Draw MIR's control flow, or the regions of `borrows`, as text or for Graphviz
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "text")]
    #[arg(conflicts_with_all = ["dataflow", "line", "pass", "why", "variable"])]
    pub graph: Option<Graph>,
    /// Print what an analysis of MIR knows before each statement
    #[arg(long, value_name = "ANALYSIS")]
    #[arg(conflicts_with_all = ["pass", "why", "json"])]
    pub dataflow: Option<Dataflow>,
    /// For `asm`: how instructions are written [default: att]
    #[arg(long)]
    pub syntax: Option<Syntax>,
    /// Put it beside the same for a `.rs` file, `debug`, `release`, a target, a back end, another function, or `rustc`
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["why", "json", "after", "line"])]
    pub against: Option<String>,
    /// For `queries`: what is redone if the program is edited into this file
    #[arg(long, value_name = "NEW.rs")]
    pub after: Option<PathBuf>,
    /// Say why each decision was taken, and where in cutaway's source
    #[arg(long)]
    pub why: bool,
    /// Include library code, storage markers, cleanup blocks, directives and temporaries
    #[arg(long)]
    pub all: bool,
    /// Print the stage's own data
    #[arg(long, conflicts_with_all = ["why", "pass"])]
    pub json: bool,
    /// Print the source and the listing as HTML, each piece with the bytes that it came from
    #[arg(long, conflicts_with = "json")]
    pub html: bool,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Graph {
    Text,
    Dot,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Syntax {
    Att,
    Intel,
}

impl From<Syntax> for show::Syntax {
    fn from(syntax: Syntax) -> show::Syntax {
        match syntax {
            Syntax::Att => show::Syntax::Att,
            Syntax::Intel => show::Syntax::Intel,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Dataflow {
    Liveness,
    Initialized,
}

pub fn stage_name(stage: View) -> PossibleValue {
    PossibleValue::new(stage.name()).help(stage.summary())
}

/// Parses one of `values` by its name. clap lists them in the help, and suggests a near one.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    describe: fn(T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(describe)).map(move |name| {
        let named = values.iter().find(|&&value| describe(value).get_name() == name);
        *named.expect("clap accepts only these names")
    })
}
