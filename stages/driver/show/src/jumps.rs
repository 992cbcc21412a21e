//! Draws the jumps of a listing of assembly in its gutter. An arrow that goes up is usually a loop.
//!
//! ```text
//! ╭──   je      .LBB0_3
//! │╭▶ .LBB0_2:  # a loop
//! ││    addl    (%rdi,%rcx,4), %eax
//! │╰─   jne     .LBB0_2
//! ╰─▶ .LBB0_3:
//! ```
//!
//! Optimised code has more jumps than a gutter has room for. Those that go up are drawn first, and
//! then the shortest. The rest get only a sign of which way they go.

use base::listing::{Line, Segment, arrows};
use base::{Class, HashMap, Listing, Noise};

/// How many arrows may pass one line.
const MOST_ABREAST: usize = 5;

pub(crate) fn draw(listing: &mut Listing) {
    for function in listing.lines.chunk_by_mut(|_, next| !next.is_heading()) {
        let is_code = |line: &&mut Line| !line.is_heading() && !line.segments.is_empty();
        // What follows a function, up to the next heading, is set off by an empty line.
        let mut code: Vec<&mut Line> = function.iter_mut().skip(1).take_while(is_code).collect();
        let gutters = gutters(&code.iter().map(|line| &**line).collect::<Vec<_>>());
        for (line, gutter) in code.iter_mut().zip(gutters) {
            let text = format!("{gutter} {}", "  ".repeat(line.depth as usize));
            line.segments
                .insert(0, Segment { text, class: Class::Label, anchor: None, link: None });
            line.depth = 0;
        }
    }
}

/// What goes before a remark under `line`, so that the arrows are not broken by it.
pub fn gutter_below(line: &Line) -> Option<String> {
    let gutter = line.segments.first().filter(|first| first.class == Class::Label)?;
    let is_arrows = gutter.text.chars().all(|stroke| " │─╯╮┤╰╭├┴┬┼▶↑↓".contains(stroke));
    is_arrows.then(|| arrows::continued(&gutter.text))
}

/// Whether a line defines a label, with or without a gutter before it.
pub fn is_jump_target(line: &Line) -> bool {
    line.segments
        .iter()
        .any(|it| it.class == Class::Label && it.text.starts_with('.') && it.text.ends_with(':'))
}

/// The label that a line defines.
pub(crate) fn label_of(line: &Line) -> Option<&str> {
    line.segments.first().filter(|first| first.class == Class::Label)?.text.strip_suffix(':')
}

/// The label that an instruction jumps to.
pub(crate) fn target_of(line: &Line) -> Option<&str> {
    let is_jump = line.noise != Some(Noise::Directive) && is_jump(&line.segments.first()?.text);
    let label = line.segments.iter().find(|segment| segment.class == Class::Label)?;
    is_jump.then_some(label.text.as_str())
}

/// x86-64 has jumps and Arm has branches. Neither uses one of the other's names.
fn is_jump(mnemonic: &str) -> bool {
    let without_condition = mnemonic.split('.').next();
    mnemonic.starts_with('j')
        || matches!(without_condition, Some("b" | "cbz" | "cbnz" | "tbz" | "tbnz"))
}

/// One for each line, or none if there are no jumps.
fn gutters(code: &[&Line]) -> Vec<String> {
    let mut jumps = jumps(code);
    if jumps.is_empty() {
        return Vec::new();
    }
    jumps.sort_by_key(|&(from, to)| (to > from, from.abs_diff(to)));

    // `arrows` draws every jump in the lines that it is given, so it is given only the chosen.
    let blank = Line::default();
    let mut drawn = vec![&blank; code.len()];
    let mut abreast = vec![0; code.len()];
    let mut signs = Vec::new();
    for (from, to) in jumps {
        let passed = &mut abreast[from.min(to)..=from.max(to)];
        if passed.contains(&MOST_ABREAST) {
            signs.push((from, if to > from { '↓' } else { '↑' }));
            continue;
        }
        for count in passed {
            *count += 1;
        }
        drawn[from] = code[from];
        drawn[to] = code[to];
    }

    let mut gutters = arrows::margins(&drawn);
    for (row, sign) in signs {
        gutters[row].pop();
        gutters[row].push(sign);
    }
    gutters
}

/// From a row to a row.
fn jumps(code: &[&Line]) -> Vec<(usize, usize)> {
    let rows = || code.iter().enumerate();
    let labels: HashMap<&str, usize> =
        rows().filter_map(|(row, line)| Some((label_of(line)?, row))).collect();
    rows().filter_map(|(row, line)| Some((row, *labels.get(target_of(line)?)?))).collect()
}
