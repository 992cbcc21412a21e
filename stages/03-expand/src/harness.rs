//! Writes the `main` of a `--test` build: a list of the `#[test]` functions, for the library to run.
//!
//! ```text
//! mod tests { #[test] fn adds() { .. } }
//!     =>   test::main(&[Test { name: "tests::adds", run: || outcome(crate::tests::adds()), .. }])
//! ```
//!
//! The function is declared before expansion, so that the resolver sees it. It is filled in
//! afterwards, when the macros that write tests have run. A crate of procedural macros gets its
//! `main` in the same way.

use base::Symbol;
use syntax::ast::*;
use syntax::visit_mut::MutVisitor;

use crate::collect::{Collector, Surroundings};
use crate::errors;
use crate::expander::Expander;
use crate::procedural::declarations;
use crate::quote::{self, Quote, Tokens};

pub(crate) fn declare(expander: &mut Expander, krate: &mut Crate) {
    let Some(name) = syntax::name_of_harness(&expander.options) else { return };
    let mut main = main_function(quote(expander, name, krate), expander, &[]);
    main.name.name = Symbol::new(name);
    krate.items.push(main);
}

pub(crate) fn fill(expander: &mut Expander, krate: &mut Crate) {
    let Some(name) = syntax::name_of_harness(&expander.options) else { return };
    let quote = quote(expander, name, krate);
    let entries = if expander.options.test {
        let mut harness = Harness { quote, expander, tests: Vec::new() };
        harness.find_tests(&krate.items, &mut Vec::new());
        harness.tests
    } else {
        declarations::entries(expander.cx, quote, krate)
    };

    let mut main = main_function(quote, expander, &quote.join(",", entries));
    Collector::new(expander, Surroundings::of_crate(&expander.options.clone()))
        .visit_item(&mut main);
    let declared = krate.items.iter_mut().find(|item| item.name.name == name);
    declared.expect("it was declared").kind = main.kind;
}

fn quote<'cx>(expander: &mut Expander<'cx>, name: &str, krate: &Crate) -> Quote<'cx> {
    let start = base::Span { end: krate.span.start, ..krate.span };
    Quote::new(expander.cx, expander.expansion_without_macro(Symbol::new(name), start))
}

fn main_function(quote: Quote, expander: &Expander, entries: &[syntax::token::TokenTree]) -> Item {
    let runner = if expander.options.test { "test" } else { "proc_macro::server" };
    let template =
        format!("fn main() -> $crate::process::ExitCode {{ $crate::{runner}::main(&[$0]) }}");
    quote.item(&template, &[entries])
}

struct Harness<'a, 'cx> {
    expander: &'a Expander<'cx>,
    quote: Quote<'cx>,
    tests: Vec<Tokens>,
}

impl Harness<'_, '_> {
    /// `path` leads from the crate to the module that has these items.
    fn find_tests(&mut self, items: &[Item], path: &mut Vec<Ident>) {
        for item in items {
            path.push(item.name);
            let marker = Attribute::find(&item.attributes, "test");
            if let ItemKind::Module { items, .. } = &item.kind
                && marker.is_none()
            {
                self.find_tests(items, path);
            } else if let ItemKind::Fn(function) = &item.kind
                && let Some(marker) = marker
            {
                if function.header.is_async {
                    self.expander.cx.emit(errors::async_test(function.signature_span));
                } else if function.params.is_empty() {
                    self.add(item, path);
                } else {
                    self.expander.cx.emit(errors::test_with_parameters(marker.span));
                }
            }
            path.pop();
        }
    }

    fn add(&mut self, test: &Item, path: &[Ident]) {
        // The resolver lets the harness's own names through to private items.
        let quote = self.quote.at(test.name.span);
        let name = path.iter().map(|ident| ident.name.as_str()).collect::<Vec<_>>().join("::");
        let path = path.iter().map(|&ident| quote::name(Ident { span: quote.span, ..ident }));
        let optional = |attribute| match Attribute::find(&test.attributes, attribute) {
            Some(meta) => {
                quote.with("$crate::option::Option::Some($0)", &[&quote.string(text_of(meta))])
            }
            None => quote.text("$crate::option::Option::None"),
        };

        let template = "$crate::test::Test {
            name: $0, run: || $crate::test::outcome(crate::$1()), ignore: $2, should_panic: $3
        }";
        let name = quote.string(&name);
        let path = quote.join("::", path);
        let test =
            quote.with(template, &[&name, &path, &optional("ignore"), &optional("should_panic")]);
        self.tests.push(test);
    }
}

/// The text in `#[ignore = "slow"]` or in `#[should_panic(expected = "empty")]`.
fn text_of(meta: &Meta) -> &'static str {
    let expected = || meta.list()?.iter().find(|entry| entry.is("expected"))?.string();
    meta.string().or_else(expected).map_or("", Symbol::as_str)
}
