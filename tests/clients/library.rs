//! The public API of the `cutaway` crate.

use std::cell::RefCell;
use std::rc::Rc;

use cutaway::internals::mir::{BinOp, Body, Rvalue, StatementKind};
use cutaway::internals::{Journal, MirPass, PassContext, Providers, add_pass, mir};
use cutaway::{Callbacks, Compiler, Config, Program};

use crate::{Project, has_in_order, sysroot};

/// The name is that of no file on disk.
fn config(source: &str) -> Config {
    Config::with_flags("src/app.rs", ["--sysroot", &sysroot()])
        .unwrap()
        .source("src/app.rs", source)
}

fn output_of(mut compiler: Compiler) -> String {
    let project = Project::new("");
    compiler.build(project.path("app")).unwrap();
    assert!(project.read("app").starts_with(b"\x7fELF"));
    project.run("./app")
}

#[test]
fn a_crate_is_built_from_memory_alone() {
    let config = config("mod words; fn main() { print!(\"{}\", words::HELLO) }")
        .source("src/words.rs", "pub const HELLO: &str = include_str!(\"hello.txt\");")
        .source("src/hello.txt", "hello");
    assert_eq!(output_of(Compiler::new(config)), "hello");
}

#[test]
fn an_error_has_its_code_and_place_and_an_edit_mends_it() {
    let mut compiler = Compiler::new(config("fn main() {\n    let _é: u8 = \"x\";\n}"));
    let error = compiler.check().unwrap_err();
    let first = &error.diagnostics()[0];
    let location = first.location.as_ref().unwrap();
    assert_eq!((first.code.as_deref(), error.exit_status()), (Some("E0308"), 1));
    assert_eq!((location.to_string().as_str(), location.text()), ("src/app.rs:2:18", "\"x\""));
    has_in_order(&error.to_string(), &["error[E0308]", "let _é", "stopped because"]);

    compiler.edit("src/app.rs", "fn main() { let unread = 1; }");
    compiler.check().unwrap();
    assert_eq!(compiler.diagnostics()[0].code.as_deref(), Some("unused_variables"));
}

#[test]
fn flags_and_stages_have_the_names_of_the_command_line() {
    let wrong = Config::with_flags("a.rs", ["-C", "opt-levl=1"]).unwrap_err();
    has_in_order(&wrong.to_string(), &["did you mean `opt-level`?"]);

    let mut compiler = Compiler::new(config("fn one() -> u8 { 1 } fn main() { one(); }"));
    has_in_order(&compiler.show("mir", Some("one")).unwrap(), &["fn one", "bb0", "return"]);
    let json: serde_json::Value = compiler.json("hir", None).unwrap().parse().unwrap();
    let one = &json["output"]["app::one"];
    let body = one["body"]["value"]["id"]["index"].as_u64().unwrap() as usize;
    assert_eq!(one["source_map"]["nodes"][body]["span"]["start"], "fn one() -> u8 ".len());
    let wrong = compiler.show("tokns", None).unwrap_err();
    assert_eq!(wrong.exit_status(), 2);
    has_in_order(&wrong.to_string(), &["did you mean `tokens`?"]);
}

#[test]
fn items_and_what_expressions_name_have_paths() {
    let source = "\
pub mod shapes {
    pub enum Shape<T> { Dot, Square(T) }
    pub trait Area { const SIDES: u8; fn area(&self) -> f64; }
    impl<T> Area for Shape<T> { const SIDES: u8 = 4; fn area(&self) -> f64 { 0.0 } }
}
fn main() { shapes::Area::area(&shapes::Shape::Square(Vec::<u8>::new().len().clone())); }";
    let describe = |program: &Program| {
        let mut lines = vec![program.name().to_owned()];
        for item in program.items() {
            lines.push(format!(
                "{} {:?} {} {}",
                item.location, item.kind, item.is_public, item.path
            ));
            let body = program.body(&item);
            let named = body.iter().flat_map(|it| it.walk()).filter_map(|it| it.refers_to.clone());
            lines.extend(named.map(|path| format!("    names {path}")));
        }
        lines.join("\n")
    };
    insta::assert_snapshot!(Compiler::new(config(source)).inspect(describe).unwrap());
}

/// Notes each call, and refuses an item called `forbidden` after expansion.
struct Diary(Rc<RefCell<Vec<&'static str>>>);

impl Callbacks for Diary {
    fn after_parsing(&mut self, _: &Program) {
        self.0.borrow_mut().push("parsing");
    }

    fn after_expansion(&mut self, program: &Program) {
        self.0.borrow_mut().push("expansion");
        for item in program.items().iter().filter(|item| item.path == "app::forbidden") {
            program.error(&item.location, "not this name");
        }
    }

    fn after_analysis(&mut self, _: &Program) {
        self.0.borrow_mut().push("analysis");
    }
}

#[test]
fn callbacks_come_once_each_until_there_is_an_error() {
    let calls = |source| {
        let diary = Rc::new(RefCell::default());
        let mut compiler = Compiler::with_callbacks(config(source), Diary(diary.clone()));
        let verdicts = [compiler.check().is_ok(), compiler.check().is_ok()];
        (diary.take().join(" "), verdicts)
    };
    assert_eq!(calls("fn main() {}"), ("parsing expansion analysis".into(), [true; 2]));
    assert_eq!(calls("fn main() { 1 }"), ("parsing expansion".into(), [false; 2]));
    assert_eq!(calls("fn main() {} fn forbidden() {}"), ("parsing expansion".into(), [false; 2]));
    assert_eq!(calls("fn main() { missing!() }"), ("parsing".into(), [false; 2]));
    assert_eq!(calls("fn main( {}"), (String::new(), [false; 2]));
}

/// A mutation tester's pass: each `|` becomes `&`.
struct OrToAnd;

impl MirPass for OrToAnd {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (block, data) in body.blocks.iter_mut_enumerated() {
            for statement in &mut data.statements {
                if let StatementKind::Assign(_, Rvalue::Binary(op @ BinOp::BitOr, ..)) =
                    &mut statement.kind
                {
                    *op = BinOp::BitAnd;
                    journal.applied(block, |_| "would a test notice?".to_owned());
                }
            }
        }
    }
}

impl Callbacks for OrToAnd {
    fn provide(providers: &mut Providers) {
        add_pass(providers, "OrToAnd", &OrToAnd);
    }
}

#[test]
fn an_added_pass_changes_the_program_and_is_shown() {
    let source = "fn or(a: u8, b: u8) -> u8 { a | b } fn main() { print!(\"{}\", or(6, 3)) }";
    let mut compiler = Compiler::with_callbacks(config(source), OrToAnd);
    has_in_order(&compiler.show("passes", Some("or")).unwrap(), &["OrToAnd: changed", "BitAnd"]);
    assert_eq!(output_of(compiler), "2");
}

struct NoBorrowChecker;

impl Callbacks for NoBorrowChecker {
    fn provide(providers: &mut Providers) {
        providers.set::<mir::queries::borrowck>(|_, _| Default::default());
    }
}

#[test]
fn a_provider_can_be_replaced() {
    let config = config("fn main() { let mut x = 1; let r = &x; x += 1; print!(\"{r}\"); }");
    has_in_order(&Compiler::new(config.clone()).check().unwrap_err().to_string(), &["E0506"]);
    Compiler::with_callbacks(config, NoBorrowChecker).check().unwrap();
}

#[test]
fn a_panic_in_a_tool_is_an_error_and_the_compiler_lives_on() {
    let mut compiler = Compiler::new(config("fn main() {}"));
    let error = compiler.inspect(|_| panic!("the tool's own mistake")).unwrap_err();
    assert_eq!(error.exit_status(), 101);
    has_in_order(&error.to_string(), &["the tool's own mistake"]);
    compiler.edit("src/app.rs", "fn main() { }");
    compiler.check().unwrap();
}
