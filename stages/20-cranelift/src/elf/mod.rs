//! Writes an object file: bytes in sections, symbols that name some of them, and *relocations*,
//! which are holes that the linker fills with the address of a symbol.
//!
//! The linker keeps or drops a whole section. So each function has its own, and so has each piece
//! of data that may point to a function.

mod lines;
mod tables;
mod unwinding;

use base::{Arch, HashMap, Symbol, bug};
use codegen::builder::Data;
use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::{CompiledCode, FinalizedRelocTarget};
use mir::unit::{CodegenUnit, Linkage};
use object::write::{
    self, Object, Relocation, SectionId, StandardSection, SymbolId, SymbolSection,
};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionFlags, SectionKind};
use object::{SymbolFlags, SymbolKind, SymbolScope, elf};

use crate::machine::Machine;
use crate::stubs::VARIADIC_ENTRY;
use crate::translate::{Bytes, Clif, Symbols, Target};
pub(crate) use unwinding::landing_pads;

const FUNCTION_ALIGN: u64 = 16;

pub(crate) struct ObjectFile<'a> {
    unit: &'a CodegenUnit,
    names: &'a Symbols,
    object: Object<'static>,
    symbols: HashMap<Target, SymbolId>,
    /// They are added last. Only then is it known which symbols are defined here.
    relocations: Vec<(SectionId, Relocation)>,
    frames: unwinding::Frames,
    /// Only for a debugger.
    lines: Option<lines::Lines>,
}

impl<'a> ObjectFile<'a> {
    pub(crate) fn new(unit: &'a CodegenUnit, machine: &Machine, names: &'a Symbols) -> Self {
        let architecture = match unit.target.arch {
            Arch::X86_64 => Architecture::X86_64,
            Arch::AArch64 => Architecture::Aarch64,
        };
        let mut object = Object::new(BinaryFormat::Elf, architecture, Endianness::Little);
        object.add_file_symbol(unit.name.clone().into_bytes());
        // Without this section, the linker would let the stack hold code.
        object.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Other);

        ObjectFile {
            unit,
            names,
            object,
            symbols: HashMap::default(),
            relocations: Vec::new(),
            frames: unwinding::Frames::new(machine),
            lines: lines::Lines::new(unit),
        }
    }

    pub(crate) fn add_function(&mut self, machine: &Machine, function: &Clif, code: &CompiledCode) {
        let name = function.section.map_or(".text", Symbol::as_str);
        let section = self.new_section(name, SectionKind::Text);
        let symbol = self.define(function.symbol, function.linkage, SymbolKind::Text);
        let align = FUNCTION_ALIGN.max(code.buffer.alignment.into());
        self.object.add_symbol_data(symbol, section, code.code_buffer(), align);

        for hole in code.buffer.relocs() {
            let FinalizedRelocTarget::ExternalName(name) = &hole.target else {
                bug!("nothing that we build takes the address of a block")
            };
            let target = self.symbol(self.names.target(&function.ir, name));
            self.relocate(
                section,
                hole.offset.into(),
                relocation_type(hole.kind),
                target,
                hole.addend,
            );
        }

        self.add_frame(machine, section, code);
        if let Some(lines) = &mut self.lines {
            lines.add_function(self.unit, function, symbol, code);
        }
    }

    pub(crate) fn add_data(&mut self, data: &Bytes) {
        let Bytes { item, contents, pointers } = data;
        let symbol = self.define(item.symbol, item.linkage, SymbolKind::Data);
        let is_blank = pointers.is_empty() && contents.iter().all(|&byte| byte == 0);

        // Zeros that may be written need no room in the file.
        if is_blank && item.is_writable && item.section.is_none() && !item.is_kept {
            let section = self.object.section_id(StandardSection::UninitializedData);
            self.object.add_symbol_bss(symbol, section, contents.len() as u64, item.align);
            return;
        }

        let section = self.section_for(item, !pointers.is_empty());
        let start = self.object.add_symbol_data(symbol, section, contents, item.align);
        for &(at, target, offset) in pointers {
            let target = self.symbol(Target::Symbol(target));
            self.relocate(section, start + at, self.absolute(8), target, offset.cast_signed());
        }
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        self.write_frames();
        self.write_lines();
        for (section, relocation) in self.relocations {
            self.object.add_relocation(section, relocation).expect("ELF takes any relocation");
        }
        self.object.write().expect("the object is well formed")
    }

    fn section_for(&mut self, item: &Data, has_pointers: bool) -> SectionId {
        // The loader must write the pointers before their memory can be made read-only.
        let (usual_name, kind) = match (item.is_writable, has_pointers) {
            (true, _) => (".data", SectionKind::Data),
            (false, true) => (".data.rel.ro", SectionKind::ReadOnlyDataWithRel),
            (false, false) if item.section.is_some() || item.is_kept => {
                (".rodata", SectionKind::ReadOnlyData)
            }
            (false, false) => return self.object.section_id(StandardSection::ReadOnlyData),
        };
        let name = item.section.map_or(usual_name, Symbol::as_str);
        let section = self.new_section(name, kind_by_name(name).unwrap_or(kind));

        let mut flags = elf::SHF_ALLOC;
        if kind != SectionKind::ReadOnlyData {
            flags |= elf::SHF_WRITE;
        }
        if item.is_kept {
            flags |= elf::SHF_GNU_RETAIN;
        }
        self.object.section_mut(section).flags = SectionFlags::Elf { sh_flags: flags.into() };
        section
    }

    /// Sections of one name are joined by the linker.
    fn new_section(&mut self, name: &str, kind: SectionKind) -> SectionId {
        self.object.add_section(Vec::new(), name.as_bytes().to_vec(), kind)
    }

    fn define(&mut self, name: Symbol, linkage: Linkage, kind: SymbolKind) -> SymbolId {
        let id = self.symbol(Target::Symbol(name));
        let symbol = self.object.symbol_mut(id);
        symbol.kind = kind;
        symbol.weak = linkage == Linkage::Weak;
        symbol.scope = match linkage {
            Linkage::Internal => SymbolScope::Compilation,
            Linkage::External | Linkage::Weak => SymbolScope::Dynamic,
        };
        id
    }

    /// Until it is defined, a symbol is some other object's.
    fn symbol(&mut self, target: Target) -> SymbolId {
        if let Some(&known) = self.symbols.get(&target) {
            return known;
        }
        let id = match target {
            Target::Stub(stub) => self.add_stub(target, &stub.instructions.concat()).0,
            Target::VariadicEntry(function) => {
                let (entry, section) = self.add_stub(target, &VARIADIC_ENTRY);
                // A jump counts from its own end.
                let function = self.symbol(Target::Symbol(function));
                self.relocate(
                    section,
                    VARIADIC_ENTRY.len() as u64 - 4,
                    elf::R_X86_64_PLT32,
                    function,
                    -4,
                );
                entry
            }
            Target::Symbol(name) => self.object.add_symbol(write::Symbol {
                name: name.as_str().as_bytes().to_vec(),
                value: 0,
                size: 0,
                kind: SymbolKind::Unknown,
                scope: SymbolScope::Unknown,
                weak: false,
                section: SymbolSection::Undefined,
                flags: SymbolFlags::None,
            }),
        };
        self.symbols.insert(target, id);
        id
    }

    fn add_stub(&mut self, stub: Target, code: &[u8]) -> (SymbolId, SectionId) {
        let symbol = self.define(stub.name(), Linkage::Internal, SymbolKind::Text);
        let section = self.new_section(".text", SectionKind::Text);
        self.object.add_symbol_data(symbol, section, code, FUNCTION_ALIGN);
        (symbol, section)
    }

    fn relocate(
        &mut self,
        section: SectionId,
        offset: u64,
        r_type: u32,
        symbol: SymbolId,
        addend: i64,
    ) {
        let flags = RelocationFlags::Elf { r_type };
        self.relocations.push((section, Relocation { offset, symbol, addend, flags }));
    }

    /// The type of a relocation that writes an address in so many bytes.
    fn absolute(&self, size: u8) -> u32 {
        match (self.unit.target.arch, size) {
            (Arch::X86_64, 4) => elf::R_X86_64_32,
            (Arch::X86_64, _) => elf::R_X86_64_64,
            (Arch::AArch64, 4) => elf::R_AARCH64_ABS32,
            (Arch::AArch64, _) => elf::R_AARCH64_ABS64,
        }
    }

    /// The type of one that writes, in 4 bytes, how far away the address is.
    fn relative(&self) -> u32 {
        match self.unit.target.arch {
            Arch::X86_64 => elf::R_X86_64_PC32,
            Arch::AArch64 => elf::R_AARCH64_PREL32,
        }
    }
}

/// The lists of functions that the loader calls are marked as such.
fn kind_by_name(section: &str) -> Option<SectionKind> {
    let lists = [
        (".init_array", elf::SHT_INIT_ARRAY),
        (".fini_array", elf::SHT_FINI_ARRAY),
        (".preinit_array", elf::SHT_PREINIT_ARRAY),
    ];
    let (_, kind) = lists.into_iter().find(|(name, _)| section.starts_with(name))?;
    Some(SectionKind::Elf(kind))
}

fn relocation_type(kind: Reloc) -> u32 {
    match kind {
        Reloc::X86PCRel4 => elf::R_X86_64_PC32,
        Reloc::X86CallPCRel4 | Reloc::X86CallPLTRel4 => elf::R_X86_64_PLT32,
        // If the symbol turns out to be near, the linker may turn this load into a `lea`.
        Reloc::X86GOTPCRel4 => elf::R_X86_64_REX_GOTPCRELX,
        Reloc::Arm64Call => elf::R_AARCH64_CALL26,
        Reloc::Aarch64AdrGotPage21 => elf::R_AARCH64_ADR_GOT_PAGE,
        Reloc::Aarch64Ld64GotLo12Nc => elf::R_AARCH64_LD64_GOT_LO12_NC,
        _ => bug!("code that can be loaded anywhere should not need {kind}"),
    }
}
