//! Files as people save them. rustc says what each must do.

use std::fs::{self, File};

use serde_json::Value;

use crate::{Project, has_in_order, text_of};

/// It prints its own columns and a string with a line break, and has a warning after wide letters.
const PROGRAM: &str = "\
mod part;
fn main() {
    let größe = \"一\n二 🦀\"; let лишний = column!();
    println!(\"{größe:?} {} {} {:?}\", line!(), column!(), part::TEXT);
    let (café, 数) = (\"עברית\", std::panic::Location::caller());
    println!(\"{café} {} {}\", 数.line(), 数.column());
}
";
const PART: &str = "/// Two lines.\npub const TEXT: &str = r\"a\nb\";\n";

type Save = fn(&str) -> String;

const WAYS: [(&str, Save); 8] = [
    ("plain", str::to_owned),
    ("a byte-order mark", |text| format!("\u{feff}{text}")),
    ("CRLF", |text| text.replace('\n', "\r\n")),
    ("tabs", |text| text.replace("    ", "\t")),
    ("a shebang", |text| format!("#!/usr/bin/env cutaway\n{text}")),
    ("no final newline", |text| text.trim_end().to_owned()),
    ("accents apart from their letters", |text| text.replacen("café", "cafe\u{301}", 1)),
    ("all of Windows", |text| format!("\u{feff}#!cutaway\r\n{}", text.replace('\n', "\r\n"))),
];

/// The line and the columns of the unused variable, and what the program prints.
fn behaviour(project: &Project, compiler: &str) -> (Vec<Value>, String) {
    let flags = "app.rs --edition 2024 --error-format json -A uncommon_codepoints";
    let said = project.run(&format!("{compiler} {flags}"));
    let diagnostics = said.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let unused = diagnostics.filter(|it| it["code"]["code"] == "unused_variables");
    let place = |it: Value| {
        ["line_start", "column_start", "column_end"].map(|key| it["spans"][0][key].clone())
    };
    (unused.flat_map(place).collect(), project.run("./app"))
}

#[test]
fn each_way_of_saving_gives_the_output_and_the_columns_that_rustc_does() {
    for (way, save) in WAYS {
        let project = Project::new(&save(PROGRAM));
        project.write("part.rs", &save(PART));
        let expected = behaviour(&project, "rustc");
        assert_eq!(expected.0.len(), 3, "{way}");
        assert_eq!(behaviour(&project, "cutaway"), expected, "{way}");
    }
}

#[test]
fn a_path_may_have_spaces_or_start_with_a_dash() {
    let project = Project::new("");
    for name in ["my programs/é one.rs", "-dash.rs"] {
        project.write(name, "fn main() { print!(\"{}\", file!()) }");
        let built = project.command("cutaway -g --").arg(name).output().unwrap();
        assert!(built.status.success(), "{}", text_of(&built));
        let executable = project.path(name.trim_end_matches(".rs").rsplit('/').next().unwrap());
        assert_eq!(
            std::process::Command::new(executable).output().unwrap().stdout,
            name.as_bytes()
        );
    }
    assert_eq!(project.run("cutaway run ./-dash.rs"), "./-dash.rs");
}

#[test]
fn a_dash_is_standard_input() {
    let project =
        Project::new("mod part; fn main() { print!(\"{} {}\", file!(), module_path!()) }");
    project.write("part.rs", "");
    let piped = |line| {
        let input = File::open(project.path("app.rs")).unwrap();
        text_of(&project.command(line).stdin(input).output().unwrap())
    };
    for compiler in ["rustc -", "cutaway -"] {
        assert_eq!(piped(compiler), "");
        assert_eq!(project.run("./rust_out"), "<anon> rust_out");
        fs::remove_file(project.path("rust_out")).unwrap();
    }
    assert_eq!(piped("cutaway run -"), "<anon> rust_out");
    has_in_order(&piped("cutaway show mir - --fn main"), &["fn main", "bb0"]);
    piped("cutaway export - -o screen.txt");
    has_in_order(&String::from_utf8(project.read("screen.txt")).unwrap(), &["mod part;"]);

    project.write("app.rs", "fn main() { 1 }");
    has_in_order(&piped("cutaway check -"), &["error[E0308]", "<anon>:1:13", "fn main() { 1 }"]);
}

#[test]
fn bytes_that_are_not_utf8_are_called_that() {
    let project = Project::new("mod part; fn main() {}");
    let utf16: Vec<u8> = "\u{feff}fn main() {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(&b"\n// caf\xe9"[..], "line 2"), (&utf16, "line 1")] {
        fs::write(project.path("part.rs"), bytes).unwrap();
        for root in ["app.rs", "part.rs"] {
            let said = project.ends_with(1, &format!("cutaway check {root}"));
            has_in_order(&said, &["part.rs", line, "is not valid UTF-8"]);
        }
    }
}

#[test]
fn a_const_block_that_nothing_runs_is_refused_however_the_program_is_run() {
    let project = Project::new("fn never() { const { panic!() } } fn main() {}");
    for command in ["run app.rs", "run app.rs --interpret", "show asm app.rs"] {
        has_in_order(&project.ends_with(1, &format!("cutaway {command}")), &["error[E0080]"]);
    }
}
