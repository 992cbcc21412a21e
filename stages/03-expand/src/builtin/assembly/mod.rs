//! `asm!`: turns some instructions into a call of a function that the back end supplies.
//!
//! ```text
//! asm!("add {0}, {1}", inout(reg) sum, in(reg) step)
//!
//!     =>   #[intrinsic(template = "add ${0:q}, ${2:q}", constraints = "=&r,0,r")]
//!          unsafe fn assembly<I0: Word, I1: Word, ..>(_: I0, _: I1) -> (O0,);
//!          let outputs = assembly(sum, step);
//!          sum = outputs.0;
//! ```
//!
//! To every later stage that is an ordinary call. So types, moves and `unsafe` need no rules of
//! their own, where rustc has a kind of expression and a kind of terminator for it.
//!
//! `naked_asm!` is the same call, with no registers. `global_asm!` writes a function round one.

mod call;
mod checks;
mod conditions;
mod operands;
mod registers;
mod template;

use base::counted;

use self::operands::{Arguments, Operand};
use super::Builtin;
use crate::errors::assembly as errors;
use crate::expander::Stop;
use crate::placement::Container;
use crate::quote::Tokens;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Macro {
    Inline,
    Naked,
    Global,
}

impl Builtin<'_, '_> {
    pub(super) fn asm(&mut self, kind: Macro) -> Result<Tokens, Stop> {
        if kind == Macro::Global && self.attempt.surroundings.container != Container::Module {
            return Err(errors::global_outside_module(self.call.span).into());
        }
        let mut arguments = self.assembly_arguments(kind)?;
        arguments.check(self.call.span)?;
        arguments.set_clobbers_aside();
        let template = template::for_llvm(&arguments)?;
        self.expander.cx.journal().applied(self.call.span, || reason(&arguments));

        let declaration = call::declaration(self.quote, &arguments, &template);
        let body =
            self.quote.with("{ $0 $1 }", &[&declaration, &call::call(self.quote, &arguments)]);
        Ok(match kind {
            Macro::Inline | Macro::Naked => body,
            Macro::Global => {
                self.quote.with("const _: () = { #[holds_assembly] fn global_asm() $0 };", &[&body])
            }
        })
    }
}

fn reason(arguments: &Arguments) -> String {
    let count = |has: fn(&Operand) -> bool| arguments.operands.iter().filter(|it| has(it)).count();
    let inputs = counted(count(|it| it.input().is_some()), "input");
    let outputs = counted(count(|it| it.output().is_some()), "output");
    let constants = counted(count(Operand::is_constant), "constant");
    match arguments.kind {
        Macro::Inline => format!(
            "`asm!` becomes a call with {inputs} and {outputs}, whose body is the instructions"
        ),
        Macro::Naked => {
            format!("`naked_asm!` becomes a call with {constants}, whose body is the instructions")
        }
        Macro::Global => format!(
            "`global_asm!` becomes a function that nothing calls, to hold the instructions and \
             {constants}"
        ),
    }
}
