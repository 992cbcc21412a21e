//! LLVM IR, LLVM's passes and assembly.

use crate::{Project, SHAPES, has_in_order, lacks};

#[test]
#[cfg(target_arch = "x86_64")]
fn one_line_of_assembly_is_the_addition_and_its_check() {
    let project = Project::new(include_str!("../../examples/overflow.rs"));
    let assembly = project.run("cutaway show asm app.rs --line 9");
    has_in_order(&assembly, &["addl    $7", "jo "]);
    assert!(assembly.lines().count() < 20, "{assembly}");
    lacks(&assembly, ".cfi");
}

#[test]
fn a_reference_brings_the_promises_that_its_type_allows() {
    let project = Project::new(
        "use std::{cell::Cell, marker::PhantomPinned};
        pub fn plain(a: &mut u32, b: &u32) -> u32 { *a = *b; *a += *b; *a }
        pub fn open(a: &Cell<u32>, b: &mut (u32, PhantomPinned)) { a.set(1); b.0 = 2 }
        pub fn pair(text: &str, c: char) -> (usize, char) { (text.len(), c) }",
    );
    let ir =
        |name| project.run(&format!("cutaway show llvm app.rs --crate-type lib -O --fn {name}"));
    let promises = ["noalias", "nonnull", "dereferenceable(4)", "%a", "noalias", "readonly", "%b"];
    has_in_order(&ir("plain"), &promises);
    assert_eq!(ir("plain").matches(" load ").count(), 1, "`*b` need not be read again");
    lacks(&ir("open"), "noalias");
    has_in_order(&ir("pair"), &["{ i64, i32 }", "%text.0", "%text.1", "range(i32 0, 1114112) %c"]);
}

#[test]
fn each_llvm_pass_that_changed_a_function_is_a_diff() {
    let project = Project::new(SHAPES);
    let passes = project.run("cutaway show llvm-passes app.rs -O --fn around -Z mir-opt-level=0");
    has_in_order(&passes, &["InstCombinePass on square::around", "\n+", "shl i32 %side, 2"]);
    lacks(&passes, "LoopVectorize");
    lacks(&passes, "area");
}

#[test]
fn the_inliner_says_why_and_why_not() {
    let project = Project::new(&SHAPES.replace("pub fn around", "#[inline(never)] pub fn around"));
    let passes =
        project.run("cutaway show llvm-passes app.rs -O -Z mir-opt-level=0 --fn main --why");
    has_in_order(&passes, &["InlinerPass on main", "area` is inlined on line 12"]);
    has_in_order(&passes, &["why not: ", "around` is not inlined on line 12", "#[inline(never)]"]);
}

#[test]
fn a_debug_build_makes_no_claim_that_an_optimised_one_would_belie() {
    let project = Project::new(include_str!("../../examples/loops.rs"));
    let passes = project.run("cutaway show llvm-passes app.rs --fn total --why");
    has_in_order(&passes, &["on total (only with -O)", "turn on -O to learn"]);
    lacks(&passes, "stays");
    lacks(&passes, "not vectorised");
}

#[cfg(target_arch = "x86_64")]
const SUMS: &str = "fn triple(n: i32) -> i32 { n * 3 }
fn unused(n: u64) -> u32 { n.count_ones() }
fn same<T>(value: T) -> T { value }
#[inline(never)]
fn total(all: &[u32]) -> u32 {
    all.iter().fold(0, |sum, n| sum ^ n)
}
fn main() {
    let n = std::env::args().count();
    println!(\"{} {}\", same(triple(n as i32)), total(&vec![1; n]));
}";

#[test]
#[cfg(target_arch = "x86_64")]
fn a_function_with_no_code_in_the_program_is_compiled_on_its_own() {
    let project = Project::new(SUMS);
    let inlined = project.run("cutaway show asm -O app.rs --fn triple");
    assert!(inlined.contains("optimised away, in `main`") && inlined.contains("leal"), "{inlined}");
    let unused = project.run("cutaway show asm app.rs --fn unused");
    assert!(unused.contains("nothing that the program runs calls it"), "{unused}");
    let generic = project.run("cutaway show asm -O app.rs --fn same");
    assert!(generic.contains("# same::<i32>"), "{generic}");
    let kept = project.run("cutaway show asm -O app.rs --fn total");
    assert!(!kept.contains("on its own"), "{kept}");
}

#[test]
fn the_code_of_an_async_fn_includes_its_poll() {
    let project = Project::new(
        "use std::task::{Context, Waker};
async fn scaled<T: Into<u64>>(n: T) -> u64 { n.into() * 12345 }
async fn unused(n: u64) -> u64 { n * 54321 }
fn main() {
    let future = std::pin::pin!(scaled(std::env::args().count() as u32));
    println!(\"{:?}\", future.poll(&mut Context::from_waker(Waker::noop())));
}",
    );
    let inlined = project.run("cutaway show asm -O app.rs --fn scaled");
    assert_eq!(inlined.matches("$12345").count(), 1, "{inlined}");
    let unused = project.run("cutaway show asm -O app.rs --fn unused");
    assert!(unused.contains("# unused::{async fn}") && unused.contains("$54321"), "{unused}");
    let kept = project.run("cutaway show asm app.rs --fn scaled");
    assert!(!kept.contains("on its own"), "{kept}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn code_from_the_library_belongs_to_the_line_that_called_it() {
    let assembly = Project::new(SUMS).run("cutaway show asm -O app.rs --line 6 --syntax intel");
    assert!(assembly.contains("xmmword ptr [") && assembly.contains("jne"), "{assembly}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_processor_decides_the_instructions() {
    let project = Project::new(SUMS);
    let counts_at_once = |flags: &str| {
        project.run(&format!("cutaway show asm -O app.rs --fn unused{flags}")).contains("popcnt")
    };
    assert!(!counts_at_once(""));
    assert!(counts_at_once(" -C target-feature=+popcnt"));
    assert!(counts_at_once(" -C target-cpu=haswell"));
    assert!(!counts_at_once(" -C target-cpu=haswell -C target-feature=-popcnt"));
}

#[test]
fn an_atomic_operation_has_the_order_that_was_asked_for() {
    let project = Project::new(
        "use std::sync::atomic::{AtomicU32, Ordering::*, compiler_fence, fence};
        #[unsafe(no_mangle)]
        pub fn f(a: &AtomicU32) -> bool {
            a.store(a.load(Acquire), Release);
            fence(AcqRel);
            a.fetch_add(1, Relaxed);
            compiler_fence(SeqCst);
            a.compare_exchange(1, 2, Release, Acquire).is_ok()
        }",
    );
    let ir = project.run("cutaway app.rs -O --crate-type lib --emit llvm-ir -o -");
    let fences = ["fence acq_rel", "add ptr %a, i32 1 monotonic", "(\"singlethread\") seq_cst"];
    has_in_order(&ir, &["load atomic", " acquire", "store atomic", " release", fences[0]]);
    has_in_order(&ir, &[fences[1], fences[2], "cmpxchg", "release acquire"]);
    lacks(&ir, "switch");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_function_gets_the_instructions_of_its_features_and_no_other_does() {
    let project = Project::new(
        "#[target_feature(enable = \"popcnt\")] fn with(n: u32) -> u32 { n.count_ones() }
        #[unsafe(no_mangle)] pub fn without(n: u32) -> u32 { unsafe { with(n) } }
        fn main() {}",
    );
    has_in_order(&project.run("cutaway show asm -O app.rs --fn with"), &["popcnt"]);
    lacks(&project.run("cutaway show asm -O app.rs --fn without"), "popcnt");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_dependencys_own_instructions_are_linked_and_a_mistake_in_some_is_reported() {
    let project = Project::new("fn main() { print!(\"{} {}\", low::one(), low::constant::<2>()) }");
    project.write(
        "low.rs",
        r#"static ONE: u32 = 1;
        std::arch::global_asm!(".globl one", "one: mov eax, [rip + {}]", "ret", sym ONE);
        unsafe extern "C" { pub safe fn one() -> u32; }
        #[unsafe(naked)] pub extern "C" fn constant<const N: u32>() -> u32 {
            std::arch::naked_asm!("mov eax, {}", "ret", const N)
        }"#,
    );
    project.run("cutaway low.rs --crate-type lib -O");
    assert_eq!(project.run("cutaway run app.rs -g --extern low=liblow.rlib"), "1 2");

    project.write("app.rs", "std::arch::global_asm!(\"jump over the moon\"); fn main() {}");
    has_in_order(&project.ends_with(1, "cutaway app.rs"), &["the assembler refuses", "moon"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn each_view_of_a_naked_function_is_true() {
    let project = Project::new(
        r#"#[unsafe(naked)]
        extern "C" fn same(n: u32) -> u32 { std::arch::naked_asm!("mov eax, edi", "ret") }
        fn main() { std::process::exit(same(0) as i32) }"#,
    );
    let shown = |what| project.run(&format!("cutaway show {what} app.rs --why"));
    has_in_order(&shown("llvm --fn same"), &["; same", "there is no IR"]);
    has_in_order(&shown("asm -O --fn same"), &["# same", "movl", "retq"]);
    has_in_order(&shown("asm -O --fn main"), &["it is naked"]);
    has_in_order(&shown("llvm-passes"), &["main"]);
    lacks(&shown("asm --fn same"), "memory");
    lacks(&shown("asm -O --fn same"), "compiled on its own");
}

#[test]
#[cfg(not(feature = "cranelift"))]
fn a_build_without_cranelift_says_how_to_get_it() {
    let project = Project::new(SHAPES);
    for (status, line) in [
        (2, "cutaway app.rs -Z codegen-backend=cranelift"),
        (1, "cutaway show clif app.rs"),
        (1, "cutaway show regalloc app.rs"),
        (1, "cutaway show asm app.rs --against cranelift"),
    ] {
        has_in_order(
            &project.ends_with(status, line),
            &["without Cranelift", "--features cranelift"],
        );
    }
}
