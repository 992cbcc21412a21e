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

mod operands;
mod registers;
mod template;

use base::counted;
use syntax::token::TokenTree;

use self::operands::{Arguments, Operand};
use super::Builtin;
use crate::expander::Stop;
use crate::quote::{Quote, Tokens};

const OUTPUT: &str = "$crate::arch::operands::ComesOutOfRegister";

impl Builtin<'_, '_> {
    pub(super) fn asm(&mut self) -> Result<Tokens, Stop> {
        let arguments = self.assembly_arguments()?;
        arguments.check(self.call.span)?;
        let template = template::for_llvm(&arguments)?;

        self.expander.cx.journal().applied(self.call.span, || {
            let count =
                |has: fn(&Operand) -> bool| arguments.operands.iter().filter(|it| has(it)).count();
            let inputs = counted(count(|it| it.input.is_some()), "input");
            let outputs = counted(count(|it| it.output.is_some()), "output");
            format!(
                "`asm!` becomes a call with {inputs} and {outputs}, whose body is the instructions"
            )
        });
        let declaration = declaration(self.quote, &arguments, &template);
        Ok(self.quote.with("{ $0 $1 }", &[&declaration, &call(self.quote, &arguments)]))
    }
}

/// The function has a type parameter for each input and each output, which says what fits there.
fn declaration(quote: Quote, arguments: &Arguments, template: &str) -> Tokens {
    let mut generics = String::new();
    let mut inputs = String::new();
    let mut outputs = String::new();
    for (number, operand) in arguments.operands.iter().enumerate() {
        let fits = format!("$crate::arch::operands::{}", operand.register.bound());
        if operand.input.is_some() {
            generics += &format!("I{number}: {fits}, ");
            inputs += &format!("_: I{number}, ");
        }
        match (&operand.input, &operand.output) {
            (_, None) => {}
            (Some(_), Some(None)) => outputs += &format!("I{number}, "),
            (None, Some(None)) => outputs += &format!("{}, ", operand.register.scratch_type()),
            (input, Some(Some(_))) => {
                let width = "$crate::arch::operands::Operand";
                let tie = format!(" + {width}<Width = <I{number} as {width}>::Width>");
                generics += &format!(
                    "O{number}: {fits} + {OUTPUT}{}, ",
                    if input.is_some() { &tie } else { "" }
                );
                outputs += &format!("O{number}, ");
            }
        }
    }

    let result = if arguments.has("noreturn") { "!".to_owned() } else { format!("({outputs})") };
    let flags = ["att_syntax", "nostack"].into_iter().filter(|option| arguments.has(option));
    let flags = flags.collect::<Vec<_>>().join(", ");
    let text = format!(
        "#[intrinsic(template = $0, constraints = $1, {flags})]
        unsafe fn __assembly<{generics}>({inputs}) -> {result};"
    );
    quote.with(&text, &[&quote.string(template), &quote.string(&template::constraints(arguments))])
}

/// Evaluates the operands from left to right, makes the call, and then writes the outputs.
fn call(quote: Quote, arguments: &Arguments) -> Tokens {
    let mut before = Tokens::new();
    let mut inputs = Vec::new();
    let mut after = Tokens::new();
    let mut outputs = 0..;
    for (number, operand) in arguments.operands.iter().enumerate() {
        let place = operand.output.as_ref().and_then(Option::as_deref).map(|place| {
            // A variable may have no value yet. Any other place is worked out only once.
            if matches!(place, [only] if only.unwrapped().ident().is_some()) {
                return place.to_vec();
            }
            before.extend(quote.with(&format!("let place{number} = &raw mut $0;"), &[place]));
            quote.text(&format!("*place{number}"))
        });

        if let Some(input) = &operand.input {
            let value: &[TokenTree] =
                place.as_ref().filter(|_| operand.is_one_place).unwrap_or(input);
            before.extend(quote.with(&format!("let input{number} = $0;"), &[value]));
            inputs.push(quote.text(&format!("input{number}")));
        }
        let position = operand.output.as_ref().and_then(|_| outputs.next());
        if let (Some(place), Some(position)) = (place, position) {
            after.extend(quote.with(&format!("$0 = outputs.{position};"), &[&place]));
        }
    }

    let made = if after.is_empty() { "__assembly($1);" } else { "let outputs = __assembly($1);" };
    quote.with(&format!("$0 {made} $2"), &[&before, &quote.join(",", inputs), &after])
}
