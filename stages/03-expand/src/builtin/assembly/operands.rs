//! Reads the arguments of `asm!`, and checks that they can all hold at once.
//!
//! ```text
//! "mov {to}, {0}",   in(reg) from,   to = out(reg) copy,   out("ecx") _,   options(nomem)
//! ```

use base::{Diagnostic, Span, Symbol};
use syntax::ast::Literal;
use syntax::token::{Delimiter, TokenTree};

use super::registers::Register;
use crate::builtin::{Builtin, format_args};
use crate::errors::assembly as errors;
use crate::expander::Stop;
use crate::quote::Tokens;

#[rustfmt::skip]
const OPTIONS: [&str; 8] =
    ["att_syntax", "nomem", "noreturn", "nostack", "preserves_flags", "pure", "raw", "readonly"];

/// On Linux each of these is the convention of C.
const CONVENTIONS: [&str; 6] =
    ["C", "C-unwind", "system", "system-unwind", "sysv64", "sysv64-unwind"];

#[derive(Default)]
pub(super) struct Arguments {
    pub lines: Vec<(Symbol, Span)>,
    pub operands: Vec<Operand>,
    options: Vec<Symbol>,
    /// It has `clobber_abi`.
    pub makes_calls: bool,
}

pub(super) struct Operand {
    pub name: Option<Symbol>,
    pub register: Register,
    pub input: Option<Tokens>,
    /// The place that gets the register's value afterwards, which is `None` for a `_`.
    pub output: Option<Option<Tokens>>,
    /// `inout(reg) n`, where the input is also the place.
    pub is_one_place: bool,
    /// The output is written after every input has been read, and so may share a register with one.
    pub is_late: bool,
    pub span: Span,
}

impl Builtin<'_, '_> {
    pub(super) fn assembly_arguments(&mut self) -> Result<Arguments, Stop> {
        let mut arguments = Arguments::default();
        let mut rest = &self.call.arguments.trees[..];
        let mut is_in_template = true;
        while let Some(first) = rest.first() {
            if first.is("#") {
                return Err(errors::unsupported("an attribute", first.span()).into());
            }
            is_in_template &= !starts_operand(rest);
            if is_in_template {
                let line = rest.split_off(..self.measure_expr(rest)?).expect("it was measured");
                arguments.lines.push(self.string(line)?);
            } else {
                self.assembly_argument(&mut rest, &mut arguments)?;
            }

            if let Some(next) = rest.split_off_first().filter(|next| !next.is(",")) {
                return Err(crate::errors::builtin::missing_comma(next.span()).into());
            }
        }
        Ok(arguments)
    }

    fn assembly_argument(
        &self,
        rest: &mut &[TokenTree],
        to: &mut Arguments,
    ) -> Result<(), Diagnostic> {
        let start = rest[0].span();
        let name = format_args::name_of(rest).and_then(|_| rest.split_off(..2)?[0].ident());
        let word = rest.split_off_first().and_then(|it| it.unwrapped().ident());
        let word = word.ok_or_else(|| errors::no_operand(start))?.name.as_str();
        if matches!(word, "const" | "label" | "sym") {
            return Err(errors::unsupported(&format!("a `{word}` operand"), start));
        }

        let inside = rest.split_off_first().and_then(|it| it.group(Delimiter::Parenthesis));
        let inside = inside.ok_or_else(|| errors::no_operand(start))?;
        let entries = inside.trees.split_inclusive(|it| it.is(","));
        match word {
            "options" if name.is_none() => {
                for entry in entries {
                    to.options.push(option(entry)?);
                }
            }
            "clobber_abi" if name.is_none() && !inside.trees.is_empty() => {
                for entry in entries {
                    check_convention(entry)?;
                }
                to.makes_calls = true;
            }
            "in" | "out" | "lateout" | "inout" | "inlateout" => {
                let register = register(&inside.trees, inside.span)?;
                let operand = self.operand(word, register, start, rest)?;
                to.operands.push(Operand { name: name.map(|it| it.name), ..operand });
            }
            _ => return Err(errors::no_operand(start)),
        }
        Ok(())
    }

    /// Reads what follows `direction(register)`.
    fn operand(
        &self,
        direction: &str,
        register: Register,
        span: Span,
        rest: &mut &[TokenTree],
    ) -> Result<Operand, Diagnostic> {
        let first = self.value_or_blank(rest)?;
        let is_split = direction.starts_with("in")
            && direction != "in"
            && rest.first().is_some_and(|it| it.is("=>"));
        let input = if direction.starts_with("in") {
            Some(first.clone().ok_or_else(|| errors::input_without_value(span))?)
        } else {
            None
        };
        let output = if is_split {
            *rest = &rest[1..];
            Some(self.value_or_blank(rest)?)
        } else {
            direction.ends_with("out").then_some(first)
        };

        let is_one_place = input.is_some() && output.is_some() && !is_split;
        let is_late = direction.contains("late");
        Ok(Operand { name: None, register, input, output, is_one_place, is_late, span })
    }

    fn value_or_blank(&self, rest: &mut &[TokenTree]) -> Result<Option<Tokens>, Diagnostic> {
        let value = rest.split_off(..self.measure_expr(rest)?).expect("it was measured");
        Ok(if matches!(value, [only] if only.unwrapped().is("_")) {
            None
        } else {
            Some(value.to_vec())
        })
    }
}

/// Anything else is one more line of the template: a string, or a macro that gives one.
fn starts_operand(trees: &[TokenTree]) -> bool {
    let is_path_or_call = trees.get(1).is_some_and(|next| next.is("!") || next.is("::"));
    trees[0].unwrapped().ident().is_some() && !is_path_or_call
}

/// The one tree of an entry in a list, which may have its comma.
fn only_tree(entry: &[TokenTree]) -> Option<&TokenTree> {
    let (first, rest) = entry.split_first()?;
    rest.iter().all(|it| it.is(",")).then(|| first.unwrapped())
}

fn text_of(tree: &TokenTree) -> Option<&'static str> {
    let Ok(Literal::Str(text)) = Literal::decode(*tree.token()?) else { return None };
    Some(text.as_str())
}

fn option(entry: &[TokenTree]) -> Result<Symbol, Diagnostic> {
    let word = only_tree(entry).and_then(TokenTree::ident).map(|word| word.name);
    word.filter(|it| OPTIONS.contains(&it.as_str()))
        .ok_or_else(|| errors::unknown_option(entry[0].span()))
}

fn check_convention(entry: &[TokenTree]) -> Result<(), Diagnostic> {
    let at = entry[0].span();
    match only_tree(entry).and_then(text_of) {
        Some(name) if CONVENTIONS.contains(&name) => Ok(()),
        Some("efiapi" | "win64" | "win64-unwind") => {
            Err(errors::unsupported("this convention", at))
        }
        Some(_) | None => Err(errors::unknown_convention(at)),
    }
}

fn register(inside: &[TokenTree], at: Span) -> Result<Register, Diagnostic> {
    let [only] = inside else { return Err(errors::no_operand(at)) };
    match (only.unwrapped().ident(), text_of(only.unwrapped())) {
        (Some(class), _) => Register::of_class(class.name.as_str(), at),
        (None, Some(name)) => Register::named(name, at),
        (None, None) => Err(errors::no_operand(at)),
    }
}

impl Arguments {
    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|given| *given == option)
    }

    pub fn check(&self, call: Span) -> Result<(), Diagnostic> {
        if self.lines.is_empty() {
            return Err(errors::no_template(call));
        }
        for (position, operand) in self.operands.iter().enumerate() {
            operand.check_against(&self.operands[..position])?;
        }
        match self.broken_rule() {
            Some(rule) => Err(errors::contradiction(rule, call)),
            None => Ok(()),
        }
    }

    fn broken_rule(&self) -> Option<&'static str> {
        let mut outputs = self.operands.iter().filter(|operand| operand.output.is_some());
        let has_result = outputs.clone().any(|operand| matches!(operand.output, Some(Some(_))));
        let rule = if self.has("nomem") && self.has("readonly") {
            "`nomem` and `readonly` exclude each other"
        } else if self.has("pure") && !self.has("nomem") && !self.has("readonly") {
            "`pure` needs `nomem` or `readonly`"
        } else if self.has("pure") && !has_result {
            "`pure` instructions must have an output"
        } else if self.has("noreturn") && outputs.clone().next().is_some() {
            "`noreturn` instructions can have no output"
        } else if self.makes_calls && outputs.any(|operand| operand.register.whole().is_none()) {
            "each output must name its register when there is a `clobber_abi`"
        } else {
            return None;
        };
        Some(rule)
    }
}

impl Operand {
    fn is_positional(&self) -> bool {
        self.name.is_none() && self.register.whole().is_none()
    }

    /// An `out` may be written while the inputs are still being read.
    fn holds_register_at_start(&self) -> bool {
        self.input.is_some() || !self.is_late
    }

    fn check_against(&self, earlier: &[Operand]) -> Result<(), Diagnostic> {
        let has_taken_name = self.name.is_some() && earlier.iter().any(|it| it.name == self.name);
        let is_too_late = self.is_positional() && !earlier.iter().all(Operand::is_positional);
        if has_taken_name || is_too_late || self.name.is_some() && self.register.whole().is_some() {
            return Err(errors::misplaced_operand(self.span));
        }

        let collides = |other: &Operand| {
            let at_start = self.holds_register_at_start() && other.holds_register_at_start();
            let at_end = self.output.is_some() && other.output.is_some();
            self.register.whole().is_some_and(|it| Some(it) == other.register.whole())
                && (at_start || at_end)
        };
        if earlier.iter().any(collides) { Err(errors::register_taken(self.span)) } else { Ok(()) }
    }
}
