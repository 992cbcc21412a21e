//! Programs that are large in one way only. Each is a template, with parts that repeat.
//!
//! The text between `«` and `»` is written `n` times. In it, `@` is the number of the copy, and `§`
//! is the next number. Outside it, `@` is `n`.

pub struct Shape {
    pub name: &'static str,
    /// The smaller of the two sizes that are timed.
    pub size: usize,
    template: &'static str,
}

impl Shape {
    pub fn program(&self, size: usize) -> String {
        let numbered = |text: &str, number: usize| {
            text.replace('@', &number.to_string()).replace('§', &(number + 1).to_string())
        };

        let mut program = String::new();
        for (index, part) in self.template.split(['«', '»']).enumerate() {
            let repeats = index % 2 == 1;
            if repeats {
                program.extend((0..size).map(|copy| numbered(part, copy) + "\n"));
            } else {
                program += &numbered(part, size);
            }
        }
        program
    }
}

const fn shape(name: &'static str, size: usize, template: &'static str) -> Shape {
    Shape { name, size, template }
}

pub const ALL: &[&[Shape]] = &[NAMES, TRAITS, DATA, BODIES];

/// Many items, or many ways to name them.
const NAMES: &[Shape] = &[
    shape(
        "functions",
        300,
        "«fn f@(n: u32) -> u32 { f§(n ^ @) + 1 }»
        fn f@(n: u32) -> u32 { n }
        fn main() { f0(1); }",
    ),
    shape(
        "glob_cycle",
        50,
        "«pub mod m@ { pub use crate::*; pub fn f@() -> u32 { f§() } } pub use m@::*;»
        pub fn f@() -> u32 { 0 }
        fn main() { f0(); }",
    ),
    shape(
        "glob_imports",
        300,
        "«mod m@ { pub fn f@() -> u32 { @ } } use m@::*;»
        fn main() { «f@();» }",
    ),
    shape(
        "reexports",
        300,
        "«mod m@ { pub use crate::m§::f; }»
        mod m@ { pub fn f() {} }
        fn main() { m0::f(); }",
    ),
    shape(
        "macros",
        300,
        "«macro_rules! m@ { ($n:expr) => { $n + @ } } fn f@() -> u32 { m@!(1) + m0!(2) }»
        fn main() { f0(); }",
    ),
    shape(
        "macro_items",
        300,
        "macro_rules! define { ($($name:ident)*) => { $(fn $name() {})* } }
        define!(«f@»);
        «define!(g@);»
        fn main() { f0(); }",
    ),
    shape(
        "constants",
        300,
        "«const C@: u32 = @ * 2; static S@: u32 = C@ + 1;»
        fn main() { let _all = [«&S@,»]; }",
    ),
];

/// Many impls, traits or methods.
const TRAITS: &[Shape] = &[
    shape(
        "wrapped_impls",
        300,
        "trait Weigh { fn weight(&self) -> u32; }
        struct W<T>(T);
        «struct S@; impl Weigh for W<S@> { fn weight(&self) -> u32 { @ } }
        fn f@() -> u32 { W(S@).weight() }»
        fn main() { f0(); }",
    ),
    shape(
        "from_impls",
        200,
        "struct Error(u32);
        «struct E@; impl From<E@> for Error { fn from(_: E@) -> Error { Error(@) } }
        fn f@(result: Result<(), E@>) -> Result<(), Error> { result?; Ok(()) }»
        fn main() { let _ = f0(Ok(())); }",
    ),
    shape(
        "traits",
        300,
        "«trait T@ { fn m@(&self) -> u32 { @ } } impl T@ for u8 {} fn f@() -> u32 { 1_u8.m@() }»
        fn main() { f0(); }",
    ),
    shape(
        "methods",
        300,
        "trait Wide { «fn m@(&self) -> u32;» }
        impl Wide for u8 { «fn m@(&self) -> u32 { self.m0() + @ }» }
        fn main() { let wide: &dyn Wide = &1_u8; «wide.m@();» }",
    ),
    shape(
        "inherent_impls",
        300,
        "struct S;
        «impl S { fn m@(&self) -> u32 { self.m§() } }»
        impl S { fn m@(&self) -> u32 { 0 } }
        fn main() { S.m0(); }",
    ),
    shape(
        "instances",
        100,
        "fn boxed<T: Clone>(value: T) -> Box<T> { Box::new(value.clone()) }
        «#[derive(Clone)] struct S@(u32); fn f@() { boxed(S@(@)); }»
        fn main() { «f@();» }",
    ),
    shape("adapters", 10, "fn main() { let _sum: u64 = (0..9_u64)«.map(|n| n + @)».sum(); }"),
];

/// One large type or value.
const DATA: &[Shape] = &[
    shape(
        "derived_variants",
        200,
        "#[derive(Clone, Debug, PartialEq, PartialOrd, Hash)]
        enum E { «V@(u32),» }
        fn main() { println!(\"{:?}\", E::V0(1).clone() < E::V1(2)); }",
    ),
    shape(
        "derived_fields",
        100,
        "#[derive(Clone, Debug, Default, PartialEq)]
        struct S { «f@: u32,» }
        fn main() { println!(\"{:?}\", S::default().clone() == S::default()); }",
    ),
    shape(
        "moved_fields",
        100,
        "struct S { «f@: String,» }
        fn main() { let s = S { «f@: String::new(),» }; «drop(s.f@);» }",
    ),
    shape(
        "array",
        2_000,
        "static TABLE: [(u32, &str); @] = [«(@, \"@\"),»];
        fn main() { println!(\"{}\", TABLE[1].1); }",
    ),
    shape("vec_of_strings", 200, "fn main() { let _all = vec![«String::from(\"@\"),»]; }"),
    shape(
        "string_arms",
        300,
        "fn pick(word: &str) -> u32 { match word { «\"w@\" => @,» _ => 0 } }
        fn main() { pick(\"w1\"); }",
    ),
    shape(
        "pair_arms",
        200,
        "enum E { «V@,» }
        fn pick(a: E, b: E) -> u32 { match (a, b) { «(E::V@, E::V@) => @,» _ => 0 } }
        fn main() { pick(E::V0, E::V1); }",
    ),
    shape(
        "guarded_arms",
        200,
        "fn pick(n: Option<u32>) -> u32 { match n { «Some(n) if n % § == 7 => @,» _ => 0 } }
        fn main() { pick(None); }",
    ),
];

/// One long function.
const BODIES: &[Shape] = &[
    shape(
        "borrowed_locals",
        150,
        "fn main() { «let a@ = @_u32; let r@ = &a@;» let mut sum = 0; «sum += *r@;» }",
    ),
    shape(
        "pushed_borrows",
        150,
        "fn main() { «let a@ = @_u32;» let mut all = Vec::new(); «all.push(&a@);» }",
    ),
    shape("printlns", 300, "fn main() { «println!(\"{} {}\", @, @ + 1);» }"),
    shape("integer_lets", 300, "fn main() { let n0 = 1; «let n§ = n@ ^ @;» }"),
    shape("shadowing", 500, "fn main() { let n = 1_u32; «let n = n.wrapping_add(@);» }"),
    shape(
        "closures",
        200,
        "fn main() { let mut sum = 0_u32; «let mut add@ = |n: u32| sum += n; add@(@);» }",
    ),
    shape(
        "question_marks",
        100,
        "fn text() -> Option<String> { None }
        fn all() -> Option<()> { «let s@ = text()?;» Some(()) }
        fn main() { all(); }",
    ),
    shape(
        "conditional_moves",
        100,
        "fn main() { «let s@ = String::new(); if s@.len() > @ { drop(s@); }» }",
    ),
    shape("loops", 100, "fn main() { let mut sum = 0_u32; «for n in 0..@_u32 { sum ^= n; }» }"),
    shape(
        "else_ifs",
        200,
        "fn pick(n: u32) -> u32 { «if n == @ { @ } else» { 0 } }
        fn main() { pick(1); }",
    ),
    shape(
        "awaits",
        50,
        "async fn step(n: u32) -> u32 { n }
        async fn all() { «step(@).await;» }
        fn main() { let _all: std::pin::Pin<Box<dyn Future<Output = ()>>> = Box::pin(all()); }",
    ),
    shape("warnings", 200, "«fn Unused@(mut n: u32) { let spare = @; }» fn main() {}"),
];
