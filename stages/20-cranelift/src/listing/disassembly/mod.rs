//! Reads a function's machine code back as assembly.
//!
//! Cranelift can print its instructions, but it does so before the last step, which drops needless
//! jumps and spells out some sequences. The bytes are what really runs.
//!
//! Tables and constants lie among the code. So the reading starts where the function does, and at
//! each landing pad, and follows every jump. What it never reaches is data, or a jump left over.

mod aarch64;
mod x86_64;

use std::collections::{BTreeMap, BTreeSet};

use base::{Arch, HashMap, Listing, Origin, Symbol};
use codegen::listing::Row;
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::{CompiledCode, Final, FinalizedRelocTarget, MachSrcLoc};
use mir::Syntax;

use super::Subject;
use crate::elf::landing_pads;

/// Stands in the text of an instruction for the label that it names.
const LABEL: &str = "{label}";

struct Decoded {
    length: usize,
    /// The mnemonic, a tab, and the operands.
    text: String,
    flow: Flow,
}

/// Where the processor may go after an instruction. A number is an offset in the function.
#[derive(Clone, Copy)]
enum Flow {
    Next,
    /// The same, and it reads the constant or the table there.
    Reads(usize),
    NextOr(usize),
    Jump(usize),
    /// To an entry of the table that follows it.
    Table,
    Nowhere,
}

/// The holes that the linker is to fill, by their offsets.
type Holes = HashMap<usize, (Reloc, Symbol)>;

#[derive(Default)]
struct Reading {
    instructions: BTreeMap<usize, Decoded>,
    /// The target of each entry of each table.
    entries: BTreeMap<usize, usize>,
    jump_targets: BTreeSet<usize>,
    data_labels: BTreeSet<usize>,
}

pub(super) fn listing(subject: &Subject, code: &CompiledCode, syntax: Syntax) -> Listing {
    let reading = read(subject, code, syntax);
    let lines = lines(subject, code, &reading);
    let rows = lines.iter().map(|(code, origin)| Row { code, origin: *origin, starts_loop: false });
    subject.reader.assembly(subject.clif.symbol.as_str(), &mut rows.collect::<Vec<_>>())
}

fn read(subject: &Subject, code: &CompiledCode, syntax: Syntax) -> Reading {
    let bytes = code.code_buffer();
    let holes = holes(subject, code);
    let mut x86 = x86_64::Disassembler::new(syntax);
    let mut decode = |at| match subject.reader.unit.target.arch {
        Arch::X86_64 => x86.decode(bytes, at, &holes),
        Arch::AArch64 => aarch64::decode(bytes, at, &holes),
    };

    let mut reading = Reading::default();
    reading.jump_targets.extend(landing_pads(code).into_iter().map(|(_, pad)| pad as usize));
    let mut pending: Vec<usize> = reading.jump_targets.iter().copied().chain([0]).collect();
    while let Some(at) = pending.pop() {
        if reading.instructions.contains_key(&at) {
            continue;
        }
        let decoded = decode(at);
        let next = at + decoded.length;
        let (goes_on, targets) = match decoded.flow {
            Flow::Next => (true, Vec::new()),
            Flow::Reads(data) => {
                reading.data_labels.insert(data);
                (true, Vec::new())
            }
            Flow::NextOr(target) => (true, vec![target]),
            Flow::Jump(target) => (false, vec![target]),
            Flow::Table => (false, reading.read_table(code, next)),
            Flow::Nowhere => (false, Vec::new()),
        };
        reading.jump_targets.extend(&targets);
        pending.extend(targets);
        if goes_on {
            pending.push(next);
        }
        reading.instructions.insert(at, decoded);
    }
    reading.add_dead_jumps(bytes.len(), decode);
    reading
}

impl Reading {
    /// Cranelift makes a jump to a jump go straight to the end, and may leave the second where it is.
    fn add_dead_jumps(&mut self, size: usize, mut decode: impl FnMut(usize) -> Decoded) {
        let mut ends: Vec<usize> =
            self.instructions.iter().map(|(at, it)| at + it.length).collect();
        while let Some(at) = ends.pop() {
            let is_data = self.entries.contains_key(&at) || self.data_labels.contains(&at);
            if at >= size || is_data || self.instructions.contains_key(&at) {
                continue;
            }
            let decoded = decode(at);
            if let Flow::Jump(target) = decoded.flow
                && self.instructions.contains_key(&target)
            {
                ends.push(at + decoded.length);
                self.jump_targets.insert(target);
                self.instructions.insert(at, decoded);
            }
        }
    }

    /// An entry is the distance from the start of the table to a block. The table ends where the
    /// code of its instruction in the IR does.
    fn read_table(&mut self, code: &CompiledCode, start: usize) -> Vec<usize> {
        let end = stretch_at(code, start - 1).map_or(start, |stretch| stretch.end as usize);
        let (entries, _) = code.code_buffer()[start..end].as_chunks();
        let target = |&entry| start.strict_add_signed(i32::from_le_bytes(entry) as isize);
        let targets: Vec<usize> = entries.iter().map(target).collect();
        self.entries.extend((start..).step_by(size_of::<i32>()).zip(targets.iter().copied()));
        targets
    }
}

fn holes(subject: &Subject, code: &CompiledCode) -> Holes {
    let mut holes = Holes::default();
    for hole in code.buffer.relocs() {
        if let FinalizedRelocTarget::ExternalName(name) = &hole.target {
            let symbol = subject.symbols.target(&subject.clif.ir, name).name();
            holes.insert(hole.offset as usize, (hole.kind, symbol));
        }
    }
    holes
}

/// The run of bytes that came from one place in the source.
fn stretch_at(code: &CompiledCode, offset: usize) -> Option<&MachSrcLoc<Final>> {
    let stretches = code.buffer.get_srclocs_sorted();
    let found = stretches.get(stretches.partition_point(|it| it.end as usize <= offset))?;
    (found.start as usize <= offset).then_some(found)
}

/// Every byte of the function, in order, under labels like LLVM's.
fn lines(
    subject: &Subject,
    code: &CompiledCode,
    reading: &Reading,
) -> Vec<(String, Option<Origin>)> {
    let function = subject.number;
    let data = (0..)
        .zip(&reading.data_labels)
        .map(|(number, &at)| (at, format!(".LCPI{function}_{number}")));
    let blocks = (1..)
        .zip(&reading.jump_targets)
        .map(|(number, &at)| (at, format!(".LBB{function}_{number}")));
    let labels: HashMap<usize, String> = data.chain(blocks).collect();

    let mut lines = vec![(format!("{}:", subject.clif.symbol), None)];
    let bytes = code.code_buffer();
    let mut at = 0;
    let mut last_label = "";
    while at < bytes.len() {
        if let Some(label) = labels.get(&at) {
            lines.push((format!("{label}:"), None));
            last_label = label;
        }

        let (length, text) = if let Some(Decoded { length, text, flow }) =
            reading.instructions.get(&at)
        {
            match flow {
                Flow::Reads(named) | Flow::NextOr(named) | Flow::Jump(named) => {
                    (*length, text.replace(LABEL, &labels[named]))
                }
                Flow::Next | Flow::Table | Flow::Nowhere => (*length, text.clone()),
            }
        } else if let Some(target) = reading.entries.get(&at) {
            (size_of::<i32>(), format!(".long\t{}-{last_label}", labels[target]))
        } else {
            let is_data =
                |at: &usize| !labels.contains_key(at) && !reading.instructions.contains_key(at);
            let length = 1 + (at + 1..bytes.len()).take_while(is_data).count();
            let numbers: Vec<String> = bytes[at..][..length].iter().map(u8::to_string).collect();
            (length, format!(".byte\t{}", numbers.join(", ")))
        };
        lines.push((text, stretch_at(code, at).and_then(|stretch| subject.origin(stretch.loc))));
        at += length;
    }
    lines
}
