//! Prints the type of every expression that is written in a program.
//!
//! ```text
//! cargo run --example expression_types -- examples/overflow.rs
//! ```
//!
//! It uses cutaway as a library: it makes a `Compiler`, and asks it questions.

use std::env;
use std::process::ExitCode;

use cutaway::{Compiler, Config, Error, Program};

fn main() -> ExitCode {
    let mut arguments = env::args().skip(1);
    let Some(root) = arguments.next() else {
        eprintln!("usage: expression_types FILE.rs [FLAGS]");
        return ExitCode::from(2);
    };
    match describe(&root, arguments) {
        Ok(lines) => {
            for line in lines {
                println!("{line}");
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(error.exit_status())
        }
    }
}

fn describe(root: &str, flags: impl Iterator<Item = String>) -> Result<Vec<String>, Error> {
    Compiler::new(Config::with_flags(root, flags)?).inspect(types)
}

fn types(program: &Program) -> Vec<String> {
    let mut lines = Vec::new();
    for body in program.items().iter().filter_map(|item| program.body(item)) {
        for expression in body.walk().filter(|expression| expression.is_written) {
            let (location, ty) = (&expression.location, expression.ty.as_deref().unwrap_or("?"));
            lines.push(format!("{location}  {}: {ty}", shortened(location.text())));
        }
    }
    lines
}

/// The first line stands for a block.
fn shortened(text: &str) -> String {
    let first = text.split_once('\n').map_or(text.to_owned(), |(first, _)| format!("{first} .."));
    first.replace(char::is_control, " ")
}
