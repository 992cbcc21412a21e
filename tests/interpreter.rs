//! `cutaway run --interpret` on programs that go wrong, and what it gives a program to work with.

use std::fs;
use std::process::Command;

/// The exit status, standard output and standard error of a command on `main.rs`.
fn cutaway(arguments: &str, source: &str) -> (i32, String, String) {
    let directory = tempfile::tempdir().expect("a temporary directory");
    fs::write(directory.path().join("main.rs"), source).expect("it is writable");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("GREETING", "hello");
    let output = command.current_dir(&directory).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).expect("the output is text");
    (output.status.code().expect("it exits"), text(output.stdout), text(output.stderr))
}

/// Runs `body` as an `unsafe` block in `main`, and checks the status and a part of the errors.
#[track_caller]
fn check(body: &str, status: i32, expected: &str) {
    let source = format!("use std::{{mem::*, ptr}};\nfn main() {{ unsafe {{ {body} }} }}");
    let (found, _, errors) = cutaway("run --interpret main.rs", &source);
    assert!(found == status && errors.contains(expected), "{body}\nstatus {found}\n{errors}");
}

#[track_caller]
fn undefined(body: &str, expected: &str) {
    check(body, 1, &format!("error: undefined behaviour: {expected}"));
}

const USE_AFTER_FREE: &str = "\
fn read(pointer: *const u32) -> u32 {
    unsafe { *pointer }
}

fn main() {
    let boxed = Box::new(7);
    let pointer = &raw const *boxed;
    drop(boxed);
    read(pointer);
}
";

#[test]
fn an_error_shows_the_line_the_calls_and_the_history_of_the_memory() {
    insta::assert_snapshot!(cutaway("run --interpret main.rs", USE_AFTER_FREE).2);
}

#[test]
fn memory_that_is_gone_cannot_be_used() {
    undefined(
        "let p = { let x = 1; &raw const x }; let y = *p;",
        "a local is used after it went out",
    );
    undefined(
        "let mut v = vec![1]; let p = v.as_ptr(); v.reserve(9); let r = &*p;",
        "memory is used after it was freed",
    );
    undefined("let p = ptr::null::<u8>(); let x = *p;", "a null pointer is used");
    undefined("let x = *(8 as *const u8);", "the address 0x8 does not point into any allocation");
}

#[test]
fn only_a_live_block_can_be_freed() {
    undefined("let a = Box::new(1); let b = ptr::read(&a);", "memory is freed twice");
    undefined(
        "let mut x = 1; Box::from_raw(&raw mut x);",
        "memory that is freed is not on the heap",
    );
    undefined(
        "Box::from_raw(vec![1, 2].leak().as_mut_ptr().add(1));",
        "a pointer that is freed is not the start",
    );
}

#[test]
fn a_pointer_stays_inside_its_allocation() {
    undefined(
        "let a = [1u16; 2]; let x = *a.as_ptr().add(2);",
        "an access of 2 bytes at offset 4 is outside",
    );
    undefined("let a = [1u8; 2]; a.as_ptr().add(3);", "a pointer is moved to offset 3, outside");
    undefined("*(\"a\".as_ptr() as *mut u8) = 0;", "memory that belongs to a constant is written");
}

#[test]
fn a_read_needs_initialised_and_aligned_memory() {
    undefined("MaybeUninit::<u32>::uninit().assume_init();", "uninitialised memory is read");
    undefined(
        "let v = Vec::<u8>::with_capacity(1); let x = *v.as_ptr();",
        "uninitialised memory is read",
    );
    let odd = "let a = [0u32; 2]; let p = a.as_ptr().byte_add(1);";
    undefined(
        &format!("{odd} let x = *p;"),
        "a pointer is misaligned: `u32` needs a multiple of 4",
    );
    undefined(&format!("{odd} p.read();"), "a pointer is misaligned");
    check(&format!("{odd} assert_eq!((&raw const *p).read_unaligned(), 0);"), 0, "");
}

#[test]
fn a_value_must_be_one_of_its_type() {
    undefined("transmute::<u8, bool>(2);", "0x2 is not a valid `bool`");
    undefined("transmute::<u32, char>(0xD800);", "0xd800 is not a valid `char`");
    undefined("transmute::<[u8; 2], [bool; 2]>([1, 3]);", "0x3 is not a valid `bool`");
    undefined("enum E { A, B } transmute::<u8, E>(2);", "0x2 is not the tag of any variant");
    undefined("transmute::<usize, &u8>(0);", "0x0 is not a valid `&u8`");
    undefined("let n = 2u8; let b = *(&raw const n as *const bool);", "0x2 is not a valid `bool`");
    undefined("std::hint::unreachable_unchecked();", "what was promised to be impossible");
}

#[test]
fn a_lost_block_is_a_warning_and_a_reachable_one_is_not() {
    check(
        "for _ in 0..3 { forget(Box::new(0u64)); }",
        0,
        "warning: memory is leaked: 24 bytes in 3 blocks",
    );
    let kept = "static KEPT: std::sync::OnceLock<Vec<String>> = std::sync::OnceLock::new();
        fn main() { println!(\"{:?}\", KEPT.get_or_init(|| vec![1.to_string()])); }";
    assert_eq!(cutaway("run --interpret main.rs", kept), (0, "[\"1\"]\n".into(), String::new()));
}

#[test]
fn a_program_that_cannot_go_on_is_told_why() {
    check("fn f() { f() } f();", 134, "stack overflow: calls nest more than");
    check("let m = std::sync::Mutex::new(0); let a = m.lock(); let b = m.lock();", 1, "deadlock");
    check("extern \"C\" fn f() { panic!() } f();", 134, "non-unwinding panic");
    check(
        "unsafe extern \"C\" { fn rand() -> i32; } rand();",
        1,
        "unsupported: the C function `rand`",
    );
}

#[test]
fn a_program_has_its_arguments_environment_and_exit_status() {
    let source = "use std::env::*;
        fn main() { print!(\"{:?} {:?}\", Vec::from_iter(args()), var(\"GREETING\")); std::process::exit(7) }";
    let (status, output, _) = cutaway("run --interpret main.rs -- a", source);
    assert_eq!((status, &*output), (7, r#"["./main", "a"] Ok("hello")"#));
}

const DOUBLING: &str = "\
fn double(n: u8) -> u8 {
    n * 2
}

fn main() {
    let names = vec![String::from(\"a\")];
    let answer = Some(double(200));
}
";

#[test]
fn a_trace_shows_each_step_of_the_program_and_none_of_the_library() {
    insta::assert_snapshot!(
        cutaway("run --trace main.rs -A unused -C overflow-checks=off", DOUBLING).2
    );
}

#[test]
fn warnings_come_once_and_before_the_run() {
    let (_, _, said) =
        cutaway("run --interpret main.rs", "fn main() { let x = eprint!(\"ran\"); }");
    assert!(said.matches("is never read").count() == 1 && said.ends_with("ran"), "{said}");
}

#[test]
fn optimized_mir_is_run_only_on_request() {
    let calls = |flags| {
        cutaway(&format!("run --trace main.rs -A unused {flags}"), DOUBLING).2.contains("double(")
    };
    assert!(calls("-O"));
    assert!(!calls("-O -Z interpret-optimized"));
}

#[test]
fn showing_a_run_ends_and_touches_no_file() {
    let source = "fn main() { let wrote = std::fs::write(\"x\", \"\").is_ok(); loop {} }";
    let (_, output, _) = cutaway("show interpret main.rs", source);
    assert!(output.contains("// wrote = false") && output.contains("no more steps"), "{output}");
}

#[test]
fn a_constant_that_panics_gives_its_message() {
    for value in [r#"panic!("too big")"#, r#"panic!("{}", "too big")"#, r#"None.expect("too big")"#]
    {
        let (status, _, errors) =
            cutaway("check main.rs", &format!("const N: u8 = {value};\nfn main() {{}}"));
        assert!(status == 1 && errors.contains("it panics: too big"), "{errors}");
    }
}

const SEEDS: &str = r#"
use std::ffi::{c_char, c_long, c_void};

type GetRandom = unsafe extern "C" fn(*mut u64, usize, u32) -> isize;

unsafe extern "C" {
    fn getrandom(buffer: *mut u64, len: usize, flags: u32) -> isize;
    fn syscall(number: c_long, ...) -> c_long;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<GetRandom>;
}

fn main() {
    let mut seeds = [0_u64; 3];
    unsafe {
        let found = dlsym(std::ptr::null_mut(), c"getrandom".as_ptr()).unwrap();
        assert_eq!(found(std::ptr::dangling_mut(), 0, 0), 0);
        assert_eq!(found(&raw mut seeds[0], 8, 0), 8);
        assert_eq!(getrandom(&raw mut seeds[1], 8, 0), 8);
        assert_eq!(syscall(if cfg!(target_arch = "x86_64") { 318 } else { 278 }, &raw mut seeds[2], 8_usize, 0), 8);
    }
    assert!(seeds[0] != seeds[1] && seeds[1] != seeds[2] && !seeds.contains(&0));
    println!("seeds: {seeds:?}");
    drop(Box::new(seeds));
}
"#;

#[test]
fn random_bytes_differ_from_run_to_run_unless_the_run_is_watched() {
    let twice = |command| {
        [(); 2].map(|()| {
            let (status, output, errors) = cutaway(command, SEEDS);
            assert!(status == 0 && output.contains("seeds: ["), "{output}{errors}");
            output
        })
    };
    let [first, second] = twice("run --interpret main.rs");
    assert_ne!(first, second);
    let [first, second] = twice("show memory main.rs --line 23");
    assert_eq!(first, second);

    let beyond_the_buffer = SEEDS.replace("seeds[1], 8", "seeds[1], 80");
    let (status, _, errors) = cutaway("run --interpret main.rs", &beyond_the_buffer);
    assert!(status == 1 && errors.contains("undefined behaviour"), "{errors}");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_processor_has_sse2_and_nothing_later() {
    let has = |feature| format!("is_x86_feature_detected!({feature:?})");
    let [old, later, wide] = ["sse2", "sse4.2", "avx2"].map(has);
    check(&format!("eprint!(\"{{:?}}\", [{old}, {later}, {wide}])"), 0, "[true, false, false]");
}
