//! The words of every error that name resolution gives.
//!
//! Here are those about a path that has a meaning and may not be used: it is private, ambiguous or
//! unstable.

pub mod definitions;
pub mod help;
mod hints;
pub mod imports;
pub mod macros;
pub mod paths;
pub mod patterns;
pub mod scopes;

use base::{Diagnostic, Edit, Span, Suggestion};
use hir::{Res, Visibility};
use syntax::ast::{Ident, NodeId};

use crate::ambiguity::WeakMeaning;
use crate::lookup::{Found, Via};
use crate::standard_crates::written_path;

/// `mod m { fn g() {} } fn f() { m::g() }`
pub fn private(name: Ident, found: Found) -> Diagnostic {
    let what = match (found.via, found.binding.shape) {
        (Via::Import | Via::Glob, _) => "import of",
        (_, Some(hir::VariantShape::Tuple)) => "constructor",
        _ => found.binding.res.describe(),
    };
    let error = Diagnostic::coded("E0603", name.span, format!("the {what} `{name}` is private"));
    match found.binding.visibility {
        Visibility::Restricted(module) => {
            error.note(format!("it is visible inside `{}` only", written_path(module)))
        }
        Visibility::Public => error,
    }
}

/// `use a::*; use b::*; fn g() { f() }`, where both modules have an `f`.
pub fn ambiguous(name: Ident, one: Res<NodeId>, other: Res<NodeId>) -> Diagnostic {
    let one = spelled_out(one);
    let other = spelled_out(other);
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("one glob import brings {one}, and another brings {other}"))
        .help("import the one that you mean by name")
}

/// An import or a macro call that leads somewhere else in the finished graph than it first did.
pub fn changed_meaning(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous")).note(
        "it already had a meaning here when a glob import or a macro call gave it a nearer one",
    )
}

/// `F: Fn<(u8,)>`
pub fn call_trait_without_sugar(name: Ident) -> Diagnostic {
    let message = format!("in stable Rust, the arguments of `{name}` go in parentheses");
    Diagnostic::coded("E0658", name.span, message).help(format!("write `{name}(A, B) -> R`"))
}

/// `T: Into(u8)`
pub fn sugar_on_other_trait(name: Ident) -> Diagnostic {
    let message = format!("in stable Rust, the arguments of `{name}` go in angle brackets");
    Diagnostic::coded("E0658", name.span, message)
        .note("parentheses are for `Fn`, `FnMut` and `FnOnce`, and for `AsyncFn` and its like")
}

/// `mod m { pub mod std { pub mod fmt {} } } use m::*; use std::fmt;`
pub fn cannot_hide(
    name: Ident,
    nearest: Res<NodeId>,
    other: Res<NodeId>,
    why: WeakMeaning,
) -> Diagnostic {
    let nearest = spelled_out(nearest);
    let other = spelled_out(other);
    let why = match why {
        WeakMeaning::FromGlob => "it comes through a glob",
        WeakMeaning::DefinedOutside => "it is not defined inside the scope that has the other",
        WeakMeaning::FromMacro => "a macro wrote it",
    };
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("it could be {nearest}, or, further out, {other}"))
        .note(format!("in an import or a macro call, the first cannot hide the second: {why}"))
}

/// `std::intrinsics::bswap(1)`
pub fn unstable(name: Ident) -> Diagnostic {
    Diagnostic::unstable(name.span, name)
}

/// `macro_rules! inline { .. } use inline as other;`
pub fn may_be_attribute(name: Ident) -> Diagnostic {
    Diagnostic::coded("E0659", name.span, format!("`{name}` is ambiguous"))
        .note(format!("it could be the macro, or the attribute `#[{name}]`"))
        .help("define the macro under another name, and import that with `as`")
}

/// `crate::m!()`, where another macro wrote the `#[macro_export] macro_rules! m`.
pub fn expanded_export(name: Ident) -> Diagnostic {
    let message = format!("a macro wrote `{name}`, so this crate cannot reach it by a path");
    Diagnostic::lint("macro_expanded_macro_exports_accessed_by_absolute_paths", name.span, message)
}

/// `let v: Vec(u8);`
pub fn parentheses_on_a_type(segment: Ident, arguments: Span) -> Diagnostic {
    let message = format!("`{segment}` is no `Fn` trait, so its arguments go in angle brackets");
    let edits =
        [Edit::replace(arguments.part(0, 1), "<"), Edit::replace(arguments.last_byte(), ">")];
    Diagnostic::coded("E0214", segment.span, message).fix(Suggestion::likely("write `<..>`", edits))
}

fn spelled_out(res: Res<NodeId>) -> String {
    if let Res::Def(kind, def) = res {
        format!("the {} `{}`", kind.describe(), written_path(def))
    } else {
        format!("a {}", res.describe())
    }
}
