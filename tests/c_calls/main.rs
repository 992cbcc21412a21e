//! Passes values between Rust and C through random signatures, and requires each to arrive whole.
//!
//! `C_CALL_SEEDS=0..4000 cargo test --test c_calls` tries more signatures than the usual few.

#[allow(dead_code)]
#[path = "../support/project.rs"]
mod project;
mod signature;
mod types;

use std::ops::Range;

use project::{Project, has_in_order};
use signature::Signature;

/// Starting a compiler costs more than a signature does, so many share one program.
const SEEDS_IN_A_PROGRAM: usize = 250;

const C_PRELUDE: &str = "\
#include <emmintrin.h>
#include <stdarg.h>
#include <stdint.h>
void check(int seed, int holds);
";

const RUST_PRELUDE: &str = r#"
#![allow(warnings)]
use std::arch::x86_64::__m128;
use std::mem::transmute;

static mut CHECKS: usize = 0;

#[unsafe(no_mangle)]
extern "C" fn check(seed: i32, holds: i32) {
    unsafe { CHECKS += 1 };
    if holds == 0 {
        println!("a value was damaged, with the seed {seed}");
    }
}
"#;

fn seeds() -> Range<u64> {
    let text = std::env::var("C_CALL_SEEDS").unwrap_or("0..100".to_owned());
    let bounds = text.split_once("..").and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    let (first, end) = bounds.expect("C_CALL_SEEDS is a range, such as 0..4000");
    first..end
}

#[test]
fn cutaway_and_cc_agree_on_where_each_value_is() {
    for batch in seeds().collect::<Vec<_>>().chunks(SEEDS_IN_A_PROGRAM) {
        let signatures: Vec<Signature> = batch.iter().map(|&seed| Signature::new(seed)).collect();
        let rust: String = signatures.iter().map(Signature::in_rust).collect();
        let c: String = signatures.iter().map(Signature::in_c).collect();
        let runs: String = batch.iter().map(|seed| format!("run{seed}();\n")).collect();
        let main = format!("fn main() {{ unsafe {{ {runs} print!(\"{{}}\", {{ CHECKS }}) }} }}");

        let project = Project::new(&format!("{RUST_PRELUDE}{rust}{main}"));
        project.write("other.c", &format!("{C_PRELUDE}{c}"));
        // With `-O`, GCC 12's own `va_arg` can crash on a union that is aligned to 16 bytes.
        project.run("cc -c -w -Wno-psabi other.c");

        let checks: usize = signatures.iter().map(Signature::checks).sum();
        for level in [0, 2] {
            let line = format!("cutaway run app.rs -C opt-level={level} -C link-arg=other.o");
            assert_eq!(project.run(&line), checks.to_string(), "at level {level}");
        }
    }
}

#[test]
fn layouts_says_where_each_struct_goes_and_why() {
    let project = Project::new(
        r#"#[repr(C)] pub struct Sample { x: f32, y: f32, id: u16 }
        #[repr(C)] pub struct Span { start: u64, end: u64 }
        #[repr(C)] pub struct Large([u64; 3]);
        #[repr(C, packed)] pub struct Packed(u8, u32);
        unsafe extern "C" {
            pub fn f(a: Sample, b: Span, c: u8, d: Span, e: u8, f: Packed) -> Large;
            pub fn of_scalars(a: u8);
        }
        fn main() {}"#,
    );
    let shown = project.run("cutaway show layouts app.rs --why -A warnings");
    let calls = &shown[shown.find("extern").expect("a function is listed")..];
    insta::assert_snapshot!(calls);
}

#[test]
fn the_interpreter_follows_a_struct_to_rust_and_not_to_c() {
    let project = Project::new(
        r#"#[repr(C)] struct Division { quotient: i32, remainder: i32 }
        #[repr(C)] struct Complex([f64; 2]);
        unsafe extern "C" { safe fn cabs(of: Complex) -> f64; safe fn div(a: i32, b: i32) -> Division; }
        extern "C" fn turn(of: Complex) -> Complex { Complex([-of.0[1], of.0[0]]) }
        fn main() {
            let turned = turn(Complex([3.0, 4.0]));
            println!("{:?}", turned.0);
            println!("{} {}", cabs(turned), div(7, 2).quotient + div(7, 2).remainder);
        }"#,
    );
    assert_eq!(project.run("cutaway run app.rs"), "[-4.0, 3.0]\n5 4\n");
    let stopped = project::text_of(&project.output("cutaway run --interpret app.rs"));
    has_in_order(&stopped, &["[-4.0, 3.0]", "unsupported: the C function `cabs`"]);
}

#[test]
fn a_wide_vector_is_refused() {
    let project = Project::new(
        r#"#[unsafe(no_mangle)] #[target_feature(enable = "avx")]
        extern "C" fn f(_: std::arch::x86_64::__m256i) {}
        fn main() {}"#,
    );
    has_in_order(&project.ends_with(1, "cutaway app.rs"), &["unsupported: passing `", "__m256i"]);
}
