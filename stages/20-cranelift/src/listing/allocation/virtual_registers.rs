//! The first half of the listing: the instructions that Cranelift has chosen, each beside the IR that
//! it stands for, with the life of each register in the gutter.

use base::{HashSet, counted};
use cranelift_codegen::ir;

use super::Story;
use super::code::{Instruction, Virtual};
use super::gutter::{self, Event, MOST_LANES};
use super::rows::Row;

pub(super) fn rows(story: &Story) -> Vec<Row> {
    let chosen_for: HashSet<ir::Inst> =
        story.code.instructions.iter().filter_map(|it| it.in_ir).collect();
    let mut rows = Vec::new();
    let mut events = Vec::new();
    for (number, block) in story.code.blocks.iter().enumerate() {
        rows.push(label(story, number));
        events.push(events_at_label(story, number));
        for at in block.instructions.clone() {
            rows.push(instruction(story, at, &chosen_for));
            events.push(events_at(story, at));
        }
    }

    let gutter = gutter::draw(&events);
    for (row, lines) in rows.iter_mut().zip(gutter.lines) {
        row.gutter = lines;
    }

    let most = story.liveness.before.iter().map(|live| live.len()).max().unwrap_or(0);
    let mut title =
        format!("with virtual registers: at most {} live at once", counted(most, "value"));
    if !gutter.is_complete {
        title += &format!(", and the gutter has room for only {MOST_LANES} lanes");
    }
    rows.insert(0, Row::title(title));
    rows
}

fn label(story: &Story, number: usize) -> Row {
    let block = &story.code.blocks[number];
    let code = format!("{}:", with_registers(number, &block.parameters));
    let mut row = Row { is_label: true, ..story.row_at(block.instructions.start, code) };
    match block.in_ir {
        Some(own) if own.as_u32() as usize == number => {}
        Some(own) => row.remarks.push(format!("the IR's {own}")),
        None => row.remarks.push("added, to make room for moves".to_owned()),
    }
    row.remarks.extend(variables(story, block.parameters.iter().copied()));
    row
}

fn instruction(story: &Story, at: usize, chosen_for: &HashSet<ir::Inst>) -> Row {
    let instruction = &story.code.instructions[at];
    let successors = &story.code.blocks[instruction.block].successors;
    let target = |number| {
        let found = successors.iter().find(|&&(successor, _)| successor == number);
        with_registers(number, found.map_or(&[], |(_, arguments)| arguments))
    };
    let mut row = story.row_at(at, story.readable(&instruction.text, target));
    if instruction.is_call() {
        row.code += &operands_of_call(story, instruction);
    }

    let above = at.checked_sub(1).and_then(|above| story.code.instructions[above].in_ir);
    if let Some(own) = instruction.in_ir.filter(|&own| Some(own) != above) {
        row.remarks.extend(covered(story, own, chosen_for));
    }
    story.name_callee(at, &mut row);
    row.remarks.extend(variables(story, story.code.results(at)));
    row
}

/// The text of a call leaves them out.
fn operands_of_call(story: &Story, call: &Instruction) -> String {
    let list = |are_results: bool| {
        let operands = call.operands.iter().filter(|it| it.is_result == are_results);
        let operands =
            operands.map(|it| format!("%v{}={}", it.register, story.place_name(it.place)));
        operands.collect::<Vec<_>>().join(" ")
    };
    let results = list(true);
    let arrow = if results.is_empty() { "" } else { " -> " };
    format!(" ({}){arrow}{results}", list(false))
}

/// An instruction of the IR, after those that feed it and got no instruction of their own.
fn covered(story: &Story, own: ir::Inst, chosen_for: &HashSet<ir::Inst>) -> Vec<String> {
    let dfg = &story.subject.clif.ir.dfg;
    let makers = dfg.inst_args(own).iter().filter_map(|&operand| dfg.value_def(operand).inst());
    let mut all: Vec<ir::Inst> = makers.filter(|maker| !chosen_for.contains(maker)).collect();
    all.dedup();
    all.push(own);

    all.into_iter().map(|instruction| story.subject.text_of(instruction)).collect()
}

fn variables(story: &Story, registers: impl Iterator<Item = Virtual>) -> Vec<String> {
    let named = |register| Some(format!("%v{register} is {}", story.code.names.get(&register)?));
    registers.filter_map(named).collect()
}

/// `block2(%v196, %v197)`
fn with_registers(block: usize, registers: &[Virtual]) -> String {
    if registers.is_empty() {
        return format!("block{block}");
    }
    let registers: Vec<String> = registers.iter().map(|register| format!("%v{register}")).collect();
    format!("block{block}({})", registers.join(", "))
}

fn events_at_label(story: &Story, block: usize) -> Vec<(Virtual, Event)> {
    let block = &story.code.blocks[block];
    let live = &story.liveness.before[block.instructions.start];
    let passing = live.iter().map(|&register| (register, Event::Passes));
    let set =
        |&register| (register, if live.contains(&register) { Event::Set } else { Event::Unused });
    passing.chain(block.parameters.iter().map(set)).collect()
}

/// Where a register has several, the last counts.
fn events_at(story: &Story, at: usize) -> Vec<(Virtual, Event)> {
    let live = &story.liveness.after[at];
    let either = |if_live, if_dead| {
        move |register| (register, if live.contains(&register) { if_live } else { if_dead })
    };

    let passing = live.iter().map(|&register| (register, Event::Passes));
    let read = story.code.reads(at).map(either(Event::Read, Event::LastRead));
    let set = story.code.results(at).map(either(Event::Set, Event::Unused));
    passing.chain(read).chain(set).collect()
}
