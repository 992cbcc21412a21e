//! Checks that the arguments of an `asm!` can all hold at once.

use base::{Diagnostic, Span};

use super::Macro;
use super::operands::{Arguments, Content, InRegister, Operand};
use crate::errors::assembly as errors;

impl Arguments {
    pub fn check(&self, call: Span) -> Result<(), Diagnostic> {
        if self.lines.is_empty() && !self.has_skipped_line {
            return Err(errors::no_template(call));
        }
        for (position, operand) in self.operands.iter().enumerate() {
            operand.check_against(&self.operands[..position])?;
        }
        if self.kind != Macro::Inline {
            self.check_without_compiled_code(call)?;
        }
        if self.labels().next().is_some() && self.has_result() {
            return Err(errors::label_with_output(call));
        }
        match self.broken_rule() {
            Some(rule) => Err(errors::contradiction(rule, call)),
            None => Ok(()),
        }
    }

    /// With no code of the compiler's around them, instructions have nobody to share registers with.
    fn check_without_compiled_code(&self, call: Span) -> Result<(), Diagnostic> {
        if let Some(operand) = self.operands.iter().find(|operand| !operand.is_constant()) {
            return Err(errors::only_in_asm("this kind of operand", operand.span));
        }
        if self.makes_calls {
            return Err(errors::only_in_asm("`clobber_abi`", call));
        }
        match self.options.iter().find(|&&option| option != "att_syntax" && option != "raw") {
            Some(option) => Err(errors::only_in_asm(&format!("the option `{option}`"), call)),
            None => Ok(()),
        }
    }

    fn has_result(&self) -> bool {
        self.operands.iter().any(|operand| matches!(operand.output(), Some(Some(_))))
    }

    fn broken_rule(&self) -> Option<&'static str> {
        let mut outputs = self.operands.iter().filter(|operand| operand.output().is_some());
        let has_labels = self.labels().next().is_some();
        let rule = if self.has("nomem") && self.has("readonly") {
            "`nomem` and `readonly` exclude each other"
        } else if self.has("pure") && !self.has("nomem") && !self.has("readonly") {
            "`pure` needs `nomem` or `readonly`"
        } else if self.has("pure") && !self.has_result() {
            "`pure` instructions must have an output"
        } else if self.has("noreturn") && !has_labels && outputs.clone().next().is_some() {
            "`noreturn` instructions can have no output"
        } else if self.makes_calls && outputs.any(|operand| operand.chosen_register().is_none()) {
            "each output must name its register when there is a `clobber_abi`"
        } else {
            return None;
        };
        Some(rule)
    }
}

impl Operand {
    fn is_positional(&self) -> bool {
        self.name.is_none() && self.chosen_register().is_none()
    }

    fn check_against(&self, earlier: &[Operand]) -> Result<(), Diagnostic> {
        let has_taken_name = self.name.is_some() && earlier.iter().any(|it| it.name == self.name);
        let is_too_late = self.is_positional() && !earlier.iter().all(Operand::is_positional);
        let is_named_twice = self.name.is_some() && self.chosen_register().is_some();
        if has_taken_name || is_too_late || is_named_twice {
            return Err(errors::misplaced_operand(self.span));
        }

        let Content::Register(this) = &self.content else { return Ok(()) };
        if this.register.is_only_a_clobber() && !this.is_clobber() {
            return Err(errors::only_a_clobber(self.span));
        }
        let collides =
            |other: &Operand| matches!(&other.content, Content::Register(it) if this.collides(it));
        if earlier.iter().any(collides) { Err(errors::register_taken(self.span)) } else { Ok(()) }
    }
}

impl InRegister {
    /// An `out` may be written while the inputs are still being read.
    fn holds_register_at_start(&self) -> bool {
        self.input.is_some() || !self.is_late
    }

    fn collides(&self, other: &InRegister) -> bool {
        let at_start = self.holds_register_at_start() && other.holds_register_at_start();
        let at_end = self.output.is_some() && other.output.is_some();
        let whole = self.register.whole();
        whole.is_some() && whole == other.register.whole() && (at_start || at_end)
    }
}
