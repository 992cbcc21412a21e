//! The linker, C objects, and the flags that change how a program fails.

use std::os::unix::process::ExitStatusExt;

use crate::{Project, SHAPES, has_in_order, lacks};

const CALLS_C: &str = "\
unsafe extern \"C\" {
    #[link_name = \"c_triple\"]
    fn triple(n: i32) -> i32;
}
fn main() {
    println!(\"{}\", unsafe { triple(-5) });
}
";

#[test]
fn the_link_is_explained_and_so_is_what_it_made() {
    let shown = Project::new(SHAPES).run("cutaway show link app.rs");
    has_in_order(&shown, &["cc ", "app.o ", "# the machine code", "-lgcc_s", "# the unwinder"]);
    has_in_order(&shown, &["sections", ".text", "# machine code", "largest symbols", "std::"]);
}

#[test]
fn a_rust_program_calls_a_c_object_or_library() {
    let project = Project::new(CALLS_C);
    project.write("triple.c", "int c_triple(int n) { return 3 * n; }");
    project.run("cc -c triple.c");
    project.run("ar rc libtriple.a triple.o");
    assert_eq!(project.run("cutaway run app.rs -C link-arg=triple.o -C linker=cc"), "-15\n");
    assert_eq!(project.run("cutaway run app.rs -L . -l triple"), "-15\n");
    has_in_order(&project.ends_with(1, "cutaway app.rs -C linker=false"), &["with `false` failed"]);
}

#[test]
fn a_link_attribute_names_a_library_for_its_crate_and_for_those_that_use_it() {
    let linked = format!("#[link(name = \"triple\", kind = \"static\")] {CALLS_C}");
    let project = Project::new(&linked);
    project.write("triple.c", "int c_triple(int n) { return 3 * n; }");
    project.run("cc -c triple.c");
    project.run("ar rc libtriple.a triple.o");
    assert_eq!(project.run("cutaway run app.rs -L ."), "-15\n");

    project.write("inner.rs", &linked.replace("fn main", "pub fn show"));
    project.write("outer.rs", "fn main() { inner::show() }");
    project.run("cutaway inner.rs --crate-type lib");
    assert_eq!(project.run("cutaway run outer.rs -L . --extern inner=libinner.rlib"), "-15\n");
}

#[test]
fn link_name_does_not_rename_a_function_that_has_a_body() {
    let own = "#[link_name = \"abs\"] fn own(n: i32) -> i32 { n }";
    let main = "fn main() { print!(\"{} {}\", own(-1), abs(std::hint::black_box(-1))) }";
    let project = Project::new(&format!(
        "{own} unsafe extern \"C\" {{ safe fn abs(n: i32) -> i32; }} {main}"
    ));
    assert_eq!(project.run("cutaway run app.rs"), "-1 1");
}

#[test]
fn a_failed_link_has_the_linkers_words_and_the_rust_name() {
    let error = Project::new(CALLS_C).ends_with(1, "cutaway app.rs");
    has_in_order(&error, &["app.rs:3", "undefined", "c_triple", "`c_triple` is `triple` in Rust"]);
}

#[test]
fn an_aborting_panic_runs_no_destructor_and_cannot_be_caught() {
    let project = Project::new(
        "struct Loud;
        impl Drop for Loud { fn drop(&mut self) { println!(\"dropped\") } }
        fn main() {
            println!(\"{}\", cfg!(panic = \"abort\"));
            let _ = std::panic::catch_unwind(|| { let _loud = Loud; panic!(\"boom\") });
        }",
    );
    has_in_order(&project.run("cutaway run app.rs"), &["false", "dropped", "boom"]);
    project.run("cutaway app.rs -C panic=abort");
    let output = project.output("./app");
    assert_eq!((output.status.signal(), &output.stdout[..]), (Some(6), &b"true\n"[..]));
    has_in_order(&crate::text_of(&output), &["boom"]);
    lacks(&project.run("cutaway show llvm app.rs -C panic=abort --fn main --all"), "landingpad");
}

#[test]
fn overflow_checks_can_be_turned_either_way() {
    let project = Project::new("fn main() { print!(\"{}\", std::hint::black_box(255_u8) + 2) }");
    assert_eq!(project.run("cutaway run app.rs -C overflow-checks=off"), "1");
    let said = project.ends_with(101, "cutaway run app.rs -O -C overflow-checks=on");
    has_in_order(&said, &["attempt to add with overflow"]);
}
