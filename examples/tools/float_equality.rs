//! cutaway with one more lint: it warns of `==` and `!=` between floats.
//!
//! ```text
//! cargo run --example float_equality -- check examples/tour.rs
//! ```
//!
//! It is the whole `cutaway` command, so it also runs, shows and views, and cargo can use it.

use std::process::ExitCode;

use cutaway::{Callbacks, Expression, ExpressionKind, Program};

struct FloatEquality;

impl Callbacks for FloatEquality {
    fn after_analysis(&mut self, program: &Program) {
        for body in program.items().iter().filter_map(|item| program.body(item)) {
            // `#[derive(PartialEq)]` compares floats too, but nobody wrote that.
            for found in body.walk().filter(|it| it.is_written && compares_floats(it)) {
                let message = "rounding can make two floats differ that should be equal";
                program.lint("float_equality", &found.location, message);
            }
        }
    }
}

fn compares_floats(expression: &Expression) -> bool {
    let is_float = |operand: &Expression| matches!(operand.ty.as_deref(), Some("f32" | "f64"));
    matches!(expression.kind, ExpressionKind::Binary("==" | "!="))
        && expression.children.iter().all(is_float)
}

fn main() -> ExitCode {
    cutaway::main_with(FloatEquality)
}
