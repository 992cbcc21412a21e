//! Writes the function that stands for some instructions, and the code that calls it.
//!
//! ```text
//! const 4 * 8        =>     an argument, `const { 4 * 8 }`
//! sym helper         =>     an argument, `const { helper as *const () }`
//! label { fail() }   =>     match assembly(..).0 { 1 => { fail() } _ => {} }
//! ```

use syntax::token::TokenTree;

use super::Macro;
use super::operands::{Arguments, Content, InRegister};
use super::template;
use crate::quote::{Quote, Tokens};

const TRAITS: &str = "$crate::arch::operands";

/// The parts of the function's signature, as text.
#[derive(Default)]
struct Signature {
    generics: String,
    inputs: String,
    outputs: String,
}

/// The function has a type parameter for each input and each output, which says what fits there.
pub(super) fn declaration(quote: Quote, arguments: &Arguments, template: &str) -> Tokens {
    let Signature { generics, inputs, outputs } = Signature::of(arguments);
    let has_labels = arguments.labels().next().is_some();
    let never_returns = arguments.has("noreturn") || arguments.kind == Macro::Naked;
    let result = if never_returns && !has_labels { "!".to_owned() } else { format!("({outputs})") };

    let mut settings = vec![
        format!(
            "constants = \"{}\"",
            arguments.operands.iter().filter(|it| it.is_constant()).count()
        ),
        format!("labels = \"{}\"", arguments.labels().count()),
    ];
    for option in ["att_syntax", "nostack"].into_iter().filter(|option| arguments.has(option)) {
        settings.push(option.to_owned());
    }
    // `#[unsafe(naked)]` has vouched for a naked function, and an item needs no `unsafe`.
    let (placement, safety) = match arguments.kind {
        Macro::Inline => ("inline", "unsafe"),
        Macro::Naked => ("naked", ""),
        Macro::Global => ("global", ""),
    };

    let features = arguments.in_registers().filter_map(|(_, it)| it.register.feature());
    let features: String =
        features.map(|name| format!("#[needs_feature(enable = \"{name}\")]")).collect();
    let settings = settings.join(", ");
    let text = format!(
        "#[intrinsic({placement}, template = $0, constraints = $1, {settings})] {features}
        {safety} fn __assembly<{generics}>({inputs}) -> {result};"
    );
    quote.with(&text, &[&quote.string(template), &quote.string(&template::constraints(arguments))])
}

impl Signature {
    fn of(arguments: &Arguments) -> Signature {
        let mut signature = Signature::default();
        for (number, operand) in arguments.in_registers() {
            signature.add_register(number, operand);
        }
        for (number, operand) in arguments.operands.iter().enumerate() {
            match operand.content {
                Content::Const(_) => {
                    signature.generics += &format!("C{number}: {TRAITS}::Integer, ");
                    signature.inputs += &format!("_: C{number}, ");
                }
                Content::Symbol(_) => signature.inputs += "_: *const (), ",
                Content::Register(_) | Content::Label(_) => {}
            }
        }
        if arguments.labels().next().is_some() {
            signature.outputs += "$crate::primitive::usize, ";
        }
        signature
    }

    fn add_register(&mut self, number: usize, operand: &InRegister) {
        let fits = format!("{TRAITS}::{}", operand.register.bound());
        if operand.input.is_some() {
            self.generics += &format!("I{number}: {fits}, ");
            self.inputs += &format!("_: I{number}, ");
        }
        match (&operand.input, &operand.output) {
            (_, None) => {}
            (Some(_), Some(None)) => self.outputs += &format!("I{number}, "),
            (None, Some(None)) => {
                self.outputs +=
                    &format!("$crate::primitive::{}, ", operand.register.scratch_type());
            }
            (input, Some(Some(_))) => {
                let width = format!("{TRAITS}::Operand");
                let tie = format!(" + {width}<Width = <I{number} as {width}>::Width>");
                let tie = if input.is_some() { &tie } else { "" };
                self.generics +=
                    &format!("O{number}: {fits} + {TRAITS}::ComesOutOfRegister{tie}, ");
                self.outputs += &format!("O{number}, ");
            }
        }
    }
}

/// Evaluates the operands from left to right, makes the call, and then writes the outputs.
pub(super) fn call(quote: Quote, arguments: &Arguments) -> Tokens {
    let mut before = Tokens::new();
    let mut inputs = Vec::new();
    let mut after = Tokens::new();
    let mut outputs = 0;
    for (number, operand) in arguments.in_registers() {
        let written = operand.output.as_ref().and_then(Option::as_deref);
        let place = written.map(|place| settled_place(quote, number, place, &mut before));

        if let Some(input) = &operand.input {
            let value = place.as_ref().filter(|_| operand.is_one_place).unwrap_or(input);
            before.extend(quote.with(&format!("let input{number} = $0;"), &[value]));
            inputs.push(quote.text(&format!("input{number}")));
        }
        if let Some(place) = place {
            after.extend(quote.with(&format!("$0 = outputs.{outputs};"), &[&place]));
        }
        outputs += usize::from(operand.output.is_some());
    }
    inputs.extend(arguments.operands.iter().filter_map(|it| constant(quote, &it.content)));

    let call = quote.with("__assembly($0)", &[&quote.join(",", inputs)]);
    let made = if arguments.labels().next().is_some() {
        jump(quote, arguments, &quote.with(&format!("$0 .{outputs}"), &[&call]))
    } else if after.is_empty() {
        call
    } else {
        quote.with("let outputs = $0", &[&call])
    };
    quote.with("$0 $1; $2", &[&before, &made, &after])
}

/// A variable may have no value yet. Any other place is worked out only once, `before` the call.
fn settled_place(quote: Quote, number: usize, place: &[TokenTree], before: &mut Tokens) -> Tokens {
    if matches!(place, [only] if only.unwrapped().ident().is_some()) {
        return place.to_vec();
    }
    before.extend(quote.with(&format!("let place{number} = &raw mut $0;"), &[place]));
    quote.text(&format!("*place{number}"))
}

/// Only lowering knows whether a path names a static, and so needs a `&raw const`.
fn constant(quote: Quote, content: &Content) -> Option<Tokens> {
    match content {
        Content::Const(value) => Some(quote.with("const { $0 }", &[value])),
        Content::Symbol(path) => {
            Some(quote.with("const { ({ #[symbol] ($0) }) as *const () }", &[path]))
        }
        Content::Register(_) | Content::Label(_) => None,
    }
}

/// Runs the block of the label whose number is `taken`.
fn jump(quote: Quote, arguments: &Arguments, taken: &[TokenTree]) -> Tokens {
    let mut arms = Tokens::new();
    for (number, block) in (1..).zip(arguments.labels()) {
        arms.extend(quote.with(&format!("{number} => $0,"), &[block]));
    }
    let otherwise = if arguments.has("noreturn") { "loop {}" } else { "{}" };
    quote.with(&format!("let _: () = match $0 {{ $1 _ => {otherwise} }}"), &[taken, &arms])
}
