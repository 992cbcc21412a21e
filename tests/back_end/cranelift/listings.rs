//! `show clif`, `show regalloc`, and `show asm` from Cranelift.

use super::CRANELIFT;
use crate::{Project, has_in_order, lacks};

const X86: &str = "--target x86_64-unknown-linux-gnu -C overflow-checks=off";
const ARM: &str = "--target aarch64-unknown-linux-gnu -C overflow-checks=off";

const PROGRAM: &str = "\
fn double(n: u32) -> u32 { n * 2 }
fn quiet(limit: u32) -> u32 {
    let mut total = 0;
    while total < limit { total += 7; }
    total
}
fn calling(step: u32) -> u32 {
    let mut lent = 1;
    std::hint::black_box(&mut lent);
    double(lent) + step
}
fn crowded(all: &[u64; 18]) -> u64 {
    let &[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r] = all;
    r ^ q ^ p ^ o ^ n ^ m ^ l ^ k ^ j ^ i ^ h ^ g ^ f ^ e ^ d ^ c ^ b ^ a
}
fn choose(n: u8) -> u32 {
    match n { 0 => 101, 1 => 102, 2 => 103, 3 => 104, 4 => 105, _ => 106 }
}
fn main() {
    println!(\"{} {} {} {}\", quiet(9), calling(1), crowded(&[1; 18]), choose(2));
}
";

fn show(stage: &str, function: &str, flags: &str) -> String {
    Project::new(PROGRAM).run(&format!("cutaway show {stage} app.rs --fn {function} {flags}"))
}

#[test]
fn a_variable_that_is_only_loaded_and_stored_becomes_a_parameter_of_the_loop() {
    let ir = show("clif", "quiet", &format!("{X86} --why"));
    has_in_order(&ir, &["`total` starts out in memory", "`total` ends up with no memory"]);
    has_in_order(&ir, &["i32):  ; bb1, v", " is total", "icmp", "brif", "iadd"]);
    lacks(&ir, "stack_addr");
}

#[test]
fn a_variable_whose_address_is_passed_on_stays_in_memory() {
    let ir = show("clif", "calling", &format!("{X86} --why"));
    has_in_order(&ir, &["`lent` stays in memory, as `ss0`", "stack_addr", "call fn", "; double"]);
    lacks(&ir, "ends up with no memory");
}

#[test]
fn each_stage_is_linked_to_the_source() {
    for (stage, addition) in [("clif", "iadd"), ("regalloc", "iadd"), ("asm", "7")] {
        let of_line = Project::new(PROGRAM)
            .run(&format!("cutaway show {stage} app.rs --line 4 {X86} {CRANELIFT}"));
        has_in_order(&of_line, &["quiet", addition]);
        lacks(&of_line, "ret");
    }
}

#[test]
fn a_value_that_outlives_a_call_leaves_the_register_that_it_came_in() {
    let on_x86 = show("regalloc", "calling", &format!("{X86} --why"));
    has_in_order(&on_x86, &["with virtual registers", "┬", "is step", "│", "double", "┴"]);
    has_in_order(&on_x86, &["with real registers", "; move step", "`step` cannot stay in `%rdi`"]);

    let on_arm = show("regalloc", "calling", &format!("{ARM} --why"));
    has_in_order(&on_arm, &["`step` cannot stay in `x0`", "bl", "double"]);
    lacks(&show("regalloc", "quiet", &format!("{X86} --why")), "cannot stay");
}

#[test]
fn eighteen_values_are_spilled_on_x86_and_not_on_arm() {
    let on_x86 = show("regalloc", "crowded", &format!("{X86} --why"));
    has_in_order(
        &on_x86,
        &["at most 18 values live", "; spill ", "18 or more integers and pointers"],
    );
    has_in_order(
        &show("regalloc", "crowded", ARM),
        &["at most 18 values live", "0 spills and 0 reloads"],
    );
}

#[test]
fn the_assembly_is_read_through_a_table_of_jumps() {
    for (flags, jump) in [(X86, "jmpq    *%"), (ARM, "br      x")] {
        let assembly = show("asm", "choose", &format!("{flags} {CRANELIFT} --all"));
        has_in_order(&assembly, &[jump, ".long   .LBB"]);
        for number in 101..=106 {
            has_in_order(&assembly, &[&number.to_string()]);
        }
        lacks(&assembly, ".byte");
    }
}

#[test]
fn the_assembly_has_both_syntaxes_and_the_names_of_what_it_calls() {
    has_in_order(
        &show("asm", "calling", &format!("{X86} {CRANELIFT}")),
        &["pushq   %rbp", "callq", "# double"],
    );
    let intel = show("asm", "calling", &format!("{X86} {CRANELIFT} --syntax intel --why"));
    has_in_order(&intel, &["mov     rbp, rsp", "# rbp = rsp", "dword ptr ["]);
}

#[test]
fn against_puts_the_back_ends_side_by_side() {
    has_in_order(&show("asm", "quiet", "--against cranelift"), &["llvm", "cranelift", "quiet"]);
    has_in_order(
        &show("clif", "quiet", "--against llvm"),
        &["cranelift", "llvm", "function (i32", "define"],
    );

    let project = Project::new(PROGRAM);
    has_in_order(&project.ends_with(2, "cutaway show asm app.rs --against llvm"), &["both sides"]);
    has_in_order(
        &project.ends_with(2, "cutaway show mir app.rs --against llvm"),
        &["compare `asm`"],
    );
}

#[test]
fn every_function_of_a_large_program_can_be_listed() {
    let project = Project::new(include_str!("corners.rs"));
    for flags in [X86, ARM, &format!("{X86} -O")] {
        for stage in ["clif", "regalloc", "asm"] {
            let listing = project
                .run(&format!("cutaway show {stage} app.rs --why --all {flags} {CRANELIFT}"));
            has_in_order(&listing, &["wide_arithmetic"]);
            for raw in ["{label}", ".inst", "(bad)", "User(", "MachLabel", "<offset"] {
                lacks(&listing, raw);
            }
        }
    }
}

#[test]
fn a_name_is_never_that_of_another_field_or_variable() {
    let project = Project::new(
        "fn fields(n: u64) -> u64 {
            let mut t: (u8, u64, u16) = (1, 0, 2);
            while t.1 < n { t.1 += 1000; t.0 += 7; }
            t.1 ^ t.0 as u64
        }
        fn renamed(mut level: u64) -> u64 {
            let before = level;
            level = fields(7);
            fields(before) ^ level
        }
        fn main() { renamed(1); }",
    );
    let ir = project.run(&format!("cutaway show clif app.rs --fn fields {X86}"));
    has_in_order(&ir, &["iconst.i8 1", "is t+8"]);
    let allocated = project.run(&format!("cutaway show regalloc app.rs --fn renamed {X86} --why"));
    has_in_order(&allocated, &["`level/before` goes to `%rdi`"]);
}

#[test]
fn an_over_aligned_variable_is_in_memory_for_its_alignment() {
    let project = Project::new(
        "#[repr(align(64))] struct Line(u64);
        fn main() { let mut line = Line(1); line.0 ^= 1; }",
    );
    let ir = project.run("cutaway show clif app.rs --fn main --why");
    has_in_order(&ir, &["`line` stays in memory", "aligned to more than the stack"]);
}

#[test]
fn an_argument_on_the_stack_is_not_shown_below_the_frame() {
    let project = Project::new(
        "fn ninth(_: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8, _: u8, it: u64) -> u64 { it }
        fn main() { ninth(1, 2, 3, 4, 5, 6, 7, 8, 9); }",
    );
    for target in [X86, ARM] {
        let allocated = project.run(&format!("cutaway show regalloc app.rs --fn ninth {target}"));
        has_in_order(&allocated, &["end_of_arguments-"]);
        lacks(&allocated, "<offset");
    }
}
