//! Reads LLVM IR as text. Each instruction ends in `!dbg !7`, and `!7` is defined further down.

use base::{Class, HashMap, HashSet, Listing, Noise, Origin, Printer};
use codegen::listing::{Reader, at, words};

use super::{line_numbers, origin_among};

pub(super) fn listing(reader: &Reader, text: &str) -> Listing {
    let notes: Notes = text
        .lines()
        .filter(|line| line.starts_with('!'))
        .filter_map(|line| line.split_once(" = "))
        .collect();

    let mut listing = Listing::default();
    let mut declarations = Vec::new();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("define ") {
            let body: Vec<&str> = lines.by_ref().take_while(|&line| line != "}").collect();
            let symbol = symbol_in(line);
            listing.append(
                reader.function(symbol, ";", |out| function(reader, &notes, out, line, &body)),
            );
        } else if !line.is_empty() && !line.starts_with(['!', ';']) {
            declarations.push(line);
        }
    }
    listing.append(declarations_listing(reader, &listing, &declarations));
    listing
}

/// One function that comes without its notes. The numbers of notes and of groups of attributes
/// shift from pass to pass, so they are left out.
pub(super) fn bare(reader: &Reader, symbol: &str, text: &str) -> Listing {
    let lines: Vec<String> = text.lines().map(without_groups).collect();
    let body: Vec<&str> = lines[1..].iter().map(|line| line.trim_end()).collect();
    reader.function(symbol, ";", |out| function(reader, &Notes::default(), out, &lines[0], &body))
}

/// `call void @f() #3` without the `#3`, and with its indentation.
fn without_groups(line: &str) -> String {
    let is_group =
        |word: &str| word.strip_prefix('#').is_some_and(|rest| rest.parse::<u32>().is_ok());
    let kept: String = words(line).filter(|word| !is_group(word)).collect();
    let code = kept.trim_start();
    let indent = &kept[..kept.len() - code.len()];
    format!("{indent}{}", code.replace(" , ", ", ").replace("  ", " "))
}

/// The text of each numbered note, by its name.
type Notes<'a> = HashMap<&'a str, &'a str>;

fn function(reader: &Reader, notes: &Notes, out: &mut Printer, header: &str, body: &[&str]) {
    let header = header.split(" !dbg ").next().unwrap_or(header).trim_end_matches(" {");
    reader.line(out, &format!("{header} {{"), "", class_of);
    let mut noise = None;
    for (number, line) in body.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        if !line.starts_with(' ') {
            noise = line.starts_with("cleanup.").then_some(Noise::Cleanup);
            let label = line.split(';').next().unwrap_or(line).trim_end();
            out.noisy(noise, |out| out.label(label).newline());
            continue;
        }
        // A `switch` or an `invoke` takes several lines, and only the last has the note.
        let note = body[number..].iter().find_map(|line| line.split_once(", !dbg "));
        let origin = note.and_then(|(_, rest)| origin_of(reader, notes, rest));
        let code = without_notes(line);
        let is_marker = MARKERS.iter().any(|marker| code.contains(marker));
        let noise = noise.or(is_marker.then_some(Noise::StorageMarker));
        let code = with_weights(code, line, notes);
        out.noisy(noise, |out| {
            out.indented(|out| at(out, origin, |out| reader.line(out, &code, ";", class_of)));
        });
    }
    out.plain("}").newline();
}

/// An instruction with one of these in it only informs the optimiser or the debugger.
const MARKERS: [&str; 3] = ["@llvm.lifetime.", "#dbg_", ".noalias.scope."];

/// The instruction on a line, without the first level of indentation.
fn without_notes(line: &str) -> &str {
    line.split(", !").next().unwrap_or(line).strip_prefix("  ").unwrap_or(line)
}

/// The one note that is worth reading is put back, in full: the weights of a branch.
fn with_weights(code: &str, line: &str, notes: &Notes) -> String {
    let name = line.split_once(", !prof ").and_then(|(_, rest)| words(rest).next());
    match name.and_then(|name| notes.get(name)) {
        Some(weights) => format!("{code}, !prof {weights}"),
        None => code.to_owned(),
    }
}

fn origin_of(reader: &Reader, notes: &Notes, reference: &str) -> Option<Origin> {
    // Between passes there are no notes, and LLVM spells the position out in a comment.
    if let Some((_, position)) = reference.rsplit_once(" ; ") {
        return origin_among(reader, line_numbers(position));
    }
    let field =
        |note: &'_ str, name: &str| Some(words(note.split_once(name)?.1).next()?.to_owned());
    let first = notes.get(words(reference).next()?);
    let calls =
        std::iter::successors(first, |note| notes.get(field(note, "inlinedAt: ")?.as_str()));
    origin_among(reader, calls.filter_map(|note| field(note, "line: ")?.parse().ok()))
}

/// The constants and the functions of other units. Those that no line on show uses are noise.
fn declarations_listing(reader: &Reader, functions: &Listing, lines: &[&str]) -> Listing {
    let shown = functions.lines.iter().filter(|line| line.noise.is_none());
    let used: HashSet<&str> =
        shown.flat_map(|line| &line.segments).map(|word| word.text.as_str()).collect();
    let is_used = |line: &&str| global_in(line).is_some_and(|global| used.contains(global));
    let (used, unused): (Vec<&str>, Vec<&str>) = lines.iter().copied().partition(is_used);
    let mut out = Printer::default();
    for line in used {
        reader.line(&mut out, line, ";", class_of);
    }
    if !functions.lines.is_empty() {
        out.noisy(Some(Noise::Directive), |out| {
            for line in unused {
                reader.line(out, line, ";", class_of);
            }
        });
    }
    out.finish()
}

pub(super) fn symbol_in(header: &str) -> &str {
    global_in(header).unwrap_or_default().trim_matches(['@', '"'])
}

fn global_in(line: &str) -> Option<&str> {
    words(line).find(|word| word.starts_with('@'))
}

fn class_of(_position: usize, word: &str) -> Class {
    let is_integer_type = word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok());
    match word {
        "ptr" | "void" | "float" | "double" | "label" => Class::Type,
        "true" | "false" | "null" | "undef" | "poison" | "zeroinitializer" => Class::Literal,
        _ if is_integer_type => Class::Type,
        _ if word.starts_with("%bb") || word.starts_with("%cleanup.") => Class::Label,
        _ if word.starts_with(['%', '@']) => Class::Name,
        _ if word.starts_with(|c: char| c.is_ascii_digit() || c == '-') => Class::Literal,
        _ if word.ends_with('"') => Class::Literal,
        _ if word.starts_with(char::is_alphabetic) => Class::Keyword,
        _ => Class::Plain,
    }
}
