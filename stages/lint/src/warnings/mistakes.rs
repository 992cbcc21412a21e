//! Lints about code that does not do what it seems to.

use base::{Diagnostic, HirId, Span, Symbol, with_article};
use types::Ty;

/// What an atomic ordering is given to.
#[derive(Clone, Copy)]
pub enum AtomicAccess {
    Load,
    Store,
    FailedExchange,
    Fence,
}

/// Why a type that is empty today cannot be relied on to be.
pub enum Doubt {
    /// It holds this `repr(C)` type.
    ReprC(Symbol),
    /// It holds this type of another crate, which has private fields or is `non_exhaustive`.
    MayGrow(Symbol),
}

/// `255u8 + 1`. `why` is the message of the panic.
pub fn overflow(at: HirId, why: impl Into<String>) -> Diagnostic {
    Diagnostic::lint("arithmetic_overflow", at, "this will always panic").here(why)
}

/// `[1, 2, 3][5]` or `1 / 0`
pub fn certain_panic(at: HirId, why: impl Into<String>) -> Diagnostic {
    Diagnostic::lint("unconditional_panic", at, "this will always panic").here(why)
}

/// `1e99f32`
pub fn infinite_literal(at: HirId, digits: Symbol, ty: Ty) -> Diagnostic {
    let message = format!("{digits} does not fit in `{ty}`, and would be infinity");
    Diagnostic::lint("overflowing_literals", at, message)
}

/// `match light { Red => .. }`, with no import of `Red`.
pub fn variant_name_binds(at: HirId, name: Symbol, of_enum: Symbol) -> Diagnostic {
    let message = format!("`{name}` is a new variable here, and matches anything");
    Diagnostic::lint("bindings_with_variant_name", at, message).fix(base::Suggestion::likely(
        format!("to test for the variant, write `{of_enum}::{name}`"),
        [base::Edit::before(at, format!("{of_enum}::"))],
    ))
}

/// `let _ = mutex.lock();`
pub fn guard_dropped(at: HirId) -> Diagnostic {
    let message = "`_` does not keep this guard, and so does not hold its lock";
    Diagnostic::lint("let_underscore_lock", at, message)
        .help("to hold it until the block ends, give it a name: `_guard`")
}

/// `discriminant(&&colour)`
pub fn discriminant_of_non_enum(at: HirId, ty: Ty) -> Diagnostic {
    let message = format!("{} is no enum, so its discriminant means nothing", with_article(ty));
    Diagnostic::lint("enum_intrinsics_non_enums", at, message)
}

/// `drop(ManuallyDrop::new(file))`
pub fn undropped(at: HirId) -> Diagnostic {
    let message = "dropping a `ManuallyDrop` does not drop what is inside it";
    Diagnostic::lint("undropped_manually_drops", at, message)
        .help("take the value out first, with `ManuallyDrop::into_inner`")
}

/// `flag.load(Release)`
pub fn atomic_ordering(at: HirId, access: AtomicAccess, ordering: &str) -> Diagnostic {
    let what = match access {
        AtomicAccess::Load => "a load",
        AtomicAccess::Store => "a store",
        AtomicAccess::FailedExchange => "an exchange that fails only loads, so it",
        AtomicAccess::Fence => "a fence",
    };
    let message = format!("{what} cannot be `{ordering}`, and would panic");
    Diagnostic::lint("invalid_atomic_ordering", at, message)
}

/// `#[repr(transparent)] struct Id(u32, other_crate::Token);`
pub fn may_not_stay_empty(at: HirId, ty: Ty, doubt: Doubt) -> Diagnostic {
    let why = match doubt {
        Doubt::ReprC(name) => format!("`{name}` is `repr(C)`, and C may give it a byte"),
        Doubt::MayGrow(name) => format!("another crate can add fields to `{name}`"),
    };
    let message = format!("a `transparent` type cannot rely on `{ty}` to be empty");
    Diagnostic::lint("repr_transparent_non_zst_fields", at, message).note(why)
}

/// `#[no_mangle] const N: u8 = 1;`
pub fn constant_with_symbol(at: Span) -> Diagnostic {
    let message = "a `const` is copied to each use, so it has no symbol to name";
    Diagnostic::lint("no_mangle_const_items", at, message).help("make it a `pub static`")
}

/// `#[deprecated] impl Clone for S { .. }`
pub fn useless_deprecated(at: Span) -> Diagnostic {
    let message = "`deprecated` does nothing on the impl of a trait, or inside one";
    Diagnostic::lint("useless_deprecated", at, message)
}

/// `impl<'a> Reader<'a> { const NAME: &str = ..; }`
pub fn elided_lifetime_in_constant(at: Span) -> Diagnostic {
    let message = "this impl has a lifetime of its own, so say which one the constant has";
    Diagnostic::lint("elided_lifetimes_in_associated_constant", at, message).help("write `'static`")
}

/// A character such as U+202E in a string or a doc comment.
pub fn turned_literal(at: Span, character: char) -> Diagnostic {
    turned_text("text_direction_codepoint_in_literal", at, character)
}

/// The same in a plain comment.
pub fn turned_comment(at: Span, character: char) -> Diagnostic {
    turned_text("text_direction_codepoint_in_comment", at, character)
}

fn turned_text(lint: &str, at: Span, character: char) -> Diagnostic {
    let escaped = character.escape_unicode();
    let message = format!("the unseen character `{escaped}` turns the direction of this text");
    Diagnostic::lint(lint, at, message).help("remove it, or in a string write it as that escape")
}
