//! The `cutaway` command on bad input: what it says, how it exits, and what it leaves alone.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PROGRAM: &str = "fn main() {\n    let x = 16;\n}\n";

/// A directory that holds `main.rs`.
fn workspace(source: impl AsRef<[u8]>) -> TempDir {
    let directory = tempfile::tempdir().expect("a temporary directory");
    fs::write(directory.path().join("main.rs"), source).expect("it is writable");
    directory
}

fn command(directory: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutaway"));
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.current_dir(directory).args(arguments.split(' '));
    command
}

/// Checks the exit status, and that stderr says `expected`. Gives stdout.
#[track_caller]
fn check(directory: &TempDir, arguments: &str, status: i32, expected: &str) -> String {
    let output = command(directory, arguments).output().expect("cutaway starts");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{errors}");
    assert!(errors.contains(expected), "{errors}");
    String::from_utf8(output.stdout).expect("the output is text")
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_cause() {
    check(&workspace(PROGRAM), "missing.rs", 1, "cannot read `missing.rs`: No such file");
    check(&workspace(PROGRAM), "check .", 1, "cannot read `.`: Is a directory");
    check(&workspace(b"fn main() {\n\xff}"), "run main.rs", 1, "line 2 is not valid UTF-8");
}

#[test]
fn a_wrong_command_line_exits_with_two_and_suggests_the_remedy() {
    let directory = workspace(PROGRAM);
    check(&directory, "show tokns main.rs", 2, "similar value exists: 'tokens'");
    check(&directory, "main.rs -C opt-levl=2", 2, "did you mean `opt-level`?");
    check(&directory, "show tokens main.rs --line 9", 2, "has no line 9: its last is 3");
    check(&directory, "show mir main.rs --pass SimplifyCfg", 2, "goes with the stage `passes`");
}

#[test]
fn the_source_is_never_overwritten_under_any_name() {
    let directory = workspace(PROGRAM);
    std::os::unix::fs::symlink("main.rs", directory.path().join("alias")).expect("a link");
    check(&directory, "main.rs -o ./main.rs", 1, "would overwrite the source file `main.rs`");
    check(&directory, "main.rs -o alias --emit asm", 1, "would overwrite the source file");
    assert_eq!(fs::read_to_string(directory.path().join("main.rs")).expect("it exists"), PROGRAM);
}

#[test]
fn a_sysroot_without_a_library_is_an_error() {
    check(&workspace(PROGRAM), "check main.rs --sysroot .", 1, "holds no `std.metadata`");
}

#[test]
fn a_broken_program_is_still_shown_beside_its_errors() {
    let directory = workspace("fn main() { let = 1; }\nfn intact() {}\n");
    let tree = check(&directory, "show ast main.rs --error-format short", 1, "main.rs:1:17: error");
    assert!(tree.contains("intact"), "{tree}");
}

#[test]
fn a_line_selects_only_what_came_from_it() {
    let tokens = check(&workspace(PROGRAM), "show tokens main.rs --line 2", 0, "");
    assert!(tokens.contains("16") && !tokens.contains("main"), "{tokens}");
    assert!(!tokens.contains('\x1b'), "a pipe gets no colour");
}

#[test]
fn json_names_its_version_and_its_stage() {
    let text = check(&workspace(PROGRAM), "show ast main.rs --json", 0, "");
    let json: serde_json::Value = serde_json::from_str(&text).expect("it is JSON");
    assert_eq!((&json["version"], &json["stage"]), (&3.into(), &"ast".into()));
    assert!(json["output"]["items"].is_array());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let directory = workspace(PROGRAM);
    let (reader, writer) = std::io::pipe().expect("a pipe");
    drop(reader);
    let mut show = command(&directory, "show tokens main.rs");
    let output = show.stdout(writer).stderr(Stdio::piped()).output().expect("cutaway starts");
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_viewer_names_what_is_wrong_before_it_takes_over_the_terminal() {
    let directory = workspace(PROGRAM);
    check(&directory, "view missing.rs:2", 1, "cannot read `missing.rs`");
    check(&directory, "view main.rs:9", 2, "has no line 9: its last is 3");
    check(&directory, "view main.rs:2 --stage mir", 1, "`cutaway show mir main.rs` prints");
}

#[test]
fn an_export_goes_by_its_extension_and_never_overwrites_the_source() {
    let directory = workspace(PROGRAM);
    check(&directory, "export main.rs -o page.png", 2, "must end in .html");
    check(&directory, "export main.rs --keys Entr -o a.txt", 2, "a name such as `Enter`");
    std::os::unix::fs::symlink("main.rs", directory.path().join("link.md")).unwrap();
    check(&directory, "export main.rs -o link.md", 1, "would overwrite the source");

    check(&directory, "export main.rs:2 --keys e --keys t -o a.txt", 0, "");
    let written = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert!(written("main-tokens-1.txt").contains("integer  16"));
    assert!(written("a.txt").contains("Wrote `main-tokens-1.txt`"));
}

#[test]
fn the_library_passes_the_borrow_checker() {
    let directory = workspace(PROGRAM);
    let library = concat!(env!("CARGO_MANIFEST_DIR"), "/library");
    let output = command(&directory, "check main.rs").env("CUTAWAY_LIBRARY", library).output();
    let output = output.expect("cutaway starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn an_intrinsic_that_the_compiler_lacks_is_an_error_in_the_library() {
    let directory = workspace(PROGRAM);
    let library = directory.path().join("library");
    let original = concat!(env!("CARGO_MANIFEST_DIR"), "/library");
    let copied = std::process::Command::new("cp").args(["-r", original]).arg(&library).status();
    assert!(copied.expect("cp starts").success());
    let file = library.join("intrinsics.rs");
    let declared = fs::read_to_string(&file).unwrap();
    fs::write(file, declared + "#[intrinsic]\npub fn teleport();\n").unwrap();

    let output = command(&directory, "check main.rs").env("CUTAWAY_LIBRARY", library).output();
    let output = output.expect("cutaway starts");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains("the compiler knows no intrinsic called `teleport`"), "{errors}");
}

#[test]
fn a_missing_slice_is_named_from_both_ends() {
    let arms = "match s { [] | [true, ..] | [.., false] => {} }";
    let directory = workspace(format!("fn f(s: &[bool]) {{ {arms} }} fn main() {{}}"));
    check(&directory, "check main.rs", 1, "`&[false, .., true]`");
}

#[test]
fn a_loop_over_a_number_is_one_error() {
    check(&workspace("fn main() { for _ in 5 {} }"), "check main.rs", 1, "of the error above");
}

#[test]
fn comparisons_do_not_chain() {
    check(&workspace("fn main() { 1 < 2 < 3; }"), "check main.rs", 1, "cannot follow another");
}

#[test]
fn a_trait_that_is_not_in_scope_is_named() {
    let directory = workspace("fn main() { std::io::stdout().flush(); u8::from_str(\"1\"); }");
    check(&directory, "check main.rs", 1, "add `use std::io::Write;`");
    check(&directory, "check main.rs", 1, "add `use std::str::FromStr;`");
}

#[test]
fn a_variable_is_not_missed_after_its_let_fails_to_parse() {
    check(&workspace("fn main() { let n = 1 2; n; }"), "check main.rs", 1, "of the error above");
}

#[test]
fn a_program_says_when_it_runs_out_of_stack() {
    let endless = "fn deeper(n: u64) -> u64 { deeper(n + 1) + 1 }";
    for main in ["deeper(0);", "std::thread::spawn(|| deeper(0)).join().unwrap();"] {
        let directory = workspace(format!("{endless} fn main() {{ {main} }}"));
        check(&directory, "run main.rs", 134, "stack overflow");
    }
}

#[test]
fn denying_a_lint_that_cutaway_lacks_says_so() {
    let directory = workspace("#![deny(warnings, missing_docs)]\nfn main() {}\n");
    check(&directory, "check main.rs", 0, "cutaway has no lint `missing_docs`");
    check(&workspace("fn main() {}"), "check main.rs -F non_snake_case", 0, "`non_snake_case`");
}

#[test]
fn text_that_turns_its_direction_is_refused() {
    let in_comment = workspace("fn main() {} // \u{202E}");
    check(&in_comment, "check main.rs", 1, "text_direction_codepoint_in_comment");
    let in_string = workspace("fn main() { print!(\"\u{2066}\"); }");
    check(&in_string, "check main.rs", 1, "text_direction_codepoint_in_literal");
    check(&workspace(r#"fn main() { print!("\u{2066}"); }"#), "check main.rs", 0, "");
}

#[test]
fn the_last_of_two_flags_wins() {
    let directory = workspace(PROGRAM);
    let asserts = |flags: &str| {
        check(&directory, &format!("--print cfg {flags}"), 0, "").contains("debug_assertions")
    };
    assert!(asserts("-O -C opt_level=0"));
    assert!(!asserts("-O -C opt-level=0 -O"));

    check(&directory, "check main.rs -A unused-variables -D unused", 1, "error");
    check(&directory, "check main.rs -D unused -W unused", 0, "warning");
    check(&directory, "check main.rs -F unused_variables -A unused", 1, "error");
}

#[test]
fn a_forced_warning_is_neither_silenced_nor_denied() {
    let directory = workspace(format!("#![allow(unused)]\n{PROGRAM}"));
    check(&directory, "check main.rs --force-warn unused --cap-lints allow", 0, "warning");
    check(&directory, "check main.rs --force-warn unused-variables -D warnings", 0, "warning");
    check(&directory, "check main.rs --force-warn warnings", 2, "other than `warnings`");
}

#[test]
fn arguments_come_from_a_file_but_not_those_of_the_program() {
    let directory =
        workspace(r#"#[cfg(a = "b c")] fn main() { print!("{:?}", std::env::args().nth(1)); }"#);
    fs::write(directory.path().join("flags"), "--cfg\na=\"b c\"\n").expect("it is writable");
    assert_eq!(check(&directory, "run @flags main.rs -- @flags", 0, ""), r#"Some("@flags")"#);
    check(&directory, "@absent", 2, "cannot read the arguments in `absent`");
}

#[test]
fn each_output_can_have_a_path_or_be_printed() {
    let directory = workspace(PROGRAM);
    assert!(check(&directory, "main.rs --emit mir,asm=code.txt -o -", 0, "").contains("fn main"));
    assert!(directory.path().join("code.txt").is_file());
    check(&directory, "main.rs --emit mir,asm -o -", 1, "only one kind of output");
    check(&directory, "main.rs --emit asm=main.rs", 1, "would overwrite the source file");

    let linked = command(&directory, "main.rs -o -").output().expect("cutaway starts");
    assert!(linked.stdout.starts_with(b"\x7fELF"));
    assert!(!directory.path().join("-").exists());
}

#[test]
fn a_remapped_path_is_in_diagnostics_and_panics_even_of_another_crate() {
    let directory = workspace(r#"fn main() { let x = 1; print!("{}", file!()); far::fail(0) }"#);
    fs::write(directory.path().join("far.rs"), "pub fn fail<T>(_: T) { panic!() }")
        .expect("a file");
    check(&directory, "far.rs --crate-type lib --remap-path-prefix =/far", 0, "");

    let run = "run main.rs --extern far -L . --remap-path-prefix =/no --remap-path-prefix =/near";
    assert_eq!(check(&directory, run, 101, "--> /near/main.rs:1:17"), "/near/main.rs");
    check(&directory, run, 101, "panicked at /far/far.rs:1:24");
}

#[test]
fn the_linker_is_given_modifiers_and_lists_of_arguments() {
    let directory = workspace("fn main() {}");
    let early = "int puts(const char *);\n\
        __attribute__((constructor)) static void early(void) { puts(\"early\"); }";
    fs::write(directory.path().join("early.c"), early).expect("it is writable");
    let mut archive = Command::new("sh");
    archive.args(["-c", "cc -c -fPIC early.c && ar rc early.a early.o"]).current_dir(&directory);
    assert!(archive.status().expect("a shell").success());

    let run = |modifiers: &str| {
        check(&directory, &format!("run main.rs -L . -l static:{modifiers}=early.a"), 0, "")
    };
    assert_eq!(run("+verbatim"), "");
    assert_eq!(run("+verbatim,+whole-archive"), "early\n");
    check(&directory, "main.rs -l dylib:+whole-archive=m", 2, "only for a `static` library");

    fs::write(directory.path().join("flags"), "-Clink-args=-lm early.o").expect("it is writable");
    assert_eq!(check(&directory, "run main.rs @flags", 0, ""), "early\n");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn an_unfit_operand_of_asm_is_reported_without_the_librarys_traits() {
    for (operand, complaint) in [
        ("in(reg) String::new()", "error: `String` cannot be put in this kind of register"),
        ("out(reg) reference", "error: `&u64` cannot be the output of an `asm!`"),
        ("const 1.5_f32", "error: a `const` operand must be an integer, and `f32` is none"),
        ("inout(reg) 1_u32 => short", "error: `u16` has another size than the input"),
    ] {
        let call = format!("unsafe {{ std::arch::asm!(\"{{}}\", {operand}) }}");
        let source = format!("fn f(reference: &u64, short: u16) {{ {call} }} fn main() {{}}");
        check(&workspace(&source), "check main.rs", 1, complaint);
    }
}
