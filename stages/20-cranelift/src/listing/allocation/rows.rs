//! One line of either half of the listing, and the words that both halves use.

use base::{Class, Listing, Noise, Origin, Printer, Reason};
use codegen::listing::{at, words};
use cranelift_codegen::ir::{ExternalName, UserExternalNameRef};
use regalloc2::Allocation;

use super::Story;
use super::code::{IN_ARGUMENTS, Virtual, numbers};
use crate::listing::Subject;

#[derive(Default)]
pub(super) struct Row {
    pub(super) gutter: String,
    /// A label or an instruction. A row that has only remarks is a title.
    pub(super) code: String,
    pub(super) is_label: bool,
    pub(super) remarks: Vec<String>,
    pub(super) origin: Option<Origin>,
    pub(super) noise: Option<Noise>,
    pub(super) reasons: Vec<Reason>,
}

/// Where the remarks start, unless the code is longer.
const COLUMN: usize = 36;

impl Row {
    pub(super) fn title(text: String) -> Row {
        Row { remarks: vec![text], ..Row::default() }
    }
}

pub(super) fn listing(subject: &Subject, rows: Vec<Row>) -> Listing {
    let mut listing = subject.reader.function(subject.clif.symbol.as_str(), ";", |out| {
        for row in &rows {
            out.noisy(row.noise, |out| print(out, row));
        }
    });
    // The heading is the one line that is not a row.
    for (line, row) in listing.lines.iter_mut().skip(1).zip(rows) {
        line.reasons = row.reasons;
    }
    listing
}

fn print(out: &mut Printer, row: &Row) {
    if row.code.is_empty() {
        out.comment(format_args!("; {}", row.remarks.concat())).newline();
        return;
    }
    let indent = if row.is_label { "" } else { "  " };
    let gap = if row.gutter.is_empty() { "" } else { " " };
    out.label(format_args!("{}{gap}{indent}", row.gutter));

    at(out, row.origin, |out| {
        for (position, word) in words(&row.code).enumerate() {
            out.text(class_of(position, word), word);
        }
        if !row.remarks.is_empty() {
            let padding = COLUMN.saturating_sub(indent.len() + row.code.chars().count());
            out.comment(format_args!("{:padding$}  ; {}", "", row.remarks.join("; ")));
        }
        out.newline();
    });
}

fn class_of(position: usize, word: &str) -> Class {
    match word.chars().next() {
        _ if word.starts_with("block") => Class::Label,
        _ if position == 0 => Class::Keyword,
        Some('%' | 'a'..='z') => Class::Name,
        Some('$' | '#' | '0'..='9') => Class::Literal,
        _ => Class::Plain,
    }
}

impl Story<'_> {
    /// A row for the label of a block, or for one of its instructions.
    pub(super) fn row_at(&self, at: usize, code: String) -> Row {
        let is_cleanup = self.is_cleanup(self.code.instructions[at].block);
        Row {
            code,
            origin: self.origin_at(at),
            noise: is_cleanup.then_some(Noise::Cleanup),
            ..Row::default()
        }
    }

    pub(super) fn origin_at(&self, at: usize) -> Option<Origin> {
        self.subject.origin(self.subject.clif.ir.srcloc(self.code.instructions[at].in_ir?))
    }

    /// A block on an edge goes with the one that it leads to.
    fn is_cleanup(&self, block: usize) -> bool {
        let block = &self.code.blocks[block];
        match (block.in_ir, &block.successors[..]) {
            (Some(own), _) => self.subject.cleanup.contains(&own),
            (None, [(next, _)]) => self.is_cleanup(*next),
            (None, _) => false,
        }
    }

    /// Cranelift's text of an instruction, with names for its numbers. `block` spells a jump's target.
    pub(super) fn readable(&self, text: &str, block: impl Fn(usize) -> String) -> String {
        let mut readable = String::new();
        let text = with_named_offsets(text);
        let mut rest = text.as_str();
        while let Some((start, opening)) =
            first_of(rest, &["MachLabel(", "label", "User(userextname", "userextname"])
        {
            let after = &rest[start + opening.len()..];
            let Some(number) = numbers(after).next() else { break };
            readable += &rest[..start];
            if opening.ends_with("name") {
                let name = ExternalName::user(UserExternalNameRef::from_u32(number as u32));
                readable += self.subject.name_of(&name).0;
            } else {
                readable += &block(number);
            }
            let closing = usize::from(opening.contains('('));
            rest = &after[number.to_string().len() + closing..];
        }
        readable + rest
    }

    /// The function that an instruction calls, if it is a call of a known one.
    pub(super) fn callee(&self, at: usize) -> Option<&str> {
        let call = Some(&self.code.instructions[at]).filter(|it| it.is_call())?;
        Some(self.subject.outside_name(call.in_ir?)?.0)
    }

    /// On Arm, the text of a call does not say.
    pub(super) fn name_callee(&self, at: usize, row: &mut Row) {
        if let Some(name) = self.callee(at).filter(|name| !row.code.contains(name)) {
            row.remarks.push(name.to_owned());
        }
    }

    /// `%r12`, `x19`, or `the stack`.
    pub(super) fn place_name(&self, place: Allocation) -> String {
        match place.as_reg() {
            Some(register) => self.isa.pretty_print_reg(register.into(), 8),
            None => "the stack".to_owned(),
        }
    }

    /// The variable that a register holds, or else its number.
    pub(super) fn value_name(&self, register: Virtual) -> String {
        self.code.names.get(&register).map_or_else(|| format!("%v{register}"), ToString::to_string)
    }
}

/// Cranelift prints an instruction before it has worked out where the parts of the frame start.
fn with_named_offsets(text: &str) -> String {
    let [on_x86, on_arm] = IN_ARGUMENTS;
    text.replace("<offset:1>+(", "slots(")
        .replace("<offset:1>", "slots")
        .replace(on_x86, "end_of_arguments-")
        .replace(on_arm, "[sp, #end_of_arguments-")
}

/// Where the earliest of some words is.
fn first_of<'w>(text: &str, words: &[&'w str]) -> Option<(usize, &'w str)> {
    words.iter().filter_map(|&word| Some((text.find(word)?, word))).min()
}
