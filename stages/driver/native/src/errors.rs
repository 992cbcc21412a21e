//! What is said when a file, another crate or the machine lets the compiler down.

use std::fmt::Display;
use std::path::Path;

use base::{DefId, Diagnostic, HirId, Level, Span, Symbol, Target, near_names};

use crate::{Config, HOST};

/// An error about no place in the source.
fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}

// Files

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot read `{}`: {cause}", path.display()))
}

pub(crate) fn unreadable_standard_input(cause: impl Display) -> Diagnostic {
    error(format!("cannot read standard input: {cause}"))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot write `{}`: {cause}", path.display()))
}

pub(crate) fn no_directory(path: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot make `{}`: {cause}", path.display()))
}

pub(crate) fn no_temporary_directory(cause: impl Display) -> Diagnostic {
    error(format!("cannot make a temporary directory: {cause}"))
}

/// `cutaway main.rs -o main.rs`
pub(crate) fn output_is_an_input(input: &Path) -> Diagnostic {
    error(format!("the output would overwrite the source file `{}`", input.display()))
        .help("name another file with `-o`")
}

pub(crate) fn output_is_a_directory(path: &Path) -> Diagnostic {
    error(format!("the output `{}` is a directory", path.display())).help("name a file with `-o`")
}

pub(crate) fn several_outputs_printed() -> Diagnostic {
    error("only one kind of output can go to standard output".to_owned())
        .help("give the others files, with `--emit KIND=FILE`")
}

pub(crate) fn binary_output_on_a_terminal(kind: &str) -> Diagnostic {
    error(format!("the output `{kind}` is not text, and standard output is a terminal"))
        .help("redirect it, or name a file with `-o`")
}

// The crate's own name and type

/// `#![crate_name]`, with no string.
pub(crate) fn attribute_without_string(at: Span, name: impl Display) -> Diagnostic {
    Diagnostic::error(at, format!("expected `{name} = \"..\"`"))
}

/// `#![crate_name = "a"]` with `--crate-name b`.
pub(crate) fn named_twice(at: Span, first: &str) -> Diagnostic {
    Diagnostic::error(at, format!("the crate has been named `{first}` already"))
}

/// `--crate-name two-words`
pub(crate) fn bad_crate_name(name: &str) -> Diagnostic {
    error(format!("`{name}` cannot be the name of a crate"))
        .note("a name is made of letters, digits and `_`")
}

/// `#![crate_type = "library"]`
pub(crate) fn unknown_crate_type(at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("the crate types are {}", Config::CRATE_TYPES.join(", ")))
}

/// `--crate-type cdylib`
pub(crate) fn unsupported_crate_type(name: &str) -> Diagnostic {
    error(format!("unsupported: the crate type `{name}`"))
        .note("cutaway makes either one `bin` or one `lib`")
}

pub(crate) fn macro_crate_of_two_types() -> Diagnostic {
    error("a crate of procedural macros can have no other crate type")
}

pub(crate) fn macros_of_one_name() -> Diagnostic {
    error("two procedural macros of this crate have the same name").with_code("E0428")
}

// Other crates

const WHERE_TO_LOOK: &str = "`-L DIR` names a directory to look in";

/// `--extern shapes`, with no `libshapes.rlib` in the search paths.
pub(crate) fn extern_not_found(name: &str) -> Diagnostic {
    error(format!("cannot find `lib{name}.rlib`")).help(WHERE_TO_LOOK)
}

pub(crate) fn dependency_not_found(needed: &str, user: DefId) -> Diagnostic {
    error(format!("cannot find the crate `{needed}`, which `{user}` needs")).help(WHERE_TO_LOOK)
}

pub(crate) fn dependency_changed(needed: &str, user: DefId) -> Diagnostic {
    error(format!("`{user}` was compiled against another build of `{needed}`"))
        .help(format!("compile `{user}` again"))
}

pub(crate) fn indistinguishable(root: DefId) -> Diagnostic {
    error(format!("two different libraries are called `{root}`"))
        .help("give each its own `-C metadata=TEXT`")
}

pub(crate) fn unusable_crate(path: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot use the crate `{}`: {cause}", path.display()))
}

pub(crate) fn not_our_crate(path: &Path) -> Diagnostic {
    unusable_crate(path, "it is damaged, or cutaway did not make it")
        .help("compile it again with `cutaway --crate-type lib`")
}

pub(crate) fn crate_of_another_build(path: &Path) -> Diagnostic {
    unusable_crate(path, "another build of cutaway made it").help("compile it again with this one")
}

pub(crate) fn crate_for_another_target(root: DefId, found: &Target, wanted: &Target) -> Diagnostic {
    let (found, wanted) = (found.triple, wanted.triple);
    error(format!("the crate `{root}` was compiled for `{found}`, and not for `{wanted}`"))
        .help(format!("compile it again with `--target {wanted}`"))
}

pub(crate) fn macros_for_another_target(root: DefId, found: &Target) -> Diagnostic {
    error(format!("the macros of `{root}` were compiled for `{}`", found.triple))
        .note("a procedural macro runs during the build, so it must be for this machine")
        .help("compile that crate again without `--target`")
}

pub(crate) fn unreadable_crate(root: DefId, cause: &str) -> Diagnostic {
    error(format!("cannot read the crate `{root}`: {cause}"))
}

pub(crate) fn crate_without_code(root: DefId) -> Diagnostic {
    error(format!("the crate `{root}` has only been checked"))
        .help("linking takes its `.rlib`, and not its `.rmeta`")
}

pub(crate) fn crate_cannot_unwind(root: DefId) -> Diagnostic {
    error(format!("a panic cannot unwind through the crate `{root}`"))
        .note("it was compiled with `-C panic=abort`")
}

// The standard library and the caches

const MOVE_THE_CACHE: &str = "set `XDG_CACHE_HOME` to a directory that you can write to";

pub(crate) fn no_cache() -> Diagnostic {
    error("there is nowhere to keep the compiled library").help(MOVE_THE_CACHE)
}

pub(crate) fn unwritable_cache(path: &Path, cause: impl Display) -> Diagnostic {
    unwritable(path, cause).help(MOVE_THE_CACHE)
}

pub(crate) fn unidentified_compiler(cause: impl Display) -> Diagnostic {
    error(format!("cannot identify this build of cutaway: {cause}"))
}

pub(crate) fn empty_sysroot(sysroot: &Path, missing: &str) -> Diagnostic {
    error(format!("the sysroot `{}` holds no `{missing}`", sysroot.display()))
        .help("`cutaway --print sysroot` builds one to copy")
}

pub(crate) fn sysroot_for_another_target(
    sysroot: &Path,
    Target { triple, .. }: &Target,
) -> Diagnostic {
    error(format!("the library in `{}` was not built for `{triple}`", sysroot.display()))
        .help(format!("`cutaway --print sysroot --target {triple}` builds one to copy"))
}

pub(crate) fn damaged_library(path: &Path, cause: &str) -> Diagnostic {
    unreadable(path, cause).help("delete its directory, and it will be built again")
}

pub(crate) fn no_library_source(directory: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot read a library in `{}`: {cause}", directory.display()))
        .help("`CUTAWAY_LIBRARY` must name the directory that holds `lib.rs`")
}

pub(crate) fn while_compiling_the_library(error: Diagnostic) -> Diagnostic {
    error.note("this was while compiling the standard library")
}

/// An error that only kept an object out of the cache.
pub(crate) fn objects_not_kept(error: &Diagnostic) -> Diagnostic {
    Diagnostic { level: Level::Warning, ..error.clone() }
        .note("this build is right, but the next one cannot reuse it")
}

// Profiles

pub(crate) fn unreadable_profile(directory: &Path, cause: impl Display) -> Diagnostic {
    error(format!("cannot read a profile in `{}`: {cause}", directory.display()))
        .help("build with `-C profile-generate=DIR`, and run the program")
}

pub(crate) fn damaged_profile(path: &Path) -> Diagnostic {
    let message = format!("the profile `{}` is damaged, and is ignored", path.display());
    Diagnostic::new(Level::Warning, message)
}

// The back end and the linker

pub(crate) fn no_thread(cause: impl Display) -> Diagnostic {
    error(format!("cannot start a thread: {cause}"))
}

pub(crate) fn several_units() -> Diagnostic {
    error("this output needs the crate in one codegen unit")
}

pub(crate) fn unreadable_executable(cause: impl Display) -> Diagnostic {
    error(format!("cannot read what the linker made: {cause}"))
}

/// Adds to the linker's complaint what the programmer called a symbol, and where they declared it.
pub(crate) fn with_rust_name(
    failure: Diagnostic,
    symbol: Symbol,
    name: &str,
    declaration: Option<DefId>,
) -> Diagnostic {
    let failure = failure.note(format!("the symbol `{symbol}` is `{name}` in Rust"));
    match declaration {
        Some(def) => failure.label(HirId::of_owner(def), "declared here"),
        None => failure,
    }
}

// Comparisons

/// `show passes main.rs --against release`
pub(crate) fn steps_compared(stage: &str) -> Diagnostic {
    error(format!("the stage `{stage}` shows changes already, and cannot be compared"))
}

/// `show asm main.rs --against other`
pub(crate) fn no_first_function() -> Diagnostic {
    error("to compare with another function, name the first with `--fn`")
        .note("the other things to compare with are a `.rs` file, `debug`, `release` and `rustc`")
}

/// `show asm main.rs --against debug`
pub(crate) fn same_target(triple: &str) -> Diagnostic {
    error(format!("both sides would be for `{triple}`"))
        .help("`--print target-list` names the others")
}

pub(crate) fn same_profile(is_release: bool) -> Diagnostic {
    if is_release {
        error("with `-O`, both sides would be release builds").help("compare with `debug`")
    } else {
        error("without `-O`, both sides would be debug builds").help("compare with `release`")
    }
}

pub(crate) fn other_side_fails(cause: &str) -> Diagnostic {
    error("the other side has nothing to compare with").note(cause)
}

pub(crate) fn rustc_lacks(stage: &str) -> Diagnostic {
    error(format!("rustc cannot print what the stage `{stage}` shows"))
}

pub(crate) fn no_rustc(cause: impl Display) -> Diagnostic {
    error(format!("cannot run `rustc`: {cause}"))
        .help("install it with rustup, and put it on `PATH`")
}

pub(crate) fn rustc_needs_a_lone_file() -> Diagnostic {
    error("rustc can be asked only about a file on disk that needs no other crate")
        .note("it cannot read cutaway's standard input, or the libraries that cutaway has built")
}

// The target

/// `-C target-cpu=haswell`, for Arm. `kind` is a noun.
pub(crate) fn unknown_to_target(
    target: &Target,
    kind: &str,
    name: &str,
    known: &[&str],
) -> Diagnostic {
    let unknown = error(format!("{} has no {kind} called `{name}`", target.arch.name()));
    match near_names(name, known.iter().copied()).first() {
        Some(near) => unknown.help(format!("did you mean `{near}`?")),
        None => unknown.help(format!("the {kind}s are {}", known.join(", "))),
    }
}

pub(crate) fn native_is_not_the_target(target: &Target) -> Diagnostic {
    let (host, target) = (HOST.arch.name(), target.arch.name());
    error(format!("`-C target-cpu=native` means this {host}, but the target is {target}"))
}

/// `-C target-feature=-sse2`
pub(crate) fn required_feature(name: &str) -> Diagnostic {
    error(format!("`{name}` cannot be turned off, since floats are passed in its registers"))
}

/// `-C target-feature=+paca`
pub(crate) fn tied_features(tied: &[&str]) -> Diagnostic {
    error(format!("the features `{}` only come together", tied.join("` and `")))
}

pub(crate) fn no_emulator(Target { triple, cross, .. }: &Target) -> Diagnostic {
    error(format!(
        "running a program for `{triple}` takes `{}`, which was not found",
        cross.emulator
    ))
    .help("`sudo apt install qemu-user` on Debian and Ubuntu. `run --interpret` needs none")
}

pub(crate) fn no_cranelift() -> Diagnostic {
    Diagnostic::new(
        Level::Error,
        "this cutaway has been built without Cranelift, its second back end",
    )
    .help("in cutaway's source, run `cargo install --path . --locked --features cranelift`")
}

/// `show llvm -Z codegen-backend=cranelift`
pub(crate) fn stage_of_llvm() -> Diagnostic {
    Diagnostic::new(Level::Error, "this stage is LLVM's, and the back end is Cranelift")
        .help("leave out `-Z codegen-backend`, or look at the stages `clif` and `regalloc`")
}

/// `show asm --against llvm`, with no flag for another.
pub(crate) fn same_back_end(name: &str) -> Diagnostic {
    Diagnostic::new(Level::Error, format!("both sides would be compiled by `{name}`"))
        .help("`--against` names the other back end: `llvm` or `cranelift`")
}

/// `show mir --against cranelift`
pub(crate) fn no_back_ends_to_compare(stage: &str) -> Diagnostic {
    Diagnostic::new(
        Level::Error,
        format!("the stage `{stage}` is not one that each back end has its own of"),
    )
    .help("compare `asm`, or compare `llvm` with `cranelift` to see the two IRs")
}
