//! Reads assembly as text. A `.loc` directive gives the line of the instructions that follow it, and
//! its comment gives the lines of the calls by which they were inlined.
//!
//! ```text
//! .loc 2 25 0      # iter.rs:25 @[ main.rs:7 ]
//! ```

use base::{HashMap, Listing, Noise, Printer};
use codegen::listing::{Reader, Row, is_jump_target};

use super::{attach, line_numbers, origin_among};
use crate::fates::Fate;

/// The lines of one function.
#[derive(Default)]
struct Rows<'a> {
    rows: Vec<Row<'a>>,
    /// The row of the label at which each block of the IR starts.
    starts: HashMap<&'a str, usize>,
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
            listing.append(function(reader, symbol, rows(reader, body), fates));
        } else if !in_debug_section && !line.is_empty() && !line.starts_with(".file") {
            data.noisy(Some(Noise::Directive), |out| reader.assembly_line(out, line));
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

fn rows<'a>(reader: &Reader, body: impl Iterator<Item = (&'a str, &'a str)>) -> Rows<'a> {
    let Rows { mut rows, mut starts } = Rows::default();
    let mut origin = None;
    for (code, comment) in body {
        if let Some(position) = code.strip_prefix(".loc\t") {
            let own = position.split_whitespace().nth(1).and_then(|line| line.parse().ok());
            let calls = position.split_once(" @[ ").map_or("", |(_, calls)| calls);
            origin = origin_among(reader, own.into_iter().chain(line_numbers(calls)));
        } else if !code.is_empty() && !code.starts_with(".file") {
            if let Some(block) = comment.strip_prefix('%').filter(|_| is_jump_target(code)) {
                starts.entry(block).or_insert(rows.len());
            }
            rows.push(Row { code, origin, starts_loop: false });
        }
        if comment.contains("Loop Header")
            && let Some(label) = rows.last_mut().filter(|row| is_jump_target(row.code))
        {
            label.starts_loop = true;
        }
    }
    Rows { rows, starts }
}

fn function(reader: &Reader, symbol: &str, mut code: Rows, fates: Vec<Fate>) -> Listing {
    let mut listing = reader.assembly(symbol, &mut code.rows);
    for Fate { reason, header, .. } in fates {
        // The heading is the one line that is not a row.
        let row = header.and_then(|name| code.starts.get(name.as_str()));
        match row.and_then(|row| listing.lines.get_mut(row + 1)) {
            Some(label) => label.reasons.push(reason),
            None => attach(&mut listing, reason),
        }
    }
    listing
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
