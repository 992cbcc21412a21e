//! Past a limit there is an error that names it, in 2 GiB, from every command.

use std::process::Output;

use crate::project::{Project, text_of};

const MANY: usize = 100_000;

fn in_two_gibibytes(project: &Project, arguments: &str) -> Output {
    let mut shell = project.command("sh -c");
    shell.args(["ulimit -v 2097152; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_cutaway")]);
    shell.args(arguments.split(' ')).output().expect("the shell starts")
}

/// `export` draws the viewer's screen, which shows an error and so does not fail.
#[track_caller]
fn refuses(source: &str, limit: &str) {
    let project = Project::new(source);
    for command in ["app.rs", "show asm app.rs"] {
        let output = in_two_gibibytes(&project, command);
        let text = text_of(&output);
        assert!(output.status.code() == Some(1) && text.contains(limit), "{command}: {text:.2000}");
        assert!(text.len() < 100_000, "{command} prints {} bytes", text.len());
    }
    let viewed = in_two_gibibytes(&project, "export app.rs --stage mir -o screen.txt");
    assert!(matches!(viewed.status.code(), Some(0 | 1)), "{:.2000}", text_of(&viewed));
}

fn main_with(expression: &str) -> String {
    format!("fn main() {{ let _x = {expression}; }}")
}

#[test]
fn nested_brackets() {
    for (open, close) in [("(", ")"), ("{", "}")] {
        let nest = [open.repeat(MANY), "1".to_owned(), close.repeat(MANY)].concat();
        refuses(&main_with(&nest), "limit of 1024 brackets");
    }
}

#[test]
fn long_chains() {
    let limit = "levels of syntax";
    refuses(&main_with(&format!("1{}", " + 1".repeat(MANY))), limit);
    refuses(&main_with(&format!("1{}", ".clone()".repeat(MANY))), limit);
    refuses(&main_with(&format!("{}true", "!".repeat(MANY))), limit);
    refuses(&main_with(&format!("{}1", "|| ".repeat(MANY))), limit);
    refuses(&format!("type T = {}u8; fn main() {{}}", "& ".repeat(MANY)), limit);
    refuses(&main_with(&format!("{} {{}}", "if true {} else ".repeat(MANY))), limit);
}

#[test]
fn a_program_just_inside_the_limits_runs() {
    let (sum, nest) = (" + n".repeat(4000), ["(".repeat(1000), ")".repeat(1000)]);
    let source = format!(
        "fn main() {{ let n = {}; let sum = 0{sum}; print!(\"{{sum}}\"); }}",
        nest.join("1")
    );
    let output = in_two_gibibytes(&Project::new(&source), "run app.rs");
    assert!(output.stdout == b"4000", "{:.2000}", text_of(&output));
}

#[test]
fn macros_without_end() {
    let calling = |rule: &str| format!("macro_rules! m {{ {rule} }} fn main() {{ m!(x); }}");
    refuses(&calling("($t:tt) => { m!($t); }"), "128");
    refuses(&calling("($($t:tt)*) => { m!($($t)* $($t)*); }"), "tokens from one crate's macros");
    refuses(&calling("($t:tt) => { m!(($t $t)); }"), "tokens from one crate's macros");
    let fan = "macro_rules! m { () => {}; (x $($t:tt)*) => { m!($($t)*); m!($($t)*); } }";
    refuses(&format!("{fan} m!({}); fn main() {{}}", "x ".repeat(40)), "past the limit");
}

#[test]
fn types_that_double() {
    let lets = "let x = (x, x);".repeat(64);
    refuses(&format!("fn main() {{ let x = (); {lets} }}"), "parts in one type");
    let aliases: String = (0..64).map(|n| format!("type T{} = (T{n}, T{n});", n + 1)).collect();
    refuses(&format!("type T0 = (); {aliases} fn main() {{}}"), "parts in one type");
}

#[test]
fn polymorphic_recursion() {
    refuses("fn f<T>(t: T) { f(Some(t)) } fn main() { f(0) }", "128");
    refuses("fn f<T: Copy>(t: T) { f((t, t)) } fn main() { f(()) }", "limit");
}

#[test]
fn constants_without_end() {
    refuses("const C: u8 = loop {}; fn main() {}", "steps");
    refuses("const fn f() -> u8 { f() } const C: u8 = f(); fn main() {}", "128");
    let growing =
        "trait T { const C: u8; } impl<X> T for [X; 1] { const C: u8 = <[[X; 1]; 1]>::C; }";
    refuses(&format!("{growing} fn main() {{ let _c = <[u8; 1]>::C; }}"), "need each other");
    refuses("const A: u8 = B; const B: u8 = A; fn main() {}", "E0391");
}

#[test]
fn trait_cycles() {
    let needing =
        |rule: &str| format!("trait A {{}} {rule} fn f<T: A>() {{}} fn main() {{ f::<u8>() }}");
    refuses(&needing("impl<T> A for T where Box<T>: A {}"), "E0275");
    refuses(&needing("impl<T> A for T where (T, T): A {}"), "error");
    refuses("trait A: B {} trait B: A {} fn main() {}", "E0391");
}

#[test]
fn giant_arrays() {
    refuses(&main_with("[0_u64; 1 << 62]"), "too");
    refuses("static S: [u8; 1 << 40] = [1; 1 << 40]; fn main() {}", "bytes");
}

#[test]
fn a_pattern_on_a_giant_array_runs() {
    let source =
        "fn main() { let [(), rest @ .., ()] = [(); 1 << 62]; print!(\"{}\", rest.len()); }";
    let output = in_two_gibibytes(&Project::new(source), "run app.rs");
    assert!(output.stdout == b"4611686018427387902", "{:.2000}", text_of(&output));
}

#[test]
fn a_module_that_includes_itself() {
    refuses("#[path = \"app.rs\"] mod again; fn main() {}", "itself");
    refuses("include!(\"app.rs\");", "128");
}

/// Whether twelve pigeons fit in eleven holes: to check a `match` is to solve such problems.
#[test]
fn a_match_that_is_a_puzzle() {
    let (pigeons, holes) = (12, 11);
    let arm = |set: &[usize], value: &str| {
        let cell = |at| if set.contains(&at) { value } else { "_" };
        format!("({}) => {{}}\n", (0..pigeons * holes).map(cell).collect::<Vec<_>>().join(","))
    };
    let mut arms = String::new();
    for one in 0..pigeons {
        arms += &arm(&(one * holes..(one + 1) * holes).collect::<Vec<_>>(), "false");
        for (other, hole) in (0..one).flat_map(|other| (0..holes).map(move |hole| (other, hole))) {
            arms += &arm(&[one * holes + hole, other * holes + hole], "true");
        }
    }
    let ty = vec!["bool"; pigeons * holes].join(",");
    refuses(&format!("fn f(x: ({ty})) {{ match x {{ {arms} }} }} fn main() {{}}"), "one `match`");
}
