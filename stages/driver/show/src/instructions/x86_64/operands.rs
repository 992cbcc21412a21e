//! Reads an instruction in either syntax.
//!
//! ```text
//! subl    8(%rdi,%rcx,4), %eax                    AT&T: sigils, and the destination last
//! sub     eax, dword ptr [rdi + 4*rcx + 8]        Intel
//! ```

use std::fmt;

pub(super) struct Instruction<'a> {
    /// With the letter for its width, if AT&T's syntax gives it one. A `rep` is part of it.
    pub(super) name: String,
    /// The destination first.
    pub(super) operands: Vec<Operand<'a>>,
}

#[derive(PartialEq)]
pub(super) enum Operand<'a> {
    Register(&'a str),
    /// A number, a label or a symbol.
    Constant(&'a str),
    /// Only Intel's syntax gives the width here.
    Memory {
        address: String,
        bits: Option<u32>,
    },
}

impl<'a> Instruction<'a> {
    /// `None` for one of AVX-512 with a mask or a broadcast, which change what it does.
    pub(super) fn parse(text: &'a str) -> Option<Instruction<'a>> {
        if text.contains('{') {
            return None;
        }
        let repeated = text.strip_prefix("rep ").or(text.strip_prefix("rep;"));
        let text = repeated.unwrap_or(text).trim();
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let name = if repeated.is_some() { format!("rep-{name}") } else { name.to_owned() };

        let written = split_at_commas(rest);
        let is_att = rest.contains('%') || rest.trim_start().starts_with('$');
        let operands = if is_att {
            written.into_iter().rev().map(att_operand).collect()
        } else {
            written.into_iter().map(intel_operand).collect()
        };
        Some(Instruction { name, operands })
    }

    /// Whether its two sources are one register.
    pub(super) fn has_equal_sources(&self) -> bool {
        matches!(&self.operands[..], [.., first @ Operand::Register(_), second] if first == second)
    }
}

/// Those in `(%rdi,%rcx,4)` do not count.
fn split_at_commas(text: &str) -> Vec<&str> {
    let mut is_in_brackets = false;
    let pieces = text.split(|character| {
        is_in_brackets = character == '(' || (is_in_brackets && character != ')');
        character == ',' && !is_in_brackets
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

fn att_operand(text: &str) -> Operand<'_> {
    // A star marks the operand of a jump as holding the address to go to.
    let text = text.trim_start_matches('*');
    if let Some(number) = text.strip_prefix('$') {
        return Operand::Constant(number);
    }
    let (segment, place) = text.split_once(':').unwrap_or(("", text));
    if segment.is_empty()
        && let Some(register) = place.strip_prefix('%')
    {
        return Operand::Register(register);
    }

    let (offset, registers) = place.rsplit_once('(').unwrap_or((place, ""));
    let mut parts = registers.trim_end_matches(')').split(',').map(|it| it.trim_start_matches('%'));
    let base = parts.next().unwrap_or_default();
    let index = parts.next().unwrap_or_default();
    let scaled = parts.next().map_or(index.to_owned(), |scale| format!("{scale}*{index}"));

    let terms: Vec<&str> =
        [base, &scaled, offset].into_iter().filter(|it| !it.is_empty()).collect();
    memory(segment.trim_start_matches('%'), &terms.join(" + ").replace("+ -", "- "), None)
}

fn intel_operand(text: &str) -> Operand<'_> {
    let Some((before, address)) = text.split_once('[') else {
        let is_register = text.starts_with(|first: char| first.is_ascii_lowercase())
            && text.len() <= "xmm15".len()
            && text.chars().all(|character| character.is_ascii_alphanumeric());
        return if is_register { Operand::Register(text) } else { Operand::Constant(text) };
    };
    let widths = [("byte", 8), ("word", 16), ("dword", 32), ("qword", 64)];
    let width = widths.into_iter().find(|(word, _)| before.starts_with(word));
    let segment = before.rsplit(' ').next().unwrap_or_default().trim_end_matches(':');
    memory(segment, address.trim_end_matches(']'), width.map(|(_, bits)| bits))
}

fn memory<'a>(segment: &str, address: &str, bits: Option<u32>) -> Operand<'a> {
    // An address that is counted from the instruction itself is simply that of its symbol.
    let address = match address.strip_prefix("rip + ") {
        Some(symbol) if symbol.contains("@GOTPCREL") => {
            "the symbol's slot in the table of addresses"
        }
        Some(symbol) if symbol.contains("_ZN") => "the symbol's address",
        Some(symbol) => symbol,
        None => address,
    };
    let start = if segment == "fs" { "this thread's block + " } else { "" };
    Operand::Memory { address: format!("{start}{address}"), bits }
}

impl Operand<'_> {
    pub(super) fn address(&self) -> Option<String> {
        let Operand::Memory { address, .. } = self else { return None };
        Some(address.clone())
    }

    /// The width of a register for integers, or of memory if that was written.
    pub(super) fn bits(&self) -> Option<u32> {
        match *self {
            Operand::Register(name) if name.ends_with(['l', 'h', 'b']) => Some(8),
            Operand::Register(name) if name.starts_with('e') || name.ends_with('d') => Some(32),
            Operand::Register(name) if name.starts_with('r') && !name.ends_with('w') => Some(64),
            Operand::Register(_) => Some(16),
            Operand::Memory { bits, .. } => bits,
            Operand::Constant(_) => None,
        }
    }

    /// The width of a register for vectors.
    pub(super) fn vector_bits(&self) -> Option<u32> {
        let Operand::Register(name) = self else { return None };
        let widths = [("xmm", 128), ("ymm", 256), ("zmm", 512)];
        widths.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map(|(_, bits)| bits)
    }
}

impl fmt::Display for Operand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Operand::Constant(symbol) if symbol.contains("_ZN") => write!(f, "the function"),
            Operand::Constant(text) => write!(f, "{}", text.trim_end_matches("@PLT")),
            Operand::Register(name) => write!(f, "{name}"),
            Operand::Memory { address, .. } => write!(f, "memory[{address}]"),
        }
    }
}
