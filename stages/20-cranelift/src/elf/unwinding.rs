//! The tables that let a panic leave a function.
//!
//! ```text
//! .eh_frame            for each function: how to find its caller's registers, at any instruction
//! .gcc_except_table    for each function that has landing pads: which call has which
//! ```
//!
//! Cranelift works out the first. The unwinder reads that, and leaves the second to a function that
//! the first names, the *personality*. Ours is the one that GCC has for C.

use base::Symbol;
use base::target::POINTER_SIZE;
use cranelift_codegen::isa::unwind::UnwindInfo;
use cranelift_codegen::{CompiledCode, FinalizedMachExceptionHandler};
use gimli::write::{CieId, CommonInformationEntry, EhFrame, EndianVec, FrameTable, Writer};
use gimli::{DW_EH_PE_indirect, DW_EH_PE_omit, DW_EH_PE_pcrel, DW_EH_PE_sdata4, DW_EH_PE_uleb128};
use gimli::{DwEhPe, LittleEndian};
use mir::unit::Linkage;
use object::write::{SectionId, StandardSection, SymbolId};
use object::{SectionKind, SymbolKind};

use super::ObjectFile;
use super::tables::{Addresses, Table};
use crate::machine::Machine;
use crate::translate::Target;

/// An address is written as its distance, which stays the same wherever the program is loaded.
const NEAR: DwEhPe = DwEhPe(DW_EH_PE_pcrel.0 | DW_EH_PE_sdata4.0);

pub(super) struct Frames {
    table: FrameTable,
    addresses: Addresses,
    /// What all functions have in common.
    common: CommonInformationEntry,
    /// The same for those with landing pads, and the section that lists the pads.
    with_pads: Option<(CieId, SectionId)>,
}

impl Frames {
    pub(super) fn new(machine: &Machine) -> Frames {
        let mut common = machine.isa.create_systemv_cie().expect("every target is a Unix");
        common.fde_address_encoding = NEAR;
        Frames {
            table: FrameTable::default(),
            addresses: Addresses::default(),
            common,
            with_pads: None,
        }
    }
}

impl ObjectFile<'_> {
    /// The function is found by its section. In a shared library its name could turn out to be
    /// another library's, and so not near.
    pub(super) fn add_frame(&mut self, machine: &Machine, own: SectionId, code: &CompiledCode) {
        let Ok(Some(UnwindInfo::SystemV(rules))) = code.create_unwind_info(&*machine.isa) else {
            base::bug!("Cranelift should describe every frame")
        };
        let mut frame = rules.to_fde(self.frames.addresses.of(self.object.section_symbol(own), 0));

        let pads = landing_pads(code);
        let common = if pads.is_empty() {
            self.frames.table.add_cie(self.frames.common.clone())
        } else {
            let (common, section) = self.prepare_for_pads();
            let list = list_of_pads(&pads).expect("memory takes any bytes");
            let start = self.object.append_section_data(section, &list, 1);
            frame.lsda = Some(self.frames.addresses.of(self.object.section_symbol(section), start));
            common
        };
        self.frames.table.add_fde(common, frame);
    }

    fn prepare_for_pads(&mut self) -> (CieId, SectionId) {
        if let Some(prepared) = self.frames.with_pads {
            return prepared;
        }
        let personality = self.pointer_to_personality();
        let mut common = self.frames.common.clone();
        common.personality =
            Some((NEAR | DW_EH_PE_indirect, self.frames.addresses.of(personality, 0)));
        common.lsda_encoding = Some(NEAR);

        let section = self.new_section(".gcc_except_table", SectionKind::ReadOnlyData);
        *self.frames.with_pads.insert((self.frames.table.add_cie(common), section))
    }

    /// The personality is in a shared library, and so not near. A word that holds its address is.
    fn pointer_to_personality(&mut self) -> SymbolId {
        let pointer =
            self.define(Symbol::new(".Lpersonality"), Linkage::Internal, SymbolKind::Data);
        let section = self.new_section(".data.rel.ro", SectionKind::ReadOnlyDataWithRel);
        self.object.add_symbol_data(pointer, section, &[0; POINTER_SIZE as usize], POINTER_SIZE);

        let personality = self.symbol(Target::Symbol(Symbol::new("__gcc_personality_v0")));
        self.relocate(section, 0, self.absolute(8), personality, 0);
        pointer
    }

    pub(super) fn write_frames(&mut self) {
        let mut written = EhFrame(Table::default());
        self.frames.table.write_eh_frame(&mut written).expect("each rule can be written");
        if written.0.is_empty() {
            return;
        }
        let section = self.object.section_id(StandardSection::EhFrame);
        self.object.append_section_data(section, &[], POINTER_SIZE);
        let addresses = std::mem::take(&mut self.frames.addresses);
        self.add_table(section, &written.0, &addresses, &[]);
    }
}

/// For each call that has a pad: the offset that the call returns to, and that of the pad.
pub(crate) fn landing_pads(code: &CompiledCode) -> Vec<(u32, u32)> {
    let mut pads = Vec::new();
    for call in code.buffer.call_sites() {
        if let [FinalizedMachExceptionHandler::Default(pad)] = *call.exception_handlers {
            pads.push((call.ret_addr, pad));
        }
    }
    pads
}

/// As the personality reads it. A call that is not in the list has no pad.
fn list_of_pads(pads: &[(u32, u32)]) -> gimli::write::Result<Vec<u8>> {
    let mut entries = EndianVec::new(LittleEndian);
    for &(return_address, pad) in pads {
        // The unwinder looks up the last byte of the call, so the range is just that byte.
        let (start, length, action) = (return_address - 1, 1, 0);
        for number in [start, length, pad, action] {
            entries.write_uleb128(number.into())?;
        }
    }

    // Pads count from the start of the function, and there are no types of exception to tell apart.
    let mut list = EndianVec::new(LittleEndian);
    list.write(&[DW_EH_PE_omit.0, DW_EH_PE_omit.0, DW_EH_PE_uleb128.0])?;
    list.write_uleb128(entries.len() as u64)?;
    list.write(entries.slice())?;
    Ok(list.into_vec())
}
