//! With `-g`, the tables that tell a debugger which function and line each instruction is from.
//!
//! They say nothing of variables. Cranelift moves a value from one register to another as it likes.

use base::{HashMap, Symbol};
use cranelift_codegen::CompiledCode;
use gimli::write::{
    AttributeValue, DwarfUnit, FileId, LineProgram, LineString, Range, RangeList, Sections,
};
use gimli::{Encoding, Format, LineEncoding};
use mir::unit::{CodegenUnit, Position};
use object::SectionKind;
use object::write::SymbolId;

use super::ObjectFile;
use super::tables::{Addresses, Table};
use crate::translate::Clif;

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

pub(super) struct Lines {
    dwarf: DwarfUnit,
    addresses: Addresses,
    files: HashMap<Symbol, FileId>,
    /// Where the code of each function is.
    ranges: Vec<Range>,
}

fn text(text: &str) -> Vec<u8> {
    text.as_bytes().to_vec()
}

impl Lines {
    /// `None` unless the unit is for a debugger.
    pub(super) fn new(unit: &CodegenUnit) -> Option<Lines> {
        let directory = &unit.debug_info.as_ref()?.directory;
        let directory = if directory.is_empty() { "." } else { directory };
        // Named as a source file, the unit would seem to be all of that file's code.
        let name = format!("{}/@/{}", unit.positions.first()?.1.file, unit.name);

        let mut dwarf = DwarfUnit::new(ENCODING);
        let [in_directory, with_name] = [directory, &name].map(|it| LineString::String(text(it)));
        dwarf.unit.line_program = LineProgram::new(
            ENCODING,
            LineEncoding::default(),
            in_directory,
            None,
            with_name,
            None,
        );

        let root = dwarf.unit.get_mut(dwarf.unit.root());
        root.set(gimli::DW_AT_producer, AttributeValue::String(text("Cranelift (cutaway)")));
        root.set(gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_Rust));
        root.set(gimli::DW_AT_name, AttributeValue::String(text(&name)));
        root.set(gimli::DW_AT_comp_dir, AttributeValue::String(text(directory)));
        root.set(gimli::DW_AT_low_pc, AttributeValue::Address(gimli::write::Address::Constant(0)));
        Some(Lines {
            dwarf,
            addresses: Addresses::default(),
            files: HashMap::default(),
            ranges: Vec::new(),
        })
    }

    pub(super) fn add_function(
        &mut self,
        unit: &CodegenUnit,
        clif: &Clif,
        symbol: SymbolId,
        code: &CompiledCode,
    ) {
        let Some((function, body)) = clif.source else { return };
        let Some(&heading) = unit.positions.get(&body.origin) else { return };
        let start = self.addresses.of(symbol, 0);
        let length = code.code_buffer().len() as u64;
        self.ranges.push(Range::StartLength { begin: start, length });

        // Code that has been inlined counts as part of the call.
        self.dwarf.unit.line_program.begin_sequence(Some(start));
        self.add_row(0, heading);
        for stretch in code.buffer.get_srclocs_sorted() {
            let outermost = clif.origins_of(stretch.loc).pop();
            if let Some(&position) = outermost.and_then(|origin| unit.positions.get(&origin)) {
                self.add_row(stretch.start, position);
            }
        }
        self.dwarf.unit.line_program.end_sequence(length);

        // gdb takes a name in Rust for a path, which starts with a crate.
        let path = format!("{}::{}", body.origin.node.owner.krate().name(), function.name);
        let entry = self.dwarf.unit.add(self.dwarf.unit.root(), gimli::DW_TAG_subprogram);
        let entry = self.dwarf.unit.get_mut(entry);
        entry.set(gimli::DW_AT_name, AttributeValue::String(text(&path)));
        entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(start));
        entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata(length));
    }

    fn add_row(&mut self, offset: u32, Position { file, at }: Position) {
        let program = &mut self.dwarf.unit.line_program;
        let file = *self.files.entry(file).or_insert_with(|| {
            program.add_file(
                LineString::String(text(file.as_str())),
                program.default_directory(),
                None,
            )
        });
        let row = program.row();
        row.address_offset = offset.into();
        row.file = file;
        row.line = at.line.into();
        row.column = at.column.into();
        program.generate_row();
    }
}

impl ObjectFile<'_> {
    pub(super) fn write_lines(&mut self) {
        let Some(Lines { mut dwarf, addresses, ranges, .. }) = self.lines.take() else { return };
        let ranges = AttributeValue::RangeListRef(dwarf.unit.ranges.add(RangeList(ranges)));
        dwarf.unit.get_mut(dwarf.unit.root()).set(gimli::DW_AT_ranges, ranges);
        let mut tables = Sections::new(Table::default());
        dwarf.write(&mut tables).expect("each entry can be written");

        // The tables point into each other, so all get their sections before any is added.
        let mut sections = Vec::new();
        let Ok(()) = tables.for_each(|name, table| {
            if !table.is_empty() {
                sections.push((name, self.new_section(name.name(), SectionKind::Debug)));
            }
            Ok::<(), std::convert::Infallible>(())
        });
        for &(name, section) in &sections {
            self.add_table(
                section,
                tables.get(name).expect("it was listed"),
                &addresses,
                &sections,
            );
        }
    }
}
