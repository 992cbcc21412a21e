//! The macros that `macro_rules!` could not express, because they need to know where they are,
//! read a file or look inside a literal.
//!
//! Most macros get their arguments unexpanded. Some of these need a string, and so expand an
//! argument *eagerly*, before themselves: `include_str!(concat!("a", ".txt"))`.

mod assembly;
mod conditions;
mod format_args;
mod format_folding;
mod format_string;
mod format_suggestions;

use base::{Diagnostic, Expansion, Interned, Span, Symbol};
use query::InputQueries;
use syntax::SyntaxQueries;
use syntax::ast::*;
use syntax::token::{Specifier, TokenTree, stringify};

use self::assembly::Macro;
pub(crate) use self::format_string::Problem;
use crate::errors::builtin as errors;
use crate::expander::{Attempt, Expander, Stop};
use crate::module_files::file_beside;
use crate::quote::{Quote, Tokens};

/// A call of a built-in macro, and all that is needed to expand it.
struct Builtin<'a, 'cx> {
    expander: &'a mut Expander<'cx>,
    call: &'a MacroCall,
    name: Symbol,
    attempt: Attempt<'a>,
    quote: Quote<'cx>,
}

pub(crate) fn expand(
    expander: &mut Expander,
    call: &MacroCall,
    expansion: Interned<Expansion>,
    attempt: Attempt,
) -> Result<Tokens, Stop> {
    let cx = expander.cx;
    let name = expansion.macro_name;
    let quote = Quote::new(cx, expansion);
    let mut builtin = Builtin { expander, call, name, attempt, quote };

    let tokens = match name.as_str() {
        // This one gives reasons of its own.
        "format_args" => return builtin.format_args(),
        "asm" => return builtin.asm(Macro::Inline),
        "naked_asm" => return builtin.asm(Macro::Naked),
        "global_asm" => return builtin.asm(Macro::Global),
        "concat" => builtin.concat()?,
        "stringify" => quote.string(&stringify(&call.arguments.trees)),
        "line" | "column" | "file" | "module_path" => builtin.whereabouts()?,
        "cfg" => quote.text(&builtin.holds(&call.arguments.trees)?.to_string()),
        "cfg_select" => builtin.cfg_select()?,
        "env" => builtin.env()?,
        "option_env" => builtin.option_env()?,
        "include" | "include_str" | "include_bytes" => builtin.include()?,
        "compile_error" => {
            let message = builtin.strings(1..=1)?[0];
            return Err(errors::as_written(message, call.span).into());
        }
        _ => return Err(errors::unknown_macro(name, call.span).into()),
    };
    // Such a call in the body of `assert!` is not the reader's, and leaves no line to be told at.
    if !call.span.is_from_library_macro() {
        cx.journal().applied(call.span, || {
            let arguments = stringify(&call.arguments.trees);
            format!("`{name}!({arguments})` is built in, so the compiler works it out")
        });
    }
    Ok(tokens)
}

impl<'a> Builtin<'a, '_> {
    /// Splits the arguments at the commas that are not inside an expression.
    fn arguments(&self) -> Result<Vec<&'a [TokenTree]>, Diagnostic> {
        let mut arguments = Vec::new();
        let mut rest = &self.call.arguments.trees[..];
        while !rest.is_empty() {
            // A format argument's name may be a keyword, so `name =` is not left to the parser.
            let name = if format_args::name_of(rest).is_some() { 2 } else { 0 };
            let length = name + self.measure_expr(&rest[name..])?;
            arguments.push(&rest[..length]);
            rest = match &rest[length..] {
                [comma, after @ ..] if comma.is(",") => after,
                [other, ..] => {
                    return Err(errors::missing_comma(other.span()));
                }
                [] => &[],
            };
        }
        Ok(arguments)
    }

    /// How many of `trees` make the expression that they start with.
    fn measure_expr(&self, trees: &[TokenTree]) -> Result<usize, Diagnostic> {
        let cx = self.expander.cx;
        cx.parser().measure(cx, trees, self.call.arguments.span.last_byte(), Specifier::Expr)
    }

    fn expand_eagerly(&mut self, argument: &[TokenTree]) -> Result<Box<Expr>, Stop> {
        self.expander.expand_eagerly(argument, self.call.span, self.attempt)
    }

    /// The text of an argument that must be a string, once the macros in it are expanded.
    fn string(&mut self, argument: &[TokenTree]) -> Result<(Symbol, Span), Stop> {
        let expr = self.expand_eagerly(argument)?;
        let ExprKind::Literal(Literal::Str(text)) = expr.kind else {
            return Err(errors::no_string_literal(expr.span).into());
        };
        Ok((text, expr.span))
    }

    fn strings(&mut self, count: std::ops::RangeInclusive<usize>) -> Result<Vec<Symbol>, Stop> {
        let arguments = self.arguments()?;
        if !count.contains(&arguments.len()) {
            return Err(errors::wrong_count(self.name, arguments.len(), self.call.span).into());
        }
        arguments.into_iter().map(|argument| Ok(self.string(argument)?.0)).collect()
    }

    fn concat(&mut self) -> Result<Tokens, Stop> {
        let mut text = String::new();
        for argument in self.arguments()? {
            let expr = self.expand_eagerly(argument)?;
            text += &literal_text(&expr).ok_or_else(|| errors::cannot_concat(expr.span))?;
        }
        Ok(self.quote.string(&text))
    }

    /// Inside another macro these give the place of its call, which is what the user can see.
    fn whereabouts(&mut self) -> Result<Tokens, Stop> {
        self.strings(0..=0)?;
        let site = self.call.span.source_call_site();
        let file = self
            .expander
            .cx
            .source_file(site.file)
            .map_err(|cause| errors::no_source(self.name, &cause, self.call.span))?;
        Ok(match self.name.as_str() {
            "line" => self.quote.text(&format!("{}u32", file.position(site.start).line)),
            "column" => self.quote.text(&format!("{}u32", file.position(site.start).column)),
            "file" => self.quote.string(file.shown_name.as_str()),
            _ => self.quote.string(&self.attempt.surroundings.module.name),
        })
    }

    fn env(&mut self) -> Result<Tokens, Stop> {
        let arguments = self.strings(1..=2)?;
        let variable = arguments[0];
        if let Some(value) = self.expander.cx.environment_variable(variable) {
            return Ok(self.quote.string(value.as_str()));
        }
        match arguments.get(1) {
            Some(&message) => Err(errors::as_written(message, self.call.span).into()),
            None => Err(errors::no_variable(self.name, variable, self.call.span).into()),
        }
    }

    fn option_env(&mut self) -> Result<Tokens, Stop> {
        let variable = self.strings(1..=1)?[0];
        let quote = self.quote;
        Ok(match self.expander.cx.environment_variable(variable) {
            Some(value) => {
                quote.with("$crate::option::Option::Some($0)", &[&quote.string(value.as_str())])
            }
            None => quote.text("$crate::option::Option::<&'static str>::None"),
        })
    }

    fn include(&mut self) -> Result<Tokens, Stop> {
        let cx = self.expander.cx;
        let file = file_beside(self.call.span, self.strings(1..=1)?[0]);
        let unreadable =
            |cause: String| errors::unreadable(self.name, file, &cause, self.call.span);

        if self.name == "include" {
            cx.source_file(file).map_err(unreadable)?;
            return Ok(cx.tokens(file).trees.to_vec());
        }
        let bytes = cx.file_bytes(file).map_err(unreadable)?;
        if self.name == "include_bytes" {
            return Ok(self.quote.text(&Literal::ByteStr(bytes.to_vec()).to_string()));
        }
        let text = str::from_utf8(&bytes).map_err(|cause| unreadable(cause.to_string()))?;
        Ok(self.quote.string(text))
    }
}

/// What `concat!` makes of a literal, which may be a negative number.
fn literal_text(expr: &Expr) -> Option<String> {
    if let ExprKind::Unary(UnaryOp::Neg, number) = &expr.kind
        && let ExprKind::Literal(Literal::Integer(..) | Literal::Float(..)) = number.kind
    {
        return Some(format!("-{}", literal_text(number)?));
    }
    let ExprKind::Literal(literal) = &expr.kind else { return None };
    match literal {
        Literal::Str(text) | Literal::Float(text, _) => Some(text.to_string()),
        Literal::Integer(value, _) => Some(value.to_string()),
        Literal::Char(value) => Some(value.to_string()),
        Literal::Bool(value) => Some(value.to_string()),
        Literal::Byte(_) | Literal::ByteStr(_) | Literal::CStr(_) => None,
    }
}
