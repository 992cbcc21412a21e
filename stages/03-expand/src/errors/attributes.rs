//! The words for an attribute that is unknown, malformed or misplaced.

use base::{Diagnostic, Span, Suggestion, Symbol};
use syntax::ast::{Ident, Meta};

// ---- Its name

/// `#[inlin]`
pub fn unknown(name: &str, known: impl Iterator<Item = &'static str>, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("there is no attribute called `{name}`"))
        .fixes(Suggestion::respelling(name, at, known))
}

/// `#[deprecated] #[deprecated] fn f() {}`
pub fn deprecated_twice(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this is `deprecated` already")
}

/// `#[nobody::skip]`
pub fn unknown_tool(name: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0433", at, format!("`{name}` is not a tool that has attributes"))
}

/// `#[naked]`
pub fn unsupported(name: &str, at: Span) -> Diagnostic {
    Diagnostic::unsupported(at, format!("`#[{name}]`"))
}

/// `#[no_mangle]`
pub fn needs_unsafe(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("from edition 2024, this is written `unsafe({name})`"))
}

/// `#[unsafe(inline)]`
pub fn needless_unsafe(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("`{name}` is not an unsafe attribute"))
}

/// `#[stable]`
pub fn stability_outside_library(at: Span) -> Diagnostic {
    Diagnostic::coded("E0734", at, "only the standard library says what is stable")
}

/// `#![feature(never_type)]`
pub fn feature(at: Span) -> Diagnostic {
    Diagnostic::coded("E0554", at, "cutaway compiles only stable Rust")
}

/// `let x = #[cfg(unix)] 1;`
pub fn cfg_on_operand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this expression is needed, so it cannot be conditional")
}

// ---- Its form

fn expected(what: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0539", at, format!("expected {what}"))
}

fn any_of(choices: &[&str]) -> String {
    choices.iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(" or ")
}

/// `#[link_name]`
pub fn expected_text(meta: &Meta) -> Diagnostic {
    expected(&format!("`{} = \"..\"`", meta.name()), meta.span)
}

/// `#[link = "m"]`
pub fn expected_list(meta: &Meta) -> Diagnostic {
    expected(&format!("`{}(..)`, with names inside", meta.name()), meta.span)
}

/// `#[inline(sometimes)]`
pub fn expected_one_of(choices: &[&str], at: Span) -> Diagnostic {
    expected(&any_of(choices), at)
}

/// `#[allow = "unused"]`
pub fn malformed_lint_level(meta: &Meta) -> Diagnostic {
    let message = format!("`{}` takes a list of lints, and then perhaps a `reason`", meta.name());
    Diagnostic::coded("E0452", meta.span, message)
}

/// `#[allow(nobody::unused)]`
pub fn unknown_lint_tool(tool: Ident, known: impl IntoIterator<Item = &'static str>) -> Diagnostic {
    Diagnostic::coded("E0710", tool.span, format!("no tool is called `{tool}`"))
        .fixes(Suggestion::respelling(tool.name.as_str(), tool.span, known))
}

/// `modifiers = "+bundle"`, without `kind = "static"`.
pub fn modifier_needs_static(modifier: &str, at: Span) -> Diagnostic {
    let message = format!("the modifier `{modifier}` is only for a library of the kind `static`");
    Diagnostic::error(at, message)
}

/// `modifiers = "bundle"`
pub fn unknown_modifier(modifier: &str, at: Span) -> Diagnostic {
    let form = "`+` or `-`, and then `bundle`, `verbatim` or `whole-archive`";
    Diagnostic::error(at, format!("the modifier `{modifier}` is not {form}"))
}

/// `#[macro_export(everything)]`. What is an error in any other attribute is a lint in this one.
pub fn invalid_export_arguments(cause: Diagnostic, at: Span) -> Diagnostic {
    Diagnostic::lint("invalid_macro_export_arguments", at, cause.message)
}

/// `#[inline = "always"]`
pub fn ill_formed(name: Symbol, at: Span) -> Diagnostic {
    let message = format!("`#[{name}]` cannot be written like this");
    Diagnostic::lint("ill_formed_attribute_input", at, message)
}

/// `#[cold(very)]`
pub fn unwanted_arguments(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0565", at, format!("`{name}` takes nothing after its name"))
}

/// `#[inline(always, never)]`
pub fn not_one_entry(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0805", at, format!("`{name}(..)` takes exactly one entry"))
}

/// `#[deprecated(note = "a", note = "b")]`
pub fn repeated_key(key: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0538", at, format!("`{key}` is given twice"))
}

/// `#[deprecated("old")]`
pub fn literal_for_key(keys: &[&str], at: Span) -> Diagnostic {
    Diagnostic::coded("E0565", at, format!("expected {}, and not a literal", any_of(keys)))
}

/// `#![recursion_limit = "many"]`
pub fn malformed_limit(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the limit is a number in quotes, such as `\"256\"`")
}

/// `#[doc(masked)]`
pub fn unstable_doc(name: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, format!("`doc({name})` is not part of stable Rust"))
}

/// `#[unsafe(export_name = "llvm.f")]`
pub fn symbol_of_llvm(at: Span) -> Diagnostic {
    Diagnostic::unsupported(at, "a symbol that starts `llvm.`, as LLVM's own do")
}

/// `#[unsafe(export_name = "a\0b")]`
pub fn nul_in_symbol(at: Span) -> Diagnostic {
    Diagnostic::coded("E0648", at, "a NUL would end the symbol's name")
}

/// `#[link_name = "llvm.sqrt.f32"]`
pub fn link_to_intrinsic(at: Span) -> Diagnostic {
    Diagnostic::coded("E0658", at, "linking to an intrinsic of LLVM is not part of stable Rust")
}

/// `#[link(name = "m", kind = "framework")]`
pub fn foreign_link_kind(chosen: Symbol, at: Span) -> Diagnostic {
    Diagnostic::coded("E0455", at, format!("Linux has no libraries of the kind `{chosen}`"))
}

/// `#[link(name = "")]`
pub fn empty_library_name(at: Span) -> Diagnostic {
    Diagnostic::coded("E0454", at, "a library's name cannot be empty")
}

/// `#[link(kind = "static")]`
pub fn missing_library_name(at: Span) -> Diagnostic {
    Diagnostic::coded("E0459", at, "`link` needs the `name` of a library")
}

/// `#[macro_use(m)] mod macros {}`
pub fn macro_use_list_on_module(at: Span) -> Diagnostic {
    Diagnostic::error(at, "on a module, `macro_use` takes all its macros")
}

// ---- Its place

/// `#[inline] struct S;`
pub fn only_for(what: &str, meta: &Meta) -> Diagnostic {
    Diagnostic::error(meta.span, format!("`#[{}]` is only for {what}", meta.name()))
}

/// `#[repr(C)] fn f() {}`
pub fn misplaced_repr(meta: &Meta) -> Diagnostic {
    only_for("structs, enums and unions", meta).with_code("E0517").leaving_no_gap()
}

/// `f(#[track_caller] || 1)`
pub fn track_caller_on_closure(meta: &Meta) -> Diagnostic {
    only_for("named functions in stable Rust", meta).with_code("E0658").leaving_no_gap()
}

/// `fn f(#[inline] n: u8) {}`
pub fn on_parameter(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a parameter can have only `cfg` and lint levels")
}

/// `#[derive(Clone)] fn f() {}`
pub fn misplaced_derive(at: Span) -> Diagnostic {
    Diagnostic::coded("E0774", at, "only a struct, an enum or a union can derive")
}

/// `fn f<#[deprecated] T>() {}`
pub fn useless_deprecated(at: Span) -> Diagnostic {
    Diagnostic::lint("useless_deprecated", at, "nothing can use this, so none would be warned")
}

/// `#[unsafe(no_mangle)] fn größe() {}`
pub fn non_ascii_symbol(at: Span) -> Diagnostic {
    Diagnostic::coded("E0754", at, "a name must be ASCII to be a symbol as it is")
}

/// `#[track_caller] fn main() {}`
pub fn track_caller_on_main(at: Span) -> Diagnostic {
    Diagnostic::error(at, "no Rust code calls `main`, so it has no caller to track")
}

/// `#[target_feature = "avx"]`
pub fn malformed_features(at: Span) -> Diagnostic {
    Diagnostic::coded("E0539", at, "this is written `target_feature(enable = \"name\")`")
}

/// `#[inline(always)] #[target_feature(enable = "avx")] fn f() {}`
pub fn always_inlined_with_features(at: Span) -> Diagnostic {
    Diagnostic::coded(
        "E0658",
        at,
        "a function with `#[target_feature]` cannot be inlined into every caller",
    )
}

/// `#[unsafe(link_section = "\0")]`
pub fn nul_in_section(at: Span) -> Diagnostic {
    Diagnostic::coded("E0648", at, "the name of a section cannot hold a `\\0`")
}

/// `#[panic_handler] static HANDLER: u8 = 0;`
pub fn misplaced_panic_handler(at: Span) -> Diagnostic {
    Diagnostic::coded("E0718", at, "only a free function with a body can be the `#[panic_handler]`")
}

/// `#[panic_handler] #[track_caller] fn handle(..)`
pub fn on_panic_handler(meta: &Meta) -> Diagnostic {
    Diagnostic::error(meta.span, format!("the `#[panic_handler]` cannot be `#[{}]`", meta.name()))
}
