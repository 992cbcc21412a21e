//! Programs that choose their allocator, do without `std` or `main`, or are libraries for C.

use std::os::unix::process::ExitStatusExt;

use crate::{Project, has_in_order, lacks};

/// A library whose allocator never frees. A block from any other would not be in `ARENA`.
const BUMP: &str = "\
#![no_std]
use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
static mut ARENA: [u128; 4096] = [0; 4096];
pub struct Bump(AtomicUsize);
unsafe impl GlobalAlloc for Bump {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = self.0.fetch_add(layout.size().next_multiple_of(16), Relaxed);
        unsafe { (&raw mut ARENA).cast::<u8>().add(start) }
    }
    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
#[global_allocator]
static HEAP: Bump = Bump(AtomicUsize::new(0));
pub fn owns(block: *const u8) -> bool {
    block.addr().wrapping_sub((&raw const ARENA).addr()) < 65536
}
";

const WITH_BUMP: &str = "-L . --extern bump=libbump.rlib";

fn beside_bump(source: &str) -> Project {
    let project = Project::new(source);
    project.write("bump.rs", BUMP);
    project.run("cutaway bump.rs --crate-type lib");
    project
}

#[test]
fn a_dependencys_allocator_serves_the_program_and_the_library() {
    let project = beside_bump(
        "fn main() {
            print!(\"{} {}\", bump::owns(&*Box::new(1)), bump::owns(\"a\".to_uppercase().as_ptr()));
        }",
    );
    for flags in ["", "-O", "--interpret"] {
        assert_eq!(project.run(&format!("cutaway run {flags} app.rs {WITH_BUMP}")), "true true");
    }
}

#[test]
fn a_second_allocator_counts_only_if_its_crate_is_named() {
    let own = "#[global_allocator] static OWN: std::alloc::System = std::alloc::System;";
    let project = beside_bump(&format!("{own} fn main() {{ print!(\"{{}}\", 1.to_string()) }}"));
    assert_eq!(project.run(&format!("cutaway run app.rs {WITH_BUMP}")), "1");

    project.write("app.rs", &format!("use bump as _; {own} fn main() {{}}"));
    let error = project.ends_with(1, &format!("cutaway app.rs {WITH_BUMP}"));
    has_in_order(&error, &["only one `#[global_allocator]`", "`app` and `bump` each have one"]);
}

#[test]
fn an_optimised_program_with_no_allocator_of_its_own_calls_malloc_directly() {
    let project = Project::new(
        "#[unsafe(no_mangle)] pub fn kept() -> Box<u8> { Box::new(1) }
        #[unsafe(no_mangle)] pub fn idle(n: u8) -> u8 { *Box::new(n) }
        pub fn main() {}",
    );
    let ir = project.run("cutaway app.rs -O --emit llvm-ir -o -");
    has_in_order(&ir, &["@kept(", "@malloc("]);
    lacks(&ir, "@__rust_alloc(");

    // A library cannot know the allocator, but may still do without it.
    let ir = project.run("cutaway app.rs -O --crate-type lib --emit llvm-ir -o -");
    let idle = ir.split("@idle(").nth(1).and_then(|rest| rest.split("\n}").next()).unwrap();
    has_in_order(&ir, &["@kept(", "@__rust_alloc("]);
    lacks(idle, "call");
}

#[test]
fn a_program_without_std_has_its_own_start_heap_and_panics() {
    let project = beside_bump(
        r#"#![no_std]
        #![no_main]
        extern crate alloc;
        #[link(name = "c")]
        unsafe extern "C" {
            fn write(file: i32, bytes: *const u8, len: usize) -> isize;
            safe fn exit(status: i32) -> !;
        }
        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            let text = alloc::format!("{} at {}", info.message(), info.location().unwrap().line());
            unsafe { write(1, text.as_ptr(), text.len()) };
            exit(if bump::owns(text.as_ptr()) { 7 } else { 8 })
        }
        #[unsafe(no_mangle)]
        extern "C" fn main(count: i32) -> i32 { [1, 2][count as usize + 4] }"#,
    );
    for level in [0, 2] {
        project.run(&format!("cutaway app.rs -C opt-level={level} -C panic=abort {WITH_BUMP}"));
        let said = project.ends_with(7, "./app");
        assert_eq!(said, "index out of bounds: the len is 2 but the index is 5 at 16");
    }
    let line = format!("cutaway run --interpret app.rs -C panic=abort {WITH_BUMP}");
    has_in_order(&project.ends_with(1, &line), &["unsupported: ", "`#![no_main]`"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_program_can_do_without_the_c_library() {
    let project = Project::new(
        r#"#![no_std]
        #![no_main]
        fn exit(status: u32) -> ! {
            unsafe { core::arch::asm!("syscall", in("eax") 60, in("edi") status, options(noreturn)) }
        }
        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! { exit(info.location().unwrap().line()) }
        extern "C" fn run() -> ! { exit(core::hint::black_box(None).unwrap()) }
        #[unsafe(no_mangle)] #[unsafe(naked)]
        extern "C" fn _start() -> ! { core::arch::naked_asm!("call {}", sym run) }"#,
    );
    project.run("cutaway app.rs -C panic=abort -C link-arg=-nostdlib");
    project.ends_with(8, "./app");
}

#[test]
fn without_std_the_last_crate_is_told_what_it_lacks() {
    let project = Project::new("#![no_std] extern crate alloc; fn main() {}");
    let errors = project.ends_with(1, "cutaway app.rs");
    for lack in ["calls `main`", "no allocator", "needs a `#[panic_handler]`", "cannot unwind"] {
        has_in_order(&errors, &[lack]);
    }
    has_in_order(&project.ends_with(1, "cutaway app.rs --crate-type cdylib"), &["no allocator"]);
    project.run("cutaway app.rs --crate-type lib");
}

#[test]
fn std_works_under_a_main_of_the_programs_own() {
    let project = Project::new(
        r#"#![no_main]
        #[unsafe(no_mangle)]
        extern "C" fn main() -> i32 {
            println!("{:?}", std::env::args().nth(1));
            std::panic::catch_unwind(|| panic!("boom")).is_err().into()
        }"#,
    );
    project.run("cutaway app.rs");
    has_in_order(&project.ends_with(1, "./app word"), &["Some(\"word\")", "boom"]);
    project.run("cutaway app.rs -C panic=abort");
    assert_eq!(project.output("./app").status.signal(), Some(6));
}

#[test]
fn an_item_lands_in_its_section_and_a_used_one_stays() {
    let project = Project::new(
        r#"#[unsafe(link_section = "early_code")]
        extern "C" fn early() { print!("early ") }
        #[used] #[unsafe(link_section = ".init_array")] static EARLY: extern "C" fn() = early;
        #[used] #[unsafe(link_section = "words")] static ONE: &str = "one";
        #[used] #[unsafe(link_section = "words")] static TWO: &str = "two";
        unsafe extern "C" { static __start_words: u8; static __stop_words: u8; }
        fn main() {
            let [start, end] = [&raw const __start_words, &raw const __stop_words];
            let count = (end.addr() - start.addr()) / size_of::<&str>();
            let mut words = unsafe { std::slice::from_raw_parts(start.cast::<&str>(), count) }.to_vec();
            words.sort();
            print!("{words:?}");
        }"#,
    );
    for flags in ["", "-O"] {
        assert_eq!(project.run(&format!("cutaway run app.rs {flags}")), r#"early ["one", "two"]"#);
        has_in_order(&project.run(&format!("cutaway show link app.rs {flags}")), &["early_code"]);
    }
}

#[test]
fn a_c_program_links_a_library_of_either_kind() {
    let project = beside_bump(
        r#"#[repr(C)] pub struct Point { x: f64, y: i32 }
        pub fn only_for_rust() {}
        #[unsafe(no_mangle)]
        pub extern "C" fn twice(point: Point) -> Point {
            let word = std::thread::spawn(|| std::env::args().nth(1).unwrap()).join().unwrap();
            let is_caught = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(1)));
            println!("{word} {} {}", bump::owns(word.as_ptr()), is_caught.is_err());
            Point { x: 2.0 * point.x, y: 2 * point.y }
        }"#,
    );
    project.write(
        "user.c",
        "typedef struct { double x; int y; } Point; Point twice(Point);
        int main() { Point p = twice((Point){ 1.5, 2 }); return p.x + p.y; }",
    );
    let types = "--crate-type rlib --crate-type cdylib --crate-type staticlib";
    project.run(&format!("cutaway app.rs {types} {WITH_BUMP}"));
    assert!(project.path("libapp.rlib").exists());
    assert_eq!(project.run("nm -D --defined-only -j libapp.so"), "twice\n");
    let link = project.run(&format!("cutaway show link app.rs --crate-type staticlib {WITH_BUMP}"));
    has_in_order(&link, &["-r ", "crates.o", "\nar ", "libapp.a", "crates.o", "std.o"]);

    for library in ["./libapp.so", "libapp.a -lm"] {
        project.run(&format!("cc user.c {library} -o user"));
        assert_eq!(project.ends_with(7, "./user word"), "word true true\n");
    }
}
