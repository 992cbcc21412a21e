//! Casts with `as`.

use base::{Diagnostic, HirId, with_article};
use types::*;

use crate::casts::BadCast;

/// `"7" as u8`, and each other conversion that `as` does not have.
pub(crate) fn bad_cast(why: BadCast, source: Ty, target: Ty, at: HirId) -> Diagnostic {
    let (code, label) = match why {
        BadCast::ToUnsized => ("E0620", "a value cannot have an unsized type"),
        BadCast::ThinToWide => ("E0607", "a thin pointer has no length or vtable to give"),
        BadCast::AddsAutoTrait => ("E0804", "the vtable may lack methods that need the new trait"),
        BadCast::NotPrimitive => ("E0605", "`as` converts only between primitive types"),
        BadCast::ToBool => ("E0054", "compare with zero instead"),
        BadCast::ToChar => ("E0604", "only a `u8` is always a valid `char`"),
        BadCast::EnumToChar => ("E0604", "cast it to a `u8` first"),
        BadCast::EnumMayGetFields => ("E0606", "a `#[non_exhaustive]` variant may get fields"),
        BadCast::Other => ("E0606", "there is no such conversion"),
    };
    Diagnostic::coded(code, at, format!("{} cannot be cast to `{target}`", with_article(source)))
        .here(label)
}

/// `0 as *const _;`
pub(crate) fn cast_to_unknown_pointee(at: HirId) -> Diagnostic {
    Diagnostic::coded("E0641", at, "nothing says what this pointer points to")
}

/// `Mode::Fast as u8`, where `Mode` implements `Drop`.
pub(crate) fn cast_of_enum_with_destructor(source: Ty, at: HirId) -> Diagnostic {
    Diagnostic::error(at, format!("`{source}` has a destructor, so it cannot be cast"))
}
