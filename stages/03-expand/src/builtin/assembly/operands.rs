//! Reads the arguments of `asm!`.
//!
//! ```text
//! "mov {to}, {0}",   in(reg) from,   to = out(reg) copy,   out("ecx") _,   options(nomem)
//! ```

use base::{Diagnostic, Span, Symbol};
use query::InputQueries;
use syntax::ast::Literal;
use syntax::token::{Delimiter, TokenTree};

use super::Macro;
use super::registers::{Register, Registers};
use crate::builtin::{Builtin, format_args};
use crate::errors::assembly as errors;
use crate::expander::Stop;
use crate::quote::Tokens;

#[rustfmt::skip]
const OPTIONS: [&str; 8] =
    ["att_syntax", "nomem", "noreturn", "nostack", "preserves_flags", "pure", "raw", "readonly"];

pub(super) struct Arguments {
    pub kind: Macro,
    /// Those of the target.
    pub registers: &'static Registers,
    pub lines: Vec<(Symbol, Span)>,
    /// A `cfg` has left out a line, which may have been the only one.
    pub has_skipped_line: bool,
    pub operands: Vec<Operand>,
    pub options: Vec<Symbol>,
    /// It has `clobber_abi`.
    pub makes_calls: bool,
    /// The registers that are changed, and that are no operands to LLVM.
    pub clobbers: Vec<Symbol>,
}

pub(super) struct Operand {
    pub name: Option<Symbol>,
    pub content: Content,
    pub span: Span,
}

pub(super) enum Content {
    Register(InRegister),
    Const(Tokens),
    /// `sym`, with its path.
    Symbol(Tokens),
    /// With the block that a jump to it runs.
    Label(Tokens),
}

pub(super) struct InRegister {
    pub register: Register,
    pub input: Option<Tokens>,
    /// The place that gets the register's value afterwards, which is `None` for a `_`.
    pub output: Option<Option<Tokens>>,
    /// `inout(reg) n`, where the input is also the place.
    pub is_one_place: bool,
    /// The output is written after every input has been read, and so may share a register with one.
    pub is_late: bool,
}

impl Builtin<'_, '_> {
    pub(super) fn assembly_arguments(&mut self, kind: Macro) -> Result<Arguments, Stop> {
        let mut arguments = Arguments {
            kind,
            registers: Registers::of(self.expander.cx.options().target.arch),
            lines: Vec::new(),
            has_skipped_line: false,
            operands: Vec::new(),
            options: Vec::new(),
            makes_calls: false,
            clobbers: Vec::new(),
        };
        let mut rest = &self.call.arguments.trees[..];
        let mut is_in_template = true;
        while !rest.is_empty() {
            let is_kept = self.conditions_hold(&mut rest)?;
            is_in_template &= !is_kept || !starts_operand(rest);
            if !is_kept {
                arguments.has_skipped_line |= !starts_operand(rest);
                self.skip_argument(&mut rest)?;
            } else if is_in_template {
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
        let name = name.map(|name| name.name);
        if let Some(content) = self.operand_without_register(word, start, rest)? {
            to.operands.push(Operand { name, content, span: start });
            return Ok(());
        }

        let inside = rest.split_off_first().and_then(|it| it.group(Delimiter::Parenthesis));
        let inside = inside.ok_or_else(|| errors::no_operand(start))?;
        let entries = inside.trees.split_inclusive(|it| it.is(","));
        match word {
            "options" if name.is_none() => {
                for entry in entries {
                    to.options.push(option(to.registers, entry)?);
                }
            }
            "clobber_abi" if name.is_none() && !inside.trees.is_empty() => {
                for entry in entries {
                    check_convention(to.registers, entry)?;
                }
                to.makes_calls = true;
            }
            "in" | "out" | "lateout" | "inout" | "inlateout" => {
                let register = register(to.registers, &inside.trees, inside.span)?;
                let content = Content::Register(self.operand(word, register, start, rest)?);
                to.operands.push(Operand { name, content, span: start });
            }
            _ => return Err(errors::no_operand(start)),
        }
        Ok(())
    }

    /// Reads what follows `word`, if that is `const`, `sym` or `label`.
    fn operand_without_register(
        &self,
        word: &str,
        span: Span,
        rest: &mut &[TokenTree],
    ) -> Result<Option<Content>, Diagnostic> {
        let starts_block = |tree: &TokenTree| tree.unwrapped().group(Delimiter::Brace).is_some();
        let content = match word {
            "const" => Content::Const,
            "sym" => Content::Symbol,
            "label" if rest.first().is_some_and(starts_block) => {
                let block = rest.split_off(..1).expect("it has a first");
                return Ok(Some(Content::Label(block.to_vec())));
            }
            "label" => return Err(errors::label_without_block(span)),
            _ => return Ok(None),
        };
        let value = self.value_or_blank(rest)?.ok_or_else(|| errors::input_without_value(span))?;
        Ok(Some(content(value)))
    }

    /// Reads what follows `direction(register)`.
    fn operand(
        &self,
        direction: &str,
        register: Register,
        span: Span,
        rest: &mut &[TokenTree],
    ) -> Result<InRegister, Diagnostic> {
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
        Ok(InRegister { register, input, output, is_one_place, is_late })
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
pub(super) fn starts_operand(trees: &[TokenTree]) -> bool {
    let is_path_or_call = trees.get(1).is_some_and(|next| next.is("!") || next.is("::"));
    let is_keyword = trees[0].unwrapped().is("const") || trees[0].unwrapped().is("sym");
    trees[0].unwrapped().ident().is_some() && !is_path_or_call
        || is_keyword && trees.get(1).is_some_and(|next| next.is("::"))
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

fn option(registers: &Registers, entry: &[TokenTree]) -> Result<Symbol, Diagnostic> {
    let word = only_tree(entry).and_then(TokenTree::ident).map(|word| word.name);
    let exists =
        |word| OPTIONS.contains(&word) && (word != "att_syntax" || registers.has_att_syntax);
    word.filter(|it| exists(it.as_str())).ok_or_else(|| errors::unknown_option(entry[0].span()))
}

fn check_convention(registers: &Registers, entry: &[TokenTree]) -> Result<(), Diagnostic> {
    let at = entry[0].span();
    match only_tree(entry).and_then(text_of) {
        Some(name) if registers.conventions.split(' ').any(|known| known == name) => Ok(()),
        Some(_) | None => Err(errors::unknown_convention(at)),
    }
}

fn register(registers: &Registers, inside: &[TokenTree], at: Span) -> Result<Register, Diagnostic> {
    let [only] = inside else { return Err(errors::no_operand(at)) };
    match (only.unwrapped().ident(), text_of(only.unwrapped())) {
        (Some(class), _) => registers.of_class(class.name.as_str(), at),
        (None, Some(name)) => registers.named(name, at),
        (None, None) => Err(errors::no_operand(at)),
    }
}

impl Arguments {
    pub fn has(&self, option: &str) -> bool {
        self.options.iter().any(|given| *given == option)
    }

    /// Those operands that are in registers, each with its position among all.
    pub fn in_registers(&self) -> impl Iterator<Item = (usize, &InRegister)> {
        let numbered = self.operands.iter().enumerate();
        numbered.filter_map(|(position, operand)| Some((position, operand.in_register()?)))
    }

    pub fn labels(&self) -> impl Iterator<Item = &Tokens> {
        self.operands.iter().filter_map(|operand| match &operand.content {
            Content::Label(block) => Some(block),
            Content::Register(_) | Content::Const(_) | Content::Symbol(_) => None,
        })
    }

    /// `out("zmm3") _` needs no value in that register, and so no processor that has one.
    pub fn set_clobbers_aside(&mut self) {
        let is_special = |operand: &mut Operand| {
            operand.in_register().is_some_and(|it| it.is_clobber() && !it.register.is_general())
        };
        let special = self.operands.extract_if(.., is_special);
        self.clobbers.extend(special.filter_map(|operand| operand.chosen_register()));
    }
}

impl Operand {
    pub fn in_register(&self) -> Option<&InRegister> {
        if let Content::Register(inside) = &self.content { Some(inside) } else { None }
    }

    pub fn input(&self) -> Option<&Tokens> {
        self.in_register()?.input.as_ref()
    }

    pub fn output(&self) -> Option<&Option<Tokens>> {
        self.in_register()?.output.as_ref()
    }

    /// The whole register, if the operand has named one.
    pub fn chosen_register(&self) -> Option<Symbol> {
        self.in_register()?.register.whole()
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.content, Content::Const(_) | Content::Symbol(_))
    }
}

impl InRegister {
    /// Whether it only says that one register is changed, as `out("eax") _` does.
    pub fn is_clobber(&self) -> bool {
        self.input.is_none() && matches!(self.output, Some(None)) && self.register.whole().is_some()
    }
}
