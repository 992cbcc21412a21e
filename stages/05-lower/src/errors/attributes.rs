//! Errors in `#[repr]`, and in the attributes that tie the library to the compiler.

use base::{DefId, Diagnostic, Span};
use syntax::ast::{Ident, Item, Meta, MetaArgs};

/// `#[intrinsic] fn nope();`, in the library.
pub fn unknown_intrinsic(name: Ident) -> Diagnostic {
    Diagnostic::error(name.span, format!("the compiler knows no intrinsic called `{name}`"))
        .help("add it to `stages/ir/hir/src/intrinsic.rs`")
}

/// `#[lang = "nope"]`
pub fn unknown_lang_item(at: Span) -> Diagnostic {
    Diagnostic::coded("E0522", at, "the compiler knows no lang item of this name")
}

/// Two items with the same `#[lang]`.
pub fn lang_item_twice(at: Span, earlier: DefId) -> Diagnostic {
    Diagnostic::coded("E0152", at, format!("`{earlier}` is this lang item already"))
}

/// `#[repr = "C"]` or `#[repr("C")]`
pub fn repr_without_hints(repr: &Meta) -> Diagnostic {
    let code = if matches!(repr.args, MetaArgs::List(_)) { "E0565" } else { "E0539" };
    Diagnostic::coded(code, repr.span, "expected a list, such as `repr(C)`")
}

/// `#[repr(nope)]`
pub fn unknown_hint(hint: &Meta) -> Diagnostic {
    Diagnostic::coded("E0552", hint.span, format!("there is no `repr({})`", hint.name()))
}

/// `#[repr(C(8))]`
pub fn hint_with_arguments(hint: &Meta) -> Diagnostic {
    let message = format!("there is no `repr({})` that takes more than its name", hint.name());
    Diagnostic::coded("E0552", hint.span, message)
}

/// `#[repr(u8)] struct S;`
pub fn misplaced_hint(hint: &Meta, item: &Item) -> Diagnostic {
    let message = format!("`repr({})` does not apply to {}", hint.name(), item.kind.describe());
    Diagnostic::coded("E0517", hint.span, message)
}

/// `#[repr(transparent)] union U { a: u8 }`
pub fn transparent_union(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "a `transparent` union is not part of stable Rust")
}

/// `#[repr(simd)]`
pub fn simd(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "`repr(simd)` is not part of stable Rust")
}

/// `#[repr(align(3))]`
pub fn bad_alignment(at: Span) -> Diagnostic {
    Diagnostic::coded("E0589", at, "an alignment is a power of two, at most 2^29")
}

/// `#[repr(align = 8)]`
pub fn malformed_alignment(hint: &Meta) -> Diagnostic {
    let message = format!("expected one number in parentheses, as in `{}(8)`", hint.name());
    Diagnostic::coded("E0693", hint.span, message)
}

/// `#[repr(packed(2), packed(4))]`
pub fn packed_twice(at: Span) -> Diagnostic {
    Diagnostic::coded("E0634", at, "a type is packed in only one way")
}

/// `#[repr(packed, align(8))]`
pub fn packed_and_aligned(at: Span) -> Diagnostic {
    Diagnostic::coded("E0587", at, "a type cannot be both `packed` and `align`ed")
}

/// `#[repr(transparent, C)]`
pub fn transparent_and_more(at: Span) -> Diagnostic {
    Diagnostic::coded("E0692", at, "a `transparent` type takes its layout from its field")
}

/// `#[repr(Rust, C)]`
pub fn open_and_fixed(at: Span) -> Diagnostic {
    Diagnostic::coded("E0566", at, "`repr(Rust)` leaves open the layout that another hint fixes")
}

/// `#[repr(u8, u16)] enum E { A }`
pub fn two_integers(at: Span) -> Diagnostic {
    Diagnostic::lint("conflicting_repr_hints", at, "an enum's discriminant has only one type")
}

/// `#[repr(C, u8)] enum E { A }`
pub fn c_and_integer(at: Span) -> Diagnostic {
    let message = "an enum without fields is either C's `int` or the integer named";
    Diagnostic::lint("conflicting_repr_hints", at, message)
}

/// `#[target_feature(enable = "warp")]`
pub fn unknown_feature(arch: base::Arch, name: &str, at: Span) -> Diagnostic {
    let arch = arch.name();
    Diagnostic::error(at, format!("stable Rust knows no feature of {arch} called `{name}`"))
}

/// `#[target_feature(enable = "paca")]`, on Arm.
pub fn tied_features(tied: &[&str], at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("the features `{}` only come together", tied.join("` and `")))
}
