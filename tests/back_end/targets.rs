//! `--target`. None of these needs a linker or an emulator for the other machine.

use base::Target;
use native::HOST;

use crate::{Project, has_in_order, lacks, text_of};

const ARM: &str = "--target aarch64-unknown-linux-gnu";
const X86: &str = "--target x86_64-unknown-linux-gnu";

const SUM: &str = "\
#[inline(never)]
pub fn sum(a: i32, b: i32) -> i32 { a + b }
fn main() { println!(\"{} {}\", sum(3, 4), std::env::consts::ARCH) }
";

fn other() -> &'static Target {
    Target::ALL.into_iter().find(|&target| target != HOST).expect("there are two")
}

/// What a command says on a machine that has no other program.
fn with_no_tools(project: &Project, line: &str) -> String {
    text_of(&project.command(line).env("PATH", "/nowhere").output().unwrap())
}

#[test]
fn the_cfg_of_each_target_is_rustcs() {
    let project = Project::new("");
    let sorted = |line: String| {
        let mut lines: Vec<String> = project.run(&line).lines().map(str::to_owned).collect();
        lines.sort();
        lines
    };
    let features = "-Ctarget-feature=+sve2-sha3,+fhm,+paca,+pacg,+dpb2,-sha2";
    for flags in [X86.to_owned(), ARM.to_owned(), format!("{ARM} {features}")] {
        let [theirs, ours] =
            ["rustc", "cutaway"].map(|it| sorted(format!("{it} --print cfg {flags}")));
        assert_eq!(ours, theirs);
    }
}

#[test]
fn arms_assembly_is_shown_and_explained_with_no_tools() {
    let project = Project::new(SUM);
    let shown = with_no_tools(&project, &format!("cutaway show asm app.rs --fn sum --why {ARM}"));
    has_in_order(
        &shown,
        &["// sum", "adds", "and sets the flags", "returns, to the address in x30"],
    );
    has_in_order(&shown, &["╭", "b", "╰", "▶"]);

    let line =
        format!("cutaway show asm app.rs -O --fn sum {X86} --against aarch64-unknown-linux-gnu");
    let beside = with_no_tools(&project, &line);
    has_in_order(&beside, &["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "%eax"]);
    has_in_order(&beside, &["add     w0, w"]);
}

#[test]
fn the_interpreter_is_either_machine() {
    let project = Project::new(SUM);
    let interpreted = |target| project.run(&format!("cutaway run --interpret app.rs {target}"));
    assert_eq!([interpreted(X86), interpreted(ARM)], ["7 x86_64\n", "7 aarch64\n"]);
}

#[test]
fn a_missing_tool_is_named_with_its_package() {
    let project = Project::new(SUM);
    let Target { triple, cross, .. } = other();
    let unlinked = with_no_tools(&project, &format!("cutaway app.rs --target {triple}"));
    has_in_order(&unlinked, &[cross.linker, "was not found", "apt install", cross.packages]);

    // It stands in for the linker, and leaves the file that its last argument names.
    project.write("linker", "#!/bin/sh\nfor last; do :; done\n: >$last\n");
    project.run("chmod +x linker");
    let unrun =
        with_no_tools(&project, &format!("cutaway run app.rs --target {triple} -Clinker=./linker"));
    has_in_order(&unrun, &[cross.emulator, "was not found", "apt install qemu-user"]);
}

#[test]
fn what_was_compiled_for_another_target_is_refused() {
    let project = Project::new("fn main() {}");
    project.write("part.rs", "");
    project.run(&format!("cutaway part.rs --crate-type lib --emit metadata {ARM}"));
    let check = "cutaway check app.rs --extern part=libpart.rmeta";
    project.run(&format!("{check} {ARM}"));
    let refusal = project.ends_with(1, &format!("{check} {X86}"));
    has_in_order(&refusal, &["`part` was compiled for `aarch64-", "not for `x86_64-"]);

    let sysroot = project.run("cutaway --print sysroot");
    let sysroot = sysroot.lines().next().unwrap();
    let line = format!("cutaway check app.rs --sysroot {sysroot} --target {}", other().triple);
    has_in_order(&project.ends_with(1, &line), &["was not built for", other().triple]);
}

#[test]
fn processors_and_features_are_those_of_the_target() {
    let project = Project::new(SUM);
    for (flags, complaint) in [
        (format!("{ARM} -Ctarget-cpu=haswell"), "AArch64 has no processor called `haswell`"),
        (format!("-Ctarget-feature=+neon {X86}"), "x86-64 has no feature called `neon`"),
        (format!("{ARM} -Ctarget-feature=-neon"), "`neon` cannot be turned off"),
        (format!("{ARM} -Ctarget-feature=+paca"), "`paca` and `pacg` only come together"),
        (format!("--target {} -Ctarget-cpu=native", other().triple), "but the target is"),
    ] {
        has_in_order(&project.ends_with(2, &format!("cutaway check app.rs {flags}")), &[complaint]);
    }
}

/// LLVM only warns of a name that it does not know.
#[test]
fn llvm_knows_each_feature_by_the_name_that_it_is_given() {
    let project = Project::new(SUM);
    for target in Target::ALL {
        let all: Vec<String> = target.features.iter().map(|it| format!("+{}", it.name)).collect();
        let flags = format!("--target {} -Ctarget-feature={}", target.triple, all.join(","));
        lacks(&project.run(&format!("cutaway app.rs --emit asm {flags}")), "not a recognized");
    }
}

#[test]
fn what_only_x86_has_is_an_error_on_arm() {
    for (program, complaint) in [
        (r#"fn f() { unsafe { std::arch::asm!("", in("rax") 1) } }"#, "`rax` is no register"),
        (r#"fn f() { unsafe { std::arch::asm!("", in("x19") 1) } }"#, "`x19` is no register"),
        (r#"fn f() { unsafe { std::arch::asm!("", in("p0") 1) } }"#, "no value can go"),
        (r#"fn f() { unsafe { std::arch::asm!("", in("w1") 1, in("x1") 2) } }"#, "earlier operand"),
        (r#"fn f() { unsafe { std::arch::asm!("{:e}", in(reg) 1) } }"#, "no part of its register"),
        (r#"fn f() { unsafe { std::arch::asm!("", options(att_syntax)) } }"#, "no such option"),
        (r#"fn f() { unsafe { std::arch::asm!("", clobber_abi("sysv64")) } }"#, "`clobber_abi`"),
        (r#"extern "sysv64" fn f() {}"#, "this platform has no ABI"),
        (r#"#[target_feature(enable = "avx")] fn f() {}"#, "no feature of AArch64"),
        (r#"#[target_feature(enable = "paca")] fn f() {}"#, "only come together"),
        ("use std::arch::x86_64;", "E0432"),
    ] {
        let said = refusal_for_arm(program);
        has_in_order(&said, &[complaint]);
        lacks(&said, "unsupported");
    }
}

#[test]
fn an_instruction_of_neon_that_is_not_built_is_unsupported() {
    for program in [
        "use std::arch::aarch64::vqrdmulhq_s16;",
        "use std::arch::aarch64 as neon; fn f() { neon::vqrdmulhq_s16; }",
        "use std::arch::aarch64::*; fn f() { vqrdmulhq_s16; }",
    ] {
        has_in_order(&refusal_for_arm(program), &["unsupported: `vqrdmulhq_s16`"]);
    }
    lacks(&refusal_for_arm("use std::arch::aarch64::*; fn f() { value; }"), "unsupported");
    lacks(&refusal_for_arm("fn f() { vqrdmulhq_s16; }"), "unsupported");
}

fn refusal_for_arm(program: &str) -> String {
    Project::new(program).ends_with(1, &format!("cutaway check app.rs --crate-type lib {ARM}"))
}
