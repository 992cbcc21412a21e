//! Errors in declaring an item or a crate.

use base::{Diagnostic, Edit, Span};
use hir::DefKind;
use syntax::ast::{self, Ident};

/// What put a name in a module.
#[derive(Clone, Copy, PartialEq)]
pub enum Definer {
    Item,
    ExternCrate,
    Import,
}

/// `fn f() {} fn f() {}`. rustc has a code for each pair of things that can clash.
pub fn defined_twice(name: Ident, earlier: Option<Span>, by: [Definer; 2]) -> Diagnostic {
    use Definer::*;
    let code = match by {
        [Item, Item] => "E0428",
        [Item, ExternCrate] | [ExternCrate, Item] => "E0260",
        [ExternCrate, ExternCrate] => "E0259",
        [Item, Import] | [Import, Item] => "E0255",
        [ExternCrate, Import] | [Import, ExternCrate] => "E0254",
        [Import, Import] => "E0252",
    };

    // Imports are settled in no particular order, so go by the source.
    let mut spans = [earlier.unwrap_or(name.span), name.span];
    spans.sort_by_key(|span| span.start);
    let error = Diagnostic::coded(code, spans[1], format!("`{name}` is defined twice"))
        .here("defined again here")
        .label(spans[0], "first defined here");
    let import = match by {
        [Item, Item] => return error,
        [Item, Import | ExternCrate] => name.span,
        [Import | ExternCrate, Item] => earlier.unwrap_or(name.span),
        [Import | ExternCrate, Import | ExternCrate] => spans[1],
    };
    let other = if name.name.as_str().starts_with(char::is_uppercase) { "Other" } else { "other_" };
    error.fix(super::help::rename_import(Edit::after(import, format!(" as {other}{name}"))))
}

/// `impl S { fn f() {} fn f() {} }`
pub fn member_twice(block: &ast::Impl, member: &ast::Item, earlier: Span) -> Diagnostic {
    let code = if block.of_trait.is_some() { "E0201" } else { "E0592" };
    Diagnostic::coded(code, member.span, format!("this impl defines `{}` twice", member.name))
        .label(earlier, "first defined here")
}

/// `enum E {} pub(in crate::E) struct S;`
pub fn visibility_in_non_module(path: &ast::Path, found: DefKind) -> Diagnostic {
    let message = format!("expected a module, found the {} `{path}`", found.describe());
    Diagnostic::coded("E0577", path.span, message)
}

/// `mod a {} mod b { pub(in crate::a) struct S; }`
pub fn visibility_in_other_module(path: &ast::Path) -> Diagnostic {
    not_an_enclosing_module("E0742", path)
}

/// `pub(in crate::nope) struct S;`
pub fn visibility_in_missing_module(path: &ast::Path) -> Diagnostic {
    not_an_enclosing_module("E0433", path)
}

fn not_an_enclosing_module(code: &str, path: &ast::Path) -> Diagnostic {
    Diagnostic::coded(code, path.span, format!("`{path}` is not a module that contains this item"))
        .note("the path starts at `crate`, `self` or `super`")
}

/// `extern crate nope;`
pub fn no_such_crate(at: Span, name: Ident) -> Diagnostic {
    Diagnostic::coded("E0463", at, format!("there is no crate called `{name}`"))
        .help("`--extern NAME=FILE` names a crate")
}

/// `extern crate core as std;`, written by a macro.
pub fn crate_renamed_by_macro(at: Span, name: Ident) -> Diagnostic {
    Diagnostic::error(at, format!("a macro cannot give the name `{name}` to another crate"))
}
