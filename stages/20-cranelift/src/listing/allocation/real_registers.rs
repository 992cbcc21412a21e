//! The second half of the listing: the same instructions with real registers, and between them the
//! moves that the allocator has added.

use base::{Noise, counted};

use super::code::numbers;
use super::moves::{self, Transfer};
use super::rows::Row;
use super::{Story, reasons};

/// What a line of Cranelift's text is.
enum Line<'a> {
    Chosen(usize),
    Added(&'a Transfer),
}

/// `text` is Cranelift's own: the prologue, and then each block under its label.
pub(super) fn rows(story: &Story, text: &str) -> Vec<Row> {
    let transfers = moves::transfers(story);
    let mut rows = vec![title(&transfers)];

    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("  ; ")).collect();
    for part in lines.chunk_by(|_, next| next.starts_with(' ')) {
        match part[0].strip_prefix("block").and_then(|label| numbers(label).next()) {
            Some(block) => rows.extend(block_rows(story, block, &part[1..], &transfers)),
            None => rows.extend(prologue(part)),
        }
    }
    rows
}

fn title(transfers: &[Transfer]) -> Row {
    let spills = transfers.iter().filter(|it| it.step.to.is_stack()).count();
    let reloads = transfers.iter().filter(|it| it.step.from.is_stack()).count();
    let moves = transfers.len() - spills - reloads;
    let [moves, spills, reloads] = [(moves, "move"), (spills, "spill"), (reloads, "reload")]
        .map(|(count, noun)| counted(count, noun));
    Row::title(format!("with real registers, which takes {moves}, {spills} and {reloads}"))
}

/// It makes the frame, and saves the registers that the caller expects to find unchanged.
fn prologue(lines: &[&str]) -> impl Iterator<Item = Row> {
    lines.iter().map(|line| {
        let code = line.trim().to_owned();
        let noise = code.starts_with("unwind ").then_some(Noise::Directive);
        Row { code, noise, ..Row::default() }
    })
}

fn block_rows(story: &Story, block: usize, lines: &[&str], transfers: &[Transfer]) -> Vec<Row> {
    let instructions = story.code.blocks[block].instructions.clone();
    let label = story.row_at(instructions.start, format!("block{block}:"));
    let mut rows = vec![Row { is_label: true, ..label }];

    // All the lines that are left over are those of the way out.
    let expected = expected_lines(story, block, transfers);
    let way_out = Line::Chosen(instructions.end - 1);
    for (line, what) in lines.iter().zip(expected.iter().chain(std::iter::repeat(&way_out))) {
        let code = story.readable(line.trim(), |number| format!("block{number}"));
        rows.push(match *what {
            Line::Chosen(at) => chosen(story, at, code),
            Line::Added(transfer) => added(story, transfer, code),
        });
    }
    rows
}

/// Cranelift prints one line for each instruction and each move.
fn expected_lines<'a>(story: &Story, block: usize, transfers: &'a [Transfer]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for at in story.code.blocks[block].instructions.clone() {
        let start = transfers.partition_point(|it| it.at < at);
        let around = transfers[start..].iter().take_while(|it| it.at == at);
        lines.extend(around.clone().filter(|it| it.is_before).map(Line::Added));
        if !story.code.instructions[at].is_entry() {
            lines.push(Line::Chosen(at));
        }
        lines.extend(around.filter(|it| !it.is_before).map(Line::Added));
    }
    lines
}

fn chosen(story: &Story, at: usize, code: String) -> Row {
    let mut row = story.row_at(at, code);
    story.name_callee(at, &mut row);

    let instruction = &story.code.instructions[at];
    for operand in instruction.operands.iter().filter(|_| !instruction.is_exit()) {
        let Some(name) = story.code.names.get(&operand.register) else { continue };
        let remark = format!("{name} in {}", story.place_name(operand.place));
        if !row.remarks.contains(&remark) {
            row.remarks.push(remark);
        }
    }
    row
}

fn added(story: &Story, transfer: &Transfer, code: String) -> Row {
    let verb = match (transfer.step.from.is_stack(), transfer.step.to.is_stack()) {
        (true, _) => "reload",
        (_, true) => "spill",
        (false, false) => "move",
    };
    let mut row = story.row_at(transfer.at, code);
    row.remarks.push(match transfer.value {
        Some(value) => format!("{verb} {}", story.value_name(value)),
        None => verb.to_owned(),
    });
    row.reasons = reasons::for_move(story, transfer, row.origin);
    row
}
