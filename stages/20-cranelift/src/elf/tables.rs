//! gimli writes the tables of DWARF. This takes its bytes, and its holes, into the object.

use gimli::write::{Address, EndianVec, RelocateWriter, Relocation, RelocationTarget};
use gimli::{DW_EH_PE_pcrel, LittleEndian};
use object::write::{SectionId, SymbolId};

use super::ObjectFile;

/// The contents of one section.
#[derive(Clone, Default)]
pub(super) struct Table {
    bytes: Bytes,
    holes: Vec<Relocation>,
}

#[derive(Clone)]
struct Bytes(EndianVec<LittleEndian>);

impl Default for Bytes {
    fn default() -> Bytes {
        Bytes(EndianVec::new(LittleEndian))
    }
}

impl RelocateWriter for Table {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes.0
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes.0
    }

    fn relocate(&mut self, hole: Relocation) {
        self.holes.push(hole);
    }
}

impl Table {
    pub(super) fn is_empty(&self) -> bool {
        self.bytes.0.slice().is_empty()
    }
}

/// gimli knows a symbol by a number, which is a position in this list.
#[derive(Default)]
pub(super) struct Addresses(Vec<SymbolId>);

impl Addresses {
    pub(super) fn of(&mut self, symbol: SymbolId, offset: u64) -> Address {
        self.0.push(symbol);
        Address::Symbol { symbol: self.0.len() - 1, addend: offset.cast_signed() }
    }
}

impl ObjectFile<'_> {
    /// `others` are the sections that the table may point into.
    pub(super) fn add_table(
        &mut self,
        section: SectionId,
        table: &Table,
        addresses: &Addresses,
        others: &[(gimli::SectionId, SectionId)],
    ) {
        self.object.append_section_data(section, table.bytes.0.slice(), 1);
        for hole in &table.holes {
            let target = match hole.target {
                RelocationTarget::Symbol(number) => addresses.0[number],
                RelocationTarget::Section(wanted) => {
                    let found = others.iter().find(|&&(name, _)| name == wanted);
                    self.object.section_symbol(found.expect("it has been written").1)
                }
            };
            let is_relative = hole.eh_pe.is_some_and(|form| form.application() == DW_EH_PE_pcrel);
            let kind = if is_relative { self.relative() } else { self.absolute(hole.size) };
            self.relocate(section, hole.offset as u64, kind, target, hole.addend);
        }
    }
}
