//! Text in; the expanded text, its reasons and its errors out.

use std::path::Path;
use std::sync::Arc;

use base::{HashMap, Options, SourceFile, Symbol};
use query::{Cx, InputQueries, Providers};
use syntax::ast::{Crate, Fragment, Ident, Item, MacroCall, NodeId};
use syntax::visit::{self, Visitor};
use syntax::{MacroDefinition, MacroLookup, Resolver};

/// Knows every macro by the last word of its path, wherever it is defined.
struct FlatResolver {
    options: Arc<Options>,
    macros: HashMap<Symbol, Arc<MacroDefinition>>,
}

impl Visitor<'_> for FlatResolver {
    fn visit_item(&mut self, item: &Item) {
        let definition = MacroDefinition::of(item, &self.options);
        self.macros.extend(definition.map(|definition| (item.name.name, Arc::new(definition))));
        visit::walk_item(self, item);
    }
}

impl Resolver for FlatResolver {
    fn collect_crate(&mut self, krate: &Crate) {
        self.visit_items(&krate.items);
    }

    fn collect_expansion(&mut self, _: NodeId, fragment: &Fragment) {
        self.visit_fragment(fragment);
    }

    fn resolve_imports(&mut self) {}

    fn resolve_attribute(
        &mut self,
        _: NodeId,
        _: &[Ident],
        _: syntax::MacroKind,
        _: bool,
    ) -> syntax::AttributeLookup {
        syntax::AttributeLookup::Unknown
    }

    fn peek_attribute(&mut self, _: NodeId, _: &[Ident]) -> Option<Arc<MacroDefinition>> {
        None
    }

    fn resolve_derive(&mut self, _: NodeId, path: &[Ident]) -> Option<Symbol> {
        path.last().map(|last| last.name)
    }

    fn resolve_macro(&mut self, _: NodeId, call: &MacroCall, last_chance: bool) -> MacroLookup {
        match self.macros.get(&call.path.segments.last().unwrap().ident.name) {
            Some(definition) => MacroLookup::Found(definition.clone()),
            None if last_chance => panic!("no macro `{}`", call.path),
            None => MacroLookup::NotYet,
        }
    }
}

/// Expands `main.rs`, the first of `files`, with the library's macros in scope.
fn check_files(files: &[(&str, &str)]) -> String {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../library/macros.rs");
    let macros = std::fs::read_to_string(library).unwrap();
    let file = |&(name, text): &(&str, &str)| {
        (Symbol::new(name), Arc::new(SourceFile::new(Symbol::new(name), text)))
    };
    let sources: HashMap<_, _> = files.iter().chain(&[("macros.rs", &*macros)]).map(file).collect();
    let options =
        Options { cfg: vec![(Symbol::new("unix"), None)], ..Options::new("test", "main.rs") };
    let mut providers = Providers::default();
    providers.set::<query::options>(move |_, ()| Arc::new(options.clone()));
    providers.set::<query::source_file>(move |_, name| {
        sources.get(&name).cloned().ok_or("no such file".into())
    });
    lex::provide(&mut providers);
    parse::provide(&mut providers);
    let cx = Cx::new(providers);

    let mut resolver = FlatResolver {
        options: Arc::new(Options::new("std", "macros.rs")),
        macros: HashMap::default(),
    };
    resolver.collect_crate(&syntax::SyntaxQueries::parse_file(&cx, Symbol::new("macros.rs")));
    resolver.options = cx.options();
    cx.journal().switch(true);
    let mut listing = syntax::print::krate(&cx, &crate::expander::expand_crate(&cx, &mut resolver));
    listing.attach(cx.journal().take());
    let errors = cx.diagnostics().into_iter().map(|error| format!("error: {}\n", error.message));
    format!("{}\n\n{listing}{}", files[0].1, errors.collect::<String>())
}

fn check(text: &str) -> String {
    check_files(&[("main.rs", text)])
}

fn errors(text: &str) -> String {
    let output = check(text);
    output.lines().filter(|line| line.starts_with("error: ")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_matched_expression_stays_in_one_piece() {
    insta::assert_snapshot!(check(
        "macro_rules! twice { () => { 0 }; ($e:expr) => { $e * 2 } }\nconst N: u8 = twice!(1 + 2);"
    ));
}

#[test]
fn a_fragment_can_end_in_the_middle_of_a_shift() {
    let output = check("macro_rules! m { (Box<$t:ty>) => { type A = $t; } } m!(Box<Vec<u8>>);");
    assert!(output.contains("type A = Vec<u8>;") && !output.contains("error"), "{output}");
}

#[test]
fn repetitions_nest() {
    insta::assert_snapshot!(check(
        "macro_rules! table { ($($v:vis $name:ident: $($n:literal)*);* $(;)?) => {
    $($v const $name: i8 = 0 $(+ $n)*;)*
} }
table!(pub A: 1 -2; B: ;);"
    ));
}

#[test]
fn a_call_waits_for_the_macro_that_defines_its_macro() {
    insta::assert_snapshot!(check(
        "const N: u8 = later!(1);
macro_rules! define { ($name:ident) => { macro_rules! $name { ($x:tt) => { $x } } } }
define!(later);"
    ));
}

#[test]
fn format_args_captures_variables_and_reads_every_specification() {
    insta::assert_snapshot!(check(r#"fn f() { format_args!("{{{:.*} {x:*^+#0w$x?}", 2, 1.5); }"#));
}

#[test]
fn built_in_macros_expand_their_arguments_first() {
    insta::assert_snapshot!(check(
        r#"const S: &str = concat!(line!(), -1.5, stringify!(a + b), cfg!(unix));"#
    ));
}

#[test]
fn derives_go_field_by_field() {
    insta::assert_snapshot!(check(
        "#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Hash, Default)]
enum E<T: Iterator> { #[default] A, B(T::Item, u8), #[cfg(windows)] C }
#[derive(Clone, Copy, Debug, Default, Ord)]
struct S { a: u8, r#type: u8 }"
    ));
}

#[test]
fn module_files_are_found_relative_to_their_parent() {
    insta::assert_snapshot!(check_files(&[
        ("main.rs", "mod a; #[cfg(not(unix))] mod absent; mod missing;"),
        ("a.rs", "mod b; #[cfg_attr(unix, path = \"x.rs\")] mod c;"),
        ("a/b/mod.rs", "const P: &str = module_path!();"),
        ("x.rs", "#[path = \"a.rs\"] mod again;"),
    ]));
}

#[test]
fn a_macro_that_never_ends_is_stopped_once() {
    assert_eq!(
        errors("macro_rules! m { () => { m!(); m!(); } } m!();"),
        "error: `m!` is still expanding at a depth of 128 macros"
    );
}

#[test]
fn mistakes_in_macros_are_named() {
    insta::assert_snapshot!(errors(
        r#"macro_rules! a { ($($t:tt)* ;) => {} } a!(x ;);
        macro_rules! b { ($e:expr [$i:expr]) => {} }
        macro_rules! c { ($($x:tt)*) => { $x } } c!(1);
        macro_rules! d { (x y) => {}; (z) => {} } d!(x w);
        fn f() { println!("{} {}", 1); println!("{", 1); println!("", 1); }"#
    ));
}

#[test]
fn validation_refuses_what_the_grammar_lets_through() {
    insta::assert_snapshot!(errors(
        "trait T { struct S; pub fn f(); }
        fn g();
        #[inlin] fn h(self) { let x = (let y = 1); let (.., ..) = x; super let z; }"
    ));
}

#[test]
fn a_separator_and_a_terminator_are_told_apart_by_the_next_token() {
    insta::assert_snapshot!(check(
        "macro_rules! list { ($($x:expr),* ;) => { [$($x),*] } }
const L: [u8; 2] = list!(a + 1, b;);"
    ));
}

#[test]
fn an_inner_repetition_walks_the_list_of_the_outer_round() {
    insta::assert_snapshot!(check(
        "macro_rules! sums { ($($key:ident: $($n:literal)*);*) => { $( $key = 0 $(+ $n)* );* } }
fn f() { sums!(a: 1 2; b: 3); }"
    ));
}

#[test]
fn a_malformed_cfg_keeps_its_item_but_is_not_called_true() {
    insta::assert_snapshot!(check("#[cfg(a, b)] fn f() {}\n#[cfg(unix)] fn g() {}"));
}
