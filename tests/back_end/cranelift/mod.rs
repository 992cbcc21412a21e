//! The second back end: its programs, what it refuses, and its listings.

mod listings;

use crate::{Project, SHAPES, has_in_order, lacks, text_of};

const CRANELIFT: &str = "-Z codegen-backend=cranelift";

#[test]
fn what_cranelift_has_no_instruction_for_gives_what_rustc_does() {
    let project = Project::new(include_str!("corners.rs"));
    project.run("rustc --edition=2024 app.rs -o expected");
    let expected = text_of(&std::process::Command::new(project.path("expected")).output().unwrap());
    assert!(expected.lines().count() > 100, "{expected}");

    for flags in ["", "-O", "-g"] {
        let found = project.run(&format!("cutaway run app.rs {CRANELIFT} {flags}"));
        assert_eq!(found, expected, "with `{flags}`");
    }
}

#[test]
fn it_loads_no_llvm() {
    let project = Project::new(SHAPES);
    for line in ["run app.rs -C incremental=kept -C target-cpu=native", "show mono app.rs -O"] {
        let mut command = project.command(&format!("cutaway {line} {CRANELIFT}"));
        let output = command.env("CUTAWAY_LLVM", "/no/such/library").output().unwrap();
        assert!(output.status.success(), "{}", text_of(&output));
    }
}

#[test]
fn a_library_from_one_back_end_is_called_from_the_other() {
    let project = Project::new(
        "fn main() {
            println!(\"{:?}\", edges::late(1, 2, 3, 4, 5, 6 << 64, 7, 8 << 64));
            println!(\"{:?} {:?}\", edges::wide(9 << 64), edges::flagged(u128::MAX));
            println!(\"{:?}\", std::panic::catch_unwind(|| edges::call(|| panic!())).is_err());
        }",
    );
    project.write(
        "edges.rs",
        "pub fn late(a: u8, b: u8, c: u8, d: u8, e: u8, f: u128, g: u8, h: u128) -> [u128; 3] {
            [f >> 64, (a + b + c + d + e + g).into(), h >> 64]
        }
        pub fn wide(n: u128) -> (u128, u128) { (n >> 64, n >> 63) }
        pub fn flagged(n: u128) -> (u128, bool) { n.overflowing_add(2) }
        pub fn call(f: fn()) { let _owned = String::from(\"dropped\"); f() }"
            .replace("pub fn", "#[inline(never)] pub fn")
            .as_str(),
    );
    for (for_library, for_program) in [("-O", CRANELIFT), (CRANELIFT, "-O")] {
        project.run(&format!("cutaway edges.rs --crate-type lib {for_library}"));
        let printed =
            project.run(&format!("cutaway run app.rs --extern edges=libedges.rlib {for_program}"));
        has_in_order(&printed, &["[6, 22, 8]\n(9, 18) (1, true)\ntrue\n"]);
    }
}

#[test]
fn the_object_cache_keeps_the_back_ends_apart() {
    let project = Project::new(SHAPES);
    let with_llvm = project.compiled_units("-C incremental=kept");
    let flags = format!("-C incremental=kept {CRANELIFT}");
    assert_eq!(project.compiled_units(&flags).len(), with_llvm.len());
    assert_eq!(project.compiled_units(&flags), [""; 0]);
    assert_eq!(project.compiled_units("-C incremental=kept"), [""; 0]);
}

#[test]
fn the_same_unit_gives_the_same_bytes() {
    let project = Project::new(include_str!("corners.rs"));
    project.run(&format!("cutaway app.rs -g {CRANELIFT} -j 1 -o first"));
    project.run(&format!("cutaway app.rs -g {CRANELIFT} -j 4 -o second"));
    assert!(project.read("first") == project.read("second"));
}

#[test]
fn what_it_cannot_do_is_unsupported() {
    let refusals = [
        ("fn main() { unsafe { std::arch::asm!(\"nop\") } }", "`asm!`"),
        ("std::arch::global_asm!(\"nop\"); fn main() {}", "`global_asm!`"),
        ("fn main() { std::hint::black_box([0_u8; 1 << 33]); }", "a function or a stack frame"),
    ];
    for (program, what) in refusals {
        let error = Project::new(program).ends_with(1, &format!("cutaway app.rs {CRANELIFT}"));
        has_in_order(&error, &[&format!("error: unsupported: {what}"), "app.rs:1:", "LLVM"]);
    }

    let project = Project::new(SHAPES);
    let error = project.ends_with(1, &format!("cutaway app.rs --emit asm {CRANELIFT}"));
    has_in_order(&error, &["unsupported: ", "show asm"]);
    let error = project.ends_with(1, &format!("cutaway show llvm app.rs {CRANELIFT}"));
    has_in_order(&error, &["this stage is LLVM's", "`clif`"]);
}

#[test]
fn a_profile_that_it_counts_is_one_that_llvm_can_use() {
    let project = Project::new(SHAPES);
    project.run(&format!("cutaway run app.rs -O -C profile-generate=counts {CRANELIFT}"));
    lacks(&project.run("cutaway app.rs -O -C profile-use=counts"), "warning");
    assert_eq!(project.files_in("counts").len(), 1);
}

#[test]
#[ignore = "needs gdb"]
fn gdb_stops_on_a_line_and_shows_who_called() {
    let project = Project::new(SHAPES);
    project.run(&format!("cutaway app.rs -g {CRANELIFT}"));
    let mut gdb = project.command("gdb -nx -batch app");
    gdb.args(["-ex", "break app.rs:8", "-ex", "run", "-ex", "backtrace"]);
    let said = text_of(&gdb.output().unwrap());
    has_in_order(&said, &["#0", "square::around", "app.rs:8", "#1", "main", "app.rs:12"]);
}

#[test]
fn a_shared_library_links() {
    let project = Project::new("#[unsafe(no_mangle)] pub extern \"C\" fn one() -> i32 { 1 }");
    project.run(&format!("cutaway app.rs --crate-type cdylib {CRANELIFT}"));
    project.write("main.c", "int one(void); int main(void) { return 41 + one(); }");
    project.run("cc main.c ./libapp.so -o main");
    let ended = std::process::Command::new("./main").current_dir(project.path(".")).status();
    assert_eq!(ended.unwrap().code(), Some(42));
}

#[test]
fn an_asm_of_comments_gives_back_what_it_is_given() {
    let project = Project::new(
        r#"fn main() {
            let (mut kept, moved): (u64, u32);
            kept = 7;
            unsafe {
                std::arch::asm!("/*{0}*/ // {1}", inout(reg) kept, in(reg) &kept);
                std::arch::asm!("", "/* {} {} */", out(reg) _, inout(reg) 9_u32 => moved);
            }
            println!("{kept} {moved}");
        }"#,
    );
    has_in_order(&project.run(&format!("cutaway run app.rs {CRANELIFT}")), &["7 9\n"]);
}
