//! The macros that `macro_rules!` could not express, because they need to know where they are,
//! read a file or look inside a literal.
//!
//! Most macros get their arguments unexpanded. Some of these need a string, and so expand an
//! argument *eagerly*, before themselves: `include_str!(concat!("a", ".txt"))`.

mod conditions;
mod format_args;
mod format_folding;
mod format_string;

use base::{Diagnostic, Expansion, Interned, Span, Symbol};
use query::InputQueries;
use syntax::SyntaxQueries;
use syntax::ast::*;
use syntax::token::{Specifier, TokenTree, stringify};

use crate::expander::{Attempt, Expander, Stop};
use crate::module_files::{directory_of, file_name};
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
    let (cx, name) = (expander.cx, expansion.macro_name);
    let quote = Quote::new(cx, expansion);
    let mut builtin = Builtin { expander, call, name, attempt, quote };
    let tokens = match name.as_str() {
        "format_args" => return builtin.format_args(),
        "concat" => builtin.concat()?,
        "stringify" => quote.string(&stringify(&call.arguments.trees)),
        "line" | "column" | "file" | "module_path" => builtin.whereabouts()?,
        "cfg" => quote.text(&builtin.holds(&call.arguments.trees)?.to_string()),
        "cfg_select" => builtin.cfg_select()?,
        "env" | "option_env" => builtin.environment()?,
        "include" | "include_str" | "include_bytes" => builtin.include()?,
        "compile_error" => {
            let message = builtin.strings(1..=1)?[0];
            return Err(Diagnostic::error(call.span, message.as_str()).into());
        }
        _ => return Err(Diagnostic::unsupported(call.span, format!("the macro `{name}!`")).into()),
    };
    cx.journal().applied(call.span, || format!("`{name}!` is built in: the compiler works it out"));
    Ok(tokens)
}

impl<'a> Builtin<'a, '_> {
    fn error(&self, complaint: impl std::fmt::Display) -> Stop {
        Diagnostic::error(self.call.span, format!("`{}!` {complaint}", self.name)).into()
    }

    /// Splits the arguments at the commas that are not inside an expression.
    fn arguments(&self) -> Result<Vec<&'a [TokenTree]>, Diagnostic> {
        let (cx, end) = (self.expander.cx, self.call.arguments.span.last_byte());
        let (mut arguments, mut rest) = (Vec::new(), &self.call.arguments.trees[..]);
        while !rest.is_empty() {
            // A format argument's name may be a keyword, so `name =` is not left to the parser.
            let name = if format_args::name_of(rest).is_some() { 2 } else { 0 };
            let length = name + cx.parser().measure(cx, &rest[name..], end, Specifier::Expr)?;
            arguments.push(&rest[..length]);
            rest = match &rest[length..] {
                [comma, after @ ..] if comma.is(",") => after,
                [other, ..] => {
                    return Err(Diagnostic::error(other.span(), "expected `,` before this"));
                }
                [] => &[],
            };
        }
        Ok(arguments)
    }

    fn expand_eagerly(&mut self, argument: &[TokenTree]) -> Result<Box<Expr>, Stop> {
        self.expander.expand_eagerly(argument, self.call.span, self.attempt)
    }

    fn string(&mut self, argument: &[TokenTree]) -> Result<(Symbol, Span), Stop> {
        let expr = self.expand_eagerly(argument)?;
        match expr.kind {
            ExprKind::Literal(Literal::Str(text)) => Ok((text, expr.span)),
            _ => {
                let error = Diagnostic::error(expr.span, "expected a string literal");
                Err(error
                    .note("a macro runs before the program does, so it cannot use a value")
                    .into())
            }
        }
    }

    fn strings(&mut self, count: std::ops::RangeInclusive<usize>) -> Result<Vec<Symbol>, Stop> {
        let arguments = self.arguments()?;
        if !count.contains(&arguments.len()) {
            return Err(self.error(format!("cannot take {} arguments", arguments.len())));
        }
        arguments.into_iter().map(|argument| Ok(self.string(argument)?.0)).collect()
    }

    fn concat(&mut self) -> Result<Tokens, Stop> {
        let mut text = String::new();
        for argument in self.arguments()? {
            let expr = self.expand_eagerly(argument)?;
            let refusal =
                || Diagnostic::error(expr.span, "`concat!` joins only text, numbers and booleans");
            text += &literal_text(&expr).ok_or_else(refusal)?;
        }
        Ok(self.quote.string(&text))
    }

    /// Inside another macro these give the place of its call, which is what the user can see.
    fn whereabouts(&mut self) -> Result<Tokens, Stop> {
        self.strings(0..=0)?;
        let site = self.call.span.source_call_site();
        let file = self.expander.cx.source_file(site.file).map_err(|cause| self.error(cause))?;
        Ok(match self.name.as_str() {
            "line" => self.quote.text(&format!("{}u32", file.position(site.start).line)),
            "column" => self.quote.text(&format!("{}u32", file.position(site.start).column)),
            "file" => self.quote.string(site.file.as_str()),
            _ => self.quote.string(&self.attempt.surroundings.module.name),
        })
    }

    fn environment(&mut self) -> Result<Tokens, Stop> {
        let is_required = self.name == "env";
        let arguments = self.strings(if is_required { 1..=2 } else { 1..=1 })?;
        let quote = self.quote;
        match (self.expander.cx.environment_variable(arguments[0]), arguments.get(1)) {
            (Some(value), _) if is_required => Ok(quote.string(value.as_str())),
            (Some(value), _) => {
                Ok(quote.with("$crate::option::Option::Some($0)", &[&quote.string(value.as_str())]))
            }
            (None, Some(message)) => {
                Err(Diagnostic::error(self.call.span, message.as_str()).into())
            }
            (None, None) if is_required => {
                Err(self.error(format!("finds no variable `{}`", arguments[0])))
            }
            (None, None) => Ok(quote.text("$crate::option::Option::<&'static str>::None")),
        }
    }

    fn include(&mut self) -> Result<Tokens, Stop> {
        let (cx, relative) = (self.expander.cx, self.strings(1..=1)?[0]);
        let file = file_name(
            &directory_of(self.call.span.source_call_site().file).join(relative.as_str()),
        );
        let unreadable = |cause: String| self.error(format!("cannot read {file}: {cause}"));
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

fn literal_text(expr: &Expr) -> Option<String> {
    match &expr.kind {
        ExprKind::Literal(Literal::Str(text) | Literal::Float(text, _)) => Some(text.to_string()),
        ExprKind::Literal(Literal::Integer(value, _)) => Some(value.to_string()),
        ExprKind::Literal(Literal::Char(value)) => Some(value.to_string()),
        ExprKind::Literal(Literal::Bool(value)) => Some(value.to_string()),
        ExprKind::Unary(UnaryOp::Neg, number)
            if matches!(
                number.kind,
                ExprKind::Literal(Literal::Integer(..) | Literal::Float(..))
            ) =>
        {
            Some(format!("-{}", literal_text(number)?))
        }
        _ => None,
    }
}
