//! Reads assembly as text. A `.loc` directive gives the line of the instructions that follow it, and
//! its comment gives the lines of the calls by which they were inlined.
//!
//! ```text
//! .loc 2 25 0      # iter.rs:25 @[ main.rs:7 ]
//! ```

use base::{Class, HashMap, Listing, Noise, Origin, Printer};

use super::{Reader, at, attach, line_numbers};
use crate::fates::Fate;

/// One line of a function.
struct Row<'a> {
    code: &'a str,
    origin: Option<Origin>,
    /// For a label, the block of the IR that starts there.
    block: Option<&'a str>,
    starts_loop: bool,
}

/// `fates` are those of each function, by its symbol.
pub(super) fn listing(reader: &Reader, text: &str, mut fates: HashMap<&str, Vec<Fate>>) -> Listing {
    let mut listing = Listing::default();
    // What lies outside the functions is put after them all.
    let mut data = Printer::default();
    let mut in_debug_section = false;
    let sign = reader.comment_sign();
    let mut lines = text.lines().map(|line| code_and_comment(line, sign)).peekable();
    while let Some((line, _)) = lines.next() {
        if line.starts_with(".section") || [".text", ".data", ".bss"].contains(&line) {
            in_debug_section = line.contains(".debug_");
        }
        if let Some(symbol) = started_function(line) {
            // One in a `global_asm!` may lack its `.size`.
            let body = std::iter::from_fn(|| lines.next_if(|it| started_function(it.0).is_none()));
            let body = body.take_while(|(line, _)| !line.starts_with(".size"));
            let fates = fates.remove(symbol).unwrap_or_default();
            listing.append(function(reader, symbol, &rows(reader, body), fates));
        } else if !in_debug_section && !line.is_empty() && !line.starts_with(".file") {
            data.noisy(Some(Noise::Directive), |out| print(reader, out, line));
        }
    }
    if !listing.lines.is_empty() {
        listing.append(data.finish());
    }
    listing
}

fn started_function(line: &str) -> Option<&str> {
    Some(line.strip_prefix(".type")?.strip_suffix(",@function")?.trim().trim_matches('"'))
}

fn rows<'a>(reader: &Reader, body: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut origin = None;
    for (code, comment) in body {
        if let Some(position) = code.strip_prefix(".loc\t") {
            let own = position.split_whitespace().nth(1).and_then(|line| line.parse().ok());
            let calls = position.split_once(" @[ ").map_or("", |(_, calls)| calls);
            origin = reader.origin_among(own.into_iter().chain(line_numbers(calls)));
        } else if !code.is_empty() && !code.starts_with(".file") {
            let block = comment.strip_prefix('%').filter(|_| is_jump_target(code));
            rows.push(Row { code, origin, block, starts_loop: false });
        }
        if comment.contains("Loop Header")
            && let Some(label) = rows.last_mut().filter(|row| is_jump_target(row.code))
        {
            label.starts_loop = true;
        }
    }

    // A label goes with the instruction under it, whose `.loc` comes between the two.
    let mut below = None;
    for row in rows.iter_mut().rev() {
        if is_jump_target(row.code) {
            row.origin = below;
        } else if !row.code.starts_with('.') {
            below = row.origin;
        }
    }
    rows
}

/// The other labels are for tables.
fn is_jump_target(code: &str) -> bool {
    code.starts_with(".LBB")
}

fn function(reader: &Reader, symbol: &str, rows: &[Row], fates: Vec<Fate>) -> Listing {
    let mut listing = reader.function(symbol, reader.comment_sign(), |out| {
        for row in rows {
            print_row(reader, out, row);
        }
    });

    for Fate { reason, header, .. } in fates {
        // The heading is the one line that is not a row.
        let row = header.and_then(|name| rows.iter().position(|row| row.block == Some(&name)));
        match row.and_then(|row| listing.lines.get_mut(row + 1)) {
            Some(label) => label.reasons.push(reason),
            None => attach(&mut listing, reason),
        }
    }
    listing
}

fn print_row(reader: &Reader, out: &mut Printer, row: &Row) {
    let is_directive = row.code.starts_with('.') && !is_jump_target(row.code);
    out.noisy(is_directive.then_some(Noise::Directive), |out| {
        at(out, row.origin, |out| {
            if row.starts_loop {
                let sign = reader.comment_sign();
                out.label(row.code).comment(format_args!("  {sign} a loop")).newline();
            } else {
                print(reader, out, row.code);
            }
        });
    });
}

/// A `.loc` keeps its comment. In a directive with a string, the `sign` may be text.
fn code_and_comment<'a>(line: &'a str, sign: &str) -> (&'a str, &'a str) {
    let line = line.trim();
    if line.starts_with(".loc\t") || line.starts_with(".asci") || line.starts_with(".file") {
        return (line, "");
    }
    let (code, comment) = line.split_once(sign).unwrap_or((line, ""));
    (code.trim_end(), comment.trim())
}

fn print(reader: &Reader, out: &mut Printer, line: &str) {
    if line.ends_with(':') {
        out.label(line).newline();
        return;
    }
    let (mnemonic, operands) = line.split_once('\t').unwrap_or((line, ""));
    let aligned = format!("{mnemonic:7} {}", operands.replace('\t', " "));
    out.indented(|out| reader.line(out, aligned.trim_end(), reader.comment_sign(), class_of));
}

fn class_of(position: usize, word: &str) -> Class {
    match word.chars().next() {
        _ if position == 0 => Class::Keyword,
        Some('%') => Class::Name,
        // In Intel's syntax and in Arm's, a register has no mark, and is all that there is in small letters.
        Some('a'..='z')
            if !["byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword", "ptr"]
                .contains(&word) =>
        {
            Class::Name
        }
        Some('.') => Class::Label,
        Some('$' | '#' | '-' | '"' | '0'..='9') => Class::Literal,
        _ => Class::Plain,
    }
}
