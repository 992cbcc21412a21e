//! Says what an `asm!` says in the way that LLVM wants to hear it.
//!
//! ```text
//! "mov {0:e}, {1:e}", out(reg) a, in(reg) b      =>      "mov ${0:k}, ${1:k}"    "=&r,r,~{memory}"
//! ```
//!
//! LLVM numbers the outputs first, and then the inputs. An `inout` is one of each, and its input
//! asks for "the same register as output 0".

use base::{Diagnostic, HashSet, Span};

use super::operands::{Arguments, Operand};
use super::registers::changed_by_a_call;
use crate::errors::assembly as errors;

/// The instructions, with LLVM's placeholders.
pub(super) fn for_llvm(arguments: &Arguments) -> Result<String, Diagnostic> {
    let mut filler = Filler { operands: &arguments.operands, next: 0, used: HashSet::default() };
    let mut lines = Vec::new();
    for &(line, at) in &arguments.lines {
        let line = line.as_str().replace('$', "$$");
        lines.push(if arguments.has("raw") { line } else { filler.fill(&line, at)? });
    }

    for (position, operand) in arguments.operands.iter().enumerate() {
        if operand.register.whole().is_none() && !filler.used.contains(&position) {
            return Err(errors::unused_operand(operand.span));
        }
    }
    Ok(lines.join("\n"))
}

struct Filler<'a> {
    operands: &'a [Operand],
    /// The operand of the next `{}`.
    next: usize,
    used: HashSet<usize>,
}

impl Filler<'_> {
    fn fill(&mut self, mut line: &str, at: Span) -> Result<String, Diagnostic> {
        let mut filled = String::new();
        while let Some(brace) = line.find(['{', '}']) {
            let (before, rest) = line.split_at(brace);
            filled += before;
            if rest.starts_with("{{") || rest.starts_with("}}") {
                filled += &rest[..1];
                line = &rest[2..];
                continue;
            }
            let placeholder = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (inside, after) = placeholder.ok_or_else(|| errors::bad_placeholder("", at))?;
            filled +=
                &self.placeholder(inside).ok_or_else(|| errors::bad_placeholder(inside, at))?;
            line = after;
        }
        Ok(filled + line)
    }

    /// `inside` is such as `0`, `sum:e` or nothing.
    fn placeholder(&mut self, inside: &str) -> Option<String> {
        let (which, modifier) = inside.split_once(':').unwrap_or((inside, ""));
        let position = match which.trim() {
            "" => {
                self.next += 1;
                self.unnamed(self.next - 1)?
            }
            which if let Ok(number) = which.parse() => self.unnamed(number)?,
            name => self.operands.iter().position(|it| it.name.is_some_and(|it| it == name))?,
        };
        self.used.insert(position);
        let modifier = self.operands[position].register.llvm_modifier(modifier.trim())?;
        Some(format!("${{{}{modifier}}}", number_for_llvm(self.operands, position)))
    }

    fn unnamed(&self, position: usize) -> Option<usize> {
        self.operands.get(position)?.name.is_none().then_some(position)
    }
}

fn number_for_llvm(operands: &[Operand], position: usize) -> usize {
    let outputs = |among: &[Operand]| among.iter().filter(|it| it.output.is_some()).count();
    let earlier = &operands[..position];
    if operands[position].output.is_some() {
        outputs(earlier)
    } else {
        outputs(operands) + earlier.iter().filter(|it| it.input.is_some()).count()
    }
}

/// One entry for each output, each input, and each other thing that the instructions may change.
pub(super) fn constraints(arguments: &Arguments) -> String {
    let operands = &arguments.operands;
    let outputs = || operands.iter().filter(|operand| operand.output.is_some());
    let mut entries = Vec::new();
    for output in outputs() {
        let early = if output.is_late { "" } else { "&" };
        entries.push(format!("={early}{}", output.register.constraint()));
    }
    for (position, input) in operands.iter().enumerate().filter(|(_, it)| it.input.is_some()) {
        entries.push(match input.output {
            Some(_) => number_for_llvm(operands, position).to_string(),
            None => input.register.constraint(),
        });
    }

    let mut changed = if arguments.makes_calls { changed_by_a_call() } else { Vec::new() };
    changed.retain(|name| outputs().all(|output| output.register.whole() != Some(name)));
    if !arguments.has("preserves_flags") {
        changed.extend(["dirflag", "fpsr", "flags"].map(str::to_owned));
    }
    if !arguments.has("nomem") {
        changed.push("memory".to_owned());
    }
    entries.extend(changed.iter().map(|name| format!("~{{{name}}}")));
    entries.join(",")
}
