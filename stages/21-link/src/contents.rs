//! Reads a finished executable back: its sections, and the symbols that take the most room.

use std::cmp::Reverse;

use base::{Listing, Printer};
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection, ObjectSymbol};

const MOST_SYMBOLS: usize = 10;

/// Fails if `executable` is not an ELF file.
pub fn contents_listing(executable: &[u8]) -> Result<Listing, object::Error> {
    let file = ElfFile64::<Endianness>::parse(executable)?;
    let mut out = Printer::default();
    out.heading("sections")
        .comment(format_args!("  # the file is {} bytes", executable.len()))
        .newline();
    print_sections(&mut out, &file)?;
    out.newline();

    out.heading("largest symbols").newline();
    print_largest_symbols(&mut out, &file)?;
    Ok(out.finish())
}

fn print_sections(out: &mut Printer, file: &ElfFile64) -> Result<(), object::Error> {
    for section in file.sections().filter(|section| section.size() > 0) {
        let name = section.name()?;
        let comment = purpose(name).map_or(String::new(), |purpose| format!(" # {purpose}"));
        out.indented(|out| {
            out.literal(format_args!("{:>8} ", section.size())).name(format_args!("{name:19}"));
            out.comment(comment).newline();
        });
    }
    Ok(())
}

fn print_largest_symbols(out: &mut Printer, file: &ElfFile64) -> Result<(), object::Error> {
    let mut symbols: Vec<_> = file.symbols().filter(|symbol| symbol.size() > 0).collect();
    symbols.sort_by_key(|symbol| Reverse(symbol.size()));
    for symbol in symbols.iter().take(MOST_SYMBOLS) {
        let name = rustc_demangle::demangle(symbol.name()?);
        out.indented(|out| {
            out.literal(format_args!("{:>8} ", symbol.size()));
            out.name(format_args!("{name:#}")).newline();
        });
    }
    Ok(())
}

fn purpose(section: &str) -> Option<&'static str> {
    Some(match section {
        ".text" => "machine code",
        ".rodata" => "constants, such as strings",
        ".data.rel.ro" => "constants that hold addresses, such as vtables",
        ".data" => "statics that can change",
        ".bss" => "statics that start as zeros, and take no room in the file",
        ".eh_frame" | ".eh_frame_hdr" => "how to find each function's caller",
        ".gcc_except_table" => "the landing pad of each call",
        ".interp" => "the program that loads this one",
        ".dynamic" => "the shared libraries to load",
        ".dynsym" | ".dynstr" => "the names to look up in those libraries",
        ".plt" | ".got" | ".got.plt" => "the way to functions in shared libraries",
        ".rela.dyn" | ".rela.plt" => "the addresses to fill in when the program is loaded",
        ".symtab" | ".strtab" => "names, for debuggers and profilers",
        _ if section.starts_with(".debug_") => "for a debugger",
        _ => return None,
    })
}
