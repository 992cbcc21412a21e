//! Lints about unsafe code, and about undefined behaviour that can be seen without running it.

use base::{Diagnostic, HirId, Span, Symbol, with_article};
use types::Ty;

/// The ways to write unsafe code.
pub enum UnsafeCode {
    Function,
    Trait,
    Impl,
    ExternBlock,
    Symbol,
    Block,
}

/// `#![deny(unsafe_code)] fn f() { unsafe {} }`
pub fn unsafe_code(at: Span, kind: UnsafeCode) -> Diagnostic {
    let what = match kind {
        UnsafeCode::Function => "an `unsafe fn`",
        UnsafeCode::Trait => "an `unsafe trait`",
        UnsafeCode::Impl => "an `unsafe impl`",
        UnsafeCode::ExternBlock => "an `unsafe extern` block",
        UnsafeCode::Symbol => "a symbol that is named by hand",
        UnsafeCode::Block => "an `unsafe` block",
    };
    Diagnostic::lint("unsafe_code", at, format!("{what} is unsafe code"))
}

/// `COUNTS.len()`, where `COUNTS` is a `static mut`.
pub fn static_mut_borrowed(at: HirId, name: Symbol) -> Diagnostic {
    let message = format!("this borrows `{name}`, which any code may change meanwhile");
    Diagnostic::lint("static_mut_refs", at, message)
        .help("use `&raw`, or a plain `static` that holds an atomic or a `Mutex`")
}

/// `(*pointer).len()`
pub fn unseen_borrow(at: HirId) -> Diagnostic {
    let message = "this makes a reference to what a raw pointer points to, and does not say so";
    Diagnostic::lint("dangerous_implicit_autorefs", at, message)
        .help("if nothing else uses that memory meanwhile, write the `&` or `&mut`")
}

/// `*ptr::null::<u8>()`
pub fn null_followed(at: HirId) -> Diagnostic {
    let message = "this follows a null pointer, which is undefined behaviour";
    Diagnostic::lint("deref_nullptr", at, message)
}

/// `slice::from_raw_parts(ptr::null(), 0)`
pub fn null_argument(call: HirId, function: &str, arg: HirId) -> Diagnostic {
    let message = format!("`{function}` must not be given a null pointer");
    Diagnostic::lint("invalid_null_arguments", call, message).label(arg, "this is null")
}

/// `*(shared as *const u8 as *mut u8) = 1`
pub fn changes_shared(at: HirId, reference: HirId, ty: Ty) -> Diagnostic {
    invalid_cast(
        at,
        reference,
        format!("this may change {} that is behind a `&`", with_article(ty)),
    )
}

/// `&*(&byte as *const u8 as *const u64)`
pub fn overrun(at: HirId, reference: HirId, ty: Ty, needed: u64, there: u64) -> Diagnostic {
    let message = format!(
        "{} takes {needed} bytes, and the value that is there only {there}",
        with_article(ty)
    );
    invalid_cast(at, reference, message)
}

fn invalid_cast(at: HirId, reference: HirId, message: String) -> Diagnostic {
    Diagnostic::lint("invalid_reference_casting", at, message)
        .label(reference, "the pointer is made from this")
        .note("that is undefined behaviour")
}

/// `transmute::<&u8, &mut u8>`
pub fn mutable_transmute(at: HirId, from: Ty, to: Ty) -> Diagnostic {
    let message =
        format!("to make {} of {} is undefined behaviour", with_article(to), with_article(from));
    Diagnostic::lint("mutable_transmutes", at, message)
        .help("what must change behind a `&` belongs in a `Cell` or an `UnsafeCell`")
}

/// `from_utf8_unchecked(b"\xff")`
pub fn not_utf8(at: HirId, valid: usize) -> Diagnostic {
    let message =
        format!("these bytes are not UTF-8 from position {valid} on, and a `str` must be");
    Diagnostic::lint("invalid_from_utf8_unchecked", at, message)
}
