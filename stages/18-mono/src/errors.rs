//! The errors that show only once generic arguments are known, and a warning about profiles.

use base::{DefId, Diagnostic, HirId, Level, Origin};
use types::{LayoutError, Ty};

/// What a chain of instances has run into.
pub(crate) enum Limit {
    /// So many instances of one function, each asked for by the one before.
    Depth(usize),
    /// So many parts in the arguments of one.
    TypeLength(u32),
}

/// `fn f<T>() { f::<Box<T>>() }`. `chain` names the first few items on the way there.
pub(crate) fn endless_instances(
    at: Origin,
    name: &str,
    limit: Limit,
    chain: &[String],
) -> Diagnostic {
    let limit = match limit {
        Limit::Depth(depth) => format!("the recursion limit of {depth}"),
        Limit::TypeLength(parts) => format!("the limit of {parts} parts in its type arguments"),
    };
    let chain: Vec<String> = chain.iter().map(|name| format!("`{name}`")).collect();
    Diagnostic::error(at, format!("instantiating `{name}` reached {limit}"))
        .note(format!("{}, and so on", chain.join("\nasks for ")))
}

/// `type Out = <Box<T> as Grow>::Out`, in an impl for every `T`.
pub(crate) fn endless_type(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0275", at, "working out a type in this instance goes on for ever")
}

/// `let huge: [T; 1 << 62];`
pub(crate) fn no_layout(at: Origin, why: LayoutError) -> Diagnostic {
    Diagnostic::error(at, why.to_string())
}

/// A `transmute` in generic code, whose two types turn out to differ in size.
pub(crate) fn transmute_changes_size(at: Origin, from: (Ty, u64), to: (Ty, u64)) -> Diagnostic {
    let (from, from_size) = from;
    let (to, to_size) = to;
    Diagnostic::coded("E0512", at, "cannot transmute between types of different sizes")
        .note(format!("`{from}` takes {from_size} bytes, and `{to}` takes {to_size}"))
}

/// `extern "C" fn sum(lanes: __m256i) -> i32`
pub(crate) fn wide_vector_passed_to_c(at: Origin, ty: Ty) -> Diagnostic {
    let what = format!("passing `{ty}`, a vector of more than 16 bytes, to or from C");
    Diagnostic::unsupported(at, what).help("pass a pointer to it")
}

/// `#[unsafe(no_mangle)] fn start() {}`, in two modules.
pub(crate) fn symbol_defined_twice(symbol: base::Symbol, second: Option<DefId>) -> Diagnostic {
    let error = Diagnostic::new(Level::Error, format!("the symbol `{symbol}` is defined twice"));
    match second {
        Some(def) => error.label(HirId::of_owner(def), ""),
        None => error,
    }
}

/// A function was edited after the run that `-C profile-use` reads.
pub(crate) fn stale_profile(at: Origin, function: &str) -> Diagnostic {
    let message = format!("the profile no longer matches `{function}`, and is ignored there");
    Diagnostic::new(Level::Warning, message)
        .label(at, "")
        .help("build with these flags and `-C profile-generate`, and run the program again")
}
