//! The words of every error and warning that is found on THIR.

use std::fmt::Display;

use base::{DefId, Diagnostic, Edit, HirId, Origin, Part, Suggestion, with_article};
use types::{Mutability, Ty, TyKind};

use crate::checks::transmute::Size;
use crate::checks::unsafety::Danger;

// Sizes and types

/// `&raw const make()`
pub(crate) fn address_of_temporary(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0745", at, "a temporary has no address to take")
}

/// `(*text, 1)`, where `text` is a `&str`
pub(crate) fn size_needed(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0277",
        at,
        format!("the size of {} is not known at compile time", with_article(ty)),
    )
    .help("keep it behind a pointer, such as `&` or `Box`")
}

/// `consume(*text)`, where `text` is a `Box<str>`
pub(crate) fn unsized_move(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0161",
        at,
        format!("{} has no known size, and cannot be moved", with_article(ty)),
    )
}

/// `consume(*text)`, where `text` is a `&str`
pub(crate) fn unsized_move_is_not_owned(ty: Ty, pointer: Ty, at: Origin) -> Diagnostic {
    let code = if matches!(ty.kind(), types::TyKind::Slice(_)) { "E0508" } else { "E0507" };
    Diagnostic::coded(code, at, format!("this `{ty}` cannot be moved"))
        .here(format!("it is behind {}, and its owner still needs it", with_article(pointer)))
}

/// A method that returns `Self` is called on a `str`.
pub(crate) fn unsized_result(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0161",
        at,
        format!("{} has no known size, and cannot be returned", with_article(ty)),
    )
}

/// `transmute::<u8, u16>`
pub(crate) fn transmute_sizes(from: (Ty, Size), to: (Ty, Size), at: Origin) -> Diagnostic {
    let describe = |(ty, size): (Ty, Size)| match size {
        Size::Bytes(bytes) => format!("`{ty}` takes {}", base::counted(bytes, "byte")),
        Size::Pointer { tail, .. } => format!("`{ty}` is as large as a pointer to `{tail}`"),
        Size::Unknown => format!("the size of `{ty}` depends on a generic parameter"),
    };
    // A function's own type has no bytes, and is easily taken for a pointer.
    let meant_a_pointer = matches!(from.0.kind(), TyKind::FnDef(..))
        && matches!(to.1, Size::Bytes(base::target::POINTER_SIZE));
    let code = if meant_a_pointer { "E0591" } else { "E0512" };
    Diagnostic::coded(code, at, "`transmute` needs two types of one size").note(format!(
        "{}, and {}",
        describe(from),
        describe(to)
    ))
}

/// A `pub fn` returns a private struct, and is called from outside its module.
pub(crate) fn private_type(private: DefId, at: HirId) -> Diagnostic {
    Diagnostic::error(at, format!("this uses the type `{}`, which is private", private.name()))
        .label(HirId::of_owner(private).part(Part::Name), "it is not visible there")
}

/// `struct Nest<T>(T, Option<Box<Nest<(T, T)>>>)`
pub(crate) fn endless_drop(ty: Ty, at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0320",
        at,
        format!("working out how to drop {} goes on for ever", with_article(ty)),
    )
    .note("it owns a larger type, which owns a still larger one, and so on")
}

// Patterns

/// A macro gives an expression such as `1 + 2` where a pattern must be.
pub(crate) fn not_a_pattern(at: HirId) -> Diagnostic {
    Diagnostic::error(at, "this is not a pattern")
}

/// `match value { T::LIMIT => .. }`
pub(crate) fn generic_pattern(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0158", at, "a pattern cannot depend on a generic parameter")
}

/// `const NONE: Option<NoEq> = None;` is used as a pattern.
pub(crate) fn constant_without_eq(at: HirId, ty: Ty) -> Diagnostic {
    Diagnostic::error(at, format!("a constant `{ty}` is no pattern, since it has no `==`"))
}

/// A constant is used as a pattern, and its `PartialEq` is written by hand.
pub(crate) fn constant_with_own_eq(at: HirId, ty: Ty) -> Diagnostic {
    Diagnostic::error(at, format!("a constant `{ty}` is a pattern only if it derives `PartialEq`"))
}

/// `match value { f32::NAN => .. }`
pub(crate) fn nan_pattern(at: HirId) -> Diagnostic {
    Diagnostic::error(at, "NaN equals nothing, so it cannot be a pattern")
}

/// `5..=1`, or `5..5`
pub(crate) fn empty_range(at: HirId, is_inclusive: bool) -> Diagnostic {
    let code = if is_inclusive { "E0030" } else { "E0579" };
    Diagnostic::coded(code, at, "this range is empty, so nothing matches it")
}

/// How many missing values an error names.
pub(crate) const MOST_NAMED: usize = 3;

/// `match maybe { Some(_) => .. }`
pub(crate) fn not_exhaustive(
    scrutinee: HirId,
    ty: Ty,
    missing: &[String],
    arm: Option<Edit>,
) -> Diagnostic {
    Diagnostic::coded("E0004", scrutinee, format!("no arm matches {}", alternatives(missing)))
        .here(format!("its type is `{ty}`"))
        .fix(Suggestion::outline("add an arm, or end with `_ =>`", arm))
}

/// `let Some(n) = maybe;`
pub(crate) fn refutable(at: HirId, missing: &[String], otherwise: Option<Edit>) -> Diagnostic {
    let help = "use `if let` or `let .. else` for a pattern that may fail";
    Diagnostic::coded("E0005", at, format!("this pattern does not match {}", alternatives(missing)))
        .fix(Suggestion::outline(help, otherwise))
}

fn alternatives(values: &[String]) -> String {
    let named: Vec<_> = values.iter().take(MOST_NAMED).map(|value| format!("`{value}`")).collect();
    let more = if values.len() > MOST_NAMED { ", and more" } else { "" };
    named.join(" or ") + more
}

/// `match n { _ => .., 0 => .. }`
pub(crate) fn unreachable_arm(at: HirId) -> Diagnostic {
    let message = "the arms above take every value that this one would";
    Diagnostic::lint("unreachable_patterns", at, message)
}

// Code that runs at compile time

const AT_COMPILE_TIME: &str = "this may run at compile time";

/// `const N: usize = read_input();`
pub(crate) fn call_of_non_const(at: HirId, function: impl Display) -> Diagnostic {
    Diagnostic::coded("E0015", at, format!("`{function}` is not a `const fn`"))
        .here(AT_COMPILE_TIME)
}

/// `const fn apply(f: fn()) { f() }`
pub(crate) fn call_of_pointer(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0015", at, "a function pointer is not a `const fn`").here(AT_COMPILE_TIME)
}

/// `const _: () = panic!("{} is too large", N);`
pub(crate) fn formatting_in_constant(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0015", at, "a constant cannot format arguments").here(AT_COMPILE_TIME)
}

/// `const _: () = panic!("{}", 1);`
pub(crate) fn panic_without_text(at: Origin) -> Diagnostic {
    Diagnostic::error(at, "in a constant, a panic can show only a `&str`").here(AT_COMPILE_TIME)
}

/// `const AT: usize = main as fn() as usize;`
pub(crate) fn address_in_constant(at: Origin) -> Diagnostic {
    Diagnostic::error(at, "a pointer has no address until the program is linked")
        .here(AT_COMPILE_TIME)
}

/// `const SAME: bool = &raw const A == &raw const B;`
pub(crate) fn pointers_compared_in_constant(at: Origin) -> Diagnostic {
    Diagnostic::coded("E0658", at, "pointers cannot be compared before linking")
        .here(AT_COMPILE_TIME)
}

/// `const fn is_yes(word: &str) -> bool { matches!(word, "yes") }`
pub(crate) fn text_matched_in_constant(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0658", at, "a `str` cannot be matched at compile time")
        .help("match `as_bytes()` against byte strings")
}

/// `const N: &mut u8 = &mut 0;`, or `const N: &Cell<u8> = &Cell::new(0);`
pub(crate) fn changeable_for_ever(at: Origin, borrow: Mutability) -> Diagnostic {
    let code = if borrow == Mutability::Mut { "E0764" } else { "E0492" };
    Diagnostic::coded(code, at, "this temporary would last for ever, and could be changed")
        .help("give it a `static` of its own")
}

// Unsafety

/// `fn read(p: *const u8) -> u8 { *p }`
pub(crate) fn needs_unsafe(at: HirId, danger: Danger) -> Diagnostic {
    Diagnostic::coded("E0133", at, format!("{} needs an `unsafe` block", describe(danger)))
        .note("the compiler cannot check that this is sound, so you must")
}

/// `unsafe fn read(p: *const u8) -> u8 { *p }`
pub(crate) fn unsafe_in_unsafe_fn(at: HirId, danger: Danger) -> Diagnostic {
    let message = format!("{} is unsafe, even inside an `unsafe fn`", describe(danger));
    Diagnostic::lint("unsafe_op_in_unsafe_fn", at, message).help("put it in an `unsafe` block")
}

fn describe(danger: Danger) -> &'static str {
    match danger {
        Danger::Call => "calling an unsafe function",
        Danger::RawPointer => "following a raw pointer",
        Danger::MutableStatic => "using a `static mut`",
        Danger::ForeignStatic => "using a C variable",
        Danger::UnionField => "reading a union's field",
    }
}

/// `const _: () = { async {}; };`
pub fn async_block_in_constant(at: Origin) -> Diagnostic {
    Diagnostic::coded(
        "E0658",
        at,
        "stable Rust has no `async` blocks in code that may run at compile time",
    )
}

// Assembly

/// `asm!("{}", in(ymm_reg) lanes)`, in a function with no `#[target_feature]`.
pub(crate) fn register_needs_feature(feature: &str, at: Origin) -> Diagnostic {
    Diagnostic::error(at, format!("only a processor with `{feature}` has this operand's register"))
        .help(format!("mark the function with `#[target_feature(enable = \"{feature}\")]`"))
}

/// `asm!("{}", sym LIMIT)`, where that is a `const`.
pub(crate) fn no_symbol(at: Origin) -> Diagnostic {
    Diagnostic::error(at, "`sym` must name a function or a static, since nothing else has a symbol")
}
