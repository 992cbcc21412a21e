//! Says what an `asm!` says in the way that LLVM wants to hear it.
//!
//! ```text
//! "mov {0:e}, {1:e}", out(reg) a, in(reg) b      =>      "mov ${0:k}, ${1:k}"    "=&r,r,~{memory}"
//! ```
//!
//! LLVM numbers the outputs first, then the inputs, and then the labels. An `inout` is one of each,
//! and its input asks for "the same register as output 0". A constant is no operand to LLVM: the
//! back end writes its value into the text.

use base::{Diagnostic, HashSet, Span, Symbol};

use super::operands::{Arguments, Content, Operand};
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
        if operand.chosen_register().is_none() && !filler.used.contains(&position) {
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

        let earlier = &self.operands[..position];
        let modifier = match (&self.operands[position].content, modifier.trim()) {
            (Content::Register(operand), written) => operand.register.llvm_modifier(written)?,
            (Content::Label(_), "") => ":l",
            (Content::Const(_) | Content::Symbol(_), "") => {
                return Some(format!("${{const:{}}}", count(earlier, Operand::is_constant)));
            }
            (Content::Label(_) | Content::Const(_) | Content::Symbol(_), _) => return None,
        };
        Some(format!("${{{}{modifier}}}", number_for_llvm(self.operands, position)))
    }

    fn unnamed(&self, position: usize) -> Option<usize> {
        self.operands.get(position)?.name.is_none().then_some(position)
    }
}

fn count(among: &[Operand], is_wanted: fn(&Operand) -> bool) -> usize {
    among.iter().filter(|operand| is_wanted(operand)).count()
}

fn number_for_llvm(operands: &[Operand], position: usize) -> usize {
    let outputs = |among| count(among, |it| it.output().is_some());
    let inputs = |among| count(among, |it| it.input().is_some());
    let labels = |among| count(among, |it| matches!(it.content, Content::Label(_)));

    let earlier = &operands[..position];
    if operands[position].output().is_some() {
        outputs(earlier)
    } else if operands[position].input().is_some() {
        outputs(operands) + inputs(earlier)
    } else {
        outputs(operands) + inputs(operands) + labels(earlier)
    }
}

/// One entry for each output, input and label, and for each other thing that may be changed.
pub(super) fn constraints(arguments: &Arguments) -> String {
    let outputs = || arguments.in_registers().map(|(_, it)| it).filter(|it| it.output.is_some());
    let mut entries = Vec::new();
    for output in outputs() {
        let early = if output.is_late { "" } else { "&" };
        entries.push(format!("={early}{}", output.register.constraint()));
    }
    for (position, input) in arguments.in_registers().filter(|(_, it)| it.input.is_some()) {
        entries.push(match input.output {
            Some(_) => number_for_llvm(&arguments.operands, position).to_string(),
            None => input.register.constraint(),
        });
    }
    entries.extend(arguments.labels().map(|_| "!i".to_owned()));

    let registers = arguments.registers;
    let mut changed =
        if arguments.makes_calls { (registers.changed_by_a_call)() } else { Vec::new() };
    changed.retain(|name| outputs().all(|it| it.register.whole() != Some(Symbol::new(name))));
    changed.extend(arguments.clobbers.iter().map(Symbol::to_string));
    if !arguments.has("preserves_flags") {
        changed.extend(registers.flags.iter().map(|&name| name.to_owned()));
    }
    if !arguments.has("nomem") {
        changed.push("memory".to_owned());
    }
    entries.extend(changed.iter().map(|name| format!("~{{{name}}}")));
    entries.join(",")
}
