//! Finds the function that has an address, in the table of symbols of the program's own file.
//!
//! An ELF file's header says where its list of sections is. One section is the table, and that
//! names another, which holds the text of the names.

use crate::ffi::CStr;
use crate::ops::Range;
use crate::{fs, sys};

/// Where a number lies in a record, and how many bytes it has.
type Field = (usize, usize);

const FILE_ENTRY: Field = (24, 8);
const FILE_SECTIONS: Field = (40, 8);
const FILE_SECTION_COUNT: Field = (60, 2);

const SECTION_LEN: usize = 64;
const SECTION_KIND: Field = (4, 4);
const SECTION_START: Field = (24, 8);
const SECTION_SIZE: Field = (32, 8);
const SECTION_LINK: Field = (40, 4);
const TABLE_OF_SYMBOLS: usize = 2;

const SYMBOL_LEN: usize = 24;
const SYMBOL_NAME: Field = (0, 4);
const SYMBOL_ADDRESS: Field = (8, 8);
const SYMBOL_SIZE: Field = (16, 8);

pub(super) struct Symbols {
    file: Vec<u8>,
    table: Range<usize>,
    names: Range<usize>,
    /// How far the system moved the program from the addresses that its file gives.
    shift: usize,
}

impl Symbols {
    /// There are none if the file was stripped, or cannot be read.
    #[inline]
    pub(super) fn of_this_program() -> Option<Symbols> {
        const AT_ENTRY: usize = 9;
        let file = fs::read("/proc/self/exe").ok()?;
        let shift = unsafe { sys::getauxval(AT_ENTRY) }.wrapping_sub(read(&file, FILE_ENTRY)?);

        let sections = file.get(read(&file, FILE_SECTIONS)?..)?.chunks(SECTION_LEN);
        let mut sections = sections.take(read(&file, FILE_SECTION_COUNT)?);
        let table = sections.clone().find(|it| read(it, SECTION_KIND) == Some(TABLE_OF_SYMBOLS))?;
        let names = sections.nth(read(table, SECTION_LINK)?)?;
        Some(Symbols { table: extent(table)?, names: extent(names)?, file, shift })
    }

    #[inline]
    pub(super) fn name_at(&self, address: usize) -> Option<&str> {
        let address = address.wrapping_sub(self.shift);
        for symbol in self.file.get(self.table.clone())?.chunks(SYMBOL_LEN) {
            if address.wrapping_sub(read(symbol, SYMBOL_ADDRESS)?) < read(symbol, SYMBOL_SIZE)? {
                let name = self.file.get(self.names.clone())?.get(read(symbol, SYMBOL_NAME)?..)?;
                return CStr::from_bytes_until_nul(name).ok()?.to_str().ok();
            }
        }
        None
    }
}

#[inline]
fn extent(section: &[u8]) -> Option<Range<usize>> {
    let start = read(section, SECTION_START)?;
    Some(start..start.checked_add(read(section, SECTION_SIZE)?)?)
}

#[inline]
fn read(record: &[u8], (at, len): Field) -> Option<usize> {
    let mut bytes = [0; 8];
    bytes[..len].copy_from_slice(record.get(at..at + len)?);
    Some(usize::from_le_bytes(bytes))
}
