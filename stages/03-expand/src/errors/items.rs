//! The words for an item that is in the wrong place, or has something that it cannot have there.

use base::{Diagnostic, Edit, Span, Suggestion};
use syntax::ast::ItemKind;

use crate::placement::Container;

/// `trait T { struct S; }`
pub fn misplaced(kind: &ItemKind, container: Container, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("{} cannot be in {}", kind.describe(), container.describe()))
}

/// `impl S { type A = u8; }`, which only nightly Rust allows.
pub fn misplaced_type_alias(kind: &ItemKind, container: Container, at: Span) -> Diagnostic {
    misplaced(kind, container, at).with_code("E0658").leaving_a_gap()
}

/// `fn f();`
pub fn missing_body(kind: &ItemKind, container: Container, at: Span) -> Diagnostic {
    let message = format!("{} in {} needs a definition", kind.describe(), container.describe());
    let definition = if let ItemKind::Fn(_) = kind {
        " { todo!() }"
    } else if let ItemKind::TypeAlias { .. } = kind {
        " = /* Type */;"
    } else {
        " = /* value */;"
    };
    let edit = Edit::replace(at.last_byte(), definition);
    Diagnostic::error(at, message).fix(Suggestion::outline("give it one", [edit]))
}

/// `unsafe extern "C" { fn f() {} }`
pub fn unwanted_body(kind: &ItemKind, container: Container, at: Span) -> Diagnostic {
    let message =
        format!("{} in {} cannot have a definition", kind.describe(), container.describe());
    Diagnostic::error(at, message)
}

/// `auto trait T { fn f(); }`
pub fn auto_trait_with_items(at: Span) -> Diagnostic {
    Diagnostic::coded("E0380", at, "an `auto trait` cannot have items")
}

/// `union U {}`
pub fn empty_union(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a union needs at least one field")
}

/// `extern "C" {}`
pub fn extern_without_unsafe(at: Span) -> Diagnostic {
    Diagnostic::error(at, "from edition 2024, this is written `unsafe extern`")
}

/// `extern crate self;`
pub fn unnamed_extern_self(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this crate needs a name to go by: `extern crate self as name`")
}

/// `unsafe static N: u8 = 0;`
pub fn static_with_safety(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a static in an extern block can be `safe` or `unsafe`")
}

/// `impl S { const _: u8 = 0; }`
pub fn unnamed_associated_const(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an associated constant needs a name")
}

/// `type A: Copy = u8;`
pub fn bounds_on_alias(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a type in a trait can have bounds")
}

/// `type A<T> = T where T: Copy;`
pub fn late_where_clause(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a type alias has its `where` clause before the `=`")
}

/// `extern "C" { safe fn f(); }`
pub fn safety_in_plain_extern(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only in an `unsafe extern` block is an item `safe` or `unsafe`")
}

/// `unsafe extern "C" { fn größe(); }`
pub fn non_ascii_foreign_name(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the name of a foreign item must be ASCII")
}

/// `trait T { pub fn f(); }`
pub fn visibility_in_trait(at: Span) -> Diagnostic {
    Diagnostic::coded("E0449", at, "the items of a trait are as visible as the trait")
        .fix(remove_pub(at))
}

/// `pub impl S {}`
pub fn visibility_without_name(what: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0449", at, format!("{what} has no name to make visible"))
        .fix(remove_pub(at))
}

/// `pub macro_rules! m { () => {} }`
pub fn public_macro(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a macro is made public by `#[macro_export]`")
}

/// `unsafe impl S {}`
pub fn unsafe_inherent_impl(at: Span) -> Diagnostic {
    Diagnostic::coded("E0197", at, "only the impl of a trait can be `unsafe`")
}

/// `unsafe impl !Send for S {}`
pub fn unsafe_negative_impl(at: Span) -> Diagnostic {
    Diagnostic::coded("E0198", at, "a negative impl promises nothing, so it cannot be `unsafe`")
}

/// `const async fn f() {}`
pub fn const_and_async(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a function cannot be both `const` and `async`")
}

/// `trait T { const fn f(); }`
pub fn const_in_trait(at: Span) -> Diagnostic {
    Diagnostic::coded("E0379", at, "a trait's functions cannot be `const`")
}

/// `safe fn f() {}`
pub fn safe_outside_extern(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a function in an extern block can be marked `safe`")
}

/// `fn f(n: u8, ...) {}`
pub fn variadic_outside_extern(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "only a function in an extern block can take `...`")
}

/// `fn f(n: u8, self) {}`
pub fn self_not_first(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`self` can only be the first parameter")
}

/// `fn f(self) {}`, in a module.
pub fn self_outside_method(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only a method can have a `self` parameter")
}

/// `fn f(u8) {}`, in edition 2015.
pub fn anonymous_param(at: Span) -> Diagnostic {
    Diagnostic::error(at, "outside a trait, a parameter needs both a name and a type")
}

/// `trait T { fn f((a, b): (u8, u8)) {} }`, in edition 2015.
pub fn pattern_in_old_trait(at: Span) -> Diagnostic {
    let message = "in edition 2015, a trait's function cannot have a pattern for a parameter";
    Diagnostic::coded("E0642", at, message)
}

/// `unsafe extern "C" { const fn f(); }`
pub fn qualified_foreign_function(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a function in an extern block cannot be `const`, `async` or `extern`")
}

/// `unsafe extern "C" { fn f<T>(); }`
pub fn generic_foreign_function(at: Span) -> Diagnostic {
    Diagnostic::coded("E0044", at, "a foreign function is compiled once, so it cannot be generic")
}

/// `fn f<T, 'a>() {}`
pub fn late_lifetime(at: Span) -> Diagnostic {
    Diagnostic::error(at, "lifetimes come before the other parameters")
}

/// `struct S<A = u8, B>(A, B);`
pub fn early_default(at: Span) -> Diagnostic {
    Diagnostic::error(at, "parameters with a default come last")
}

/// `let f: fn(u8, ...);`
pub fn variadic_rust_pointer(at: Span) -> Diagnostic {
    Diagnostic::coded("E0045", at, "only a function with C's ABI can take `...`")
}

const NO_USE_FOR_PATTERN: &str = "a function with no body has no use for a pattern";

/// `unsafe extern "C" { fn f(mut n: u8); }`
pub fn pattern_in_foreign_function(at: Span) -> Diagnostic {
    Diagnostic::coded("E0130", at, NO_USE_FOR_PATTERN)
}

/// `trait T { fn f(mut n: u8); }`
pub fn mut_without_body(at: Span) -> Diagnostic {
    Diagnostic::lint("patterns_in_fns_without_body", at, NO_USE_FOR_PATTERN)
}

/// `trait T { fn f((a, b): (u8, u8)); }`
pub fn pattern_without_body(at: Span) -> Diagnostic {
    Diagnostic::coded("E0642", at, NO_USE_FOR_PATTERN)
}

/// `enum E { pub A }`
pub fn visibility_in_enum(at: Span) -> Diagnostic {
    Diagnostic::coded("E0449", at, "a variant and its fields are as visible as their enum")
        .fix(remove_pub(at))
}

/// `use $path;`, where `$path` is `a::B<u8>`.
pub fn import_with_arguments(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an import takes no generic arguments")
}

/// `Trait<Item = u8, T>`
pub fn argument_after_binding(at: Span) -> Diagnostic {
    Diagnostic::error(at, "generic arguments come before any `Name = Type`")
}

/// Of `pub(crate)`, only the place of the path is known, so that gets no edit.
fn remove_pub(at: Span) -> Suggestion {
    let is_plain = (at.end - at.start) as usize == "pub".len();
    Suggestion::likely(
        "leave the `pub` out",
        is_plain.then(|| Edit::remove(at.part(0, "pub ".len()))),
    )
}
