//! Passes values between Rust and C through random signatures, and requires each to arrive whole.
//!
//! `C_CALL_SEEDS=0..4000 cargo test --test c_calls` tries more signatures than the usual few.

#[allow(dead_code)]
#[path = "../support/project.rs"]
mod project;
mod signature;
mod types;
#[allow(dead_code)]
#[path = "../support/variants.rs"]
mod variants;

use std::ops::Range;

use project::{Project, has_in_order};
use signature::Signature;
use variants::Variant;

/// Starting a compiler costs more than a signature does, so many share one program.
const SEEDS_IN_A_PROGRAM: usize = 250;

const C_PRELUDE: &str = "\
#include <stdarg.h>
#include <stdint.h>
typedef float Long __attribute__((vector_size(16)));
typedef float Short __attribute__((vector_size(8)));
void check(int seed, int holds);
";

const RUST_PRELUDE: &str = r#"
#![allow(warnings)]
#[cfg(target_arch = "aarch64")]
use std::arch::aarch64::{float32x2_t as Short, float32x4_t as Long};
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::__m128 as Long;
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
    require_agreement(Variant::PLAIN);
}

#[test]
#[ignore = "needs a C compiler for the other machine, and qemu"]
fn they_agree_in_each_variant() {
    for &variant in Variant::ALL {
        require_agreement(variant);
    }
}

fn require_agreement(variant: Variant) {
    let flags = variant.flags().join(" ");
    let signature = |&seed| Signature::new(seed, variant.target.arch);
    for batch in seeds().collect::<Vec<_>>().chunks(SEEDS_IN_A_PROGRAM) {
        let signatures: Vec<Signature> = batch.iter().map(signature).collect();
        let rust: String = signatures.iter().map(Signature::in_rust).collect();
        let c: String = signatures.iter().map(Signature::in_c).collect();
        let runs: String = batch.iter().map(|seed| format!("run{seed}();\n")).collect();
        let main = format!("fn main() {{ unsafe {{ {runs} print!(\"{{}}\", {{ CHECKS }}) }} }}");

        let project = Project::new(&format!("{RUST_PRELUDE}{rust}{main}"));
        project.write("other.c", &format!("{C_PRELUDE}{c}"));
        // With `-O`, GCC 12's own `va_arg` can crash on a union that is aligned to 16 bytes.
        project.run(&format!("{} -c -w -Wno-psabi other.c", variant.c_compiler()));

        let checks: usize = signatures.iter().map(Signature::checks).sum();
        for level in [0, 2] {
            let line =
                format!("cutaway run app.rs {flags} -C opt-level={level} -C link-arg=other.o");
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
    let calls = calls_in(&project, "x86_64");
    insta::assert_snapshot!(calls);
}

#[test]
fn layouts_says_so_for_arm_too() {
    let project = Project::new(
        r#"#[repr(C)] pub struct Colour { rgb: [f32; 3], alpha: f32 }
        #[repr(C)] pub struct Corner([f64; 3]);
        #[repr(C)] pub struct Sample { x: f32, y: f32, id: u16 }
        #[repr(C)] pub struct Wide(i128);
        #[repr(C)] pub struct Large([u64; 3]);
        unsafe extern "C" {
            pub fn floats(a: Colour, b: f64, c: Colour, d: f32) -> Corner;
            pub fn others(a: Large, b: Wide, c: Sample, d: u8, e: Sample, f: u8) -> Large;
        }
        fn main() {}"#,
    );
    let calls = calls_in(&project, "aarch64");
    insta::assert_snapshot!(calls);
}

fn calls_in(project: &Project, arch: &str) -> String {
    let line =
        format!("cutaway show layouts app.rs --why -A warnings --target {arch}-unknown-linux-gnu");
    let shown = project.run(&line);
    shown[shown.find("extern").expect("a function is listed")..].to_owned()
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
    let refusal = project.ends_with(1, "cutaway app.rs --target x86_64-unknown-linux-gnu");
    has_in_order(&refusal, &["unsupported: passing `", "__m256i"]);
}
