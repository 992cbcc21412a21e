//! Prints a picture: a letter for each byte, and then what each letter stands for.
//!
//! ```text
//! Some  // tag 1
//!       0  ####aaaa         `#` is the tag, and `·` is padding
//!       4  a .0: u32
//! ```

use base::{Class, IndexMap, Listing, Origin, Printer, counted};
use hir::line_of_origin;
use query::Cx;

use super::{Form, Part, Picture, Role};

const BYTES_IN_A_ROW: u64 = 32;
const BYTES_IN_A_GROUP: u64 = 8;
const MOST_LINES_NAMED: usize = 5;
const TAG: char = '#';
const PADDING: char = '·';

pub(super) fn draw(cx: &Cx, picture: &Picture) -> Listing {
    let mut out = Printer::default();
    heading(cx, &mut out, picture);
    out.indented(|out| {
        let has_only_tags = picture.forms.iter().all(|form| is_only_a_tag(form, picture.size));
        for form in &picture.forms {
            if let Some((name, remark)) = &form.title {
                out.name(name);
                if !remark.is_empty() {
                    out.comment(format_args!("  // {remark}"));
                }
                out.newline();
            }
            if !has_only_tags {
                draw_form(cx, out, form, picture.size);
            }
        }
        for remark in &picture.remarks {
            out.comment(format_args!("// {remark}")).newline();
        }
    });
    out.finish()
}

fn is_only_a_tag(form: &Form, size: u64) -> bool {
    form.parts.iter().all(|part| part.role == Role::Tag && part.size == size)
}

/// Every use is linked from here, though only the first few lines are named.
fn heading(cx: &Cx, out: &mut Printer, picture: &Picture) {
    match picture.declared {
        Some(origin) => out.at(origin, |out| _ = out.heading(&picture.name)),
        None => _ = out.heading(&picture.name),
    }
    out.comment(format_args!("  // {}, align {}", counted(picture.size, "byte"), picture.align));

    let mut by_line: IndexMap<u32, Vec<Origin>> = IndexMap::default();
    for &origin in &picture.uses {
        by_line.entry(line_of_origin(cx, origin).unwrap_or(0)).or_default().push(origin);
    }
    by_line.sort_keys();
    let opening = if by_line.len() == 1 { "; line " } else { "; lines " };
    for (position, (line, origins)) in by_line.into_iter().enumerate() {
        let mut text = match position {
            0 => format!("{opening}{line}"),
            1..MOST_LINES_NAMED => format!(", {line}"),
            MOST_LINES_NAMED => ", …".to_owned(),
            _ => String::new(),
        };
        for origin in origins {
            out.at(origin, |out| _ = out.comment(std::mem::take(&mut text)));
        }
    }
    out.newline();
}

fn draw_form(cx: &Cx, out: &mut Printer, form: &Form, size: u64) {
    let letters = letters(&form.parts);
    let is_table = form.parts.iter().any(|part| part.role == Role::Slot);
    if !is_table && !form.parts.is_empty() {
        draw_bytes(out, form, &letters, size);
    }

    for (part, letter) in form.parts.iter().zip(letters).filter(|(part, _)| part.role != Role::Tag)
    {
        out.literal(format_args!("{:>4}  ", part.offset));
        if !is_table {
            out.keyword(if part.size == 0 { ' ' } else { letter }).plain(" ");
        }
        let dot = if part.name.starts_with(|it: char| it.is_ascii_digit()) { "." } else { "" };
        out.name(format_args!("{dot}{}", part.name)).plain(": ").ty(&part.content);
        if let Some((origin, how)) = &part.cause {
            let remark = format!("  // {how} on line {}", line_of_origin(cx, *origin).unwrap_or(0));
            out.at(*origin, |out| _ = out.comment(remark));
        }
        out.newline();
    }
}

/// Only the rows in which some part starts or ends are drawn, so a huge array takes three lines.
fn draw_bytes(out: &mut Printer, form: &Form, letters: &[char], size: u64) {
    let edges =
        form.parts.iter().flat_map(|it| [it.offset, (it.offset + it.size).saturating_sub(1)]);
    let edges = edges.chain([0, size.saturating_sub(1)]).filter(|&byte| byte < size);
    let mut rows: Vec<u64> = edges.map(|byte| byte / BYTES_IN_A_ROW).collect();
    rows.sort_unstable();
    rows.dedup();

    let mut expected = 0;
    for row in rows {
        match row - expected {
            0 => {}
            1 => draw_row(out, form, letters, expected, size),
            _ => out.comment("   ⋮").newline(),
        }
        draw_row(out, form, letters, row, size);
        expected = row + 1;
    }
}

fn draw_row(out: &mut Printer, form: &Form, letters: &[char], row: u64, size: u64) {
    let start = row * BYTES_IN_A_ROW;
    out.literal(format_args!("{start:>4} "));
    for byte in start..size.min(start + BYTES_IN_A_ROW) {
        if byte % BYTES_IN_A_GROUP == 0 {
            out.plain(" ");
        }
        let covers = |part: &Part| (part.offset..part.offset + part.size).contains(&byte);
        let is_niche = form.niche.as_ref().is_some_and(|niche| niche.contains(&byte));
        let (class, mark) = match form.parts.iter().position(covers).map(|it| letters[it]) {
            None => (Class::Comment, PADDING),
            Some(TAG) => (Class::Literal, TAG),
            Some(letter) if is_niche => (Class::Literal, letter.to_ascii_uppercase()),
            Some(letter) => (Class::Keyword, letter),
        };
        out.text(class, mark);
    }
    out.newline();
}

/// For each part, the first letter of its name that is still free.
fn letters(parts: &[Part]) -> Vec<char> {
    let mut letters = Vec::new();
    for part in parts {
        // Of `first.name`, the last word tells the most.
        let last_word = part.name.rsplit('.').next().unwrap_or_default();
        let mut choices = last_word.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
        let free = choices.find(|letter| !letters.contains(letter));
        // With more than 26 fields, it is enough that neighbours differ.
        let in_turn = char::from(b'a' + (letters.len() % 26) as u8);
        letters.push(if part.role == Role::Tag { TAG } else { free.unwrap_or(in_turn) });
    }
    letters
}
