//! Reads assembly as text. A `.loc` directive gives the line of the instructions that follow it, and
//! its comment gives the lines of the calls by which they were inlined.
//!
//! ```text
//! .loc 2 25 0      # iter.rs:25 @[ main.rs:7 ]
//! ```

use base::{Class, Listing, Noise, Printer};

use super::{Reader, at};

pub(super) fn listing(reader: &Reader, text: &str) -> Listing {
    let mut listing = Listing::default();
    // What lies outside the functions is put after them all.
    let mut data = Printer::default();
    let mut in_debug_section = false;
    let mut lines = text.lines().map(without_comment).filter(|line| !line.is_empty());
    while let Some(line) = lines.next() {
        if line.starts_with(".section") || [".text", ".data", ".bss"].contains(&line) {
            in_debug_section = line.contains(".debug_");
        }
        if let Some(symbol) =
            line.strip_prefix(".type").and_then(|rest| rest.strip_suffix(",@function"))
        {
            let body: Vec<&str> =
                lines.by_ref().take_while(|&line| !line.starts_with(".size")).collect();
            let symbol = symbol.trim().trim_matches('"');
            listing.append(reader.function(symbol, "#", |out| function(reader, out, &body)));
        } else if !in_debug_section && !line.starts_with(".file") {
            data.noisy(Some(Noise::Directive), |out| print(reader, out, line));
        }
    }
    if !listing.lines.is_empty() {
        listing.append(data.finish());
    }
    listing
}

fn function(reader: &Reader, out: &mut Printer, body: &[&str]) {
    let mut origin = None;
    for &line in body.iter().filter(|line| !line.starts_with(".file")) {
        if let Some(position) = line.strip_prefix(".loc\t") {
            origin = reader.origin_among(line_numbers(position));
            continue;
        }
        // Jumps go to the labels that start `.LBB`. The rest are for tables.
        let is_directive = line.starts_with('.') && !line.starts_with(".LBB");
        out.noisy(is_directive.then_some(Noise::Directive), |out| {
            at(out, origin, |out| print(reader, out, line));
        });
    }
}

/// Only the comment on a `.loc` is of use. In a directive with a string, a `#` may be text.
fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if line.starts_with(".loc\t") || line.starts_with(".asci") || line.starts_with(".file") {
        return line;
    }
    line.split('#').next().unwrap_or(line).trim_end()
}

/// Those in a `.loc`, the innermost first. A file's name may hold anything, but a number ends it.
fn line_numbers(position: &str) -> impl Iterator<Item = usize> {
    let own = position.split_whitespace().nth(1);
    let calls = position.trim_end_matches([' ', ']']).split(" @[ ").skip(1);
    let calls = calls.filter_map(|place| place.rsplit(':').next());
    own.into_iter().chain(calls).filter_map(|number| number.parse().ok())
}

fn print(reader: &Reader, out: &mut Printer, line: &str) {
    if line.ends_with(':') {
        out.label(line).newline();
        return;
    }
    let (mnemonic, operands) = line.split_once('\t').unwrap_or((line, ""));
    let aligned = format!("{mnemonic:7} {}", operands.replace('\t', " "));
    out.indented(|out| reader.line(out, aligned.trim_end(), "#", class_of));
}

fn class_of(position: usize, word: &str) -> Class {
    match word.chars().next() {
        _ if position == 0 => Class::Keyword,
        Some('%') => Class::Name,
        // In Intel's syntax a register has no mark, and is all that there is in small letters.
        Some('a'..='z')
            if !["byte", "word", "dword", "qword", "xmmword", "ymmword", "zmmword", "ptr"]
                .contains(&word) =>
        {
            Class::Name
        }
        Some('.') => Class::Label,
        Some('$' | '-' | '"' | '0'..='9') => Class::Literal,
        _ => Class::Plain,
    }
}
