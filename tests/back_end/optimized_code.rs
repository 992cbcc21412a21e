//! What `--why` says that the optimiser did. Each claim is held against the instructions beside it.

use crate::{Project, has_in_order, lacks};

/// `show asm -O --why`, of a library that has `source`.
#[track_caller]
fn explained(source: &str, flags: &str) -> String {
    Project::new(source).run(&format!("cutaway show asm app.rs -O --crate-type lib --why {flags}"))
}

/// The lines from the label that has `claim` under it to the last jump back to that label.
#[track_caller]
fn loop_with<'a>(assembly: &'a str, claim: &str) -> &'a str {
    has_in_order(assembly, &[claim]);
    let (before, after) = assembly.split_once(claim).unwrap();
    let label = before[before.rfind(".LBB").unwrap()..].split(':').next().unwrap();
    let end = after.rfind(&format!(" {label} "));
    &after[..end.unwrap_or_else(|| panic!("nothing jumps back to {label}:\n{assembly}"))]
}

const TOTAL: &str = "pub fn total(all: &[u32]) -> u32 {
    let mut sum = 0;
    for i in 0..all.len() {
        sum += all[i];
    }
    sum
}";

#[test]
fn a_vectorised_loop_is_as_wide_as_is_said() {
    let narrow = explained(TOTAL, "");
    let claim =
        "`for` on line 3 is vectorised, 4 elements at a time, and unrolled so that one turn does 8";
    assert_eq!(loop_with(&narrow, claim).matches(" paddd ").count(), 2, "{narrow}");

    let wide = explained(TOTAL, "-C target-cpu=haswell");
    has_in_order(loop_with(&wide, "is vectorised, 8 elements at a time"), &["vpaddd", "%ymm"]);
}

#[test]
fn an_overflow_check_keeps_a_loop_from_being_vectorised() {
    let assembly = explained(TOTAL, "-C overflow-checks=on");
    has_in_order(&assembly, &["overflow check of `sum += all[i]` on line 4 stays, inside a loop"]);
    has_in_order(loop_with(&assembly, "`for` on line 3 is not vectorised: "), &["addl", " jb "]);
    lacks(&assembly, "xmm");
}

#[test]
fn an_operation_of_llvms_own_is_not_said_to_be_a_call() {
    let source = "pub fn raise(all: &mut [i32]) { for n in all { *n += 1; } }";
    let assembly = explained(source, "-C overflow-checks=on");
    lacks(loop_with(&assembly, "is not vectorised: "), "callq");
    lacks(&assembly, "it calls something");
}

#[test]
fn a_sum_of_floats_is_unrolled_but_keeps_its_order() {
    let assembly = explained("pub fn total(all: &[f32]) -> f32 { all.iter().sum() }", "");
    has_in_order(&assembly, &["is not vectorised: its floats would be combined in another order"]);
    has_in_order(&assembly, &["rustc's may differ"]);
    let body = loop_with(&assembly, "is unrolled, so that one turn does 8");
    assert_eq!(body.matches(" addss ").count(), 8, "{assembly}");
}

#[test]
fn a_loop_that_is_said_to_be_gone_leaves_no_jump_back() {
    for (body, claim, in_its_place) in [
        (
            "for i in 0..all.len() { all[i] = 0; } 0",
            "does its work with one `memset`",
            "memset@PLT",
        ),
        ("let mut sum = 0; for i in 0..n { sum += i; } sum", "is gone: IndVarSimplifyPass", "mul"),
        ("let mut x = n; for _ in 0..3 { x = x * x + 1; } x", "is unrolled completely", "imul"),
    ] {
        let assembly =
            explained(&format!("pub fn f(all: &mut [u32], n: u64) -> u64 {{ {body} }}"), "");
        has_in_order(&assembly, &[claim]);
        has_in_order(&assembly, &[in_its_place]);
        lacks(&assembly, "# a loop");
    }
}

#[test]
fn the_pass_that_is_credited_is_the_one_whose_diff_loses_the_panic() {
    let assembly = explained(TOTAL, "");
    lacks(&assembly, "panic_bounds_check");
    let (_, rest) = assembly.split_once("check of `all[i]` on line 4 is removed by ").unwrap();
    let pass = rest.split(' ').next().unwrap();

    let steps =
        Project::new(TOTAL).run("cutaway show llvm-passes app.rs -O --crate-type lib --why");
    let step = steps.split("\n// ").find(|step| step.contains("is removed by")).unwrap();
    assert!(step.starts_with(pass), "{pass}: {step}");
    let has_panic =
        |sign| step.lines().any(|it| it.starts_with(sign) && it.contains("panic_bounds"));
    assert!(has_panic('-') && !has_panic('+'), "{step}");
}

#[test]
fn the_checks_of_one_line_are_told_apart() {
    let forwards = explained("pub fn f(a: &[u8]) -> u8 { a[0] ^ a[1] ^ a[2] }", "");
    has_in_order(&forwards, &["the 3 bounds checks of `a[0]`, `a[1]` and `a[2]` on line 1 stay"]);
    assert_eq!(forwards.matches("panic_bounds_check17h").count(), 3, "{forwards}");

    let backwards = explained("pub fn f(a: &[u8]) -> u8 { a[2] ^ a[1] ^ a[0] }", "");
    has_in_order(&backwards, &["the bounds check of `a[2]` on line 1 stays"]);
    lacks(&backwards, "`a[0]` on line 1 stay");
    assert_eq!(backwards.matches("panic_bounds_check17h").count(), 1, "{backwards}");
}

#[test]
fn a_check_that_the_mir_passes_took_is_not_credited_to_llvm() {
    let assembly = explained("pub fn second(all: &[u8; 4]) -> u8 { all[1] }", "");
    has_in_order(&assembly, &["`all[1]` on line 1 is removed by the MIR pass"]);
}

#[test]
fn a_division_has_two_checks_and_a_test_of_the_divisor_removes_one() {
    let source = "pub fn ratio(a: i32, b: i32) -> i32 { if b == 0 { 0 } else { a / b } }";
    let assembly = explained(source, "");
    has_in_order(&assembly, &["the zero check of `a / b` on line 1 is removed by"]);
    has_in_order(&assembly, &["the overflow check of `a / b` on line 1 stays"]);
    assert_eq!(assembly.matches(" callq ").count(), 1, "{assembly}");
}

#[test]
fn only_the_calls_that_are_said_to_stay_are_made() {
    let source = "fn small(n: u32) -> u32 { n ^ 5 }
        #[inline(never)] fn apart(n: u32) -> u32 { n ^ 9 }
        pub fn all(n: u32, given: fn(u32) -> u32) -> u32 {
            small(n) + apart(n) + given(n)
        }";
    let assembly = explained(source, "--fn all");
    has_in_order(&assembly, &["`small` is inlined on line 4"]);
    has_in_order(&assembly, &["`apart` is not inlined on line 4: it is marked `#[inline(never)]`"]);
    has_in_order(&assembly, &["callq   _ZN3app5apart", "callq   *%"]);
    assert_eq!(assembly.matches(" callq ").count(), 2, "{assembly}");
}

#[test]
fn every_pass_that_changed_something_says_what_it_is_for() {
    let project = Project::new(include_str!("../../examples/tour.rs"));
    let steps = project.run("cutaway show llvm-passes app.rs -O --why");
    let is_a_change = |step: &&str| step.contains("\n+") || step.contains("\n-");
    let changes = steps.split("\n// ").skip(1).filter(is_a_change);
    let passes: Vec<_> =
        changes.filter_map(|step| Some((step.split_once(" on ")?.0, step))).collect();

    assert!(passes.len() > 50, "{steps}");
    for (pass, step) in passes.into_iter().filter(|&(pass, _)| pass != "removal") {
        has_in_order(step, &[&format!("why: {pass} ")]);
    }
}

#[test]
fn a_jump_is_an_arrow_and_an_instruction_has_its_meaning() {
    let source = "pub fn gcd(a: u32, b: u32) -> u32 { if b == 0 { a } else { gcd(b, a % b) } }";
    let assembly = explained(source, "--syntax intel");
    has_in_order(&assembly, &["╭▶ .LBB", "# a loop", "div ", "edx the remainder", "╰─   jne"]);
    has_in_order(&assembly, &["a call that `gcd` makes of itself becomes a jump"]);
}
