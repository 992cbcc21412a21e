//! Edits beside an item.
//!
//! The span of an item leaves out its attributes, and expansion has used some of them up. An edit
//! that came between the two would give the attributes to another item, so these read the text.

use base::{Edit, Span};
use query::{Cx, InputQueries};

/// Adds `use path;` to the module that starts with `first_item`.
pub fn add_import(cx: &Cx, first_item: Span, path: &str) -> Option<Edit> {
    let file = cx.source_file(first_item.file).ok()?;
    let start = start_of_attributes(&file.text, first_item)?;
    let at = |offset: usize| Span { start: offset as u32, end: offset as u32, ..first_item };

    // Imports stay together, and apart from what follows them.
    let before = file.text[..start].trim_end();
    let line_above = before.lines().next_back().unwrap_or("").trim_start();
    Some(if line_above.starts_with("use ") && line_above.ends_with(';') {
        Edit::after(at(before.len()), format!("\nuse {path};"))
    } else if file.snippet(first_item).starts_with("use ") {
        Edit::before(at(start), format!("use {path};\n"))
    } else {
        Edit::before(at(start), format!("use {path};\n\n"))
    })
}

/// Adds `names` to the `#[derive]` just above `item`, or else writes one.
pub fn add_derives(cx: &Cx, item: Span, names: &str) -> Option<Edit> {
    let file = cx.source_file(item.file).ok()?;
    let before = file.text.get(..item.start as usize)?.trim_end();
    let line_above = before.lines().next_back().unwrap_or("").trim_start();

    let list = line_above.strip_prefix("#[derive(").and_then(|rest| rest.strip_suffix(")]"));
    let can_be_extended =
        list.is_some_and(|list| list.ends_with(char::is_alphanumeric) && !list.contains(')'));
    Some(if can_be_extended {
        let end = (before.len() - ")]".len()) as u32;
        Edit::after(Span { start: end, end, ..item }, format!(", {names}"))
    } else {
        Edit::before(item, format!("#[derive({names})]\n"))
    })
}

/// Adds `members` at the start of the impl at `block`.
pub fn add_members(cx: &Cx, block: Span, members: &[String]) -> Option<Edit> {
    let file = cx.source_file(block.file).ok()?;
    let from_header = file.text.get(block.start as usize..)?;
    let brace = from_header.find('{')?;

    let lines: Vec<String> = members.iter().map(|member| format!("\n    {member}")).collect();
    let end = if from_header[brace..].starts_with("{}") { "\n" } else { "" };
    Some(Edit::after(block.part(brace, 1), lines.concat() + end))
}

/// Removes an item with its attributes, and the lines that it had to itself.
pub fn remove_item(cx: &Cx, item: Span) -> Option<Edit> {
    let file = cx.source_file(item.file).ok()?;
    let mut start = start_of_attributes(&file.text, item)?;
    let mut end = item.end as usize;

    let before = file.text[..start].trim_end_matches([' ', '\t']);
    if (before.is_empty() || before.ends_with('\n')) && file.text.get(end..)?.starts_with('\n') {
        start = before.len();
        end += 1;
    }
    Some(Edit::remove(Span { start: start as u32, end: end as u32, ..item }))
}

/// Where `item` starts, with its attributes and doc comments. `None` if the text leaves a doubt, as
/// an attribute of several lines does.
fn start_of_attributes(text: &str, item: Span) -> Option<usize> {
    if item.expansion().is_some() {
        return None;
    }
    let mut start = item.start as usize;
    let mut before = text.get(..start)?.trim_end();
    loop {
        let line = before.lines().next_back().unwrap_or("").trim_start();
        let line_start = before.len() - line.len();
        let is_attribute = line.starts_with("#[") && line.find(']') == Some(line.len() - 1);
        if is_attribute || line.starts_with("///") {
            start = line_start;
        } else if !line.starts_with("//") {
            let code = line.split("//").next().unwrap_or(line).trim_end();
            let is_between_items =
                code.is_empty() || code.starts_with("#![") || code.ends_with([';', '{', '}']);
            return is_between_items.then_some(start);
        }
        before = text[..line_start].trim_end();
    }
}
