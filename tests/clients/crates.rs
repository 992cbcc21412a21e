//! Several crates, compiled by hand: what one may not do with another, and how they are found.

use std::fs;

use crate::{Project, has_in_order, text_of};

const LIBRARY: &str = "\
#[non_exhaustive] pub enum Open { A, #[non_exhaustive] B(u8), #[non_exhaustive] C, #[non_exhaustive] D { x: u8 } }
#[non_exhaustive] pub enum Never {}
pub enum Marked { #[non_exhaustive] A }
#[non_exhaustive] #[derive(Default)] pub struct Record { pub x: u8 }
#[non_exhaustive] pub struct Pair(pub u8, pub u8);
#[derive(Default)] pub struct Secret { x: u8, pub(crate) y: u8 }
impl Secret { fn hidden(&self) {} pub(crate) const K: u8 = 1; }
pub struct Wrapper<T>(pub T);
pub(crate) fn inside() {}
mod private { pub trait Sealed {} pub fn lost() {} }
pub trait Closed: private::Sealed {}
pub trait Blanket {}
mod methods { pub trait A { fn offered(&self) {} } pub trait B { fn kept(&self) {} } impl A for u8 {} impl B for u8 {} }
mod relay { pub use crate::methods::A as _; use crate::methods::B as _; }
pub mod prelude { pub use crate::relay::*; }
impl<T: Copy> Blanket for T {}
macro_rules! local { () => {} }
#[macro_export] macro_rules! peek { () => { $crate::inside() } }
pub fn first<'a>(a: &'a str, _: &str) -> &'a str { a }
pub fn opaque() -> impl Sized { std::rc::Rc::new(1) }
pub static mut COUNT: u8 = 0;
pub fn runtime() -> usize { 1 }
pub trait Measured { const SIZE: usize; }
pub fn hiding() { pub trait Inner { fn inner(&self) {} } impl Inner for u8 {} }
pub const fn halve(n: u8) -> u8 { assert!(n % 2 == 0); n / 2 }
";

/// Each is the whole of a crate that uses `LIBRARY`, with the error that it has, if any.
const USERS: &[(&str, &str)] = &[
    ("", "fn f(o: Open) -> u8 { match o { Open::A => 0, Open::D { x, .. } => x, _ => 1 } }"),
    (
        "E0004",
        "fn f(o: Open) { match o { Open::A | Open::B { .. } | Open::C { .. } | Open::D { .. } => {} } }",
    ),
    (
        "",
        "fn f(o: Open) -> u8 { match o { Open::B { 0: x, .. } | Open::D { x, .. } => x, _ => 0 } }",
    ),
    ("E0004", "fn f(n: Never) { match n {} }"),
    ("E0046", "struct S; impl Measured for S {} fn f(_: [u8; <S as Measured>::SIZE]) {}"),
    ("E0599", "fn f() { 1_u8.inner() }"),
    ("E0005", "fn f(r: Result<u8, Never>) { let Ok(_) = r; }"),
    ("E0603", "fn f() { Open::B(1); }"),
    ("E0603", "fn f() { Open::C; }"),
    ("E0603", "fn f(o: Open) { if let Open::B(..) = o {} }"),
    ("E0603", "fn f(o: Open) { if let Open::C = o {} }"),
    ("private", "type Alias = Open; fn f() { Alias::B(1); }"),
    ("E0639", "fn f() { Open::D { x: 1 }; }"),
    ("E0638", "fn f(o: Open) { if let Open::D { x } = o {} }"),
    ("E0639", "fn f() { Record { x: 1, ..Default::default() }; }"),
    ("E0638", "fn f(Record { x }: Record) {}"),
    ("E0603", "fn f() { dep::Pair(1, 2); }"),
    ("E0606", "fn f(m: Marked) -> u8 { m as u8 }"),
    ("E0616", "fn f(s: Secret) -> u8 { s.y }"),
    ("E0451", "fn f() { Secret { ..Default::default() }; }"),
    ("E0624", "fn f(s: Secret) { s.hidden() }"),
    ("", "use dep::prelude::*; fn f() { 1u8.offered() }"),
    ("E0599", "use dep::prelude::*; fn f() { 1u8.kept() }"),
    ("E0624", "fn f() -> u8 { Secret::K }"),
    ("E0603", "fn f() { dep::inside() }"),
    ("E0603", "fn f() { dep::private::lost() }"),
    ("E0603", "fn f() { dep::peek!() }"),
    ("E0433", "fn f() { dep::local!(); }"),
    ("E0277", "struct Mine; impl Closed for Mine {}"),
    ("E0117", "impl Clone for Secret { fn clone(&self) -> Self { loop {} } }"),
    ("E0116", "impl Secret {}"),
    ("E0119", "#[derive(Clone, Copy)] struct Mine; impl Blanket for Mine {}"),
    ("E0119", "trait Mine {} impl<T: Copy> Mine for T {} impl Mine for Secret {}"),
    (
        "",
        "struct Mine; impl Blanket for Mine {} impl From<Mine> for Wrapper<u8> { fn from(_: Mine) -> Self { Self(1) } }",
    ),
    ("E0515", "fn f() -> &'static str { let s = String::new(); first(&s, \"\") }"),
    ("", "fn f() -> &'static str { let s = String::new(); first(\"\", &s) }"),
    ("E0277", "fn send(_: impl Send) {} fn f() { send(opaque()) }"),
    ("E0133", "fn f() { COUNT = 1 }"),
    ("E0015", "const N: usize = runtime();"),
    ("E0080", "const N: u8 = halve(3);"),
];

fn check_users(compiler: &str) {
    let project = Project::new("");
    let flags = "--edition 2024 --crate-type lib --emit metadata -A warnings --error-format short";
    project.write("dep.rs", LIBRARY);
    project.run(&format!("{compiler} dep.rs {flags}"));
    let mut problems = String::new();
    for (code, user) in USERS {
        project.write("app.rs", &format!("use dep::*; {user}"));
        let output =
            project.output(&format!("{compiler} app.rs --extern dep=libdep.rmeta {flags}"));
        let (status, said) = (output.status.code(), text_of(&output));
        if status != Some(i32::from(!code.is_empty())) || !said.contains(code) {
            problems += &format!("expected `{code}` of {user}\n{said}\n");
        }
    }
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn cutaway_keeps_a_crate_to_what_another_offers() {
    check_users("cutaway");
}

#[test]
fn rustc_agrees() {
    check_users("rustc");
}

/// `app` uses `top`, which uses `bottom`. Both libraries have been built, into `out/`.
fn chain() -> Project {
    let project =
        Project::new("fn main() { println!(\"{}\", top::at([7], 0)); top::at([0; 0], 0); }");
    project.write("a/lib.rs", "#![crate_name = \"bottom\"]\n#![crate_type = \"lib\"]\n\npub fn at<const N: usize>(a: [u8; N], i: usize) -> u8 { a[i] }");
    project.write("b/lib.rs", "#![crate_type = \"rlib\"] pub use bottom::at;");
    let build = |directory, line| {
        let output = project.command(line).current_dir(project.path(directory)).output().unwrap();
        assert!(output.status.success(), "{}", text_of(&output));
    };
    build("a", "cutaway lib.rs --out-dir ../out");
    build("b", "cutaway lib.rs --out-dir ../out --crate-name top --extern bottom -L ../out");
    project
}

#[test]
fn a_library_needs_no_source_and_its_panics_keep_their_places() {
    let project = chain();
    fs::remove_dir_all(project.path("a")).unwrap();
    project.write("lib.rs", "// Another file of the same name.");
    for mode in ["", "-O -g", "--interpret"] {
        let said =
            project.ends_with(101, &format!("cutaway run app.rs --extern top -L out {mode}"));
        has_in_order(&said, &["7\n", "panicked at lib.rs:4:57"]);
    }
}

#[test]
fn a_crate_that_is_missing_stale_or_damaged_is_refused() {
    let project = chain();
    let refusal = |flags| project.ends_with(1, &format!("cutaway app.rs {flags}"));
    has_in_order(&refusal("--extern top=nowhere.rlib"), &["`nowhere.rlib`: No such file"]);
    has_in_order(&refusal("--extern top=app.rs"), &["cutaway did not make it"]);
    has_in_order(&refusal("--extern top=out/libtop.rlib"), &["`bottom`, which `top` needs", "-L"]);

    project.run("cutaway a/lib.rs --out-dir out -C overflow-checks=off");
    has_in_order(&refusal("--extern top -L out"), &["another build of `bottom`", "`top` again"]);

    let whole = project.read("out/libtop.rlib");
    fs::write(project.path("out/libtop.rlib"), &whole[..whole.len() - 1]).unwrap();
    has_in_order(&refusal("--extern top -L out"), &["it is damaged"]);
}

#[test]
fn a_macro_keeps_the_edition_of_its_crate() {
    let old = "#[macro_export] macro_rules! old { ($array:expr, $pair:ident) => {{
        use helpers::one;
        trait Old { fn f(u8); }
        let async: Box<Fn(u8) -> bool + Send> = Box::new(|n| match n { 0...9 => true, _ => false });
        let first: &u8 = $array.into_iter().next().unwrap();
        assert!(async(one() + *first), \"{}\");
        ::std::mem::size_of_val(&move || $pair.0)
    }} }";
    let new = "#[macro_export] macro_rules! new { ($array:expr, $pair:ident) => {{
        let _: u8 = $array.into_iter().next().unwrap();
        let _ = async {};
        let (mut copy,) = &(1,);
        copy += 1;
        fn captures_nothing(_: &u8) -> impl Sized {}
        let _outlives = { let short = copy; captures_nothing(&short) };
        std::env::remove_var(\"UNSET\");
        ::core::mem::size_of_val(&move || $pair.0)
    }} }";
    let project = Project::new(
        "extern crate old; extern crate new;
        mod helpers { pub fn one() -> u8 { 1 } }
        mod inner { pub fn sizes(pair: (u8, u8)) -> [usize; 2] {
            [old::old!([1], pair), new::new!([1], pair)]
        } }
        fn main() { println!(\"{:?}\", inner::sizes((1, 2))); }",
    );
    fs::write(project.path("old.rs"), old).unwrap();
    fs::write(project.path("new.rs"), new).unwrap();
    project.run("cutaway old.rs --crate-type lib --edition 2015");
    project.run("cutaway new.rs --crate-type lib --edition 2021");

    for edition in ["2015", "2018", "2024"] {
        let flags = format!("--edition {edition} --extern old --extern new -L . -Awarnings");
        assert_eq!(project.run(&format!("cutaway run app.rs {flags}")), "[2, 1]\n");
    }
}

#[test]
fn a_library_has_no_link_to_show() {
    let said = Project::new("pub fn f() {}").run("cutaway show link app.rs --crate-type lib");
    assert_eq!(said, "// a library is not linked: its objects are kept in its `.rlib`\n");
}

#[test]
fn linking_needs_code_that_can_unwind() {
    let project = Project::new("fn main() { dep::f() }");
    project.write("dep.rs", "#![crate_type = \"lib\"] pub fn f() {}");
    project.run("cutaway dep.rs --emit link,metadata -C panic=abort");
    let refusal = |file| project.ends_with(1, &format!("cutaway app.rs --extern dep={file}"));
    has_in_order(&refusal("libdep.rmeta"), &["has only been checked"]);
    has_in_order(&refusal("libdep.rlib"), &["panic=abort"]);
    project.run("cutaway run app.rs --extern dep=libdep.rlib -C panic=abort");
}

#[test]
fn a_crates_attributes_must_agree_with_its_flags() {
    let project = Project::new("#![crate_name = \"one\"] #![crate_type = \"dylib\"] fn main() {}");
    let refusal = |flags| project.ends_with(1, &format!("cutaway {flags} app.rs"));
    has_in_order(&refusal("--crate-name two"), &["has been named `two`", "app.rs:1:4"]);
    has_in_order(&refusal(""), &["unsupported: the crate type `dylib`"]);
    has_in_order(&refusal("run"), &["a library has no `main`"]);
    project.run("cutaway app.rs --crate-type bin");
    project.run("./one");
}
