//! What one instruction does, in a line.
//!
//! ```text
//! addl    (%rdi,%rcx,4), %eax              eax = eax + memory[rdi + 4*rcx]
//! ldr     w8, [x0, x9, lsl #2]             w8 = memory[x0 + (x9 << 2)]
//! ```
//!
//! Each processor has a pattern for each instruction that is known, and of any other nothing is said.

mod aarch64;
mod x86_64;

use base::listing::{Line, Segment};
use base::{Arch, Class, Listing, Noise};
use unicode_width::UnicodeWidthStr;

/// Where the meanings start, unless an instruction is longer.
const COLUMN: usize = 48;

/// What the instruction on a line of `asm` does. `None` for any other line.
pub fn instruction_meaning(arch: Arch, line: &Line) -> Option<String> {
    if line.noise == Some(Noise::Directive) {
        return None;
    }
    let from_mnemonic = line.segments.iter().skip_while(|segment| segment.class != Class::Keyword);
    let code = from_mnemonic.take_while(|segment| segment.class != Class::Comment);
    let text: String = code.map(|segment| segment.text.as_str()).collect();
    match arch {
        Arch::X86_64 => x86_64::meaning(&text),
        Arch::AArch64 => aarch64::meaning(&text),
    }
}

/// Ends each instruction with its meaning, unless it has a comment already.
pub fn add_instruction_meanings(arch: Arch, listing: &mut Listing) {
    for line in &mut listing.lines {
        let Some(last) = line.segments.last().filter(|last| last.class != Class::Comment) else {
            continue;
        };
        let Some(meaning) = instruction_meaning(arch, line) else { continue };
        let padding = COLUMN.saturating_sub(line.margin().len() + line.text().width());
        let text = format!("{:padding$}  {} {meaning}", "", arch.comment_sign());
        line.segments.push(Segment {
            text,
            class: Class::Comment,
            anchor: last.anchor,
            link: None,
        });
    }
}

/// Patterns, each after the names that it is for, with spaces between them.
type Table = &'static [(&'static str, &'static str)];

fn look_up(table: Table, name: &str) -> Option<&'static str> {
    let entry = table.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    entry.map(|&(_, pattern)| pattern)
}
